//! Who is in a crowd: outfits, clips, phases and speeds, all decided by an index.

use std::path::Path;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use throng_content::{BuiltinSource, ChainSource, FolderSource, Importer, RandomOutfits};
use throng_core::glam::{DVec3, Quat};
use throng_core::{AssetSource, Avatar, AvatarShape, Crowd, Playback, Transform, Urn};

use crate::error::Fallible;
use throng_pack::PackSource;

const SEED: u64 = 1;

/// Longer than any clip, so that phases spread over all of each.
const LONGEST_PHASE: f32 = 60.0;

pub(crate) struct Wardrobe {
    pub(crate) source: Arc<dyn AssetSource>,
    outfits: RandomOutfits,
    /// Played where the content has no emotes.
    idle: Urn,
}

impl Wardrobe {
    pub(crate) fn open(content: Option<&Path>) -> Fallible<Self> {
        Self::new(Self::source(content)?)
    }

    pub(crate) fn new(source: Arc<dyn AssetSource>) -> Fallible<Self> {
        Ok(Self { outfits: RandomOutfits::new(&source.catalog()?), source, idle: Urn::new("urn:throng:clip:idle")? })
    }

    pub(crate) fn source(content: Option<&Path>) -> Fallible<Arc<dyn AssetSource>> {
        let importer = Importer::default();
        Ok(match content {
            Some(pack) if pack.is_file() && pack.extension().is_none_or(|it| !it.eq_ignore_ascii_case("zip")) => {
                Arc::new(PackSource::open(pack)?)
            }
            Some(folder) => Arc::new(
                ChainSource::new()
                    .with(FolderSource::open(folder, &importer)?)
                    .with(BuiltinSource::essentials(&importer)),
            ),
            None => Arc::new(BuiltinSource::new(&importer)),
        })
    }

    pub(crate) fn outfit(&self, index: usize) -> AvatarShape {
        self.outfits.avatar(SEED, index as u64)
    }

    /// Adds the avatar of an index, as it is `seconds` after the scene's start.
    pub(crate) fn spawn(&self, crowd: &mut Crowd, index: usize, position: DVec3, seconds: f32) -> Fallible<Avatar> {
        self.spawn_as(crowd, self.outfit(index), index, position, seconds)
    }

    pub(crate) fn spawn_as(
        &self,
        crowd: &mut Crowd,
        outfit: AvatarShape,
        index: usize,
        position: DVec3,
        seconds: f32,
    ) -> Fallible<Avatar> {
        let mut random = random(index, 0);
        let heading = Quat::from_rotation_y(random.random_range(0.0..std::f32::consts::TAU));
        let avatar = crowd.spawn(outfit, Transform::at(position).with_rotation(heading))?;
        let (phase, speed) = (random.random_range(0.0..LONGEST_PHASE), random.random_range(0.8..1.25));
        let emote = self.outfits.emote(SEED, index as u64).unwrap_or_else(|| self.idle.clone());
        crowd.set_playback(
            avatar,
            Some(Playback::emote(emote).looping(true).with_speed(speed).at(phase + speed * seconds)),
        )?;
        Ok(avatar)
    }
}

/// The numbers of one index, for one purpose.
pub(crate) fn random(index: usize, purpose: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(index as u64);
    random.set_stream(purpose);
    random
}
