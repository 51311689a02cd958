//! The whole pipeline: a crowd in the built-in wardrobe makes the frames.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use throng_core::{
    AssetSource, Avatar, AvatarShape, BodyShape, Category, Crowd, EmoteIntent, Event, Motion, Playback, Settings,
    Transform, View,
};

use super::case::Cases;
use crate::failure::{Checked, require};
use crate::fixtures::Wardrobe;
use crate::likeness::Difference;
use crate::trial::Trial;

pub(super) const STEP: f32 = 1.0 / 30.0;

pub(super) fn add(cases: &mut Cases) {
    cases.exact("crowd/every-item", every_item);
    cases.exact("crowd/locomotion", locomotion);
    cases.exact("crowd/emotes", emotes);
    cases.exact("crowd/swaps", swaps);
    cases.exact("crowd/detail", detail);
    cases.exact("crowd/resend", resend);
}

/// A crowd in rows of a square, and the camera that looks at it.
pub(super) struct Gathering {
    pub(super) crowd: Crowd,
    pub(super) avatars: Vec<Avatar>,
    wardrobe: Arc<Wardrobe>,
    pub(super) origin: DVec3,
}

impl Gathering {
    pub(super) fn new(wardrobe: Arc<Wardrobe>, mut settings: Settings) -> Checked<Self> {
        (settings.loader_threads, settings.gvb_vertices) = (0, 1 << 14);
        let crowd = Crowd::new(Arc::clone(&wardrobe) as Arc<dyn AssetSource>, settings);
        let mut gathering = Self { crowd, avatars: Vec::new(), wardrobe, origin: DVec3::ZERO };
        gathering.look_from(DVec3::new(0.0, 3.0, 9.0), [96, 64]).map(|()| gathering)
    }

    /// At the middle of the front row.
    pub(super) fn look_from(&mut self, eye: DVec3, size: [u32; 2]) -> Checked {
        self.crowd.set_views(&[View::perspective(self.origin + eye, self.origin + DVec3::Y, 0.8, size)?]);
        Ok(())
    }

    pub(super) fn add(&mut self, shapes: Vec<AvatarShape>) -> Checked {
        let across = shapes.len().isqrt() + 1;
        for (index, shape) in shapes.into_iter().enumerate() {
            let place =
                DVec3::new((index % across) as f64 - (across - 1) as f64 / 2.0, 0.0, -((index / across) as f64));
            self.avatars.push(self.crowd.spawn(shape, Transform::at(self.origin + place))?);
        }
        Ok(())
    }

    pub(super) fn add_random(&mut self, trial: &mut Trial<'_>, count: usize) -> Checked {
        self.add((0..count).map(|_| self.wardrobe.outfit(&mut trial.dice)).collect())
    }

    /// Gives everybody an emote at a phase of their own.
    pub(super) fn dance(&mut self, trial: &mut Trial<'_>) -> Checked {
        for &avatar in &self.avatars {
            let playback = Playback::emote(self.wardrobe.emote(&mut trial.dice)).at(trial.dice.between(0.0, 2.0));
            self.crowd.set_playback(avatar, Some(playback.looping(true)))?;
        }
        Ok(())
    }

    /// Waits for what loads, then makes frames and checks what each draws, which must be everybody.
    pub(super) fn run(&mut self, trial: &mut Trial<'_>, frames: usize, step: f32) -> Checked {
        self.crowd.settle();
        for _ in 0..frames {
            let frame = self.crowd.update(step);
            trial.execute(frame)?;
            trial.check_drawn(frame)?;
            let (visible, all) = (self.crowd.stats().visible, self.avatars.len());
            require!(visible == all, "only {visible} of {all} avatars are drawn");
        }
        Ok(())
    }

    /// Dancers, seen from one place.
    pub(super) fn picture(mut self, trial: &mut Trial<'_>, count: usize, eye: DVec3, tolerance: Difference) -> Checked {
        self.look_from(eye, [480, 320])?;
        self.add_random(trial, count)?;
        self.dance(trial)?;
        self.run(trial, 2, STEP)?;
        trial.check_picture(0, tolerance).map(drop)
    }
}

