//! The rig that an avatar is posed on, with what its wearables, prop and modifier add.

use std::cell::Cell;
use std::sync::Arc;

use glam::{DAffine3, Quat};

use super::emotes::AttachedProp;
use crate::animation::{
    Animator, Envelope, HIGHEST_STEP, IkGoals, JointTransform, Layers, Locomotion, Pose, Rig, Scratch, constrain,
};
use crate::base::AssetId;
use crate::base::{JointMatrix, JointTier};
use crate::components::PoseModifier;
use crate::loading::{Fitted, ResolvedOutfit, RiggedProp};

/// About how far spring bones swing. The reduced tier holds them still, so this counts towards its error.
const SWING_METRES: f32 = 0.25;

/// Everything but the [`Animator`] that an avatar's pose depends on.
#[derive(Default)]
pub(crate) struct RigBinding {
    /// `None` until the avatar is dressed.
    pub(crate) locomotion: Option<Arc<Locomotion>>,
    /// `None` for most avatars.
    pub(crate) extras: Option<Arc<PoseExtras>>,
    /// The most that a wearable sticks out past the body, in metres.
    pub(crate) overhang: f32,
    /// The most that the reduced tier moves a wearable's vertices, in metres.
    fold_error: f32,
    /// The joints that it has in each tier.
    pub(crate) joint_counts: [u16; 2],
}

#[derive(Clone, Default)]
pub(crate) struct PoseExtras {
    /// Each with the first of its joint slots.
    pub(crate) springs: Vec<(Arc<Fitted>, u16)>,
    /// With the first of its joint slots in each tier, and how much it is enlarged.
    pub(super) prop: Option<(Arc<RiggedProp>, [u16; 2], f32)>,
    is_constrained: bool,
    modifier: Option<PoseModifier>,
    /// The avatar's transform and the time, for the modifier.
    moment: (DAffine3, f64),
    ik: Option<IkGoals>,
    face: FaceExtras,
}

/// What an avatar's face adds to its pose and its bounds.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct FaceExtras {
    /// The slots that a gaze turns, with their rotations.
    pub(crate) eyes: Vec<(usize, Quat)>,
    /// The most that morph targets move a vertex, in metres.
    pub(crate) morph_reach: f32,
}

impl RigBinding {
    pub(crate) fn bind(&mut self, outfit: &ResolvedOutfit, prop: Option<&AttachedProp>) {
        let fits = || outfit.parts.iter().map(|part| &part.fitted.fit);
        self.overhang = fits().map(|fit| fit.overhang()).fold(0.0, f32::max);
        let swing = if outfit.springs.is_empty() { 0.0 } else { SWING_METRES };
        self.fold_error = fits().map(|fit| fit.fold_error()).fold(swing, f32::max);
        self.locomotion = Some(Arc::clone(&outfit.locomotion));
        self.change_extras(|extras| {
            extras.springs.clone_from(&outfit.springs);
            extras.prop = prop.map(|it| (Arc::clone(&it.prop), outfit.joint_counts, it.scale));
            extras.is_constrained = outfit.is_constrained;
            extras.face = FaceExtras::default();
        });
        let prop = prop.map_or([0; 2], |it| it.prop.joint_counts());
        self.joint_counts = [0, 1].map(|tier| outfit.joint_counts[tier] + prop[tier]);
    }

    pub(crate) fn set_modifier(&mut self, modifier: Option<PoseModifier>) {
        self.change_extras(|extras| extras.modifier = modifier);
    }

    pub(crate) fn set_moment(&mut self, to_world: DAffine3, time: f64) {
        self.change_extras(|extras| extras.moment = (to_world, time));
    }

    pub(crate) fn ik(&self) -> Option<&IkGoals> {
        self.extras.as_ref()?.ik.as_ref()
    }

    pub(crate) fn set_ik(&mut self, goals: Option<IkGoals>) {
        self.change_extras(|extras| extras.ik = goals);
    }

