//! From an avatar's shape to the pieces that it is made of.

use std::sync::Arc;

use smallvec::SmallVec;

use super::fitted::{joint_counts, role};
use super::{Answer, Fitted, Hold, Key, Library, Pending, unfit};
use crate::animation::{Locomotion, Rig};
use crate::asset::{Asset, Face, Model, ModelPart, Tint};
use crate::backend::MAX_PARTS;
use crate::base::{AssetError, AssetErrorKind, JointTier, MAX_JOINTS};
use crate::description::{AvatarShape, BodyPart, BodyShape, FaceChoice, FaceFeature, Item, ItemStatus, Outfit, Urn};

type PerItem<T> = SmallVec<[Option<Arc<T>>; 16]>;

/// Everything that an avatar needs to appear.
pub(crate) struct Attire {
    pub(crate) locomotion: Arc<Locomotion>,
    /// What became of each of the shape's wearables.
    pub(crate) statuses: Vec<ItemStatus>,
    pub(crate) pieces: Vec<Piece>,
    /// The wearables that have spring bones, each with the first of its joint slots.
    pub(crate) springs: Vec<(Arc<Fitted>, u16)>,
    /// The slots that it takes in each tier. Springs have some in the full one only.
    pub(crate) joint_counts: [u16; 2],
}

/// One part of one model, as an avatar wears it.
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) item: Urn,
    pub(crate) fitted: Arc<Fitted>,
    pub(crate) index: u16,
    /// Drawn in place of the part's own material.
    pub(crate) face: Option<(Arc<Face>, FaceFeature)>,
    pub(crate) placing: Placing,
    pub(crate) outline: bool,
}

/// Which of an avatar's joint slots a piece follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Placing {
    /// The body's.
    Rigid,
    /// The body's, and spring bones from this slot on.
    Springs(u16),
    /// A rig of its own, from this slot of each tier on.
    Prop([u16; 2]),
}

impl Piece {
    /// One piece for each part of a model.
    pub(crate) fn all(item: &Urn, fitted: &Arc<Fitted>, placing: Placing) -> impl Iterator<Item = Self> {
        (0..fitted.model.parts().len().min(MAX_PARTS) as u16).map(move |index| Self {
            item: item.clone(),
            fitted: Arc::clone(fitted),
            index,
            face: None,
            placing,
            outline: true,
        })
    }

    pub(crate) fn part(&self) -> &ModelPart {
        &self.fitted.model.parts()[usize::from(self.index)]
    }
}

impl Attire {
    /// Gives a model slots for its spring bones. They stay rigid if there is no room.
    fn place(&mut self, fitted: &Arc<Fitted>) -> Placing {
        let (first, slots) = (self.joint_counts[JointTier::Full as usize], fitted.fit.spring_slots());
        if slots == 0 || usize::from(first) + slots > MAX_JOINTS {
            return Placing::Rigid;
        }
        self.springs.push((Arc::clone(fitted), first));
        self.joint_counts[JointTier::Full as usize] += slots as u16;
        Placing::Springs(first)
    }
}

struct Body {
    urn: Urn,
    model: Arc<Model>,
    rig: Arc<Rig>,
}

/// An outfit whose visible items have all loaded.
struct Wardrobe {
    outfit: Outfit,
    items: PerItem<Item>,
    assets: PerItem<Asset>,
}

impl Library {
    /// What an avatar of this shape is made of; `None` if no body at all can be loaded.
    pub(crate) fn attire(&mut self, shape: &AvatarShape, hold: &mut Hold) -> Result<Option<Attire>, Pending> {
        // Everything that can be asked for is, before anything is waited for.
        let wardrobe = self.wardrobe(shape, hold);
        let Some(body) = self.body(shape, hold)? else { return Ok(None) };
        let locomotion = self.locomotion(&body.rig, shape.body_shape, hold);
        let wardrobe = wardrobe?;
        let faces = FaceFeature::ALL.map(|feature| self.face(feature, shape, &body, &wardrobe, hold));
        let [eyes, eyebrows, mouth] = faces;
        let faces = [eyes?, eyebrows?, mouth?];

        let mut attire = Attire {
            locomotion: locomotion?,
            statuses: wardrobe.outfit.statuses().to_vec(),
            pieces: Vec::new(),
            springs: Vec::new(),
            joint_counts: joint_counts(&body.rig),
        };
        attire.statuses.resize(shape.wearables.len(), ItemStatus::Unavailable);
        self.add_body(&mut attire, &body, &wardrobe.outfit, &faces, hold);
        for index in wardrobe.outfit.visible() {
            self.add_wearable(&mut attire, shape, &wardrobe, index, hold);
        }
        attire.pieces.shrink_to_fit();
        Ok(Some(attire))
    }

