//! Team colours and prints, from `throng` in a material's extras.

use serde::Deserialize;
use serde_json::value::RawValue;
use throng_core::Paint;

use super::material_draft::{Draft, Slot};
use super::schema::TextureUse;

#[derive(Deserialize)]
struct Extras {
    throng: Box<RawValue>,
}

#[derive(Deserialize)]
struct PaintSchema {
    #[serde(default)]
    slots: Vec<String>,
    mask: Option<TextureUse>,
    print: Option<PrintSchema>,
}

#[derive(Deserialize)]
struct PrintSchema {
    name: String,
    atlas: TextureUse,
    grid: [u16; 2],
}

pub(super) fn apply(draft: &mut Draft, extras: Option<&RawValue>) -> serde_json::Result<()> {
    // Extras may be anything, and are mostly another tool's.
    let Some(Ok(Extras { throng })) = extras.map(|extras| serde_json::from_str(extras.get())) else { return Ok(()) };
    let PaintSchema { slots, mask, print } = serde_json::from_str(throng.get())?;
    let slots: Vec<_> = slots.iter().map(String::as_str).collect();
    draft.material.paint = Some(Box::new(Paint::new(&slots, None)));
    draft.set(Slot::PaintMask, mask.as_ref());
    draft.set(Slot::Print, print.as_ref().map(|print| &print.atlas));
    draft.print = print.map(|print| (print.name, print.grid));
    Ok(())
}
