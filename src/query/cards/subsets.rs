//! The subsets of a hand, each with what it scores.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::hand::{cards_column, score_cell, score_column};
use crate::cards::games::GameRef;
use crate::cards::{Deal, Hand, Score};
use crate::error::Result;
use crate::generate::{BigUint, Combinations, binomial};
use crate::items::{Figures, ItemRule, ItemSet, ItemWord, ItemsSpec, Sizes};
use crate::progress::Progress;
use crate::query::column::{Cell, Column};
use crate::query::rows::{Rows, first_where};
use crate::resolver::{Cache, Cost, Resolver};
use crate::rule::Formula;
use crate::source::{RowSource, RowTest, not_listed};

/// The most subsets that are scored all at once, which sorting and filtering by score need.
pub(super) const MOST_SCORED: usize = 25_000;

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

    /// Says why a rule cannot apply to these subsets, if it cannot.
    pub(crate) fn check_rule(self, hand: &Hand, rule: &Formula<ItemWord>) -> Result<()> {
        let (spec, cache, progress) =
            (self.as_items(hand, &[]), Cache::default(), Progress::default());
        spec.check_rule(&*spec.read_items(&Resolver::new(&cache, Cost::Long, &progress))?, rule)
    }

    /// The same subsets as a list of items, whose values are the cards' pips.
    fn as_items(self, hand: &Hand, rules: &[ItemRule]) -> ItemsSpec {
        let size = self.size.map_or(Sizes { least: 1, most: None }, Sizes::from);
        let cards = hand.iter().map(|card| card.to_string()).collect();
        ItemsSpec {
            values: Arc::new(hand.iter().map(|card| card.pips().to_string()).collect()),
            rules: rules.to_vec(),
            ..ItemsSpec::choose(size, ItemSet::Words(Arc::new(cards)))
        }
    }
}

pub(crate) struct Subsets {
    game: GameRef,
    deal: Deal,
    /// The cards of the deal that make the hand.
    hand: Hand,
    size: Option<usize>,
    /// The subsets that pass the rules, as places in the hand. `as_items` is the same question as a
    /// list of items.
    source: RowSource,
    as_items: ItemsSpec,
    /// Each row as a mask, with a bit for each place in the hand. None if the list is too long to
    /// score, in which case `source` gives its rows unsorted and unfiltered.
    scored: Option<Vec<u64>>,
    /// The first row that has the best score, and that score.
    best: Option<(usize, Score)>,
    /// The length of the longest text that a row's score has on the screen.
    longest: usize,
}

impl Subsets {
    pub(super) fn new(
        game: GameRef,
        deal: Deal,
        options: SubsetOptions,
        rules: &[ItemRule],
        resolver: &Resolver,
    ) -> Result<Self> {
        let hand = deal.cards();
        let (cards, as_items) = (hand.len(), options.as_items(&hand, rules));
        let source = match options.size {
            Some(size) if rules.is_empty() => RowSource::of(Combinations::new(cards, size)),
            None if rules.is_empty() && cards == 0 => RowSource::numbered(0),
            _ => as_items.resolve(resolver)?.source().seeking(resolver.progress)?,
        };
        let has_scores = options.size.is_some_and(|size| game.sizes().contains(&size));
        let names =
            (0..game.results()).filter(|_| has_scores).map(|result| game.result_name(result));
        let longest = names.map(|name| name.len()).max().unwrap_or(0);
        let (size, scored, best) = (options.size, None, None);
        let mut subsets = Self { game, deal, hand, size, source, as_items, scored, best, longest };
        if options.scorable(cards).is_none() {
            return Ok(subsets);
        }
        let mut rated = Vec::new();
        subsets.source.visit(&BigUint::ZERO, resolver.progress, &mut |places| {
            rated.push((as_bits(places), subsets.rate(places)));
            Ok(Continue(()))
        })?;
        if options.only_scoring {
            rated.retain(|(_, score)| score.is_some_and(|score| score.result() > 0));
        }
        if options.sorted {
            rated.sort_by_key(|&(_, score)| Reverse(score));
        }
        let scores = rated.iter().enumerate().filter_map(|(at, row)| Some((at, row.1?)));
        let best = scores.clone().min_by_key(|&(_, score)| Reverse(score));
        subsets.best = best.filter(|&(_, score)| score > Score::NOTHING);
        let examples = scores.unique_by(|row| row.1).map(|row| row.0).collect_vec();
        subsets.scored = Some(rated.into_iter().map(|row| row.0).collect());
        let widths = examples.into_iter().map(|at| subsets.score_cell(&[at]).widest());
        subsets.longest = widths.max().unwrap_or(0);
        Ok(subsets)
    }

