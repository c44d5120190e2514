//! Items as they were listed, before a question is put about them.

use rust_decimal::Decimal;

use super::amount::Notation;
use crate::error::{Error, Note, Result, fault};
use crate::io::strings::Strings;

pub(crate) const MAX_ITEMS: usize = 100_000;

pub(crate) fn too_many_items() -> Error {
    fault!("there are more than the limit of 100,000 items: use fewer")
}

/// Something that is known of each item, such as its type.
#[derive(Clone, Debug)]
pub(crate) struct ItemColumn {
    pub(crate) name: String,
    pub(crate) cells: Strings,
}

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) names: Strings,
    pub(crate) values: Option<Vec<Decimal>>,
    /// The values as they were written.
    pub(crate) amounts: Strings,
    /// Empty, or how many there are of each.
    pub(crate) copies: Vec<usize>,
    pub(crate) columns: Vec<ItemColumn>,
    /// For `cross`: each list's name, and how many of the names are its own.
    pub(crate) lists: Vec<(String, usize)>,
    /// The rules that came with the lists, as they would be typed.
    pub(crate) rules: Vec<String>,
    pub(crate) notes: Vec<Note>,
    /// How the values are written, or else the names.
    pub(crate) notation: Notation,
}

impl Listing {
    pub(crate) fn of(names: Strings) -> Self {
        Self { names, ..Self::default() }
    }

    /// Stops just past the most items that there may be.
    pub(crate) fn add_list(
        &mut self,
        name: &str,
        values: impl Iterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        let before = self.names.len();
        values.take(MAX_ITEMS + 1).for_each(|value| self.names.push(value.as_ref()));
        self.lists.push((name.to_owned(), self.names.len() - before));
        if self.names.len() > MAX_ITEMS { Err(too_many_items()) } else { Ok(()) }
    }
}
