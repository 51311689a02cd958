//! A scene with one place to look for each promise, and the checks of its picture.

use throng_core::glam::camera::rh::proj::vulkan;
use throng_core::glam::dcamera::rh::view::look_at_mat4;
use throng_core::glam::{DMat4, DVec3, Vec3, dvec3, vec3};
use throng_core::{Avatar, Color, Crowd, Fog, Picture, Style, Transform, View};
use throng_vulkan::VulkanStats;

use crate::common::device::Gpu;
use crate::common::figures;
use crate::common::pass::PassFormat;
use crate::renderer::{Options, Renderer};
use crate::scenery::Block;

/// The near avatars have over 40 pixels a metre. Below that, the compute rasteriser turns blending into coverage.
const SIZE: [u32; 2] = [600, 300];
const SHADOW_SIZE: [u32; 2] = [384, 384];
const EYE: DVec3 = dvec3(0.0, 3.0, 9.0);
const TO_SUN: DVec3 = dvec3(0.6, 0.64, 0.48);

const IN_THE_OPEN: DVec3 = dvec3(0.0, 0.0, 0.0);
const UNDER_THE_ROOF: DVec3 = dvec3(-4.0, 0.0, 0.0);
const BEHIND_THE_WALL: DVec3 = dvec3(2.5, 0.0, 0.0);
const BEFORE_THE_WALL: DVec3 = dvec3(4.0, 0.0, 2.0);
const IN_THE_FOG: DVec3 = dvec3(2.5, 0.0, -10.0);
const CHEST: DVec3 = dvec3(0.0, 1.1, 0.2);
const VISOR: DVec3 = dvec3(0.0, 1.59, 0.25);

const WHITE_GROUND: Vec3 = Vec3::splat(0.8);
const GREEN_WALL: Vec3 = vec3(0.0, 0.8, 0.0);
const BLUE_FOG: Vec3 = vec3(0.0, 0.0, 1.0);
const FOG_RANGE: [f32; 2] = [12.0, 27.0];
const RED_SHIRT: Vec3 = vec3(0.8, 0.03, 0.03);

pub(super) fn options() -> Options {
    Options::new(PassFormat::new(SIZE), SHADOW_SIZE)
}

pub(super) struct Stage {
    pub crowd: Crowd,
    pub avatars: Vec<Avatar>,
    pub style: Style,
    pub sun: View,
    pub camera: View,
    /// The camera's picture, with left and right swapped.
    pub mirror: View,
    options: Options,
}

impl Stage {
    pub(super) fn new(options: Options) -> Self {
        let mut crowd = figures::crowd().unwrap();
        let places = [IN_THE_OPEN, UNDER_THE_ROOF, BEHIND_THE_WALL, BEFORE_THE_WALL, IN_THE_FOG];
        let avatars = places.map(|place| crowd.spawn(figures::outfit(0), Transform::at(place)).unwrap()).to_vec();
        avatars.iter().for_each(|&avatar| crowd.set_playback(avatar, figures::cheer(0.0)).unwrap());

        let mut style = Style::default();
        // Outlines would cover some of the places to look at.
        (style.light_direction, style.outline_width) = (TO_SUN.as_vec3(), 0.0);
        style.fog = Fog::linear(BLUE_FOG, FOG_RANGE[0], FOG_RANGE[1]);
        crowd.set_style(style);

        let [near, far] = if options.camera.has_reversed_depth { [100.0, 0.5] } else { [0.5, 100.0] };
        let light = vulkan::orthographic(-7.0, 7.0, -7.0, 7.0, near, far);
        let sun = View::from_matrices(look_at_mat4(30.0 * TO_SUN, DVec3::ZERO, DVec3::Y), light, SHADOW_SIZE);
        let view = |x| {
            let world_to_view = DMat4::from_scale(dvec3(x, 1.0, 1.0)) * look_at_mat4(EYE, DVec3::Y, DVec3::Y);
            View::from_matrices(world_to_view, vulkan::perspective(0.7, 2.0, near, far), SIZE).unwrap()
        };
        let (sun, camera, mirror) = (sun.unwrap().depth_only(), view(1.0), view(-1.0));
        assert!([sun, camera].iter().all(|view| view.has_reversed_depth() == options.camera.has_reversed_depth));
        crowd.set_views(&[sun, camera, mirror][..=options.cameras]);
        crowd.settle();
        Self { crowd, avatars, style, sun, camera, mirror, options }
    }

