//! Between Bevy's vectors and Throng's, which come from another version of glam.

use bevy::prelude::*;
use throng_core::{View, ViewError, glam};

pub(crate) fn vector(vector: Vec3) -> glam::Vec3 {
    vector.to_array().into()
}

pub(crate) fn point(point: glam::DVec3) -> Vec3 {
    point.as_vec3().to_array().into()
}

/// An avatar's scale is the same along every axis, so it takes that of its height.
pub(crate) fn placement(transform: &GlobalTransform) -> throng_core::Transform {
    let (scale, rotation, position) = transform.to_scale_rotation_translation();
    // What is scaled to nothing has no rotation.
    let rotation =
        if rotation.is_finite() { glam::Quat::from_array(rotation.to_array()) } else { glam::Quat::IDENTITY };
    throng_core::Transform::at(vector(position).into()).with_rotation(rotation).with_scale(scale.y)
}

pub(crate) fn view(world_from_view: Mat4, clip_from_view: Mat4, size: UVec2) -> Result<View, ViewError> {
    let [place, projection] =
        [world_from_view, clip_from_view].map(|it| glam::Mat4::from_cols_array(&it.to_cols_array()));
    let y_down = glam::Mat4::from_scale(glam::Vec3::new(1.0, -1.0, 1.0));
    View::from_matrices(place.as_dmat4().inverse(), y_down * projection, size.into())
}
