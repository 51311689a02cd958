//! Shows holograms in place of avatars that are loading, and fades from them to the avatars.

use glam::Vec3;
use specs::prelude::*;

use super::selection::Selection;
use crate::animation::{Movement, Tick};
use crate::backend::{Appearance, Instance};
use crate::base::JointTier;
use crate::description::{AvatarShape, BodyShape};
use crate::gvb::GvbAllocator;
use crate::loading::{AssetServer, ItemReports, Resolver, resolve_outfit};
use crate::resources::{
    Cameras, CommandQueue, CurrentSettings, Figure, GpuAssets, GpuAvatars, Hologram, Holograms, NextFrame, SlotMap,
    Time,
};
use crate::state::{Arrival, BoundingSphere, Culling, OutfitRequest, RigBinding, WorldTransform, WornOutfit};

/// A hologram fades out as the eye comes from twice this many metres of its chest.
const NEAREST: f32 = 0.4;
const CHEST: Vec3 = Vec3::new(0.0, 1.4, 0.0);

/// Runs the fades, and lists the holograms that a view may see.
#[derive(SystemData)]
pub(super) struct FadeArrivals<'a> {
    entities: Entities<'a>,
    requests: ReadStorage<'a, OutfitRequest>,
    outfits: ReadStorage<'a, WornOutfit>,
    transforms: ReadStorage<'a, WorldTransform>,
    time: ReadExpect<'a, Time>,
    selection: Selection<'a>,
    arrivals: WriteStorage<'a, Arrival>,
    cullings: WriteStorage<'a, Culling>,
    holograms: WriteExpect<'a, Holograms>,
    server: WriteExpect<'a, AssetServer>,
}

impl FadeArrivals<'_> {
    pub(super) fn run(mut self) {
        let (dt, is_on) = (self.time.dt, self.selection.settings.hologram.is_some());
        let new = (&self.entities, &self.requests, !self.outfits.mask(), !self.arrivals.mask()).join();
        let new: Vec<_> =
            new.filter(|_| is_on).map(|(entity, request, ..)| (entity, request.shape.body_shape)).collect();
        new.into_iter().for_each(|(entity, shape)| _ = self.arrivals.insert(entity, Arrival::new(shape)));

        let (selector, Holograms { figures, shown }) = (self.selection.selector(), &mut *self.holograms);
        let (mut arrived, mut is_wanted) = (Vec::new(), [false; BodyShape::ALL.len()]);
        shown.clear();
        for (entity, arrival, culling) in (&self.entities, &mut self.arrivals, &mut self.cullings).join() {
            let (shape, index) = (arrival.shape, entity.id() as usize);
            let figure = &figures[shape as usize];
            if self.outfits.contains(entity) || !is_on {
                culling.veil = if is_on { (arrival.reveal(dt) * 255.0).ceil() as u8 } else { 0 };
                if culling.veil == 0 {
                    arrived.push(entity);
                    continue;
                }
            } else {
                arrival.wait(dt, figure.outfit.is_some());
            }
            is_wanted[shape as usize] |= arrival.wants_hologram();
            let Some(outfit) = figure.outfit.as_ref().filter(|_| arrival.hologram_opacity() > 0.0) else { continue };
            let (envelope, mut culling) = (figure.animator.envelope(&outfit.locomotion), *culling);
            let (transform, sphere) = (&self.transforms.as_slice()[index].0, &mut BoundingSphere::default());
            let level =
                selector.level_for(selector.look_at(|| entity.into(), transform, &envelope, sphere, &mut culling));
            shown.extend(culling.may_be_seen.then(|| Hologram {
                index,
                shape,
                level,
                opacity: arrival.hologram_opacity(),
            }));
        }
        arrived.into_iter().for_each(|entity| _ = self.arrivals.remove(entity));
        for shape in BodyShape::ALL {
            self.load(shape, is_wanted[shape as usize]);
        }
    }

    /// Shows those who are dressed at once.
    pub(super) fn finish(mut self) {
        let dressed = (&self.entities, self.arrivals.mask(), self.outfits.mask()).join();
        for entity in dressed.map(|(entity, ..)| entity).collect::<Vec<_>>() {
            self.arrivals.remove(entity);
            self.cullings.as_mut_slice()[entity.id() as usize].veil = 0;
        }
    }

    fn load(&mut self, shape: BodyShape, is_wanted: bool) {
        let Figure { refs, outfit, animator, .. } = &mut self.holograms.figures[shape as usize];
        if !is_wanted {
            (*refs, *outfit) = Default::default();
        } else if let Some(outfit) = outfit {
            animator.advance(Tick { dt: self.time.dt, clock: 0.0 }, Movement::STILL, &outfit.locomotion, |_, _| {});
        } else {
            // Nobody has asked for this body, so a source that lacks it is not at fault.
            let (settings, reports) = (&self.selection.settings, &mut ItemReports::default());
            let bare = refs.retry(|refs| {
                let resolver = &mut Resolver::new(&mut self.server, reports, settings, refs);
                resolve_outfit(resolver, &AvatarShape::new(shape), &[], None, None)
            });
            *outfit = bare.ok().flatten();
        }
    }
}

