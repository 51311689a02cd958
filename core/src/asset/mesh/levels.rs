//! Levels of detail, and the vertex order that lets each level use a prefix.

use glam::{DMat3, Vec3};
use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace, simplify_with_attributes};

use super::streams::Streams;
use super::vertex::{MeshVertex, unpack_direction};

/// How many levels of detail every mesh has. Level 0 is the mesh as given.
pub const LEVEL_COUNT: u8 = 10;
/// The level after the last, at which an avatar has no vertices. A backend draws it from a
/// [`FarInstance`](crate::backend::FarInstance).
pub const FAR_LEVEL: u8 = LEVEL_COUNT;
const LEVELS: usize = LEVEL_COUNT as usize;

/// How much a change of normal (3), texture coordinate (2) and pivot (3) counts beside a change of shape.
const ATTRIBUTE_WEIGHTS: [f32; 8] = [0.3, 0.3, 0.3, 4.0, 4.0, 2.0, 2.0, 2.0];

/// What the simplifier is asked for, as a share of each level's error. Its measure is a mean, so some points stray
/// further, and hair sinks into heads. Caution is cheap at the fine levels, which few avatars use and which fill most
/// of the picture. At the coarsest it keeps limbs from vanishing.
const ERROR_SHARES: [f32; LEVELS] = [0.0, 0.25, 0.25, 0.25, 0.25, 0.25, 0.35, 0.6, 0.5, 0.35];

/// Past this many triangles the simplifier's tables outgrow the processor's caches, and each triangle costs more.
const MOST_TRIANGLES_IN_CACHE: usize = 1 << 16;

/// A level gets its own band of vertices only if it needs less than this share of the band before. Few, long bands
/// keep vertices with equal joints together, which is what makes skinning fast.
const BAND_SHRINK: f32 = 0.7;

/// What a model knows about one joint of a mesh.
#[derive(Clone, Copy)]
pub(crate) struct RestPose {
    /// The joint's origin, in the mesh's space.
    pub(crate) origin: Vec3,
    /// The most metres that one unit of the mesh becomes through this joint.
    pub(crate) metres_per_unit: f32,
    pub(crate) mirrored: bool,
    /// What skinning does to directions through this joint, in the saved pose.
    pub(crate) matrix: DMat3,
}

/// Vertices that are all different and all used.
pub(super) struct Welded {
    pub(super) vertices: Vec<MeshVertex>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) indices: Vec<u32>,
    /// For each vertex, where its data is in the [`Streams`]. Empty if there are none.
    pub(super) sources: Vec<u32>,
}

/// The vertices and indices that one level uses.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Level {
    pub(super) vertex_count: u32,
    pub(super) first_index: u32,
    pub(super) index_count: u32,
}

/// How far a level's surface may stray from the full mesh, in metres.
///
/// All meshes share this ladder, so one level suits a whole avatar: 0, then 2 mm, doubling.
pub fn level_error(level: u8) -> f32 {
    if level == 0 { 0.0 } else { 0.001 * (1_u32 << level.min(LEVEL_COUNT - 1)) as f32 }
}

/// Returns the mesh with its vertices reordered and all levels' triangles in its indices.
///
/// Every level of a tangled mesh is the whole mesh.
pub(super) fn generate(
    mesh: Welded,
    streams: &Streams,
    rest: &[RestPose],
    is_tangled: bool,
) -> (Welded, [Level; LEVELS]) {
    let simplified = if is_tangled { None } else { simplified_lists(&mesh, streams, rest) };
    let lists = simplified.unwrap_or_else(|| vec![mesh.indices.clone(); LEVELS]);

    // The coarsest level that uses each vertex.
    let mut last_use = vec![0; mesh.vertices.len()];
    for (level, list) in lists.iter().enumerate() {
        list.iter().for_each(|&vertex| last_use[vertex as usize] = level);
    }
    let mut levels = [Level::default(); LEVELS];
    let mut band_of_level = [0_usize; LEVELS];
    let (mut band, mut band_size) = (0, mesh.vertices.len());
    for level in 0..LEVELS {
        let needed = last_use.iter().filter(|&&last| last >= level).count();
        if (needed as f32) < BAND_SHRINK * band_size as f32 {
            (band, band_size) = (band + 1, needed);
        }
        (band_of_level[level], levels[level].vertex_count) = (band, band_size as u32);
    }

    let mut order: Vec<usize> = (0..mesh.vertices.len()).collect();
    order.sort_by_cached_key(|&vertex| sort_key(&mesh.vertices[vertex], band_of_level[last_use[vertex]]));
    let mut new_number = vec![0; order.len()];
    for (new, &old) in order.iter().enumerate() {
        new_number[old] = new as u32;
    }

    let mut indices = Vec::new();
    for (level, list) in lists.iter().enumerate() {
        let repeats = level > 0 && *list == lists[level - 1];
        levels[level].first_index = if repeats { levels[level - 1].first_index } else { indices.len() as u32 };
        levels[level].index_count = list.len() as u32;
        if !repeats {
            indices.extend(list.iter().map(|&vertex| new_number[vertex as usize]));
        }
    }
    let vertices = order.iter().map(|&vertex| mesh.vertices[vertex]).collect();
    let uvs = order.iter().map(|&vertex| mesh.uvs[vertex]).collect();
    let sources = order.iter().filter_map(|&vertex| mesh.sources.get(vertex).copied()).collect();
    (Welded { vertices, uvs, indices, sources }, levels)
}

