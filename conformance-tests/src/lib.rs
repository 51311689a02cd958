//! Checks any Throng backend against the CPU reference.
//!
//! Implement [`Candidate`] for a backend, say how to open it in a [`Subject`], and run a [`Suite`] on that.
//!
//! ```
//! use throng_conformance::{Subject, Suite};
//! use throng_cpu::CpuBackend;
//!
//! let report = Suite::new().with_filter("influences/").run(&mut Subject::new(|| Ok(CpuBackend::new())));
//! assert!(report.passed(), "{report}");
//! ```

mod cases;
mod dice;
mod distance;
mod failure;
mod fixtures;
mod likeness;
mod oracle;
mod outputs;
mod report;
mod script;
mod subject;
mod suite;
mod trial;
mod vulkan;
mod wgpu;

pub use failure::Mismatch;
pub use report::{CaseReport, Report, Status};
pub use subject::{Candidate, Subject};
pub use suite::{ContentError, Suite};
