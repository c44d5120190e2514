//! Items as people type them on one line.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::error::Result;
use crate::io::format::quoted_if_needed;
use crate::io::strings::Strings;
use crate::io::table::Table;
use crate::io::text::Text;

pub(super) fn parse_range(text: &str) -> Option<(i128, i128)> {
    let (at, dash) = text.char_indices().skip(1).find(|&(_, c)| c == '-' || c == '–')?;
    Some((text[..at].parse().ok()?, text[at + dash.len_utf8()..].parse().ok()?))
}

/// Names on lines of their own; or on one line between tabs or commas (quoted as in CSV) or spaces.
pub(crate) fn split_typed(text: &str) -> Result<Strings> {
    let text = Text::pasted(text)?;
    // A line that ends in a comma is a list with commas, whatever its items hold.
    let marks = if text.body().ends_with(',') { [b',', b'\t'] } else { [b'\t', b','] };
    let separator = marks.into_iter().find(|&mark| text.body().trim().contains(char::from(mark)));
    Ok(match separator {
        _ if text.lines().nth(1).is_some() => text.lines().map(|line| line.1).collect(),
        Some(separator) => {
            Table::delimited(&text, separator).rows().flat_map(|row| row.filled()).collect()
        }
        None => text.body().split_whitespace().collect(),
    })
}

/// One line that [`split_typed`] reads back.
pub(crate) fn join_typed<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> String {
    if names.clone().any(|name| {
        name.contains(|c: char| c.is_whitespace() || ",\"".contains(c))
            || parse_range(name).is_some()
    }) {
        names.map(|name| format!("{}, ", quoted_if_needed(name))).collect()
    } else {
        names.join(" ")
    }
}

/// Reads `text` as `k` items. An item may hold spaces or commas itself, so every way to cut the
/// text at those is tried; with `glued`, anywhere.
pub(super) fn spell_out(
    text: &str,
    k: usize,
    index: &HashMap<&str, usize>,
    glued: bool,
) -> Option<Vec<usize>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let longest = index.keys().map(|name| name.len()).max().unwrap_or(0);
    let mut tried = HashSet::new();
    let mut open = vec![(0, Vec::new())];
    while let Some((at, row)) = open.pop() {
        let rest = &text[at..];
        if rest.is_empty() && row.len() == k {
            return Some(row);
        } else if !tried.insert((at, row.len())) {
            continue;
        }
        let gap = rest.chars().next().filter(|&c| is_gap(c));
        open.extend(gap.map(|gap| (at + gap.len_utf8(), row.clone())));
        for end in
            (0..=longest.min(rest.len())).filter(|&end| row.len() < k && rest.is_char_boundary(end))
        {
            if let Some(&item) = index.get(&rest[..end])
                && (glued || rest[end..].chars().next().is_none_or(is_gap))
            {
                open.push((at + end, [&row[..], &[item]].concat()));
            }
        }
    }
    None
}
