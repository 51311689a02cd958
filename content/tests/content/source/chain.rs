use tempfile::tempdir;
use throng_content::ChainSource;
use throng_core::{AssetErrorKind, AssetSource};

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
