//! Drawing portraits, framed as Decentraland's profile-images service frames them.

use anyhow::Result;
use throng_core::backend::Picture;
use throng_core::glam::DVec3;
use throng_core::{Avatar, Bone, Crowd, Gait, Playback, Profile, Settings, Style, Transform, View, Visibility};

use crate::headless::HeadlessCrowd;
use crate::options::{BackendOptions, Content};
use crate::{png_file, resize};

const BODY_SIZE: [u32; 2] = [256, 512];
const FACE_SIZE: [u32; 2] = [256, 256];
/// With the backends' four samples a pixel, that makes nine. Sixteen would nearly double the time.
const SUPERSAMPLING: f32 = 1.5;

/// The pictures as they were drawn, still to be shrunk.
pub(super) struct Portrait {
    body: Picture,
    face: Picture,
}

impl Portrait {
    /// The body's PNG, and the face's.
    pub(super) fn encode(&self) -> Result<[Vec<u8>; 2]> {
        let encode = |picture: &Picture, size| png_file::encode(&resize::shrink(picture, size)?);
        Ok([encode(&self.body, BODY_SIZE)?, encode(&self.face, FACE_SIZE)?])
    }
}

/// Nothing of a batch may show in a portrait. So everybody stands at the origin and is shown alone, a paused clip
/// takes the place of locomotion with its phase, and exact settings keep textures from being compressed as they add up.
pub(super) struct PortraitRenderer(HeadlessCrowd);

impl PortraitRenderer {
    pub(super) fn new(content: &Content, backend: &BackendOptions, mut style: Style) -> Result<Self> {
        let mut settings = Settings::exact();
        settings.skin_unseen = false;
        let mut headless = HeadlessCrowd::new(content, backend, settings)?;
        style.outline_max_pixels *= SUPERSAMPLING;
        headless.crowd.set_style(style);
        Ok(Self(headless))
    }

    /// The profiles' items load together. One that an outage leaves incomplete fails alone.
    pub(super) fn draw(&mut self, profiles: &[Profile], on_each: impl Fn()) -> Result<Vec<Result<Portrait>>> {
        let headless = &mut self.0;
        let mut avatars = Vec::new();
        for profile in profiles {
            let avatar = headless.crowd.spawn(profile.shape.clone(), Transform::IDENTITY)?;
            headless.crowd.set_visibility(avatar, Visibility::HIDDEN)?;
            headless.crowd.set_playback(avatar, Some(Playback::emote(Gait::Idle.clip()).with_speed(0.0)))?;
            avatars.push(avatar);
        }
        let mut portraits = Vec::new();
        for (avatar, profile) in avatars.into_iter().zip(profiles) {
            headless.crowd.set_views(&standard_views()?);
            headless.crowd.set_visibility(avatar, Visibility::SHOWN)?;
            // Each time, because under a budget the avatar may have had to wait until it was in view.
            headless.settle()?;
            headless.step(0.0)?;
            if profile.shape.body.is_some() && headless.crowd.is_ready(avatar) {
                let views = fitted_views(&headless.crowd, avatar)?;
                headless.crowd.set_views(&views);
                headless.step(0.0)?;
            }
            let portrait =
                Portrait { body: headless.backend.read_picture(0)?, face: headless.backend.read_picture(1)? };
            portraits.push(headless.check_complete(avatar).map(|()| portrait));
            headless.crowd.despawn(avatar)?;
            on_each();
        }
        Ok(portraits)
    }
}

fn larger(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| (side as f32 * SUPERSAMPLING) as u32)
}

/// For a body of any size: all of it, and its head from a little below the neck.
fn fitted_views(crowd: &Crowd, avatar: Avatar) -> Result<[View; 2]> {
    let bounds = crowd.bounds(avatar)?;
    let (size, middle) = ((bounds.max - bounds.min).max(DVec3::splat(0.01)), bounds.min.midpoint(bounds.max));
    let guess = middle.with_y(bounds.max.y - size.y / 5.0);
    let neck = crowd.bone(avatar, Bone::Head).map_or(guess, |head| head.translation);
    let head = (bounds.max.y - neck.y).max(size.y / 10.0);
    // Nearer than a metre, an avatar may fade out.
    let distance = 1.0 + size.length();
    let view = |target: DVec3, height: f64, pixels| {
        View::orthographic(target + DVec3::Z * distance, target, height as f32, 2.0 * distance as f32, larger(pixels))
    };
    Ok([
        view(middle, 1.1 * size.y.max(2.0 * size.x), BODY_SIZE)?,
        view(neck + DVec3::Y * 0.4 * head, 1.7 * head, FACE_SIZE)?,
    ])
}

fn standard_views() -> Result<[View; 2]> {
    const DEPTH: f32 = 10.0;
    let (body_eye, face_eye) = (DVec3::new(0.0, 1.25, 3.5), DVec3::new(0.0, 1.7, 1.25));
    let tilted_down = DVec3::new(0.0, -5_f64.to_radians().tan(), -1.0);
    Ok([
        View::orthographic(body_eye, body_eye + tilted_down, 2.5, DEPTH, larger(BODY_SIZE))?,
        View::orthographic(face_eye, face_eye - DVec3::Z, 0.55, DEPTH, larger(FACE_SIZE))?,
    ])
}
