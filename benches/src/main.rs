//! `throng-bench`: the scenes, baselines and ceilings behind `docs/performance.md`.

mod churn;
mod cpu;
mod crowd;
mod error;
mod festival;
mod gpu;
mod measure;
mod memory;
mod options;
mod pictures;
mod quality;
mod report;
mod skin;
mod square;
mod stadium;
mod start;
mod strangers;
mod variants;
mod wardrobe;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use throng_core::printable;

use crate::error::Fallible;
use crate::options::{Options, Scene};

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed, there is nowhere left to say so.
            _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Fallible<()> {
    pictures::check(options)?;
    if let Some(threads) = options.threads.or((options.scene == Scene::Festival).then_some(4)) {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let figures = match options.scene {
        Scene::Cpu => serde_json::to_value(cpu::run(options.content.as_deref())?),
        Scene::Skin => serde_json::to_value(skin::run(options)?),
        Scene::Crowd => serde_json::to_value(crowd::run(options)?),
        Scene::Festival => serde_json::to_value(festival::run(options)?),
        Scene::Churn => serde_json::to_value(churn::run(options)?),
        Scene::Strangers => serde_json::to_value(strangers::run(options)?),
        Scene::Stadium => serde_json::to_value(stadium::run(options)?),
        Scene::Start => serde_json::to_value(start::run(options)?),
        Scene::Quality => serde_json::to_value(quality::run(options)?),
    };
    Ok(report::print(&figures?, options.json)?)
}
