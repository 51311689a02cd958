//! Step 6.

use bytemuck::Zeroable;
use glam::Vec3;
use rayon::prelude::*;
use specs::{ReadStorage, System, WriteExpect};

use super::timed;
use crate::backend::{AvatarSlot, Instance, ViewDraw};
use crate::base::{JointMatrix, JointTier};
use crate::components::{DeleteIntention, Visibility};
use crate::settings::Settings;
use crate::stage::{Actor, CHUNK, Camera, Findings, Reaches, Sight, Stage, gather, head_of, with_scratch};

/// Step 6: culls against the views as they are now, dithers avatars near the camera and hides those that must not
/// be seen. What it drops is not skinned.
#[derive(Clone, Copy, Debug, Default)]
pub struct AvatarShapeVisibilitySystem;

impl<'a> System<'a> for AvatarShapeVisibilitySystem {
    type SystemData = (WriteExpect<'a, Stage>, ReadStorage<'a, Visibility>, ReadStorage<'a, DeleteIntention>);

    fn run(&mut self, (mut stage, visibilities, deletions): Self::SystemData) {
        timed(
            &mut stage,
            tracing::info_span!("visibility"),
            |times| &mut times.visibility,
            |stage| {
                stage.read_visibility(&visibilities, &[]);
                stage.read_deletions(&deletions);
                stage.cull();
                stage.drop_jobs();
            },
        );
    }
}

impl Stage {
    fn cull(&mut self) {
        let Self { roster, findings, settings, cameras, frame, .. } = self;
        frame.views.truncate(cameras.len());
        frame.views.iter_mut().zip(&*cameras).for_each(|(draw, camera)| draw.view = camera.view);
        frame.views.extend(cameras[frame.views.len()..].iter().map(|camera| ViewDraw::new(camera.view, Vec::new())));

        findings.resize_with(roster.sights.len().div_ceil(CHUNK), Findings::default);
        let pass = Pass { cameras, settings, actors: &roster.actors, reaches: &self.reaches };
        settings.in_pool(|| {
            let runs = (roster.sights.par_chunks_mut(CHUNK), &mut *findings).into_par_iter().enumerate();
            runs.for_each(|(run, (sights, found))| pass.cull(run * CHUNK, sights, found));
            for (view, draw) in frame.views.iter_mut().enumerate() {
                gather(findings, &mut draw.instances, Instance::zeroed(), |run| &run.instances[view], |_, it| it);
            }
        });
        self.tally.visible = findings.iter().map(|run| run.visible).sum();
    }

    fn drop_jobs(&mut self) {
        // Going down the slots, the jobs before the last one removed are still in order.
        let jobs = &mut self.frame.skin_jobs;
        let mut sorted = jobs.len();
        for slot in self.findings.iter().flat_map(|run| &run.dropped).rev() {
            if let Ok(index) = jobs[..sorted].binary_search_by_key(slot, |job| job.avatar.0) {
                jobs.swap_remove(index);
                sorted = index;
            }
        }
        (self.tally.skinned, self.tally.joints) = (jobs.len(), self.frame.joints.len());
    }
}

struct Pass<'a> {
    cameras: &'a [Camera],
    settings: &'a Settings,
    actors: &'a [Option<Actor>],
    reaches: &'a Reaches,
}

impl Pass<'_> {
    fn cull(&self, first_slot: usize, sights: &mut [Sight], found: &mut Findings) {
        found.instances.resize_with(self.cameras.len(), Vec::new);
        found.instances.iter_mut().for_each(Vec::clear);
        found.dropped.clear();
        found.visible = 0;
        for (index, job) in (found.first_job..).zip(found.jobs.drain(..)) {
            sights[job.avatar.0 as usize - first_slot].reach = self.reaches.get(index);
        }
        for (slot, sight) in (first_slot as u32..).zip(sights) {
            let mut is_drawn = false;
            if sight.may_be_seen && !sight.is_stale {
                for (view, instances) in found.instances.iter_mut().enumerate() {
                    let instance = self.instance(slot, sight, view);
                    is_drawn |= instance.is_some();
                    instances.extend(instance);
                }
            }
            found.visible += usize::from(is_drawn);
            if sight.is_leaving || (sight.may_be_seen && !is_drawn && !self.settings.skin_unseen) {
                sight.is_stale = true;
                found.dropped.push(slot);
            }
        }
    }

    #[inline]
    fn instance(&self, slot: u32, sight: &Sight, view: usize) -> Option<Instance> {
        let (camera, transform) = (&self.cameras[view], &sight.transform);
        let position = camera.relative(transform.position);
        let center = position + sight.center;
        if !(camera.admits(sight.visibility) && camera.sees(center, sight.radius)) {
            return None;
        }
        let radius = sight.reach * transform.scale;
        let mut instance = Instance::new(AvatarSlot(slot), position, transform.rotation, transform.scale, radius);
        let fading_distance = sight.radius + self.settings.dither_far * transform.scale;
        if center.length_squared() < fading_distance * fading_distance {
            instance.opacity = self.opacity(slot, sight, camera, position);
        }
        (instance.opacity > 0.0).then_some(instance)
    }

    /// From the distance between the eye and the head. A rig with no head does not fade.
    #[cold]
    fn opacity(&self, slot: u32, sight: &Sight, camera: &Camera, position: Vec3) -> f32 {
        let fades = camera.view.is_perspective() && !camera.view.is_depth_only();
        let Some(actor) = self.actors[slot as usize].as_ref().filter(|_| fades) else { return 1.0 };
        let Some(head) = actor.rig().and_then(|rig| head_of(rig)) else { return 1.0 };
        let mut joints = vec![JointMatrix::IDENTITY; usize::from(sight.joint_counts[JointTier::Full as usize])];
        with_scratch(|scratch| actor.pose(scratch, JointTier::Full, &mut joints));
        let distance =
            (position / sight.transform.scale + sight.transform.rotation * joints[head].translation()).length();
        let Settings { dither_near: near, dither_far: far, .. } = *self.settings;
        if distance < far { ((distance - near).max(0.0) / (far - near).max(f32::MIN_POSITIVE)).min(1.0) } else { 1.0 }
    }
}
