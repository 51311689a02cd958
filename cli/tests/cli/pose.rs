//! `throng pose`.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use serde::Deserialize;
use throng_content::Importer;
use throng_core::glam::Vec3;

use crate::support::*;

/// A pose computed by three.js.
#[derive(Deserialize)]
struct Case {
    model: String,
    emote: Option<String>,
    clip: Option<String>,
    time: f32,
    #[serde(default)]
    morphs: BTreeMap<String, f32>,
    #[serde(default)]
    expressions: BTreeMap<String, f32>,
    bounds: [[f32; 3]; 2],
    points: Vec<[f32; 3]>,
}

/// The corners of an OBJ file's faces.
pub(crate) fn corners(obj: &[u8]) -> Vec<Vec3> {
    let lines = |keyword| str::from_utf8(obj).unwrap().lines().filter_map(move |line| line.strip_prefix(keyword));
    let point =
        |line: &str| Vec3::from_slice(&line.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<_>>());
    let points: Vec<_> = lines("v ").map(point).collect();
    let numbers = lines("f ").flat_map(|line| line.split(' ')).map(|corner| corner.split('/').next().unwrap());
    numbers.map(|number| points[number.parse::<usize>().unwrap() - 1]).collect()
}

pub(crate) fn bounds(points: &[Vec3]) -> [Vec3; 2] {
    points.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &point| [low.min(point), high.max(point)])
}

impl Case {
    fn fault(&self, corpus: &Path, backend: &str) -> Option<String> {
        let sandbox = Sandbox::new();
        let words = format!("pose {{}} --time {} --backend {backend} -o x.obj", self.time);
        let mut command = sandbox.command(&words, &[&corpus.join(&self.model)]);
        if let Some(emote) = &self.emote {
            command.arg("--emote").arg(corpus.join(emote));
        }
        command.args(self.clip.iter().flat_map(|clip| ["--clip", clip]));
        for (option, weights) in [("--morph", &self.morphs), ("--expression", &self.expressions)] {
            command.args(weights.iter().flat_map(|(name, weight)| [option.to_owned(), format!("{name}={weight}")]));
        }
        let (run, name) =
            (Run::of(&mut command), format!("{} {:?} {:?} at {}", self.model, self.emote, self.clip, self.time));
        let name = format!("{name} with {:?} {:?}", self.morphs, self.expressions);
        if run.status != Some(0) || !run.stderr.contains(&format!("backend: {backend}")) {
            return Some(format!("{name}: {}", run.stderr));
        }
        let (posed, expected) = (corners(&sandbox.read("x.obj")), self.bounds.map(Vec3::from));
        let nearest =
            |point: &[f32; 3]| posed.iter().map(|vertex| vertex.distance((*point).into())).fold(f32::MAX, f32::min);
        let off_bounds =
            bounds(&posed).into_iter().zip(expected).map(|(got, wanted)| (got - wanted).abs().max_element());
        let error = self.points.iter().map(nearest).chain(off_bounds).fold(0.0, f32::max);
        (error > 0.001 * expected[0].distance(expected[1]).max(1.0)).then(|| format!("{name}: off by {error}"))
    }
}

/// A list of poses, the folder that its paths start in, and its length.
const EXPECTED: (&str, &str, usize) = ("expected/poses.json", ".", 191);
const EXPECTED_HUMANOIDS: (&str, &str, usize) = ("expected.json", "../humanoids", 95);

fn check_expected_poses((list, folder, count): (&str, &str, usize), backend: &str) {
    let Some(corpus) = corpus().map(|corpus| corpus.join(folder)) else { return };
    let cases: Vec<Case> = serde_json::from_slice(&std::fs::read(corpus.join(list)).unwrap()).unwrap();
    assert_eq!(cases.len(), count);
    let faults: Vec<_> = cases.par_iter().filter_map(|case| case.fault(&corpus, backend)).collect();
    assert!(faults.is_empty(), "{} poses are wrong:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn expected_poses_on_the_cpu() {
    check_expected_poses(EXPECTED, "cpu");
}

#[test]
fn expected_poses_on_vulkan() {
    if has_vulkan() {
        check_expected_poses(EXPECTED, "vulkan");
        check_expected_poses(EXPECTED, "wgpu");
    }
}

#[test]
fn expected_humanoid_poses_on_the_cpu() {
    check_expected_poses(EXPECTED_HUMANOIDS, "cpu");
}

#[test]
fn expected_humanoid_poses_on_vulkan() {
    if has_vulkan() {
        check_expected_poses(EXPECTED_HUMANOIDS, "vulkan");
    }
}

#[test]
fn expected_morphs_and_expressions() {
    let Some(folder) = corpus().map(|corpus| corpus.with_file_name("humanoids")) else { return };
    let Some(json) =
        throng_test_kit::or_skip("the humanoids beside the corpus", std::fs::read(folder.join("expected.json")))
    else {
        return;
    };
    let mut cases: Vec<Case> = serde_json::from_slice(&json).unwrap();
    cases.retain(|case| {
        let has_weights = ["MorphStressTest", "robot_expressive", "_weights"].iter().any(|it| case.model.contains(it));
        case.emote.is_none() && (has_weights || !case.morphs.is_empty() || !case.expressions.is_empty())
    });
    assert_eq!(cases.len(), 38);
    for backend in ["cpu"].into_iter().chain(has_vulkan().then_some("vulkan")) {
        let faults: Vec<_> = cases.par_iter().filter_map(|case| case.fault(&folder, backend)).collect();
        assert!(faults.is_empty(), "{} poses are wrong on {backend}:\n{}", faults.len(), faults.join("\n"));
    }
}

#[test]
fn a_model_without_clips_keeps_its_saved_pose() {
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", red_hat("Hat"));
    assert_eq!(sandbox.succeed("pose hat.gltf --backend cpu -o new/hat.obj", &[]).stdout, "new/hat.obj\n");
    let [low, high] = bounds(&corners(&sandbox.read("new/hat.obj")));
    assert!(
        low.abs_diff_eq(Vec3::new(-0.5, 2.0, 0.0), 1e-5) && high.abs_diff_eq(Vec3::new(0.5, 2.3, 0.0), 1e-5),
        "{low} {high}"
    );
}

#[test]
fn a_profiles_glb_has_the_same_shape_as_its_obj_and_its_colours() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    sandbox.succeed("pose me.json --backend cpu -o idle.obj", &[]);
    sandbox.succeed("pose me.json --emote wave --time 0.8 --backend cpu -o me.obj", &[]);
    sandbox.succeed("pose me.json --emote wave --time 0.8 --backend cpu -o me.glb", &[]);
    sandbox.succeed("pose me.glb --backend cpu -o again.obj", &[]);
    let [idle, waving, again] = ["idle.obj", "me.obj", "again.obj"].map(|name| corners(&sandbox.read(name)));
    assert_eq!((waving.len(), bounds(&waving)), (again.len(), bounds(&again)));
    assert!(bounds(&waving)[0].distance(bounds(&idle)[0]) > 0.05, "the arm is out");

    let model = Importer::default().model_from_file(&sandbox.path("me.glb")).unwrap();
    let material = |name| &model.parts().iter().find(|part| part.name.contains(name)).unwrap().material;
    assert_eq!(material("Head").base_color, [0.0, 1.0, 0.0, 1.0]);
    assert!(material("Mask_Eyes").base_map.is_some() && model.warnings().is_empty());
}
