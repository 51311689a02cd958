//! One joint's translation, rotation and scale.

use glam::{DAffine3, DMat3, DQuat, DVec3, Mat4, Quat, Vec3};

use crate::base::JointMatrix;

/// Where a joint sits in its parent's space: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointTransform {
    /// The joint's origin, in its parent's units.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Scale along the joint's own axes. It may be zero or negative.
    pub scale: Vec3,
}

impl JointTransform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// A transform that only moves.
    pub const fn from_translation(translation: Vec3) -> Self {
        Self { translation, ..Self::IDENTITY }
    }

    /// The same transform as a matrix.
    pub fn to_mat4(&self) -> Mat4 {
        glam::DMat4::from(self.to_affine()).as_mat4()
    }

    /// glam's `f64` types are scalar code, so unlike its `f32` ones they round alike on every CPU.
    pub(crate) fn to_affine(self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(
            self.scale.as_dvec3(),
            self.rotation.as_dquat(),
            self.translation.as_dvec3(),
        )
    }

    /// The same after its parent's space has been turned.
    pub(super) fn turned(self, turn: DQuat) -> Self {
        if turn == DQuat::IDENTITY {
            return self;
        }
        let (translation, rotation) = (turn * self.translation.as_dvec3(), turn * self.rotation.as_dquat());
        Self { translation: translation.as_vec3(), rotation: rotation.as_quat(), ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// Translation, rotation and scale in a row.
    pub(crate) fn to_array(self) -> [f32; 10] {
        let (t, r, s) = (self.translation, self.rotation, self.scale);
        [t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]
    }

    pub(super) fn from_array(values: [f32; 10]) -> Self {
        Self {
            translation: Vec3::from_slice(&values),
            rotation: Quat::from_slice(&values[3..]),
            scale: Vec3::from_slice(&values[7..]),
        }
    }
}

impl Default for JointTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The unit quaternion nearest to a finite `rotation`; the identity if it has no direction.
pub(crate) fn unit_rotation(rotation: Quat) -> Quat {
    let wide = rotation.as_dquat();
    if wide.length_squared() > 0.0 { wide.normalize().as_quat() } else { Quat::IDENTITY }
}

/// The shortest turn from one direction to another; none if either has no length.
pub(crate) fn arc(from: DVec3, to: DVec3) -> DQuat {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else { return DQuat::IDENTITY };
    let half_turn = || from.any_orthonormal_vector().extend(0.0);
    DQuat::from_vec4(from.cross(to).extend(1.0 + from.dot(to)).try_normalize().unwrap_or_else(half_turn))
}

/// The same place with no scale, shear or mirror. Y keeps its direction, since bones lie along it.
pub(crate) fn unscaled(transform: DAffine3) -> DAffine3 {
    let y = transform.matrix3.y_axis.normalize_or(DVec3::Y);
    let z = transform.matrix3.x_axis.cross(y).normalize_or(y.any_orthonormal_vector());
    DAffine3::from_mat3_translation(DMat3::from_cols(y.cross(z), y, z), transform.translation)
}

/// An upper bound on how much a matrix lengthens any vector, which is exact when its axes are at right angles.
pub(super) fn largest_stretch(matrix: DMat3) -> f64 {
    // No eigenvalue of a matrix exceeds its largest absolute column sum.
    let square = matrix.transpose() * matrix;
    [square.x_axis, square.y_axis, square.z_axis]
        .map(|axis| axis.abs().element_sum())
        .into_iter()
        .fold(0.0, f64::max)
        .sqrt()
}

pub(crate) fn widen(matrix: &JointMatrix) -> DAffine3 {
    DAffine3::from_cols_array(&matrix.0.map(f64::from))
}

pub(super) fn narrow(transform: DAffine3) -> JointMatrix {
    JointMatrix(transform.to_cols_array().map(|value| value as f32))
}

/// One instruction, where `max` takes several to skip NaN. Poses that could give one are refused when they are baked.
pub(super) fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}
