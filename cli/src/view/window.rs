//! The window, its events and its frame loop.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::arguments::Arguments;
use super::overlays::Screen;
use super::renderer::{Overlay, Renderer};
use super::viewer::Viewer;
use super::{panel, theme};

/// How often a window that cannot be seen asks whether that is still so.
const NAP: Duration = Duration::from_millis(200);

pub(super) fn connect() -> Result<EventLoop<()>> {
    match EventLoop::new() {
        Ok(events) => Ok(events),
        Err(error) => {
            // winit puts a line of its own source before the cause.
            let text = error.to_string();
            let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause).trim_end_matches('.');
            bail!("there is no display to open a window on ({cause}); `throng render` needs none")
        }
    }
}

pub(super) fn run(events: EventLoop<()>, viewer: Viewer, arguments: &Arguments) -> Result<()> {
    let mut application = Application { viewer, arguments, open: None, result: Ok(()) };
    events.run_app(&mut application).context("the display went away")?;
    application.result
}

struct Application<'a> {
    viewer: Viewer,
    arguments: &'a Arguments,
    open: Option<OpenWindow>,
    result: Result<()>,
}

struct OpenWindow {
    /// Before the window, which must outlive it.
    renderer: Renderer,
    input: egui_winit::State,
    window: Window,
    title: String,
    is_occluded: bool,
    last_frame: Instant,
}

impl Application<'_> {
    /// Keeps the first error, and leaves.
    fn check(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let result = OpenWindow::new(events, self.arguments).map(|open| self.open = Some(open));
            self.check(events, result);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        _ = open.input.on_window_event(&open.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(is_occluded) => open.is_occluded = is_occluded,
            WindowEvent::DroppedFile(ref path) => self.viewer.try_on(path),
            WindowEvent::RedrawRequested => {
                let result = open.draw(events, &mut self.viewer);
                self.check(events, result);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some(open) = self.open.as_ref().filter(|open| !events.exiting() && open.is_shown()) {
            open.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::wait_duration(NAP));
    }

    /// The surface must go while the connection to the display is still there.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        if let Some(OpenWindow { renderer, window: _window, .. }) = self.open.take() {
            self.check(events, renderer.close());
        }
    }
}

impl OpenWindow {
    fn new(events: &ActiveEventLoop, arguments: &Arguments) -> Result<Self> {
        let size = LogicalSize::<u32>::from(arguments.size);
        let attributes = Window::default_attributes().with_title("Throng").with_inner_size(size);
        let window = events.create_window(attributes).context("cannot open a window")?;
        // SAFETY: the window is dropped after the renderer.
        let renderer = unsafe { Renderer::new(&window, &arguments.device)? };
        let context = egui::Context::default();
        theme::set_style(&context);
        // A click spans two frames, however slow they are.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        let input = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, None);
        Ok(Self { renderer, input, window, title: String::new(), is_occluded: false, last_frame: Instant::now() })
    }

    fn is_shown(&self) -> bool {
        let size = self.window.inner_size();
        !self.is_occluded && self.window.is_minimized() != Some(true) && size.width > 0 && size.height > 0
    }

    fn draw(&mut self, events: &ActiveEventLoop, viewer: &mut Viewer) -> Result<()> {
        // The image comes first, so that the crowd never makes a frame that the backend misses.
        let Some(image) = self.renderer.acquire(self.window.inner_size().into())? else { return Ok(()) };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();

        let context = self.input.egui_ctx().clone();
        let mut viewport_rect = egui::Rect::ZERO;
        let mut input = self.input.take_egui_input(&self.window);
        self.input.egui_input_mut().events = postpone_clicks(&mut input.events);
        let output = context.run_ui(input, |ui| viewport_rect = panel::show(ui, viewer));
        self.input.handle_platform_output(&self.window, output.platform_output);
        if output.viewport_output.values().any(|viewport| viewport.commands.contains(&egui::ViewportCommand::Close)) {
            events.exit();
        }
        let scale = output.pixels_per_point;

        let size = [0, 1].map(|axis| ((viewport_rect.max[axis] * scale).ceil() as u32).clamp(1, image.size[axis]));
        let ring = viewer.avatars.selected_position();
        let screen = Screen { view: viewer.update(elapsed, size)?, room: viewport_rect };
        // These follow the update, or they would lag a frame behind their avatars.
        let marks = viewer.overlays.shapes(&context, screen, &viewer.avatars.crowd, viewer.avatars.places());
        let marks = marks.into_iter().map(|shape| egui::epaint::ClippedShape { clip_rect: viewport_rect, shape });
        let shapes = context.tessellate(marks.chain(output.shapes).collect(), scale);
        let overlay = Overlay { shapes, textures: output.textures_delta, scale };
        self.window.pre_present_notify();
        self.renderer.draw(image, &viewer.avatars.crowd.frame(), ring, overlay)?;
        viewer.finish_frame(elapsed, self.renderer.stats());

        let title = viewer.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}

/// Takes the events that follow a press or a release, for the next frame. Sliders miss a click that fits in one.
fn postpone_clicks(events: &mut Vec<egui::Event>) -> Vec<egui::Event> {
    let is_button = |event: &egui::Event| matches!(event, egui::Event::PointerButton { .. });
    events.split_off(events.iter().position(is_button).map_or(events.len(), |first| first + 1))
}
