//! How an estimate is labelled.

use super::column::ColumnKind::Number;
use super::column::{Cell, Column};
use crate::error::{Note, Setting};
use crate::generate::BigUint;
use crate::io::show::counted;

/// `±0.07%`, rounded up.
pub(super) fn plus_or_minus(margin: f64) -> String {
    format!("±{:.2}%", (margin * 1e4).ceil() / 100.0)
}

/// Only an estimate has this column, so that no file of one can pass for exact.
pub(super) fn margin_column() -> Column {
    Column::new("margin", Number, "±0.07%".chars().count()).priority(5)
}

/// A margin as a share of 1, like the figure beside it, and rounded up.
pub(super) fn margin_cell(margin: f64) -> Cell<'static> {
    Cell::Phrased(format!("{:.6}", (margin * 1e6).ceil() / 1e6), vec![plus_or_minus(margin)])
}

pub(super) fn caveat(deals: BigUint, margin: f64) -> Note {
    let (deals, margin) = (counted(deals, "random deal"), plus_or_minus(margin));
    let text = format!(
        "an estimate from {deals}, with a margin of error of {margin} at 95% confidence; for exact figures, which take longer, count every deal"
    );
    Note { setting: Some(Setting::Exact), ..text.into() }
}
