//! The binary, as a CI job uses it.

use std::path::Path;
use std::process::Command;

use quick_xml::events::Event;
use serde_json::Value;
use tempfile::tempdir;
use throng_content::BuiltinSource;
use throng_test_kit::or_skip;

use crate::support::driver;

const REPORTS: [&str; 4] = ["--json", "out/report.json", "--junit", "out/report.xml"];

fn runner(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_throng-conformance"));
    command.current_dir(folder).args(arguments);
    command
}

/// The exit status, standard output and standard error.
fn finish(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn json(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join(REPORTS[1])).unwrap()).unwrap()
}

/// Each element's name, and its `name` attribute.
fn junit(folder: &Path) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(folder.join(REPORTS[3])).unwrap();
    assert!(!text.chars().any(|c| c.is_control() && c != '\n'));
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&text), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return elements,
            Event::Start(tag) | Event::Empty(tag) => {
                let name = tag.try_get_attribute("name").unwrap();
                let name = name.map(|name| quick_xml::escape::unescape(&name.value).unwrap().into_owned());
                elements.push((tag.name().as_ref().into(), name.unwrap_or_default()));
            }
            _ => {}
        }
    }
}

/// The runner, with a copy of lavapipe's manifest as its only driver.
fn runner_on_lavapipe(folder: &Path, is_portability_driver: bool) -> Option<Command> {
    let manifests = Path::new("/usr/share/vulkan/icd.d").read_dir().into_iter().flatten().flatten();
    let names = ["lvp_icd.json".to_owned(), format!("lvp_icd.{}.json", std::env::consts::ARCH)];
    let found = manifests.map(|entry| entry.path()).find(|path| names.iter().any(|name| path.ends_with(name)));
    let original = or_skip("lavapipe", found.ok_or("it has no manifest"))?;
    let mut manifest: Value = serde_json::from_slice(&std::fs::read(original).unwrap()).unwrap();
    manifest["ICD"]["is_portability_driver"] = is_portability_driver.into();
    let copy = folder.join("driver.json");
    std::fs::write(&copy, manifest.to_string()).unwrap();
    let mut command = runner(folder, &["--filter", "joints/1"]);
    command.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, &copy)));
    Some(command)
}

#[test]
fn a_portability_driver_is_found() {
    let folder = tempdir().unwrap();
    let Some(mut command) = runner_on_lavapipe(folder.path(), true) else { return };
    let (status, text, _) = finish(command.args(["--device", "llvmpipe"]));
    assert!(status == 0 && text.contains("1 passed, 0 failed"), "{text}");
}

#[test]
fn all_three_reports_name_the_device_and_carry_the_digest() {
    let Some(vulkan) = driver().and_then(|options| options.device) else { return };
    let folder = tempdir().unwrap();
    let digest = |device: &[&str], seed: &str| {
        let (status, text, _) =
            finish(runner(folder.path(), &REPORTS).args(device).args(["--filter", "scale/", "--seed", seed]));
        let (report, xml) = (json(folder.path()), std::fs::read_to_string(folder.path().join(REPORTS[3])).unwrap());
        assert_eq!((status, &report["conforms"], &report["passed"]), (0, &true.into(), &7.into()), "{text}");
        for value in ["device", "driver", "digest"].map(|key| report[key].as_str().unwrap()) {
            assert!(text.contains(value) && xml.contains(value), "{value}");
        }
        assert_eq!(junit(folder.path()).iter().filter(|element| element.0 == "testcase").count(), 7);
        report["digest"].clone()
    };
    assert_eq!(digest(&["--backend", "vulkan", "--device", &vulkan], "5"), digest(&["--backend", "cpu"], "5"));
    assert_ne!(digest(&["--device", "cpu"], "5"), digest(&["--device", "cpu"], "6"));
}

#[test]
fn no_device_is_a_failure_in_every_report() {
    let folder = tempdir().unwrap();
    let mut without_driver = runner(folder.path(), &REPORTS);
    without_driver.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, folder.path().join("none.json"))));
    for command in [&mut without_driver, runner(folder.path(), &REPORTS).args(["--device", "no such card"])] {
        let (status, text, _) = finish(command);
        assert!(status == 1 && text.contains("FAILED  0 passed"), "{text}");
        let report = json(folder.path());
        assert!(report["conforms"] == false && report["device"].is_null());
        assert_eq!(report["unsupported"], junit(folder.path()).iter().filter(|element| element.0 == "error").count());
    }
}

