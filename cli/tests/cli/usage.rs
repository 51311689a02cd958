//! Help, exit statuses and the handling of output.

use std::process::Stdio;

use crate::support::*;

#[test]
fn every_command_has_help_with_examples() {
    let sandbox = Sandbox::new();
    for command in ["", "render", "portrait", "pose", "inspect", "list", "completions"] {
        assert!(sandbox.succeed(&format!("{command} --help"), &[]).stdout.contains("Example"), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.succeed(&format!("completions {shell}"), &[]).stdout.contains("avatars"), "{shell}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    let sandbox = Sandbox::new();
    let cases = [
        ("", "Usage"),
        ("paint", "paint"),
        ("render --avatars 0", "--avatars"),
        ("render --size 0x10", "1920x1080"),
        ("render --size 99999x10", "8192"),
        ("render --time nan", "seconds"),
        ("render --time inf", "seconds"),
        ("render --turn NaN", "--turn"),
        ("render --frames 0", "--frames"),
        ("render --seed NaN", "--seed"),
        ("pose x.glb --time NaN -o x.obj", "seconds"),
        ("list --collection urn:test", "--content URL"),
        ("render --backend metal", "metal"),
        ("render --backend cpu --device 0", "--device"),
        ("render --category hat", "--wear"),
        ("render --wear x --category sock", "not a category"),
        ("render --wear straw_hat --category mask", "more --category options than files"),
        ("inspect me.json --category hat", "--category needs a model"),
        ("render --clip Run", "--clip needs"),
        ("render --frames 5 -o x.png", ".gif"),
        ("render -o x.jpg", ".png or .gif"),
        ("pose x.glb", "--output"),
        ("pose x.glb -o x.stl", ".obj or .glb"),
        ("portrait -o x", "PROFILE"),
    ];
    for (words, message) in cases {
        assert_eq!(sandbox.fail(words, 2, message).stdout, "");
    }
    assert!(sandbox.list("").is_empty());
}

#[test]
fn bad_input_is_status_1_and_spoils_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.glb", "glTF");
    sandbox.write("broken.json", "{\n\"avatars\": [,]}");
    sandbox.write("hat.gltf", red_hat("Hat"));
    sandbox.write("crowd.png", "the old picture");
    sandbox.write("m.fbx", "Kaydara FBX Binary  \0");
    sandbox.write("game.throng", "THRONGPK\u{1}\0\0\0");
    let before = sandbox.list("");
    let cases = [
        ("render absent.json", "absent.json"),
        ("render broken.json", "line 2"),
        ("render hat.gltf", "not a profile"),
        ("render m.fbx", "m.fbx: it is a binary file, not JSON; Throng reads"),
        ("inspect game.throng", "give it to --content"),
        ("render --content absent", "absent"),
        ("render --device no-such-card", "Vulkan"),
        ("render --emote moonwalk", "throng list"),
        ("render --emote hat.gltf --backend cpu", "needs a clip"),
        ("render --wear absent.glb", "absent.glb"),
        ("render --wear broken.glb --backend cpu", "broken.glb"),
        ("render --body broken.glb --backend cpu", "broken.glb"),
        ("render -o crowd.png/x.png", "cannot write crowd.png/x.png"),
        ("render 0x0123456789abcdef0123456789abcdef01234567", "--content URL"),
        ("pose broken.glb -o x.obj", "cut short"),
        ("pose hat.gltf --clip Run -o x.obj", "no clip is named Run"),
        ("inspect broken.glb", "broken.glb"),
        ("inspect broken.json", "broken.json"),
        ("portrait broken.json -o portraits", "1 of 1"),
    ];
    for (words, message) in cases {
        assert_eq!(sandbox.fail(words, 1, message).stdout, "");
    }
    assert_eq!((sandbox.list(""), sandbox.read("crowd.png")), (before, b"the old picture".to_vec()));
}

#[test]
fn avatars_that_are_left_out_are_told_of() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    let run = sandbox.succeed("render me.json me.json me.json --avatars 1 --size 32x32 --backend cpu", &[]);
    assert!(run.stderr.contains("warning: --avatars 1 leaves out the last 2 of the 3"), "{run:?}");
}

#[test]
fn without_a_driver_auto_falls_back_and_vulkan_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", red_hat("Hat"));
    let run = |backend: &str| {
        let mut command = sandbox.command(&format!("pose hat.gltf -o x.obj --backend {backend}"), &[]);
        Run::of(command.env("VK_DRIVER_FILES", "absent.json").env("VK_ICD_FILENAMES", "absent.json"))
    };
    let (vulkan, auto) = (run("vulkan"), run("auto"));
    assert!(vulkan.status == Some(1) && vulkan.stderr.contains("Vulkan"), "{vulkan:?}");
    assert!(auto.status == Some(0) && auto.stderr.contains("backend: cpu"), "{auto:?}");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", red_hat("Hat"));
    for words in
        ["inspect hat.gltf", "inspect hat.gltf --json", "completions bash", "pose hat.gltf --backend cpu -o x.obj"]
    {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        assert_eq!(
            sandbox.command(words, &[]).stdout(closed()).stderr(closed()).status().unwrap().code(),
            Some(0),
            "{words}"
        );
    }
}

#[test]
fn names_from_files_stay_text() {
    const NAME: &str = "a\nv 9 9 9\u{1b}[2J\u{9b}\u{202e}\"\\";
    let sandbox = Sandbox::new();
    sandbox.write("hat.gltf", red_hat(NAME));
    sandbox.write("me.json", profile(NAME, &[]));
    let mut unsupported = red_hat("Hat");
    unsupported["extensionsRequired"] = serde_json::json!([NAME]);
    sandbox.write("unsupported.gltf", unsupported);

    sandbox.succeed("pose hat.gltf --backend cpu -o x.obj", &[]);
    let json = sandbox.succeed("inspect hat.gltf --json", &[]);
    assert_eq!(json.json()["parts"][0]["name"], NAME);
    let texts = [
        String::from_utf8(sandbox.read("x.obj")).unwrap(),
        json.stdout,
        sandbox.succeed("inspect hat.gltf", &[]).stdout,
        sandbox.succeed("inspect me.json", &[]).stdout,
        sandbox.fail("inspect unsupported.gltf", 1, "unsupported extension").stderr,
    ];
    for text in texts {
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !text.contains("\nv 9"), "{text:?}");
    }
}
