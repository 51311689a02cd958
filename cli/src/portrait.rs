//! `throng portrait`: the two pictures of Decentraland's profile-images service, framed as it frames them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use throng_core::backend::Picture;
use throng_core::glam::DVec3;
use throng_core::{Gait, Playback, Profile, Settings, Transform, View};

use crate::headless::HeadlessCrowd;
use crate::options::{BackendOptions, ContentOptions, StyleOption};
use crate::{picture, terminal};

const EXAMPLES: &str = "\
Examples:
  throng portrait profiles/*.json --content wardrobe/ -o portraits/
  throng portrait 0x0123456789abcdef0123456789abcdef01234567 --content https://peer.example.org -o portraits/";

const BODY_SIZE: [u32; 2] = [256, 512];
const FACE_SIZE: [u32; 2] = [256, 256];
/// With the backends' four samples a pixel, that makes nine. Sixteen would nearly double the time.
const SUPERSAMPLING: f32 = 1.5;
/// Profiles whose items load together.
const BATCH: usize = 32;
/// Far enough that no avatar of a batch shows in another's picture.
const METRES_APART: f64 = 1000.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Profile JSON files or, with a content server, wallet addresses
    #[arg(value_name = "PROFILE", required = true)]
    profiles: Vec<PathBuf>,

    #[command(flatten)]
    content: ContentOptions,

    #[command(flatten)]
    style: StyleOption,

    #[command(flatten)]
    backend: BackendOptions,

    /// The folder that gets <id>/body.png (256×512) and <id>/face.png (256×256)
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let content = arguments.content.open()?;
    let profiles: Vec<_> = arguments.profiles.par_iter().flat_map_iter(|name| content.profiles(name)).collect();
    let total = profiles.len();
    let profiles: Vec<_> = profiles.into_iter().filter_map(reported).collect();
    let mut written = 0;
    if !profiles.is_empty() {
        let output = &arguments.output;
        std::fs::create_dir_all(output).with_context(|| format!("cannot write to {}", output.display()))?;
        let mut settings = Settings::exact();
        settings.skin_unseen = false;
        let mut headless = HeadlessCrowd::new(&content, &arguments.backend, settings)?;
        let mut style = arguments.style.style();
        style.outline_max_pixels *= SUPERSAMPLING;
        headless.crowd.set_style(style);
        written = write_all(&mut headless, &profiles, output)?;
    }
    ensure!(written == total, "{} of {total} profiles failed", total - written);
    Ok(())
}

fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| terminal::error(format_args!("{error:#}"))).ok()
}

/// Gives how many profiles were written.
fn write_all(headless: &mut HeadlessCrowd, profiles: &[Profile], output: &Path) -> Result<usize> {
    let bar = terminal::progress("portraits", profiles.len());
    let mut names = FolderNames::default();
    let mut written = 0;
    for batch in profiles.chunks(BATCH) {
        let folders: Vec<_> = batch.iter().map(|profile| output.join(names.next(&profile.id))).collect();
        let pictures = draw(headless, batch, || bar.inc(1))?;
        let results: Vec<_> =
            folders.par_iter().zip(pictures).map(|(folder, pictures)| save(folder, &pictures)).collect();
        for (folder, result) in folders.iter().zip(results) {
            if reported(result).is_some() {
                written += 1;
                terminal::print_line(folder.display())?;
            }
        }
    }
    Ok(written)
}

/// The body and face of each profile, still to be shrunk.
fn draw(headless: &mut HeadlessCrowd, profiles: &[Profile], on_each: impl Fn()) -> Result<Vec<[Picture; 2]>> {
    let places = (0..).map(|index| DVec3::X * METRES_APART * f64::from(index));
    let mut avatars = Vec::new();
    for (profile, place) in profiles.iter().zip(places.clone()) {
        let avatar = headless.crowd.spawn(profile.shape.clone(), Transform::at(place))?;
        headless.crowd.set_playback(avatar, Some(Playback::emote(Gait::Idle.clip()).with_speed(0.0)))?;
        avatars.push(avatar);
    }
    headless.settle()?;
    let mut pictures = Vec::new();
    for (avatar, place) in avatars.into_iter().zip(places) {
        headless.crowd.set_views(&views(place)?);
        headless.step(0.0)?;
        pictures.push([headless.backend.read_picture(0)?, headless.backend.read_picture(1)?]);
        headless.crowd.despawn(avatar)?;
        on_each();
    }
    Ok(pictures)
}

fn views(place: DVec3) -> Result<[View; 2]> {
    const DEPTH: f32 = 10.0;
    let larger = |size: [u32; 2]| size.map(|side| (side as f32 * SUPERSAMPLING) as u32);
    let (body_eye, face_eye) = (place + DVec3::new(0.0, 1.25, 3.5), place + DVec3::new(0.0, 1.7, 1.25));
    let tilted_down = DVec3::new(0.0, -5_f64.to_radians().tan(), -1.0);
    Ok([
        View::orthographic(body_eye, body_eye + tilted_down, 2.5, DEPTH, larger(BODY_SIZE))?,
        View::orthographic(face_eye, face_eye - DVec3::Z, 0.55, DEPTH, larger(FACE_SIZE))?,
    ])
}

fn save(folder: &Path, [body, face]: &[Picture; 2]) -> Result<()> {
    picture::write_png(&picture::shrink(body, BODY_SIZE)?, &folder.join("body.png"))?;
    picture::write_png(&picture::shrink(face, FACE_SIZE)?, &folder.join("face.png"))
}

/// Turns ids, which strangers choose, into folder names that are safe and distinct on every file system.
#[derive(Default)]
struct FolderNames {
    /// By name in lower case.
    uses: HashMap<String, usize>,
}

impl FolderNames {
    fn next(&mut self, id: &str) -> String {
        const LONGEST: usize = 100;
        let is_safe = |character: char| character.is_ascii_alphanumeric() || character == '-';
        let mut name: String =
            id.chars().take(LONGEST).map(|character| if is_safe(character) { character } else { '_' }).collect();
        let lower = name.to_ascii_lowercase();
        let is_windows_device = ["con", "prn", "aux", "nul"].contains(&lower.as_str())
            || (lower.len() == 4 && ["com", "lpt"].contains(&lower.trim_end_matches(char::is_numeric)));
        if name.is_empty() || name.starts_with('-') || is_windows_device {
            name.insert(0, '_');
        }
        let uses = self.uses.entry(name.to_ascii_lowercase()).and_modify(|uses| *uses += 1).or_insert(1);
        // No first use has a dot in its name, so this cannot collide.
        if *uses > 1 { format!("{name}.{uses}") } else { name }
    }
}

#[test]
fn folder_names_are_safe_and_distinct() {
    let mut names = FolderNames::default();
    let ids = ["0xAb", "0xaB", "0xab.2", "..", "../é", "/a", "C:\\a", "", "NUL", "com1", "-rf"];
    let expected = ["0xAb", "0xaB.2", "0xab_2", "__", "____", "_a", "C__a", "_", "_NUL", "_com1", "_-rf"];
    assert_eq!(ids.map(|id| names.next(id)), expected);
}
