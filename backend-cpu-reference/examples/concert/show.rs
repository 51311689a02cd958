//! Who is there, and what the host tells the crowd in each frame.

use std::error::Error;
use std::f32::consts::PI;
use std::sync::Arc;

use throng_content::{BuiltinSource, ChainSource, Importer, RandomOutfits};
use throng_core::glam::{DVec3, Quat, Vec3};
use throng_core::*;

use crate::{clips, lighting, venue};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// The server's time at which the show begins. Every client is told the same.
pub(crate) const START: f64 = 1_800_000_000.0;
pub(crate) const HOVER: Color = Color::from_rgb8(120, 255, 170);

pub(crate) struct Show {
    pub(crate) crowd: Crowd,
    view: View,
    outfits: RandomOutfits,
    arrivals: u64,
    seconds: f64,
    pub(crate) performer: Avatar,
    pub(crate) usher: Avatar,
    pub(crate) dancers: Vec<Avatar>,
    /// Each with the X of its seat.
    pub(crate) seated: Vec<(Avatar, f64)>,
    /// The fan who was clicked.
    pub(crate) chosen: Option<Avatar>,
    /// Whoever is under the pointer.
    pub(crate) hovered: Option<Avatar>,
    pub(crate) footsteps: usize,
    pub(crate) beats: usize,
}

impl Show {
    pub(crate) fn new(view: View) -> Fallible<Self> {
        let (own, builtin) = (MemorySource::new(), BuiltinSource::new(&Importer::default()));
        own.insert(Item::emote(Urn::new("sit")?, true), Emote::new(clips::sit()?, true));
        own.insert(Item::wearable(Urn::new("hall")?, Wearable::new(Category::BodyShape)), venue::hall()?);
        let outfits = RandomOutfits::new(&builtin.catalog());
        let mut crowd = Crowd::new(Arc::new(ChainSource::new().with(own).with(builtin)), Settings::default());
        crowd.set_views(&lighting::views(view)?);
        crowd.set_style(lighting::night());
        crowd.set_time(START);
        crowd.spawn(AvatarShape::default().with_body(Urn::new("hall")?), Transform::IDENTITY)?;

        let on_stage = Transform::at(DVec3::new(-1.6, venue::STAGE_HEIGHT.into(), 2.4));
        let performer = crowd.spawn(outfits.avatar(7, 0), on_stage)?;
        crowd.set_root_motion(performer, Some(RootMotion::Applied))?;
        let hop = Playback::clip(clips::hop()?).looping(true).starting_at(START + 0.5);
        crowd.set_playback(performer, Some(hop))?;
        crowd.set_cues(performer, Some(Cues::new().with_marker(Urn::new("hop")?, 0.4, "beat")))?;

        let facing_the_stairs = Transform::at(DVec3::Z * 0.2).with_rotation(Quat::from_rotation_y(PI));
        let (usher, mut gaits) = (crowd.spawn(outfits.avatar(7, 1), facing_the_stairs)?, GaitClips::default());
        gaits[Gait::Idle] = Urn::emote("clap")?;
        crowd.set_locomotion(usher, Some(gaits))?;
        crowd.set_cues(usher, Some(Cues::new().with_footsteps()))?;

        let (dancers, seated, chosen, hovered) = Default::default();
        let (arrivals, seconds, footsteps, beats) = (2, 0.0, 0, 0);
        let mut show = Self {
            crowd,
            view,
            outfits,
            arrivals,
            seconds,
            performer,
            usher,
            dancers,
            seated,
            chosen,
            hovered,
            footsteps,
            beats,
        };
        show.fill_the_stands()?;
        [-4.2, -3.1, 4.2].into_iter().try_for_each(|x| show.add_dancer(x))?;
        show.crowd.settle();
        Ok(show)
    }

    fn arrive(&mut self, place: DVec3) -> Fallible<Avatar> {
        self.arrivals += 1;
        Ok(self.crowd.spawn(self.outfits.avatar(7, self.arrivals), Transform::at(place))?)
    }

    /// Whenever they come, they dance in step.
    fn add_dancer(&mut self, x: f64) -> Fallible {
        let dancer = self.arrive(DVec3::new(x, 0.0, 1.0))?;
        self.dancers.push(dancer);
        Ok(self.crowd.play_emote(dancer, EmoteIntent::new(Urn::emote("disco")?).starting_at(START))?)
    }

    fn fill_the_stands(&mut self) -> Fallible {
        let flag =
            Attachment::model(Arc::new(venue::flag()?), Bone::LeftHand).with_offset(Transform::at(DVec3::Y * 0.08));
        let teams =
            [Color::new(1.0, 0.8, 0.25), Color::new(0.25, 0.8, 0.95)].map(|it| Palette::new().with_color("cloth", it));
        let hands_up = AnimationLayer::new(Playback::emote(Urn::emote("handsair")?).starting_at(START));
        for (row, place) in (0..venue::ROWS).flat_map(|row| (0..16).map(move |place| (row, place))) {
            let x = (1.35 + 0.8 * f64::from(place / 2)) * if place % 2 == 0 { 1.0 } else { -1.0 };
            let fan = self.arrive(venue::seat(row, x))?;
            self.crowd.play_emote(fan, EmoteIntent::new(Urn::new("sit")?))?;
            self.crowd.set_layers(fan, [hands_up.clone().with_mask(BoneMask::UPPER_BODY).with_weight(0.0)])?;
            self.crowd.set_attachments(fan, [flag.clone()])?;
            self.crowd.set_palette(fan, teams[usize::from(row % 2)].clone())?;
            if place % 3 == 0 {
                self.crowd.set_hidden_parts(fan, HiddenParts::new().named("cloth"))?;
            }
            self.seated.push((fan, x));
        }
        Ok(())
    }

