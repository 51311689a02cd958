//! A world and its systems, for hosts that have no ECS of their own.

use std::ops::Deref;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use specs::shred::Fetch;
use specs::{Builder, Component, RunNow, World, WorldExt};

use crate::animation::{Bone, GaitClips, RootMotion};
use crate::asset::{AssetSource, Licence, Palette};
use crate::backend::{AvatarSlot, Frame, Highlight};
use crate::components::Seed;
use crate::components::{
    AnimationLayer, AnimationLayers, Attachment, Attachments, Avatar, Course, Cues, DeleteIntention, Description,
    EmoteIntent, FacePose, HiddenParts, HidingArea, Ik, LayerWeights, Motion, Playback, PoseModifier, TimeScale,
    Transform, Visibility,
};
use crate::description::{AvatarShape, ItemStatus, PbAvatarShape, Profile, Urn};
use crate::light::Light;
use crate::queries::{AttachPoint, Avatars, Bounds, FaceNames, Hit, Playing, WornPart};
use crate::report::{CrowdError, Event, GvbOccupancy, Stats};
use crate::settings::Settings;
use crate::stage::Stage;
use crate::style::Style;
use crate::systems::{
    self, AvatarAnimationSystem, AvatarCleanUpSystem, AvatarInstantiatorSystem, AvatarLoaderSystem,
    AvatarShapeVisibilitySystem, FinishAvatarMatricesCalculationSystem, MakeVertsOutBufferDefragmentationSystem,
    StartAvatarMatricesCalculationSystem,
};
use crate::view::View;

/// Avatars, and the systems that turn them into frames for a backend.
///
/// Changes take effect in the next frame, and queries answer as of the last. Dropping the crowd returns all that it
/// holds and cancels its loads.
pub struct Crowd {
    world: World,
    has_begun: bool,
}

impl Crowd {
    /// An empty crowd that takes its assets from `source`.
    pub fn new(source: Arc<dyn AssetSource>, settings: Settings) -> Self {
        let mut world = World::new();
        systems::setup(&mut world, source, settings);
        Self { world, has_begun: false }
    }

    /// Adds an avatar, from an [`AvatarShape`], a [`Profile`] or a [`PbAvatarShape`]. It appears once its outfit
    /// has loaded.
    pub fn spawn(&mut self, description: impl Into<Description>, transform: Transform) -> Result<Avatar, CrowdError> {
        let transform = transform.checked().ok_or(CrowdError::InvalidTransform)?;
        let avatar = Avatar::from(self.world.create_entity().with(transform).build());
        self.dress(avatar, description).map(|()| avatar)
    }

    /// Removes an avatar. Its handle is refused from now on.
    pub fn despawn(&mut self, avatar: Avatar) -> Result<(), CrowdError> {
        if !self.contains(avatar) {
            return Err(CrowdError::StaleAvatar);
        }
        self.world
            .write_storage()
            .insert(avatar.entity(), DeleteIntention)
            .map(drop)
            .map_err(|_| CrowdError::StaleAvatar)
    }

    /// Gives an avatar another description. It keeps its old look until the new one has loaded.
    pub fn dress(&mut self, avatar: Avatar, description: impl Into<Description>) -> Result<(), CrowdError> {
        let (mut profile, mut character, mut shape) = (None, None, None);
        match description.into() {
            Description::Profile(given) => profile = Some(given),
            Description::PbAvatarShape(given) => character = Some(given),
            Description::AvatarShape(given) => shape = Some(given),
        }
        self.set::<Profile>(avatar, profile)?;
        self.set::<PbAvatarShape>(avatar, character)?;
        self.set::<AvatarShape>(avatar, shape)
    }

    /// Moves an avatar.
    pub fn set_transform(&mut self, avatar: Avatar, transform: Transform) -> Result<(), CrowdError> {
        self.set_transforms([(avatar, transform)])
    }

    /// Moves many avatars, at a fraction of the cost of moving each. It makes all the moves that it can, and then
    /// returns the first error.
    pub fn set_transforms(&mut self, moves: impl IntoIterator<Item = (Avatar, Transform)>) -> Result<(), CrowdError> {
        self.set_each(moves.into_iter().map(|(avatar, it)| (avatar, it.checked().ok_or(CrowdError::InvalidTransform))))
    }

