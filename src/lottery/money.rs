//! What a list costs and returns. All sums are exact decimals.

use std::fmt;
use std::str::FromStr;

use rust_decimal::Decimal;

use super::amount::{dollars, parse_amount};
use super::boxes::{BoxForm, Boxes};
use super::history::History;
use super::prizes::Prizes;
use super::selection::Selection;
use crate::error::{Error, Result, fault};
use crate::io::show::quoted;
use crate::named::{named_enum, stored_as_text};

named_enum! {
    pub(crate) enum Bet as "bet" {
        Straight = "straight": "Wins on the exact order; a stake for each straight",
        Box = "box": "Wins on any order; a stake for each box",
        StraightBox = "straight-box": "A stake for each straight: half on the order, half on the box",
    }
}

/// The money on one ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stake(Decimal);

impl Default for Stake {
    fn default() -> Self {
        Self(Decimal::ONE)
    }
}

impl FromStr for Stake {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let amount = parse_amount(text.trim().trim_start_matches('$'), 10_000);
        amount.filter(|amount| !amount.is_zero()).map(Self).ok_or_else(|| {
            fault!(
                "{} is not a stake: give an amount above 0 and up to 10000, such as 0.50",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

stored_as_text!(Stake);

impl Stake {
    pub(crate) fn dollars(self) -> String {
        dollars(self.0)
    }
}

/// A bet on every number of a list.
#[derive(Clone, Copy)]
pub(crate) struct Wager<'a> {
    pub(crate) selection: &'a Selection,
    pub(crate) prizes: &'a Prizes,
    pub(crate) bet: Bet,
    pub(crate) stake: Stake,
}

impl Wager<'_> {
    /// For one draw.
    pub(crate) fn cost(&self) -> Decimal {
        let tickets = match self.bet {
            Bet::Box => self.selection.boxes.len(),
            _ => self.selection.straights.len(),
        };
        (self.stake.0 * Decimal::from(tickets)).normalize()
    }

    /// For every draw of `history`.
    pub(crate) fn cost_over(&self, history: &History) -> Decimal {
        (self.cost() * Decimal::from(history.draws)).normalize()
    }

    /// How many of the possible draws win something.
    pub(crate) fn winning_draws(&self) -> usize {
        match self.bet {
            Bet::Straight => self.selection.straights.len(),
            _ => self.selection.covered(),
        }
    }

    pub(crate) fn chance(&self) -> Decimal {
        self.per_draw(self.winning_draws().into())
    }

    /// None where the table lacks a prize that the bet needs.
    pub(crate) fn expected_return(&self) -> Option<Decimal> {
        let on_box = |&(form, listed): &(BoxForm, usize)| {
            self.payout(form.ways(), listed, listed, form.ways())
        };
        Some(self.per_draw(self.selection.boxes.iter().map(on_box).sum::<Option<Decimal>>()?))
    }

    /// What the bet would have won over all the draws of `history`.
    pub(crate) fn paid(&self, history: &History) -> Option<Decimal> {
        let boxes = Boxes::of(self.selection.digits);
        let mut exact = vec![0; boxes.forms.len()];
        for (number, hits) in history.straights() {
            if self.selection.straights.rank(number).is_some() {
                exact[boxes.index(number)] += hits.count;
            }
        }
        let paid = self.selection.boxes.iter().map(|&(form, listed)| {
            let any_order = history.hits(form.number(), true).map_or(0, |hits| hits.count);
            self.payout(form.ways(), listed, exact[boxes.index(form.number())], any_order)
        });
        paid.sum::<Option<Decimal>>().map(|paid| paid.normalize())
    }

    /// How many listed numbers have one arrangement, and so are priced straight in a box bet.
    pub(crate) fn unboxable(&self) -> usize {
        let lone = self.selection.boxes.iter().filter(|(form, _)| form.ways() == 1);
        if self.bet == Bet::Straight { 0 } else { lone.count() }
    }

    /// What a box with `listed` straights pays over draws of which `any_order` fall in the box and
    /// `exact` on one of those straights.
    fn payout(
        &self,
        ways: usize,
        listed: usize,
        exact: usize,
        any_order: usize,
    ) -> Option<Decimal> {
        let wins = |ways, times: usize| {
            Some(self.prizes.for_ways(self.selection.digits, ways)? * Decimal::from(times))
        };
        let per_unit = match self.bet {
            Bet::Straight => wins(1, exact)?,
            Bet::Box => wins(ways, any_order)?,
            Bet::StraightBox => (wins(1, exact)? + wins(ways, any_order * listed)?) / Decimal::TWO,
        };
        Some(per_unit * self.stake.0)
    }

    fn per_draw(&self, total: Decimal) -> Decimal {
        (total / Decimal::from(self.selection.digits.space())).normalize()
    }
}
