//! The systems, for a host that has its own world and dispatcher.
//!
//! Call [`setup`] once. Then [`register`] the systems, or add them one by one in this order, with the host's own
//! between them:
//!
//! 1. [`AvatarLoaderSystem`]
//! 2. [`MakeVertsOutBufferDefragmentationSystem`], then [`AvatarAnimationSystem`]
//! 3. [`AvatarInstantiatorSystem`]
//! 4. [`StartAvatarMatricesCalculationSystem`]
//! 5. [`FinishAvatarMatricesCalculationSystem`]
//! 6. [`AvatarShapeVisibilitySystem`]
//! 7. [`AvatarCleanUpSystem`]
//!
//! Before each frame, give the [`Stage`](crate::Stage) resource the time step and the views. After it, hand [its frame](crate::Stage::frame) to a
//! backend and call `World::maintain`. Remove components one by one: `Storage::clear` tells nobody.

mod adjustments;
mod admission;
mod appearances;
mod assess;
mod clocks;
mod courses;
mod cues;
mod cull;
mod emote_control;
mod emote_inputs;
mod emotes;
mod face_mix;
mod faces;
mod far;
mod first_person;
mod holograms;
mod inputs;
mod instantiate;
mod levels;
mod outfits;
mod parts;
mod playbacks;
mod poses;
mod preloads;
mod props;
mod publish;
mod readiness;
mod restore;
mod restore_motion;
mod restore_plays;
mod review;
mod room;
mod save;
mod selection;
mod settle;
mod springs;
mod step;
mod waking;
mod world;

use specs::{DispatcherBuilder, World};

use adjustments::{AdvanceIk, PlaceModifiers, ReadModifiers};
use admission::{Admit, Dismiss};
use appearances::ReadAppearances;
use assess::{Advance, AssessAll, Reassess};
use clocks::{ApplyRootMotion, ReadPaces, SetClock};
use courses::ReadCourses;
use cues::TellCues;
use cull::Cull;
use emote_inputs::{ReadIntents, ReadVisibility};
use emotes::{EndEmotes, ResumeAnimation, StartEmotes};
use faces::PoseFaces;
use far::{PlaceFar, SetFarMode};
use first_person::ShowFirstPersonBodies;
use holograms::{DrawHolograms, DressHolograms, FadeArrivals};
use inputs::{OpenFrame, ReadLateViews, ReadStage};
use instantiate::Instantiate;
use levels::{ChangeLevels, Defragment};
use outfits::{ReadOutfitChanges, ReceiveAssets, RequestOutfits, ResolveOutfits};
use playbacks::ReadPlaybacks;
use poses::{AbandonPoses, JoinPoses, SchedulePoses};
use preloads::Preload;
use props::ShowProps;
use publish::{DeliverEvents, Evict, Publish, Release};
use readiness::Announce;
pub use restore::{restore, restore_avatar};
use review::ReviewAssets;
use room::ShareRoom;
pub use save::{save, save_avatar};
pub use settle::settle;
use springs::{ChooseSprings, StepSprings};
use step::{passes, steps};
use waking::{WakeChanged, WatchSleepers};
pub use world::setup;

use crate::resources::{Cameras, JustDressed};

