//! The `springBones` block of a wearable's metadata.

use glam::Vec3;
use throng_core::{AssetError, SpringSettings};

use super::hash::ContentHash;
use super::json::{Node, Object};
use super::manifest::{Files, file_key};

type Bones = Vec<(String, SpringSettings)>;

/// Settings by bone name, for each of an item's models. A model is keyed by its content hash or its file name.
#[derive(Clone, Default)]
pub(crate) struct SpringModels {
    models: Vec<(String, Bones)>,
    /// A faulty block or an unknown version costs the wearable its physics, and nothing else.
    pub(crate) fault: Option<AssetError>,
}

impl SpringModels {
    pub(super) fn parse(node: Node) -> Self {
        match models(node) {
            Ok(models) => Self { models, fault: None },
            Err(error) => {
                let cause = format!("{}; spring bones are ignored", error.cause());
                Self { models: Vec::new(), fault: Some(AssetError::invalid(error.asset(), cause)) }
            }
        }
    }

    /// The settings for the model that is called `name` and holds `bytes`.
    pub(crate) fn for_model(&self, files: &Files, name: &str, bytes: &[u8]) -> &[(String, SpringSettings)] {
        if self.models.is_empty() {
            return &[];
        }
        let find = |is_key: &dyn Fn(&str) -> bool| self.models.iter().find(|(key, _)| is_key(key));
        let path = file_key(name);
        let found = find(&|key| Some(key) == files.hash(name))
            .or_else(|| find(&|key| file_key(key) == path))
            .or_else(|| find(&|key| Some(file_key(key).as_str()) == path.rsplit('/').next()))
            .or_else(|| ContentHash::both(bytes).iter().find_map(|hash| find(&|key| key == hash)));
        found.map_or(&[], |(_, bones)| bones)
    }
}

fn models(node: Node) -> Result<Vec<(String, Bones)>, AssetError> {
    let block = node.object()?;
    let version = block.require("version")?;
    if version.number()? != 1.0 {
        return Err(version.expected("springBones version 1"));
    }
    block.require("models")?.object()?.fields.into_iter().map(|(key, model)| Ok((key, bones(model)?))).collect()
}

fn bones(model: Node) -> Result<Bones, AssetError> {
    model.object()?.fields.into_iter().map(|(name, bone)| Ok((name, settings(&bone.object()?)?))).collect()
}

fn settings(bone: &Object) -> Result<SpringSettings, AssetError> {
    let default = SpringSettings::default();
    let number = |key, default| bone.get(key).map_or(Ok(default), Node::number);
    let direction = match bone.get("gravityDir") {
        None => default.gravity_direction,
        Some(node) => match node.list()?[..] {
            [x, y, z] => Vec3::new(x.number()?, y.number()?, z.number()?),
            _ => return Err(node.expected("three numbers")),
        },
    };
    Ok(SpringSettings::new(
        number("stiffness", default.stiffness)?,
        number("drag", default.drag)?,
        number("gravityPower", default.gravity_power)?,
        direction,
    ))
}
