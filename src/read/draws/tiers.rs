//! In 4D one draw has many numbers, each of which wins the prize of its tier.

use itertools::Itertools;

use super::cell::{Value, several};
use super::column::Sample;
use super::headers::{STARTER, names_a_tier, tier};
use crate::read::words::Words;
use crate::read::{ColumnGroup, ColumnList, Row, SAMPLE, WIDEST, commonest};

/// The first, second and third prizes, the starters and the consolations.
pub(crate) const TIERS: usize = 5;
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
    /// For a history of four digits.
    pub(super) fn find(sample: Sample, columns: &ColumnList, is_dated: bool) -> Option<Self> {
        let names = columns.0.iter().map(|cells| sample.frame.name(cells.first())).collect_vec();
        let count = |cells: &ColumnGroup, row: Row| match Value::in_group(cells, row) {
            Value::Other => several(row.get(cells.first()), None).map_or(0, |list| list.len()),
            value => value.number().iter().len(),
        };
        let counts =
            sample.rows.iter().map(|row| columns.0.iter().map(|it| count(it, row.0)).sum());
        let each_row = commonest(counts.filter(|&count: &usize| count > 0)).unwrap_or(1);
        if each_row == 1 && names.len() == 1 {
            let names_prizes = |&at: &usize| {
                let cells = sample.frame.body().take(SAMPLE).map(|row| row.get(at));
                let tiers = cells.unique().filter_map(tier).minmax().into_option();
                matches!(tiers, Some((0, STARTER..)))
            };
            return (0..WIDEST).filter(|_| is_dated).find(names_prizes).map(Self::OnRows);
        }
        let is_named = names.iter().filter(|name| names_a_tier(name)).count() >= names.len().min(2);
        let are_apart = names.iter().any(|name| Words::of(name).has("draw"));
        if !is_named && (are_apart || !USUAL.contains(&each_row)) {
            return None;
        } else if names.len() == 1 && tier(names[0]).is_none() {
            return Some(Self::InOneCell);
        }
        let mut before = 0;
        let of_column = |(at, name): (usize, &&str)| {
            before = match tier(name) {
                Some(tier) => tier,
                // A merged header stands over the first of its columns only.
                None if before >= STARTER && name.is_empty() && !names[0].is_empty() => before,
                None if names.len() <= TIERS => at as u8,
                None => by_place(at),
            };
            before
        };
        Some(Self::InColumns(names.iter().enumerate().map(of_column).collect()))
    }

    /// `column` counts among the columns of draws, and `within` among the numbers of its cell.
    pub(super) fn of(&self, row: Row, column: usize, within: usize) -> u8 {
        match self {
            Self::InColumns(tiers) => tiers[column],
            Self::InOneCell => by_place(within),
            Self::OnRows(column) => tier(row.get(*column)).unwrap_or(CONSOLATION),
        }
    }
}

/// Three prizes come first, then ten starters.
fn by_place(place: usize) -> u8 {
    match place {
        ..3 => place as u8,
        3..13 => STARTER,
        _ => CONSOLATION,
    }
}
