//! Frames that no crowd would send.

use glam::{Affine3A, Vec3};
use throng_core::backend::*;
use throng_core::{JointMatrix, MeshBuilder};
use throng_cpu::CpuBackend;

use crate::stage::*;

fn shifted(x: f32) -> [JointMatrix; 1] {
    [Affine3A::from_translation(Vec3::X * x).into()]
}

#[test]
fn threads_skin_alike_and_the_last_writer_wins() {
    let mut stage = Stage::new();
    for _ in 0..24 {
        let points = (0..3000).map(|index| [0.0, index as f32, (index % 3) as f32]).collect();
        stage.add(MeshBuilder::new("strip", points), &paint([1.0; 4]));
    }
    let first = stage.frame.clone();
    let frame = &mut stage.frame;
    frame.advance();
    let parts = vec![Part::new(BindingHandle(1), MaterialHandle(1), 100)];
    frame.commands.push(Command::SetParts { avatar: AvatarSlot(1), level: 0, parts });
    for (avatar, x) in [(1, 1.0), (0, 2.0), (2, 3.0), (2, 4.0)] {
        frame.skin(AvatarSlot(avatar), JointTier::Full, &shifted(x));
    }
    let [one, three] = [1, 3].map(|threads| {
        let mut backend = on_threads(threads);
        backend.execute(&first).unwrap();
        backend.execute(frame).unwrap();
        backend.read_vertices(0..24 * REGION).unwrap()
    });
    assert!(one == three);
    assert_eq!([100, 3050, 2 * REGION].map(|vertex| one[vertex as usize].position[0]), [2.0, 1.0, 4.0]);
    assert_ne!(one[23 * REGION as usize + 2999], SkinnedVertex::default());
}

#[test]
fn resizing_keeps_vertices_and_bad_requests_are_errors() {
    let (mut stage, mut backend) = (Stage::new(), CpuBackend::new());
    assert_eq!(backend.read_vertices(0..0), Ok(vec![]));
    stage.add(square(1.0, -1.0), &paint([1.0; 4]));
    stage.frame.views.push(ViewDraw::new(flat_view(8).depth_only(), stage.instances.clone()));
    backend.execute(&stage.frame).unwrap();
    assert!([0, 1].iter().all(|&view| matches!(backend.read_picture(view), Err(BackendError::Invalid(_)))));

    let before = backend.read_vertices(0..4).unwrap();
    for size in [4, 1000] {
        stage.frame.advance();
        stage.frame.commands.push(Command::ResizeGvb(size));
        backend.execute(&stage.frame).unwrap();
        assert_eq!(backend.read_vertices(0..4).unwrap(), before);
        assert!(matches!(backend.read_vertices(0..size + 1), Err(BackendError::Invalid(_))));
    }
    assert!(matches!(backend.execute(&stage.frame), Err(BackendError::OutOfStep(_))));
}

#[test]
fn unusable_instances_and_unskinned_parts_spoil_nothing_else() {
    let mut stage = Stage::new();
    stage.add(square(4.0, -5.0), &paint([1.0; 4]));
    let alone = stage.draw(flat_view(16));
    let red = paint([1.0, 0.0, 0.0, 1.0]);
    stage.add(square(4.0, -1.0), &red).position.x = f32::NAN;
    stage.add(square(4.0, -1.0), &red).scale = f32::INFINITY;
    stage.add(square(4.0, -1.0), &red).scale = 0.0;
    stage.add(square(4.0, -1.0), &red).rotation = [f32::NAN; 4];
    stage.add(square(4.0, -1.0), &red).position.y = 1e38;
    stage.add(square(4.0, -1.0), &red);
    stage.frame.skin_jobs.pop();
    assert!(stage.draw(flat_view(16)) == alone);
}
