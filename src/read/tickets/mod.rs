//! Reads tickets that each have their own bet and stake: `123 box`, or `456 straight $2`.

mod columns;
mod line;
mod rows;
mod words;

use itertools::Itertools;

use self::columns::TicketPart;
pub(crate) use self::line::Details;
use self::line::TicketLine;
use self::words::{mentions_a_bet, words};
use super::balls;
use crate::digits::pattern::Slot;
use crate::digits::{DigitSet, Digits, restored_zeros};
use crate::error::{Result, bail, fault};
use crate::io::show::{Skipped, quoted};
use crate::lottery::bet::BetName;
use crate::lottery::play::Play;
use crate::read::text::Text;
use crate::read::{Reading, SAMPLE, Sheet};

const MOST_TICKETS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WrittenTicket {
    pub(crate) line: usize,
    pub(crate) number: usize,
    /// The pair that its wildcards leave, as in `12x`.
    pub(crate) pair: Option<Play>,
    pub(crate) details: Details,
}

impl WrittenTicket {
    pub(crate) fn to_text(&self, digits: Digits) -> String {
        let parts = [
            Some(self.pair.unwrap_or_default().format(digits, self.number)),
            self.details.bet.as_ref().map(BetName::to_string),
            self.details.stake.map(|stake| format!("${stake}")),
            self.details.fireball.then(|| "fb".into()),
        ];
        parts.into_iter().flatten().join(" ")
    }
}

#[derive(Debug)]
pub(crate) struct TicketList {
    pub(crate) digits: Digits,
    pub(crate) tickets: Vec<WrittenTicket>,
}

/// A ticket whose number has not been checked against the game's length.
struct Unchecked {
    line: usize,
    slots: Vec<Slot>,
    details: Details,
}

/// Whether many of the sheet's first numbers have a bet or a stake.
pub(crate) fn are_tickets(sheet: &Sheet, may_be_a_history: bool) -> bool {
    BetCount::of(sheet, may_be_a_history).are_tickets()
}

pub(crate) fn are_ticket_lines(text: &str) -> bool {
    BetCount::of_lines(text, true).are_tickets()
}

/// Whether any of the sheet's first numbers has, or may have, a bet or a stake.
pub(super) fn has_a_bet(sheet: &Sheet, may_be_a_history: bool) -> bool {
    let count = BetCount::of(sheet, may_be_a_history);
    count.with_bets > count.lettered || count.has_an_unread_bet
}

/// The first lines that have numbers.
#[derive(Default)]
struct BetCount {
    all: usize,
    with_bets: usize,
    /// How many start with a lone `B` or `S`, which may be only the line's label.
    lettered: usize,
    /// Whether a bet stands in a line or a column that could not be read.
    has_an_unread_bet: bool,
}

impl BetCount {
    /// If the sheet `may_be_a_history`, only a bet beside the number counts, since amounts could be
    /// prizes.
    fn of(sheet: &Sheet, may_be_a_history: bool) -> Self {
        let start = sheet.top();
        if may_be_a_history && rows::has_columns_of_bets(start) {
            return Self::default();
        }
        let Ok((text, doubt)) = rows::lines(&mut Reading::new(start, &Default::default()), SAMPLE)
        else {
            return Self::default();
        };
        let mut count = Self::of_lines(text.body(), !may_be_a_history);
        count.has_an_unread_bet |= doubt.is_some_and(|doubt| doubt.part == TicketPart::Bet);
        count.has_an_unread_bet &= !may_be_a_history;
        count
    }

    fn of_lines(text: &str, stakes_count: bool) -> Self {
        let (mut count, mut is_headed) = (Self::default(), false);
        for line in text.lines().take(SAMPLE).map(|line| &line[..line.floor_char_boundary(1000)]) {
            let has_a_bet = |(_, details): &(_, Details)| match details.bet {
                Some(_) => details.has_a_known_bet(),
                None => stakes_count && details.stake.is_some() && line.contains('$'),
            };
            let words = words(line).0;
            match TicketLine::of(&words) {
                Ok(TicketLine::Tickets(tickets)) => {
                    count.lettered += usize::from(["b", "s"].contains(&&*words[0]));
                    count.with_bets += usize::from(is_headed || tickets.iter().any(has_a_bet));
                    count.all += 1;
                }
                Ok(TicketLine::Heading(_)) => is_headed = true,
                Ok(TicketLine::Other) => {}
                Err(_) => {
                    count.has_an_unread_bet |= mentions_a_bet(line);
                    count.all += 1;
                }
            }
        }
        count
    }

    fn are_tickets(&self) -> bool {
        self.with_bets > 0 && self.with_bets * 3 >= self.all
    }
}

