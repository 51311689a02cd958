//! A clip for the avatar, with its prop and sound.

use std::sync::Arc;

use super::{Model, ModelPart, Texture};
use crate::animation::Clip;
use crate::base::AssetError;

const AVATAR: &str = "_avatar";
const PROP: &str = "_prop";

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
    /// moves the file's meshes, in any case. In a name that has both words, the later one counts. With no `…_avatar`,
    /// it is the clip that moves the most, since exports often keep a leftover T-pose. Reference bodies are left out.
    pub fn from_model(model: &Model, looping: bool) -> Result<Self, AssetError> {
        let clip = usual_clip(model)?;
        Ok(Self::of_clips(model, clip, prop_clips(model, clip).next_back(), looping))
    }

    /// Takes one of a file's clips by its name, in any case. `Toss_Avatar` brings the prop that `Toss_Prop` moves.
    ///
    /// # Errors
    /// A name that no clip has. The error lists the names.
    pub fn from_clip(model: &Model, name: &str, looping: bool) -> Result<Self, AssetError> {
        let (clips, lower) = (model.clips(), name.to_lowercase());
        let exact = clips.iter().find(|clip| clip.name() == name);
        let Some(clip) = exact.or_else(|| clips.iter().find(|clip| clip.name().to_lowercase() == lower)) else {
            let names: Vec<_> = clips.iter().map(|clip| clip.name()).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let cause = format!("no clip is named {name:.256}; it has {known:.4000}");
            return Err(AssetError::invalid(model.name(), cause));
        };
        let twin = lower.strip_suffix(AVATAR).map(|stem| format!("{stem}{PROP}"));
        let is_usual = Arc::ptr_eq(clip, usual_clip(model)?);
        let prop_clip = prop_clips(model, clip)
            .find(|other| Some(other.name().to_lowercase()) == twin)
            .or_else(|| prop_clips(model, clip).next_back().filter(|_| is_usual));
        Ok(Self::of_clips(model, clip, prop_clip, looping))
    }

    fn of_clips(model: &Model, clip: &Arc<Clip>, prop_clip: Option<&Arc<Clip>>, looping: bool) -> Self {
        let prop = prop_clip.map(|prop_clip| Prop {
            model: Arc::new(model.with_only(|part| !is_reference_body(part, clip, prop_clip)).untinted()),
            clip: Arc::clone(prop_clip),
        });
        let prop = prop.filter(|prop| !prop.model.parts().is_empty());
        Self { prop, warnings: model.warnings().to_vec(), ..Self::new(Arc::clone(clip), looping) }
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

fn usual_clip(model: &Model) -> Result<&Arc<Clip>, AssetError> {
    let clips = model.clips();
    let others = clips.iter().rev().filter(|clip| role(clip) != Some(PROP));
    (clips.iter().rfind(|clip| role(clip) == Some(AVATAR)))
        .or_else(|| others.max_by_key(|clip| clip.moving_channel_count()))
        .or(clips.first())
        .ok_or_else(|| AssetError::invalid(model.name(), "an emote needs a clip, and this has none"))
}

fn prop_clips<'a>(model: &'a Model, avatar_clip: &'a Arc<Clip>) -> impl DoubleEndedIterator<Item = &'a Arc<Clip>> {
    model.clips().iter().filter(move |clip| role(clip) == Some(PROP) && !Arc::ptr_eq(clip, avatar_clip))
}

/// The word that says whose clip it is. A whole word counts for more than the start of one, as in `_propeller`.
fn role(clip: &Clip) -> Option<&'static str> {
    let name = clip.name().to_ascii_lowercase();
    let rank = |word: &'static str| {
        let is_whole = |at: usize| !name[at + word.len()..].starts_with(char::is_alphabetic);
        name.match_indices(word).map(|(at, _)| (is_whole(at), at, word)).max()
    };
    rank(AVATAR).max(rank(PROP)).map(|(_, _, word)| word)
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

#[cfg(test)]
mod tests {
    use glam::{Mat4, Vec3};

    use super::*;
    use crate::animation::{ClipBuilder, Interpolation, JointTransform, SkeletonBuilder};
    use crate::asset::{Material, MeshBuilder, ModelBuilder};
    use crate::base::Limits;

    const HIPS: usize = 0;
    const BALL: usize = 1;

