//! The list of the ways that a hand or a range can end.

use rust_decimal::Decimal;

use super::hand::range_sizes;
use crate::cards::Deal;
use crate::cards::games::Game;
use crate::cards::odds::Odds;
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::show::grouped;
use crate::progress::Progress;
use crate::query::column::ColumnKind::{Number, Text};
use crate::query::column::{Cell, Column};
use crate::query::report::{Report, Row, fitted};

/// How many hands end with each result, in the order of the game's usual table. Its data are the
/// counts of every score and of every result, which a range does not have.
pub(crate) type OddsRows = Report<Option<(Odds, Vec<u64>)>>;

pub(super) fn odds_table(
    game: &dyn Game,
    deal: &Deal,
    size: usize,
    progress: &Progress,
) -> Result<OddsRows> {
    let (figures, counts) = if let Some(range) = deal.range() {
        (weighted_figures(&game.count_range(range, &deal.board, size, progress)?), None)
    } else {
        let odds = game.count(game.unfinished(deal, size)?, progress)?;
        let by_result = odds.by_result();
        let total = by_result.iter().sum();
        let figures = |&hands: &u64| [Cell::Whole(hands), Cell::Share(hands, total)];
        (by_result.iter().map(figures).collect(), Some((odds, by_result)))
    };
    let row = |result| [&[Cell::Text(game.result_name(result))], &figures[result][..]].concat();
    let rows: Vec<Row> = (0..figures.len()).map(|at| row(game.result_at(at))).collect();
    let hands = match &counts {
        Some((_, all)) => Column::new("hands", Number, grouped(all.iter().sum::<u64>()).len()),
        None => fitted(&rows, 1, "hands", Number),
    };
    let share = fitted(&rows, 2, "share", Number);
    let columns = vec![fitted(&rows, 0, "result", Text), hands.priority(2), share.priority(1)];
    Ok(Report { aside: range_sizes(deal), ..Report::of_rows(columns, rows, counts) })
}

fn weighted_figures(by_result: &[Decimal]) -> Vec<[Cell<'static>; 2]> {
    let total: Decimal = by_result.iter().sum();
    let places = by_result.iter().map(Decimal::scale).max().unwrap_or(0);
    let units = |mut hands: Decimal| {
        hands.rescale(places);
        BigUint::from(hands.mantissa().unsigned_abs())
    };
    let figures = |&hands: &Decimal| {
        let rounded = hands.round_dp(2).normalize();
        let decimals = rounded.fract().to_string();
        let shown = grouped(rounded.trunc()) + decimals.trim_start_matches('0');
        let exact = hands.normalize().to_string();
        [Cell::Phrased(exact, vec![shown]), Cell::Chance(units(hands), units(total))]
    };
    by_result.iter().map(figures).collect()
}
