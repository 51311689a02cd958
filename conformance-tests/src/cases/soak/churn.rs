//! A crowd to which something random is done in every frame.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use throng_core::{
    AssetSource, Avatar, AvatarShape, Color, Crowd, EmoteChange, EmoteIntent, Event, Frame, HidingArea, Motion,
    Playback, Settings, Transform, View, Visibility,
};

use crate::cases::crowd::STEP;
use crate::dice::Dice;
use crate::failure::Checked;
use crate::fixtures::Wardrobe;

/// Small, so that it has to grow.
const FIRST_CAPACITY: u32 = 2048;
/// A little less than a crowd near the camera needs, so that some have to wait.
const VERTICES_PER_AVATAR: u32 = 1200;
const VIEW_SIZE: [u32; 2] = [96, 64];

const COMPACTION: &str = "compaction";
const GROWTH: &str = "growth";
const DETAIL: &str = "change of detail";
const FAILED_ITEM: &str = "failed item";
const FULL_GVB: &str = "full GVB";
const EMOTE: &str = "finished emote";
const FAILED_EMOTE: &str = "failed emote";
const UNSEEN: &str = "unseen avatar";

pub(super) struct Churn {
    pub(super) crowd: Crowd,
    wardrobe: Arc<Wardrobe>,
    avatars: Vec<(Avatar, AvatarShape)>,
    most_avatars: usize,
    awaited: BTreeSet<&'static str>,
}

impl Churn {
    pub(super) fn new(wardrobe: Arc<Wardrobe>, most_avatars: usize, loader_threads: usize) -> Self {
        let mut settings = Settings::default();
        (settings.gvb_vertices, settings.gvb_max_vertices) =
            (FIRST_CAPACITY, VERTICES_PER_AVATAR * most_avatars as u32);
        // Tight budgets spread each kind of work over several frames.
        (settings.defragment_moves, settings.instantiations_per_frame, settings.coarsenings_per_frame) = (8, 2, 2);
        (settings.loader_threads, settings.cache_bytes) = (loader_threads, 24 << 20);
        Self {
            crowd: Crowd::new(Arc::clone(&wardrobe) as Arc<dyn AssetSource>, settings),
            wardrobe,
            avatars: Vec::new(),
            most_avatars,
            awaited: [COMPACTION, GROWTH, DETAIL, FAILED_ITEM, FULL_GVB, EMOTE, FAILED_EMOTE, UNSEEN].into(),
        }
    }

    pub(super) fn step(&mut self, dice: &mut Dice) -> Checked<&Frame> {
        self.note_last_frame();
        if self.avatars.is_empty() || dice.percent(3) {
            self.move_camera(dice)?;
        }
        if self.avatars.len() < self.most_avatars && dice.percent(30) {
            let shape = self.wardrobe.outfit(dice);
            self.avatars.push((self.crowd.spawn(shape.clone(), Transform::at(place(dice)))?, shape));
        }
        while !self.avatars.is_empty() && dice.percent(50) {
            self.disturb(dice.below(self.avatars.len() as u32) as usize, dice)?;
        }
        Ok(self.crowd.update(if dice.percent(2) { dice.pick(&[0.0, 5.0]) } else { STEP }))
    }

    pub(super) fn dismiss_all(&mut self) -> Checked {
        Ok(self.avatars.drain(..).try_for_each(|(avatar, _)| self.crowd.despawn(avatar))?)
    }

