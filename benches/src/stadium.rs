//! What layers, scrubbing, attachments and picking cost the crowd itself.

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
    plain_rewind: RewindFigures,
    /// The same with a model in everybody's hand.
    with_attachments_ms: f64,
    /// The clip is a layer over idling, and the host sets every weight in every frame.
    varying_wave_ms: f64,
    varying_over_plain: f64,
    varying_rewind: RewindFigures,
    /// Through pixels all over the picture.
    pick_ms: f64,
    pick_ms_p99: f64,
    picks_that_hit: usize,
}

/// The host's calls, and a frame that takes no time.
#[derive(Serialize)]
struct RewindFigures {
    /// The clock is set a tenth of a second further back in every frame.
    scrub_ms: f64,
    scrub_over_frame: f64,
    /// Two states, a second apart, are restored in turn.
    restore_ms: f64,
    /// With no frame.
    save_ms: f64,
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
    let plain_rewind = rewind(options, &mut crowd, plain_wave_ms, |_| Ok(()))?;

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
    let set_weights = |crowd: &mut Crowd| {
        let time = crowd.time() as f32;
        Ok(crowd.set_layer_weights(0, seats().map(|(avatar, delay)| (avatar, 0.5 + 0.45 * (time - delay).sin())))?)
    };
    let varying_wave_ms = median_frame(options, &mut crowd, set_weights)?;
    let varying_rewind = rewind(options, &mut crowd, varying_wave_ms, set_weights)?;
    Ok(StadiumFigures {
        threads: rayon::current_num_threads(),
        avatars: avatars.len(),
        plain_wave_ms,
        plain_rewind,
        with_attachments_ms,
        varying_wave_ms,
        varying_over_plain: varying_wave_ms / plain_wave_ms,
        varying_rewind,
        pick_ms: percentile(&picks, 0.5),
        pick_ms_p99: percentile(&picks, 0.99),
        picks_that_hit,
    })
}

/// `host` is what the host does in an ordinary frame, which takes `frame_ms`.
fn rewind(
    options: &Options,
    crowd: &mut Crowd,
    frame_ms: f64,
    host: impl Fn(&mut Crowd) -> Fallible<()>,
) -> Fallible<RewindFigures> {
    let earlier = crowd.save();
    let scrub_ms = median(options, crowd, |crowd, frame| {
        // It goes to and fro, since a layer is not played before its start.
        crowd.set_time(earlier.time() - 0.1 * f64::from(frame % 10));
        host(crowd).map(|()| _ = black_box(crowd.update(0.0)))
    })?;
    crowd.update(1.0);
    let states = [earlier, crowd.save()];
    let restore_ms = median(options, crowd, |crowd, frame| {
        crowd.restore(&states[frame as usize % 2])?;
        black_box(crowd.update(0.0));
        Ok(())
    })?;
    let save_ms = median(options, crowd, |crowd, _| {
        black_box(crowd.save());
        Ok(())
    })?;
    Ok(RewindFigures { scrub_ms, scrub_over_frame: scrub_ms / frame_ms, restore_ms, save_ms })
}

fn median_frame(options: &Options, crowd: &mut Crowd, host: impl Fn(&mut Crowd) -> Fallible<()>) -> Fallible<f64> {
    crowd.settle();
    median(options, crowd, |crowd, _| host(crowd).map(|()| _ = black_box(crowd.update(square::TIME_STEP))))
}

fn median(options: &Options, crowd: &mut Crowd, work: impl Fn(&mut Crowd, u32) -> Fallible<()>) -> Fallible<f64> {
    let mut times = Vec::new();
    for frame in 0..options.warm_up_frames() + options.frames {
        let start = Instant::now();
        work(crowd, frame)?;
        times.push(milliseconds(start.elapsed()));
        crowd.drain_events();
    }
    Ok(percentile(&times[options.warm_up_frames() as usize..], 0.5))
}
