//! What an avatar's pose is made from, and making it.

use std::cell::Cell;
use std::sync::Arc;

use super::Stage;
use crate::animation::{Animator, Envelope, Layers, Locomotion, Rig, Scratch};
use crate::base::{JointMatrix, JointTier};
use crate::components::{Avatar, PoseModifier};
use crate::loading::{Fitted, RiggedProp};

/// About how far spring bones swing. The reduced tier holds them still, so this counts towards its error.
const SWING_METRES: f32 = 0.25;

/// Everything that an avatar's pose depends on.
#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) avatar: Avatar,
    pub(crate) animator: Animator,
    /// `None` until the avatar is dressed.
    pub(crate) locomotion: Option<Arc<Locomotion>>,
    /// The most that a wearable sticks out past the body, in metres.
    overhang: f32,
    /// The most that the reduced tier moves a wearable's vertices, in metres.
    fold_error: f32,
    /// `None` for most avatars.
    pub(crate) extras: Option<Box<Extras>>,
}

#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// Each with the first of its joint slots.
    pub(crate) springs: Vec<(Arc<Fitted>, u16)>,
    /// With the first of its joint slots in each tier.
    prop: Option<(Arc<RiggedProp>, [u16; 2])>,
    modifier: Option<PoseModifier>,
}

impl Actor {
    pub(crate) fn new(avatar: Avatar) -> Self {
        let animator = Animator::new(spread(avatar.entity().id()));
        Self { avatar, animator, locomotion: None, overhang: 0.0, fold_error: 0.0, extras: None }
    }

    pub(crate) fn rig(&self) -> Option<&Arc<Rig>> {
        self.locomotion.as_deref().map(Locomotion::rig)
    }

    pub(crate) fn has_springs(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| !extras.springs.is_empty())
    }

    pub(crate) fn set_modifier(&mut self, modifier: Option<PoseModifier>) {
        self.change_extras(|extras| extras.modifier = modifier);
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.take().map(|extras| *extras).unwrap_or_default();
        change(&mut extras);
        let is_needed = !extras.springs.is_empty() || extras.prop.is_some() || extras.modifier.is_some();
        self.extras = is_needed.then(|| Box::new(extras));
    }

    /// Bounds on the present pose of the body, its wearables and its prop.
    #[inline]
    pub(crate) fn envelope(&self, locomotion: &Locomotion) -> Envelope {
        let mut envelope = self.animator.envelope(locomotion);
        envelope.radius += envelope.growth * self.overhang;
        envelope.fold_error = envelope.fold_error.max(self.fold_error);
        let Some(extras) = &self.extras else { return envelope };
        if let Some(modifier) = &extras.modifier {
            // Nothing is known of what it does, so no saving is safe.
            (envelope.speed, envelope.fold_error) = (f32::INFINITY, f32::INFINITY);
            envelope.radius += modifier.margin;
        }
        if let Some(prop) = extras.prop.as_ref().map(|(prop, _)| prop.clip.envelope()) {
            envelope.radius = envelope.radius.max(prop.center.distance(envelope.center) + prop.radius);
            envelope.speed = envelope.speed.max(prop.speed);
            envelope.fold_error = envelope.fold_error.max(prop.fold_error);
        }
        envelope
    }

    /// Writes the avatar's joints, with its spring bones at rest.
    pub(crate) fn pose(&self, scratch: &mut Scratch, tier: JointTier, joints: &mut [JointMatrix]) {
        let Some(locomotion) = &self.locomotion else { return };
        let (rig, layers) = (locomotion.rig(), self.animator.layers(locomotion));
        let extras = self.extras.as_deref();
        match extras.and_then(|extras| extras.modifier.as_ref()) {
            Some(modifier) => scratch.pose_adjusted(rig, &layers, tier, &mut |pose| (modifier.modify)(pose), joints),
            None => scratch.pose(rig, &layers, tier, joints),
        }
        let Some(extras) = extras else { return };
        for (fitted, first) in extras.springs.iter().filter(|_| tier == JointTier::Full) {
            fitted.fit.rest_springs(joints, usize::from(*first));
        }
        if let Some((prop, first)) = &extras.prop {
            let time = self.animator.emote_time().or(self.animator.playback_time()).unwrap_or_default();
            let joints = &mut joints[usize::from(first[tier as usize])..];
            scratch.pose(&prop.rig, &Layers::single(&prop.clip, time), tier, joints);
        }
    }

    /// No vertex that these joints of its present pose move is farther from the avatar's origin.
    pub(crate) fn reach(&self, tier: JointTier, joints: &[JointMatrix]) -> f32 {
        let Some(locomotion) = &self.locomotion else { return 0.0 };
        let body = locomotion.rig().reach(tier, joints, self.animator.envelope(locomotion).growth, self.overhang);
        let Some(extras) = &self.extras else { return body };
        let prop = extras.prop.as_ref().map_or(0.0, |(prop, first)| {
            prop.rig.reach(tier, &joints[usize::from(first[tier as usize])..], prop.clip.envelope().growth, 0.0)
        });
        prop.max(body + extras.modifier.as_ref().map_or(0.0, |modifier| modifier.margin))
    }
}

/// A number from 0 to 1. Those of any run of indices lie evenly, as they are multiples of the golden ratio.
pub(crate) fn spread(index: u32) -> f32 {
    (index.wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32
}

/// Lends this thread's scratch space.
pub(crate) fn with_scratch<R>(work: impl FnOnce(&mut Scratch) -> R) -> R {
    thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });
    let mut scratch = SCRATCH.take().unwrap_or_else(|| Box::new(Scratch::new()));
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

impl Stage {
    /// Brings an avatar's actor up to date with its look.
    pub(crate) fn recast(&mut self, slot: u32) {
        let index = slot as usize;
        let look = self.roster.records[index].as_ref().and_then(|record| record.look.as_ref());
        let (Some(look), Some(actor)) = (look, &mut Arc::make_mut(&mut self.roster.actors)[index]) else { return };
        let attire = &look.attire;
        let fits = || attire.pieces.iter().map(|piece| &piece.fitted.fit);
        actor.overhang = fits().map(|fit| fit.overhang()).fold(0.0, f32::max);
        let swing = if attire.springs.is_empty() { 0.0 } else { SWING_METRES };
        actor.fold_error = fits().map(|fit| fit.fold_error()).fold(swing, f32::max);
        actor.locomotion = Some(Arc::clone(&attire.locomotion));
        actor.change_extras(|extras| {
            extras.springs.clone_from(&attire.springs);
            extras.prop = look.prop.clone().map(|prop| (prop, attire.joint_counts));
        });
        let prop = look.prop.as_ref().map_or([0; 2], |prop| prop.joint_counts());
        self.roster.sights[index].joint_counts = [0, 1].map(|tier| attire.joint_counts[tier] + prop[tier]);
    }
}
