//! `throng render`: a picture or a looping animation of avatars.

mod animation;
mod background;
mod camera;
mod gif;
mod layout;
mod looping;
mod scene;
mod sky;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use throng_core::{AssetSource, Gait, Settings, Urn};

use self::animation::AnimationPicker;
use self::camera::Lens;
use self::gif::GifWriter;
use self::layout::{LARGEST_GROUP, Place, Wedge};
use self::looping::{FRAME_CENTISECONDS, MOST_FRAMES, frames_for, seconds_at};
use self::scene::{Framing, PlacedAvatar, Scene};
use crate::extension::has_extension;
use crate::headless::HeadlessCrowd;
use crate::inputs::Inputs;
use crate::options::{
    AvatarOptions, BackendOptions, BadUsage, ChosenAvatars, Content, ContentOptions, FaceOptions, StyleOption,
    parse_seconds, parse_size,
};
use crate::{output, png_file, terminal};

const EXAMPLES: &str = "\
Examples:
  throng render                                     a crowd from the built-in wardrobe, in crowd.png
  throng render --avatars 1000 --content wardrobe/  a thousand random outfits, each on its own clip
  throng render --frames 75 -o crowd.gif            three seconds of walking and emoting, as a loop
  throng render --wear my_hat.glb --category hat -o hat.png
  throng render me.json her.vrm knight.glb --avatars 12 --emote dance.vrma --time 2 -o party.png
  throng render me.json --content wardrobe/ --emote wave --time 1 --transparent -o me.png";

const USUAL_CROWD: usize = 60;
const USUAL_FRAMES: u16 = 75;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    avatars: AvatarOptions,

    #[command(flatten)]
    content: ContentOptions,

    /// What everybody plays, in step: a name, or a glTF, VRMA, BVH or zip file [default: profiles idle, and random avatars each pick their own]
    #[arg(long, value_name = "NAME|FILE")]
    emote: Option<PathBuf>,

    /// One of the clips in the file of --emote, or else in the first model
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,

    /// Seconds into the clip
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = parse_seconds)]
    time: f32,

    #[command(flatten)]
    face: FaceOptions,

    /// The length of a GIF, at 25 frames a second [default: the whole of --emote, or else 75]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_FRAMES)))]
    frames: Option<u16>,

    /// Width and height in pixels [default: 1600x900, or 900x1200 for one avatar; half that for a GIF]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,

    /// Turn everybody who stands still by this angle; 180 shows their backs
    #[arg(long, value_name = "DEGREES", default_value_t = 0, allow_negative_numbers = true, value_parser = clap::value_parser!(i16).range(-360..=360))]
    turn: i16,

    /// Leave out the sky, the ground and the shadows
    #[arg(long)]
    transparent: bool,

    #[command(flatten)]
    style: StyleOption,

    #[command(flatten)]
    backend: BackendOptions,

    /// The file to write [default: crowd.png, or crowd.gif with --frames]
    #[arg(short, long, value_name = "OUT.png|OUT.gif")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let path = arguments.output()?;
    let content = arguments.content.open()?;
    let is_about_one = arguments.avatars.is_fitting() || arguments.emote.is_some();
    let usual_count = if is_about_one { 1 } else { USUAL_CROWD };
    let chosen = arguments.avatars.gather(&content, usual_count, || content.source.catalog())?;
    let emote = arguments.avatars.emote(&content, arguments.emote.as_ref(), arguments.clip.as_deref())?;
    let emote = emote.map(|(_, urn)| urn);
    let frames = has_extension(path, &["gif"]).then(|| arguments.gif_frames(&content, emote.as_ref())).transpose()?;
    let asked_for: Vec<_> = chosen.asked_for.iter().chain(&emote).cloned().collect();
    let framing = arguments.framing(chosen.shapes.len(), frames);
    let placed = arguments.place(chosen, emote, &content, &framing, frames.map(seconds_at))?;
    output::check(&arguments.inputs(), path)?;

    let mut headless = HeadlessCrowd::new(&content, &arguments.backend, settings(placed.len()))?;
    headless.require(&asked_for);
    let mut scene = Scene::new(headless, placed, &framing, &arguments.face)?;
    match frames {
        Some(frames) => write_gif(&mut scene, frames, path)?,
        None => {
            let _spinner = terminal::progress("drawing", 1);
            output::write(path, &png_file::encode(&scene.picture(0.0)?)?)?;
        }
    }
    output::announce(path, path.display())
}

