//! What the crowd tells its host.

use std::sync::Arc;

use glam::DVec3;

use crate::animation::Bone;
use crate::base::AssetError;
use crate::components::Avatar;
use crate::description::Urn;

/// Something that happened. Events wait, in order, until they are drained.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An item is missing, unfit or broken, and is left out. It is reported once, however many avatars ask for it.
    /// One that is [`Unavailable`](crate::AssetErrorKind::Unavailable) is tried again, and put on when it comes.
    ItemFailed {
        /// The item.
        item: Urn,
        /// Why it failed.
        error: AssetError,
    },
    /// One avatar goes without a body, wearable, attachment or clip that it asked for. It comes each time that the
    /// avatar is dressed, or is to play the clip.
    LeftOut {
        /// Who asked.
        avatar: Avatar,
        /// The item.
        item: Urn,
        /// Why it failed.
        error: AssetError,
    },
    /// Something in an item was mended or ignored. It is reported once.
    ItemWarning {
        /// The item.
        item: Urn,
        /// What was wrong, in plain words.
        warning: String,
    },
    /// An avatar has appeared, or now wears the items of its latest description.
    Ready(Avatar),
    /// An avatar in view does not fit [`Settings::gvb_max_vertices`](crate::Settings::gvb_max_vertices): it is not
    /// drawn, keeps its old outfit, or lacks the full detail that was asked for. [`Ready`](Self::Ready) ends the wait.
    WaitingForRoom(Avatar),
    /// An emote has reached a stage of its life.
    Emote {
        /// Who plays it.
        avatar: Avatar,
        /// The emote.
        emote: Urn,
        /// What happened.
        change: EmoteChange,
    },
    /// An emote's sound begins. An avatar has one at a time.
    SoundStarted {
        /// Who plays it.
        avatar: Avatar,
        /// The sound file.
        sound: Arc<[u8]>,
        /// Whether it repeats until it is stopped.
        looping: bool,
    },
    /// The sound that an avatar started is over.
    SoundStopped(Avatar),
    /// A clip has passed one of the markers in an avatar's [`Cues`](crate::Cues). Seeking passes none.
    Marker {
        /// Who plays it.
        avatar: Avatar,
        /// The clip.
        clip: Urn,
        /// The marker's name.
        name: Arc<str>,
    },
    /// A foot has come down, of an avatar whose [`Cues`](crate::Cues) ask for that.
    FootLanded {
        /// Whose it is.
        avatar: Avatar,
        /// [`Bone::LeftFoot`] or [`Bone::RightFoot`].
        foot: Bone,
        /// Where it is in the world, at the height of the avatar's origin.
        position: DVec3,
    },
    /// A value from the host was NaN, infinite or out of range, and was not used. While a component stays invalid,
    /// it is not reported again.
    InvalidInput {
        /// Whose component it was; `None` for the time, its step or a light.
        avatar: Option<Avatar>,
        /// What was wrong.
        error: CrowdError,
    },
}

/// The stages of an emote's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmoteChange {
    /// It began to play.
    Started,
    /// It played to its end.
    Finished,
    /// It was stopped, replaced or cut short by movement.
    Interrupted,
    /// It never began, because it could not be loaded.
    Failed,
    /// It never began, because [`Settings::emote_timeout`](crate::Settings::emote_timeout) passed first, or its time on
    /// the clock was over.
    TimedOut,
    /// It never began, because it was replaced or stopped, or its avatar was blocked or removed.
    Cancelled,
    /// It was looping already, and goes on.
    Continued,
}

/// Why a crowd refused a call or a value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The avatar has been removed.
    #[error("the avatar has been removed")]
    StaleAvatar,
    /// The avatar has not appeared yet.
    #[error("the avatar has not appeared yet")]
    NotReady,
    /// The avatar's body has no such joint.
    #[error("the avatar has no joint {0:?}")]
    UnknownJoint(String),
    /// The avatar's description has no emote in this slot.
    #[error("the avatar has no emote in slot {0}")]
    EmptyEmoteSlot(usize),
    /// See [`Transform`](crate::Transform).
    #[error("the transform is NaN, infinite or out of range")]
    InvalidTransform,
    /// See [`Motion`](crate::Motion).
    #[error("the velocity is NaN, infinite or out of range")]
    InvalidMotion,
    /// See [`Course`](crate::Course).
    #[error("the course has no point, or its speed, time or a point is NaN, infinite or out of range")]
    InvalidCourse,
    /// See [`Playback`](crate::Playback).
    #[error("the playback's time, speed or fade is NaN, infinite or out of range")]
    InvalidPlayback,
    /// See [`AnimationLayers`](crate::AnimationLayers).
    #[error("there are more than 8 layers, or a number in one is NaN, infinite or out of range")]
    InvalidLayers,
    /// The avatar has no layer with this number.
    #[error("the avatar has no layer {0}")]
    UnknownLayer(usize),
    /// See [`Stage::set_time`](crate::Stage::set_time) and [`TimeScale`](crate::TimeScale).
    #[error("a time or a time scale is NaN, infinite or out of range")]
    InvalidTime,
    /// See [`FacePose`](crate::FacePose).
    #[error("a weight or the gaze of the face is NaN or infinite")]
    InvalidFace,
    /// See [`Ik`](crate::Ik).
    #[error("a goal of the inverse kinematics is NaN, infinite or out of range")]
    InvalidIk,
    /// See [`Highlight`](crate::Highlight).
    #[error("the highlight's fill or width is NaN or out of range")]
    InvalidHighlight,
    /// See [`Light::is_valid`](crate::Light::is_valid).
    #[error("a light is NaN, infinite or out of range")]
    InvalidLight,
    /// The crowd already has [`MAX_AVATARS`](crate::backend::MAX_AVATARS).
    #[error("the crowd is full")]
    TooManyAvatars,
    /// The frame took no time instead.
    #[error("the time step is negative, NaN or infinite")]
    InvalidTimeStep,
    /// No crowd could have saved it.
    #[error("the saved state is damaged")]
    InvalidState,
    /// See [`AvatarState::provide`](crate::AvatarState::provide).
    #[error("the saved state needs the host's own clip or model {0:?}")]
    NotProvided(String),
}
