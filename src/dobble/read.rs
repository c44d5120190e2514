//! Reads a person's deck: lines of names, a 0/1 matrix, CSV, JSON Lines or primes.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;
use serde_json::Value;

use super::primes;
use super::size::Size;
use super::symbols::{MAX_SYMBOLS, identity};
use crate::error::{Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{counted, quoted};
use crate::io::table::{self, Row, Table};
use crate::io::text::Text;

const MAX_CARDS: usize = 100_000;

/// How the symbols were written, which is how missing cards are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Names,
    Matrix,
    Primes,
}

#[derive(Debug, Default)]
pub(crate) struct Written {
    /// Each card's line, and its symbols as written, repeats included.
    pub(crate) cards: Vec<(usize, Vec<usize>)>,
    pub(crate) names: Vec<String>,
    pub(crate) notation: Notation,
    pub(crate) notes: Vec<String>,
}

impl Written {
    pub(crate) fn parse(text: &Text, as_primes: bool) -> Result<Self> {
        if text.lines().nth(MAX_CARDS + 1).is_some() {
            bail!("it has more than the limit of 100,000 cards");
        }
        let mut deck = Self { notes: text.notes.clone(), ..Self::default() };
        let table = deck.json_cells(text)?.unwrap_or_else(|| cells(text));
        let mut rows = table.rows().collect_vec();
        if let Some(above) = rows.iter().take(10).position(|&row| is_header(row)) {
            let header = rows[above];
            rows.drain(..=above);
            deck.note_above(above);
            // Other columns, such as the card's number, hold no symbols.
            let columns = header.cells().positions(is_symbol_column).collect_vec();
            let mut kept = Table::default();
            rows.iter().for_each(|row| kept.push(row.line, columns.iter().map(|&at| row.get(at))));
            let is_product = header.cells().any(|name| name.eq_ignore_ascii_case("product"));
            deck.add_rows(&kept.rows().collect_vec(), as_primes || is_product)?;
        } else {
            deck.add_rows(&rows, as_primes)?;
        }
        match deck.cards.iter().find(|card| card.1.len() > 1000) {
            _ if deck.cards.is_empty() => bail!("there are no cards: write one a line"),
            Some((line, _)) => bail!("line {line} has more than the limit of 1,000 symbols"),
            None => Ok(deck),
        }
    }

    /// The cards, if the text is JSON Lines or one JSON value, perhaps under a title.
    fn json_cells(&mut self, text: &Text) -> Result<Option<Table>> {
        let starts = |line: &str| {
            ["[", "{"].contains(&line) || line.starts_with(['[', '{']) && line.contains(['"', ','])
        };
        let Some(above) = text.lines().take(5).position(|line| starts(line.1)) else {
            return Ok(None);
        };
        let mut lines = text.lines().skip(above).collect_vec();
        let whole = lines.iter().map(|line| line.1).join(" ");
        if json_cards(&whole).is_some() {
            lines = vec![(lines[0].0, &whole)];
        } else if !whole.starts_with("{\"") && json_cards(lines[0].1).is_none() {
            return Ok(None);
        }
        let mut table = Table::default();
        for (line, json) in lines {
            let cards = json_cards(json).ok_or_else(|| {
                fault!("line {line} is not a card in JSON: write {{\"symbols\":[\"a\",\"b\"]}}")
            })?;
            cards.iter().for_each(|card| table.push(line, card.iter().map(String::as_str)));
        }
        self.note_above(above);
        Ok(Some(table))
    }

    fn note_above(&mut self, lines: usize) {
        if lines > 0 {
            self.notes
                .push(format!("took {} at the top as title or header", counted(lines, "line")));
        }
    }

    fn add_rows(&mut self, rows: &[Row], as_primes: bool) -> Result<()> {
        let lone_number = |row: &Row| row.filled().exactly_one().is_ok_and(is_number);
        if as_primes {
            self.add_primes(rows)
        } else if rows.len() > 1 && rows.iter().all(lone_number) {
            self.notes.push("each line is one number, so they were read as prime products".into());
            self.add_primes(rows)
        } else if let Some(matrix) = Matrix::find(rows) {
            self.add_matrix(rows, &matrix)
        } else {
            self.add_names(rows)
        }
    }

    fn add_names(&mut self, rows: &[Row]) -> Result<()> {
        // `Card 1:` or `1.` before the symbols. A bare number counts only before words.
        let label = |(place, row): (usize, &Row)| {
            let bare = row.get(0).trim_end_matches([':', '.', ')']);
            let marked = bare.len() < row.get(0).len() || !row.filled().skip(1).any(is_number);
            marked
                && bare.trim_start_matches(['C', 'c', 'a', 'r', 'd', ' ', '#']).parse()
                    == Ok(place + 1)
        };
        let labelled = rows.len() > 2 && rows.iter().enumerate().all(label);
        if labelled {
            self.notes.push("took the first column as the cards' numbers".into());
        }
        let mut numbers = HashMap::new();
        for row in rows {
            let mut card = Vec::new();
            for name in row.filled().skip(labelled.into()).map(unguarded) {
                card.push(*numbers.entry(identity(name)).or_insert_with(|| {
                    self.names.push(name.to_owned());
                    self.names.len() - 1
                }));
                if self.names.len() > MAX_SYMBOLS {
                    bail!("line {} goes over the limit of 100,000 symbols", row.line);
                }
            }
            self.cards.push((row.line, card));
        }
        Ok(())
    }

