//! Skinning at full detail, against the write ceiling and against Decentraland's design.

mod per_avatar;
mod rig;

use std::sync::Arc;

use serde::Serialize;
use throng_core::{Backend, Crowd, Settings};
use throng_shaders::spirv;

use self::per_avatar::PerAvatar;
use self::rig::Rig;
use crate::error::Fallible;
use crate::measure::{milliseconds, percentile};
use crate::options::Options;
use crate::square::{Square, TIME_STEP};
use crate::wardrobe::Wardrobe;

const GVB_VERTEX_BYTES: u64 = 20;

/// The local size of `write_ceiling.comp`, and the amounts of work that its threads are tried with.
const CEILING_GROUP_SIZE: u64 = 256;
const CEILING_QUADS_PER_THREAD: [u64; 4] = [4, 16, 64, 256];
/// As much as one row of groups can write.
const CEILING_BUFFER_QUADS: u64 = 65_535 * CEILING_GROUP_SIZE * CEILING_QUADS_PER_THREAD[0];

/// Medians of the device's timestamps.
#[derive(Serialize)]
pub(crate) struct SkinFigures {
    device: String,
    driver: String,
    avatars: usize,
    vertices: u64,
    skin_ms: f64,
    upload_ms: f64,
    per_avatar_ms: f64,
    write_ceiling_ms: f64,
    share_of_ceiling: f64,
    times_faster_than_per_avatar: f64,
}

pub(crate) fn run(options: &Options) -> Fallible<SkinFigures> {
    let wardrobe = Wardrobe::open(options.content.as_deref())?;
    let mut settings = Settings::exact();
    settings.gvb_max_vertices = 250_000_000;
    let mut backend = options.backend()?;
    let mut crowd = Crowd::new(Arc::clone(&wardrobe.source), settings.within(backend.max_gvb_vertices()));
    Square::new(options.avatars()).fill(&mut crowd, &wardrobe)?;

    let runs = options.warm_up_frames() as usize;
    let (mut skin, mut upload) = (Vec::new(), Vec::new());
    for _ in 0..2 * runs {
        backend.execute(crowd.update(TIME_STEP))?;
        backend.wait()?;
        let times = backend.stats().gpu.ok_or("the device has no timestamps")?;
        skin.push(milliseconds(times.skin));
        upload.push(milliseconds(times.upload));
    }
    // The baselines run on Vulkan, whichever backend they are held against.
    let (info, mut backend) = (backend.info(), options.vulkan()?);
    crowd.resend();
    let frame = crowd.update(TIME_STEP);
    backend.execute(frame)?;
    backend.wait()?;
    let (avatars, vertices) = (frame.skin_jobs.len(), backend.stats().skinned_vertices);

    // SAFETY: the rig is dropped before the backend, and they take turns on the queue.
    let mut rig = unsafe { Rig::new(&backend)? };
    let write_ceiling_ms = write_ceiling(&mut rig, vertices, runs)?;
    let baseline = PerAvatar::new(&mut rig, backend.tables(), frame)?;
    let per_avatar_ms = baseline.time(&rig, runs)?;
    baseline.check(&mut rig, &mut backend, frame)?;

    let [skin_ms, upload_ms] = [skin, upload].map(|times| percentile(&times[runs..], 0.5));
    Ok(SkinFigures {
        device: info.device,
        driver: info.driver,
        avatars,
        vertices,
        skin_ms,
        upload_ms,
        per_avatar_ms,
        write_ceiling_ms,
        share_of_ceiling: write_ceiling_ms / skin_ms,
        times_faster_than_per_avatar: per_avatar_ms / skin_ms,
    })
}

/// The best time among several shapes of dispatch.
fn write_ceiling(rig: &mut Rig, vertices: u64, runs: usize) -> Fallible<f64> {
    let (kernel, quads) = (rig.kernel(&spirv::write_ceiling())?, (vertices * GVB_VERTEX_BYTES).div_ceil(16));
    let mut buffers = Vec::new();
    for first in (0..quads).step_by(CEILING_BUFFER_QUADS as usize) {
        let count = (quads - first).min(CEILING_BUFFER_QUADS);
        buffers.push((rig.buffer(16 * count)?.address, count));
    }
    let mut best = f64::INFINITY;
    for per_thread in CEILING_QUADS_PER_THREAD {
        let dispatch = |&(address, count): &(u64, u64)| {
            ([address, count | per_thread << 32], count.div_ceil(CEILING_GROUP_SIZE * per_thread) as u32)
        };
        // SAFETY: each dispatch writes only its own buffer's quads.
        best = best.min(unsafe { rig.time(kernel, &buffers.iter().map(dispatch).collect::<Vec<_>>(), runs)? });
    }
    Ok(best)
}
