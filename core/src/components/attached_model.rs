//! Which model is attached.

use std::sync::Arc;

use crate::asset::Model;
use crate::base::Mention;
use crate::description::Urn;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(from = "Stored", into = "Stored"))]
pub(crate) enum AttachedModel {
    Model(Arc<Model>),
    Item(Urn),
    /// A model of the host's, in saved state that has been read.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    Absent(Box<Mention>),
}

impl AttachedModel {
    /// What events and queries call it.
    pub(crate) fn name(&self) -> Urn {
        let name = match self {
            Self::Item(item) => return item.clone(),
            Self::Model(model) => model.name(),
            Self::Absent(mention) => &mention.name,
        };
        Urn::new(name).or_else(|_| Urn::new("attachment")).expect("the fallback is a valid name")
    }

    pub(crate) fn absent(&self) -> Option<&Mention> {
        if let Self::Absent(mention) = self { Some(mention) } else { None }
    }

    pub(crate) fn provide(&mut self, models: &[Arc<Model>]) {
        if let Some(model) = self.absent().and_then(|it| it.find(models, |model| (model.name(), model.id()))) {
            *self = Self::Model(model);
        }
    }
}

impl PartialEq for AttachedModel {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Model(own), Self::Model(other)) => (own.id(), own.name()) == (other.id(), other.name()),
            (Self::Item(own), Self::Item(other)) => own == other,
            (Self::Absent(own), Self::Absent(other)) => own == other,
            _ => false,
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
enum Stored {
    Model(Mention),
    Item(Urn),
}

#[cfg(feature = "serde")]
impl From<AttachedModel> for Stored {
    fn from(model: AttachedModel) -> Self {
        match model {
            AttachedModel::Model(model) => Self::Model(Mention::new(model.name(), model.id())),
            AttachedModel::Item(item) => Self::Item(item),
            AttachedModel::Absent(mention) => Self::Model(*mention),
        }
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for AttachedModel {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Model(mention) => Self::Absent(mention.into()),
            Stored::Item(item) => Self::Item(item),
        }
    }
}
