//! One line of tickets: some numbers, and the bet and the stake of them all.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::game::{Game, bare, is_gap, stake_in, with_plain_stakes};
use super::lines::{holds_numbers, start};
use super::words::{plain_line, slots_of};
use crate::digits::pattern::Slot;
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::amount::DecimalMark;
use crate::read::labels;
use crate::read::words::Words;

/// The headers of a column of numbers.
pub(super) const NUMBERS: &str = "number ticket pick";
/// No ticket takes more bytes than this to write.
pub(super) const LONGEST: usize = 60;
const FILLERS: [&str; 7] = ["", "each", "w/", "with", "for", "dollar", "dollars"];
const TIMES: [&str; 8] = ["morning", "midday", "mid", "day", "noon", "evening", "eve", "night"];

/// A number and what is written beside it. A bet that the game knows has the game's name for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ticket {
    pub(crate) line: usize,
    pub(crate) slots: Vec<Slot>,
    pub(crate) bet: Option<String>,
    pub(crate) stake: Option<Decimal>,
    pub(crate) fireball: bool,
}

impl Ticket {
    pub(crate) fn refuse_too_many(count: usize) -> Result<()> {
        if count > 100_000 {
            bail!("it has more than the limit of 100,000 tickets: give fewer");
        }
        Ok(())
    }

    /// With whatever it leaves open taken from `other`.
    pub(super) fn or(self, other: &Self) -> Self {
        let (bet, stake) = (self.bet.or(other.bet.clone()), self.stake.or(other.stake));
        Self { bet, stake, fireball: self.fireball || other.fireball, ..self }
    }

    pub(super) fn has_a_known_bet(&self, game: Game) -> bool {
        self.bet.as_ref().is_some_and(|name| game.bet(name).is_some())
    }
}

pub(super) enum Says {
    Tickets(Vec<Ticket>),
    /// Such as `Box:`, for the lines below it.
    Heading(Ticket),
    /// As a title does.
    Nothing,
}

pub(super) struct Line {
    /// Those that say something of a ticket.
    pub(super) words: Vec<String>,
    /// Whether it also named a day or a time.
    pub(super) has_a_time: bool,
    game: Game,
}

impl Line {
    pub(super) fn of(line: &str, game: Game, mark: Option<DecimalMark>) -> Self {
        let line = with_plain_stakes(&plain_line(line, game.digits), mark, true).to_lowercase();
        let all = line.split(is_gap).map(bare).filter(|word| !word.is_empty());
        let all = all.flat_map(|word| <[_; 2]>::from(game.apart(word, 2).unwrap_or((word, ""))));
        let mut words = all.map(str::to_owned).collect_vec();
        // The first word may be a label such as `#1`, or a number that a spreadsheet wrote `123.0`.
        let has_a_number = words.iter().any(|word| number_in(word).is_some());
        match words.first_mut() {
            Some(it) if has_a_number && it.len() < 4 && labels::marked(it).is_some() => it.clear(),
            Some(it) if it.len() > 3 && it.ends_with(".0") => it.truncate(it.len() - 2),
            _ => {}
        }
        // `6-way` is a box, unless the line names its bet.
        let has_a_bet = words.iter().any(|word| game.bet(word).is_some());
        for way in words.iter_mut().filter(|word| word.ends_with("-way")) {
            *way = if has_a_bet || way == "1-way" { "" } else { game.any_order }.to_owned();
        }
        let times = words.extract_if(.., |it| is_a_time(it) && game.bet(it).is_none()).count();
        words.retain(|word| !FILLERS.contains(&&**word));
        // `1 2 3` is one number.
        let lone = words.iter().take_while(|word| word.len() == 1 && is_digits(word)).count();
        if lone > 1 {
            let number = words[..lone].concat();
            words.splice(..lone, [number]);
        }
        Self { words, has_a_time: times > 0, game }
    }

