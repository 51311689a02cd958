//! A file's images as textures, within the limits.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use throng_core::{AssetError, AssetErrorKind, Texture, TextureFilter, TextureRole};

use super::document::Document;
use crate::image::{EncodedImage, TextureCache, Treatment};

/// An image, and what a material needs it as.
pub(super) type Request = (usize, TextureRole, TextureFilter);

/// An image whose header is within the limits.
struct Measured<'a> {
    request: Request,
    name: String,
    bytes: Cow<'a, [u8]>,
    side: u32,
}

/// Measures all images before it decodes any. Those whose files do not exist are left out.
pub(super) fn read(
    document: &Document,
    cache: &TextureCache,
    requests: impl Iterator<Item = Request>,
) -> Result<HashMap<Request, Arc<Texture>>, AssetError> {
    let (limits, mut seen) = (document.limits, HashSet::new());
    let requests: Vec<_> = requests.filter(|&request| seen.insert(request)).collect();
    AssetError::check_limit(document.name, "textures", requests.len(), limits.textures)?;

    let measured = requests.into_iter().filter_map(|request| measure(document, request).transpose());
    let mut images = measured.collect::<Result<Vec<_>, _>>()?;
    fit(&mut images, limits.texture_bytes);
    let decode = |Measured { request: request @ (_, role, filter), name, bytes, side }| {
        let treatment = Treatment { role, filter, largest_side: side };
        let texture =
            EncodedImage::open(&name, &bytes, limits).and_then(|image| cache.texture(image, treatment, limits));
        Ok((request, texture.map_err(|error| document.blame(&name, &error))?))
    };
    images.into_iter().map(decode).collect()
}

fn measure<'a>(document: &'a Document, request: Request) -> Result<Option<Measured<'a>>, AssetError> {
    let image = document.item(&document.root.images, "image", request.0)?;
    let name = image.name.or_numbered("image", request.0);
    let bytes = match (image.buffer_view, &image.uri) {
        (Some(view), _) => Cow::from(document.view(view)?),
        (None, Some(uri)) => match document.fetch(uri) {
            Err(error) if error.kind() == AssetErrorKind::NotFound => {
                document.warn(format!("{}; the model is drawn without this image", error.cause()));
                return Ok(None);
            }
            bytes => bytes?.into(),
        },
        (None, None) => return Err(document.invalid(format!("{name} has no data"))),
    };
    document.budget.unpacked_bytes.spend(bytes.len())?;
    let size = EncodedImage::open(&name, &bytes, document.limits).map(|image| image.size());
    let size @ [width, height] = size.map_err(|error| document.blame(&name, &error))?;
    // Paid even when the cache has the image, so that whether a file loads never depends on what came before.
    document.budget.pixels.spend((width as usize).saturating_mul(height as usize))?;
    Ok(Some(Measured { request, name, bytes, side: Texture::side_for(size) }))
}

/// Halves the largest until all fit. Among equals, colour is kept the longest, because it shows the most.
fn fit(images: &mut [Measured], bytes: usize) {
    while images.iter().map(|image| Texture::uncompressed_bytes(image.side)).sum::<usize>() > bytes {
        let large = images.iter_mut().filter(|image| image.side > Texture::BASIC_SIDE);
        let Some(image) = large.max_by_key(|image| (image.side, image.request.1 == TextureRole::Data)) else { return };
        image.side /= 2;
    }
}