    fn add_body(
        &mut self,
        attire: &mut Attire,
        body: &Body,
        outfit: &Outfit,
        faces: &[Option<Arc<Face>>; 3],
        hold: &mut Hold,
    ) {
        let Ok(fitted) = self.fitted(&body.urn, &body.model, &body.rig, hold) else { return };
        for mut piece in Piece::all(&body.urn, &fitted, attire.place(&fitted)) {
            let role = fitted.body_parts[usize::from(piece.index)];
            if let Some(BodyPart::Face(feature)) = role {
                piece.face = faces[feature as usize].clone().map(|face| (face, feature));
            }
            if role.map_or(outfit.draws_body(), |role| outfit.draws(role)) {
                attire.pieces.push(piece);
            }
        }
    }

    fn add_wearable(
        &mut self,
        attire: &mut Attire,
        shape: &AvatarShape,
        worn: &Wardrobe,
        index: usize,
        hold: &mut Hold,
    ) {
        let urn = &shape.wearables[index];
        let Some(Asset::Model(model)) = worn.assets[index].as_deref() else { return };
        let fitted = AssetError::check_limit(
            urn.as_str(),
            "parts in the outfit",
            attire.pieces.len() + model.parts().len(),
            MAX_PARTS,
        )
        .and_then(|()| self.fitted(urn, model, attire.locomotion.rig(), hold));
        let Some(fitted) = self.or_report(urn, fitted) else {
            attire.statuses[index] = ItemStatus::Unavailable;
            return;
        };
        let placing = attire.place(&fitted);
        if placing == Placing::Rigid && fitted.fit.spring_slots() > 0 {
            self.report_warning(
                urn,
                &format!("its spring bones stay rigid, past the {MAX_JOINTS} joints of an avatar"),
            );
        }
        let wearable = worn.items[index].as_deref().and_then(Item::as_wearable);
        let outline = wearable.is_none_or(|wearable| wearable.outline_compatible);
        let is_shown = |piece: &Piece| !shape.show_only_wearables || piece.part().material.tint() != Some(Tint::Skin);
        attire
            .pieces
            .extend(Piece::all(urn, &fitted, placing).filter(is_shown).map(|piece| Piece { outline, ..piece }));
    }

    /// Applies the outfit rules and loads the survivors, again and again until none of them fails.
    fn wardrobe(&mut self, shape: &AvatarShape, hold: &mut Hold) -> Result<Wardrobe, Pending> {
        let mut items = self.items(shape, hold)?;
        let mut assets: PerItem<Asset> = items.iter().map(|_| None).collect();
        loop {
            let outfit = Outfit::resolve(shape, items.iter().map(Option::as_deref));
            let (mut is_pending, mut has_failed) = (false, false);
            for index in outfit.visible() {
                let (Some(item), None) = (&items[index], &assets[index]) else { continue };
                let urn = &shape.wearables[index];
                let Ok(asset) = self.wearable(urn, item, shape.body_shape, hold) else {
                    is_pending = true;
                    continue;
                };
                assets[index] = self.or_report(urn, asset);
                if assets[index].is_none() {
                    (items[index], has_failed) = (None, true);
                }
            }
            if is_pending {
                return Err(Pending);
            }
            if !has_failed {
                self.report_misfits(shape, &outfit);
                return Ok(Wardrobe { outfit, items, assets });
            }
        }
    }

    fn items(&mut self, shape: &AvatarShape, hold: &mut Hold) -> Result<PerItem<Item>, Pending> {
        let (count, limit) = (shape.wearables.len(), self.outfit_items);
        if let Some(first_left_out) = shape.wearables.get(limit) {
            let refusal = AssetError::check_limit(first_left_out.as_str(), "items in the outfit", count, limit);
            self.or_report(first_left_out, refusal);
        }
        let answers: SmallVec<[_; 16]> = (shape.wearables.iter().take(limit))
            .map(|urn| self.item(urn, hold).map(|item| self.or_report(urn, item)))
            .collect();
        answers.into_iter().collect()
    }

