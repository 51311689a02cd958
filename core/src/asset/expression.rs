//! Named expressions: the morph targets and materials that each drives, and how they hold one another back.

use glam::{Affine2, Mat2, Vec2};

use super::material::Material;
use crate::base::IdHasher;

/// The expressions of each group that others can hold back: the mouth, blinking, and looking.
const GROUPS: [&[&str]; 3] = [&["aa", "ih", "ou", "ee", "oh"], &["blink", "blinkLeft", "blinkRight"], &LOOKS];
pub(crate) const LOOKS: [&str; 4] = ["lookLeft", "lookRight", "lookUp", "lookDown"];

/// A look of the face, which a host or a clip drives with a weight from 0 to 1. The rules are those of VRM 1.0.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Expression {
    /// A preset's name, such as `happy`, `aa` or `blinkLeft`, or the author's own.
    pub name: String,
    /// What it changes, each with the number of a part of the model.
    pub binds: Vec<(usize, ExpressionBind)>,
    /// Whether a weight above a half counts as one, and any other as zero.
    pub is_binary: bool,
    /// What it does to `aa`, `ih`, `ou`, `ee` and `oh`.
    pub override_mouth: ExpressionOverride,
    /// What it does to `blink`, `blinkLeft` and `blinkRight`.
    pub override_blink: ExpressionOverride,
    /// What it does to `lookLeft`, `lookRight`, `lookUp` and `lookDown`.
    pub override_look_at: ExpressionOverride,
}

/// One thing that an [`Expression`] changes in a part, as it is at a weight of one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ExpressionBind {
    /// Adds to the weight of a morph target.
    Morph {
        /// The target's number in the part's mesh.
        target: usize,
        /// What is added.
        weight: f32,
    },
    /// Takes a colour of the material to this one, in linear light. Only the base colour has alpha.
    Color(MaterialColor, [f32; 4]),
    /// Takes the transform of all of the material's maps but a matcap to this one. Their rotation stays.
    Uv {
        /// Multiplies texture coordinates.
        scale: Vec2,
        /// Is then added.
        offset: Vec2,
    },
}

/// A colour of a [`Material`] that an expression can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MaterialColor {
    /// The base colour.
    Base,
    /// The light that it gives off.
    Emission,
    /// MToon's shade.
    Shade,
    /// MToon's matcap.
    Matcap,
    /// MToon's rim.
    Rim,
    /// MToon's outline.
    Outline,
}

impl MaterialColor {
    /// `None` for one of MToon's in a material of another kind.
    fn of(self, material: &mut Material) -> Option<&mut [f32]> {
        let toon = material.toon.as_deref_mut();
        Some(match self {
            Self::Base => &mut material.base_color,
            Self::Emission => &mut material.emission,
            Self::Shade => &mut toon?.shade_color,
            Self::Matcap => &mut toon?.matcap_color,
            Self::Rim => &mut toon?.rim_color,
            Self::Outline => &mut toon?.outline_color,
        })
    }
}

/// How an [`Expression`] holds a group of others back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ExpressionOverride {
    /// It does not.
    #[default]
    None,
    /// Wholly, at any weight above zero.
    Block,
    /// By its own weight.
    Blend,
}

impl Expression {
    /// An expression that changes nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        let [override_mouth, override_blink, override_look_at] = Default::default();
        Self {
            name: name.into(),
            binds: Vec::new(),
            is_binary: false,
            override_mouth,
            override_blink,
            override_look_at,
        }
    }

    /// Turns the weights asked of some expressions into those that they show with.
    pub(crate) fn settle_weights(all: &[Self], weights: &mut [f32]) {
        let mut left = [1.0_f32; 3];
        for (expression, weight) in all.iter().zip(&mut *weights) {
            *weight = if expression.is_binary { f32::from(*weight > 0.5) } else { weight.clamp(0.0, 1.0) };
            for (group, rule) in expression.overrides().into_iter().enumerate() {
                left[group] -= match rule {
                    // An expression cannot hold back its own group.
                    _ if *weight == 0.0 || expression.group() == Some(group) => 0.0,
                    ExpressionOverride::None => 0.0,
                    ExpressionOverride::Block => 1.0,
                    ExpressionOverride::Blend => *weight,
                };
            }
        }
        for (expression, weight) in all.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
            let left = expression.group().map_or(1.0, |group| left[group].max(0.0));
            *weight *= if expression.is_binary && left < 1.0 { 0.0 } else { left };
        }
    }

    /// Whether it can make a part less than opaque.
    pub(super) fn fades(&self, part: usize) -> bool {
        let fades = |bind| matches!(bind, ExpressionBind::Color(MaterialColor::Base, [.., alpha]) if alpha < 1.0);
        self.binds.iter().any(|&(own, bind)| own == part && fades(bind))
    }

    pub(super) fn hash(&self, hasher: &mut IdHasher) {
        hasher.text(&self.name).value(self.is_binary).value(self.overrides().map(|rule| rule as u8));
        hasher.value(self.binds.len() as u64);
        for (part, bind) in &self.binds {
            let (kind, numbers) = bind.numbers();
            hasher.value([*part as u64, kind[0] as u64, kind[1] as u64]).value(numbers);
        }
    }

    fn overrides(&self) -> [ExpressionOverride; 3] {
        [self.override_mouth, self.override_blink, self.override_look_at]
    }

    fn group(&self) -> Option<usize> {
        GROUPS.iter().position(|names| names.contains(&self.name.as_str()))
    }
}