    pub(super) fn what_never_happened(&self) -> Vec<&'static str> {
        self.awaited.iter().copied().collect()
    }

    fn move_camera(&mut self, dice: &mut Dice) -> Checked {
        // Few directions, because lavapipe may compile a shader again for each.
        let back = dice.pick(&[DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z]);
        let eye = DVec3::Y + back * dice.pick(&[1.0, 2.0, 4.0, 8.0, 16.0]);
        let mut views = vec![View::perspective(eye, DVec3::Y, 1.2, VIEW_SIZE)?];
        if dice.percent(30) {
            views.push(View::orthographic(DVec3::new(3.0, 9.0, 2.0), DVec3::ZERO, 6.0, 20.0, VIEW_SIZE)?.depth_only());
        }
        self.crowd.set_views(&views);
        let areas = (0..dice.below(2)).map(|_| HidingArea::new(place(dice), Vec3::splat(3.0)));
        self.crowd.set_hiding_areas(areas.collect());
        Ok(())
    }

    fn disturb(&mut self, index: usize, dice: &mut Dice) -> Checked {
        let (crowd, wardrobe, (avatar, shape)) = (&mut self.crowd, &self.wardrobe, self.avatars[index].clone());
        let mut dress = |shape: AvatarShape| {
            self.avatars[index].1 = shape.clone();
            crowd.dress(avatar, shape)
        };
        match dice.below(20) {
            0..3 => crowd.despawn(self.avatars.swap_remove(index).0),
            3 => dress(wardrobe.outfit(dice)),
            4..7 => {
                let donor = wardrobe.outfit(dice).wearables;
                // The crowd leaves out what is past its limit, so the list must not grow for ever.
                let kept = shape.wearables.iter().take(16).cloned().collect::<Vec<_>>();
                dress(shape.with_wearables(kept).with_wearable(dice.pick(&donor)))
            }
            7 => dress(shape.with_wearable(Wardrobe::bad_wearable(dice))),
            8 => dress(shape.with_hair_color(Color::new(dice.between(0.0, 1.0), 0.3, 0.2))),
            9..11 => crowd.play_emote(avatar, EmoteIntent::new(wardrobe.emote(dice))),
            11 => crowd.play_emote(avatar, EmoteIntent::new(wardrobe.emote(dice)).upper_body()),
            12 if dice.percent(50) => crowd.play_emote(avatar, EmoteIntent::new(Wardrobe::bad_emote(dice))),
            12 => crowd.stop_emote(avatar),
            13 => crowd.set_playback(avatar, dice.percent(30).then(|| Playback::emote(wardrobe.emote(dice)))),
            14 => {
                let reasons = [Visibility::HIDDEN, Visibility::FIRST_PERSON, Visibility::BLOCKED, Visibility::BANNED];
                crowd.set_visibility(avatar, dice.pick(&reasons))
            }
            15 | 16 => crowd.set_visibility(avatar, Visibility::SHOWN).and(crowd.set_motion(avatar, Motion::STILL)),
            17 => crowd.set_motion(avatar, Motion::new(Vec3::Z * dice.between(0.0, 10.0), dice.percent(80))),
            _ => crowd.set_transform(avatar, Transform::at(place(dice))),
        }?;
        Ok(())
    }

    fn note_last_frame(&mut self) {
        let stats = self.crowd.stats();
        let events = self.crowd.drain_events().into_iter().filter_map(|event| match event {
            Event::ItemFailed { .. } => Some(FAILED_ITEM),
            Event::WaitingForRoom(_) => Some(FULL_GVB),
            Event::Emote { change: EmoteChange::Finished, .. } => Some(EMOTE),
            Event::Emote { change: EmoteChange::Failed, .. } => Some(FAILED_EMOTE),
            _ => None,
        });
        let figures = [
            (stats.regions_moved > 0).then_some(COMPACTION),
            (stats.gvb_capacity > FIRST_CAPACITY).then_some(GROWTH),
            (stats.level_changes > 0).then_some(DETAIL),
            (stats.visible + stats.loading < stats.avatars).then_some(UNSEEN),
        ];
        for happened in events.chain(figures.into_iter().flatten()) {
            self.awaited.remove(happened);
        }
    }
}

fn place(dice: &mut Dice) -> DVec3 {
    Vec3::new(dice.signed(), 0.0, dice.signed()).as_dvec3() * 4.0
}
