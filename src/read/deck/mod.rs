//! Reads a person's deck: names, a 0/1 matrix, or products of primes.

mod cards;
mod lines;
mod matrix;
mod reshape;

use std::collections::HashMap;

use itertools::Itertools;

use self::cards::CardFinder;
use self::matrix::bit;
use super::listing::MAX_ITEMS;
use super::symbols::identity;
use crate::error::{Result, bail};
use crate::io::format::{is_digits, unguarded};
use crate::io::show::quoted;
use crate::read::{ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, Table, is_remark, list};

const MAX_ON_A_CARD: usize = 1000;

/// A deck as a person wrote it.
#[derive(Default)]
pub(crate) struct WrittenDeck {
    /// Each card's line, and its symbols as written, repeats included.
    pub(crate) cards: Vec<(usize, Vec<usize>)>,
    pub(crate) names: Vec<String>,
    pub(crate) is_matrix: bool,
    /// In place of the cards and the names, each card's line and its product of primes.
    pub(crate) products: Vec<(usize, String)>,
}

impl WrittenDeck {
    pub(crate) fn read(reading: &mut Reading, as_primes: bool) -> Result<Self> {
        // Allow one extra line, because the first may be a header.
        reading.sheet.text().map_or(Ok(()), |text| refuse_too_many(text.lines().skip(1)))?;
        let mut notes = Vec::new();
        let table = reshape::cells(reading, &mut notes)?;
        reading.note(notes);
        refuse_too_many(table.rows().skip(1))?;
        let is_names =
            !as_primes && cards::own_header(&table).is_none() && matrix::frame(&table).is_none();
        let reshaped = match reshape::spread(&table, reading)? {
            None if is_names => reshape::turned(&table, reading)?,
            spread => spread,
        };
        let mut deck = Self::default();
        match reshaped {
            None => deck.add(&table, reading, as_primes)?,
            Some(cards) => {
                // The columns that the person named refer to the table before it was reshaped.
                let mut inner = Reading::new(reading.sheet, reading.progress);
                deck.add(&cards, &mut inner, as_primes)?;
                reading.notes.extend(inner.notes);
            }
        }
        let cards =
            deck.cards.iter().map(|card| card.1.iter().map(|&symbol| deck.names[symbol].as_str()));
        reading.is_doubtful = lines::validity(cards) < reshape::BROKEN && !as_primes;
        match deck.cards.iter().find(|card| card.1.len() > MAX_ON_A_CARD) {
            Some((line, _)) => bail!("line {line} has more than the limit of 1,000 symbols"),
            None if deck.cards.len() + deck.products.len() == 0 => {
                bail!("there are no cards: write one a line")
            }
            None => Ok(deck),
        }
    }