fn party(trial: &mut Trial<'_>, settings: Settings, count: usize) -> Checked<Gathering> {
    let mut gathering = Gathering::new(trial.stock.wardrobe(), settings)?;
    gathering.add_random(trial, count).map(|()| gathering)
}

fn every_item(trial: &mut Trial<'_>) -> Checked {
    let mut gathering = Gathering::new(trial.stock.wardrobe(), Settings::exact())?;
    let mut items = gathering.wardrobe.catalog()?;
    items.retain(|item| item.category().is_some_and(|category| category != Category::BodyShape));
    items.sort_by(|a, b| a.urn.cmp(&b.urn));
    let dummies = items.iter().flat_map(|item| {
        let shapes = BodyShape::ALL.into_iter().filter(|&shape| item.fits(shape));
        shapes.map(|shape| AvatarShape::new(shape).with_wearable(item.urn.clone()))
    });
    gathering.add(dummies.collect())?;
    gathering.look_from(DVec3::new(0.0, 8.0, 25.0), [96, 64])?;
    gathering.dance(trial)?;
    gathering.run(trial, 1, STEP)?;
    let failure = gathering.crowd.drain_events().into_iter().find(|event| matches!(event, Event::ItemFailed { .. }));
    require!(failure.is_none(), "{failure:?}");
    Ok(())
}

fn locomotion(trial: &mut Trial<'_>) -> Checked {
    let mut gathering = party(trial, Settings::exact(), 4)?;
    (0..6).try_for_each(|_| {
        for &avatar in &gathering.avatars {
            let velocity = Vec3::new(0.0, 3.0 * trial.dice.signed(), trial.dice.between(0.0, 10.0));
            gathering.crowd.set_motion(avatar, Motion::new(velocity, trial.dice.percent(70)))?;
        }
        gathering.run(trial, 3, 0.1)
    })
}

/// Every emote, props included, from its fade in to its end.
fn emotes(trial: &mut Trial<'_>) -> Checked {
    let mut emotes = trial.stock.wardrobe().catalog()?;
    emotes.retain(|item| item.category().is_none());
    emotes.sort_by(|a, b| a.urn.cmp(&b.urn));
    let mut gathering = party(trial, Settings::exact(), emotes.len())?;
    gathering.run(trial, 1, STEP)?;
    let before = gathering.crowd.stats().pools.gvb_regions;
    for (&avatar, emote) in gathering.avatars.iter().zip(emotes) {
        gathering.crowd.play_emote(avatar, EmoteIntent::new(emote.urn.clone()))?;
    }
    gathering.run(trial, 3, STEP)?;
    require!(gathering.crowd.stats().pools.gvb_regions > before, "no emote brought a prop");
    gathering.run(trial, 5, 1.5)
}

fn swaps(trial: &mut Trial<'_>) -> Checked {
    let mut gathering = party(trial, Settings::exact(), 5)?;
    (0..16).try_for_each(|_| {
        let (avatar, outfit) = (trial.dice.pick(&gathering.avatars), gathering.wardrobe.outfit(&mut trial.dice));
        gathering.crowd.dress(avatar, outfit)?;
        gathering.run(trial, 1, STEP)
    })
}

/// The camera backs away and returns, through every level of detail, joint tier and pose rate.
fn detail(trial: &mut Trial<'_>) -> Checked {
    let mut gathering = party(trial, Settings::default(), 6)?;
    gathering.dance(trial)?;
    let mut rented = Vec::new();
    for distance in [4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 32.0, 4.0] {
        gathering.look_from(DVec3::new(0.0, 1.5, distance), [320, 240])?;
        gathering.run(trial, 3, STEP)?;
        rented.push(gathering.crowd.stats().pools.gvb_vertices);
    }
    require!(rented[6] < rented[0] / 2, "the vertices in use did not fall with distance: {rented:?}");
    Ok(())
}

/// What a host does after losing its device.
fn resend(trial: &mut Trial<'_>) -> Checked {
    let mut gathering = party(trial, Settings::default(), 5)?;
    gathering.dance(trial)?;
    (0..3).try_for_each(|_| {
        gathering.run(trial, 2, STEP)?;
        // The backend never sees this frame.
        gathering.crowd.update(STEP);
        gathering.crowd.resend();
        Ok(())
    })
}
