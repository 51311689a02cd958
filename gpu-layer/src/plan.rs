//! Which rasteriser draws each avatar of a view, and where its draws go.

use glam::Vec3;
use rayon::prelude::*;
use throng_core::backend::{Instance, ViewDraw};
use throng_core::{Style, View};

use crate::far::FarCrowd;
use crate::order::{BUCKETS, Bucket, Nearness};
use crate::records::{Quad, Summary};
use crate::scene::Scene;

/// The bytes of each draw in a list: an indexed indirect command, and three words for the shaders.
pub const DRAW_BYTES: u32 = 32;

/// The flags of `vertices.glsl`.
const TINY: u8 = 1;
const OUTLINE: u8 = 2;
const DITHERED: u8 = 4;
const SMALL: u8 = 8;

/// Up to this many pixels a metre, compute shaders draw all of an avatar, and its blended parts become coverage.
const TINY_PIXELS_PER_METRE: f32 = 40.0;
/// Up to this many, they draw all but its blended parts.
const SMALL_PIXELS_PER_METRE: f32 = 280.0;

/// Twice this is under `LARGEST_EXTENT` of `raster.comp`.
const LARGEST_RADIUS_PIXELS: f32 = 4000.0;

/// Clearing, shading and compositing a pixel costs about as much as the hardware takes for a quarter of a triangle.
const PIXELS_PER_TRIANGLE: u64 = 4;

/// About as many workgroups as keep a large device busy.
const BUSY_GROUPS: u32 = 16_384;
/// A small avatar has thousands of triangles.
const GROUPS_PER_SMALL_AVATAR: u32 = 16;
/// As in `splat.comp`.
const FAR_PER_GROUP: u32 = 16;

const INSTANCES_PER_THREAD: usize = 2048;

/// An instance as the shaders read it.
pub type InstanceRecord = [Quad; 3];

/// What `expand_draws.comp` reads of an instance that is not tiny: its first draw in each bucket, and then its number.
pub type Entry = [u32; BUCKETS + 1];

/// What draws the avatars that are small on screen. Near ones always take the hardware rasteriser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TinyTriangles {
    /// A compute shader, in views with enough of them to repay its cost for each pixel.
    #[default]
    Auto,
    /// Always the hardware rasteriser.
    Hardware,
    /// Always a compute shader, on devices that can run it.
    Compute,
}

/// One view to plan.
pub struct PlanRequest<'a> {
    /// What the frames so far have built.
    pub scene: &'a Scene,
    /// The view, whose instances the tables have checked.
    pub draw: &'a ViewDraw,
    /// The frame's style.
    pub style: &'a Style,
    /// Whether the host draws it with its own shaders.
    pub is_draw_list: bool,
    /// What may draw its far avatars.
    pub tiny_triangles: TinyTriangles,
}

/// How one view is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    /// The bits of a visibility id that number a triangle; the rest number the instance.
    pub triangle_bits: u32,
    /// Whether the compute rasteriser runs.
    pub is_computed: bool,
    /// The far avatars. If it does not run, the hardware draws them, with the list's first draws.
    pub far: FarCrowd,
    /// The triangles for the compute rasteriser.
    pub compute_triangles: u64,
    /// Those for the hardware, without outlines and a small avatar's few blended ones.
    pub hardware_triangles: u64,
    /// How many instances there are.
    pub instances: u32,
    /// How many instances have an [`Entry`].
    pub entries: u32,
    /// Where each [`Bucket`] starts in the draw list, and where the last one ends.
    pub bounds: [u64; BUCKETS + 1],
}

impl Plan {
    /// How many workgroups of `expand_draws.comp` write its draws.
    pub fn expand_groups(&self) -> u32 {
        self.entries.max(self.far_draws()).div_ceil(64)
    }

    /// How many workgroups of `raster.comp` draw its tiny avatars, and its small ones. With few avatars, one group each
    /// would leave the device idle.
    pub fn raster_groups(&self) -> [u32; 2] {
        let per_tiny = (BUSY_GROUPS / self.instances.max(1)).clamp(1, GROUPS_PER_SMALL_AVATAR / 2);
        [self.instances * per_tiny, self.entries * GROUPS_PER_SMALL_AVATAR]
    }

