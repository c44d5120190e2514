//! The lists about one hand: its score, what to keep, and a machine's return.

use itertools::Itertools;

use crate::cards::advice::{Course, Detail};
use crate::cards::games::Game;
use crate::cards::machine::PayTable;
use crate::cards::{Card, Deal, Hand, Holding, Score};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::ratio::precise_percent;
use crate::io::show::quoted;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::report::Report;
use crate::query::rows::Rows;
use crate::source::RowSource;

/// Where room is short, the cards after the fifth are left out.
pub(super) fn cards_column(name: &'static str, cards: usize) -> Column {
    let width = |cards: usize| (cards * 3).saturating_sub(1).max("none".len());
    Column::new(name, ColumnKind::Cards, width(cards)).shrinking_to(width(5))
}

pub(super) fn score_column(longest: usize) -> Column {
    Column::new("score", ColumnKind::Text, longest).shrinking_to(8).priority(1)
}

/// A cell with the name of a result. The screen shows a fuller phrase where there is room.
pub(super) fn result_cell(game: &dyn Game, score: Score) -> Cell<'static> {
    Cell::Phrased(game.result_name(score.result()).into(), game.phrases(score))
}

pub(super) fn score_cell(
    game: &dyn Game,
    score: Score,
    subset: &[Card],
    deal: &Deal,
) -> Cell<'static> {
    match game.describe(score, subset, deal) {
        text if text == game.result_name(score.result()) => result_cell(game, score),
        text => Cell::text(text),
    }
}

/// How many hands each range has, without those that need a card that is out.
pub(super) fn range_sizes(deal: &Deal) -> Option<String> {
    let ranges = deal.players.iter().filter_map(Holding::range);
    let sizes = ranges
        .map(|range| format!("{} has {}", quoted(&range.to_string()), range.size(deal.seen())));
    Some(sizes.unique().join("; ")).filter(|sizes| !sizes.is_empty())
}

/// The whole hand with its result, then the subsets that earn it, and any card that breaks a tie.
pub(super) fn score_table(game: &dyn Game, deal: &Deal) -> Result<Report> {
    let (whole, cards) = (game.result_of(deal)?, deal.cards());
    let parts = game.earning(deal, whole).into_iter().map(|(subset, score)| {
        let score = score_cell(game, score, &subset, deal);
        vec![Cell::Cards(subset), score]
    });
    let first = vec![Cell::Cards(cards.to_vec()), result_cell(game, whole)];
    let decider = game.decider(&cards);
    let decider = decider.map(|(card, words)| vec![Cell::Cards(vec![card]), Cell::text(words)]);
    let lines = [first].into_iter().chain(parts).chain(decider).collect_vec();
    let longest = lines.iter().map(|line| line[1].widest()).max().unwrap_or(0);
    let columns = vec![cards_column("cards", cards.len()), score_column(longest)];
    let words =
        lines.iter().map(|line| line.iter().map(|cell| cell.in_full().into()).collect_vec());
    let words: Vec<Vec<String>> = words.collect();
    let report = Report::new(columns, "\t", lines.len(), move |row| lines[row].clone());
    Ok(report.starring(1).worded(move |row| words[row][usize::from(row == 0)..].to_vec()))
}

/// The choices that a player has, best first. There is at least one.
pub(crate) struct ChoiceRows {
    choices: Vec<Course>,
    /// A few words on the best choice under the game's other switch.
    pub(crate) otherwise: Option<String>,
}

impl ChoiceRows {
    pub(super) fn new(game: &dyn Game, hand: &Hand) -> Self {
        Self { choices: game.ranked_choices(hand), otherwise: game.otherwise(hand) }
    }

    pub(crate) fn choice(&self, row: &[usize]) -> &Course {
        &self.choices[row[0]]
    }
}

fn detail_cell(detail: &Detail) -> Cell<'static> {
    match detail {
        Detail::Word(word) => Cell::text(word),
        Detail::Cards(cards) if cards.is_empty() => Cell::text("none"),
        Detail::Cards(cards) => Cell::Cards(cards.clone()),
        Detail::Whole(number) => Cell::Whole(*number),
        Detail::Mean(mean, places) => Cell::Mean(*mean, *places),
    }
}

impl Rows for ChoiceRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.choices.len())
    }

    fn columns(&self) -> Vec<Column> {
        let details = &self.choices[0].details;
        let column = |(at, (name, detail)): (usize, &(&'static str, Detail))| {
            let widths =
                self.choices.iter().map(|choice| detail_cell(&choice.details[at].1).widest());
            let width = widths.max().unwrap_or(0);
            // The picture of the hand already shows the kept cards, so their column can give way
            // when another lists the discards.
            let is_shown_anyway = at == 0 && matches!(details[1].1, Detail::Cards(_));
            match detail {
                Detail::Word(_) => Column::new(*name, ColumnKind::Text, width),
                Detail::Cards(_) if is_shown_anyway => {
                    Column::new(*name, ColumnKind::Cards, width).priority(2)
                }
                Detail::Cards(_) => Column::new(*name, ColumnKind::Cards, width),
                _ => Column::new(*name, ColumnKind::Number, width)
                    .priority(u8::from(at + 1 < details.len())),
            }
        };
        details.iter().enumerate().map(column).collect()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        self.choice(row).details.iter().map(|detail| detail_cell(&detail.1)).collect()
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn is_best(&self, row: &[usize]) -> bool {
        self.choice(row).worth.compare(self.choices[0].worth).is_eq()
    }
}

/// A machine's return as one row. Plain text gives only the percentage.
pub(super) fn return_table(table: &PayTable, progress: &Progress) -> Result<Report> {
    let (paid, bet) = table.payback(progress)?;
    let (paid, bet, name) = (BigUint::from(paid), BigUint::from(bet), table.name());
    let shown = precise_percent(&paid, &bet);
    let columns = vec![
        Column::new("pays", ColumnKind::Text, name.len()).priority(1),
        Column::new("return", ColumnKind::Number, shown.len()),
    ];
    let share = Cell::Chance(paid, bet).in_full().into();
    let cells = vec![Cell::text(name), Cell::Phrased(share, vec![shown.clone()])];
    Ok(Report::new(columns, "\t", 1, move |_| cells.clone()).worded(move |_| vec![shown.clone()]))
}
