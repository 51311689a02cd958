//! Thousands of frames of everything at once.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use throng_core::EmoteChange::{Cancelled, Continued, Failed, TimedOut};
use throng_core::glam::Vec3;
use throng_core::*;

use crate::kit::*;

struct Life {
    scene: Scene,
    random: ChaCha8Rng,
    /// Each avatar, with what it was last told to wear.
    avatars: Vec<(Avatar, AvatarShape)>,
}

impl Life {
    fn item(&mut self, choices: &[&str]) -> Urn {
        urn(if self.random.random_bool(0.05) { "nothing" } else { choices.choose(&mut self.random).unwrap() })
    }

    fn shape(&mut self) -> AvatarShape {
        let body = *BodyShape::ALL.choose(&mut self.random).unwrap();
        AvatarShape::new(body).with_wearables((0..self.random.random_range(0..4)).map(|_| self.item(&WEARABLES)))
    }

    fn place(&mut self) -> Transform {
        at(self.random.random_range(-4.0..4.0), 8.0 - self.random.random_range(0.0..5.5_f64).exp())
    }

    fn act(&mut self) {
        if self.avatars.len() < self.random.random_range(1..200) / 5 + 1 && self.random.random_bool(0.3) {
            let (shape, place) = (self.shape(), self.place());
            return self.avatars.push((self.scene.crowd.spawn(shape.clone(), place).unwrap(), shape));
        }
        let Some(index) = self.random.random::<u32>().checked_rem(self.avatars.len() as u32) else { return };
        let (shape, place, emote, worn) = (self.shape(), self.place(), self.item(&EMOTES), self.item(&WEARABLES));
        let (crowd, avatar, rarely) =
            (&mut self.scene.crowd, self.avatars[index as usize].0, self.random.random_bool(0.2));
        match self.random.random_range(0..10) {
            0 => crowd.despawn(self.avatars.swap_remove(index as usize).0),
            1 | 2 => {
                self.avatars[index as usize].1 = shape.clone();
                crowd.dress(avatar, shape)
            }
            3 => crowd.set_transform(avatar, place),
            4 => crowd.set_motion(avatar, if rarely { Motion::new(Vec3::X, index % 2 == 0) } else { Motion::STILL }),
            5 => crowd.play_emote(
                avatar,
                if rarely { EmoteIntent::new(emote).upper_body() } else { EmoteIntent::new(emote) },
            ),
            6 => crowd.set_playback(avatar, rarely.then(|| Playback::emote(emote))),
            7 => crowd.set_visibility(avatar, if rarely { Visibility::BLOCKED } else { Visibility::SHOWN }),
            8 if rarely => {
                self.scene.shop.set_offline(&[worn.as_str()]);
                return crowd.reload(if index % 2 == 0 { &worn } else { &emote });
            }
            _ if rarely && index == 0 => return crowd.resend(),
            _ => crowd.stop_emote(avatar),
        }
        .unwrap();
    }
}

#[test]
fn every_frame_is_sound_and_in_the_end_everything_is_returned() {
    for seed in 0..4 {
        let scene = Scene::with(|settings| {
            (settings.gvb_vertices, settings.gvb_max_vertices, settings.defragment_moves) = (500, 9_000, 8);
            (settings.cache_bytes, settings.instantiations_per_frame, settings.spring_avatars) = (2 << 20, 2, 2);
            settings.loader_threads = seed as usize % 3;
            if seed == 3 {
                settings.far_crowd = 16;
            }
        });
        let mut life = Life { scene, random: ChaCha8Rng::seed_from_u64(seed), avatars: Vec::new() };
        let (mut moved, mut waited, mut drawn) = (0, 0, 0);
        let mut events = Vec::new();
        for _ in 0..3_000 {
            (0..2).for_each(|_| life.act());
            life.scene.crowd.begin(life.random.random_range(0.0..0.06));
            life.act();
            life.scene.finish();
            let stats = life.scene.crowd.stats();
            (moved, waited, drawn) =
                (moved + stats.regions_moved, waited + stats.waiting_for_room, drawn + stats.visible);
            events.extend(life.scene.crowd.drain_events());
        }
        assert!(
            moved > 1_000 && (waited > 0 || seed == 3) && drawn > 10_000,
            "seed {seed}: {moved}, {waited}, {drawn}"
        );

        let Life { mut scene, avatars, .. } = life;
        scene.crowd.set_settings(settings(|_| {}));
        scene.settle();
        for (avatar, shape) in avatars {
            assert!(scene.crowd.outfit(avatar).unwrap().iter().map(|(item, _)| item).eq(&shape.wearables));
            scene.crowd.despawn(avatar).unwrap();
        }
        scene.settle();
        scene.assert_empty();
        events.extend(scene.crowd.drain_events());
        assert_what_starts_ends(&events);
    }
}

