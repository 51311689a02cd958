//! `throng view`, worked with real input under Xvfb.

mod desktop;

use image::RgbaImage;
use image::imageops::crop_imm;
use serde_json::json;

use self::desktop::Desktop;
use crate::support::*;

/// Places in a window of this size.
const SIZE: &str = "--size 640x600";
const MORE_AVATARS: [u32; 2] = [400, 41];
const PAUSE: [u32; 2] = [388, 116];
const START_OF_CLIP: [u32; 2] = [422, 116];
const WITHIN_CLIP: [u32; 2] = [480, 116];
const SECOND_EMOTE: [u32; 2] = [450, 183];
const SKIN_COLOR: [u32; 2] = [460, 349];
const CHOSEN_COLOR: [u32; 2] = [300, 43];
const MAGENTA_HUE: [u32; 2] = [396, 342];
const UPPER_BODY: [u32; 2] = [520, 393];
const AN_UPPER_BODY: [u32; 2] = [590, 200];
const CHEST: [u32; 2] = [175, 260];
const GROUND: [u32; 2] = [40, 530];
const OVERLAYS: [[u32; 2]; 3] = [[290, 27], [290, 49], [290, 71]];

/// The part of the window that has the avatar and nothing that changes by itself.
fn viewport(window: &RgbaImage) -> RgbaImage {
    crop_imm(window, 0, 50, 340, 500).to_image()
}

fn differs(window: &RgbaImage, before: &RgbaImage) -> bool {
    difference(&viewport(window), &viewport(before)) > 0.01
}

fn count(window: &RgbaImage, is_it: fn([u8; 4]) -> bool) -> usize {
    viewport(window).pixels().filter(|pixel| is_it(pixel.0)).count()
}

fn is_magenta([red, green, blue, _]: [u8; 4]) -> bool {
    red.min(blue) > 130 && green < 60
}

fn magenta_width(window: &RgbaImage) -> u32 {
    let viewport = viewport(window);
    let columns = || viewport.enumerate_pixels().filter(|(.., pixel)| is_magenta(pixel.0)).map(|(x, ..)| x);
    columns().max().unwrap_or(0) - columns().min().unwrap_or(0)
}

fn is_ring([red, green, blue, _]: [u8; 4]) -> bool {
    red < 60 && (90..160).contains(&green) && blue > 200
}

#[test]
fn with_no_display_it_says_so() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("view", &[]);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let run = Run::of(&mut command);
    assert!(run.status == Some(1) && run.stderr.starts_with("error: there is no display"), "{run:?}");
}

#[test]
fn every_control_changes_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &[]));
    let Some(mut desktop) = Desktop::open(&sandbox, &format!("me.json {SIZE}")) else { return };
    desktop.wait_for_title(|title| title == "Throng: 1 avatar");
    desktop.click(PAUSE);
    desktop.wait_for_title(|title| title.ends_with("paused"));
    let idle = desktop.wait_to_see("green skin", |window| pure_pixels(&viewport(window), 1) > 5000);

    desktop.click(SECOND_EMOTE);
    let start = desktop.wait_to_see("an emote", |window| differs(window, &idle));
    desktop.click(WITHIN_CLIP);
    desktop.wait_to_see("a later pose", |window| differs(window, &start));
    desktop.click(START_OF_CLIP);
    desktop.wait_to_see("the first pose again", |window| difference(&viewport(window), &viewport(&start)) < 1e-4);

    desktop.click(SKIN_COLOR);
    desktop.wait_to_see("the colour picker", |window| window[CHOSEN_COLOR.into()].0 == [0, 255, 0, 255]);
    desktop.click(MAGENTA_HUE);
    desktop.wait_to_see("the new colour", |window| is_magenta(window[CHOSEN_COLOR.into()].0));
    desktop.act("key Escape");
    let bare = desktop.wait_to_see("magenta skin", |window| {
        count(window, is_magenta) > 5000 && window[CHOSEN_COLOR.into()] == start[CHOSEN_COLOR.into()]
    });

    desktop.click(UPPER_BODY);
    desktop.wait_to_see("the list of tops", |window| window[AN_UPPER_BODY.into()] != bare[AN_UPPER_BODY.into()]);
    desktop.click(AN_UPPER_BODY);
    desktop.wait_to_see("a top", |window| differs(window, &bare));

    desktop.click(CHEST);
    desktop.wait_to_see("a ring round the chosen avatar", |window| count(window, is_ring) > 300);
    desktop.click(GROUND);
    let front = desktop.wait_to_see("no ring", |window| count(window, is_ring) < 100);

    desktop.act("mousedown 1");
    desktop.wait_to_see_while("mousemove_relative 8 0", "another side", |window| differs(window, &front));
    desktop.act("mouseup 1");
    desktop.act("mousemove --window {} 40 530");
    let skin = count(&front, is_magenta);
    desktop.act("click --repeat 4 --delay 1 5");
    let alone = desktop.wait_to_see("a smaller avatar", |window| count(window, is_magenta) < skin / 2);

    desktop.click(MORE_AVATARS);
    desktop.wait_for_title(|title| title.ends_with(" avatars, paused"));
    desktop.wait_to_see("newcomers in magenta", |window| magenta_width(window) > magenta_width(&alone) + 40);
    desktop.act("key space");
    desktop.wait_for_title(|title| title.ends_with(" avatars"));
    assert!(!desktop.quit().contains("warning"));
}

