//! Cards in brackets: JSON, and the lists that programs print.

use itertools::Itertools;
use serde_json::Value;

use super::MAX_ON_A_CARD;
use crate::error::{Result, fault};
use crate::io::table::Table;
use crate::io::text::Text;

const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

pub(super) struct Bracketed {
    pub(super) cards: Table,
    /// The title's lines.
    pub(super) above: usize,
    /// Whether JSON calls them products.
    pub(super) products: bool,
}

pub(super) fn read(text: &Text) -> Result<Option<Bracketed>> {
    let first = |marks: &[char]| {
        let starts = |line: &str| {
            line.starts_with(marks) && (line.len() == 1 || line.contains([' ', '"', ',']))
        };
        text.lines().take(5).position(|line| starts(line.1))
    };
    // A title may stand in round ones.
    let Some(above) = first(&['[', '{']).or_else(|| first(&['('])) else { return Ok(None) };
    let lines = text.lines().skip(above).collect_vec();
    let products = lines[0].1.starts_with("{\"product\":");
    let is_json = || lines[0].1.starts_with("{\"") || json_cards(lines[0].1).is_some();
    let cards = json(&lines).map(Some).or_else(|error| match printed(&lines) {
        None if is_json() => Err(error),
        cards => Ok(cards),
    })?;
    Ok(cards.map(|cards| Bracketed { cards, above, products }))
}

/// JSON Lines, or one JSON value.
fn json(lines: &[(usize, &str)]) -> Result<Table> {
    let mut table = Table::default();
    let mut add = |line, cards: Vec<Vec<String>>| {
        cards.iter().for_each(|card| table.push(line, card.iter().map(String::as_str)));
    };
    if let Some(cards) = json_cards(&lines.iter().map(|line| line.1).join(" ")) {
        add(lines[0].0, cards);
    } else {
        for &(line, json) in lines {
            let not_a_card =
                || fault!("line {line} is not a card in JSON: write {{\"symbols\":[\"a\",\"b\"]}}");
            add(line, json_cards(json).ok_or_else(not_a_card)?);
        }
    }
    Ok(table)
}

/// The cards in a JSON value: an object, an array of symbols, or an array of cards.
fn json_cards(line: &str) -> Option<Vec<Vec<String>>> {
    fn name(value: &Value) -> Option<String> {
        value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
    }
    fn card(value: &Value) -> Option<Vec<String>> {
        match value.get("symbols").or(value.get("product")).unwrap_or(value) {
            Value::Array(symbols) => symbols.iter().map(name).collect(),
            product => Some(vec![name(product)?]),
        }
    }
    let value: Value = serde_json::from_str(line).ok()?;
    let value = value.get("cards").or(value.get("deck")).unwrap_or(&value);
    match value.as_array() {
        Some(cards) if cards.iter().all(|card| card.is_array() || card.is_object()) => {
            cards.iter().map(card).collect()
        }
        _ => Some(vec![card(value)?]),
    }
}

/// `['a', 'b']`, `(0, 1)` or `[[0 1] [0 2]]`, where the innermost brackets hold a card each.
/// None if anything stands outside them, or if they are a part of the symbols' names.
fn printed(lines: &[(usize, &str)]) -> Option<Table> {
    let (mut table, mut depth) = (Table::default(), 0usize);
    for &(number, line) in lines {
        let (mut rest, mut outermost) = (line, 0);
        while let Some(mark) = rest.chars().next() {
            rest = &rest[mark.len_utf8()..];
            if OPEN.contains(&mark) {
                outermost += usize::from(depth == 0);
                depth += 1;
                if !rest.trim_start().starts_with(OPEN) && !rest.is_empty() {
                    let card = symbols(&mut rest).filter(|card| card.len() > 1 && outermost < 2)?;
                    table.push(number, card);
                }
            } else if CLOSE.contains(&mark) {
                depth = depth.checked_sub(1)?;
            } else if !" ,;".contains(mark) {
                return None;
            }
        }
    }
    (depth == 0).then_some(table)
}

/// Takes the symbols up to a closing bracket.
fn symbols<'a>(rest: &mut &'a str) -> Option<Vec<&'a str>> {
    let gap = if rest[..rest.find(CLOSE)?].contains(',') { ',' } else { ' ' };
    let mut card = Vec::new();
    while card.len() <= MAX_ON_A_CARD {
        *rest = rest.trim_start_matches([' ', ',']);
        let (symbol, after) = match rest.chars().next()? {
            mark if CLOSE.contains(&mark) => return Some(card),
            quote @ ('\'' | '"') => rest[1..].split_once(quote)?,
            _ => rest.split_at(rest.find(|c| c == gap || CLOSE.contains(&c))?),
        };
        card.push(symbol);
        *rest = after;
    }
    None
}