    fn report_misfits(&mut self, shape: &AvatarShape, outfit: &Outfit) {
        for (urn, status) in shape.wearables.iter().zip(outfit.statuses()) {
            let cause = match status {
                ItemStatus::Unfit => format!("it has no representation for {}", shape.body_shape),
                ItemStatus::NotWearable => "it is not a wearable".to_owned(),
                _ => continue,
            };
            self.report_failure(urn, &unfit(urn, &cause));
        }
    }

    fn wearable(&mut self, urn: &Urn, item: &Item, shape: BodyShape, hold: &mut Hold) -> Answer<Arc<Asset>> {
        let is_face = item.category().and_then(FaceFeature::from_category).is_some();
        Ok(self.asset(urn, shape, hold)?.and_then(|asset| match *asset {
            Asset::Face(_) if is_face => Ok(asset),
            Asset::Model(_) if !is_face => Ok(asset),
            _ => Err(unfit(urn, "its asset is not of the kind that its category needs")),
        }))
    }

    /// The avatar's own body, or else its shape's, or else the male one.
    fn body(&mut self, shape: &AvatarShape, hold: &mut Hold) -> Result<Option<Body>, Pending> {
        let own = shape.body.clone().map(|urn| (urn, shape.body_shape));
        for (urn, body_shape) in own.into_iter().chain([shape.body_shape, BodyShape::Male].map(|it| (it.urn(), it))) {
            let body = self.asset(&urn, body_shape, hold)?.and_then(|asset| match &*asset {
                Asset::Model(model) => {
                    Ok(Body { urn: urn.clone(), rig: self.rig(model, hold)?, model: Arc::clone(model) })
                }
                _ => Err(unfit(&urn, "it is not a model")),
            });
            if let Some(body) = self.or_report(&urn, body) {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    /// The picture for a feature. Without one, the body's mesh keeps its own material.
    fn face(
        &mut self,
        feature: FaceFeature,
        shape: &AvatarShape,
        body: &Body,
        wardrobe: &Wardrobe,
        hold: &mut Hold,
    ) -> Result<Option<Arc<Face>>, Pending> {
        let has_mesh = || body.model.parts().iter().any(|part| role(part) == Some(BodyPart::Face(feature)));
        let asset = match wardrobe.outfit.face(feature) {
            FaceChoice::Item(index) => wardrobe.assets[index].clone(),
            FaceChoice::Default if has_mesh() => {
                let urn = shape.body_shape.default_face(feature);
                let asset = self.asset(&urn, shape.body_shape, hold)?;
                self.if_offered(&urn, asset)
            }
            FaceChoice::Default | FaceChoice::Hidden => None,
        };
        Ok(if let Some(Asset::Face(face)) = asset.as_deref() { Some(Arc::clone(face)) } else { None })
    }

    fn locomotion(&mut self, rig: &Arc<Rig>, shape: BodyShape, hold: &mut Hold) -> Result<Arc<Locomotion>, Pending> {
        let key = Key::Locomotion { rig: rig.id(), shape };
        if let Some(Ok(Ok(known))) = self.cache.get(&key, hold) {
            return Ok(known);
        }
        let answers = self.locomotion.0.clone().map(|urn| {
            let asset = self.asset(&urn, shape, hold)?;
            let asset = self.if_offered(&urn, asset);
            let Some(Asset::Emote(emote)) = asset.as_deref() else { return Ok(None) };
            let clip = self.baked(&urn, &emote.clip, rig, hold)?;
            Ok::<_, Pending>(self.if_offered(&urn, clip))
        });
        if answers.iter().any(Result::is_err) {
            return Err(Pending);
        }
        let clips = answers.map(|answer| answer.ok().flatten());
        let make = || Ok((Locomotion::new(Arc::clone(rig), clips, self.gait_speeds), 0));
        Ok(self.cache.get_or_make(key, hold, make).expect("making a locomotion set cannot fail"))
    }

    pub(super) fn or_report<T>(&mut self, urn: &Urn, result: Result<T, AssetError>) -> Option<T> {
        result.inspect_err(|error| self.report_failure(urn, error)).ok()
    }

    /// For defaults that nobody asked for by name: a source need not have them, nor need they fit every rig.
    fn if_offered<T>(&mut self, urn: &Urn, result: Result<T, AssetError>) -> Option<T> {
        match result {
            Err(error) if matches!(error.kind(), AssetErrorKind::NotFound | AssetErrorKind::Unfit) => None,
            result => self.or_report(urn, result),
        }
    }
}
