//! `throng bake`, and `--content` with a pack.

use crate::support::*;

#[test]
fn a_pack_stands_in_for_its_folder_and_is_never_written_over_while_it_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write_item("hat", "hat", red_hat("hat"));
    sandbox.write_item("broken", "mask", "junk".into());
    sandbox.write("me.json", profile("me", &["urn:test:hat", "urn:test:broken"]));
    let run = sandbox.succeed("bake --content items -o items/a.throng", &[]);
    assert!(
        run.stdout.starts_with("items/a.throng: ") && run.stderr.contains("broken/item.gltf: not a glTF"),
        "{run:?}"
    );
    let first = sandbox.read("items/a.throng");
    sandbox.succeed("bake --content {} -o items/a.throng", &[&sandbox.path("items/")]);
    assert!(sandbox.read("items/a.throng") == first);

    let [from_files, from_pack] = ["items", "items/a.throng"].map(|content| {
        let run = sandbox
            .succeed(&format!("render me.json --content {content} --emote wave --size 96x96 --backend cpu"), &[]);
        assert!(run.stderr.contains("broken/item.gltf: not a glTF"), "{run:?}");
        (sandbox.picture("crowd.png"), sandbox.succeed(&format!("list --content {content}"), &[]).stdout)
    });
    assert!(from_pack == from_files && pure_pixels(&from_pack.0, 0) > 50);

    sandbox.fail("bake --content items/a.throng -o items/a.throng", 1, "it would replace the input");
    sandbox.fail("bake --content items -o items/hat/item.gltf", 1, "it would replace the input");
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.fail("bake --content empty -o items/a.throng", 1, "error: there is nothing to bake");
    assert!(sandbox.read("items/a.throng") == first);
    sandbox.fail("list --content me.json", 1, "me.json: not a pack");
    std::fs::write(sandbox.path("cut.throng"), &first[..first.len() / 2]).unwrap();
    sandbox.fail("list --content cut.throng", 1, "cut.throng: the pack is damaged");

    sandbox.succeed("bake --content items/a.throng -o again.throng", &[]);
    let mut damaged = first;
    damaged[20] ^= 1;
    std::fs::write(sandbox.path("damaged.throng"), damaged).unwrap();
    sandbox.fail("bake --content damaged.throng -o new.throng", 1, "error: damaged.throng: the pack is damaged");
    assert!(!sandbox.path("new.throng").exists());
}

#[test]
fn a_pack_replaces_only_a_pack_or_an_empty_file() {
    let sandbox = Sandbox::new();
    sandbox.write_item("hat", "hat", red_hat("hat"));
    sandbox.write("her.vrm", "the user's own");
    sandbox.fail("bake --content items -o her.vrm", 1, "a file that is not a pack");
    assert_eq!(sandbox.read("her.vrm"), b"the user's own");
    for cut_short in ["", "THRONGPK\u{1}"] {
        sandbox.write("items/a.throng", cut_short);
        sandbox.succeed("bake --content items -o items/a.throng", &[]);
    }
}

#[test]
#[cfg(unix)]
fn an_output_that_is_piped_has_nothing_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write_item("hat", "hat", red_hat("hat"));
    sandbox.write("me.json", profile("me", &["urn:test:hat"]));
    for (command, file) in [("bake", "a.throng"), ("render me.json --size 32x32 --backend cpu", "a.png")] {
        sandbox.succeed(&format!("{command} --content items -o {file}"), &[]);
        let piped = format!("piped-{file}");
        std::os::unix::fs::symlink("/dev/stdout", sandbox.path(&piped)).unwrap();
        let run = sandbox.command(&format!("{command} --content items -o {piped}"), &[]).output().unwrap();
        assert!(run.status.success() && run.stdout == sandbox.read(file), "{command}");
    }
}
