//! Questions about avatars. Poses are made when they are asked for, so answers hold for unseen avatars too.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use specs::prelude::*;

use super::attach_point::AttachPoint;
use super::census::Census;
use super::geometry::{Bounds, PosedParts};
use super::picking::{Hit, Picker};
use super::playing::{Playing, playing};
use crate::animation::{Animator, Bone, ClipRole, Track, unscaled, widen};
use crate::asset::{Face, Licence, Material, Mesh};
use crate::backend::AvatarSlot;
use crate::base::{JointMatrix, JointTier};
use crate::components::{Avatar, DeleteIntention, Descriptions, Transform};
use crate::description::{ItemStatus, Urn};
use crate::loading::{AssetRefs, OutfitPart};
use crate::report::{CrowdError, GvbOccupancy, Stats};
use crate::resources::{FirstPersonBodies, GpuAssets, GpuAvatars, Sleepers, SlotMap, Time};
use crate::state::clip_refs;
use crate::state::{AttachedProp, ByRole, EmoteRequests, Lod, Players, Ready, RigBinding, SpringState, WornOutfit};

/// One mesh that an avatar wears.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WornPart {
    /// The body, wearable or emote that it belongs to.
    pub item: Urn,
    /// The name of its node.
    pub name: String,
    /// The geometry.
    pub mesh: Arc<Mesh>,
    /// Its model's material for it, as the avatar's expressions have changed it.
    pub material: Arc<Material>,
    /// The picture drawn in place of that material.
    pub face: Option<Arc<Face>>,
    /// The level of detail at which it is skinned.
    pub level: u8,
    /// Its region of the Global Vertex Buffer, which holds the first vertices of the mesh, in order. It is
    /// empty while the avatar has no room, or is far.
    pub vertices: Range<u32>,
}

/// One joint of an avatar's body, as it is posed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PosedJoint {
    /// Its name in its file.
    pub name: String,
    /// Its parent's place in the list.
    pub parent: Option<usize>,
    /// The matrix from the joint to the world.
    pub transform: DAffine3,
}

/// The names by which a [`FacePose`](crate::FacePose) can drive an avatar.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaceNames {
    /// Those of its parts' morph targets.
    pub morphs: BTreeSet<String>,
    /// Those of its models' expressions.
    pub expressions: BTreeSet<String>,
}

/// Answers questions about avatars, as of the last frame. Take it as a system's data, or from `World::system_data`.
///
/// A question about an entity that has no description, or is to be deleted, gives [`CrowdError::StaleAvatar`]. One
/// about an avatar that has never been dressed gives [`CrowdError::NotReady`].
#[derive(SystemData)]
pub struct Avatars<'a> {
    descriptions: Descriptions<'a>,
    deletions: ReadStorage<'a, DeleteIntention>,
    ready: ReadStorage<'a, Ready>,
    sleepers: ReadExpect<'a, Sleepers>,
    lods: ReadStorage<'a, Lod>,
    animators: ReadStorage<'a, Animator>,
    bindings: ReadStorage<'a, RigBinding>,
    outfits: ReadStorage<'a, WornOutfit>,
    emote_requests: ReadStorage<'a, EmoteRequests>,
    players: Players<'a>,
    time: ReadExpect<'a, Time>,
    props: ReadStorage<'a, AttachedProp>,
    springs: ReadStorage<'a, SpringState>,
    slots: ReadExpect<'a, SlotMap>,
    bodies: ReadExpect<'a, FirstPersonBodies>,
    gpu_avatars: ReadExpect<'a, GpuAvatars>,
    assets: ReadExpect<'a, GpuAssets>,
    picker: Picker<'a>,
    census: Census<'a>,
}

