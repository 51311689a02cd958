//! Budgets and quality.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::ThreadPool;

use crate::animation::{GAIT_SPEEDS, GaitClips};
use crate::description::{Color, Urn};

/// Budgets and quality. Start from [`Settings::default`] or [`Settings::exact`] and change fields.
///
/// All but `gvb_vertices` and `loader_threads` may change while the crowd runs. `constraints` and the limits of an
/// outfit are read when an avatar is dressed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The vertices that the Global Vertex Buffer (GVB) holds at the start, and shrinks back to when the crowd leaves.
    pub gvb_vertices: u32,
    /// The most vertices that the GVB holds. When it is full, unseen avatars give up their room, then everybody
    /// loses detail, and then the farthest wait. Past the first million, 3 % is kept free so that renting stays quick.
    pub gvb_max_vertices: u32,
    /// The number of free regions at which compaction of the GVB begins.
    pub defragment_threshold: usize,
    /// The regions that compaction may move in a frame.
    pub defragment_moves: usize,
    /// The avatars that may appear or change clothes in a frame. The nearest go first. Far ones count less in a large
    /// crowd: half from 12,000 avatars on, and so on to a sixteenth from 96,000.
    pub instantiations_per_frame: usize,
    /// Once a frame has this many bytes of new meshes and textures, the next part waits for the next frame.
    pub upload_bytes_per_frame: usize,
    /// The host memory past which assets that nobody uses are evicted, the longest unused first.
    pub cache_bytes: usize,
    /// The host memory that all assets may take, which also bounds what the backend is given. The nearest avatars
    /// in view are served first. An item for which there is none is left out until there is. The two bodies, their
    /// default faces and the locomotion clips always load.
    ///
    /// A texture counts as at least 175 kB here, because a backend has only so many layers. Those larger than 512² may
    /// take a third of it, and past that lose resolution as they load.
    pub cache_max_bytes: usize,
    /// The memory that one avatar's wearables may take, with textures uncompressed and counted as at most 512². Items
    /// past it are left out. An emote has as much again.
    pub outfit_max_bytes: usize,
    /// The same for their triangles.
    pub outfit_max_triangles: usize,
    /// The memory of uncompressed textures past which further ones are block-compressed as they load.
    pub compress_textures_above: usize,
    /// The threads that call the source: at first half the cores, from four to eight. With none, assets load on the frame's thread.
    pub loader_threads: usize,
    /// The seconds after which a call to the source counts as hung. Its item is left out, and tried again later.
    pub load_timeout: f32,
    /// The pool for parallel work. `None` is rayon's global pool.
    pub thread_pool: Option<Arc<ThreadPool>>,
    /// The error on screen that coarser meshes may cause, and that posing less often may.
    pub max_error_pixels: f32,
    /// Whether small avatars use coarser meshes.
    pub mesh_detail: bool,
    /// From this many avatars on, and until there are half as many, the smallest are *far*: they have no vertices, and
    /// the backend moves, poses and draws them by itself. It takes `mesh_detail`.
    pub far_crowd: usize,
    /// An avatar is far below this many pixels a metre, times `max_error_pixels`.
    pub far_pixels_per_metre: f32,
    /// Whether small avatars use fewer joints.
    pub joint_detail: bool,
    /// How many times `max_error_pixels` a fingertip may then stray at worst. Fingers are far thinner than a pixel
    /// by that time.
    pub joint_error_factor: f32,
    /// Whether avatars that barely move on screen are posed less often.
    pub pose_rate: bool,
    /// The most frames from one pose of an avatar in view to its next.
    pub longest_pose_interval: u32,
    /// The avatars that may change to coarser meshes in a frame.
    pub coarsenings_per_frame: usize,
    /// The avatars that may change to finer meshes in a frame, nearest first. As many may become far, and as many give
    /// up or regain their room in a full GVB.
    pub refinements_per_frame: usize,
    /// Whether avatars that no view sees are posed and skinned all the same, every frame and at full detail.
    pub skin_unseen: bool,
    /// How many of the nearest avatars have their spring bones simulated.
    pub spring_avatars: usize,
    /// Whether joints follow their [constraints](crate::Constraint).
    pub constraints: bool,
    /// The metres from the nearest colour view at which [`Ik`](crate::Ik) has faded out. It is whole to three quarters
    /// of that.
    pub ik_distance: f32,
    /// How far the host may move a view after the frame has begun. Past that, the frame's poses are made again.
    pub camera_margin: CameraMargin,
    /// An avatar fades out as the camera comes from `dither_far` to `dither_near` metres of its head.
    pub dither_far: f32,
    /// See `dither_far`.
    pub dither_near: f32,
    /// The colour of the hologram that stands in for an avatar that takes a while to load. With `None`, nothing does.
    pub hologram: Option<Color>,
    /// The seconds after which an emote that could not start is given up.
    pub emote_timeout: f32,
    /// The clips that locomotion blends.
    pub locomotion: GaitClips,
    /// Other clips for the avatars that have one of these bodies.
    pub body_locomotion: HashMap<Urn, GaitClips>,
    /// The speeds in m/s at which the pure walk, jog and run show. Unless they are positive and rising, the
    /// defaults are used.
    pub gait_speeds: [f32; 3],
}

