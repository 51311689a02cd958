//! Content from a server on loopback, and from its cache.

use serde_json::json;

use crate::mock_server::MockServer;
use crate::support::*;

const ADDRESS: &str = "0x0123456789abcdef0123456789abcdef01234567";
const COLLECTION: &str = "urn:decentraland:matic:collections-v2:0x00000000000000000000000000000000000000ab";

fn hat() -> String {
    format!("{COLLECTION}:0")
}

fn server_with_hat() -> MockServer {
    MockServer::default().with_wearable(&hat(), "hat", red_hat("Hat"))
}

#[test]
fn a_wallet_address_renders_from_a_server_and_then_from_the_cache() {
    let (server, url) = server_with_hat()
        .with_profile(ADDRESS, profile(ADDRESS, &[&format!("{}:12345", hat())]))
        .with_wearable(&format!("{BASE}basemale"), "body_shape", "torn")
        .start();
    let sandbox = Sandbox::new();
    let render = format!("render {ADDRESS} --content {url} --size 128x128 --backend cpu");
    sandbox.fail(&format!("{render} --offline"), 1, ADDRESS);
    assert_eq!(server.requests(), 0);

    let warnings = sandbox.succeed(&render, &[]).stderr;
    assert_eq!(
        warnings.matches("basemale/a.gltf: not a glTF").count(),
        1,
        "the built-in body stands in, and that is told: {warnings}"
    );
    let (online, requests) = (sandbox.picture("crowd.png"), server.requests());
    assert!(pure_pixels(&online, 0) > 100 && pure_pixels(&online, 1) > 100);

    sandbox.succeed(&format!("{render} --offline -o again.png"), &[]);
    assert!(sandbox.picture("again.png") == online);
    assert_eq!(server.requests(), requests);
    sandbox.fail(&format!("{render} --offline --cache elsewhere"), 1, ADDRESS);
}

#[test]
fn the_librarys_warnings_are_shown_once() {
    let mut odd = profile(ADDRESS, &[&hat()]);
    odd["avatar"]["bodyShape"] = "centaur".into();
    let (_server, url) = server_with_hat().with_profile(ADDRESS, odd).start();
    let sandbox = Sandbox::new();
    sandbox.write("file", "not a folder");
    let words = format!("render {ADDRESS} {ADDRESS} --content {url} --cache file --size 32x32 --backend cpu");
    let stderr = sandbox.succeed(&words, &[]).stderr;
    for part in ["without adding to the cache", "centaur"] {
        let lines: Vec<_> = stderr.lines().filter(|line| line.contains(part)).collect();
        assert!(matches!(lines[..], [line] if line.starts_with("warning: ")), "{stderr}");
    }
}

#[test]
fn a_damaged_file_in_the_cache_is_replaced_though_it_is_write_protected() {
    let (_server, url) = server_with_hat().start();
    let sandbox = Sandbox::new();
    let render = format!("render --wear {} --content {url} --size 32x32 --backend cpu", hat());
    sandbox.succeed(&render, &[]);
    let file = format!("cache/v1/contents/{}", sandbox.list("cache/v1/contents")[0]);
    let good = sandbox.read(&file);
    sandbox.write(&file, "damaged");
    let mut permissions = sandbox.path(&file).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(&file), permissions).unwrap();
    sandbox.succeed(&render, &[]);
    assert!(sandbox.read(&file) == good);
}

#[test]
fn an_outage_fails_and_keeps_the_good_files() {
    let (server, url) = server_with_hat().start();
    let sandbox = Sandbox::new();
    sandbox.write("hatted.json", profile("hatted", &[&hat()]));
    sandbox.write("bare.json", profile("bare", &[]));
    let options = format!("--content {url} --backend cpu");
    sandbox.succeed(&format!("portrait hatted.json {options} -o out"), &[]);
    ["me.png", "me.obj"].into_iter().for_each(|name| sandbox.write(name, "good"));
    let files = || ["out/hatted/body.png", "out/hatted/face.png", "me.png", "me.obj"].map(|name| sandbox.read(name));
    let good = files();

    server.fail_below("/content/contents/");
    let options = format!("{options} --cache empty");
    let run = sandbox.fail(&format!("portrait hatted.json bare.json {options} -o out"), 1, "1 of 2 profiles failed");
    assert!(run.stdout.lines().count() == 1 && run.stderr.contains("500"), "{run:?}");
    assert_eq!(sandbox.list("out/bare"), ["body.png", "face.png"]);
    sandbox.fail(&format!("render hatted.json {options} --size 32x32 -o me.png"), 1, "items are unavailable");
    sandbox.fail(&format!("pose hatted.json {options} -o me.obj"), 1, "items are unavailable");
    assert!(files() == good);

    // The server might have a body, so the built-in one only stands in.
    server.fail_below("/");
    sandbox.fail(&format!("portrait bare.json {options}-too -o new"), 1, "1 of 1 profiles failed");
    assert!(sandbox.list("new").is_empty());
}

#[test]
fn a_server_lists_its_base_collections_and_those_that_are_named() {
    let base_hat = format!("{BASE}fez");
    let (_server, url) = server_with_hat().with_wearable(&base_hat, "hat", red_hat("Fez")).start();
    let sandbox = Sandbox::new();
    let hats = |options: &str| {
        let listing = sandbox.succeed(&format!("list --content {url} --json {options}"), &[]).json();
        let hats = listing["items"].as_array().unwrap().iter().filter(|item| item["category"] == "hat");
        hats.map(|item| item["urn"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(hats(""), [json!(base_hat)]);
    assert_eq!(hats(&format!("--collection {COLLECTION}")), [json!(hat()), json!(base_hat)]);
}

#[test]
fn a_listing_that_fails_is_status_1_and_stops_only_random_avatars() {
    let (server, url) = server_with_hat().start();
    server.fail_below("/content/entities/active/collections/");
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.fail(&format!("list --content {url}"), 1, "500").stdout, "");

    let render = format!("render --content {url} --size 128x128 --backend cpu");
    sandbox.fail(&render, 1, "500");
    sandbox.write("me.json", profile("me", &[&hat()]));
    sandbox.succeed(&format!("{render} me.json"), &[]);
    assert!(pure_pixels(&sandbox.picture("crowd.png"), 0) > 100);
}
