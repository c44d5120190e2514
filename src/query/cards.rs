//! The lists that a hand gives: its subsets, its score, the odds, and what to keep.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::rows::first_where;
use super::{Command, ItemColumns, Layout, Report, Rows, Source, not_listed};
use crate::cards::games::{GameRef, Keep};
use crate::cards::odds::Odds;
use crate::cards::{Hand, Score};
use crate::error::{Result, bail};
use crate::generate::{BigUint, Combinations, Generator};
use crate::io::format::Cell;
use crate::io::show::{counted, decimal, grouped, percent};
use crate::progress::Progress;

/// The most subsets that are scored all at once, to sort or sift them.
pub(crate) const MOST_SCORED: usize = 25_000;

#[derive(Clone)]
pub(crate) struct CardsQuery {
    pub(crate) game: GameRef,
    pub(crate) hand: Hand,
    pub(crate) wanted: Wanted,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted {
    Subsets(SubsetOptions),
    Score,
    /// Every hand of this size that holds the given cards.
    Odds(usize),
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SubsetOptions {
    /// None for every size.
    pub(crate) size: Option<usize>,
    pub(crate) sorted: bool,
    pub(crate) only_scoring: bool,
}

impl CardsQuery {
    pub(crate) fn rows(self, progress: &Progress) -> Result<Arc<dyn Rows>> {
        let Self { game, hand, wanted } = self;
        Ok(match wanted {
            Wanted::Subsets(sifting) => {
                let subsets = Subsets::new(game, hand, sifting);
                if subsets.is_too_long()
                    && (sifting.sorted || sifting.only_scoring || sifting.size.is_none())
                {
                    bail!(
                        "there are over {} subsets, too many to sort or sift: use a smaller hand, or -k",
                        grouped(MOST_SCORED)
                    );
                }
                Arc::new(subsets)
            }
            Wanted::Score => Arc::new(score_table(game, hand)?),
            Wanted::Odds(size) => Arc::new(odds_table(
                game,
                &hand,
                size,
                Arc::new(odds(game, &hand, size, progress)?),
            )),
            Wanted::Keep => Arc::new(keep_table(game, &hand, game.keeps(&hand)?.into())),
        })
    }
}

fn command(what: &str, game: GameRef, hand: &Hand) -> Command {
    Command::new(&[&"cards", &what, &game.name()])
        .operands(hand.iter())
        .switch("--crib", game.in_crib() && what != "keep")
}

/// The subsets of a hand, each with what it scores.
pub(crate) struct Subsets {
    game: GameRef,
    hand: Hand,
    sifting: SubsetOptions,
    /// Each row as a bit for each place in the hand. None for a list too long to score.
    scored: Option<Vec<u64>>,
    best: Option<Score>,
    /// The longest name of a result that a row may have.
    pub(crate) longest_result: usize,
}

impl Subsets {
    pub(crate) fn new(game: GameRef, hand: Hand, sifting: SubsetOptions) -> Self {
        let sizes = sifting.size.map_or(1..=hand.len(), |size| size..=size);
        let lists = sizes.map(|size| Combinations::new(hand.len(), size)).collect_vec();
        let longest_result = game.results().iter().map(|name| name.len()).max().unwrap_or(0);
        let mut subsets = Self { game, hand, sifting, scored: None, best: None, longest_result };
        if lists.iter().map(Generator::len).sum::<BigUint>() > MOST_SCORED.into() {
            return subsets;
        }
        let rate = |places: Vec<usize>| {
            (places.iter().fold(0u64, |bits, place| bits | 1 << place), subsets.rate(&places))
        };
        let mut rated = lists.into_iter().flatten().map(rate).collect_vec();
        if sifting.only_scoring {
            rated.retain(|(_, score)| score.is_some_and(|score| score.result() > 0));
        }
        if sifting.sorted {
            rated.sort_by_key(|&(_, score)| Reverse(score));
        }
        subsets.best =
            rated.iter().filter_map(|row| row.1).max().filter(|&best| best > Score::NOTHING);
        let names = rated.iter().filter_map(|row| game.results().get(row.1?.result()));
        subsets.longest_result = names.map(|name| name.len()).max().unwrap_or(0);
        subsets.scored = Some(rated.into_iter().map(|row| row.0).collect());
        subsets
    }

    /// Such a list stays lazy and whole, in its natural order.
    pub(crate) fn is_too_long(&self) -> bool {
        self.scored.is_none()
    }

    /// A row's places in the hand.
    pub(crate) fn places(&self, row: &[usize]) -> Vec<usize> {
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

    /// What a row scores, and whether no other scores more.
    pub(crate) fn rating(&self, row: &[usize]) -> Option<(String, bool)> {
        let places = self.places(row);
        let score = self.rate(&places)?;
        Some((
            self.game.describe(score, &self.hand.pick(&places), &self.hand),
            Some(score) == self.best,
        ))
    }
}

impl Rows for Subsets {
    fn source(&self) -> Source {
        match &self.scored {
            Some(rows) => Source::numbered(rows.len()),
            None => Source::of(Combinations::new(self.hand.len(), self.sifting.size.unwrap_or(0))),
        }
    }

    fn layout(&self) -> Layout {
        Layout { items: ItemColumns::Together("cards"), columns: vec!["score"], sep: " " }
    }

    fn command(&self) -> Command {
        let SubsetOptions { size, sorted, only_scoring } = self.sifting;
        match size {
            Some(size)
                if (self.is_too_long() || !(sorted || only_scoring)) && !self.hand.is_empty() =>
            {
                Command::new(&[&"choose", &size]).operands(self.hand.iter())
            }
            _ => command("subsets", self.game, &self.hand)
                .option("-k", size)
                .switch("--sort", sorted)
                .switch("--scoring", only_scoring),
        }
    }

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.hand.pick(&self.places(row)).iter().for_each(|card| each(&card.to_string()));
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell> {
        vec![self.rating(row).map_or(Cell::Empty, |rating| Cell::Text(rating.0))]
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
            Source::Generator(all) if self.is_too_long() => all
                .rank(&places)
                .ok_or_else(|| not_listed(text, "it has the wrong number of cards")),
            _ => first_where(self, text, progress, |row| self.places(row) == places),
        }
    }
}

/// The result, then the subsets that earn it.
pub(crate) fn score_table(game: GameRef, hand: Hand) -> Result<Report> {
    let result = game.results()[game.result_of(&hand)?.result()];
    let earning = game.earning(&hand)?;
    Ok(Report::new(
        command("score", game, &hand),
        &["cards", "score"],
        "\t",
        earning.len() + 1,
        move |row| {
            let Some((places, score)) = row.checked_sub(1).map(|row| &earning[row]) else {
                return (vec![result.to_owned()], vec![Cell::text(&hand), Cell::text(result)]);
            };
            let cards = hand.pick(places);
            let parts = vec![cards.iter().join(" "), game.describe(*score, &cards, &hand)];
            (parts.clone(), parts.into_iter().map(Cell::Text).collect())
        },
    ))
}

/// Counts the hands of `size` cards that hold `held`.
pub(crate) fn odds(game: GameRef, held: &Hand, size: usize, progress: &Progress) -> Result<Odds> {
    if !game.sizes().contains(&size) {
        bail!("{}, not {size}", game.takes());
    } else if held.len() >= size {
        bail!(
            "a hand of {size} has no room after {}: give fewer, or a larger --size",
            counted(held.len(), "card")
        );
    }
    game.count(held.set(), size - held.len(), progress)
}

/// The results in the order of the game's usual table.
pub(crate) fn result_order(game: GameRef) -> Vec<usize> {
    let results = 0..game.results().len();
    if game.lists_best_first() { results.rev().collect() } else { results.collect() }
}

pub(crate) fn odds_table(game: GameRef, held: &Hand, size: usize, odds: Arc<Odds>) -> Report {
    let (order, total) = (result_order(game), odds.total());
    let command = command("odds", game, held).option("--size", Some(size));
    Report::new(command, &["result", "hands", "share"], "\t", order.len(), move |row| {
        let (name, hands) = (game.results()[order[row]], odds.hands_with(order[row]));
        let cells =
            vec![Cell::text(name), Cell::number(hands), Cell::Number(decimal(hands, total, 12))];
        (vec![name.to_owned(), hands.to_string(), percent(hands, total)], cells)
    })
}

pub(crate) fn keep_table(game: GameRef, hand: &Hand, keeps: Arc<[Keep]>) -> Report {
    let (command, hand) = (command("keep", game, hand), hand.clone());
    Report::new(command, &["keep", "expected"], "\t", keeps.len(), move |row| {
        let Keep { places, total, outcomes } = &keeps[row];
        let cards = hand.pick(places).iter().join(" ");
        let cells = vec![Cell::text(&cards), Cell::Number(decimal(*total, *outcomes, 6))];
        (vec![cards, decimal(*total, *outcomes, 2)], cells)
    })
}
