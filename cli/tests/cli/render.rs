//! `throng render`.

use image::RgbaImage;
use rayon::prelude::*;

use crate::support::*;

const SMALL: &str = "--size 192x128 --backend cpu";

fn render(sandbox: &Sandbox, words: &str) -> RgbaImage {
    sandbox.succeed(&format!("render {words} {SMALL}"), &[]);
    sandbox.picture("crowd.png")
}

/// The first and last column and row that have anything in them.
pub(crate) fn extent(picture: &RgbaImage) -> [[u32; 2]; 2] {
    let drawn = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
    drawn.fold([[u32::MAX, 0]; 2], |[[left, right], [top, bottom]], (x, y, _)| {
        [[left.min(x), right.max(x)], [top.min(y), bottom.max(y)]]
    })
}

#[test]
fn the_seed_alone_decides_the_crowd() {
    let sandbox = Sandbox::new();
    let run = sandbox.succeed(&format!("render {SMALL}"), &[]);
    assert!(
        run.stdout == "crowd.png\n" && run.stderr.starts_with("backend: cpu") && !run.stderr.contains("warning"),
        "{run:?}"
    );
    let first = sandbox.picture("crowd.png");
    assert!(first.dimensions() == (192, 128) && first.pixels().all(|pixel| pixel[3] == 255));
    assert!(render(&sandbox, "") == first);
    assert!(difference(&render(&sandbox, "--seed 2"), &first) > 0.1);
    assert_eq!(sandbox.list(""), ["crowd.png"]);
}

#[test]
fn any_number_of_avatars_is_whole_and_fills_the_picture() {
    [1, 4, 20, 400].par_iter().for_each(|count| {
        let [[left, right], [top, bottom]] =
            extent(&render(&Sandbox::new(), &format!("--avatars {count} --transparent")));
        assert!(left > 0 && top > 0 && right < 191 && bottom < 127, "{count} are cropped");
        assert!(right - left > 150 || bottom - top > 100, "{count} are small");
    });
}

#[test]
fn a_loose_file_is_tried_on() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &["urn:nobody:has:this"]));
    sandbox.write("thing.gltf", red_hat("Hat"));
    let run = sandbox.succeed(&format!("render me.json {SMALL}"), &[]);
    assert_eq!(run.stderr.matches("warning: urn:nobody:has:this").count(), 1, "{run:?}");
    let (bare, dressed) = (sandbox.picture("crowd.png"), render(&sandbox, "me.json --wear thing.gltf --category hat"));
    assert!(pure_pixels(&bare, 0) == 0 && pure_pixels(&dressed, 0) > 100);
    let as_skin = render(&sandbox, "me.json --wear thing.gltf --category skin");
    assert!(pure_pixels(&dressed, 1) > 100 && pure_pixels(&as_skin, 1) == 0, "a skin hides the green body");
    let as_body = render(&sandbox, "me.json --body thing.gltf");
    assert!(pure_pixels(&as_body, 0) > 100 && pure_pixels(&as_body, 1) == 0);
}

#[test]
fn the_emote_and_the_time_choose_the_pose() {
    let sandbox = Sandbox::new();
    let [idle, early, late] =
        ["--avatars 1", "--emote wave --time 0.1", "--emote wave --time 0.8"].map(|words| render(&sandbox, words));
    assert!(difference(&idle, &late) > 0.005 && difference(&early, &late) > 0.005);
}

/// What a viewer shows of a GIF that loops for ever.
fn frames_of(gif: &[u8]) -> Vec<RgbaImage> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut shown = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let show = |frame: gif::Frame| {
        let patch = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into_owned()).unwrap();
        image::imageops::overlay(&mut shown, &patch, frame.left.into(), frame.top.into());
        shown.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_gif_moves_and_ends_where_it_began() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.succeed(&format!("render --avatars 12 --frames 50 {SMALL}"), &[]).stdout, "crowd.gif\n");
    let frames = frames_of(&sandbox.read("crowd.gif"));
    assert_eq!(frames.len(), 50);
    let change = |from: usize, to: usize| difference(&frames[from], &frames[to]);
    let largest_step = (1..50).map(|frame| change(frame - 1, frame)).fold(0.0, f64::max);
    assert!(
        change(49, 0) < 1.2 * largest_step && change(0, 25) > 1.5 * largest_step,
        "{} {} {largest_step}",
        change(49, 0),
        change(0, 25)
    );
}

