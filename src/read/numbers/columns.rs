//! What each column of a table says of a ticket, by its header or else by its cells.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::game::{Game, stake_in};
use super::lines::start;
use super::ticket::{Line, NUMBERS, Ticket, number_in};
use crate::error::{Error, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::amount::is_money;
use crate::read::remarks::is_an_error;
use crate::read::words::Words;
use crate::read::{Frame, Row, SAMPLE, WIDEST, column_name, commonest, row_numbers};

/// Headers over how a ticket is played.
pub(super) const BETS: &str = "stake bet wager cost price amount qty quantity times type per $";
/// Headers over what a ticket won.
const WINNINGS: &str = "prize win winning won payout return profit balance jackpot potential";
/// Headers over numbers that are no money.
const COUNTS: &str = "result drawn draw date day week month year time id no # serial line row \
    sum root ways box hits skip score percent % chance odds probability";
/// With fewer rows, a column of short numbers may be tickets that have lost their zeros.
const FEWEST_STAKES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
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
    /// A number that is played with this bet.
    NumberOf(&'static str),
}

impl Role {
    fn under(header: &str, game: Game) -> Option<Self> {
        let words = Words::of(header);
        Some(match game.bet(header.trim_end_matches(['$', '(', ')', ' ', '?'])) {
            Some(bet) => Self::StakeOf(bet),
            None if words.has_only(NUMBERS) => Self::Number,
            None if words.has("fireball fb") => Self::Fireball,
            None if words.has_only("qty quantity times copies") => Self::Copies,
            None if words.has(WINNINGS) => return None,
            None if words.has("cents") => Self::Cents,
            None if words.has("bet type play stake wager cost amount $") => Self::Detail,
            None => return None,
        })
    }

    /// The role of each column under a header. None if no column has the numbers.
    pub(super) fn all(frame: &Frame, game: Game) -> Option<Vec<Option<Self>>> {
        has_names(frame, false).then_some(())?;
        let mut roles = frame.names().iter().map(|name| Self::under(name, game)).collect_vec();
        let of_numbers = |(at, role): (usize, &Option<Self>)| match role {
            Some(Self::StakeOf(bet)) if numbers(frame, at) > 0 => Some(Some(Self::NumberOf(bet))),
            _ => cells(frame, at).next().is_none().then_some(None),
        };
        if let Some(roles) = roles.iter().enumerate().map(of_numbers).collect() {
            return Some(roles);
        }
        let rows = wide_rows(frame);
        let full = (0..roles.len().min(WIDEST)).filter(|&at| numbers(frame, at) * 2 > rows.len());
        let named = roles.iter().position(|&role| role == Some(Self::Number));
        let number = named.or_else(|| full.exactly_one().ok())?;
        roles[number] = Some(Self::Number);
        let is_long = rows.len() > 2 || frame.names().iter().any(|name| name == "ways");
        for (at, role) in roles.iter_mut().enumerate().take(WIDEST) {
            let Some(Self::StakeOf(bet)) = *role else { continue };
            let is_an_answer = |cell| Words::of(cell).has_only("yes y true x no n false");
            // A spreadsheet may have dropped the zeros at the start of both.
            let is_in_order = |row: &Row| {
                let digits = row.get(number).chars().filter(|c| ('1'..='9').contains(c)).sorted();
                is_digits(row.get(at)) && digits.eq(row.get(at).trim_start_matches('0').chars())
            };
            if cells(frame, at).map(is_an_answer).all_equal_value() == Ok(true) {
                *role = Some(Self::Chooses(bet));
            } else if bet == game.any_order && is_long && rows.iter().all(is_in_order) {
                // In a list that kombo wrote, `box` heads each number's digits in order.
                *role = None;
            }
        }
        Some(roles)
    }
}

/// A column that may hold the bets or the stakes. Both reading it and leaving it out could give a
/// wrong price.
pub(super) struct Doubt {
    pub(super) is_of_bets: bool,
    pub(super) error: Error,
}

/// The columns to read.
#[derive(Default)]
pub(super) struct Choice {
    pub(super) used: Vec<usize>,
    /// How to read each column. If there are none, a row is read as a line would be.
    pub(super) roles: Vec<Role>,
    /// Otherwise reading the table's text line by line loses nothing.
    pub(super) is_needed: bool,
    pub(super) notes: Vec<String>,
    pub(super) doubt: Option<Doubt>,
}

impl Choice {
    pub(super) fn of_list(frame: &Frame, _: Game) -> Self {
        let is_own = |at: usize| frame.name(at).eq_ignore_ascii_case("number");
        let has_names = has_names(frame, false);
        let is_headed = |at: usize, words| has_names && Words::of(frame.name(at)).has_only(words);
        let any_is = |words| (0..WIDEST).any(|at| is_headed(at, words));
        let (has_own, is_named) = ((0..WIDEST).any(is_own), any_is(NUMBERS));
        let others = stakes(frame).into_iter().chain(numbering(frame)).collect_vec();
        let has_digits = |cell: &str| cell.contains(char::is_numeric);
        let is_used = |&at: &usize| match () {
            () if has_own => is_own(at),
            () if is_headed(at, BETS) || others.contains(&at) => false,
            () if is_named => is_headed(at, NUMBERS) || numbers(frame, at) > 0,
            () => cells(frame, at).any(has_digits) || cells(frame, at).all(is_an_error),
        };
        let used = frame.filled_columns().into_iter().filter(is_used).collect();
        Self { used, is_needed: !others.is_empty() || is_named || any_is(BETS), ..Self::default() }
    }

    /// The columns with a role, and those whose cells show them to be the bets or the stakes.
    pub(super) fn of_tickets(frame: &Frame, game: Game) -> Self {
        let mut used = frame.filled_columns();
        let Some(roles) = Role::all(frame, game) else {
            let numbering = numbering(frame);
            used.retain(|&at| Some(at) != numbering);
            return Self { used, is_needed: numbering.is_some(), ..Self::default() };
        };
        let role = |at: usize| roles.get(at).copied().flatten();
        let fireballs =
            |at| cells(frame, at).map(|it| details(it, game).fireball).all_equal_value();
        let is_other = |at: &mut usize| role(*at).is_none() && fireballs(*at) != Ok(true);
        let mut others = used.extract_if(.., is_other).filter(|&at| at < WIDEST).collect_vec();
        let (mut notes, mut unsure) = (Vec::new(), None);
        for (part, is_of_bets) in [("bet", true), ("stake", false)] {
            let is_sure = |at| if is_of_bets { bets_in } else { stakes_in }(frame, at, game);
            let is_given = used.iter().take(WIDEST).any(|&at| match role(at) {
                Some(Role::StakeOf(_)) => true,
                Some(Role::Chooses(_) | Role::NumberOf(_)) => is_of_bets,
                Some(Role::Cents) => !is_of_bets,
                Some(Role::Detail) | None => gives(frame, at, game, is_of_bets),
                _ => false,
            });
            let rivals = others.iter().filter_map(|&at| Some((at, is_sure(at)?))).collect_vec();
            let mut sure = rivals.iter().filter(|rival| rival.1);
            let rival = match sure.clone().exactly_one() {
                // Once a part is given, only a second column of bets casts doubt on it.
                _ if is_given => sure.next().filter(|_| is_of_bets),
                Ok(&(at, _)) => {
                    let name = column_name(at, frame.name(at));
                    notes.push(format!("took column {name} for the {part}s"));
                    used.extend(others.extract_if(.., |other| *other == at));
                    None
                }
                Err(_) => rivals.first(),
            };
            unsure = unsure.or(rival.map(|rival| (rival.0, part, is_of_bets)));
        }
        used.sort_unstable();
        let doubt = unsure.map(|(at, part, is_of_bets)| {
            let list = |more| used.iter().copied().merge(more).map(|at| at + 1).join(",");
            let (name, with, without) = (column_name(at, frame.name(at)), list(Some(at)), list(None));
            let cell = quoted(cells(frame, at).next().unwrap_or_default());
            let error = fault!(
                Columns => "column {name}, which has {cell}, may be each ticket's {part}: name the columns {with} to read it, or {without} to leave it out,"
            );
            Doubt { is_of_bets, error }
        });
        // A person may name any column, so each needs a role.
        let any_role = |at| role(at).or(Role::under(frame.name(at), game)).unwrap_or(Role::Detail);
        let roles = (0..roles.len()).map(any_role).collect();
        Self { used, roles, is_needed: true, notes, doubt }
    }
}

/// Whether a header names several columns. Unless it has one such as `Number`, it must not look
/// like data or like the title `Pick 3, Dec 25, 2026`.
pub(super) fn has_names(frame: &Frame, is_like_data: bool) -> bool {
    let names = frame.names().iter().take(WIDEST).filter(|name| !name.is_empty());
    let is_sure = |name: Words| name.has_only(NUMBERS) && !name.has_a_number();
    let is_possible = !is_like_data && !names.clone().any(|name| is_digits(name));
    frame.header().is_some_and(|row| row.is_marked_header())
        || (names.clone().count() > 1
            && (is_possible || names.map(|it| Words::of(it)).any(is_sure)))
}

fn wide_rows<'a>(frame: &Frame<'a>) -> Vec<Row<'a>> {
    frame.body().take(SAMPLE).filter(|row| row.filled().nth(1).is_some()).collect()
}

