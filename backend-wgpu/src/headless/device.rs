//! Choosing an adapter, and opening its device.

use std::sync::{Arc, Mutex, PoisonError};

use throng_core::BackendError;
use throng_gpu::TinyTriangles;
use wgpu::{Backends, DeviceType, InstanceFlags};

use crate::gpu::OPTIONAL_FEATURES;

/// How a [`Headless`](crate::Headless) backend is set up. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeadlessOptions {
    /// An adapter's index, or part of its name in any case. `None` takes the best. `WGPU_BACKEND` chooses the API.
    pub device: Option<String>,
    /// Whether a software device, such as lavapipe, may be taken when none is named and there is no graphics card.
    pub software_fallback: bool,
    /// How many frames may be unfinished at once.
    pub frames_in_flight: usize,
    /// What draws far avatars.
    pub tiny_triangles: TinyTriangles,
    /// Whether to open the device with WebGPU's default limits and no optional feature.
    pub webgpu_defaults: bool,
}

impl Default for HeadlessOptions {
    fn default() -> Self {
        Self {
            device: None,
            software_fallback: true,
            frames_in_flight: 2,
            tiny_triangles: TinyTriangles::Auto,
            webgpu_defaults: false,
        }
    }
}

pub(super) struct Device {
    pub(super) handle: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first error since it was last taken.
    error: Arc<Mutex<Option<BackendError>>>,
}

impl Device {
    pub(super) fn new(options: &HeadlessOptions) -> Result<Self, BackendError> {
        let adapter = adapter(options)?;
        let mut descriptor = wgpu::DeviceDescriptor::default();
        if !options.webgpu_defaults {
            (descriptor.required_features, descriptor.required_limits) =
                (adapter.features() & OPTIONAL_FEATURES, adapter.limits());
        }
        let (handle, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| BackendError::Unsupported(format!("{}: {error}", adapter.get_info().name)))?;
        let error = Arc::<Mutex<Option<BackendError>>>::default();
        let [faults, losses] = [(); 2].map(|()| {
            let first = Arc::clone(&error);
            move |error| _ = first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error)
        });
        handle.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => faults(BackendError::OutOfMemory("a frame".into())),
            _ => faults(BackendError::Device(error.to_string())),
        }));
        handle.set_device_lost_callback(move |_, _| losses(BackendError::DeviceLost));
        Ok(Self { handle, queue, error })
    }

    /// Returns the first error that wgpu has reported since the last call.
    pub(super) fn check(&self) -> Result<(), BackendError> {
        self.error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    /// Waits for a submission, or for all.
    pub(super) fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), BackendError> {
        let waited = self.handle.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        self.check().and(waited.map(drop).map_err(|error| BackendError::Device(error.to_string())))
    }
}

fn adapter(options: &HeadlessOptions) -> Result<wgpu::Adapter, BackendError> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // wgpu checks indirect draws one at a time, which only Direct3D and a test of the default limits need.
    let checks_draws = cfg!(windows) || options.webgpu_defaults;
    descriptor.flags = if checks_draws { InstanceFlags::VALIDATION_INDIRECT_CALL } else { InstanceFlags::empty() };
    descriptor.backends = Backends::PRIMARY;
    let adapters = pollster::block_on(wgpu::Instance::new(descriptor.with_env()).enumerate_adapters(Backends::all()));
    let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let is_wanted = |(index, adapter): &(usize, wgpu::Adapter)| match &options.device {
        Some(wanted) => wanted
            .parse()
            .map_or_else(|_| names[*index].to_lowercase().contains(&wanted.to_lowercase()), |it: usize| it == *index),
        None => options.software_fallback || adapter.get_info().device_type != DeviceType::Cpu,
    };
    let rank = |(_, adapter): &(usize, wgpu::Adapter)| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    let best = adapters.into_iter().enumerate().filter(is_wanted).min_by_key(rank);
    best.map(|(_, adapter)| adapter).ok_or_else(|| {
        BackendError::Unsupported(match (&options.device, names.join(", ")) {
            _ if names.is_empty() => "wgpu finds no adapter".into(),
            (Some(wanted), all) => format!("no adapter is {wanted:?}; there are {all}"),
            (None, all) => format!("there is no graphics card, and a software device runs only when named: {all}"),
        })
    })
}
