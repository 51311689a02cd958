//! The crowd behind the entities, and its frame.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use throng_core::{AssetSource, Avatar as Member, Crowd, RandomOutfits, Settings, Style};

use crate::link::Link;

/// The crowd behind the entities. It dereferences to [`Crowd`], for queries, settings and the shared clock.
///
/// Leave spawning, transforms, views and updates to the plugin.
#[derive(Resource, Deref, DerefMut)]
pub struct ThrongCrowd {
    #[deref]
    pub(crate) crowd: Crowd,
    pub(crate) members: EntityHashMap<Member>,
    pub(crate) entities: HashMap<Member, Entity>,
    source: Arc<dyn AssetSource>,
    /// Listing a source may be slow, so it waits for the first random avatar.
    outfits: Option<RandomOutfits>,
}

/// The cel parameters and the outline. Its light and its fog are not used: those come from Bevy's.
#[derive(Resource, Clone, Copy, Debug, Deref, DerefMut)]
pub struct CrowdStyle(pub Style);

impl Default for CrowdStyle {
    /// Darker in shade than Throng's own, because tone mapping lightens it, and in shadow to suit Bevy's meshes.
    fn default() -> Self {
        let mut style = Style::default();
        (style.first_shade.color, style.second_shade.color) =
            (0.7 * style.first_shade.color, 0.6 * style.second_shade.color);
        style.shadow_light = 0.35;
        Self(style)
    }
}

impl ThrongCrowd {
    pub(crate) fn new(source: Arc<dyn AssetSource>, settings: Settings) -> Self {
        let (members, entities, outfits) = Default::default();
        Self { crowd: Crowd::new(Arc::clone(&source), settings), members, entities, source, outfits }
    }

    /// What the crowd calls an entity. It has a name from the end of the frame in which its description was at hand.
    pub fn avatar(&self, entity: Entity) -> Option<Member> {
        self.members.get(&entity).copied()
    }

    /// The entity of one of the crowd's avatars.
    pub fn entity(&self, avatar: Member) -> Option<Entity> {
        self.entities.get(&avatar).copied()
    }

    pub(crate) fn forget_outfits(&mut self) {
        self.outfits = None;
    }

    pub(crate) fn outfits(&mut self) -> &RandomOutfits {
        self.outfits.get_or_insert_with(|| {
            RandomOutfits::new(
                &self.source.catalog().inspect_err(|error| warn!("no random outfits: {error}")).unwrap_or_default(),
            )
        })
    }
}

pub(crate) fn update_crowd(mut crowd: ResMut<ThrongCrowd>, style: Res<CrowdStyle>, time: Res<Time>, link: Res<Link>) {
    if let vertices @ 1.. = link.max_gvb_vertices.swap(0, Relaxed) {
        let settings = crowd.settings().within(vertices);
        crowd.set_settings(settings);
    }
    if link.wants_everything.swap(false, Relaxed) {
        crowd.resend();
    }
    crowd.set_style(style.0);
    crowd.update(time.delta_secs());
}