/// How far a view may move between the start of a frame and its finish at no cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraMargin {
    /// The distance that the eye may move.
    pub metres: f32,
    /// The angle that the view may turn.
    pub radians: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gvb_vertices: 5_000_000,
            gvb_max_vertices: 100_000_000,
            defragment_threshold: 20,
            defragment_moves: 512,
            instantiations_per_frame: 256,
            upload_bytes_per_frame: 16 << 20,
            cache_bytes: 512 << 20,
            cache_max_bytes: 3 << 30,
            outfit_max_bytes: 128 << 20,
            outfit_max_triangles: 200_000,
            compress_textures_above: 128 << 20,
            loader_threads: std::thread::available_parallelism().map_or(4, |cores| (cores.get() / 2).clamp(4, 8)),
            load_timeout: 30.0,
            thread_pool: None,
            max_error_pixels: 1.0,
            mesh_detail: true,
            far_crowd: 4096,
            far_pixels_per_metre: 16.0,
            joint_detail: true,
            joint_error_factor: 4.0,
            pose_rate: true,
            longest_pose_interval: 8,
            coarsenings_per_frame: 128,
            refinements_per_frame: 2048,
            skin_unseen: false,
            spring_avatars: 10,
            constraints: true,
            ik_distance: 40.0,
            camera_margin: CameraMargin { metres: 0.25, radians: 0.02 },
            dither_far: 0.42,
            dither_near: 0.25,
            hologram: Some(Color::new(0.35, 0.75, 1.0)),
            emote_timeout: 60.0,
            locomotion: GaitClips::default(),
            body_locomotion: HashMap::new(),
            gait_speeds: GAIT_SPEEDS,
        }
    }
}

impl Settings {
    /// For tools and tests: every avatar is posed and skinned in full every frame, whether or not a view sees it.
    /// Textures are never compressed, spring bones stay at rest, and there are no holograms.
    pub fn exact() -> Self {
        Self {
            compress_textures_above: usize::MAX,
            mesh_detail: false,
            joint_detail: false,
            pose_rate: false,
            skin_unseen: true,
            spring_avatars: 0,
            hologram: None,
            ik_distance: f32::INFINITY,
            ..Self::default()
        }
    }
}

impl Settings {
    /// The same, with a Global Vertex Buffer of no more vertices than a backend [can hold](crate::Backend::max_gvb_vertices).
    #[must_use]
    pub fn within(self, vertices: u32) -> Self {
        Self {
            gvb_vertices: self.gvb_vertices.min(vertices),
            gvb_max_vertices: self.gvb_max_vertices.min(vertices),
            ..self
        }
    }
}
