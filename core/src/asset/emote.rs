//! A clip for the avatar, with its prop and sound.

use std::sync::Arc;

use super::{AssetError, Model, ModelPart, Texture};
use crate::Clip;

/// A clip for the avatar, with an optional prop and sound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emote {
    /// What the avatar does.
    pub clip: Arc<Clip>,
    /// Whether it repeats until it is stopped.
    pub looping: bool,
    /// What appears beside the avatar.
    pub prop: Option<Prop>,
    /// The bytes of an MP3 or Ogg file, for the host to play.
    pub sound: Option<Arc<[u8]>>,
    /// What was mended or ignored while it was made.
    pub warnings: Vec<String>,
}

/// A model that hangs from the avatar's root while an emote plays, and moves by its own clip.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prop {
    /// What is drawn.
    pub model: Arc<Model>,
    /// How it moves.
    pub clip: Arc<Clip>,
}

impl Emote {
    /// An emote with no prop or sound.
    pub fn new(clip: Arc<Clip>, looping: bool) -> Self {
        Self { clip, looping, prop: None, sound: None, warnings: Vec::new() }
    }

    /// Reads an emote's file by Decentraland's rules.
    ///
    /// A single clip is the avatar's. Of several, the last named `…_avatar` is the avatar's and the last named `…_prop`
    /// moves the file's meshes, in any case. With no `…_avatar`, it is the clip that moves the most, since exports
    /// often keep a leftover T-pose. Reference bodies are left out.
    pub fn from_model(model: &Model, looping: bool) -> Result<Self, AssetError> {
        let clips = model.clips();
        let is = |clip: &Clip, role: &str| clip.name().to_ascii_lowercase().contains(role);
        let clip = (clips.iter().rfind(|clip| is(clip, "_avatar")))
            .or_else(|| {
                clips.iter().rev().filter(|clip| !is(clip, "_prop")).max_by_key(|clip| clip.moving_channel_count())
            })
            .or(clips.first())
            .ok_or_else(|| AssetError::invalid(model.name(), "an emote needs a clip, and this has none"))?;
        let prop = clips.iter().rfind(|other| is(other, "_prop") && !Arc::ptr_eq(other, clip)).map(|prop_clip| Prop {
            model: Arc::new(model.with_only(|part| !is_reference_body(part, clip, prop_clip))),
            clip: Arc::clone(prop_clip),
        });
        let prop = prop.filter(|prop| !prop.model.parts().is_empty());
        Ok(Self { prop, warnings: model.warnings().to_vec(), ..Self::new(Arc::clone(clip), looping) })
    }

    /// Adds a prop.
    #[must_use]
    pub fn with_prop(self, model: Arc<Model>, clip: Arc<Clip>) -> Self {
        Self { prop: Some(Prop { model, clip }), ..self }
    }

    /// Adds a sound.
    #[must_use]
    pub fn with_sound(self, sound: impl Into<Arc<[u8]>>) -> Self {
        Self { sound: Some(sound.into()), ..self }
    }

    /// The memory that it takes without its textures.
    pub(super) fn bytes(&self) -> usize {
        let prop = self.prop.as_ref().map_or(0, |prop| prop.model.bytes() + prop.clip.bytes());
        self.clip.bytes() + prop + self.sound.as_ref().map_or(0, |sound| sound.len())
    }

    pub(super) fn with_textures(&self, replace: &mut impl FnMut(&Arc<Texture>) -> Arc<Texture>) -> Self {
        let mut emote = self.clone();
        if let Some(prop) = &mut emote.prop {
            prop.model = Arc::new(prop.model.with_textures(replace));
        }
        emote
    }
}

/// Known by its name, or by following the avatar's joints and none of the prop's.
fn is_reference_body(part: &ModelPart, avatar_clip: &Clip, prop_clip: &Clip) -> bool {
    let name = part.name.to_ascii_lowercase();
    let follows = |clip: &Clip| part.joints.iter().any(|&(joint, _)| clip.animates(joint));
    name.contains("_reference")
        || name.ends_with("_basemesh")
        || name.starts_with("m_mask_")
        || (follows(avatar_clip) && !follows(prop_clip))
}
