//! The questions about a hand, and the lists of its score, the odds, and what to keep.

use std::sync::Arc;

use itertools::Itertools;

use super::column::{Cell, Column, ColumnKind};
use super::items::{RuleKind, RuleSpec};
use super::report::Report;
use super::resolver::{Cost, Resolver};
use super::rows::{RowSource, Rows};
pub(crate) use super::subsets::SubsetOptions;
use super::subsets::{MOST_SCORED, Subsets, cards_column, score_column};
use crate::cards::games::{GameId, GameRef, Keep};
use crate::cards::odds::Odds;
use crate::cards::{Hand, Score};
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped, percent};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardsSpec {
    pub(crate) game: GameId,
    pub(crate) crib: bool,
    pub(crate) hand: Hand,
    pub(crate) question: Question,
    /// What a subset must pass. Only the question about subsets has any.
    pub(crate) rules: Vec<RuleSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Question {
    Subsets(SubsetOptions),
    Score,
    /// Every hand of this size that holds the given cards.
    Odds(usize),
    Keep,
}

impl CardsSpec {
    /// Says why the question has no answer for this hand, if it has none.
    pub(crate) fn check(&self) -> Result<GameRef> {
        let (game, cards) = (self.game.rules(self.crib)?, self.hand.len());
        match self.question {
            Question::Subsets(options @ SubsetOptions { size, sorted, only_scoring })
                if (sorted || only_scoring || size.is_none())
                    && options.scorable(cards).is_none() =>
            {
                let most = grouped(MOST_SCORED);
                bail!(
                    "there are over {most} subsets, too many to sort or sift: use a smaller hand, or smaller subsets"
                )
            }
            Question::Odds(size) if !game.sizes().contains(&size) => {
                bail!("{}, not {size}", game.takes())
            }
            Question::Odds(size) if cards >= size => {
                let held = counted(cards, "card");
                bail!(HandSize => "a hand of {size} has no room after {held}: give fewer, or enlarge the hand")
            }
            Question::Subsets(_) | Question::Odds(_) => Ok(game),
            Question::Score => game.result_of(&self.hand).map(|_| game),
            Question::Keep => game.advice_on(&self.hand).map(|_| game),
        }
    }

    pub(super) fn resolve(&self, resolver: &Resolver) -> Result<Arc<dyn Rows>> {
        let (game, hand) = (self.check()?, &self.hand);
        Ok(match self.question {
            Question::Subsets(options) => {
                let is_small = options.scorable(hand.len()).is_none_or(|count| count <= 5000);
                let is_about_values = |rule: &RuleSpec| {
                    matches!(rule.rule.kind, RuleKind::Sum | RuleKind::Odd | RuleKind::Gap)
                };
                if self.rules.iter().any(is_about_values) {
                    resolver.note(["an ace counts 1, and a jack, queen or king 10".to_owned()]);
                }
                let cost = if self.rules.is_empty() { Cost::Long } else { Cost::Short };
                resolver.cached(self.clone(), cost.moment_or(is_small), || {
                    Subsets::new(game, hand.clone(), options, &self.rules, resolver)
                })?
            }
            Question::Score => Arc::new(score_table(game, hand.clone())?),
            Question::Odds(size) => {
                let count = || {
                    let odds = game.count(hand.set(), size - hand.len(), resolver.progress)?;
                    Ok(OddsRows { game, odds })
                };
                // The count of all hands is the dearest, so other counts must not push it out.
                match hand.len() {
                    0 => resolver.cached((self.game, self.crib, size), Cost::Long, count)?,
                    _ => resolver.cached(self.clone(), Cost::Long, count)?,
                }
            }
            Question::Keep => {
                resolver.note([game.advice_on(hand)?.meaning.to_owned()]);
                resolver.cached(self.clone(), Cost::Long, || {
                    Ok(keep_table(hand.clone(), game.keeps(hand)?))
                })?
            }
        })
    }
}

/// The whole hand with its result, then the subsets that earn it.
fn score_table(game: GameRef, hand: Hand) -> Result<Report> {
    let result = game.results()[game.result_of(&hand)?.result()];
    let described = |(places, score): (Vec<usize>, Score)| {
        let cards = hand.pick(&places);
        let text = game.describe(score, &cards, &hand);
        (cards, text)
    };
    let whole = (hand.to_vec(), result.to_owned());
    let lines: Arc<[_]> =
        [whole].into_iter().chain(game.earning(&hand)?.into_iter().map(described)).collect();
    let longest = lines.iter().map(|line| line.1.len()).max().unwrap_or(0);
    let columns = vec![cards_column("cards", hand.len()), score_column(longest)];
    let shared = lines.clone();
    let cells =
        move |row: usize| vec![Cell::Cards(shared[row].0.clone()), Cell::text(&shared[row].1)];
    Ok(Report::new(columns, "\t", lines.len(), cells).starring(1).worded(move |row| {
        let cards = (row > 0).then(|| lines[row].0.iter().join(" "));
        cards.into_iter().chain([lines[row].1.clone()]).collect()
    }))
}

/// How many hands end with each result, in the order of the game's usual table.
pub(crate) struct OddsRows {
    game: GameRef,
    pub(crate) odds: Odds,
}

impl OddsRows {
    /// The result that a row is about.
    pub(crate) fn result(&self, row: usize) -> usize {
        if self.game.lists_best_first() { self.game.results().len() - 1 - row } else { row }
    }
}

impl Rows for OddsRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.game.results().len())
    }

    fn columns(&self) -> Vec<Column> {
        let (results, total) = (self.game.results(), self.odds.total());
        let names = results.iter().map(|name| name.len()).max().unwrap_or(0);
        let shares =
            (0..results.len()).map(|result| percent(self.odds.hands_with(result), total).len());
        vec![
            Column::new("result", ColumnKind::Text, names),
            Column::new("hands", ColumnKind::Number, grouped(total).len()).priority(2),
            Column::new("share", ColumnKind::Number, shares.max().unwrap_or(0)).priority(1),
        ]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let result = self.result(row[0]);
        let (name, hands) = (self.game.results()[result], self.odds.hands_with(result));
        vec![Cell::text(name), Cell::Whole(hands), Cell::Share(hands, self.odds.total())]
    }

    fn separator(&self) -> &'static str {
        "\t"
    }
}

/// `keeps` has the best first.
fn keep_table(hand: Hand, keeps: Vec<Keep>) -> Report {
    let is_best = |keep: &&Keep| keep.total * keeps[0].outcomes == keeps[0].total * keep.outcomes;
    let best = keeps.iter().take_while(is_best).count();
    let cards = keeps.iter().map(|keep| keep.places.len()).max().unwrap_or(0);
    let columns = vec![cards_column("keep", cards), Column::new("expected", ColumnKind::Number, 6)];
    Report::new(columns, "\t", keeps.len(), move |row| {
        let Keep { places, total, outcomes } = &keeps[row];
        vec![Cell::Cards(hand.pick(places)), Cell::Mean(*total, *outcomes)]
    })
    .starring(best)
}