fn assert_what_starts_ends(events: &[Event]) {
    let mut counts = HashMap::new();
    for event in events {
        let (what, starts) = match event {
            Event::Emote { change: Failed | TimedOut | Cancelled | Continued, .. } => continue,
            Event::Emote { avatar, change, .. } => ((*avatar, "emote"), *change == EmoteChange::Started),
            Event::SoundStarted { avatar, .. } => ((*avatar, "sound"), true),
            Event::SoundStopped(avatar) => ((*avatar, "sound"), false),
            _ => continue,
        };
        let count = counts.entry(what).or_insert(0);
        *count += if starts { 1 } else { -1 };
        assert!((0..=if what.1 == "emote" { 2 } else { 1 }).contains(count), "{event:?}");
    }
    assert!(counts.len() > 100 && counts.values().all(|&count| count == 0));
}

#[test]
fn once_the_faults_stop_everybody_in_view_is_dressed_and_nothing_has_leaked() {
    let essentials = [BodyShape::Male.urn(), BodyShape::Female.urn(), Gait::Idle.clip()];
    let items: Vec<&str> = essentials.iter().map(Urn::as_str).chain(WEARABLES).chain(EMOTES).collect();
    for seed in 0..4 {
        let scene = Scene::with(|settings| (settings.loader_threads, settings.cache_bytes) = (2, 0));
        let roomy = scene.crowd.settings();
        let mut life = Life { scene, random: ChaCha8Rng::seed_from_u64(seed), avatars: Vec::new() };
        let mut events = Vec::new();
        for _ in 0..60 {
            let (shop, random) = (&life.scene.shop, &mut life.random);
            shop.resume();
            shop.set_offline(&Vec::from_iter(items.choose_multiple(random, 4).copied()));
            items.choose_multiple(random, 3).for_each(|item| shop.stall(item));
            let mut tight = roomy.clone();
            tight.gvb_max_vertices = random.random_range(0..8_000);
            tight.cache_max_bytes = random.random_range(0..8) * texture(0).bytes();
            (tight.upload_bytes_per_frame, tight.refinements_per_frame) = (1, random.random_range(1..5));
            tight.load_timeout = 2.0;
            life.scene.crowd.set_settings(tight);
            for _ in 0..30 {
                (0..3).for_each(|_| life.act());
                life.scene.step(life.random.random_range(0.0..0.2));
                events.extend(life.scene.crowd.drain_events());
                std::thread::yield_now();
            }
        }
        let is_outage = |event: &Event| matches!(event, Event::ItemFailed { error, .. } if error.kind() == AssetErrorKind::Unavailable);
        assert!(events.iter().any(is_outage) && events.iter().any(|event| matches!(event, Event::WaitingForRoom(_))));

        let Life { mut scene, avatars, .. } = life;
        scene.shop.resume();
        scene.shop.set_offline(&[]);
        scene.crowd.set_settings(roomy);
        for (avatar, _) in &avatars {
            scene.crowd.set_transform(*avatar, at(0.0, -5.0)).unwrap();
            scene.crowd.set_visibility(*avatar, Visibility::SHOWN).unwrap();
        }
        let is_dressed = |scene: &Scene, (avatar, shape): &(Avatar, AvatarShape)| {
            let is_accounted_for =
                |(item, status): &(Urn, _)| *status != ItemStatus::Unavailable || item.as_str() == "nothing";
            let outfit = scene.crowd.outfit(*avatar).unwrap_or_default();
            scene.crowd.is_complete(*avatar)
                && scene.is_drawn(*avatar)
                && outfit.iter().map(|(item, _)| item).eq(&shape.wearables)
                && outfit.iter().all(is_accounted_for)
        };
        patiently(|| {
            scene.step(0.1);
            avatars.iter().all(|avatar| is_dressed(&scene, avatar))
        });
        avatars.iter().for_each(|(avatar, _)| scene.crowd.despawn(*avatar).unwrap());
        scene.settle();
        scene.run(0.1);
        scene.assert_empty();
        assert_eq!((scene.crowd.stats().cached_assets, scene.crowd.stats().cache_bytes), (0, 0));
    }
}
