//! What motion vectors need to know of the frame before: each view, and each avatar's place and pose.
//!
//! A pose is kept as its joints, and skinned again with the avatar's present meshes and regions. A change of level, a
//! moved region or new clothes therefore need no care. While no view asks for motion, nothing is kept.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use throng_core::backend::{
    AvatarEntry, AvatarSlot, BindingHandle, Command, Instance, JointTier, SkinJob, Tables, Ticks,
};
use throng_core::{BackendError, Frame, JointMatrix, View};

use crate::ranges::Ranges;
use crate::records::Quad;

const QUADS_PER_JOINT: u32 = (size_of::<JointMatrix>() / size_of::<Quad>()) as u32;
/// They fit a buffer of 4 GiB.
const MOST_JOINTS: u32 = u32::MAX / size_of::<JointMatrix>() as u32;

/// What motion vectors need to know of the frame before.
///
/// The backend has a store of [`kept_joints`](Self::kept_joints). In each frame it first runs the [`jobs`](Self::jobs)
/// from that store into a second GVB, and then makes the [`copies`](Self::copies) into it.
#[derive(Default)]
pub struct History {
    /// Counts the frames that have had motion. Zero while they have none.
    frame: u64,
    /// By slot: this frame's, and then the last one's.
    places: [Vec<Place>; 2],
    views: [Vec<View>; 2],
    ticks: [Ticks; 2],
    poses: Vec<KeptPose>,
    /// By slot, the last frame in which its earlier pose was skinned.
    posed_in: Vec<u64>,
    ranges: Ranges,
    jobs: Vec<SkinJob>,
    copies: Vec<(SkinJob, u32)>,
    earlier_avatars: BTreeMap<AvatarSlot, AvatarEntry>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    frame: u64,
    position: DVec3,
    rotation: [f32; 4],
    scale: f32,
}

#[derive(Default)]
struct KeptPose {
    joints: Range<u32>,
    tier: JointTier,
    weights: Option<Arc<[f32]>>,
    /// Those of the parts that it was made for. While one of them stays, so does the rig.
    bindings: Vec<BindingHandle>,
    has_same_parts: bool,
}

/// Where an instance was a frame ago.
#[derive(Clone, Copy, Debug)]
pub struct PastInstance {
    /// Its origin less that frame's eye.
    pub position: Vec3,
    /// As in [`Instance`].
    pub rotation: [f32; 4],
    /// As in [`Instance`].
    pub scale: f32,
    /// Whether its vertices of that frame are in the second GVB. If not, they have not moved.
    pub is_posed: bool,
}

impl History {
    /// Takes note of a command.
    pub fn apply(&mut self, command: &Command) {
        match *command {
            Command::SetParts { avatar, .. } => {
                self.poses.get_mut(avatar.0 as usize).into_iter().for_each(|pose| pose.has_same_parts = false);
            }
            Command::RemoveAvatar(AvatarSlot(slot)) if (slot as usize) < self.poses.len() => {
                self.ranges.free(std::mem::take(&mut self.poses[slot as usize]).joints);
                self.places[0][slot as usize] = Place::default();
            }
            _ => {}
        }
    }

    /// Moves on to a frame that `tables` have applied.
    pub fn advance(&mut self, frame: &Frame, tables: &Tables) -> Result<(), BackendError> {
        let moving = || frame.views.iter().filter(|draw| draw.view.motion_id().is_some());
        if moving().next().is_none() {
            *self = Self::default();
            return Ok(());
        }
        self.ticks = [frame.ticks, if self.is_on() { self.ticks[0] } else { frame.ticks }];
        // From two, so that no unset place counts as the last frame's.
        self.frame = self.frame.max(1) + 1;
        self.places.swap(0, 1);
        self.views = [moving().map(|draw| draw.view).collect(), std::mem::take(&mut self.views[0])];
        let slots = tables.slot_count();
        self.places.iter_mut().for_each(|places| places.resize(slots, Place::default()));
        self.poses.resize_with(slots, KeptPose::default);
        self.posed_in.resize(slots, 0);

        let (number, mut places) = (self.frame, std::mem::take(&mut self.places[0]));
        let keep_places = || {
            for (draw, instance) in moving().flat_map(|draw| draw.instances.iter().map(move |it| (draw, it))) {
                let Instance { position, rotation, scale, .. } = *instance;
                let Some(place) = places.get_mut(instance.skinned_as().0 as usize) else { continue };
                *place = Place { frame: number, position: draw.view.eye() + position.as_dvec3(), rotation, scale };
            }
        };
        let ((), kept) = rayon::join(keep_places, || self.keep_poses(frame, tables));
        self.places[0] = places;
        kept
    }

    /// Whether a view of this frame asks for motion.
    pub fn is_on(&self) -> bool {
        self.frame > 0
    }

