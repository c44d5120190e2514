//! Rounds that have been played. A file may have a line for each person and a column for each round,
//! a line for each round with `|` between its groups or a group in each cell, or a line or a column
//! for each group.

mod reader;
mod tables;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde_json::value::RawValue;

pub(crate) use self::reader::{MOST_ROUNDS, Played};
use self::reader::{Reader, is_a_group, is_a_header, is_a_round};
pub(crate) use self::tables::BYE;
use super::known::Known;
use super::words::Words;
use super::{Markup, Reading, Row, SAMPLE};
use crate::error::{Result, bail};
use crate::io::show::{Skipped, first_few, quoted};
use crate::io::strings::Strings;

const MOST_LINES: usize = 250_000;

pub(crate) fn read(reading: &mut Reading, names: &Strings) -> Result<Played> {
    let (known, has_spaces) =
        (Known::new(names.iter().zip(0..)), names.iter().any(|it| it.contains(' ')));
    let mut reader =
        Reader { names, known, has_spaces, played: Played::default(), others: Skipped::default() };
    let table = reading.table()?;
    if table.len() > MOST_LINES {
        bail!("it has more than the limit of 250,000 lines: leave out the oldest rounds");
    }
    let top = || table.rows().take(SAMPLE);
    let rows_as_groups = table.rows().map(|row| (row.line, row.filled().join(",") + ","));
    let has_rounds =
        |row: Row| row.filled().any(|head| is_a_round(head) && Words::of(head).has_a_number());
    let barred = reading.sheet.plain().and_then(|text| Some((text, reader.bar_in(text)?)));
    if let Some((text, bar)) = barred {
        text.lines().try_for_each(|(number, line)| {
            reader.add_round(number, &line.split(bar).collect_vec())
        })?;
    } else if let Some(header) = top().find(|&row| reader.heads_people(table, row)) {
        reader.by_cells(table, header)?;
    } else if reading.sheet.markup == Markup::Json && is_a_group(&reading.sheet.name) {
        reader.by_groups(rows_as_groups)?;
    } else if let Some(header) = top().find(|&row| {
        row.filled().filter(|it| is_a_group(it)).count() > usize::from(!row.is_marked_header())
            && !has_rounds(row)
    }) {
        for row in table.rows().skip(header.at + 1) {
            let cells =
                header.cells().zip(row.cells()).filter(|it| is_a_group(it.0)).map(|it| it.1);
            // In JSON one cell has all the groups.
            let nested = |cell| {
                serde_json::from_str::<Vec<&RawValue>>(cell).ok().filter(|_| cell.starts_with("[["))
            };
            let groups = cells.flat_map(|cell| {
                nested(cell).map_or(vec![cell], |all| all.into_iter().map(RawValue::get).collect())
            });
            reader.add_round(row.line, &groups.collect_vec())?;
        }
    } else if top().any(|row| reader.is_a_group_of_several(row)) {
        if top()
            .any(|row| has_rounds(row) && row.filled().nth(1).is_some() && is_a_header(row.cells()))
        {
            bail!(
                "its rounds have names in their cells: write each person's group there, such as 1 or A"
            );
        }
        match reading.sheet.plain() {
            Some(text) => reader.by_groups(text.lines().map(|line| (line.0, line.1.to_owned())))?,
            None => reader.by_groups(rows_as_groups)?,
        }
    } else if top().any(|row| is_a_group(row.first()) && row.filled().nth(1).is_none()) {
        let mut groups: Vec<(usize, String)> = Vec::new();
        for row in table.rows() {
            match groups.last_mut() {
                _ if is_a_round(row.first()) && !reader.knows(row.first()) => {
                    groups.push((row.line, row.first().to_owned()));
                }
                Some((_, group)) if !is_a_group(row.first()) => {
                    *group += &format!("{},", row.first())
                }
                _ => groups.push((row.line, String::new())),
            }
        }
        reader.by_groups(groups.into_iter().filter(|it| !it.1.is_empty()))?;
    } else {
        let unused = reader.by_people(table)?;
        reading.note(named("left out columns", &unused));
    }
    let Reader { played, others, .. } = reader;
    let seen =
        played.rounds.iter().flatten().flatten().filter(|&&person| person < names.len()).counts();
    if seen.is_empty() {
        bail!(
            "it has no round with these people: write their names in full, such as {}, and a round on each line, like A, B | C, D",
            quoted(names.get(0))
        );
    } else if played.rounds.len() > MOST_ROUNDS {
        bail!("it has more than the limit of 1,000 rounds: leave out the oldest");
    }
    let new = (0..names.len())
        .filter(|person| !seen.contains_key(person))
        .map(|it| names.get(it))
        .collect_vec();
    let gone = played.gone.iter().map(String::as_str).collect_vec();
    reading.note(
        named("no longer there", &gone).into_iter().chain(named("new since these rounds", &new)),
    );
    reading.note(others.note("line", "with no round"));
    Ok(played)
}

fn named(how: &str, all: &[&str]) -> Option<String> {
    (!all.is_empty())
        .then(|| format!("{how}: {}", first_few(all.iter().map(|it| quoted(it)), all.len())))
}
