//! The driver, and a backend that a test can tamper with.

use std::ops::Range;

use throng_conformance::{Candidate, CaseReport, Subject, Suite};
use throng_core::backend::{BackendInfo, SkinnedVertex};
use throng_core::{Backend, BackendError, Frame, OutputPixel, Picture, Readback};
use throng_cpu::CpuBackend;
use throng_test_kit::or_skip;
use throng_vulkan::{Headless, HeadlessOptions};

/// Options that name the best device, with validation on, if one opens with them.
pub(crate) fn driver() -> Option<HeadlessOptions> {
    let mut options = HeadlessOptions::default();
    (options.validation, options.frames_in_flight) = (true, 3);
    let headless = or_skip("a Vulkan driver and the validation layers", Headless::new(&options))?;
    options.device = Some(headless.info().device);
    Some(options)
}

pub(crate) fn run_case(name: &str, mut subject: Subject<'_>) -> CaseReport {
    let [case] = Suite::new().with_filter(name).run(&mut subject).cases.try_into().expect("one case has the name");
    case
}

/// The CPU backend, which gets each frame after `tamper` has changed it or made it an error.
pub(crate) fn tampered(tamper: impl Fn(&mut Frame) -> Result<(), BackendError> + Copy + 'static) -> Subject<'static> {
    Subject::new(move || {
        Ok(Wrapped::new(CpuBackend::new(), move |backend, frame| {
            let mut frame = frame.clone();
            tamper(&mut frame).and_then(|()| backend.execute(&frame))
        }))
    })
}

type Execute<B> = dyn FnMut(&mut B, &Frame) -> Result<(), BackendError>;

/// A backend with another `execute`, and with whatever a test wants it to report.
pub(crate) struct Wrapped<B> {
    inner: B,
    execute: Box<Execute<B>>,
    pub(crate) messages: Vec<String>,
    pub(crate) last_words: Vec<String>,
    /// How much its holdings grow each time they are asked for.
    pub(crate) leak: u64,
    pub(crate) is_exact: bool,
    held: u64,
}

impl<B> Wrapped<B> {
    pub(crate) fn new(inner: B, execute: impl FnMut(&mut B, &Frame) -> Result<(), BackendError> + 'static) -> Self {
        Self {
            inner,
            execute: Box::new(execute),
            messages: Vec::new(),
            last_words: Vec::new(),
            leak: 0,
            is_exact: true,
            held: 0,
        }
    }
}

impl<B> Backend for Wrapped<B> {
    fn execute(&mut self, frame: &Frame) -> Result<(), BackendError> {
        (self.execute)(&mut self.inner, frame)
    }
}

impl<B: Readback> Readback for Wrapped<B> {
    fn info(&self) -> BackendInfo {
        self.inner.info()
    }

    fn read_vertices(&mut self, range: Range<u32>) -> Result<Vec<SkinnedVertex>, BackendError> {
        self.inner.read_vertices(range)
    }

    fn read_picture(&mut self, view: usize) -> Result<Picture, BackendError> {
        self.inner.read_picture(view)
    }

    fn read_outputs(&mut self, view: usize) -> Result<Vec<OutputPixel>, BackendError> {
        self.inner.read_outputs(view)
    }
}

impl<B: Readback> Candidate for Wrapped<B> {
    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    fn holdings(&mut self) -> Result<Vec<(&'static str, u64)>, BackendError> {
        self.held += self.leak;
        Ok(vec![("buffers", self.held)])
    }

    fn close(self: Box<Self>) -> Vec<String> {
        self.last_words
    }
}
