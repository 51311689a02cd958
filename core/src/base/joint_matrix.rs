//! The 3×4 matrix that joints, inverse binds and backends share.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3};

/// The most joints that one mesh can follow.
pub const MAX_JOINTS: usize = 256;
/// The most joints that one avatar can have, with their ancestors, its spring bones and its prop.
pub const MAX_AVATAR_JOINTS: usize = 1024;

/// An affine transform as four columns of three: the X, Y and Z axes, then the translation.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointMatrix(pub [f32; 12]);

impl JointMatrix {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);

    /// Where the transform puts the origin.
    pub fn translation(&self) -> Vec3 {
        Vec3::from_slice(&self.0[9..])
    }

    /// Where the transform puts a point. The result has the same bits on every CPU.
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.transform_vector(point) + self.translation()
    }

    /// Where the transform takes a direction. The result has the same bits on every CPU.
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        let axis = |index: usize| Vec3::from_slice(&self.0[3 * index..]);
        axis(0) * vector.x + axis(1) * vector.y + axis(2) * vector.z
    }
}

impl Default for JointMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl std::ops::Mul for JointMatrix {
    type Output = Self;

    /// Applies `inner` first. The result has the same bits on every CPU.
    fn mul(self, inner: Self) -> Self {
        let axis = |index: usize| self.transform_vector(Vec3::from_slice(&inner.0[3 * index..])).to_array();
        Self(bytemuck::cast([axis(0), axis(1), axis(2), self.transform_point(inner.translation()).to_array()]))
    }
}

impl From<Affine3A> for JointMatrix {
    fn from(transform: Affine3A) -> Self {
        Self(transform.to_cols_array())
    }
}

impl From<JointMatrix> for Affine3A {
    fn from(matrix: JointMatrix) -> Self {
        Self::from_cols_array(&matrix.0)
    }
}

impl From<Mat4> for JointMatrix {
    /// Drops the bottom row.
    fn from(matrix: Mat4) -> Self {
        Affine3A::from_mat4(matrix).into()
    }
}
