//! Backends with one fault each, which the suite must catch and name.

use std::collections::HashMap;
use std::ops::Range;

use throng_conformance::{Candidate, CaseReport, Status, Subject, Suite};
use throng_core::backend::{AvatarSlot, BackendInfo, Command, JointTier, SkinJob, SkinnedVertex, Tables};
use throng_core::{Backend, BackendError, Frame, JointMatrix, MeshVertex, Picture, Readback};
use throng_cpu::{CpuBackend, reference};

use crate::support::{Wrapped, run_case, tampered};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    /// In the tangent of this vertex of the GVB.
    FlipsABit(usize),
    FusesAMultiplyAdd,
    /// Only where it is alone in its workgroup.
    SkipsTheLastVertex,
    WritesPastARegion,
    /// It goes on writing where each part first was.
    IgnoresCompaction,
    ForgetsVerticesOnResize,
    WrapsAt128Mib,
    StopsAt65535Jobs,
    IgnoresTheTier,
    IgnoresMorphWeights,
}

struct Faulty {
    fault: Fault,
    tables: Tables,
    gvb: Vec<SkinnedVertex>,
    first_homes: HashMap<(AvatarSlot, usize), u32>,
}

impl Backend for Faulty {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.tables.apply(frame, |_, command| {
            match *command {
                Command::Reset => (self.gvb, self.first_homes) = Default::default(),
                Command::ResizeGvb(vertices) => {
                    self.gvb.retain(|_| self.fault != Fault::ForgetsVerticesOnResize);
                    self.gvb.resize(vertices as usize, SkinnedVertex::default());
                }
                Command::RemoveAvatar(avatar) => self.first_homes.retain(|key, _| key.0 != avatar),
                _ => {}
            }
            Ok(())
        })?;
        let most = if self.fault == Fault::StopsAt65535Jobs { 65_535 } else { usize::MAX };
        frame.skin_jobs.iter().take(most).for_each(|job| self.skin(job, &frame.joints[job.joint_range()]));
        Ok(())
    }
}

impl Faulty {
    fn skin(&mut self, job: &SkinJob, joints: &[JointMatrix]) {
        let avatar = self.tables.avatar(job.avatar).unwrap();
        for (index, (part, weights)) in avatar.parts.iter().zip(self.tables.morph_weights(avatar)).enumerate() {
            let entry = self.tables.binding(part.binding).unwrap();
            let tier =
                if self.fault == Fault::IgnoresTheTier && joints.len() > 255 { JointTier::Reduced } else { job.tier };
            let palette = reference::palette(joints, entry.binding.joints(tier));
            let sources = &entry.mesh.vertices()[..entry.mesh.vertex_count(avatar.level) as usize];
            let weights = if self.fault == Fault::IgnoresMorphWeights { &[] } else { weights };
            let morphed = |(at, source)| reference::morph_vertex(source, entry.mesh.morphs().of_vertex(at), weights);
            let mut skinned: Vec<_> = sources
                .iter()
                .enumerate()
                .map(morphed)
                .map(|source| reference::skin_vertex(&source, &palette))
                .collect();
            let mut first = part.first_vertex as usize;
            match self.fault {
                Fault::FusesAMultiplyAdd => {
                    skinned.iter_mut().zip(sources).for_each(|(to, from)| to.position[0] = fused_x(from, &palette));
                }
                Fault::SkipsTheLastVertex if skinned.len() % 128 == 1 => drop(skinned.pop()),
                Fault::WritesPastARegion if skinned.len() % 2 == 1 => skinned.push(skinned[0]),
                Fault::IgnoresCompaction => {
                    first = *self.first_homes.entry((job.avatar, index)).or_insert(part.first_vertex) as usize;
                }
                Fault::WrapsAt128Mib => first %= (128 << 20) / 16,
                _ => {}
            }
            self.gvb[first..].iter_mut().zip(skinned).for_each(|(to, from)| *to = from);
        }
    }
}

/// The reference's sum, with one product left unrounded.
fn fused_x(vertex: &MeshVertex, palette: &[JointMatrix]) -> f32 {
    let entry = |at: usize| {
        let term =
            |slot: usize| f32::from(vertex.weights[slot]) / 32768.0 * palette[usize::from(vertex.joints[slot])].0[at];
        term(0) + term(1) + term(2) + term(3)
    };
    let [x, y, z] = vertex.position;
    entry(3).mul_add(y, entry(0) * x) + entry(6) * z + entry(9)
}

impl Readback for Faulty {
    fn info(&self) -> BackendInfo {
        BackendInfo::new("faulty", format!("{:?}", self.fault), "none")
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        if range.end as usize > self.gvb.len() {
            return Err(BackendError::Invalid("past the end".into()));
        }
        let read = |index: usize| {
            let flip = u32::from(self.fault == Fault::FlipsABit(index));
            SkinnedVertex { tangent: self.gvb[index].tangent ^ flip, ..self.gvb[index] }
        };
        Ok((range.start as usize..range.end as usize).map(read).collect())
    }

    fn read_picture(&mut self, _: usize) -> Result<Picture, BackendError> {
        Err(BackendError::Unsupported("it does not draw".into()))
    }
}

impl Candidate for Faulty {}

fn faulty(fault: Fault) -> Subject<'static> {
    Subject::new(move || Ok(Faulty { fault, tables: Tables::default(), gvb: Vec::new(), first_homes: HashMap::new() }))
}

