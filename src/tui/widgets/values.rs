//! Cells that hold several values: a row of items, and the symbols of a card.

use std::borrow::Cow;

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{span, spans_width};
use crate::io::show::{clip, visible};
use crate::items::WIDEST_ITEM;
use crate::tui::theme::{FAINT, PLAIN};

/// As much of an item as is ever shown.
pub(crate) fn shown(name: &str) -> String {
    if name.len() <= WIDEST_ITEM && name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_owned();
    }
    let start = &name[..name.floor_char_boundary(WIDEST_ITEM * 8)];
    clip(&visible(start).replace('\u{fe0f}', ""), WIDEST_ITEM).into_owned()
}

/// Draws a row's items, in columns of `pitch` if they fit. The first `shared` are the same as in
/// the row above, and are faint. If the row is too long, equal neighbours become `a×3`, and then
/// names of several words become their initials. If it is still too long it loses its middle,
/// because its end is what changes.
pub(super) fn items(
    row: &[Cow<str>],
    shared: usize,
    sep: &str,
    pitch: usize,
    width: usize,
) -> Vec<Span<'static>> {
    let is_aligned = !sep.is_empty() && row.len() * (pitch + sep.len()) <= width + sep.len();
    let item = |place: usize| {
        let name = shown(&row[place]);
        let pad = " ".repeat(if is_aligned { pitch.saturating_sub(name.width()) } else { 0 });
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit() || b"-.,".contains(&byte));
        let text = match (is_number, place + 1 < row.len()) {
            (true, goes_on) => format!("{pad}{name}{}", if goes_on { sep } else { "" }),
            (false, true) => format!("{name}{sep}{pad}"),
            (false, false) => name,
        };
        span(text, if place < shared { FAINT } else { PLAIN })
    };
    let fitting = |places: &mut dyn Iterator<Item = usize>, mut room: usize| {
        let fits =
            |span: &Span| room.checked_sub(span.width().max(1)).map(|left| room = left).is_some();
        places.map(item).take_while(fits).collect_vec()
    };
    let whole = fitting(&mut (0..row.len()), width);
    if row.is_empty() {
        return vec![span("(the empty row)", FAINT)];
    } else if whole.len() == row.len() {
        return whole;
    } else if !sep.is_empty() && row.iter().tuple_windows().any(|(a, b)| a == b) {
        let runs = row.iter().dedup_with_count();
        let short = runs.map(|(times, name)| {
            if times > 1 { format!("{}×{times}", shown(name)).into() } else { name.clone() }
        });
        return items(&short.collect_vec(), 0, sep, 0, width);
    } else if row.len() > 2 && sep == ", " {
        let short = row.iter().map(|name| initials(name)).collect_vec();
        if short.iter().all_unique() {
            return items(&short, shared, " ", 0, width);
        }
    }
    let mut spans = fitting(&mut (0..row.len()), width / 3);
    let end =
        fitting(&mut (spans.len()..row.len()).rev(), width.saturating_sub(spans_width(&spans) + 2));
    if end.is_empty() {
        return (0..row.len().min(whole.len() + 1)).map(item).collect();
    }
    spans.push(span("… ", FAINT));
    spans.extend(end.into_iter().rev());
    spans
}

/// `Ember Dart×2` as `ED×2`. A number stays, as it often tells names apart.
fn initials<'a>(name: &'a str) -> Cow<'a, str> {
    let short = |word: &'a str| {
        let (first, rest) = word.split_at(word.graphemes(true).next().map_or(0, str::len));
        [first, rest.find(|c: char| c.is_numeric() || c == '×').map_or("", |at| &rest[at..])]
    };
    match name.contains(' ') {
        true => name.split_whitespace().flat_map(short).collect(),
        false => name.into(),
    }
}

/// Symbols on one line, one of them perhaps picked out. Emoji need no space between them.
pub(crate) fn symbols(
    names: &[Cow<str>],
    sep: &str,
    emphasis: Option<(usize, Style)>,
    width: usize,
) -> Vec<Span<'static>> {
    let is_tight = names.len() * 3 > width + 1;
    let format = |(at, name): (usize, &Cow<str>)| {
        let short = &name[..name.floor_char_boundary(width * 4)];
        let is_emoji = name.len() <= 4 && name.chars().count() == 1 && name.width() == 2;
        let style =
            emphasis.filter(|emphasis| emphasis.0 == at).map_or(PLAIN, |emphasis| emphasis.1);
        [span(short, style), span(if is_tight && is_emoji { "" } else { sep }, PLAIN)]
    };
    let mut spans = names.iter().take(width).enumerate().flat_map(format).collect_vec();
    spans.pop();
    spans
}
