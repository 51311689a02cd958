//! The gaits of one avatar, made ready for its rig.

use std::sync::Arc;

use super::key::Key;
use super::promise::{Answer, Pending};
use super::resolver::{Resolver, unfit};
use crate::animation::ClipChoice;
use crate::animation::{BakedClip, Bone, Gait, GaitClips, Locomotion, Rig};
use crate::asset::Asset;
use crate::base::AssetErrorKind;
use crate::description::{BodyShape, Urn};

/// Each gait has the avatar's `own` clip, or else its body's, or else the crowd's.
pub(super) fn resolve_locomotion(
    resolver: &mut Resolver<'_>,
    (body, rig): (&Urn, &Arc<Rig>),
    shape: BodyShape,
    own: Option<&GaitClips>,
) -> Result<Arc<Locomotion>, Pending> {
    let settings = resolver.settings;
    let answers = Gait::ALL.map(|gait| {
        let chosen = [own, settings.body_locomotion.get(body)].into_iter().flatten().map(|clips| &clips[gait]);
        for urn in chosen.filter(|urn| !gait.is_own_clip(urn)) {
            let clip = clip(resolver, urn, shape, rig)?;
            if let Some(clip) = resolver.or_report(urn, clip) {
                return Ok(Some(clip));
            }
        }
        let urn = &settings.locomotion[gait];
        let clip = clip(resolver, urn, shape, rig)?;
        // A fox need not walk like a person, but a figure that has a head and hips was surely meant to.
        let is_figure = gait == Gait::Idle && [Bone::Hips, Bone::Head].iter().all(|&it| rig.bone(it).is_some());
        if let Some(error) = clip.as_ref().err().filter(|error| is_figure && error.kind() == AssetErrorKind::Unfit) {
            resolver.reports.warn(body, &format!("it stands in its rest pose: {}", error.cause()));
        }
        let is_misnamed =
            !gait.is_own_clip(urn) && clip.as_ref().is_err_and(|it| it.kind() == AssetErrorKind::NotFound);
        Ok::<_, Pending>(if is_misnamed { resolver.or_report(urn, clip) } else { resolver.if_offered(urn, clip) })
    });
    if answers.iter().any(Result::is_err) {
        return Err(Pending);
    }
    let clips = answers.map(|answer| answer.ok().flatten());
    let indices = clips.each_ref().map(|clip| clip.as_ref().map_or(u32::MAX, |clip| clip.index()));
    let made =
        resolver.server.cache.get_or_make(Key::Locomotion { rig: rig.id(), clips: indices }, resolver.refs, || {
            let locomotion = Locomotion::new(Arc::clone(rig), clips, settings.gait_speeds);
            let bytes = locomotion.bytes();
            Ok((Arc::new(locomotion), bytes))
        });
    Ok(made.expect("making a locomotion set cannot fail"))
}

fn clip(resolver: &mut Resolver<'_>, urn: &Urn, shape: BodyShape, rig: &Arc<Rig>) -> Answer<Arc<BakedClip>> {
    match resolver.server.asset(urn, shape, resolver.refs)?.as_deref() {
        Ok(Asset::Emote(emote)) => {
            resolver.server.baked(&ClipChoice::Emote(urn.clone()), &emote.clip, rig, resolver.refs)
        }
        Ok(_) => Ok(Err(unfit(urn, "it is not an emote"))),
        Err(error) => Ok(Err(error.clone())),
    }
}
