//! Emotes and clips made ready for one rig.

use std::sync::Arc;

use super::fitted::{Fitted, joint_counts, reaches};
use super::key::Key;
use super::memory::Footprint;
use super::promise::{Outcome, Pending};
use super::resolver::{Resolver, unfit};
use crate::animation::ClipChoice;
use crate::animation::{BakedClip, Rig, bake};
use crate::asset::{Asset, Prop};
use crate::base::AssetError;
use crate::description::{BodyShape, Urn};

/// An emote that can start at once.
pub(crate) struct LoadedEmote {
    pub(crate) item: Urn,
    pub(crate) choice: ClipChoice,
    pub(crate) clip: Arc<BakedClip>,
    pub(crate) looping: bool,
    pub(crate) prop: Option<Arc<RiggedProp>>,
    pub(crate) sound: Option<Arc<[u8]>>,
}

/// A prop on a rig of its own, which hangs from the avatar's root.
pub(crate) struct RiggedProp {
    pub(crate) rig: Rig,
    pub(crate) clip: BakedClip,
    pub(crate) fitted: Arc<Fitted>,
}

impl RiggedProp {
    pub(crate) fn joint_counts(&self) -> [u16; 2] {
        joint_counts(&self.rig)
    }

    fn new(prop: &Prop) -> Result<Self, AssetError> {
        let rig = Rig::of_prop(Arc::clone(prop.model.skeleton()), &reaches(&prop.model))?;
        let clip = bake(&prop.clip, &rig)?;
        Ok(Self { fitted: Arc::new(Fitted::new(&prop.model, &rig, None, &mut Vec::new())), rig, clip })
    }
}

/// An emote for a rig; `None`, and a report, if it cannot be had. A bad prop is left out.
pub(crate) fn resolve_emote(
    resolver: &mut Resolver<'_>,
    urn: &Urn,
    shape: BodyShape,
    rig: &Arc<Rig>,
) -> Result<Option<LoadedEmote>, Pending> {
    let emote = resolver.asset_within_share(urn, shape)?.and_then(|asset| match &*asset {
        Asset::Emote(emote) => Ok(Arc::clone(emote)),
        _ => Err(unfit(urn, "it is not an emote")),
    });
    let Some(emote) = resolver.or_report(urn, emote) else { return Ok(None) };
    let choice = ClipChoice::Emote(urn.clone());
    let clip = resolver.server.baked(&choice, &emote.clip, rig, resolver.refs);
    let prop = emote.prop.as_ref().map(|prop| resolve_prop(resolver, urn, prop)).transpose()?.flatten();
    let Some(clip) = resolver.or_report(urn, clip?) else { return Ok(None) };
    emote.warnings.iter().for_each(|warning| resolver.reports.warn(urn, warning));
    Ok(Some(LoadedEmote { item: urn.clone(), choice, clip, looping: emote.looping, prop, sound: emote.sound.clone() }))
}

/// The same for any clip. One that the host holds is reported under its name.
pub(crate) fn resolve_clip(
    resolver: &mut Resolver<'_>,
    choice: &ClipChoice,
    shape: BodyShape,
    rig: &Arc<Rig>,
) -> Result<Option<LoadedEmote>, Pending> {
    let clip = match choice {
        ClipChoice::Emote(urn) => return resolve_emote(resolver, urn, shape, rig),
        ClipChoice::Clip(clip) => clip,
        ClipChoice::Absent(_) => return Ok(None),
    };
    let (item, baked) = (choice.name(), resolver.server.baked(choice, clip, rig, resolver.refs)?);
    let baked = resolver.or_report(&item, baked);
    Ok(baked.map(|clip| LoadedEmote { item, choice: choice.clone(), clip, looping: false, prop: None, sound: None }))
}

pub(super) fn resolve_prop(
    resolver: &mut Resolver<'_>,
    urn: &Urn,
    prop: &Prop,
) -> Result<Option<Arc<RiggedProp>>, Pending> {
    let key = Key::Prop { model: prop.model.id(), clip: prop.clip.id() };
    let rigged = resolver.server.cache.get(&key, resolver.refs).unwrap_or_else(|| {
        let prop = prop.clone();
        resolver.server.start(key, urn, resolver.refs, move || {
            let rigged = RiggedProp::new(&prop)?;
            let footprint = Footprint::of_bytes(rigged.rig.bytes() + rigged.clip.bytes());
            Ok(Outcome::new(Arc::new(rigged), footprint))
        })
    })?;
    Ok(rigged.inspect_err(|error| resolver.reports.warn(urn, &format!("its prop is left out: {error}"))).ok())
}
