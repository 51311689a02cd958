use std::sync::Arc;

use fearless_simd::Level;
use glam::{Affine3A, Quat, Vec3};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use throng_core::backend::{BoundJoint, SkinnedVertex};
use throng_core::{JointMatrix, Limits, MeshBuilder};

use super::*;
use crate::reference::{self, LARGEST, LENGTH_GUARD, SMALLEST};

const JOINTS: u16 = 40;

fn instruction_sets() -> Vec<Instructions> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)].into_iter().flatten());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels.into_iter().map(Instructions::portable).chain([Instructions::best()]).collect()
}

fn vector(random: &mut ChaCha8Rng) -> Vec3 {
    Vec3::from(random.random::<[f32; 3]>()) * 2.0 - 1.0
}

fn mesh(
    random: &mut ChaCha8Rng,
    triangles: usize,
    has_tangents: bool,
    coordinate: fn(&mut ChaCha8Rng) -> f32,
) -> Arc<Mesh> {
    let count = 3 * triangles;
    let joints = (0..4 * count).map(|_| random.random_range(0..JOINTS)).collect();
    let weights = (0..4 * count).map(|at| if at % 4 <= at / 4 % 4 { random.random() } else { 0.0 }).collect();
    let mut builder = MeshBuilder::new("mesh", (0..count).map(|_| [0; 3].map(|_| coordinate(random))).collect())
        .normals((0..count).map(|_| vector(random).into()).collect())
        .influences(4, joints, weights);
    if has_tangents {
        builder =
            builder.tangents((0..count).map(|_| vector(random).extend(random.random::<f32>() - 0.5).into()).collect());
    }
    Arc::new(builder.build(&Limits::default(), &mut Vec::new()).unwrap())
}

fn rigid(random: &mut ChaCha8Rng) -> JointMatrix {
    Affine3A::from_rotation_translation(Quat::from_scaled_axis(3.0 * vector(random)), vector(random)).into()
}

/// Numbers at the edges of the tamed range, which cancel often.
fn extreme(random: &mut ChaCha8Rng) -> f32 {
    let sizes = [0.0, SMALLEST.next_down(), SMALLEST, SMALLEST.next_up(), 1.0, 1.0_f32.next_up(), 3e-5, LARGEST];
    sizes.choose(random).unwrap() * [-1.0, 1.0].choose(random).unwrap()
}

fn wild(random: &mut ChaCha8Rng) -> JointMatrix {
    let untamed = [f32::NAN, f32::INFINITY, LARGEST.next_up(), 1e-40];
    JointMatrix(
        [0; 12].map(|_| if random.random_bool(0.1) { *untamed.choose(random).unwrap() } else { extreme(random) }),
    )
}

fn pose(
    random: &mut ChaCha8Rng,
    mesh: &Mesh,
    matrix: fn(&mut ChaCha8Rng) -> JointMatrix,
) -> (Vec<JointMatrix>, Vec<BoundJoint>) {
    let bound = mesh.source_joints().iter().map(|&slot| BoundJoint { slot, inverse_bind: matrix(random) }).collect();
    ((0..JOINTS).map(|_| matrix(random)).collect(), bound)
}

fn expected(mesh: &Mesh, joints: &[JointMatrix], bound: &[BoundJoint]) -> Vec<SkinnedVertex> {
    let palette = reference::palette(joints, bound);
    mesh.vertices().iter().map(|vertex| reference::skin_vertex(vertex, &palette)).collect()
}

#[test]
fn every_instruction_set_gives_the_references_bits_and_stays_in_its_region() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..60 {
        let is_wild = round % 2 == 1;
        let mesh =
            mesh(random, 1 + 2 * round, round % 3 == 0, if is_wild { extreme } else { |random| random.random() });
        let (joints, bound) = pose(random, &mesh, if is_wild { wild } else { rigid });
        let count = random.random_range(1..=mesh.vertices().len());
        let guard = [SkinnedVertex::default()];
        let expected = [&guard, &expected(&mesh, &joints, &bound)[..count], &guard].concat();
        for instructions in instruction_sets() {
            let (mut skinner, mut gvb) = (Skinner::new(instructions), Gvb::default());
            skinner.add_mesh(MeshHandle(0), &mesh).unwrap();
            gvb.resize(count + 2).unwrap();
            let task = Task {
                vertices: 1..count + 1,
                blocks: &skinner.meshes[0],
                bound: &bound,
                joints: &joints,
                morphs: None,
            };
            skinner.run(&mut [task].into_iter(), 0, gvb.all_mut());
            let skinned: Vec<_> = (0..count + 2).map(|index| gvb.region(0..count + 2).vertex(index)).collect();
            assert_eq!(skinned, expected, "{instructions:?}, round {round}");
        }
    }
}