    /// How many workgroups of `splat.comp` draw its far avatars, if the compute rasteriser runs.
    pub fn splat_groups(&self) -> u32 {
        self.far.slots.div_ceil(FAR_PER_GROUP)
    }

    /// The far avatars' draws: one for each slot, or none.
    pub(crate) fn far_draws(&self) -> u32 {
        if self.is_computed { 0 } else { self.far.slots }
    }
}

/// Plans one view after another. It keeps its memory from frame to frame.
#[derive(Default)]
pub struct Planner {
    /// For each instance, what the compute rasteriser would make of it.
    compute_flags: Vec<u8>,
    shares: Vec<Vec<Near>>,
    /// Nearest first.
    near: Vec<Near>,
    far_draws: u32,
}

/// An instance that is not tiny.
#[derive(Clone, Copy)]
struct Near {
    nearness: Nearness,
    draws: [u16; BUCKETS],
    hardware_triangles: u32,
}

impl Planner {
    /// Writes a record for each instance, and plans their draws.
    pub fn plan(&mut self, request: &PlanRequest<'_>, records: &mut [InstanceRecord]) -> Plan {
        let far = request.scene.far_crowd();
        // The top bit of an id says that it names a splat.
        let triangle_bits = (request.draw.instances.len().max(1) as u32).leading_zeros() - u32::from(far.slots > 0);
        let computed = self.choose_rasterisers(request, triangle_bits);
        let (is_computed, compute_triangles) = (computed.is_some(), computed.unwrap_or(0));
        self.write_instances(request, records, is_computed);

        self.far_draws = if is_computed { 0 } else { far.slots };
        let near = &self.near;
        let mut bounds = [0; BUCKETS + 1];
        for bucket in 0..BUCKETS {
            let far_draws = if bucket == Bucket::Opaque as usize { self.far_draws.into() } else { 0 };
            bounds[bucket + 1] =
                bounds[bucket] + far_draws + near.iter().map(|near| u64::from(near.draws[bucket])).sum::<u64>();
        }
        let hardware_triangles = near.iter().map(|near| u64::from(near.hardware_triangles)).sum();
        Plan {
            triangle_bits,
            is_computed,
            far,
            compute_triangles,
            hardware_triangles,
            instances: records.len() as u32,
            entries: near.len() as u32,
            bounds,
        }
    }

    /// Writes the entries of the view last planned, whose bounds fit 32 bits.
    pub fn write_entries(&self, bounds: [u32; BUCKETS + 1], entries: &mut [Entry]) {
        const BLEND: usize = Bucket::Blend as usize;
        let mut next = bounds;
        next[Bucket::Opaque as usize] += self.far_draws;
        // Blended draws fill their bucket from its end, so that they run from far to near.
        next[BLEND] = bounds[BLEND + 1];
        for (entry, near) in entries.iter_mut().zip(&self.near) {
            next[BLEND] -= u32::from(near.draws[BLEND]);
            next[BUCKETS] = near.nearness.number;
            *entry = next;
            next[..BLEND].iter_mut().zip(near.draws).for_each(|(next, draws)| *next += u32::from(draws));
        }
    }

    /// Returns the triangles for the compute rasteriser, if it is worth running.
    fn choose_rasterisers(&mut self, request: &PlanRequest<'_>, triangle_bits: u32) -> Option<u64> {
        let ViewDraw { view, instances, .. } = request.draw;
        self.compute_flags.resize(instances.len(), 0);
        if request.tiny_triangles == TinyTriangles::Hardware || request.is_draw_list {
            return None;
        }
        let forward = view.forward();
        let work = self.compute_flags.par_iter_mut().zip(instances).with_min_len(INSTANCES_PER_THREAD);
        let triangles = work.map(|(flags, instance)| {
            let summary = request.scene.summary(instance.avatar);
            *flags = request.compute_flags(instance, summary, forward, triangle_bits);
            if *flags != 0 { u64::from(summary.triangles) } else { 0 }
        });
        let (total, pixels): (u64, u64) = (triangles.sum(), view.size().map(u64::from).iter().product());
        let least =
            if request.tiny_triangles == TinyTriangles::Compute { 1 } else { (pixels / PIXELS_PER_TRIANGLE).max(1) };
        (total >= least || request.scene.far_crowd().slots > 0).then_some(total)
    }

