//! Cribbage: four cards and a starter, and which two of six to throw into the crib.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::game::{Game, GameRef, Info, Shared, Switch, Topic};
use crate::cards::advice::{Advice, Chart, Choice, Detail};
use crate::cards::machine::PayTable;
use crate::cards::ranks::{self, RankCounts, ace_low, in_runs, ways};
use crate::cards::{Card, CardSet, Deal, Hand, Score};
use crate::io::ratio::Mean;
use crate::io::show::counted;

const CRIB: Switch = Switch {
    name: "crib",
    about: "the hand is the crib, where a flush needs all five",
    topic: Topic::Scores,
};
const DEALER: Switch =
    Switch { name: "dealer", about: "the crib is yours, so it is added", topic: Topic::Advice };
const PONE: Switch = Switch {
    name: "pone",
    about: "the crib is the opponent's, so it is subtracted",
    topic: Topic::Advice,
};

#[derive(Default)]
pub(super) struct Cribbage {
    /// In the crib a flush needs the starter too.
    is_crib: bool,
    /// Whether the crib is the player's, if that is known.
    is_dealer: Option<bool>,
}

/// How many cards a player who was dealt six has not seen.
const UNSEEN: usize = 46;

/// Fifteens, pairs and runs, none of which depends on suits.
#[inline]
fn points_for_ranks(counts: RankCounts) -> usize {
    // Byte s counts the subsets that sum to s.
    let sums =
        counts.as_cards().cards().fold(1u128, |sums, card| sums + (sums << (8 * card.pips())));
    let fifteens = (sums >> 120) as usize;

    let [any, twice, thrice, all] = counts.repeats();
    let pairs = ranks::size(twice) + 2 * ranks::size(thrice) + 3 * ranks::size(all);

    // Five cards cannot hold two runs of three.
    let run = in_runs(any);
    let copies =
        if run & ace_low(thrice) != 0 { 3 } else { 1 << ranks::size(run & ace_low(twice)) };
    2 * (fifteens + pairs) + ranks::size(run) * copies
}

/// The jack of the starter's suit.
#[inline]
fn nobs_for(starter: CardSet) -> CardSet {
    let suit = starter.cards().next().map_or(0, Card::suit);
    CardSet::of(Card::new(Card::JACK, suit))
}

/// The crib's points, summed over every starter and every two cards that the opponent can throw.
fn crib_total(thrown: &[Card], seen: CardSet) -> usize {
    // Any of three unseen cards may be the starter, which only flushes and nobs care about.
    let draws = RankCounts::of(thrown.iter().collect()).draws(&RankCounts::of(seen).left_of(4), 3);
    let for_ranks: usize =
        draws.into_iter().map(|(all, draws)| 3 * draws as usize * points_for_ranks(all)).sum();
    let for_suit = |(suit, ranks_seen): (usize, usize)| {
        let (unseen, jack) = (13 - ranks::size(ranks_seen), Card::new(Card::JACK, suit));
        let is_flush = thrown.iter().all(|card| card.suit() == suit);
        let nobs = match thrown.contains(&jack) {
            true => unseen * ways(UNSEEN - 1, 2),
            false if seen.contains(jack) => 0,
            // The opponent throws the jack and one other card.
            false => (unseen - 1) * (UNSEEN - 2),
        };
        nobs + if is_flush { 5 * 3 * ways(unseen, 3) } else { 0 }
    };
    for_ranks + seen.suits().into_iter().enumerate().map(for_suit).sum::<usize>()
}

impl Cribbage {
    #[inline]
    fn flush(&self, held: CardSet, starter: CardSet) -> usize {
        match held.suits().into_iter().position(|suit| ranks::size(suit) == 4) {
            Some(suit) if starter.suits()[suit] != 0 => 5,
            Some(_) if !self.is_crib => 4,
            _ => 0,
        }
    }

    /// What exactly these cards of a five-card hand score together.
    fn combinations(&self, subset: &[Card], deal: &Deal) -> Vec<(&'static str, usize)> {
        let (cards, held): (CardSet, CardSet) =
            (subset.iter().collect(), deal.hand().iter().collect());
        let (starter, whole) = (deal.board.set(), deal.cards().set());
        let [any, twice, ..] = RankCounts::of(cards).repeats();
        let (size, flush) = (subset.len(), self.flush(held, starter));
        let is_run =
            twice == 0 && size >= 3 && ace_low(any) == in_runs(RankCounts::of(whole).repeats()[0]);
        let candidates = [
            ("fifteen", 2, subset.iter().map(|card| card.pips()).sum::<usize>() == 15),
            ("pair", 2, size == 2 && twice != 0),
            ("run", size, is_run),
            ("flush", flush, flush > 0 && cards == if flush == 5 { whole } else { held }),
            ("nobs", 1, cards == nobs_for(starter) && cards != starter),
        ];
        candidates.into_iter().filter(|c| c.2).map(|(name, points, _)| (name, points)).collect()
    }
}

