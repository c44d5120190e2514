//! JSON Lines, an array, or the arrays under the keys of one object.

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::once;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Serializer};

use crate::error::{Error, Note, Result, fault};
use crate::io::format::MOST_COLUMNS;
use crate::io::show::{first_few, quoted};
use crate::progress::Progress;
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::{Size, Table, refuse_wide};
use crate::read::text::{Text, tidy};

/// How many lines of a title may stand above the first bracket.
pub(super) const MOST_ABOVE: usize = 5;
const OPEN: [char; 2] = ['[', '{'];

pub(super) enum Outcome {
    Sheets(Vec<Sheet>),
    /// The text is clearly meant to be JSON, but has this fault.
    Broken(Error),
    NotJson,
}

pub(super) fn read(text: &Text, notes: &mut Vec<Note>, progress: &Progress) -> Result<Outcome> {
    let mut top = text.lines().take(MOST_ABOVE).enumerate();
    let Some((above, (line, first))) = top.find(|line| line.1.1.starts_with(OPEN)) else {
        return Ok(Outcome::NotJson);
    };
    let body = &text.body()[first.as_ptr().addr() - text.body().as_ptr().addr()..];
    let mut titles = Table::default();
    text.lines().take(above).for_each(|(number, title)| titles.push(number, [title]));
    let mut json = Json { body, line, titles, progress, size: Size::default() };
    // `[137]` is a lottery pattern.
    let looks_like_one = |json: &str| json.starts_with('{') || json.contains([',', '"']);
    let is_record = |json: &str| looks_like_one(json) && check(json).is_ok();
    let lines = || text.lines().skip(above);
    let error = match check(body) {
        Ok(()) if !looks_like_one(body) && !body.contains('\n') => return Ok(Outcome::NotJson),
        Ok(()) => return json.sheets(notes).map(Outcome::Sheets),
        Err(error) => error,
    };
    let is_cut = |(_, line): &(usize, &str)| {
        line.starts_with(OPEN) && line.matches(OPEN).count() > line.matches([']', '}']).count()
    };
    let broken = |line: usize, what: &str| {
        fault!("line {line} is not valid JSON ({what}): mend it, or save the file again")
    };
    let what = error.to_string();
    let what = what.split(" at line").next().unwrap_or_default();
    Ok(if what.starts_with("recursion limit") {
        return Err(fault!("its brackets reach the limit of 128 levels: save only its table"));
    } else if !is_record(first) {
        match body.trim_start_matches(['[', '{', ' ', '\t', '\n']).starts_with('"') {
            true => Outcome::Broken(broken(line + error.line().saturating_sub(1), what)),
            false => Outcome::NotJson,
        }
    } else if first.starts_with('{') || lines().all(|line| is_record(line.1)) {
        let rows = lines().map(|(line, json)| match check(json) {
            Ok(()) => (line, Cow::Borrowed(json)),
            // A line that is not JSON is one cell.
            Err(_) => (line, serde_json::Value::from(json).to_string().into()),
        });
        Outcome::Sheets(vec![json.sheet("", rows, false)?])
    } else {
        lines()
            .find(is_cut)
            .map_or(Outcome::NotJson, |cut| Outcome::Broken(broken(cut.0, "it is cut off")))
    })
}

/// Parses without keeping anything. Unlike the parse of a raw value, this has serde_json's limit on
/// depth, which the functions that recurse below rely on.
pub(super) fn check(json: &str) -> serde_json::Result<()> {
    let mut parser = Deserializer::from_str(json);
    serde_transcode::transcode(&mut parser, &mut Serializer::new(std::io::sink()))?;
    parser.end()
}

struct Json<'a> {
    body: &'a str,
    /// The line on which `body` starts.
    line: usize,
    /// The lines above it.
    titles: Table,
    progress: &'a Progress,
    size: Size,
}

