//! Reads a person's deck: lines of names, a 0/1 matrix, CSV, JSON Lines or primes.

mod brackets;
mod frame;
mod lines;
mod matrix;

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;

use self::matrix::{Matrix, bit};
use super::notation::Notation;
use super::primes;
use super::size::Size;
use super::symbols::{MAX_SYMBOLS, identity};
use crate::error::{Result, bail, fault};
use crate::io::format::unguarded;
use crate::io::show::{counted, quoted};
use crate::io::table::{Row, Table};
use crate::io::text::Text;

const MAX_CARDS: usize = 100_000;
const MAX_ON_A_CARD: usize = 1000;

/// A deck as a person listed it, which may not be valid.
#[derive(Debug, Default)]
pub(crate) struct ListedDeck {
    /// Each card's line, and its symbols as written, repeats included.
    pub(crate) cards: Vec<(usize, Vec<usize>)>,
    pub(crate) names: Vec<String>,
    /// Missing cards are printed the same way.
    pub(crate) notation: Notation,
    pub(crate) notes: Vec<String>,
}

impl ListedDeck {
    pub(crate) fn parse(text: &Text, as_primes: bool) -> Result<Self> {
        // Allow one extra line, because the first may be a header.
        refuse_too_many(text.lines().skip(1))?;
        let mut deck = Self { notes: text.notes.clone(), ..Self::default() };
        let unlabelled = lines::without_labels(text)?;
        deck.notes
            .extend(unlabelled.as_ref().map(|_| "left out the label before each card".into()));
        let text = unlabelled.as_ref().unwrap_or(text);
        let (table, as_primes) = if let Some(found) = brackets::read(text)? {
            deck.note_above(found.above);
            (found.cards, as_primes || found.products)
        } else {
            let (table, how) = lines::cells(text);
            deck.notes.extend(how.map(str::to_owned));
            (table, as_primes)
        };
        refuse_too_many(table.rows().skip(1))?;
        let mut rows = table.rows().collect_vec();
        if let Some(above) = rows.iter().take(10).position(|&row| frame::is_own_header(row)) {
            let header = rows[above];
            rows.drain(..=above);
            deck.note_above(above);
            // Other columns, such as the card's number, hold no symbols.
            let columns = header.cells().positions(frame::is_symbol_column).collect_vec();
            let mut kept = Table::default();
            rows.iter().for_each(|row| kept.push(row.line, columns.iter().map(|&at| row.get(at))));
            let is_product = header.cells().any(|name| name.eq_ignore_ascii_case("product"));
            deck.add_rows(&kept.rows().collect_vec(), as_primes || is_product)?;
        } else {
            deck.add_rows(&rows, as_primes)?;
        }
        match deck.cards.iter().find(|card| card.1.len() > MAX_ON_A_CARD) {
            _ if deck.cards.is_empty() => bail!("there are no cards: write one a line"),
            Some((line, _)) => bail!("line {line} has more than the limit of 1,000 symbols"),
            None => Ok(deck),
        }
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
        let above = frame::titles(rows);
        self.note_above(above);
        let rows = &rows[above..];
        let labelled = frame::has_card_numbers(rows);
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
        refuse_too_many(words.iter())?;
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

fn refuse_too_many(mut cards: impl Iterator) -> Result<()> {
    if cards.nth(MAX_CARDS).is_some() {
        bail!("it has more than the limit of 100,000 cards");
    }
    Ok(())
}

fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests;
