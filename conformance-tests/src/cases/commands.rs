//! Frames that no crowd would send. A backend refuses them or contains them, and carries on.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use throng_core::backend::{
    AvatarSlot, Binding, BindingHandle, BoundJoint, Colors, Command, Instance, JointTier, MAX_AVATARS, MAX_HANDLES,
    MAX_PARTS, MaterialHandle, MeshHandle, Part, SkinJob, Surface, TextureHandle,
};
use throng_core::{AlphaMode, BackendError, FAR_LEVEL, Fog, JointMatrix, MAX_AVATAR_JOINTS, Material, Mesh, Texture};

use super::case::Cases;
use crate::failure::{Checked, require};
use crate::fixtures::matrices::{not_finite, of_entries, rigid};
use crate::fixtures::meshes::Cloud;
use crate::fixtures::textures;
use crate::script::{PLAIN, Script};
use crate::trial::Trial;

const CAPACITY: u32 = 2048;
const VERTICES: u32 = 300;
const JOINTS: u16 = Cloud::USUAL.joints;
/// What the avatar in slot 0 is made of. Its region ends where the GVB does.
const MESH: MeshHandle = MeshHandle(1);
const BINDING: BindingHandle = BindingHandle(1);
const MATERIAL: MaterialHandle = MaterialHandle(1);
const TEXTURE: TextureHandle = TextureHandle(0);
const AVATAR: AvatarSlot = AvatarSlot(0);
/// A handle that names nothing.
const NONE: u32 = 99;

/// One well-formed avatar.
struct Scene {
    mesh: Arc<Mesh>,
    texture: Arc<Texture>,
}

pub(super) fn add(cases: &mut Cases) {
    let mut refuses = |name: &str, commands: fn(&Scene) -> Vec<Command>| {
        cases.exact(format!("commands/{name}"), move |trial| {
            let scene = Scene::new(trial)?;
            commands(&scene)
                .into_iter()
                .try_for_each(|command| scene.expect_refusal(trial, |script| script.push(command)))
        });
    };
    refuses("missing-handles", missing_handles);
    refuses("created-twice", |scene| scene.creations([MESH.0, TEXTURE.0, MATERIAL.0, BINDING.0]));
    refuses("handles-too-large", |scene| [MAX_HANDLES, u32::MAX].map(|handle| scene.creations([handle; 4])).concat());
    refuses("destroyed-in-use", |_| destructions([MESH.0, TEXTURE.0, MATERIAL.0, BINDING.0]));
    refuses("out-of-range", out_of_range);
    cases.exact("commands/bad-jobs", bad_jobs);
    cases.exact("commands/out-of-step", out_of_step);
    cases.exact("commands/bad-reads", bad_reads);
    cases.exact("commands/largest-gvb", largest_gvb);
    cases.exact("commands/overlapping-regions", overlapping_regions);
    cases.exact("commands/wild-numbers", wild_numbers);
}

impl Scene {
    fn new(trial: &mut Trial<'_>) -> Checked<Self> {
        Ok(Self { mesh: Cloud::of(VERTICES).build(&mut trial.dice)?, texture: textures::spot()? })
    }

    fn material(&self) -> Material {
        let mut material = Material::default();
        material.base_map = Some(Arc::clone(&self.texture).into());
        material
    }

    /// Resets the backend, and checks that it skins the avatar.
    fn start(&self, trial: &mut Trial<'_>) -> Checked<Script> {
        let mut script = Script::guarded(trial, CAPACITY)?;
        let part = Part::new(
            script.bind(&mut trial.dice, &self.mesh, rigid),
            script.material(&self.material()),
            CAPACITY - VERTICES,
        );
        script.dress(AVATAR.0, 0, vec![part]);
        script.pose(&mut trial.dice, AVATAR.0, JOINTS, rigid);
        script.check(trial).map(|()| script)
    }

    /// The spoiled frame must be invalid, the next one out of step, and a reset must mend it all.
    fn expect_refusal(&self, trial: &mut Trial<'_>, spoil: impl FnOnce(&mut Script)) -> Checked {
        let mut script = self.start(trial)?;
        spoil(&mut script);
        let (answer, frame) = (trial.backend.execute(&script.frame), &script.frame);
        let work: String = format!("{:?}, {:?}", frame.commands, frame.skin_jobs).chars().take(300).collect();
        require!(matches!(answer, Err(BackendError::Invalid(_))), "expected `Invalid`, got {answer:?}, for {work}");
        script.frame.advance();
        let answer = trial.backend.execute(&script.frame);
        require!(
            matches!(answer, Err(BackendError::OutOfStep(_))),
            "expected `OutOfStep`, got {answer:?}, after {work}"
        );
        self.start(trial).map(drop)
    }

