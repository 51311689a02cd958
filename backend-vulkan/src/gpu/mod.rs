//! The device, and thin wrappers that keep its objects alive for as long as a frame may use them.

mod arena;
mod device;
mod memory;
mod pipeline;
mod recorder;
mod stored_cache;
mod timer;

pub(crate) use self::arena::Arena;
pub(crate) use self::device::{Gpu, Object, Place, lock};
pub(crate) use self::memory::{Buffer, Image, ImageShape, Span};
pub(crate) use self::pipeline::{Kernel, ShaderModule, Specialisation};
pub(crate) use self::recorder::Recorder;
pub(crate) use self::timer::{Mark, Timer};
