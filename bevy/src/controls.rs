//! The components that say what an avatar does. Each reaches the crowd when it changes, and is undone when it goes.

use bevy::prelude::*;
use throng_core::{
    AnimationLayer, Attachment, Avatar as Member, Course, CrowdError, Cues, EmoteIntent, FacePose, GaitClips,
    HiddenParts, Highlight, Ik, Motion, Palette, Playback, Urn, UrnError,
};

use crate::assets::AvatarAsset;
use crate::avatar::Membership;
use crate::crowd::ThrongCrowd;
use crate::math::vector;

/// Plays a clip in place of locomotion. Changing it fades to another.
#[derive(Component, Clone, Debug)]
pub struct AvatarAnimation {
    clip: Clip,
    /// Keeps it loaded.
    _asset: Option<Handle<AvatarAsset>>,
    start: Option<f32>,
    speed: Option<f32>,
}

#[derive(Clone, Debug)]
enum Clip {
    Given(Playback),
    Misnamed(UrnError),
    Random(u64),
}

impl AvatarAnimation {
    /// Any playback, with its timing and fade.
    pub fn new(playback: Playback) -> Self {
        Self::of(Clip::Given(playback))
    }

    /// An emote from the plugin's sources, by its URN or by a name such as `dance`. It loops.
    pub fn emote(name: &str) -> Self {
        Self::of(
            Urn::emote(name).map_or_else(Clip::Misnamed, |emote| Clip::Given(Playback::emote(emote).looping(true))),
        )
    }

    /// Some emote from those sources, from some point of it. It loops. The same seed gives the same one.
    pub fn random(seed: u64) -> Self {
        Self::of(Clip::Random(seed)).at((seed.wrapping_mul(0x9e37_79b9) % 4096) as f32 / 1024.0)
    }

    /// The one clip of a file that the asset server loads, or that with a name. Any humanoid can play it. It loops.
    pub fn from_asset(asset: Handle<AvatarAsset>, name: Option<&str>) -> Self {
        Self { _asset: Some(asset.clone()), ..Self::new(Playback::emote(AvatarAsset::clip_urn(&asset, name))) }
    }

    /// Starts this many seconds into the clip.
    #[must_use]
    pub fn at(self, seconds: f32) -> Self {
        Self { start: Some(seconds), ..self }
    }

    /// Plays at a multiple of the normal speed.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    fn of(clip: Clip) -> Self {
        Self { clip, _asset: None, start: None, speed: None }
    }

    fn playback(&self, crowd: &mut ThrongCrowd) -> Option<Playback> {
        let playback = match &self.clip {
            Clip::Given(playback) => playback.clone(),
            Clip::Random(seed) => Playback::emote(crowd.outfits().emote(0, *seed)?).looping(true),
            Clip::Misnamed(error) => {
                warn!("an avatar's animation has no usable name: {error}");
                return None;
            }
        };
        Some(self.speed.into_iter().fold(self.start.into_iter().fold(playback, Playback::at), Playback::with_speed))
    }
}

/// How an avatar moves, which picks its gait and paces its steps. It does not change the `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct AvatarMotion {
    /// In the world, in metres a second.
    pub velocity: Vec3,
    /// Whether its feet are on something.
    pub grounded: bool,
}

impl AvatarMotion {
    /// Moving over the ground.
    pub fn walking(velocity: Vec3) -> Self {
        Self { velocity, grounded: true }
    }
}

/// Many avatars change theirs in every frame, so they go to the crowd together.
fn pass_motions(
    changed: Query<(&Membership, &AvatarMotion), Or<(Changed<AvatarMotion>, Changed<Membership>)>>,
    mut removed: RemovedComponents<AvatarMotion>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    let stopped: Vec<_> = removed.read().filter_map(|entity| Some((crowd.avatar(entity)?, Motion::STILL))).collect();
    let motions =
        changed.iter().filter_map(|(member, it)| Some((member.0?, Motion::new(vector(it.velocity), it.grounded))));
    crowd
        .set_motions(stopped.into_iter().chain(motions))
        .unwrap_or_else(|error| warn_once!("an avatar's motion is not used: {error}"));
}

