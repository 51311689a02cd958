//! What each avatar of a profile shows, hides and lacks.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde::Serialize;
use throng_core::{AssetError, AssetSource, AvatarShape, BodyShape, Item, ItemStatus, Outfit, Profile, Urn};

use super::report::Report;
use crate::options::{Content, Profiles};
use crate::table::section;
use crate::terminal;
use crate::words::a_few;

#[derive(Serialize)]
pub(super) struct ProfileReport {
    avatars: Vec<AvatarReport>,
    /// Entries of the file that are no avatar.
    pub errors: Vec<String>,
}

#[derive(Serialize)]
struct AvatarReport {
    id: String,
    name: String,
    body_shape: String,
    visible: Vec<String>,
    hidden: Vec<LeftOut>,
    missing: Vec<LeftOut>,
    #[serde(skip)]
    visible_categories: Vec<&'static str>,
}

#[derive(Serialize)]
struct LeftOut {
    urn: String,
    /// The item that hides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    reason: String,
}

/// Loads each item once, to learn whether it can be.
struct Trials<'a> {
    content: &'a Content,
    failures: HashMap<(Urn, BodyShape), Option<AssetError>>,
}

type Described = Result<Arc<Item>, AssetError>;

impl Trials<'_> {
    /// As a crowd does it: an item that fails hides nothing, so the rules run again without it.
    fn resolve(&mut self, shape: &AvatarShape) -> (Outfit, Vec<Described>) {
        let limit = self.content.importer.limits().outfit_items;
        let mut items = self.content.source.describe(&shape.wearables[..shape.wearables.len().min(limit)]);
        loop {
            let outfit = Outfit::resolve(shape, items.iter().map(|item| item.as_deref().ok()));
            let failed = outfit
                .visible()
                .find_map(|index| Some((index, self.failure(&shape.wearables[index], shape.body_shape)?)));
            match failed {
                Some((index, error)) => items[index] = Err(error),
                None => return (outfit, items),
            }
        }
    }

    fn failure(&mut self, urn: &Urn, shape: BodyShape) -> Option<AssetError> {
        self.failures
            .entry((urn.clone(), shape))
            .or_insert_with(|| self.content.source.load(urn, shape).map_or_else(Some, |asset| asset.into_parts().1))
            .clone()
    }
}

impl ProfileReport {
    pub(super) fn new(content: &Content, name: &Path) -> Result<Self> {
        let mut trials = Trials { content, failures: HashMap::new() };
        let Profiles { good, errors } = content.profiles(name);
        let avatars = good.into_iter().map(|profile| AvatarReport::new(profile, &mut trials)).collect();
        let report = Self { avatars, errors };
        content.source.take_masked_errors().into_iter().for_each(terminal::warn);
        if report.avatars.is_empty() {
            bail!("{}", a_few(&report.errors));
        }
        Ok(report)
    }
}

impl AvatarReport {
    fn new(Profile { id, name, shape, .. }: Profile, trials: &mut Trials) -> Self {
        let (outfit, items) = trials.resolve(&shape);
        let (mut visible, mut visible_categories, mut hidden, mut missing) = (vec![], vec![], vec![], vec![]);
        for ((urn, status), item) in shape.wearables.iter().zip(outfit.statuses()).zip(&items) {
            let other = |index: usize| &shape.wearables[index];
            let left_out = |by: Option<usize>, reason| LeftOut {
                urn: urn.to_string(),
                by: by.map(|by| other(by).to_string()),
                reason,
            };
            match (*status, item) {
                (_, Err(error)) if error.asset() == urn.as_str() => missing.push(left_out(None, error.cause().into())),
                (_, Err(error)) => missing.push(left_out(None, error.to_string())),
                (ItemStatus::Visible, Ok(item)) => {
                    visible.push(urn.to_string());
                    visible_categories.push(item.category().map_or("", |category| category.name()));
                }
                (ItemStatus::Hidden { by }, _) => hidden.push(left_out(Some(by), format!("hidden by {}", other(by)))),
                (ItemStatus::Displaced { by }, _) => {
                    hidden.push(left_out(Some(by), format!("{} has its slot", other(by))))
                }
                (ItemStatus::OnlyWearablesShown, _) => {
                    hidden.push(left_out(None, "the avatar shows only wearables".into()))
                }
                (ItemStatus::Unfit, _) => {
                    missing.push(left_out(None, format!("it is not made for {}", shape.body_shape)))
                }
                _ => missing.push(left_out(None, "it is not a wearable".into())),
            }
        }
        Self { id, name, body_shape: shape.body_shape.urn().to_string(), visible, hidden, missing, visible_categories }
    }

    fn lines(&self) -> Vec<String> {
        let title = if self.name.is_empty() { self.id.clone() } else { format!("{} ({})", self.name, self.id) };
        let visible = self
            .visible
            .iter()
            .zip(&self.visible_categories)
            .map(|(urn, category)| [category.to_string(), urn.clone()]);
        let row = |item: &LeftOut| [item.urn.clone(), item.reason.clone()];
        [
            vec![title, format!("Body: {}", self.body_shape)],
            section("Visible", visible),
            section("Hidden", self.hidden.iter().map(row)),
            section("Missing", self.missing.iter().map(row)),
        ]
        .concat()
    }
}

impl Report for ProfileReport {
    fn lines(&self) -> Vec<String> {
        self.avatars.iter().map(AvatarReport::lines).collect::<Vec<_>>().join(&String::new())
    }

    fn findings(&self) -> usize {
        self.avatars.iter().map(|avatar| avatar.missing.len()).sum()
    }
}
