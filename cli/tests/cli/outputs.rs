//! What a command may write over, and how.

use serde_json::json;

use crate::figure;
use crate::support::*;

const REFUSED: &str = "it would replace the input";
const RENDER: &str = "render --size 32x32 --backend cpu";

#[test]
fn an_output_that_is_an_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    sandbox.write("fox.glb", red_hat("Fox"));
    sandbox.write_item("cap", "hat", red_hat("Cap"));
    let mut textured = red_hat("Hat");
    textured["images"] = json!([{"uri": "maps/not%20drawn.png"}, {"uri": "\u{e9}.png"}, {"uri": "absent/../a.png"}]);
    ["e\u{301}.png", "a.png"].into_iter().for_each(|name| sandbox.write(name, "the user's own"));
    sandbox.write("hat.gltf", textured);
    for name in ["maps/Not Drawn.png", "eyes.png", "eyes_mask.png", "items/cap/thumbnail.png", "items/me/face.png"] {
        sandbox.write(name, "the user's own");
    }
    let (_, wave) = throng_content::BuiltinSource::files().find(|(path, _)| path.ends_with("/wave.glb")).unwrap();
    std::fs::write(sandbox.path("wave.glb"), wave).unwrap();
    for (input, link) in [
        ("me.json", "me.png"),
        ("fox.glb", "fox.png"),
        ("wave.glb", "wave.gif"),
        ("items/cap/item.gltf", "cap.obj"),
        ("maps/Not Drawn.png", "map.png"),
    ] {
        std::fs::hard_link(sandbox.path(input), sandbox.path(link)).unwrap();
    }

    for (words, output) in [
        ("pose fox.glb", "fox.glb"),
        ("pose fox.glb --emote wave.glb", "wave.glb"),
        ("pose me.json --emote wave.glb", "wave.glb"),
        ("pose me.json --content items", "cap.obj"),
        ("render me.json", "me.png"),
        ("render --wear fox.glb", "fox.png"),
        ("render --body fox.glb", "fox.png"),
        ("render --emote wave.glb", "wave.gif"),
        ("render --wear hat.gltf", "map.png"),
        ("render --wear hat.gltf", "e\u{301}.png"),
        ("render --wear hat.gltf", "a.png"),
        ("render --wear eyes.png", "eyes.png"),
        ("render --wear eyes.png", "eyes_mask.png"),
        ("render --content items", "items/cap/thumbnail.png"),
    ] {
        let before = sandbox.read(output);
        sandbox.fail(&format!("{words} --backend cpu -o {output}"), 1, REFUSED);
        assert!(sandbox.read(output) == before, "{words}");
    }
    sandbox.fail("pose fox.glb --backend cpu -o absent/../fox.glb", 1, REFUSED);
    sandbox.fail("portrait me.json --content items --backend cpu -o items", 1, REFUSED);
    assert_eq!(sandbox.list("items/me"), ["face.png"]);
}

#[test]
fn a_portrait_spares_its_models_textures() {
    let sandbox = Sandbox::new();
    let mut model = figure::gltf(1.0);
    model["images"] = json!([{"uri": "body.png"}]);
    sandbox.write("avatars/zombie/zombie.gltf", model);
    sandbox.write("avatars/zombie/body.png", "the user's own");
    sandbox.fail("portrait avatars/zombie/zombie.gltf --backend cpu -o avatars", 1, REFUSED);
    assert_eq!(sandbox.read("avatars/zombie/body.png"), b"the user's own");
}

#[test]
fn an_earlier_result_in_a_content_folder_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write_item("cap", "hat", red_hat("Cap"));
    let [front, back] = [0, 180].map(|turn| {
        sandbox.succeed(&format!("{RENDER} --avatars 1 --content . --turn {turn}"), &[]);
        sandbox.picture("crowd.png")
    });
    assert!(front != back);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::{REFUSED, RENDER};
    use crate::support::*;

    #[test]
    fn a_link_leads_neither_to_an_input_nor_to_another_output() {
        let sandbox = Sandbox::new();
        sandbox.write("fox.glb", red_hat("Fox"));
        sandbox.write("elsewhere/skin.png", "the user's own");
        sandbox.write("a.json", profile("a", &[]));
        sandbox.write("b.json", profile("b", &[]));
        ["items", "out"].into_iter().for_each(|folder| fs::create_dir(sandbox.path(folder)).unwrap());
        for (target, link) in [("fox.glb", "link.glb"), ("../elsewhere", "items/more"), ("b", "out/a")] {
            symlink(target, sandbox.path(link)).unwrap();
        }
        sandbox.fail("pose fox.glb --backend cpu -o link.glb", 1, REFUSED);
        sandbox.fail("pose link.glb --backend cpu -o fox.glb", 1, REFUSED);
        sandbox.fail(&format!("{RENDER} --content items -o elsewhere/skin.png"), 1, REFUSED);
        sandbox.fail("portrait a.json b.json --backend cpu -o out", 1, "the same file as the output");
        assert_eq!(sandbox.read("fox.glb"), red_hat("Fox").to_string().into_bytes());
        assert_eq!(sandbox.list("out"), ["a"]);
    }

    #[test]
    fn a_link_is_followed_and_a_private_file_stays_private() {
        let sandbox = Sandbox::new();
        sandbox.write("private.png", "old");
        fs::set_permissions(sandbox.path("private.png"), Permissions::from_mode(0o600)).unwrap();
        symlink("private.png", sandbox.path("link.png")).unwrap();
        sandbox.succeed(&format!("{RENDER} --avatars 1 -o link.png"), &[]);
        assert!(sandbox.path("link.png").is_symlink());
        assert_eq!(sandbox.picture("private.png").dimensions(), (32, 32));
        assert_eq!(sandbox.path("private.png").metadata().unwrap().mode() & 0o777, 0o600);
    }

    #[test]
    fn portrait_into_a_read_only_folder_fails_before_it_draws() {
        const NOBODY: u32 = 65_534;
        let sandbox = Sandbox::new();
        sandbox.write("me.json", profile("me", &[]));
        fs::create_dir(sandbox.path("out")).unwrap();
        // Another user may not reach the build folder. A copy made by this process could be busy in a forked thread.
        let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_throng")).arg(sandbox.path("throng")).status();
        assert!(copied.unwrap().success());
        for name in ["", "throng", "me.json", "out"] {
            let mode = if name == "out" { 0o555 } else { 0o755 };
            fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
        }
        let mut command = Command::new(sandbox.path("throng"));
        command.current_dir(sandbox.path("")).args("portrait me.json me.json --backend cpu -o out".split(' '));
        // Root can write anywhere.
        if sandbox.path("out").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        let run = Run::of(&mut command);
        assert_eq!((run.status, run.stderr.as_str()), (Some(1), "error: cannot write to out: permission denied\n"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_portrait_that_is_killed_while_it_writes_leaves_no_litter() {
        let sandbox = Sandbox::new();
        sandbox.write("me.json", profile("me", &[]));
        let words = "portrait me.json --backend cpu -o out";
        // A signal ends the process at the first write past this limit.
        let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {words}");
        let mut command = Command::new("sh");
        command.current_dir(sandbox.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_throng")]);
        let run = Run::of(&mut command);
        assert_eq!(run.status, None, "{run:?}");
        sandbox.succeed(words, &[]);
        assert_eq!([sandbox.list("out"), sandbox.list("out/me")], [&["me"][..], &["body.png", "face.png"]]);
    }
}
