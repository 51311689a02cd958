//! The three ways in which a host describes an avatar.

use super::body::BodyShape;
use super::category::CategorySet;
use super::color::Color;
use super::urn::Urn;

const DEFAULT_SKIN: Color = Color::new(0.6, 0.462, 0.356);
const DEFAULT_HAIR: Color = Color::new(0.283, 0.142, 0.0);

/// Everything that decides how an avatar looks.
///
/// ```
/// use throng_core::{AvatarShape, BodyShape, Color, Urn};
///
/// let shape = AvatarShape::new(BodyShape::Female)
///     .with_hair_color(Color::from_rgb8(140, 32, 20))
///     .with_wearable(Urn::wearable("f_sweater")?);
/// # Ok::<(), throng_core::UrnError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AvatarShape {
    /// Selects each item's representation, the default face and, unless `body` is set, the body.
    pub body_shape: BodyShape,
    /// An item to use as the body instead of the shape's own.
    pub body: Option<Urn>,
    /// Tints skin materials and the mouth.
    pub skin_color: Color,
    /// Tints hair materials and the eyebrows.
    pub hair_color: Color,
    /// Tints the eyes.
    pub eye_color: Color,
    /// What is worn. Of several items in one category, the first is used.
    pub wearables: Vec<Urn>,
    /// Categories drawn even when an item hides them.
    pub force_render: CategorySet,
    /// Leaves out the body, hair and face, as for a shop's dummy.
    pub show_only_wearables: bool,
}

impl AvatarShape {
    /// A bare body with the protocol's default colours.
    pub fn new(body_shape: BodyShape) -> Self {
        Self {
            body_shape,
            body: None,
            skin_color: DEFAULT_SKIN,
            hair_color: DEFAULT_HAIR,
            eye_color: DEFAULT_SKIN,
            wearables: Vec::new(),
            force_render: CategorySet::EMPTY,
            show_only_wearables: false,
        }
    }

    /// The item that is asked for as its body.
    pub(crate) fn body_urn(&self) -> Urn {
        self.body.clone().unwrap_or_else(|| self.body_shape.urn())
    }

    /// Sets [`AvatarShape::body`].
    #[must_use]
    pub fn with_body(self, body: Urn) -> Self {
        Self { body: Some(body), ..self }
    }

    /// Sets [`AvatarShape::skin_color`].
    #[must_use]
    pub fn with_skin_color(self, skin_color: Color) -> Self {
        Self { skin_color, ..self }
    }

    /// Sets [`AvatarShape::hair_color`].
    #[must_use]
    pub fn with_hair_color(self, hair_color: Color) -> Self {
        Self { hair_color, ..self }
    }

    /// Sets [`AvatarShape::eye_color`].
    #[must_use]
    pub fn with_eye_color(self, eye_color: Color) -> Self {
        Self { eye_color, ..self }
    }

    /// Puts an item on. It goes first in the list, so it takes the place of any other in its category.
    #[must_use]
    pub fn with_wearable(mut self, wearable: Urn) -> Self {
        self.wearables.retain(|worn| *worn != wearable);
        self.wearables.insert(0, wearable);
        self
    }

    /// Replaces everything that is worn.
    #[must_use]
    pub fn with_wearables(self, wearables: impl IntoIterator<Item = Urn>) -> Self {
        Self { wearables: wearables.into_iter().collect(), ..self }
    }

    /// Sets [`AvatarShape::force_render`].
    #[must_use]
    pub fn with_force_render(self, categories: impl Into<CategorySet>) -> Self {
        Self { force_render: categories.into(), ..self }
    }

    /// Sets [`AvatarShape::show_only_wearables`].
    #[must_use]
    pub fn with_show_only_wearables(self, show_only_wearables: bool) -> Self {
        Self { show_only_wearables, ..self }
    }
}

impl Default for AvatarShape {
    fn default() -> Self {
        Self::new(BodyShape::default())
    }
}

/// A player: who they are, how they look and which emotes they keep at hand.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Profile {
    /// The wallet address or another identifier. Strangers choose it, so it is not a safe file name.
    pub id: String,
    /// The name shown to people.
    pub name: String,
    /// How the avatar looks.
    pub shape: AvatarShape,
    /// The emote in each slot.
    pub emotes: [Option<Urn>; Self::EMOTE_SLOTS],
}

impl Profile {
    /// How many emote slots a profile has.
    pub const EMOTE_SLOTS: usize = 10;

    /// A profile with no name and empty emote slots.
    pub fn new(id: impl Into<String>, shape: AvatarShape) -> Self {
        Self { id: id.into(), shape, ..Self::default() }
    }

    /// Sets the name shown to people.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The emote in a slot, if the slot exists and is filled.
    pub fn emote(&self, slot: usize) -> Option<&Urn> {
        self.emotes.get(slot)?.as_ref()
    }
}

/// A character that a scene controls: Decentraland's `PBAvatarShape` component, with its defaults filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PbAvatarShape {
    /// The user id.
    pub id: String,
    /// The name shown to people.
    pub name: String,
    /// How the avatar looks.
    pub shape: AvatarShape,
    /// The emotes it keeps at hand.
    pub emotes: Vec<Urn>,
    /// The emote to play. Clearing it stops the emote.
    pub expression_trigger: Option<Urn>,
    /// A larger value restarts the same emote.
    pub expression_trigger_timestamp: i64,
    /// Whether the character is speaking.
    pub talking: bool,
}

impl PbAvatarShape {
    /// A silent character called `NPC` that plays nothing.
    pub fn new(id: impl Into<String>, shape: AvatarShape) -> Self {
        Self {
            id: id.into(),
            name: "NPC".into(),
            shape,
            emotes: Vec::new(),
            expression_trigger: None,
            expression_trigger_timestamp: 0,
            talking: false,
        }
    }

    /// Asks for an emote.
    #[must_use]
    pub fn with_expression(self, emote: Urn, timestamp: i64) -> Self {
        Self { expression_trigger: Some(emote), expression_trigger_timestamp: timestamp, ..self }
    }
}
