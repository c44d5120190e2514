//! What players call their bets, and the tickets that their own lists stand for.

use itertools::Itertools;

use super::amount::Stake;
use super::bet::BetName;
use super::play::Play;
use crate::digits::Digits;
use crate::digits::pattern::Slot;
use crate::error::{Result, bail};
use crate::read::Reading;
use crate::read::numbers::{Game, Ticket, read_tickets};

/// Every straight of a box, each at the whole stake.
const COMBO: &str = "combo";
/// The prize table settles whether `b` and `s` are box and straight, or big and small.
const BETS: &[(&str, &str)] = &[
    ("straight", "st str exact exact-order"),
    ("box", "bx boxed any any-order"),
    ("straight-box", "sb s-b st-bx str-box exact-any 50-50"),
    ("front-pair", "fp front"),
    ("back-pair", "bp back"),
    (COMBO, "combination"),
    ("b", ""),
    ("s", ""),
    ("big", ""),
    ("small", ""),
    ("ibet-big", "ibet i-bet i-bet-big big-ibet big-i-bet"),
    ("ibet-small", "i-bet-small small-ibet small-i-bet"),
];

/// What the readers of lists and tickets must know.
pub(crate) fn game(digits: Option<Digits>) -> Game {
    let pairs = ["front-pair", "back-pair"];
    Game { digits, bets: BETS, exact_order: "straight", any_order: "box", pairs }
}

/// Whatever it leaves out is the same as for a plain list of numbers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenTicket {
    pub(crate) line: usize,
    pub(crate) number: usize,
    /// The pair that its wildcards leave, as in `12x`.
    pub(crate) pair: Option<Play>,
    pub(crate) bet: Option<BetName>,
    pub(crate) stake: Option<Stake>,
    pub(crate) fireball: bool,
}

impl WrittenTicket {
    /// The tickets that one stands for: itself, or for a combo each of its straights.
    fn all_of(read: &Ticket) -> Result<Vec<Self>> {
        if read.bet.as_deref() != Some(COMBO) {
            let bet = read.bet.as_deref().map(str::parse).transpose()?;
            return Ok(vec![Self::on(&read.slots, bet, read)?]);
        }
        let orders = read.slots.iter().copied().permutations(read.slots.len()).unique();
        orders.map(|order| Self::on(&order, Some(Play::Straight.into()), read)).collect()
    }

    fn on(slots: &[Slot], bet: Option<BetName>, read: &Ticket) -> Result<Self> {
        let stake = read.stake.map(Stake::try_from).transpose()?;
        let known = slots.iter().positions(|&slot| slot.only_digit().is_some()).collect_vec();
        let pair = match known[..] {
            _ if known.len() == slots.len() => None,
            [0, 1] => Some(Play::FrontPair),
            [first, _] if first + 2 == slots.len() => Some(Play::BackPair),
            _ => bail!(
                "{} is neither one number nor a pair such as 12x: write each of its tickets",
                slots.iter().join("")
            ),
        };
        let number =
            slots.iter().fold(0, |number, &slot| number * 10 + slot.only_digit().unwrap_or(0));
        Ok(Self { line: read.line, number, pair, bet, stake, fireball: read.fireball })
    }

    pub(crate) fn to_text(&self, digits: Digits) -> String {
        let parts = [
            Some(self.pair.unwrap_or_default().format(digits, self.number)),
            self.bet.as_ref().map(BetName::to_string),
            self.stake.map(|stake| format!("${stake}")),
            self.fireball.then(|| "fb".into()),
        ];
        parts.into_iter().flatten().join(" ")
    }
}

#[derive(Debug)]
pub(crate) struct TicketList {
    pub(crate) digits: Digits,
    pub(crate) tickets: Vec<WrittenTicket>,
}

impl TicketList {
    pub(crate) fn read(reading: &mut Reading, game: Game) -> Result<Self> {
        let ((digits, read), mut tickets) = (read_tickets(reading, game)?, Vec::new());
        for one in &read {
            let all = WrittenTicket::all_of(one);
            tickets.extend(all.map_err(|error| error.on_line(one.line))?);
            Ticket::refuse_too_many(tickets.len())?;
        }
        Ok(Self { digits, tickets })
    }
}
