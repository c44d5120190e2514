//! Items that are given as words. A word that could as well be something else is refused, with the
//! way to write each meaning.

use itertools::Itertools;

use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::named::Named;
use crate::query::items::{
    Grouping, ItemSet, ItemsSpec, RuleKind, RuleText, Shape, Sizes, TypedItems, parse_value,
    with_quotes,
};
use crate::query::typed::parse_range;

/// The size that leads the words of `arrange`, if the first is one. `has_source` is whether a flag
/// gives the items, and `has_more` whether a row may be longer than the words are many.
pub(super) fn leading_size(
    words: &[String],
    has_source: bool,
    has_more: bool,
) -> Result<Option<Sizes>> {
    let Some((first, rest)) = words.split_first() else { return Ok(None) };
    let Ok(size) = first.parse::<Sizes>() else { return Ok(None) };
    let is_number = |word: &String| {
        let word = word.trim_end_matches(',');
        parse_value(word).is_some() || (size.single().is_none() && parse_range(word).is_some())
    };
    if has_source {
        return Ok(Some(size));
    } else if rest.first().is_none_or(is_number) {
        return Ok(None);
    }
    let others = match TypedItems::of_arguments(rest)?.items {
        ItemSet::Words(words) => words.len(),
        _ => usize::MAX,
    };
    if size == Sizes::ALL || rest.iter().any(is_number) || (size.least > others && !has_more) {
        bail!(
            "{} could be the size of a row or an item: write -k {first} for the size, or '{}' for the item",
            quoted(first),
            with_quotes(first)
        );
    }
    Ok(Some(size))
}

/// Refuses a word that was likely meant as something other than an item. `spec` has the size.
pub(super) fn refuse_slips(words: &[String], spec: &ItemsSpec) -> Result<()> {
    let refuse = |word: &str, instead: &str| {
        bail!(
            "{} may not be meant as an item: {instead}; for an item, write '{}'",
            quoted(word),
            with_quotes(word)
        )
    };
    let is_a_word = |word: &String| parse_value(word).is_none() && parse_range(word).is_none();
    let is_used_once = !spec.repeat && spec.copies.is_empty();
    match (spec.shape, words) {
        (Shape::Split, [first, rest @ ..])
            if spec.groups == Grouping::Any
                && first.parse().is_ok_and(|size: usize| size <= rest.len())
                && rest.iter().all(is_a_word) =>
        {
            return refuse(
                first,
                &format!(
                    "write --size {first} for groups of that size, or --groups {first} for so many"
                ),
            );
        }
        (Shape::Wheel, [only]) if only.parse::<usize>().is_ok() => {
            return refuse(only, &format!("for so many numbers, write 1-{only}"));
        }
        (Shape::Choose | Shape::Arrange, [only])
            if spec.size.least > 1
                && is_used_once
                && only.chars().count() > 1
                && only.chars().all(char::is_alphanumeric) =>
        {
            return refuse(only, &format!("for its letters, write --chars {only}"));
        }
        _ => {}
    }
    let numbers =
        words.iter().filter(|word| spec.shape == Shape::Wheel && parse_value(word).is_some());
    if let Some(twin) = numbers.unique().duplicates_by(|word| parse_value(word)).next() {
        return refuse(twin, "another item is the same number, so leave one out");
    }
    words.iter().try_for_each(|word| {
        let dotted =
            word.split_once("..").and_then(|(low, high)| parse_range(&format!("{low}-{high}")));
        match (word.as_str(), dotted) {
            ("if", _) if spec.shape == Shape::Wheel => {
                refuse(word, "for the number drawn, write --if")
            }
            ("-0", _) => refuse(word, "to end each row with a NUL, write --null"),
            (_, Some((low, high))) => refuse(word, &format!("for the numbers, write {low}-{high}")),
            _ if is_rule(word) => refuse(word, "for a rule, write --keep or --drop before it"),
            _ => Ok(()),
        }
    })
}

/// The lists of `cross`. A word after a comma goes on with the list before it.
pub(super) fn lists(words: &[String]) -> Result<Strings> {
    let is_lone = |word: &String| !word.contains([',', '=']) && parse_range(word).is_none();
    let is_named = |list: &str| list.contains('=') && list.ends_with(',');
    let mut lists: Vec<String> = Vec::new();
    for word in words {
        match lists.last_mut() {
            Some(list) if is_named(list) && !word.contains('=') => list.push_str(word),
            _ if is_lone(word) => bail!(
                "{} is not a list: write each like os=linux,mac, or like os=linux for one value",
                quoted(word)
            ),
            _ => lists.push(word.clone()),
        }
    }
    Ok(lists.iter().collect())
}

/// The words of a command that gives these items.
pub(super) fn spell(items: &Strings, spec: &ItemsSpec) -> Vec<String> {
    let words = items.iter().map(str::to_owned).collect_vec();
    if spec.shape == Shape::Cross {
        let mended = |word: String| match lists(std::slice::from_ref(&word)) {
            Ok(_) if word.contains('=') => word.trim_end_matches(',').to_owned(),
            Ok(_) => word,
            Err(_) => word + ",",
        };
        return words.into_iter().map(mended).collect();
    }
    let is_read_back = refuse_slips(&words, spec).is_ok()
        && TypedItems::of_arguments(&words).is_ok_and(|typed| typed.items == spec.items);
    if is_read_back { words } else { items.iter().map(with_quotes).collect() }
}

pub(super) fn is_rule(word: &str) -> bool {
    word.contains('=') && word.parse::<RuleText>().is_ok()
}

/// A hint for a command about items that clap refused because a rule was written as a flag.
pub(crate) fn hint_for_arguments(arguments: &[String]) -> Option<String> {
    Shape::named(arguments.get(1)?).ok().filter(|&shape| shape != Shape::Wheel)?;
    let mut flags =
        arguments.iter().filter_map(|word| RuleKind::named(word.strip_prefix("--")?).ok());
    let kind = flags.find(|&kind| kind != RuleKind::Count)?;
    Some(format!("for that rule, write --keep {}=VALUES", kind.name()))
}
