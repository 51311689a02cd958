//! What layers, attachments and picking cost the crowd itself.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use rand::Rng;
use serde::Serialize;
use throng_core::{AnimationLayer, Attachment, Avatar, Bone, BoneMask, Category, Crowd, Playback, Urn};

use crate::error::Fallible;
use crate::measure::{milliseconds, percentile};
use crate::options::Options;
use crate::square::{self, Square};
use crate::wardrobe::{Wardrobe, random};

const PICKS: usize = 500;

/// Times are medians, with the host's calls.
#[derive(Serialize)]
pub(crate) struct StadiumFigures {
    threads: usize,
    avatars: usize,
    /// Everybody plays the wave's clip, each a little after the last.
    plain_wave_ms: f64,
    /// The same with a model in everybody's hand.
    with_attachments_ms: f64,
    /// The clip is a layer over idling, and the host sets every weight in every frame.
    varying_wave_ms: f64,
    varying_over_plain: f64,
    /// Through pixels all over the picture.
    pick_ms: f64,
    pick_ms_p99: f64,
    picks_that_hit: usize,
}

pub(crate) fn run(options: &Options) -> Fallible<StadiumFigures> {
    let (wardrobe, square) = (Wardrobe::open(options.content.as_deref())?, Square::new(options.avatars()));
    let (mut crowd, view) = (Crowd::new(Arc::clone(&wardrobe.source), options.settings()), square::view(0, false)?);
    crowd.set_views(&[view]);
    let avatars = square.fill(&mut crowd, &wardrobe)?;
    let delays: Vec<_> = (0..square.count).map(|place| square.position(place).x as f32 / 10.0).collect();
    let seats = || avatars.iter().copied().zip(delays.iter().copied());
    let hands_up = Urn::emote("handsair")?;
    wardrobe.source.describe(std::slice::from_ref(&hands_up)).remove(0)?;
    let wave = |delay: f32| Playback::emote(hands_up.clone()).looping(true).starting_at(-f64::from(delay));

    seats().try_for_each(|(avatar, delay)| crowd.set_playback(avatar, Some(wave(delay))))?;
    let plain_wave_ms = median_frame(options, &mut crowd, |_| Ok(()))?;

    let (mut random, mut picks_that_hit) = (random(0, 2), 0);
    let mut pick = |_| {
        let (origin, direction) = view.ray(square::SIZE.map(|side| random.random_range(0.0..side as f32)));
        let start = Instant::now();
        picks_that_hit += usize::from(black_box(crowd.pick(origin, direction)).is_some());
        milliseconds(start.elapsed())
    };
    let picks: Vec<_> = (0..PICKS).map(&mut pick).collect();

    let catalog = wardrobe.source.catalog()?;
    let held = catalog.iter().find(|item| item.category() == Some(Category::Eyewear)).ok_or("there is no eyewear")?;
    let hold = |crowd: &mut Crowd, avatar: Avatar, count: usize| {
        crowd.set_attachments(avatar, vec![Attachment::item(held.urn.clone(), Bone::RightHand); count])
    };
    avatars.iter().try_for_each(|&avatar| hold(&mut crowd, avatar, 1))?;
    let with_attachments_ms = median_frame(options, &mut crowd, |_| Ok(()))?;

    for (avatar, delay) in seats() {
        hold(&mut crowd, avatar, 0)?;
        crowd.set_playback(avatar, None)?;
        crowd.set_layers(avatar, [AnimationLayer::new(wave(delay)).with_mask(BoneMask::UPPER_BODY)])?;
    }
    let varying_wave_ms = median_frame(options, &mut crowd, |crowd| {
        let time = crowd.time() as f32;
        Ok(crowd.set_layer_weights(0, seats().map(|(avatar, delay)| (avatar, 0.5 + 0.45 * (time - delay).sin())))?)
    })?;
    Ok(StadiumFigures {
        threads: rayon::current_num_threads(),
        avatars: avatars.len(),
        plain_wave_ms,
        with_attachments_ms,
        varying_wave_ms,
        varying_over_plain: varying_wave_ms / plain_wave_ms,
        pick_ms: percentile(&picks, 0.5),
        pick_ms_p99: percentile(&picks, 0.99),
        picks_that_hit,
    })
}

fn median_frame(options: &Options, crowd: &mut Crowd, host: impl Fn(&mut Crowd) -> Fallible<()>) -> Fallible<f64> {
    crowd.settle();
    let mut times = Vec::new();
    for _ in 0..options.warm_up_frames() + options.frames {
        let start = Instant::now();
        host(crowd)?;
        black_box(crowd.update(square::TIME_STEP));
        times.push(milliseconds(start.elapsed()));
        crowd.drain_events();
    }
    Ok(percentile(&times[options.warm_up_frames() as usize..], 0.5))
}
