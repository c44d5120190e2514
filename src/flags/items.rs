//! `choose` and `arrange`.

use std::path::PathBuf;
use std::sync::Arc;

use super::line::CommandLine;
use super::list::{Browsable, ListCall};
use crate::error::{Result, bail};
use crate::query::items::{ItemSet, ItemsSpec, Shape};
use crate::query::{Input, Resolver, Spec};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo choose 3 As Ks Qs 7h 7d
  kombo choose 6 --range 1-49 --skip 999999 --limit 1
  kombo choose 5 --deck --sample 3 --seed 7")]
pub(super) struct ChooseFlags {
    /// Items in a row
    k: usize,
    #[command(flatten)]
    common: ItemFlags,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kombo arrange --chars MISSISSIPPI --count
  kombo arrange -k 4 --repeat --chars 01")]
pub(super) struct ArrangeFlags {
    /// Items in a row [default: all]
    #[arg(short)]
    k: Option<usize>,
    #[command(flatten)]
    common: ItemFlags,
}

#[derive(clap::Args)]
struct ItemFlags {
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

impl ChooseFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        self.common.call(Some(self.k), Shape::Choose, resolver)
    }
}

impl ArrangeFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        self.common.call(self.k, Shape::Arrange, resolver)
    }
}

impl ItemFlags {
    /// With no `size`, a row has every item.
    fn call(self, size: Option<usize>, shape: Shape, resolver: &Resolver) -> Result<ListCall> {
        let items = match (self.chars, self.range, self.from) {
            (Some(chars), ..) => ItemSet::Chars(chars),
            (_, Some(range), _) => ItemSet::Range(range),
            (.., Some(path)) => ItemSet::From(Input::named(&path)?),
            _ if self.deck => ItemSet::Deck,
            _ if self.items.is_empty() => bail!(
                "there are no items: list them, or use --chars, --range, --deck or --from (- for stdin)"
            ),
            _ => ItemSet::Words(Arc::new(self.items.iter().collect())),
        };
        let size = size.map_or_else(|| items.read(resolver).map(|items| items.len()), Ok)?;
        Ok(self.list.call(Spec::Items(ItemsSpec { items, shape, size, repeat: self.repeat })))
    }
}

pub(super) fn spell(spec: &ItemsSpec) -> CommandLine {
    let ItemsSpec { items, shape, size, repeat } = spec;
    let line = match shape {
        Shape::Choose => CommandLine::new(&[&"choose", size]),
        Shape::Arrange => CommandLine::new(&[&"arrange", &"-k", size]),
    };
    let line = match items {
        ItemSet::Words(words) => line.operands(words.iter()),
        ItemSet::Chars(text) => line.option("--chars", Some(text)),
        ItemSet::Range(range) => line.option("--range", Some(range)),
        ItemSet::Deck => line.switch("--deck", true),
        ItemSet::From(from) => line.reading(Some("--from"), "", Some(from)),
    };
    line.switch("--repeat", *repeat)
}