/// Coarse bands first; then by the number of influences, and by joints.
fn sort_key(vertex: &MeshVertex, band: usize) -> (std::cmp::Reverse<usize>, usize, [u8; 4]) {
    let count = vertex.influence_count();
    // Alternate bands count down, so that like vertices meet across the boundary.
    (std::cmp::Reverse(band), if band.is_multiple_of(2) { count } else { 4 - count }, vertex.joints)
}

/// `None` if the simplifier cannot take the mesh.
fn simplified_lists(mesh: &Welded, streams: &Streams, rest: &[RestPose]) -> Option<Vec<Vec<u32>>> {
    let metres = rest.iter().map(|joint| joint.metres_per_unit).fold(0.0, f32::max);
    let positions: Vec<[f32; 3]> = mesh.vertices.iter().map(|vertex| vertex.position.map(|x| x * metres)).collect();
    let extra = streams.attributes(&mesh.sources, metres);
    let (weights, extras) = ([&ATTRIBUTE_WEIGHTS[..], &extra.weights].concat(), extra.weights.len());
    let mut values = Vec::with_capacity(positions.len() * weights.len());
    for (index, (vertex, &uv)) in mesh.vertices.iter().zip(&mesh.uvs).enumerate() {
        values.extend(attributes(vertex, uv, rest, metres));
        values.extend(&extra.values[index * extras..][..extras]);
    }
    // The simplifier squares these numbers, and must not meet infinity.
    let tame = positions.as_flattened().iter().chain(&values).all(|value| value.abs() < 1e7);
    if !(tame && metres > 0.0) {
        return None;
    }
    let attributes = Attributes::from_interleaved(&values, positions.len(), weights.len(), weights.len(), 0).ok()?;

    // Locked seams would keep a thousand triangles of a real outfit at any distance. The weight of the texture
    // coordinates lets only tiny triangles cross one.
    let options = SimplifyOptions::ERROR_ABSOLUTE | SimplifyOptions::PERMISSIVE;
    let mut workspace = Workspace::default();
    // With each list, the error that it was allowed.
    let mut lists = vec![(mesh.indices.clone(), 0.0)];
    for level in 1..LEVEL_COUNT {
        let start = starting_level(lists.iter().map(|(list, _)| list.len() / 3));
        let ((indices, spent), previous) = (&lists[start], &lists[lists.len() - 1]);
        let error = level_error(level) * ERROR_SHARES[usize::from(level)];
        let options = if indices.len() < mesh.indices.len() { options | SimplifyOptions::SPARSE } else { options };
        let simplified = simplify_with_attributes(
            if previous.0.is_empty() { &[] } else { indices },
            Positions::from_packed(&positions),
            attributes,
            &weights,
            None,
            SimplifySettings { target_index_count: 0, target_error: error - spent, options },
            &mut workspace,
        );
        let list = simplified.ok()?.indices;
        // A saving of under a tenth is not worth its own index list.
        lists.push(if list.len() * 10 < previous.0.len() * 9 { (list, error) } else { previous.clone() });
    }
    Some(lists.into_iter().map(|(list, _)| list).collect())
}

/// Which of the levels so far, given by their triangles, the next is made from. The full mesh gives the best result,
/// but a huge one would take more than linear time.
pub(super) fn starting_level(mut triangles: impl ExactSizeIterator<Item = usize>) -> usize {
    let last = triangles.len() - 1;
    triangles.position(|count| count <= MOST_TRIANGLES_IN_CACHE).unwrap_or(last)
}

/// The pivot, a vertex's weighted mean joint origin, keeps the vertices that a bending limb needs.
fn attributes(vertex: &MeshVertex, [u, v]: [f32; 2], rest: &[RestPose], metres: f32) -> [f32; 8] {
    let share = |weight: u16| f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT);
    let pivot: Vec3 =
        (0..4).map(|slot| rest[usize::from(vertex.joints[slot])].origin * share(vertex.weights[slot]) * metres).sum();
    let normal = unpack_direction(vertex.normal);
    [normal.x, normal.y, normal.z, u, v, pivot.x, pivot.y, pivot.z]
}
