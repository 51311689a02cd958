//! A backend for `bevy_picking`.

use bevy::camera::visibility::RenderLayers;
use bevy::picking::backend::ray::RayMap;
use bevy::picking::backend::{HitData, PointerHits};
use bevy::prelude::*;

use crate::crowd::ThrongCrowd;
use crate::math::{point, vector};

/// Tells of the first avatar under each pointer, and of those behind any that does not block. The hit's extra is
/// the [`Bone`](throng_core::Bone), if there is one.
pub(crate) fn pick(
    rays: If<Res<RayMap>>,
    cameras: Query<(&Camera, Option<&RenderLayers>), With<Camera3d>>,
    avatars: Query<(Option<&Pickable>, Option<&RenderLayers>)>,
    crowd: Res<ThrongCrowd>,
    mut output: If<MessageWriter<PointerHits>>,
) {
    for (id, ray) in rays.iter() {
        let Ok((camera, layers)) = cameras.get(id.camera) else { continue };
        let mut hits: Vec<(Entity, HitData)> = Vec::new();
        loop {
            let admits = |entity: Entity| {
                let (pickable, own) = avatars.get(entity).unwrap_or_default();
                pickable != Some(&Pickable::IGNORE)
                    && own.unwrap_or_default().intersects(layers.unwrap_or_default())
                    && hits.iter().all(|hit| hit.0 != entity)
            };
            let hit = crowd.pick_among(vector(ray.origin).into(), vector(*ray.direction).into(), |it| {
                crowd.entity(it).is_some_and(admits)
            });
            let Some((entity, hit)) = hit.and_then(|hit| Some((crowd.entity(hit.avatar)?, hit))) else { break };
            let mut data = HitData::new(id.camera, hit.distance as f32, Some(point(hit.point)), None);
            data.extra = hit.bone.map(|bone| std::sync::Arc::new(bone) as _);
            hits.push((entity, data));
            if avatars.get(entity).unwrap_or_default().0.is_none_or(|pickable| pickable.should_block_lower) {
                break;
            }
        }
        if !hits.is_empty() {
            output.write(PointerHits::new(id.pointer, hits, camera.order as f32));
        }
    }
}
