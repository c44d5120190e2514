//! Tickets that each have their own bet and stake: `123 box`, or `456 straight $2`.

use itertools::Itertools;

use super::columns::Role;
use super::game::{Game, one_length};
use super::lines::{Lines, first_lines};
use super::rows::{self, Purpose};
use super::ticket::{LONGEST, Line, Says, Ticket, holds_tickets};
use crate::digits::pattern::{Slot, with_zeros};
use crate::digits::{Digits, restored_zeros};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::Skipped;
use crate::read::text::Text;
use crate::read::{Reading, balls};

/// The length of the game's numbers, and its tickets. A pair has `x` for its open digits.
pub(crate) fn read_tickets(reading: &mut Reading, game: Game) -> Result<(Digits, Vec<Ticket>)> {
    balls::refuse(reading, game.digits)?;
    let mut tickets = written(reading, game)?;
    // The two digits of `12 front-pair` suit a game of any length.
    let pair = |it: &Ticket| {
        game.pairs.iter().position(|&pair| it.slots.len() == 2 && it.bet.as_deref() == Some(pair))
    };
    let lengths = tickets.iter().filter(|it| pair(it).is_none()).unique_by(|it| it.slots.len());
    let lengths = lengths.map(|it| (it.slots.len(), it.slots.iter().join(""), it.line));
    let length = || one_length(&lengths.collect_vec(), "say which game to check");
    let digits = game.digits.map_or_else(length, Ok)?;
    // Short numbers belong to another game, and are not padded, if some ticket keeps its zeros as
    // `007` does, or if many of the tickets are short but have three digits or more.
    let of_three = tickets.iter().filter(|it| (3..digits.get()).contains(&it.slots.len())).count();
    let pads = of_three * 3 <= tickets.len()
        && tickets.iter().all(|it| it.slots[0].only_digit() != Some(0));
    let (mut others, mut restored) = (Skipped::default(), 0);
    tickets.retain_mut(|it| {
        let open = vec![Slot::ANY; digits.get().saturating_sub(it.slots.len())];
        match pair(it) {
            Some(0) => it.slots.extend(open),
            Some(_) => _ = it.slots.splice(..0, open),
            None if pads && !open.is_empty() && !it.slots.contains(&Slot::ANY) => {
                it.slots = with_zeros(&it.slots, digits);
                restored += 1;
            }
            None if it.slots.len() == digits.get() => {}
            None => others.add(it.line, &it.slots.iter().join("")),
        }
        it.slots.len() == digits.get()
    });
    let others = others.note("ticket", &format!("that cannot have {digits} digits"));
    if tickets.is_empty() {
        let why = others.unwrap_or("write one a line, as in 123 box $2".into());
        bail!("there is no {digits}-digit ticket: {why}");
    }
    reading.note(restored_zeros(restored, "ticket").into_iter().chain(others));
    Ok((digits, tickets))
}

fn written(reading: &mut Reading, game: Game) -> Result<Vec<Ticket>> {
    let (text, doubt) = rows::text_of(reading, game, Purpose::Tickets)?;
    doubt.map_or(Ok(()), |doubt| Err(doubt.error))?;
    let lines = Lines::of(text, &|line| holds_tickets(line, game), reading);
    let (mut written, mut heading) = (Vec::new(), Ticket::default());
    let (mut others, mut has_times) = (Skipped::default(), false);
    for (count, line) in lines.each(reading.progress).enumerate() {
        let (at, text) = line?;
        // Each ticket may have a heading and a remark on lines of their own.
        Ticket::refuse_too_many(written.len().max(count / 3) + text.len() / LONGEST)?;
        let line = Line::of(text, game, reading.decimal);
        match line.says().map_err(|error| error.on_line(at))? {
            Says::Tickets(own) => {
                written.extend(own.into_iter().map(|it| Ticket { line: at, ..it.or(&heading) }));
                has_times |= line.has_a_time;
            }
            Says::Heading(details) => heading = details,
            Says::Nothing => others.add(at, text),
        }
    }
    reading.note(others.note("line", "with no ticket"));
    let times = "left out the days and times, so every ticket counts for any draw";
    reading.note(has_times.then(|| times.to_owned()));
    Ok(written)
}

/// Whether the numbers on the first lines have bets or stakes of their own.
#[derive(Default)]
pub(crate) struct Bets {
    /// Whether any has, or may have.
    pub(super) any: bool,
    /// Whether so many have that they are tickets.
    pub(crate) are_many: bool,
}

impl Bets {
    /// If the sheet `may_be_a_history`, only a bet beside the number counts, since amounts and
    /// columns named for bets could be prizes.
    pub(crate) fn of(reading: &Reading, game: Game, may_be_a_history: bool) -> Self {
        let top = &mut Reading::new(reading.sheet.top(), reading.progress);
        let roles = rows::headed(top.sheet.table(), game).and_then(|it| Role::all(&it, game));
        let has_prizes = roles.iter().flatten().any(|role| matches!(role, Some(Role::StakeOf(_))));
        match rows::text_of(top, game, Purpose::Sample) {
            Ok((text, doubt)) if !(may_be_a_history && has_prizes) => {
                let bets =
                    Self::of_text(&Lines::of(text, &|_| true, top).text, game, may_be_a_history);
                let is_in_doubt = !may_be_a_history && doubt.is_some_and(|it| it.is_of_bets);
                Self { any: bets.any || is_in_doubt, ..bets }
            }
            _ => Self::default(),
        }
    }

    pub(crate) fn of_text(text: &Text, game: Game, may_be_a_history: bool) -> Self {
        let (mut all, mut with_bets, mut any, mut is_headed) = (0, 0, false, false);
        for (_, text) in first_lines(text) {
            let line = Line::of(text, game, None);
            let is_priced = !may_be_a_history && line.words.iter().any(|it| it.starts_with('$'));
            let has_a_bet =
                |it: &Ticket| it.has_a_known_bet(game) || (it.bet.is_none() && is_priced);
            match line.says() {
                Ok(Says::Tickets(tickets)) if is_headed || tickets.iter().any(has_a_bet) => {
                    // A lone `B` or `S` at the start may be only the line's label.
                    any |= line.words[0].len() > 1 || is_digits(&line.words[0]);
                    (all, with_bets) = (all + 1, with_bets + 1);
                }
                Ok(Says::Tickets(_)) => all += 1,
                Ok(says) => is_headed |= matches!(says, Says::Heading(_)),
                Err(_) => {
                    any |= !may_be_a_history && game.mentions_a_bet(text);
                    all += 1;
                }
            }
        }
        Self { any, are_many: with_bets > 0 && with_bets * 3 >= all }
    }
}
