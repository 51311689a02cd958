//! A figure of a few parts, shown in rows, each copy turned and coloured differently.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, Quat, Vec3};
use throng_core::backend::{
    Appearance, AvatarSlot, Colors, Command, Instance, JointTier, MaterialHandle, Part, ViewDraw,
};
use throng_core::{JointMatrix, Material, Mesh, View};

use crate::failure::{Checked, require};
use crate::fixtures::matrices::narrowed;
use crate::fixtures::meshes;
use crate::likeness::Difference;
use crate::script::Script;
use crate::trial::Trial;

/// Dresses a studio's figure, and may change its light and camera.
pub(super) type Scene = fn(&mut Studio) -> Checked;

/// The vertical angle of the camera, in radians.
pub(super) const ANGLE: f32 = 0.5;
/// The metres between figures. Each fits a ball of radius 1.25.
const PITCH: f32 = 2.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shot {
    /// Figures 80 pixels tall, with outlines.
    Near,
    /// Figures 20 pixels tall, with none.
    Far,
}

pub(super) struct Studio {
    pub(super) script: Script,
    pub(super) shot: Shot,
    pub(super) view: View,
    /// The depth-only views that shadow it.
    pub(super) cascades: Vec<View>,
    pub(super) opacity: f32,
    /// By slot.
    pub(super) appearance: fn(u32, &mut Appearance),
    pub(super) tolerance: Difference,
    pub(super) ball: Arc<Mesh>,
    pieces: Vec<Piece>,
}

pub(super) struct Piece {
    mesh: Arc<Mesh>,
    material: MaterialHandle,
    place: JointMatrix,
    pub(super) outline: bool,
}

impl Studio {
    /// How finely balls are divided.
    pub(super) const STEPS: u32 = 4;

    pub(super) fn new(shot: Shot) -> Checked<Self> {
        let mut script = Script::new(0);
        script.frame.style.outline_width = if shot == Shot::Near { 0.05 } else { 0.0 };
        let view = View::perspective(DVec3::Z * shot.distance(), DVec3::ZERO, ANGLE, shot.size())?;
        let tolerance = if shot == Shot::Near { Difference::NEAR } else { Difference::FAR };
        Ok(Self {
            script,
            shot,
            view,
            cascades: Vec::new(),
            opacity: 1.0,
            appearance: |_, _| {},
            tolerance,
            ball: meshes::ball(Self::STEPS, false)?,
            pieces: Vec::new(),
        })
    }

    pub(super) fn add(&mut self, mesh: &Arc<Mesh>, material: MaterialHandle, size: f64, at: [f64; 3]) -> &mut Piece {
        let place = narrowed(DAffine3::from_scale_rotation_translation(DVec3::splat(size), DQuat::IDENTITY, at.into()));
        self.pieces.push_mut(Piece { mesh: Arc::clone(mesh), material, place, outline: true })
    }

    pub(super) fn add_ball(&mut self, material: &Material, size: f64, at: [f64; 3]) -> &mut Piece {
        let material = self.script.material(material);
        self.add(&Arc::clone(&self.ball), material, size, at)
    }

    pub(super) fn shoot(mut self, trial: &mut Trial<'_>) -> Checked {
        let instances = self.cast(trial);
        let lit_view = self.view.shadowed_by(1..1 + self.cascades.len());
        for &view in [lit_view].iter().chain(&self.cascades) {
            let mut draw = ViewDraw::new(view, instances.clone());
            draw.instances.iter_mut().for_each(|it| it.position += (self.view.eye() - view.eye()).as_vec3());
            self.script.frame.views.push(draw);
        }
        self.script.check(trial)?;
        if self.view.has_outputs() {
            trial.check_outputs(0, self.tolerance)?;
        }
        let picture = trial.check_picture(0, self.tolerance)?;
        let covered = picture.pixels().iter().filter(|pixel| pixel[3] > 0).count();
        require!(covered > picture.pixels().len() / 20, "the scene covers only {covered} pixels");
        Ok(())
    }

    /// Creates and skins the figures, and returns where they stand in the view.
    pub(super) fn cast(&mut self, trial: &mut Trial<'_>) -> Vec<Instance> {
        let (dice, script, [across, down]) = (&mut trial.dice, &mut self.script, self.shot.grid());
        let vertices: u32 = self.pieces.iter().map(|piece| piece.mesh.vertex_count(0)).sum();
        script.push(Command::ResizeGvb(across * down * vertices));
        let bindings: Vec<_> =
            self.pieces.iter().map(|piece| script.bind(dice, &piece.mesh, |_| piece.place)).collect();
        let mut first = 0;
        let figure = |slot: u32| {
            let part = |(piece, &binding): (&Piece, _)| {
                let mut part = Part::new(binding, piece.material, first);
                (part.outline, first) = (piece.outline, first + piece.mesh.vertex_count(0));
                part
            };
            script.dress(slot, 0, self.pieces.iter().zip(&bindings).map(part).collect());
            let [skin, hair, eyes] = [(); 3].map(|()| [(); 3].map(|()| dice.between(0.05, 1.0)));
            script.push(Command::SetColors(AvatarSlot(slot), Colors::new(skin, hair, eyes)));
            let mut appearance = Appearance::default();
            (self.appearance)(slot, &mut appearance);
            script.push(Command::SetAppearance(AvatarSlot(slot), appearance));
            let lean = narrowed(DAffine3::from_translation(DVec3::X * f64::from(dice.signed()) * 0.1));
            script.frame.skin(AvatarSlot(slot), JointTier::Full, &[JointMatrix::IDENTITY, lean]);

            let cell = |index: u32, count: u32| (index as f32 - (count - 1) as f32 / 2.0) * PITCH;
            let place = Vec3::new(cell(slot % across, across), cell(slot / across, down), dice.signed() / 2.0);
            let [x, y, z] = [(); 3].map(|()| dice.signed() / 5.0);
            let (rotation, scale) = (Quat::from_xyzw(x, y, z, 1.0).normalize(), dice.between(0.9, 1.0));
            let relative = place - self.view.eye().as_vec3();
            let mut instance = Instance::new(AvatarSlot(slot), relative, rotation, scale, 2.0);
            instance.opacity = self.opacity;
            instance
        };
        (0..across * down).map(figure).collect()
    }
}

impl Shot {
    fn grid(self) -> [u32; 2] {
        if self == Self::Near { [3, 2] } else { [6, 4] }
    }

    pub(super) fn size(self) -> [u32; 2] {
        if self == Self::Near { [320, 208] } else { [160, 104] }
    }

    /// The metres that the picture shows from top to bottom.
    pub(super) fn height(self) -> f32 {
        self.grid()[1] as f32 * PITCH
    }

    pub(super) fn distance(self) -> f64 {
        f64::from(self.height() / ANGLE)
    }
}
