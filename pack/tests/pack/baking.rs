//! A pack gives what its source did.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use throng_content::{BuiltinSource, FolderSource, Importer};
use throng_core::*;
use throng_pack::{BakeError, Baker, PackSource};
use throng_test_kit::corpus;

use crate::kit::*;
use crate::sample;

fn random_cast(source: &dyn AssetSource, count: u64) -> Vec<(AvatarShape, Urn)> {
    let outfits = RandomOutfits::new(&source.catalog().unwrap());
    (0..count).map(|index| (outfits.avatar(3, index), outfits.emote(3, index).unwrap())).collect()
}

#[test]
fn the_built_in_wardrobe_has_the_same_vertices_and_picture_from_a_pack() {
    let files = BuiltinSource::new(&Importer::default());
    assert_eq!(WARDROBE.catalog().unwrap(), files.catalog());
    let cast = random_cast(&files, 25);
    let from_files = shown(files, Settings::default(), &cast);
    assert!(from_files.0.len() > 20_000 && from_files.1.iter().filter(|pixel| pixel[3] > 0).count() > 8000);
    assert!(shown(WARDROBE.clone(), Settings::default(), &cast) == from_files);
}

#[test]
fn real_wearables_emotes_and_humanoids_are_the_same_from_a_pack_by_any_of_their_names() {
    let Some(corpus) = corpus() else { return };
    let (importer, folders) = (Importer::default(), ["decentraland/wardrobe", "decentraland/emotes", "humanoids"]);
    let chain = folders
        .iter()
        .fold(ChainSource::new(), |chain, it| chain.with(FolderSource::open(corpus.join(it), &importer).unwrap()));
    let files = chain.with(BuiltinSource::essentials(&importer));
    let mut bytes = Vec::new();
    let report = Baker::new(&files).relative_to(&corpus).write(&mut bytes, |_, _| {}).unwrap();
    assert_eq!((report.faults, report.items), (vec![], files.catalog().unwrap().len()));
    let place = corpus.to_str().unwrap().as_bytes();
    assert!(!bytes.windows(place.len()).any(|window| window == place));

    let (pack, names) = (open(bytes).unwrap(), files.names().unwrap());
    assert_eq!(pack.catalog(), files.catalog());
    let bare: Vec<_> = names.iter().map(|name| urn(name.name())).chain(names.iter().cloned()).collect();
    for ((name, baked), loose) in bare.iter().zip(pack.describe(&bare)).zip(files.describe(&bare)) {
        assert_eq!(baked.ok(), loose.ok(), "{name}");
    }
    let mut cast = random_cast(&files, 14);
    cast[1] = (AvatarShape::default().with_body(urn("cool_loops")), urn("mannequin#New Custom"));
    assert!(shown(pack, Settings::default(), &cast) == shown(files, Settings::default(), &cast));
}

#[test]
fn a_pack_of_blocks_has_the_picture_of_a_crowd_that_compresses() {
    let (pack, mut settings) =
        (open(written(Baker::new(&*WARDROBE).with_block_compression())).unwrap(), Settings::default());
    let cast = random_cast(&pack, 5);
    let from_blocks = shown(pack, settings.clone(), &cast);
    assert!(from_blocks.1 != shown(WARDROBE.clone(), settings.clone(), &cast).1);
    settings.compress_textures_above = 0;
    assert!(from_blocks == shown(WARDROBE.clone(), settings, &cast));
}

#[test]
fn a_pack_of_version_1_opens_whole() {
    let v1 = open(sample::V1.into()).unwrap();
    assert!(bake(&v1) == bake(&sample::source()));
    let from_pack = shown(v1, Settings::default(), &sample::cast());
    assert!(
        from_pack.1.iter().any(|pixel| pixel[3] > 0)
            && from_pack == shown(sample::source(), Settings::default(), &sample::cast())
    );
}

/// Two items of the built-in wardrobe, and one whose file is broken.
fn write_folder(folder: &Path) {
    for (path, bytes) in
        BuiltinSource::files().filter(|(path, _)| ["/beanie/", "/wave/", "/quiff/"].iter().any(|it| path.contains(it)))
    {
        let is_broken = path.ends_with("quiff.glb");
        std::fs::create_dir_all(folder.join(&path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), if is_broken { &bytes[..99] } else { &bytes }).unwrap();
    }
}

