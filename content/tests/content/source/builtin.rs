use std::collections::HashSet;
use std::sync::Arc;

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::{AssetSource, BodyShape, Category, FaceFeature, Item, Outfit, Wearable};

use crate::items::{describe, urn};

#[test]
fn the_essentials_are_bodies_faces_and_clips() {
    let source = BuiltinSource::essentials(&Importer::default());
    for shape in BodyShape::ALL {
        let faces = FaceFeature::ALL.map(|feature| shape.default_face(feature));
        let clips = ["idle", "walk", "jog", "run", "jump", "fall"].map(|name| urn(&format!("urn:throng:clip:{name}")));
        for urn in faces.into_iter().chain(clips).chain([shape.urn()]) {
            source.load(&urn, shape).unwrap();
        }
    }
    let all = BuiltinSource::new(&Importer::default()).catalog();
    let top = all.iter().find(|item| item.category() == Some(Category::UpperBody)).unwrap();
    assert!(describe(&source, top.urn.as_str()).is_err() && !source.catalog().contains(top));
}

#[test]
fn random_avatars_are_dressed_and_varied() {
    let source = BuiltinSource::new(&Importer::default());
    let outfits = RandomOutfits::new(&source.catalog());
    let mut looks = HashSet::new();
    for index in 0..200 {
        let shape = outfits.avatar(1, index);
        let items: Vec<_> = source.describe(&shape.wearables).into_iter().map(Result::unwrap).collect();
        assert!(items.iter().all(|item| item.fits(shape.body_shape)));
        for category in [Category::UpperBody, Category::LowerBody, Category::Feet, Category::Hair, Category::Eyes] {
            assert!(items.iter().any(|item| item.category() == Some(category)), "{index}: {category}");
        }
        let outfit = Outfit::resolve(&shape, items.iter().map(|item| Some(&**item)));
        let covers_legs = |index: usize| matches!(items[index].category(), Some(Category::LowerBody | Category::Skin));
        assert!(outfit.visible().any(covers_legs), "{index}");
        assert!(!outfits.emote(1, index).unwrap().as_str().starts_with("urn:throng:clip:"));
        looks.insert(shape.wearables);
    }
    assert!(looks.len() > 190);
}

#[test]
fn random_avatars_depend_on_the_seed_and_not_on_the_catalogs_order() {
    let item =
        |category: Category, n| Arc::new(Item::wearable(urn(&format!("{category}{n}")), Wearable::new(category)));
    let mut catalog: Vec<_> =
        [Category::Hair, Category::Feet].iter().flat_map(|&c| (0..9).map(move |n| item(c, n))).collect();
    let avatar = RandomOutfits::new(&catalog).avatar(7, 3);
    // Pinned, so that a platform or a dependency that changes the crowds is noticed.
    assert_eq!(avatar.wearables, ["feet8", "hair3"].map(urn));
    catalog.reverse();
    assert_eq!(RandomOutfits::new(&catalog).avatar(7, 3), avatar);
    assert_ne!(RandomOutfits::new(&catalog).avatar(8, 3), avatar);
    assert_eq!(RandomOutfits::new(&[]).emote(7, 3), None);
}

#[test]
fn the_ponytail_has_springs() {
    let ponytail = crate::items::load(&BuiltinSource::new(&Importer::default()), "ponytail").unwrap();
    assert!(matches!(ponytail, throng_core::Asset::Model(model) if !model.springs().is_empty()));
}

#[test]
fn random_avatars_take_a_catalogs_other_bodies_only_if_it_has_nothing_to_wear() {
    use throng_core::{Category, Item, Wearable};

    let knight = std::sync::Arc::new(Item::wearable(urn("knight"), Wearable::new(Category::BodyShape)));
    let crowd = |catalog: &[_]| Vec::from_iter((0..200).map(|index| RandomOutfits::new(catalog).avatar(1, index)));
    for (source, knights) in [(BuiltinSource::essentials as fn(&Importer) -> _, 200), (BuiltinSource::new, 0)] {
        let catalog = source(&Importer::default()).catalog();
        let (plain, mixed) = (crowd(&catalog), crowd(&[catalog, vec![knight.clone()]].concat()));
        assert!(plain.iter().all(|shape| shape.body.is_none()));
        let changed = Vec::from_iter(mixed.iter().zip(&plain).filter(|(new, old)| new != old).map(|(new, _)| new));
        assert_eq!(changed.len(), knights);
        assert!(changed.iter().all(|shape| shape.body == Some(urn("knight")) && shape.wearables.is_empty()));
    }
}
