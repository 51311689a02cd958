//! The built-in wardrobe, as it comes out of the importer.

mod items;
mod motion;

use std::sync::{Arc, LazyLock};

use throng_content::{BuiltinSource, Importer};
use throng_core::{Asset, AssetSource, BodyShape, Emote, Model, Urn};

static WARDROBE: LazyLock<BuiltinSource> = LazyLock::new(|| BuiltinSource::new(&Importer::default()));

fn model(urn: &Urn, shape: BodyShape) -> Arc<Model> {
    let Asset::Model(model) = WARDROBE.load(urn, shape).unwrap() else { panic!("{urn} is not a model") };
    model
}

fn body(shape: BodyShape) -> Arc<Model> {
    model(&shape.urn(), shape)
}

fn emote(urn: &str) -> Arc<Emote> {
    let Asset::Emote(emote) = WARDROBE.load(&urn.parse().unwrap(), BodyShape::Male).unwrap() else {
        panic!("{urn} is not an emote")
    };
    emote
}
