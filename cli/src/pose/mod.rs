//! `throng pose`: what a backend skinned, as a file.

mod bones;
mod glb;
mod obj;
mod part;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use throng_content::ChainSource;
use throng_core::glam::{DVec3, Quat};
use throng_core::{
    AssetSource, Avatar, AvatarShape, Category, ClipBuilder, Emote, Gait, Gaze, Item, MemorySource, Model, Playback,
    RootMotion, Settings, Transform, Urn, Wearable,
};

use self::part::PosedPart;
use crate::extension::has_extension;
use crate::headless::HeadlessCrowd;
use crate::inputs::Inputs;
use crate::options::{BackendOptions, BadUsage, Content, ContentOptions, FaceOptions, Subject, parse_seconds};
use crate::{output, terminal};

const EXAMPLES: &str = "\
Examples:
  throng pose fox.glb --clip Run --time 0.3 -o fox.obj
  throng pose jacket.glb --emote dance.glb --time 1.5 -o jacket.obj
  throng pose her.vrm --emote walk.bvh --time 1 -o bones.json
  throng pose me.json --content wardrobe/ --emote wave --time 1 -o me.glb";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A glTF or VRM model, or a profile JSON file or wallet address
    #[arg(value_name = "MODEL|PROFILE")]
    subject: PathBuf,

    #[command(flatten)]
    content: ContentOptions,

    /// An emote for this rig or any humanoid's: a name, or a glTF, VRMA, BVH or zip file
    #[arg(long, value_name = "NAME|FILE")]
    emote: Option<PathBuf>,

    /// A clip of the emote's file, or else of the model [default: the avatar's clip, or the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,

    /// Seconds from the file's zero; past the end, the last pose
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = parse_seconds)]
    time: f32,

    #[command(flatten)]
    face: FaceOptions,

    #[command(flatten)]
    backend: BackendOptions,

    /// The file to write; a GLB has the materials and textures too, and JSON only the bones' positions
    #[arg(short, long, value_name = "OUT.obj|OUT.glb|OUT.json")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    if !has_extension(&arguments.output, &["obj", "glb", "json"]) {
        bail!(BadUsage("the output must end in .obj or .glb, or in .json for the bones"));
    }
    let content = arguments.content.open()?;
    let own = Arc::new(MemorySource::new());
    let (shape, source, model): (_, Arc<dyn AssetSource>, _) = match Subject::of(&arguments.subject) {
        Subject::Model => {
            let model = content.model(&arguments.subject)?;
            let body = urn_for(&arguments.subject, "model")?;
            own.insert(Item::wearable(body.clone(), Wearable::new(Category::BodyShape)), model.clone());
            (AvatarShape::default().with_body(body), own.clone(), Some(model))
        }
        Subject::Profile => {
            let both = ChainSource::new().with_shared(own.clone()).with_shared(content.source.clone());
            (first_avatar(&content, &arguments.subject)?, Arc::new(both), None)
        }
    };
    let clip = urn_for(arguments.emote.as_ref().unwrap_or(&arguments.subject), "clip")?;
    own.insert(Item::emote(clip.clone(), false), arguments.emote(&content, model.as_ref())?);
    output::check(&arguments.inputs(), &arguments.output)?;

    // The pose is the clip's alone: constraints rest, as springs do.
    let mut settings = Settings::exact();
    settings.constraints = false;
    let mut headless = HeadlessCrowd::with_source(source, &content, &arguments.backend, settings)?;
    headless.require(shape.body.iter().chain([&clip]));
    // A crowd turns every body to face +Z, but a model is written in its file's space.
    let turn = model.as_ref().map_or(Quat::IDENTITY, |model| model.skeleton().humanoid().turn().inverse());
    let avatar = pose(&mut headless, &shape, Playback::emote(clip).at(arguments.time), &arguments.face)?;
    let parts = skinned_parts(&mut headless, avatar, turn)?;
    ensure!(!parts.is_empty(), "{}: it has no triangles to pose", arguments.subject.display());
    let mut bytes = Vec::new();
    if has_extension(&arguments.output, &["obj"]) {
        obj::write(&mut bytes, &parts)?;
    } else if has_extension(&arguments.output, &["json"]) {
        bytes =
            bones::to_json(&headless.crowd, avatar, turn).with_context(|| arguments.subject.display().to_string())?;
    } else {
        glb::write(&mut bytes, &parts, model.is_none().then_some(&shape))?;
    }
    output::write(&arguments.output, &bytes)?;
    output::announce(&arguments.output, arguments.output.display())
}

