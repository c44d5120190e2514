//! The showdowns that each set of players won, and the figures that follow from them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The units in a pot. Any number of tied players up to nine divides it exactly.
const POT: u32 = 2520;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Equity {
    /// The showdowns that each set of players won. Bit p of an index stands for player p.
    pub(super) by_winners: Vec<BigUint>,
    /// Showdowns are counted in units of `10^-places`, so that weights are whole numbers.
    pub(super) places: u32,
    /// Whether the showdowns are only a sample.
    pub(crate) is_estimate: bool,
}

impl Equity {
    pub(crate) fn players(&self) -> usize {
        self.by_winners.len().ilog2() as usize
    }

    pub(crate) fn showdowns(&self) -> BigUint {
        self.by_winners.iter().sum()
    }

    /// Whether some showdowns count for less than one.
    pub(crate) fn is_weighted(&self) -> bool {
        self.places > 0
    }

    /// A count of showdowns as an exact decimal, such as `247.5`.
    pub(crate) fn format(&self, count: &BigUint) -> String {
        let digits = format!("{count:0>0$}", self.places as usize + 1);
        let (whole, decimals) = digits.split_at(digits.len() - self.places as usize);
        match decimals.trim_end_matches('0') {
            "" => whole.to_owned(),
            decimals => format!("{whole}.{decimals}"),
        }
    }

    /// Each size of tie that a player was in, with its showdowns. A win is a tie of one.
    fn won(&self, player: usize) -> impl Iterator<Item = (u32, &BigUint)> {
        let theirs = self.by_winners.iter().enumerate().filter(move |set| set.0 >> player & 1 == 1);
        theirs.map(|(winners, count)| (winners.count_ones(), count))
    }

    pub(crate) fn wins(&self, player: usize) -> BigUint {
        self.by_winners[1 << player].clone()
    }

    pub(crate) fn ties(&self, player: usize) -> BigUint {
        self.won(player).filter(|tie| tie.0 > 1).map(|tie| tie.1).sum()
    }

    /// A player's equity, as a part of a whole.
    pub(crate) fn share(&self, player: usize) -> (BigUint, BigUint) {
        let part = self.won(player).map(|(among, count)| POT / among * count).sum();
        (part, POT * self.showdowns())
    }

    pub(crate) fn fraction(&self, player: usize) -> f64 {
        let (part, whole) = self.share(player);
        float(&part) / float(&whole)
    }

    /// For an estimate, how far a player's true equity may be from it, 19 times in 20. Two wins
    /// and two losses are added, so that a player who never won in the sample has a margin too.
    pub(crate) fn margin(&self, player: usize) -> Option<f64> {
        let deals = float(&self.showdowns()) + 4.0;
        let moment = |power: i32| {
            let terms = self.won(player).map(|(among, n)| float(n) / f64::from(among).powi(power));
            (terms.sum::<f64>() + 2.0) / deals
        };
        self.is_estimate.then(|| 1.96 * ((moment(2) - moment(1).powi(2)) / deals).sqrt())
    }
}

fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::INFINITY)
}
