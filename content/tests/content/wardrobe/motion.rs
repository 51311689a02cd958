use throng_core::glam::Vec3;
use throng_core::{BodyShape, Clip, Poser, Skeleton};

use super::{WARDROBE, body, emote};

const KEYS_PER_SECOND: f32 = 30.0;

/// Where a joint is at each of a clip's keys.
fn path(skeleton: &std::sync::Arc<Skeleton>, clip: &Clip, joint: &str) -> Vec<Vec3> {
    let mut poser = Poser::new(skeleton.clone(), skeleton.find(joint), clip).unwrap();
    let slot = poser.find(joint).unwrap();
    let keys = (clip.duration() * KEYS_PER_SECOND).round() as usize;
    (0..=keys).map(|key| poser.sample(key as f32 / KEYS_PER_SECOND)[slot].translation()).collect()
}

#[test]
fn gaits_plant_their_feet_at_their_own_speed_and_in_phase() {
    let body = body(BodyShape::Male);
    for (gait, seconds, speed) in [("walk", 1.0, 1.5), ("jog", 0.667, 8.0), ("run", 0.533, 10.0)] {
        let emote = emote(&format!("urn:throng:clip:{gait}"));
        assert!(emote.looping && (emote.clip.duration() - seconds).abs() < 1e-3, "{gait}");
        for (toe, mid_stance) in [("Avatar_LeftToeBase", 0.25), ("Avatar_RightToeBase", 0.75)] {
            let path = path(body.skeleton(), &emote.clip, toe);
            let key = (mid_stance * (path.len() - 1) as f32) as usize;
            for step in path[key - 1..=key + 1].windows(2) {
                let slip = (step[1] - step[0]) * KEYS_PER_SECOND + Vec3::Z * speed;
                assert!(slip.length() < 0.05 * speed && step[1].y < 0.025, "{gait}: {toe} slips by {slip}");
            }
        }
    }
}

#[test]
fn clips_keep_above_the_ground_never_jump_and_end_where_they_began() {
    let body = body(BodyShape::Female);
    for item in WARDROBE.catalog().iter().filter(|item| item.category().is_none()) {
        let (urn, emote) = (&item.urn, emote(item.urn.as_str()));
        let longest_step = if matches!(urn.name(), "jog" | "run" | "jump") { 0.4 } else { 0.22 };
        for limb in ["LeftToeBase", "RightToeBase", "LeftForeArm", "RightForeArm", "LeftHand", "RightHand", "Head"] {
            let path = path(body.skeleton(), &emote.clip, &format!("Avatar_{limb}"));
            assert!(path.iter().all(|point| point.y > 0.012), "{urn}: {limb} sinks");
            assert!(path.windows(2).all(|step| step[0].distance(step[1]) < longest_step), "{urn}: {limb} jumps");
            assert!(urn.name() == "jump" || path[0].distance(path[path.len() - 1]) < 1e-3, "{urn}: {limb} is left out");
        }
    }
}

#[test]
fn a_juggled_ball_flies_from_hand_to_hand() {
    let (body, juggle) = (body(BodyShape::Male), emote("urn:throng:emote:juggle"));
    let prop = juggle.prop.as_ref().unwrap();
    let ball = path(prop.model.skeleton(), &prop.clip, "Ball_0");
    assert!(ball.iter().any(|point| point.y > 1.8));
    for knuckle in ["Avatar_LeftHandMiddle1", "Avatar_RightHandMiddle1"] {
        let hand = path(body.skeleton(), &juggle.clip, knuckle);
        assert!(hand.iter().zip(&ball).filter(|(hand, ball)| hand.distance(**ball) < 0.08).count() > 15, "{knuckle}");
    }
}