impl ExpressionBind {
    /// What it changes, and the values.
    pub(super) fn numbers(&self) -> ([usize; 2], [f32; 4]) {
        match *self {
            Self::Morph { target, weight } => ([0, target], [weight; 4]),
            Self::Color(which, color) => ([1, which as usize], color),
            Self::Uv { scale, offset } => ([2, 0], [scale.x, scale.y, offset.x, offset.y]),
        }
    }

    /// Adds a share of the way from `saved` to this bind's value to `material`, which began as a copy of `saved`.
    pub(crate) fn change_material(&self, share: f32, saved: &Material, material: &mut Material) {
        let mut saved = saved.clone();
        match *self {
            Self::Morph { .. } => {}
            Self::Color(which, goal) => {
                let Some((from, color)) = which.of(&mut saved).zip(which.of(material)) else { return };
                color
                    .iter_mut()
                    .zip(&*from)
                    .zip(goal)
                    .for_each(|((value, from), goal)| *value += share * (goal - from));
            }
            Self::Uv { scale, offset } => {
                for (map, from) in material.mesh_maps_mut().zip(saved.mesh_maps_mut()) {
                    let Affine2 { matrix2, translation } = from.transform;
                    // A mirroring scale is no half turn.
                    let along = if matrix2.x_axis.y == 0.0 { Vec2::X } else { matrix2.x_axis.normalize_or(Vec2::X) };
                    let goal = Mat2::from_cols(along * scale.x, along.perp() * scale.y);
                    map.transform.matrix2 += (goal - matrix2) * share;
                    map.transform.translation += (offset - translation) * share;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binds_reach_mtoons_colours_and_all_its_maps_but_the_matcap() {
        let texture = crate::asset::TextureBuilder::new("dot", 1, 1, vec![0; 4]).build(&Default::default());
        let (map, mut saved) = (std::sync::Arc::new(texture.unwrap()), Material::default());
        let toon = saved.toon.insert(Box::default());
        (toon.shade_map, toon.matcap_map) = (Some(map.clone().into()), Some(map.into()));
        let mut material = saved.clone();
        ExpressionBind::Color(MaterialColor::Rim, [1.0; 4]).change_material(0.5, &saved, &mut material);
        ExpressionBind::Uv { scale: Vec2::ONE, offset: Vec2::X }.change_material(0.5, &saved, &mut material);
        let toon = material.toon.unwrap();
        let moved = [toon.shade_map, toon.matcap_map].map(|map| map.unwrap().transform.translation.x);
        assert_eq!((toon.rim_color, moved), ([0.5; 3], [0.5, 0.0]));
    }

    #[test]
    fn overrides_and_binary_weights_follow_vrm() {
        use ExpressionOverride::{Blend, Block, None};
        for (rule, binary, asked, shown) in [
            (None, [false; 2], [2.0, 0.5], [1.0, 0.5]),
            (Block, [false; 2], [0.1, 1.0], [0.1, 0.0]),
            (Block, [true, false], [0.5, 1.0], [0.0, 1.0]),
            (Blend, [false; 2], [0.25, 0.5], [0.25, 0.375]),
            (Blend, [true, false], [0.6, 1.0], [1.0, 0.0]),
            (Blend, [false, true], [0.1, 1.0], [0.1, 0.0]),
            (Blend, [false, true], [0.0, 0.6], [0.0, 1.0]),
        ] {
            let of = |name, is_binary| Expression { is_binary, override_blink: rule, ..Expression::new(name) };
            let all = [of("happy", binary[0]), of("blink", binary[1]), Expression::new("aa")];
            let mut weights = [asked[0], asked[1], 0.7];
            Expression::settle_weights(&all, &mut weights);
            assert_eq!(weights, [shown[0], shown[1], 0.7], "{rule:?} {binary:?} {asked:?}");
        }
    }
}
