//! Far avatars, with an icosahedron for each splat. It follows `far.glsl`.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rayon::prelude::*;
use throng_core::backend::{AvatarEntry, BindingHandle, FarInstance, Instance, MaterialHandle, Part, Surface, Tables};
use throng_core::{JointMatrix, View};
use throng_gpu::{BALL_CORNERS, BALL_TRIANGLES, Bucket, FINE_PIXELS_PER_METRE, MOST_SPLATS, Splat, ViewLights};

use super::look::Look;
use super::part::{PlacedPart, extent, rotation_matrix};
use super::project::Camera;
use super::scene::Scene;
use crate::gvb::Region;
use crate::reference::{far_pose, far_position};

/// The coarse or the fine splats of a part, with all that their balls have in every pose.
struct Balls {
    splats: Vec<Splat>,
    surface: Surface,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[u16; 4]>,
    triangles: Vec<[u32; 3]>,
}

type Key = (BindingHandle, MaterialHandle);

/// X, Y, Z and the normal.
type Planes = [Vec<u32>; 4];

struct Posed {
    instance: Instance,
    is_fine: bool,
    /// For each part.
    parts: Vec<Planes>,
    /// If the view has motion: its position and its parts in the frame before.
    past: Option<(Vec3, Vec<Planes>)>,
}

/// The far avatars that one view may see.
pub(super) struct FarAvatars {
    balls: HashMap<Key, [Balls; 2]>,
    posed: Vec<Posed>,
}

impl FarAvatars {
    pub(super) fn new(scene: &Scene<'_>, view: &View, camera: &Camera) -> Self {
        let (tables, history) = (scene.tables, &scene.past.history);
        let is_seen = |far: &&FarInstance| {
            let (position, reach) = (far_position(far, scene.ticks, view.eye()), Vec3A::splat(far.radius));
            far.layers & view.layers() != 0
                && !(view.is_depth_only() && far.flags & FarInstance::NO_SHADOW != 0)
                && camera.tiles(&Affine3A::from_translation(position), [-reach, reach]).is_some()
        };
        let seen: Vec<_> =
            scene.far.values().filter(is_seen).filter_map(|far| Some((far, tables.avatar(far.avatar)?))).collect();
        let worn: HashMap<_, _> = seen.iter().flat_map(|(_, avatar)| &avatar.parts).map(|it| (key(it), it)).collect();
        let balls: HashMap<_, _> =
            worn.into_par_iter().filter_map(|(key, it)| Some((key, Balls::of(tables, it)?))).collect();

        let pose = |(far, avatar): (&FarInstance, &AvatarEntry)| {
            let (position, poses) = (far_position(far, scene.ticks, view.eye()), tables.pose_loop(far.poses)?);
            let depth = view.to_clip().row(3).dot(position.extend(1.0));
            let is_fine = view.pixels_per_unit() * far.scale >= FINE_PIXELS_PER_METRE * depth;
            let parts = |ticks| {
                let (joints, mut room) = (far_pose(far, ticks, poses), MOST_SPLATS);
                let posed = avatar.parts.iter().map(|part| {
                    let splats = &balls[&key(part)][usize::from(is_fine)].splats;
                    let drawn = splats.len().min(room);
                    room -= drawn;
                    corners(&splats[..drawn], joints)
                });
                posed.collect()
            };
            let ticks = history.ticks_before();
            let past = history.view_before(view).map(|before| (far_position(far, ticks, before.eye()), parts(ticks)));
            let instance = Instance::new(far.avatar, position, Quat::from_array(far.rotation), far.scale, far.radius);
            Some(Posed { instance, is_fine, parts: parts(scene.ticks), past })
        };
        let posed = seen.into_par_iter().filter_map(pose).collect();
        Self { balls, posed }
    }