    /// Takes a table that has a card in each row.
    fn add<'a>(&mut self, table: &'a Table, reading: &mut Reading, as_primes: bool) -> Result<()> {
        let (header, given) = (cards::own_header(table), reading.columns);
        let columns = given.cloned().or(header.map(cards::own_columns));
        let is_below = |row: Row| header.is_none_or(|header| row.at > header.at);
        let is_filled = |cell: &&str| !cell.is_empty();
        let cells = |row| match &columns {
            Some(columns) => columns.all().map(|at| Row::get(&row, at)).filter(is_filled).collect(),
            None => row.filled().collect_vec(),
        };
        let is_lone_number = |row| matches!(cells(row)[..], [cell] if is_digits(cell));
        let has_number =
            |row| cells(row).iter().flat_map(|cell| cell.split_whitespace()).any(is_digits);
        let numbers = Frame::find(table, |row| is_below(row) && has_number(row) && !is_remark(row));
        let is_product =
            header.is_some_and(|row| row.cells().any(|name| name.eq_ignore_ascii_case("product")));
        let is_numbers = numbers.body().take(SAMPLE).count() * 2 > table.len().min(SAMPLE)
            && numbers.body().nth(1).is_some()
            && numbers.body().all(is_lone_number);
        let mut left_out = LeftOut::default();
        let frame = if as_primes || is_product || is_numbers {
            let frame = if numbers.body().next().is_some() {
                numbers
            } else {
                Frame::find(table, is_below)
            };
            reading.note((!as_primes && !is_product).then(|| {
                "each line is one number, so they were read as prime products".to_owned()
            }));
            use_columns(&frame, &columns, reading, || frame.filled_columns())?;
            let words = |row: Row<'a>| {
                let words = cells(row).into_iter().flat_map(str::split_whitespace);
                words.map(move |word| (row.line, word.to_owned()))
            };
            self.products = frame.body().flat_map(words).take(MAX_ITEMS + 1).collect();
            refuse_too_many(self.products.iter())?;
            frame
        } else if let Some(frame) = matrix::frame(table) {
            let used = use_columns(&frame, &columns, reading, || matrix::columns(&frame))?;
            self.add_matrix(&frame, &used, header.is_none())?;
            frame
        } else {
            let finder = CardFinder::new(table, columns.as_ref());
            let frame = Frame::find(table, |row| is_below(row) && finder.is_card(row));
            let used = use_columns(&frame, &columns, reading, || {
                let numbers = cards::card_numbers(&frame);
                left_out.add(numbers.as_slice(), "the cards' numbers");
                frame.filled_columns().into_iter().filter(|&at| Some(at) != numbers).collect()
            })?;
            self.add_names(&frame, &used)?;
            frame
        };
        reading.account_for(&frame, left_out)?;
        Ok(())
    }

    fn add_names(&mut self, frame: &Frame, columns: &[usize]) -> Result<()> {
        let mut numbers = HashMap::new();
        let columns = columns.iter().copied().sorted().collect_vec();
        for row in frame.body() {
            let mut card = Vec::new();
            let cells = columns.iter().take_while(|&&at| at < row.len()).map(|&at| row.get(at));
            for name in cells.filter(|name| !name.is_empty()).map(list::name_in) {
                card.push(*numbers.entry(identity(&name).into_owned()).or_insert_with(|| {
                    self.names.push(name.to_string());
                    self.names.len() - 1
                }));
                if self.names.len() > MAX_ITEMS {
                    bail!("line {} goes over the limit of 100,000 symbols", row.line);
                }
            }
            self.cards.push((row.line, card));
        }
        Ok(())
    }

    /// The symbols take the header's names if `may_be_named`, and are otherwise numbered.
    fn add_matrix(&mut self, frame: &Frame, columns: &[usize], may_be_named: bool) -> Result<()> {
        self.is_matrix = true;
        for row in frame.body() {
            let (line, mut card) = (row.line, Vec::new());
            for (symbol, &column) in columns.iter().enumerate() {
                let Some(is_set) = bit(row.get(column)) else {
                    let (column, cell) = (column + 1, quoted(row.get(column)));
                    bail!(
                        "line {line}, column {column}: a matrix holds 1, 0 or nothing, not {cell}"
                    );
                };
                card.extend(is_set.then_some(symbol));
            }
            self.cards.push((line, card));
        }
        let is_named =
            |header: &Row| may_be_named && columns.iter().all(|&at| !header.get(at).is_empty());
        self.names = match frame.header().filter(is_named) {
            Some(header) => {
                columns.iter().map(|&at| unguarded(header.get(at)).to_owned()).collect()
            }
            None => (1..=columns.len()).map(|number| number.to_string()).collect(),
        };
        Ok(())
    }
}

/// Shows the table, and gives the columns to read in it: the `known` ones, or else a guess.
fn use_columns(
    frame: &Frame,
    known: &Option<ColumnList>,
    reading: &mut Reading,
    guess: impl FnOnce() -> Vec<usize>,
) -> Result<Vec<usize>> {
    reading.frame(frame)?;
    reading.schema.used = known.clone().unwrap_or_else(|| ColumnList::each(guess()));
    Ok(reading.schema.used.all().collect())
}

fn refuse_too_many(mut cards: impl Iterator) -> Result<()> {
    if cards.nth(MAX_ITEMS).is_some() {
        bail!("it has more than the limit of 100,000 cards");
    }
    Ok(())
}

#[cfg(test)]
mod tests;
