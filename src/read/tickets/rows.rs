//! Writes a table's rows as the lines that a person would type.

use itertools::Itertools;

use super::columns::{ColumnRole, Doubt, Guess, column_of_numbers};
use super::words::as_a_stake;
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{
    ColumnGroup, ColumnList, Frame, LeftOut, Reading, Row, Sheet, TOP, Table, WIDEST, labels,
};

const MOST_COPIES: usize = 100;

/// A row that names the column of numbers, or else a row of words over such a column.
fn header(table: &Table) -> Option<Row<'_>> {
    let rows =
        || table.rows().take(TOP).filter(|row| row.is_marked_header() || row.filled().count() > 1);
    let names_numbers = |row: &Row| {
        row.filled().take(WIDEST).any(|name| ColumnRole::under(name) == Some(ColumnRole::Number))
    };
    let is_over_numbers = |row: &Row| {
        !row.filled().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
            && row.len() == table.usual_width()
            && column_of_numbers(&Frame::under(table, Some(*row))).is_some()
    };
    rows().find(names_numbers).or_else(|| rows().next().filter(is_over_numbers))
}

/// Whether it has a column for each bet, as a history with its prizes may have too.
pub(super) fn has_columns_of_bets(sheet: &Sheet) -> bool {
    let Some(names) = header(sheet.table()) else { return false };
    let frame = Frame::under(sheet.table(), Some(names));
    (0..names.len().min(WIDEST))
        .any(|at| matches!(ColumnRole::of(&frame, at), Some(ColumnRole::StakeOf(_))))
}

/// The lines of plain text, or of a table's first `rows`. Under a header, only the columns that say
/// something of a ticket count.
pub(super) fn lines(reading: &mut Reading, rows: usize) -> Result<(Text, Option<Doubt>)> {
    let sheet = reading.sheet;
    let has_header = header(sheet.top().table()).is_some();
    if let Some(text) = sheet.plain().filter(|_| !has_header && reading.columns.is_none()) {
        let unlabelled = labels::counting_up(text);
        reading.note(unlabelled.as_ref().map(|_| "left out the label before each line".to_owned()));
        let text = unlabelled.map_or_else(|| Text::of_lines(text.lines()), |found| found.text);
        return Ok((text, None));
    }
    let table = sheet.upright();
    let frame = Frame::under(&table, header(&table));
    reading.frame(&frame)?;
    let guess = match reading.columns {
        Some(_) => Guess::default(),
        None if has_header => Guess::of(&frame),
        None => Guess { used: frame.filled_columns(), ..Guess::default() },
    };
    let used = reading.columns.cloned().unwrap_or_else(|| ColumnList::each(guess.used));
    reading.note(guess.notes);
    reading.schema.used = used.clone();
    reading.account_for(&frame, LeftOut::default())?;
    let role = |group: &ColumnGroup| match has_header && group.0.len() == 1 {
        true => {
            let named = ColumnRole::under(frame.name(group.first()));
            ColumnRole::of(&frame, group.first()).or(named).unwrap_or(ColumnRole::Detail)
        }
        false => ColumnRole::Number,
    };
    let groups = used.0.iter().map(|group| (role(group), group)).collect_vec();
    let lines: Vec<_> =
        frame.body().take(rows).map(|row| format(row, &groups)).flatten_ok().try_collect()?;
    Ok((Text::of_lines(lines.into_iter()), guess.doubt))
}

/// A line for each of the row's bets, as often as it was bought.
fn format(row: Row, groups: &[(ColumnRole, &ColumnGroup)]) -> Result<Vec<(usize, String)>> {
    let (mut numbers, mut details, mut bets, mut copies) = (Vec::new(), Vec::new(), Vec::new(), 1);
    for (role, group) in groups {
        let cell = group.0.iter().map(|&at| row.get(at)).join("");
        let is_none = Words::of(&cell).has("no n false")
            || !cell.contains(|c: char| c.is_alphanumeric() && c != '0');
        match role {
            ColumnRole::Number => numbers.push(cell.strip_suffix(".0").unwrap_or(&cell).to_owned()),
            ColumnRole::Detail => details.push(as_a_stake(cell)),
            ColumnRole::Copies if cell.is_empty() => {}
            ColumnRole::Copies => match cell.parse() {
                Ok(count @ 1..=MOST_COPIES) => copies = count,
                _ => bail!(
                    "line {}: {} is not a quantity: give one from 1 to 100",
                    row.line,
                    quoted(&cell)
                ),
            },
            _ if is_none => {}
            ColumnRole::Cents => details.push(format!("{}c", cell.trim_end_matches(['c', '¢']))),
            ColumnRole::Chooses(bet) => bets.push((*bet).to_owned()),
            ColumnRole::Fireball => details.push("fireball".into()),
            ColumnRole::StakeOf(bet) => bets.push(format!("{bet} {}", as_a_stake(cell))),
        }
    }
    if bets.is_empty() && groups.iter().any(|group| matches!(group.0, ColumnRole::StakeOf(_))) {
        bail!("line {} has no stake under any bet: give it one, or delete the row", row.line);
    }
    // A ticket that says no to a box is a straight, whatever the bet of the others.
    let is_unboxed = groups.iter().any(|group| group.0 == ColumnRole::Chooses("box"));
    bets.resize(bets.len().max(1), if is_unboxed { "straight" } else { "" }.to_owned());
    let line = |bet: &String| (row.line, numbers.iter().chain([bet]).chain(&details).join(" "));
    Ok(bets.iter().flat_map(|bet| vec![line(bet); copies]).collect())
}
