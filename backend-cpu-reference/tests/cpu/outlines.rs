//! Outlines are lines, and the rim leaves dark cloth dark.

use std::sync::Arc;

use throng_content::{FolderSource, Importer};
use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::*;
use throng_cpu::CpuBackend;

use crate::stage::{Stage, flat_view, paint, pixel, square};

const SIZE: [u32; 2] = [700, 420];

/// The squares of five pixels a side that the outline fills.
fn blots(with: &Picture, without: &Picture) -> usize {
    let is_outline: Vec<_> = with.pixels().iter().zip(without.pixels()).map(|(a, b)| a != b).collect();
    let width = with.size()[0] as usize;
    let is_blot = |&corner: &usize| (0..5).all(|row| is_outline[corner + row * width..][..5] == [true; 5]);
    (0..is_outline.len() - 5 * width).filter(is_blot).count()
}

#[test]
fn a_lining_that_has_come_through_its_cover_is_no_blot() {
    let draw = |outline_width| {
        let mut stage = Stage::new();
        stage.frame.style.outline_width = outline_width;
        let dome = vec![[0.0, 0.0, 0.0], [0.1, 0.0, -0.02], [0.0, 0.1, -0.02], [-0.1, 0.0, -0.02], [0.0, -0.1, -0.02]];
        // It faces away from the eye, and its rim is behind the cover.
        let lining = MeshBuilder::new("lining", dome).indices(vec![0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4]);
        for mesh in [lining, square(0.2, -0.015)] {
            stage.add(mesh, &paint([1.0; 4])).position.z = -1.0;
        }
        stage.draw(View::orthographic(DVec3::ZERO, DVec3::NEG_Z, 0.5, 2.0, [200; 2]).unwrap())
    };
    assert!(blots(&draw(0.001), &draw(0.0)) < 20);
}

#[test]
fn nothing_in_decentralands_wardrobe_has_a_blot_on_any_side() {
    let Some(corpus) = throng_test_kit::corpus() else { return };
    let source = Arc::new(FolderSource::open(corpus.join("decentraland"), &Importer::default()).unwrap());
    let (mut crowd, mut backend) = (Crowd::new(source.clone(), Settings::exact()), CpuBackend::new());
    crowd.set_views(&[View::orthographic(DVec3::new(0.0, 1.0, 5.0), DVec3::Y, 2.1, 10.0, SIZE).unwrap()]);
    let avatars = [0.0, 1.0, 2.0, 3.0].map(|side: f32| {
        let place = Transform::at(DVec3::X * f64::from(0.85 * (side - 1.5)));
        crowd.spawn(AvatarShape::default(), place.with_rotation(Quat::from_rotation_y(1.57 * side + 0.35))).unwrap()
    });
    for item in source.catalog().unwrap().iter().filter(|item| item.category().is_some()) {
        let shape = BodyShape::ALL.into_iter().find(|&shape| item.fits(shape)).unwrap();
        let look = AvatarShape::new(shape).with_wearable(item.urn.clone());
        avatars.iter().for_each(|&avatar| crowd.dress(avatar, look.clone()).unwrap());
        crowd.settle();
        let [with, without] = [1.0, 0.0].map(|share| {
            let mut style = Style::default();
            style.outline_width *= share;
            crowd.set_style(style);
            backend.execute(crowd.update(0.0)).and_then(|()| backend.read_picture(0)).unwrap()
        });
        // The inside of a shoe or a collar is rightly dark. This hair's lining follows the arms.
        let most = if item.urn.as_str().ends_with("tall_front_01") { 0 } else { 30 };
        assert!(with != without && blots(&with, &without) <= most, "{}", item.urn);
    }
}

#[test]
fn the_rim_lights_pale_cloth_and_leaves_dark_cloth_dark() {
    let at_a_glance = |grey: f32, rim_color: Vec3| {
        let mut stage = Stage::new();
        stage.frame.style.rim_color = rim_color;
        stage.add(square(4.0, -1.0).normals(vec![[1.0, 0.0, 0.02]; 4]), &paint([grey, grey, grey, 1.0]));
        pixel(&stage.draw(flat_view(8)), 4, 4)[0]
    };
    let gain = |grey| at_a_glance(grey, Style::default().rim_color) - at_a_glance(grey, Vec3::ZERO);
    assert!(gain(0.3) >= 6 && gain(0.01) <= 3, "{} and {}", gain(0.3), gain(0.01));
}