#[test]
fn a_gif_of_an_emote_holds_the_whole_clip() {
    let Some(corpus) = corpus() else { return };
    let sandbox = Sandbox::new();
    let tik = corpus.join("decentraland/emotes/social/Tik.glb");
    sandbox.succeed("render --emote {} --size 24x32 --transparent --backend cpu -o a.gif", &[&tik]);
    // The clip lasts 7.33 s.
    assert_eq!(frames_of(&sandbox.read("a.gif")).len(), 184);
}

#[test]
fn what_is_tried_on_is_worn_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a_hat.gltf", red_hat("A"));
    let mut blue_hat = red_hat("B");
    blue_hat["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = serde_json::json!([0, 0, 1, 1]);
    blue_hat["nodes"][1]["translation"] = serde_json::json!([0, 40, 0]);
    sandbox.write("b_hat.gltf", blue_hat);
    let both = "--wear a_hat.gltf --wear b_hat.gltf";
    let run =
        sandbox.fail(&format!("render {both} {SMALL}"), 1, "a_hat.gltf and b_hat.gltf are both in the category hat");
    assert!(run.stderr.contains("a_hat.gltf: worn as hat"), "{run:?}");
    let picture = render(&sandbox, &format!("{both} --category hat --category top_head"));
    assert!(pure_pixels(&picture, 0) > 50 && pure_pixels(&picture, 2) > 50);

    sandbox.write_item("cap", "hat", red_hat("Cap"));
    let mut her = profile("her", &[]);
    her["avatar"]["bodyShape"] = format!("{BASE}BaseFemale").into();
    sandbox.write("her.json", her);
    for who in ["--shape female", "her.json"] {
        let words = format!("render {who} --content items --wear urn:test:cap {SMALL}");
        sandbox.fail(&words, 1, "urn:test:cap is not made for BaseFemale");
    }
}

#[test]
fn a_broken_description_beside_a_file_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("shirt/model.gltf", red_hat("Shirt"));
    sandbox.write("shirt/wearable.json", r#"{"data": {"category": "upper_body",}}"#);
    sandbox.fail(&format!("render --wear shirt/model.gltf {SMALL}"), 1, "wearable.json");
    sandbox.fail("inspect shirt/model.gltf", 1, "wearable.json");
}

#[test]
fn both_backends_draw_the_same_crowd() {
    if !has_vulkan() {
        return;
    }
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .succeed("render --avatars 9 --size 192x128 --backend vulkan -o vulkan.png", &[])
            .stderr
            .contains("backend: vulkan")
    );
    assert!(difference(&sandbox.picture("vulkan.png"), &render(&sandbox, "--avatars 9")) < 0.002);
}

#[test]
fn every_corpus_profile_renders() {
    let Some(corpus) = corpus() else { return };
    let content = corpus.join("decentraland");
    let files: Vec<_> =
        content.join("entities/profiles").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 7);
    files.par_iter().for_each(|file| {
        let sandbox = Sandbox::new();
        let run = sandbox.succeed(
            &format!("render {{}} --content {{}} --emote Tik --time 2 --transparent {SMALL}"),
            &[file, &content],
        );
        assert!(sandbox.picture("crowd.png").pixels().filter(|pixel| pixel[3] == 255).count() > 800, "{file:?}");
        let is_complete =
            ["old.json", "2020.json", "_1.json", "_2.json"].iter().any(|end| file.to_str().unwrap().ends_with(end));
        assert_eq!(run.stderr.contains("warning"), !is_complete, "{file:?}: {}", run.stderr);
    });
}

#[test]
fn the_turn_and_the_style_change_the_picture() {
    let sandbox = Sandbox::new();
    let [usual, full_turn, back, flat] = ["", "--turn -360", "--turn 180", "--style decentraland"]
        .map(|words| render(&sandbox, &format!("--avatars 1 --transparent {words}")));
    assert!(difference(&usual, &full_turn) < 0.0005);
    assert!(difference(&usual, &back) > 0.01 && difference(&usual, &flat) > 0.001);
}

