//! Which rasteriser draws each avatar of a view, and where its draws go.

use glam::Vec3;
use rayon::prelude::*;
use throng_core::backend::{Instance, ViewDraw};
use throng_core::{Style, View};

use crate::TinyTriangles;
use crate::scene::{BUCKETS, Bucket, Quad, Scene, Summary};

/// The flags of `vertices.glsl`.
const TINY: u32 = 1;
const OUTLINE: u32 = 2;
const DITHERED: u32 = 4;

/// Twice this is under `LARGEST_EXTENT` of `raster.comp`, past which its arithmetic would overflow.
const TINY_RADIUS_PIXELS: f32 = 88.0;

/// Clearing, shading and compositing a pixel costs about as much as the hardware takes for a quarter of a triangle.
const PIXELS_PER_TRIANGLE: u64 = 4;

const INSTANCES_PER_THREAD: usize = 2048;

/// An instance as the shaders read it.
pub(super) type InstanceRecord = [Quad; 3];

/// The first draw in each bucket, and then the instance.
pub(super) type Entry = [u32; BUCKETS + 1];

/// Sorts the instances of one view.
pub(super) struct Planner<'a> {
    scene: &'a Scene,
    view: &'a View,
    instances: &'a [Instance],
    style: &'a Style,
    forward: Vec3,
    is_draw_list: bool,
    /// The bits of a visibility id that number a triangle; the rest number the instance.
    pub(super) triangle_bits: u32,
    /// The triangles for the compute rasteriser; with none, it does not run.
    pub(super) tiny_triangles: u64,
}

/// An instance that the hardware draws.
#[derive(Clone, Copy)]
pub(super) struct Near {
    distance_squared: f32,
    index: u32,
    draws: [u16; BUCKETS],
    pub(super) triangles: u32,
}

/// Lists that keep their memory from frame to frame.
#[derive(Default)]
pub(super) struct Lists {
    shares: Vec<Vec<Near>>,
    /// Nearest first.
    pub(super) near: Vec<Near>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        draw: &'a ViewDraw,
        style: &'a Style,
        is_draw_list: bool,
        mode: TinyTriangles,
    ) -> Self {
        let ViewDraw { view, instances, .. } = draw;
        let triangle_bits = (instances.len().max(1) as u32).leading_zeros();
        let mut planner = Self {
            scene,
            view,
            instances,
            style,
            forward: view.forward(),
            is_draw_list,
            triangle_bits,
            tiny_triangles: 0,
        };
        if mode != TinyTriangles::Hardware && !is_draw_list {
            let tiny_triangles = |instance: &Instance| {
                let summary = scene.summary(instance.avatar);
                if planner.can_be_tiny(instance, summary) { u64::from(summary.triangles) } else { 0 }
            };
            let total: u64 = instances.par_iter().with_min_len(INSTANCES_PER_THREAD).map(tiny_triangles).sum();
            let pixels: u64 = view.size().map(u64::from).iter().product();
            if mode == TinyTriangles::Compute || total >= pixels / PIXELS_PER_TRIANGLE {
                planner.tiny_triangles = total;
            }
        }
        planner
    }

    /// Writes every instance's record, and lists those that the hardware draws.
    pub(super) fn write_instances(&self, records: &mut [InstanceRecord], Lists { shares, near }: &mut Lists) {
        let share_count = records.len().div_ceil(INSTANCES_PER_THREAD);
        shares.resize_with(shares.len().max(share_count), Vec::new);
        let work = records.par_chunks_mut(INSTANCES_PER_THREAD).zip(self.instances.par_chunks(INSTANCES_PER_THREAD));
        work.zip(&mut shares[..]).enumerate().for_each(|(share, ((records, instances), near))| {
            for (index, (record, instance)) in
                ((share * INSTANCES_PER_THREAD) as u32..).zip(records.iter_mut().zip(instances))
            {
                near.extend(self.write_instance(record, instance, index));
            }
        });
        near.clear();
        shares.iter_mut().for_each(|share| near.append(share));
        near.par_sort_unstable_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared).then(a.index.cmp(&b.index)));
    }

    fn write_instance(&self, record: &mut InstanceRecord, instance: &Instance, index: u32) -> Option<Near> {
        let summary = self.scene.summary(instance.avatar);
        let opacity = self.opacity(instance);
        let flags = if self.tiny_triangles > 0 && self.can_be_tiny(instance, summary) {
            TINY
        } else if self.is_draw_list {
            0
        } else {
            (u32::from(instance.has_outline(self.view, self.style)) * OUTLINE) | (u32::from(opacity < 1.0) * DITHERED)
        };
        let [place, rotation, _]: InstanceRecord = bytemuck::cast(*instance);
        *record = [place, rotation, [instance.avatar.0, opacity.to_bits(), flags, summary.place]];
        (flags != TINY).then(|| Near {
            distance_squared: instance.position.length_squared(),
            index,
            draws: self.draws(summary, flags),
            triangles: summary.triangles,
        })
    }

    /// How many draws `expand_draws.comp` writes into each bucket.
    fn draws(&self, summary: &Summary, flags: u32) -> [u16; BUCKETS] {
        let mut draws = summary.parts;
        if flags & OUTLINE == 0 {
            draws[Bucket::Outline as usize] = 0;
        }
        if flags & DITHERED != 0 {
            draws[Bucket::Cutout as usize] += std::mem::take(&mut draws[Bucket::Opaque as usize]);
            draws[Bucket::CutoutDoubleSided as usize] += std::mem::take(&mut draws[Bucket::OpaqueDoubleSided as usize]);
        }
        if !self.is_draw_list {
            draws[Bucket::Blend as usize] += summary.double_sided_blends;
        }
        draws
    }

    fn opacity(&self, instance: &Instance) -> f32 {
        if self.view.is_depth_only() { 1.0 } else { instance.opacity }
    }

    fn can_be_tiny(&self, instance: &Instance, summary: &Summary) -> bool {
        let nearest = instance.position - self.forward * instance.radius;
        // Perspective stretches what is away from the middle of the picture.
        let stretch = if self.view.is_perspective() { nearest.length() / nearest.dot(self.forward) } else { 1.0 };
        let pixels = instance.radius * self.view.pixels_per_metre(nearest) * stretch;
        (0.0..=TINY_RADIUS_PIXELS).contains(&pixels)
            && summary.triangles >> self.triangle_bits == 0
            && self.opacity(instance) >= 1.0
            && !instance.has_outline(self.view, self.style)
    }
}

/// Where each bucket starts in the draw list, and where the last one ends.
pub(super) fn bucket_bounds(near: &[Near]) -> [u64; BUCKETS + 1] {
    let mut bounds = [0; BUCKETS + 1];
    for bucket in 0..BUCKETS {
        bounds[bucket + 1] = bounds[bucket] + near.iter().map(|near| u64::from(near.draws[bucket])).sum::<u64>();
    }
    bounds
}

/// Blended draws run from far to near. The rest run from near to far, so that less is shaded in vain.
pub(super) fn write_entries(near: &[Near], bounds: [u32; BUCKETS + 1], entries: &mut [Entry]) {
    const BLEND: usize = Bucket::Blend as usize;
    let mut next = bounds;
    next[BLEND] = bounds[BLEND + 1];
    for (entry, near) in entries.iter_mut().zip(near) {
        next[BLEND] -= u32::from(near.draws[BLEND]);
        next[BUCKETS] = near.index;
        *entry = next;
        next[..BLEND].iter_mut().zip(near.draws).for_each(|(next, draws)| *next += u32::from(draws));
    }
}
