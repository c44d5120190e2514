//! Reads the draw histories that lotteries publish.

mod cell;
mod columns;
mod dates;
mod field;
mod headers;
mod spelling;

use std::collections::HashMap;

use itertools::{Itertools, izip};
use jiff::civil::Date;

use self::cell::{Value, named_length};
use self::columns::Sheet;
use self::dates::DateCells;
pub(crate) use self::dates::DateOrder;
pub(crate) use self::field::DrawColumns;
use super::number::Digits;
use crate::error::{Error, Result, bail, fault};
use crate::io::show::{Skipped, counted, quoted};
use crate::io::table::{Row, Table};
use crate::io::text::Text;

/// What the user has settled. The rest is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    pub(crate) digits: Option<Digits>,
    pub(crate) columns: Option<DrawColumns>,
    pub(crate) dates: Option<DateOrder>,
}

#[derive(Debug)]
pub(crate) struct Draws {
    pub(crate) digits: Digits,
    /// In file order.
    pub(crate) draws: Vec<(Date, usize)>,
    /// Which columns were used, and what was left out.
    pub(crate) notes: Vec<String>,
    /// A note for each column that was left out, but that might hold draws.
    pub(crate) passed_over: Vec<String>,
}

impl Draws {
    pub(crate) fn parse(text: &Text, hints: &Hints) -> Result<Self> {
        let mut table = Table::split(text);
        let source = DateCells::find(&table).or_else(|| {
            table = dates::split_loosely(text);
            DateCells::find(&table)
        });
        let source = source.ok_or_else(|| no_dates(text))?;
        let mut reading = Reading::default();
        let mut rows = reading.dated_rows(&table, source, hints.dates)?;
        let hint = reading.keep_one_game(&mut rows, hints.digits)?;
        let names = reading.names(rows.first().map_or(0, |row| row.0.len()));
        let sheet = Sheet::new(rows.iter().map(|row| row.0), &names, hint);
        let mut passed_over = Vec::new();
        let (columns, digits) = sheet.choose(
            &source.columns(),
            hints.columns.as_ref(),
            hints.digits,
            &mut passed_over,
        )?;
        let blocks = dates::of_blocks(&table, source, &columns.0, &names);
        let draws = reading.draws(&rows, &columns, &blocks, digits);
        if draws.is_empty() {
            bail!(DigitsOrColumns => "columns {columns} hold no {digits}-digit draws: choose others");
        }
        let first = source.columns().iter().map(|column| column + 1).join("+");
        let later = blocks.iter().flatten().dedup().map(|column| (column + 1).to_string());
        let dates = std::iter::once(first).chain(later).join(",");
        let how = match (source, reading.order) {
            (DateCells::Serial(_), _) => " (spreadsheet day numbers)",
            (_, Some(DateOrder::Dmy)) => " (day first)",
            (_, Some(DateOrder::Mdy)) => " (month first)",
            (_, None) => "",
        };
        let total = counted(draws.len(), "draw");
        let mut notes = vec![format!(
            "{total} of {digits} digits from columns {columns}, dates from {dates}{how}"
        )];
        notes.extend((reading.carried > 0).then(|| {
            format!("gave {} without a date the one above", counted(reading.carried, "row"))
        }));
        notes.extend(reading.notes(digits).into_iter().chain(text.notes.clone()));
        Ok(Self { digits, draws, notes, passed_over })
    }
}

fn no_dates(text: &Text) -> Error {
    let last = text.lines().take(10).last();
    let example =
        last.map_or(String::new(), |(at, line)| format!(" (line {at} is {})", quoted(line)));
    fault!(
        NumberList => "no row has both a date and a draw, as in 2019-04-01,269{example}; if it has no dates, open it as a list"
    )
}

/// What is learnt and left out along the way.
#[derive(Default)]
struct Reading<'a> {
    above: Vec<Row<'a>>,
    order: Option<DateOrder>,
    undated: Skipped,
    other_games: Skipped,
    unreadable: Skipped,
    drawless: Skipped,
    restored: usize,
    /// Rows that took the date of the row above.
    carried: usize,
}

impl<'a> Reading<'a> {
    fn dated_rows(
        &mut self,
        table: &'a Table,
        source: DateCells,
        given: Option<DateOrder>,
    ) -> Result<Vec<(Row<'a>, Date)>> {
        let mut spelled = Vec::new();
        // Merged cells are saved with the date on a day's first row only. A total has none either,
        // but there is only one of it.
        let columns = source.columns();
        let is_bare = |row: &Row| columns.iter().all(|&column| row.get(column).is_empty());
        let bare = table.rows().filter(is_bare).count();
        let carries = bare > 1 && bare * 5 > table.rows().count();
        for row in table.rows() {
            let numbers = || {
                row.cells().filter(|cell| !matches!(Value::of(cell), Value::Blank | Value::Other))
            };
            let above = spelled.last().filter(|_| carries && is_bare(&row)).map(|&(_, date)| date);
            self.carried += usize::from(above.is_some());
            match above.or_else(|| source.read(row)) {
                // A title may hold the day of the download, but it holds no draw.
                Some(date) if !spelled.is_empty() || row.filled().count() > 1 => {
                    spelled.push((row, date))
                }
                _ if spelled.is_empty() && numbers().next().is_none() => self.above.push(row),
                _ => self.undated.add(row.line, &row.filled().take(9).join(" ")),
            }
        }
        self.order = dates::order(&spelled, given)?;
        let dated = spelled.into_iter().filter_map(|(row, date)| {
            let date = dates::resolve(date, self.order);
            if date.is_none() {
                self.undated.add(row.line, row.get(source.columns()[0]));
            }
            Some((row, date?))
        });
        Ok(dated.collect())
    }

