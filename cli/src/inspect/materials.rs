//! A model's materials, as its creator counts them.

use std::collections::HashSet;
use std::sync::Arc;

use throng_core::{Material, Model};

/// Each material once, in the order of the parts.
pub(super) fn materials(model: &Model) -> Vec<&Material> {
    let mut seen = HashSet::new();
    let materials = model.parts().iter().map(|part| &part.material);
    // The builder may copy a material for each part that uses it, but its name stays.
    let key =
        |material: &Arc<Material>| (material.name.clone(), material.name.is_empty().then(|| format!("{material:?}")));
    materials.filter(|material| seen.insert(key(material))).map(|material| &**material).collect()
}
