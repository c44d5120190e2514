//! The list of the ways that a hand or a range can end.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::tables::range_sizes;
use crate::cards::Deal;
use crate::cards::games::GameRef;
use crate::cards::odds::Odds;
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::show::grouped;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::source::RowSource;

/// How many hands end with each result, in the order of the game's usual table.
pub(crate) struct OddsRows {
    game: GameRef,
    /// Each result's hands, and their share.
    figures: Vec<[Cell<'static>; 2]>,
    /// The width of the number of all hands.
    width: usize,
    /// The count of every score, and of every result. A range has neither.
    pub(crate) counts: Option<(Odds, Vec<u64>)>,
    range_size: Option<String>,
}

impl OddsRows {
    pub(super) fn new(
        game: GameRef,
        deal: &Deal,
        size: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let (figures, width, counts) = if let Some(range) = deal.range() {
            let by_result = game.count_range(range, &deal.board, size, progress)?;
            let figures = weighted_figures(&by_result);
            let width = figures.iter().map(|[hands, _]| hands.widest()).max().unwrap_or(0);
            (figures, width, None)
        } else {
            let odds = game.count(game.unfinished(deal, size)?, progress)?;
            let (by_result, total) = (odds.by_result(), odds.total());
            let figures = |&hands: &u64| [Cell::Whole(hands), Cell::Share(hands, total)];
            (by_result.iter().map(figures).collect(), grouped(total).len(), Some((odds, by_result)))
        };
        Ok(Self { game, figures, width, counts, range_size: range_sizes(deal) })
    }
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
    by_result.iter().map(figures).collect_vec()
}

impl Rows for OddsRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.figures.len())
    }

    fn columns(&self) -> Vec<Column> {
        let names = (0..self.figures.len()).map(|result| self.game.result_name(result).len());
        let shares = self.figures.iter().map(|[_, share]| share.widest());
        vec![
            Column::new("result", ColumnKind::Text, names.max().unwrap_or(0)),
            Column::new("hands", ColumnKind::Number, self.width).priority(2),
            Column::new("share", ColumnKind::Number, shares.max().unwrap_or(0)).priority(1),
        ]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let result = self.game.result_at(row[0]);
        let [hands, share] = self.figures[result].clone();
        vec![Cell::Text(self.game.result_name(result)), hands, share]
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn aside(&self) -> Option<String> {
        self.range_size.clone()
    }
}
