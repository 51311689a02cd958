//! The optional data of a mesh's vertices while it is built: colours, second texture coordinates and morph deltas.

use foldhash::HashMap;
use glam::{DMat3, Vec3};

use super::morphs::{MorphDelta, Morphs, pack_change, unpack_change};
use super::surface::face_normal;
use super::vertex::snap_coordinate;

/// How much a change of colour, of second texture coordinate and of morph delta counts beside a change of shape.
const COLOR_WEIGHT: f32 = 4.0;
const UV_WEIGHT: f32 = 4.0;
const MORPH_WEIGHT: f32 = 8.0;

/// By the vertex numbers of the builder's input. A stream that is not used is empty.
#[derive(Clone, Debug, Default)]
pub(super) struct Streams {
    pub(super) colors: Vec<[u16; 4]>,
    pub(super) second_uvs: Vec<[f32; 2]>,
    pub(super) deltas: Vec<Vec<MorphDelta>>,
    pub(super) target_count: usize,
}

/// What the simplifier weighs for each vertex, beyond what every mesh has.
#[derive(Default)]
pub(super) struct ExtraAttributes {
    pub(super) weights: Vec<f32>,
    /// As many for each vertex as there are weights.
    pub(super) values: Vec<f32>,
}

impl Streams {
    pub(super) fn set_colors(&mut self, colors: &[[f32; 4]]) {
        let pack = |value: f32| (value.clamp(0.0, 1.0) * 65535.0).round_ties_even() as u16;
        self.colors = colors.iter().map(|color| color.map(pack)).collect();
    }

    /// Each list is empty, or has an entry for each of `count` vertices.
    pub(super) fn add_target(&mut self, count: usize, lists: [&[[f32; 3]]; 3]) {
        self.deltas.resize(count, Vec::new());
        for (vertex, deltas) in self.deltas.iter_mut().enumerate() {
            let [position, normal, tangent] = lists.map(|list| list.get(vertex).copied().unwrap_or_default());
            let [normal, tangent] =
                [normal, tangent].map(|it| if it == [0.0; 3] { [0; 3] } else { pack_change(it.into()) });
            let position = position.map(snap_coordinate);
            if position != [0.0; 3] || [normal, tangent] != [[0; 3]; 2] {
                deltas.push(MorphDelta { position, target: self.target_count as u32, normal, tangent });
            }
        }
        self.target_count += 1;
    }

    pub(super) fn delta_count(&self) -> usize {
        self.deltas.iter().map(Vec::len).sum()
    }

    /// No fewer than the deltas that [`flatten`](Self::flatten) leaves.
    pub(super) fn flat_delta_count(&self, indices: &[u32]) -> usize {
        let of = |vertex: &u32| self.deltas_of(*vertex).len();
        indices.chunks(3).map(|triangle| 3 * triangle.iter().map(of).sum::<usize>().min(self.target_count)).sum()
    }

    fn deltas_of(&self, vertex: u32) -> &[MorphDelta] {
        self.deltas.get(vertex as usize).map_or(&[], Vec::as_slice)
    }

    /// Drops what would change nothing.
    pub(super) fn prune(&mut self, indices: &[u32], has_tangents: bool) {
        if !self.colors.is_empty() && indices.iter().all(|&vertex| self.colors[vertex as usize] == [u16::MAX; 4]) {
            self.colors = Vec::new();
        }
        if !has_tangents {
            self.deltas.iter_mut().flatten().for_each(|delta| delta.tangent = [0; 3]);
        }
    }

    /// Gives each corner its own vertex, whose deltas turn its normal as they turn the triangle.
    pub(super) fn flatten(&mut self, indices: &[u32], corners: &[[f32; 3]]) {
        (self.colors, self.second_uvs) = (gather(&self.colors, indices), gather(&self.second_uvs, indices));
        if self.target_count == 0 {
            return;
        }
        let mut all = Vec::with_capacity(indices.len());
        for (triangle, corners) in indices.as_chunks::<3>().0.iter().zip(corners.as_chunks::<3>().0) {
            let lists = triangle.map(|vertex| self.deltas_of(vertex));
            let mut targets: Vec<_> = lists.iter().flat_map(|list| list.iter().map(|delta| delta.target)).collect();
            targets.sort_unstable();
            targets.dedup();
            let (before, mut made) = (face_normal(corners.map(Vec3::from)), [const { Vec::new() }; 3]);
            for target in targets {
                let moves = lists.map(|list| {
                    list.binary_search_by_key(&target, |delta| delta.target).map_or([0.0; 3], |at| list[at].position)
                });
                let after = face_normal([0, 1, 2].map(|at| Vec3::from(corners[at]) + Vec3::from(moves[at])));
                let normal = after.zip(before).map_or([0; 3], |(after, before)| pack_change(after - before));
                for (list, position) in made.iter_mut().zip(moves) {
                    list.push(MorphDelta { position, target, normal, tangent: [0; 3] });
                }
            }
            all.extend(made);
        }
        self.deltas = all;
    }

    /// Follows a vertex's normal, which has been multiplied by `matrix`.
    pub(super) fn transform_normals(&mut self, vertex: usize, matrix: DMat3) {
        for delta in self.deltas.get_mut(vertex).into_iter().flatten() {
            delta.normal = pack_change((matrix * unpack_change(delta.normal).as_dvec3()).as_vec3());
        }
    }

    /// For each of `count` vertices, the first that has the same data in all streams. Empty if there are no streams.
    pub(super) fn first_alike(&self, count: usize) -> Vec<u32> {
        if self.colors.is_empty() && self.second_uvs.is_empty() && self.target_count == 0 {
            return Vec::new();
        }
        let mut firsts = HashMap::default();
        let first = |vertex: u32| {
            let uv = self.second_uvs.get(vertex as usize).map(|uv| uv.map(f32::to_bits));
            let deltas: &[u32] = bytemuck::cast_slice(self.deltas_of(vertex));
            *firsts.entry((self.colors.get(vertex as usize), uv, deltas)).or_insert(vertex)
        };
        (0..count as u32).map(first).collect()
    }

    /// `sources` names the input vertex that each of the mesh's has its data from.
    pub(super) fn attributes(&self, sources: &[u32], metres: f32) -> ExtraAttributes {
        let counts = [4 * self.colors.len().min(1), 2 * self.second_uvs.len().min(1), 4 * self.target_count.min(1)];
        let weights = [COLOR_WEIGHT, UV_WEIGHT, MORPH_WEIGHT].into_iter().zip(counts);
        let weights = weights.flat_map(|(weight, count)| std::iter::repeat_n(weight, count)).collect();
        let mut values = Vec::new();
        for &source in sources {
            values.extend(self.colors.get(source as usize).into_iter().flatten().map(|&it| f32::from(it) / 65535.0));
            values.extend(self.second_uvs.get(source as usize).into_iter().flatten());
            if self.target_count > 0 {
                // The lengths keep targets that undo one another from hiding in the sum.
                let moves = self.deltas_of(source).iter().map(|delta| Vec3::from(delta.position) * metres);
                values.extend(moves.clone().sum::<Vec3>().to_array());
                values.push(moves.map(Vec3::length).sum());
            }
        }
        ExtraAttributes { weights, values }
    }

    pub(super) fn morphs(&self, sources: &[u32]) -> Morphs {
        Morphs::new(self.target_count, sources.iter().map(|&source| self.deltas_of(source)))
    }
}

/// The values at some places of a list, unless it is empty.
pub(super) fn gather<T: Copy>(values: &[T], places: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { places.iter().map(|&place| values[place as usize]).collect() }
}
