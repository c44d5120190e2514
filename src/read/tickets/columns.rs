//! Which columns of a table say something of a ticket, by their headers or else by their cells.

use itertools::Itertools;

use super::line::Details;
use super::words::{as_a_stake, known_bet, mentions_a_bet, number_in, words};
use crate::error::{Error, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::words::Words;
use crate::read::{Frame, Row, SAMPLE, WIDEST, column_name, row_numbers};

/// Headers over what a ticket won.
const WINNINGS: &str = "prize win winning won payout return profit balance jackpot potential";
/// Headers over numbers that are no money.
const COUNTS: &str = "result drawn draw date day week month year time id no # serial line row \
    sum root ways box hits skip score percent % chance odds probability";

/// What a column says of a ticket.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColumnRole {
    Number,
    /// Its bet or its stake.
    Detail,
    /// Its stake, in cents.
    Cents,
    /// Yes or no to this bet.
    Chooses(&'static str),
    Fireball,
    Copies,
    /// The stake of this bet, where a row may have several bets.
    StakeOf(&'static str),
}

impl ColumnRole {
    /// In a list that kombo wrote, `box` heads each number's digits in order, and those are no stakes.
    pub(super) fn of(frame: &Frame, column: usize) -> Option<Self> {
        let role = Self::under(frame.name(column));
        let number = frame.names().iter().position(|name| Self::under(name) == Some(Self::Number));
        let mut cells =
            frame.body().take(SAMPLE).map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        if number.is_none() && column_of_numbers(frame) == Some(column) {
            return Some(Self::Number);
        } else if let Some(Self::StakeOf(bet)) = role
            && cells.all(|cell| Words::of(cell).has_only("yes y true x no n false"))
            && frame.filled_columns().contains(&column)
        {
            return Some(Self::Chooses(bet));
        }
        let Some(number) = number.filter(|_| role == Some(Self::StakeOf("box"))) else {
            return role;
        };
        // A spreadsheet may have dropped the zeros at the start of both.
        let is_in_order = |row: Row| {
            let digits = row.get(number).chars().filter(char::is_ascii_digit);
            let sorted: String = digits.sorted().collect();
            is_digits(row.get(column))
                && sorted.trim_start_matches('0') == row.get(column).trim_start_matches('0')
        };
        let is_list =
            frame.names().iter().any(|name| name == "ways") || frame.body().nth(2).is_some();
        role.filter(|_| !(is_list && frame.body().all(is_in_order)))
    }

    pub(super) fn under(header: &str) -> Option<Self> {
        let words = Words::of(header);
        let is_detail =
            words.has("bet type play stake wager cost amount $") && !words.has(WINNINGS);
        let kinds = [
            (Self::Number, words.has_only("number ticket pick")),
            (Self::Fireball, words.has("fireball fb")),
            (Self::Copies, words.has_only("qty quantity times copies")),
            (Self::Cents, words.has("cents") && !words.has(WINNINGS)),
            (Self::Detail, is_detail),
        ];
        let bet = known_bet(header.trim_end_matches(['$', '(', ')', ' ', '?'])).map(Self::StakeOf);
        bet.or(kinds.into_iter().find(|kind| kind.1).map(|kind| kind.0))
    }
}

/// The one column whose cells are mostly tickets' numbers, whatever its header is.
pub(super) fn column_of_numbers(frame: &Frame) -> Option<usize> {
    let rows = || frame.body().take(SAMPLE);
    let is_a_number =
        |cell: &str| number_in(cell).is_some_and(|slots| (3..=6).contains(&slots.len()));
    let has_numbers = |&at: &usize| {
        !Words::of(frame.name(at)).has(WINNINGS)
            && rows().filter(|row| is_a_number(row.get(at))).count() * 2 > rows().count()
    };
    (0..frame.names().len().min(WIDEST)).filter(has_numbers).exactly_one().ok()
}

/// What a ticket's price depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TicketPart {
    Bet,
    Stake,
}

impl TicketPart {
    fn name(self) -> &'static str {
        match self {
            Self::Bet => "bet",
            Self::Stake => "stake",
        }
    }
}

/// A column that may hold the bets or the stakes. Both reading it and leaving it out could give a
/// wrong price.
pub(super) struct Doubt {
    pub(super) part: TicketPart,
    pub(super) error: Error,
}

/// The columns to read, in a table that has a header.
#[derive(Default)]
pub(super) struct Guess {
    pub(super) used: Vec<usize>,
    pub(super) notes: Vec<String>,
    pub(super) doubt: Option<Doubt>,
}

impl Guess {
    pub(super) fn of(frame: &Frame) -> Self {
        let (mut guess, mut details, mut others) = (Self::default(), Vec::new(), Vec::new());
        let mut given = Vec::new();
        for at in frame.filled_columns() {
            let role = ColumnRole::of(frame, at);
            guess.used.extend(role.map(|_| at));
            match role {
                Some(ColumnRole::StakeOf(_)) => given.extend([TicketPart::Bet, TicketPart::Stake]),
                Some(ColumnRole::Chooses(_)) => given.push(TicketPart::Bet),
                Some(ColumnRole::Cents) => given.push(TicketPart::Stake),
                Some(ColumnRole::Detail) if at < WIDEST => {
                    details.push(ColumnSample::of(frame, at))
                }
                None if at < WIDEST => others.push(ColumnSample::of(frame, at)),
                _ => {}
            }
        }
        let mut unsure = Vec::new();
        for part in [TicketPart::Bet, TicketPart::Stake] {
            let is_given = given.contains(&part) || details.iter().any(|cells| cells.gives(part));
            let rivals = others.iter().filter(|cells| cells.may_hold(part, is_given)).collect_vec();
            let sure = rivals.iter().filter(|cells| !is_given && cells.holds(part));
            match sure.exactly_one().map(|cells| cells.at) {
                Ok(at) => {
                    let name = column_name(at, frame.name(at));
                    guess.notes.push(format!("took column {name} for the {}s", part.name()));
                    guess.used.push(at);
                    details.extend(others.extract_if(.., |cells| cells.at == at));
                }
                Err(_) => unsure.extend(rivals.first().map(|cells| (part, cells.at))),
            }
        }
        let fireballs = others.iter().filter(|cells| cells.all(|it| it.fireball));
        guess.used.extend(fireballs.map(|cells| cells.at));
        guess.used.sort_unstable();
        guess.doubt = unsure.first().map(|&(part, at)| guess.doubt_about(part, at, frame));
        guess
    }

