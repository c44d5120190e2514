//! What a subject says of its game, and the words for bets and stakes that follow from that.

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::digits::Digits;
use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::amount::{DecimalMark, Notation, is_currency};

pub(super) const QUOTES: &str = "\"'“”‘’=()";

#[derive(Clone, Copy)]
pub(crate) struct Game {
    /// Lost zeros are restored only if this is known.
    pub(crate) digits: Option<Digits>,
    /// Each bet's name, and what else players call it, with a dash for a space or a slash.
    pub(crate) bets: &'static [(&'static str, &'static str)],
    pub(crate) exact_order: &'static str,
    pub(crate) any_order: &'static str,
    /// The bets on only the first two digits, and on only the last two.
    pub(crate) pairs: [&'static str; 2],
}

impl Game {
    pub(super) fn bet(self, words: &str) -> Option<&'static str> {
        let words = words.to_lowercase().replace(['/', '_', ' '], "-");
        let is_meant = |(name, others): &&(&str, &str)| {
            *name == words || others.split_whitespace().contains(&&*words)
        };
        self.bets.iter().find(is_meant).map(|found| found.0)
    }

    /// Whether a bet is named anywhere in the text, as in `Pick 3 Box`.
    pub(super) fn mentions_a_bet(self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphabetic()).any(|it| it.len() > 2 && self.bet(it).is_some())
    }

    /// The number and the bet of `123box`, if the number has at least `fewest` digits.
    pub(super) fn apart(self, word: &str, fewest: usize) -> Option<(&str, &str)> {
        let (number, bet) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        (number.len() >= fewest && self.bet(bet).is_some()).then_some((number, bet))
    }
}

/// An amount of money, which may be in cents as `50c` is.
pub(crate) fn stake_in(text: &str, mark: Option<DecimalMark>) -> Option<Decimal> {
    let lower = text.to_lowercase();
    let amount = match lower.strip_suffix(['c', '¢']).or(lower.strip_suffix(" cents")) {
        Some(cents) => Decimal::new(cents.parse::<u16>().ok()?.into(), 2),
        None => Notation::of([text].into_iter(), mark).value(text)?,
    };
    (amount.is_sign_positive() && !text.contains('%')).then(|| amount.normalize())
}

/// Whether a character sets a ticket's words apart.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;|@".contains(c) || QUOTES.contains(c)
}

pub(super) fn bare(word: &str) -> &str {
    word.trim_matches(|c| is_gap(c) || "-–:".contains(c)).trim_end_matches('.')
}

/// The line with each stake such as `USD 1` or `1,00 €` written as one word, `$1`. Where a
/// stake must follow its number, as on a ticket, `$1,250` is one.
pub(super) fn with_plain_stakes(
    line: &str,
    mark: Option<DecimalMark>,
    is_a_ticket: bool,
) -> String {
    let pieces = line.split_inclusive(is_gap).collect_vec();
    let digits = |at: usize| pieces.get(at).map(|it| bare(it)).filter(|it| is_digits(it));
    let (mut plain, mut at, mut follows_a_number) = (String::new(), 0, false);
    while let Some(piece) = pieces.get(at) {
        let is_after_a_comma = at == 0 || pieces[at - 1].ends_with(',');
        let stake = |count: usize| {
            let whole = pieces.get(at..at + count).filter(|_| !bare(piece).is_empty())?.concat();
            let (text, next) = (bare(&whole), digits(at + count).map(str::len));
            let has_a_unit = text.contains(|c| is_currency(c) || c.is_alphabetic());
            // In `123,$1,456,$2` the second stake shows that 456 is a ticket.
            let is_last = is_a_ticket
                && follows_a_number
                && !pieces.get(at + count).is_some_and(|next| next.starts_with(is_currency));
            let has_thousands = text
                .rsplit_once(',')
                .is_some_and(|(_, last)| last == "000" || (is_last && last.len() == 3));
            // Several words are one stake only if none of them could be a ticket.
            let is_clear = match text.chars().next()? {
                _ if is_after_a_comma && text.contains(',') && !has_thousands => false,
                first if count == 1 || is_currency(first) => has_a_unit,
                _ if (at..at + count).filter_map(digits).any(|it| it.len() > 2) => false,
                first if first.is_alphabetic() => true,
                _ if has_a_unit => at > 0 && !matches!(next, Some(1..3)),
                _ => follows_a_number,
            };
            let figures = text.split(' ').filter(|it| it.contains(|c: char| c.is_ascii_digit()));
            let stake = (is_clear && figures.count() == 1).then(|| stake_in(text, mark))??;
            Some((count, whole.replacen(text, &format!("${stake}"), 1)))
        };
        let (count, text) = (1..=3).rev().find_map(stake).unwrap_or((1, piece.to_string()));
        follows_a_number |= digits(at).is_some_and(|it| it.len() > 2);
        (plain, at) = (plain + &text, at + count);
    }
    plain
}

/// The length of some numbers, which come with their text and their line. They must all have one.
pub(super) fn one_length(numbers: &[(usize, String, usize)], cure: &str) -> Result<Digits> {
    let place = |(_, text, line): &(_, String, _)| format!("{} (line {line})", quoted(text));
    match numbers {
        [] => Ok(Digits::THREE),
        [one @ (1, ..)] => bail!(Digits => "{} has one digit: give the length", place(one)),
        [one] => Digits::new(one.0).map_err(|error| fault!("{}: {error}", place(one))),
        [one, other, ..] => {
            bail!(Digits => "{} and {} differ in length: {cure}", place(one), place(other))
        }
    }
}
