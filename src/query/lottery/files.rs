//! Lists of numbers, draw histories and prize tables, each read once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::lottery::draws::{DateColumns, DateOrder, Draws, Hints};
use crate::lottery::history::History;
use crate::lottery::list::NumberList;
use crate::lottery::number::Digits;
use crate::lottery::prizes::Prizes;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::input::{Input, Noted};
use crate::query::report::Report;
use crate::query::resolver::{Cost, Resolver};
use crate::table::ColumnList;

/// A list of numbers to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListedSpec {
    pub(crate) from: Input,
    /// The length of its numbers, if the person gave it. Only then are lost zeros restored.
    pub(crate) digits: Option<Digits>,
}

impl ListedSpec {
    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Arc<NumberList>> {
        let parse = || {
            self.from.read(resolver, |reading| NumberList::read(reading, self.digits).map(Arc::new))
        };
        let list = resolver.cached(self.clone(), Cost::Short, parse)?;
        resolver.note(list.notes.clone());
        Ok(list.value.clone())
    }
}

/// Past draws of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredHistory")]
pub(crate) struct HistorySpec {
    pub(crate) from: Input,
    pub(crate) digits: Digits,
    pub(crate) dates: Option<DateOrder>,
    pub(crate) date_columns: Option<DateColumns>,
}

/// A workspace may have the draws' columns beside the file, as well as within it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredHistory {
    from: Input,
    digits: Digits,
    columns: Option<ColumnList>,
    dates: Option<DateOrder>,
    date_columns: Option<DateColumns>,
}

impl From<StoredHistory> for HistorySpec {
    fn from(
        StoredHistory { mut from, digits, columns, dates, date_columns }: StoredHistory,
    ) -> Self {
        from.how.columns = from.how.columns.or(columns);
        Self { from, digits, dates, date_columns }
    }
}

impl HistorySpec {
    /// Reads the file now if only it can tell the length of its numbers.
    pub(crate) fn new(from: Input, hints: Hints, resolver: &Resolver) -> Result<Self> {
        let Hints { digits, dates, date_columns } = hints.clone();
        let spec = |digits| Self { from: from.clone(), digits, dates, date_columns };
        if let Some(digits) = digits {
            return Ok(spec(digits));
        }
        let file = read_history(&from, &hints, resolver)?;
        let spec = spec(file.value.digits);
        resolver.remember(spec.clone(), Arc::new(file));
        Ok(spec)
    }

    pub(crate) fn hints(&self) -> Hints {
        Hints {
            digits: Some(self.digits),
            dates: self.dates,
            date_columns: self.date_columns.clone(),
        }
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Arc<History>> {
        let file = resolver.cached(self.clone(), Cost::Short, || {
            read_history(&self.from, &self.hints(), resolver)
        })?;
        resolver.note(file.notes.clone());
        Ok(file.value.clone())
    }
}

fn read_history(from: &Input, hints: &Hints, resolver: &Resolver) -> Result<Noted<Arc<History>>> {
    from.read(resolver, |reading| Ok(Arc::new(History::of(&Draws::read(reading, hints)?))))
}

/// The built-in table, unless there is a file.
pub(super) fn read_prizes(from: Option<&Input>, resolver: &Resolver) -> Result<Arc<Prizes>> {
    resolver.cached(from.cloned(), Cost::Short.moment_or(from.is_none()), || match from {
        Some(from) => from.read_text(resolver, |text| Prizes::parse(text.body())),
        None => Ok(Prizes::default()),
    })
}

/// The draws as read, in file order.
pub(crate) fn draws_table(from: &Input, hints: &Hints, resolver: &Resolver) -> Result<Report> {
    resolver.afford(Cost::Short)?;
    let Noted { value: read, notes } =
        from.read(resolver, |reading| Draws::read(reading, hints))?;
    resolver.note(notes);
    let columns = vec![
        Column::new("date", ColumnKind::Text, "2019-04-01".len()),
        Column::new("number", ColumnKind::Label, read.digits.get()),
    ];
    let (len, read) = (read.draws.len(), Arc::new(read));
    let draw = move |row: usize| (read.draws[row].0, read.digits.spell(read.draws[row].1));
    let cells = {
        let draw = draw.clone();
        move |row| {
            let (date, number) = draw(row);
            vec![date.map_or(Cell::Empty, Cell::Day), Cell::Text(number.into())]
        }
    };
    Ok(Report::new(columns, " ", len, cells).worded(move |row| {
        let (date, number) = draw(row);
        date.map(|date| date.to_string()).into_iter().chain([number]).collect()
    }))
}