    /// Each clip and each part is named, and belongs to one joint.
    fn model(clips: &[(&str, usize)], parts: &[(&str, usize)]) -> Result<Model, AssetError> {
        let (limits, mut joints) = (Limits::default(), SkeletonBuilder::new("wave.glb"));
        for name in ["Avatar_Hips", "Ball"] {
            joints.joint(name, None, JointTransform::IDENTITY);
        }
        let skeleton = Arc::new(joints.build(&limits)?);
        let mut model = ModelBuilder::new("wave.glb", Arc::clone(&skeleton));
        for &(name, joint) in clips {
            let clip = ClipBuilder::new(name, Arc::clone(&skeleton));
            let clip = clip.translation(joint, Interpolation::Linear, vec![0.0, 1.0], vec![Vec3::ZERO, Vec3::Y]);
            model = model.clip(clip.build(&limits, &mut Vec::new())?);
        }
        for &(name, joint) in parts {
            let mesh = MeshBuilder::new(name, Vec3::AXES.map(Into::into).into());
            model = model.part(name, mesh, Arc::new(Material::new(name)), vec![(joint, Mat4::IDENTITY)]);
        }
        model.build(&limits)
    }

    fn emote(clips: &[(&str, usize)], parts: &[(&str, usize)]) -> Result<Emote, AssetError> {
        Emote::from_model(&model(clips, parts)?, false)
    }

    #[test]
    fn a_clip_is_chosen_by_name_and_brings_its_own_prop() {
        let clips = ["A_Avatar", "A_Prop", "Run", "B_Avatar", "Ball_Prop"].map(|name| (name, BALL));
        let model = model(&clips, &[("ball", BALL)]).unwrap();
        for (asked, avatar, prop) in [
            ("a_avatar", "A_Avatar", Some("A_Prop")),
            ("Run", "Run", None),
            ("B_Avatar", "B_Avatar", Some("Ball_Prop")),
        ] {
            let emote = Emote::from_clip(&model, asked, false).unwrap();
            assert_eq!((emote.clip.name(), emote.prop.as_ref().map(|prop| prop.clip.name())), (avatar, prop));
        }
        let error = Emote::from_clip(&model, "Walk", false).unwrap_err();
        assert_eq!(error.cause(), "no clip is named Walk; it has A_Avatar, A_Prop, Run, B_Avatar, Ball_Prop");
    }

    #[test]
    fn clips_are_told_apart_in_any_order_and_case() {
        for (names, avatar, prop) in [
            (&["Only_Prop"][..], "Only_Prop", None),
            (&["A_PROP", "A_avatar"], "A_avatar", Some("A_PROP")),
            (&["A_Avatar", "B_Avatar", "A_Prop", "B_Prop"], "B_Avatar", Some("B_Prop")),
            (&["A_Prop", "Take 1"], "Take 1", Some("A_Prop")),
            (&["My_Avatar_Jig_Avatar", "My_Avatar_Jig_Prop"], "My_Avatar_Jig_Avatar", Some("My_Avatar_Jig_Prop")),
            (&["A_Prop_Gag_Prop.001", "A_Prop_Gag_Avatar.001"], "A_Prop_Gag_Avatar.001", Some("A_Prop_Gag_Prop.001")),
            (&["A_Avatar_Propeller", "A_Prop_Propeller"], "A_Avatar_Propeller", Some("A_Prop_Propeller")),
            (&["Take 1", "Take 2"], "Take 1", None),
        ] {
            let clips: Vec<_> = names.iter().map(|&name| (name, BALL)).collect();
            let emote = emote(&clips, &[("ball", BALL)]).unwrap();
            assert_eq!((emote.clip.name(), emote.prop.as_ref().map(|prop| prop.clip.name())), (avatar, prop));
        }
    }

    #[test]
    fn reference_bodies_are_not_part_of_the_prop() {
        let clips = [("A_Avatar", HIPS), ("A_Prop", BALL)];
        let parts = [
            ("Body_Reference", BALL),
            ("M_uBody_BaseMesh", BALL),
            ("M_Mask_Eyes", BALL),
            ("dummy", HIPS),
            ("ball", BALL),
        ];
        let prop = emote(&clips, &parts).unwrap().prop.unwrap();
        assert!(prop.model.parts().iter().map(|part| &part.name).eq(["ball"]));
        assert!(emote(&clips, &parts[..4]).unwrap().prop.is_none());
    }

    #[test]
    fn a_prop_takes_no_tint() {
        let prop = emote(&[("A_Avatar", HIPS), ("A_Prop", BALL)], &[("chair", BALL)]).unwrap().prop.unwrap();
        assert_eq!(prop.model.parts()[0].material.tint(), None);
    }

    #[test]
    fn a_file_with_no_clip_is_refused_by_name() {
        assert_eq!(emote(&[], &[("ball", BALL)]).unwrap_err().asset(), "wave.glb");
    }
}
