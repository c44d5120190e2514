//! One line of a deck list, such as `4 Ember Dart` or `4x Ember Dart (SET) 101 [Burn]`.

use itertools::Itertools;

use crate::io::format::is_digits;

/// A larger number at the start of a line is a year, an amount or the like.
const MOST_COPIES: usize = 250;

#[derive(Default)]
pub(super) struct Card<'a> {
    pub(super) copies: usize,
    pub(super) name: &'a str,
    /// What follows the name: a set's code, a number in the set, or tags.
    pub(super) code: &'a str,
    /// Whether the copies have an `x`, as no other number would.
    pub(super) is_marked: bool,
    /// The 3 in `2x (3) Imp`.
    pub(super) cost: &'a str,
}

impl<'a> Card<'a> {
    pub(super) fn on(line: &'a str) -> Option<Self> {
        // Hearthstone writes its cards as comments. Any other card in a comment is not in the deck.
        if let Some(comment) = line.strip_prefix("# ") {
            return Self::on(comment.trim_start_matches(['#', ' ']))
                .filter(|it| !it.cost.is_empty());
        }
        let (first, rest) = line.split_once(' ')?;
        let (front, last) = line.rsplit_once(' ')?;
        let is_x = |c| "xX×".contains(c);
        let (number, rest, is_marked) = match rest.trim_start().strip_prefix(['x', '×']) {
            _ if let Some(number) = first.strip_suffix(is_x).filter(|it| is_digits(it)) => {
                (number, rest, true)
            }
            Some(rest) if rest.starts_with(' ') && is_digits(first) => (first, rest, true),
            _ if is_digits(first) && !first.starts_with('0') => (first, rest, false),
            _ => (last.strip_prefix(is_x).filter(|it| is_digits(it))?, front, true),
        };
        let costed = rest.trim().strip_prefix('(').and_then(|rest| rest.split_once(") "));
        let (cost, rest) = costed.filter(|it| is_digits(it.0)).unwrap_or(("", rest));
        let (name, code) = rest.trim().split_at(start_of_code(rest.trim()));
        let copies = number.parse().ok().filter(|copies| (1..=MOST_COPIES).contains(copies))?;
        let is_a_name =
            name.contains(char::is_alphabetic) && !name.starts_with(['-', '–', '=', ':', '|']);
        is_a_name.then(|| Self { copies, name: name.trim(), code: code.trim(), is_marked, cost })
    }

    /// The words in `[Ramp,Draw{top}]`, with commas between. A set's code in capitals is no tag.
    pub(super) fn tags(&self) -> String {
        let tags = self.code.split(['[', ']']).nth(1).filter(|it| it.contains(char::is_lowercase));
        tags.into_iter()
            .flat_map(|tags| tags.split(','))
            .flat_map(|tag| tag.split('{').next())
            .join(",")
    }
}

/// Where `(SET) 101`, `[SET]` or `SET 101` starts after a name, or else the name's end.
fn start_of_code(text: &str) -> usize {
    let is_code = |code: &str| {
        (2..=6).contains(&code.len())
            && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let starts = |&(at, _): &(usize, &str)| {
        let (word, rest) = text[at + 1..].split_once(' ').unwrap_or((&text[at + 1..], ""));
        let is_capital = !word.contains(char::is_lowercase);
        match word.strip_prefix('(').and_then(|word| word.strip_suffix(')')) {
            // A name may end in a word in brackets, such as `(red)`.
            Some(code) => is_code(code) && (is_capital || !rest.is_empty()),
            None if word.starts_with('[') || word == "*F*" => true,
            None => is_code(word) && is_capital && !is_digits(word) && is_digits(rest),
        }
    };
    text.match_indices(' ').find(starts).map_or(text.len(), |found| found.0)
}