    /// What words that are no numbers say of a ticket.
    pub(super) fn details(&self, words: &[String]) -> Result<Ticket> {
        let (mut ticket, mut name) = (Ticket::default(), Vec::new());
        for word in words {
            let is_a_name = word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphanumeric() || "-/_".contains(c));
            match stake_in(word, None) {
                Some(_) if ticket.stake.is_some() => {
                    bail!("it has two stakes: give each bet a line of its own")
                }
                stake @ Some(_) => ticket.stake = stake,
                None if word == "fireball" || word == "fb" => ticket.fireball = true,
                None if is_a_name || self.game.bet(word).is_some() => name.push(word),
                None => bail!("{} is not a stake or a bet: write $0.50 or box", quoted(word)),
            }
        }
        let name = name.iter().join("-").replace(['/', '_'], "-");
        ticket.bet = (!name.is_empty()).then(|| self.game.bet(&name).unwrap_or(&name).to_owned());
        Ok(ticket)
    }

    pub(super) fn says(&self) -> Result<Says> {
        let start = self.words.iter().take_while(|word| number_in(word).is_none()).count();
        let (lead, rest) = self.words.split_at(start);
        let is_ticket = |(number, bet): (&String, &String)| {
            number.len() > 2 && is_digits(number) && self.game.bet(bet).is_some()
        };
        let is_clear = |it: &Ticket| it.bet.is_none() || it.has_a_known_bet(self.game);
        match self.details(lead).ok().filter(is_clear) {
            Some(lead) if !rest.is_empty() => self.tickets(rest, &lead).map(Says::Tickets),
            Some(lead) if lead.bet.is_some() => Ok(Says::Heading(lead)),
            None if rest.iter().tuple_windows().any(is_ticket) => {
                let lead = lead.join(" ");
                bail!("a ticket starts with its number or its bet: take {lead} off the line")
            }
            _ => Ok(Says::Nothing),
        }
    }

    /// `lead` is what stood before the first number.
    fn tickets(&self, mut rest: &[String], lead: &Ticket) -> Result<Vec<Ticket>> {
        let mut tickets = Vec::new();
        while let Some(first) = rest.first().and_then(|word| number_in(word)) {
            // A short number is a stake, as in `123 box 2`.
            let least = first.len().min(3);
            let number = |word: &String| number_in(word).filter(|it| it.len() >= least);
            let numbers = rest.iter().map_while(number).collect_vec();
            let count = rest[numbers.len()..].iter().take_while(|it| number(it).is_none()).count();
            let (words, after) = rest[numbers.len()..].split_at(count);
            let details = self.details(words)?;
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
            tickets.extend(numbers.into_iter().map(|slots| Ticket { slots, ..details.clone() }));
            rest = after;
        }
        Ok(tickets)
    }
}

fn is_a_time(word: &str) -> bool {
    let is_a_date = |mark| word.contains(mark) && word.split(mark).all(is_digits);
    let is_iso = word.len() == "2019-04-01".len() && word.find('-') == Some(4) && is_a_date('-');
    TIMES.contains(&word) || is_iso || is_a_date('/')
}

/// Digits, with `x` for those that a pair leaves open.
pub(super) fn number_in(word: &str) -> Option<Vec<Slot>> {
    word.chars().all(|c| c.is_ascii_digit() || "xr*?-–".contains(c)).then(|| slots_of(word))?
}

/// Whether a line is meant for tickets or for their heading, even if it has a mistake.
pub(super) fn holds_tickets(text: &str, game: Game) -> bool {
    let line = Line::of(start(text), game, None);
    let is_clear = |it: &Ticket| it.bet.is_none() || it.stake.is_some() || it.has_a_known_bet(game);
    match line.says() {
        Ok(Says::Tickets(tickets)) if tickets.iter().all(is_clear) => true,
        // A prize table may have its own bets, but `3 tickets` is a footer.
        Ok(Says::Tickets(_)) if line.words.len() == 2 => !Words::of(text).has(NUMBERS),
        Ok(says @ (Says::Heading(_) | Says::Nothing)) => matches!(says, Says::Heading(_)),
        _ => game.mentions_a_bet(text) || holds_numbers(text, game, true),
    }
}
