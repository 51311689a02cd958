//! Avatars of one rigid mesh each.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use throng_core::backend::*;
use throng_core::{AlphaMode, JointMatrix, Limits, Material, MeshBuilder, Style, Texture, View};
use throng_cpu::CpuBackend;

/// Vertices of the GVB for each avatar.
pub(crate) const REGION: u32 = 4096;

pub(crate) struct Stage {
    pub(crate) frame: Frame,
    pub(crate) instances: Vec<Instance>,
    textures: u32,
}

impl Stage {
    /// Surfaces show their own colour.
    pub(crate) fn new() -> Self {
        let mut frame = Frame::default();
        frame.commands = vec![Command::Reset, Command::ResizeGvb(64 * REGION)];
        let Style { light_color, first_shade, rim_color, outline_width, .. } = &mut frame.style;
        (*light_color, first_shade.threshold, *rim_color, *outline_width) = (Vec3::ONE, -1.0, Vec3::ZERO, 0.0);
        Self { frame, instances: Vec::new(), textures: 0 }
    }

    pub(crate) fn add(&mut self, mesh: MeshBuilder, material: &Material) -> &mut Instance {
        let index = self.instances.len() as u32;
        let surface = Surface::cel(material, |texture: &Arc<Texture>| {
            self.textures += 1;
            self.frame.commands.push(Command::CreateTexture(TextureHandle(self.textures), Arc::clone(texture)));
            TextureHandle(self.textures)
        });
        let joints = vec![BoundJoint { slot: 0, inverse_bind: JointMatrix::IDENTITY }];
        let part = Part::new(BindingHandle(index), MaterialHandle(index), index * REGION);
        self.frame.commands.extend([
            Command::CreateMesh(MeshHandle(index), Arc::new(mesh.build(&Limits::default(), &mut Vec::new()).unwrap())),
            Command::CreateMaterial(MaterialHandle(index), Arc::new(surface)),
            Command::CreateBinding(BindingHandle(index), Arc::new(Binding::new(MeshHandle(index), joints))),
            Command::SetParts { avatar: AvatarSlot(index), level: 0, parts: vec![part] },
        ]);
        self.frame.skin(AvatarSlot(index), JointTier::Full, &[JointMatrix::IDENTITY]);
        self.instances.push_mut(Instance::new(AvatarSlot(index), Vec3::ZERO, Quat::IDENTITY, 1.0, 1e3))
    }

    pub(crate) fn draw(&mut self, view: View) -> Picture {
        self.draw_on(CpuBackend::new(), view)
    }

    /// The eye is at the origin.
    pub(crate) fn draw_on(&mut self, mut backend: CpuBackend, view: View) -> Picture {
        self.frame.views = vec![ViewDraw::new(view, self.instances.clone())];
        backend.execute(&self.frame).unwrap();
        backend.read_picture(0).unwrap()
    }
}

pub(crate) fn on_threads(threads: usize) -> CpuBackend {
    CpuBackend::new().with_thread_pool(Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()))
}

/// A metre is a pixel, and the origin is in the middle.
pub(crate) fn flat_view(side: u32) -> View {
    View::orthographic(DVec3::ZERO, DVec3::NEG_Z, side as f32, 100.0, [side; 2]).unwrap()
}

/// Takes corners that run counter-clockwise from the bottom left.
pub(crate) fn quad(corners: [[f32; 3]; 4]) -> MeshBuilder {
    let uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    MeshBuilder::new("quad", corners.into()).uvs(uvs).indices(vec![0, 1, 2, 0, 2, 3])
}

pub(crate) fn square(half: f32, z: f32) -> MeshBuilder {
    quad([[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]])
}

/// Its alpha decides whether it is blended.
pub(crate) fn paint(color: [f32; 4]) -> Material {
    let mut material = Material::default();
    (material.base_color, material.alpha) = (color, if color[3] < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque });
    material
}

pub(crate) fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.pixels()[(y * picture.size()[0] + x) as usize]
}
