//! A person's own symbols: one on each line, or those in a table's columns.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::header::{Layout, NAMES, Wanted};
use super::listing::MAX_ITEMS;
use super::text::Text;
use super::words::Words;
use super::{
    ColumnList, FaceColumns, Frame, LeftOut, Markup, Reading, Row, SAMPLE, Sheet, Table,
    column_name, list, list_in, row_numbers,
};
use crate::error::{Result, Setting, bail};
use crate::io::format::{is_digits, is_picture, unguarded};
use crate::io::show::{first_few, quoted};

/// What people write over a column of faces.
const HEADINGS: &str = "name word words term symbol emoji picture pictures image photo file path \
    front back face side question answer problem sum result product definition meaning \
    translation source target language left right first second one two a b singular plural \
    country capital upper lower \
    english german french spanish italian dutch portuguese polish russian turkish swedish latin \
    greek chinese japanese korean arabic hindi welsh irish ukrainian \
    deutsch englisch französisch spanisch français anglais allemand español inglés italiano \
    wort bild frage antwort aufgabe ergebnis mot palabra imagen \
    en de fr es it nl pt pl ru tr sv zh ja ko";

/// What people write over a column of remarks. `cards` is in kombo's own table of symbols.
const REMARKS: &str = "notes comment remark notizen anmerkung anmerkungen bemerkung bemerkungen \
    kommentar remarque commentaire notas comentario cards";
/// What they write over other columns that tell of a symbol. In a table of two, such a column may
/// well be the second face.
const DETAILS: &str = "note notiz nota example sentence hint description pronunciation gender \
    part of speech type category topic tag unit lesson chapter page level difficulty id no nr date \
    beispiel exemple ejemplo";

const WORDS: Wanted =
    Wanted { headings: &[NAMES], hints: &[], named: &[], layout: Layout::Vocabulary };
const PAIRS: Wanted = Wanted { hints: &[HEADINGS, REMARKS], ..WORDS };
/// So that the subject can tell that there are too many.
const MOST: usize = MAX_ITEMS + 100;

pub(crate) enum Written {
    /// It may have a slash between two faces.
    Line(String),
    Faces(String, Option<String>),
}

/// Each symbol, with its line.
pub(crate) fn read(
    reading: &mut Reading,
    faces: Option<FaceColumns>,
) -> Result<Vec<(usize, Written)>> {
    let (sheet, is_whole) = (reading.sheet, faces == Some(FaceColumns::WholeLines));
    if sheet.text().is_some_and(|text| text.lines().nth(MOST).is_some()) {
        bail!("there are more than the limit of 100,000 symbols: use fewer");
    }
    let is_open =
        reading.columns.is_none() && (is_whole || faces.is_none()) && !sheet.is_one_list();
    let Some(text) = sheet.text().filter(|_| is_open && (is_whole || !has_a_symbol_a_row(sheet)))
    else {
        return in_table(reading, faces);
    };
    // One symbol would make no deck, so a lone line with separators is a list of symbols.
    if let Ok((number, line)) = text.lines().exactly_one()
        && line.matches([',', ';', '\t']).count() > 1
        && sheet.plain().is_some()
    {
        let names = line.split([',', ';', '\t']).map(str::trim).filter(|name| !name.is_empty());
        return Ok(names.take(MOST).map(|name| (number, Written::Line(name.into()))).collect());
    }
    if sheet.markup == Markup::Plain && sheet.is_a_table() {
        reading.schema.show(&[], sheet.top().table().rows());
        if !is_whole {
            let advice = "each whole line is one symbol: to take one or two columns, name them";
            reading.advise(advice.into(), Setting::Faces);
        }
    }
    if is_whole {
        return Ok(text
            .lines()
            .map(|(number, line)| (number, Written::Line(line.into())))
            .collect());
    }
    reading.note(note_on_pairs(text));
    on_lines(&list::one_column(text), reading)
}

/// A name in a normal form. Two names with the same form are the same symbol.
pub(crate) fn identity(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.is_ascii() {
        name.into()
    } else {
        name.chars().filter(|&c| c != '\u{fe0f}').nfc().collect::<String>().into()
    }
}

fn on_lines(table: &Table, reading: &mut Reading) -> Result<Vec<(usize, Written)>> {
    let entries = list::entries(table, WORDS, reading)?.into_iter();
    Ok(entries.map(|(line, name)| (line, Written::Line(name))).collect())
}

fn framed(table: &Table) -> Frame<'_> {
    match table.usual_width() {
        _ if table.len() == 1 => Frame::find(table, |_| true),
        1 => Frame::of(table, Wanted { headings: &[NAMES], ..Wanted::default() }),
        ..=2 => Frame::of(table, PAIRS),
        _ => Frame::of(
            table,
            Wanted { hints: &[HEADINGS, REMARKS, DETAILS], headings: &[NAMES, REMARKS], ..WORDS },
        ),
    }
}

