//! Cribbage: four cards and a starter.

use itertools::Itertools;

use super::{Advice, Game, GameRef, Keep, Score};
use crate::cards::{Card, CardSet, Hand, ranks};

pub(super) struct Cribbage {
    /// In the crib a flush needs the starter too.
    pub(super) crib: bool,
}

/// The ranks with the ace below the two, and only there.
fn ace_low(set: usize) -> usize {
    ranks::with_low_ace(set) & 0x1fff
}

/// The ranks of the hand's run. Five cards cannot hold two runs of three.
fn run_in(any: usize) -> usize {
    let starts = ranks::runs(ace_low(any), 3);
    starts | starts << 1 | starts << 2
}

impl Cribbage {
    #[inline]
    fn points(&self, cards: CardSet, starter: Card) -> usize {
        // Byte s counts the subsets that sum to s.
        let sums = cards.cards().fold(1u128, |sums, card| sums + (sums << (8 * card.pips())));
        let fifteens = (sums >> 120) as usize;

        let [any, twice, thrice, all] = ranks::repeats(cards);
        let pairs = ranks::size(twice) + 2 * ranks::size(thrice) + 3 * ranks::size(all);

        let run = run_in(any);
        let copies =
            if run & ace_low(thrice) != 0 { 3 } else { 1 << ranks::size(run & ace_low(twice)) };

        let held = cards.without(CardSet::of(starter));
        let nobs = held.contains(Card::new(Card::JACK, starter.suit()));
        2 * (fifteens + pairs)
            + ranks::size(run) * copies
            + self.flush(held, starter)
            + usize::from(nobs)
    }

    #[inline]
    fn flush(&self, held: CardSet, starter: Card) -> usize {
        match held.suits().into_iter().position(|suit| ranks::size(suit) == 4) {
            Some(suit) if suit == starter.suit() => 5,
            Some(_) if !self.crib => 4,
            _ => 0,
        }
    }

    /// What exactly these cards of a five-card hand score together.
    fn combinations(&self, subset: &[Card], hand: &[Card]) -> Vec<(&'static str, usize)> {
        let (cards, whole): (CardSet, CardSet) = (subset.iter().collect(), hand.iter().collect());
        let starter = hand[hand.len() - 1];
        let held = whole.without(CardSet::of(starter));
        let [any, twice, ..] = ranks::repeats(cards);
        let (size, flush) = (subset.len(), self.flush(held, starter));
        let jack = Card::new(Card::JACK, starter.suit());
        let is_run = twice == 0 && size >= 3 && ace_low(any) == run_in(ranks::repeats(whole)[0]);
        let candidates = [
            ("fifteen", 2, subset.iter().map(|card| card.pips()).sum::<usize>() == 15),
            ("pair", 2, size == 2 && twice != 0),
            ("run", size, is_run),
            ("flush", flush, flush > 0 && cards == if flush == 5 { whole } else { held }),
            ("nobs", 1, subset == [jack] && jack != starter),
        ];
        candidates.into_iter().filter(|c| c.2).map(|(name, points, _)| (name, points)).collect()
    }
}

impl Game for Cribbage {
    fn name(&self) -> &'static str {
        "cribbage"
    }

    fn title(&self) -> &'static str {
        if self.crib { "Cribbage crib" } else { "Cribbage" }
    }

    fn about(&self) -> &'static str {
        "Four cards and a starter, or what to keep of six"
    }

    fn results(&self) -> &'static [&'static str] {
        &[
            "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
            "16", "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29",
        ]
    }

    fn subset_size(&self) -> Option<usize> {
        None
    }

    fn lists_best_first(&self) -> bool {
        false
    }

    fn has_starter(&self) -> bool {
        true
    }

    fn with_crib(&self) -> Option<GameRef> {
        Some(&Self { crib: true })
    }

    #[inline]
    fn score(&self, cards: CardSet, starter: Option<Card>) -> Score {
        Score::new(starter.map_or(0, |starter| self.points(cards, starter)), 0)
    }

    fn rate(&self, subset: &[Card], hand: &[Card]) -> Option<Score> {
        let points = || self.combinations(subset, hand).iter().map(|part| part.1).sum();
        (hand.len() == 5).then(|| Score::new(points(), 0))
    }

    fn describe(&self, _: Score, subset: &[Card], hand: &[Card]) -> String {
        let parts = self.combinations(subset, hand);
        parts.iter().map(|(name, points)| format!("{name} {points}")).join(", ")
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "mean hand score over the 46 starters; the crib is not counted";
        Some(Advice { hand_size: 6, meaning, choices: keeps })
    }
}

fn keeps(hand: &Hand) -> Vec<Keep> {
    let game = Cribbage { crib: false };
    let starters = Card::deck().filter(|card| !hand.contains(card)).collect_vec();
    let keep = |places: Vec<usize>| {
        let held: CardSet = hand.pick(&places).iter().collect();
        let points = starters.iter().map(|&card| game.points(held.and(CardSet::of(card)), card));
        Keep { places, total: points.sum::<usize>() as u64, outcomes: starters.len() as u64 }
    };
    (0..hand.len()).combinations(4).map(keep).collect()
}