    /// The times of the frame before, at which far avatars are placed once more.
    pub fn ticks_before(&self) -> Ticks {
        self.ticks[1]
    }

    /// How many joints the backend's store must hold, if it holds fewer.
    pub fn kept_joints(&self) -> u32 {
        self.ranges.end()
    }

    /// The poses of the frame before, of the avatars that have a new one. Their joints are in the store.
    pub fn jobs(&self) -> &[SkinJob] {
        &self.jobs
    }

    /// The avatars that those jobs morph by other weights than they have now.
    pub fn earlier_avatars(&self) -> &BTreeMap<AvatarSlot, AvatarEntry> {
        &self.earlier_avatars
    }

    /// Each of this frame's jobs, with the place in the store where its joints go.
    pub fn copies(&self) -> &[(SkinJob, u32)] {
        &self.copies
    }

    /// Writes those as runs for `scatter.comp`. Their source is the frame's joints.
    pub fn write_copies(&self, runs: &mut [Quad]) {
        for (run, (job, place)) in runs.iter_mut().zip(&self.copies) {
            *run = [job.first_joint, *place, job.joint_count.into(), 0].map(|joints| joints * QUADS_PER_JOINT);
        }
    }

    /// What a view was a frame ago, without its jitter; `None` unless it asks for motion. A new one has not moved.
    pub fn view_before(&self, view: &View) -> Option<View> {
        let id = view.motion_id()?;
        Some(self.views[1].iter().find(|earlier| earlier.motion_id() == Some(id)).unwrap_or(view).steady())
    }

    /// Where an instance of `view` was when that was `before`. One that was not drawn then has not moved, and nor has
    /// a hologram, whose slot many share.
    #[inline]
    pub fn past(&self, instance: &Instance, is_hologram: bool, view: &View, before: &View) -> PastInstance {
        let slot = instance.skinned_as().0 as usize;
        let place = self.places[1].get(slot).filter(|place| place.frame + 1 == self.frame && !is_hologram);
        let (position, rotation, scale) = match place {
            Some(place) => (place.position, place.rotation, place.scale),
            None => (view.eye() + instance.position.as_dvec3(), instance.rotation, instance.scale),
        };
        let is_posed = self.posed_in.get(slot) == Some(&self.frame);
        PastInstance { position: (position - before.eye()).as_vec3(), rotation, scale, is_posed }
    }

    fn keep_poses(&mut self, frame: &Frame, tables: &Tables) -> Result<(), BackendError> {
        self.jobs.clear();
        self.copies.clear();
        self.earlier_avatars.clear();
        // Fetching the avatars' weights is most of the work, and most have none.
        let weights_of = |job: &SkinJob| tables.avatar(job.avatar)?.morph_weights.clone();
        let weights: Vec<_> = frame.skin_jobs.par_iter().with_min_len(2048).map(weights_of).collect();
        for (job, weights) in frame.skin_jobs.iter().zip(weights) {
            let (slot, Some(avatar)) = (job.avatar.0 as usize, tables.avatar(job.avatar)) else { continue };
            let pose = &mut self.poses[slot];
            let count = pose.joints.len() as u16;
            let has_same_rig = pose.has_same_parts || avatar.parts.iter().any(|it| pose.bindings.contains(&it.binding));
            let fits = has_same_rig && tables.joints_needed(job.avatar, pose.tier) <= Some(count);
            if fits && self.places[1][slot].frame + 1 == self.frame {
                self.jobs.push(SkinJob::new(job.avatar, pose.tier, pose.joints.start, count));
                self.posed_in[slot] = self.frame;
                if pose.weights != weights
                    && pose.weights.as_ref().is_none_or(|it| it.len() == tables.morph_targets(avatar))
                {
                    let mut earlier = avatar.clone();
                    earlier.morph_weights = pose.weights.take();
                    self.earlier_avatars.insert(job.avatar, earlier);
                }
            }
            if count != job.joint_count {
                self.ranges.free(std::mem::take(&mut pose.joints));
                let full = || BackendError::OutOfMemory("the poses that motion vectors keep".into());
                pose.joints = self.ranges.allocate(job.joint_count.into(), MOST_JOINTS).ok_or_else(full)?;
            }
            if !std::mem::replace(&mut pose.has_same_parts, true) {
                pose.bindings = avatar.parts.iter().map(|part| part.binding).collect();
            }
            (pose.tier, pose.weights) = (job.tier, weights);
            self.copies.push((*job, pose.joints.start));
        }
        Ok(())
    }
}

impl PastInstance {
    /// As `motion.glsl` reads it: the sign of the scale says whether it is posed.
    #[inline]
    pub(crate) fn record(&self) -> [Quad; 2] {
        let scale = self.scale.copysign(if self.is_posed { -1.0 } else { 1.0 });
        bytemuck::cast([self.position.extend(scale).to_array(), self.rotation])
    }
}
