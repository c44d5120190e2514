//! One line of tickets: some numbers, and the bet and the stake of them all.

use itertools::Itertools;

use super::words::{COMBO, known_bet, number_in};
use crate::digits::pattern::Slot;
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::lottery::amount::Stake;
use crate::lottery::bet::BetName;
use crate::lottery::play::Play;

/// What is written beside a number. Whatever it leaves out is the same as for a plain list of
/// numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub(crate) bet: Option<BetName>,
    pub(crate) stake: Option<Stake>,
    pub(crate) fireball: bool,
}

pub(super) enum TicketLine {
    Tickets(Vec<(Vec<Slot>, Details)>),
    /// Such as `Box:`, for the lines below it.
    Heading(Details),
    /// Such as a title.
    Other,
}

impl Details {
    pub(super) fn of(words: &[String]) -> Result<Self> {
        let (mut details, mut name) = (Self::default(), Vec::new());
        for word in words {
            match is_a_stake(word) {
                true if details.stake.is_some() => {
                    bail!("it has two stakes: give each bet a line of its own")
                }
                true => details.stake = Some(word.trim_end_matches('$').parse()?),
                false if ["fireball", "fb"].contains(&&**word) => details.fireball = true,
                false => name.push(word.replace(['/', '_'], "-")),
            }
        }
        let name = name.join("-");
        let bet = (!name.is_empty()).then(|| known_bet(&name).unwrap_or(&name).parse());
        Ok(Self { bet: bet.transpose()?, ..details })
    }

    pub(super) fn has_a_known_bet(&self) -> bool {
        self.bet.as_ref().is_some_and(|name| known_bet(&name.to_string()).is_some())
    }

    /// These details, with any that are missing taken from `others`.
    pub(super) fn or(self, others: &Self) -> Self {
        let (bet, stake) = (self.bet.or(others.bet.clone()), self.stake.or(others.stake));
        Self { bet, stake, fireball: self.fireball || others.fireball }
    }
}

fn is_a_stake(word: &str) -> bool {
    !word.starts_with(char::is_alphabetic) && known_bet(word).is_none()
}

impl TicketLine {
    pub(super) fn of(words: &[String]) -> Result<Self> {
        let (lead, rest) =
            words.split_at(words.iter().take_while(|word| number_in(word).is_none()).count());
        let is_clear = |lead: &Details| lead.bet.is_none() || lead.has_a_known_bet();
        match Details::of(lead).ok().filter(is_clear) {
            Some(lead) if rest.is_empty() => {
                Ok(if lead.bet.is_some() { Self::Heading(lead) } else { Self::Other })
            }
            Some(lead) => tickets(rest, &lead).map(Self::Tickets),
            None => {
                let is_ticket = |(number, bet): (&String, &String)| {
                    number.len() > 2 && is_digits(number) && known_bet(bet).is_some()
                };
                if rest.iter().tuple_windows().any(is_ticket) {
                    bail!(
                        "a ticket starts with its number or its bet: take {} off the line",
                        lead.join(" ")
                    );
                }
                Ok(Self::Other)
            }
        }
    }
}

/// `lead` is what stood before the first number.
fn tickets(mut rest: &[String], lead: &Details) -> Result<Vec<(Vec<Slot>, Details)>> {
    let mut tickets = Vec::new();
    while let Some(first) = rest.first().and_then(|word| number_in(word)) {
        // A short number is a stake, as in `123 box 2`.
        let is_number =
            |word: &&String| number_in(word).is_some_and(|slots| slots.len() >= first.len().min(3));
        let (numbers, after) = rest.split_at(rest.iter().take_while(is_number).count());
        let (words, after) =
            after.split_at(after.iter().take_while(|word| !is_number(word)).count());
        let details = Details::of(words)?;
        let unclear = match (after, words) {
            ([last], _) if tickets.is_empty() && details.stake.is_none() => Some(last),
            (_, [short, ..]) if numbers.len() > 1 && is_digits(short) => Some(short),
            _ => None,
        };
        if let Some(word) = unclear {
            bail!(
                "{word} could be a stake or a ticket: write ${word}, or give it a line of its own"
            );
        } else if lead.bet.is_some() && details.bet.is_some() {
            bail!("it has two bets: give each a line of its own");
        }
        let details = details.or(lead);
        tickets.extend(numbers.iter().filter_map(|word| Some((number_in(word)?, details.clone()))));
        rest = after;
    }
    Ok(tickets)
}

/// The tickets that one stands for: itself, or for a combo each of its straights.
pub(super) fn spread(slots: Vec<Slot>, details: Details) -> Vec<(Vec<Slot>, Details)> {
    if details.bet.as_ref().is_none_or(|name| name.to_string() != COMBO) {
        return vec![(slots, details)];
    }
    let details = Details { bet: Some(Play::Straight.into()), ..details };
    let orders = slots.iter().copied().permutations(slots.len()).unique();
    orders.map(|order| (order, details.clone())).collect()
}
