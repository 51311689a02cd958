//! Past each default limit, refusal fits under caps that the operating system sets on memory and time.
//!
//! Unlike the counting allocator, these caps also hold other threads.

use std::process::Command;

use image::ImageFormat;
use serde_json::json;
use throng_content::{FolderSource, Importer, decode_avatar_shape, parse_profiles};
use throng_core::{AssetError, AssetErrorKind, Limits};

use crate::gltf::fixture::{F32, Fixture, U16, U32, image, import};

const MEMORY_KIB: usize = 48 << 10;
const CPU_SECONDS: u32 = 10;
const IS_CAPPED: &str = "THRONG_TEST_IS_CAPPED";

#[test]
fn refusals_fit_under_the_caps() {
    if std::env::var_os(IS_CAPPED).is_some() {
        assert!(std::hint::black_box(Vec::<u8>::new()).try_reserve(MEMORY_KIB << 10).is_err(), "there is no cap");
        refuse_models();
        refuse_a_loose_file();
        refuse_descriptions();
        return;
    }
    let output = Command::new("sh")
        .args(["-c", &format!("ulimit -d {MEMORY_KIB} && ulimit -t {CPU_SECONDS} && exec \"$@\""), "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", "caps::refusals_fit_under_the_caps"])
        .envs([(IS_CAPPED, "1"), ("RUST_BACKTRACE", "0")])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && report.contains("1 passed"), "{}: {report}", output.status);
}

#[track_caller]
fn assert_over_limit<T>(result: Result<T, AssetError>, cause: &str) {
    let error = result.err().unwrap_or_else(|| panic!("not refused: {cause}"));
    assert!(error.kind() == AssetErrorKind::OverLimit && error.cause().contains(cause), "{error} lacks {cause:?}");
}

fn refuse_models() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 30).unwrap();
    assert_over_limit(Importer::default().model_from_file(file.path()), "bytes");
    assert_over_limit(import(&b"{\"a\":".repeat(200_000), Limits::default()), "nesting");

    let refuse = |cause: &str, change: &dyn Fn(&mut Fixture)| {
        let mut fixture = Fixture::skinned();
        change(&mut fixture);
        assert_over_limit(import(&fixture.glb(), Limits::default()), cause);
    };
    let endless = |component, shape| json!({"componentType": component, "type": shape, "count": 300_000_000});
    let add_nodes = |fixture: &mut Fixture, count: usize, is_chain: bool| {
        for node in 3..3 + count {
            fixture.push("nodes", if is_chain && node > 3 { json!({"children": [node - 1]}) } else { json!({}) });
        }
    };
    refuse("vertices", &|it| it.json["accessors"][0] = endless(F32, "VEC3"));
    refuse("triangles", &|it| it.primitive()["indices"] = json!(it.push("accessors", endless(U32, "SCALAR"))));
    refuse("keys", &|it| it.json["accessors"][4] = endless(F32, "SCALAR"));
    refuse("parts", &|it| it.json["meshes"][0]["primitives"] = json!(vec![it.primitive().clone(); 1000]));
    refuse("nodes", &|it| add_nodes(it, 50_000, false));
    refuse("levels of nodes", &|it| add_nodes(it, 4000, true));
    refuse("lasts", &|it| {
        it.json["animations"][0]["samplers"][0]["input"] = json!(it.accessor(F32, &[[0.0_f32], [1e9]]))
    });
    refuse("300 joints", &|it| {
        add_nodes(it, 300, false);
        it.json["skins"][0] = json!({"joints": (3..303).collect::<Vec<_>>()});
        it.attribute("POSITION", F32, &[[0.0_f32; 3]; 300]);
        it.attribute("JOINTS_0", U16, &(0..300_u16).map(|joint| [joint; 4]).collect::<Vec<_>>());
        it.attribute("WEIGHTS_0", F32, &[[0.25_f32; 4]; 300]);
    });
    // Each of these images is under a hundred bytes, and would become a texture of 1.4 MB.
    refuse("100 textures", &|it| {
        for material in 0..100 {
            let index = it.texture(&image(257, 1, [material; 4], ImageFormat::Png));
            it.push("materials", json!({"emissiveTexture": {"index": index}}));
            let primitive = json!({"attributes": it.primitive()["attributes"], "material": material});
            it.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
        }
    });
    refuse("pixels", &|it| {
        let mut jpeg = image(8, 8, [0; 4], ImageFormat::Jpeg);
        let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
        jpeg[frame + 5..frame + 9].copy_from_slice(&[0x3F, 0xFF, 0x3F, 0xFF]);
        *it = Fixture::textured(&jpeg);
    });
}

/// Opening a folder reads the JSON of every loose GLB in it.
fn refuse_a_loose_file() {
    let (folder, json) = (tempfile::tempdir().unwrap(), format!("{{\"nodes\":[{}{{}}]}}", "{},".repeat(2_500_000)));
    let length = (json.len() as u32).to_le_bytes();
    std::fs::write(
        folder.path().join("a.glb"),
        [b"glTF\x02\0\0\0\0\0\0\0", &length[..], b"JSON", json.as_bytes()].concat(),
    )
    .unwrap();
    let source = FolderSource::open(folder.path(), &Importer::default()).unwrap();
    assert_over_limit::<()>(Err(source.problems()[0].clone()), "JSON objects");
}

fn refuse_descriptions() {
    let limits = Limits::default();
    let parse = |text: String| parse_profiles("a", text.as_bytes(), &limits).remove(0);
    let zeros = "0,".repeat(2_000_000);
    let fields: String = (0..400_000).map(|key| format!("\"{key}\":0,")).collect();
    assert_over_limit(parse("[".repeat(1_000_000)), "nesting");
    assert_over_limit(parse(format!("[{zeros}0]")), "2000001 entries");
    assert_over_limit(parse(format!("{{\"wearables\": [{zeros}0]}}")), "bytes of JSON in one entry");
    assert_over_limit(parse(format!("{{{fields}\"wearables\": []}}")), "bytes of JSON in one entry");
    assert_over_limit(decode_avatar_shape(&b"\x52\x00".repeat(2_000_000), &limits), "wearables");
}