    /// Opens a device for `work`, and then takes its pictures. The validation layers must stay silent.
    pub(super) fn shoot(&mut self, work: impl FnOnce(&mut Self, &mut Renderer<'_>)) -> (Vec<Picture>, VulkanStats) {
        let wall = Block { low: vec3(1.5, 0.0, 0.7), size: vec3(3.5, 1.5, 0.1), color: GREEN_WALL };
        let between = (UNDER_THE_ROOF + CHEST + 3.5 * TO_SUN).as_vec3();
        let roof = Block { low: between - vec3(0.7, 0.0, 0.7), size: vec3(1.4, 0.05, 1.4), color: WHITE_GROUND };
        let gpu = Gpu::new().unwrap();
        let mut renderer = Renderer::new(&gpu, &self.options, vec![Block::ground(WHITE_GROUND), wall, roof]).unwrap();
        work(self, &mut renderer);
        let (stats, pictures) = (renderer.backend.stats(), renderer.into_pictures().unwrap());
        let left = gpu.allocator().lock().unwrap().generate_report().allocations;
        assert!(left.iter().all(|allocation| allocation.name == "host"), "the backend kept {left:?}");
        gpu.close().unwrap_or_else(|messages| panic!("{:?}: {messages}", self.options));
        (pictures, stats)
    }

    pub(super) fn draw(&mut self, renderer: &mut Renderer<'_>) {
        renderer.draw(self.crowd.update(0.0)).unwrap();
    }

    /// The places that show nothing but an avatar, as Throng's shaders colour it.
    pub(super) fn check_avatars(&self, picture: &Picture, view: &View) {
        let expect = |promise, place, wanted| self.expect(picture, view, promise, place, wanted);
        let style = Style::default();
        let shirt = RED_SHIRT * style.light_color;
        expect("an avatar is lit", IN_THE_OPEN + CHEST, shirt);
        expect("scenery shadows an avatar", UNDER_THE_ROOF + CHEST, shirt * style.first_shade.color);
        expect("an avatar hides scenery", BEFORE_THE_WALL + CHEST, shirt);
        let fog = (EYE.distance(IN_THE_FOG + CHEST) as f32 - FOG_RANGE[0]) / (FOG_RANGE[1] - FOG_RANGE[0]);
        expect("an avatar is in the fog", IN_THE_FOG + CHEST, shirt.lerp(BLUE_FOG, fog));
    }

    pub(super) fn check(&self, picture: &Picture, view: &View) {
        self.check_avatars(picture, view);
        let expect = |promise, place, wanted| self.expect(picture, view, promise, place, wanted);
        // As `scenery.frag` lights a face.
        let scenery = |color: Vec3, facing: f64| color * vec3(0.45, 0.45, 0.6).lerp(Vec3::ONE, facing.sqrt() as f32);
        expect("the ground is lit", dvec3(-1.0, 0.0, 1.5), scenery(WHITE_GROUND, TO_SUN.y));
        expect("an avatar shadows scenery", IN_THE_OPEN + DVec3::Y - TO_SUN / TO_SUN.y, scenery(WHITE_GROUND, 0.0));
        expect("scenery hides an avatar", BEHIND_THE_WALL + CHEST, scenery(GREEN_WALL, TO_SUN.z));
        let visor = light_at(picture, view, IN_THE_OPEN + VISOR);
        assert!((0.1..0.3).contains(&visor.x) && visor.z > 0.3, "skin shows through the visor: {visor}");
    }

    fn expect(&self, picture: &Picture, view: &View, promise: &str, place: DVec3, wanted: Vec3) {
        let found = light_at(picture, view, place);
        assert!(found.abs_diff_eq(wanted, 0.03), "{promise}: {found} is not {wanted}; {:?}", self.options);
    }
}

fn light_at(picture: &Picture, view: &View, place: DVec3) -> Vec3 {
    let clip = view.to_clip().project_point3((place - view.eye()).as_vec3());
    let [x, y] = [0, 1].map(|axis| ((clip[axis] + 1.0) / 2.0 * SIZE[axis] as f32) as u32);
    let [red, green, blue, _] = picture.pixels()[(y * SIZE[0] + x) as usize];
    Vec3::from(Color::from_rgb8(red, green, blue).to_linear())
}

/// Rasterisers may disagree about a few pixels at edges. A near avatar covers a thousand.
pub(super) fn assert_alike<'a>(a: impl IntoIterator<Item = &'a [u8; 4]>, b: &Picture) {
    let differing =
        a.into_iter().zip(b.pixels()).filter(|(a, b)| a.iter().zip(*b).any(|(a, &b)| a.abs_diff(b) > 24)).count();
    assert!(differing < 100, "{differing} pixels differ");
}
