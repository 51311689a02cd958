//! Real files. Their poses are checked through the command line.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use throng_content::Importer;
use throng_core::{MeshVertex, Model};
use throng_test_kit::corpus;

use crate::support::files_under;

fn triangle_count(model: &Model) -> usize {
    model.parts().iter().map(|part| part.mesh.triangles(0).len()).sum()
}

#[test]
fn every_model_loads() {
    let Some(corpus) = corpus() else { return };
    let importer = Importer::default();
    let load = |path: &Path| importer.model_from_file(path).unwrap();
    let models: Vec<_> = files_under(&corpus, &["glb", "gltf", "vrm"]).iter().map(|path| load(path)).collect();
    for model in &models {
        let name = model.name();
        assert!(triangle_count(model) > 0 || !model.clips().is_empty(), "{name} is empty");
        assert!(model.warnings().is_empty(), "{name}: {:?}", model.warnings());
    }

    let is_worn = |model: &&Model| ["wardrobe", "creator"].iter().any(|folder| model.name().contains(folder));
    let worn: Vec<_> = models.iter().filter(is_worn).collect();
    let parts = || worn.iter().flat_map(|model| model.parts());
    assert_eq!((worn.len(), parts().count()), (93, 147));
    assert!(worn.iter().all(|model| model.skeleton().find("Avatar_Head").is_some()));
    let textures: HashSet<_> = parts().flat_map(|part| part.material.textures()).map(Arc::as_ptr).collect();
    assert_eq!(textures.len(), 25, "127 images are embedded, of which 24 differ, and one is both opaque and blended");
}

#[test]
fn draco_gives_the_same_mesh_as_the_plain_file() {
    let Some(corpus) = corpus() else { return };
    let load = |file| Importer::default().model_from_file(&corpus.join("gltf/RiggedSimple").join(file)).unwrap();
    let (plain, draco) = (load("glTF-Binary/RiggedSimple.glb"), load("glTF-Draco/RiggedSimple.gltf"));
    assert_eq!(triangle_count(&draco), triangle_count(&plain));
    let alike = |a: &MeshVertex, b: &MeshVertex| {
        Vec3::from(a.position).distance(b.position.into()) < 0.01
            && a.joints == b.joints
            && a.weights[0].abs_diff(b.weights[0]) < MeshVertex::FULL_WEIGHT / 100
    };
    let (plain, draco) = (&plain.parts()[0].mesh, &draco.parts()[0].mesh);
    for triangle in draco.triangles(0) {
        let matches = |other: &[u32; 3], turn: usize| {
            (0..3).all(|at| {
                alike(&draco.vertices()[triangle[at] as usize], &plain.vertices()[other[(at + turn) % 3] as usize])
            })
        };
        assert!(plain.triangles(0).iter().any(|other| (0..3).any(|turn| matches(other, turn))), "{triangle:?}");
    }
}
