//! Team colours and prints: what a material leaves to each avatar, and what the avatar chooses.

use std::sync::Arc;

use crate::description::Color;

/// The parts of a material's look that each avatar's [`Palette`] sets. `M` is the kind of texture map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Paint<M> {
    /// The names of the colours for the mask's red, green and blue; an empty one is none. Each takes the place of the
    /// base colour where its channel is white.
    pub slots: [String; 3],
    /// Without one, the first slot covers the whole surface.
    pub mask: Option<M>,
    /// A picture over all that.
    pub print: Option<Print<M>>,
}

/// One cell of an atlas, such as a number or a crest, laid over a surface by its alpha.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Print<M> {
    /// The name by which a palette picks the cell. A colour of the same name multiplies it.
    pub name: String,
    /// The cells. Its transform takes the mesh's coordinates to those of one cell, outside which nothing is printed.
    pub atlas: M,
    /// Its columns and rows. Cells count from the top left, row by row.
    pub grid: [u16; 2],
}

impl<M> Print<M> {
    /// Takes every field.
    pub fn new(name: impl Into<String>, atlas: M, grid: [u16; 2]) -> Self {
        Self { name: name.into(), atlas, grid }
    }
}

impl<M> Paint<M> {
    /// Takes the first three names.
    pub fn new(slots: &[&str], mask: Option<M>) -> Self {
        Self { slots: [0, 1, 2].map(|slot| slots.get(slot).copied().unwrap_or_default().into()), mask, print: None }
    }

    /// The same with a print.
    #[must_use]
    pub fn with_print(self, print: Print<M>) -> Self {
        Self { print: Some(print), ..self }
    }

    /// The mask, and the print's atlas.
    pub fn maps(&self) -> [Option<&M>; 2] {
        [self.mask.as_ref(), self.print.as_ref().map(|print| &print.atlas)]
    }

    /// The [keys](Palette::key) of the slots and of the print. Zero stands for none.
    pub fn keys(&self) -> [u32; 4] {
        let ([red, green, blue], print) = (&self.slots, self.print.as_ref().map_or("", |print| &print.name));
        [red, green, blue, print].map(|name: &str| if name.is_empty() { 0 } else { Palette::key(name) })
    }

    pub(crate) fn with_maps<N>(&self, mut convert: impl FnMut(&M) -> N) -> Paint<N> {
        let mask = self.mask.as_ref().map(&mut convert);
        let print = self.print.as_ref().map(|print| Print::new(&print.name, convert(&print.atlas), print.grid));
        Paint { slots: self.slots.clone(), mask, print }
    }
}

/// An avatar's colours and prints, by the names in its materials' [`Paint`]. Clones share them.
///
/// A slot that it does not name keeps its material's own colour, and a print that it does not name is left off.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Palette(Option<Arc<[Entry]>>);

type Entry = (u32, [f32; 3]);

impl Palette {
    /// Sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also sets a colour.
    #[must_use]
    pub fn with_color(self, name: &str, color: Color) -> Self {
        self.with(Self::key(name), color.to_linear())
    }

    /// Also picks the cell of a print.
    #[must_use]
    pub fn with_print(self, name: &str, cell: u16) -> Self {
        self.with(Self::key(name) + 1, [cell.into(), 0.0, 0.0])
    }

    /// The number by which backends know a name's colour. It is even and not zero; the name's cell has the next.
    pub fn key(name: &str) -> u32 {
        // FNV-1a.
        let hash = name.bytes().fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        (hash << 1).max(2)
    }

    /// Each key with its colour in linear light, or with its cell and two zeros.
    pub fn entries(&self) -> &[(u32, [f32; 3])] {
        self.0.as_deref().unwrap_or_default()
    }

    /// The colour that it sets for a name.
    pub fn color(&self, name: &str) -> Option<Color> {
        self.get(Self::key(name)).map(Color::from_linear)
    }

    /// The cell that it picks for a print.
    pub fn print(&self, name: &str) -> Option<u16> {
        self.get(Self::key(name) + 1).map(|[cell, ..]| cell as u16)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.entries().iter().flat_map(|entry| entry.1).all(|number| (0.0..=u16::MAX.into()).contains(&number))
    }

    fn get(&self, key: u32) -> Option<[f32; 3]> {
        self.entries().iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn with(self, key: u32, value: [f32; 3]) -> Self {
        Self(Some(self.entries().iter().copied().filter(|entry| entry.0 != key).chain([(key, value)]).collect()))
    }
}
