//! JSON Lines, an array, or the arrays under the keys of one object.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Note, Result, bail, fault};
use crate::io::show::{first_few, quoted};
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::Table;
use crate::read::text::{Text, tidy};

/// How many lines of a title may stand above the first bracket.
pub(super) const MOST_ABOVE: usize = 5;
/// Nothing that holds a table is nested so deeply, and following more could exhaust the stack.
pub(super) const DEEPEST: usize = 128;

pub(super) enum Outcome {
    Sheets(Vec<Sheet>),
    /// The text is clearly meant to be JSON, but has this fault.
    Broken(Error),
    NotJson,
}

pub(super) fn read(text: &Text, notes: &mut Vec<Note>) -> Result<Outcome> {
    let opens = |(_, line): (usize, &str)| line.starts_with(['[', '{']);
    let Some(above) = text.lines().take(MOST_ABOVE).position(opens) else {
        return Ok(Outcome::NotJson);
    };
    let (line, first) = text.lines().nth(above).unwrap_or_default();
    let body = &text.body()[first.as_ptr().addr() - text.body().as_ptr().addr()..];
    refuse_deep(body)?;
    let new_table = || {
        let mut table = Table::default();
        text.lines().take(above).for_each(|(number, title)| table.push(number, [title]));
        table
    };
    let is_record = |json: &str| {
        // `[137]` is a lottery pattern.
        (json.starts_with('{') || json.contains([',', '"'])) && raw(json).is_ok()
    };
    let lines = || text.lines().skip(above);
    let by_line = || records(lines(), new_table()).map(only_sheet).map(Outcome::Sheets);
    Ok(match raw(body) {
        Ok(_) if !is_record(body) && !body.contains('\n') => Outcome::NotJson,
        Ok(whole) => {
            let mut found = Arrays { body, line, arrays: Vec::new(), others: Vec::new() };
            found.search(String::new(), whole);
            Outcome::Sheets(found.sheets(whole, new_table, notes)?)
        }
        Err(_) if is_record(first) && first.starts_with('{') => by_line()?,
        Err(error) if starts_as_json(body) || is_record(first) => {
            let is_cut = |(_, line): &(usize, &str)| {
                opens((0, line))
                    && line.matches(['[', '{']).count() > line.matches([']', '}']).count()
            };
            match (is_record(first), lines().find(is_cut)) {
                (true, None) if lines().all(|line| is_record(line.1)) => by_line()?,
                (true, None) => Outcome::NotJson,
                (true, Some((line, _))) => Outcome::Broken(broken(line, "it is cut off")),
                (false, _) => {
                    let what = error.to_string();
                    let what = what.split(" at line").next().unwrap_or_default();
                    Outcome::Broken(broken(line + error.line().saturating_sub(1), what))
                }
            }
        }
        Err(_) => Outcome::NotJson,
    })
}

fn only_sheet(table: Table) -> Vec<Sheet> {
    vec![Sheet::marked(String::new(), Markup::Json, table)]
}

fn raw(json: &str) -> serde_json::Result<&RawValue> {
    serde_json::from_str(json)
}

fn broken(line: usize, what: &str) -> Error {
    fault!("line {line} is not valid JSON ({what}): mend it, or save the file again")
}

/// Whether its first brackets lead to a string in double quotes.
fn starts_as_json(body: &str) -> bool {
    body.trim_start_matches(['[', '{', ' ', '\t', '\n']).starts_with('"')
}

fn refuse_deep(body: &str) -> Result<()> {
    let (mut depth, mut bytes, mut in_string) = (0usize, body.bytes(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' if in_string => _ = bytes.next(),
            b'"' => in_string ^= true,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            bail!("its brackets are nested past the limit of 128 levels: save only its table");
        }
    }
    Ok(())
}

/// The arrays in a document, each under the keys that lead to it.
struct Arrays<'a> {
    body: &'a str,
    /// The line on which `body` starts.
    line: usize,
    arrays: Vec<(String, &'a RawValue)>,
    /// The keys that lead to anything else.
    others: Vec<String>,
}

impl<'a> Arrays<'a> {
    fn search(&mut self, path: String, value: &'a RawValue) {
        match value.get().as_bytes()[0] {
            b'[' if elements(value).is_empty() && !path.is_empty() => {}
            b'[' => self.arrays.push((path, value)),
            b'{' => {
                for (key, inner) in members(value) {
                    self.search(if path.is_empty() { key } else { format!("{path}.{key}") }, inner);
                }
            }
            _ => self.others.push(path),
        }
    }

