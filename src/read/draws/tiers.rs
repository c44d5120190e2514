//! In 4D one draw has many numbers, each of which wins the prize of its tier.

use itertools::Itertools;

use super::headers;
use crate::read::words::Words;
use crate::read::{ColumnList, Frame, Row, SAMPLE, WIDEST};

/// The first, second and third prizes, the starters and the consolations.
pub(crate) const TIERS: usize = 5;
const STARTER: u8 = 3;
const CONSOLATION: u8 = 4;
/// A row usually has 23 numbers, and some old ones a few more or fewer.
const USUAL: std::ops::RangeInclusive<usize> = 20..=26;

/// What tells the tier of a number.
pub(super) enum Tiers {
    /// The tier of each column of draws.
    InColumns(Vec<u8>),
    /// One cell lists them all, the first prize first.
    InOneCell,
    /// A row has one number, and this column names its prize.
    OnRows(usize),
}

impl Tiers {
    /// For a history of four digits, in which a row usually has `each_row` numbers.
    pub(super) fn find(
        frame: &Frame,
        columns: &ColumnList,
        each_row: usize,
        is_dated: bool,
    ) -> Option<Self> {
        let names = columns.0.iter().map(|cells| frame.name(cells.first())).collect_vec();
        let is_lesser = |name: &str| named(name) >= Some(STARTER);
        if each_row == 1 && names.len() == 1 {
            let rows = frame.body().take(SAMPLE).collect_vec();
            let names_prizes = |&column: &usize| {
                let cells =
                    || rows.iter().map(|row| row.get(column)).unique().take(USUAL.count() * 4);
                cells().any(is_lesser) && cells().any(|cell| named(cell) == Some(0))
            };
            return (0..WIDEST).filter(|_| is_dated).find(names_prizes).map(Self::OnRows);
        }
        // `1st draw` and `2nd draw` are separate draws, not tiers of one.
        let is_rank = |name: &&str| {
            headers::ranks_a_prize(name) || (named(name).is_some() && !Words::of(name).has("draw"))
        };
        let is_unnamed = !names.iter().any(|name| Words::of(name).has("draw"));
        if names.iter().filter(|name| is_rank(name)).count() < names.len().min(2)
            && !(is_unnamed && USUAL.contains(&each_row))
        {
            return None;
        } else if names.len() == 1 && named(names[0]).is_none() {
            return Some(Self::InOneCell);
        }
        let mut before = 0;
        let tier = |(at, name): (usize, &&str)| {
            before = match named(name) {
                Some(tier) => tier,
                // A merged header stands over the first of its columns only.
                None if before >= STARTER && name.is_empty() && !names[0].is_empty() => before,
                None if names.len() <= TIERS => at as u8,
                None => by_place(at as u32),
            };
            before
        };
        Some(Self::InColumns(names.iter().enumerate().map(tier).collect()))
    }

    pub(super) fn of(&self, row: Row, column: u32, within: u32) -> u8 {
        match self {
            Self::InColumns(tiers) => tiers[column as usize],
            Self::InOneCell => by_place(within),
            Self::OnRows(column) => named(row.get(*column)).unwrap_or(CONSOLATION),
        }
    }
}

/// Three prizes come first, then ten starters.
fn by_place(place: u32) -> u8 {
    match place {
        ..3 => place as u8,
        3..13 => STARTER,
        _ => CONSOLATION,
    }
}

fn named(name: &str) -> Option<u8> {
    let words = Words::of(name);
    let tiers = ["consolation", "starter special", "3rd third", "2nd second", "1st first"];
    let by_word = (0..TIERS as u8).rev().zip(tiers).find(|tier| words.has(tier.1));
    let by_number =
        || (0..3).zip(["1", "2", "3"]).find(|tier| words.has(tier.1) && words.has("prize"));
    by_word.or_else(by_number).map(|tier| tier.0)
}
