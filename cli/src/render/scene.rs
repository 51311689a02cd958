//! Avatars on their places, and the pictures taken of them.

use anyhow::{Result, ensure};
use throng_core::backend::Picture;
use throng_core::glam::{BVec3, DVec3};
use throng_core::{Avatar, AvatarShape, RootMotion, Style};

use super::animation::Animation;
use super::background::Background;
use super::camera::{self, Lens};
use super::layout::Place;
use crate::headless::HeadlessCrowd;
use crate::options::FaceOptions;
use crate::{resize, rig, terminal};

/// Up to this many avatars are framed by their poses; more, by the room that a person takes.
const MOST_MEASURED: usize = 32;
/// Up to this many pixels, pictures are drawn at twice the size and halved.
const MOST_SUPERSAMPLED_PIXELS: u32 = 1920 * 1080;
/// Avatars of these relative sizes stand as far apart as Decentraland's.
const USUAL_SIZES: std::ops::Range<f64> = 0.7..1.3;

pub(super) struct PlacedAvatar {
    pub shape: AvatarShape,
    pub place: Place,
    pub animation: Animation,
}

pub(super) struct Framing {
    pub lens: Lens,
    pub size: [u32; 2],
    pub is_transparent: bool,
    pub style: Style,
    /// The moments at which everybody must be in the picture.
    pub moments: Vec<f32>,
}

pub(super) struct Scene {
    headless: HeadlessCrowd,
    avatars: Vec<(Avatar, Place, Animation)>,
    background: Option<Background>,
    is_supersampled: bool,
    seconds: f32,
}

impl Scene {
    pub(super) fn new(
        mut headless: HeadlessCrowd,
        placed: Vec<PlacedAvatar>,
        framing: &Framing,
        face: &FaceOptions,
    ) -> Result<Self> {
        let _spinner = terminal::progress("dressing", 1);
        let mut avatars = Vec::with_capacity(placed.len());
        let has_own_body: Vec<_> = placed.iter().map(|avatar| avatar.shape.body.is_some()).collect();
        for PlacedAvatar { shape, place, animation } in placed {
            let avatar = headless.crowd.spawn(shape, place.at(0.0))?;
            headless.crowd.set_root_motion(avatar, Some(RootMotion::InPose))?;
            headless.crowd.set_face(avatar, face.pose())?;
            avatars.push((avatar, place, animation));
        }
        let is_supersampled = framing.size[0] * framing.size[1] <= MOST_SUPERSAMPLED_PIXELS;
        let mut scene = Self { headless, avatars, background: None, is_supersampled, seconds: 0.0 };
        if has_own_body.contains(&true) {
            scene.make_room(&has_own_body)?;
        }
        let outline = if scene.avatars.len() <= MOST_MEASURED {
            scene.posed_corners(&framing.moments)?
        } else if has_own_body.contains(&true) {
            [scene.posed_corners(&[0.0])?, scene.usual_corners()].concat()
        } else {
            scene.usual_corners()
        };
        scene.aim(&outline, framing)?;
        scene.seek(0.0)?;
        let absent = scene.avatars.iter().filter(|entry| !scene.headless.crowd.is_ready(entry.0)).count();
        ensure!(absent == 0, "{absent} of {} avatars do not fit in the vertex buffer", scene.avatars.len());
        scene.avatars.iter().try_for_each(|entry| scene.headless.check_complete(entry.0))?;
        face.check(&scene.headless.crowd, scene.avatars.iter().map(|entry| entry.0))?;
        Ok(scene)
    }

    /// The picture at a time no earlier than the last one's.
    pub(super) fn picture(&mut self, seconds: f32) -> Result<Picture> {
        for (avatar, place, _) in self.avatars.iter().filter(|entry| matches!(entry.1, Place::Walk { .. })) {
            self.headless.crowd.set_transform(*avatar, place.at(seconds))?;
        }
        self.headless.step(seconds - std::mem::replace(&mut self.seconds, seconds))?;
        let mut drawn = self.headless.backend.read_picture(0)?;
        if self.is_supersampled {
            drawn = resize::shrink(&drawn, drawn.size().map(|side| side / 2))?;
        }
        match &self.background {
            Some(background) => background.behind(&drawn, &self.headless.backend.read_picture(1)?),
            None => Ok(drawn),
        }
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (avatar, place, animation) in &self.avatars {
            self.headless.crowd.set_transform(*avatar, place.at(seconds))?;
            self.headless.crowd.set_playback(*avatar, Some(animation.at(seconds)))?;
        }
        self.headless.settle()
    }

    /// Places are a person apart, and a body from a file may be a giant's or a doll's.
    fn make_room(&mut self, has_own_body: &[bool]) -> Result<()> {
        self.seek(0.0)?;
        self.headless.step(0.0)?;
        let mut largest = 0.0_f64;
        for ((avatar, place, _), &has_own_body) in self.avatars.iter().zip(has_own_body) {
            let size = if has_own_body { rig::relative_size(&self.headless.crowd, *avatar) } else { None };
            // The rings that walkers go round do not shrink.
            let least = if matches!(place, Place::Walk { .. }) { 1.0 } else { 0.0 };
            largest = largest.max(size.unwrap_or(1.0)).max(least);
        }
        if !USUAL_SIZES.contains(&largest) {
            self.avatars.iter_mut().for_each(|entry| entry.1 = entry.1.spread(largest));
        }
        Ok(())
    }

    fn aim(&mut self, outline: &[DVec3], framing: &Framing) -> Result<()> {
        let scale = if self.is_supersampled { 2 } else { 1 };
        let mut style = framing.style;
        style.outline_max_pixels *= scale as f32;
        let mut views = vec![framing.lens.frame(outline, framing.size.map(|side| side * scale))?];
        if !framing.is_transparent {
            let longest_side = (2 * framing.size[0].max(framing.size[1])).clamp(256, 4096);
            views.push(camera::from_the_sun(outline, style.light_direction.as_dvec3(), longest_side)?);
            self.background = Some(Background::new(views[0], views[1]));
        }
        self.headless.crowd.set_style(style);
        self.headless.crowd.set_views(&views);
        Ok(())
    }

    fn posed_corners(&mut self, moments: &[f32]) -> Result<Vec<DVec3>> {
        let mut points = Vec::new();
        for &seconds in moments {
            self.seek(seconds)?;
            self.headless.step(0.0)?;
            for (avatar, place, _) in &self.avatars {
                let bounds = self.headless.crowd.bounds(*avatar)?;
                // The ground below is kept in view, so that a jump reads as one.
                let feet = place.at(seconds).position;
                points
                    .extend(corners(bounds.min.min(feet - 0.1 * DVec3::ONE), bounds.max.max(feet + 0.1 * DVec3::ONE)));
            }
        }
        Ok(points)
    }

    fn usual_corners(&self) -> Vec<DVec3> {
        let around = |(centre, stray): (DVec3, f64)| {
            let reach = DVec3::new(0.45 + stray, 0.0, 0.25 + stray);
            corners(centre - reach, centre + reach + 2.1 * DVec3::Y)
        };
        self.avatars.iter().flat_map(|entry| around(entry.1.ground())).collect()
    }
}

fn corners(low: DVec3, high: DVec3) -> [DVec3; 8] {
    std::array::from_fn(|bits| DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), high, low))
}