impl<'a> Json<'a> {
    fn sheets(&mut self, notes: &mut Vec<Note>) -> Result<Vec<Sheet>> {
        let (body, digit) = (self.body, |c: char| c.is_ascii_digit());
        if members(body).nth(2).is_some() && members(body).all(|member| member.0.contains(digit)) {
            // `{"2031-03-14": "407", …}` has a row for each key.
            let rows = self.on_lines(parts(body)).tuples().map(|((_, key), (line, value))| {
                (line, format!(r#"{{"key":{key},"value":{value}}}"#).into())
            });
            return Ok(vec![self.sheet("", rows, false)?]);
        }
        let (mut arrays, mut others, mut other_count) = (Vec::new(), Vec::new(), 0);
        leaves("", body, false, &mut |path, value| {
            if !value.starts_with('[') {
                others.extend((others.len() < 10).then(|| quoted(path)));
                other_count += 1;
            } else if path.is_empty() || parts(value).next().is_some() {
                arrays.push((path.to_owned(), value));
            }
            if arrays.len() > MOST_COLUMNS {
                refuse_many_sheets(arrays.len())
            } else {
                self.progress.check()
            }
        })?;
        let is_table = |array: &str| array[1..].trim_start().starts_with(OPEN);
        let has_table = arrays.iter().any(|array| is_table(array.1));
        if arrays.is_empty() {
            return Ok(vec![self.sheet("", once((self.line, body.into())), false)?]);
        } else if !has_table && arrays.len() > 1 && others.is_empty() {
            return Ok(vec![Sheet::marked(String::new(), Markup::Json, self.columns(&arrays)?)]);
        }
        // Beside a table, a plain list is a remark on it.
        let lists = arrays.extract_if(.., |array| has_table && !is_table(array.1));
        let lists = lists.map(|list| quoted(&list.0)).collect_vec();
        if let count @ 1.. = lists.len() + other_count {
            let names = first_few(lists.iter().chain(&others), count);
            notes.push(format!("left out what is under {names}").into());
        }
        refuse_many_sheets(arrays.len())?;
        let sheet = |(name, array): &(String, &'a str)| {
            let values = self.on_lines(parts(array)).map(|(line, json)| (line, json.into()));
            self.sheet(name, values, !is_table(array))
        };
        arrays.iter().map(sheet).collect()
    }

    /// `{"day": […], "result": […]}` has a column for each key.
    fn columns(&mut self, arrays: &[(String, &'a str)]) -> Result<Table> {
        let mut table = self.titles.clone();
        table.push(self.line, arrays.iter().map(|array| &array.0));
        table.mark_header();
        let longest = arrays.iter().map(|array| (parts(array.1).count(), array.1));
        let (rows, longest) = longest.max_by_key(|column| column.0).unwrap_or((0, "[]"));
        self.size.add(rows.saturating_mul(arrays.len()), 0)?;
        let mut columns = arrays.iter().map(|array| parts(array.1)).collect_vec();
        for row in self.progress.over(rows, self.on_lines(parts(longest))) {
            table.push(
                row?.0,
                columns.iter_mut().map(|column| column.next().map_or("".into(), cell_of)),
            );
        }
        Ok(table)
    }

    /// A row for each object or array, under a header of every key. Plain values that share a line
    /// share a row.
    fn sheet(
        &mut self,
        name: &str,
        values: impl Iterator<Item = (usize, Cow<'a, str>)>,
        is_list: bool,
    ) -> Result<Sheet> {
        let (mut keys, mut rows) = (HashMap::<String, usize>::new(), Table::default());
        // Records seldom take fewer bytes than this, so it serves to report progress by.
        let values = self.progress.over(self.body.len() / 24, values);
        let (mut values, mut first) = (values.map_while(Result::ok).peekable(), None);
        while let Some((line, json)) = values.next() {
            first.get_or_insert(line);
            if json.starts_with('{') {
                let mut cells = Vec::new();
                leaves("", &json, true, &mut |key, value| {
                    let (next, cell) = (keys.len(), cell_of(value));
                    let column = keys
                        .get(key)
                        .copied()
                        .unwrap_or_else(|| *keys.entry(key.into()).or_insert(next));
                    cells.resize(cells.len().max(column + 1), "".into());
                    cells[column] = cell;
                    refuse_wide(keys.len(), line)
                })?;
                self.size.add(cells.len(), 0)?;
                rows.push(line, cells);
            } else {
                let mut count = 0;
                let shares_line =
                    |next: &(usize, Cow<str>)| next.0 == line && !next.1.starts_with(OPEN);
                if json.starts_with('[') {
                    rows.push(line, parts(&json).inspect(|_| count += 1).map(cell_of));
                } else {
                    let row =
                        once(json).chain(values.peeking_take_while(shares_line).map(|next| next.1));
                    rows.push(
                        line,
                        row.inspect(|_| count += 1).map(|json| cell_of(&json).into_owned()),
                    );
                }
                self.size.add(count, 0)?;
            }
        }
        self.progress.check()?;
        let mut table = self.titles.clone();
        if is_list {
            table.start_list();
        }
        if let Some(line) = first.filter(|_| !keys.is_empty()) {
            table.push(line, keys.iter().sorted_by_key(|key| key.1).map(|key| key.0));
            table.mark_header();
        }
        let mut sheet = Sheet::marked(name.to_owned(), Markup::Json, table);
        sheet.extend(rows.rows());
        Ok(sheet)
    }

    /// Each of these values with its line. They must be in the order of the text.
    fn on_lines<I: Iterator<Item = &'a str>>(
        &self,
        values: I,
    ) -> impl Iterator<Item = (usize, &'a str)> + use<'a, I> {
        let body = self.body;
        values.scan((0, self.line), move |(reached, line), value| {
            let at = value.as_ptr().addr() - body.as_ptr().addr();
            *line += body[std::mem::replace(reached, at)..at].matches('\n').count();
            Some((*line, value))
        })
    }
}

/// The text of each element of a checked array, or of each key and value of an object. They come
/// one at a time, because a list of them all would take many times the memory of the text.
pub(super) fn parts(json: &str) -> impl Iterator<Item = &str> {
    let mut rest = json.get(1..).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches([',', ':', ' ', '\t', '\n']);
        let mut parser = (!start.starts_with([']', '}'])).then(|| Deserializer::from_str(start))?;
        let part = <&RawValue>::deserialize(&mut parser).ok()?.get();
        rest = start.get(part.len()..)?;
        Some(part)
    })
}

fn members(json: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let object = if json.starts_with('{') { json } else { "{}" };
    parts(object).tuples().map(|(key, value)| (cell_of(key), value))
}

/// Gives each plain value or array in nested objects, under a path such as `result.number`. Within
/// a record, the objects in an array are numbered and opened too.
fn leaves<'a>(
    path: &str,
    json: &'a str,
    is_record: bool,
    take: &mut impl FnMut(&str, &'a str) -> Result<()>,
) -> Result<()> {
    // Every key below repeats the path, so a long one is cut.
    let start = &path[..path.floor_char_boundary(200)];
    let mut open = |key: &str, value| match start {
        "" => leaves(key, value, is_record, take),
        _ => leaves(&format!("{start}.{key}"), value, is_record, take),
    };
    if json.starts_with('{') {
        members(json).try_for_each(|(key, value)| open(&key, value))
    } else if is_record && json.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('{'))
    {
        parts(json).zip(1usize..).try_for_each(|(value, place)| open(&place.to_string(), value))
    } else {
        take(path, json)
    }
}

/// A list stays as it was written, for the reader to take apart.
pub(super) fn cell_of(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => text.into(),
        Some(text) => serde_json::from_str(json)
            .map_or(text.into(), |text: String| tidy(&text).into_owned().into()),
        None if json == "null" => "".into(),
        None if json.starts_with(OPEN) => json.split('\n').map(str::trim).collect(),
        None => json.into(),
    }
}
