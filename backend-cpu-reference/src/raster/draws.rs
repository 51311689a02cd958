//! Which parts a view draws, where, and in what order.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rayon::prelude::*;
use throng_core::backend::{AvatarEntry, Instance, Part, ViewDraw};
use throng_core::{View, level_error};
use throng_gpu::{Bucket, DrawPass, Marks, Nearness, Pass, Sides, ViewLights};

use super::look::Look;
use super::part::{Draw, PlacedPart, extent, rotation_matrix};
use super::project::{Camera, THINNEST_OUTLINE};
use super::scene::Scene;

/// The parts that the view may see: avatars from near to far, and each one's blended parts by their order and
/// then from far to near.
pub(super) fn place<'a>(
    scene: &Scene<'a>,
    view: &'a ViewDraw,
    camera: &Camera,
    lights: &'a ViewLights,
) -> Vec<Vec<PlacedPart<'a>>> {
    let mut instances: Vec<&Instance> = view.instances.iter().collect();
    instances.par_sort_by(|a, b| Nearness::of(a, a.avatar.0).compare(&Nearness::of(b, b.avatar.0)));
    let parts_of = |instance: &'a Instance| {
        let avatar = scene.tables.avatar(instance.avatar)?;
        let placed = |part| PlacedPart::new(scene, (&view.view, camera, lights), instance, avatar, part);
        let mut parts: Vec<_> = avatar.parts.iter().filter_map(placed).collect();
        let depth =
            |part: &PlacedPart<'_>| if part.bucket == Bucket::Blend { part.nearest(camera.forward) } else { 0.0 };
        let order =
            |part: &PlacedPart<'_>| if part.bucket == Bucket::Blend { part.look.surface.blend_order } else { 0 };
        parts.sort_by(|a, b| order(a).cmp(&order(b)).then_with(|| depth(b).total_cmp(&depth(a))));
        Some(parts)
    };
    instances.into_par_iter().filter_map(parts_of).collect()
}

/// Surfaces that write depth, then outlines, then blended parts from the back.
///
/// A GPU draws the first bucket by bucket to save changes of pipeline. Here, going avatar by avatar overwrites less.
pub(super) fn in_order<'a>(avatars: &'a [Vec<PlacedPart<'a>>], is_depth_only: bool) -> impl Iterator<Item = Draw<'a>> {
    let pass = if is_depth_only { DrawPass::Depth } else { DrawPass::Opaque };
    let draw =
        move |part: &'a PlacedPart<'a>, bucket: Bucket| Draw { part, pass: bucket.pass(), sides: pass.sides(bucket) };
    let unblended = avatars.iter().flatten().filter_map(move |part| {
        let bucket =
            if part.bucket == Bucket::Blend { Bucket::of_solid_areas(part.look.surface)? } else { part.bucket };
        pass.buckets().contains(&bucket).then(|| draw(part, bucket))
    });
    let outlined = avatars.iter().flatten().filter(|part| part.has_outline);
    let blended =
        avatars.iter().rev().flatten().filter(move |part| part.bucket == Bucket::Blend && !is_depth_only).flat_map(
            |part| {
                Sides::of_blended(part.look.surface).iter().map(move |&sides| Draw { part, pass: Pass::Blend, sides })
            },
        );
    let outlined = outlined.map(move |part| draw(part, Bucket::Outline));
    unblended.chain(outlined).chain(blended)
}

impl<'a> PlacedPart<'a> {
    fn new(
        scene: &Scene<'a>,
        (view, camera, lights): (&View, &Camera, &'a ViewLights),
        instance: &'a Instance,
        avatar: &'a AvatarEntry,
        part: &Part,
    ) -> Option<Self> {
        let mesh = &scene.tables.binding(part.binding)?.mesh;
        let triangles = Some(mesh.triangles(avatar.level)).filter(|triangles| !triangles.is_empty())?;
        let first = part.first_vertex as usize;
        // A rotation that is not of unit length only distorts, as it does on a GPU.
        let rotation = rotation_matrix(Quat::from_array(instance.rotation));
        let surface = scene.tables.material(part.material)?;
        let bucket = Bucket::of(surface);
        let (appearance, region) = (&avatar.appearance, first..first + mesh.vertex_count(avatar.level) as usize);
        let marks = Marks::of(appearance);
        let past = scene.past.history.view_before(view).map(|before| {
            let past = scene.past.history.past(instance, marks.is_hologram, view, &before);
            let matrix3 = rotation_matrix(Quat::from_array(past.rotation)) * past.scale;
            let gvb = if past.is_posed { &scene.past.gvb } else { scene.gvb };
            (gvb.region(region.clone()), Affine3A { matrix3, translation: past.position.into() })
        });
        let mut placed = Self {
            vertices: scene.gvb.region(region),
            uvs: mesh.uvs(),
            hollows: mesh.hollows(),
            second_uvs: mesh.second_uvs(),
            colors: mesh.colors(),
            triangles,
            look: Look::new(surface, avatar, scene.textures, scene.time),
            instance,
            rotation,
            to_world: Affine3A { matrix3: rotation * instance.scale, translation: instance.position.into() },
            swelling: avatar.swelling,
            lift: (0.0005 + 2.0 * level_error(avatar.level)) * instance.scale,
            tiles: [0..0, 0..0],
            bucket,
            has_outline: marks.has_outline(instance, view, scene.style) && bucket.outlines(part, surface, appearance),
            opacity: marks.opacity(instance, view),
            lights: Vec::new(),
            past,
        };
        let highlight = appearance.outline_pixels().map(|it| camera.highlight_reach(it, instance) / instance.scale);
        let [low, high] = placed.local_bounds(scene.style.outline_width, highlight);
        placed.tiles = camera.tiles(&placed.to_world, [low, high])?;
        let center = placed.to_world.transform_point3a(low.midpoint(high));
        placed.lights.extend(lights.reaching(center.into(), low.distance(high) / 2.0 * instance.scale));
        Some(placed)
    }

    /// A box around everything that the part draws, in the avatar's space.
    fn local_bounds(&self, outline_width: f32, highlight: Option<f32>) -> [Vec3A; 2] {
        let toon = self.look.surface.toon.as_ref();
        let outline_width = toon.map_or(outline_width, |toon| toon.outline_width.max(THINNEST_OUTLINE));
        let margin = self.swelling
            + match self.bucket {
                Bucket::Face => self.lift / self.instance.scale,
                _ if self.has_outline => highlight.unwrap_or(outline_width),
                _ => 0.0,
            };
        let [x, y, z] = [0, 1, 2].map(|axis| extent(self.vertices.0[axis]));
        [Vec3A::new(x[0], y[0], z[0]) - 1.01 * margin, Vec3A::new(x[1], y[1], z[1]) + 1.01 * margin]
    }

    /// The least depth among eight of its vertices.
    fn nearest(&self, forward: Vec3A) -> f32 {
        let position = |eighth: usize| Vec3::from(self.vertices.vertex(eighth * self.vertices.len() / 8).position);
        (0..8)
            .map(|eighth| self.to_world.transform_point3a(position(eighth).into()).dot(forward))
            .fold(f32::INFINITY, f32::min)
    }
}
