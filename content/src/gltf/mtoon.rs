//! MToon 1.0, and the Unity materials of VRM 0.x in its terms.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use throng_core::{AlphaMode, Color, Outline, TextureMap, Toon};

use super::material_draft::{Draft, MapUse, Slot};
use super::mtoon_schema::{LegacyMaterial, Mtoon, OutlineMode};
use super::schema::TextureUse;

/// Unity's render queues for blended materials: those that write depth, and the rest.
const DEPTH_WRITING_QUEUE: f32 = 2501.0;
const BLENDED_QUEUE: f32 = 3000.0;

/// An outline that is measured in screens stops growing where the screen shows this many metres. It would otherwise
/// swallow a far avatar.
const TALLEST_SCREEN_METRES: f32 = 2.0;

/// An outline is no part of an avatar's bounds, and must not let one avatar cover others.
const WIDEST_OUTLINE_METRES: f32 = 0.1;

pub(super) fn apply(draft: &mut Draft, source: &Mtoon<Box<TextureUse>>) {
    let mut toon = Toon::default();
    toon.shade_color = source.shade_color_factor.unwrap_or(toon.shade_color);
    toon.shift = source.shading_shift_factor.unwrap_or(toon.shift);
    toon.shift_scale = source.shading_shift_texture.as_ref().and_then(|map| map.scale).unwrap_or(toon.shift_scale);
    toon.toony = source.shading_toony_factor.unwrap_or(toon.toony);
    toon.matcap_color = source.matcap_factor.unwrap_or(toon.matcap_color);
    toon.rim_color = source.parametric_rim_color_factor.unwrap_or(toon.rim_color);
    toon.rim_power = source.parametric_rim_fresnel_power_factor.unwrap_or(toon.rim_power);
    toon.rim_lift = source.parametric_rim_lift_factor.unwrap_or(toon.rim_lift);
    toon.rim_lighting = source.rim_lighting_mix_factor.unwrap_or(toon.rim_lighting);
    toon.outline_color = source.outline_color_factor.unwrap_or(toon.outline_color);
    toon.outline_lighting = source.outline_lighting_mix_factor.unwrap_or(toon.outline_lighting);
    let scroll = [source.uv_animation_scroll_x_speed_factor, source.uv_animation_scroll_y_speed_factor];
    toon.scroll = scroll.map(Option::unwrap_or_default).into();
    toon.spin = source.uv_animation_rotation_speed_factor.unwrap_or_default();
    for (slot, usage) in [
        (Slot::Shade, &source.shade_multiply_texture),
        (Slot::Shift, &source.shading_shift_texture),
        (Slot::Matcap, &source.matcap_texture),
        (Slot::Rim, &source.rim_multiply_texture),
        (Slot::Outline, &source.outline_width_multiply_texture),
        (Slot::Motion, &source.uv_animation_mask_texture),
    ] {
        draft.set(slot, usage.as_deref());
    }
    let queue = if source.transparent_with_z_write == Some(true) { DEPTH_WRITING_QUEUE } else { BLENDED_QUEUE };
    set_queue(draft, queue + source.render_queue_offset_number.unwrap_or_default());
    let mode = source.outline_width_mode.unwrap_or(OutlineMode::None);
    finish(draft, toon, mode, source.outline_width_factor.unwrap_or_default());
}

/// Any other shader leaves the glTF material as it is.
pub(super) fn apply_legacy(draft: &mut Draft, source: &LegacyMaterial) {
    let blend_mode = match source.shader.as_deref().unwrap_or_default() {
        "VRM/MToon" => {
            let by_keyword =
                [("_ALPHABLEND_ON", 2), ("_ALPHATEST_ON", 1)].into_iter().find(|it| source.has_keyword(it.0));
            apply_legacy_toon(draft, source);
            by_keyword.map(|(_, mode)| mode).max(source.float("_BlendMode").map(|mode| mode as u8))
        }
        "VRM/UnlitTexture" => Some(0),
        "VRM/UnlitCutout" => Some(1),
        "VRM/UnlitTransparent" => Some(2),
        "VRM/UnlitTransparentZWrite" => Some(3),
        _ => return,
    };
    if draft.material.toon.is_none() {
        (draft.material.unlit, draft.material.outline) = (true, Outline::Never);
    }
    draft.material.alpha = match blend_mode {
        None => draft.material.alpha,
        Some(0) => AlphaMode::Opaque,
        Some(1) => AlphaMode::Mask(source.float("_Cutoff").unwrap_or(0.5)),
        Some(_) => AlphaMode::Blend,
    };
    if let Some(color) = source.vector("_Color") {
        let [red, green, blue] = linear(color);
        draft.material.base_color = [red, green, blue, color[3]];
    }
    draft.set(Slot::Base, legacy_map(source, "_MainTex"));
    let usual = if blend_mode == Some(3) { DEPTH_WRITING_QUEUE } else { BLENDED_QUEUE };
    set_queue(draft, source.render_queue.filter(|&queue| queue > 0.0).unwrap_or(usual));
}

