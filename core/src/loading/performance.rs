//! Emotes and clips made ready for one rig.

use std::sync::Arc;

use super::fitted::{joint_counts, rig_of};
use super::{Content, Fitted, Hold, Key, Library, Pending, unfit};
use crate::animation::{BakedClip, Clip, Rig};
use crate::asset::{Asset, Prop};
use crate::base::AssetError;
use crate::description::{BodyShape, Urn};

/// An emote that can start at once.
pub(crate) struct Performance {
    pub(crate) item: Urn,
    pub(crate) clip: Arc<BakedClip>,
    pub(crate) looping: bool,
    pub(crate) prop: Option<Arc<RiggedProp>>,
    pub(crate) sound: Option<Arc<[u8]>>,
}

/// A prop on a rig of its own, which hangs from the avatar's root.
pub(crate) struct RiggedProp {
    pub(crate) rig: Arc<Rig>,
    pub(crate) clip: Arc<BakedClip>,
    pub(crate) fitted: Arc<Fitted>,
}

impl RiggedProp {
    pub(crate) fn joint_counts(&self) -> [u16; 2] {
        joint_counts(&self.rig)
    }

    fn new(prop: &Prop) -> Result<Self, AssetError> {
        let rig = Arc::new(rig_of(&prop.model)?);
        let clip = Arc::new(BakedClip::bake(&prop.clip, &rig)?);
        Ok(Self { fitted: Arc::new(Fitted::new(&prop.model, &rig, &mut Vec::new())), rig, clip })
    }
}

impl Library {
    /// An emote for a rig; `None`, and a report, if it cannot be had. A bad prop is left out.
    pub(crate) fn emote(
        &mut self,
        urn: &Urn,
        shape: BodyShape,
        rig: &Arc<Rig>,
        hold: &mut Hold,
    ) -> Result<Option<Performance>, Pending> {
        let emote = self.asset(urn, shape, hold)?.and_then(|asset| match &*asset {
            Asset::Emote(emote) => Ok(Arc::clone(emote)),
            _ => Err(unfit(urn, "it is not an emote")),
        });
        let Some(emote) = self.or_report(urn, emote) else { return Ok(None) };
        let clip = self.baked(urn, &emote.clip, rig, hold);
        let prop = emote.prop.as_ref().map(|prop| self.prop(urn, prop, hold)).transpose()?.flatten();
        let Some(clip) = self.or_report(urn, clip?) else { return Ok(None) };
        emote.warnings.iter().for_each(|warning| self.report_warning(urn, warning));
        Ok(Some(Performance { item: urn.clone(), clip, looping: emote.looping, prop, sound: emote.sound.clone() }))
    }

    /// A clip that the host holds, for a rig. It is reported under its name.
    pub(crate) fn clip(
        &mut self,
        clip: &Arc<Clip>,
        rig: &Arc<Rig>,
        hold: &mut Hold,
    ) -> Result<Option<Performance>, Pending> {
        let item = Urn::new(clip.name()).or_else(|_| Urn::new("clip")).expect("the fallback is a valid name");
        let baked = self.baked(&item, clip, rig, hold)?;
        let baked = self.or_report(&item, baked);
        Ok(baked.map(|clip| Performance { item, clip, looping: false, prop: None, sound: None }))
    }

    fn prop(&mut self, urn: &Urn, prop: &Prop, hold: &mut Hold) -> Result<Option<Arc<RiggedProp>>, Pending> {
        let key = Key::Prop { model: prop.model.id(), clip: prop.clip.id() };
        let rigged = self.cache.get(&key, hold).unwrap_or_else(|| {
            let prop = prop.clone();
            self.start(key, hold, urn, move || {
                let rigged = RiggedProp::new(&prop)?;
                let bytes = rigged.rig.bytes() + rigged.clip.bytes();
                Ok(Content::new(Arc::new(rigged), bytes))
            })
        })?;
        Ok(rigged.inspect_err(|error| self.report_warning(urn, &format!("its prop is left out: {error}"))).ok())
    }
}
