//! Does between two frames what would otherwise wait for the next ones.

use specs::{World, WorldExt};

use super::adjustments::{PlaceModifiers, ReadModifiers};
use super::admission::{Admit, Dismiss};
use super::appearances::ReadAppearances;
use super::assess::{AssessAll, Reassess};
use super::clocks::{ReadPaces, SetClock};
use super::courses::ReadCourses;
use super::emote_inputs::{ReadIntents, ReadVisibility};
use super::emotes::{ResumeAnimation, StartEmotes};
use super::faces::PoseFaces;
use super::far::SetFarMode;
use super::holograms::FadeArrivals;
use super::inputs::ReadStage;
use super::instantiate::Instantiate;
use super::levels::ChangeLevels;
use super::outfits::{PlaceRequests, ReadOutfitChanges, ReceiveAssets, RequestOutfits, ResolveOutfits};
use super::playbacks::ReadPlaybacks;
use super::poses::AbandonPoses;
use super::preloads::Preload;
use super::props::ShowProps;
use super::publish::{DeliverEvents, Evict};
use super::readiness::Announce;
use super::review::ReviewAssets;
use super::room::ShareRoom;
use super::step::passes;
use super::waking::{WakeChanged, WatchSleepers};
use crate::loading::AssetServer;
use crate::resources::{Budgets, FarMode, GvbPressure};

/// Blocks until everything asked for has loaded, failed or timed out, and is worn or playing, whatever the frame's
/// budgets.
///
/// No time passes, and the next frame carries the commands. Call it between frames, with the views set.
pub fn settle(world: &World) {
    /// Taking memory from one avatar for another takes five. The limit is for a source that never stops changing.
    const MOST_ROUNDS: usize = 16;
    let server = || world.fetch::<AssetServer>();
    let wait_for_loads = || world.system_data::<ReceiveAssets<'_>>().wait();

    world.system_data::<SetClock<'_>>().stand();
    take_inputs(world);
    let mut was_quiet = true;
    for _ in 0..MOST_ROUNDS {
        let revision = server().revision();
        // Nobody is dressed before everybody can be, so that the result does not depend on the order of arrival.
        while {
            wait_for_loads();
            passes!(world: ReviewAssets, ResolveOutfits, Preload);
            server().is_loading()
        } {}
        passes!(world: WakeChanged, Instantiate, ResumeAnimation);
        while {
            passes!(world: StartEmotes, ShowProps);
            server().is_loading()
        } {
            wait_for_loads();
        }
        // Memory that avatars let go of in a quiet round is given to others in the next.
        let is_quiet = server().revision() == revision;
        if std::mem::replace(&mut was_quiet, is_quiet) && is_quiet {
            break;
        }
        passes!(world: Evict);
    }
    world.system_data::<FadeArrivals<'_>>().finish();
    passes!(world: PlaceModifiers, PoseFaces, Reassess, ShareRoom);
    passes!(world: [if levels_are_shared: WatchSleepers, AssessAll, ChangeLevels, ShareRoom], Announce, DeliverEvents);
}

/// Takes in all that the host has set since the last frame. It waits for nothing.
pub(super) fn take_inputs(world: &World) {
    world.system_data::<SetClock<'_>>().jump();
    passes!(world: ReadStage, AbandonPoses);
    *world.write_resource() = Budgets::UNLIMITED;
    passes!(world: Admit, Dismiss, SetFarMode, WakeChanged, ReadCourses, RequestOutfits, ReadOutfitChanges, PlaceRequests);
    passes!(world: ReadAppearances, ReadVisibility, ReadModifiers, ReadPaces, ReadPlaybacks, ReadIntents);
}

fn levels_are_shared(world: &World) -> bool {
    let pressure = world.fetch::<GvbPressure>();
    pressure.bias > 0 || pressure.is_full || world.fetch::<FarMode>().limit > 0.0
}