    /// Says how an avatar moves, which picks its locomotion.
    pub fn set_motion(&mut self, avatar: Avatar, motion: Motion) -> Result<(), CrowdError> {
        self.set_motions([(avatar, motion)])
    }

    /// [`set_motion`](Self::set_motion) for many avatars. It sets all that it can, and then returns the first error.
    pub fn set_motions(&mut self, motions: impl IntoIterator<Item = (Avatar, Motion)>) -> Result<(), CrowdError> {
        self.set_each(motions.into_iter().map(|(avatar, it)| (avatar, it.checked().ok_or(CrowdError::InvalidMotion))))
    }

    /// Has an avatar move by itself, or with `None` stay where it has got to.
    pub fn set_course(&mut self, avatar: Avatar, course: Option<Course>) -> Result<(), CrowdError> {
        if course.as_ref().is_some_and(|course| !course.is_valid()) {
            return Err(CrowdError::InvalidCourse);
        }
        self.set(avatar, course)
    }

    /// Asks for an emote, in place of any request for the same part of the body that still waits.
    pub fn play_emote(&mut self, avatar: Avatar, intent: EmoteIntent) -> Result<(), CrowdError> {
        if !intent.is_valid() {
            return Err(CrowdError::InvalidTime);
        }
        let earlier = self.contains(avatar).then(|| self.world.write_storage().remove(avatar.entity()));
        self.set(avatar, Some(intent.after(earlier.flatten())))
    }

    /// Ends an avatar's emotes, and its requests for them.
    pub fn stop_emote(&mut self, avatar: Avatar) -> Result<(), CrowdError> {
        self.play_emote(avatar, EmoteIntent::stop())
    }

    /// Plays a clip in place of locomotion, or with `None` goes back to locomotion.
    pub fn set_playback(&mut self, avatar: Avatar, playback: Option<Playback>) -> Result<(), CrowdError> {
        if playback.as_ref().is_some_and(|playback| !playback.is_valid()) {
            return Err(CrowdError::InvalidPlayback);
        }
        self.set(avatar, playback)
    }

    /// Replaces an avatar's [layers](AnimationLayers). Those that go fade out.
    pub fn set_layers(
        &mut self,
        avatar: Avatar,
        layers: impl IntoIterator<Item = AnimationLayer>,
    ) -> Result<(), CrowdError> {
        let layers = AnimationLayers(layers.into_iter().collect());
        if !layers.is_valid() {
            return Err(CrowdError::InvalidLayers);
        }
        self.set(avatar, (!layers.0.is_empty()).then(LayerWeights::default))?;
        self.set(avatar, Some(layers).filter(|it| !it.0.is_empty()))
    }

    /// Sets the weight of one layer of many avatars. It sets all that it can, and then returns the first error.
    pub fn set_layer_weights(
        &mut self,
        layer: usize,
        weights: impl IntoIterator<Item = (Avatar, f32)>,
    ) -> Result<(), CrowdError> {
        let mut storage = self.world.write_storage::<LayerWeights>();
        first_error(weights.into_iter().map(|(avatar, weight)| {
            let weights = storage.get_mut(avatar.entity()).filter(|_| layer < AnimationLayers::MAX);
            match weights.map(|weights| weights.set(layer, weight)) {
                Some(true) => Ok(()),
                Some(false) => Err(CrowdError::InvalidLayers),
                None if self.contains(avatar) => Err(CrowdError::UnknownLayer(layer)),
                None => Err(CrowdError::StaleAvatar),
            }
        }))
    }

    /// Gives an avatar its own clips for locomotion, or with `None` those of its body or the crowd.
    pub fn set_locomotion(&mut self, avatar: Avatar, clips: Option<GaitClips>) -> Result<(), CrowdError> {
        self.set(avatar, clips)
    }

    /// Pauses, slows or speeds up one avatar; see [`TimeScale`].
    pub fn set_time_scale(&mut self, avatar: Avatar, scale: f32) -> Result<(), CrowdError> {
        self.set_each([(avatar, Some(TimeScale(scale)).filter(|it| it.is_valid()).ok_or(CrowdError::InvalidTime))])
    }