impl TicketList {
    /// Lost zeros are restored only if `known` gives the length.
    pub(crate) fn read(reading: &mut Reading, known: Option<Digits>) -> Result<Self> {
        balls::refuse(reading, known)?;
        let (lines, doubt) = rows::lines(reading, usize::MAX)?;
        if let Some(doubt) = doubt {
            return Err(doubt.error);
        }
        let written = unchecked(&lines, reading)?;
        let digits = known.map_or_else(|| length_of(&written), Ok)?;
        // Short numbers belong to another game, and are not padded, if some ticket keeps its zeros
        // as `007` does, or if many of the tickets are short but have three digits or more.
        let of_three = written.iter().filter(|one| (3..digits.get()).contains(&one.slots.len()));
        let pads = known.is_some()
            && written.iter().all(|one| one.slots[0].only_digit() != Some(0))
            && of_three.count() * 3 <= written.len();
        let (mut tickets, mut others, mut restored) = (Vec::new(), Skipped::default(), 0);
        for mut one in written {
            let missing = digits.get().saturating_sub(one.slots.len());
            match one.named_pair() {
                Some(Play::FrontPair) => one.slots.resize(digits.get(), Slot::ANY),
                Some(_) => _ = one.slots.splice(..0, vec![Slot::ANY; missing]),
                None if pads && missing > 0 && !one.slots.contains(&Slot::ANY) => {
                    one.slots.splice(..0, vec![Slot::Set(DigitSet::only(0)); missing]);
                    restored += 1;
                }
                None => {}
            }
            if one.slots.len() != digits.get() {
                others.add(one.line, &one.slots.iter().join(""));
                continue;
            }
            for (slots, details) in line::spread(one.slots, one.details) {
                tickets.push(Unchecked { line: one.line, slots, details }.numbered()?);
            }
            refuse_too_many(tickets.len())?;
        }
        let others = others.note("ticket", &format!("that cannot have {digits} digits"));
        if tickets.is_empty() {
            let why = others.unwrap_or("write one a line, as in 123 box $2".into());
            bail!("there is no {digits}-digit ticket: {why}");
        }
        reading.note(restored_zeros(restored, "ticket").into_iter().chain(others));
        Ok(Self { digits, tickets })
    }
}

fn refuse_too_many(tickets: usize) -> Result<()> {
    if tickets > MOST_TICKETS {
        bail!("it has more than the limit of 100,000 tickets: give fewer");
    }
    Ok(())
}

fn unchecked(text: &Text, reading: &mut Reading) -> Result<Vec<Unchecked>> {
    let (mut written, mut others, mut heading) =
        (Vec::new(), Skipped::default(), Details::default());
    let mut has_times = false;
    for (line, text) in text.lines() {
        let (words, has_a_time) = words(text);
        match TicketLine::of(&words).map_err(|error| fault!("line {line}: {error}"))? {
            TicketLine::Tickets(tickets) => {
                let one = |(slots, own): (_, Details)| Unchecked {
                    line,
                    slots,
                    details: own.or(&heading),
                };
                written.extend(tickets.into_iter().map(one));
                has_times |= has_a_time;
            }
            TicketLine::Heading(details) => heading = details,
            TicketLine::Other => others.add(line, text),
        }
        refuse_too_many(written.len())?;
    }
    reading.note(others.note("line", "with no ticket"));
    reading.note(
        has_times
            .then(|| "left out the days and times, so every ticket counts for any draw".into()),
    );
    Ok(written)
}

impl Unchecked {
    /// The bet of `12 front-pair`, whose two digits suit a game of any length.
    fn named_pair(&self) -> Option<Play> {
        let play = self.details.bet.as_ref()?.play()?;
        (self.slots.len() == 2 && play.is_pair()).then_some(play)
    }

    fn numbered(self) -> Result<WrittenTicket> {
        let Self { line, slots, details } = self;
        let known = slots.iter().positions(|&slot| slot.only_digit().is_some()).collect_vec();
        let pair = match known[..] {
            _ if known.len() == slots.len() => None,
            [0, 1] => Some(Play::FrontPair),
            [first, _] if first + 2 == slots.len() => Some(Play::BackPair),
            _ => bail!(
                "line {line}: {} is neither one number nor a pair such as 12x: write each of its tickets",
                slots.iter().join("")
            ),
        };
        let number =
            slots.iter().fold(0, |number, &slot| number * 10 + slot.only_digit().unwrap_or(0));
        Ok(WrittenTicket { line, number, pair, details })
    }
}

fn length_of(written: &[Unchecked]) -> Result<Digits> {
    let whole = written.iter().filter(|one| one.named_pair().is_none());
    let place =
        |one: &Unchecked| format!("{} (line {})", quoted(&one.slots.iter().join("")), one.line);
    match whole.unique_by(|one| one.slots.len()).take(2).collect_vec()[..] {
        [] => Ok(Digits::THREE),
        [one] if one.slots.len() == 1 => {
            bail!(Digits => "{} has one digit: give the length", place(one))
        }
        [one] => Digits::new(one.slots.len()).map_err(|error| fault!("{}: {error}", place(one))),
        [one, other, ..] => bail!(
            Digits => "{} and {} differ in length: say which game to check", place(one), place(other)
        ),
    }
}

#[cfg(test)]
mod tests;