    pub(super) fn place<'a>(
        &'a self,
        scene: &Scene<'a>,
        camera: &Camera,
        lights: &'a ViewLights,
    ) -> Vec<Vec<PlacedPart<'a>>> {
        let parts_of = |Posed { instance, is_fine, parts, past }: &'a Posed| {
            let avatar = scene.tables.avatar(instance.avatar)?;
            let rotation = rotation_matrix(Quat::from_array(instance.rotation));
            let at = |position: Vec3| Affine3A { matrix3: rotation * instance.scale, translation: position.into() };
            let region = |[x, y, z, normals]: &'a Planes| Region([x, y, z, normals, normals].map(Vec::as_slice));
            let placed = avatar.parts.iter().zip(parts).enumerate().filter_map(|(number, (part, planes))| {
                let balls = Some(&self.balls[&key(part)][usize::from(*is_fine)]).filter(|_| !planes[0].is_empty())?;
                let [x, y, z] = [0, 1, 2].map(|axis| extent(&planes[axis]));
                Some(PlacedPart {
                    vertices: region(planes),
                    uvs: &balls.uvs,
                    hollows: &[],
                    second_uvs: &[],
                    colors: &balls.colors,
                    triangles: &balls.triangles[..planes[0].len() / BALL_CORNERS.len() * BALL_TRIANGLES.len()],
                    look: Look::new(&balls.surface, avatar, scene.textures, 0.0),
                    instance,
                    rotation,
                    to_world: at(instance.position),
                    swelling: 0.0,
                    lift: 0.0,
                    tiles: camera
                        .tiles(&at(instance.position), [0, 1].map(|end| Vec3A::new(x[end], y[end], z[end])))?,
                    bucket: Bucket::Opaque,
                    has_outline: false,
                    opacity: 1.0,
                    lights: lights.reaching(instance.position, instance.radius).collect(),
                    past: past.as_ref().map(|(position, parts)| (region(&parts[number]), at(*position))),
                })
            });
            Some(placed.collect())
        };
        self.posed.par_iter().filter_map(parts_of).collect()
    }
}

fn key(part: &Part) -> Key {
    (part.binding, part.material)
}

impl Balls {
    fn of(tables: &Tables, part: &Part) -> Option<[Self; 2]> {
        let mut surface = Surface::clone(tables.material(part.material)?);
        (surface.base_map, surface.normal_map, surface.alpha) = (None, None, throng_core::AlphaMode::Opaque);
        Some(Splat::of_part(tables, part).map(|splats| {
            let color = |splat: &Splat| {
                splat.linear_color().extend(1.0).to_array().map(|light| (light * 65535.0).round() as u16)
            };
            let firsts = (0..splats.len() as u32).map(|number| number * BALL_CORNERS.len() as u32);
            Self {
                surface: surface.clone(),
                uvs: splats.iter().flat_map(|splat| BALL_CORNERS.map(|_| splat.uv.to_array())).collect(),
                colors: splats.iter().flat_map(|splat| [color(splat); BALL_CORNERS.len()]).collect(),
                triangles: firsts.flat_map(|first| BALL_TRIANGLES.map(|it| it.map(|corner| first + corner))).collect(),
                splats,
            }
        }))
    }
}

fn corners(splats: &[Splat], joints: &[JointMatrix]) -> Planes {
    let mut planes = Planes::default().map(|_| Vec::with_capacity(splats.len() * BALL_CORNERS.len()));
    for splat in splats {
        let shape = Affine3A::from(joints[usize::from(splat.joint)] * splat.shape);
        let (for_normals, sign) = (shape.matrix3.inverse().transpose(), shape.matrix3.determinant().signum());
        // A mirrored ball is turned inside out once more.
        for on_ball in BALL_CORNERS.map(|corner| Vec3A::from(corner) * sign) {
            let [x, y, z] = shape.transform_point3a(on_ball).to_array().map(f32::to_bits);
            let fields = (for_normals * on_ball)
                .normalize_or_zero()
                .to_array()
                .map(|it| (it * 511.0).round() as i32 as u32 & 0x3ff);
            let words = [x, y, z, fields[0] | fields[1] << 10 | fields[2] << 20];
            planes.iter_mut().zip(words).for_each(|(plane, word)| plane.push(word));
        }
    }
    planes
}
