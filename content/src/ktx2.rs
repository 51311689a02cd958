//! KTX2 images in Basis Universal's ETC1S and UASTC. The transcoder trusts a file's sizes, so they are checked here.

use std::borrow::Cow;
use std::ops::Range;

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use ruzstd::decoding::FrameDecoder;
use throng_core::{AssetError, AssetErrorKind};

pub(crate) const MAGIC: &[u8] = b"\xABKTX 20\xBB\r\n\x1A\n";

/// Where the header keeps the supercompression scheme, and the offset and both lengths of the largest mipmap.
const SCHEME_AT: usize = 44;
const FIRST_LEVEL_AT: usize = 80;

const ZSTANDARD: u32 = 2;
const UASTC_BLOCK_BYTES: usize = 16;

/// The window that Zstandard's specification asks every decoder to allow.
const USUAL_WINDOW_BYTES: usize = 8 << 20;

/// A file whose header describes one plain image.
pub(crate) struct Ktx2<'a> {
    name: &'a str,
    bytes: &'a [u8],
    pub(crate) size: [u32; 2],
    scheme: u32,
    /// Only the largest mipmap is read: core makes the others, as for any image.
    level: Range<usize>,
}

impl<'a> Ktx2<'a> {
    pub(crate) fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, AssetError> {
        let cut_short = || AssetError::invalid(name, "the KTX2 image is cut short");
        let unsupported = |cause: &str| Err(AssetError::new(name, AssetErrorKind::Unsupported, cause));
        let header: &[u8; FIRST_LEVEL_AT + 24] = bytes.first_chunk().ok_or_else(cut_short)?;
        let word = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]);
        let [format, width, height, depth, layers, faces, scheme] = [12, 20, 24, 28, 32, 36, SCHEME_AT].map(word);
        if format != 0 || scheme > ZSTANDARD {
            return unsupported("a KTX2 image in another format; ETC1S or UASTC is needed");
        }
        if depth > 0 || layers > 1 || faces > 1 {
            return unsupported("a KTX2 volume, array or cube map; a plain image is needed");
        }
        let range = |at: usize| {
            let [start, length] = [at, at + 8].map(|at| u64::from_le_bytes(header.as_chunks().0[at / 8]));
            let end = start.checked_add(length).filter(|&end| end <= bytes.len() as u64).ok_or_else(cut_short)?;
            Ok::<_, AssetError>(start as usize..end as usize)
        };
        let (_codebooks, level) = (range(64)?, range(FIRST_LEVEL_AT)?);
        Ok(Self { name, bytes, size: [width, height], scheme, level })
    }

    /// Gives rows of RGBA. The caller has checked the size.
    pub(crate) fn decode(&self) -> Result<Vec<u8>, AssetError> {
        let bytes = if self.scheme == ZSTANDARD { Cow::from(self.inflated()?) } else { self.bytes.into() };
        // The transcoder is young, and a damaged file must not take the host down.
        std::panic::catch_unwind(|| self.transcode(&bytes)).unwrap_or_else(|_| Err(self.damaged("its blocks are")))
    }

    fn transcode(&self, bytes: &[u8]) -> Result<Vec<u8>, AssetError> {
        let image = Transcoder::new(bytes).map_err(|_| self.damaged("its header or codebooks are"))?;
        if !matches!(image.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr) || image.is_video() {
            let cause = "a KTX2 video or image in another Basis format; ETC1S or UASTC is needed";
            return Err(AssetError::new(self.name, AssetErrorKind::Unsupported, cause));
        }
        image.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(|_| self.damaged("its blocks are"))
    }

    /// The file with no supercompression, and its largest mipmap unpacked at its end.
    fn inflated(&self) -> Result<Vec<u8>, AssetError> {
        let length = self.size.iter().map(|side| side.div_ceil(4) as usize).product::<usize>() * UASTC_BLOCK_BYTES;
        let (start, mut bytes) = (self.bytes.len(), self.bytes.to_vec());
        bytes.resize(start + length, 0);
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size((2 * length).max(USUAL_WINDOW_BYTES) as u64);
        if decoder.decode_all(&self.bytes[self.level.clone()], &mut bytes[start..]).ok() != Some(length) {
            return Err(self.damaged("its Zstandard stream is"));
        }
        let level = [start, length, length].map(|number| (number as u64).to_le_bytes());
        bytes[SCHEME_AT..][..4].fill(0);
        bytes[FIRST_LEVEL_AT..][..24].copy_from_slice(level.as_flattened());
        Ok(bytes)
    }

    fn damaged(&self, what_is: &str) -> AssetError {
        AssetError::invalid(self.name, format!("cannot decode the KTX2 image: {what_is} damaged"))
    }
}
