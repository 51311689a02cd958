use std::collections::HashSet;

use throng_content::Importer;
use throng_core::{AlphaMode, Asset, AssetSource, BodyPart, BodyShape, Category, FaceFeature, Model, Tint};
use throng_test_kit::corpus;

use super::{WARDROBE, body, model};

fn triangle_limit(category: Category) -> usize {
    use Category::*;
    match category {
        BodyShape | Skin => 5000,
        Hat | Helmet | Hair | UpperBody | LowerBody | Feet => 1500,
        HandsWear => 1000,
        _ => 500,
    }
}

#[test]
fn every_item_loads_on_both_bodies_without_warnings_and_within_the_creator_limits() {
    for (item, shape) in WARDROBE.catalog().iter().flat_map(|item| BodyShape::ALL.map(|shape| (item, shape))) {
        let urn = &item.urn;
        if item.category() == Some(Category::BodyShape) && *urn != shape.urn() {
            continue;
        }
        match WARDROBE.load(urn, shape).unwrap() {
            Asset::Model(model) => {
                let category = item.category().unwrap();
                let triangles: usize = model.parts().iter().map(|part| part.mesh.triangles(0).len()).sum();
                assert!((50..=triangle_limit(category)).contains(&triangles), "{urn}: {triangles} triangles");
                let materials = model.parts().iter().filter(|part| part.material.tint() != Some(Tint::Skin)).count();
                assert!(materials <= 2 || category == Category::BodyShape, "{urn}: {materials} materials");
                assert!(model.warnings().is_empty(), "{urn}: {:?}", model.warnings());
            }
            Asset::Face(face) => assert_eq!(face.mask.is_some(), item.category() != Some(Category::Eyebrows), "{urn}"),
            Asset::Emote(emote) => assert!(emote.warnings.is_empty() && emote.clip.duration() <= 10.0, "{urn}"),
            _ => panic!("{urn} is of an unknown kind"),
        }
    }
}

#[test]
fn every_slot_offers_a_choice() {
    let catalog = WARDROBE.catalog();
    for category in Category::ALL.iter().copied().filter(|category| category.is_wearable()) {
        let least = if matches!(category, Category::Hair | Category::UpperBody | Category::LowerBody) { 6 } else { 2 };
        assert!(catalog.iter().filter(|item| item.category() == Some(category)).count() >= least, "{category:?}");
    }
}

#[test]
fn bodies_have_every_part_and_a_default_face() {
    for shape in BodyShape::ALL {
        let body = body(shape);
        let parts: HashSet<_> = body.parts().iter().map(|part| BodyPart::from_node_name(&part.name).unwrap()).collect();
        assert_eq!(parts.len(), 8);
        for feature in FaceFeature::ALL {
            assert!(matches!(WARDROBE.load(&shape.default_face(feature), shape), Ok(Asset::Face(_))));
        }
    }
}

#[test]
fn each_kind_of_material_and_a_spring_chain_are_shown_off() {
    let item = |name: &str| model(&format!("urn:throng:wearable:{name}").parse().unwrap(), BodyShape::Female);
    assert!(item("halo").parts().iter().any(|part| part.material.emission != [0.0; 3]));
    assert!(item("beanie").parts().iter().any(|part| part.material.normal_map.is_some() && part.mesh.has_tangents()));
    assert!(item("paper_crown").parts().iter().any(|part| matches!(part.material.alpha, AlphaMode::Mask(_))));
    assert!(item("space_helmet").parts().iter().any(|part| part.material.alpha == AlphaMode::Blend));
    let ponytail = item("ponytail");
    let root = ponytail.skeleton().find(&ponytail.springs()[0].0).unwrap();
    assert_eq!(ponytail.skeleton().parent(root), ponytail.skeleton().find("Avatar_Head"));
    assert!(ponytail.parts().iter().any(|part| part.joints.iter().any(|&(joint, _)| joint == root)));
}

#[test]
fn the_skeleton_is_the_standard_one() {
    let Some(corpus) = corpus() else { return };
    let path = corpus.join("decentraland/wardrobe/body_shape/BaseMale_2025/BaseMale.glb");
    let (ours, real) = (body(BodyShape::Male), Importer::default().model_from_file(&path).unwrap());
    // The official client binds by a joint's number in the skin, so that has to agree as well as its name.
    let numbers = |model: &Model| -> HashSet<_> {
        let used = model.parts().iter().flat_map(|part| part.joints.iter().zip(part.mesh.source_joints()));
        used.map(|(&(joint, _), &number)| (model.skeleton().name(joint).to_owned(), number)).collect()
    };
    assert!(numbers(&ours).is_subset(&numbers(&real)) && numbers(&ours).len() > 50);
    let names: Vec<_> = (0..real.skeleton().len())
        .map(|joint| real.skeleton().name(joint))
        .filter(|name| name.starts_with("Avatar_"))
        .collect();
    assert_eq!(names.len(), 62);
    for name in names.into_iter().chain(["Armature"]) {
        let [(our_parent, a), (real_parent, b)] = [ours.skeleton(), real.skeleton()].map(|skeleton| {
            let joint = skeleton.find(name).unwrap();
            (skeleton.parent(joint).map(|parent| skeleton.name(parent)), skeleton.rest(joint))
        });
        assert_eq!(our_parent, real_parent);
        assert!(a.translation.abs_diff_eq(b.translation, 0.01) && a.scale.abs_diff_eq(b.scale, 1e-4), "{name}");
        assert!(a.rotation.abs_diff_eq(b.rotation, 1e-3) || a.rotation.abs_diff_eq(-b.rotation, 1e-3), "{name}");
    }
}
