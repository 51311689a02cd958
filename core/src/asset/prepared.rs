//! An asset as plain data, for those who store it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::emote::{Emote, Prop};
use super::loaded::Asset;
use super::material::Face;
use super::model::PreparedModel;
use super::shelves::{PreparedShelves, Shelves};
use super::texture::Texture;
use crate::base::{AssetError, Limits, printable, raw};

/// An [`Asset`] as plain data, with all that was slow to work out, and without its textures.
///
/// Packs hold these under their fields' names, so a change to any type within is a change to their format.
#[derive(Serialize, Deserialize)]
pub struct PreparedAsset {
    shelves: PreparedShelves,
    kind: Kind,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Model(PreparedModel),
    Face {
        texture: usize,
        mask: Option<usize>,
    },
    Emote {
        clip: usize,
        looping: bool,
        prop: Option<(PreparedModel, usize)>,
        sound: Option<Sound>,
        warnings: Vec<String>,
    },
}

#[derive(Serialize, Deserialize)]
struct Sound(#[serde(with = "raw")] Vec<u8>);

impl PreparedAsset {
    /// Returns the textures that it refers to as well. `reword` is given each file name and warning, which may hold
    /// paths that should not be stored.
    pub fn new(asset: &Asset, reword: &dyn Fn(&str) -> String) -> (Self, Vec<Arc<Texture>>) {
        let mut shelves = Shelves::default();
        let kind = match asset {
            Asset::StandIn(asset, _) => return Self::new(asset, reword),
            Asset::Model(model) => Kind::Model(PreparedModel::new(model, &mut shelves, reword)),
            Asset::Face(face) => Kind::Face {
                texture: shelves.texture(&face.texture),
                mask: face.mask.as_ref().map(|mask| shelves.texture(mask)),
            },
            Asset::Emote(emote) => Kind::Emote {
                clip: shelves.clip(&emote.clip),
                looping: emote.looping,
                prop: emote
                    .prop
                    .as_ref()
                    .map(|it| (PreparedModel::new(&it.model, &mut shelves, reword), shelves.clip(&it.clip))),
                sound: emote.sound.as_deref().map(|sound| Sound(sound.into())),
                warnings: emote.warnings.iter().map(|warning| reword(warning)).collect(),
            },
        };
        let mut prepared = shelves.prepared();
        prepared.skeletons.iter_mut().for_each(|skeleton| skeleton.name = reword(&skeleton.name));
        (Self { shelves: prepared, kind }, shelves.textures.0)
    }

    /// Makes the asset again, from those textures in that order. It trusts nothing, so the data may come from anybody.
    /// Errors call it `name`.
    pub fn build(self, name: &str, textures: Vec<Arc<Texture>>, limits: &Limits) -> Result<Asset, AssetError> {
        let shelves = self.shelves.build(name, textures, limits)?;
        let (texture, clip) = (|number| shelves.textures.get(number, name), |number| shelves.clips.get(number, name));
        let built_prop = |(model, number): (PreparedModel, _)| {
            Ok::<_, AssetError>(Prop { model: model.build(&shelves, limits)?.into(), clip: clip(number)? })
        };
        Ok(match self.kind {
            Kind::Model(model) => model.build(&shelves, limits)?.into(),
            Kind::Face { texture: own, mask } => Face::new(texture(own)?, mask.map(texture).transpose()?).into(),
            Kind::Emote { clip: own, looping, prop, sound, warnings } => Asset::from(Emote {
                clip: clip(own)?,
                looping,
                prop: prop.map(built_prop).transpose()?,
                sound: sound.map(|sound| sound.0.into()),
                warnings: warnings.iter().map(|warning| printable(warning)).collect(),
            }),
        })
    }
}
