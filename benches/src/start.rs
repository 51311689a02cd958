//! How long a crowd takes to settle from files, and from a pack of them.

use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use tempfile::NamedTempFile;
use throng_core::{AssetSource, AvatarShape, Backend, BodyShape, Category, Crowd, Readback};
use throng_cpu::CpuBackend;
use throng_pack::{Baker, PackSource};

use crate::error::Fallible;
use crate::measure::{milliseconds, percentile};
use crate::options::Options;
use crate::square::{self, Square};
use crate::wardrobe::Wardrobe;

const MOST_ROUNDS: u32 = 5;

/// Times are medians, from opening the content until everybody is dressed and playing.
#[derive(Serialize)]
pub(crate) struct StartFigures {
    loader_threads: usize,
    avatars: usize,
    files_ms: f64,
    pack: PackFigures,
    /// With textures as BC1 and BC3.
    pack_of_blocks: PackFigures,
}

#[derive(Serialize)]
struct PackFigures {
    bake_ms: f64,
    bytes: u64,
    open_ms: f64,
    settle_ms: f64,
    times_faster: f64,
    has_same_picture: bool,
}

pub(crate) fn run(options: &Options) -> Fallible<StartFigures> {
    let files = || Wardrobe::source(options.content.as_deref());
    let (files_ms, picture) = time_start(options, &files)?;
    let of_pack = |with: fn(Baker<'_>) -> Baker<'_>| -> Fallible<PackFigures> {
        let (file, start) = (NamedTempFile::new()?, Instant::now());
        let mut out = BufWriter::new(file.as_file());
        let bytes = with(Baker::new(&*files()?)).write(&mut out, |_, _| {})?.bytes;
        out.flush()?;
        let (bake_ms, start) = (milliseconds(start.elapsed()), Instant::now());
        PackSource::open(file.path())?;
        let open_ms = milliseconds(start.elapsed());
        let (settle_ms, own) = time_start(options, &|| Ok(Arc::new(PackSource::open(file.path())?)))?;
        Ok(PackFigures {
            bake_ms,
            bytes,
            open_ms,
            settle_ms,
            times_faster: files_ms / settle_ms,
            has_same_picture: own == picture,
        })
    };
    Ok(StartFigures {
        loader_threads: options.settings().loader_threads,
        avatars: options.avatars(),
        files_ms,
        pack: of_pack(|baker| baker)?,
        pack_of_blocks: of_pack(|baker| baker.with_block_compression())?,
    })
}

/// Returns the first frame's picture too.
fn time_start(options: &Options, open: &dyn Fn() -> Fallible<Arc<dyn AssetSource>>) -> Fallible<(f64, Vec<[u8; 4]>)> {
    let (mut times, mut backend) = (Vec::new(), CpuBackend::new());
    for round in 0..options.frames.min(MOST_ROUNDS) {
        let start = Instant::now();
        let mut crowd = settled(options, &Wardrobe::new(open()?)?)?;
        times.push(milliseconds(start.elapsed()));
        if round == 0 {
            backend.execute(crowd.update(square::TIME_STEP))?;
        }
    }
    Ok((percentile(&times, 0.5), backend.read_picture(0)?.pixels().into()))
}

/// The first avatars have the content's own bodies, one each, and the rest random outfits.
fn settled(options: &Options, wardrobe: &Wardrobe) -> Fallible<Crowd> {
    let (mut crowd, square) =
        (Crowd::new(Arc::clone(&wardrobe.source), options.settings()), Square::new(options.avatars()));
    crowd.set_views(&[square::view(0, false)?]);
    let catalog = wardrobe.source.catalog()?;
    let mut bodies = catalog
        .iter()
        .filter(|it| it.category() == Some(Category::BodyShape) && BodyShape::from_urn(&it.urn).is_none());
    for place in 0..square.count {
        let outfit = bodies
            .next()
            .map_or_else(|| wardrobe.outfit(place), |body| AvatarShape::default().with_body(body.urn.clone()));
        wardrobe.spawn_as(&mut crowd, outfit, place, square.position(place), 0.0)?;
    }
    crowd.settle();
    Ok(crowd)
}
