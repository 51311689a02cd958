//! Validates the pieces of a model, and prepares its meshes for their joints.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{DAffine3, Mat4, Vec3};

use super::finish::finished;
use super::{Model, ModelPart};
use crate::animation::{Clip, Skeleton, SpringSettings};
use crate::asset::mesh::RestPose;
use crate::asset::{Expression, FirstPerson, LookAt, MorphNames};
use crate::asset::{Material, MeshBuilder};
use crate::base::{AssetError, JointMatrix, Limits, printable};

/// Gathers the pieces of a [`Model`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ModelBuilder {
    name: String,
    skeleton: Arc<Skeleton>,
    parts: Vec<RawPart>,
    clips: Vec<Arc<Clip>>,
    springs: Vec<(String, SpringSettings)>,
    expressions: Vec<Expression>,
    look_at: Option<LookAt>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
struct RawPart {
    name: String,
    mesh: MeshBuilder,
    material: Arc<Material>,
    joints: Vec<(usize, Mat4)>,
    morphs: Option<Arc<MorphNames>>,
    first_person: FirstPerson,
}

/// A joint's saved place in the model, and the most that the model's own clips enlarge it.
#[derive(Clone, Copy)]
struct JointFrame {
    saved: DAffine3,
    largest_scale: f32,
}

impl ModelBuilder {
    /// Starts a model. The name appears in errors.
    pub fn new(name: impl Into<String>, skeleton: Arc<Skeleton>) -> Self {
        Self {
            name: name.into(),
            skeleton,
            parts: vec![],
            clips: vec![],
            springs: vec![],
            expressions: vec![],
            look_at: None,
            warnings: vec![],
        }
    }

    /// Adds a mesh. Its influences count into `joints`, each a joint of the skeleton with its inverse bind matrix.
    pub fn part(
        mut self,
        name: impl Into<String>,
        mesh: MeshBuilder,
        material: Arc<Material>,
        joints: Vec<(usize, Mat4)>,
    ) -> Self {
        self.parts.push(RawPart {
            name: name.into(),
            mesh,
            material,
            joints,
            morphs: None,
            first_person: FirstPerson::Auto,
        });
        self
    }

    /// Names the morph targets of the last part. Without this they are `0`, `1` and so on, and weigh nothing.
    pub fn morph_names(mut self, names: impl Into<Arc<MorphNames>>) -> Self {
        if let Some(part) = self.parts.last_mut() {
            part.morphs = Some(names.into());
        }
        self
    }

    /// Says who sees the last part in first person.
    pub fn first_person(mut self, rule: FirstPerson) -> Self {
        if let Some(part) = self.parts.last_mut() {
            part.first_person = rule;
        }
        self
    }

    /// Adds an expression. Its binds count the parts in the order in which they are added.
    pub fn expression(mut self, expression: Expression) -> Self {
        self.expressions.push(expression);
        self
    }

    /// Lets the eyes follow a gaze.
    pub fn look_at(self, look_at: LookAt) -> Self {
        Self { look_at: Some(look_at), ..self }
    }

    /// Adds a clip.
    pub fn clip(mut self, clip: impl Into<Arc<Clip>>) -> Self {
        self.clips.push(clip.into());
        self
    }

    /// Makes a joint, and those below it, swing.
    pub fn spring(mut self, joint: impl Into<String>, settings: SpringSettings) -> Self {
        self.springs.push((joint.into(), settings));
        self
    }

