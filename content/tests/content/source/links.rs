use std::os::unix::fs::symlink;

use tempfile::tempdir;
use throng_core::AssetSource;

use crate::items::*;

#[test]
fn linked_folders_are_searched_once() {
    let outer = tempdir().unwrap();
    let root = outer.path().join("root");
    write_hat(&root, "real", "near");
    write_hat(outer.path(), "linked", "far");
    write_hat(outer.path(), "unlinked", "stranger");
    for (target, link) in [(".", "loop"), ("..", "up"), ("../linked", "in"), ("real", "again"), ("self", "self")] {
        symlink(target, root.join(link)).unwrap();
    }
    symlink("../../unlinked", root.join("real/out")).unwrap();
    let source = open(&root);
    assert_eq!(source.catalog().unwrap().iter().map(|item| item.urn.name()).collect::<Vec<_>>(), ["far", "near"]);
    assert_eq!((part(&source, "far").as_str(), source.problems()), ("linked", &[][..]));
}

#[test]
fn links_cannot_take_an_item_out_of_its_folder() {
    let root = tempdir().unwrap();
    write_hat(root.path(), "other", "other");
    write(root.path(), "other/t.png", png([1; 4]));
    for (id, main) in [("a", "link.glb"), ("b", "out/hat.glb"), ("c", "textured.glb"), ("inside", "alias.glb")] {
        write(root.path(), &format!("item/{id}.json"), wearable(id, "hat", main).to_string());
    }
    write(root.path(), "item/textured.glb", model_using("out/t.png"));
    write(root.path(), "item/own.glb", model("own"));
    for (target, link) in [("../other/hat.glb", "link.glb"), ("../other", "out"), ("own.glb", "alias.glb")] {
        symlink(target, root.path().join("item").join(link)).unwrap();
    }
    let source = open(root.path());
    for id in ["a", "b", "c"] {
        assert!(load(&source, id).unwrap_err().to_string().contains("outside its folder"), "{id}");
    }
    assert_eq!(part(&source, "inside"), "own");
}
