//! What all of Throng's GPU backends share. It knows no graphics API, and hosts do not need it.
//!
//! A backend owns buffers, images and pipelines, and this crate says what goes into them. In each frame it:
//!
//! 1. hands the commands to a [`Scene`], and uploads what that leaves in its [`Heap`] and [`TextureArrays`];
//! 2. packs the skin jobs with [`SkinJobs`];
//! 3. plans each view with a [`Planner`], and fills in its [`Uniforms`];
//! 4. draws the [`Bucket`]s of each [`DrawPass`].
//!
//! The layouts are those that the shaders of `throng-shaders` read, and any release may change them.

mod far;
mod heap;
mod history;
mod lights;
mod limits;
mod marks;
mod materials;
mod miniature;
mod morphs;
mod order;
mod placement;
mod plan;
mod ranges;
mod readback;
mod records;
mod scene;
mod sharpness;
mod skin;
mod splats;
mod stats;
mod target;
mod textures;
mod uniforms;
mod variant;
mod visibility;

pub use far::FarCrowd;
pub use heap::Heap;
pub use history::{History, PastInstance};
pub use lights::{ViewLight, ViewLights};
pub use limits::DeviceLimits;
pub use marks::Marks;
pub use materials::crisp_mips;
pub use order::{BUCKETS, Bucket, DrawKind, DrawPass, Nearness, Pass, Sides};
pub use plan::{DRAW_BYTES, Entry, InstanceRecord, Plan, PlanRequest, Planner, TinyTriangles};
pub use readback::{headless_outputs, output_pixels, skinned_vertices};
pub use records::Quad;
pub use scene::Scene;
pub use skin::{GVB_PLANE_BYTES, PALETTES, SkinJobs, SkinTotals};
pub use splats::{BALL_CORNERS, BALL_TRIANGLES, FINE_PIXELS_PER_METRE, MOST_SPLATS, Splat};
pub use stats::{GpuStats, GpuTimes};
pub use target::{ColorKind, Output, Shadow, Target};
pub use textures::{ARRAYS, ArrayShape, MipUpload, TextureArrays};
pub use uniforms::{Addresses, Uniforms};
pub use variant::Variants;
pub use visibility::VisibilitySizes;