    fn sheets(
        mut self,
        whole: &'a RawValue,
        new_table: impl Fn() -> Table,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Sheet>> {
        let is_table = |array: &RawValue| array.get()[1..].trim_start().starts_with(['[', '{']);
        let tables = self.arrays.iter().filter(|array| is_table(array.1)).count();
        let members = members(whole);
        let is_keyed = members.len() > 2
            && members.iter().all(|member| member.0.contains(|c: char| c.is_ascii_digit()));
        let mut table = new_table();
        if is_keyed {
            // `{"2031-03-14": "407", …}` has a row for each key.
            let lines = self.on_lines(members.iter().map(|member| member.1));
            let keyed = lines.zip(&members).map(|((line, json), (key, _))| {
                (line, format!("{{\"key\":{},\"value\":{json}}}", Value::from(key.as_str())))
            });
            let keyed = keyed.collect_vec();
            table = records(keyed.iter().map(|(line, json)| (*line, json.as_str())), table)?;
        } else if self.arrays.is_empty() {
            table = records([(self.line, self.body)].into_iter(), table)?;
        } else if tables == 0 && self.arrays.len() > 1 && self.others.is_empty() {
            // `{"day": […], "result": […]}` has a column for each key.
            table.push(self.line, self.arrays.iter().map(|array| &array.0));
            table.mark_header();
            let columns = self.arrays.iter().map(|array| elements(array.1)).collect_vec();
            let longest = columns.iter().max_by_key(|column| column.len()).into_iter().flatten();
            for (at, (line, _)) in self.on_lines(longest.copied()).enumerate() {
                table.push(
                    line,
                    columns.iter().map(|column| {
                        column.get(at).map_or(String::new(), |value| cell_of(value.get()))
                    }),
                );
                table.refuse_huge()?;
            }
        } else {
            // Beside a table, a plain list is a remark on it.
            let lists = self.arrays.extract_if(.., |array| tables > 0 && !is_table(array.1));
            let others =
                lists.map(|list| list.0).chain(std::mem::take(&mut self.others)).collect_vec();
            let names = first_few(others.iter().map(|key| quoted(key)), others.len());
            notes.extend(
                (!others.is_empty()).then(|| format!("left out what is under {names}").into()),
            );
            let sheet = |(name, array): &(String, &'a RawValue)| {
                let mut table = new_table();
                if !is_table(array) {
                    table.start_list();
                }
                let table = records(self.on_lines(elements(array).into_iter()), table)?;
                Ok(Sheet::marked(name.clone(), Markup::Json, table))
            };
            refuse_many_sheets(self.arrays.len())?;
            return self.arrays.iter().map(sheet).collect();
        }
        Ok(only_sheet(table))
    }

    /// Each of these values with its line. They must be in the order of the text.
    fn on_lines(
        &self,
        values: impl Iterator<Item = &'a RawValue> + Clone,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let body = self.body;
        values.scan((0, self.line), move |(reached, line), value| {
            let at = value.get().as_ptr().addr() - body.as_ptr().addr();
            *line += body[std::mem::replace(reached, at)..at].matches('\n').count();
            Some((*line, value.get()))
        })
    }
}

fn elements(array: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(array.get()).unwrap_or_default()
}

/// In the order of the text.
fn members(object: &RawValue) -> Vec<(String, &RawValue)> {
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(object.get()).unwrap_or_default();
    members.into_iter().sorted_by_key(|member| member.1.get().as_ptr()).collect()
}

/// Adds a row for each object or array, under a header of every key. Plain values that share a
/// line share a row, and a line that is not JSON is one cell.
fn records<'a>(values: impl Iterator<Item = (usize, &'a str)>, mut table: Table) -> Result<Table> {
    let (mut keys, mut body) = (HashMap::<String, usize>::new(), Table::default());
    let (mut values, mut first) = (values.peekable(), None);
    let is_plain = |json: &str| !json.starts_with(['[', '{']);
    while let Some((line, json)) = values.next() {
        first.get_or_insert(line);
        let mut cells = Vec::new();
        match raw(json) {
            Ok(object) if json.starts_with('{') => {
                flatten(String::new(), object, &mut |key, cell| {
                    let next = keys.len();
                    let column = *keys.entry(key).or_insert(next);
                    cells.resize(cells.len().max(column + 1), String::new());
                    cells[column] = cell;
                })
            }
            Ok(array) if json.starts_with('[') => {
                cells.extend(elements(array).iter().map(|value| cell_of(value.get())));
            }
            _ => {
                let rest = std::iter::from_fn(|| {
                    values.next_if(|next| next.0 == line && is_plain(next.1))
                });
                cells.extend([json].into_iter().chain(rest.map(|next| next.1)).map(cell_of));
            }
        }
        body.push(line, cells);
        body.refuse_huge()?;
    }
    if let Some(line) = first.filter(|_| !keys.is_empty()) {
        table.push(line, keys.iter().sorted_by_key(|key| key.1).map(|key| key.0));
        table.mark_header();
    }
    body.rows().for_each(|row| table.push(row.line, row.cells()));
    Ok(table)
}

/// Gives each plain value or list in a record, under a name such as `result.number`.
fn flatten(name: String, value: &RawValue, take: &mut impl FnMut(String, String)) {
    let inner = match value.get().as_bytes()[0] {
        b'{' => members(value),
        b'[' if value.get()[1..].trim_start().starts_with('{') => {
            (1..).map(|place: usize| place.to_string()).zip(elements(value)).collect()
        }
        _ => return take(name, cell_of(value.get())),
    };
    for (key, value) in inner {
        flatten(if name.is_empty() { key } else { format!("{name}.{key}") }, value, take);
    }
}

/// A list stays as it was written, for the reader to take apart.
fn cell_of(json: &str) -> String {
    let value = (!json.starts_with(['[', '{'])).then(|| serde_json::from_str(json).ok()).flatten();
    value.as_ref().and_then(scalar).unwrap_or_else(|| json.split('\n').map(str::trim).collect())
}

/// The text of a value that is neither an array nor an object.
pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(tidy(text).into_owned()),
        Value::Null => Some(String::new()),
        Value::Array(_) | Value::Object(_) => None,
        other => Some(other.to_string()),
    }
}
