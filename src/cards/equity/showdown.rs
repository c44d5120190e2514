//! The rules of a showdown: what a player holds, how it scores, and which deals are possible.

use std::iter::zip;

use itertools::Itertools;

use crate::card::is_gap;
use crate::cards::deal::UNKNOWN;
use crate::cards::range::{RANDOM, Range};
use crate::cards::ranks::{self, RankCounts};
use crate::cards::{CardSet, DECK, Deal, Hand, Holding, Score, poker};
use crate::error::{Result, bail};
use crate::io::show::{counted, quoted};

pub(crate) const MOST_PLAYERS: usize = 9;
pub(crate) const BOARD: usize = 5;

/// How a player's hole cards make a hand with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Showdown {
    /// Hold'em: any five of the two and the board.
    AnyFive,
    /// Omaha: exactly two of the four, and three from the board.
    TwoOfFour,
}

/// Each way to take `N` of at most five cards.
fn parts<const N: usize>(cards: CardSet) -> ([CardSet; 10], usize) {
    let (mut singles, mut parts, mut count) = ([CardSet::NONE; BOARD], [CardSet::NONE; 10], 0);
    let size =
        singles.iter_mut().zip(cards.cards()).map(|(to, card)| *to = CardSet::of(card)).count();
    CardSet::NONE.each_draw(&singles[..size], N, &mut |part| {
        parts[count] = part;
        count += 1;
    });
    (parts, count)
}

/// The best `score` of three of these cards.
#[inline(always)]
fn best_three(cards: CardSet, score: impl Fn(CardSet) -> Score) -> Score {
    let (threes, count) = parts::<3>(cards);
    threes[..count].iter().fold(Score::NOTHING, |best, &three| best.max(score(three)))
}

impl Showdown {
    /// How many cards a player holds.
    pub(crate) fn hole(self) -> usize {
        match self {
            Self::AnyFive => 2,
            Self::TwoOfFour => 4,
        }
    }

    pub(crate) fn takes_ranges(self) -> bool {
        self == Self::AnyFive
    }

    /// The deals in a sample. An Omaha hand takes far longer to score.
    pub(super) fn sample_size(self) -> usize {
        match self {
            Self::AnyFive => 2_000_000,
            Self::TwoOfFour => 400_000,
        }
    }

    pub(crate) fn score(self, hole: CardSet, board: CardSet) -> Score {
        if self == Self::AnyFive {
            return poker::evaluate(hole.and(board));
        }
        let (twos, count) = parts::<2>(hole);
        let twos = twos.map(|two| (two, RankCounts::of(two).repeats()));
        best_three(board, |three| {
            let (counts, suit) = (RankCounts::of(three), three.0.trailing_zeros() as usize / 16);
            let with = |&(two, [any, twice, ..]): &(CardSet, [usize; 4])| {
                let five = two.and(three);
                let in_suit = five.suits()[suit];
                if CardSet::in_suit(in_suit, suit) == five {
                    poker::suited(in_suit)
                } else {
                    poker::unsuited(counts.with(any).with(twice))
                }
            };
            twos[..count].iter().map(with).fold(Score::NOTHING, Score::max)
        })
    }

    /// What two hole cards of these ranks make with a whole board, flushes aside.
    pub(super) fn unsuited(self, [a, b]: [usize; 2], board: RankCounts) -> Score {
        let with_both = |board: RankCounts| poker::unsuited(board.with(1 << a).with(1 << b));
        match self {
            Self::AnyFive => with_both(board),
            Self::TwoOfFour => {
                best_three(board.as_cards(), |three| with_both(RankCounts::of(three)))
            }
        }
    }

    /// The fewest cards of a suit that the board needs for a flush, given `in_hole` in the hole.
    pub(super) fn flush_needs(self, in_hole: usize) -> usize {
        match (self, in_hole) {
            (Self::TwoOfFour, 0 | 1) => BOARD + 1,
            _ => BOARD - in_hole.min(2),
        }
    }

    /// The flush that up to two hole cards make with the board, given as ranks of one suit.
    pub(super) fn suited(self, hole: usize, board: usize) -> Score {
        match self {
            _ if ranks::size(board) < self.flush_needs(ranks::size(hole)) => Score::NOTHING,
            Self::AnyFive => poker::suited(hole | board),
            Self::TwoOfFour => best_three(CardSet::in_suit(board, 0), |three| {
                poker::suited(hole | three.suits()[0])
            }),
        }
    }

