//! Posing and skinning on one thread.

use std::collections::HashSet;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use throng_core::backend::{
    AvatarSlot, Binding, BindingHandle, BoundJoint, Command, JointTier, MaterialHandle, MeshHandle, Part, SkinJob,
    Surface, TextureHandle,
};
use throng_core::{
    Asset, AssetSource, Backend, BackendError, BodyShape, Clip, Frame, JointMatrix, Limits, Material, Mesh,
    MeshBuilder, MeshVertex, Poser, Readback, Urn,
};
use throng_cpu::CpuBackend;

use crate::error::Fallible;
use crate::wardrobe::Wardrobe;

/// How long each figure is measured for.
const MEASURING_TIME: Duration = Duration::from_secs(1);
const FRAMES_PER_SECOND: f32 = 60.0;

/// Medians of many short runs.
#[derive(Debug, Serialize)]
pub(crate) struct CpuFigures {
    /// The instruction set that skinning used.
    instructions: String,
    /// Sampling the clip and computing the model matrices.
    pose_us_per_avatar: f64,
    pose_clip: String,
    pose_joints: usize,
    /// Whole frames of the CPU backend, inverse binds included, with a tangent on every vertex.
    skin_mvertices_per_s: f64,
    /// The same with tangents only where the files have them.
    skin_as_imported_mvertices_per_s: f64,
    skin_meshes: usize,
    skin_vertices: usize,
}

/// A mesh, and the joints of the pose that it follows.
struct Garment {
    mesh: Arc<Mesh>,
    joints: Vec<BoundJoint>,
}

pub(crate) fn run(content: Option<&Path>) -> Fallible<CpuFigures> {
    let source = Wardrobe::open(content)?.source;
    let (mut poser, clip) = dancer(&*source)?;
    let garments = garments(&*source, &poser)?;
    let with_tangents = garments.iter().map(Garment::with_tangents).collect::<Fallible<Vec<_>>>()?;
    let pose = poser.sample(2.0).to_vec();

    let frames = (clip.duration() * FRAMES_PER_SECOND).ceil().max(1.0) as u16;
    let play_through = median_seconds(|| {
        (0..frames).for_each(|frame| _ = black_box(poser.sample(f32::from(frame) / FRAMES_PER_SECOND)));
        Ok(())
    })?;
    Ok(CpuFigures {
        instructions: CpuBackend::new().info().driver,
        pose_us_per_avatar: 1e6 * play_through / f64::from(frames),
        pose_clip: clip.name().into(),
        pose_joints: pose.len(),
        skin_mvertices_per_s: skinning_rate(&with_tangents, &pose)?,
        skin_as_imported_mvertices_per_s: skinning_rate(&garments, &pose)?,
        skin_meshes: garments.len(),
        skin_vertices: garments.iter().map(|garment| garment.mesh.vertices().len()).sum(),
    })
}

/// `Tik`, or the built-in dance where there is none, on every joint of the male body.
fn dancer(source: &dyn AssetSource) -> Fallible<(Poser, Arc<Clip>)> {
    let shape = BodyShape::Male;
    let [tik, dance] = [Urn::emote("tik")?, Urn::emote("dance")?];
    let emote = source.load(&tik, shape).or_else(|_| source.load(&dance, shape))?;
    let (Asset::Model(body), Asset::Emote(emote)) = (source.load(&shape.urn(), shape)?, emote) else {
        return Err("the male body or the emote is another kind of item".into());
    };
    let skeleton = body.skeleton();
    let joints = (0..skeleton.len()).filter(|&joint| skeleton.name(joint).starts_with("Avatar_"));
    Ok((Poser::new(Arc::clone(skeleton), joints, &emote.clip)?, Arc::clone(&emote.clip)))
}

/// Every distinct mesh of every body and wearable.
fn garments(source: &dyn AssetSource, poser: &Poser) -> Fallible<Vec<Garment>> {
    let (mut garments, mut seen) = (Vec::new(), HashSet::new());
    for item in source.catalog()?.iter().filter(|item| item.category().is_some()) {
        for shape in BodyShape::ALL.into_iter().filter(|&shape| item.fits(shape)) {
            let Asset::Model(model) = source.load(&item.urn, shape)? else { continue };
            let bound = |&(joint, inverse_bind): &(usize, JointMatrix)| BoundJoint {
                slot: poser.find(model.skeleton().name(joint)).unwrap_or(0) as u16,
                inverse_bind,
            };
            for part in model.parts().iter().filter(|part| seen.insert(part.mesh.id())) {
                garments
                    .push(Garment { mesh: Arc::clone(&part.mesh), joints: part.joints.iter().map(bound).collect() });
            }
        }
    }
    Ok(garments)
}

impl Garment {
    fn with_tangents(&self) -> Fallible<Self> {
        let vertices = self.mesh.vertices();
        let tangent =
            |vertex: &MeshVertex| vertex.unpacked_normal().normalize().any_orthonormal_vector().extend(1.0).to_array();
        let weight = |weight: u16| f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT);
        let joints = vertices.iter().flat_map(|vertex| vertex.joints.map(u16::from)).collect();
        let mesh = MeshBuilder::new("garment", vertices.iter().map(|vertex| vertex.position).collect())
            .normals(vertices.iter().map(|vertex| vertex.unpacked_normal().to_array()).collect())
            .tangents(vertices.iter().map(tangent).collect())
            .uvs(self.mesh.uvs().to_vec())
            .indices(self.mesh.triangles(0).as_flattened().to_vec())
            .influences(4, joints, vertices.iter().flat_map(|vertex| vertex.weights.map(weight)).collect());
        Ok(Self { mesh: Arc::new(mesh.build(&Limits::default(), &mut Vec::new())?), joints: self.joints.clone() })
    }
}

/// Millions of vertices a second, in frames that skin each garment once.
fn skinning_rate(garments: &[Garment], pose: &[JointMatrix]) -> Fallible<f64> {
    let vertices = garments.iter().map(|garment| garment.mesh.vertex_count(0)).sum();
    let plain = Arc::new(Surface::cel(&Material::default(), |_| TextureHandle(0)));
    let mut frame = Frame::default();
    frame.commands =
        vec![Command::Reset, Command::ResizeGvb(vertices), Command::CreateMaterial(MaterialHandle(0), plain)];
    frame.joints = pose.to_vec();
    let mut first = 0;
    for (number, Garment { mesh, joints }) in (0..).zip(garments) {
        let (avatar, parts) = (AvatarSlot(number), vec![Part::new(BindingHandle(number), MaterialHandle(0), first)]);
        frame.commands.extend([
            Command::CreateMesh(MeshHandle(number), Arc::clone(mesh)),
            Command::CreateBinding(BindingHandle(number), Arc::new(Binding::new(MeshHandle(number), joints.clone()))),
            Command::SetParts { avatar, level: 0, parts },
        ]);
        frame.skin_jobs.push(SkinJob::new(avatar, JointTier::Full, 0, pose.len() as u16));
        first += mesh.vertex_count(0);
    }
    let seconds = rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let mut backend = CpuBackend::new();
        median_seconds(|| {
            backend.execute(&frame)?;
            frame.sequence += 1;
            frame.commands.clear();
            Ok(())
        })
    })?;
    Ok(f64::from(vertices) / seconds / 1e6)
}

/// The first run warms up, and is not counted.
fn median_seconds(mut work: impl FnMut() -> Result<(), BackendError>) -> Result<f64, BackendError> {
    work()?;
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || started.elapsed() < MEASURING_TIME {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok(times[times.len() / 2].as_secs_f64())
}