fn settings(avatars: usize) -> Settings {
    let mut settings = Settings::default();
    settings.compress_textures_above = usize::MAX;
    settings.pose_rate = false;
    settings.mesh_detail = avatars > USUAL_CROWD;
    settings.joint_detail = avatars > USUAL_CROWD;
    settings
}

fn write_gif(scene: &mut Scene, frames: u16, path: &Path) -> Result<()> {
    let bar = terminal::progress("frames", frames.into());
    let first = scene.picture(0.0)?;
    let mut gif = GifWriter::new(&first, FRAME_CENTISECONDS)?;
    gif.add(&first)?;
    for frame in 1..frames {
        bar.inc(1);
        gif.add(&scene.picture(seconds_at(frame))?)?;
    }
    output::write(path, &gif.finish()?)
}

impl Arguments {
    fn output(&self) -> Result<&Path> {
        let is_animated = self.frames.is_some_and(|frames| frames > 1);
        let path = self.output.as_deref().unwrap_or(Path::new(if is_animated { "crowd.gif" } else { "crowd.png" }));
        if is_animated && !has_extension(path, &["gif"]) {
            bail!(BadUsage("with --frames, the output must end in .gif"));
        }
        if !has_extension(path, &["png", "gif"]) {
            bail!(BadUsage("the output must end in .png or .gif"));
        }
        Ok(path)
    }

    fn inputs(&self) -> Inputs<'_> {
        let mut inputs = self.avatars.inputs();
        inputs.items.extend(&self.emote);
        inputs.folders = &self.content.content;
        inputs
    }

    fn gif_frames(&self, content: &Content, emote: Option<&Urn>) -> Result<u16> {
        match (self.frames, emote) {
            (Some(frames), _) => Ok(frames),
            (None, Some(emote)) => frames_for(content.load_emote(emote)?.clip.duration()),
            (None, None) => Ok(USUAL_FRAMES),
        }
    }

    fn framing(&self, avatars: usize, frames: Option<u16>) -> Framing {
        const MOST_MOMENTS: u16 = 40;
        let full_size = if avatars == 1 { [900, 1200] } else { [1600, 900] };
        let frames_apart = frames.unwrap_or(1).div_ceil(MOST_MOMENTS);
        Framing {
            lens: if avatars <= LARGEST_GROUP { Lens::GROUP } else { Lens::CROWD },
            size: self.size.unwrap_or(full_size.map(|side| if frames.is_some() { side / 2 } else { side })),
            is_transparent: self.transparent,
            style: self.style.style(),
            moments: (0..frames.unwrap_or(1)).step_by(frames_apart.into()).map(seconds_at).collect(),
        }
    }

    fn place(
        &self,
        chosen: ChosenAvatars,
        emote: Option<Urn>,
        content: &Content,
        framing: &Framing,
        loop_seconds: Option<f32>,
    ) -> Result<Vec<PlacedAvatar>> {
        let count = chosen.shapes.len();
        let mut picker = AnimationPicker::new(content, self.time, loop_seconds);
        let is_asked_for = emote.is_some();
        let (in_step, emote) = match emote {
            Some(emote) => (count, emote),
            None => (if self.avatars.is_fitting() && count == 1 { 1 } else { chosen.from_profiles }, Gait::Idle.clip()),
        };
        let mut animation = picker.exactly(emote)?;
        if is_asked_for && self.frames.is_none() {
            animation = animation.at_own_speed();
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.avatars.seed);
        let wedge = Wedge { count, size: framing.size, standing: in_step, loop_seconds };
        let places = if count <= LARGEST_GROUP { layout::row(count) } else { wedge.places(&mut random) };
        let place_avatar = |(index, (shape, place)): (_, (_, Place))| {
            let animation = if index < in_step {
                animation.clone()
            } else {
                picker.random_for(place, &chosen.outfits, &mut random)
            };
            PlacedAvatar { shape, place: place.turned(f64::from(self.turn).to_radians()), animation }
        };
        Ok(chosen.shapes.into_iter().zip(places).enumerate().map(place_avatar).collect())
    }
}
