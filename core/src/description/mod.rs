//! What an avatar is said to look like, and the rules that decide what of it is drawn.

mod body;
mod category;
mod color;
mod item;
mod outfit;
mod random_outfits;
mod shape;
mod urn;

pub use body::{BodyPart, BodyShape, FaceFeature};
pub use category::{Category, CategoryError, CategorySet};
pub(crate) use color::srgb_to_linear;
pub use color::{Color, ColorError};
pub use item::{Item, ItemKind, Representation, Wearable};
pub(crate) use outfit::FaceChoice;
pub use outfit::{ItemStatus, Outfit};
pub use random_outfits::RandomOutfits;
pub use shape::{AvatarShape, PbAvatarShape, Profile};
pub use urn::{Urn, UrnError};
