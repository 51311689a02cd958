//! Why an avatar does not move as it was asked to.

use super::subject::Subject;
use crate::animation::{Animator, BoneMask, ClipRole, Gait, Locomotion};
use crate::components::{AnimationLayer, AvatarInputs, Ik, Motion};
use crate::report::{CrowdError, Reason};
use crate::state::{ActivePlayback, ByRole, EmoteRequest, FailedEmote, PlaybackStage};

/// A host that moves an avatar slower than this, in metres a second, is only correcting it.
const SLIDING_SPEED: f32 = 0.15;

pub(super) fn add_reasons(subject: &Subject<'_, '_>, reasons: &mut Vec<Reason>) {
    let Subject { all, entity, inputs, .. } = *subject;
    reasons.extend(invalid_inputs(inputs).map(Reason::InvalidInput));
    reasons.extend(all.failed_emotes.get(entity).map(
        |&FailedEmote { ref emote, role, ref error }| match error.clone() {
            Some(error) => Reason::ClipFailed { role, clip: emote.clone(), error },
            None => Reason::EmoteTimedOut(emote.clone()),
        },
    ));
    // Its clips wait for its body.
    let Some(locomotion) = subject.worn.map(|worn| &worn.outfit.locomotion) else { return };
    let animator = subject.queries.animator(subject.avatar);
    let requests = all.emote_requests.get(entity).into_iter().flat_map(ByRole::iter);
    reasons.extend(requests.map(|(role, request)| of_request(subject, role, request)));
    let playbacks = all.players.playbacks.get(entity).into_iter().flat_map(ByRole::iter);
    reasons.extend(playbacks.filter_map(|(role, playback)| of_playback(subject, &animator, role, playback)));
    reasons.extend(of_gait(subject, &animator, locomotion));

    if inputs.ik.is_some_and(|ik| ik != Ik::new()) {
        let is_humanoid = locomotion.rig().skeleton().humanoid().missing().is_empty();
        let transform = subject.queries.placed(subject.avatar);
        reasons.extend((!is_humanoid).then_some(Reason::NoHumanoid));
        reasons
            .extend((all.cameras.ik_share(&transform, all.settings.ik_distance) <= 0.0).then_some(Reason::TooFarForIk));
    }
    if let Some((face, names)) = inputs.face.as_ref().zip(subject.queries.face_names(subject.avatar).ok()) {
        let morphs = face.morphs().iter().map(|(name, _)| name).filter(|&name| !names.morphs.contains(name));
        reasons.extend(morphs.cloned().map(Reason::UnknownMorph));
        let is_known = |name: &String| names.expressions.iter().any(|own| own.eq_ignore_ascii_case(name));
        let expressions = face.expressions().iter().map(|(name, _)| name).filter(|name| !is_known(name));
        reasons.extend(expressions.cloned().map(Reason::UnknownExpression));
    }
    reasons.extend((animator.time_scale == 0.0).then_some(Reason::Paused));
    reasons.extend((all.time.dt == 0.0).then_some(Reason::CrowdPaused));
}

/// Only a host that writes components itself can have these.
fn invalid_inputs(inputs: &AvatarInputs) -> impl Iterator<Item = CrowdError> {
    let validities = [
        (Some(inputs.transform.checked().is_some()), CrowdError::InvalidTransform),
        (Some(inputs.motion.checked().is_some()), CrowdError::InvalidMotion),
        (inputs.course.as_ref().map(|it| it.is_valid()), CrowdError::InvalidCourse),
        (inputs.playback.as_ref().map(|it| it.is_valid()), CrowdError::InvalidPlayback),
        (inputs.layers.as_ref().map(|it| it.is_valid()), CrowdError::InvalidLayers),
        (inputs.time_scale.map(|it| it.is_valid()), CrowdError::InvalidTime),
        (inputs.face.as_ref().map(|it| it.is_valid()), CrowdError::InvalidFace),
        (inputs.ik.map(|it| it.is_valid()), CrowdError::InvalidIk),
        (inputs.highlight.map(|it| it.is_valid()), CrowdError::InvalidHighlight),
    ];
    validities.into_iter().filter(|(is_valid, _)| *is_valid == Some(false)).map(|(_, error)| error)
}

fn of_request(subject: &Subject<'_, '_>, role: ClipRole, request: &EmoteRequest) -> Reason {
    let clip = request.emote.clone();
    match (request.refs.failures(), request.starts_at.filter(|&start| start > subject.all.time.clock)) {
        ([(_, error), ..], _) => Reason::ClipFailed { role, clip, error: error.clone() },
        ([], Some(starts_at)) => Reason::ClipEarly { role, clip, starts_at },
        ([], None) if request.has_loaded => Reason::EmoteWaits(clip),
        ([], None) => Reason::ClipLoading { role, clip },
    }
}

fn of_playback(
    subject: &Subject<'_, '_>,
    animator: &Animator,
    role: ClipRole,
    active: &ActivePlayback,
) -> Option<Reason> {
    let AnimationLayer { playback, mask, .. } = &active.request;
    let (clip, track) = (playback.name(), animator.track(role).filter(|_| active.stage == PlaybackStage::Playing));
    if let [(_, error), ..] = active.refs.failures() {
        return Some(Reason::ClipFailed { role, clip, error: error.clone() });
    }
    if let Some(starts_at) = playback.starts_at.filter(|&start| start > subject.all.time.clock) {
        return Some(Reason::ClipEarly { role, clip, starts_at });
    }
    let Some(track) = track else { return active.is_loading().then_some(Reason::ClipLoading { role, clip }) };
    let (duration, has_no_effect) =
        (f64::from(track.clip.duration()), track.weight() == 0.0 || *mask == BoneMask::NONE);
    let is_over = if track.speed < 0.0 { track.time <= 0.0 } else { track.time >= duration };
    match role {
        ClipRole::Layer(layer) if has_no_effect => Some(Reason::LayerHasNoEffect(layer)),
        // A clip of one key is a pose, which is meant to be held.
        _ if duration == 0.0 => None,
        _ if track.speed == 0.0 => Some(Reason::ClipPaused { role, clip }),
        _ => (is_over && !track.looping).then_some(Reason::ClipOver { role, clip }),
    }
}

fn of_gait(subject: &Subject<'_, '_>, animator: &Animator, locomotion: &Locomotion) -> Option<Reason> {
    let (inputs, progress) = (subject.inputs, &subject.all.progresses.as_slice()[subject.entity.id() as usize]);
    let (gait, has_playback) = (animator.wanted_gait(), animator.track(ClipRole::Playback).is_some());
    let is_sliding = inputs.motion == Motion::STILL && progress.velocity.with_y(0.0).length() > SLIDING_SPEED;
    match gait {
        Gait::Idle if is_sliding && !has_playback && inputs.root_motion.is_none() => Some(Reason::NoMotion),
        Gait::Idle if has_playback => None,
        _ if has_playback => Some(Reason::GaitCovered),
        _ => (animator.gait_weight() > 0.0 && !locomotion.shows(gait)).then_some(Reason::NoGait(gait)),
    }
}
