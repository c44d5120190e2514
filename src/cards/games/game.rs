//! What every game can be asked. The flags, the lists and the panes know a game only through this.

use std::borrow::Cow;
use std::iter::zip;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rust_decimal::Decimal;

use crate::cards::advice::{Advice, Chart, Choice};
use crate::cards::equity::Showdown;
use crate::cards::machine::PayTable;
use crate::cards::odds::{Odds, Unfinished};
use crate::cards::range::{HandWeight, Range};
use crate::cards::{Card, CardSet, Deal, Hand, Holding, Score};
use crate::error::{Result, bail};
use crate::io::show::{counted, grouped};
use crate::progress::Progress;

pub(crate) type GameRef = Arc<dyn Game>;

/// The most hands that are scored one by one for a chart, which takes a second or two.
const MOST_COUNTED: u64 = 20_000_000;

/// Which kind of answer a switch changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Scores,
    Advice,
}

/// An option of one game that is on or off. At most one switch of each topic is on.
#[derive(Debug, PartialEq)]
pub(crate) struct Switch {
    /// Its flag, and its key in a workspace.
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) topic: Topic,
}

/// Cards that count in a hand but are not the player's own.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    /// How many of a hand's cards are the player's own. They come first.
    pub(crate) after: usize,
    /// What the game calls the shared cards, and a shorter word for them.
    pub(crate) names: [&'static str; 2],
}

/// What is true of a game whatever its options are.
pub(crate) struct Info {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// A few words for the menu of games.
    pub(super) about: &'static str,
    /// The names of the results, the worst first, if they have fixed names.
    pub(super) results: &'static [&'static str],
    /// Whether the results are numbers of points.
    pub(crate) counts_points: bool,
    /// Whether the usual table of odds starts with the best result.
    pub(super) lists_best_first: bool,
    /// The sizes of hand that can be scored, counting the board.
    pub(super) sizes: RangeInclusive<usize>,
    /// The size of the subsets that decide a hand, or None where all sizes count.
    pub(super) subset_size: Option<usize>,
    pub(crate) shared: Option<Shared>,
    /// How hands compare, in a game where several players share a board.
    pub(super) showdown: Option<Showdown>,
    pub(super) switches: &'static [Switch],
    /// Whether [`Game::count`] works by sets of ranks, and so has no limit on the number of
    /// endings.
    pub(super) counts_by_ranks: bool,
}

impl Info {
    /// A game of five cards with nothing special about it.
    pub(super) const PLAIN: Self = Self {
        name: "",
        title: "",
        about: "",
        results: &[],
        counts_points: false,
        lists_best_first: true,
        sizes: 5..=5,
        subset_size: Some(5),
        shared: None,
        showdown: None,
        switches: &[],
        counts_by_ranks: false,
    };
}

pub(crate) trait Game: Send + Sync {
    fn info(&self) -> &Info;

