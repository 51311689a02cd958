//! What makes an entity an avatar, and how its look and visibility reach the crowd.

use std::collections::HashSet;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use throng_core::{AvatarShape, BodyShape, Description};

use crate::assets::AvatarAsset;
use crate::crowd::ThrongCrowd;
use crate::layers::LayerBits;
use crate::packs::OpenPacks;

/// Makes an entity an avatar. Its feet are at its `Transform`, and unrotated it faces +Z, as a glTF model does.
///
/// It appears once its outfit has loaded. Changing the component dresses it anew.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, Membership, Placed)]
pub struct Avatar(Look);

#[derive(Clone, Debug)]
enum Look {
    Random(u64),
    Described(Box<Description>),
    Asset(Handle<AvatarAsset>),
}

/// Its name in the crowd, once it has one.
#[derive(Component, Default)]
pub(crate) struct Membership(pub(crate) Option<throng_core::Avatar>);

/// What the crowd was last told of its `GlobalTransform`.
#[derive(Component, Default)]
pub(crate) struct Placed {
    pub(crate) sent: Option<throng_core::Transform>,
    /// Whether a course may have taken it from there.
    pub(crate) has_strayed: bool,
}

impl Avatar {
    /// Someone in clothes from the plugin's sources. The same seed gives the same person.
    pub fn random(seed: u64) -> Self {
        Self(Look::Random(seed))
    }

    /// From an `AvatarShape`, a `Profile` or a `PbAvatarShape`.
    pub fn new(description: impl Into<Description>) -> Self {
        Self(Look::Described(Box::new(description.into())))
    }

    /// From a profile or a body, such as a VRM file, that the asset server loads.
    pub fn from_asset(asset: Handle<AvatarAsset>) -> Self {
        Self(Look::Asset(asset))
    }

    /// `None` while its asset is loading.
    fn description(&self, crowd: &mut ThrongCrowd, assets: &Assets<AvatarAsset>) -> Option<Description> {
        Some(match &self.0 {
            Look::Random(seed) => crowd.outfits().avatar(0, *seed).into(),
            Look::Described(description) => (**description).clone(),
            Look::Asset(handle) => match assets.get(handle)? {
                AvatarAsset::Profile(profile) => (**profile).clone().into(),
                AvatarAsset::Model(_) => {
                    AvatarShape::new(BodyShape::Male).with_body(AvatarAsset::body_urn(handle)).into()
                }
            },
        })
    }
}

/// Observes the removal of [`Avatar`], and the addition of `Disabled`.
pub(crate) fn dismiss<E: EntityEvent, C: Component>(
    event: On<E, C>,
    mut memberships: Query<&mut Membership, Allow<Disabled>>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    let entity = event.event_target();
    let Some(member) = crowd.members.remove(&entity) else { return };
    crowd.entities.remove(&member);
    memberships.get_mut(entity).into_iter().for_each(|mut membership| membership.0 = None);
    // The host may have removed it from the crowd already.
    _ = crowd.despawn(member);
}

/// One that was disabled joins afresh, since no system has seen its changes.
pub(crate) fn readmit(removal: On<Remove, Disabled>, mut avatars: Query<&mut Avatar, Allow<Disabled>>) {
    avatars.get_mut(removal.entity).into_iter().for_each(|mut avatar| avatar.set_changed());
}

/// Spawns and dresses those that are new or changed, or whose asset is.
pub(crate) fn dress(
    mut avatars: Query<(Entity, Ref<Avatar>, &mut Membership)>,
    changed: Query<Entity, Changed<Avatar>>,
    mut changes: MessageReader<AssetEvent<AvatarAsset>>,
    assets: Res<Assets<AvatarAsset>>,
    packs: Res<OpenPacks>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    let arrived = changes.read().filter_map(|change| match *change {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(id),
        _ => None,
    });
    let (arrived, mut due): (HashSet<_>, Vec<_>) = (arrived.collect(), changed.iter().collect());
    // This does not run while a pack opens, and so may have missed some arrivals.
    if !arrived.is_empty() || packs.is_changed() {
        let has_arrived = |avatar: &Avatar| matches!(&avatar.0, Look::Asset(handle) if packs.is_changed() || arrived.contains(&handle.id()));
        due.extend(
            avatars
                .iter()
                .filter(|(_, avatar, _)| !avatar.is_changed() && has_arrived(avatar))
                .map(|(entity, ..)| entity),
        );
    }
    let mut due = avatars.iter_many_mut(due);
    while let Some((entity, avatar, mut membership)) = due.fetch_next() {
        let Some(description) = avatar.description(&mut crowd, &assets) else { continue };
        let done = match membership.0 {
            Some(member) => crowd.dress(member, description),
            None => crowd.spawn(description, throng_core::Transform::IDENTITY).map(|member| {
                membership.0 = Some(member);
                crowd.members.insert(entity, member);
                crowd.entities.insert(member, entity);
            }),
        };
        done.unwrap_or_else(|error| warn!("avatar {entity}: {error}"));
    }
}

pub(crate) fn show(
    avatars: Query<(&Membership, &InheritedVisibility, Option<&RenderLayers>, Has<NotShadowCaster>)>,
    changed: Query<
        Entity,
        (
            With<Avatar>,
            Or<(Changed<InheritedVisibility>, Changed<RenderLayers>, Added<NotShadowCaster>, Changed<Membership>)>,
        ),
    >,
    mut lost_layers: RemovedComponents<RenderLayers>,
    mut casting_again: RemovedComponents<NotShadowCaster>,
    mut bits: ResMut<LayerBits>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    let removed: EntityHashSet = lost_layers.read().chain(casting_again.read()).collect();
    for (membership, inherited, layers, has_no_shadow) in avatars.iter_many(changed.iter().chain(removed)) {
        let mut visibility = throng_core::Visibility::SHOWN;
        (visibility.hidden, visibility.no_shadow, visibility.layers) =
            (!inherited.get(), has_no_shadow, bits.mask(layers));
        // It fails only for one that the host has removed from the crowd.
        _ = membership.0.map(|member| crowd.set_visibility(member, visibility));
    }
}
