//! Cuts a line into items. Quotes keep an item whole, and keep `1-5` from being a run of numbers.

use std::borrow::Cow;

use itertools::Itertools;

use crate::error::{Result, bail, fault};
use crate::io::format::with_quotes;
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::read::listing::{MAX_ITEMS, too_many_items};

/// The trimmed parts of `text` between the cuts outside quotes. `is_cut` gets each character with
/// its place. A quote inside a word, as in `5" nail`, is only a character.
pub(crate) fn cut(text: &str, is_cut: impl Fn(usize, char) -> bool) -> Result<Vec<&str>> {
    let (mut parts, mut start, mut inside, mut may_open) = (Vec::new(), 0, false, true);
    for (at, c) in text.char_indices() {
        let is_quote = c == '"' && (inside || may_open);
        inside ^= is_quote;
        may_open = is_quote || c.is_whitespace() || ",=:".contains(c);
        if !inside && is_cut(at, c) {
            parts.push(text[start..at].trim());
            start = at + c.len_utf8();
        }
    }
    if inside {
        bail!("a quote is not closed");
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

pub(crate) fn at_commas(text: &str) -> Result<Vec<&str>> {
    cut(text, |_, c| c == ',')
}

/// What is between a word's quotes, if it has them. Two quotes there stand for one.
pub(crate) fn in_quotes(word: &str) -> Option<String> {
    Some(word.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""))
}

pub(crate) fn unquoted(word: &str) -> Cow<'_, str> {
    in_quotes(word).map_or(word.into(), Cow::from)
}

/// The name and the values of a list such as `os=linux,mac`. A name with a comma needs quotes.
pub(crate) fn named_list(text: &str) -> Option<(&str, &str)> {
    let end = match text.strip_prefix('"') {
        Some(rest) => rest.replace("\"\"", "  ").find('"')? + 2,
        None => text.find(['=', ',']).filter(|&end| end > 0)?,
    };
    Some((&text[..end], text[end..].strip_prefix('=')?))
}

/// In quotes, unless it is sure to be read back as one item without them.
pub(crate) fn as_typed(name: &str) -> Cow<'_, str> {
    let is_special = |c: char| c.is_whitespace() || ",;\":=".contains(c);
    match name.is_empty() || name.contains(is_special) || parse_range(name).is_some() {
        true => with_quotes(name).into(),
        false => name.into(),
    }
}

/// The two sides of the first dash that is no minus sign.
pub(crate) fn at_dash(text: &str) -> Option<(&str, &str)> {
    let (at, dash) = text.char_indices().skip(1).find(|&(_, c)| c == '-' || c == '–')?;
    Some((&text[..at], &text[at + dash.len_utf8()..]))
}

pub(crate) fn parse_range(text: &str) -> Option<(i128, i128)> {
    let (low, high) = at_dash(text)?;
    Some((low.parse().ok()?, high.parse().ok()?))
}

/// The numbers of `1-49`, `-5-5`, or `01-49` with two digits each.
pub(crate) fn run(text: &str) -> Result<impl Iterator<Item = String> + use<>> {
    let (low, high) = parse_range(text)
        .ok_or_else(|| fault!("{} is not a range: write it like 1-49", quoted(text)))?;
    if low > high {
        bail!("{low}-{high} runs backwards: write {high}-{low}");
    } else if high.abs_diff(low) >= MAX_ITEMS as u128 {
        bail!("{low}-{high} has more than the limit of 100,000 items: use a shorter range");
    }
    let width =
        if text.starts_with('0') { text.find(['-', '–']).unwrap_or(0).min(40) } else { 0 };
    Ok((low..=high).map(move |number| format!("{number:0width$}")))
}

/// Whether the words that look like runs are runs. If one does not rise, or two overlap, they are
/// scores or the like, such as `2-1 0-3` or `0-1 1-2`.
fn may_be_runs(words: &[&str]) -> bool {
    let spans = words.iter().filter_map(|word| parse_range(word)).sorted();
    spans.flat_map(<[_; 2]>::from).tuple_windows().all(|(a, b)| a < b)
}

/// Whether a word rises like `1-9`. Two years in a row, such as `2023-2024`, name a season.
pub(crate) fn is_run(word: &str) -> bool {
    parse_range(word).is_some_and(|(low, high)| low < high && (low < 1000 || high - low > 1))
}

/// Each word's item, or each number of its run.
pub(crate) fn items_of(words: &[&str]) -> Result<Strings> {
    let (mut items, has_runs) = (Strings::default(), may_be_runs(words));
    for word in words {
        match has_runs && is_run(word) {
            true => run(word)?.for_each(|number| items.push(&number)),
            false => items.push(&unquoted(word)),
        }
        if items.len() > MAX_ITEMS {
            return Err(too_many_items());
        }
    }
    Ok(items)
}
