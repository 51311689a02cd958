//! From an avatar's shape to the parts that it is made of.

use std::sync::Arc;

use smallvec::SmallVec;

use super::attachments::{LoadedAttachment, load_attachments};
use super::fitted::{Fitted, joint_counts, role};
use super::locomotion::resolve_locomotion;
use super::outfit::{OutfitPart, Placing, ResolvedOutfit, VertexCounts};
use super::promise::{Answer, Pending};
use super::resolver::{Resolver, unfit};
use crate::animation::{GaitClips, Rig};
use crate::asset::{Asset, Face, Model, Tint};
use crate::backend::MAX_PARTS;
use crate::base::{AssetError, JointTier, MAX_AVATAR_JOINTS};
use crate::components::{Attachment, HiddenParts};
use crate::description::{AvatarShape, BodyPart, BodyShape, FaceChoice, FaceFeature, Item, ItemStatus, Outfit, Urn};

type PerItem<T> = SmallVec<[Option<Arc<T>>; 16]>;

struct Body {
    urn: Urn,
    model: Arc<Model>,
    rig: Arc<Rig>,
}

/// An outfit whose visible items have all loaded.
struct Wearables {
    outfit: Outfit,
    items: PerItem<Item>,
    assets: PerItem<Asset>,
}

/// What an avatar of this shape is made of; `None` if no body at all can be loaded.
pub(crate) fn resolve_outfit(
    resolver: &mut Resolver<'_>,
    shape: &AvatarShape,
    attachments: &[Attachment],
    hidden: Option<&HiddenParts>,
    gaits: Option<&GaitClips>,
) -> Result<Option<ResolvedOutfit>, Pending> {
    // Everything that can be asked for is, before anything is waited for.
    let wearables = wearables(resolver, shape);
    let attachments = load_attachments(resolver, attachments, shape.body_shape);
    let Some(body) = body(resolver, shape)? else { return Ok(None) };
    let locomotion = resolve_locomotion(resolver, (&body.urn, &body.rig), shape.body_shape, gaits);
    let wearables = wearables?;
    let [eyes, eyebrows, mouth] = FaceFeature::ALL.map(|feature| face(resolver, feature, shape, &body, &wearables));
    let (faces, attachments) = ([eyes?, eyebrows?, mouth?], attachments?);

    let mut resolved = ResolvedOutfit {
        body: Arc::clone(&body.model),
        other_body: BodyShape::from_urn(&body.urn).filter(|_| body.urn != shape.body_urn()),
        locomotion: locomotion?,
        statuses: wearables.outfit.statuses().to_vec(),
        parts: Box::default(),
        vertices: VertexCounts::default(),
        springs: Vec::new(),
        is_constrained: resolver.settings.constraints && body.rig.has_constraints(),
        joint_counts: joint_counts(&body.rig),
    };
    resolved.statuses.resize(shape.wearables.len(), ItemStatus::Unavailable);
    add_body(resolver, &mut resolved, &body, &wearables.outfit, &faces);
    for index in wearables.outfit.visible() {
        add_wearable(resolver, &mut resolved, shape, &wearables, index);
    }
    attachments.iter().for_each(|attachment| add_attachment(resolver, &mut resolved, attachment));
    if let Some(hidden) = hidden {
        resolver.server.parts.draft.retain(|part| !hidden.hides(&part.item, part.model_part()));
    }
    resolved.parts = resolver.server.parts.finish();
    resolved.vertices = VertexCounts::of(resolved.parts.iter().map(|part| &part.model_part().mesh));
    Ok(Some(resolved))
}