    fn creations(&self, [mesh, texture, material, binding]: [u32; 4]) -> Vec<Command> {
        vec![
            Command::CreateMesh(MeshHandle(mesh), Arc::clone(&self.mesh)),
            Command::CreateTexture(TextureHandle(texture), Arc::clone(&self.texture)),
            Command::CreateMaterial(MaterialHandle(material), Arc::new(Surface::cel(&self.material(), |_| TEXTURE))),
            create_binding(binding, Binding::new(MESH, bound(JOINTS, 0))),
        ]
    }
}

fn destructions([mesh, texture, material, binding]: [u32; 4]) -> Vec<Command> {
    vec![
        Command::DestroyMesh(MeshHandle(mesh)),
        Command::DestroyTexture(TextureHandle(texture)),
        Command::DestroyMaterial(MaterialHandle(material)),
        Command::DestroyBinding(BindingHandle(binding)),
    ]
}

fn create_binding(handle: u32, binding: Binding) -> Command {
    Command::CreateBinding(BindingHandle(handle), Arc::new(binding))
}

fn bound(count: u16, slot: u16) -> Vec<BoundJoint> {
    vec![BoundJoint { slot, inverse_bind: JointMatrix::IDENTITY }; count.into()]
}

fn set_parts(avatar: u32, level: u8, parts: &[Part]) -> Command {
    Command::SetParts { avatar: AvatarSlot(avatar), level, parts: parts.to_vec() }
}

fn missing_handles(scene: &Scene) -> Vec<Command> {
    let mut commands = [NONE, u32::MAX].map(|handle| destructions([handle; 4])).concat();
    commands.extend([
        Command::CreateMaterial(
            MaterialHandle(NONE),
            Arc::new(Surface::cel(&scene.material(), |_| TextureHandle(NONE))),
        ),
        create_binding(NONE, Binding::new(MeshHandle(NONE), bound(JOINTS, 0))),
        set_parts(1, 0, &[Part::new(BindingHandle(NONE), PLAIN, 0)]),
        set_parts(1, 0, &[Part::new(BINDING, MaterialHandle(NONE), 0)]),
        Command::SetColors(AvatarSlot(NONE), Colors::WHITE),
        Command::RemoveAvatar(AvatarSlot(u32::MAX)),
    ]);
    commands
}

fn out_of_range(_: &Scene) -> Vec<Command> {
    let at = |first_vertex| Part::new(BINDING, PLAIN, first_vertex);
    vec![
        set_parts(1, 0, &[at(CAPACITY - VERTICES + 1)]),
        set_parts(1, 0, &[at(0), at(u32::MAX - 10)]),
        set_parts(1, FAR_LEVEL + 1, &[at(0)]),
        set_parts(1, 0, &[at(0); MAX_PARTS + 1]),
        set_parts(MAX_AVATARS, 0, &[at(0)]),
        Command::ResizeGvb(CAPACITY - 1),
        create_binding(NONE, Binding::new(MESH, bound(JOINTS - 1, 0))),
        create_binding(NONE, Binding::new(MESH, bound(JOINTS, MAX_AVATAR_JOINTS as u16))),
        create_binding(NONE, Binding::new(MESH, bound(JOINTS, 0)).with_reduced(bound(JOINTS, u16::MAX))),
        create_binding(NONE, Binding::new(MESH, bound(JOINTS, 0)).with_reduced(Vec::new())),
    ]
}

fn bad_jobs(trial: &mut Trial<'_>) -> Checked {
    let scene = Scene::new(trial)?;
    for (avatar, first_joint, count) in
        [(AvatarSlot(NONE), 0, JOINTS), (AVATAR, 0, JOINTS - 1), (AVATAR, 1, JOINTS), (AVATAR, u32::MAX, JOINTS)]
    {
        scene.expect_refusal(trial, |script| {
            script.frame.joints = vec![JointMatrix::IDENTITY; JOINTS.into()];
            script.frame.skin_jobs.push(SkinJob::new(avatar, JointTier::Full, first_joint, count));
        })?;
    }
    let mut drawn = Ok(());
    scene.expect_refusal(trial, |script| drawn = script.glance([NONE])).and(drawn)
}

fn out_of_step(trial: &mut Trial<'_>) -> Checked {
    let scene = Scene::new(trial)?;
    for slip in [-1, 1] {
        let mut frame = scene.start(trial)?.frame;
        frame.sequence = frame.sequence.wrapping_add_signed(slip);
        let answer = trial.backend.execute(&frame);
        require!(matches!(answer, Err(BackendError::OutOfStep(_))), "a frame {slip:+} out of step gave {answer:?}");
    }
    scene.start(trial).map(drop)
}