    fn title(&self) -> Cow<'_, str> {
        self.info().title.into()
    }

    /// How many results there are. The worst is number 0.
    fn results(&self) -> usize {
        self.info().results.len()
    }

    /// A result's name, or else its number.
    fn result_name(&self, result: usize) -> Cow<'static, str> {
        let name = self.info().results.get(result);
        name.map_or_else(|| result.to_string().into(), |&name| name.into())
    }

    /// Ways to name a score on the screen, the fullest first.
    fn phrases(&self, score: Score) -> Vec<String> {
        vec![self.result_name(score.result()).into()]
    }

    /// The card that decides between equal results, and words for it, where the cards that earn a
    /// result do not show it.
    fn tie_breaker(&self, _hand: &[Card]) -> Option<(Card, String)> {
        None
    }

    /// Scores a hand of a size in [`Info::sizes`].
    fn score(&self, own: CardSet, board: CardSet) -> Score;

    /// The same game with these of its switches on and this pay table, if that changes anything.
    fn with_options(&self, _on: &[&Switch], _table: Option<Arc<PayTable>>) -> Option<GameRef> {
        None
    }

    /// What each result pays, in a game that is played against a machine.
    fn pays(&self) -> Option<&Arc<PayTable>> {
        None
    }

    /// What `subset` is worth within the deal, if the game gives it a meaning.
    fn rate(&self, subset: &[Card], _deal: &Deal) -> Option<Score> {
        self.score_alone(subset)
    }

    /// The words to show beside a subset for the score that [`Self::rate`] gave it.
    fn describe(&self, score: Score, _subset: &[Card], _deal: &Deal) -> String {
        self.result_name(score.result()).into()
    }

    /// The subsets that earn a whole hand its score.
    fn earning(&self, deal: &Deal, whole: Score) -> Vec<(Vec<Card>, Score)> {
        let (cards, subset_size) = (deal.cards(), self.info().subset_size);
        let sizes = subset_size.map_or(1..=cards.len(), |size| size..=size);
        let subsets = sizes.flat_map(|size| cards.iter().copied().combinations(size));
        let rated =
            subsets.filter_map(|subset| self.rate(&subset, deal).map(|score| (subset, score)));
        let earns = |score: Score| match subset_size {
            Some(_) => score == whole,
            None => score.result() > 0,
        };
        rated.filter(|(_, score)| earns(*score)).collect()
    }

    fn advice(&self) -> Option<Advice> {
        None
    }

    /// A few words on the best choice under the other switch for advice, if one of two is on.
    fn best_if_switched(&self, _hand: &Hand) -> Option<String> {
        None
    }

    /// Every choice, for a hand of the size that its advice takes. If the choices depend on a
    /// switch and none is on, it is the best choice under each.
    fn choices(&self, _hand: &Hand) -> Vec<Choice> {
        Vec::new()
    }

    /// Every way that a hand can end. Each game gets its own copy of this, with `score` inlined.
    fn count(&self, hand: Unfinished, progress: &Progress) -> Result<Odds> {
        hand.one_by_one(self.results(), |own, board| self.score(own, board), progress)
    }

    /// The score of these cards with no board, if there are as many as a hand has.
    fn score_alone(&self, cards: &[Card]) -> Option<Score> {
        let is_whole = self.info().sizes.contains(&cards.len());
        is_whole.then(|| self.score(cards.iter().collect(), CardSet::NONE))
    }
}

