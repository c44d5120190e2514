//! The choices that make a list of a person's own items.

use serde::{Deserialize, Serialize};

use super::rows::ItemRows;
use super::set::ItemSet;
use crate::error::{Result, bail};
use crate::io::show::grouped;
use crate::named::named_enum;
use crate::query::resolver::{Cost, Resolver};

const MAX_ROW: usize = 1000;

named_enum! {
    pub(crate) enum Shape as "shape" {
        Choose = "choose": "Groups: order does not matter",
        Arrange = "arrange": "Arrangements: order matters",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemsSpec {
    pub(crate) items: ItemSet,
    pub(crate) shape: Shape,
    /// The items in a row.
    pub(crate) size: usize,
    /// Whether an item may be taken again.
    #[serde(default)]
    pub(crate) repeat: bool,
}

impl ItemsSpec {
    /// Groups of different items.
    pub(crate) fn choose(size: usize, items: ItemSet) -> Self {
        Self { items, shape: Shape::Choose, size, repeat: false }
    }

    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        let Self { size, repeat, shape, .. } = *self;
        let items = self.items.read(resolver)?;
        if size > MAX_ROW && (repeat || size <= items.len()) {
            bail!("a row has a limit of 1,000 items, not {}: choose fewer", grouped(size));
        }
        // Counting the rows of many equal items takes a table of long numbers.
        resolver.afford(Cost::Long.moment_or(items.counts.is_none() || items.len() <= 40))?;
        let ordered = shape == Shape::Arrange;
        Ok(ItemRows {
            items,
            set: self.items.clone(),
            k: size,
            spread: size.min(MAX_ROW),
            ordered,
            repeat,
        })
    }
}
