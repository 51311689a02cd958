//! The crowd's events as Bevy's. Those about an avatar reach observers of its entity, and are messages as well.

use std::sync::Arc;

use bevy::prelude::*;
use throng_core::{AssetError, Bone, EmoteChange, Event as Happening, Urn};

use crate::assets::LoadedModels;
use crate::crowd::ThrongCrowd;
use crate::math::point;
use crate::packs::OpenPacks;

/// An item is missing, unfit or broken, and is left out. It comes once, however many avatars ask for it.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ItemFailed {
    /// The item.
    pub item: Urn,
    /// Why it failed.
    pub error: AssetError,
}

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(EntityEvent, Message, Clone, Debug)]
            #[non_exhaustive]
            pub struct $name {
                /// The avatar.
                pub entity: Entity,
                $($(#[$field_doc])* pub $field: $type,)*
            }
        )*

        pub(crate) fn register(app: &mut App) {
            app.add_message::<ItemFailed>()$(.add_message::<$name>())*;
        }
    };
}

events! {
    /// An avatar has appeared, or now wears its latest description.
    AvatarReady {}
    /// An avatar goes without a body, wearable, attachment or clip that it asked for.
    ItemLeftOut {
        /// The item.
        item: Urn,
        /// Why it failed.
        error: AssetError,
    }
    /// An [`AvatarEmote`](crate::AvatarEmote) has reached a stage of its life.
    EmoteChanged {
        /// The emote.
        emote: Urn,
        /// What happened.
        change: EmoteChange,
    }
    /// An emote's sound begins. The plugin plays none.
    SoundStarted {
        /// The sound file.
        sound: Arc<[u8]>,
        /// Whether it repeats until it is stopped.
        looping: bool,
    }
    /// That sound is over.
    SoundStopped {}
    /// A clip has passed a marker of the avatar's [`AvatarCues`](crate::AvatarCues).
    MarkerPassed {
        /// The clip.
        clip: Urn,
        /// The marker's name.
        name: Arc<str>,
    }
    /// A foot has come down, of an avatar whose [`AvatarCues`](crate::AvatarCues) ask for that.
    FootLanded {
        /// Which foot.
        foot: Bone,
        /// Where it is in the world.
        position: Vec3,
    }
}

pub(crate) fn deliver(mut crowd: ResMut<ThrongCrowd>, mut commands: Commands) {
    // One that has just been despawned has no entity left to tell.
    macro_rules! tell {
        ($avatar:ident, $name:ident { $($fields:tt)* }) => {
            if let Some(entity) = crowd.entity($avatar) {
                let event = $name { entity, $($fields)* };
                commands.write_message(event.clone()).trigger(event);
            }
        };
    }
    for happening in crowd.drain_events() {
        match happening {
            Happening::Ready(avatar) => tell!(avatar, AvatarReady {}),
            Happening::Emote { avatar, emote, change } => tell!(avatar, EmoteChanged { emote, change }),
            Happening::SoundStarted { avatar, sound, looping } => tell!(avatar, SoundStarted { sound, looping }),
            Happening::SoundStopped(avatar) => tell!(avatar, SoundStopped {}),
            Happening::Marker { avatar, clip, name } => tell!(avatar, MarkerPassed { clip, name }),
            Happening::FootLanded { avatar, foot, position } => {
                tell!(avatar, FootLanded { foot, position: point(position) })
            }
            Happening::ItemFailed { item, error } | Happening::LeftOut { item, error, .. }
                if LoadedModels::is_waiting(&item, &error) || OpenPacks::is_waiting(&error) => {}
            Happening::LeftOut { avatar, item, error } => tell!(avatar, ItemLeftOut { item, error }),
            Happening::ItemFailed { item, error } => {
                warn!("{error}");
                commands.write_message(ItemFailed { item, error });
            }
            Happening::ItemWarning { item, warning } => info!("{item}: {warning}"),
            Happening::WaitingForRoom(_) => warn_once!("some avatars are not drawn, because the vertex buffer is full"),
            Happening::InvalidInput { error, .. } => warn!("the crowd did not use a value: {error}"),
            _ => {}
        }
    }
}
