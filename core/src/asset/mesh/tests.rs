use glam::{Vec2, Vec3};

use super::*;
use crate::base::{AssetErrorKind, Limits};

fn triangle() -> MeshBuilder {
    MeshBuilder::new("shirt.glb", vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
}

fn build(builder: MeshBuilder) -> (Mesh, Vec<String>) {
    let mut warnings = Vec::new();
    (builder.build(&Limits::default(), &mut warnings).unwrap(), warnings)
}

fn sphere(radius: f32, steps: u32) -> MeshBuilder {
    let point = |ring: u32, step: u32| {
        let (down, round) =
            (ring as f32 / steps as f32 * std::f32::consts::PI, step as f32 / steps as f32 * std::f32::consts::TAU);
        let across = if ring.is_multiple_of(steps) { 0.0 } else { down.sin() };
        (radius * Vec3::new(across * round.sin(), down.cos(), across * round.cos())).to_array()
    };
    let quads = (0..steps).flat_map(|ring| (0..steps).map(move |step| (ring, step, (step + 1) % steps)));
    let corners = quads.flat_map(|(r, s, n)| [(r, s), (r + 1, s), (r + 1, n), (r, s), (r + 1, n), (r, n)]);
    MeshBuilder::new("ball", corners.map(|(ring, step)| point(ring, step)).collect())
}

#[test]
fn weights_are_mended_with_one_warning_of_each_kind() {
    let joints = vec![9, 8, 7, 6, 5, /**/ 3, 3, 1, 0, 0, /**/ 4, 0, 0, 0, 0];
    let weights = vec![0.3, 0.3, 0.2, 0.15, 0.05, /**/ 1.0, 2.0, 1.0, 0.0, 0.0, /**/ 0.0, 0.0, 0.0, 0.0, 0.0];
    let (mesh, warnings) = build(triangle().influences(5, joints, weights));
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert_eq!(mesh.source_joints(), [1, 3, 4, 6, 7, 8, 9]);
    let at = |position: [f32; 3]| *mesh.vertices().iter().find(|vertex| vertex.position == position).unwrap();
    assert_eq!(at([0.0, 0.0, 0.0]).joints, [3, 4, 5, 6]);
    assert_eq!(at([0.0, 0.0, 0.0]).weights.iter().sum::<u16>(), MeshVertex::FULL_WEIGHT);
    assert_eq!((at([1.0, 0.0, 0.0]).joints, at([1.0, 0.0, 0.0]).weights), ([0, 1, 0, 0], [8192, 24576, 0, 0]));
    assert_eq!((at([0.0, 1.0, 0.0]).joints, at([0.0, 1.0, 0.0]).weights), ([2, 0, 0, 0], [32768, 0, 0, 0]));
}

#[test]
fn bad_data_is_refused_by_name() {
    for builder in [
        triangle().indices(vec![0, 1, 3]),
        triangle().indices(vec![0, 1]),
        triangle().normals(vec![[0.0, 0.0, 1.0]]),
        triangle().uvs(vec![[f32::NAN, 0.0]; 3]),
        triangle().influences(0, vec![], vec![]),
        triangle().influences(1, vec![0; 2], vec![1.0; 3]),
        triangle().influences(1, vec![0; 3], vec![f32::INFINITY; 3]),
        MeshBuilder::new("shirt.glb", vec![[1e30; 3]; 3]),
    ] {
        let error = builder.build(&Limits::default(), &mut Vec::new()).unwrap_err();
        assert_eq!((error.asset(), error.kind()), ("shirt.glb", AssetErrorKind::Invalid));
    }
    let limits = Limits { vertices: 2, ..Limits::default() };
    assert_eq!(triangle().build(&limits, &mut Vec::new()).unwrap_err().kind(), AssetErrorKind::OverLimit);
}

#[test]
fn missing_and_zero_normals_are_generated() {
    for (builder, warning_count) in [(triangle(), 0), (triangle().normals(vec![[0.0; 3]; 3]), 1)] {
        let (mesh, warnings) = build(builder);
        assert_eq!(warnings.len(), warning_count);
        assert!(mesh.vertices().iter().all(|vertex| unpack_direction(vertex.normal) == Vec3::Z && vertex.tangent == 0));
    }
}

#[test]
fn generated_tangents_follow_gltf() {
    // The image is upright on the triangle, so U runs along +X and the bitangent points up.
    let (mesh, _) = build(triangle().uvs(vec![[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]).needs_tangents(true));
    for vertex in mesh.vertices() {
        assert_eq!((unpack_direction(vertex.tangent), vertex.tangent as i32 >> 30), (Vec3::X, 1));
    }
}

#[test]
fn levels_use_prefixes_and_stay_near_the_surface() {
    let (mesh, _) = build(sphere(0.5, 48));
    assert_eq!(mesh.triangles(0).len(), 2 * 48 * 48);
    assert_near_sphere(&mesh);
}

#[test]
fn a_huge_mesh_is_not_simplified_whole_for_every_level() {
    let (mesh, _) = build(sphere(0.5, 192));
    assert_near_sphere(&mesh);
    let counts: Vec<_> = (0..LEVEL_COUNT).map(|level| mesh.triangles(level).len()).collect();
    let simplified = (1..counts.len()).map(|level| counts[levels::starting_level(counts[..level].iter().copied())]);
    assert!(simplified.sum::<usize>() < 4 * counts[0], "{counts:?}");
}

fn assert_near_sphere(mesh: &Mesh) {
    assert!(mesh.triangles(6).len() * 10 < mesh.triangles(0).len());
    for level in 1..LEVEL_COUNT {
        assert!(mesh.vertex_count(level) <= mesh.vertex_count(level - 1));
        for triangle in mesh.triangles(level) {
            assert!(triangle.iter().all(|&vertex| vertex < mesh.vertex_count(level)));
            let centre = triangle.iter().map(|&v| Vec3::from(mesh.vertices()[v as usize].position)).sum::<Vec3>() / 3.0;
            assert!(0.5 - centre.length() < 0.002 + level_error(level), "level {level}");
        }
    }
}

/// The id is what meshoptimizer's C++ gives on x86-64. Fused multiply-adds would change it.
#[test]
fn levels_are_the_same_on_every_processor() {
    const SIDE: u32 = 40;
    let wave = |at: f32| {
        let t = (at * 3.0).fract();
        16.0 * t * t * (1.0 - t) * (1.0 - t)
    };
    let uvs = (0..(SIDE + 1).pow(2)).map(|at| [at % (SIDE + 1), at / (SIDE + 1)].map(|it| it as f32 / SIDE as f32));
    let positions = uvs.clone().map(|[x, y]| [x, y, 0.1 * wave(x) * wave(y)]).collect();
    let corners = (0..SIDE * SIDE).map(|cell| cell / SIDE * (SIDE + 1) + cell % SIDE);
    let indices = corners.flat_map(|at| [0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1].map(|step| at + step)).collect();
    let (mesh, _) = build(MeshBuilder::new("hills", positions).uvs(uvs.collect()).indices(indices));
    assert_eq!(format!("{:?}", mesh.id()), "cf0a2fa2c3ef866f9f73ee909f1c1625");
}

#[test]
fn seams_do_not_hold_a_coarse_level_back() {
    const SIDE: u32 = 24;
    let corners =
        (0..SIDE * SIDE).flat_map(|cell| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|it| (cell, it)));
    let position = |(cell, (x, y))| [cell % SIDE + x, cell / SIDE + y, 0].map(|steps| steps as f32 * 0.02);
    // Each cell has its own spot in a palette, as in real wearables.
    let uv = |(cell, _): (u32, _)| [cell % 7, cell % 11].map(|spot| spot as f32 * 0.002);
    let patchwork = MeshBuilder::new("quilt", corners.clone().map(position).collect()).uvs(corners.map(uv).collect());
    let (mesh, _) = build(patchwork);
    assert!((2..50).contains(&mesh.triangles(7).len()), "{} triangles", mesh.triangles(7).len());
}

#[test]
fn tangled_meshes_skip_the_work_that_is_quadratic_in_them() {
    let fan = |count: u32| {
        let rim = (0..=count).map(|step| Vec2::from_angle(6.0 * step as f32 / count as f32).extend(0.0).to_array());
        let indices = (0..count).flat_map(|step| [count + 1, step, step + 1]).collect();
        MeshBuilder::new("fan", rim.chain([[0.0; 3]]).collect()).indices(indices)
    };
    let (cone, warnings) = build(fan(256));
    assert!(warnings.is_empty() && cone.triangles(7).len() < 64);

    let stack = MeshBuilder::new("stack", Vec3::AXES.map(Into::into).repeat(2000));
    let stack = stack.uvs((0..6000).map(|vertex| [vertex as f32, 0.0]).collect());
    for tangled in [fan(2000), triangle().indices([0, 1, 2].repeat(2000)), stack] {
        let (mesh, warnings) = build(tangled.needs_tangents(true));
        assert_eq!((mesh.triangles(LEVEL_COUNT - 1).len(), warnings.len()), (2000, 1));
        assert!(mesh.vertices().iter().all(|vertex| unpack_direction(vertex.tangent).length() > 0.9));
    }
}

#[test]
fn an_empty_mesh_is_a_mesh() {
    let (mesh, _) = build(MeshBuilder::new("nothing", Vec::new()));
    assert_eq!((mesh.vertex_count(0), mesh.triangles(0).len()), (0, 0));
}
