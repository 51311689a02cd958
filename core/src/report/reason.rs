//! Why an avatar is not as it was asked to be.

use std::fmt;

use super::event::CrowdError;
use crate::animation::{ClipRole, Gait};
use crate::base::{AssetError, printable};
use crate::description::{BodyShape, Urn};

/// What keeps an avatar from being drawn, dressed or moving as asked. It prints as a short report.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether any of it is in a colour view's picture, or with no colour view in any. Something may stand in front of it.
    pub is_drawn: bool,
    /// Its level of detail, up to [`FAR_LEVEL`](crate::FAR_LEVEL), if it has one.
    pub level: Option<u8>,
    /// For each view, why that leaves it out, if it does. It is empty while no view could draw it.
    pub views: Vec<Option<Unseen>>,
    /// Those for its not being drawn come first. It is empty if all is well.
    pub reasons: Vec<Reason>,
}

/// Why one view leaves an avatar out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unseen {
    /// See [`Visibility::first_person`](crate::Visibility::first_person).
    #[error("it is that view's first person")]
    FirstPerson,
    /// See [`Visibility::layers`](crate::Visibility::layers).
    #[error("they share no layer")]
    OtherLayers,
    /// See [`Visibility::no_shadow`](crate::Visibility::no_shadow).
    #[error("it casts no shadow")]
    NoShadow,
    /// All of it is behind the eye.
    #[error("it is behind the camera")]
    Behind,
    /// All of it is past one edge of the picture.
    #[error("it is outside the picture")]
    Outside,
    /// It is nearer than the near plane, or has [dithered away](crate::Settings::dither_near).
    #[error("it is too near the camera")]
    TooNear,
    /// It is past the far plane.
    #[error("it is past the far plane")]
    TooFar,
}

/// One thing that keeps an avatar from being drawn, dressed or moving as asked. It prints as a clause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line names its fields")]
pub enum Reason {
    /// It is new, or its outfit has loaded, and the frames' budgets have not come to it.
    #[error("it is waiting for its turn to be dressed")]
    Queued,
    /// These items of its outfit are under way. It keeps any earlier outfit meanwhile.
    #[error("it is waiting for {} to load", list(.0))]
    Loading(Vec<Urn>),
    /// Neither its own body nor a base one could be had.
    #[error("it has no body")]
    NoBody,
    /// See [`Event::WaitingForRoom`](crate::Event::WaitingForRoom).
    #[error("it is waiting for room in the vertex buffer")]
    WaitingForRoom,
    /// Its outfit and its hidden parts leave it no mesh.
    #[error("none of its parts is shown")]
    NoParts,
    /// See [`Visibility::hidden`](crate::Visibility::hidden).
    #[error("it is hidden")]
    Hidden,
    /// See [`Visibility::blocked`](crate::Visibility::blocked).
    #[error("it is blocked")]
    Blocked,
    /// See [`Visibility::banned`](crate::Visibility::banned).
    #[error("it is banned")]
    Banned,
    /// It stands in the [`HidingArea`](crate::HidingArea) with this number.
    #[error("it is in hiding area {0}")]
    InHidingArea(usize),
    /// Its scale is zero.
    #[error("it is scaled to nothing")]
    ScaledToNothing,
    /// The crowd has no view.
    #[error("the crowd has no view")]
    NoViews,
    /// No view draws it, and this is the `cause` in the `view` with that number.
    #[error("view {view} leaves it out: {cause}")]
    NotInView { view: usize, cause: Unseen },
    /// It is drawn, but is less than half a pixel across.
    #[error("it is smaller than a pixel")]
    Tiny,

