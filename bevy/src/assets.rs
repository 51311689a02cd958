//! Profiles, bodies and clips from the asset server, and the source through which the crowd reaches them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use throng_core::{
    AssetError, AssetErrorKind, AssetSource, BodyShape, Category, Emote, Item, ItemWatcher, Model, Profile, Urn,
    Wearable,
};

const COLLECTION: &str = "urn:throng:bevy:";

/// A profile (JSON), or a file with a body or clips (VRM, glTF, GLB, VRMA or BVH).
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub enum AvatarAsset {
    /// The first profile of a file.
    Profile(Box<Profile>),
    /// A model, which may serve as a body and for its clips.
    Model(Arc<Model>),
}

/// Why an [`AvatarAsset`] or an [`AvatarPack`](crate::AvatarPack) did not load.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AvatarAssetError {
    /// Its bytes could not be read.
    #[error(transparent)]
    Read(#[from] std::io::Error),
    /// They are not a profile, a model or a pack.
    #[error(transparent)]
    Content(#[from] AssetError),
}

/// What an asset is asked for as.
#[derive(Clone, PartialEq)]
enum Role {
    Body,
    /// Its one clip, or that with this name.
    Clip(Option<String>),
}

impl AvatarAsset {
    /// What the crowd calls a file's body, for [`AvatarShape::with_body`](throng_core::AvatarShape::with_body).
    /// Keep the handle for as long as it is worn.
    pub fn body_urn(asset: impl Into<AssetId<Self>>) -> Urn {
        urn(asset.into(), "body")
    }

    /// What the crowd calls a file's one clip, or that with a name: for emotes, layers and locomotion. It loops.
    /// Keep the handle for as long as it is played.
    pub fn clip_urn(asset: impl Into<AssetId<Self>>, name: Option<&str>) -> Urn {
        // No longer name could be a URN's, and the error about this one lists those that there are.
        let escaped = name.into_iter().flat_map(str::chars).take(64).map(|letter| format!("-{:x}", u32::from(letter)));
        urn(asset.into(), &format!("clip{}", escaped.collect::<String>()))
    }
}

fn key(asset: AssetId<AvatarAsset>) -> String {
    match asset {
        AssetId::Index { index, .. } => index.to_bits().to_string(),
        AssetId::Uuid { uuid } => uuid.simple().to_string(),
    }
}

fn urn(asset: AssetId<AvatarAsset>, role: &str) -> Urn {
    Urn::new(&format!("{COLLECTION}{}:{role}", key(asset))).expect("it is short, and has only letters and digits")
}

fn parse(urn: &Urn) -> Option<(&str, Role)> {
    let (key, role) = urn.as_str().strip_prefix(COLLECTION)?.split_once(':')?;
    let letter = |code| char::from_u32(u32::from_str_radix(code, 16).ok()?);
    Some(match role.strip_prefix("clip-") {
        Some(name) => (key, Role::Clip(Some(name.split('-').map(letter).collect::<Option<_>>()?))),
        None => (key, if role == "clip" { Role::Clip(None) } else { Role::Body }),
    })
}

/// The models that the asset server has loaded.
#[derive(Resource, Clone, Default)]
pub(crate) struct LoadedModels(Arc<Mutex<Models>>);

#[derive(Default)]
struct Models {
    by_key: HashMap<String, Result<Arc<Model>, AssetError>>,
    /// What the crowd has asked for, by key.
    asked: HashMap<String, Vec<Urn>>,
    watchers: Vec<ItemWatcher>,
}

impl LoadedModels {
    /// Whether an error says only that the asset server is still at work.
    pub(crate) fn is_waiting(item: &Urn, error: &AssetError) -> bool {
        error.kind() == AssetErrorKind::Unavailable && parse(item).is_some()
    }

    /// Adds, replaces or forgets one, and has the crowd reload what it made of it.
    fn set(&self, asset: AssetId<AvatarAsset>, model: Option<Result<Arc<Model>, AssetError>>) {
        let (mut models, key) = (lock(&self.0), key(asset));
        let asked = models.asked.remove(&key).unwrap_or_default();
        let Some(model) = model else { return drop(models.by_key.remove(&key)) };
        models.by_key.insert(key, model);
        models.watchers.retain(|watcher| asked.iter().all(|urn| watcher.notify(urn)));
    }

    fn find(&self, urn: &Urn) -> Result<(Arc<Model>, Role), AssetError> {
        let (mut models, (key, role)) = (lock(&self.0), parse(urn).ok_or_else(|| AssetError::not_found(urn))?);
        let asked = models.asked.entry(key.into()).or_default();
        asked.extend((!asked.contains(urn)).then(|| urn.clone()));
        let waiting = || Err(AssetError::new(urn, AssetErrorKind::Unavailable, "the asset server has not loaded it"));
        Ok((models.by_key.get(key).cloned().unwrap_or_else(waiting)?, role))
    }
}

impl AssetSource for LoadedModels {
    fn describe(&self, urns: &[Urn]) -> Vec<Result<Arc<Item>, AssetError>> {
        let item = |urn: &Urn| match self.find(urn)?.1 {
            Role::Body => Ok(Item::wearable(urn.clone(), Wearable::new(Category::BodyShape)).into()),
            Role::Clip(_) => Ok(Item::emote(urn.clone(), true).into()),
        };
        urns.iter().map(item).collect()
    }

    fn load(&self, urn: &Urn, _: BodyShape) -> Result<throng_core::Asset, AssetError> {
        Ok(match self.find(urn)? {
            (model, Role::Body) => throng_core::Asset::Model(model),
            (model, Role::Clip(None)) => Emote::from_model(&model, true)?.into(),
            (model, Role::Clip(Some(name))) => Emote::from_clip(&model, &name, true)?.into(),
        })
    }

    fn watch(&self, watcher: ItemWatcher) {
        lock(&self.0).watchers.push(watcher);
    }
}

pub(crate) fn follow_assets(
    mut changes: MessageReader<AssetEvent<AvatarAsset>>,
    mut failures: MessageReader<bevy::asset::AssetLoadFailedEvent<AvatarAsset>>,
    assets: Res<Assets<AvatarAsset>>,
    models: Res<LoadedModels>,
) {
    for change in changes.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id }) = *change else {
            continue;
        };
        let model = assets.get(id).map(|asset| match asset {
            AvatarAsset::Model(model) => Ok(Arc::clone(model)),
            AvatarAsset::Profile(profile) => {
                Err(AssetError::invalid(&profile.id, "a profile has no body or clip of its own"))
            }
        });
        models.set(id, model);
    }
    for failure in failures.read().filter(|failure| !assets.contains(failure.id)) {
        models.set(failure.id, Some(Err(AssetError::invalid(failure.path.to_string(), failure.error.to_string()))));
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
