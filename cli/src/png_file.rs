//! PNG files, which say that Throng wrote them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::Result;
use png::{BitDepth, ColorType, Decoder, DeflateCompression, Encoder, Filter};
use throng_core::backend::Picture;

const KEYWORD: &str = "Software";
const SOFTWARE: &str = "Throng";

pub(crate) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let [width, height] = picture.size();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    encoder.set_filter(Filter::Adaptive);
    encoder.add_text_chunk(KEYWORD.into(), SOFTWARE.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels().as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// Whether a file came from [`encode`].
pub(crate) fn is_ours(path: &Path) -> bool {
    let reader = File::open(path).ok().and_then(|file| Decoder::new(BufReader::new(file)).read_info().ok());
    reader.is_some_and(|reader| {
        reader.info().uncompressed_latin1_text.iter().any(|chunk| chunk.keyword == KEYWORD && chunk.text == SOFTWARE)
    })
}