    /// It goes without a body, wearable, attachment or gait: the `item`, for this `error`.
    #[error("{item} is left out: {}", cause(.item, .error))]
    ItemFailed { item: Urn, error: AssetError },
    /// It has this base body in place of the one that it asked for.
    #[error("it has the body {0} instead")]
    OtherBody(BodyShape),
    /// Something that it wears or plays only stands in, during this outage.
    #[error("something stands in for {0}")]
    StandIn(AssetError),
    /// The `item` is hidden `by` another.
    #[error("{item} is hidden by {by}")]
    ItemHidden { item: Urn, by: Urn },
    /// The `item`'s category is taken `by` an earlier one.
    #[error("{item} gives way to {by}, which is of the same category")]
    ItemDisplaced { item: Urn, by: Urn },
    /// See [`AvatarShape::show_only_wearables`](crate::AvatarShape::show_only_wearables).
    #[error("{0} is left off, because it shows only wearables")]
    OnlyWearablesShown(Urn),
    /// None of its models has a part with this name from its [`HiddenParts`](crate::HiddenParts).
    #[error("it has no part {0:?} to hide")]
    UnknownPart(String),

    /// The `clip` in this `role` could not be had, for this `error`.
    #[error("{clip} does not play: {}", cause(.clip, .error))]
    ClipFailed { role: ClipRole, clip: Urn, error: AssetError },
    /// The `clip` in this `role` is under way.
    #[error("{clip} is still loading")]
    ClipLoading { role: ClipRole, clip: Urn },
    /// The `clip` in this `role` `starts_at` a later time on the clock.
    #[error("{clip} does not start before {starts_at} s")]
    ClipEarly { role: ClipRole, clip: Urn, starts_at: f64 },
    /// The `clip` in this `role` does not loop, and has come to its end.
    #[error("{clip} is over")]
    ClipOver { role: ClipRole, clip: Urn },
    /// The `clip` in this `role` has a speed of zero.
    #[error("{clip} is paused")]
    ClipPaused { role: ClipRole, clip: Urn },
    /// The layer with this number has no weight or no bones.
    #[error("layer {0} has no weight, or no bones")]
    LayerHasNoEffect(u8),
    /// This emote is for the whole body, and the avatar is moving.
    #[error("{0} is waiting for it to stand still")]
    EmoteWaits(Urn),
    /// See [`EmoteChange::TimedOut`](crate::EmoteChange::TimedOut).
    #[error("{0} timed out before it could start")]
    EmoteTimedOut(Urn),
    /// The last frame took no time.
    #[error("the crowd is paused")]
    CrowdPaused,
    /// Its [`TimeScale`](crate::TimeScale) is zero.
    #[error("its time scale is zero")]
    Paused,
    /// No clip for this gait suits its rig.
    #[error("it has no clip for {}", .0.clip().name())]
    NoGait(Gait),
    /// It moves, but its [`Playback`](crate::Playback) takes the place of its gaits.
    #[error("a playback takes the place of its steps")]
    GaitCovered,
    /// Its transform changes, but it has no [`Motion`](crate::Motion) to step by.
    #[error("it slides, because it has no motion")]
    NoMotion,
    /// See [`Settings::ik_distance`](crate::Settings::ik_distance).
    #[error("it is too far away for inverse kinematics")]
    TooFarForIk,
    /// Its [`Ik`](crate::Ik) needs a humanoid.
    #[error("it is no humanoid, so it has no inverse kinematics")]
    NoHumanoid,
    /// Its [`FacePose`](crate::FacePose) names a morph target that it lacks.
    #[error("it has no morph target {0:?}")]
    UnknownMorph(String),
    /// The same for an expression.
    #[error("it has no expression {0:?}")]
    UnknownExpression(String),
    /// One of its components is not used.
    #[error("{0}")]
    InvalidInput(CrowdError),
}

fn list(items: &[Urn]) -> String {
    items.iter().map(Urn::as_str).collect::<Vec<_>>().join(", ")
}

/// The error, without the item's name once more.
fn cause(item: &Urn, error: &AssetError) -> String {
    if error.asset() == item.as_str() { error.cause().into() } else { error.to_string() }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match (self.is_drawn, self.reasons.is_empty()) {
            (true, true) => "drawn, dressed and moving as asked",
            (true, false) => "drawn, but:",
            (false, _) => "not drawn:",
        })?;
        self.reasons.iter().try_for_each(|reason| write!(formatter, "\n- {}", printable(&reason.to_string())))
    }
}
