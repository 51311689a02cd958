//! What the Global Vertex Buffer must hold after the frames so far, by the scalar reference.
//!
//! It remembers which job wrote each range, and skins only when asked. A large or busy GVB therefore costs little.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use throng_core::backend::{AvatarSlot, BindingEntry, Command, SkinJob, SkinnedVertex, Tables};
use throng_core::{BackendError, Frame, JointMatrix};
use throng_cpu::reference;

use crate::distance::Distance;
use crate::failure::{Checked, Mismatch, require};

const FIELDS: [&str; 5] = ["position.x", "position.y", "position.z", "normal", "tangent"];

#[derive(Default)]
pub(crate) struct Oracle {
    tables: Tables,
    /// By their first vertices. They do not overlap; what lies between them may hold anything.
    spans: BTreeMap<u32, Span>,
    frames: u64,
    /// The frame in which each slot was last emptied.
    vacated: HashMap<AvatarSlot, u64>,
}

/// Vertices that one write has left.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) vertices: Range<u32>,
    write: Arc<Write>,
}

/// One part of one job.
struct Write {
    frame: u64,
    job: SkinJob,
    part: usize,
    region: Range<u32>,
    entry: BindingEntry,
    frame_joints: Arc<[JointMatrix]>,
    morph_weights: Vec<f32>,
}

impl Oracle {
    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(crate) fn apply(&mut self, frame: &Frame) -> Result<(), BackendError> {
        self.tables.apply(frame, |_, _| Ok(()))?;
        self.frames += 1;
        for command in &frame.commands {
            match *command {
                Command::Reset => self.spans.clear(),
                Command::ResizeGvb(vertices) => drop(self.cut(vertices..u32::MAX)),
                Command::RemoveAvatar(avatar) => drop(self.vacated.insert(avatar, self.frames)),
                _ => {}
            }
        }
        let frame_joints = Arc::from(frame.joints.as_slice());
        let mut raced = Vec::new();
        for &job in &frame.skin_jobs {
            let avatar = self.tables.avatar(job.avatar).into_iter();
            let weights: Vec<_> = avatar.flat_map(|it| self.tables.morph_weights(it)).map(<[f32]>::to_vec).collect();
            for (part, ((region, entry), morph_weights)) in
                self.regions(job.avatar).into_iter().zip(weights).enumerate()
            {
                if region.is_empty() {
                    continue;
                }
                let overwritten = self.cut(region.clone());
                raced.extend(overwritten.into_iter().filter(|span| span.write.frame == self.frames));
                let (vertices, frame_joints) = (region.clone(), Arc::clone(&frame_joints));
                let write =
                    Arc::new(Write { frame: self.frames, job, part, region, entry, frame_joints, morph_weights });
                self.spans.insert(vertices.start, Span { vertices, write });
            }
        }
        // Where two writes of one frame overlap, a GPU may keep words of either.
        raced.into_iter().for_each(|span| drop(self.cut(span.vertices)));
        Ok(())
    }

    /// Everything that is known, rising.
    pub(crate) fn spans(&self) -> Vec<Span> {
        self.spans.values().cloned().collect()
    }

    /// The regions of the avatars that a frame draws, rising. Each must hold that avatar's own mesh.
    pub(crate) fn drawn_spans(&self, frame: &Frame) -> Checked<Vec<Span>> {
        let mut drawn = BTreeMap::new();
        for avatar in frame.views.iter().flat_map(|draw| &draw.instances).map(|instance| instance.avatar) {
            for (vertices, entry) in self.regions(avatar).into_iter().filter(|(region, _)| !region.is_empty()) {
                let is_its_own = |span: &&Span| {
                    let Write { frame, job, region, entry: written, .. } = &*span.write;
                    (job.avatar, region.start, written.mesh.id()) == (avatar, vertices.start, entry.mesh.id())
                        && span.vertices.end >= vertices.end
                        && self.vacated.get(&avatar).is_none_or(|vacated| vacated <= frame)
                };
                let write = self.spans.get(&vertices.start).filter(is_its_own).map(|span| Arc::clone(&span.write));
                let (frame, avatar) = (self.frames, avatar.0);
                require!(write.is_some(), "frame {frame} draws avatar {avatar} from {vertices:?}, not skinned for it");
                drawn.extend(write.map(|write| (vertices.start, Span { vertices, write })));
            }
        }
        Ok(drawn.into_values().collect())
    }

    fn regions(&self, avatar: AvatarSlot) -> Vec<(Range<u32>, BindingEntry)> {
        let Some(avatar) = self.tables.avatar(avatar) else { return Vec::new() };
        let entries = avatar.parts.iter().filter_map(|part| Some((part, self.tables.binding(part.binding)?.clone())));
        entries
            .map(|(part, entry)| (part.first_vertex..part.first_vertex + entry.mesh.vertex_count(avatar.level), entry))
            .collect()
    }

    /// Forgets a range, and returns what was known of it.
    fn cut(&mut self, range: Range<u32>) -> Vec<Span> {
        let earlier = self.spans.range(..range.end).rev().map(|(_, span)| span);
        let mut touched: Vec<_> = earlier.take_while(|span| span.vertices.end > range.start).cloned().collect();
        for Span { vertices, write } in &mut touched {
            self.spans.remove(&vertices.start);
            for rest in [vertices.start..range.start, range.end..vertices.end] {
                if !rest.is_empty() {
                    self.spans.insert(rest.start, Span { vertices: rest, write: Arc::clone(write) });
                }
            }
            *vertices = vertices.start.max(range.start)..vertices.end.min(range.end);
        }
        touched
    }
}

impl Span {
    pub(crate) fn distance(&self, actual: &[SkinnedVertex]) -> Distance {
        self.expected()
            .zip(actual)
            .map(|(expected, actual)| Distance::between(&expected, actual))
            .fold(Distance::default(), Distance::max)
    }

    fn expected(&self) -> impl Iterator<Item = SkinnedVertex> {
        let Write { job, region, entry, frame_joints, morph_weights, .. } = &*self.write;
        let palette = reference::palette(&frame_joints[job.joint_range()], entry.binding.joints(job.tier));
        self.vertices.clone().map(move |vertex| {
            let index = (vertex - region.start) as usize;
            let source = reference::morph_vertex(
                &entry.mesh.vertices()[index],
                entry.mesh.morphs().of_vertex(index),
                morph_weights,
            );
            reference::skin_vertex(&source, &palette)
        })
    }

    /// Takes what the backend holds for this span.
    pub(crate) fn first_mismatch(&self, actual: &[SkinnedVertex]) -> Option<Mismatch> {
        let Write { frame, job, part, region, entry, .. } = &*self.write;
        self.vertices.clone().zip(self.expected()).zip(actual).find_map(|((vertex, expected), &actual)| {
            let index = vertex - region.start;
            let [expected, actual]: [[u32; 5]; 2] = [expected, actual].map(bytemuck::cast);
            let field = (0..FIELDS.len()).find(|&field| expected[field] != actual[field])?;
            let origin = format!(
                "vertex {index} of the {} in part {part} of avatar {}, skinned in frame {frame} with weights {:?}",
                region.len(),
                job.avatar.0,
                entry.mesh.vertices()[index as usize].weights,
            );
            Some(Mismatch { vertex, field: FIELDS[field], expected: expected[field], actual: actual[field], origin })
        })
    }
}
