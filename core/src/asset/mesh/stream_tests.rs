use glam::Vec3;

use super::*;
use crate::base::{AssetErrorKind, Limits};

const SIDE: u32 = 24;

fn build(builder: MeshBuilder) -> Mesh {
    builder.build(&Limits::default(), &mut Vec::new()).unwrap()
}

/// The corners of a flat sheet's triangles, none of them shared.
fn sheet() -> Vec<[f32; 3]> {
    let corners =
        |cell| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(x, y)| [cell % SIDE + x, cell / SIDE + y, 0]);
    (0..SIDE * SIDE).flat_map(corners).map(|steps| steps.map(|it| it as f32 / SIDE as f32)).collect()
}

fn each<T>(make: impl Fn([f32; 3]) -> T) -> Vec<T> {
    sheet().into_iter().map(make).collect()
}

fn plain() -> MeshBuilder {
    MeshBuilder::new("sheet", sheet())
}

#[test]
fn streams_follow_their_vertices_and_count_in_the_id() {
    let colored = |mesh: MeshBuilder| mesh.colors(each(|[x, y, _]| [x, y, 2.0, 1.0]));
    let mapped = |mesh: MeshBuilder| mesh.second_uvs(each(|[x, y, _]| [y, x]));
    let morphed = |mesh: MeshBuilder| mesh.morph_target(&each(|[x, ..]| [1e-12, 0.0, x]), &[], &[]);
    let mesh = build(colored(mapped(morphed(plain()))));
    assert_eq!(mesh.vertices().len(), (SIDE as usize + 1).pow(2));
    for (index, vertex) in mesh.vertices().iter().enumerate() {
        let [x, y, _] = vertex.position;
        assert_eq!(mesh.colors()[index], [x, y, 1.0, 1.0].map(|it| (it * 65535.0).round_ties_even() as u16));
        assert_eq!(mesh.second_uvs()[index], [y, x]);
        let moves: Vec<_> = mesh.morphs().of_vertex(index).iter().map(|delta| delta.position).collect();
        assert_eq!(moves, Vec::from_iter((x > 0.0).then_some([0.0, 0.0, x])));
    }
    let ids = [plain(), colored(plain()), mapped(plain()), morphed(plain())].map(|it| build(it).id());
    assert_eq!(std::collections::BTreeSet::from(ids).len(), 4);

    let white = build(plain().colors(each(|_| [1.0; 4])));
    assert_eq!((white.id(), white.bytes(), white.colors().len()), (ids[0], build(plain()).bytes(), 0));
}

#[test]
fn vertices_that_a_target_parts_are_not_welded() {
    let lips = || MeshBuilder::new("lips", Vec3::AXES.map(Into::into).repeat(2));
    let open = [[[0.0; 3]; 3], [[0.0, -1.0, 0.0]; 3]].concat();
    assert_eq!([lips(), lips().morph_target(&open, &[], &[])].map(|it| build(it).vertices().len()), [3, 6]);
}

#[test]
fn levels_keep_painted_and_morphed_detail() {
    let stripe = |x: f32| f32::from((0.4..0.6).contains(&x));
    let colored = build(plain().colors(each(|[x, ..]| [stripe(x), 0.0, 0.0, 1.0])));
    let morphed = build(plain().morph_target(&each(|[x, ..]| [0.0, 0.0, 0.2 * stripe(x)]), &[], &[]));
    for mesh in [colored, morphed] {
        assert!(mesh.triangles(4).len() < mesh.triangles(0).len() / 2);
        for triangle in mesh.triangles(4) {
            let xs = triangle.map(|vertex| mesh.vertices()[vertex as usize].position[0]);
            let width = Vec3::from(xs).max_element() - Vec3::from(xs).min_element();
            assert!(xs.iter().all(|&x| stripe(x) == stripe(xs[0])) || width < 1.5 / SIDE as f32, "{xs:?}");
        }
    }
}

#[test]
fn bad_streams_are_refused() {
    for builder in [
        plain().colors(vec![[1.0; 4]]),
        plain().colors(each(|_| [f32::NAN; 4])),
        plain().second_uvs(Vec::new()),
        plain().morph_target(&[], &[[0.0; 3]], &[]),
        plain().morph_target(&each(|_| [f32::NAN; 3]), &[], &[]),
        plain().morph_target(&each(|_| [1e7; 3]), &[], &[]),
    ] {
        let error = builder.build(&Limits::default(), &mut Vec::new()).unwrap_err();
        assert_eq!((error.asset(), error.kind()), ("sheet", AssetErrorKind::Invalid));
    }
    for limits in [Limits { morph_targets: 0, ..Limits::default() }, Limits { morph_deltas: 9, ..Limits::default() }] {
        let result = plain().morph_target(&sheet(), &[], &[]).build(&limits, &mut Vec::new());
        assert_eq!(result.unwrap_err().kind(), AssetErrorKind::OverLimit);
    }
}

#[test]
fn flat_normals_turn_with_a_morph_target_and_give_way_to_the_limits() {
    let corners = vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let fold = MeshBuilder::new("fold", corners).indices(vec![0, 1, 2, 0, 2, 3]).flat_normals();
    let mesh = build(fold.clone().morph_target(&[[0.0; 3], [-1.0, 0.0, -1.0], [0.0; 3], [0.0; 3]], &[], &[]));
    for (triangle, (normal, change)) in mesh.triangles(0).iter().zip([(Vec3::Z, Some([511, 0, -511])), (Vec3::X, None)])
    {
        for vertex in triangle.map(|vertex| vertex as usize) {
            assert_eq!(mesh.vertices()[vertex].unpacked_normal(), normal);
            assert_eq!(mesh.morphs().of_vertex(vertex).first().map(|delta| delta.normal), change);
        }
    }
    let mut warnings = Vec::new();
    let smooth = fold.build(&Limits { vertices: 5, ..Limits::default() }, &mut warnings).unwrap();
    assert_eq!((smooth.vertices().len(), warnings.len()), (4, 1));
}

#[test]
fn normals_and_tangents_that_are_not_numbers_are_made_anew() {
    let spoil = |at: [f32; 3], value: f32| if at[0] == 0.5 { f32::NAN } else { value };
    let builder = plain().uvs(each(|[x, y, _]| [x, 1.0 - y])).normals(each(|at| [0.0, 0.0, spoil(at, 1.0)]));
    let mesh = build(builder.tangents(each(|at| [spoil(at, 1.0), 0.0, 0.0, 1.0])));
    for vertex in mesh.vertices() {
        assert_eq!((vertex.unpacked_normal(), vertex.unpacked_tangent()), (Vec3::Z, Vec3::X.extend(1.0)));
    }
}
