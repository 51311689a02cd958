//! Avatar descriptions to dressed, animated crowds: the ECS, the assets and the frame commands of Throng.
//!
//! Start with [`Crowd`]. Give it an [`AssetSource`] and some [`View`]s, spawn [`AvatarShape`]s, and hand each [`Frame`]
//! to a [`Backend`]. A host that has its own specs world adds the [`systems`] to it instead.

mod animation;
mod asset;
pub mod backend;
mod base;
mod cascades;
mod components;
mod crowd;
mod description;
mod gvb;
mod light;
mod loading;
mod queries;
mod report;
mod resources;
mod saved;
mod settings;
mod stage;
pub mod state;
mod style;
pub mod systems;
mod view;

pub use animation::{
    Bone, BoneMask, Clip, ClipBuilder, ClipRole, Collider, ColliderKind, Constraint, ConstraintKind, Gait, GaitClips,
    Humanoid, Interpolation, JointTransform, MAX_COLLIDERS, Pose, Poser, RootMotion, Skeleton, SkeletonBuilder,
    SpringLink, SpringSettings,
};
pub use asset::{
    AlphaMode, Asset, AssetSource, ChainSource, Emote, Expression, ExpressionBind, ExpressionOverride, FAR_LEVEL, Face,
    FirstPerson, GazeRange, ItemWatcher, LEVEL_COUNT, Licence, LicenceUse, LookAt, Material, MaterialColor,
    MemorySource, Mesh, MeshBuilder, MeshVertex, Model, ModelBuilder, ModelPart, MorphDelta, MorphNames, Morphs,
    Outline, Paint, Palette, Print, Prop, Texture, TextureBuilder, TextureEncoding, TextureFilter, TextureMap,
    TextureRole, Tint, Toon, Wrap, level_error,
};
#[cfg(feature = "serde")]
pub use asset::{PreparedAsset, TextureLayout};
pub use backend::{Backend, BackendError, Frame, Highlight, OutputPixel, Picture, Readback};
pub use base::{AssetError, AssetErrorKind, AssetId, JointMatrix, Limits, MAX_AVATAR_JOINTS, MAX_JOINTS, printable};
pub use cascades::shadow_cascades;
pub use components::{
    AnimationLayer, AnimationLayers, Attachment, Attachments, Avatar, AvatarInputs, Course, Cues, DeleteIntention,
    Description, EmoteIntent, FacePose, Gaze, Ground, HandGoal, HiddenParts, HidingArea, Ik, LayerWeights, Motion,
    Mount, Playback, PoseModifier, Seed, TimeScale, Transform, Visibility, WatchedStorage,
};
pub use crowd::Crowd;
pub use description::{
    AvatarShape, BodyPart, BodyShape, Category, CategoryError, CategorySet, Color, ColorError, FaceFeature, Item,
    ItemKind, ItemStatus, Outfit, PbAvatarShape, Profile, RandomOutfits, Representation, Urn, UrnError, Wearable,
};
pub use light::Light;
pub use queries::{AttachPoint, Avatars, Bounds, FaceNames, Hit, Inspector, Playing, PosedJoint, WornPart};
pub use report::{
    CrowdError, EmoteChange, Event, Explanation, Failure, GvbOccupancy, LoadProgress, Pools, Reason, Stats,
    SystemTimes, Unseen,
};
pub use saved::{AvatarState, CrowdState};
pub use settings::{CameraMargin, Settings};
pub use stage::Stage;
pub use style::{Fog, Shade, Style};
pub use view::{View, ViewError};
pub use {glam, specs};
