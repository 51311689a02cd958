//! Which pipelines are kept, and for how long.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use throng_core::BackendError;

use super::pipelines::Pipelines;
use crate::error::failure;
use crate::gpu::{Gpu, Object};
use crate::target::Attachments;

/// Nothing says when a render pass object is destroyed, so pipelines are kept for only this many that are not in use.
const IDLE_PASSES: usize = 8;

pub(super) struct PipelineCache {
    gpu: Arc<Gpu>,
    layout: vk::PipelineLayout,
    with_composite: bool,
    /// Holds each render pass object's number. A driver may reuse a handle, but a new object's slot reads zero.
    slot: Option<vk::PrivateDataSlot>,
    numbered_passes: u64,
    uses: u64,
    entries: HashMap<Key, Kept>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    attachments: Attachments,
    /// Zero for dynamic rendering.
    pass_number: u64,
    /// What the shaders are specialised for.
    variant: u32,
}

struct Kept {
    pipelines: Arc<Pipelines>,
    last_use: u64,
}

impl PipelineCache {
    pub(super) fn new(gpu: &Arc<Gpu>, layout: vk::PipelineLayout, with_composite: bool) -> Self {
        let (gpu, entries) = (Arc::clone(gpu), HashMap::new());
        Self { gpu, layout, with_composite, slot: None, numbered_passes: 0, uses: 0, entries }
    }

    /// How many pipelines it keeps.
    pub(super) fn count(&self) -> u32 {
        self.entries.values().map(|kept| kept.pipelines.count()).sum()
    }

    /// Adds the pipelines that it has to make to `made`.
    ///
    /// # Safety
    /// The device can draw into these attachments, and their render pass is null or valid.
    pub(super) unsafe fn get(
        &mut self,
        attachments: Attachments,
        variant: u32,
        made: &mut u32,
    ) -> Result<Arc<Pipelines>, BackendError> {
        // SAFETY: the caller vouches for the render pass.
        let key = Key { attachments, pass_number: unsafe { self.number(attachments.render_pass)? }, variant };
        self.uses += 1;
        if let Some(kept) = self.entries.get_mut(&key) {
            kept.last_use = self.uses;
            return Ok(Arc::clone(&kept.pipelines));
        }
        self.drop_idle();
        // SAFETY: the caller vouches for the attachments.
        let pipelines = unsafe { Pipelines::new(&self.gpu, self.layout, &attachments, variant, self.with_composite)? };
        *made += pipelines.count();
        let pipelines = Arc::new(pipelines);
        self.entries.insert(key, Kept { pipelines: Arc::clone(&pipelines), last_use: self.uses });
        Ok(pipelines)
    }

    /// # Safety
    /// The render pass is null or valid.
    unsafe fn number(&mut self, render_pass: vk::RenderPass) -> Result<u64, BackendError> {
        if render_pass == vk::RenderPass::null() {
            return Ok(0);
        }
        let (gpu, name) = (&self.gpu, "render pass numbers");
        // SAFETY: the device has private data enabled, the slot is kept until the end, and the caller vouches for the pass.
        unsafe {
            let slot = match self.slot {
                Some(slot) => slot,
                None => {
                    let created = gpu.device.create_private_data_slot(&Default::default(), None);
                    *self.slot.insert(gpu.keep(name, created, Object::PrivateDataSlot)?)
                }
            };
            let known = gpu.device.get_private_data(render_pass, slot);
            if known != 0 {
                return Ok(known);
            }
            self.numbered_passes += 1;
            gpu.device.set_private_data(render_pass, slot, self.numbered_passes).map_err(failure(name))?;
        }
        Ok(self.numbered_passes)
    }

    fn drop_idle(&mut self) {
        // The views of this frame hold theirs.
        let idle =
            self.entries.iter().filter(|(key, kept)| key.pass_number != 0 && Arc::strong_count(&kept.pipelines) == 1);
        let mut idle: Vec<_> = idle.map(|(key, kept)| (kept.last_use, *key)).collect();
        idle.sort_unstable_by_key(|&(last_use, _)| Reverse(last_use));
        let mut recent = Vec::new();
        for (_, key) in idle {
            if recent.len() < IDLE_PASSES && !recent.contains(&key.pass_number) {
                recent.push(key.pass_number);
            }
            if !recent.contains(&key.pass_number) {
                self.entries.remove(&key);
            }
        }
    }
}
