//! The lists that a hand gives: its subsets, its score, the odds, and what to keep.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::column::{Cell, Column, ColumnKind};
use super::report::Report;
use super::resolver::{Cost, Resolver};
use super::rows::{RowSource, Rows, first_where, not_listed};
use crate::cards::games::{GameId, GameRef, Keep};
use crate::cards::odds::Odds;
use crate::cards::{Hand, Score};
use crate::error::{Result, bail};
use crate::generate::{BigUint, Combinations, binomial};
use crate::io::show::{counted, grouped, percent};
use crate::progress::Progress;

/// The most subsets that are scored all at once, to sort or sift them.
pub(crate) const MOST_SCORED: usize = 25_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardsSpec {
    pub(crate) game: GameId,
    pub(crate) crib: bool,
    pub(crate) hand: Hand,
    pub(crate) question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Question {
    Subsets(SubsetOptions),
    Score,
    /// Every hand of this size that holds the given cards.
    Odds(usize),
    Keep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SubsetOptions {
    /// None for every size.
    pub(crate) size: Option<usize>,
    pub(crate) sorted: bool,
    pub(crate) only_scoring: bool,
}

impl SubsetOptions {
    /// How many subsets a hand of so many cards has, if they are few enough to score at once.
    pub(crate) fn scorable(self, cards: usize) -> Option<usize> {
        let count = self.size.map_or((BigUint::ONE << cards) - 1u32, |size| binomial(cards, size));
        usize::try_from(count).ok().filter(|&count| count <= MOST_SCORED)
    }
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
                resolver.cached(self.clone(), Cost::Long.moment_or(is_small), || {
                    Ok(Subsets::new(game, hand.clone(), options))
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

/// Where room is short the cards close up, and then the last are left out.
fn cards_column(name: &'static str, cards: usize) -> Column {
    let width = (cards * 3).saturating_sub(1).max("none".len());
    Column::new(name, ColumnKind::Cards, width).shrinking_to((cards * 2).clamp(4, 10)).priority(1)
}

fn score_column(longest: usize) -> Column {
    Column::new("score", ColumnKind::Text, longest).shrinking_to(10)
}

/// The subsets of a hand, each with what it scores.
struct Subsets {
    game: GameRef,
    hand: Hand,
    size: Option<usize>,
    /// Each row as a bit for each place in the hand. None for a list too long to score, which
    /// stays lazy and whole, in its natural order.
    scored: Option<Vec<u64>>,
    best: Option<Score>,
    /// The length of the longest text that a row's score has.
    longest: usize,
}

impl Subsets {
    fn new(game: GameRef, hand: Hand, options: SubsetOptions) -> Self {
        let has_scores = options.size.is_some_and(|size| game.sizes().contains(&size));
        let names = game.results().iter().filter(|_| has_scores);
        let longest = names.map(|name| name.len()).max().unwrap_or(0);
        let mut subsets =
            Self { game, hand, size: options.size, scored: None, best: None, longest };
        let cards = subsets.hand.len();
        if options.scorable(cards).is_none() {
            return subsets;
        }
        let rate = |places: Vec<usize>| {
            (places.iter().fold(0u64, |bits, place| bits | 1 << place), subsets.rate(&places))
        };
        let sizes = options.size.map_or(1..=cards, |size| size..=size);
        let mut rated =
            sizes.flat_map(|size| Combinations::new(cards, size)).map(rate).collect_vec();
        if options.only_scoring {
            rated.retain(|(_, score)| score.is_some_and(|score| score.result() > 0));
        }
        if options.sorted {
            rated.sort_by_key(|&(_, score)| Reverse(score));
        }
        subsets.best =
            rated.iter().filter_map(|row| row.1).max().filter(|&best| best > Score::NOTHING);
        let results = rated.iter().enumerate().filter_map(|(at, row)| Some((at, row.1?.result())));
        let examples = results.unique_by(|row| row.1).map(|row| row.0).collect_vec();
        subsets.scored = Some(rated.into_iter().map(|row| row.0).collect());
        let texts = examples.into_iter().filter_map(|at| subsets.description(&[at]));
        subsets.longest = texts.map(|text| text.len()).max().unwrap_or(0);
        subsets
    }

    /// A row's places in the hand.
    fn places(&self, row: &[usize]) -> Vec<usize> {
        match &self.scored {
            Some(rows) => {
                (0..self.hand.len()).filter(|place| rows[row[0]] >> place & 1 == 1).collect()
            }
            None => row.to_vec(),
        }
    }

    fn rate(&self, places: &[usize]) -> Option<Score> {
        self.game.rate(&self.hand.pick(places), &self.hand)
    }

    fn description(&self, row: &[usize]) -> Option<String> {
        let places = self.places(row);
        Some(self.game.describe(self.rate(&places)?, &self.hand.pick(&places), &self.hand))
    }
}

impl Rows for Subsets {
    fn source(&self) -> RowSource {
        match &self.scored {
            Some(rows) => RowSource::numbered(rows.len()),
            None => RowSource::of(Combinations::new(self.hand.len(), self.size.unwrap_or(0))),
        }
    }

    fn columns(&self) -> Vec<Column> {
        let cards = self.size.map_or(self.hand.len(), |size| size.min(self.hand.len()));
        vec![cards_column("cards", cards), score_column(self.longest)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let cards = Cell::Cards(self.hand.pick(&self.places(row)));
        vec![cards, self.description(row).map_or(Cell::Empty, Cell::text)]
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.hand.pick(&self.places(row)).iter().for_each(|card| each(&card.to_string()));
    }

    fn is_best(&self, row: &[usize]) -> bool {
        self.best.is_some() && self.rate(&self.places(row)) == self.best
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        let place = |card| {
            self.hand
                .iter()
                .position(|held| held == card)
                .ok_or_else(|| not_listed(text, &format!("{card} is not in the hand")))
        };
        let mut places: Vec<usize> = Hand::parse(text)?.iter().map(place).try_collect()?;
        places.sort_unstable();
        match self.source() {
            RowSource::Walker(all) if self.scored.is_none() => all
                .rank(&places)
                .ok_or_else(|| not_listed(text, "it has the wrong number of cards")),
            _ => first_where(self, text, progress, |row| self.places(row) == places),
        }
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
