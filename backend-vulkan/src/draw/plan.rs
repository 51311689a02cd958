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
const SMALL: u32 = 8;

/// Up to this many pixels a metre, one workgroup draws all of an avatar, and its blended parts become coverage.
const TINY_PIXELS_PER_METRE: f32 = 40.0;
/// Up to this many, compute shaders draw all but its blended parts.
const SMALL_PIXELS_PER_METRE: f32 = 160.0;

/// Twice this is under `LARGEST_EXTENT` of `raster.comp`.
const LARGEST_RADIUS_PIXELS: f32 = 4000.0;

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
    pub(super) compute_triangles: u64,
}

/// An instance that is not tiny.
#[derive(Clone, Copy)]
pub(super) struct Near {
    distance_squared: f32,
    index: u32,
    draws: [u16; BUCKETS],
    /// Those that the hardware draws; a small avatar's few blended ones are not counted.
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
            compute_triangles: 0,
        };
        if mode != TinyTriangles::Hardware && !is_draw_list {
            let compute_triangles = |instance: &Instance| {
                let summary = scene.summary(instance.avatar);
                if planner.compute_flags(instance, summary) != 0 { u64::from(summary.triangles) } else { 0 }
            };
            let total: u64 = instances.par_iter().with_min_len(INSTANCES_PER_THREAD).map(compute_triangles).sum();
            let pixels: u64 = view.size().map(u64::from).iter().product();
            if mode == TinyTriangles::Compute || total >= pixels / PIXELS_PER_TRIANGLE {
                planner.compute_triangles = total;
            }
        }
        planner
    }

    /// Writes every instance's record, and lists those that are not tiny.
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
        let mut flags = if self.compute_triangles > 0 { self.compute_flags(instance, summary) } else { 0 };
        if flags != TINY && !self.is_draw_list {
            flags |= u32::from(instance.has_outline(self.view, self.style)) * OUTLINE;
            flags |= u32::from(opacity < 1.0) * DITHERED;
        }
        let [place, rotation, _]: InstanceRecord = bytemuck::cast(*instance);
        *record = [place, rotation, [instance.avatar.0, opacity.to_bits(), flags, summary.place]];
        (flags != TINY).then(|| Near {
            distance_squared: instance.position.length_squared(),
            index,
            draws: self.draws(summary, flags),
            triangles: if flags & SMALL == 0 { summary.triangles } else { 0 },
        })
    }

    /// How many draws `expand_draws.comp` writes into each bucket.
    fn draws(&self, summary: &Summary, flags: u32) -> [u16; BUCKETS] {
        let mut draws = summary.parts;
        if flags & SMALL != 0 {
            draws[..Bucket::Blend as usize].fill(0);
        }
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

    /// `TINY` or `SMALL` if the compute rasteriser can draw it. That cannot clip or dither.
    fn compute_flags(&self, instance: &Instance, summary: &Summary) -> u32 {
        let nearest = instance.position - self.forward * instance.radius;
        // Perspective stretches what is away from the middle of the picture.
        let stretch = if self.view.is_perspective() { nearest.length() / nearest.dot(self.forward) } else { 1.0 };
        let radius_pixels = instance.radius * self.view.pixels_per_metre(nearest) * stretch;
        let has_outline = instance.has_outline(self.view, self.style);
        let is_possible = (0.0..=LARGEST_RADIUS_PIXELS).contains(&radius_pixels)
            && summary.triangles >> (self.triangle_bits - 1) == 0
            && self.opacity(instance) >= 1.0;
        match self.view.pixels_per_metre(instance.position) * instance.scale {
            ..=TINY_PIXELS_PER_METRE if is_possible && !has_outline => TINY,
            ..=SMALL_PIXELS_PER_METRE if is_possible => SMALL,
            _ => 0,
        }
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