    /// Begins an avatar's idling and steps from a [`Seed`], so that they are the same wherever it is spawned.
    pub fn set_seed(&mut self, avatar: Avatar, seed: u64) -> Result<(), CrowdError> {
        self.set(avatar, Some(Seed(seed)))
    }

    /// Says what becomes of the travel of an avatar's clips.
    pub fn set_root_motion(&mut self, avatar: Avatar, root_motion: Option<RootMotion>) -> Result<(), CrowdError> {
        self.set(avatar, root_motion)
    }

    /// Asks for events about an avatar's markers and footsteps.
    pub fn set_cues(&mut self, avatar: Avatar, cues: Option<Cues>) -> Result<(), CrowdError> {
        self.set(avatar, cues)
    }

    /// Sets an avatar's team colours and prints. They show in the next frame, however many avatars change.
    pub fn set_palette(&mut self, avatar: Avatar, palette: Palette) -> Result<(), CrowdError> {
        self.set(avatar, Some(palette))
    }

    /// Marks an avatar, or with `None` stops doing so.
    pub fn set_highlight(&mut self, avatar: Avatar, highlight: Option<Highlight>) -> Result<(), CrowdError> {
        if highlight.is_some_and(|highlight| !highlight.is_valid()) {
            return Err(CrowdError::InvalidHighlight);
        }
        self.set(avatar, highlight)
    }

    /// Hides or shows an avatar.
    pub fn set_visibility(&mut self, avatar: Avatar, visibility: Visibility) -> Result<(), CrowdError> {
        self.set(avatar, Some(visibility))
    }

    /// Sets or removes the function that changes an avatar's joints after sampling.
    pub fn set_pose_modifier(&mut self, avatar: Avatar, modifier: Option<PoseModifier>) -> Result<(), CrowdError> {
        self.set(avatar, modifier)
    }

    /// Sets an avatar's morph weights, expressions and gaze, or with `None` leaves them to its model and clips.
    pub fn set_face(&mut self, avatar: Avatar, face: Option<FacePose>) -> Result<(), CrowdError> {
        if face.as_ref().is_some_and(|face| !face.is_valid()) {
            return Err(CrowdError::InvalidFace);
        }
        self.set(avatar, face)
    }

    /// Sets an avatar's inverse kinematics, or with `None` lets it fade out.
    pub fn set_ik(&mut self, avatar: Avatar, ik: Option<Ik>) -> Result<(), CrowdError> {
        if ik.is_some_and(|ik| !ik.is_valid()) {
            return Err(CrowdError::InvalidIk);
        }
        self.set(avatar, ik)
    }

    /// Replaces the models on an avatar's joints.
    pub fn set_attachments(
        &mut self,
        avatar: Avatar,
        attachments: impl IntoIterator<Item = Attachment>,
    ) -> Result<(), CrowdError> {
        let attachments = Attachments::from_iter(attachments);
        if attachments.0.iter().any(|attachment| attachment.offset.checked().is_none()) {
            return Err(CrowdError::InvalidTransform);
        }
        self.set(avatar, Some(attachments).filter(|it| !it.0.is_empty()))
    }

    /// Says which parts of an avatar's models are left off.
    pub fn set_hidden_parts(&mut self, avatar: Avatar, hidden: HiddenParts) -> Result<(), CrowdError> {
        self.set(avatar, Some(hidden).filter(|it| *it != HiddenParts::new()))
    }

    /// See [`Stage::time`].
    pub fn time(&self) -> f64 {
        self.stage().time()
    }

    /// See [`Stage::set_time`].
    pub fn set_time(&mut self, seconds: f64) {
        self.stage_mut().set_time(seconds);
    }

    /// See [`Stage::set_views`].
    pub fn set_views(&mut self, views: &[View]) {
        self.stage_mut().set_views(views);
    }

    /// See [`Stage::set_style`].
    pub fn set_style(&mut self, style: Style) {
        self.stage_mut().set_style(style);
    }

    /// See [`Stage::set_lights`].
    pub fn set_lights(&mut self, lights: &[Light]) {
        self.stage_mut().set_lights(lights);
    }

    /// See [`Stage::set_hiding_areas`].
    pub fn set_hiding_areas(&mut self, areas: Vec<HidingArea>) {
        self.stage_mut().set_hiding_areas(areas);
    }