/// A name for messages that no source has.
fn urn_for(path: &Path, role: &str) -> Result<Urn> {
    let name = throng_core::printable(&path.file_name().unwrap_or_default().to_string_lossy());
    Ok(Urn::new(&format!("{role}:{name:.200}"))?)
}

fn first_avatar(content: &Content, name: &Path) -> Result<AvatarShape> {
    let profiles = content.each_profile(name);
    if profiles.len() > 1 {
        terminal::warn(format_args!("{} has {} avatars; the first is posed", name.display(), profiles.len()));
    }
    Ok(profiles.into_iter().next().with_context(|| format!("{}: it holds no avatar", name.display()))??.shape)
}

fn pose(headless: &mut HeadlessCrowd, shape: &AvatarShape, playback: Playback, face: &FaceOptions) -> Result<Avatar> {
    let avatar = headless.crowd.spawn(shape.clone(), Transform::at(DVec3::ZERO))?;
    headless.crowd.set_playback(avatar, Some(playback))?;
    headless.crowd.set_root_motion(avatar, Some(RootMotion::InPose))?;
    // A pose is the keys alone: as springs do not swing, eyes do not follow a gaze.
    headless.crowd.set_face(avatar, Some(face.pose().unwrap_or_default().with_gaze(Gaze::Off)))?;
    headless.settle()?;
    headless.step(0.0)?;
    headless.check_complete(avatar)?;
    face.check(&headless.crowd, [avatar].into_iter())?;
    Ok(avatar)
}

fn skinned_parts(headless: &mut HeadlessCrowd, avatar: Avatar, turn: Quat) -> Result<Vec<PosedPart>> {
    let worn = headless.crowd.parts(avatar)?.into_iter().filter(|part| !part.mesh.triangles(0).is_empty());
    worn.map(|worn| Ok(PosedPart { vertices: headless.backend.read_vertices(worn.vertices.clone())?, worn, turn }))
        .collect()
}

impl Arguments {
    fn inputs(&self) -> Inputs<'_> {
        let items = [&self.subject].into_iter().chain(&self.emote).collect();
        Inputs { profiles: &[], items, folders: &self.content.content }
    }

    /// What to play. A model is posed alone, without the emote's prop.
    fn emote(&self, content: &Content, model: Option<&Model>) -> Result<Emote> {
        let clip = self.clip.as_deref();
        let mut emote = match (&self.emote, model) {
            (Some(file), _) if file.is_file() && !has_extension(file, &["zip"]) => {
                let file = content.importer.emote_model_from_file(file, clip)?;
                ensure!(!file.clips().is_empty(), "{}: an emote needs a clip, and this has none", file.name());
                self.clip_of(&file)?
            }
            (Some(name), _) => Emote::clone(&*content.load_emote(&content.emote_clip(name, clip)?)?),
            (None, Some(model)) => self.clip_of(model)?,
            (None, None) if clip.is_some() => bail!(BadUsage("--clip needs --emote, or a model that has clips")),
            (None, None) => Emote::clone(&*content.load_emote(&Gait::Idle.clip())?),
        };
        emote.looping = false;
        if model.is_some() {
            emote.prop = None;
            emote.warnings.retain(|_| self.emote.is_some());
        }
        Ok(emote)
    }

    fn clip_of(&self, file: &Model) -> Result<Emote> {
        if let Some(name) = &self.clip {
            return Ok(Emote::from_clip(file, name, false)?);
        }
        let Some(first) = file.clips().first() else {
            let saved_pose = ClipBuilder::new("saved pose", file.skeleton().clone());
            return Ok(Emote::new(Arc::new(saved_pose.build(&Default::default(), &mut Vec::new())?), false));
        };
        let mut emote = Emote::from_model(file, false)?;
        if !emote.clip.name().to_ascii_lowercase().contains("_avatar") && !Arc::ptr_eq(&emote.clip, first) {
            (emote.clip, emote.prop) = (first.clone(), None);
        }
        Ok(emote)
    }
}
