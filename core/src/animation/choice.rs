//! Which clip is asked for.

use std::sync::Arc;

use super::clip::Clip;
use crate::base::Mention;
use crate::description::Urn;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Stored", into = "Stored"))]
pub(crate) enum ClipChoice {
    Clip(Arc<Clip>),
    Emote(Urn),
    /// A clip of the host's, in saved state that has been read.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Absent(Box<Mention>),
}

impl ClipChoice {
    /// What events and queries call it.
    pub(crate) fn name(&self) -> Urn {
        let name = match self {
            Self::Emote(emote) => return emote.clone(),
            Self::Clip(clip) => clip.name(),
            Self::Absent(mention) => &mention.name,
        };
        Urn::new(name).or_else(|_| Urn::new("clip")).expect("the fallback is a valid name")
    }

    pub(crate) fn absent(&self) -> Option<&Mention> {
        if let Self::Absent(mention) = self { Some(mention) } else { None }
    }

    pub(crate) fn provide(&mut self, clips: &[Arc<Clip>]) {
        if let Some(clip) = self.absent().and_then(|it| it.find(clips, |clip| (clip.name(), clip.id()))) {
            *self = Self::Clip(clip);
        }
    }
}

impl PartialEq for ClipChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Clip(own), Self::Clip(other)) => own.id() == other.id(),
            (Self::Emote(own), Self::Emote(other)) => own == other,
            (Self::Absent(own), Self::Absent(other)) => own == other,
            _ => false,
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
enum Stored {
    Clip(Mention),
    Emote(Urn),
}

#[cfg(feature = "serde")]
impl From<ClipChoice> for Stored {
    fn from(choice: ClipChoice) -> Self {
        match choice {
            ClipChoice::Clip(clip) => Self::Clip(Mention::new(clip.name(), clip.id())),
            ClipChoice::Emote(emote) => Self::Emote(emote),
            ClipChoice::Absent(mention) => Self::Clip(*mention),
        }
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for ClipChoice {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Clip(mention) => Self::Absent(mention.into()),
            Stored::Emote(emote) => Self::Emote(emote),
        }
    }
}
