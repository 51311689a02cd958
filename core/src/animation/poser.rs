//! Posing one skeleton without a crowd.

use std::sync::Arc;

use glam::{DAffine3, DQuat};

use super::bake::bake;
use super::baked::BakedClip;
use super::clip::Clip;
use super::layers::Layers;
use super::rig::Rig;
use super::scratch::Scratch;
use super::skeleton::Skeleton;
use super::transform::narrow;
use crate::base::{AssetError, JointMatrix, JointTier};

/// Plays one clip on one skeleton, by the same code and with the same bits as a crowd does.
///
/// ```
/// use std::sync::Arc;
/// use throng_core::glam::Vec3;
/// use throng_core::{ClipBuilder, Interpolation, JointTransform, Limits, Poser, SkeletonBuilder};
///
/// let limits = Limits::default();
/// let mut joints = SkeletonBuilder::new("lift");
/// let cabin = joints.joint("cabin", None, JointTransform::IDENTITY);
/// let skeleton = Arc::new(joints.build(&limits)?);
/// let rise = ClipBuilder::new("rise", skeleton.clone())
///     .translation(cabin, Interpolation::Linear, vec![0.0, 2.0], vec![Vec3::ZERO, Vec3::Y])
///     .build(&limits, &mut Vec::new())?;
///
/// let mut poser = Poser::new(skeleton, [cabin], &rise)?;
/// let place = poser.find("cabin").unwrap();
/// assert_eq!(poser.sample(1.0)[place].translation(), Vec3::Y / 2.0);
/// # Ok::<(), throng_core::AssetError>(())
/// ```
#[derive(Debug)]
pub struct Poser {
    rig: Rig,
    clip: BakedClip,
    scratch: Scratch,
    matrices: Vec<JointMatrix>,
}

impl Poser {
    /// Prepares to pose the given `joints` of `skeleton` and their ancestors. The clip is bound to them by name, or
    /// retargeted.
    ///
    /// # Errors
    /// A joint that the skeleton lacks, more than [`MAX_AVATAR_JOINTS`](crate::MAX_AVATAR_JOINTS) joints with their ancestors, a clip
    /// that can be neither bound nor retargeted, or transforms so large that a pose would overflow.
    pub fn new(
        skeleton: Arc<Skeleton>,
        joints: impl IntoIterator<Item = usize>,
        clip: &Clip,
    ) -> Result<Self, AssetError> {
        let used: Vec<_> = joints.into_iter().map(|joint| (joint, 0.0)).collect();
        if let Some((joint, _)) = used.iter().find(|&&(joint, _)| joint >= skeleton.len()) {
            return Err(AssetError::invalid(skeleton.asset_name(), format!("there is no joint {joint}")));
        }
        let rig = Rig::new(skeleton, &used)?;
        let clip = bake(clip, &rig)?;
        Ok(Self { matrices: vec![JointMatrix::IDENTITY; rig.len(JointTier::Full)], rig, clip, scratch: Scratch::new() })
    }

    /// Where [`sample`](Self::sample) puts the matrix of the joint with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.rig.find(name)
    }

    /// The joints' matrices in the skeleton's root space, `time` seconds in. Times outside the clip give its ends.
    pub fn sample(&mut self, time: f32) -> &[JointMatrix] {
        self.scratch.pose(&self.rig, &Layers::single(&self.clip, time), JointTier::Full, &mut self.matrices);
        let turn = self.rig.skeleton().humanoid().turn;
        if turn != DQuat::IDENTITY {
            let back = narrow(DAffine3::from_quat(turn.conjugate()));
            self.matrices.iter_mut().for_each(|matrix| *matrix = back * *matrix);
        }
        &self.matrices
    }
}
