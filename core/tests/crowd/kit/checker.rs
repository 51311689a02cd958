//! A backend that draws nothing, and fails if a frame would draw a wrong vertex.

use std::collections::HashMap;

use throng_core::backend::{AvatarSlot, Command, FarInstance, JointTier, Part, SkinJob, Tables};
use throng_core::glam::{Quat, Vec3};
use throng_core::{AssetId, Frame, JointMatrix};

/// What was skinned into a vertex of the GVB.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Skinned {
    avatar: AvatarSlot,
    mesh: AssetId,
    index: u32,
    position: Vec3,
}

#[derive(Default)]
pub(crate) struct Checker {
    pub(crate) tables: Tables,
    gvb: Vec<Option<Skinned>>,
    /// The last place of each avatar that has had one.
    pub(crate) far: HashMap<AvatarSlot, FarInstance>,
    /// The joints with which each avatar was last skinned.
    pub(crate) poses: HashMap<AvatarSlot, Vec<JointMatrix>>,
}

impl Checker {
    pub(crate) fn execute(&mut self, frame: &Frame) {
        let mirror = |_: &Tables, command: &Command| {
            match command {
                Command::Reset => self.gvb.clear(),
                Command::ResizeGvb(vertices) => self.gvb.resize(*vertices as usize, None),
                Command::RemoveAvatar(avatar) => {
                    self.poses.remove(avatar);
                    self.gvb.iter_mut().for_each(|vertex| _ = vertex.take_if(|it| it.avatar == *avatar));
                }
                Command::PlaceFar(instances) => self.far.extend(instances.iter().map(|it| (it.avatar, *it))),
                _ => {}
            }
            Ok(())
        };
        self.tables.apply(frame, mirror).unwrap();
        frame.skin_jobs.iter().for_each(|job| self.skin(job, &frame.joints[job.joint_range()]));
        for instance in frame.views.iter().flat_map(|draw| &draw.instances) {
            assert!(instance.position.is_finite() && Quat::from_array(instance.rotation).is_normalized());
            let Some(owner) = self.owner(instance.avatar) else { continue };
            let reach = self.reach(owner) * instance.scale;
            assert!(reach <= instance.radius, "a vertex is {reach} m from the origin of {instance:?}");
        }
    }

    /// Whose vertices an avatar draws: its own, unless it is a first-person body.
    fn owner(&self, avatar: AvatarSlot) -> Option<AvatarSlot> {
        let entry = self.tables.avatar(avatar).unwrap();
        let vertices = |part: &Part| self.tables.binding(part.binding).unwrap().mesh.vertex_count(entry.level);
        let first = entry.parts.iter().find(|part| vertices(part) > 0)?.first_vertex;
        let owner = self.gvb[first as usize].expect("the vertex was skinned").avatar;
        let owned = &self.tables.avatar(owner).unwrap().parts;
        let is_owned =
            |part: &Part| owned.iter().any(|it| (it.first_vertex, vertices(it)) == (part.first_vertex, vertices(part)));
        assert!(entry.parts.iter().all(is_owned), "{avatar:?} draws vertices that are not its own");
        Some(owner)
    }

    pub(crate) fn gvb_vertices(&self) -> u32 {
        self.gvb.len() as u32
    }

    /// An avatar's vertices, in its own space. They must be its own, and of the meshes that it wears now.
    pub(crate) fn vertices(&self, avatar: AvatarSlot) -> Vec<Vec3> {
        let entry = self.tables.avatar(avatar).unwrap();
        let of_part = |part: &Part| {
            let (mesh, first) = (&self.tables.binding(part.binding).unwrap().mesh, part.first_vertex);
            (0..mesh.vertex_count(entry.level)).map(move |index| {
                let vertex = self.gvb[(first + index) as usize].expect("the vertex was skinned");
                assert_eq!((vertex.avatar, vertex.mesh, vertex.index), (avatar, mesh.id(), index));
                vertex.position
            })
        };
        entry.parts.iter().flat_map(of_part).collect()
    }

    /// The distance from an avatar's origin to its farthest vertex.
    pub(crate) fn reach(&self, avatar: AvatarSlot) -> f32 {
        self.vertices(avatar).into_iter().map(Vec3::length).fold(0.0, f32::max)
    }

    fn skin(&mut self, job: &SkinJob, joints: &[JointMatrix]) {
        assert!(joints.iter().flat_map(|joint| joint.0).all(f32::is_finite));
        let (avatar, entry) = (job.avatar, self.tables.avatar(job.avatar).unwrap());
        for part in &entry.parts {
            let stored = self.tables.binding(part.binding).unwrap();
            let bound = stored.binding.joints(job.tier);
            for (index, vertex) in (0..stored.mesh.vertex_count(entry.level)).zip(stored.mesh.vertices()) {
                // The test figures have one influence a vertex.
                let joint = bound[usize::from(vertex.joints[0])];
                let position =
                    (joints[usize::from(joint.slot)] * joint.inverse_bind).transform_point(vertex.position.into());
                self.gvb[(part.first_vertex + index) as usize] =
                    Some(Skinned { avatar, mesh: stored.mesh.id(), index, position });
            }
        }
        if job.tier == JointTier::Full {
            self.poses.insert(avatar, joints.to_vec());
        }
    }
}
