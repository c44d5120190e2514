//! The label at the start of a line: `1.`, `2)`, `Card 3:`, `4K:` or a bullet.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::io::format::is_digits;
use crate::read::text::Text;

/// Lines above or below a labelled list may be its title and its footer. More than this are data.
const MOST_UNLABELLED: usize = 5;
/// Two labels in a row could be chance.
const FEWEST_LABELS: usize = 3;
/// A line or two may have been struck out of a numbered list.
const LONGEST_STEP: u32 = 3;
/// Longer text before a colon is a sentence.
const LONGEST_NAME: usize = 24;

pub(crate) struct Unlabelled {
    /// Each line is where it was.
    pub(crate) text: Text,
    /// From the first line that had a label to the last.
    pub(crate) lines: RangeInclusive<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Label<'a> {
    Bullet,
    Number(u32),
    /// Any other few words before a colon.
    Name(&'a str),
}

/// For lines that each hold several symbols. Every line but a title and a footer must have a label,
/// and no label may come twice. Cards may be lost, so their numbers need only rise.
pub(crate) fn on_every_line(text: &Text) -> Option<Unlabelled> {
    let lines = text.lines().map(|(number, line)| (number, line, label(line)));
    let above = lines.clone().take(MOST_UNLABELLED + 1).position(|line| line.2.is_some())?;
    let lines = lines.skip(above).collect_vec();
    // A title or a footer may look labelled too, as `Total: 7 cards` does, but of another kind.
    let kind = |line: &(usize, &str, Option<(Label, &str)>)| {
        line.2.map(|label| (label.0 == Label::Bullet, matches!(label.0, Label::Name(_))))
    };
    let run = lines.chunk_by(|a, b| kind(a) == kind(b)).max_by_key(|run| run.len())?;
    let labels: Vec<Label> = run.iter().map(|line| Some(line.2?.0)).collect::<Option<_>>()?;
    let is_in_order = labels.iter().tuple_windows().all(|pair| match pair {
        (Label::Number(before), Label::Number(after)) => before < after,
        _ => true,
    });
    let names = labels.iter().filter_map(|label| match label {
        Label::Name(name) => Some(name),
        _ => None,
    });
    let others = lines.len() - run.len();
    if labels.len() < FEWEST_LABELS.max(others) || others > MOST_UNLABELLED * 2 {
        return None;
    }
    let span = run[0].0..=run[run.len() - 1].0;
    // A label of the same kind outside the run means that a card between them has no label.
    let is_stray = |line: &(usize, &str, Option<(Label, &str)>)| {
        !span.contains(&line.0) && kind(line) == kind(&run[0])
    };
    let bare = text.lines().map(|(number, line)| match label(line) {
        Some((_, rest)) if span.contains(&number) => (number, rest),
        _ => (number, line),
    });
    (is_in_order && { names }.all_unique() && !lines.iter().any(is_stray))
        .then(|| Unlabelled { text: Text::of_lines(bare), lines: span.clone() })
}

/// For lines of numbers or words, where a label could be data too. Labels must count 1, 2, 3, but
/// may start again under a heading, and with a bracket may go on within a line.
pub(crate) fn counting_up(text: &Text) -> Option<Unlabelled> {
    if !text.lines().any(|(_, line)| numbered(line, true).is_some()) {
        return bulleted(text);
    }
    let (mut last, mut rises, mut span) = (None::<u32>, false, None);
    let mut counts = |number: u32, rest: &str| {
        let step = last.and_then(|last| number.checked_sub(last));
        // In `11. 617` the short number is a label, but in `11. 12` it need not be.
        let next = rest.split([' ', '\t', ',']).next().unwrap_or_default().trim_end_matches('.');
        let may_start = last.is_none() && number < 100 && next.len() > 2;
        let counts = number == 1 || may_start || matches!(step, Some(1..=LONGEST_STEP));
        rises |= step == Some(1);
        last = if counts { Some(number) } else { last };
        counts
    };
    let bare = Text::of_lines(text.lines().map(|(at, line)| {
        let (mut kept, mut rest) = (String::new(), line);
        while !rest.is_empty() {
            let found = match rest.len() == line.len() {
                true => numbered(rest, true),
                false => in_a_bracket(rest),
            };
            match found.filter(|&(number, after)| counts(number, after)) {
                Some((_, after)) => {
                    span = Some((span.map_or(at, |(first, _)| first), at));
                    rest = after;
                }
                None => {
                    let word = rest.split_inclusive([' ', '\t']).next().unwrap_or(rest);
                    kept += word;
                    rest = &rest[word.len()..];
                }
            }
        }
        (at, kept)
    }));
    let (first, last) = span.filter(|_| rises)?;
    Some(Unlabelled { text: bare, lines: first..=last })
}

fn bulleted(text: &Text) -> Option<Unlabelled> {
    let is_bullet = |(_, line)| matches!(label(line), Some((Label::Bullet, _)));
    text.lines().take(MOST_UNLABELLED + 1).any(is_bullet).then(|| on_every_line(text))?
}

/// A line's label, and the rest of the line.
fn label(line: &str) -> Option<(Label<'_>, &str)> {
    if let Some(rest) =
        ["- ", "* ", "• ", "•\t"].iter().find_map(|bullet| line.strip_prefix(bullet))
    {
        return Some((Label::Bullet, rest.trim_start()));
    } else if let Some((number, rest)) = numbered(line, false) {
        return Some((Label::Number(number), rest));
    }
    let (name, rest) = line.split_once(':')?;
    // Markdown may close its bold after the colon.
    let rest = rest.strip_prefix("**").unwrap_or(rest);
    let is_name =
        name.len() <= LONGEST_NAME && !name.contains([',', ';', '|', '\t', '"', '\'', '{', '[']);
    (is_name && rest.starts_with([' ', '\t'])).then(|| (Label::Name(name), rest.trim_start()))
}

/// The number in `12.`, `(12)` or `Card #12:`, and what follows it. If numbers may be data, then
/// `12 - 3`, `012.` and `12x:` are not labels.
fn numbered(line: &str, may_be_data: bool) -> Option<(u32, &str)> {
    let after_word = line.trim_start_matches(char::is_alphabetic);
    let word = &line[..line.len() - after_word.len()];
    let digits = after_word.trim_start_matches([' ', '#', '_', '(']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - rest.len()].parse().ok()?;
    let unit = rest.trim_start_matches(char::is_alphabetic);
    if may_be_data
        && ((digits.starts_with('0') && number > 0 && digits.len() - rest.len() > 2)
            || unit != rest)
    {
        return None;
    }
    let is_word = |rest: &str| rest.trim_start().starts_with(|c: char| !c.is_ascii_digit());
    let mut marked = unit.trim_start_matches(' ').chars();
    let (mark, after) = (marked.next()?, marked.as_str());
    let is_spaced = after.starts_with([' ', '\t']);
    let rest = match mark {
        ':' if is_spaced => after,
        _ if unit != rest => return None,
        '.' | ')' if is_spaced || after.starts_with(char::is_alphabetic) => after,
        '-' | '–' | '=' if is_spaced && (!may_be_data || is_word(after)) => after,
        '\t' if may_be_data && after.trim_start().split([' ', '\t']).next()?.len() > 2 => after,
        _ if may_be_data => return None,
        // As `nl` numbers lines.
        '\t' if !after.contains('\t') && after.contains([' ', ',']) => after,
        '[' | '(' | '{'
            if rest.starts_with(' ')
                && after.ends_with([']', ')', '}'])
                && !after.contains(mark) =>
        {
            rest
        }
        _ if word.eq_ignore_ascii_case("card") && rest.starts_with(' ') => rest,
        _ => return None,
    };
    Some((number, rest.trim_start()))
}

/// The place that a label gives, where it is one word with a mark: `1)`, `1.`, `#1` or `A:`.
pub(super) fn marked(word: &str) -> Option<u64> {
    let bare = word.trim_start_matches(['#', '(']).trim_end_matches(['.', ')', ':']);
    place(bare).filter(|_| bare != word)
}

/// The same, with or without a mark. Letters count from 1.
pub(super) fn place(word: &str) -> Option<u64> {
    match word.trim_start_matches(['#', '(']).trim_end_matches(['.', ')', ':']) {
        bare if is_digits(bare) => bare.parse().ok(),
        bare => bare.chars().exactly_one().ok()?.to_digit(36).map(|digit| u64::from(digit) - 9),
    }
}

/// The number in `2) 117`, and what follows it. Dots also set `617. 117` apart, so within a line
/// only a bracket marks a label.
fn in_a_bracket(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok().filter(|_| !text.starts_with('0'))?;
    Some((number, rest.strip_prefix(')')?.strip_prefix([' ', '\t'])?.trim_start()))
}
