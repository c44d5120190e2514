//! Lists of numbers, draw histories and prize tables, each read once.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Note, Result, Setting};
use crate::lottery::draws::{DateOrder, DrawColumns, Draws, Hints};
use crate::lottery::history::History;
use crate::lottery::list::NumberList;
use crate::lottery::number::Digits;
use crate::lottery::prizes::Prizes;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::input::Input;
use crate::query::report::Report;
use crate::query::resolver::{Cost, Resolver};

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
        let parse = || self.from.read(|text| NumberList::parse(text, self.digits));
        let list = resolver.cached(self.clone(), Cost::Short, parse)?;
        resolver.note(self.from.notes(&list.notes));
        Ok(list)
    }
}

/// Past draws of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HistorySpec {
    pub(crate) from: Input,
    pub(crate) digits: Digits,
    pub(crate) columns: Option<DrawColumns>,
    pub(crate) dates: Option<DateOrder>,
}

pub(super) struct HistoryFile {
    pub(super) history: History,
    notes: Vec<Note>,
}

impl HistoryFile {
    fn read(from: &Input, hints: &Hints) -> Result<Self> {
        let (draws, notes) = read_draws(from, hints)?;
        Ok(Self { history: History::of(&draws), notes })
    }
}

impl HistorySpec {
    /// Reads the file now if only it can tell the length of its numbers.
    pub(crate) fn new(from: Input, hints: Hints, resolver: &Resolver) -> Result<Self> {
        let spec = |digits| Self {
            from: from.clone(),
            digits,
            columns: hints.columns.clone(),
            dates: hints.dates,
        };
        if let Some(digits) = hints.digits {
            return Ok(spec(digits));
        }
        let file = HistoryFile::read(&from, &hints)?;
        let spec = spec(file.history.digits);
        resolver.remember(spec.clone(), Arc::new(file));
        Ok(spec)
    }

    /// Reads the file, to learn whether it holds such draws.
    pub(crate) fn check(&self, resolver: &Resolver) -> Result<()> {
        self.read(resolver).map(drop)
    }

    pub(super) fn read(&self, resolver: &Resolver) -> Result<Arc<HistoryFile>> {
        let Self { from, digits, columns, dates } = self.clone();
        let hints = Hints { digits: Some(digits), columns, dates };
        let file =
            resolver.cached(self.clone(), Cost::Short, || HistoryFile::read(&from, &hints))?;
        resolver.note(file.notes.clone());
        Ok(file)
    }
}

fn read_draws(from: &Input, hints: &Hints) -> Result<(Draws, Vec<Note>)> {
    let draws = from.read(|text| Draws::parse(text, hints))?;
    let passed_over = from.notes(&draws.passed_over).map(|note| Note {
        text: format!("{}: add it", note.text),
        setting: Some(Setting::Columns),
        ..note
    });
    let notes = from.notes(&draws.notes).chain(passed_over).collect();
    Ok((draws, notes))
}

/// The built-in table, unless there is a file.
pub(super) fn read_prizes(from: Option<&Input>, resolver: &Resolver) -> Result<Arc<Prizes>> {
    resolver.cached(from.cloned(), Cost::Short.moment_or(from.is_none()), || match from {
        Some(from) => from.read(|text| Prizes::parse(text.body())),
        None => Ok(Prizes::default()),
    })
}

/// The draws as read, in file order.
pub(crate) fn draws_table(from: &Input, hints: &Hints, resolver: &Resolver) -> Result<Report> {
    resolver.afford(Cost::Short)?;
    let (read, notes) = read_draws(from, hints)?;
    resolver.note(notes);
    let columns = vec![
        Column::new("date", ColumnKind::Text, "2019-04-01".len()),
        Column::new("number", ColumnKind::Label, read.digits.get()),
    ];
    Ok(Report::new(columns, " ", read.draws.len(), move |row| {
        let (date, number) = read.draws[row];
        vec![Cell::Day(date), Cell::Text(read.digits.spell(number).into())]
    }))
}