fn bad_reads(trial: &mut Trial<'_>) -> Checked {
    let mut script = Scene::new(trial)?.start(trial)?;
    script.glance([AVATAR.0])?;
    script.frame.views[0].view = script.frame.views[0].view.depth_only();
    script.send(trial)?;
    for (start, end) in [(0, CAPACITY + 1), (CAPACITY + 1, CAPACITY + 1), (5, 4), (u32::MAX - 1, u32::MAX)] {
        let answer = trial.backend.read_vertices(start..end).map(|vertices| vertices.len());
        require!(matches!(answer, Err(BackendError::Invalid(_))), "reading vertices {start}..{end} gave {answer:?}");
    }
    for view in [0, 1, usize::MAX] {
        let answer = trial.backend.read_picture(view);
        require!(
            matches!(answer, Err(BackendError::Invalid(_))),
            "reading view {view}, which has no colour, gave {answer:?}"
        );
    }
    script.check(trial)
}

/// It asks for 86 GB, which few devices have.
fn largest_gvb(trial: &mut Trial<'_>) -> Checked {
    let scene = Scene::new(trial)?;
    let mut script = scene.start(trial)?;
    script.push(Command::ResizeGvb(u32::MAX));
    match trial.backend.execute(&script.frame) {
        Ok(()) | Err(BackendError::OutOfMemory(_) | BackendError::Unsupported(_)) => scene.start(trial).map(drop),
        Err(error) => Err(error.into()),
    }
}

/// Vertices that one frame writes twice may hold anything. All others are exact.
fn overlapping_regions(trial: &mut Trial<'_>) -> Checked {
    let mut script = Scene::new(trial)?.start(trial)?;
    script.dress(1, 0, [100, 250].map(|first| Part::new(BINDING, PLAIN, first)).into());
    script.place(2, BINDING, 500);
    script.place(3, BINDING, 1000);
    [1, 2, 3, 3, 3].into_iter().for_each(|slot| script.pose(&mut trial.dice, slot, JOINTS, rigid));
    script.glance([1, 2, 3, 3])?;
    script.check(trial)
}

/// What is drawn is not defined, but the GVB is untouched and the backend reports nothing.
fn wild_numbers(trial: &mut Trial<'_>) -> Checked {
    let scene = Scene::new(trial)?;
    let mut script = scene.start(trial)?;
    for slot in 1..=5 {
        let (mut material, dice) = (scene.material(), &mut trial.dice);
        material.base_color = [(); 4].map(|()| not_finite(dice));
        material.alpha = [AlphaMode::Opaque, AlphaMode::Mask(f32::NAN), AlphaMode::Blend][slot as usize % 3];
        material
            .base_map
            .iter_mut()
            .for_each(|map| map.transform = Affine2::from_cols_array(&[(); 6].map(|()| not_finite(dice))));
        material.normal_map.clone_from(&material.base_map);
        let part = Part::new(BINDING, script.material(&material), (slot - 1) * VERTICES);
        script.dress(slot, 0, vec![part]);
        script.push(Command::SetColors(AvatarSlot(slot), Colors::new([f32::NAN; 3], [-1.0; 3], [f32::INFINITY; 3])));
    }
    for frame in 0..12 {
        let dice = &mut trial.dice;
        // The fifth is drawn from guard values.
        (1..5).for_each(|slot| script.pose(dice, slot, JOINTS, |dice| of_entries(dice, not_finite)));
        script.glance((0..24).map(|index| index % 6))?;
        for instance in &mut script.frame.views[0].instances {
            let Instance { position, scale, rotation, opacity, radius, .. } = instance;
            // A radius of zero claims that the avatar is tiny, whatever it covers.
            (*scale, *opacity, *radius) =
                (40.0 * not_finite(dice), not_finite(dice), dice.pick(&[0.0, -1.0, f32::NAN, 6.0]));
            *position += Vec3::from([(); 3].map(|()| not_finite(dice)));
            *rotation = [(); 4].map(|()| not_finite(dice));
        }
        if frame >= 6 {
            let style = &mut script.frame.style;
            (style.light_direction, style.outline_width) = (Vec3::ZERO, not_finite(dice));
            (style.rim_power, style.fog) = (not_finite(dice), Fog::exponential(Vec3::NAN, not_finite(dice)));
        }
        script.send(trial)?;
        trial.backend.read_picture(0)?;
    }
    trial.check_all()
}