/// Gives the backend a body for each level that a hologram needs, and takes back the rest.
#[derive(SystemData)]
pub(super) struct DressHolograms<'a> {
    settings: ReadExpect<'a, CurrentSettings>,
    holograms: WriteExpect<'a, Holograms>,
    slots: WriteExpect<'a, SlotMap>,
    gvb: WriteExpect<'a, GvbAllocator>,
    avatars: WriteExpect<'a, GpuAvatars>,
    assets: WriteExpect<'a, GpuAssets>,
    queue: WriteExpect<'a, CommandQueue>,
}

impl DressHolograms<'_> {
    pub(super) fn run(mut self) {
        let (Holograms { figures, shown }, commands) = (&mut *self.holograms, &mut self.queue.commands);
        let mut levels = [0_u32; BodyShape::ALL.len()];
        shown.iter().for_each(|it| levels[it.shape as usize] |= 1 << it.level);
        for (figure, levels) in figures.iter_mut().zip(levels) {
            for (_, slot) in figure.slots.extract_if(.., |&level, _| levels >> level & 1 == 0) {
                self.avatars.remove(slot, &mut self.gvb, &mut self.assets, commands);
                self.slots.free_spare(slot);
            }
            let Some(outfit) = &figure.outfit else { continue };
            for level in (0..u32::BITS as u8).filter(|level| levels >> level & 1 == 1) {
                if !figure.slots.contains_key(&level)
                    && outfit.vertices.at(level) <= self.gvb.room().into()
                    && let Some(slot) = self.slots.take_spare()
                {
                    let faceless = outfit.parts.iter().filter(|part| part.face.is_none());
                    self.avatars.set_parts(slot, faceless, Some(level), &mut self.gvb, &mut self.assets, commands);
                    figure.slots.insert(level, slot);
                }
            }
            let appearance = Appearance { hologram: self.settings.hologram, ..Appearance::default() };
            figure.slots.values().for_each(|&slot| self.avatars.set_appearance(slot, appearance.clone()));
        }
    }
}

/// Adds the holograms' poses and instances to the frame.
#[derive(SystemData)]
pub(super) struct DrawHolograms<'a> {
    transforms: ReadStorage<'a, WorldTransform>,
    cullings: ReadStorage<'a, Culling>,
    cameras: ReadExpect<'a, Cameras>,
    holograms: ReadExpect<'a, Holograms>,
    next: WriteExpect<'a, NextFrame>,
}

impl DrawHolograms<'_> {
    pub(super) fn run(mut self) {
        let frame = &mut self.next.frame;
        let radii = self.holograms.figures.each_ref().map(|figure| {
            let outfit = figure.outfit.as_ref().filter(|_| !figure.slots.is_empty())?;
            let mut binding = RigBinding::default();
            binding.bind(outfit, None);
            let (joints, envelope) =
                (binding.joints(&figure.animator), binding.envelope(&figure.animator, &outfit.locomotion));
            figure.slots.values().for_each(|&slot| frame.skin(slot, JointTier::Full, &joints));
            Some(envelope.center.length() + envelope.radius)
        });
        for &Hologram { index, shape, level, opacity } in &self.holograms.shown {
            let slot = self.holograms.figures[shape as usize].slots.get(&level);
            let Some((&slot, radius)) = slot.zip(radii[shape as usize]) else { continue };
            let (transform, visibility) =
                (self.transforms.as_slice()[index].0, self.cullings.as_slice()[index].visibility);
            for (camera, draw) in self.cameras.all.iter().zip(&mut frame.views) {
                let (position, radius) = (camera.relative(transform.position), radius * transform.scale);
                let is_own = visibility.first_person_body && camera.is_main;
                if !is_own && !camera.view.is_depth_only() && camera.admits(visibility) && camera.sees(position, radius)
                {
                    let mut instance = Instance::new(slot, position, transform.rotation, transform.scale, radius);
                    instance.opacity = opacity.min((position / transform.scale + CHEST).length() / NEAREST - 1.0);
                    draw.instances.extend((instance.opacity > 0.0).then_some(instance));
                }
            }
        }
    }
}
