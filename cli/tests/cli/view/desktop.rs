//! A private X server with the viewer on it, and a user at its mouse and keyboard.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbaImage;
use throng_test_kit::or_skip;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::support::{Sandbox, has_vulkan};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A child that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

pub(super) struct Desktop<'a> {
    sandbox: &'a Sandbox,
    viewer: Process,
    window: u32,
    connection: RustConnection,
    display: String,
    _server: Process,
}

impl<'a> Desktop<'a> {
    /// Runs `throng view` under the validation layers. `None` if this machine cannot.
    pub(super) fn open(sandbox: &'a Sandbox, arguments: &str) -> Option<Self> {
        for program in ["Xvfb", "xdotool"] {
            or_skip(program, Command::new(program).arg("-help").output())?;
        }
        if !has_vulkan() {
            return None;
        }
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24".split(' '));
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display = format!(":{}", BufReader::new(server.0.stdout.take()?).lines().next().unwrap().unwrap());

        let mut viewer = sandbox.command(&format!("view --validate {arguments}"), &[]);
        viewer.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        viewer.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let viewer = Process(viewer.stderr(std::fs::File::create(sandbox.path("log")).unwrap()).spawn().unwrap());
        let connection = x11rb::connect(Some(&display)).unwrap().0;
        let mut desktop = Self { sandbox, viewer, window: 0, connection, display, _server: server };
        let find = |desktop: &Self| desktop.xdotool("search --onlyvisible --name ^Throng").parse().ok();
        desktop.window = desktop.wait_for("a window", find);
        desktop.act("windowfocus {}");
        Some(desktop)
    }

    /// Runs xdotool, with the window in place of each `{}`.
    fn xdotool(&self, words: &str) -> String {
        let words = words.replace("{}", &self.window.to_string());
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(words.split(' ')).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub(super) fn act(&self, words: &str) {
        self.xdotool(words);
    }

    pub(super) fn click(&self, [x, y]: [u32; 2]) {
        self.act(&format!("mousemove --window {{}} {x} {y} click 1"));
    }

    pub(super) fn log(&self) -> String {
        String::from_utf8_lossy(&self.sandbox.read("log")).into()
    }

    #[track_caller]
    pub(super) fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer left before {what}: {}", self.log());
            if let Some(found) = look(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}: {}", self.log());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub(super) fn wait_for_title(&mut self, is_it: impl Fn(&str) -> bool) {
        self.wait_for("the title", |desktop| is_it(&desktop.xdotool("getwindowname {}")).then_some(()));
    }

    #[track_caller]
    pub(super) fn wait_for_log(&mut self, text: &str) {
        self.wait_for(text, |desktop| desktop.log().contains(text).then_some(()));
    }

    #[track_caller]
    pub(super) fn wait_to_see(&mut self, what: &str, is_it: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        self.wait_for(what, |desktop| desktop.picture().filter(&is_it))
    }

    /// The same, doing something again and again. A drag or a scroll must last for several frames.
    #[track_caller]
    pub(super) fn wait_to_see_while(&mut self, action: &str, what: &str, is_it: impl Fn(&RgbaImage) -> bool) {
        self.wait_for(what, |desktop| {
            desktop.act(action);
            desktop.picture().filter(&is_it)
        });
    }

    fn picture(&self) -> Option<RgbaImage> {
        let xproto::GetGeometryReply { width, height, .. } =
            self.connection.get_geometry(self.window).ok()?.reply().ok()?;
        let image = self.connection.get_image(xproto::ImageFormat::Z_PIXMAP, self.window, 0, 0, width, height, !0);
        let bytes = image.ok()?.reply().ok()?.data;
        let pixels = bytes.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, u8::MAX]);
        RgbaImage::from_raw(width.into(), height.into(), pixels.collect())
    }

    /// Plays a file manager's part in the XDND protocol.
    pub(super) fn drop_file(&mut self, path: &Path) {
        let (x, target) = (&self.connection, self.window);
        let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (source, root, class) =
            (x.generate_id().unwrap(), x.setup().roots[0].root, xproto::WindowClass::INPUT_ONLY);
        x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).unwrap();
        x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        let [enter, position, drop, list, copy] =
            ["XdndEnter", "XdndPosition", "XdndDrop", "text/uri-list", "XdndActionCopy"].map(atom);
        let send = |x: &RustConnection, kind, data: [u32; 5]| {
            x.send_event(false, target, EventMask::NO_EVENT, ClientMessageEvent::new(32, target, kind, data)).unwrap();
            x.flush().unwrap();
        };
        send(x, enter, [source, 5 << 24, list, 0, 0]);
        send(x, position, [source, 0, 300 << 16 | 300, 0, copy]);

        let request = self.wait_for("a request for the file", |desktop| match desktop.connection.poll_for_event() {
            Ok(Some(Event::SelectionRequest(request))) => Some(request),
            _ => None,
        });
        let (x, uri) = (&self.connection, format!("file://{}\r\n", path.display()));
        let xproto::SelectionRequestEvent { time, requestor, selection, target: kind, property, .. } = request;
        x.change_property8(xproto::PropMode::REPLACE, requestor, property, kind, uri.as_bytes()).unwrap();
        let response_type = xproto::SELECTION_NOTIFY_EVENT;
        let answer = xproto::SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target: kind,
            property,
        };
        x.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
        send(x, drop, [source, 0, 0, 0, 0]);
    }

    /// The viewer must leave with success, which it does only if the validation layers were silent.
    pub(super) fn quit(mut self) -> String {
        self.act("windowfocus {} key ctrl+q");
        let start = Instant::now();
        while self.viewer.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the viewer stays: {}", self.log());
            std::thread::sleep(Duration::from_millis(100));
        }
        assert!(self.viewer.0.wait().unwrap().success(), "{}", self.log());
        self.log()
    }
}
