//! `throng list`: the items that the content offers.

use anyhow::Result;
use serde::Serialize;
use throng_core::{AssetSource, BodyShape, Item};

use crate::options::ContentOptions;
use crate::table::section;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  throng list                       the built-in wardrobe; give a URN or its last part to --wear or --emote
  throng list --content wardrobe/ --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    content: ContentOptions,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    category: &'static str,
    urn: String,
    fits: Vec<&'static str>,
}

impl Entry {
    fn new(item: &Item) -> Self {
        let shapes = [(BodyShape::Male, "male"), (BodyShape::Female, "female")];
        Self {
            category: item.category().map_or("emote", |category| category.name()),
            urn: item.urn.to_string(),
            fits: shapes.into_iter().filter(|&(shape, _)| item.fits(shape)).map(|(_, name)| name).collect(),
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let catalog = arguments.content.open()?.source.catalog()?;
    let mut items: Vec<_> = catalog.iter().map(|item| Entry::new(item)).collect();
    items.sort();
    if arguments.json {
        return terminal::print_json(&serde_json::json!({"items": items}));
    }
    let row = |item: &Entry| [item.urn.clone(), item.fits.join(", ")];
    let categories = items.chunk_by(|a, b| a.category == b.category);
    let lines = categories.flat_map(|items| section(items[0].category, items.iter().map(row)));
    // Each section starts with a blank line.
    lines.skip(1).try_for_each(terminal::print_line)
}