fn in_table(reading: &mut Reading, faces: Option<FaceColumns>) -> Result<Vec<(usize, Written)>> {
    let (sheet, table) = (reading.sheet, reading.table()?.upright());
    let frame = framed(&table);
    reading.frame(&frame)?;
    let mut filled = frame.filled_columns();
    if filled.len() > 1 && row_numbers(frame.body()) {
        filled.remove(0);
    }
    let is_guessed = reading.columns.is_none() && faces.is_none() && table.len() > 1;
    let likely = face_columns(&frame, &filled);
    let faces = match likely[..] {
        [first, second] if is_guessed => Some(FaceColumns::Two(first, second)),
        [only] if is_guessed && filled.len() > 1 => Some(FaceColumns::One(only)),
        _ => faces.filter(|&faces| faces != FaceColumns::WholeLines),
    };
    (reading.schema.used, reading.schema.beside) = match (faces, reading.columns) {
        (Some(FaceColumns::Two(first, second)), _) => (ColumnList::each([first]), vec![second]),
        (Some(FaceColumns::One(only)), _) => (ColumnList::each([only]), Vec::new()),
        (_, Some(given)) => (given.clone(), Vec::new()),
        _ if filled.len() <= 1 || table.len() == 1 => (ColumnList::each(filled), Vec::new()),
        _ => {
            let names =
                first_few(likely.iter().map(|&at| column_name(at, frame.name(at))), likely.len());
            let lines = if sheet.plain().is_some() { " or keep lines whole," } else { "" };
            bail!(Faces => "the symbols could be in any of the columns {names}: name one, or two for two faces,{lines}");
        }
    };
    let used = ColumnList::each(reading.schema.used.all().chain(reading.schema.beside.clone()));
    if let Err(error) = used.refuse_beyond(frame.body().chain(frame.header())) {
        bail!(Faces => "{error}");
    }
    reading.account_for(&frame, LeftOut::default())?;
    let cells = |row: Row| {
        used.all()
            .map(|at| unguarded(row.get(at)).to_owned())
            .filter(|cell| !cell.is_empty())
            .collect_vec()
    };
    let first =
        frame.body().find(|&row| !cells(row).is_empty()).filter(|_| frame.header().is_none());
    if let Some(first) = first.filter(|_| sheet.markup == Markup::Workbook || faces.is_some()) {
        let (line, start) = (first.line, quoted(&first.start()));
        reading.note([format!("line {line}, {start}, is read too: if it is a header, delete it")]);
    }
    if let Some(FaceColumns::Two(..)) = faces {
        if is_guessed && first.is_some() && sheet.plain().is_some() {
            let advice =
                "each line is one symbol with two faces: if that is not meant, keep lines whole";
            reading.advise(advice.into(), Setting::WholeLines);
        }
        // A row with one of its two cells filled is a symbol with one face.
        let pair = |row: Row| {
            let mut cells = cells(row).into_iter();
            Some((row.line, Written::Faces(cells.next()?, cells.next())))
        };
        return Ok(frame.body().filter_map(pair).take(MOST).collect());
    }
    let mut names = Table::default();
    for (line, cell) in frame
        .body()
        .flat_map(|row| cells(row).into_iter().map(move |cell| (row.line, cell)))
        .take(MOST)
    {
        let list = list_in(&cell).filter(|_| sheet.markup == Markup::Json);
        list.unwrap_or(vec![cell]).iter().for_each(|name| names.push(line, [name]));
    }
    on_lines(&names, reading)
}

/// Those of the `filled` columns that can be faces, to judge by their headings.
fn face_columns(frame: &Frame, filled: &[usize]) -> Vec<usize> {
    let mut columns = filled.to_vec();
    let mut leave_out = |is_aside: fn(&Words) -> bool, from: usize| {
        let is_face = |&at: &usize| !is_aside(&Words::of(frame.name(at)));
        if columns.len() >= from && columns.iter().any(is_face) {
            columns.retain(is_face);
        }
    };
    leave_out(|heading| heading.has(REMARKS), 2);
    leave_out(|heading| heading.has_only(DETAILS), 3);
    columns
}

/// A note on how to get two faces, if every line is a pair such as `dog - der Hund`. Such lines
/// stay whole, because that may be what was meant.
fn note_on_pairs(text: &Text) -> Option<String> {
    let lines = || text.lines().take(SAMPLE).map(|line| line.1);
    let is_pair = |line: &str, mark| {
        line.split_once(mark).is_some_and(|(first, second)| {
            !is_digits(first.trim()) && !is_picture(Path::new(second))
        })
    };
    let mark = [" - ", " – ", ": ", "=", "/"].into_iter().find(|&mark| {
        lines().count() > 2 && lines().all(|line| is_pair(line, mark) && !line.contains(" / "))
    })?;
    let mark = quoted(mark.trim());
    Some(format!(r#"each whole line is one symbol: for two faces, write " / " in place of {mark}"#))
}

/// Whether text is a table. Lines such as `(1, 2)` or `red, white, blue` need a header or row numbers
/// to be one.
fn has_a_symbol_a_row(sheet: &Sheet) -> bool {
    let Some(start) = sheet.start().filter(Sheet::is_a_table) else { return false };
    let table = start.table();
    let is_numbered = (0..3).any(|above| row_numbers(table.rows().skip(above)));
    let is_cut_in_brackets = |row: Row| {
        let count = |marks: [char; 3]| row.first().matches(marks).count();
        count(['(', '[', '{']) > count([')', ']', '}'])
    };
    let rows = || table.rows().take(SAMPLE);
    let is_prose =
        |(_, line): (usize, &str)| !line.replace(", ", "").contains([',', ';', '|', '\t']);
    let has_lists = rows().any(|row| row.filled().count() > 2)
        && start.plain().is_some_and(|text| text.lines().all(is_prose));
    is_numbered
        || framed(table).header().is_some()
        || !(has_lists || rows().any(is_cut_in_brackets))
}