impl Avatars<'_> {
    /// Whether an avatar has appeared, and wears the items of its description that could be had.
    pub fn is_ready(&self, avatar: Avatar) -> bool {
        self.dressed(avatar).is_ok() && self.ready.contains(avatar.entity())
    }

    /// Whether an avatar is ready, and nothing that it wears or plays is loading, missing in an outage, or stood in
    /// for. A picture that is to be kept should wait for this.
    pub fn is_complete(&self, avatar: Avatar) -> bool {
        let entity = avatar.entity();
        let playbacks = self.players.playbacks.get(entity);
        let clips = clip_refs(self.emote_requests.get(entity), self.players.emotes.get(entity), playbacks);
        self.is_ready(avatar)
            && !playbacks.into_iter().flat_map(ByRole::values).any(|playback| playback.is_loading())
            && !clips.chain(self.outfits.get(entity).map(|it| &it.refs)).any(AssetRefs::is_provisional)
    }

    /// The number by which frames and backends know an avatar.
    pub fn slot(&self, avatar: Avatar) -> Result<AvatarSlot, CrowdError> {
        Ok(self.dressed(avatar)?.0)
    }

    /// Whose slot it is, as for a pixel's [id](crate::OutputPixel::avatar). A hologram's is nobody's.
    pub fn in_slot(&self, slot: AvatarSlot) -> Option<Avatar> {
        let wearer = || self.slots.at(*self.bodies.shown.iter().find(|(_, body)| body.slot == slot)?.0);
        self.slots.entity(slot).or_else(|| Some(wearer()?.1)).map(Avatar::from)
    }

    /// The wearables of the outfit that an avatar has now, each with what became of it. A status's indices count
    /// into this list.
    pub fn outfit(&self, avatar: Avatar) -> Result<Vec<(Urn, ItemStatus)>, CrowdError> {
        let (_, worn) = self.dressed(avatar)?;
        Ok(worn.shape.wearables.iter().cloned().zip(worn.outfit.statuses.iter().copied()).collect())
    }

    /// The meshes that an avatar wears now: the body's, the wearables', the attachments', then the prop's.
    pub fn parts(&self, avatar: Avatar) -> Result<Vec<WornPart>, CrowdError> {
        let (slot, worn) = self.dressed(avatar)?;
        let all = self.all_parts(avatar, worn);
        let parts = all.zip(self.gpu_avatars.parts(slot)).enumerate().map(|(number, (part, placed))| WornPart {
            item: part.item.clone(),
            name: part.model_part().name.clone(),
            mesh: Arc::clone(&placed.mesh),
            material: Arc::clone(self.gpu_avatars.varied_material(slot, number).unwrap_or(&part.model_part().material)),
            face: part.face.as_ref().map(|(face, _)| Arc::clone(face)),
            level: self.lods.as_slice()[index(avatar)].level.unwrap_or(0),
            vertices: placed.part.first_vertex..placed.part.first_vertex + placed.vertices,
        });
        Ok(parts.collect())
    }

    /// The licence of an avatar's body, if its file has one.
    pub fn licence(&self, avatar: Avatar) -> Result<Option<Licence>, CrowdError> {
        Ok(self.dressed(avatar)?.1.outfit.body.licence().cloned())
    }

    /// The morph targets and expressions of what an avatar wears and holds now.
    pub fn face_names(&self, avatar: Avatar) -> Result<FaceNames, CrowdError> {
        let (worn, mut names) = (self.dressed(avatar)?.1, FaceNames::default());
        for part in self.all_parts(avatar, worn) {
            names.morphs.extend(part.model_part().morphs.iter().flat_map(|it| it.names()).cloned());
            names.expressions.extend(part.fitted.model.expressions().iter().map(|it| it.name.clone()));
        }
        Ok(names)
    }

    /// Seconds into the clip of an avatar's [`Playback`](crate::Playback), if one plays.
    pub fn playback_time(&self, avatar: Avatar) -> Result<Option<f32>, CrowdError> {
        self.dressed(avatar).map(|_| self.animator(avatar).track(ClipRole::Playback).map(Track::clip_time))
    }

    /// The clips that an avatar plays, from the lowest.
    pub fn playing(&self, avatar: Avatar) -> Result<Vec<Playing>, CrowdError> {
        let locomotion = &self.dressed(avatar)?.1.outfit.locomotion;
        Ok(playing(&self.players, avatar.entity(), &self.animator(avatar), locomotion))
    }

    /// The [root motion](crate::RootMotion) that the last frame took out of an avatar's pose, along the world's axes.
    pub fn root_motion(&self, avatar: Avatar) -> Result<DVec3, CrowdError> {
        self.dressed(avatar)?;
        Ok(self.placed(avatar).way(self.animator(avatar).travelled_in(self.time.step)))
    }

    /// Where an avatar is drawn.
    pub fn transform(&self, avatar: Avatar) -> Result<Transform, CrowdError> {
        self.dressed(avatar).map(|_| self.placed(avatar))
    }

    /// The matrix from a joint of the body to the world. It has the joint's scale, which is 0.01 in
    /// Decentraland's rig.
    pub fn joint(&self, avatar: Avatar, name: &str) -> Result<DAffine3, CrowdError> {
        self.joint_at(avatar, self.dressed(avatar)?.1.outfit.locomotion.rig().find(name), name)
    }

    /// The same for a humanoid's bone, whatever its rig calls it.
    pub fn bone(&self, avatar: Avatar, bone: Bone) -> Result<DAffine3, CrowdError> {
        self.joint_at(avatar, self.dressed(avatar)?.1.outfit.locomotion.rig().bone(bone), bone.name())
    }

    /// Every joint of the body that is posed, parents first, from one pose.
    pub fn skeleton(&self, avatar: Avatar) -> Result<Vec<PosedJoint>, CrowdError> {
        let (rig, to_world) = (self.dressed(avatar)?.1.outfit.locomotion.rig(), self.placed(avatar).to_affine());
        let posed = |((name, parent), matrix): ((&str, _), JointMatrix)| PosedJoint {
            name: name.into(),
            parent,
            transform: to_world * widen(&matrix),
        };
        Ok(rig.hierarchy().zip(self.joints(avatar)).map(posed).collect())
    }

    /// The level of detail of an avatar's meshes, up to [`FAR_LEVEL`](crate::FAR_LEVEL). `None` while it has no room.
    pub fn level(&self, avatar: Avatar) -> Result<Option<u8>, CrowdError> {
        self.dressed(avatar).map(|_| self.lods.as_slice()[index(avatar)].level)
    }

    /// The position and rotation of an attach point in the world, with no scale. On every humanoid its axes are those
    /// of Decentraland's rig, and the bone above stands in for one that is missing.
    pub fn attach_point(&self, avatar: Avatar, point: AttachPoint) -> Result<DAffine3, CrowdError> {
        let (slot, worn) = self.dressed(avatar)?;
        let (rig, transform) = (worn.outfit.locomotion.rig(), self.placed(avatar));
        let upright = |position| DAffine3::from_rotation_translation(transform.rotation.as_dquat(), position);
        if point == AttachPoint::NameTag {
            let worn = worn.outfit.parts.iter().take_while(|part| !part.fitted.is_attached).count();
            let parts = &self.gpu_avatars.parts(slot)[..worn];
            let posed = PosedParts { parts, to_world: DAffine3::IDENTITY, ..self.posed(slot, avatar) };
            let (bounds, head) = (posed.bounds(), rig.bone(Bone::Head).map(|head| posed.joints[head].translation()));
            let tag = head.map_or(bounds.min.midpoint(bounds.max), |head| head.as_dvec3()).with_y(bounds.max.y);
            return Ok(upright(transform.to_affine().transform_point3(tag)));
        }
        let Some(bone) = point.bone() else { return Ok(upright(transform.position)) };
        let bone = rig.bone_or_stand_in(bone);
        Ok(unscaled(self.bone(avatar, bone)? * DAffine3::from_quat(rig.standard_axes(bone))))
    }

    /// A box that holds the avatar and its prop as they are posed. It is made from a box around each joint's vertices.
    pub fn bounds(&self, avatar: Avatar) -> Result<Bounds, CrowdError> {
        Ok(self.posed(self.dressed(avatar)?.0, avatar).bounds())
    }

    /// The first avatar that a ray meets, as it is drawn: its triangles with their outline, less what alpha cuts away.
    /// Hidden and first-person avatars are passed through. [`View::ray`](crate::View::ray) gives a pixel's ray.
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        self.pick_among(origin, direction, |_| true)
    }

    /// The same, with a ray that passes through the avatars that `admits` refuses.
    pub fn pick_among(&self, origin: DVec3, direction: DVec3, admits: impl Fn(Avatar) -> bool) -> Option<Hit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
        self.picker.first(origin, direction, |index| {
            let avatar = Some(self.slots.at(index)?.1.into()).filter(|&avatar| admits(avatar))?;
            let (slot, worn) = self.dressed(avatar).ok()?;
            let drawing = self.picker.drawing((slot, avatar), self.all_parts(avatar, worn))?;
            Hit::on((avatar, &worn.outfit), (&drawing, &self.posed(slot, avatar)), origin, direction)
        })
    }

    /// The counts and times of the last frame, and the crowd's memory and pools now.
    pub fn stats(&self) -> Stats {
        self.census.stats()
    }

    /// Which parts of the Global Vertex Buffer are free.
    pub fn gvb_occupancy(&self) -> GvbOccupancy {
        self.census.gvb_occupancy()
    }

    fn all_parts<'p>(&'p self, avatar: Avatar, worn: &'p WornOutfit) -> impl Iterator<Item = &'p OutfitPart> {
        worn.outfit
            .parts
            .iter()
            .chain(self.props.get(avatar.entity()).into_iter().flat_map(|it| &it.parts))
            .map(|part| &**part)
    }

    fn dressed(&self, avatar: Avatar) -> Result<(AvatarSlot, &WornOutfit), CrowdError> {
        let entity = avatar.entity();
        if self.descriptions.shape(entity).is_none() || self.deletions.contains(entity) {
            return Err(CrowdError::StaleAvatar);
        }
        self.slots.slot(entity).zip(self.outfits.get(entity)).ok_or(CrowdError::NotReady)
    }

    pub(super) fn placed(&self, avatar: Avatar) -> Transform {
        self.picker.transform(index(avatar))
    }

    pub(super) fn animator(&self, avatar: Avatar) -> Cow<'_, Animator> {
        let at = index(avatar);
        self.sleepers.animator(at, &self.animators.as_slice()[at], &self.bindings.as_slice()[at], &self.time)
    }

    fn joint_at(&self, avatar: Avatar, joint: Option<usize>, name: &str) -> Result<DAffine3, CrowdError> {
        let joint = joint.ok_or_else(|| CrowdError::UnknownJoint(name.into()))?;
        Ok(self.placed(avatar).to_affine() * widen(&self.joints(avatar)[joint]))
    }

    fn posed(&self, slot: AvatarSlot, avatar: Avatar) -> PosedParts<'_> {
        let (joints, to_world) = (self.joints(avatar), self.placed(avatar).to_affine());
        PosedParts {
            assets: &self.assets,
            parts: self.gpu_avatars.parts(slot),
            joints,
            morph_weights: self.gpu_avatars.morph_weights(slot),
            to_world,
        }
    }

    /// All of an avatar's joints, in its own space.
    fn joints(&self, avatar: Avatar) -> Vec<JointMatrix> {
        let binding = &self.bindings.as_slice()[index(avatar)];
        let count = usize::from(binding.joint_counts[JointTier::Full as usize]);
        match self.springs.get(avatar.entity()) {
            Some(springs) if springs.joints.len() == count => springs.joints.clone(),
            _ => binding.joints(&self.animator(avatar)),
        }
    }
}

/// An avatar's place in the columns.
fn index(avatar: Avatar) -> usize {
    avatar.entity().id() as usize
}
