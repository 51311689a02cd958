//! Loads a pack behind a progress bar, and fills the seats. Nothing here needs an importer.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use throng_core::glam::{DAffine3, Quat};
use throng_core::*;
use throng_pack::PackSource;

use crate::arena::{self, BLOCKS};
use crate::kit::LAP_SECONDS;

/// Each team's colour, and that of its trim.
pub(crate) const TEAMS: [[Color; 2]; 2] =
    [[Color::from_rgb8(214, 30, 44), Color::WHITE], [Color::from_rgb8(30, 96, 220), Color::from_rgb8(255, 210, 40)]];

pub(crate) struct Fans {
    pub(crate) crowd: Crowd,
    pub(crate) avatars: Vec<Avatar>,
}

impl Fans {
    pub(crate) fn arrive(
        pack: &Path,
        seats: usize,
        camera: View,
        progress: impl Fn(f32),
    ) -> Result<Self, Box<dyn Error>> {
        let pack = PackSource::open(pack)?;
        let catalog = pack.catalog()?;
        let mut crowd = Crowd::new(Arc::new(pack), Settings::default());
        crowd.set_views(&[camera]);

        crowd.pin(catalog.iter().map(|item| item.urn.clone()));
        while !crowd.load_progress().is_done() {
            crowd.update(0.0);
            progress(crowd.load_progress().share());
            std::thread::sleep(Duration::from_millis(5));
        }

        crowd.spawn(AvatarShape::default().with_body(Urn::new("arena")?), Transform::IDENTITY)?;
        let outfits = RandomOutfits::new(&catalog);
        let (jerseys, wave) = ([Urn::new("male_jersey")?, Urn::new("female_jersey")?], Urn::new("the_wave")?);
        let flag = Attachment::item(Urn::new("flag")?, Bone::RightHand);
        let teams = TEAMS.map(|[team, trim]| Palette::new().with_color("team", team).with_color("trim", trim));
        let mut avatars = Vec::new();
        for (number, seat) in (0..).zip(arena::seats().take(seats)) {
            let shape = outfits.avatar(1, number);
            let jersey = jerseys[usize::from(shape.body_shape == BodyShape::Female)].clone();
            let facing = Quat::from_rotation_y(seat.facing.x.atan2(seat.facing.z));
            let fan =
                crowd.spawn(shape.with_wearable(jersey), Transform::at(seat.feet.as_dvec3()).with_rotation(facing))?;
            crowd.set_palette(fan, teams[(seat.lap * BLOCKS) as usize / 2 % 2].clone())?;
            // Nobody is quite on time. The wave begins some way off, and comes towards the camera.
            let lateness = (number * 2_654_435_761 % 1000) as f32 / 1000.0;
            crowd.set_attachments(fan, (number % 5 == 0).then(|| flag.clone()))?;
            let start = (seat.lap - 1.17) * LAP_SECONDS + 0.25 * lateness;
            crowd.set_playback(fan, Some(Playback::emote(wave.clone()).starting_at(start.into())))?;
            avatars.push(fan);
        }
        crowd.settle();
        match crowd.failures().first() {
            Some(Failure { error, avatars, .. }) => Err(format!("{} fans go without {error}", avatars.len()).into()),
            None => Ok(Self { crowd, avatars }),
        }
    }
}

pub(crate) fn heads(crowd: &Crowd, avatars: &[Avatar]) -> Result<Vec<DAffine3>, CrowdError> {
    avatars.iter().map(|&fan| crowd.bone(fan, Bone::Head)).collect()
}
