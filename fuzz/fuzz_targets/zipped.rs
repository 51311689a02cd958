//! A zip, as a wearable, as an emote and in a content folder.

#![no_main]

use throng_content::{FileSource, FolderSource, Importer};
use throng_core::{AssetSource, BodyShape};
use throng_fuzz::{assert_printable, limits, seeds};

libfuzzer_sys::fuzz_target!(init: seeds::sow("zipped", seeds::zipped), |bytes: &[u8]| {
    let (folder, importer) = (tempfile::tempdir().unwrap(), Importer::new(limits()));
    let path = folder.path().join("input.zip");
    std::fs::write(&path, bytes).unwrap();

    let files = FileSource::new(&importer);
    for item in [files.add_wearable(&path, None), files.add_emote(&path, false)] {
        item.and_then(|item| files.load(&item.urn, BodyShape::Male)).err().into_iter().for_each(assert_printable);
    }
    let source = FolderSource::open(folder.path(), &importer).unwrap();
    source.problems().iter().for_each(assert_printable);
    for item in source.catalog().unwrap() {
        assert_printable(&item.name);
        source.load(&item.urn, BodyShape::Female).err().into_iter().for_each(assert_printable);
    }
});
