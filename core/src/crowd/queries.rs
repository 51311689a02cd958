//! A crowd's calls that go to [`Avatars`] and the [`Inspector`].

use glam::{DAffine3, DVec3};

use super::frames::Crowd;
use crate::animation::Bone;
use crate::asset::Licence;
use crate::backend::AvatarSlot;
use crate::components::{Avatar, AvatarInputs, Transform};
use crate::description::{ItemStatus, Urn};
use crate::queries::{AttachPoint, Avatars, Bounds, FaceNames, Hit, Inspector, Playing, PosedJoint, WornPart};
use crate::report::{CrowdError, Explanation, Failure, GvbOccupancy, LoadProgress, Stats};

impl Crowd {
    /// See [`Avatars::stats`].
    pub fn stats(&self) -> Stats {
        self.queries().stats()
    }

    /// See [`Avatars::gvb_occupancy`].
    pub fn gvb_occupancy(&self) -> GvbOccupancy {
        self.queries().gvb_occupancy()
    }

    /// See [`Avatars::is_ready`].
    pub fn is_ready(&self, avatar: Avatar) -> bool {
        self.queries().is_ready(avatar)
    }

    /// See [`Avatars::is_complete`].
    pub fn is_complete(&self, avatar: Avatar) -> bool {
        self.queries().is_complete(avatar)
    }

    /// See [`Avatars::slot`].
    pub fn slot(&self, avatar: Avatar) -> Result<AvatarSlot, CrowdError> {
        self.queries().slot(avatar)
    }

    /// See [`Avatars::in_slot`].
    pub fn in_slot(&self, slot: AvatarSlot) -> Option<Avatar> {
        self.queries().in_slot(slot)
    }

    /// See [`Avatars::outfit`].
    pub fn outfit(&self, avatar: Avatar) -> Result<Vec<(Urn, ItemStatus)>, CrowdError> {
        self.queries().outfit(avatar)
    }

    /// See [`Avatars::parts`].
    pub fn parts(&self, avatar: Avatar) -> Result<Vec<WornPart>, CrowdError> {
        self.queries().parts(avatar)
    }

    /// See [`Avatars::licence`].
    pub fn licence(&self, avatar: Avatar) -> Result<Option<Licence>, CrowdError> {
        self.queries().licence(avatar)
    }

    /// See [`Avatars::face_names`].
    pub fn face_names(&self, avatar: Avatar) -> Result<FaceNames, CrowdError> {
        self.queries().face_names(avatar)
    }

    /// See [`Avatars::playback_time`].
    pub fn playback_time(&self, avatar: Avatar) -> Result<Option<f32>, CrowdError> {
        self.queries().playback_time(avatar)
    }

    /// See [`Avatars::playing`].
    pub fn playing(&self, avatar: Avatar) -> Result<Vec<Playing>, CrowdError> {
        self.queries().playing(avatar)
    }

    /// See [`Avatars::root_motion`].
    pub fn root_motion(&self, avatar: Avatar) -> Result<DVec3, CrowdError> {
        self.queries().root_motion(avatar)
    }

    /// See [`Avatars::transform`].
    pub fn transform(&self, avatar: Avatar) -> Result<Transform, CrowdError> {
        self.queries().transform(avatar)
    }

    /// See [`Avatars::joint`].
    pub fn joint(&self, avatar: Avatar, name: &str) -> Result<DAffine3, CrowdError> {
        self.queries().joint(avatar, name)
    }

    /// See [`Avatars::bone`].
    pub fn bone(&self, avatar: Avatar, bone: Bone) -> Result<DAffine3, CrowdError> {
        self.queries().bone(avatar, bone)
    }

    /// See [`Avatars::attach_point`].
    pub fn attach_point(&self, avatar: Avatar, point: AttachPoint) -> Result<DAffine3, CrowdError> {
        self.queries().attach_point(avatar, point)
    }

    /// See [`Avatars::bounds`].
    pub fn bounds(&self, avatar: Avatar) -> Result<Bounds, CrowdError> {
        self.queries().bounds(avatar)
    }

    /// See [`Avatars::pick`].
    pub fn pick(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        self.queries().pick(origin, direction)
    }

    /// See [`Avatars::pick_among`].
    pub fn pick_among(&self, origin: DVec3, direction: DVec3, admits: impl Fn(Avatar) -> bool) -> Option<Hit> {
        self.queries().pick_among(origin, direction, admits)
    }

    /// See [`Avatars::skeleton`].
    pub fn skeleton(&self, avatar: Avatar) -> Result<Vec<PosedJoint>, CrowdError> {
        self.queries().skeleton(avatar)
    }

    /// See [`Avatars::level`].
    pub fn level(&self, avatar: Avatar) -> Result<Option<u8>, CrowdError> {
        self.queries().level(avatar)
    }

    /// See [`Inspector::avatars`].
    pub fn avatars(&self) -> Vec<Avatar> {
        self.inspector().avatars()
    }

    /// See [`Inspector::inputs`].
    pub fn inputs(&self, avatar: Avatar) -> Result<AvatarInputs, CrowdError> {
        self.inspector().inputs(avatar)
    }

    /// See [`Inspector::explain`].
    pub fn explain(&self, avatar: Avatar) -> Result<Explanation, CrowdError> {
        self.inspector().explain(avatar)
    }

    /// See [`Inspector::failures`].
    pub fn failures(&self) -> Vec<Failure> {
        self.inspector().failures()
    }

    /// See [`Inspector::load_progress`].
    pub fn load_progress(&self) -> LoadProgress {
        self.inspector().load_progress()
    }

    fn queries(&self) -> Avatars<'_> {
        self.world.system_data()
    }

    fn inspector(&self) -> Inspector<'_> {
        self.world.system_data()
    }
}
