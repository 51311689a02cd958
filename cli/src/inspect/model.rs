//! What a model holds, and whether it is fit to publish.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;
use throng_core::{AlphaMode, Category, Emote, Material, Model, Tint};

use super::creator_limits::{self, Check};
use super::humanoid::{HumanoidReport, LicenceReport};
use super::materials::materials;
use super::report::Report;
use super::rigging::{Rigging, Standard};
use crate::options::Content;
use crate::rig;
use crate::table::section;
use crate::words::counted;

#[derive(Serialize)]
pub(super) struct ModelReport {
    file: String,
    kind: Kind,
    category: Option<&'static str>,
    triangles: usize,
    vertices: usize,
    /// Width, height and depth in metres.
    size: [f32; 3],
    /// Those that move a vertex.
    joints: usize,
    standard_joints: usize,
    humanoid: HumanoidReport,
    licence: Option<LicenceReport>,
    parts: Vec<PartReport>,
    materials: Vec<MaterialReport>,
    textures: Vec<TextureReport>,
    clips: Vec<ClipReport>,
    morphs: Vec<String>,
    expressions: Vec<String>,
    limits: Vec<Check>,
    problems: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Wearable,
    Body,
    Emote,
}

#[derive(Serialize)]
struct PartReport {
    name: String,
    triangles: usize,
    joints: usize,
    material: String,
}

#[derive(Serialize)]
struct MaterialReport {
    name: String,
    tint: Option<&'static str>,
    alpha: &'static str,
    double_sided: bool,
    emissive: bool,
    normal_map: bool,
}

#[derive(Serialize)]
struct TextureReport {
    width: u32,
    height: u32,
    /// The first that uses it.
    material: String,
}

#[derive(Serialize)]
struct ClipReport {
    name: String,
    seconds: f32,
    channels: usize,
    keys: usize,
}

impl ModelReport {
    pub(super) fn new(content: &Content, path: &Path, category: Option<Category>) -> Result<Self> {
        let model = content.model(path)?;
        let standard = Standard::load(&content.importer)?;
        let rigging = Rigging::new(&model, &standard);
        let mut report = Self::contents(&model, &rigging, Kind::of(&model, &rigging, category));
        if category.is_none() && is_other_humanoid(&model, &rigging) {
            return Ok(report);
        }
        let file_bytes = path.metadata()?.len();
        report.problems.extend(rigging.skeleton_problems());
        if report.kind == Kind::Emote {
            let emote = Emote::from_model(&model, false)?;
            report.limits = creator_limits::of_emote(&model, &emote, file_bytes);
            report.problems.extend(clip_name_problem(&model));
        } else {
            report.problems.extend(rigging.binding_problems());
        }
        if report.kind == Kind::Wearable
            && let Some(wearable) = content.wearable(path, || category)?.as_wearable()
        {
            report.category = Some(wearable.category.name());
            report.limits = creator_limits::of_wearable(&model, wearable, report.size.into(), file_bytes);
            report.problems.extend(wearable_problems(&model));
        }
        Ok(report)
    }

    fn contents(model: &Model, rigging: &Rigging, kind: Kind) -> Self {
        let parts = model.parts().iter().map(|part| PartReport {
            name: part.name.clone(),
            triangles: part.mesh.triangles(0).len(),
            joints: part.joints.len(),
            material: part.material.name.clone(),
        });
        let clips = model.clips().iter().map(|clip| ClipReport {
            name: clip.name().to_owned(),
            seconds: clip.duration(),
            channels: clip.channel_count(),
            keys: clip.key_count(),
        });
        let mut seen = HashSet::new();
        let morphs = model.parts().iter().flat_map(|part| &part.morphs).flat_map(|morphs| morphs.names());
        let joints: HashSet<_> = model.parts().iter().flat_map(|part| &part.joints).map(|joint| joint.0).collect();
        Self {
            file: model.name().to_owned(),
            kind,
            category: None,
            triangles: parts.clone().map(|part| part.triangles).sum(),
            vertices: model.parts().iter().map(|part| part.mesh.vertices().len()).sum(),
            size: rigging.size().to_array(),
            joints: joints.len(),
            standard_joints: rigging.standard_joints(),
            humanoid: HumanoidReport::new(model.skeleton()),
            licence: model.licence().map(LicenceReport::new),
            parts: parts.collect(),
            materials: materials(model).into_iter().map(MaterialReport::new).collect(),
            textures: textures(model),
            clips: clips.collect(),
            morphs: morphs.filter(|name| seen.insert(*name)).cloned().collect(),
            expressions: model.expressions().iter().map(|expression| expression.name.clone()).collect(),
            limits: Vec::new(),
            problems: model.warnings().to_vec(),
        }
    }
}

impl Kind {
    /// What a model looks like, with no category to go by.
    #[cfg(feature = "viewer")]
    pub(crate) fn guess(model: &Model, importer: &throng_content::Importer) -> Result<Self> {
        Ok(Self::of(model, &Rigging::new(model, &Standard::load(importer)?), None))
    }

    fn of(model: &Model, rigging: &Rigging, category: Option<Category>) -> Self {
        let is_animated = !model.clips().is_empty() && (rigging.standard_joints() > 0 || model.parts().is_empty());
        match category {
            Some(Category::BodyShape) => Self::Body,
            None if is_other_humanoid(model, rigging) && !model.parts().is_empty() => Self::Body,
            None if is_animated => Self::Emote,
            None if rig::has_body_parts(model) => Self::Body,
            _ => Self::Wearable,
        }
    }
}

