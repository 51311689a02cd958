//! Locomotion and emotes, as functions from time to pose.

mod emotes;
mod juggling;
mod locomotion;
mod pose;

use crate::builtin::kit;
use kit::glb::{Glb, Skin, Track};
use kit::math::steps;
use kit::skeleton::{HIPS, JOINT_COUNT, STANDARD};
use pose::Pose;

const KEYS_PER_SECOND: f64 = 30.0;
const CLIP: &str = "urn:throng:clip";
const BASE_EMOTE: &str = "urn:decentraland:off-chain:base-emotes";

pub(super) struct Motion {
    /// The URN, less its last part.
    pub(super) collection: &'static str,
    pub(super) name: &'static str,
    pub(super) category: &'static str,
    pub(super) looping: bool,
    frames: usize,
    /// The pose at a fraction of the clip.
    pose: fn(f64) -> Pose,
    /// Writes the prop's rig and meshes, and gives its tracks for this many frames.
    prop: Option<fn(&mut Glb, usize) -> Vec<Track>>,
}

const fn clip(name: &'static str, frames: usize, pose: fn(f64) -> Pose) -> Motion {
    Motion { collection: CLIP, name, category: "miscellaneous", looping: true, frames, pose, prop: None }
}

const fn gesture(name: &'static str, category: &'static str, frames: usize, pose: fn(f64) -> Pose) -> Motion {
    Motion { collection: BASE_EMOTE, category, looping: false, ..clip(name, frames, pose) }
}

const fn dance(name: &'static str, frames: usize, pose: fn(f64) -> Pose) -> Motion {
    Motion { looping: true, ..gesture(name, "dance", frames, pose) }
}

pub(super) const MOTIONS: &[Motion] = &[
    clip("idle", 120, locomotion::idle),
    clip("walk", 30, |t| locomotion::WALK.pose(t)),
    clip("jog", 20, |t| locomotion::JOG.pose(t)),
    clip("run", 16, |t| locomotion::RUN.pose(t)),
    Motion { looping: false, ..clip("jump", 18, locomotion::jump) },
    clip("fall", 30, locomotion::fall),
    gesture("wave", "greetings", 72, emotes::wave),
    gesture("clap", "reactions", 90, emotes::clap),
    gesture("shrug", "reactions", 60, emotes::shrug),
    dance("dance", 120, emotes::dance),
    dance("disco", 120, emotes::disco),
    dance("robot", 120, emotes::robot),
    dance("handsair", 60, emotes::hands_in_the_air),
    Motion {
        collection: "urn:throng:emote",
        prop: Some(juggling::balls),
        ..gesture("juggle", "fun", 180, juggling::pose)
    },
];

impl Motion {
    pub(super) fn glb(&self) -> Vec<u8> {
        let seconds = self.frames as f64 / KEYS_PER_SECOND;
        let mut glb = Glb::new();
        let skin = glb.rig(&STANDARD);
        glb.clip(&format!("{}_Avatar", self.name), seconds, &self.tracks(skin));
        if let Some(prop) = self.prop {
            let tracks = prop(&mut glb, self.frames);
            glb.clip(&format!("{}_Prop", self.name), seconds, &tracks);
        }
        glb.finish()
    }

    fn tracks(&self, skin: Skin) -> Vec<Track> {
        let frames: Vec<_> = steps(self.frames).map(|t| (self.pose)(t).solve()).collect();
        let rotation = |joint: usize| Track {
            node: skin.first_node + joint,
            property: "rotation",
            keys: frames.iter().map(|frame| frame.local_rotation(joint).to_array().into()).collect(),
        };
        let keys = frames.iter().map(|frame| frame.hips_translation().to_array().into()).collect();
        (0..JOINT_COUNT)
            .map(rotation)
            .chain([Track { node: skin.first_node + HIPS, property: "translation", keys }])
            .collect()
    }
}