#[test]
fn a_software_device_runs_only_when_named() {
    let folder = tempdir().unwrap();
    let Some(mut command) = runner_on_lavapipe(folder.path(), false) else { return };
    let (status, text, _) = finish(&mut command);
    assert!(status == 1 && text.contains("llvmpipe") && text.contains("only when named"), "{text}");
    assert_eq!(finish(command.args(["--device", "0"])).0, 0);
}

#[cfg(unix)]
#[test]
fn a_report_is_written_through_a_pipe_and_a_closed_one_is_a_quiet_end() {
    let folder = tempdir().unwrap();
    let mut command = runner(folder.path(), &["--backend", "cpu", "--filter", "joints/1", "--junit", "/dev/stdout"]);
    let (status, text, _) = finish(&mut command);
    assert!(status == 0 && text.contains("</testsuites>"), "{text}");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = runner(folder.path(), &["--backend", "cpu", "--filter", "joints/1"]);
    assert_eq!(finish(command.args(REPORTS).stdout(writer)), (0, String::new(), String::new()));
    assert_eq!(json(folder.path())["passed"], 1);
}

#[test]
fn the_list_has_unique_names_that_select_one_case_each() {
    let folder = tempdir().unwrap();
    let list = |arguments: &[&str]| finish(runner(folder.path(), &["--device", "cpu", "--list"]).args(arguments));
    let (status, text, _) = list(&[]);
    let names: std::collections::BTreeSet<_> = text.lines().collect();
    assert!(status == 0 && names.len() == text.lines().count() && names.len() > 100);
    assert_eq!(list(&["--filter", "joints/1"]).1, "joints/1\n");
    assert_eq!(list(&["--filter", "joints/12"]).1, "joints/128\njoints/129\n");
}

#[test]
fn bad_input_and_bad_usage_have_their_exit_statuses() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    for (arguments, expected, cause) in [
        (&["--filter", "no such case"][..], 1, "no case matches"),
        (&["--content", "absent"], 1, "absent: "),
        (&["--content", "."], 1, "no glTF"),
        (&["--filter", "joints/1", "--json", "file/report.json"], 1, "cannot write file/report.json"),
        (&["--filter", "joints/1", "--json", "same", "--junit", "./same"], 1, "--json and --junit both name"),
        (&["--seed", "many"], 2, "--seed"),
        (&["--backend", "cpu"], 2, "--device"),
    ] {
        let (status, _, errors) = finish(runner(folder.path(), &["--device", "cpu"]).args(arguments));
        assert!(status == expected && errors.contains(cause), "{arguments:?}: {status}, {errors}");
    }
}

#[cfg(unix)]
#[test]
fn a_broken_file_fails_alone_and_its_name_stays_text() {
    let folder = tempdir().unwrap();
    let content = folder.path().join("my items");
    std::fs::create_dir(&content).unwrap();
    let (_, model) = BuiltinSource::files().find(|(path, _)| path.ends_with(".glb")).unwrap();
    std::fs::write(content.join("sound.glb"), &model).unwrap();
    std::fs::write(content.join("it's <b>&\"\u{1b}[2J\n.glb"), &model[..100]).unwrap();

    let arguments = ["--device", "cpu", "--content", "my items", "--filter", ".glb"];
    let (status, text, _) = finish(runner(folder.path(), &REPORTS).args(arguments));
    assert!(status == 1 && text.contains("1 passed, 1 failed") && !text.contains('\u{1b}'), "{text}");
    let name = r#"content/it's <b>&"\u{1b}[2J\n.glb"#;
    let elements = junit(folder.path());
    assert!(elements.contains(&("testcase".into(), name.into())), "{elements:?}");

    let case = json(folder.path())["cases"][0].clone();
    assert_eq!((&case["name"], &case["status"]), (&name.into(), &"failed".into()));
    let programs = Path::new(env!("CARGO_BIN_EXE_throng-conformance")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.current_dir(folder.path()).env("PATH", programs).args(["-c", case["reproduce"].as_str().unwrap()]);
    let (status, text, _) = finish(&mut shell);
    assert!(status == 1 && text.contains("0 passed, 1 failed"), "{text}");
}
