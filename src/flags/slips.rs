//! Hints for items that were probably meant as something else. They never change a list.

use itertools::Itertools;

use crate::io::show::quoted;
use crate::named::Named;
use crate::query::items::{ItemSet, ItemsSpec, RuleKind, RuleText, Shape, Sizes, parse_value};
use crate::query::typed::parse_range;

/// `is_sized` is whether the command gave the size of a row or a group.
pub(super) fn hints(spec: &ItemsSpec, is_sized: bool) -> Vec<String> {
    let ItemSet::Words(words) = &spec.items else { return Vec::new() };
    let (first, mut hints) = (words.get(0), Vec::new());
    let mut hint = |word: &str, instead: String| {
        hints.push(format!("took {} for one item: {instead}", quoted(word)));
    };
    let others = || words.iter().skip(1);
    let may_be_a_size = first.parse::<Sizes>().is_ok_and(|size| size.least < words.len());
    let leads_words = words.len() > 1 && others().all(|word| parse_value(word).is_none());
    let is_size = !is_sized && may_be_a_size && leads_words;
    match spec.shape {
        Shape::Cross => {
            let lone =
                words.iter().find(|word| !word.contains([',', '=']) && parse_range(word).is_none());
            let hint = |word| {
                format!(
                    "took {} for a list of one value: write a list like os=linux,mac",
                    quoted(word)
                )
            };
            return lone.map(hint).into_iter().collect();
        }
        Shape::Arrange if is_size => {
            hint(first, format!("for rows of that size, write -k {first}"))
        }
        Shape::Split if is_size => {
            hint(first, format!("for groups of that size, write --size {first}"))
        }
        Shape::Wheel => {
            if words.iter().any(|word| word == "if") {
                hint("if", "for the number drawn, write --if".to_owned());
            }
            let numbers = words.iter().filter(|word| parse_value(word).is_some()).unique();
            if let Some(twin) = numbers.duplicates_by(|word| parse_value(word)).next() {
                hint(twin, "another item is the same number, so leave one out".to_owned());
            }
            if words.len() == 1 && first.parse::<usize>().is_ok() {
                hint(first, format!("for so many numbers, write --range 1-{first}"));
                return hints;
            }
        }
        _ => {}
    }
    if words.len() > 2 && words.iter().take(words.len() - 1).all(|word| word.ends_with(',')) {
        hint(first, "put only spaces between items, and no commas".to_owned());
    }
    let as_range =
        |word: &str| parse_range(&word.replacen("..", "-", 1)).filter(|(low, high)| low < high);
    let mut ranges =
        words.iter().skip(is_size.into()).filter_map(|word| Some((word, as_range(word)?)));
    // Several words like `2-1` are more likely scores or sizes than ranges.
    if let (Some((word, (low, high))), None) = (ranges.next(), ranges.next()) {
        hint(word, format!("for the numbers, write --range {low}-{high}"));
    } else if words.len() == 1
        && first.chars().count() > 1
        && first.chars().all(char::is_alphanumeric)
        && spec.copies.is_empty()
    {
        hint(first, "for its letters, write --chars before it".to_owned());
    }
    if let Some(word) = words.iter().find(|word| is_rule(word)) {
        hint(word, "for a rule, write --keep or --drop before it".to_owned());
    }
    if words.iter().any(|word| word == "-0") {
        hint("-0", "to end each row with a NUL, write --null".to_owned());
    }
    hints
}

fn is_rule(word: &str) -> bool {
    word.contains('=') && word.parse::<RuleText>().is_ok()
}

/// A hint for a command about items that clap refused because a rule lacks `--keep` or `--drop`.
pub(crate) fn hint_for_arguments(arguments: &[String]) -> Option<String> {
    Shape::named(arguments.get(1)?).ok().filter(|&shape| shape != Shape::Wheel)?;
    arguments.windows(2).find_map(|pair| match pair[1].strip_prefix("--").map(RuleKind::named) {
        Some(Ok(kind)) if kind != RuleKind::Count => {
            Some(format!("for that rule, write --keep {}=VALUES", kind.name()))
        }
        None if is_rule(&pair[1]) && !pair[0].starts_with("--") => Some(format!(
            "each rule needs its own --keep or --drop, and {} has none",
            quoted(&pair[1])
        )),
        _ => None,
    })
}
