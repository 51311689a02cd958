//! One case's run: frames go to the backend and the references alike, and checks compare them.

use std::io;
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use throng_core::backend::Tables;
use throng_core::{Backend, Frame, Picture, Readback};
use throng_cpu::CpuBackend;

use crate::dice::Dice;
use crate::distance::Distance;
use crate::failure::{Checked, Failure, require};
use crate::fixtures::Stock;
use crate::likeness::{Difference, difference_picture};
use crate::oracle::{Oracle, Span};
use crate::outputs::{self, OUTPUTS};
use crate::subject::Candidate;

/// Spans that start within one window of this many vertices are read together, because each read may wait for a GPU.
const READ_WINDOW: u32 = 1 << 18;

pub(crate) struct Trial<'a> {
    pub(crate) backend: &'a mut dyn Candidate,
    pub(crate) dice: Dice,
    pub(crate) stock: &'a Stock,
    pub(crate) tally: Tally,
    album: Option<Album>,
    oracle: Oracle,
    painter: CpuBackend,
}

/// What has been checked.
#[derive(Default)]
pub(crate) struct Tally {
    /// Of the bytes that the backend gave.
    pub(crate) digest: blake3::Hasher,
    pub(crate) vertices: u64,
    pub(crate) pictures: u64,
    pub(crate) worst_picture: Difference,
    /// Only of a backend that is not exact.
    pub(crate) distance: Option<Distance>,
}

/// Where a case's pictures go.
pub(crate) struct Album {
    pub(crate) folder: PathBuf,
    pub(crate) stem: String,
    pub(crate) keeps_matches: bool,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(backend: &'a mut dyn Candidate, dice: Dice, stock: &'a Stock, album: Option<Album>) -> Self {
        let (oracle, painter) = Default::default();
        let tally = Tally { distance: (!backend.is_exact()).then(Distance::default), ..Tally::default() };
        Self { backend, dice, stock, tally, album, oracle, painter }
    }

    /// What the frames so far must have built.
    pub(crate) fn tables(&self) -> &Tables {
        self.oracle.tables()
    }

    /// It does not wait, so frames stay in flight until the next check.
    pub(crate) fn execute(&mut self, frame: &Frame) -> Checked {
        (self.oracle.apply(frame).and_then(|()| self.painter.execute(frame)))
            .map_err(|error| Failure::Other(format!("the reference refuses the case's own frame: {error}")))?;
        Ok(self.backend.execute(frame)?)
    }

    /// Checks every vertex that any frame has written, whether or not an avatar still owns it.
    pub(crate) fn check_all(&mut self) -> Checked {
        self.check(&self.oracle.spans())
    }

    /// Checks the vertices of the avatars in the last frame's views.
    pub(crate) fn check_drawn(&mut self, frame: &Frame) -> Checked {
        self.check(&self.oracle.drawn_spans(frame)?)
    }

    /// Checks that the avatars in the last frame's views were skinned where they are drawn from. It does not wait.
    pub(crate) fn check_owners(&self, frame: &Frame) -> Checked {
        self.oracle.drawn_spans(frame).map(drop)
    }

    fn check(&mut self, spans: &[Span]) -> Checked {
        for batch in spans.chunk_by(|a, b| a.vertices.start / READ_WINDOW == b.vertices.start / READ_WINDOW) {
            let range = batch[0].vertices.start..batch[batch.len() - 1].vertices.end;
            let read = self.backend.read_vertices(range.clone())?;
            require!(read.len() == range.len(), "reading vertices {range:?} gave {}", read.len());
            let actual = |span: &Span| &read[(span.vertices.start - range.start) as usize..][..span.vertices.len()];
            for span in batch {
                self.tally.digest.update(bytemuck::cast_slice(actual(span)));
                self.tally.vertices += span.vertices.len() as u64;
            }
            if let Some(worst) = &mut self.tally.distance {
                *worst = batch.par_iter().map(|span| span.distance(actual(span))).reduce(|| *worst, Distance::max);
            } else if let Some(mismatch) = batch.par_iter().find_map_first(|span| span.first_mismatch(actual(span))) {
                return Err(Failure::Mismatch(Box::new(mismatch)));
            }
        }
        Ok(())
    }

    /// Compares one view of the last frame with the CPU backend's, and returns the backend's.
    pub(crate) fn check_picture(&mut self, view: usize, tolerance: Difference) -> Checked<Picture> {
        let (expected, actual) = (self.painter.read_picture(view)?, self.backend.read_picture(view)?);
        require!(actual.size() == expected.size(), "view {view} is {:?}, not {:?}", actual.size(), expected.size());
        self.compare(&format!("view {view}"), &expected, &actual, tolerance).map(|()| actual)
    }

    /// The same for its normals, colours, ids and motion.
    pub(crate) fn check_outputs(&mut self, view: usize, tolerance: Difference) -> Checked {
        let size = self.painter.read_picture(view)?.size();
        let (expected, actual) = (self.painter.read_outputs(view)?, self.backend.read_outputs(view)?);
        require!(actual.len() == expected.len(), "view {view} has {} outputs, not {}", actual.len(), expected.len());
        OUTPUTS.iter().try_for_each(|&(name, code)| {
            let [expected, actual] = [&expected, &actual].map(|pixels| outputs::picture(size, pixels, code));
            self.compare(&format!("the {name} of view {view}"), &expected?, &actual?, tolerance)
        })
    }

    fn compare(&mut self, what: &str, expected: &Picture, actual: &Picture, tolerance: Difference) -> Checked {
        let difference = Difference::between(expected, actual);
        self.tally.pictures += 1;
        self.tally.worst_picture = self.tally.worst_picture.max(difference);

        let matches = difference.is_within(tolerance);
        let album = self.album.as_ref().filter(|album| album.keeps_matches || !matches);
        let saved = album.map(|album| album.save(self.tally.pictures, expected, actual)).transpose();
        let files = match &saved {
            Ok(files) => files.clone().unwrap_or_default(),
            Err(error) => format!("\n{error}"),
        };
        require!(matches, "{what} differs by {difference}; the tolerance is {tolerance}{files}");
        saved.map(drop)
    }
}

impl Album {
    /// Returns a line for each file.
    fn save(&self, number: u64, expected: &Picture, actual: &Picture) -> Checked<String> {
        let difference = difference_picture(expected, actual)?;
        let mut lines = String::new();
        for (role, picture) in [("expected", expected), ("actual", actual), ("difference", &difference)] {
            let path = self.folder.join(format!("{}.{number}.{role}.png", self.stem));
            write_png(&path, picture).map_err(|error| Failure::Other(error.to_string()))?;
            lines += &format!("\n{role}: {}", path.display());
        }
        Ok(lines)
    }
}

fn write_png(path: &Path, picture: &Picture) -> io::Result<()> {
    let (bytes, [width, height]) = (picture.pixels().as_flattened(), picture.size());
    throng_files::write(path, |file| {
        PngEncoder::new(file).write_image(bytes, width, height, ExtendedColorType::Rgba8).map_err(io::Error::other)
    })
}
