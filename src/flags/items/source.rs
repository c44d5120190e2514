//! The flags that give items, their values and their copies. `wheel` takes the items too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Result, bail};
use crate::flags::cover::open_beside;
use crate::flags::files::FileFlags;
use crate::flags::words;
use crate::io::show::quoted;
use crate::items::{ItemSet, ItemsSpec, Shape, Sizes, TypedItems, split_values};
use crate::read::input::Input;
use crate::read::items::TableColumns;

#[derive(clap::Args)]
pub(in crate::flags) struct SourceFlags {
    /// The items, where 1-9 stands for nine numbers; put -- before them if one starts with a dash
    #[arg(allow_negative_numbers = true)]
    pub(in crate::flags) items: Vec<String>,
    /// Each character is an item, and rows have no separator
    #[arg(long, group = "items_from", value_name = "TEXT", allow_hyphen_values = true)]
    chars: Option<String>,
    /// The whole numbers in a range, such as 1-49
    #[arg(long, group = "items_from", value_name = "A-B", allow_hyphen_values = true)]
    range: Option<String>,
    /// The 52 cards, from 2c to As
    #[arg(long, group = "items_from")]
    deck: bool,
    /// A file with an item a line, or a table; - for stdin
    #[arg(long, group = "items_from", value_name = "FILE")]
    from: Option<PathBuf>,
    /// The column of --from that has the items: a name, a number from 1, or lines for whole lines
    #[arg(long, value_name = "COLUMN")]
    item: Option<String>,
    #[command(flatten)]
    files: FileFlags<false>,
}

#[derive(clap::Args)]
pub(super) struct ValueFlags {
    /// The column of --from that has the items' values
    #[arg(long, value_name = "COLUMN")]
    value: Option<String>,
    /// A value for each item, such as 3,5,8, or by name or rank, such as A=4,K=3 [default: an item that is a number is its own]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "value")]
    values: Option<String>,
}

// For the shapes whose rows take some of the items.
#[derive(clap::Args)]
pub(super) struct TakingFlags {
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    values: ValueFlags,
    /// How many there are of each item, such as 4,56, or one number for all, or their column in --from
    #[arg(long, value_name = "LIST")]
    copies: Option<String>,
    /// An item may be taken again
    #[arg(long)]
    repeat: bool,
}

impl SourceFlags {
    pub(in crate::flags) fn open_beside(&mut self, path: Option<&Path>) -> Result<Option<Input>> {
        open_beside(self.from.as_deref(), &mut self.files, path)
    }

    /// The flag that gives the items, if one does.
    fn flag(&self) -> Option<&'static str> {
        let flags = [
            ("--chars", self.chars.is_some()),
            ("--range", self.range.is_some()),
            ("--deck", self.deck),
            ("--from", self.from.is_some()),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }

    /// Puts the items into a spec that has everything else.
    pub(in crate::flags) fn spec(self, mut spec: ItemsSpec) -> Result<ItemsSpec> {
        if let Some((flag, word)) = self.flag().zip(self.items.first()) {
            let cure = match spec.shape {
                _ if ["and", "or"].contains(&word.as_str()) => {
                    "; put quotes around a whole rule that joins others"
                }
                _ if words::is_rule(word) => "; a rule needs its own --keep or --drop",
                Shape::Split => "; a size goes after --size, and a number of groups after --teams",
                _ => "",
            };
            bail!(
                "{flag} gives the items, so {} cannot be one too: leave one of them out{cure}",
                quoted(word)
            );
        } else if self.from.is_none() {
            self.files.refuse_unused("--from FILE")?;
        }
        spec.columns.item = self.item;
        spec.items = match (self.chars, self.range, self.from) {
            (.., Some(path)) => ItemSet::From(self.files.open(&path)?),
            _ if !spec.columns.is_empty() => {
                bail!(
                    "--item and --value name columns of a table: add --from FILE, or give values with --values"
                )
            }
            (Some(chars), ..) => ItemSet::Chars(chars),
            (_, Some(range), _) => ItemSet::Range(range),
            _ if self.deck => ItemSet::Deck,
            _ if self.items.is_empty() => bail!(
                "there are no items: list them, or use --chars, --range, --deck or --from (- for stdin)"
            ),
            _ => {
                words::refuse_ambiguous(&self.items, &spec)?;
                let typed = TypedItems::of_arguments(&self.items)?;
                if spec.values.len() == 0 {
                    spec.values = typed.values;
                }
                typed.items
            }
        };
        Ok(spec)
    }
}

/// A spec that is still to be given its items.
pub(in crate::flags) fn unfilled(shape: Shape, size: Sizes) -> ItemsSpec {
    ItemsSpec { shape, ..ItemsSpec::choose(size, ItemSet::Deck) }
}

impl ValueFlags {
    pub(super) fn spec(self, shape: Shape, size: Sizes) -> ItemsSpec {
        ItemsSpec {
            columns: TableColumns { value: self.value, ..TableColumns::default() },
            values: Arc::new(split_values(&self.values.unwrap_or_default())),
            ..unfilled(shape, size)
        }
    }
}

impl TakingFlags {
    /// Takes a size off the start of the items, if their first word is one.
    pub(super) fn take_leading_size(&mut self) -> Result<Option<Sizes>> {
        let (source, has_more) = (&mut self.source, self.repeat || self.copies.is_some());
        let size = words::leading_size(&source.items, source.flag().is_some(), has_more)?;
        source.items.drain(..size.iter().len());
        Ok(size)
    }

    pub(super) fn spec(self, shape: Shape, size: Sizes) -> Result<ItemsSpec> {
        let mut spec = ItemsSpec { repeat: self.repeat, ..self.values.spec(shape, size) };
        spec.set_copies(&self.copies.unwrap_or_default(), self.source.from.is_some())?;
        self.source.spec(spec)
    }
}