/// An avatar or a clip that was not made for Decentraland, whose rules for creators then do not apply.
fn is_other_humanoid(model: &Model, rigging: &Rigging) -> bool {
    model.licence().is_some() || (rigging.standard_joints() == 0 && model.skeleton().humanoid().missing().is_empty())
}

fn textures(model: &Model) -> Vec<TextureReport> {
    let mut seen = HashSet::new();
    let uses =
        materials(model).into_iter().flat_map(|material| material.textures().map(move |texture| (material, texture)));
    let report = |(material, texture): (&Material, &Arc<throng_core::Texture>)| {
        let [width, height] = texture.source_size();
        TextureReport { width, height, material: material.name.clone() }
    };
    uses.filter(|(_, texture)| seen.insert(texture.id())).map(report).collect()
}

fn clip_name_problem(model: &Model) -> Option<String> {
    let has = |suffix| model.clips().iter().any(|clip| clip.name().to_lowercase().contains(suffix));
    (model.clips().len() > 1 && !(has("_avatar") && has("_prop")))
        .then(|| "with several clips, the avatar's must be named …_Avatar and the prop's …_Prop".into())
}

fn wearable_problems(model: &Model) -> impl Iterator<Item = String> {
    let accidents = materials(model).into_iter().filter_map(|material| {
        let name = material.name.to_lowercase();
        let word = ["chair", "skinny", "mohair"].into_iter().find(|word| name.contains(word))?;
        Some(format!(
            "the material {} is tinted like skin or hair, because its name has \"{word}\" in it",
            material.name
        ))
    });
    accidents.chain((!model.clips().is_empty()).then(|| "a wearable's own clips are never played".into()))
}

impl MaterialReport {
    fn new(material: &Material) -> Self {
        Self {
            name: material.name.clone(),
            tint: material.tint().map(|tint| if tint == Tint::Skin { "skin" } else { "hair" }),
            alpha: match material.alpha {
                AlphaMode::Mask(_) => "masked",
                AlphaMode::Blend => "blended",
                _ => "opaque",
            },
            double_sided: material.double_sided,
            emissive: material.emission != [0.0; 3],
            normal_map: material.normal_map.is_some(),
        }
    }

    fn row(&self) -> [String; 2] {
        let tint = self.tint.map(|tint| format!("takes the {tint} colour"));
        let flags = [(self.double_sided, "double-sided"), (self.emissive, "emissive"), (self.normal_map, "normal map")];
        let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1);
        [
            or_unnamed(&self.name),
            [self.alpha].into_iter().chain(flags).chain(tint.as_deref()).collect::<Vec<_>>().join(", "),
        ]
    }
}

fn or_unnamed(name: &str) -> String {
    if name.is_empty() { "(unnamed)" } else { name }.to_owned()
}

impl Report for ModelReport {
    fn lines(&self) -> Vec<String> {
        let kind = match self.kind {
            Kind::Wearable => format!("a wearable, checked as {}", self.category.unwrap_or_default()),
            Kind::Body => "a body".to_owned(),
            Kind::Emote => "an emote".to_owned(),
        };
        let [width, height, depth] = self.size;
        let mut summary = vec![format!("{}: {kind}", self.file)];
        if !self.parts.is_empty() {
            let (triangles, joints) = (counted(self.triangles, "triangle"), counted(self.joints, "joint"));
            summary.push(format!(
                "{triangles}, {} vertices, moved by {joints}; {width:.2} × {height:.2} × {depth:.2} m",
                self.vertices
            ));
        }
        // Decentraland's own bones are the same in every file.
        let is_standard = self.standard_joints > 0 && self.licence.is_none();
        if is_standard {
            summary.push(format!("{} of the 62 standard joints", self.standard_joints));
        }
        let part = |part: &PartReport| {
            [
                part.name.clone(),
                counted(part.triangles, "triangle"),
                counted(part.joints, "joint"),
                or_unnamed(&part.material),
            ]
        };
        let texture =
            |texture: &TextureReport| [format!("{}×{}", texture.width, texture.height), or_unnamed(&texture.material)];
        let clip = |clip: &ClipReport| {
            [
                clip.name.clone(),
                format!("{:.2} s", clip.seconds),
                counted(clip.channels, "channel"),
                counted(clip.keys, "key"),
            ]
        };
        let limit = |check: &Check| {
            [
                if check.within { "ok" } else { "OVER" }.to_owned(),
                check.subject.to_owned(),
                format!("{} of {}", check.value, check.limit),
            ]
        };
        let none = self.problems.is_empty().then(|| ["none found".to_owned()]);
        [
            summary,
            section("Parts", self.parts.iter().map(part)),
            section("Materials", self.materials.iter().map(MaterialReport::row)),
            section("Textures", self.textures.iter().map(texture)),
            section("Clips", self.clips.iter().map(clip)),
            if is_standard { Vec::new() } else { self.humanoid.lines() },
            self.licence.as_ref().map(LicenceReport::lines).unwrap_or_default(),
            section("Morph targets", self.morphs.iter().map(|name| [name.clone()])),
            section("Expressions", self.expressions.iter().map(|name| [name.clone()])),
            section("Creator limits", self.limits.iter().map(limit)),
            section("Problems", self.problems.iter().map(|problem| [format!("- {problem}")]).chain(none)),
        ]
        .concat()
    }

    fn findings(&self) -> usize {
        self.problems.len() + self.limits.iter().filter(|check| !check.within).count()
    }
}
