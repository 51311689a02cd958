//! One avatar of each kind of rig.

use std::sync::Arc;

use throng_content::{BuiltinSource, ChainSource, FileSource, Importer};
use throng_core::glam::{DVec3, Quat};
use throng_core::*;

const FILES: [&str; 5] = [
    "vrm0/godette.vrm",
    "vrm1/sample_bot.vrm",
    "rigs/zombie.glb",
    "rigs/unreal_female.glb",
    "rigs/robot_expressive.glb",
];

pub(crate) struct Body {
    pub(crate) name: &'static str,
    pub(crate) crowd: Crowd,
    pub(crate) avatar: Avatar,
    pub(crate) transform: Transform,
    /// How high its head is, in the world's metres.
    pub(crate) size: f64,
}

/// The built-in body and, with the corpus, five others. Each stands idle, turned, and away from the origin.
pub(crate) fn bodies() -> impl Iterator<Item = Body> {
    bodies_with(|_, _| {})
}

/// The same with Decentraland's idle, walk and run, if there is a corpus.
pub(crate) fn with_decentraland_gaits() -> impl Iterator<Item = Body> {
    throng_test_kit::corpus().into_iter().flat_map(|corpus| {
        bodies_with(|files, clips| {
            for (gait, name) in [(Gait::Idle, "idle"), (Gait::Walk, "walk"), (Gait::Jog, "run"), (Gait::Run, "run")] {
                let file = corpus.join(format!("decentraland/emotes/locomotion/{name}.glb"));
                clips[gait] = files.add_emote(file, true).unwrap().urn.clone();
            }
        })
        .collect::<Vec<_>>()
    })
}

fn bodies_with(choose_gaits: impl FnOnce(&FileSource, &mut GaitClips)) -> impl Iterator<Item = Body> {
    let (importer, corpus, mut settings) = (Importer::default(), throng_test_kit::corpus(), Settings::exact());
    let (files, mut shapes) = (FileSource::new(&importer), vec![("built-in", AvatarShape::default())]);
    for (name, corpus) in FILES.into_iter().zip(corpus.iter().cycle()) {
        let body = files.add_body(corpus.join("../humanoids").join(name)).unwrap();
        shapes.push((name, AvatarShape::default().with_body(body.urn.clone())));
    }
    choose_gaits(&files, &mut settings.locomotion);
    let source = Arc::new(ChainSource::new().with(files).with(BuiltinSource::new(&importer)));
    shapes.into_iter().map(move |(name, shape)| {
        let mut crowd = Crowd::new(source.clone(), settings.clone());
        let transform = Transform::at(DVec3::new(1e5, 7.0, -3.0)).with_rotation(Quat::from_rotation_y(2.0));
        let avatar = crowd.spawn(shape, transform).unwrap();
        crowd.settle();
        crowd.update(0.0);
        let size = crowd.bone(avatar, Bone::Head).unwrap().translation.y - transform.position.y;
        Body { name, crowd, avatar, transform, size }
    })
}

impl Body {
    pub(crate) fn at(&self, bone: Bone) -> DVec3 {
        self.crowd.bone(self.avatar, bone).unwrap().translation
    }

    /// A direction in the avatar's space, in the world's.
    pub(crate) fn towards(&self, direction: [f64; 3]) -> DVec3 {
        self.transform.rotation.as_dquat() * DVec3::from(direction).normalize()
    }
}
