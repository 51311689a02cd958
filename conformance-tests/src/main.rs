//! Checks that a GPU skins exactly as the CPU reference does, and draws the same pictures.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
use throng_conformance::{Subject, Suite};
use throng_cpu::CpuBackend;
use throng_vulkan::{Headless, HeadlessOptions};

const FRAMES_IN_FLIGHT: usize = 3;

const EXAMPLES: &str = "\
Examples:
  throng-conformance                                  Check the best graphics card
  throng-conformance --device 1 --junit report.xml    Check the second device, for a CI system
  throng-conformance --backend cpu                    Check the CPU backend, whose digest every device must match
  throng-conformance --backend wgpu                   Check the wgpu backend
  throng-conformance --device llvmpipe                Check lavapipe: a software device runs only when named
  throng-conformance --content wearables --filter content/

The exit status is 0 only if every case passed. A missing device or an unsupported case is a failure.";

/// Checks that a GPU skins exactly as Throng's CPU reference does, and draws the same pictures.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    /// The backend to check [default: vulkan]
    #[arg(long, value_enum)]
    backend: Option<BackendChoice>,
    /// Part of a device's name, or its index; or `cpu` for the CPU backend [default: the best graphics card]
    #[arg(long, value_name = "NAME|INDEX")]
    device: Option<String>,
    /// Also check every glTF, GLB and VRM file in and below this folder
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The seed of the cases' random numbers
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Run only the case of this name, or else those whose names contain it; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Print the cases' names and run none
    #[arg(long)]
    list: bool,
    /// Write a JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where a picture mismatch writes both pictures and their difference
    #[arg(long, value_name = "DIR", default_value = "conformance-pictures")]
    pictures: PathBuf,
    /// Write the pictures that match too
    #[arg(long)]
    all_pictures: bool,
    /// Whether to run Vulkan's validation layers, with synchronisation checks; any message fails its case
    #[arg(long, value_enum, default_value_t = Validation::Auto)]
    validation: Validation,
    /// With --backend wgpu, keep to WebGPU's default limits and features
    #[arg(long)]
    webgpu_defaults: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Validation {
    /// If they are installed
    Auto,
    /// It is a failure if they are not installed
    On,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum BackendChoice {
    Vulkan,
    /// wgpu, on the API that it prefers or that WGPU_BACKEND names
    Wgpu,
    /// The CPU backend, whose digest every device must match
    Cpu,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.backend == Some(BackendChoice::Cpu) && arguments.device.is_some() {
        let cause = "--device names a Vulkan device, which --backend cpu does not use";
        Arguments::command().error(ErrorKind::ArgumentConflict, cause).exit();
    }
    if arguments.webgpu_defaults && arguments.backend != Some(BackendChoice::Wgpu) {
        Arguments::command().error(ErrorKind::ArgumentConflict, "--webgpu-defaults needs --backend wgpu").exit();
    }
    match run(&arguments) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Whether every case passed.
fn run(arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let (suite, mut subject) = (suite(arguments)?, subject(arguments));
    let names = suite.names(&subject);
    if names.is_empty() {
        return Err("no case matches the filter; --list shows their names".into());
    }
    // A reader that has left, such as `head`, must not cost the report files or the exit status.
    let print = |text: &dyn std::fmt::Display| _ = writeln!(io::stdout(), "{text}");
    if arguments.list {
        print(&names.join("\n"));
        return Ok(true);
    }
    check_outputs(arguments)?;
    let report = suite.run_with_progress(&mut subject, |case| print(case));
    print(&format_args!("\n{report}"));
    let json = arguments.json.as_ref().map(|path| report.write_json(path));
    let junit = arguments.junit.as_ref().map(|path| report.write_junit(path));
    let mut errors = json.into_iter().chain(junit).filter_map(Result::err);
    if let Some(error) = errors.find(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        return Err(error.into());
    }
    Ok(report.passed())
}

/// A report that cannot be written, or would replace another output, must not wait for the cases.
fn check_outputs(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let mut taken = Vec::from_iter(throng_files::destination(&arguments.pictures).map(|path| ("--pictures", path)));
    for (option, path) in [("--json", &arguments.json), ("--junit", &arguments.junit)] {
        let Some(path) = path else { continue };
        throng_files::check(path)?;
        let destination = throng_files::destination(path)?;
        if let Some((other, _)) = taken.iter().find(|(_, taken)| *taken == destination) {
            return Err(format!("{other} and {option} both name {}", path.display()).into());
        }
        taken.push((option, destination));
    }
    Ok(())
}

fn subject(arguments: &Arguments) -> Subject<'static> {
    let names_the_cpu = arguments.device.as_ref().is_some_and(|device| device.eq_ignore_ascii_case("cpu"));
    if arguments.backend.map_or(names_the_cpu, |backend| backend == BackendChoice::Cpu) {
        return Subject::new(|| Ok(CpuBackend::new()));
    }
    if arguments.backend == Some(BackendChoice::Wgpu) {
        let mut options = throng_wgpu::HeadlessOptions::default();
        (options.device, options.frames_in_flight) = (arguments.device.clone(), FRAMES_IN_FLIGHT);
        options.webgpu_defaults = arguments.webgpu_defaults;
        return Subject::wgpu(&options);
    }
    let mut options = HeadlessOptions::default();
    (options.device, options.frames_in_flight) = (arguments.device.clone(), FRAMES_IN_FLIGHT);
    options.validation = arguments.validation != Validation::Off;
    if arguments.validation == Validation::Auto && Headless::new(&options).is_err() {
        options.validation = false;
    }
    Subject::vulkan(&options)
}

fn suite(arguments: &Arguments) -> Result<Suite, Box<dyn Error>> {
    let device = arguments.device.iter().flat_map(|device| ["--device", device]);
    let backend: &[&str] = match arguments.backend {
        Some(BackendChoice::Cpu) => &["--backend", "cpu"],
        Some(BackendChoice::Wgpu) if arguments.webgpu_defaults => &["--backend", "wgpu", "--webgpu-defaults"],
        Some(BackendChoice::Wgpu) => &["--backend", "wgpu"],
        Some(BackendChoice::Vulkan) | None => &[],
    };
    let suite = Suite::new()
        .with_seed(arguments.seed)
        .with_picture_folder(&arguments.pictures)
        .with_all_pictures(arguments.all_pictures)
        .with_command(["throng-conformance"].into_iter().chain(backend.iter().copied()).chain(device));
    let suite = arguments.filter.iter().fold(suite, Suite::with_filter);
    Ok(arguments.content.iter().try_fold(suite, Suite::with_content)?)
}
