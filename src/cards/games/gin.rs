//! Gin rummy: the least deadwood of ten cards, and which of eleven to discard.
//!
//! A **meld** is three or four cards of one rank, or a run of three or more in one suit with the
//! ace low. **Deadwood** is the pips of the cards that are in no meld.

use std::borrow::Cow;

use itertools::Itertools;

use super::game::{Game, Info};
use crate::cards::advice::{Advice, Choice, Detail};
use crate::cards::ranks::{self, RankCounts};
use crate::cards::{Card, CardSet, Deal, Hand, Score};
use crate::io::ratio::Mean;

pub(super) struct Gin;

/// The worst hand has two each of the four ranks that count 10, and two nines.
const MOST_DEADWOOD: usize = 98;

fn pips(cards: CardSet) -> usize {
    cards.cards().map(Card::pips).sum()
}

/// The cards that can be in some meld, each moved up a rank so that an ace is the lowest.
fn meldable(cards: CardSet) -> CardSet {
    let in_sets = ranks::ace_low(RankCounts::of(cards).repeats()[2]);
    let in_suit = |(ranks, suit)| {
        CardSet::in_suit(ranks::ace_low(ranks) & in_sets | ranks::in_runs(ranks), suit)
    };
    cards.suits().into_iter().zip(0..).map(in_suit).fold(CardSet::NONE, CardSet::and)
}

/// The inverse of the move in [`meldable`], with the lowest card first.
fn as_dealt(moved: CardSet) -> impl Iterator<Item = Card> {
    moved.cards().map(|card| Card::new((card.rank() + 12) % 13, card.suit()))
}

/// The most pips that melds can hold, and those melds, for cards as [`meldable`] gives them. Ten
/// cards have at most three melds.
fn best_melds(cards: CardSet) -> (usize, [CardSet; 3]) {
    let Some(first) = cards.cards().next() else { return Default::default() };
    let (rank, suit, alone) = (first.rank(), first.suit(), CardSet::of(first));
    // The first card is in no meld, or it starts a run, or it is in a set.
    let run_length = (cards.suits()[suit] >> rank).trailing_ones();
    let runs = (3..=run_length).map(|length| CardSet::in_suit(((1 << length) - 1) << rank, suit));
    let same = cards.cards().filter(|card| card.rank() == rank).map(CardSet::of);
    let all = same.clone().fold(CardSet::NONE, CardSet::and);
    let sets = [all].into_iter().chain(same.skip(1).map(|left_out| all.without(left_out)));
    let with = |meld: CardSet| {
        let (melded, [second, third, _]) = best_melds(cards.without(meld));
        (melded + as_dealt(meld).map(Card::pips).sum::<usize>(), [meld, second, third])
    };
    let melds = runs.chain(sets.filter(|set| set.len() >= 3));
    let unmelded = best_melds(cards.without(alone));
    // Of equally good melds the last wins, which is the longest.
    melds.map(with).fold(unmelded, |best, next| if next.0 >= best.0 { next } else { best })
}

fn melds_of(cards: &[Card]) -> Vec<Vec<Card>> {
    let melds = best_melds(meldable(cards.iter().collect())).1.into_iter();
    melds.map(|meld| as_dealt(meld).collect_vec()).filter(|meld| !meld.is_empty()).collect()
}

fn deadwood(cards: CardSet) -> usize {
    pips(cards) - best_melds(meldable(cards)).0
}

/// `set` or `run`, if the cards are one.
fn meld_name(cards: &[Card]) -> Option<&'static str> {
    let ranks = cards.iter().map(|card| card.low_rank());
    let (low, high) = ranks.minmax().into_option().filter(|_| cards.len() >= 3)?;
    let is_run = high - low + 1 == cards.len() && cards.iter().map(|card| card.suit()).all_equal();
    if low == high { Some("set") } else { is_run.then_some("run") }
}

impl Game for Gin {
    fn info(&self) -> &Info {
        &Info {
            name: "gin",
            title: "Gin rummy",
            about: "The deadwood of ten cards, or the discard of eleven",
            counts_points: true,
            sizes: 10..=10,
            subset_size: None,
            ..Info::PLAIN
        }
    }

    fn results(&self) -> usize {
        MOST_DEADWOOD + 1
    }

    fn result_name(&self, result: usize) -> Cow<'static, str> {
        (MOST_DEADWOOD - result).to_string().into()
    }

    fn phrases(&self, score: Score) -> Vec<String> {
        let deadwood = MOST_DEADWOOD - score.result();
        let plain = format!("deadwood {deadwood}");
        let full = match deadwood {
            0 => "gin, with no deadwood".into(),
            1..=10 => format!("{plain}, so you can knock"),
            _ => plain.clone(),
        };
        vec![full, plain, deadwood.to_string()]
    }

    fn score(&self, cards: CardSet, _: CardSet) -> Score {
        Score::new(MOST_DEADWOOD - deadwood(cards), 0)
    }

    /// A meld is worth the pips that it saves.
    fn rate(&self, subset: &[Card], _: &Deal) -> Option<Score> {
        meld_name(subset).map(|_| Score::new(pips(subset.iter().collect()), 0))
    }

    fn describe(&self, _: Score, subset: &[Card], _: &Deal) -> String {
        meld_name(subset).unwrap_or_default().into()
    }

    fn earning(&self, deal: &Deal, _: Score) -> Vec<(Vec<Card>, Score)> {
        let rated = |meld: Vec<Card>| self.rate(&meld, deal).map(|score| (meld, score));
        melds_of(deal.hand()).into_iter().filter_map(rated).collect()
    }

    fn advice(&self) -> Option<Advice> {
        let meaning = "the least deadwood after each discard; later draws are not counted";
        Some(Advice { hand_size: 11, question: "what to discard", meaning: meaning.into() })
    }

    fn choices(&self, hand: &Hand) -> Vec<Choice> {
        let discard = |&thrown: &Card| {
            let kept = hand.iter().copied().filter(|&card| card != thrown).collect_vec();
            let left = deadwood(kept.iter().collect());
            let melds = melds_of(&kept).iter().map(|meld| meld.iter().join(" ")).join(", ");
            let melds = if melds.is_empty() { "none".into() } else { melds };
            let details = vec![
                ("keep", Detail::Cards(kept.clone())),
                ("throw", Detail::Cards(vec![thrown])),
                ("deadwood", Detail::Whole(left as u64)),
            ];
            let outlook = (format!("Deadwood {left}. Melds: {melds}"), None);
            Choice { worth: Mean { total: -(left as i64), outcomes: 1 }, kept, details, outlook }
        };
        hand.iter().map(discard).collect()
    }
}
