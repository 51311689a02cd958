//! A crowd's calls that write an avatar's components.

use specs::{Builder, Component, WorldExt};

use super::frames::Crowd;
use crate::animation::{GaitClips, RootMotion};
use crate::asset::Palette;
use crate::backend::Highlight;
use crate::components::{
    AnimationLayer, AnimationLayers, Attachment, Attachments, Avatar, Course, Cues, DeleteIntention, Description,
    EmoteIntent, FacePose, HiddenParts, Ik, LayerWeights, Motion, Playback, PoseModifier, Seed, TimeScale, Transform,
    Visibility,
};
use crate::description::{AvatarShape, PbAvatarShape, Profile};
use crate::report::CrowdError;

impl Crowd {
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
        if !attachments.is_valid() {
            return Err(CrowdError::InvalidTransform);
        }
        self.set(avatar, Some(attachments).filter(|it| !it.0.is_empty()))
    }

    /// Says which parts of an avatar's models are left off.
    pub fn set_hidden_parts(&mut self, avatar: Avatar, hidden: HiddenParts) -> Result<(), CrowdError> {
        self.set(avatar, Some(hidden).filter(|it| *it != HiddenParts::new()))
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
