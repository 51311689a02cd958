//! The `MOTION` section: a table of numbers, with a row for each frame.

use throng_core::{AssetError, Limits};

use super::words::Words;

/// A key takes three numbers, and there are files in which half of them never change.
const NUMBERS_PER_KEY: usize = 6;

pub(super) struct Motion {
    pub(super) seconds_per_frame: f32,
    numbers: Vec<f32>,
    /// Never zero.
    columns: usize,
}

impl Motion {
    /// Reads what follows the word `MOTION`. Line breaks mean nothing, as some exporters wrap long frames.
    pub(super) fn read(
        words: &mut Words,
        columns: usize,
        limits: &Limits,
        warnings: &mut Vec<String>,
    ) -> Result<Self, AssetError> {
        if columns == 0 {
            return Err(words.invalid("no joint has channels"));
        }
        words.expect("Frames")?;
        words.accept(":");
        let stated = words.count()?;
        if !words.accept("FrameTime") {
            words.expect("Frame")?;
            words.expect("Time")?;
        }
        words.accept(":");
        let seconds_per_frame = words.number()?;

        let (file, most) = (words.file, limits.keys.saturating_mul(NUMBERS_PER_KEY));
        let check = |count| AssetError::check_limit(file, "numbers of motion", count, most);
        check(stated.saturating_mul(columns))?;
        let mut numbers = Vec::new();
        while !words.is_at_end() {
            check(numbers.len() + 1)?;
            numbers.push(words.number()?);
        }

        let (frames, spare) = (numbers.len() / columns, numbers.len() % columns);
        // Exporters often count one frame too many.
        if frames + 1 < stated || (frames == 0 && stated > 0) {
            let cause = format!("the file is cut short: it has {frames} of its {stated} frames");
            return Err(AssetError::invalid(file, cause));
        }
        if spare > 0 {
            return Err(words.invalid(format!("the last frame has {spare} numbers, for {columns} channels")));
        }
        if frames > 1 && seconds_per_frame <= 0.0 {
            return Err(AssetError::invalid(file, "the Frame Time must be more than zero"));
        }
        if frames != stated {
            warnings.push(format!("it states {stated} frames, and has {frames}"));
        }
        Ok(Self { seconds_per_frame, numbers, columns })
    }

    pub(super) fn frames(&self) -> std::slice::ChunksExact<'_, f32> {
        self.numbers.chunks_exact(self.columns)
    }
}
