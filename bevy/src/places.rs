//! How an entity's place reaches the crowd, without calling back an avatar that a course has taken elsewhere.

use bevy::prelude::*;
use throng_core::Avatar as Member;
use throng_core::glam::DVec3;

use crate::avatar::{Membership, Placed};
use crate::controls::AvatarCourse;
use crate::crowd::ThrongCrowd;
use crate::math::placement;

pub(crate) fn place(
    mut moved: Query<
        (Ref<Membership>, &GlobalTransform, Option<Ref<AvatarCourse>>, &mut Placed),
        Or<(Changed<GlobalTransform>, Changed<Membership>, Added<AvatarCourse>)>,
    >,
    mut moves: Local<Vec<(Member, throng_core::Transform)>>,
    mut crowd: ResMut<ThrongCrowd>,
) {
    for (membership, global, course, mut placed) in &mut moved {
        let (Some(member), mut transform) = (membership.0, placement(global)) else { continue };
        let before = placed.sent.replace(transform).filter(|_| !membership.is_changed());
        let is_turned_only = before.is_some_and(|before| before.position == transform.position);
        placed.has_strayed = course.is_some() || placed.has_strayed && is_turned_only;
        // Bevy marks a parent as changed whenever one of its children moves.
        if before == Some(transform) {
            continue;
        }
        if is_turned_only && placed.has_strayed {
            let keeps_course = course.is_some_and(|course| !course.is_changed());
            transform.position = unmoved(&crowd, member, keeps_course).unwrap_or(transform.position);
        }
        moves.push((member, transform));
    }
    crowd.set_transforms(moves.drain(..)).unwrap_or_else(|error| warn_once!("an avatar stays where it was: {error}"));
}

/// The position that leaves an avatar where it is: the start of a course that goes on, or else where it has got to.
fn unmoved(crowd: &ThrongCrowd, member: Member, keeps_course: bool) -> Option<DVec3> {
    let reached = if keeps_course { None } else { crowd.transform(member).ok() };
    Some(reached.or_else(|| Some(crowd.inputs(member).ok()?.transform))?.position)
}