    pub(crate) fn figures(&self, resolver: &Resolver) -> Result<Option<Figures>> {
        if self.as_items.rules.is_empty() {
            return Ok(None);
        }
        let count = self.source.count(resolver.progress)?;
        Figures::new(&self.as_items.prepare(resolver)?, count, resolver).map(Some)
    }

    /// The places in the hand of the cards that `text` names, in ascending order.
    fn named(&self, text: &str) -> Result<Vec<usize>> {
        let place = |card| {
            let place = self.hand.iter().position(|held| held == card);
            place.ok_or_else(|| not_listed(text, &format!("{card} is not in the hand")))
        };
        let places: Vec<usize> = Hand::parse(text)?.iter().map(place).try_collect()?;
        Ok(places.into_iter().sorted_unstable().collect())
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
        self.game.rate(&self.hand.pick(places), &self.deal)
    }

    fn score_cell(&self, row: &[usize]) -> Cell<'static> {
        let places = self.places(row);
        let cell = |score| score_cell(&*self.game, score, &self.hand.pick(&places), &self.deal);
        self.rate(&places).map_or(Cell::Empty, cell)
    }
}

impl Rows for Subsets {
    fn source(&self) -> RowSource {
        match &self.scored {
            Some(rows) => RowSource::numbered(rows.len()),
            None => self.source.clone(),
        }
    }

    fn columns(&self) -> Vec<Column> {
        let cards = self.size.map_or(self.hand.len(), |size| size.min(self.hand.len()));
        vec![cards_column("cards", cards), score_column(self.longest)]
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let cards = Cell::cards(self.hand.pick(&self.places(row)));
        vec![cards, self.score_cell(row)]
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.hand.pick(&self.places(row)).iter().for_each(|card| each(&card.to_string()));
    }

    fn is_best(&self, row: &[usize]) -> bool {
        self.best.is_some_and(|(_, best)| self.rate(&self.places(row)) == Some(best))
    }

    fn first_best(&self) -> Option<usize> {
        self.best.map(|(row, _)| row)
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        let places = self.named(text)?;
        let is_whole = Some(places.len()) == self.size;
        let why = if is_whole { "a rule removes it" } else { "it has the wrong number of cards" };
        match (&self.source, &self.scored) {
            (RowSource::Walker(all), None) => {
                all.rank(&places).ok_or_else(|| not_listed(text, why))
            }
            _ => first_where(self, text, progress, |row| self.places(row) == places),
        }
    }

    fn holding(&self, text: &str) -> Option<RowTest> {
        let places = self.named(text).ok()?;
        let (wanted, scored) = (as_bits(&places), self.scored.clone());
        let holds = move |row: &[usize]| {
            scored.as_ref().map_or_else(|| as_bits(row), |rows| rows[row[0]]) & wanted == wanted
        };
        (1..self.size.unwrap_or(self.hand.len()))
            .contains(&places.len())
            .then(|| Box::new(holds) as _)
    }

    fn next_holding(
        &self,
        text: &str,
        from: &[usize],
        forward: bool,
        resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        if self.scored.is_some() {
            return Ok(None);
        }
        let cards = Hand::parse(text)?.to_string();
        self.as_items.resolve(resolver)?.next_holding(&cards, from, forward, resolver)
    }
}

fn as_bits(places: &[usize]) -> u64 {
    places.iter().fold(0, |bits, place| bits | 1 << place)
}
