//! The lights of one view, and which of them may reach each part of it. `lights.glsl` reads them.
//!
//! Each column, row and depth slice of the view has a bit for every light that touches it. A pixel takes the lights that
//! all three of its own have, which gives half a million cells for the memory of 256.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use throng_core::{Light, View};

/// The columns, and as many rows.
const SIDE: usize = 64;
/// Eight to each doubling of the depth, from 1/16 m.
const SLICES: usize = 128;
/// The square of the distance within which a light gets no brighter.
const NEAREST_SQUARED: f32 = 0.25;

/// A light as one view's shaders have it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ViewLight {
    /// Less the eye.
    position: Vec3,
    inverse_range_squared: f32,
    color: Vec3,
    cone_scale: f32,
    direction: Vec3,
    cone_offset: f32,
}

/// The lights that reach into one view.
#[derive(Default)]
pub struct ViewLights {
    lights: Vec<ViewLight>,
    /// For each, a sphere that holds all that it lights.
    spheres: Vec<(Vec3, f32)>,
}

impl ViewLight {
    fn new(light: &Light, view: &View) -> Self {
        let [inner, outer] = light.cone.map(f32::cos);
        let cone_scale = if inner == -1.0 && outer == -1.0 { 0.0 } else { 1.0 / (inner - outer).max(1e-3) };
        Self {
            position: (light.position - view.eye()).as_vec3(),
            inverse_range_squared: light.range.powi(-2),
            color: light.color,
            cone_scale,
            direction: light.direction.normalize(),
            cone_offset: if cone_scale == 0.0 { 1.0 } else { -outer * cone_scale },
        }
    }

    /// What it gives at a position less the eye, and the direction towards it.
    #[inline]
    pub fn at(&self, position: Vec3) -> (Vec3, Vec3) {
        let offset = self.position - position;
        let squared = offset.length_squared();
        let towards = offset / squared.max(1e-20).sqrt();
        let window = (1.0 - (squared * self.inverse_range_squared).powi(2)).max(0.0);
        let cone = (self.cone_offset - towards.dot(self.direction) * self.cone_scale).clamp(0.0, 1.0);
        (self.color * (window * cone * cone / squared.max(NEAREST_SQUARED)), towards)
    }
}

impl ViewLights {
    /// Those of a frame's lights that are valid, and reach into a colour view.
    pub fn new(lights: &[Light], view: &View) -> Self {
        let valid = lights.iter().filter(|light| light.is_valid() && !view.is_depth_only());
        let sides = [0, 1].map(|axis| [0, SIDE].map(|edge| edge_plane(view, axis, edge)));
        let mut seen: Vec<_> = valid.map(|light| (ViewLight::new(light, view), sphere(light, view))).collect();
        seen.retain(|&(_, (center, radius))| {
            sides
                .iter()
                .all(|[first, last]| first.dot(center.extend(1.0)) >= -radius && last.dot(center.extend(1.0)) <= radius)
        });
        if seen.len() > Light::MAX {
            seen.sort_by(|(_, a), (_, b)| (a.0.length() - a.1).total_cmp(&(b.0.length() - b.1)));
            seen.truncate(Light::MAX);
        }
        let (lights, spheres) = seen.into_iter().unzip();
        Self { lights, spheres }
    }

    /// Those that may light a sphere, which is less the eye.
    pub fn reaching(&self, center: Vec3, radius: f32) -> impl Iterator<Item = &ViewLight> {
        let reaches = move |&(_, &(own, reach)): &(_, &(Vec3, f32))| center.distance(own) <= radius + reach;
        self.lights.iter().zip(&self.spheres).filter(reaches).map(|(light, _)| light)
    }

    /// The words of each mask.
    pub fn mask_words(&self) -> u32 {
        self.lights.len().div_ceil(32) as u32
    }

