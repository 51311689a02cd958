//! Avatars on their places, and the pictures taken of them.

use anyhow::{Result, ensure};
use throng_core::backend::Picture;
use throng_core::glam::{BVec3, DVec3};
use throng_core::{Avatar, AvatarShape, Style};

use super::acts::Act;
use super::backdrop::Backdrop;
use super::camera::{self, Lens};
use super::layout::Place;
use crate::studio::Studio;
use crate::{picture, terminal};

/// Up to this many avatars are framed by their poses; more, by the room that a person takes.
const MOST_MEASURED: usize = 32;
/// Up to this many pixels, pictures are drawn at twice the size and halved.
const MOST_SUPERSAMPLED_PIXELS: u32 = 1920 * 1080;

pub(super) struct Role {
    pub shape: AvatarShape,
    pub place: Place,
    pub act: Act,
}

pub(super) struct Shot {
    pub lens: Lens,
    pub size: [u32; 2],
    pub is_transparent: bool,
    pub style: Style,
    /// The moments at which everybody must be in the picture.
    pub moments: Vec<f32>,
}

pub(super) struct Scene {
    studio: Studio,
    players: Vec<(Avatar, Place, Act)>,
    backdrop: Option<Backdrop>,
    is_supersampled: bool,
    seconds: f32,
}

impl Scene {
    pub(super) fn new(mut studio: Studio, roles: Vec<Role>, shot: &Shot) -> Result<Self> {
        let _spinner = terminal::progress("dressing", 1);
        let mut players = Vec::with_capacity(roles.len());
        for Role { shape, place, act } in roles {
            players.push((studio.crowd.spawn(shape, place.at(0.0))?, place, act));
        }
        let is_supersampled = shot.size[0] * shot.size[1] <= MOST_SUPERSAMPLED_PIXELS;
        let mut scene = Self { studio, players, backdrop: None, is_supersampled, seconds: 0.0 };
        let outline = if scene.players.len() <= MOST_MEASURED {
            scene.posed_corners(&shot.moments)?
        } else {
            scene.usual_corners()
        };
        scene.aim(&outline, shot)?;
        scene.seek(0.0)?;
        let absent = scene.players.iter().filter(|player| !scene.studio.crowd.is_ready(player.0)).count();
        ensure!(absent == 0, "{absent} of {} avatars do not fit in the vertex buffer", scene.players.len());
        Ok(scene)
    }

    /// The picture at a time no earlier than the last one's.
    pub(super) fn picture(&mut self, seconds: f32) -> Result<Picture> {
        for (avatar, place, _) in self.players.iter().filter(|player| matches!(player.1, Place::Walk { .. })) {
            self.studio.crowd.set_transform(*avatar, place.at(seconds))?;
        }
        self.studio.step(seconds - std::mem::replace(&mut self.seconds, seconds))?;
        let mut avatars = self.studio.backend.read_picture(0)?;
        if self.is_supersampled {
            avatars = picture::shrink(&avatars, avatars.size().map(|side| side / 2))?;
        }
        match &self.backdrop {
            Some(backdrop) => backdrop.behind(&avatars, &self.studio.backend.read_picture(1)?),
            None => Ok(avatars),
        }
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (avatar, place, act) in &self.players {
            self.studio.crowd.set_transform(*avatar, place.at(seconds))?;
            self.studio.crowd.set_playback(*avatar, Some(act.at(seconds)))?;
        }
        self.studio.settle()
    }

    fn aim(&mut self, outline: &[DVec3], shot: &Shot) -> Result<()> {
        let scale = if self.is_supersampled { 2 } else { 1 };
        let mut style = shot.style;
        style.outline_max_pixels *= scale as f32;
        let mut views = vec![shot.lens.frame(outline, shot.size.map(|side| side * scale))?];
        if !shot.is_transparent {
            let longest_side = (2 * shot.size[0].max(shot.size[1])).clamp(256, 4096);
            views.push(camera::from_the_sun(outline, style.light_direction.as_dvec3(), longest_side)?);
            self.backdrop = Some(Backdrop::new(views[0], views[1]));
        }
        self.studio.crowd.set_style(style);
        self.studio.crowd.set_views(&views);
        Ok(())
    }

    fn posed_corners(&mut self, moments: &[f32]) -> Result<Vec<DVec3>> {
        let mut points = Vec::new();
        for &seconds in moments {
            self.seek(seconds)?;
            self.studio.step(0.0)?;
            for (avatar, place, _) in &self.players {
                let bounds = self.studio.crowd.bounds(*avatar)?;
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
        self.players.iter().flat_map(|player| around(player.1.ground())).collect()
    }
}

fn corners(low: DVec3, high: DVec3) -> [DVec3; 8] {
    std::array::from_fn(|bits| DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), high, low))
}