// A frame. Each system is a list of passes, and each pass is a struct whose fields are what it reads and writes.
steps! {
    /// Step 1: turns new and changed descriptions into requests for outfits, and resolves those whose assets are there.
    AvatarLoaderSystem, LOADER, loader:
        OpenFrame, SetClock, ReadStage, AbandonPoses,
        Admit, Dismiss, SetFarMode, WakeChanged, RequestOutfits, ReadOutfitChanges,
        ReadAppearances, ReadVisibility, ReadModifiers, ReadPaces, ReadPlaybacks, ReadIntents,
        ReceiveAssets, ReviewAssets, ResolveOutfits, Preload;

    /// Step 2: compacts the Global Vertex Buffer a little, and shrinks it. A moved region is skinned again, not copied.
    MakeVertsOutBufferDefragmentationSystem, DEFRAGMENTATION, defragmentation:
        Defragment;

    /// Before step 3: wakes far avatars, reads transforms and courses, runs clocks and emotes, and finds from conservative bounds which avatars a
    /// view may see and in how much detail.
    AvatarAnimationSystem, ANIMATION, animation:
        WakeChanged, ReadCourses, WatchSleepers,
        StartEmotes, ShowProps, Advance, ApplyRootMotion, TellCues, EndEmotes, ShowProps, AdvanceIk, PlaceModifiers;

    /// Step 3: changes levels of detail, and puts resolved outfits on, nearest first. Both rent regions of the Global
    /// Vertex Buffer. Then it works out the faces that have changed, and the holograms of those who still load.
    AvatarInstantiatorSystem, INSTANTIATOR, instantiator:
        ChangeLevels, Instantiate,
        [if anybody_dressed: ResumeAnimation, StartEmotes, ShowProps],
        PoseFaces, Reassess, ShareRoom, Announce, FadeArrivals, DressHolograms;

    /// Step 4: starts the bone job on rayon and returns. The host's own work runs beside it.
    StartAvatarMatricesCalculationSystem, START_MATRICES, start_matrices:
        ChooseSprings, SchedulePoses;

    /// Step 5: joins the bone job and steps the spring bones. The frame then has its one upload and its skinning jobs.
    FinishAvatarMatricesCalculationSystem, FINISH_MATRICES, finish_matrices:
        JoinPoses, StepSprings;

    /// Step 6: culls against the views as they are now, dithers avatars near the camera and hides those that must not
    /// be seen. What it drops is not skinned. Far avatars are left to the backend.
    AvatarShapeVisibilitySystem, VISIBILITY, visibility:
        ReadLateViews, WakeChanged, ReadVisibility, Dismiss,
        [if cameras_cut:
            AbandonPoses, WatchSleepers, AssessAll, ChangeLevels, ShareRoom, ChooseSprings, SchedulePoses, JoinPoses, StepSprings],
        ShowFirstPersonBodies, Cull, PlaceFar, DrawHolograms;

    /// Step 7: returns all that removed avatars held, deletes entities that have a [`DeleteIntention`](crate::DeleteIntention), evicts unused
    /// assets and completes the frame.
    AvatarCleanUpSystem, CLEAN_UP, clean_up:
        Release, Evict, Publish, DeliverEvents;
}

fn anybody_dressed(world: &World) -> bool {
    !world.fetch::<JustDressed>().0.is_empty()
}

fn cameras_cut(world: &World) -> bool {
    world.fetch::<Cameras>().have_cut
}

/// Adds the systems up to the start of the bone job. The first runs after the host's systems named in `after`.
pub fn register_start(dispatcher: &mut DispatcherBuilder<'_, '_>, after: &[&str]) {
    dispatcher.add(AvatarLoaderSystem, LOADER, after);
    dispatcher.add(MakeVertsOutBufferDefragmentationSystem, DEFRAGMENTATION, &[LOADER]);
    dispatcher.add(AvatarAnimationSystem, ANIMATION, &[DEFRAGMENTATION]);
    dispatcher.add(AvatarInstantiatorSystem, INSTANTIATOR, &[ANIMATION]);
    dispatcher.add(StartAvatarMatricesCalculationSystem, START_MATRICES, &[INSTANTIATOR]);
}

/// Adds the rest. They run after [`START_MATRICES`], and after the host's systems named in `after`.
pub fn register_finish(dispatcher: &mut DispatcherBuilder<'_, '_>, after: &[&str]) {
    let others = after.iter().copied().filter(|&name| name != START_MATRICES);
    let after: Vec<_> = others.chain([START_MATRICES]).collect();
    dispatcher.add(FinishAvatarMatricesCalculationSystem, FINISH_MATRICES, &after);
    dispatcher.add(AvatarShapeVisibilitySystem, VISIBILITY, &[FINISH_MATRICES]);
    dispatcher.add(AvatarCleanUpSystem, CLEAN_UP, &[VISIBILITY]);
}

/// Adds all the systems, with none of the host's between them.
pub fn register(dispatcher: &mut DispatcherBuilder<'_, '_>) {
    register_start(dispatcher, &[]);
    register_finish(dispatcher, &[]);
}
