//! Morph targets. They move a few vertices of a mesh, so those are done again after the kernel has done all.

use throng_core::Mesh;

use super::task::Task;
use crate::gvb::RegionMut;
use crate::reference;

/// Takes the task's region, as the kernel left it.
pub(super) fn redo_moved(task: &Task<'_>, mesh: &Mesh, weights: &[f32], mut target: RegionMut<'_>) {
    let palette = reference::palette(task.joints, task.bound);
    for (index, vertex) in mesh.vertices()[..task.vertices.len()].iter().enumerate() {
        let deltas = mesh.morphs().of_vertex(index);
        if deltas.iter().any(|delta| weights[delta.target as usize] != 0.0) {
            let skinned = reference::skin_vertex(&reference::morph_vertex(vertex, deltas, weights), &palette);
            for (plane, word) in target.0.iter_mut().zip(bytemuck::cast::<_, [u32; 5]>(skinned)) {
                plane[index] = word;
            }
        }
    }
}