/// The same backend passes without the fault, so nothing else is to blame.
fn caught(fault: Fault, name: &str) -> CaseReport {
    let (sound, case) = (run_case(name, faulty(Fault::None)), run_case(name, faulty(fault)));
    assert_eq!((sound.status, case.status), (Status::Passed, Status::Failed), "{fault:?} in {name}");
    assert!(case.mismatch.is_some() && (sound.digest.is_none() || case.digest != sound.digest), "{case:?}");
    case
}

#[test]
fn ignoring_morph_weights_is_caught() {
    caught(Fault::IgnoresMorphWeights, "morphs/weights");
    caught(Fault::IgnoresMorphWeights, "morphs/lifetime");
}

#[test]
fn one_flipped_bit_is_named() {
    let case = caught(Fault::FlipsABit(500), "influences/4");
    let mismatch = case.mismatch.unwrap();
    assert_eq!((mismatch.vertex, mismatch.field, mismatch.expected ^ mismatch.actual), (500, "tangent", 1));
    for text in
        ["vertex 500, tangent".into(), format!("{:#010x}", mismatch.expected), format!("{:#010x}", mismatch.actual)]
    {
        assert!(case.message.contains(&text), "{}", case.message);
    }
    assert_eq!(case.reproduce, "--seed 0 --filter influences/4");
}

#[test]
fn a_fused_multiply_add_is_caught() {
    let mismatch = caught(Fault::FusesAMultiplyAdd, "influences/1").mismatch.unwrap();
    assert_eq!(mismatch.field, "position.x");
    assert!((f32::from_bits(mismatch.expected) - f32::from_bits(mismatch.actual)).abs() < 1e-6);
}

#[test]
fn a_skipped_last_vertex_is_caught() {
    let mismatch = caught(Fault::SkipsTheLastVertex, "vertices/around-128").mismatch.unwrap();
    assert!(mismatch.origin.starts_with("vertex 128 of the 129 "), "{mismatch}");
}

#[test]
fn a_write_past_a_region_is_caught_by_a_guard() {
    let mismatch = caught(Fault::WritesPastARegion, "vertices/around-64").mismatch.unwrap();
    assert!(mismatch.origin.contains("of the 256 ") && mismatch.origin.contains("frame 1 "), "{mismatch}");
}

#[test]
fn an_ignored_compaction_is_caught() {
    caught(Fault::IgnoresCompaction, "in-flight/compaction");
    assert!(run_case("soak/frames-in-flight", faulty(Fault::IgnoresCompaction)).mismatch.is_some());
}

#[test]
fn each_limit_has_a_case_that_reaches_it() {
    caught(Fault::ForgetsVerticesOnResize, "in-flight/growth");
    caught(Fault::ForgetsVerticesOnResize, "in-flight/vacating");
    caught(Fault::WrapsAt128Mib, "offsets/past-128-mib");
    caught(Fault::StopsAt65535Jobs, "workgroups/70000-jobs");
    caught(Fault::IgnoresTheTier, "joints/slots-and-tiers");
}

#[test]
fn a_backend_that_never_shrinks_fails() {
    let subject = tampered(|frame| {
        if frame.sequence > 0 {
            frame.commands.retain(|command| !matches!(command, Command::ResizeGvb(_)));
        }
        Ok(())
    });
    let case = run_case("in-flight/vacating", subject);
    assert!(case.status == Status::Failed && case.message.contains("new end"), "{case:?}");
}

#[test]
fn a_backend_that_accepts_anything_fails() {
    let lenient = || Ok(Wrapped::new(CpuBackend::new(), |backend, frame| backend.execute(frame).or(Ok(()))));
    for name in ["commands/out-of-range", "commands/bad-jobs", "commands/out-of-step"] {
        assert_eq!(run_case(name, Subject::new(lenient)).status, Status::Failed, "{name}");
    }
}

#[test]
fn a_message_or_a_leak_fails_the_case() {
    let run = |name: &str, spoil: fn(&mut Wrapped<CpuBackend>)| {
        let open = || {
            let mut backend = Wrapped::new(CpuBackend::new(), Backend::execute);
            spoil(&mut backend);
            Ok(backend)
        };
        let case = run_case(name, Subject::new(open));
        assert_eq!(case.status, Status::Failed);
        case.message
    };
    assert!(run("joints/1", |backend| backend.messages.push("a hazard".into())).contains("a hazard"));
    assert!(run("lifetime/close", |backend| backend.last_words.push("a leak".into())).contains("a leak"));
    assert!(run("soak/loader-threads", |backend| backend.leak = 1).contains("buffers"));
}

#[test]
fn a_panic_fails_one_case_and_the_next_gets_a_new_backend() {
    let mut opened = 0;
    let open = || {
        opened += 1;
        let is_first = opened == 1;
        Ok(Wrapped::new(
            CpuBackend::new(),
            move |backend, frame| if is_first { panic!("on purpose") } else { backend.execute(frame) },
        ))
    };
    let report = Suite::new().with_filter("joints/1").with_filter("joints/2").run(&mut Subject::new(open));
    let outcomes: Vec<_> = report.cases.iter().map(|case| (case.status, case.message.as_str())).collect();
    assert_eq!(outcomes, [(Status::Failed, "panicked: on purpose"), (Status::Passed, "")]);
}

#[test]
fn unsupported_is_not_passed_and_neither_is_nothing() {
    let mut subject = tampered(|_| Err(BackendError::Unsupported("no such feature".into())));
    let report = Suite::new().with_filter("joints/1").run(&mut subject);
    assert!(report.cases[0].status == Status::Unsupported && !report.passed());
    assert!(!Suite::new().with_filter("no such case").run(&mut subject).passed());
}
