//! `choose` and `arrange`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Next;
use super::list::Browsable;
use crate::error::{Result, bail};
use crate::query::Query;
use crate::query::items::{Items, ItemsQuery};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo choose 3 As Ks Qs 7h 7d
  kombo choose 6 --range 1-49 --skip 999999 --limit 1
  kombo choose 5 --deck --sample 3 --seed 7")]
pub(super) struct Choose {
    /// Items in a row
    k: usize,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo arrange --chars MISSISSIPPI --count
  kombo arrange -k 4 --repeat --chars 01")]
pub(super) struct Arrange {
    /// Items in a row [default: all]
    #[arg(short)]
    k: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// The items; put -- before them if one starts with a dash
    #[arg(group = "given", allow_negative_numbers = true)]
    items: Vec<String>,
    /// Each character is an item, and rows have no separator
    #[arg(long, group = "given", value_name = "TEXT", allow_hyphen_values = true)]
    chars: Option<String>,
    /// The whole numbers in a range, such as 1-49
    #[arg(long, group = "given", value_name = "A-B", allow_hyphen_values = true)]
    range: Option<String>,
    /// The 52 cards, from 2c to As
    #[arg(long, group = "given")]
    deck: bool,
    /// A file with an item a line; - for stdin
    #[arg(long, group = "given", value_name = "FILE")]
    from: Option<PathBuf>,
    /// An item may be taken again
    #[arg(long)]
    repeat: bool,
    #[command(flatten)]
    list: Browsable,
}

impl Choose {
    pub(super) fn run(self) -> Result<Next> {
        self.common.run(Some(self.k), false)
    }
}

impl Arrange {
    pub(super) fn run(self) -> Result<Next> {
        self.common.run(self.k, true)
    }
}

impl Common {
    fn run(self, k: Option<usize>, ordered: bool) -> Result<Next> {
        let (items, mut notes) = match (&self.chars, &self.range, &self.from) {
            (Some(chars), ..) => (Items::chars(chars)?, Vec::new()),
            (_, Some(range), _) => (Items::range(range)?, Vec::new()),
            (.., Some(path)) => Items::read(path)?,
            _ if self.deck => (Items::deck(), Vec::new()),
            _ if self.items.is_empty() => bail!(
                "there are no items: list them, or use --chars, --range, --deck or --from (- for stdin)"
            ),
            _ => (Items::words(self.items.iter().map(String::as_str))?, Vec::new()),
        };
        if items.len() == 1 && items.names().get(0).trim_matches(',').contains(',') {
            notes.push(
                "that is one item: put spaces between items, or in a file a line for each".into(),
            );
        }
        let k = k.unwrap_or(items.len());
        let query = ItemsQuery::new(Arc::new(items), k, ordered, self.repeat)?;
        self.list.deliver(&query, Query::Items(query.clone()), &notes)
    }
}
