//! Avatars that share no wearable stream in.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use throng_core::Crowd;

use crate::error::Fallible;
use crate::measure::{Bench, FrameFigures};
use crate::options::Options;
use crate::square::{Square, TIME_STEP};
use crate::variants::Variants;
use crate::wardrobe::Wardrobe;

const ARRIVALS_PER_FRAME: usize = 4;

#[derive(Serialize)]
pub(crate) struct StrangersFigures {
    #[serde(flatten)]
    frames: FrameFigures,
    /// From the first arrival until the last is dressed.
    streaming_seconds: f64,
    visible_at_end: usize,
}

/// Frames start at 60 Hz, or cheap ones with nothing new would swamp the percentiles. Each is timed until the device
/// has finished it.
pub(crate) fn run(options: &Options) -> Fallible<StrangersFigures> {
    let wardrobe = Wardrobe::open(options.content.as_deref())?;
    let variants = Arc::new(Variants::new(Arc::clone(&wardrobe.source))?);
    let mut bench = Bench::new(options, Crowd::new(Arc::clone(&variants) as _, options.settings()))?;
    let square = Square::new(options.avatars());
    // An empty frame makes the targets, as a loading screen would.
    bench.step(|_| Ok(()))?;
    bench.backend.wait()?;

    let (mut avatars, first_arrival) = (Vec::new(), Instant::now());
    while avatars.len() < square.count || bench.crowd.stats().loading > bench.crowd.stats().waiting_for_room {
        let start = Instant::now();
        let stages = bench.step(|crowd| {
            for place in (avatars.len()..square.count).take(ARRIVALS_PER_FRAME) {
                let outfit = variants.own_outfit(wardrobe.outfit(place), place)?;
                avatars.push(wardrobe.spawn_as(crowd, outfit, place, square.position(place), 0.0)?);
            }
            Ok(())
        })?;
        bench.backend.wait()?;
        bench.record(start.elapsed(), stages);
        std::thread::sleep(Duration::from_secs_f32(TIME_STEP).saturating_sub(start.elapsed()));
    }
    let (streaming_seconds, visible_at_end) = (first_arrival.elapsed().as_secs_f64(), bench.crowd.stats().visible);
    Ok(StrangersFigures { frames: bench.figures(options, &avatars)?, streaming_seconds, visible_at_end })
}
