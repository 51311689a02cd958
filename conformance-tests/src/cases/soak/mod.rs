//! Thousands of frames of a crowd in which anything may happen, after which everything must be back at its start.

mod churn;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use throng_core::Pools;

use self::churn::Churn;
use super::case::{Cases, Kind};
use crate::failure::{Checked, require};
use crate::script::Script;
use crate::trial::Trial;

const AVATARS: usize = 24;
/// Only one frame in this many is drawn. Drawing is most of a software driver's time.
const DRAWN_EVERY: u32 = 8;
/// Loader threads are waited for this often, or a fast backend would run through all its frames before any load ended.
const SETTLED_EVERY: u32 = 50;
/// How long cancelled loads may take to end.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn add(cases: &mut Cases) {
    cases.exact("soak/every-frame", |trial| soak(trial, 2000, 1, 0));
    cases.exact("soak/frames-in-flight", |trial| soak(trial, 3000, 12, 0));
    cases.add(Kind::Undigested, "soak/loader-threads", |trial| soak(trial, 1000, 6, 2));
}

/// Up to `longest_burst` frames are sent between checks, each of which waits for the backend.
fn soak(trial: &mut Trial<'_>, frames: u32, longest_burst: u32, loader_threads: usize) -> Checked {
    let mut empty = Script::new(0);
    empty.frame.commands.truncate(1);
    empty.send(trial)?;
    let holdings = trial.backend.holdings()?;

    let mut churn = Churn::new(trial.stock.wardrobe(), AVATARS, loader_threads);
    for number in 0..4 * frames {
        // An unlucky seed needs longer.
        if number >= frames && churn.what_never_happened().is_empty() {
            break;
        }
        if loader_threads > 0 && number.is_multiple_of(SETTLED_EVERY) {
            churn.crowd.settle();
        }
        let frame = churn.step(&mut trial.dice)?;
        if number.is_multiple_of(DRAWN_EVERY) {
            trial.execute(frame)?;
        } else {
            let mut undrawn = frame.clone();
            undrawn.views.clear();
            trial.execute(&undrawn)?;
        }
        if trial.dice.below(longest_burst) == 0 {
            trial.check_drawn(frame)?;
        } else {
            trial.check_owners(frame)?;
        }
    }
    let missing = churn.what_never_happened();
    require!(missing.is_empty(), "the soak proves too little, because it had no {}", missing.join(", no "));

    churn.dismiss_all()?;
    let started = Instant::now();
    while {
        trial.execute(churn.crowd.update(0.0))?;
        churn.crowd.stats().pools.loads_in_flight > 0 && started.elapsed() < PATIENCE
    } {
        std::thread::sleep(Duration::from_millis(1));
    }
    trial.execute(churn.crowd.update(0.0))?;
    let stats = churn.crowd.stats();
    require!(stats.pools == Pools::default() && stats.avatars == 0, "the crowd still holds {:?}", stats.pools);
    require!(stats.gvb_free_regions == 1, "the empty GVB is in {} pieces", stats.gvb_free_regions);
    require!(trial.tables().is_empty(), "the crowd did not destroy all that it created");
    let held = trial.backend.holdings()?;
    require!(held == holdings, "the backend held {holdings:?} before, and holds {held:?} after");
    Ok(())
}