#[test]
fn built_in_and_real_content_share_one_skeleton() {
    let Some(corpus) = corpus() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    let real_body = corpus.join("decentraland/wardrobe/body_shape/BaseMale/BaseMale.glb");
    let real_emote = corpus.join("decentraland/emotes/social/Tik.glb");
    for emote in [real_emote.as_path(), "disco".as_ref(), "run".as_ref()] {
        let words = format!("render me.json --emote {{}} --time 1.3 --transparent {SMALL}");
        sandbox.succeed(&format!("{words} -o built-in.png"), &[emote]);
        sandbox.succeed(&format!("{words} --body {{}} -o real.png"), &[emote, &real_body]);
        let [built_in, real] = ["built-in.png", "real.png"].map(|name| sandbox.picture(name));
        let count = |covers: fn(bool, bool) -> bool| {
            built_in.pixels().zip(real.pixels()).filter(|(a, b)| covers(a[3] > 127, b[3] > 127)).count() as f64
        };
        let overlap = count(|a, b| a && b) / count(|a, b| a || b);
        assert!((0.7..1.0).contains(&overlap), "{emote:?}: {overlap}");
    }
}

#[test]
fn an_emote_file_with_a_leftover_t_pose_plays_its_real_clip() {
    let Some(corpus) = corpus() else { return };
    let (sandbox, file) = (Sandbox::new(), corpus.join("decentraland/emotes/actions/Swing_OneHand.glb"));
    sandbox.succeed(&format!("render --emote {{}} --transparent {SMALL}"), &[&file]);
    let [[left, right], [top, bottom]] = extent(&sandbox.picture("crowd.png"));
    assert!(3 * (right - left) < 2 * (bottom - top), "the arms are spread");
}

#[test]
fn a_tint_replaces_a_transparent_skin_colour() {
    let sandbox = Sandbox::new();
    let mut arms = red_hat("AvatarSkin_MAT");
    arms["materials"][0]["alphaMode"] = "BLEND".into();
    arms["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.into();
    sandbox.write("arms.gltf", arms);
    sandbox.write("me.json", profile("me", &[]));
    assert!(pure_pixels(&render(&sandbox, "me.json --wear arms.gltf --category skin"), 1) > 100);
}

#[test]
fn a_files_name_chooses_the_mannequins_shape() {
    let sandbox = Sandbox::new();
    ["hat.gltf", "F_hat.gltf", "male/hat.gltf"].into_iter().for_each(|name| sandbox.write(name, red_hat("Hat")));
    let [female, male] = ["female", "male"].map(|shape| render(&sandbox, &format!("--wear hat.gltf --shape {shape}")));
    assert!(female != male);
    assert!(render(&sandbox, "--wear F_hat.gltf") == female && render(&sandbox, "--wear male/hat.gltf") == male);
}

#[test]
fn a_body_with_another_rig_plays_its_own_clip_and_gets_no_clothes() {
    let Some(corpus) = corpus() else { return };
    let (sandbox, man) = (Sandbox::new(), corpus.join("gltf/CesiumMan/glTF-Binary/CesiumMan.glb"));
    let run = sandbox.succeed(&format!("render --avatars 3 --body {{}} --emote {{}} {SMALL}"), &[&man, &man]);
    assert!(!run.stderr.contains("wearable"), "{run:?}");
}

#[test]
fn forty_avatars_on_wgpu_differ_from_the_cpus_on_under_a_pixel_in_two_hundred() {
    if !has_vulkan() {
        return;
    }
    let sandbox = Sandbox::new();
    let [wgpu, cpu] = ["wgpu", "cpu"].map(|backend| {
        let run =
            sandbox.succeed(&format!("render --avatars 40 --size 640x360 --backend {backend} -o {backend}.png"), &[]);
        assert!(run.stderr.contains(&format!("backend: {backend}")));
        sandbox.picture(&format!("{backend}.png"))
    });
    assert!(difference(&wgpu, &cpu) < 0.005, "{}", difference(&wgpu, &cpu));
}