fn apply_legacy_toon(draft: &mut Draft, source: &LegacyMaterial) {
    let float = |name, default| source.float(name).unwrap_or(default);
    let color = |name| source.vector(name).map(linear);
    let material = &mut draft.material;
    // Unity keeps colours of high range in linear light.
    material.emission = source.vector("_EmissionColor").map_or(material.emission, |[r, g, b, _]| [r, g, b]);
    material.normal_scale = float("_BumpScale", material.normal_scale);
    material.double_sided = source.float("_CullMode").map_or(material.double_sided, |mode| mode != 2.0);

    let mut toon = Toon::default();
    let (shift, toony) = (float("_ShadeShift", 0.0), float("_ShadeToony", 0.9));
    toon.toony = toony + (1.0 - toony) * (1.0 + shift) / 2.0;
    toon.shift = toon.toony - 1.0 - shift;
    toon.shade_color = color("_ShadeColor").unwrap_or(linear([0.97, 0.81, 0.86, 1.0]));
    toon.rim_color = color("_RimColor").unwrap_or_default();
    (toon.rim_power, toon.rim_lift) = (float("_RimFresnelPower", 1.0), float("_RimLift", 0.0));
    toon.rim_lighting = float("_RimLightingMix", 0.0);
    toon.outline_color = color("_OutlineColor").unwrap_or_default();
    toon.outline_lighting =
        if float("_OutlineColorMode", 0.0) == 1.0 { float("_OutlineLightingMix", 1.0) } else { 0.0 };
    // Unity's V runs up, and its rotation counts whole turns.
    toon.scroll = Vec2::new(float("_UvAnimScrollX", 0.0), -float("_UvAnimScrollY", 0.0));
    toon.spin = TAU * float("_UvAnimRotation", 0.0);
    for (slot, name) in [
        // Many avatars have no shade map, and count on a bright ambient light to show the main one.
        (Slot::Shade, "_MainTex"),
        (Slot::Shade, "_ShadeTexture"),
        (Slot::Normal, "_BumpMap"),
        (Slot::Emission, "_EmissionMap"),
        (Slot::Rim, "_RimTexture"),
        (Slot::Outline, "_OutlineWidthTexture"),
        (Slot::Motion, "_UvAnimMaskTexture"),
    ] {
        draft.set(slot, legacy_map(source, name));
    }
    draft.set(Slot::Matcap, legacy_map(source, "_SphereAdd").map(|map| MapUse { transform: Affine2::IDENTITY, ..map }));
    // In centimetres, or in hundredths of half the screen.
    let (mode, unit) = match float("_OutlineWidthMode", 0.0) as u8 {
        1 => (OutlineMode::WorldCoordinates, 0.01),
        2 => (OutlineMode::ScreenCoordinates, 0.005),
        _ => (OutlineMode::None, 0.0),
    };
    finish(draft, toon, mode, unit * float("_OutlineWidth", 0.5));
}

/// All maps take the main one's transform.
fn legacy_map(source: &LegacyMaterial, name: &str) -> Option<MapUse> {
    let [x, y, width, height] = source.vector("_MainTex").unwrap_or([0.0, 0.0, 1.0, 1.0]);
    let transform =
        Affine2::from_scale_angle_translation(Vec2::new(width, height), 0.0, Vec2::new(x, 1.0 - height - y));
    Some(MapUse { texture: source.texture(name)?, uv_set: 0, transform })
}

fn linear([r, g, b, _]: [f32; 4]) -> [f32; 3] {
    Color::new(r, g, b).to_linear()
}

fn set_queue(draft: &mut Draft, queue: f32) {
    draft.material.blend_order = (queue - BLENDED_QUEUE) as i16;
}

/// Sets the outline, and drops the maps that could have no effect.
fn finish(draft: &mut Draft, mut toon: Toon<TextureMap>, mode: OutlineMode, width: f32) {
    let (metres, screens) = match mode {
        OutlineMode::WorldCoordinates => (width, 0.0),
        OutlineMode::ScreenCoordinates => (width * TALLEST_SCREEN_METRES, width),
        OutlineMode::None => (0.0, 0.0),
    };
    (toon.outline_width, toon.outline_screen_width) = (metres.clamp(0.0, WIDEST_OUTLINE_METRES), screens);
    toon.rim_power = toon.rim_power.max(0.0);
    draft.maps.retain(|slot, _| match slot {
        Slot::Outline => toon.outline_width > 0.0,
        Slot::Motion => toon.scroll != Vec2::ZERO || toon.spin != 0.0,
        _ => true,
    });
    let material = &mut draft.material;
    (material.toon, material.unlit, material.outline) = (Some(Box::new(toon)), false, Outline::Always);
}