    /// Adds a warning, which the host hears once when the model is first worn.
    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    /// Validates everything and prepares the meshes.
    pub fn build(mut self, limits: &Limits) -> Result<Model, AssetError> {
        let total = |count: fn(&MeshBuilder) -> usize| self.parts.iter().map(|part| count(&part.mesh)).sum();
        AssetError::check_limit(&self.name, "parts", self.parts.len(), limits.parts)?;
        AssetError::check_limit(&self.name, "vertices", total(MeshBuilder::vertex_count), limits.vertices)?;
        AssetError::check_limit(&self.name, "triangles", total(MeshBuilder::triangle_count), limits.triangles)?;
        AssetError::check_limit(&self.name, "morph deltas", total(MeshBuilder::delta_count), limits.morph_deltas)?;
        if total(|it| it.flat_counts()[0]) > limits.vertices || total(|it| it.flat_counts()[1]) > limits.morph_deltas {
            self.parts.iter_mut().for_each(|part| part.mesh.give_up_flat_normals(&mut self.warnings));
        }
        let textures = self.parts.iter().flat_map(|part| part.material.textures());
        let textures: foldhash::HashSet<_> = textures.map(|texture| texture.id()).collect();
        AssetError::check_limit(&self.name, "textures", textures.len(), limits.textures)?;

        let frames = self.joint_frames();
        let mut meshes = HashMap::default();
        let mut parts = Vec::new();
        for raw in std::mem::take(&mut self.parts) {
            let alpha = raw.material.alpha;
            let mut part = self.build_part(raw, &frames, limits)?;
            if part.material.alpha != alpha && self.expressions.iter().any(|it| it.fades(parts.len())) {
                Arc::make_mut(&mut part.material).alpha = alpha;
            }
            part.whole_mesh = Arc::clone(
                meshes.entry((part.mesh.metres_per_unit().to_bits(), part.whole_mesh.id())).or_insert(part.whole_mesh),
            );
            if part.first_person != FirstPerson::FirstPersonOnly {
                part.mesh = Arc::clone(&part.whole_mesh);
            }
            parts.push(part);
        }
        let Self { name, skeleton, clips, springs, expressions, look_at, warnings, .. } = self;
        let mut seen = foldhash::HashSet::default();
        let warnings = warnings.iter().filter(|&warning| seen.insert(warning)).map(|it| printable(it)).collect();
        Model {
            id: skeleton.id(),
            name,
            skeleton,
            parts,
            clips,
            springs,
            expressions,
            look_at,
            licence: None,
            warnings,
        }
        .checked(limits)
    }

    fn joint_frames(&self) -> Vec<JointFrame> {
        // Props are often saved at no size and grown by their clip.
        let own_clips: Vec<_> = self.clips.iter().filter(|clip| clip.skeleton().id() == self.skeleton.id()).collect();
        let mut frames: Vec<JointFrame> = Vec::with_capacity(self.skeleton.len());
        for joint in 0..self.skeleton.len() {
            let root = JointFrame { saved: DAffine3::IDENTITY, largest_scale: 1.0 };
            let parent = self.skeleton.parent(joint).map_or(root, |parent| frames[parent]);
            let rest = self.skeleton.rest(joint);
            let keyed = own_clips.iter().map(|clip| clip.largest_keyed_scale(joint));
            let scale = keyed.fold(rest.scale.abs().max_element(), f32::max);
            frames.push(JointFrame {
                saved: parent.saved * rest.to_affine(),
                largest_scale: parent.largest_scale * scale,
            });
        }
        frames
    }

    fn build_part(&mut self, raw: RawPart, frames: &[JointFrame], limits: &Limits) -> Result<ModelPart, AssetError> {
        let invalid = |cause: &str| AssetError::invalid(&self.name, format!("{}: {cause}", raw.name));
        if !raw.material.numbers().all(f32::is_finite) {
            return Err(invalid("its material holds NaN or infinity"));
        }
        let mut rest = Vec::with_capacity(raw.joints.len());
        for &(joint, inverse_bind) in &raw.joints {
            let frame = frames.get(joint).ok_or_else(|| invalid("it follows a joint that the skeleton lacks"))?;
            if !inverse_bind.is_finite() {
                return Err(invalid("an inverse bind matrix holds NaN or infinity"));
            }
            rest.push(rest_pose(frame, JointMatrix::from(inverse_bind)));
        }
        let mesh = raw.mesh.needs_tangents(raw.material.normal_map.is_some());
        let mesh = mesh.build_on(Some(&rest), limits, &mut self.warnings).map_err(|error| {
            let named = error.asset().contains(&printable(&self.name));
            if named { error } else { AssetError::new(&self.name, error.kind(), error.to_string()) }
        })?;
        let joints: Vec<_> = (mesh.source_joints().iter().map(|&source| raw.joints[usize::from(source)]))
            .map(|(joint, inverse_bind)| (joint, inverse_bind.into()))
            .collect();
        let targets = mesh.morphs().target_count();
        let numbered = || Arc::new(MorphNames::new(&raw.name, (0..targets).map(|target| (target.to_string(), 0.0))));
        let morphs = raw.morphs.or_else(|| (targets > 0).then(numbered));
        let material = finished(raw.material, &mesh);
        Ok(ModelPart { morphs, ..ModelPart::new(raw.name, mesh.into(), material, joints, raw.first_person) })
    }
}