#[test]
fn the_pointer_explains_an_avatar_and_overlays_show_its_level_bounds_and_skeleton() {
    let sandbox = Sandbox::new();
    sandbox.write("me.json", profile("me", &["urn:throng:wearable:misspelt"]));
    let Some(mut desktop) = Desktop::open(&sandbox, &format!("me.json {SIZE}")) else { return };
    desktop.wait_for_title(|title| title == "Throng: 1 avatar");
    let is_amber =
        |[red, green, blue, _]: [u8; 4]| red > 200 && (140..205).contains(&green) && (60..115).contains(&blue);
    let is_orange = |[red, green, blue, _]: [u8; 4]| red > 240 && (130..160).contains(&green) && blue < 55;
    let is_yellow = |[red, green, blue, _]: [u8; 4]| red.min(green) > 230 && blue < 55;
    let mut before = desktop.wait_to_see("green skin", |window| pure_pixels(&viewport(window), 1) > 5000);
    for (switch, is_overlay) in OVERLAYS.into_iter().zip([is_amber, is_orange, is_yellow]) {
        desktop.click(switch);
        before =
            desktop.wait_to_see("an overlay", |window| count(window, is_overlay) > count(&before, is_overlay) + 80);
    }
    desktop.act("mousemove --window {} 175 160");
    desktop.wait_to_see("a reason", |window| count(window, is_amber) > count(&before, is_amber) + 100);
    desktop.quit();
}

#[test]
fn files_are_dropped_and_reloaded_in_a_window_that_is_resized_and_hidden() {
    let sandbox = Sandbox::new();
    let hat = |name: &str, color: [u8; 4]| {
        let mut hat = red_hat("hat");
        hat["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!(color);
        sandbox.write(name, hat);
    };
    let has_hat = |channel| move |window: &RgbaImage| pure_pixels(window, channel) > 1500;
    hat("first_hat.gltf", [1, 0, 0, 1]);
    let Some(mut desktop) = Desktop::open(&sandbox, &format!("--wear first_hat.gltf {SIZE}")) else { return };
    desktop.wait_to_see("a red hat", has_hat(0));
    sandbox.write("first_hat.gltf", "{");
    desktop.wait_for_log("warning: ");
    hat("first_hat.gltf", [0, 0, 1, 1]);
    desktop.wait_to_see("a blue hat", has_hat(2));

    sandbox.write("junk.glb", "junk");
    desktop.drop_file(&sandbox.path("junk.glb"));
    desktop.wait_for_log("junk.glb");
    hat("second_hat.gltf", [0, 1, 0, 1]);
    desktop.drop_file(&sandbox.path("second_hat.gltf"));
    desktop.wait_to_see("a green hat for the blue", |window| has_hat(1)(window) && !has_hat(2)(window));

    desktop.act("windowsize {} 1 1");
    hat("second_hat.gltf", [0, 0, 1, 1]);
    desktop.wait_for_log("reloading second_hat.gltf");
    desktop.act("windowunmap --sync {} windowsize {} 700 500 windowmap --sync {}");
    hat("second_hat.gltf", [1, 0, 0, 1]);
    desktop.wait_to_see("a red hat, and the controls at the new edge", |window| {
        has_hat(0)(window) && window.width() == 700 && (10..50).contains(&window[(697, 497)][2])
    });
    desktop.quit();
}