#[test]
fn the_reference_is_linear_blend_skinning() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mesh = mesh(random, 200, true, |random| random.random());
    let (joints, bound) = pose(random, &mesh, rigid);
    for (source, skinned) in mesh.vertices().iter().zip(expected(&mesh, &joints, &bound)) {
        let rest = SkinnedVertex { position: source.position, normal: source.normal, tangent: source.tangent };
        let blend = |apply: &dyn Fn(Affine3A) -> Vec3| -> Vec3 {
            let influences = source.joints.iter().map(|&joint| bound[usize::from(joint)]).zip(source.weights);
            let matrix = |bound: BoundJoint| {
                Affine3A::from(joints[usize::from(bound.slot)]) * Affine3A::from(bound.inverse_bind)
            };
            influences.map(|(bound, weight)| apply(matrix(bound)) * f32::from(weight) / 32768.0).sum()
        };
        let turned = |vector: Vec3| blend(&|matrix| matrix.transform_vector3(vector)).normalize();
        assert!(
            blend(&|matrix| matrix.transform_point3(rest.position.into())).abs_diff_eq(skinned.position.into(), 1e-5)
        );
        assert!(turned(rest.unpacked_normal()).abs_diff_eq(skinned.unpacked_normal(), 0.51 / 511.0));
        let tangent = turned(rest.unpacked_tangent().truncate()).extend(rest.unpacked_tangent().w);
        assert!(tangent.abs_diff_eq(skinned.unpacked_tangent(), 0.51 / 511.0));
    }
}

#[test]
fn no_result_is_denormal_or_negative_zero_and_no_tangent_appears() {
    assert_eq!(LENGTH_GUARD + f32::MIN_POSITIVE, LENGTH_GUARD);
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mesh = mesh(random, 200, false, extreme);
    let is_plain = |value: &f32| value.is_normal() || value.to_bits() == 0;
    for _ in 0..100 {
        let (joints, bound) = pose(random, &mesh, wild);
        assert!(reference::palette(&joints, &bound).iter().flat_map(|matrix| &matrix.0).all(is_plain));
        for vertex in expected(&mesh, &joints, &bound) {
            assert!(vertex.position.iter().all(is_plain) && vertex.tangent == 0, "{vertex:?}");
            assert!(vertex.unpacked_normal().length() < 1.002);
        }
    }
}

#[test]
fn morphing_adds_weighted_deltas_and_leaves_a_vertex_that_skinning_may_take() {
    use throng_core::{MeshVertex, MorphDelta};
    let vertex =
        MeshVertex { position: [1.0, 0.0, 0.0], normal: 511, weights: [32_768, 0, 0, 0], joints: [0; 4], tangent: 0 };
    let delta = |target, position| MorphDelta { position, target, normal: [-511, 511, 0], tangent: [0; 3] };
    let deltas = [delta(0, [2.0, 0.0, 0.0]), delta(1, [0.0, 4.0, 0.0])];
    let morphed = reference::morph_vertex(&vertex, &deltas, &[1.5, -0.5]);
    assert_eq!(morphed, MeshVertex { position: [4.0, -2.0, 0.0], normal: 511 << 10, ..vertex });
    assert_eq!(reference::morph_vertex(&vertex, &deltas, &[f32::NAN, 1e-40]), vertex);

    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for _ in 0..10_000 {
        let deltas = [0, 1, 2].map(|target| delta(target, [0; 3].map(|_| extreme(random))));
        let morphed = reference::morph_vertex(&vertex, &deltas, &wild(random).0);
        let is_tame = |value: &f32| value.to_bits() == 0 || (SMALLEST..=LARGEST).contains(&value.abs());
        assert!(morphed.position.iter().all(is_tame) && morphed.unpacked_normal().length() < 1.002, "{morphed:?}");
    }
}
