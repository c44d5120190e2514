//! The showdowns that each set of players won, and the figures that follow from them.

/// The units in a pot. Any number of tied players up to nine divides it exactly.
const POT: u128 = 2520;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Equity {
    /// The showdowns that each set of players won. Bit p of an index stands for player p.
    pub(super) by_winners: Vec<u128>,
    /// Whether the showdowns are only a sample.
    pub(crate) is_estimate: bool,
}

impl Equity {
    pub(crate) fn showdowns(&self) -> u128 {
        self.by_winners.iter().sum()
    }

    /// Each size of tie that a player was in, with its showdowns. A win is a tie of one.
    fn won(&self, player: usize) -> impl Iterator<Item = (u128, u128)> {
        let theirs = self.by_winners.iter().enumerate().filter(move |set| set.0 >> player & 1 == 1);
        theirs.map(|(winners, &count)| (winners.count_ones().into(), count))
    }

    pub(crate) fn wins(&self, player: usize) -> u128 {
        self.by_winners[1 << player]
    }

    pub(crate) fn ties(&self, player: usize) -> u128 {
        self.won(player).filter(|tie| tie.0 > 1).map(|tie| tie.1).sum()
    }

    /// A player's equity, as a part of a whole.
    pub(crate) fn share(&self, player: usize) -> (u128, u128) {
        let part = self.won(player).map(|(among, count)| POT / among * count).sum();
        (part, POT * self.showdowns())
    }

    pub(crate) fn fraction(&self, player: usize) -> f64 {
        let (part, whole) = self.share(player);
        part as f64 / whole as f64
    }

    /// For an estimate, how far a player's true equity may be from it, 19 times in 20. Two wins
    /// and two losses are added, so that a player who never won in the sample has a margin too.
    pub(crate) fn margin(&self, player: usize) -> Option<f64> {
        let deals = self.showdowns() as f64 + 4.0;
        let moment = |power: i32| {
            let terms = self.won(player).map(|(among, n)| n as f64 / (among as f64).powi(power));
            (terms.sum::<f64>() + 2.0) / deals
        };
        self.is_estimate.then(|| 1.96 * ((moment(2) - moment(1).powi(2)) / deals).sqrt())
    }
}
