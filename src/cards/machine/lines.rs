//! The lines that a pay table can have, and which of them five cards make.

use crate::cards::poker::{self, Kind};
use crate::cards::ranks::{self, RankCounts};
use crate::cards::{Card, CardSet, Score};

/// Whether a table must have a line, may have it, or cannot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Must,
    May,
    Never,
}

pub(super) struct PayLine {
    /// Its key in a file.
    pub(super) key: &'static str,
    pub(super) name: &'static str,
    /// Whether a table needs the line: first without wild cards, and then with deuces wild.
    pub(super) need: [Need; 2],
}

macro_rules! lines {
    ($($line:ident $key:literal $name:literal $plain:ident $wild:ident)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Made { $($line),+ }

        /// The worst first, in the order of [`Made`].
        pub(super) const LINES: &[PayLine] =
            &[$(PayLine { key: $key, name: $name, need: [Need::$plain, Need::$wild] }),+];
    };
}

lines! {
    Jacks "jacks-or-better" "jacks or better" Must Never
    TwoPair "two-pair" "two pair" Must Never
    Trips "three-of-a-kind" "three of a kind" Must Must
    Straight "straight" "straight" Must Must
    Flush "flush" "flush" Must Must
    FullHouse "full-house" "full house" Must Must
    Quads "four-of-a-kind" "four of a kind" Must Must
    LowQuads "four-2-4" "four 2-4" May Never
    Aces "four-aces" "four aces" May Never
    LowQuadsKicker "four-2-4-with-kicker" "four 2-4 with A-4" May Never
    AcesKicker "four-aces-with-kicker" "four aces with 2-4" May Never
    StraightFlush "straight-flush" "straight flush" Must Must
    Five "five-of-a-kind" "five of a kind" Never Must
    WildRoyal "wild-royal" "wild royal" Never Must
    Deuces "four-deuces" "four deuces" Never Must
    Royal "royal-flush" "royal flush" Must Must
}

/// A bit for each line that is made. A hand often makes several: a full house is two pair too.
macro_rules! made {
    ($($line:ident $(if $test:expr)?),*) => {
        0 $(| u16::from(true $(&& $test)?) << Made::$line as u16)*
    };
}

const ACE: usize = 1 << Card::ACE;
const TWO_TO_FOUR: usize = 0b111;
const JACK_UP: usize = 0b1111 << Card::JACK;
const TEN_UP: usize = JACK_UP | JACK_UP >> 1;

/// The lines that five cards make with no wild cards, as bits. `score` is their score in poker.
#[inline(always)]
pub(super) fn natural(cards: CardSet, score: Score) -> u16 {
    let kind = Kind::of(score);
    if kind == Kind::HighCard {
        return 0;
    }
    let [any, twice, _, all] = RankCounts::of(cards).repeats();
    let kicker = any ^ all;
    made!(Jacks if twice & JACK_UP != 0)
        | match kind {
            Kind::HighCard | Kind::Pair => 0,
            Kind::TwoPair => made!(TwoPair),
            Kind::Trips => made!(Trips),
            Kind::Straight => made!(Straight),
            Kind::Flush => made!(Flush),
            Kind::FullHouse => made!(TwoPair, Trips, FullHouse),
            Kind::Quads => made!(
                Trips,
                Quads,
                LowQuads if all & TWO_TO_FOUR != 0,
                Aces if all == ACE,
                LowQuadsKicker if all & TWO_TO_FOUR != 0 && kicker & (ACE | TWO_TO_FOUR) != 0,
                AcesKicker if all == ACE && kicker & TWO_TO_FOUR != 0
            ),
            Kind::StraightFlush => made!(Straight, Flush, StraightFlush),
            Kind::RoyalFlush => made!(Straight, Flush, StraightFlush, Royal),
        }
}

/// The lines that five cards make with deuces wild, as bits.
#[inline(always)]
pub(super) fn with_deuces(cards: CardSet) -> u16 {
    let deuces = RankCounts::of(cards).copies(0);
    let rest = (0..4).fold(cards, |rest, suit| rest.without(CardSet::in_suit(1, suit)));
    let [any, twice, thrice, all] = RankCounts::of(rest).repeats();
    let alike = deuces + [any, twice, thrice, all].iter().filter(|&&set| set != 0).count();
    let is_flush = rest.suits().iter().filter(|&&suit| suit != 0).count() == 1;
    let spans_five = |set: usize| set >> set.trailing_zeros() < 1 << 5;
    let is_straight = twice == 0 && (spans_five(any) || spans_five(ranks::ace_low(any)));
    let is_royal = is_flush && any & !TEN_UP == 0;
    made!(
        Trips if alike >= 3,
        Straight if is_straight,
        Flush if is_flush,
        FullHouse if ranks::size(any) <= 2 && all == 0,
        Quads if alike >= 4,
        StraightFlush if is_straight && is_flush,
        Five if alike == 5,
        WildRoyal if is_royal && deuces > 0,
        Deuces if deuces == 4,
        Royal if is_royal && deuces == 0
    )
}

/// Orders the hands that pay nothing: a low pair ranks above the 1,287 sets of high cards.
pub(super) fn tie_break(score: Score, pays: bool) -> usize {
    let is_low_pair = !pays && Kind::of(score) == Kind::Pair;
    score.tie_break() + if is_low_pair { 1287 } else { 0 }
}

/// The poker score behind a line's tie-break, for the lines that only one kind of hand makes.
pub(super) fn in_poker(line: usize, tie_break: usize) -> Option<Score> {
    let name = if line == Made::Jacks as usize { "pair" } else { LINES[line].name };
    poker::RESULTS.iter().position(|&kind| kind == name).map(|kind| Score::new(kind, tie_break))
}