    /// Writes every instance's record, and lists those that are not tiny.
    fn write_instances(&mut self, request: &PlanRequest<'_>, records: &mut [InstanceRecord], is_computed: bool) {
        let Self { compute_flags, shares, near, .. } = self;
        let share_count = records.len().div_ceil(INSTANCES_PER_THREAD);
        shares.resize_with(shares.len().max(share_count), Vec::new);
        let instances = request.draw.instances.par_chunks(INSTANCES_PER_THREAD);
        let work = records.par_chunks_mut(INSTANCES_PER_THREAD).zip(instances);
        work.zip(&mut shares[..]).enumerate().for_each(|(share, ((records, instances), near))| {
            for (index, (record, instance)) in (share * INSTANCES_PER_THREAD..).zip(records.iter_mut().zip(instances)) {
                let flags = if is_computed { compute_flags[index] } else { 0 };
                near.extend(request.write_instance(record, instance, index as u32, flags));
            }
        });
        near.clear();
        shares.iter_mut().for_each(|share| near.append(share));
        near.par_sort_unstable_by(|a, b| a.nearness.compare(&b.nearness));
    }
}

impl PlanRequest<'_> {
    /// Writes where each instance was when the view was `before`.
    pub fn write_past(&self, before: &View, records: &mut [[Quad; 2]]) {
        let work = records.par_iter_mut().zip(&self.draw.instances).with_min_len(INSTANCES_PER_THREAD);
        work.for_each(|(record, instance)| {
            let is_hologram = self.scene.summary(instance.avatar).marks.is_hologram;
            *record = self.scene.history().past(instance, is_hologram, &self.draw.view, before).record();
        });
    }

    fn write_instance(
        &self,
        record: &mut InstanceRecord,
        instance: &Instance,
        index: u32,
        mut flags: u8,
    ) -> Option<Near> {
        let summary = self.scene.summary(instance.avatar);
        let opacity = summary.marks.opacity(instance, &self.draw.view);
        if flags != TINY && !self.is_draw_list {
            flags |= u8::from(summary.marks.has_outline(instance, &self.draw.view, self.style)) * OUTLINE;
            flags |= u8::from(opacity.abs() < 1.0) * DITHERED;
        }
        let [place, rotation, _]: InstanceRecord = bytemuck::cast(*instance);
        let flags_and_appearance = u32::from(flags) | summary.appearance << 4;
        *record = [place, rotation, [instance.avatar.0, opacity.to_bits(), flags_and_appearance, summary.place]];
        (flags != TINY && !(summary.marks.is_hologram && self.is_draw_list)).then(|| Near {
            nearness: Nearness::of(instance, index),
            draws: self.draws(summary, flags),
            hardware_triangles: if flags & SMALL == 0 { summary.triangles } else { 0 },
        })
    }

    /// How many draws `expand_draws.comp` writes into each bucket.
    fn draws(&self, summary: &Summary, flags: u8) -> [u16; BUCKETS] {
        let mut draws = summary.parts;
        if !self.is_draw_list {
            draws[Bucket::Cutout as usize] += summary.solid_parts[0];
            draws[Bucket::CutoutDoubleSided as usize] += summary.solid_parts[1];
            draws[Bucket::Blend as usize] = summary.blended_sides;
        }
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
        draws
    }

    /// `TINY` or `SMALL` if the compute rasteriser can draw it. That cannot clip.
    fn compute_flags(&self, instance: &Instance, summary: &Summary, forward: Vec3, triangle_bits: u32) -> u8 {
        let view = &self.draw.view;
        let nearest = instance.position - forward * instance.radius;
        // Perspective stretches what is away from the middle of the picture.
        let stretch = if view.is_perspective() { nearest.length() / nearest.dot(forward) } else { 1.0 };
        let radius_pixels = instance.radius * view.pixels_per_metre(nearest) * stretch;
        let has_outline = summary.marks.has_outline(instance, view, self.style);
        let is_possible =
            (0.0..=LARGEST_RADIUS_PIXELS).contains(&radius_pixels) && summary.triangles >> (triangle_bits - 1) == 0;
        match view.pixels_per_metre(instance.position) * instance.scale {
            ..=TINY_PIXELS_PER_METRE if is_possible && !has_outline => TINY,
            ..=SMALL_PIXELS_PER_METRE if is_possible => SMALL,
            _ => 0,
        }
    }
}