/// The filled cells that a guess about a column looks at.
fn cells<'a>(frame: &Frame<'a>, at: usize) -> impl Iterator<Item = &'a str> {
    let rows = frame.body().take(if at < WIDEST { SAMPLE } else { 0 });
    rows.map(move |row| row.get(at)).filter(|cell| !cell.is_empty())
}

/// How many of those are tickets' numbers.
fn numbers(frame: &Frame, at: usize) -> usize {
    let numbers = cells(frame, at).filter_map(number_in).filter(|it| (3..=6).contains(&it.len()));
    if Words::of(frame.name(at)).has(WINNINGS) { 0 } else { numbers.count() }
}

/// The column that only numbers the rows, if one does.
fn numbering(frame: &Frame) -> Option<usize> {
    let rows = frame.body().take(SAMPLE);
    let has_a_ticket = |row: Row| row.filled().nth(1).is_some_and(|cell| cell.len() > 1);
    let first = rows.clone().next()?.cells().position(|cell| !cell.is_empty());
    first.filter(|_| row_numbers(rows.clone()) && rows.clone().all(has_a_ticket))
}

/// The columns of stakes or counts, whose numbers are all shorter than the tickets. Tickets that
/// have lost their zeros are short too, but they seldom repeat, and a table that keeps `007` has
/// lost no zeros.
fn stakes(frame: &Frame) -> Vec<usize> {
    let rows = wide_rows(frame);
    let numbers = |at: usize| rows.iter().map(move |row| row.get(at)).filter(|it| is_digits(it));
    let usual = |at| commonest(numbers(at).map(str::len));
    let Some(full @ 3..) = (0..WIDEST).filter_map(usual).max() else { return Vec::new() };
    let has_zeros = (0..WIDEST).flat_map(numbers).any(|it| it.len() == full && it.starts_with('0'));
    let is_stakes = |&at: &usize| {
        let count = numbers(at).count();
        count >= FEWEST_STAKES.max(rows.len() / 2)
            && numbers(at).all(|cell| cell.len() < full)
            && (has_zeros || numbers(at).unique().count() * 3 <= count * 2)
    };
    (0..WIDEST).filter(is_stakes).collect()
}