impl dyn Game + '_ {
    pub(crate) fn name(&self) -> &'static str {
        self.info().name
    }

    pub(crate) fn sizes(&self) -> RangeInclusive<usize> {
        self.info().sizes.clone()
    }

    pub(crate) fn subset_size(&self) -> Option<usize> {
        self.info().subset_size
    }

    pub(crate) fn showdown(&self) -> Option<Showdown> {
        self.info().showdown
    }

    pub(crate) fn switches(&self) -> &'static [Switch] {
        self.info().switches
    }

    /// `poker takes 5 to 7 cards`.
    pub(crate) fn takes(&self) -> String {
        let (least, most) = self.sizes().into_inner();
        let span = |less: usize| match least == most {
            true => counted(most - less, "card"),
            false => format!("{} to {} cards", least - less, most - less),
        };
        let name = self.name();
        match self.info().shared {
            Some(Shared { after, names }) if least < most => {
                format!("{name} takes {after} cards and a {} of {}", names[0], span(after))
            }
            Some(shared) => format!("{name} takes {}, the {} last", span(0), shared.names[0]),
            None => format!("{name} takes {}", span(0)),
        }
    }

    /// The default number of cards in a whole hand.
    pub(crate) fn usual_size(&self) -> usize {
        if self.info().shared.is_some() { *self.sizes().end() } else { *self.sizes().start() }
    }

    /// Whether the game gives advice on a hand of this many cards.
    pub(crate) fn advises_on(&self, cards: usize) -> bool {
        self.advice().is_some_and(|advice| advice.hand_size == cards)
    }

    /// Whether a hand of this many cards has a score or gets advice.
    pub(crate) fn accepts(&self, cards: usize) -> bool {
        self.sizes().contains(&cards) || self.advises_on(cards)
    }

    /// Reads a list of cards as a deal. Those after the player's own are the board, unless there
    /// are more cards than a hand has.
    pub(crate) fn deal(&self, cards: &Hand) -> Deal {
        let shared = self.info().shared.filter(|_| cards.len() <= *self.sizes().end());
        let (own, board) = cards.split(shared.map_or(cards.len(), |shared| shared.after));
        Deal { players: vec![Holding::Cards(own)], board, dead: Hand::default() }
    }

    pub(crate) fn result_of(&self, deal: &Deal) -> Result<Score> {
        let (own, board) = (deal.hand().len(), deal.board.len());
        if self.sizes().contains(&(own + board))
            && self.info().shared.is_none_or(|shared| shared.after == own)
        {
            return Ok(self.score(deal.hand().iter().collect(), deal.board.set()));
        }
        let (takes, cards) = (self.takes(), own + board);
        if self.showdown().is_some() {
            bail!("{takes}, not {own} and {board}");
        } else if self.advises_on(cards) {
            bail!("{takes}, not {cards}: for that many cards, ask which to keep");
        }
        bail!("{takes}, not {cards}")
    }

    /// The deal as an unfinished hand of `size` cards. It is an error if no card is left to come,
    /// or if there are too many endings to count.
    pub(crate) fn unfinished(&self, deal: &Deal, size: usize) -> Result<Unfinished> {
        let (own, board) = (deal.hand().len(), deal.board.len());
        let own_size = self.info().shared.map_or(size, |shared| shared.after);
        if !self.sizes().contains(&size) {
            bail!("{}, not {}", self.takes(), counted(size, "card"));
        } else if own + board >= size {
            let held = counted(own + board, "card");
            bail!(HandSize => "a hand of {size} has no room after {held}: give fewer, or enlarge the hand");
        } else if own > own_size || own_size + board > *self.sizes().end() {
            bail!("{}, not {own} and {board}", self.takes());
        } else if own_size + board > size {
            bail!(HandSize => "a hand of {size} has no room for a board of {board}: give fewer, or enlarge the hand");
        }
        deal.check_ranges()?;
        let hand = Unfinished {
            own: (deal.hand().iter().collect(), own_size - own),
            board: (deal.board.set(), size - own_size - board),
        };
        if hand.endings() > MOST_COUNTED && !self.info().counts_by_ranks {
            let (name, all) = (self.name(), grouped(hand.endings()));
            let cure = "give more of the cards, to count how that hand can end";
            bail!("there are {all} such {name} hands, too many to count: {cure}");
        }
        Ok(hand)
    }

    /// The ways that a range can end with each result, each counted by the weight of its hand.
    pub(crate) fn count_range(
        &self,
        range: &Range,
        board: &Hand,
        size: usize,
        progress: &Progress,
    ) -> Result<Vec<Decimal>> {
        // Hands that differ only by swapping suits, on the board too, end alike.
        let suits = |hand: CardSet| zip(hand.suits(), board.set().suits()).sorted().collect_vec();
        let alike = range.hands(board.set()).into_group_map_by(|hand| suits(hand.0));
        progress.start(alike.len() as u64);
        let count = |hands: &Vec<(CardSet, HandWeight)>| {
            let to_come = size - hands[0].0.len() - board.len();
            let hand = Unfinished { own: (hands[0].0, 0), board: (board.set(), to_come) };
            let weight: Decimal = hands.iter().map(|hand| hand.1.get()).sum();
            let ways = self.count(hand, &Progress::default())?.by_result();
            progress.advance(1)?;
            Ok(ways.into_iter().map(|ways| Decimal::from(ways) * weight).collect())
        };
        let add = |a: Vec<Decimal>, b| Ok(zip(a, b).map(|(a, b)| a + b).collect());
        let none = || vec![Decimal::ZERO; self.results()];
        alike.values().collect_vec().into_par_iter().map(count).try_reduce(none, add)
    }

    /// The result in this row of the game's usual table of odds.
    pub(crate) fn result_at(&self, row: usize) -> usize {
        if self.info().lists_best_first { self.results() - 1 - row } else { row }
    }

    /// The hands with each result as a chart, in which `result` is marked.
    pub(crate) fn chart(&self, hands: &[u64], result: Option<usize>) -> Chart {
        let order = (0..hands.len()).map(|row| self.result_at(row));
        let named = order.clone().filter(|_| !self.info().counts_points);
        Chart {
            names: named.map(|result| self.result_name(result).into()).collect(),
            marked: order.clone().position(|listed| Some(listed) == result),
            counts: order.map(|result| hands[result]).collect(),
        }
    }
}