fn rest_pose(frame: &JointFrame, inverse_bind: JointMatrix) -> RestPose {
    let exact = DAffine3::from_cols_array(&inverse_bind.0.map(f64::from));
    let origin = exact.inverse().translation.as_vec3();
    let stretch = Vec3::AXES.map(|axis| inverse_bind.transform_vector(axis).length()).into_iter().fold(0.0, f32::max);
    RestPose {
        origin: if origin.is_finite() { origin } else { Vec3::ZERO },
        metres_per_unit: frame.largest_scale * stretch,
        mirrored: (frame.saved * exact).matrix3.determinant() < 0.0,
        matrix: (frame.saved * exact).matrix3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::animation::{JointTransform, SkeletonBuilder};
    use crate::asset::AlphaMode;
    use crate::asset::ExpressionBind;
    use crate::base::AssetErrorKind;

    fn empty() -> ModelBuilder {
        let mut joints = SkeletonBuilder::new("hat.glb");
        let root = joints.joint("root", None, JointTransform::IDENTITY);
        joints.joint("tip", Some(root), JointTransform::from_translation(Vec3::Y));
        ModelBuilder::new("hat.glb", Arc::new(joints.build(&Limits::default()).unwrap()))
    }

    fn triangle() -> MeshBuilder {
        MeshBuilder::new("brim", vec![[0.0, 0.0, 0.0], [3.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    fn with(material: Material, joint: usize, inverse_bind: Mat4) -> ModelBuilder {
        empty().part("brim", triangle(), Arc::new(material), vec![(joint, inverse_bind)])
    }

    fn plain() -> ModelBuilder {
        with(Material::default(), 0, Mat4::IDENTITY)
    }

    fn built(model: ModelBuilder) -> Model {
        model.build(&Limits::default()).unwrap()
    }

    #[test]
    fn a_part_keeps_only_the_joints_that_it_uses_and_knows_their_reach() {
        let lift = Mat4::from_translation(Vec3::Z * 4.0);
        let mesh = triangle().influences(1, vec![1; 3], vec![1.0; 3]);
        let model = built(empty().part("brim", mesh, Arc::default(), vec![(0, Mat4::IDENTITY), (1, lift)]));
        assert_eq!(model.parts()[0].joints, [(1, lift.into())]);
        assert_eq!(model.parts()[0].reaches, [5.0]);
    }

    #[test]
    fn equal_meshes_and_warnings_are_kept_once() {
        let twice = plain().part("copy", triangle(), Arc::default(), vec![(0, Mat4::IDENTITY)]);
        let model = built(twice.warning("odd").warning("odd"));
        assert!(Arc::ptr_eq(&model.parts()[0].mesh, &model.parts()[1].mesh));
        assert_eq!(model.warnings(), ["odd"]);
    }

    #[test]
    fn the_id_follows_what_is_drawn() {
        let id = built(plain()).id();
        assert_eq!(built(plain().warning("odd")).id(), id);
        for other in [
            with(Material::new("skin"), 0, Mat4::IDENTITY),
            with(Material::default(), 1, Mat4::IDENTITY),
            with(Material::default(), 0, Mat4::from_translation(Vec3::X)),
            plain().spring("tip", SpringSettings::default()),
        ] {
            assert_ne!(built(other).id(), id);
        }
    }

    #[test]
    fn bad_parts_are_refused_in_the_models_name() {
        for model in [
            with(Material::default(), 2, Mat4::IDENTITY),
            with(Material::default(), 0, Mat4::NAN),
            with(Material { emission: [f32::INFINITY; 3], ..Material::default() }, 0, Mat4::IDENTITY),
            empty().part("brim", triangle(), Arc::default(), Vec::new()),
        ] {
            let error = model.build(&Limits::default()).unwrap_err();
            assert_eq!((error.asset(), error.kind()), ("hat.glb", AssetErrorKind::Invalid));
            assert!(error.cause().contains("brim"), "{error}");
        }
    }

    #[test]
    fn limits_count_all_parts_together() {
        let twice = plain().part("copy", triangle(), Arc::default(), vec![(0, Mat4::IDENTITY)]);
        let roomy = Limits::default;
        for limits in
            [Limits { parts: 1, ..roomy() }, Limits { vertices: 5, ..roomy() }, Limits { triangles: 1, ..roomy() }]
        {
            assert!(plain().build(&limits).is_ok());
            assert_eq!(twice.clone().build(&limits).unwrap_err().kind(), AssetErrorKind::OverLimit);
        }
    }

    #[test]
    fn a_texture_counts_once_however_often_it_is_used() {
        let map = |shade| {
            let texture = crate::asset::TextureBuilder::new("dot", 1, 1, vec![shade; 4]).build(&Limits::default());
            Some(Arc::new(texture.unwrap()).into())
        };
        let material = Material { base_map: map(1), emission_map: map(1), normal_map: map(2), ..Material::default() };
        let build =
            |textures| with(material.clone(), 0, Mat4::IDENTITY).build(&Limits { textures, ..Limits::default() });
        assert!(build(2).is_ok());
        assert_eq!(build(1).unwrap_err().cause(), "2 textures; the limit is 1");
    }

    #[test]
    fn a_material_with_nothing_transparent_becomes_opaque() {
        use AlphaMode::*;
        for (alpha, opacity, expected) in
            [(Blend, 1.0, Opaque), (Blend, 0.9, Blend), (Mask(0.5), 0.9, Opaque), (Mask(0.5), 0.4, Mask(0.5))]
        {
            let material = Material { alpha, base_color: [opacity; 4], ..Material::default() };
            assert_eq!(built(with(material, 0, Mat4::IDENTITY)).parts()[0].material.alpha, expected);
        }
    }

    #[test]
    fn normals_come_out_upright_under_an_uneven_scale() {
        let scale = Mat4::from_scale(Vec3::new(0.5, 3.0, 1.0)) * Mat4::from_rotation_z(0.4);
        let slope = MeshBuilder::new("slope", Vec3::AXES.map(Into::into).into());
        let model = built(empty().part("slope", slope, Arc::default(), vec![(0, scale)]));
        let [a, b, c] = Vec3::AXES.map(|corner| scale.transform_point3(corner));
        for vertex in model.parts()[0].mesh.vertices() {
            let skinned = scale.transform_vector3(vertex.unpacked_normal());
            assert!(skinned.angle_between((b - a).cross(c - a)) < 0.01);
        }
    }

    #[test]
    fn a_material_that_an_expression_fades_stays_blended() {
        let mut fade = Expression::new("fade");
        fade.binds.push((0, ExpressionBind::Color(crate::asset::MaterialColor::Base, [0.0; 4])));
        let model = with(Material { alpha: AlphaMode::Blend, ..Material::default() }, 0, Mat4::IDENTITY);
        assert_eq!(built(model.expression(fade)).parts()[0].material.alpha, AlphaMode::Blend);
    }

    #[test]
    fn a_mirroring_bind_turns_the_winding_round() {
        let facing = |scale: f32| {
            let model = built(with(Material::default(), 0, Mat4::from_scale(Vec3::new(scale, 1.0, 1.0))));
            let mesh = &model.parts()[0].mesh;
            let [a, b, c] = mesh.triangles(0)[0].map(|vertex| Vec3::from(mesh.vertices()[vertex as usize].position));
            (b - a).cross(c - a).z.signum()
        };
        assert_eq!([1.0, -1.0].map(facing), [1.0, -1.0]);
    }
}
