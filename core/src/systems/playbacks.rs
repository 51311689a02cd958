//! Playbacks and layers: following the host's components, and starting what has loaded.

use std::sync::Arc;

use specs::prelude::*;

use super::emote_control::EmoteControl;
use crate::animation::{ClipRole, Play};
use crate::components::{AnimationLayer, AnimationLayers, Playback};
use crate::loading::{AssetServer, Pending, Resolver, resolve_clip};
use crate::report::CrowdError;
use crate::resources::{Changes, SlotMap};
use crate::state::{PlaybackStage, RoleStorage, WornOutfit};

#[derive(SystemData)]
pub(super) struct ReadPlaybacks<'a> {
    slots: ReadExpect<'a, SlotMap>,
    playbacks: ReadStorage<'a, Playback>,
    layers: ReadStorage<'a, AnimationLayers>,
    changes: WriteExpect<'a, Changes>,
    emotes: EmoteControl<'a>,
}

impl ReadPlaybacks<'_> {
    pub(super) fn run(mut self) {
        let Changes { playbacks, layers, joined, .. } = &mut *self.changes;
        let (playbacks, layers) = (playbacks.read(&self.playbacks, joined), layers.read(&self.layers, joined));
        for (_, entity) in playbacks.into_iter().filter_map(|index| self.slots.at(index)) {
            match self.playbacks.get(entity) {
                Some(it) if !it.is_valid() => self.emotes.events.refuse(entity, CrowdError::InvalidPlayback),
                it => self.emotes.set_playback(entity, ClipRole::Playback, it.cloned().map(AnimationLayer::new)),
            }
        }
        for (_, entity) in layers.into_iter().filter_map(|index| self.slots.at(index)) {
            match self.layers.get(entity) {
                Some(layers) if !layers.is_valid() => self.emotes.events.refuse(entity, CrowdError::InvalidLayers),
                layers => follow_layers(&mut self.emotes, entity, layers.map_or(&[], |it| &it.0)),
            }
        }
    }
}

fn follow_layers(emotes: &mut EmoteControl<'_>, entity: Entity, layers: &[AnimationLayer]) {
    for (role, layer) in (0..).map(ClipRole::Layer).zip(layers) {
        let Some(active) = emotes.playbacks.of_role(entity, role).filter(|it| it.request.playback == layer.playback)
        else {
            emotes.set_playback(entity, role, Some(layer.clone()));
            continue;
        };
        let (request, is_playing) = (&mut active.request, active.stage == PlaybackStage::Playing);
        let has_new_shape = (request.mask, request.is_additive) != (layer.mask, layer.is_additive);
        (request.weight, request.mask, request.is_additive) = (layer.weight, layer.mask, layer.is_additive);
        if has_new_shape && is_playing {
            active.stage = PlaybackStage::Reloading;
            emotes.enqueue(entity);
        }
    }
    let change = emotes.animator(entity).set_weights(|layer| layers.get(usize::from(layer)).map(|it| it.weight));
    emotes.schedules.as_mut_slice()[entity.id() as usize].is_stale |= change > 0.0;
    let first_gone = ClipRole::Layer(layers.len() as u8);
    for role in emotes.playbacks.roles(entity).into_iter().filter(|&role| role >= first_gone) {
        emotes.set_playback(entity, role, None);
    }
}

/// Starts a dressed avatar's playback or layer, if it has loaded and its time has come.
pub(super) fn start_playback(
    emotes: &mut EmoteControl<'_>,
    server: &mut AssetServer,
    (entity, role): (Entity, ClipRole),
    worn: &WornOutfit,
) -> Result<(), Pending> {
    let Some(active) = emotes.playbacks.of_role(entity, role).filter(|it| it.stage != PlaybackStage::Playing) else {
        return Ok(());
    };
    let AnimationLayer { ref playback, weight, mask, is_additive } = active.request;
    // A layer waits in the animator, which hides it. The playback must not end the one before it yet.
    let is_early = role == ClipRole::Playback
        && active.stage != PlaybackStage::Reloading
        && playback.starts_at.is_some_and(|start| start > emotes.time.clock);
    if is_early && active.stage == PlaybackStage::Early {
        return Err(Pending);
    }
    let loaded = active.refs.retry(|refs| {
        let resolver = &mut Resolver::new(server, &mut emotes.events.items, &emotes.settings, refs);
        resolve_clip(resolver, &playback.clip, worn.shape.body_shape, worn.outfit.locomotion.rig())
    })?;
    if is_early {
        active.stage = PlaybackStage::Early;
        return Err(Pending);
    }
    let animator = &mut emotes.animators.as_mut_slice()[entity.id() as usize];
    let clip = loaded.as_ref().map(|loaded| {
        let looping = playback.looping.unwrap_or(loaded.looping);
        // A loop keeps time while it loads. Another clip is seen from its start, unless it has a time of its own.
        let since = playback.starts_at.or(looping.then_some(active.since)).unwrap_or(emotes.time.reached);
        let passed = (emotes.time.reached - since) * f64::from(playback.speed) * f64::from(animator.time_scale);
        let present = animator.track(role).filter(|_| active.stage == PlaybackStage::Reloading);
        let play = Play {
            looping,
            start: present.map_or(f64::from(playback.start) + passed, |track| track.time),
            speed: playback.speed,
            fade_seconds: playback.fade_seconds,
            weight: weight.clamp(0.0, 1.0),
            mask,
            is_additive,
            has_prop: loaded.prop.is_some(),
        };
        (Arc::clone(&loaded.clip), play)
    });
    animator.set_clip(role, clip);
    emotes.events.left_out(entity, &active.refs);
    (active.loaded, active.stage) = (loaded, PlaybackStage::Playing);
    emotes.note_change(entity);
    Ok(())
}