trait Control: Component {
    fn set(control: Option<&Self>, crowd: &mut ThrongCrowd, member: Member) -> Result<(), CrowdError>;
}

impl Control for AvatarAnimation {
    fn set(control: Option<&Self>, crowd: &mut ThrongCrowd, member: Member) -> Result<(), CrowdError> {
        let playback = control.and_then(|animation| animation.playback(crowd));
        crowd.set_playback(member, playback)
    }
}

fn pass_on<C: Control>(
    changed: Query<(Entity, &C), Or<(Changed<C>, Changed<Membership>)>>,
    mut removed: RemovedComponents<C>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    for (entity, control) in
        removed.read().map(|entity| (entity, None)).chain(changed.iter().map(|(entity, it)| (entity, Some(it))))
    {
        if let Some(Err(error)) = crowd.avatar(entity).map(|member| C::set(control, &mut crowd, member)) {
            warn!("avatar {entity}: {error}");
        }
    }
}

macro_rules! controls {
    ($($(#[$doc:meta])* $name:ident($inner:ty) => $set:expr;)*) => {
        $(
            $(#[$doc])*
            #[derive(Component, Clone, Debug, Deref, DerefMut)]
            pub struct $name(pub $inner);

            impl Control for $name {
                fn set(control: Option<&Self>, crowd: &mut ThrongCrowd, member: Member) -> Result<(), CrowdError> {
                    let set: fn(&mut throng_core::Crowd, Member, Option<$inner>) -> _ = $set;
                    set(crowd, member, control.map(|it| it.0.to_owned()))
                }
            }
        )*

        pub(crate) fn systems() -> bevy::ecs::schedule::ScheduleConfigs<bevy::ecs::system::ScheduleSystem> {
            (pass_motions, pass_on::<AvatarAnimation>, $(pass_on::<$name>),*).chain()
        }
    };
}

controls! {
    /// Plays an emote over locomotion, with its events, each time that it is inserted or changed. Removing it stops that.
    AvatarEmote(EmoteIntent) => |crowd, member, it| crowd.play_emote(member, it.unwrap_or_else(EmoteIntent::stop));
    /// Moves the avatar by itself. The entity's `Transform` stays where it is, and `ThrongCrowd` knows where the avatar is.
    AvatarCourse(Course) => throng_core::Crowd::set_course;
    /// Clips over everything else, from the lowest.
    AvatarLayers(Vec<AnimationLayer>) => |crowd, member, it| crowd.set_layers(member, it.into_iter().flatten());
    /// The avatar's own clips for standing, walking, running and jumping.
    AvatarLocomotion(GaitClips) => throng_core::Crowd::set_locomotion;
    /// Pauses, slows or speeds up one avatar.
    AvatarTimeScale(f32) => |crowd, member, it| crowd.set_time_scale(member, it.unwrap_or(1.0));
    /// Makes its idling and its steps the same wherever it is spawned. Removing it changes nothing.
    AvatarSeed(u64) => |crowd, member, it| it.map_or(Ok(()), |seed| crowd.set_seed(member, seed));
    /// Morph weights, expressions and gaze.
    AvatarFace(FacePose) => throng_core::Crowd::set_face;
    /// Goals for the head, the hands and the feet.
    AvatarIk(Ik) => throng_core::Crowd::set_ik;
    /// Which markers and footsteps become events.
    AvatarCues(Cues) => throng_core::Crowd::set_cues;
    /// Team colours and prints.
    AvatarPalette(Palette) => |crowd, member, it| crowd.set_palette(member, it.unwrap_or_default());
    /// A line round the avatar, or a fill.
    AvatarHighlight(Highlight) => throng_core::Crowd::set_highlight;
    /// Models on its joints, which are drawn with it and so cost far less than an [`AvatarSocket`](crate::AvatarSocket).
    AvatarAttachments(Vec<Attachment>) => |crowd, member, it| crowd.set_attachments(member, it.into_iter().flatten());
    /// The parts of its models that are left off.
    AvatarHiddenParts(HiddenParts) => |crowd, member, it| crowd.set_hidden_parts(member, it.unwrap_or_default());
}