    /// Makes the next frame.
    pub(crate) fn step(&mut self, dt: f32) -> Fallible {
        let (before, now) = (self.seconds, self.seconds + f64::from(dt));
        let is_due = |time: f64| (before..now).contains(&time);
        self.seconds = now;
        self.crowd.set_time(START + now);
        if is_due(1.3) {
            self.add_dancer(3.1)?;
        }
        let pointer = self.pixel_of(venue::seat(1, (0.8 * now - 5.3).min(-2.15)) + DVec3::new(0.0, 1.0, -0.3));
        let under_the_pointer = self.hover(pointer)?;
        if is_due(4.5) {
            self.crowd.set_playback(self.performer, Some(Playback::emote(Urn::emote("dance")?)))?;
            under_the_pointer.map(|hit| self.click(hit)).transpose()?;
        }
        if is_due(7.0) {
            self.crowd.set_time_scale(self.performer, 0.25)?;
        }
        self.lead_the_usher(dt)?;
        self.stir_the_stands(dt, is_due(2.0))?;
        self.crowd.set_lights(&lighting::lights(now, self.crowd.transform(self.performer)?.position));
        self.crowd.update(dt);
        for event in self.crowd.drain_events() {
            match event {
                Event::FootLanded { .. } => self.footsteps += 1,
                Event::Marker { .. } => self.beats += 1,
                Event::ItemFailed { error, .. } => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }

    /// Outlines the person under a pixel.
    fn hover(&mut self, pixel: [f32; 2]) -> Fallible<Option<Hit>> {
        let (origin, direction) = self.view.ray(pixel);
        let hit = self.crowd.pick(origin, direction).filter(|hit| hit.bone.is_some());
        if let Some(left) = std::mem::replace(&mut self.hovered, hit.map(|hit| hit.avatar)) {
            self.crowd.set_highlight(left, None)?;
        }
        if let Some(hovered) = self.hovered {
            self.crowd.set_highlight(hovered, Some(Highlight::outline(HOVER, 3.0)))?;
        }
        Ok(hit)
    }

    /// The fan waves from their seat, and the performer points at them.
    fn click(&mut self, hit: Hit) -> Fallible {
        self.chosen = Some(hit.avatar);
        self.crowd.set_layers(hit.avatar, [])?;
        self.seated.retain(|&(fan, _)| fan != hit.avatar);
        self.crowd.play_emote(hit.avatar, EmoteIntent::new(Urn::emote("wave")?).upper_body())?;
        let ik = Ik::new().looking_at(hit.point).with_right_hand(HandGoal::Point(hit.point));
        Ok(self.crowd.set_ik(self.performer, Some(ik))?)
    }

    /// Up the stairs, a step aside, and backwards down again.
    fn lead_the_usher(&mut self, dt: f32) -> Fallible {
        let velocity = match self.seconds {
            ..3.5 => Vec3::NEG_Z,
            ..4.0 => Vec3::X * 0.8,
            5.5.. => Vec3::Z * 0.9,
            _ => Vec3::ZERO,
        };
        let (crowd, usher) = (&mut self.crowd, self.usher);
        let mut transform = crowd.transform(usher)?;
        transform.position += (velocity * dt).as_dvec3();
        transform.position.y = transform.position.y.midpoint(venue::ground(transform.position));
        crowd.set_transform(usher, transform)?;
        crowd.set_motion(usher, Motion::new(velocity, true))?;
        let under = |foot| crowd.bone(usher, foot).map(|foot| Ground::at(venue::ground(foot.translation)));
        let ground = [under(Bone::LeftFoot)?, under(Bone::RightFoot)?];
        Ok(crowd.set_ik(usher, Some(Ik::new().with_ground(ground)))?)
    }

    /// A wave goes round, and the front row watches the performer. A correction from the network unseats nobody.
    fn stir_the_stands(&mut self, dt: f32, is_corrected: bool) -> Fallible {
        let height = |x: f64| (1.6 * (2.2 * self.seconds - 0.5 * x).sin() + 0.1) as f32;
        self.crowd.set_layer_weights(0, self.seated.iter().map(|&(fan, x)| (fan, height(x))))?;
        let nudge = Motion::new(Vec3::X * if is_corrected { 0.01 / dt } else { 0.0 }, true);
        self.crowd.set_motions(self.seated.iter().map(|&(fan, _)| (fan, nudge)))?;
        let watching = Ik::new().looking_at(self.crowd.bone(self.performer, Bone::Head)?.translation);
        Ok(self.seated[..16].iter().try_for_each(|&(fan, _)| self.crowd.set_ik(fan, Some(watching)))?)
    }

    pub(crate) fn pixel_of(&self, point: DVec3) -> [f32; 2] {
        let clip = self.view.to_clip().project_point3((point - self.view.eye()).as_vec3());
        let [width, height] = self.view.size().map(|side| side as f32);
        [(clip.x + 1.0) / 2.0 * width, (clip.y + 1.0) / 2.0 * height]
    }
}
