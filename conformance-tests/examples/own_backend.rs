//! A backend of your own, made from public items and `docs/exact-arithmetic.md`, and its conformance run.
//!
//! It keeps its own Global Vertex Buffer and skins into it with plain loops. To stay short, it borrows the CPU
//! backend's rasteriser for its pictures.
//!
//! ```text
//! cargo run --release -p throng-conformance --example own_backend
//! ```

use std::array::from_fn;
use std::ops::Range;
use std::process::ExitCode;

use throng_conformance::{Candidate, Subject, Suite};
use throng_core::backend::{BackendInfo, BoundJoint, Command, SkinJob, SkinnedVertex, Tables};
use throng_core::{Backend, BackendError, Frame, JointMatrix, MeshVertex, MorphDelta, OutputPixel, Picture, Readback};
use throng_cpu::CpuBackend;

const MOST_VERTICES: u32 = 50_000_000;

#[derive(Default)]
struct PlainBackend {
    /// Checks every command and job, so that nothing below can be out of range.
    tables: Tables,
    gvb: Vec<SkinnedVertex>,
    painter: CpuBackend,
}

impl Backend for PlainBackend {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.tables.apply(frame, |_, command| {
            match *command {
                Command::Reset => self.gvb = Vec::new(),
                Command::ResizeGvb(vertices @ ..=MOST_VERTICES) => {
                    self.gvb.resize(vertices as usize, Default::default())
                }
                Command::ResizeGvb(vertices) => return Err(BackendError::OutOfMemory(format!("{vertices} vertices"))),
                // The tables hold meshes, bindings and avatars. A GPU backend would upload them here.
                _ => {}
            }
            Ok(())
        })?;
        for job in &frame.skin_jobs {
            self.skin(job, &frame.joints[job.joint_range()]);
        }
        self.painter.execute(frame).inspect_err(|_| self.tables.mark_out_of_step())
    }
}

impl Readback for PlainBackend {
    fn info(&self) -> BackendInfo {
        BackendInfo::new("plain", "one core", "scalar loops")
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        let vertices = self.gvb.get(range.start as usize..range.end as usize);
        vertices.map(<[_]>::to_vec).ok_or_else(|| BackendError::Invalid(format!("there are no vertices {range:?}")))
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        self.painter.read_picture(view)
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        self.painter.read_outputs(view)
    }
}

impl Candidate for PlainBackend {}

impl PlainBackend {
    fn skin(&mut self, job: &SkinJob, joints: &[JointMatrix]) {
        let avatar = self.tables.avatar(job.avatar).expect("the tables have checked the job");
        for (part, weights) in avatar.parts.iter().zip(self.tables.morph_weights(avatar)) {
            let entry = self.tables.binding(part.binding).expect("the tables have checked the part");
            let palette: Vec<_> =
                entry.binding.joints(job.tier).iter().map(|bound| palette_entry(joints, bound)).collect();
            let sources = &entry.mesh.vertices()[..entry.mesh.vertex_count(avatar.level) as usize];
            for (index, (target, source)) in self.gvb[part.first_vertex as usize..].iter_mut().zip(sources).enumerate()
            {
                *target = skinned(&morphed(source, entry.mesh.morphs().of_vertex(index), weights), &palette);
            }
        }
    }
}

/// Three rows, each of three axes and a translation.
type Rows = [[f32; 4]; 3];

const SMALLEST: f32 = 1.0 / (1 << 30) as f32;
const LARGEST: f32 = (1 << 20) as f32;

fn tame(value: f32) -> f32 {
    if (SMALLEST..=LARGEST).contains(&value.abs()) { value } else { 0.0 }
}

fn tamed(matrix: &JointMatrix) -> Rows {
    from_fn(|row| from_fn(|column| tame(matrix.0[3 * column + row])))
}

fn dot(row: [f32; 4], [x, y, z]: [f32; 3]) -> f32 {
    row[0] * x + row[1] * y + row[2] * z
}

fn palette_entry(joints: &[JointMatrix], bound: &BoundJoint) -> Rows {
    let inner = tamed(&bound.inverse_bind);
    tamed(&joints[usize::from(bound.slot)]).map(|row| {
        let mut product: [f32; 4] = from_fn(|column| dot(row, inner.map(|inner| inner[column])));
        product[3] += row[3];
        product.map(|entry| if entry.abs() < SMALLEST { 0.0 } else { entry })
    })
}

fn morphed(source: &MeshVertex, deltas: &[MorphDelta], weights: &[f32]) -> MeshVertex {
    let weighted = deltas.iter().filter_map(|delta| Some((delta, tame(*weights.get(delta.target as usize)?))));
    let weighted = weighted.filter(|&(_, weight)| weight != 0.0);
    if weighted.clone().next().is_none() {
        return *source;
    }
    let sum = |start: [f32; 3], of: fn(&MorphDelta) -> [f32; 3]| {
        weighted.clone().fold(start, |sum, (delta, weight)| from_fn(|axis| sum[axis] + weight * of(delta)[axis]))
    };
    MeshVertex {
        position: sum(source.position, |delta| delta.position).map(tame),
        normal: pack(sum(unpack(source.normal), |delta| delta.normal.map(f32::from))),
        tangent: pack(sum(unpack(source.tangent), |delta| delta.tangent.map(f32::from))) | source.tangent & 0xc000_0000,
        ..*source
    }
}

fn skinned(source: &MeshVertex, palette: &[Rows]) -> SkinnedVertex {
    let mut rows = Rows::default();
    for (joint, weight) in source.joints.into_iter().zip(source.weights).take(source.influence_count()) {
        for (sum, entry) in rows.as_flattened_mut().iter_mut().zip(palette[usize::from(joint)].as_flattened()) {
            *sum += f32::from(weight) / f32::from(MeshVertex::FULL_WEIGHT) * entry;
        }
    }
    SkinnedVertex {
        position: rows.map(|row| dot(row, source.position) + row[3]),
        normal: direction(rows, source.normal),
        tangent: direction(rows, source.tangent) | source.tangent & 0xc000_0000,
    }
}

fn direction(rows: Rows, packed: u32) -> u32 {
    pack(rows.map(|row| dot(row, unpack(packed))))
}

fn unpack(packed: u32) -> [f32; 3] {
    [22, 12, 2].map(|shift| ((packed << shift).cast_signed() >> 22) as f32)
}

fn pack(direction: [f32; 3]) -> u32 {
    let squared = direction.iter().fold(f32::from_bits(0x1780_0000), |sum, value| sum + value * value);
    let newton = |root: f32| root * (1.5 - 0.5 * squared * root * root);
    let scale = newton(newton(f32::from_bits(0x5f37_5a86 - (squared.to_bits() >> 1)))) * 511.0;
    let [x, y, z] = direction.map(|value| ((value * scale).round_ties_even() as i32).cast_unsigned() & 0x3ff);
    x | y << 10 | z << 20
}

fn main() -> ExitCode {
    let mut subject = Subject::new(|| Ok(PlainBackend::default()));
    let report = Suite::new().run_with_progress(&mut subject, |case| println!("{case}"));
    println!("\n{report}");
    if report.passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn it_conforms() {
    assert_eq!(main(), ExitCode::SUCCESS);
}
