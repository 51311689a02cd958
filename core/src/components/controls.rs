//! All of a host's components on one avatar, read and written together.

use specs::shred::ResourceId;
use specs::{Component, Entity, ReadStorage, SystemData, World, WriteStorage};

use super::attachments::{Attachments, HiddenParts};
use super::avatar::Description;
use super::course::Course;
use super::cues::Cues;
use super::descriptions::Descriptions;
use super::face::FacePose;
use super::ik::Ik;
use super::modifier::PoseModifier;
use super::playback::{AnimationLayers, LayerWeights, Playback, TimeScale};
use super::seed::Seed;
use super::transform::{Motion, Transform};
use super::visibility::Visibility;
use super::watched::component;
use crate::animation::{GaitClips, RootMotion};
use crate::asset::Palette;
use crate::backend::Highlight;
use crate::description::{AvatarShape, PbAvatarShape, Profile};

macro_rules! controls {
    ($($field:ident: $component:ident $(if $is_valid:expr)?,)*) => {
        /// What the host has set on an avatar. It is `None` where it has set nothing.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct AvatarInputs {
            /// Who it is, and what it is to wear.
            pub description: Description,
            /// Where it was put. [`Avatars::transform`](crate::Avatars::transform) says where a course has taken it.
            pub transform: Transform,
            /// How it moves.
            pub motion: Motion,
            $(#[doc = concat!("Its [`", stringify!($component), "`].")] pub $field: Option<$component>,)*
            /// Its modifier. Saved state has none.
            pub modifier: Option<PoseModifier>,
        }

        /// Those of the components that seldom change, and are plain data.
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub(crate) struct Controls {
            description: Description,
            $(pub(crate) $field: Option<$component>,)*
        }

        impl Controls {
            pub(crate) fn is_valid(&self) -> bool {
                true $($(&& self.$field.as_ref().is_none_or($is_valid))?)*
            }

            /// The systems have not used these either.
            pub(crate) fn drop_invalid(&mut self) {
                $($(self.$field = self.$field.take().filter($is_valid);)?)*
            }

            /// The weights take the place of those in the layers.
            pub(crate) fn into_inputs(mut self, transform: Transform, motion: Motion, weights: Option<&LayerWeights>) -> AvatarInputs {
                for (number, layer) in (0..AnimationLayers::MAX as u8).zip(self.layers.iter_mut().flat_map(|it| &mut it.0)) {
                    layer.weight = weights.and_then(|weights| weights.get(number)).unwrap_or(layer.weight);
                }
                AvatarInputs { description: self.description, transform, motion, $($field: self.$field,)* modifier: None }
            }
        }

        #[derive(SystemData)]
        pub(crate) struct ReadControls<'a> {
            pub(crate) descriptions: Descriptions<'a>,
            $(pub(crate) $field: ReadStorage<'a, $component>,)*
        }

        impl ReadControls<'_> {
            /// `None` for an entity with no description.
            pub(crate) fn of(&self, entity: Entity) -> Option<Controls> {
                let Descriptions { profiles, characters, shapes } = &self.descriptions;
                let description = (profiles.get(entity).cloned().map(Description::from))
                    .or_else(|| Some(characters.get(entity)?.clone().into()))
                    .or_else(|| Some(shapes.get(entity)?.clone().into()))?;
                Some(Controls { description, $($field: self.$field.get(entity).cloned(),)* })
            }
        }

        #[derive(SystemData)]
        pub(crate) struct WriteControls<'a> {
            profiles: WriteStorage<'a, Profile>,
            characters: WriteStorage<'a, PbAvatarShape>,
            shapes: WriteStorage<'a, AvatarShape>,
            $($field: WriteStorage<'a, $component>,)*
        }

        impl WriteControls<'_> {
            pub(crate) fn set(&mut self, entity: Entity, controls: &Controls) {
                let (profile, character, shape) = match &controls.description {
                    Description::Profile(profile) => (Some(profile), None, None),
                    Description::PbAvatarShape(character) => (None, Some(character), None),
                    Description::AvatarShape(shape) => (None, None, Some(shape)),
                };
                change(&mut self.profiles, entity, profile);
                change(&mut self.characters, entity, character);
                change(&mut self.shapes, entity, shape);
                $(change(&mut self.$field, entity, controls.$field.as_ref());)*
            }
        }
    };
}

controls! {
    seed: Seed,
    course: Course if Course::is_valid,
    playback: Playback if Playback::is_valid,
    layers: AnimationLayers if AnimationLayers::is_valid,
    time_scale: TimeScale if |scale: &TimeScale| scale.is_valid(),
    root_motion: RootMotion,
    locomotion: GaitClips,
    cues: Cues,
    ik: Ik if Ik::is_valid,
    face: FacePose if FacePose::is_valid,
    attachments: Attachments if Attachments::is_valid,
    hidden_parts: HiddenParts,
    palette: Palette if Palette::is_valid,
    highlight: Highlight if Highlight::is_valid,
    visibility: Visibility,
}

/// Writes a living entity's component only if it differs, since the systems act on every write.
#[inline]
pub(crate) fn change<C: Component + Clone + PartialEq>(
    storage: &mut WriteStorage<'_, C>,
    entity: Entity,
    value: Option<&C>,
) {
    match value {
        _ if component(storage, entity.id()) == value => {}
        Some(value) => _ = storage.insert(entity, value.clone()),
        None => _ = storage.remove(entity),
    }
}
