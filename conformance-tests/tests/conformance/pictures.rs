//! The tolerances are tight enough: each kind of wrong picture fails, near and far.

use std::sync::Arc;

use throng_conformance::{Status, Subject, Suite};
use throng_core::backend::{Appearance, Colors, Command, FarInstance, Part, Surface, SurfaceMap};
use throng_core::glam::{Affine2, Vec3};
use throng_core::{AlphaMode, Fog, Frame, Light, Palette, Tint, Toon, Wrap};

use crate::support::{run_case, tampered};

fn spoiled(spoil: impl Fn(&mut Frame) + Copy + 'static) -> Subject<'static> {
    tampered(move |frame| {
        spoil(frame);
        Ok(())
    })
}

fn assert_fails(names: &[&str], spoil: impl Fn(&mut Frame) + Copy + 'static) {
    for name in names {
        let case = run_case(&format!("picture/{name}"), spoiled(spoil));
        assert!(case.status == Status::Failed && case.message.contains("differs by"), "{name}: {}", case.message);
    }
}

fn assert_scene_fails(scene: &str, spoil: impl Fn(&mut Frame) + Copy + 'static) {
    assert_fails(&[&format!("near/{scene}"), &format!("far/{scene}")], spoil);
}

fn with_surfaces(change: fn(&mut Surface)) -> impl Fn(&mut Frame) + Copy {
    move |frame| {
        for command in &mut frame.commands {
            if let Command::CreateMaterial(_, surface) = command {
                change(Arc::make_mut(surface));
            }
        }
    }
}

fn with_colors(change: fn([[f32; 3]; 3]) -> [[f32; 3]; 3]) -> impl Fn(&mut Frame) + Copy {
    move |frame| {
        for command in &mut frame.commands {
            if let Command::SetColors(_, colors) = command {
                let [skin, hair, eyes] = change([Tint::Skin, Tint::Hair, Tint::Eyes].map(|tint| colors.get(tint)));
                *colors = Colors::new(skin, hair, eyes);
            }
        }
    }
}

fn with_parts(change: fn(&mut [Part])) -> impl Fn(&mut Frame) + Copy {
    move |frame| {
        for command in &mut frame.commands {
            if let Command::SetParts { parts, .. } = command {
                change(parts);
            }
        }
    }
}

#[test]
fn a_wrong_tint_fails() {
    assert_scene_fails("tints", with_colors(|[skin, hair, eyes]| [skin.map(|light| 0.8 * light), hair, eyes]));
    assert_scene_fails("faces", with_colors(|[skin, hair, _]| [skin, hair, hair]));
    let crowds = ["crowd-near", "crowd-far"];
    assert_fails(&crowds, with_colors(|[skin, _, eyes]| [skin, skin, eyes]));
}

#[test]
fn a_missing_part_fails() {
    // The part is still skinned, so only the picture can tell.
    let without_red = with_surfaces(|surface| {
        if surface.base_color[3] < 1.0 {
            surface.alpha = AlphaMode::Mask(2.0);
        }
    });
    assert_scene_fails("default-material", without_red);
    let without_eyes = with_surfaces(|surface| {
        if surface.tint == Some(Tint::Eyes) {
            // The corner of the picture is transparent.
            surface.base_map.iter_mut().for_each(|map| map.transform = Affine2::ZERO);
        }
    });
    assert_fails(&["near/faces", "far/faces", "crowd-near"], without_eyes);
    assert_fails(&["70000-instances"], |frame| frame.views[0].instances.truncate(65_535));
    assert_fails(&["crowd-far"], |frame| _ = frame.views[0].instances.remove(0));
}

#[test]
fn each_material_feature_matters() {
    assert_scene_fails("base-maps", with_surfaces(|surface| surface.base_map = None));
    let untransformed =
        with_surfaces(|surface| surface.base_map.iter_mut().for_each(|map| map.transform = Affine2::IDENTITY));
    assert_scene_fails("texture-transform", untransformed);
    for scene in ["masked", "blended", "compressed-textures"] {
        assert_scene_fails(scene, with_surfaces(|surface| surface.alpha = AlphaMode::Opaque));
    }
    assert_scene_fails("double-sided", with_surfaces(|surface| surface.double_sided = false));
    assert_scene_fails("double-sided", with_surfaces(|surface| surface.double_sided = true));
    assert_scene_fails("emission", with_surfaces(|surface| surface.emission_map = None));
    assert_scene_fails("normal-map", with_surfaces(|surface| surface.normal_map = None));
    assert_scene_fails("normal-map", with_surfaces(|surface| surface.normal_scale = 1.0));
    assert_scene_fails("faces", with_surfaces(|surface| surface.mask_map = None));
}

fn with_toons(change: fn(&mut Toon<SurfaceMap>)) -> impl Fn(&mut Frame) + Copy {
    move |frame| {
        for command in &mut frame.commands {
            if let Command::CreateMaterial(_, surface) = command {
                Arc::make_mut(surface).toon.iter_mut().for_each(|toon| change(toon));
            }
        }
    }
}

#[test]
fn each_extra_matters() {
    let first_uvs = with_surfaces(|it| it.emission_map.iter_mut().for_each(|map| map.uses_second_uvs = false));
    assert_scene_fails("vertex-colours-and-second-uvs", first_uvs);
    let repeating = with_surfaces(|it| it.base_map.iter_mut().for_each(|map| map.wrap = [Wrap::Repeat; 2]));
    assert_scene_fails("samplers", repeating);
    assert_scene_fails("large-textures", |frame| {
        for command in &mut frame.commands {
            if let Command::CreateTexture(_, texture) = command {
                *texture = Arc::new(texture.reduced(512));
            }
        }
    });
    assert_scene_fails("unlit", with_surfaces(|surface| surface.unlit = false));
    assert_fails(&["near/solid-areas"], with_surfaces(|surface| surface.has_solid_areas = false));
    assert_scene_fails("glass-and-blend-order", with_surfaces(|surface| surface.transmission_map = None));
    assert_fails(&["near/glass-and-blend-order"], with_surfaces(|surface| surface.blend_order = 0));
    assert_scene_fails("toon-shade", with_toons(|toon| toon.shade_map = None));
    assert_scene_fails("toon-shade", with_toons(|toon| toon.shift_map = None));
    assert_scene_fails("toon-rim-and-outline", with_toons(|toon| toon.matcap_map = None));
    assert_scene_fails("toon-rim-and-outline", with_toons(|toon| toon.rim_map = None));
    assert_fails(&["near/toon-rim-and-outline"], with_toons(|toon| toon.outline_map = None));
    assert_fails(&["near/toon-rim-and-outline"], with_toons(|toon| toon.outline_screen_width = 0.0));
    assert_fails(&["near/toon-motion"], with_toons(|toon| toon.motion_map = None));
    assert_scene_fails("toon-motion", |frame| frame.time = 0.0);
}

#[test]
fn each_style_feature_matters() {
    assert_fails(&["near/default-material"], with_parts(|parts| parts.iter_mut().for_each(|part| part.outline = true)));
    assert_fails(&["near/tints", "crowd-near"], |frame| frame.style.outline_width = 0.0);
    assert_scene_fails("emission", |frame| frame.style.emission_scale = 1.0);
    assert_scene_fails("light-and-rim", |frame| frame.style.rim_power = 3.0);
    assert_scene_fails("fog", |frame| frame.style.fog = Fog::default());
    assert_scene_fails("dithering", |frame| frame.views[0].instances.iter_mut().for_each(|it| it.opacity = 1.0));
}

fn with_appearances(change: fn(&mut Appearance)) -> impl Fn(&mut Frame) + Copy {
    move |frame| {
        for command in &mut frame.commands {
            if let Command::SetAppearance(_, appearance) = command {
                change(appearance);
            }
        }
    }
}

#[test]
fn each_effect_matters() {
    assert_scene_fails("lights", |frame| frame.lights.truncate(64));
    assert_scene_fails("lights", |frame| {
        frame.lights.iter_mut().for_each(|light| *light = Light::point(light.position, light.color, light.range));
    });
    assert_scene_fails("lights", |frame| frame.style.sky_light = Vec3::ZERO);
    for emptied in 1..=4 {
        assert_scene_fails("cascades", move |frame| frame.views[emptied].instances.clear());
    }
    assert_scene_fails("palettes", with_appearances(|it| it.palette = Palette::new()));
    assert_scene_fails("palettes", with_surfaces(|it| it.paint.iter_mut().for_each(|paint| paint.mask = None)));
    assert_scene_fails("palettes", with_surfaces(|it| it.paint.iter_mut().for_each(|paint| paint.print = None)));
    assert_scene_fails("highlights", with_appearances(|it| it.highlight.iter_mut().for_each(|it| it.fill = 0.0)));
    let thin = with_appearances(|it| it.highlight.iter_mut().for_each(|it| it.outline_pixels /= 3.0));
    assert_scene_fails("highlights", thin);
    assert_scene_fails("holograms", with_appearances(|it| it.hologram = None));
}

#[test]
fn motion_that_forgets_the_frame_before_fails() {
    assert_scene_fails("motion", |frame| frame.views[0].view = frame.views[0].view.with_motion(frame.sequence as u32));
}

#[test]
fn a_mismatch_writes_both_pictures_and_their_difference() {
    let folder = tempfile::tempdir().unwrap();
    let suite = Suite::new().with_filter("picture/near/fog").with_picture_folder(folder.path().join("pictures"));
    assert!(suite.run(&mut spoiled(|_| {})).passed() && !folder.path().join("pictures").exists());

    let report = suite.run(&mut spoiled(|frame| frame.style.fog = Fog::default()));
    let [expected, actual, difference] = ["expected", "actual", "difference"].map(|role| {
        let path = folder.path().join(format!("pictures/picture-near-fog.1.{role}.png"));
        assert!(report.cases[0].message.contains(path.to_str().unwrap()), "{report}");
        image::load_from_memory(&std::fs::read(path).unwrap()).unwrap().into_rgba8()
    });
    assert!(expected != actual);
    for ((expected, actual), difference) in expected.pixels().zip(actual.pixels()).zip(difference.pixels()) {
        assert!(expected[3] < 255 || (expected == actual) == (difference.0 == [0, 0, 0, 255]));
    }
}

#[test]
fn far_avatars_that_are_missing_stand_still_or_ignore_their_flags_fail() {
    let with_far = |change: fn(&mut FarInstance)| {
        move |frame: &mut Frame| {
            for command in &mut frame.commands {
                if let Command::PlaceFar(instances) = command {
                    instances.iter_mut().for_each(change);
                }
            }
        }
    };
    assert_fails(&["splats/left-alone"], |frame| frame.commands.retain(|it| !matches!(it, Command::PlaceFar(_))));
    assert_fails(&["splats/left-alone", "splats/outputs"], with_far(|far| far.velocity = Vec3::ZERO));
    assert_fails(&["splats/left-alone"], with_far(|far| far.rate = 0));
    assert_fails(&["splats/left-alone"], with_far(|far| far.flags ^= FarInstance::FOLLOWS_STEPS));
    assert_fails(&["splats/light"], with_far(|far| far.flags &= !FarInstance::NO_SHADOW));
    assert_fails(&["splats/changes"], with_far(|far| far.layers = 1));
    assert_fails(&["splats/changes"], with_colors(|[skin, hair, eyes]| [hair, skin, eyes]));
}