fn add_body(
    resolver: &mut Resolver<'_>,
    resolved: &mut ResolvedOutfit,
    body: &Body,
    outfit: &Outfit,
    faces: &[Option<Arc<Face>>; 3],
) {
    let fitted = resolver.fitted(&body.urn, &body.model, &body.rig, None);
    for mut part in OutfitPart::all(&body.urn, &fitted, place(resolved, &fitted)) {
        let role = fitted.body_parts[usize::from(part.index)];
        if let Some(BodyPart::Face(feature)) = role {
            part.face = faces[feature as usize].clone().map(|face| (face, feature));
        }
        if role.map_or(outfit.draws_body(), |role| outfit.draws(role)) {
            resolver.server.parts.draft.push(part);
        }
    }
}

fn add_wearable(
    resolver: &mut Resolver<'_>,
    resolved: &mut ResolvedOutfit,
    shape: &AvatarShape,
    wearables: &Wearables,
    index: usize,
) {
    let urn = &shape.wearables[index];
    let Some(Asset::Model(model)) = wearables.assets[index].as_deref() else { return };
    let parts = resolver.server.parts.draft.len() + model.parts().len();
    if resolver.or_report(urn, AssetError::check_limit(urn.as_str(), "parts in the outfit", parts, MAX_PARTS)).is_none()
    {
        resolved.statuses[index] = ItemStatus::Unavailable;
        return;
    }
    let fitted = resolver.fitted(urn, model, resolved.locomotion.rig(), None);
    let placing = place(resolved, &fitted);
    if placing == Placing::Rigid && fitted.fit.spring_slots() > 0 {
        resolver
            .reports
            .warn(urn, &format!("its spring bones stay rigid, past the {MAX_AVATAR_JOINTS} joints of an avatar"));
    }
    let wearable = wearables.items[index].as_deref().and_then(Item::as_wearable);
    let outline = wearable.is_none_or(|wearable| wearable.outline_compatible);
    let is_shown =
        |part: &OutfitPart| !shape.show_only_wearables || part.model_part().material.tint() != Some(Tint::Skin);
    let parts = OutfitPart::all(urn, &fitted, placing).filter(is_shown);
    resolver.server.parts.draft.extend(parts.map(|part| OutfitPart { outline, ..part }));
}

fn add_attachment(resolver: &mut Resolver<'_>, resolved: &mut ResolvedOutfit, attachment: &LoadedAttachment<'_>) {
    let Some(fitted) = attachment.fit(resolver, resolved.locomotion.rig()) else { return };
    let (item, parts) = (&attachment.item, resolver.server.parts.draft.len() + fitted.model.parts().len());
    if resolver
        .or_report(item, AssetError::check_limit(item.as_str(), "parts in the outfit", parts, MAX_PARTS))
        .is_some()
    {
        let placing = place(resolved, &fitted);
        resolver.server.parts.draft.extend(OutfitPart::all(item, &fitted, placing));
    }
}

/// Gives a model slots for its spring bones. They stay rigid if there is no room.
fn place(resolved: &mut ResolvedOutfit, fitted: &Arc<Fitted>) -> Placing {
    let (first, slots) = (resolved.joint_counts[JointTier::Full as usize], fitted.fit.spring_slots());
    if slots == 0 || usize::from(first) + slots > MAX_AVATAR_JOINTS {
        return Placing::Rigid;
    }
    resolved.springs.push((Arc::clone(fitted), first));
    resolved.joint_counts[JointTier::Full as usize] += slots as u16;
    Placing::Springs(first)
}

/// Applies the outfit rules and loads the survivors, again and again until none of them fails.
fn wearables(resolver: &mut Resolver<'_>, shape: &AvatarShape) -> Result<Wearables, Pending> {
    let mut items = items(resolver, shape)?;
    let mut assets: PerItem<Asset> = items.iter().map(|_| None).collect();
    loop {
        let outfit = Outfit::resolve(shape, items.iter().map(Option::as_deref));
        let (mut is_pending, mut has_failed) = (false, false);
        for index in outfit.visible() {
            let (Some(item), None) = (&items[index], &assets[index]) else { continue };
            let urn = &shape.wearables[index];
            let Ok(asset) = wearable(resolver, urn, item, shape.body_shape) else {
                is_pending = true;
                continue;
            };
            assets[index] = resolver.or_report(urn, asset);
            if assets[index].is_none() {
                (items[index], has_failed) = (None, true);
            }
        }
        if is_pending {
            return Err(Pending);
        }
        if !has_failed {
            report_misfits(resolver, shape, &outfit);
            return Ok(Wearables { outfit, items, assets });
        }
    }
}

