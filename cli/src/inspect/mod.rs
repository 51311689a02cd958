//! `throng inspect`: what a model holds, or what a profile wears.

mod creator_limits;
mod humanoid;
mod materials;
mod model;
mod profile;
mod report;
mod rigging;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use throng_core::Category;

#[cfg(feature = "viewer")]
pub(crate) use self::model::Kind;
use self::model::ModelReport;
use self::profile::ProfileReport;
use self::report::Report;
use crate::options::{BadUsage, ContentOptions, Subject};
use crate::terminal;
use crate::words::a_few;

const EXAMPLES: &str = "\
Examples:
  throng inspect my_hat.glb --category hat --strict
  throng inspect me.json --content wardrobe/ --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A glTF, VRM, VRMA or BVH file, a wearable's zip, or a profile JSON file or wallet address
    #[arg(value_name = "MODEL|PROFILE")]
    subject: PathBuf,

    #[command(flatten)]
    content: ContentOptions,

    /// The category, such as hat, whose limits apply to the model [default: guessed]
    #[arg(long, value_name = "CATEGORY")]
    category: Option<Category>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Exit with 1 if a limit is passed, the model has a problem, or an item is missing
    #[arg(long)]
    strict: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let (content, subject) = (arguments.content.open()?, &arguments.subject);
    match Subject::of(subject) {
        Subject::Model => show(&ModelReport::new(&content, subject, arguments.category)?, arguments),
        Subject::Profile if arguments.category.is_some() => bail!(BadUsage("--category needs a model, not a profile")),
        Subject::Profile => {
            let report = ProfileReport::new(&content, subject)?;
            show(&report, arguments)?;
            ensure!(report.errors.is_empty(), "{}", a_few(&report.errors));
            Ok(())
        }
    }
}

fn show(report: &impl Report, arguments: &Arguments) -> Result<()> {
    if arguments.json {
        terminal::print_json(report)?;
    } else {
        report.lines().into_iter().try_for_each(terminal::print_line)?;
    }
    let findings = report.findings();
    ensure!(
        !arguments.strict || findings == 0,
        "{}: the strict check found {findings} to put right",
        arguments.subject.display()
    );
    Ok(())
}
