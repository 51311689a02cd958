//! Which loop each far avatar plays.

use std::sync::Arc;

use super::store::Store;
use crate::backend::error::BackendError;
use crate::backend::far::{FarInstance, MAX_FAR_AVATARS, PoseLoop};
use crate::backend::handle::{AvatarSlot, LoopHandle};

#[derive(Clone, Copy)]
struct FarAvatar {
    joints_needed: u16,
    poses: Option<LoopHandle>,
}

pub(super) struct FarTable {
    pub(super) loops: Store<Arc<PoseLoop>>,
    avatars: Vec<Option<FarAvatar>>,
    pub(super) placed: usize,
}

impl FarTable {
    pub(super) fn new() -> Self {
        Self { loops: Store::new("loop"), avatars: Vec::new(), placed: 0 }
    }

    pub(super) fn poses(&self, slot: AvatarSlot) -> Option<LoopHandle> {
        self.avatars.get(slot.0 as usize)?.as_ref()?.poses
    }

    /// Takes an avatar that has just been given its parts, and has no place yet.
    pub(super) fn add(&mut self, slot: AvatarSlot, joints_needed: u16) -> Result<(), BackendError> {
        if slot.0 >= MAX_FAR_AVATARS {
            return Err(BackendError::Invalid(format!("slot {} is past those of far avatars", slot.0)));
        }
        self.avatars.resize(self.avatars.len().max(slot.0 as usize + 1), None);
        self.avatars[slot.0 as usize] = Some(FarAvatar { joints_needed, poses: None });
        Ok(())
    }

    pub(super) fn remove(&mut self, slot: AvatarSlot) {
        if let Some(poses) = self.avatars.get_mut(slot.0 as usize).and_then(|avatar| avatar.take()?.poses) {
            self.loops.count_users(poses.0, -1);
            self.placed -= 1;
        }
    }

    pub(super) fn place(&mut self, &FarInstance { avatar: slot, poses, .. }: &FarInstance) -> Result<(), BackendError> {
        let invalid = |cause| BackendError::Invalid(format!("avatar {} {cause}", slot.0));
        let avatar = self.avatars.get_mut(slot.0 as usize).and_then(Option::as_mut);
        let avatar = avatar.ok_or_else(|| invalid("is not at the far level"))?;
        if avatar.poses == Some(poses) {
            return Ok(());
        }
        if self.loops.require(poses.0)?.joint_count() < usize::from(avatar.joints_needed) {
            return Err(invalid("needs more joints than its loop has"));
        }
        self.loops.count_users(poses.0, 1);
        match avatar.poses.replace(poses) {
            Some(earlier) => self.loops.count_users(earlier.0, -1),
            None => self.placed += 1,
        }
        Ok(())
    }
}
