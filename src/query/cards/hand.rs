//! The lists about one hand: its score, what to keep, and a machine's return.

use itertools::Itertools;

use crate::cards::advice::{Choice, Detail};
use crate::cards::games::Game;
use crate::cards::machine::PayTable;
use crate::cards::{Card, Deal, Hand, Holding, Score};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::ratio::precise_percent;
use crate::io::show::quoted;
use crate::progress::Progress;
use crate::query::column::ColumnKind::{Cards, Number, Text};
use crate::query::column::{Cell, Column};
use crate::query::report::{Report, Row, fitted};

/// Where room is short, the cards after the fifth are left out.
pub(super) fn cards_column(name: &'static str, cards: usize) -> Column {
    let width = |cards: usize| (cards * 3).saturating_sub(1).max("none".len());
    Column::new(name, Cards, width(cards)).shrinking_to(width(5))
}

pub(super) fn score_column(longest: usize) -> Column {
    Column::new("score", Text, longest).shrinking_to(8).priority(1)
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
    let mut rows = vec![vec![Cell::cards(cards.to_vec()), result_cell(game, whole)]];
    for (subset, score) in game.earning(deal, whole) {
        let score = score_cell(game, score, &subset, deal);
        rows.push(vec![Cell::cards(subset), score]);
    }
    if let Some((card, words)) = game.tie_breaker(&cards) {
        rows.push(vec![Cell::cards([card]), Cell::text(words)]);
    }
    Ok(score_report(cards_column("cards", cards.len()), rows, ()))
}

/// The columns of rows that have some cards and their score.
pub(in crate::query) fn scored_columns(cards: Column, rows: &[Row]) -> Vec<Column> {
    vec![cards, score_column(rows.iter().map(|row| row[1].widest()).max().unwrap_or(0))]
}

/// Such rows, of which the first is the whole hand.
pub(in crate::query) fn score_report<T>(cards: Column, rows: Vec<Row>, data: T) -> Report<T> {
    let rounded = |row: &Row| row.iter().map(|cell| cell.rounded().into_owned()).collect_vec();
    let mut plain = rows.iter().map(rounded).collect_vec();
    // Plain text does not repeat the hand.
    plain[0].remove(0);
    let report = Report::of_rows(scored_columns(cards, &rows), rows, data);
    Report { best: 1, ..report.worded_as(plain) }
}

pub(crate) type ChoiceRows = Report<Choices>;

pub(crate) struct Choices {
    /// The choices that a player has, best first. There is at least one.
    pub(crate) ranked: Vec<Choice>,
    /// A few words on the best choice under the game's other switch.
    pub(crate) if_switched: Option<String>,
}

pub(super) fn choice_table(game: &dyn Game, hand: &Hand) -> ChoiceRows {
    let mut choices = game.choices(hand);
    choices.sort_by(|a, b| b.worth.compare(a.worth));
    let row = |choice: &Choice| choice.details.iter().map(|it| detail_cell(&it.1)).collect();
    let rows: Vec<Row> = choices.iter().map(row).collect();
    let Choice { details, worth, .. } = &choices[0];
    let column = |(at, (name, detail)): (usize, &(&'static str, Detail))| {
        let (kind, priority) = match (detail, &details[1].1) {
            (Detail::Word(_), _) => (Text, 0),
            // The picture of the hand already shows the kept cards, so their column can give way
            // when another lists the discards.
            (Detail::Cards(_), Detail::Cards(_)) if at == 0 => (Cards, 2),
            (Detail::Cards(_), _) => (Cards, 0),
            _ => (Number, u8::from(at + 1 < details.len())),
        };
        fitted(&rows, at, name, kind).priority(priority)
    };
    let columns = details.iter().enumerate().map(column).collect();
    let best = choices.partition_point(|choice| choice.worth.compare(*worth).is_eq());
    let data = Choices { ranked: choices, if_switched: game.best_if_switched(hand) };
    Report { best, ..Report::of_rows(columns, rows, data) }
}

fn detail_cell(detail: &Detail) -> Cell<'static> {
    match detail {
        Detail::Word(word) => Cell::text(word),
        Detail::Cards(cards) if cards.is_empty() => Cell::text("none"),
        Detail::Cards(cards) => Cell::cards(cards.clone()),
        Detail::Whole(number) => Cell::Whole(*number),
        Detail::Mean(mean, places) => Cell::Mean(*mean, *places),
    }
}

/// A machine's return as one row. Plain text gives only the percentage.
pub(super) fn return_table(table: &PayTable, progress: &Progress) -> Result<Report> {
    let (paid, bet) = table.payback(progress)?;
    let (paid, bet) = (BigUint::from(paid), BigUint::from(bet));
    let shown = vec![precise_percent(&paid, &bet)];
    let share = Cell::Phrased(Cell::Chance(paid, bet).in_full().into(), shown.clone());
    let rows = vec![vec![Cell::text(table.name()), share]];
    let columns =
        vec![fitted(&rows, 0, "pays", Text).priority(1), fitted(&rows, 1, "return", Number)];
    Ok(Report::of_rows(columns, rows, ()).worded(move |_| shown.clone()))
}
