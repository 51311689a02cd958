//! Which avatar a ray meets first.

use glam::DVec3;
use rayon::prelude::*;
use specs::prelude::*;

use super::geometry::PosedParts;
use super::ray::{Contact, Drawing};
use crate::animation::Bone;
use crate::backend::{AvatarSlot, Instance};
use crate::components::{Avatar, Transform};
use crate::loading::{OutfitPart, ResolvedOutfit};
use crate::resources::{CHUNK, Cameras, GpuAvatars, HidingAreas, Sleepers, Threads, Time};
use crate::stage::Stage;
use crate::state::{BoundingSphere, Culling, Lod, Progress, WorldTransform};

/// Where a ray meets an avatar.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whom it meets.
    pub avatar: Avatar,
    /// How far along the ray, in metres.
    pub distance: f64,
    /// The place in the world.
    pub point: DVec3,
    /// The bone that moves that place most, or the nearest above it. `None` on a prop, or a rig without bones.
    pub bone: Option<Bone>,
}

/// What decides whether an avatar is drawn, and how.
#[derive(SystemData)]
pub(super) struct Picker<'a> {
    transforms: ReadStorage<'a, WorldTransform>,
    progresses: ReadStorage<'a, Progress>,
    sleepers: ReadExpect<'a, Sleepers>,
    time: ReadExpect<'a, Time>,
    spheres: ReadStorage<'a, BoundingSphere>,
    cullings: ReadStorage<'a, Culling>,
    lods: ReadStorage<'a, Lod>,
    gpu_avatars: ReadExpect<'a, GpuAvatars>,
    hiding_areas: ReadExpect<'a, HidingAreas>,
    cameras: ReadExpect<'a, Cameras>,
    threads: ReadExpect<'a, Threads>,
    stage: ReadExpect<'a, Stage>,
}

impl Picker<'_> {
    /// `hit` is asked about the entity indices whose spheres the ray enters, from the nearest, until none can be nearer.
    pub(super) fn first(&self, origin: DVec3, direction: DVec3, hit: impl Fn(u32) -> Option<Hit>) -> Option<Hit> {
        let all = (self.transforms.as_slice(), self.spheres.as_slice(), self.cullings.as_slice()).into_par_iter();
        let near = all.enumerate().with_min_len(CHUNK).filter_map(|(index, (transform, sphere, culling))| {
            let (position, radius) = match self.sleepers.nap(index) {
                // It may have turned since its sphere was placed.
                Some(nap) => {
                    (nap.position_at(self.time.reached), sphere.radius + 2.0 * sphere.center.with_y(0.0).length())
                }
                None => (transform.0.position, sphere.radius),
            };
            let center = position - origin + sphere.center.as_dvec3();
            let entry = if culling.is_unbounded { 0.0 } else { sphere_entry(center, radius.into(), direction)? };
            Some((entry, index as u32))
        });
        let mut near: Vec<_> = self.threads.install(|| near.collect());
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = None::<Hit>;
        for (entry, index) in near {
            if best.is_some_and(|best| best.distance < entry) {
                break;
            }
            best = best.into_iter().chain(hit(index)).min_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        best
    }

    /// Where the avatar with this entity index is drawn.
    pub(super) fn transform(&self, index: usize) -> Transform {
        self.sleepers.transform(
            index,
            &self.transforms.as_slice()[index].0,
            &self.progresses.as_slice()[index],
            &self.time,
        )
    }

    /// How an avatar is drawn; `None` if rays pass through it.
    pub(super) fn drawing<'p>(
        &'p self,
        (slot, avatar): (AvatarSlot, Avatar),
        parts: impl Iterator<Item = &'p OutfitPart>,
    ) -> Option<Drawing<'p>> {
        let index = avatar.entity().id() as usize;
        let (transform, culling) = (&self.transform(index), &self.cullings.as_slice()[index]);
        let (visibility, lod) = (culling.visibility, self.lods.as_slice()[index]);
        if visibility.is_hidden()
            || visibility.first_person
            || visibility.first_person_body
            || self.hiding_areas.hide(|| avatar, transform.position)
        {
            return None;
        }
        let material = |number, part: &'p OutfitPart| {
            &**self.gpu_avatars.varied_material(slot, number).unwrap_or(&part.model_part().material)
        };
        Some(Drawing {
            looks: parts.enumerate().map(|(number, part)| (part, material(number, part))).collect(),
            level: if culling.may_be_seen && !lod.is_far() { lod.level? } else { 0 },
            outline: self.outline(slot, transform).filter(|_| culling.may_be_seen).unwrap_or(0.0),
        })
    }

    /// Its width in the first colour view.
    fn outline(&self, slot: AvatarSlot, transform: &Transform) -> Option<f32> {
        let (camera, style) = (self.cameras.all.iter().find(|camera| camera.is_main)?, &self.stage.style);
        let position = camera.relative(transform.position);
        let widest = style.outline_max_pixels / (camera.view.pixels_per_metre(position) * transform.scale);
        let instance = Instance::new(slot, position, transform.rotation, transform.scale, 0.0);
        instance.has_outline(&camera.view, style).then(|| style.outline_width.min(widest))
    }
}

impl Hit {
    pub(super) fn on(
        (avatar, outfit): (Avatar, &ResolvedOutfit),
        (drawing, posed): (&Drawing<'_>, &PosedParts<'_>),
        origin: DVec3,
        direction: DVec3,
    ) -> Option<Self> {
        let Contact { distance, part, joint } = drawing.first_contact(posed, origin, direction)?;
        let bone = part.body_slot(joint).and_then(|slot| outfit.locomotion.rig().bone_at(slot));
        Some(Self { avatar, distance, point: origin + direction * distance, bone })
    }
}

/// No more than the distance at which a ray from the origin enters a sphere, if it does.
fn sphere_entry(center: DVec3, radius: f64, direction: DVec3) -> Option<f64> {
    let along = center.dot(direction);
    (center.distance_squared(direction * along.max(0.0)) <= radius * radius).then_some(along - radius)
}
