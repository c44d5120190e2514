//! Where the cursor stands in a list.

use serde::{Deserialize, Serialize};

use crate::generate::BigUint;
use crate::io::show::parse_whole;
use crate::named::stored_as_text;
use crate::query::Stretch;

/// How many rows come before a row. It is stored as text, because it may have any size.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rank(pub(crate) BigUint);

stored_as_text!(Rank, |rank: &Rank| rank.0.to_string(), |text: &str| {
    parse_whole(&text[..text.floor_char_boundary(10_000)]).map(Rank)
});

/// A rank beyond the list's end stands for its last row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Place {
    pub(crate) cursor: Rank,
    /// The other end of a range.
    pub(crate) anchor: Option<Rank>,
}

impl Place {
    pub(crate) fn new(cursor: BigUint, anchor: Option<BigUint>) -> Self {
        Self { cursor: Rank(cursor), anchor: anchor.map(Rank) }
    }

    /// On a stretch's first row, with the stretch marked if it has an end.
    pub(super) fn of(Stretch { skip, limit }: &Stretch) -> Self {
        let limit = limit.as_ref().filter(|limit| **limit != BigUint::ZERO);
        Self::new(skip.clone(), limit.map(|limit| skip + limit - 1u32))
    }
}