/// What keeping these four of six cards is worth to the dealer, or to the pone.
fn keeping(kept: Vec<Card>, dealt: &Hand, is_dealer: bool) -> Choice {
    let (game, held) = (Cribbage::default(), kept.iter().collect());
    let mut starters = vec![0; game.results()];
    for starter in dealt.set().others() {
        starters[game.score(held, starter).result()] += 1;
    }
    let total = (0..).zip(&starters).map(|(points, &count)| points * count as i64).sum();
    let hand = Mean { total, outcomes: UNSEEN as u64 };
    let (thrown, throws) = (thrown(&kept, dealt), ways(UNSEEN - 1, 2));
    let (total, outcomes) = (crib_total(&thrown, dealt.set()) as i64, UNSEEN * throws);
    let crib = Mean { total, outcomes: outcomes as u64 };
    let sign = if is_dealer { 1 } else { -1 };
    let worth = Mean { total: hand.total * throws as i64 + sign * crib.total, ..crib };
    let details = vec![
        ("keep", Detail::Cards(kept.clone())),
        ("throw", Detail::Cards(thrown)),
        ("hand", Detail::Mean(hand, 2)),
        ("crib", Detail::Mean(crib, 2)),
        ("expected", Detail::Mean(worth, 3)),
    ];
    let heading = format!("This keep's points over {UNSEEN} starters");
    let chart = Chart { names: Vec::new(), counts: starters, marked: None };
    Choice { worth, kept, details, outlook: (heading, Some(chart)) }
}

fn thrown(kept: &[Card], dealt: &Hand) -> Vec<Card> {
    dealt.iter().copied().filter(|card| !kept.contains(card)).collect()
}

fn throws(dealt: &Hand, is_dealer: bool) -> impl Iterator<Item = Choice> {
    dealt.iter().copied().combinations(4).map(move |kept| keeping(kept, dealt, is_dealer))
}

/// Of equal throws it gives the first, as a list of them all does.
fn best_throw(dealt: &Hand, is_dealer: bool) -> Option<Choice> {
    throws(dealt, is_dealer).min_by(|a, b| b.worth.compare(a.worth))
}

fn role(is_dealer: bool) -> &'static str {
    if is_dealer { DEALER.name } else { PONE.name }
}

impl Game for Cribbage {
    fn info(&self) -> &Info {
        &Info {
            name: "cribbage",
            title: "Cribbage",
            about: "Four cards and a starter, or what to throw of six",
            counts_points: true,
            lists_best_first: false,
            subset_size: None,
            shared: Some(Shared { after: 4, names: ["starter", "cut"] }),
            switches: &[CRIB, DEALER, PONE],
            ..Info::PLAIN
        }
    }

    fn title(&self) -> Cow<'_, str> {
        match (self.is_dealer, self.is_crib) {
            (Some(true), _) => "Cribbage, as dealer",
            (Some(false), _) => "Cribbage, as pone",
            (None, true) => "Cribbage crib",
            (None, false) => self.info().title,
        }
        .into()
    }

    fn results(&self) -> usize {
        30
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        vec![counted(score.result(), "point")]
    }

    fn with_options(&self, on: &[&Switch], _: Option<Arc<PayTable>>) -> Option<GameRef> {
        let [is_crib, dealer, pone] = [CRIB, DEALER, PONE].map(|switch| on.contains(&&switch));
        Some(Arc::new(Self { is_crib, is_dealer: (dealer || pone).then_some(dealer) }))
    }

    #[inline]
    fn score(&self, held: CardSet, starter: CardSet) -> Score {
        let nobs = usize::from(held.overlaps(nobs_for(starter)));
        let for_ranks = points_for_ranks(RankCounts::of(held.and(starter)));
        Score::new(for_ranks + self.flush(held, starter) + nobs, 0)
    }

    fn rate(&self, subset: &[Card], deal: &Deal) -> Option<Score> {
        let points = || self.combinations(subset, deal).iter().map(|part| part.1).sum();
        (!deal.board.is_empty()).then(|| Score::new(points(), 0))
    }

    fn describe(&self, _: Score, subset: &[Card], deal: &Deal) -> String {
        let parts = self.combinations(subset, deal);
        parts.iter().map(|(name, points)| format!("{name} {points}")).join(", ")
    }

    fn advice(&self) -> Option<Advice> {
        let sum = match self.is_dealer {
            Some(true) => "the hand plus your crib",
            Some(false) => "the hand less the dealer's crib",
            None => "the hand plus the crib as dealer, and less it as pone",
        };
        let meaning = format!("mean points: {sum}; the opponent is taken to throw at random");
        Some(Advice { hand_size: 6, question: "what to throw", meaning })
    }

    fn best_if_switched(&self, dealt: &Hand) -> Option<String> {
        let is_dealer = !self.is_dealer?;
        let Choice { kept, worth, .. } = best_throw(dealt, is_dealer)?;
        let thrown = thrown(&kept, dealt).iter().join(" ");
        Some(format!("as {}, throw {thrown}: {}", role(is_dealer), worth.rounded(3)))
    }

    fn choices(&self, dealt: &Hand) -> Vec<Choice> {
        let labelled = |is_dealer| {
            let mut best = best_throw(dealt, is_dealer)?;
            best.details.insert(0, ("role", Detail::Word(role(is_dealer))));
            Some(best)
        };
        match self.is_dealer {
            Some(is_dealer) => throws(dealt, is_dealer).collect(),
            None => [true, false].into_iter().filter_map(labelled).collect(),
        }
    }
}