    fn add_matrix(&mut self, rows: &[Row], matrix: &Matrix) -> Result<()> {
        self.notation = Notation::Matrix;
        self.note_above(matrix.above);
        let header = matrix.above.checked_sub(1).map(|last| rows[last]);
        let columns =
            (0..matrix.width).filter(|column| !matrix.labels.contains(column)).collect_vec();
        for row in &rows[matrix.above..] {
            let marks = columns.iter().map(|&column| {
                bit(row.get(column)).ok_or_else(|| {
                    fault!(
                        "line {}, column {}: a matrix holds 1, 0 or nothing, not {}",
                        row.line,
                        column + 1,
                        quoted(row.get(column))
                    )
                })
            });
            self.cards.push((
                row.line,
                marks.process_results(|marks| marks.positions(|set| set).collect())?,
            ));
        }
        let named = header
            .filter(|header| columns.iter().map(|&at| header.get(at)).all(|name| !name.is_empty()));
        self.names = match named {
            Some(header) => {
                columns.iter().map(|&at| unguarded(header.get(at)).to_owned()).collect()
            }
            None => (1..=columns.len()).map(|number| number.to_string()).collect(),
        };
        if !matrix.labels.is_empty() {
            let columns = matrix.labels.iter().map(|column| column + 1).join(", ");
            self.notes.push(format!("read as a 0/1 matrix, with labels in column {columns}"));
        }
        Ok(())
    }

    fn add_primes(&mut self, rows: &[Row]) -> Result<()> {
        self.notation = Notation::Primes;
        let words = rows.iter().flat_map(|row| {
            row.filled().flat_map(str::split_whitespace).map(|word| (row.line, word))
        });
        let words = words.take(MAX_CARDS + 1).collect_vec();
        if words.len() > MAX_CARDS {
            bail!("it has more than the limit of 100,000 cards");
        }
        let primes = primes::first(MAX_SYMBOLS);
        let factor = |&(line, word): &(usize, &str)| {
            // No card has more digits than its largest primes would give it.
            let number =
                (word.len() <= Size::MOST * 7).then(|| word.parse::<BigUint>().ok()).flatten();
            number.and_then(|number| primes::factor(&number, &primes)).map(|card| (line, card)).ok_or_else(|| {
                fault!("line {line}: {} is not a product of the first 100,000 primes, as 6 or 15 is", quoted(word))
            })
        };
        self.cards = words.par_iter().map(factor).collect::<Result<_>>()?;
        let count = self.cards.iter().flat_map(|card| &card.1).max().map_or(0, |top| top + 1);
        self.names = primes[..count].iter().map(u32::to_string).collect();
        Ok(())
    }
}

/// Where the marks of a 0/1 matrix are.
struct Matrix {
    above: usize,
    width: usize,
    labels: Vec<usize>,
}

impl Matrix {
    /// A card of names has at most one `0` and one `1`; a matrix has little else.
    fn find(rows: &[Row]) -> Option<Self> {
        let is_marks = |row: &Row| {
            let (marks, others) =
                row.filled().fold((0, 0), |(marks, others), cell| match bit(cell) {
                    Some(_) => (marks + 1, others),
                    None => (marks, others + 1),
                });
            let ones = row.cells().filter(|cell| bit(cell) == Some(true)).take(2).count();
            others <= 2 && (ones == 2 || marks > 2)
        };
        let above = rows.iter().position(is_marks)?;
        let body = &rows[above..];
        let marked = body.iter().take(100).filter(|row| is_marks(row)).count();
        if marked * 2 < rows.len().min(100) {
            return None;
        }
        let width = body.iter().map(Row::len).max()?.min(MAX_SYMBOLS);
        let is_label = |&column: &usize| {
            body.iter().take(100).filter(|row| bit(row.get(column)).is_none()).count() * 2
                > body.len().min(100)
        };
        Some(Self { above, width, labels: (0..width).filter(is_label).collect() })
    }
}

fn bit(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" | "0.0" | "FALSE" | "false" | "False" => Some(false),
        "1" | "1.0" | "TRUE" | "true" | "True" | "x" | "X" | "1e+00" | "1E+00" => Some(true),
        _ => None,
    }
}

fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_symbol_column(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '_');
    ["symbol", "product"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// `symbol1,symbol2,…` or `product`, perhaps beside a column or two more.
fn is_header(row: Row) -> bool {
    let named = row.filled().filter(|name| is_symbol_column(name)).count();
    let numbered =
        row.filled().any(|name| name.to_lowercase().replace([' ', '_'], "") == "symbol1");
    let product = row.filled().exactly_one().is_ok_and(|name| name.eq_ignore_ascii_case("product"));
    product || (numbered && named > 1 && named + 2 >= row.filled().count())
}

/// Each line's cells, however they were set apart.
fn cells(text: &Text) -> Table {
    let mut table = Table::default();
    if let Some(separator) = table::separator(text) {
        table = Table::delimited(text, separator);
    } else {
        // Rows such as 0110100: of one length, with no gaps.
        let packed = text
            .lines()
            .all(|(_, line)| line.len() > 2 && line.bytes().all(|b| b == b'0' || b == b'1'));
        for (line, cells) in text.lines() {
            if packed {
                table.push(line, (0..cells.len()).map(|at| &cells[at..=at]));
            } else {
                table.push(line, cells.split_whitespace());
            }
        }
    }
    table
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
    match value.as_array() {
        Some(cards) if cards.iter().all(|card| card.is_array() || card.is_object()) => {
            cards.iter().map(card).collect()
        }
        _ => Some(vec![card(&value)?]),
    }
}
