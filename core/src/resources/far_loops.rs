//! The loops of poses that far avatars play in the backend: each baked once, and counted by its players.

use std::sync::Arc;

use super::pool::Pool;
use crate::animation::Cycle;
use crate::backend::{AvatarSlot, Command, LoopHandle, PoseLoop};
use crate::state::{LoopKey, LoopSources, RigBinding};

struct BakedLoop {
    poses: Arc<PoseLoop>,
    _sources: LoopSources,
}

#[derive(Default)]
pub(crate) struct FarLoops {
    loops: Pool<LoopKey, BakedLoop>,
    /// By slot.
    played: Vec<Option<LoopHandle>>,
}

impl FarLoops {
    pub(crate) fn len(&self) -> usize {
        self.loops.len()
    }

    /// The loop that an avatar has, if it is this one.
    #[inline]
    pub(crate) fn held(&self, slot: AvatarSlot, key: LoopKey) -> Option<LoopHandle> {
        (*self.played.get(slot.0 as usize)?).filter(|handle| *self.loops.key(handle.0) == key)
    }

    /// Gives a dressed avatar the loop of a cycle, in place of the one that it has.
    pub(crate) fn acquire(
        &mut self,
        slot: AvatarSlot,
        binding: &RigBinding,
        cycle: Cycle<'_>,
        commands: &mut Vec<Command>,
    ) {
        let handle = self.loops.acquire(binding.loop_key(cycle), |handle| {
            let (poses, _sources) = binding.bake_loop(cycle);
            commands.push(Command::CreateLoop(LoopHandle(handle), Arc::clone(&poses)));
            Arc::new(BakedLoop { poses, _sources })
        });
        self.release(slot);
        self.played.resize(self.played.len().max(slot.0 as usize + 1), None);
        self.played[slot.0 as usize] = Some(LoopHandle(handle));
    }

    pub(crate) fn release(&mut self, slot: AvatarSlot) {
        if let Some(handle) = self.played.get_mut(slot.0 as usize).and_then(Option::take) {
            self.loops.release(handle.0);
        }
    }

    /// Destroys those that nobody plays.
    pub(crate) fn sweep(&mut self, commands: &mut Vec<Command>) {
        self.loops.sweep(|handle, _| commands.push(Command::DestroyLoop(LoopHandle(handle))));
    }

    /// The commands that give an empty backend all of them.
    pub(crate) fn recreate(&self, commands: &mut Vec<Command>) {
        let create =
            |(handle, baked): (u32, Arc<BakedLoop>)| Command::CreateLoop(LoopHandle(handle), Arc::clone(&baked.poses));
        commands.extend(self.loops.iter().map(create));
    }
}
