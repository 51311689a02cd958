//! The `springBones` block of a wearable's metadata.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;
use throng_core::{AssetError, SpringSettings};

use super::hash::ContentHash;
use super::representation::Files;
use crate::files::file_key;
use crate::json::{Document, Fields, Number, Raw};

type ByName<T> = BTreeMap<String, Option<T>>;
type Bones = Vec<(String, SpringSettings)>;

/// Settings by bone name, for each of an item's models. A model is keyed by its content hash or its file name.
#[derive(Clone, Default)]
pub(crate) struct SpringModels {
    models: Vec<(String, Bones)>,
    /// A faulty block or an unknown version costs the wearable its physics, and nothing else.
    pub(crate) fault: Option<AssetError>,
}

impl SpringModels {
    pub(super) fn parse(json: &Document, block: Raw) -> Self {
        match models(json, block) {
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

#[derive(Deserialize)]
struct Version {
    version: Number,
}

#[derive(Deserialize)]
struct Block {
    models: ByName<ByName<Fields<Bone>>>,
}

#[derive(Deserialize)]
struct Bone {
    stiffness: Option<Number>,
    drag: Option<Number>,
    gravity_power: Option<Number>,
    gravity_dir: Option<[Number; 3]>,
}

fn models(json: &Document, block: Raw) -> Result<Vec<(String, Bones)>, AssetError> {
    let Version { version: Number(version) } = json.read(block)?;
    if version != 1.0 {
        return Err(json.invalid(block, format!("expected springBones version 1, found {version}")));
    }
    let bone = |(name, bone): (String, Option<Fields<Bone>>)| Some((name, bone?.0.settings()));
    let models = json.read::<Block>(block)?.models.into_iter();
    Ok(models.filter_map(|(key, bones)| Some((key, bones?.into_iter().filter_map(bone).collect()))).collect())
}

impl Bone {
    fn settings(&self) -> SpringSettings {
        let default = SpringSettings::default();
        let number = |given: Option<Number>, default| given.map_or(default, |number| number.0);
        SpringSettings::new(
            number(self.stiffness, default.stiffness),
            number(self.drag, default.drag),
            number(self.gravity_power, default.gravity_power),
            self.gravity_dir.map_or(default.gravity_direction, |[x, y, z]| Vec3::new(x.0, y.0, z.0)),
        )
    }
}
