//! What Decentraland asks of creators. Throng itself takes far more: see `Limits`.

use std::collections::HashSet;

use serde::Serialize;
use throng_core::glam::Vec3;
use throng_core::{Category, Emote, Model, Tint, Wearable};

use crate::hips;

/// A server keeps one of an item's megabytes for its thumbnail.
const THUMBNAIL_MEGABYTES: f64 = 1.0;

#[derive(Serialize)]
pub(super) struct Check {
    pub subject: &'static str,
    pub value: f64,
    pub limit: f64,
    pub within: bool,
}

fn check(subject: &'static str, value: f64, limit: f64) -> Check {
    let value = (value * 100.0).round() / 100.0;
    Check { subject, value, limit, within: value <= limit }
}

fn count(subject: &'static str, value: usize, limit: usize) -> Check {
    check(subject, value as f64, limit as f64)
}

fn file_size(file_bytes: u64, megabytes: f64) -> Check {
    check("file size, MB", file_bytes as f64 / f64::from(1 << 20), megabytes - THUMBNAIL_MEGABYTES)
}

pub(super) fn of_wearable(model: &Model, wearable: &Wearable, size: Vec3, file_bytes: u64) -> Vec<Check> {
    let is_skin = wearable.category == Category::Skin;
    let skeleton = model.skeleton();
    let springs = (0..skeleton.len()).filter(|&joint| skeleton.name(joint).to_lowercase().contains("springbone"));
    let mut checks = surface_checks(model, triangle_budget(wearable), if is_skin { 5 } else { 2 });
    checks.extend([
        check("width, m", size.x.into(), 2.42),
        check("height, m", size.y.into(), 2.42),
        check("depth, m", size.z.into(), 1.4),
        count("spring bones", springs.count(), 12),
        file_size(file_bytes, if is_skin { 9.0 } else { 3.0 }),
    ]);
    checks
}

pub(super) fn of_emote(model: &Model, emote: &Emote, file_bytes: u64) -> Vec<Check> {
    let mut checks = vec![
        check("length, s", emote.clip.duration().into(), 10.0),
        count("clips", model.clips().len(), if emote.prop.is_some() { 2 } else { 1 }),
    ];
    checks.extend(travel(emote).map(|metres| check("travel from the start, m", metres.into(), 1.0)));
    if let Some(prop) = &emote.prop {
        let joints: HashSet<_> = prop.model.parts().iter().flat_map(|part| &part.joints).map(|joint| joint.0).collect();
        checks.extend(surface_checks(&prop.model, 3000, 2));
        checks.push(count("prop joints", joints.len(), 62));
    }
    checks.push(file_size(file_bytes, 3.0));
    checks
}

/// The skin material and its texture are free.
fn surface_checks(model: &Model, triangles: usize, materials_and_textures: usize) -> Vec<Check> {
    let materials = super::materials::materials(model);
    let counted = || {
        materials
            .iter()
            .filter(|material| !(material.tint() == Some(Tint::Skin) && material.name.starts_with("AvatarSkin_MAT")))
    };
    let textures: HashSet<_> = counted().flat_map(|material| material.textures()).map(|texture| texture.id()).collect();
    let sizes = || materials.iter().flat_map(|material| material.textures()).map(|texture| texture.source_size());
    vec![
        count("triangles", model.parts().iter().map(|part| part.mesh.triangles(0).len()).sum(), triangles),
        count("materials", counted().count(), materials_and_textures),
        count("textures", textures.len(), materials_and_textures),
        check("largest texture side, px", sizes().flatten().max().unwrap_or(0).into(), 512.0),
        count("textures that are not square", sizes().filter(|[width, height]| width != height).count(), 0),
    ]
}

/// An item may add the budgets of the slots that it hides.
fn triangle_budget(wearable: &Wearable) -> usize {
    let of = |category| match category {
        Category::Hat | Category::Helmet | Category::Hair => 1500,
        Category::UpperBody | Category::LowerBody | Category::Feet => 1500,
        Category::Mask | Category::Eyewear | Category::Earring | Category::Tiara => 500,
        Category::TopHead | Category::FacialHair => 500,
        Category::HandsWear => 1000,
        Category::Hands if wearable.category == Category::HandsWear => 500,
        _ => 0,
    };
    match wearable.category {
        Category::Skin => 5000,
        own => of(own) + wearable.hides.iter().filter(|&hidden| hidden != own).map(of).sum::<usize>(),
    }
}

/// How far the hips stray from where they began.
fn travel(emote: &Emote) -> Option<f32> {
    let path = hips::path(emote);
    path.iter().map(|point| point.distance(path[0])).reduce(f32::max)
}
