//! From an attachment to the parts that it adds to an outfit.

use std::sync::Arc;

use super::fitted::Fitted;
use super::promise::Pending;
use super::resolver::{Resolver, unfit};
use crate::animation::{Anchor, Rig};
use crate::asset::{Asset, Model};
use crate::base::AssetError;
use crate::components::{AttachedModel, Attachment, Mount};
use crate::description::{BodyShape, Urn};

/// An attachment whose model has loaded.
pub(super) struct LoadedAttachment<'a> {
    /// Its item, or else its model's name.
    pub(super) item: Urn,
    model: Arc<Model>,
    attachment: &'a Attachment,
}

/// Those that cannot be had are reported and left out.
pub(super) fn load_attachments<'a>(
    resolver: &mut Resolver<'_>,
    attachments: &'a [Attachment],
    shape: BodyShape,
) -> Result<Vec<LoadedAttachment<'a>>, Pending> {
    let answers: Vec<_> = attachments.iter().map(|attachment| load(resolver, attachment, shape)).collect();
    answers.into_iter().filter_map(Result::transpose).collect()
}

fn load<'a>(
    resolver: &mut Resolver<'_>,
    attachment: &'a Attachment,
    shape: BodyShape,
) -> Result<Option<LoadedAttachment<'a>>, Pending> {
    let item = attachment.name();
    let model = match &attachment.model {
        AttachedModel::Model(model) => Ok(Arc::clone(model)),
        AttachedModel::Item(item) => resolver.asset_within_share(item, shape)?.and_then(|asset| match &*asset {
            Asset::Model(model) => Ok(Arc::clone(model)),
            _ => Err(unfit(item, "it is not a model")),
        }),
        AttachedModel::Absent(_) => Err(AssetError::not_found(&item)),
    };
    Ok(resolver.or_report(&item, model).map(|model| LoadedAttachment { item, model, attachment }))
}

impl LoadedAttachment<'_> {
    pub(super) fn fit(&self, resolver: &mut Resolver<'_>, rig: &Rig) -> Option<Arc<Fitted>> {
        let mount = resolver.or_report(&self.item, self.mount(rig))?;
        Some(resolver.fitted(&self.item, &self.model, rig, Some(mount)))
    }

    fn mount(&self, rig: &Rig) -> Result<Anchor, AssetError> {
        let (place, name) = match &self.attachment.mount {
            Mount::Bone(bone) => {
                let present = rig.bone_or_stand_in(*bone);
                (rig.bone(present).map(|slot| (slot, rig.standard_axes(present))), bone.name())
            }
            Mount::Joint(name) => (rig.find(name).map(|slot| (slot, glam::DQuat::IDENTITY)), name.as_str()),
        };
        let (slot, axes) =
            place.ok_or_else(|| unfit(&self.item, &format!("the body has no joint {name:.256} for it")))?;
        let offset = self.attachment.offset.checked();
        let offset = offset.ok_or_else(|| unfit(&self.item, "its offset is NaN, infinite or out of range"))?;
        Ok(Anchor::on_joint(rig, slot, axes, offset.to_affine()))
    }
}
