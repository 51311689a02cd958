use std::collections::{HashMap, HashSet};

use super::items::{Cut, WEARABLES};
use super::kit::loft::{Axis, Loft};
use super::kit::math::v;
use super::kit::shapes::{ball, hoop};
use super::*;

#[test]
fn paths_are_unique_and_files_come_out_the_same_twice() {
    let files = files();
    assert_eq!(files.iter().map(|file| &file.path).collect::<HashSet<_>>().len(), files.len());
    for file in files {
        assert!((file.generate)() == (file.generate)(), "{}", file.path);
    }
}

/// Whole files are not hashed, because their bytes also depend on the versions of the PNG and JSON encoders.
#[test]
fn meshes_faces_and_clips_are_the_same_on_every_platform() {
    let mut hasher = blake3::Hasher::new();
    let garments = WEARABLES.iter().flat_map(|item| match item.cut {
        Cut::Shared(build) => build(),
        Cut::Fitted(build) => build(Figure::Female),
    });
    for mesh in body(Figure::Male).into_iter().flat_map(|(_, pieces)| pieces).chain(garments).map(|p| p.weld()) {
        for vector in mesh.corners.iter().map(|corner| corner.position).chain(mesh.normals) {
            hasher.update(vector.to_array().map(f64::to_le_bytes).as_flattened());
        }
    }
    for face in FACES {
        hasher.update(image::load_from_memory(&face.image()).unwrap().as_bytes());
    }
    for glb in MOTIONS.iter().filter(|motion| motion.looping).map(Motion::glb) {
        let json_bytes = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
        hasher.update(&glb[20 + json_bytes..]);
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "0b831769b9d8be28", "after changing the art, record the new digest");
}

#[test]
fn solids_are_watertight_and_face_outwards() {
    let half = Loft::new(Axis::Y, 1.0, &[[0.0, 2.0, 0.0, 5.0, 5.0], [9.0, 2.0, 0.0, 5.0, 5.0]]);
    let fused = half.closed_start().closed_end().piece(12).warped(|p| p.with_x(p.x.max(0.0))).mirrored();
    for mesh in [ball(v(3.0, 170.0, 1.0), 5.0, 9), hoop(8.0, 1.0, 12, 5), fused].map(|piece| piece.weld()) {
        let (mut edges, mut volume) = (HashMap::new(), 0.0);
        for t in mesh.indices.chunks(3) {
            (0..3).for_each(|i| *edges.entry((t[i], t[(i + 1) % 3])).or_insert(0) += 1);
            let [a, b, c] = [0, 1, 2].map(|i| mesh.corners[t[i]].position);
            volume += a.dot(b.cross(c)) / 6.0;
        }
        assert!(edges.iter().all(|(&(a, b), &uses)| uses == 1 && edges.contains_key(&(b, a))));
        assert!(volume > 100.0, "{volume}");
    }
}