fn items(resolver: &mut Resolver<'_>, shape: &AvatarShape) -> Result<PerItem<Item>, Pending> {
    let (count, limit) = (shape.wearables.len(), resolver.server.limits.outfit_items);
    if let Some(first_left_out) = shape.wearables.get(limit) {
        let refusal = AssetError::check_limit(first_left_out.as_str(), "items in the outfit", count, limit);
        resolver.or_report(first_left_out, refusal);
    }
    let answers: SmallVec<[_; 16]> = (shape.wearables.iter().take(limit))
        .map(|urn| resolver.server.item(urn, resolver.refs).map(|item| resolver.or_report(urn, item)))
        .collect();
    answers.into_iter().collect()
}

fn report_misfits(resolver: &mut Resolver<'_>, shape: &AvatarShape, outfit: &Outfit) {
    for (urn, status) in shape.wearables.iter().zip(outfit.statuses()) {
        let cause = match status {
            ItemStatus::Unfit => format!("it has no representation for {}", shape.body_shape),
            ItemStatus::NotWearable => "it is not a wearable".to_owned(),
            _ => continue,
        };
        resolver.fail(urn, &unfit(urn, &cause));
    }
}

fn wearable(resolver: &mut Resolver<'_>, urn: &Urn, item: &Item, shape: BodyShape) -> Answer<Arc<Asset>> {
    let is_face = item.category().and_then(FaceFeature::from_category).is_some();
    Ok(resolver.asset_within_share(urn, shape)?.and_then(|asset| match *asset {
        Asset::Face(_) if is_face => Ok(asset),
        Asset::Model(_) if !is_face => Ok(asset),
        _ => Err(unfit(urn, "its asset is not of the kind that its category needs")),
    }))
}

/// The avatar's own body, or else its shape's, or else the male one.
fn body(resolver: &mut Resolver<'_>, shape: &AvatarShape) -> Result<Option<Body>, Pending> {
    let own = shape.body.clone().map(|urn| (urn, shape.body_shape));
    for (urn, body_shape) in own.into_iter().chain([shape.body_shape, BodyShape::Male].map(|it| (it.urn(), it))) {
        let body = resolver.server.asset(&urn, body_shape, resolver.refs)?.and_then(|asset| match &*asset {
            Asset::Model(model) => Ok(Body { urn: urn.clone(), rig: resolver.rig(model)?, model: Arc::clone(model) }),
            _ => Err(unfit(&urn, "it is not a model")),
        });
        if let Some(body) = resolver.or_report(&urn, body) {
            return Ok(Some(body));
        }
    }
    Ok(None)
}

/// The picture for a feature. Without one, the body's mesh keeps its own material.
fn face(
    resolver: &mut Resolver<'_>,
    feature: FaceFeature,
    shape: &AvatarShape,
    body: &Body,
    wearables: &Wearables,
) -> Result<Option<Arc<Face>>, Pending> {
    let has_mesh = || body.model.parts().iter().any(|part| role(part) == Some(BodyPart::Face(feature)));
    let asset = match wearables.outfit.face(feature) {
        FaceChoice::Item(index) => wearables.assets[index].clone(),
        FaceChoice::Default if has_mesh() => {
            let urn = shape.body_shape.default_face(feature);
            let asset = resolver.server.asset(&urn, shape.body_shape, resolver.refs)?;
            resolver.if_offered(&urn, asset)
        }
        FaceChoice::Default | FaceChoice::Hidden => None,
    };
    Ok(if let Some(Asset::Face(face)) = asset.as_deref() { Some(Arc::clone(face)) } else { None })
}