    /// Reads one player. Unless `lenient`, each card that is not known must be written as `Xx`,
    /// because `As Ks` without its quotes would otherwise be taken for two players.
    pub(crate) fn read_player(self, text: &str, lenient: bool) -> Result<Holding> {
        let (hole, mut known, mut unknown) = (self.hole(), text.trim_matches(is_gap), 0);
        while let Some((rest, end)) = known.split_at_checked(known.len().saturating_sub(2))
            && end.eq_ignore_ascii_case(UNKNOWN)
        {
            (known, unknown) = (rest.trim_end_matches(is_gap), unknown + 1);
        }
        let fits = |cards: usize| cards + unknown == hole || (lenient && cards + unknown < hole);
        let may_be_a_range = self.takes_ranges() && unknown == 0;
        match Hand::parse(known) {
            _ if known.eq_ignore_ascii_case(RANDOM) && unknown == 0 => Ok(Holding::default()),
            Ok(cards) if fits(cards.len()) => Ok(Holding::Cards(cards)),
            Ok(cards) if !may_be_a_range || !known.contains(',') || cards.len() < hole => {
                let (text, count) = (quoted(text), cards.len() + unknown);
                let cure = match count {
                    4 if !lenient => "for four cards each, choose omaha".to_owned(),
                    _ if lenient => "each player and the board have a row of their own".to_owned(),
                    _ => format!(
                        "write each player, and the board, as one word like {}",
                        &"AsKsQhJh"[..2 * hole]
                    ),
                };
                bail!("{text} is {}, and a player has {hole}: {cure}", counted(count, "card"))
            }
            Err(_)
                if !self.takes_ranges()
                    && Range::parse(if unknown == 0 { text } else { known }).is_ok() =>
            {
                let cure = format!("write {hole} cards like AsAhXxXx, or {RANDOM}");
                bail!("{} is a range, and only hold'em takes ranges: {cure}", quoted(text))
            }
            Err(error) if !may_be_a_range => Err(error),
            // A word that starts with a card is no range.
            Err(error)
                if !known.contains([',', ':', '['])
                    && known.get(..2).is_some_and(|two| Hand::parse(two).is_ok())
                    && Range::parse(text).is_err() =>
            {
                Err(error)
            }
            _ => Range::parse(text).map(Holding::from),
        }
    }

    /// Says what is wrong with a deal's shape, or which card it has twice.
    pub(crate) fn check_cards(self, deal: &Deal) -> Result<()> {
        let (hole, players) = (self.hole(), deal.players.len());
        if !(2..=MOST_PLAYERS).contains(&players) {
            bail!(
                "a showdown takes 2 to {MOST_PLAYERS} players, not {players}: for an unknown hand, write {RANDOM}"
            );
        } else if deal.board.len() > BOARD {
            bail!("a board has at most {BOARD} cards, not {}", deal.board.len());
        }
        let is_wrong = |player: &Holding| match player {
            Holding::Cards(cards) => cards.len() > hole,
            Holding::Range(_) => !self.takes_ranges(),
        };
        if let Some(player) = deal.players.iter().find(|player| is_wrong(player)) {
            let player = quoted(&player.to_string());
            bail!("{player} is not a player of this game, who has {hole} cards");
        }
        let held =
            zip(&deal.players, 1..).map(|(held, n)| (held.known(), format!("with player {n}")));
        let places =
            held.chain([(&*deal.board, "on the board".into()), (&*deal.dead, "dead".into())]);
        for [(cards, here), (others, there)] in places.array_combinations() {
            if let Some(card) = cards.iter().find(|card| others.contains(card)) {
                bail!("{card} is both {here} and {there}: a deck has each card once");
            }
        }
        Ok(())
    }

    /// Says why a deal has no showdown, where that is plain without a search.
    pub(crate) fn check(self, deal: &Deal) -> Result<()> {
        self.check_cards(deal)?;
        let (needed, dead) = (deal.players.len() * self.hole() + BOARD, deal.dead.len());
        if needed + dead > DECK {
            bail!(
                "the players and the board need {needed} cards, but with {dead} dead only {} are left",
                DECK - dead
            );
        }
        deal.check_ranges()
    }
}
