//! Lists avatars, reads back what the host has set, and says what has become of it.

use std::collections::BTreeMap;

use specs::hibitset::BitSetOr;
use specs::prelude::*;

use super::avatars::Avatars;
use super::subject::Subjects;
use super::{why_not_drawn, why_not_dressed, why_not_moving};
use crate::base::AssetError;
use crate::components::{
    Avatar, AvatarInputs, DeleteIntention, LayerWeights, Motion, PoseModifier, ReadControls, Transform,
};
use crate::description::Urn;
use crate::report::{CrowdError, Explanation, Failure, LoadProgress, Reason};
use crate::resources::{Preloaded, Preloads};
use crate::stage::{Keeping, Stage};
use crate::state::{ByRole, Resolution};

/// Answers for avatars whether or not they have appeared. Take it as a system's data, or from `World::system_data`.
///
/// Unlike [`Avatars`] it reads all of the host's components, so a system that has it can write none.
#[derive(SystemData)]
pub struct Inspector<'a> {
    entities: Entities<'a>,
    controls: ReadControls<'a>,
    given: ReadStorage<'a, Transform>,
    motions: ReadStorage<'a, Motion>,
    weights: ReadStorage<'a, LayerWeights>,
    modifiers: ReadStorage<'a, PoseModifier>,
    deletions: ReadStorage<'a, DeleteIntention>,
    preloads: ReadExpect<'a, Preloads>,
    stage: ReadExpect<'a, Stage>,
    queries: Avatars<'a>,
    subjects: Subjects<'a>,
}

impl Inspector<'_> {
    /// Every avatar, in the order of their entities.
    pub fn avatars(&self) -> Vec<Avatar> {
        let all = &self.controls.descriptions;
        let described = BitSetOr(all.profiles.mask(), BitSetOr(all.characters.mask(), all.shapes.mask()));
        (&self.entities, described, !self.deletions.mask()).join().map(|(entity, ..)| entity.into()).collect()
    }

    /// What the host has set on an avatar, even if no frame has seen it yet.
    pub fn inputs(&self, avatar: Avatar) -> Result<AvatarInputs, CrowdError> {
        let entity = avatar.entity();
        let controls =
            self.controls.of(entity).filter(|_| !self.deletions.contains(entity)).ok_or(CrowdError::StaleAvatar)?;
        let (transform, motion) = (self.given.get(entity).copied(), self.motions.get(entity).copied());
        let inputs =
            controls.into_inputs(transform.unwrap_or_default(), motion.unwrap_or_default(), self.weights.get(entity));
        Ok(AvatarInputs { modifier: self.modifiers.get(entity).cloned(), ..inputs })
    }

    /// Why an avatar is not drawn, or not dressed or moving as asked, as of the last frame. It poses the avatar.
    pub fn explain(&self, avatar: Avatar) -> Result<Explanation, CrowdError> {
        let inputs = self.inputs(avatar)?;
        let Some(subject) = self.subjects.get(avatar, &inputs, &self.queries) else {
            return Ok(Explanation { reasons: vec![Reason::Queued], ..Explanation::default() });
        };
        let mut explanation = why_not_drawn::explain(&subject);
        why_not_dressed::add_reasons(&subject, &mut explanation.reasons);
        why_not_moving::add_reasons(&subject, &mut explanation.reasons);
        Ok(explanation)
    }

    /// The items that avatars go without, and the preloads that have failed, in the order of their names.
    pub fn failures(&self) -> Vec<Failure> {
        let mut failures = BTreeMap::new();
        let mut add = |item: &Urn, error: &AssetError, avatar: Option<Avatar>| {
            let new = || Failure { item: item.clone(), error: error.clone(), avatars: Vec::new() };
            let Failure { avatars, .. } = failures.entry((item.clone(), error.to_string())).or_insert_with(new);
            avatars.extend(avatar.filter(|avatar| avatars.last() != Some(avatar)));
        };
        for avatar in self.avatars() {
            let (all, entity) = (&self.subjects, avatar.entity());
            let refs = all.outfit_refs(entity).into_iter().chain(all.clip_refs(entity));
            refs.flat_map(|refs| refs.failures()).for_each(|(item, error)| add(item, error, Some(avatar)));
            let failed = all.failed_emotes.get(entity).and_then(|it| Some((&it.emote, it.error.as_ref()?)));
            failed.into_iter().for_each(|(emote, error)| add(emote, error, Some(avatar)));
        }
        self.preloads.items.values().flat_map(|it| it.refs.failures()).for_each(|(item, error)| add(item, error, None));
        failures.into_values().collect()
    }

    /// How far the preloads and the avatars have got. It counts what has been asked for since the last frame too.
    pub fn load_progress(&self) -> LoadProgress {
        let Preloads { items, loading, .. } = &*self.preloads;
        let is_new_round = loading.is_empty() && !self.stage.preloads.is_empty();
        let known = items.iter().filter(|(_, item)| item.is_pinned || !is_new_round);
        let has_failed =
            |(urn, item): (&Urn, &Preloaded)| (!loading.contains(urn)).then(|| !item.refs.failures().is_empty());
        let mut outcomes: BTreeMap<_, _> = known.map(|item| (item.0, has_failed(item))).collect();
        for (urn, keeping) in &self.stage.preloads {
            _ = if *keeping == Keeping::Unpin { outcomes.remove(urn) } else { outcomes.insert(urn, None) };
        }
        let avatars = self.avatars();
        LoadProgress {
            items: outcomes.len(),
            items_done: outcomes.values().flatten().count(),
            items_failed: outcomes.values().filter(|&&has_failed| has_failed == Some(true)).count(),
            avatars: avatars.len(),
            avatars_done: avatars.iter().filter(|avatar| self.has_loaded(avatar.entity())).count(),
        }
    }

    fn has_loaded(&self, entity: Entity) -> bool {
        let Subjects { requests, outfits, waiting, players, .. } = &self.subjects;
        let mut playbacks = players.playbacks.get(entity).into_iter().flat_map(ByRole::values);
        match requests.get(entity) {
            Some(request) => matches!(request.resolution, Resolution::NoBody) || waiting.contains(entity),
            None => outfits.contains(entity) && !playbacks.any(|playback| playback.is_loading()),
        }
    }
}