    fn doubt_about(&self, part: TicketPart, at: usize, frame: &Frame) -> Doubt {
        let name = column_name(at, frame.name(at));
        let cell = frame.body().map(|row| row.get(at)).find(|cell| !cell.is_empty());
        let [with, without] = [Some(at), None]
            .map(|more| self.used.iter().copied().chain(more).sorted().map(|at| at + 1).join(","));
        let error = fault!(
            Columns => "column {name}, which has {}, may be each ticket's {}: name the columns {with} to read it, or {without} to leave it out,",
            quoted(cell.unwrap_or_default()),
            part.name()
        );
        Doubt { part, error }
    }
}

/// A sample of the different cells in one column.
struct ColumnSample<'a> {
    at: usize,
    header: Words,
    /// Each cell, with what it would say on a ticket's line.
    cells: Vec<(&'a str, Details)>,
    numbers_the_rows: bool,
}

impl<'a> ColumnSample<'a> {
    fn of(frame: &Frame<'a>, at: usize) -> Self {
        let cells = frame.body().map(|row| row.get(at));
        let cells = cells.filter(|cell| cell.contains(char::is_alphanumeric)).unique().take(SAMPLE);
        let details = |cell: &str| Details::of(&words(&as_a_stake(cell.to_owned())).0);
        Self {
            at,
            header: Words::of(frame.name(at)),
            cells: cells.map(|cell| (cell, details(cell).unwrap_or_default())).collect(),
            numbers_the_rows: at == 0 && row_numbers(frame.body()),
        }
    }

    fn all(&self, test: impl Fn(&Details) -> bool) -> bool {
        !self.cells.is_empty() && self.cells.iter().all(|cell| test(&cell.1))
    }

    fn count(&self, test: impl Fn(&Details) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(&cell.1)).count()
    }

    /// Whether it gives this part once it is read.
    fn gives(&self, part: TicketPart) -> bool {
        match part {
            TicketPart::Bet => self.count(|it| it.bet.is_some()) > 0,
            TicketPart::Stake => self.count(|it| it.stake.is_some()) > 0,
        }
    }

    fn is_headed_like(&self, part: TicketPart) -> bool {
        self.header.has(match part {
            TicketPart::Bet => "mode option style method kind",
            TicketPart::Stake => "price spend spent",
        })
    }

    /// If another column `is_given` for this part, only a second column of bets casts doubt on it.
    fn may_hold(&self, part: TicketPart, is_given: bool) -> bool {
        match part {
            // Under this header, `6-way` only describes the number.
            TicketPart::Bet if self.header.has_only("ways") => false,
            TicketPart::Bet if is_given => self.holds(part),
            TicketPart::Bet => {
                self.count(Details::has_a_known_bet) > 0
                    || self.cells.iter().any(|cell| mentions_a_bet(cell.0))
                    || (self.is_headed_like(part) && self.gives(part))
            }
            TicketPart::Stake if is_given => false,
            TicketPart::Stake => {
                let is_other =
                    self.header.has(WINNINGS) || self.header.has(COUNTS) || self.numbers_the_rows;
                let amounts = self.count(is_an_amount);
                let has_money = self.cells.iter().any(|cell| is_money(cell.0));
                self.is_headed_like(part)
                    || (!is_other && amounts > 0 && (has_money || amounts * 2 >= self.cells.len()))
            }
        }
    }

    fn holds(&self, part: TicketPart) -> bool {
        let mut cells = self.cells.iter().map(|cell| cell.0);
        match part {
            // A lone `B` or `S` may be a person's initial.
            TicketPart::Bet => {
                self.count(Details::has_a_known_bet) * 2 > self.cells.len()
                    && (self.is_headed_like(part) || cells.any(|cell| cell.len() > 1))
            }
            // A total may be that of several tickets, and what was paid may be a prize.
            TicketPart::Stake => {
                self.all(is_an_amount)
                    && !self.header.has("total paid")
                    && (self.is_headed_like(part)
                        || (cells.all(is_money) && self.all(is_a_usual_stake)))
            }
        }
    }
}

fn is_an_amount(details: &Details) -> bool {
    details.stake.is_some() && details.bet.is_none()
}

/// Whether it is a whole number of quarters up to 20, as stakes are and prizes and scores are not.
fn is_a_usual_stake(details: &Details) -> bool {
    let stake = details.stake.and_then(|stake| stake.to_string().parse::<f64>().ok());
    stake.is_some_and(|stake| stake <= 20.0 && (stake * 4.0).fract() == 0.0)
}

/// Whether an amount is written as only money is: `$2`, `50c` or `0.50`.
fn is_money(cell: &str) -> bool {
    let has_cents = cell.rsplit_once(['.', ',']).is_some_and(|parts| parts.1.len() == 2);
    has_cents || cell.contains(['$', '€', '£', '¢']) || cell.ends_with('c')
}
