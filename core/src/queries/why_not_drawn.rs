//! Why an avatar is in no picture.

use glam::{BVec3, DVec3, Vec4};

use super::geometry::Bounds;
use super::subject::Subject;
use crate::animation::Bone;
use crate::components::{Transform, Visibility};
use crate::report::{Explanation, Reason, Unseen};
use crate::resources::Camera;
use crate::state::Resolution;

pub(super) fn explain(subject: &Subject<'_, '_>) -> Explanation {
    let Subject { all, entity, .. } = *subject;
    let (index, mut reasons) = (entity.id() as usize, Vec::new());
    let (visibility, level) = (all.cullings.as_slice()[index].visibility, all.lods.as_slice()[index].level);
    let transform = subject.queries.placed(subject.avatar);

    let flags = [
        (visibility.hidden, Reason::Hidden),
        (visibility.blocked, Reason::Blocked),
        (visibility.banned, Reason::Banned),
    ];
    reasons.extend(flags.into_iter().filter_map(|(is_set, reason)| is_set.then_some(reason)));
    let areas =
        all.hiding_areas.0.iter().enumerate().filter(|(_, area)| area.hides(subject.avatar, transform.position));
    reasons.extend(areas.map(|(number, _)| Reason::InHidingArea(number)));
    reasons.extend((transform.scale == 0.0).then_some(Reason::ScaledToNothing));
    reasons.extend(all.cameras.all.is_empty().then_some(Reason::NoViews));
    let parts = subject.queries.parts(subject.avatar).ok();
    reasons.extend(parts.filter(|parts| parts.iter().all(|it| it.mesh.indices().is_empty())).map(|_| Reason::NoParts));

    let mut explanation = Explanation { level, ..Explanation::default() };
    if let Some(bounds) = subject.queries.bounds(subject.avatar).ok().filter(|_| reasons.is_empty()) {
        let cameras = &all.cameras.all;
        explanation.views =
            cameras.iter().map(|camera| unseen(subject, camera, visibility, (&transform, &bounds))).collect();
        let has_color = cameras.iter().any(|camera| !camera.view.is_depth_only());
        let views =
            cameras.iter().zip(&explanation.views).enumerate().filter(|(_, it)| it.0.view.is_depth_only() != has_color);
        let seeing = views.clone().filter(|(_, (_, cause))| cause.is_none());
        let pixels = seeing
            .map(|(_, (camera, _))| camera.view.pixels_per_metre(camera.relative(bounds.min.midpoint(bounds.max))));
        match pixels.map(|pixels| pixels.abs() * (bounds.max - bounds.min).max_element() as f32).reduce(f32::max) {
            Some(pixels) => reasons.extend((pixels < 0.5).then_some(Reason::Tiny)),
            None => reasons.extend(
                views.clone().filter_map(|(view, (_, &cause))| Some(Reason::NotInView { view, cause: cause? })),
            ),
        }
        explanation.is_drawn = reasons.iter().all(|reason| *reason == Reason::Tiny) && level.is_some();
        let lacks_room = all.waiting.contains(entity) || level.is_none() && reasons.is_empty();
        reasons.extend(lacks_room.then_some(Reason::WaitingForRoom));
    }
    if let Some(request) = all.requests.get(entity).filter(|_| !all.waiting.contains(entity)) {
        reasons.push(match (&request.resolution, all.server.awaited_by(&request.refs)) {
            (Resolution::NoBody, _) => Reason::NoBody,
            (_, items) if items.is_empty() => Reason::Queued,
            (_, items) => Reason::Loading(items),
        });
    }
    Explanation { reasons, ..explanation }
}

/// It goes by the posed avatar's box. The sphere that culls is larger, and would pass one that is just out of sight.
fn unseen(
    subject: &Subject<'_, '_>,
    camera: &Camera,
    visibility: Visibility,
    (transform, bounds): (&Transform, &Bounds),
) -> Option<Unseen> {
    let view = &camera.view;
    let corner =
        |bits: u8| DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), bounds.max, bounds.min);
    let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|bits| camera.relative(corner(bits)));
    let all = |test: &dyn Fn(Vec4) -> bool| corners.iter().all(|corner| test(view.to_clip() * corner.extend(1.0)));
    let depth = |clip: Vec4| if view.has_reversed_depth() { clip.w - clip.z } else { clip.z };
    let is_too_near = !view.is_flattened() && all(&|clip| depth(clip) < 0.0);
    let has_faded = || {
        let head = subject.queries.bone(subject.avatar, Bone::Head);
        let is_near =
            |head: DVec3| camera.relative(head).length() <= subject.all.settings.dither_near * transform.scale;
        let fades = view.is_perspective() && !view.is_depth_only() && !(visibility.first_person_body && camera.is_main);
        fades && head.is_ok_and(|head| is_near(head.translation))
    };
    Some(match () {
        () if visibility.first_person && camera.is_main => Unseen::FirstPerson,
        () if visibility.no_shadow && view.is_depth_only() => Unseen::NoShadow,
        () if visibility.layers & view.layers() == 0 => Unseen::OtherLayers,
        () if is_too_near && corners.iter().all(|corner| corner.dot(view.forward()) <= 0.0) => Unseen::Behind,
        () if (0..2).any(|axis| all(&|clip| clip[axis] > clip.w) || all(&|clip| clip[axis] < -clip.w)) => {
            Unseen::Outside
        }
        () if is_too_near || has_faded() => Unseen::TooNear,
        () if all(&|clip| depth(clip) > clip.w) => Unseen::TooFar,
        () => return None,
    })
}
