//! No file takes another item's name.

use serde_json::json;
use tempfile::tempdir;
use throng_core::{AssetErrorKind, AssetSource};

use crate::items::*;

#[test]
fn a_name_stays_with_the_folder_that_bears_it() {
    let root = tempdir().unwrap();
    for folder in ["a_stranger", "a_stranger/cap", "Cap", "z_stranger"] {
        write_hat(root.path(), folder, "urn:x:cap");
    }
    let source = open(root.path());
    assert_eq!((part(&source, "urn:x:cap").as_str(), source.catalog().unwrap().len()), ("Cap", 1));
    assert_eq!(source.problems().iter().filter(|it| it.asset().contains("_stranger")).count(), 3);
}

#[test]
fn a_name_with_no_clear_owner_goes_to_nobody() {
    for folders in [["a", "b"], ["a/cap", "b"], ["a/cap", "b/cap"], ["a/cap", "b/c/cap"]] {
        let root = tempdir().unwrap();
        folders.into_iter().for_each(|folder| write_hat(root.path(), folder, "urn:x:cap"));
        let source = open(root.path());
        let error = load(&source, "urn:x:cap").unwrap_err();
        assert!(
            error.kind() == AssetErrorKind::Invalid && error.cause().matches("wearable.json").count() == 2,
            "{error}"
        );
        assert_eq!((source.problems(), source.catalog().unwrap().len()), (&[error][..], 0));
    }
}

#[test]
fn a_locomotion_clip_is_not_taken_by_an_id() {
    let root = tempdir().unwrap();
    write(root.path(), "idle.glb", emote());
    write(root.path(), "a/emote.json", emote_metadata("urn:throng:clip:idle", "a.glb").to_string());
    write(root.path(), "a/a.glb", emote());
    assert_eq!(describe(&open(root.path()), "urn:throng:clip:idle").unwrap().name, "idle");
}

#[test]
fn an_entity_has_its_pointers_name_and_not_its_ids() {
    let root = tempdir().unwrap();
    let entity = json!({"pointers": ["urn:x:own"], "metadata": wearable("urn:x:victim", "hat", "a.glb")});
    write(root.path(), "entity.json", entity.to_string());
    write(root.path(), "a.glb", model("own"));
    let source = open(root.path());
    assert_eq!(describe(&source, "urn:x:own").unwrap().urn, urn("urn:x:own"));
    assert_eq!(describe(&source, "urn:x:victim").unwrap_err().kind(), AssetErrorKind::NotFound);
}

#[test]
fn a_catalog_may_repeat_an_item() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "a", "urn:x:cap");
    write(root.path(), "all.json", json!([wearable("urn:x:cap", "hat", "a/hat.glb")]).to_string());
    let source = open(root.path());
    assert_eq!((part(&source, "urn:x:cap").as_str(), source.problems()), ("a", &[][..]));
}
