//! Entities that follow a bone.

use bevy::prelude::*;
use throng_core::{AttachPoint, Bone};

use crate::crowd::ThrongCrowd;
use crate::math::point;

/// Keeps a child of an [`Avatar`](crate::Avatar) on one of its bones, in the same frame as the pose.
///
/// The plugin writes this entity's `Transform`, so give an offset to a child of it. It takes the bone's place and
/// rotation, and the avatar's scale.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub enum AvatarSocket {
    /// A humanoid's bone, whatever its rig calls it.
    Bone(Bone),
    /// A point such as that for a name tag.
    Point(AttachPoint),
    /// Any joint of the body, by name.
    Joint(String),
}

type Places<'w, 's> = Query<'w, 's, (&'static mut Transform, &'static mut GlobalTransform)>;

/// The crowd is posed after transforms have propagated, because it needs the cameras'. So this propagates its own.
pub(crate) fn follow_bones(
    sockets: Query<(Entity, &AvatarSocket, &ChildOf)>,
    mut places: Places,
    children: Query<&Children>,
    crowd: Res<ThrongCrowd>,
) {
    for (entity, socket, &ChildOf(parent)) in &sockets {
        let (Some(member), Ok((_, &avatar))) = (crowd.avatar(parent), places.get(parent)) else { continue };
        let bone = match socket {
            AvatarSocket::Bone(bone) => crowd.bone(member, *bone),
            AvatarSocket::Point(point) => crowd.attach_point(member, *point),
            AvatarSocket::Joint(name) => crowd.joint(member, name),
        };
        let (_, rotation, position) = match bone {
            Ok(bone) => bone.to_scale_rotation_translation(),
            Err(throng_core::CrowdError::NotReady) => continue,
            Err(error) => {
                warn_once!("socket {entity}: {error}");
                continue;
            }
        };
        let rotation = Quat::from_array(rotation.as_quat().to_array());
        let local = GlobalTransform::from(Transform { translation: point(position), rotation, scale: avatar.scale() })
            .reparented_to(&avatar);
        if let Some((mut transform, _)) = places.get_mut(entity).ok().filter(|_| local.is_finite()) {
            transform.set_if_neq(local);
            propagate(entity, avatar, &mut places, &children);
        }
    }
}

fn propagate(entity: Entity, parent: GlobalTransform, places: &mut Places, children: &Query<&Children>) {
    let Ok((local, mut global)) = places.get_mut(entity) else { return };
    let own = parent * *local;
    global.set_if_neq(own);
    children.get(entity).into_iter().flatten().for_each(|&child| propagate(child, own, places, children));
}
