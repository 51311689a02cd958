//! The resources that the [systems](crate::systems) share: one small job each.

mod cameras;
mod changes;
mod emote_log;
mod events;
mod far_loops;
mod first_person;
mod frame;
mod gpu_assets;
mod gpu_avatars;
mod holograms;
mod lod_selector;
mod pool;
mod pose_job;
mod preloads;
mod queues;
mod sleepers;
mod slot_map;
mod threads;
mod time;

pub(crate) use cameras::{Camera, Cameras, HidingAreas};
pub(crate) use changes::{AnyChange, Changeable, Changes};
pub(crate) use emote_log::EmoteLog;
pub(crate) use events::Events;
pub(crate) use far_loops::FarLoops;
pub(crate) use first_person::{FirstPersonBodies, FirstPersonBody};
pub(crate) use frame::{Budgets, CommandQueue, CurrentSettings, FrameStats, NextFrame};
pub(crate) use gpu_assets::{GpuAssets, PartVariant};
pub(crate) use gpu_avatars::{GpuAvatars, GpuPart};
pub(crate) use holograms::{Figure, Hologram, Holograms};
pub(crate) use lod_selector::{FarMode, GvbPressure, LodSelector};
pub(crate) use pose_job::{PoseChunk, PoseJob};
pub(crate) use preloads::{Preloaded, Preloads};
pub(crate) use queues::{
    AssetReview, CulledChunk, CulledChunks, EmoteQueue, FaceQueue, JustDressed, Reassessments, StagedParts, Verdict,
    Verdicts,
};
pub(crate) use sleepers::{ChunkMask, Nap, SleepChunk, Sleepers};
pub(crate) use slot_map::SlotMap;
pub(crate) use threads::{CHUNK, Threads, gather, keep_least};
pub(crate) use time::Time;