    /// A copy of the settings in force.
    pub fn settings(&self) -> Settings {
        self.stage().settings().clone()
    }

    /// See [`Stage::set_settings`].
    pub fn set_settings(&mut self, settings: Settings) {
        self.stage_mut().set_settings(settings);
    }

    /// Makes the frame that is `dt` seconds after the last.
    pub fn update(&mut self, dt: f32) -> &Frame {
        self.begin(dt);
        self.finish()
    }

    /// The first half of [`update`](Self::update). It returns while the bone job runs, so that the host can work,
    /// make queries and adjust its views.
    pub fn begin(&mut self, dt: f32) {
        self.stage_mut().set_time_step(dt);
        AvatarLoaderSystem.run_now(&self.world);
        MakeVertsOutBufferDefragmentationSystem.run_now(&self.world);
        AvatarAnimationSystem.run_now(&self.world);
        AvatarInstantiatorSystem.run_now(&self.world);
        StartAvatarMatricesCalculationSystem.run_now(&self.world);
        self.has_begun = true;
    }

    /// The second half of [`update`](Self::update). If no frame has begun, it makes one that takes no time.
    pub fn finish(&mut self) -> &Frame {
        if !self.has_begun {
            self.begin(0.0);
        }
        self.has_begun = false;
        FinishAvatarMatricesCalculationSystem.run_now(&self.world);
        AvatarShapeVisibilitySystem.run_now(&self.world);
        AvatarCleanUpSystem.run_now(&self.world);
        self.world.maintain();
        self.stage_mut().frame()
    }

    /// The frame that was last finished, lent in a way that allows queries: a host can draw it and place its own props
    /// in one go. Between `begin` and `finish` it is not whole.
    pub fn frame(&self) -> impl Deref<Target = Frame> {
        struct Lent<'a>(Fetch<'a, Stage>);
        impl Deref for Lent<'_> {
            type Target = Frame;

