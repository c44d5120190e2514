//! The lists about the subsets of one deal: all of them, or those that earn its score.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::card::Face;
use crate::error::Result;
use crate::game::{Game, Judge, Outcome, parted};
use crate::generate::BigUint;
use crate::items::ItemRule;
use crate::progress::Progress;
use crate::query::cards::{SubsetOptions, score_report, scored_columns};
use crate::query::column::ColumnKind::Cards;
use crate::query::column::{Cell, Column};
use crate::query::report::{Report, Row, fitted};
use crate::query::rows::{Rows, first_where};
use crate::source::{RowSource, RowTest};

pub(super) fn cards_column(rows: &[Row], at: usize, name: &'static str, least: usize) -> Column {
    let short = |row: &Row| match &row[at] {
        Cell::Cards(cards) => {
            cards.iter().map(|card| card.shown(true).concat()).join(Face::gap(cards)).width()
        }
        other => other.widest(),
    };
    fitted(rows, at, name, Cards).shrinking_to(rows.iter().map(short).max().unwrap_or(0).min(least))
}

fn subset_column(rows: &[Row]) -> Column {
    cards_column(rows, 0, "cards", 17)
}

/// Some of a deal's cards, and the hands that they make.
struct Subset {
    cards: Vec<usize>,
    hands: Vec<usize>,
}

/// The subsets of these sizes. `judged` has the deal's cards as they are to be judged.
fn subsets(
    judge: &mut Judge,
    [cards, judged]: [&[usize]; 2],
    sizes: impl Iterator<Item = usize>,
) -> Vec<Subset> {
    let subset = |places: Vec<usize>| {
        let (own, others) = parted(judged, &places);
        Subset {
            cards: places.iter().map(|&at| cards[at]).collect(),
            hands: judge.hands_of(&own, &others),
        }
    };
    sizes.flat_map(|size| (0..cards.len()).combinations(size)).map(subset).collect()
}

impl Subset {
    /// None if it makes no hand.
    fn worth(&self, game: &Game) -> Option<Outcome> {
        let worth = |&hand: &usize| match game.is_total() {
            true => game.design.hands[hand].points.unwrap_or(0),
            false => game.outcome_of(hand),
        };
        self.hands.iter().map(worth).sum1()
    }

    fn row(&self, game: &Game) -> Row {
        let name = |&hand: &usize| match &game.design.hands[hand] {
            hand if game.is_total() => format!("{} {}", hand.name, hand.points.unwrap_or(0)),
            hand => hand.name.clone(),
        };
        let score = self.hands.first().map(|_| Cell::text(self.hands.iter().map(name).join(", ")));
        vec![Cell::Cards(game.deck.faces(&self.cards)), score.unwrap_or(Cell::Empty)]
    }
}

pub(crate) type ScoreRows = Report<Outcome>;

/// The whole deal with its result, then the subsets that earn it, and what each joker stands for.
pub(super) fn score_table(
    game: &Game,
    cards: Vec<usize>,
    progress: &Progress,
) -> Result<ScoreRows> {
    let mut judge = Judge::new(game, progress);
    let (outcome, judged) = (judge.outcome(&cards)?, judge.stood_for(&cards)?);
    let mut rows =
        vec![vec![Cell::Cards(game.deck.faces(&cards)), Cell::text(game.name_of(outcome))]];
    let all = subsets(&mut judge, [&cards, &judged], 1..=cards.len());
    let earns =
        |subset: &&Subset| subset.worth(game).is_some_and(|it| game.is_total() || it == outcome);
    rows.extend(all.iter().filter(earns).map(|subset| subset.row(game)));
    let has_earned = rows.len() > 1;
    let jokers = cards.iter().zip(&judged).filter(|(card, judged)| has_earned && card != judged);
    rows.extend(jokers.map(|(&joker, &card)| {
        vec![
            Cell::Cards(game.deck.faces(&[joker])),
            Cell::text(format!("as {}", game.deck.face(card))),
        ]
    }));
    Ok(score_report(subset_column(&rows), rows, outcome))
}

pub(super) struct ScoredSubsets {
    game: Arc<Game>,
    subsets: Vec<Subset>,
    columns: Vec<Column>,
    /// The worth of the best subsets.
    best: Option<Outcome>,
}

impl ScoredSubsets {
    pub(super) fn new(
        game: Arc<Game>,
        cards: Vec<usize>,
        SubsetOptions { size, sorted, only_scoring }: SubsetOptions,
        rules: &[ItemRule],
        progress: &Progress,
    ) -> Result<Self> {
        let mut judge = Judge::new(&game, progress);
        // In a total a joker is one card throughout. Otherwise it serves each subset as best it can.
        let judged = if game.is_total() { judge.stood_for(&cards)? } else { cards.clone() };
        let sizes = size.map_or_else(|| game.design.subset_sizes(), |size| vec![size]);
        let sizes = sizes.into_iter().filter(|&size| size <= cards.len());
        let mut subsets = subsets(&mut judge, [&cards, &judged], sizes);
        let mut passes = judge.sieve(rules)?;
        subsets.retain(|it| (!only_scoring || !it.hands.is_empty()) && passes(&it.cards));
        drop(passes);
        progress.check()?;
        if sorted {
            subsets.sort_by_key(|subset| Reverse(subset.worth(&game)));
        }
        let rows = subsets.iter().map(|subset| subset.row(&game)).collect_vec();
        let columns = scored_columns(subset_column(&rows), &rows);
        let best = subsets.iter().filter_map(|subset| subset.worth(&game)).max();
        Ok(Self { game, subsets, columns, best })
    }

    /// The cards that a text names, in the deck's order.
    fn named(&self, text: &str) -> Result<Vec<usize>> {
        Ok(self.game.parse_cards(text)?.into_iter().sorted().collect())
    }
}

impl Rows for ScoredSubsets {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.subsets.len())
    }

    fn columns(&self) -> Vec<Column> {
        self.columns.clone()
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        self.subsets[row[0]].row(&self.game)
    }

    fn separator(&self) -> &'static str {
        self.game.deck.gap()
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.game.deck.names(&self.subsets[row[0]].cards).iter().for_each(|name| each(name));
    }

    /// In a total, every subset that scores counts.
    fn is_best(&self, row: &[usize]) -> bool {
        let worth = self.subsets[row[0]].worth(&self.game);
        worth.is_some() && (self.game.is_total() || worth == self.best)
    }

    fn first_best(&self) -> Option<usize> {
        (0..self.subsets.len()).find(|&row| self.is_best(&[row]))
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        let wanted = self.named(text)?;
        first_where(self, text, progress, |row| {
            self.subsets[row[0]].cards.iter().sorted().eq(&wanted)
        })
    }

    fn holding(&self, text: &str) -> Option<RowTest> {
        let wanted = self.named(text).ok()?.into_iter().counts();
        let holds = |subset: &Subset| {
            wanted
                .iter()
                .all(|(card, &times)| subset.cards.iter().filter(|&it| it == card).count() >= times)
        };
        let rows = self.subsets.iter().map(holds).collect_vec();
        Some(Box::new(move |row| rows[row[0]]))
    }
}
