//! One avatar's state.

use std::sync::Arc;

use super::plays::Plays;
use super::version::Version;
use crate::animation::{Clip, IkGoals, SavedAnimator, Springs};
use crate::asset::{FAR_LEVEL, Model};
use crate::base::{JointMatrix, JointTier};
use crate::components::{AvatarInputs, Controls, LayerWeights, Motion, Playback, Transform};
use crate::report::CrowdError;
use crate::state::{CueState, IkState, LastTrigger, PoseSchedule};

/// All that decides how an avatar looks and moves from a moment on: what the host has set, and its gaits, fades,
/// emotes, inverse kinematics and springs. It holds no [`PoseModifier`](crate::PoseModifier), and names its items.
///
/// With the `serde` feature it can be stored in any format. Every later release reads it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AvatarState {
    pub(crate) version: Version,
    pub(crate) time: f64,
    pub(crate) serial: u64,
    pub(crate) controls: Arc<Controls>,
    pub(crate) weights: Option<LayerWeights>,
    pub(crate) placement: Placement,
    pub(crate) is_dressed: bool,
    pub(crate) animator: SavedAnimator,
    pub(crate) plays: Plays,
    pub(crate) extras: Option<Box<Extras>>,
    pub(crate) detail: Detail,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_trusted: Trust,
}

/// Whether a state came straight from a crowd, and so needs no check. It makes no difference to what the state is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trust(pub(crate) bool);

impl PartialEq for Trust {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Placement {
    /// The host's, and whether it has been written since the last frame.
    pub(crate) given: Transform,
    pub(crate) is_touched: bool,
    pub(crate) motion: Motion,
    pub(crate) drawn: Transform,
    /// The transform from which its course began, and when.
    pub(crate) journey: Option<Box<(Transform, f64)>>,
}

/// What few avatars have.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Extras {
    pub(crate) trigger: Option<LastTrigger>,
    pub(crate) ik: Option<IkState>,
    pub(crate) ik_goals: Option<IkGoals>,
    pub(crate) cues: Option<CueState>,
    /// One for each springy model that it wears, and its joints after their last step.
    pub(crate) springs: Option<(Vec<Springs>, Vec<JointMatrix>)>,
}

/// With this, a replay is posed in the same frames and skinned at the same level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Detail {
    pub(crate) level: Option<u8>,
    pub(crate) tier: JointTier,
    pub(crate) tolerance: f32,
    pub(crate) schedule: PoseSchedule,
}

impl AvatarState {
    /// The version of the data.
    pub const VERSION: u32 = Version::NUMBER;

    /// What the crowd's clock showed.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// What the host had set.
    pub fn inputs(&self) -> AvatarInputs {
        Controls::clone(&self.controls).into_inputs(self.placement.given, self.placement.motion, self.weights.as_ref())
    }

    /// Hands back the clips and models that the host gave to [`Playback::clip`] and
    /// [`Attachment::model`](crate::Attachment::model). Serde stores only their names, so state that it has read cannot be
    /// restored without them.
    pub fn provide(&mut self, clips: &[Arc<Clip>], models: &[Arc<Model>]) {
        if self.first_absent().is_none() {
            return;
        }
        let controls = Arc::make_mut(&mut self.controls);
        let asked = playbacks(controls).map(|playback| &mut playback.clip);
        asked.chain(self.plays.clips_mut()).chain(self.animator.clips_mut()).for_each(|clip| clip.provide(clips));
        let attachments = controls.attachments.iter_mut().flat_map(|attachments| Arc::make_mut(&mut attachments.0));
        attachments.for_each(|attachment| attachment.model.provide(models));
    }

    pub(crate) fn check(&self) -> Result<(), CrowdError> {
        match self.is_trusted.0 {
            true => Ok(()),
            false => match self.first_absent() {
                Some(name) => Err(CrowdError::NotProvided(name.into())),
                None => self.is_valid().then_some(()).ok_or(CrowdError::InvalidState),
            },
        }
    }

    /// The same moment of its life, when the clock shows another time.
    pub(crate) fn at(&self, time: f64) -> Self {
        let (mut state, shift) = (Self { time, ..self.clone() }, time - self.time);
        let has_start = |playback: &Playback| playback.starts_at.is_some();
        let Controls { playback, layers, course, .. } = &*self.controls;
        // Changing the controls would cost the avatar its share in them.
        if playback.iter().chain(layers.iter().flat_map(|it| &it.0).map(|it| &it.playback)).any(has_start)
            || course.as_ref().is_some_and(|course| course.starts_at.is_some())
        {
            let controls = Arc::make_mut(&mut state.controls);
            playbacks(controls).flat_map(|playback| &mut playback.starts_at).for_each(|start| *start += shift);
            controls.course.iter_mut().flat_map(|course| &mut course.starts_at).for_each(|start| *start += shift);
        }
        let journey = state.placement.journey.iter_mut().map(|journey| &mut journey.1);
        state.plays.times_mut().chain(journey).for_each(|time| *time += shift);
        state
    }

    fn first_absent(&self) -> Option<&str> {
        let Controls { playback, layers, attachments, .. } = &*self.controls;
        let asked = playback.iter().chain(layers.iter().flat_map(|it| &it.0).map(|it| &it.playback)).map(|it| &it.clip);
        let clips = asked.chain(self.plays.clips()).chain(self.animator.clips()).filter_map(|clip| clip.absent());
        let models = attachments.iter().flat_map(|it| &*it.0).filter_map(|attachment| attachment.model.absent());
        clips.chain(models).map(|mention| &*mention.name).next()
    }

    fn is_valid(&self) -> bool {
        let Placement { given, motion, drawn, journey, .. } = &self.placement;
        let is_exact = |transform: &Transform| transform.checked() == Some(*transform);
        self.time.abs() < 1e18
            && self.serial < u64::MAX / 2
            && self.controls.is_valid()
            && self.weights.as_ref().is_none_or(LayerWeights::is_valid)
            && given.checked().and(motion.checked()).is_some()
            && is_exact(drawn)
            && journey.is_some() == self.controls.course.is_some()
            && journey.as_deref().is_none_or(|(start, since)| is_exact(start) && since.abs() < 1e18)
            && self.animator.is_valid(Plays::is_role)
            && self.plays.is_valid()
            && self.extras.as_deref().is_none_or(Extras::is_valid)
            && self.detail.level <= Some(FAR_LEVEL)
            && self.detail.tolerance >= 0.0
    }
}

impl Extras {
    fn is_valid(&self) -> bool {
        let is_valid = |(springs, joints): &(Vec<Springs>, Vec<JointMatrix>)| {
            springs.iter().all(Springs::is_valid) && joints.iter().flat_map(|joint| joint.0).all(f32::is_finite)
        };
        self.ik.as_ref().is_none_or(IkState::is_valid)
            && self.ik_goals.as_ref().is_none_or(IkGoals::is_valid)
            && self.springs.as_ref().is_none_or(is_valid)
    }
}

fn playbacks(controls: &mut Controls) -> impl Iterator<Item = &mut Playback> {
    let layers = controls.layers.iter_mut().flat_map(|layers| &mut layers.0);
    controls.playback.iter_mut().chain(layers.map(|layer| &mut layer.playback))
}
