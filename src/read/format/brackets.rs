//! Lists as programs print them: `['a', 'b']`, `(0, 1)` or `[[0 1] [0 2]]`.

use itertools::Itertools;

use super::json::{self, MOST_ABOVE};
use crate::error::Result;
use crate::io::strings::Strings;
use crate::progress::Progress;
use crate::read::table::Table;
use crate::read::text::Text;

const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

/// A longer cell is no list, as its values would take many times its memory.
const LONGEST_CELL: usize = 4 << 20;

/// A list's values, and the line of each.
#[derive(Default)]
struct PrintedList(Strings, Vec<u32>);

/// A row for each innermost list, under any title. A lone list has a row for each of its lines.
pub(super) fn read(text: &Text, progress: &Progress) -> Result<Option<Table>> {
    let opens =
        |line: &str| line.starts_with(OPEN) && (line.len() == 1 || line.contains([' ', '"', ',']));
    let from_line = |(above, (number, line)): (usize, (usize, &str))| {
        // Source code gives its list a name first.
        let named = line.split_once(" = ").map(|sides| sides.1).filter(|list| opens(list));
        let start = named.or(Some(line).filter(|line| opens(line)))?;
        let offset = start.as_ptr().addr() - text.body().as_ptr().addr();
        let mut table = Table::default();
        text.lines().take(above).for_each(|(number, title)| table.push(number, [title]));
        let (mut first, mut count) = (PrintedList::default(), 0usize);
        let (last, below) = each_list(&text.body()[offset..], number, |list| {
            count += 1;
            if count == 1 {
                first = list;
            } else {
                for PrintedList(values, lines) in [std::mem::take(&mut first), list] {
                    table.push(lines.first().map_or(0, |&line| line as usize), values.iter());
                }
            }
            progress.check().ok()
        })?;
        if count == 1 {
            table.start_list();
        }
        let mut values = first.0.iter();
        for line in first.1.chunk_by(u32::eq) {
            table.push(line[0] as usize, values.by_ref().take(line.len()));
        }
        let footer = (last..).zip(below.lines()).filter(|line| !line.1.trim().is_empty());
        let footer = footer.take(MOST_ABOVE + 1).collect_vec();
        footer.iter().for_each(|(number, line)| table.push(*number, [line]));
        let is_footer = footer.len() <= MOST_ABOVE.min(count.checked_sub(1)?)
            && !footer.iter().any(|line| opens(line.1.trim()));
        is_footer.then_some(table)
    };
    let table = text.lines().take(MOST_ABOVE).enumerate().find_map(from_line);
    progress.check()?;
    table.map(|table| table.refuse_huge().map(|()| table)).transpose()
}

/// The values of a cell that holds a list in brackets.
pub(crate) fn list_in(cell: &str) -> Option<Vec<String>> {
    if !cell.starts_with(OPEN) || cell.len() > LONGEST_CELL {
        return None;
    } else if cell.starts_with('[') && json::check(cell).is_ok() {
        let plain = |value: &str| (!value.starts_with(OPEN)).then(|| json::cell_of(value).into());
        // Programs that keep all numbers as floats write the digit 4 as `4.0`.
        let values = json::parts(cell).map(|value| value.strip_suffix(".0").unwrap_or(value));
        return values.map(plain).collect();
    }
    let mut only = None;
    let take = |list| only.replace(list).is_none().then_some(());
    each_list(cell, 0, take).filter(|rest| rest.1.is_empty())?;
    Some(only?.0.iter().map(str::to_owned).collect())
}

/// Passes each innermost list to `take`, until that gives None. Returns the text below the last
/// list, with the line number at which it starts. None if words stand beside the brackets, or if
/// the brackets are part of names such as `(a)`.
fn each_list(
    mut rest: &str,
    mut line: usize,
    mut take: impl FnMut(PrintedList) -> Option<()>,
) -> Option<(usize, &str)> {
    let (mut depth, mut outermost) = (0usize, 0);
    while let Some(mark) = rest.chars().next() {
        if (depth, outermost) == (0, 0) && mark.is_alphanumeric() {
            break;
        }
        rest = &rest[mark.len_utf8()..];
        if OPEN.contains(&mark) {
            outermost += usize::from(depth == 0);
            depth += 1;
            if !rest.trim_start().starts_with(OPEN) {
                take(
                    values(&mut rest, &mut line)
                        .filter(|list| list.1.len() > 1 && outermost < 2)?,
                )?;
            }
        } else if CLOSE.contains(&mark) {
            depth = depth.checked_sub(1)?;
        } else if mark == '\n' {
            (line, outermost) = (line + 1, 0);
        } else if !" \t,;".contains(mark) {
            return None;
        }
    }
    (depth == 0).then_some((line, rest))
}

/// Takes the values up to a closing bracket.
fn values(rest: &mut &str, line: &mut usize) -> Option<PrintedList> {
    let gap = if rest[..rest.find(CLOSE)?].contains(',') { ',' } else { ' ' };
    let mut list = PrintedList::default();
    loop {
        let start = rest.trim_start_matches([' ', '\t', '\n', ',']);
        *line += rest[..rest.len() - start.len()].matches('\n').count();
        *rest = start;
        let (value, after) = match start.chars().next()? {
            mark if CLOSE.contains(&mark) => return Some(list),
            mark if OPEN.contains(&mark) => return None,
            quote @ ('\'' | '"') => start[1..].split_once(quote)?,
            _ => start.split_at(start.find(|c| c == gap || c == '\n' || CLOSE.contains(&c))?),
        };
        // A colon makes it a record, and a line end means that a quote was left open.
        if after.starts_with(':') || value.contains('\n') {
            return None;
        }
        list.0.push(value);
        list.1.push(*line as u32);
        *rest = after;
    }
}
