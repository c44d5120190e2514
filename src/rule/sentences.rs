//! What is said about rules: on their lines, at their prompts and in the help.

use itertools::Itertools;

use super::formula::Formula;
use super::grammar::{Test, Word};
use super::numbers::ends;
use crate::read::typed::{at_commas, unquoted};

impl<W: Word> Formula<W> {
    /// The rule in plain words, such as `at least 5 cards share a suit`. `noun` names one item.
    pub(crate) fn sentence(&self, noun: &str) -> String {
        self.written(true, &|test| test.sentence(noun))
    }
}

impl<W: Word> Test<W> {
    /// Fills the gaps in its word's sentence. `{n}` is the numbers before any colon, and `{values}`
    /// is all that was written. `{of}`, `{by}` and `{column}` are the column after a colon. `{all}`, `{any}`, `{list}`,
    /// `{a}` and `{b}` are items. `[is/are]` follows the number.
    fn sentence(&self, noun: &str) -> String {
        let (template, values) = (self.word.sentence(), self.values.trim());
        let (first, last) = match values.split_once(':') {
            Some(halves) if template.contains("{n}") => halves,
            _ if template.contains("{n}") => (values, ""),
            _ => ("", values),
        };
        let (numbers, column) = (numbers(first), unquoted(last.trim()));
        let items = at_commas(last).unwrap_or_default();
        let item = |at: usize| items.get(at).map_or(String::new(), |item| named(item, "one of"));
        let listed = |prefix, join| listed(items.iter().map(|item| named(item, prefix)), join);
        let is_one = ["1", "at least 1", "at most 1"].contains(&&*numbers);
        let gap = |name: &str| match name {
            "n" => numbers.clone(),
            "values" => values.to_owned(),
            "item" => noun.to_owned(),
            "of" | "by" if column.is_empty() => String::new(),
            "by" => format!(", by {column}"),
            "list" => listed("all of", "and"),
            "of" => format!(" of {column}"),
            "column" if column.is_empty() => "a value".to_owned(),
            "column" if column.starts_with(['a', 'e', 'i', 'o']) => format!("an {column}"),
            "column" => format!("a {column}"),
            "all" => listed("one of", "and"),
            "any" => listed("of", "or"),
            "a" => item(0),
            "b" => item(1),
            forms => forms.split('/').nth(usize::from(!is_one)).unwrap_or_default().to_owned(),
        };
        let parts = template.split(['{', '}', '[', ']']).enumerate();
        let text =
            parts.map(|(at, part)| if at % 2 == 0 { part.into() } else { gap(part) }).join("");
        let at = |positions: &String| format!(" at positions {}", positions.chars().format(", "));
        text + &self.positions.as_ref().map(at).unwrap_or_default()
    }
}

/// An item as a sentence names it. `type=land` becomes `type land`, after `prefix`.
fn named(word: &str, prefix: &str) -> String {
    match word.split_once('=').filter(|_| !word.starts_with('"')) {
        Some((column, value)) if column.eq_ignore_ascii_case("name") => unquoted(value).into(),
        Some((column, value)) => {
            let text = format!("{prefix} {column}={}", unquoted(value));
            text.replace("!=", " not ").replace('=', " ")
        }
        None => unquoted(word).into(),
    }
}

/// `2-4` as `2 to 4`, `5..` as `at least 5`, and `1, 4` as `1 or 4`.
fn numbers(text: &str) -> String {
    let range = |text: &str| match ends(text.trim(), |end| Some(end.to_owned())) {
        Some([Some(low), None]) => format!("at least {low}"),
        Some([None, Some(high)]) => format!("at most {high}"),
        Some([Some(low), Some(high)]) if low != high => format!("{low} to {high}"),
        _ => text.trim().to_owned(),
    };
    // A comma before two digits or more may be a part of an amount.
    let is_long = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() > 1;
    let is_class = text.contains('+');
    let between = if !is_class && text.split(',').skip(1).any(is_long) { ", " } else { "," };
    let is_named = text.starts_with(char::is_alphabetic);
    listed(text.split(between).map(|it| if is_named { it.trim().into() } else { range(it) }), "or")
}

/// `a, b or c`.
pub(crate) fn listed(parts: impl Iterator<Item = String>, join: &str) -> String {
    match &parts.collect_vec()[..] {
        [some @ .., last] if !some.is_empty() => format!("{} {join} {last}", some.join(", ")),
        one => one.concat(),
    }
}

/// What a word asks, and what to type after it.
pub(crate) fn advice(word: impl Word) -> String {
    let positions = ". Start with @12= to test only positions 1 and 2";
    let positions = if word.takes_positions() { positions } else { "" };
    format!("{}. Try {}{positions}", word.about(), word.example())
}

/// The words that are `wanted`, each with its first example, as in `sum=15, odd=3`.
pub(crate) fn examples<W: Word>(wanted: impl Fn(W) -> bool) -> String {
    W::all().filter(|&word| wanted(word)).map(first_example).join(", ")
}

pub(crate) fn first_example(word: impl Word) -> String {
    let values = word.example().split(' ').next().unwrap_or("").trim_end_matches(',');
    format!("{}={values}", word.name())
}