/// What a cell would say on a ticket's line.
fn details(cell: &str, game: Game) -> Ticket {
    let line = Line::of(start(cell), game, None);
    match stake_in(cell, None) {
        None => line.details(&line.words).unwrap_or_default(),
        stake => Ticket { stake, ..Ticket::default() },
    }
}

/// Whether a column gives some bet, or else some stake, once it is read.
fn gives(frame: &Frame, at: usize, game: Game, is_of_bets: bool) -> bool {
    let mut all = cells(frame, at).map(|cell| details(cell, game));
    all.any(|it| if is_of_bets { it.bet.is_some() } else { it.stake.is_some() })
}

/// The different things that a column says beside a number.
fn different<'a>(frame: &Frame<'a>, at: usize) -> Vec<&'a str> {
    let cells = wide_rows(frame).into_iter().map(|row| row.get(at));
    cells.filter(|cell| cell.contains(char::is_alphanumeric)).unique().collect()
}

/// Whether a column surely holds the bets. None if it cannot.
fn bets_in(frame: &Frame, at: usize, game: Game) -> Option<bool> {
    let (header, cells) = (Words::of(frame.name(at)), different(frame, at));
    let is_headed = header.has("mode option style method kind");
    let known = cells.iter().filter(|cell| details(cell, game).has_a_known_bet(game)).count();
    // A lone `B` or `S` may be a person's initial.
    let is_sure = known * 2 > cells.len() && (is_headed || cells.iter().any(|it| it.len() > 1));
    let is_possible = known > 0
        || cells.iter().any(|cell| game.mentions_a_bet(cell))
        || (is_headed && gives(frame, at, game, true));
    // Under this header, `6-way` only describes the number.
    (is_possible && !header.has_only("ways")).then_some(is_sure)
}

/// Whether a column surely holds the stakes. None if it cannot.
fn stakes_in(frame: &Frame, at: usize, game: Game) -> Option<bool> {
    let (header, cells) = (Words::of(frame.name(at)), different(frame, at));
    let is_headed = header.has("price spend spent");
    let amounts = cells.iter().map(|cell| details(cell, game)).filter(|it| it.bet.is_none());
    let amounts = amounts.filter_map(|it| it.stake).collect_vec();
    let money = cells.iter().filter(|cell| is_money(cell) || cell.ends_with(['c', '¢'])).count();
    let is_numbering = at == 0 && row_numbers(frame.body().take(SAMPLE));
    let is_other = header.has(WINNINGS) || header.has(COUNTS) || is_numbering;
    let is_possible = !amounts.is_empty() && (money > 0 || amounts.len() * 2 >= cells.len());
    // Stakes are whole quarters up to 20, as prizes and scores are not.
    let is_usual = |it: &Decimal| *it <= Decimal::from(20) && (it * Decimal::from(4)).is_integer();
    // A total may be that of several tickets, and what was paid may be a prize.
    let is_sure = (is_possible && amounts.len() == cells.len() && !header.has("total paid"))
        && (is_headed || (money == cells.len() && amounts.iter().all(is_usual)));
    (is_headed || (is_possible && !is_other)).then_some(is_sure)
}
