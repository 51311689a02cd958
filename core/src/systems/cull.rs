//! Lists what each view draws.

use bytemuck::Zeroable;
use glam::Vec3;
use rayon::prelude::*;
use specs::prelude::*;

use crate::animation::{Animator, Bone};
use crate::backend::{AvatarSlot, Instance, ViewDraw};
use crate::resources::{
    CHUNK, Camera, Cameras, CulledChunk, CulledChunks, CurrentSettings, FirstPersonBodies, FrameStats, NextFrame,
    PoseChunk, PoseJob, Sleepers, Threads, gather,
};
use crate::settings::Settings;
use crate::state::{BoundingSphere, Culling, Lod, PoseSchedule, RigBinding, WorldTransform};

/// Culls against the views as they are now, and drops the skinning jobs of avatars that none draws.
#[derive(SystemData)]
pub(super) struct Cull<'a> {
    slots: ReadStorage<'a, AvatarSlot>,
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    cameras: ReadExpect<'a, Cameras>,
    settings: ReadExpect<'a, CurrentSettings>,
    bodies: ReadExpect<'a, FirstPersonBodies>,
    sleepers: ReadExpect<'a, Sleepers>,
    threads: ReadExpect<'a, Threads>,
    spheres: WriteStorage<'a, BoundingSphere>,
    schedules: WriteStorage<'a, PoseSchedule>,
    job: WriteExpect<'a, PoseJob>,
    culled: WriteExpect<'a, CulledChunks>,
    next: WriteExpect<'a, NextFrame>,
    stats: WriteExpect<'a, FrameStats>,
}

impl Cull<'_> {
    pub(super) fn run(mut self) {
        let (frame, cameras, culled) = (&mut self.next.frame, &self.cameras.all[..], &mut self.culled.0);
        frame.views.truncate(cameras.len());
        frame.views.iter_mut().zip(cameras).for_each(|(draw, camera)| draw.view = camera.view);
        frame.views.extend(cameras[frame.views.len()..].iter().map(|camera| ViewDraw::new(camera.view, Vec::new())));

        let crowd = Columns {
            cameras,
            settings: &self.settings,
            bodies: &self.bodies,
            sleepers: &self.sleepers,
            slots: self.slots.as_slice(),
            transforms: self.transforms.as_slice(),
            cullings: self.cullings.as_slice(),
            lods: self.lods.as_slice(),
            animators: self.animators.as_slice(),
            bindings: self.bindings.as_slice(),
        };
        culled.resize_with(self.job.chunks.len(), CulledChunk::default);
        let (spheres, schedules, poses) =
            (self.spheres.as_mut_slice(), self.schedules.as_mut_slice(), &mut self.job.chunks);
        self.threads.install(|| {
            let chunks = (spheres.par_chunks_mut(CHUNK), schedules.par_chunks_mut(CHUNK), poses, &mut *culled);
            chunks.into_par_iter().enumerate().for_each(|(chunk, (spheres, schedules, poses, out))| {
                crowd.cull(chunk * CHUNK, spheres, schedules, poses, out);
            });
            for (view, draw) in frame.views.iter_mut().enumerate() {
                gather(culled, &mut draw.instances, Instance::zeroed(), |chunk| &chunk.instances[view], |_, &it| it);
            }
        });
        // From the last, so that the places of the others hold.
        culled.iter().flat_map(|chunk| &chunk.dropped).rev().for_each(|&job| _ = frame.skin_jobs.swap_remove(job));
        let stats = &mut self.stats.current;
        stats.visible = culled.iter().map(|chunk| chunk.visible).sum();
        (stats.skinned, stats.joints) = (frame.skin_jobs.len(), frame.joints.len());
    }
}

/// What every thread reads.
struct Columns<'a> {
    cameras: &'a [Camera],
    settings: &'a Settings,
    bodies: &'a FirstPersonBodies,
    sleepers: &'a Sleepers,
    slots: &'a [AvatarSlot],
    transforms: &'a [WorldTransform],
    cullings: &'a [Culling],
    lods: &'a [Lod],
    animators: &'a [Animator],
    bindings: &'a [RigBinding],
}

impl Columns<'_> {
    fn cull(
        &self,
        first: usize,
        spheres: &mut [BoundingSphere],
        schedules: &mut [PoseSchedule],
        poses: &mut PoseChunk,
        out: &mut CulledChunk,
    ) {
        out.instances.resize_with(self.cameras.len(), Vec::new);
        out.instances.iter_mut().for_each(Vec::clear);
        out.visible = 0;
        poses.tasks().for_each(|(_, task)| spheres[task.entity as usize - first].reach = task.reach());
        for at in self.sleepers.asleep(first / CHUNK).others(spheres.len()) {
            let (index, sphere, schedule) = (first + at, &spheres[at], &mut schedules[at]);
            if self.cullings[index].may_be_seen && !schedule.is_stale && self.lods[index].mesh_level().is_some() {
                let mut is_drawn = false;
                for (camera, instances) in self.cameras.iter().zip(&mut out.instances) {
                    let instance = self.instance(index, sphere, camera);
                    is_drawn |= instance.is_some();
                    instances.extend(instance);
                }
                out.visible += usize::from(is_drawn);
                schedule.is_stale = !is_drawn && !self.settings.skin_unseen;
            }
        }
        let is_dropped = |index: usize| schedules[index - first].is_stale || self.lods[index].level.is_none();
        out.dropped.clear();
        out.dropped.extend(poses.tasks().filter(|(_, task)| is_dropped(task.entity as usize)).map(|(job, _)| job));
        poses.clear();
    }

    #[inline]
    fn instance(&self, index: usize, sphere: &BoundingSphere, camera: &Camera) -> Option<Instance> {
        let (transform, culling) = (&self.transforms[index].0, &self.cullings[index]);
        let (position, reach) = (camera.relative(transform.position), sphere.reach * transform.scale);
        let (center, radius) =
            if culling.is_unbounded { (position, reach) } else { (position + sphere.center, sphere.radius) };
        if !(camera.admits(culling.visibility) && camera.sees(center, radius)) {
            return None;
        }
        let mut instance =
            Instance::new(self.slots[index], position, transform.rotation, transform.scale, reach.min(f32::MAX));
        if culling.visibility.first_person_body && camera.is_main {
            return Some(instance.shown_as(self.bodies.shown.get(&(index as u32))?.slot));
        }
        let fading_distance = radius + self.settings.dither_far * transform.scale;
        if center.length_squared() < fading_distance * fading_distance {
            instance.opacity = self.opacity(index, camera, position);
        }
        if culling.veil > 0 {
            instance.opacity = instance.opacity.min(1.0 - f32::from(culling.veil) / 256.0);
        }
        (instance.opacity > 0.0).then_some(instance)
    }

    /// From the distance between the eye and the head. A rig with no head does not fade.
    #[cold]
    fn opacity(&self, index: usize, camera: &Camera, position: Vec3) -> f32 {
        let (transform, binding) = (&self.transforms[index].0, &self.bindings[index]);
        let fades = camera.view.is_perspective() && !camera.view.is_depth_only();
        let Some(head) = binding.rig().filter(|_| fades).and_then(|rig| rig.bone(Bone::Head)) else { return 1.0 };
        let head = binding.joints(&self.animators[index])[head].translation();
        let distance = (position / transform.scale + transform.rotation * head).length();
        let Settings { dither_near: near, dither_far: far, .. } = *self.settings;
        if distance < far { ((distance - near).max(0.0) / (far - near).max(f32::MIN_POSITIVE)).min(1.0) } else { 1.0 }
    }
}