            fn deref(&self) -> &Frame {
                self.0.frame()
            }
        }
        Lent(self.stage())
    }

    /// See [`Stage::take_frame`].
    pub fn take_frame(&mut self, spent: Frame) -> Frame {
        self.stage_mut().take_frame(spent)
    }

    /// Blocks until everything asked for has loaded or failed, and is worn or playing. No time passes.
    ///
    /// The frames that follow do not depend on how fast things loaded. Set the views first, as they decide detail.
    pub fn settle(&mut self) {
        self.has_begun = false;
        systems::settle(&self.world);
    }

    /// See [`Stage::resend`].
    pub fn resend(&mut self) {
        self.stage_mut().resend();
    }

    /// See [`Stage::reload`].
    pub fn reload(&mut self, item: &Urn) {
        self.stage_mut().reload(item);
    }

    /// See [`Stage::drain_events`].
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.stage_mut().drain_events()
    }

    /// See [`Avatars::stats`].
    pub fn stats(&self) -> Stats {
        self.avatars().stats()
    }

    /// See [`Avatars::gvb_occupancy`].
    pub fn gvb_occupancy(&self) -> GvbOccupancy {
        self.avatars().gvb_occupancy()
    }

    /// Whether a handle is still good.
    pub fn contains(&self, avatar: Avatar) -> bool {
        self.world.entities().is_alive(avatar.entity())
            && !self.world.read_storage::<DeleteIntention>().contains(avatar.entity())
    }

    /// See [`Avatars::is_ready`].
    pub fn is_ready(&self, avatar: Avatar) -> bool {
        self.avatars().is_ready(avatar)
    }

    /// See [`Avatars::is_complete`].
    pub fn is_complete(&self, avatar: Avatar) -> bool {
        self.avatars().is_complete(avatar)
    }

    /// See [`Avatars::slot`].
    pub fn slot(&self, avatar: Avatar) -> Result<AvatarSlot, CrowdError> {
        self.avatars().slot(avatar)
    }

    /// See [`Avatars::in_slot`].
    pub fn in_slot(&self, slot: AvatarSlot) -> Option<Avatar> {
        self.avatars().in_slot(slot)
    }

    /// See [`Avatars::outfit`].
    pub fn outfit(&self, avatar: Avatar) -> Result<Vec<(Urn, ItemStatus)>, CrowdError> {
        self.avatars().outfit(avatar)
    }

    /// See [`Avatars::parts`].
    pub fn parts(&self, avatar: Avatar) -> Result<Vec<WornPart>, CrowdError> {
        self.avatars().parts(avatar)
    }

    /// See [`Avatars::licence`].
    pub fn licence(&self, avatar: Avatar) -> Result<Option<Licence>, CrowdError> {
        self.avatars().licence(avatar)
    }

    /// See [`Avatars::face_names`].
    pub fn face_names(&self, avatar: Avatar) -> Result<FaceNames, CrowdError> {
        self.avatars().face_names(avatar)
    }

    /// See [`Avatars::playback_time`].
    pub fn playback_time(&self, avatar: Avatar) -> Result<Option<f32>, CrowdError> {
        self.avatars().playback_time(avatar)
    }

    /// See [`Avatars::playing`].
    pub fn playing(&self, avatar: Avatar) -> Result<Vec<Playing>, CrowdError> {
        self.avatars().playing(avatar)
    }

    /// See [`Avatars::root_motion`].
    pub fn root_motion(&self, avatar: Avatar) -> Result<DVec3, CrowdError> {
        self.avatars().root_motion(avatar)
    }

    /// See [`Avatars::transform`].
    pub fn transform(&self, avatar: Avatar) -> Result<Transform, CrowdError> {
        self.avatars().transform(avatar)
    }

    /// See [`Avatars::joint`].
    pub fn joint(&self, avatar: Avatar, name: &str) -> Result<DAffine3, CrowdError> {
        self.avatars().joint(avatar, name)
    }

    /// See [`Avatars::bone`].
    pub fn bone(&self, avatar: Avatar, bone: Bone) -> Result<DAffine3, CrowdError> {
        self.avatars().bone(avatar, bone)
    }

    /// See [`Avatars::attach_point`].
    pub fn attach_point(&self, avatar: Avatar, point: AttachPoint) -> Result<DAffine3, CrowdError> {
        self.avatars().attach_point(avatar, point)
    }

    /// See [`Avatars::bounds`].
    pub fn bounds(&self, avatar: Avatar) -> Result<Bounds, CrowdError> {
        self.avatars().bounds(avatar)
    }

    /// See [`Avatars::pick`].
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        self.avatars().pick(origin, direction)
    }

    /// See [`Avatars::pick_among`].
    pub fn pick_among(&self, origin: DVec3, direction: DVec3, admits: impl Fn(Avatar) -> bool) -> Option<Hit> {
        self.avatars().pick_among(origin, direction, admits)
    }

    fn stage(&self) -> Fetch<'_, Stage> {
        self.world.fetch()
    }

    fn stage_mut(&mut self) -> &mut Stage {
        self.world.get_mut().expect("setup inserts the stage")
    }

    fn avatars(&self) -> Avatars<'_> {
        self.world.system_data()
    }

    fn set<C: Component>(&mut self, avatar: Avatar, component: Option<C>) -> Result<(), CrowdError> {
        match component {
            Some(component) => self.set_each([(avatar, Ok(component))]),
            None if self.contains(avatar) => {
                self.world.write_storage::<C>().remove(avatar.entity());
                Ok(())
            }
            None => Err(CrowdError::StaleAvatar),
        }
    }

    fn set_each<C: Component>(
        &mut self,
        components: impl IntoIterator<Item = (Avatar, Result<C, CrowdError>)>,
    ) -> Result<(), CrowdError> {
        let (mut storage, deletions) = (self.world.write_storage(), self.world.read_storage::<DeleteIntention>());
        first_error(components.into_iter().map(|(avatar, component)| {
            if deletions.mask().contains(avatar.entity().id()) {
                return Err(CrowdError::StaleAvatar);
            }
            storage.insert(avatar.entity(), component?).map(drop).map_err(|_| CrowdError::StaleAvatar)
        }))
    }
}

/// Not `try_for_each`: one bad handle must not freeze everybody after it.
fn first_error(results: impl Iterator<Item = Result<(), CrowdError>>) -> Result<(), CrowdError> {
    let mut outcome = Ok(());
    results.filter(Result::is_err).for_each(|error| outcome = outcome.clone().and(error));
    outcome
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Crowd").field("avatars", &self.stats().avatars).finish_non_exhaustive()
    }
}