    /// Returns whether that has changed anything.
    pub(crate) fn set_face(&mut self, face: FaceExtras) -> bool {
        let is_new = self.extras.as_ref().map_or(face != FaceExtras::default(), |extras| extras.face != face);
        if is_new {
            self.change_extras(|extras| extras.face = face);
        }
        is_new
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut PoseExtras)) {
        let is_plain =
            |it: &PoseExtras| it.springs.is_empty() && it.prop.is_none() && !it.adjusts() && it.face.morph_reach == 0.0;
        if let Some(extras) = &mut self.extras {
            change(Arc::make_mut(extras));
            self.extras.take_if(|extras| is_plain(extras));
        } else {
            let mut extras = PoseExtras::default();
            change(&mut extras);
            self.extras = (!is_plain(&extras)).then(|| Arc::new(extras));
        }
    }

    pub(crate) fn rig(&self) -> Option<&Arc<Rig>> {
        self.locomotion.as_deref().map(Locomotion::rig)
    }

    /// What tells each of the models that have spring bones from the others.
    pub(crate) fn springy_models(&self) -> impl Iterator<Item = [AssetId; 2]> {
        self.extras.iter().flat_map(|extras| &extras.springs).map(|(fitted, _)| [fitted.model.id(), fitted.bearer])
    }

    pub(crate) fn has_springs(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| !extras.springs.is_empty())
    }

    /// Whether the host changes its pose after the clips.
    #[inline]
    pub(crate) fn is_adjusted(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.modifier.is_some() || extras.ik.is_some())
    }

    /// Bounds on the present pose of the body, its wearables and its prop.
    #[inline]
    pub(crate) fn envelope(&self, animator: &Animator, locomotion: &Locomotion) -> Envelope {
        let mut envelope = animator.envelope(locomotion);
        envelope.radius += envelope.growth * self.overhang;
        envelope.fold_error = envelope.fold_error.max(self.fold_error);
        let Some(extras) = &self.extras else { return envelope };
        envelope.radius += envelope.growth * extras.face.morph_reach;
        if extras.ik.is_some() {
            envelope.radius += HIGHEST_STEP as f32;
        }
        if let Some(modifier) = &extras.modifier {
            // Nothing is known of what it does, so no saving is safe.
            (envelope.speed, envelope.fold_error) = (f32::INFINITY, f32::INFINITY);
            envelope.radius += modifier.margin.unwrap_or(0.0);
        }
        if let Some((prop, scale)) = extras.prop.as_ref().map(|(prop, _, scale)| (prop.clip.envelope(), *scale)) {
            let radius = (prop.radius + prop.growth * extras.face.morph_reach) * scale;
            let radius = radius + animator.travel_reach();
            envelope.radius = envelope.radius.max((prop.center * scale).distance(envelope.center) + radius);
            envelope.speed = envelope.speed.max(prop.speed * scale);
            envelope.fold_error = envelope.fold_error.max(prop.fold_error * scale);
        }
        envelope
    }

    /// All of a dressed avatar's joints in its own space, with its spring bones at rest.
    pub(crate) fn joints(&self, animator: &Animator) -> Vec<JointMatrix> {
        let Some(locomotion) = &self.locomotion else { return Vec::new() };
        let (layers, extras, prop_time) = (animator.layers(locomotion), self.extras.as_deref(), animator.prop_time());
        let input = PoseInput { rig: locomotion.rig(), layers, extras, prop_time, tier: JointTier::Full };
        let mut joints = vec![JointMatrix::IDENTITY; usize::from(self.joint_counts[JointTier::Full as usize])];
        PoseInput::with_scratch(|scratch| input.pose(scratch, &mut joints));
        joints
    }
}

impl PoseExtras {
    pub(super) fn prop_alone(&self) -> Self {
        Self { prop: self.prop.clone(), ..Self::default() }
    }

    fn adjusts(&self) -> bool {
        self.modifier.is_some() || self.ik.is_some() || self.is_constrained || !self.face.eyes.is_empty()
    }

    fn adjust(&self, rig: &Rig, pose: &mut Pose<'_>) {
        if let Some(goals) = &self.ik {
            goals.solve(pose);
        }
        for &(eye, rotation) in &self.face.eyes {
            pose.set_local(eye, JointTransform { rotation, ..pose.local(eye) });
        }
        if let Some(modifier) = &self.modifier {
            pose.set_moment(self.moment);
            (modifier.modify)(pose);
        }
        if self.is_constrained {
            constrain(rig, pose);
        }
    }
}

/// All that goes into one pose.
pub(crate) struct PoseInput<'a> {
    pub(crate) rig: &'a Rig,
    pub(crate) layers: Layers<'a>,
    pub(crate) extras: Option<&'a PoseExtras>,
    pub(crate) prop_time: f32,
    pub(crate) tier: JointTier,
}

impl PoseInput<'_> {
    /// Lends this thread's scratch space.
    pub(crate) fn with_scratch<R>(work: impl FnOnce(&mut Scratch) -> R) -> R {
        thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let result = work(&mut scratch);
        SCRATCH.set(Some(scratch));
        result
    }

    /// Writes the avatar's joints, with its spring bones at rest.
    #[inline]
    pub(crate) fn pose(&self, scratch: &mut Scratch, joints: &mut [JointMatrix]) {
        let Self { rig, ref layers, tier, .. } = *self;
        match self.extras.filter(|extras| extras.adjusts()) {
            Some(extras) => scratch.pose_adjusted(rig, layers, tier, &mut |pose| extras.adjust(rig, pose), joints),
            None => scratch.pose(rig, layers, tier, joints),
        }
        let Some(extras) = self.extras else { return };
        for (fitted, first) in extras.springs.iter().filter(|_| tier == JointTier::Full) {
            fitted.fit.rest_springs(joints, usize::from(*first));
        }
        if let Some((prop, first, scale)) = &extras.prop {
            let joints = &mut joints[usize::from(first[tier as usize])..];
            scratch.pose(&prop.rig, &Layers::single(&prop.clip, self.prop_time), tier, joints);
            if *scale != 1.0 {
                joints.iter_mut().for_each(|joint| joint.0.iter_mut().for_each(|value| *value *= scale));
            }
            layers.stance.take_travel_from(&mut joints[..prop.rig.len(tier)]);
        }
    }

    /// No vertex that the posed `joints` move is farther from the avatar's origin.
    #[inline]
    pub(crate) fn reach(&self, joints: &[JointMatrix], growth: f32, overhang: f32) -> f32 {
        let (rig, tier) = (self.rig, self.tier);
        let Some(extras) = self.extras else { return rig.reach(tier, joints, growth, overhang) };
        let growth = if extras.modifier.is_some() { growth.max(rig.measure_growth(tier, joints)) } else { growth };
        let prop = extras.prop.as_ref().map_or(0.0, |(prop, first, scale)| {
            prop.rig.reach(
                tier,
                &joints[usize::from(first[tier as usize])..],
                prop.clip.envelope().growth * scale,
                extras.face.morph_reach,
            )
        });
        prop.max(rig.reach(tier, joints, growth, overhang + extras.face.morph_reach)).min(f32::MAX)
    }
}
