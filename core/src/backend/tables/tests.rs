use glam::{DVec3, Quat, Vec3};

use super::*;
use crate::asset::{Material, MeshBuilder};
use crate::backend::{BoundJoint, Instance, ViewDraw};
use crate::base::{JointMatrix, Limits};
use crate::view::View;

const AVATAR: AvatarSlot = AvatarSlot(3);

fn binding(slots: &[u16]) -> Arc<Binding> {
    let joints = slots.iter().map(|&slot| BoundJoint { slot, inverse_bind: JointMatrix::IDENTITY }).collect();
    Arc::new(Binding::new(MeshHandle(0), joints))
}

fn set_parts(avatar: AvatarSlot, level: u8, first_vertex: u32) -> Command {
    Command::SetParts { avatar, level, parts: vec![Part::new(BindingHandle(0), MaterialHandle(0), first_vertex)] }
}

/// One avatar whose triangle fills the end of the GVB and follows joint 1.
fn dressed() -> (Tables, Frame) {
    let mesh = MeshBuilder::new("mesh", vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    let mut frame = Frame::default();
    frame.commands.extend([
        Command::Reset,
        Command::ResizeGvb(10),
        Command::CreateMesh(MeshHandle(0), Arc::new(mesh.build(&Limits::default(), &mut vec![]).unwrap())),
        Command::CreateMaterial(MaterialHandle(0), Arc::new(Surface::cel(&Material::default(), |_| unreachable!()))),
        Command::CreateBinding(BindingHandle(0), binding(&[1])),
        set_parts(AVATAR, 0, 7),
    ]);
    let mut tables = Tables::default();
    tables.apply(&frame, |_, _| Ok(())).unwrap();
    frame.advance();
    (tables, frame)
}

fn outcome(edit: impl FnOnce(&mut Frame)) -> Result<(), BackendError> {
    let (mut tables, mut frame) = dressed();
    edit(&mut frame);
    tables.apply(&frame, |_, _| Ok(()))
}

#[test]
fn commands_out_of_range_are_refused() {
    for command in [
        set_parts(AVATAR, 0, 8),
        set_parts(AVATAR, 0, u32::MAX),
        set_parts(AVATAR, FAR_LEVEL + 1, 0),
        set_parts(AvatarSlot(MAX_AVATARS), 0, 0),
        Command::ResizeGvb(9),
        Command::DestroyMesh(MeshHandle(0)),
        Command::DestroyBinding(BindingHandle(0)),
        Command::DestroyMaterial(MaterialHandle(0)),
        Command::DestroyTexture(TextureHandle(0)),
        Command::CreateBinding(BindingHandle(0), binding(&[0])),
        Command::CreateBinding(BindingHandle(1), binding(&[])),
        Command::CreateBinding(BindingHandle(1), binding(&[MAX_AVATAR_JOINTS as u16])),
        Command::CreateBinding(BindingHandle(u32::MAX), binding(&[0])),
        Command::SetColors(AvatarSlot(0), Colors::WHITE),
        Command::RemoveAvatar(AvatarSlot(9)),
        Command::SetMorphWeights(AvatarSlot(9), [].into()),
        Command::SetMorphWeights(AVATAR, [1.0].into()),
    ] {
        let result = outcome(|frame| frame.commands.push(command.clone()));
        assert!(matches!(result, Err(BackendError::Invalid(_))), "{command:?}");
    }
}

#[test]
fn work_out_of_range_is_refused() {
    assert_eq!(outcome(|frame| frame.skin(AVATAR, JointTier::Full, &[JointMatrix::IDENTITY; 2])), Ok(()));
    assert!(outcome(|frame| frame.skin(AVATAR, JointTier::Full, &[JointMatrix::IDENTITY])).is_err());
    assert!(outcome(|frame| frame.skin(AvatarSlot(0), JointTier::Full, &[JointMatrix::IDENTITY; 2])).is_err());
    assert!(outcome(|frame| frame.skin_jobs.push(SkinJob::new(AVATAR, JointTier::Full, u32::MAX, 2))).is_err());
    let view = View::perspective(DVec3::Z, DVec3::ZERO, 1.0, [4, 4]).unwrap();
    let stranger = Instance::new(AvatarSlot(2), Vec3::ZERO, Quat::IDENTITY, 1.0, 1.0);
    assert!(outcome(|frame| frame.views.push(ViewDraw::new(view, vec![stranger]))).is_err());
}

#[test]
fn the_gvb_shrinks_only_after_its_end_is_vacated() {
    for vacate in [set_parts(AVATAR, 0, 0), Command::RemoveAvatar(AVATAR)] {
        assert_eq!(outcome(|frame| frame.commands.extend([vacate.clone(), Command::ResizeGvb(3)])), Ok(()));
        let too_early = outcome(|frame| frame.commands.extend([Command::ResizeGvb(3), vacate.clone()]));
        assert!(matches!(too_early, Err(BackendError::Invalid(_))));
    }
}

#[test]
fn a_missed_frame_is_noticed() {
    assert_eq!(outcome(Frame::advance), Err(BackendError::OutOfStep(2)));
}

#[test]
fn everything_can_be_freed_in_order() {
    let (mut tables, mut frame) = dressed();
    frame.commands.extend([
        Command::RemoveAvatar(AVATAR),
        Command::DestroyBinding(BindingHandle(0)),
        Command::DestroyMaterial(MaterialHandle(0)),
        Command::DestroyMesh(MeshHandle(0)),
    ]);
    assert!(!tables.is_empty());
    tables.apply(&frame, |_, _| Ok(())).unwrap();
    assert!(tables.is_empty());
}