#[test]
fn the_bytes_depend_on_neither_the_folders_place_nor_the_threads_and_a_broken_item_keeps_its_cause() {
    let root = tempfile::tempdir().unwrap();
    let [one, many] = [("here", 1), ("some/where else", 5)].map(|(place, threads)| {
        let folder = root.path().join(place);
        write_folder(&folder);
        let (source, mut bytes, mut steps) =
            (FolderSource::open(&folder, &Importer::default()).unwrap(), Vec::new(), Vec::new());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let report = pool.install(|| {
            Baker::new(&source).relative_to(&folder).write(&mut bytes, |done, all| steps.push((done, all)))
        });
        let report = report.unwrap();
        assert!(
            report.items == 3 && matches!(&report.faults[..], [fault] if fault.asset().contains(place)),
            "{report:?}"
        );
        assert!(steps.is_sorted() && steps[0].0 == 0 && steps.last() == Some(&(4, 4)), "{steps:?}");
        bytes
    });
    assert!(one == many);
    let error = open(one).unwrap().load(&urn("urn:throng:wearable:quiff"), BodyShape::Male).unwrap_err();
    assert_eq!(error.to_string(), "hair/quiff/quiff.glb: the file is cut short");
}

#[test]
fn fallbacks_fill_gaps_and_can_be_set_apart() {
    let (own, wave) = (sample::source(), Urn::emote("wave").unwrap());
    let pack = open(written(Baker::new(&own).with_fallback(&BuiltinSource::essentials(&Importer::default())))).unwrap();
    let name_of = |source: &PackSource, shape: BodyShape| match source.load(&shape.urn(), shape) {
        Ok(Asset::Model(model)) => Some(model.name().to_owned()),
        _ => None,
    };
    assert!(name_of(&pack, BodyShape::Male).unwrap() == "figure" && pack.load(&wave, BodyShape::Male).is_ok());
    let [own, fallback] = pack.split();
    assert_eq!((name_of(&own, BodyShape::Female), name_of(&fallback, BodyShape::Male)), (None, None));
    assert!(name_of(&fallback, BodyShape::Female).unwrap().ends_with("BaseFemale.glb"));
}

#[test]
fn a_source_with_no_item_fails_the_bake() {
    let (empty, fallback, mut bytes) = (MemorySource::new(), sample::source(), Vec::new());
    let outcome = Baker::new(&empty).with_fallback(&fallback).write(&mut bytes, |_, _| {});
    assert!(matches!(outcome, Err(BakeError::Empty)) && bytes.is_empty());
}

#[test]
fn an_outage_fails_the_bake() {
    struct Shut;
    impl AssetSource for Shut {
        fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
            sample::source().describe(urns)
        }
        fn load(&self, urn: &Urn, _: BodyShape) -> Result<Asset, AssetError> {
            Err(AssetError::new(urn, AssetErrorKind::Unavailable, "it is shut"))
        }
        fn catalog(&self) -> Result<Vec<Arc<Item>>, AssetError> {
            sample::source().catalog()
        }
    }
    for source in [ChainSource::new().with(Shut), ChainSource::new().with(Shut).with(sample::source())] {
        let outcome = Baker::new(&source).write(&mut Vec::new(), |_, _| {});
        assert!(matches!(outcome, Err(BakeError::Source(error)) if error.cause() == "it is shut"));
    }
}

#[test]
fn opening_reads_the_index_and_loading_reads_one_item() {
    struct Counted(Cursor<Vec<u8>>, Arc<AtomicUsize>);
    impl Read for Counted {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|&bytes| _ = self.1.fetch_add(bytes, Relaxed))
        }
    }
    impl Seek for Counted {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let (bytes, read) = (bake(&*WARDROBE), Arc::new(AtomicUsize::new(0)));
    let (size, input) = (bytes.len(), Counted(Cursor::new(bytes), read.clone()));
    let pack = PackSource::new("counted", input, Limits::default()).unwrap();
    assert!(pack.catalog().unwrap().len() > 50 && read.swap(0, Relaxed) < size / 50);
    let beanies = BodyShape::ALL.map(|shape| pack.load(&urn("urn:throng:wearable:beanie"), shape).unwrap());
    assert!((1..size / 8).contains(&read.load(Relaxed)));
    assert!(matches!(&beanies, [Asset::Model(male), Asset::Model(female)] if Arc::ptr_eq(male, female)));
}
