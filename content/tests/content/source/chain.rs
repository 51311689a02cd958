use std::sync::Arc;

use tempfile::tempdir;
use throng_content::{BuiltinSource, ChainSource, FileSource, FolderSource, Importer};
use throng_core::*;

use crate::items::*;

#[test]
fn the_first_source_that_can_supply_an_item_wins() {
    let (first, second) = (tempdir().unwrap(), tempdir().unwrap());
    for name in ["both", "fileless", "broken", "hopeless"] {
        write_hat(first.path(), &format!("1{name}"), name);
    }
    for name in ["both", "fileless", "broken", "late"] {
        write_hat(second.path(), &format!("2{name}"), name);
    }
    std::fs::remove_file(first.path().join("1fileless/hat.glb")).unwrap();
    write(first.path(), "1broken/hat.glb", "junk");
    write(first.path(), "1hopeless/hat.glb", "junk");

    let chain = ChainSource::new().with(open(first.path())).with(open(second.path()));
    assert_eq!(["both", "fileless", "late"].map(|name| part(&chain, name)), ["1both", "2fileless", "2late"]);
    assert_eq!(chain.take_masked_errors(), []);
    assert_eq!([part(&chain, "broken"), part(&chain, "broken")], ["2broken"; 2]);
    assert!(matches!(&chain.take_masked_errors()[..], [error] if error.asset().contains("1broken")));
    assert_eq!(load(&chain, "hopeless").unwrap_err().kind(), AssetErrorKind::Invalid);

    let answers = chain.describe(&["late", "nothing", "both"].map(urn));
    let names: Vec<_> = answers.iter().map(|item| item.as_ref().ok().map(|item| item.urn.name())).collect();
    assert_eq!((names, chain.catalog().unwrap().len()), (vec![Some("late"), None, Some("both")], 5));
    assert_eq!(load(&ChainSource::new(), "both").unwrap_err().kind(), AssetErrorKind::NotFound);
}

#[test]
fn an_absence_is_told_by_the_source_that_has_most_to_say() {
    let (root, importer) = (tempdir().unwrap(), Importer::default());
    write(root.path(), "a/wearable.json", wearable("cap", "hat", "gone.glb").to_string());
    let chain = ChainSource::new().with(FileSource::new(&importer)).with(open(root.path()));
    let error = describe(&chain.with(BuiltinSource::essentials(&importer)), "cap").unwrap_err();
    assert!(error.cause().contains("gone.glb is absent"), "{error}");
}

#[test]
fn every_source_has_its_importers_limits() {
    let (root, mut limits) = (tempdir().unwrap(), Limits::default());
    (limits.outfit_items, limits.triangles) = (3, 9);
    let importer = Importer::new(limits.clone());
    let sources: Vec<Arc<dyn AssetSource>> = vec![
        Arc::new(FileSource::new(&importer)),
        Arc::new(FolderSource::open(root.path(), &importer).unwrap()),
        Arc::new(BuiltinSource::new(&importer)),
        Arc::new(ChainSource::new().with(MemorySource::new()).with(FileSource::new(&importer))),
        #[cfg(feature = "server")]
        Arc::new(throng_content::ServerSource::builder("http://localhost").offline(true).build(&importer).unwrap()),
    ];
    assert!(sources.iter().all(|source| source.limits() == limits));
}

#[test]
fn a_crowd_hears_of_an_item_that_appears_in_any_of_the_sources() {
    let (builtin, late) = (BuiltinSource::new(&Importer::default()), Arc::new(MemorySource::new()));
    let catalog = builtin.catalog();
    let hair = catalog.iter().find(|item| item.category() == Some(Category::Hair)).unwrap();
    let chain = ChainSource::new().with(BuiltinSource::essentials(&Importer::default())).with_shared(late.clone());
    let mut crowd = Crowd::new(Arc::new(chain), Settings::default());
    let mut shape = AvatarShape::default();
    shape.wearables.push(urn("late"));
    let avatar = crowd.spawn(shape, Transform::IDENTITY).unwrap();
    crowd.settle();
    assert_eq!(crowd.outfit(avatar).unwrap(), [(urn("late"), ItemStatus::Unavailable)]);

    late.insert(
        Item::wearable(urn("late"), Wearable::new(Category::Hat)),
        builtin.load(&hair.urn, BodyShape::Male).unwrap(),
    );
    crowd.settle();
    assert_eq!(crowd.outfit(avatar).unwrap(), [(urn("late"), ItemStatus::Visible)]);
}
