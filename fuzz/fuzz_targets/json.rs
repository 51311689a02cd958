//! JSON, read as profiles and as the description in a content folder.

#![no_main]

use throng_content::{FolderSource, Importer, parse_profiles};
use throng_core::{AssetSource, BodyShape};
use throng_fuzz::{assert_printable, limits, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::sow("json", seeds::json), |bytes: &[u8]| {
    for result in parse_profiles("input", bytes, &limits()) {
        match result {
            Ok(profile) => {
                assert_eq!(profile, profile.clone(), "a NaN got through");
                [profile.id, profile.name].iter().for_each(assert_printable);
            }
            Err(error) => assert_printable(error),
        }
    }

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wearable.json"), bytes).unwrap();
    std::fs::write(folder.path().join("a.glb"), r#"{"asset": {"version": "2.0"}}"#).unwrap();
    let source = FolderSource::open(folder.path(), &Importer::new(limits())).unwrap();
    source.problems().iter().for_each(assert_printable);
    for item in source.catalog().unwrap() {
        assert_printable(&item.name);
        source.load(&item.urn, BodyShape::Male).err().into_iter().for_each(assert_printable);
    }
});