    /// Each column's header: the lowest cell above it in a row that is as wide as a header.
    fn names(&self, width: usize) -> Vec<String> {
        let is_word = |cell: &&str| cell.contains(char::is_alphanumeric);
        let worded = |row: &&Row| row.cells().filter(is_word).count();
        let header = self.above.iter().rev().max_by_key(|row| worded(row).min(width));
        let widest = header.filter(|row| worded(row) > 1).map(|row| worded(&row));
        let headers = self.above.iter().filter(|row| Some(worded(row)) == widest).collect_vec();
        let columns = headers.iter().map(|row| row.len()).max().unwrap_or(0).min(dates::WIDEST);
        (0..columns)
            .map(|column| headers.iter().map(|row| row.get(column)).join(" ").to_lowercase())
            .collect()
    }

    /// Where a column names each row's game, leaves one game's rows. Returns the length that the
    /// rows' names or the title give.
    fn keep_one_game(
        &mut self,
        rows: &mut Vec<(Row<'a>, Date)>,
        digits: Option<Digits>,
    ) -> Result<Option<usize>> {
        let names_game = |row: &(Row, Date)| {
            row.0.cells().position(|cell| {
                cell.len() > 2 && cell.contains(char::is_alphabetic) && named_length(cell).is_some()
            })
        };
        let Some(column) = rows.iter().take(300).find_map(names_game) else {
            let titles = self.above.iter().filter(|row| row.filled().count() == 1);
            return Ok(titles.flat_map(|row| row.cells()).find_map(named_length));
        };
        let mut games: HashMap<&str, GameRows> = HashMap::new();
        for (row, _) in rows.iter() {
            let name = row.get(column);
            games
                .entry(name)
                .or_insert_with(|| GameRows { named: named_length(name), seen: 0 })
                .see(*row);
        }
        let lengths = games
            .values()
            .map(GameRows::length)
            .filter(|&length| length > 1)
            .sorted()
            .dedup()
            .collect_vec();
        let wanted = match (digits, &lengths[..]) {
            (Some(digits), _) => digits.get(),
            (None, &[length]) => length,
            (None, _) => {
                let names = games.keys().sorted().take(6).map(|name| quoted(name)).join(", ");
                bail!(Digits => "it holds several games ({names}): choose one");
            }
        };
        rows.retain(|(row, _)| {
            let length = games[row.get(column)].length();
            let kept = length == wanted || length < 2;
            if !kept {
                self.other_games.add(row.line, row.get(column));
            }
            kept
        });
        Ok(Some(wanted))
    }

    fn draws(
        &mut self,
        rows: &[(Row, Date)],
        columns: &DrawColumns,
        blocks: &[Option<usize>],
        digits: Digits,
    ) -> Vec<(Date, usize)> {
        let full = digits.get() as u8;
        // Where zeros are kept and many cells are short, those are a shorter game's.
        let pads = columns.0.iter().map(|field| {
            let (mut short, mut zeros) = (0, false);
            for (row, _) in rows {
                if let Value::Plain { number, length } = field.read(*row) {
                    short += usize::from(length < full);
                    zeros |= length > 1 && number < 10u32.pow(u32::from(length) - 1);
                }
            }
            !(zeros && short > 1 && short * 3 > rows.len())
        });
        let pads = pads.collect_vec();
        let mut draws = Vec::with_capacity(rows.len());
        for &(row, date) in rows {
            let mut blank = true;
            for (field, &pads, block) in izip!(&columns.0, &pads, blocks) {
                let value = field.read(row);
                blank &= value == Value::Blank;
                let date_in =
                    |column| dates::resolve(DateCells::Cell(column).read(row)?, self.order);
                let Some(date) = block.map_or(Some(date), date_in) else {
                    if value != Value::Blank {
                        self.undated.add(row.line, row.get(field.0[0]));
                    }
                    continue;
                };
                match value {
                    Value::Blank => {}
                    Value::Plain { number, length } | Value::Separated { number, length }
                        if length == full =>
                    {
                        draws.push((date, number as usize));
                    }
                    Value::Plain { number, length } if length < full && pads => {
                        self.restored += 1;
                        draws.push((date, number as usize));
                    }
                    _ => self
                        .unreadable
                        .add(row.line, &field.0.iter().map(|&at| row.get(at)).join(" ")),
                }
            }
            if blank {
                self.drawless.add(row.line, &date.to_string());
            }
        }
        draws
    }

    fn notes(&self, digits: Digits) -> Vec<String> {
        let mut notes = Vec::from_iter(
            [
                self.undated.note("row", "with no readable date"),
                self.other_games.note("row", "of other games"),
                self.drawless.note("row", "with no draw"),
                self.unreadable.note("cell", &format!("with no {digits}-digit draw")),
            ]
            .into_iter()
            .flatten(),
        );
        if notes.is_empty() {
            notes.push("skipped 0 rows".to_owned());
        }
        if !self.above.is_empty() {
            notes.push(format!(
                "took {} at the top as title or header",
                counted(self.above.len(), "line")
            ));
        }
        if self.restored > 0 {
            notes.push(format!("restored the leading zeros of {}", counted(self.restored, "draw")));
        }
        notes
    }
}

/// The rows that share a game's name.
struct GameRows {
    named: Option<usize>,
    /// The longest draw among them, for a name such as `Numbers` that gives no length.
    seen: usize,
}

impl GameRows {
    fn see(&mut self, row: Row) {
        if self.named.is_none() {
            for value in row.cells().map(Value::of) {
                if let Value::Plain { length, .. } | Value::Separated { length, .. } = value {
                    self.seen = self.seen.max(length.into());
                }
            }
        }
    }

    fn length(&self) -> usize {
        self.named.unwrap_or(self.seen)
    }
}

#[cfg(test)]
mod tests;