    /// The masks of the columns, the rows and the slices, and then the lights.
    pub fn words(&self, view: &View) -> Vec<u32> {
        let count = self.mask_words() as usize;
        let mut words = vec![0; (2 * SIDE + SLICES) * count];
        let planes = [0, 1].map(|axis| (0..=SIDE).map(|edge| edge_plane(view, axis, edge)).collect::<Vec<_>>());
        let (forward, slice) =
            (view.forward(), |depth: f32| ((depth.max(1e-3).log2() * 8.0 + 32.0) as usize).min(SLICES - 1));
        for (number, &(center, radius)) in self.spheres.iter().enumerate() {
            let mut mark = |mask: usize| words[mask * count + number / 32] |= 1 << (number % 32);
            for (axis, planes) in planes.iter().enumerate() {
                let distance = |edge: usize| planes[edge].dot(center.extend(1.0));
                let touches = |&cell: &usize| distance(cell) >= -radius && distance(cell + 1) <= radius;
                (0..SIDE).filter(touches).for_each(|cell| mark(axis * SIDE + cell));
            }
            (slice(center.dot(forward) - radius)..=slice(center.dot(forward) + radius))
                .for_each(|it| mark(2 * SIDE + it));
        }
        words.extend_from_slice(bytemuck::cast_slice(&self.lights));
        words
    }
}

/// The plane before a column or a row. Distances from it are in metres, and positive on the side of that cell.
fn edge_plane(view: &View, axis: usize, edge: usize) -> Vec4 {
    let plane = view.to_clip().row(axis) - view.to_clip().row(3) * (2.0 * edge as f32 / SIDE as f32 - 1.0);
    plane / plane.truncate().length()
}

fn sphere(light: &Light, view: &View) -> (Vec3, f32) {
    let (ahead, radius) = match light.cone[1] {
        angle @ ..FRAC_PI_4 => (0.5 / angle.cos(), 0.5 / angle.cos()),
        angle @ ..FRAC_PI_2 => (angle.cos(), angle.sin()),
        _ => (0.0, 1.0),
    };
    ((light.position - view.eye()).as_vec3() + light.direction.normalize() * ahead * light.range, radius * light.range)
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    #[test]
    fn a_point_has_the_bits_of_the_lights_that_reach_it_and_of_few_others() {
        let view = View::perspective(DVec3::new(0.0, 4.0, 0.0), DVec3::new(20.0, 0.0, 20.0), 1.0, [160, 90]).unwrap();
        let place = |index: u32, step: f64| DVec3::new(f64::from(index % 16), 0.0, f64::from(index / 16)) * step;
        let light = |index: u32| {
            let light = Light::point(place(index, 5.0) + DVec3::Y * 2.0, Vec3::ONE, 4.0);
            if index.is_multiple_of(2) {
                light
            } else {
                light.towards(Vec3::new(0.3, -1.0, 0.0), 0.2, 0.1 * (index % 23) as f32)
            }
        };
        let lights = ViewLights::new(&(0..256).map(light).collect::<Vec<_>>(), &view);
        let (words, count, mut totals) = (lights.words(&view), lights.mask_words() as usize, [0; 2]);
        for point in (0..256).map(|index| (place(index, 3.3) - view.eye()).as_vec3()) {
            let cell = (view.to_clip().project_point3(point).truncate() * 0.5 + 0.5) * SIDE as f32;
            if point.dot(view.forward()) < 1.0 || cell.min_element() < 0.0 || cell.max_element() >= SIDE as f32 {
                continue;
            }
            let slice = (point.dot(view.forward()).log2() * 8.0 + 32.0) as usize;
            for (number, light) in lights.lights.iter().enumerate() {
                let masks = [cell.x as usize, SIDE + cell.y as usize, 2 * SIDE + slice];
                let is_marked = masks.iter().all(|mask| words[mask * count + number / 32] >> (number % 32) & 1 == 1);
                let reaches = light.at(point).0 != Vec3::ZERO;
                assert!(is_marked || !reaches, "light {number} at {point}");
                totals = [totals[0] + usize::from(reaches), totals[1] + usize::from(is_marked)];
            }
        }
        assert!(totals[0] > 100 && totals[1] < 4 * totals[0], "{totals:?}");
    }
}
