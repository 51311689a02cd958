//! `throng pose`: what a backend skinned, as a file.

mod glb;
mod obj;
mod part;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use throng_content::ChainSource;
use throng_core::glam::DVec3;
use throng_core::{
    AssetSource, AvatarShape, Category, Clip, ClipBuilder, Emote, Gait, Gaze, Item, MemorySource, Model, Playback,
    Settings, Transform, Urn, Wearable,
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
  throng pose me.json --content wardrobe/ --emote wave --time 1 -o me.glb";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A glTF model, or a profile JSON file or wallet address
    #[arg(value_name = "MODEL|PROFILE")]
    subject: PathBuf,

    #[command(flatten)]
    content: ContentOptions,

    /// An emote whose joints drive the model's, by name
    #[arg(long, value_name = "NAME|FILE")]
    emote: Option<PathBuf>,

    /// A clip of the emote's file, or else of the model [default: the avatar's clip, or the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<PathBuf>,

    /// Seconds from the file's zero; past the end, the last pose
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = parse_seconds)]
    time: f32,

    #[command(flatten)]
    face: FaceOptions,

    #[command(flatten)]
    backend: BackendOptions,

    /// The file to write; a GLB has the materials and textures too
    #[arg(short, long, value_name = "OUT.obj|OUT.glb")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    if !has_extension(&arguments.output, &["obj", "glb"]) {
        bail!(BadUsage("the output must end in .obj or .glb"));
    }
    let content = arguments.content.open()?;
    let own = Arc::new(MemorySource::new());
    let (shape, source, model): (_, Arc<dyn AssetSource>, _) = match Subject::of(&arguments.subject) {
        Subject::Model => {
            let model = content.importer.model_from_file(&arguments.subject)?;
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

    let mut headless = HeadlessCrowd::with_source(source, &content, &arguments.backend, Settings::exact())?;
    headless.require(shape.body.iter().chain([&clip]));
    let parts = skin(&mut headless, &shape, Playback::emote(clip).at(arguments.time), &arguments.face)?;
    ensure!(!parts.is_empty(), "{}: it has no triangles to pose", arguments.subject.display());
    let mut bytes = Vec::new();
    if has_extension(&arguments.output, &["obj"]) {
        obj::write(&mut bytes, &parts)?;
    } else {
        glb::write(&mut bytes, &parts, model.is_none().then_some(&shape))?;
    }
    output::write(&arguments.output, &bytes)?;
    terminal::print_line(arguments.output.display())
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

fn skin(
    headless: &mut HeadlessCrowd,
    shape: &AvatarShape,
    playback: Playback,
    face: &FaceOptions,
) -> Result<Vec<PosedPart>> {
    let avatar = headless.crowd.spawn(shape.clone(), Transform::at(DVec3::ZERO))?;
    headless.crowd.set_playback(avatar, Some(playback))?;
    // A pose is the keys alone: as springs do not swing, eyes do not follow a gaze.
    headless.crowd.set_face(avatar, Some(face.pose().unwrap_or_default().with_gaze(Gaze::Off)))?;
    headless.settle()?;
    headless.step(0.0)?;
    headless.check_complete(avatar)?;
    face.check(&headless.crowd, [avatar].into_iter())?;
    let worn = headless.crowd.parts(avatar)?.into_iter().filter(|part| !part.mesh.triangles(0).is_empty());
    worn.map(|worn| Ok(PosedPart { vertices: headless.backend.read_vertices(worn.vertices.clone())?, worn })).collect()
}

impl Arguments {
    /// For a profile, `--clip` may name a file too.
    fn inputs(&self) -> Inputs<'_> {
        let items = [&self.subject].into_iter().chain(&self.emote).chain(&self.clip).collect();
        Inputs { profiles: &[], items, folders: &self.content.content }
    }

    /// What to play. A model is posed alone, without the emote's prop.
    fn emote(&self, content: &Content, model: Option<&Model>) -> Result<Emote> {
        let mut emote = match (&self.emote, model) {
            (Some(file), _) if file.is_file() => {
                let file = content.importer.model_from_file(file)?;
                ensure!(!file.clips().is_empty(), "{}: an emote needs a clip, and this has none", file.name());
                self.clip_of(&file)?
            }
            (Some(_), _) if self.clip.is_some() => bail!(BadUsage("with --clip, --emote must be a file")),
            (Some(name), _) => Emote::clone(&*content.load_emote(&content.emote(name)?)?),
            (None, Some(model)) => self.clip_of(model)?,
            (None, None) => {
                let named = self.clip.as_ref().map(|name| content.emote(name)).transpose()?;
                Emote::clone(&*content.load_emote(&named.unwrap_or_else(|| Gait::Idle.clip()))?)
            }
        };
        emote.looping = false;
        if model.is_some() {
            emote.prop = None;
            emote.warnings.retain(|_| self.emote.is_some());
        }
        Ok(emote)
    }

    fn clip_of(&self, file: &Model) -> Result<Emote> {
        let clips = file.clips();
        let is_avatars = |clip: &&Arc<Clip>| clip.name().to_ascii_lowercase().contains("_avatar");
        let clip = match &self.clip {
            Some(name) => Some(clip_named(file, &name.to_string_lossy())?),
            None => clips.iter().rfind(is_avatars).or(clips.first()),
        };
        let Some(clip) = clip else {
            let saved_pose = ClipBuilder::new("saved pose", file.skeleton().clone());
            return Ok(Emote::new(Arc::new(saved_pose.build(&Default::default(), &mut Vec::new())?), false));
        };
        let mut emote = Emote::from_model(file, false)?;
        if !Arc::ptr_eq(&emote.clip, clip) {
            (emote.clip, emote.prop) = (clip.clone(), None);
        }
        Ok(emote)
    }
}

fn clip_named<'a>(file: &'a Model, name: &str) -> Result<&'a Arc<Clip>> {
    let clips = file.clips();
    let exact = clips.iter().find(|clip| clip.name() == name);
    exact.or_else(|| clips.iter().find(|clip| clip.name().eq_ignore_ascii_case(name))).with_context(|| {
        let names: Vec<_> = clips.iter().map(|clip| clip.name()).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("{}: no clip is named {name}; it has {known:.1000}", file.name())
    })
}
