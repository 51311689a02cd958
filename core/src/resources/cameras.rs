//! The views as frustums, and the boxes that hide avatars from all of them.

use glam::{DVec3, Mat4, Vec3, Vec4};

use crate::components::{Avatar, HidingArea, Transform, Visibility};
use crate::loading::Priority;
use crate::settings::CameraMargin;
use crate::state::BoundingSphere;
use crate::view::View;

/// The radius in metres of a sphere about its feet that stands for an avatar whose body is not known.
const TYPICAL_REACH: f32 = 2.5;
/// A view that zooms in by more than this factor needs more detail than was chosen.
const MOST_ZOOM: f32 = 1.25;

#[derive(Default)]
pub(crate) struct Cameras {
    pub(crate) all: Vec<Camera>,
    /// Whether any view differs from the last frame's.
    pub(crate) have_moved: bool,
    /// Whether they have moved past the margin since this frame began.
    pub(crate) have_cut: bool,
}

impl Cameras {
    /// Takes the views with which a frame begins.
    pub(crate) fn set(&mut self, views: &[View]) {
        self.have_moved |= !self.all.iter().map(|camera| &camera.view).eq(views);
        self.all.clear();
        self.all.extend(cameras(views));
    }

    /// Takes those with which it is drawn.
    pub(crate) fn set_late(&mut self, views: &[View], margin: CameraMargin) {
        self.have_cut = self.all.len() != views.len()
            || !self.all.iter().zip(cameras(views)).all(|(early, late)| early.covers(&late, margin));
        self.have_moved = false;
        self.set(views);
    }

    /// The bits of the squared distance to the nearest colour view, which sort as the distance does.
    pub(crate) fn distance_key(&self, position: DVec3) -> u32 {
        let eyes = self.all.iter().filter(|camera| !camera.view.is_depth_only());
        eyes.map(|camera| camera.relative(position).length_squared().to_bits()).min().unwrap_or(0)
    }

    /// How much of its inverse kinematics an avatar has, which fades out over the last quarter of a distance. It is one
    /// at most, and zero or less if it has none.
    pub(crate) fn ik_share(&self, transform: &Transform, ik_distance: f32) -> f32 {
        let distance = f32::from_bits(self.distance_key(transform.position)).sqrt() / transform.scale;
        ((1.0 - distance / ik_distance) * 4.0).min(1.0)
    }

    /// Whether any draws an avatar that is in no hiding area.
    #[inline]
    pub(crate) fn see(&self, position: DVec3, sphere: &BoundingSphere, visibility: Visibility) -> bool {
        let sees = |camera: &Camera| camera.sees(camera.relative(position) + sphere.center, sphere.radius);
        self.all.iter().any(|camera| camera.admits(visibility) && sees(camera))
    }

    /// Who is served first. It does not need the avatar to be dressed.
    pub(crate) fn priority(&self, transform: &Transform, visibility: Visibility) -> Priority {
        let sees = |camera: &Camera| {
            camera.admits(visibility)
                && camera.sees(camera.relative(transform.position), TYPICAL_REACH * transform.scale)
        };
        Priority::new(self.all.iter().any(sees), f32::from_bits(self.distance_key(transform.position)))
    }
}

fn cameras(views: &[View]) -> impl Iterator<Item = Camera> {
    let main = views.iter().position(|view| !view.is_depth_only());
    views.iter().enumerate().map(move |(index, &view)| Camera::new(view, main == Some(index)))
}

/// A view's frustum, relative to its eye.
pub(crate) struct Camera {
    pub(crate) view: View,
    /// Unit normals that point inwards, and distances: four planes to a matrix, one in each row.
    planes: [Mat4; 2],
    /// The row of the projection that gives clip space's W.
    depth: Vec4,
    pub(super) depth_per_metre: f32,
    /// Whether first-person avatars look through it.
    pub(crate) is_main: bool,
}

impl Camera {
    fn new(view: View, is_main: bool) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.to_clip().row(row));
        let (near, far) = if view.has_reversed_depth() { (w - z, z) } else { (z, w - z) };
        let near = if view.is_flattened() { Vec4::W } else { near };
        let planes = [w + x, w - x, w + y, w - y, near, far].map(|plane| {
            // A plane at infinity has no normal, and cuts nothing.
            Some(plane / plane.truncate().length()).filter(|plane| plane.is_finite()).unwrap_or(Vec4::W)
        });
        let [left, right, top, bottom, near, far] = planes;
        let planes = [[left, right, top, bottom], [near, far, near, far]];
        let planes = planes.map(|[a, b, c, d]| Mat4::from_cols(a, b, c, d).transpose());
        Self { view, planes, depth: w, depth_per_metre: w.truncate().length(), is_main }
    }

    pub(crate) fn relative(&self, position: DVec3) -> Vec3 {
        (position - self.view.eye()).as_vec3()
    }

    /// Whether it may draw an avatar, wherever that is.
    #[inline]
    pub(crate) fn admits(&self, visibility: Visibility) -> bool {
        !(visibility.is_hidden()
            || visibility.first_person && self.is_main
            || visibility.no_shadow && self.view.is_depth_only())
            && visibility.layers & self.view.layers() != 0
    }

    /// Whether a sphere, relative to the eye, is on the inner side of every plane.
    #[inline]
    pub(crate) fn sees(&self, center: Vec3, radius: f32) -> bool {
        let [sides, ends] = self.planes.map(|planes| planes * center.extend(1.0));
        sides.min(ends).cmpge(Vec4::splat(-radius)).all()
    }

    /// The most pixels that a metre covers anywhere in a sphere.
    #[inline]
    pub(super) fn pixels_per_metre(&self, center: Vec3, radius: f32) -> f32 {
        self.view.pixels_per_unit() / (self.depth.dot(center.extend(1.0)) - radius * self.depth_per_metre).max(0.0)
    }

    /// Whether what was prepared for this camera, with a margin, serves `late` too.
    fn covers(&self, late: &Self, margin: CameraMargin) -> bool {
        let travel = self.relative(late.view.eye()).length();
        let mut planes = (0..8).map(|index| [self, late].map(|camera| camera.planes[index / 4].row(index % 4)));
        self.view == late.view
            || self.is_main == late.is_main
                && late.view.layers() == self.view.layers()
                && late.view.pixels_per_unit() <= MOST_ZOOM * self.view.pixels_per_unit()
                && planes.all(|[early, late]| {
                    early.truncate().distance(late.truncate()) <= margin.radians
                        && travel + (late.w - early.w).max(0.0) <= margin.metres
                })
    }
}

#[derive(Default)]
pub(crate) struct HidingAreas(pub(crate) Vec<HidingArea>);

impl HidingAreas {
    /// Whether moving so many metres may take an avatar into one, or out.
    #[inline]
    pub(crate) fn are_near(&self, position: DVec3, metres: f32) -> bool {
        self.0.iter().any(|area| area.is_near(position, metres))
    }

    /// `avatar` is called only if there are areas.
    #[inline]
    pub(crate) fn hide(&self, avatar: impl Fn() -> Avatar, position: DVec3) -> bool {
        self.0.iter().any(|area| area.hides(avatar(), position))
    }
}
