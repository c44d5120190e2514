//! Lists as programs print them: `['a', 'b']`, `(0, 1)` or `[[0 1] [0 2]]`.

use itertools::Itertools;
use serde_json::Value;

use super::json::{MOST_ABOVE, scalar};
use crate::read::table::Table;
use crate::read::text::Text;

const OPEN: [char; 3] = ['[', '(', '{'];
const CLOSE: [char; 3] = [']', ')', '}'];

/// A list's values, each with its line.
type PrintedList<'a> = Vec<(usize, &'a str)>;

/// A row for each innermost list, under any title. A lone list has a row for each of its lines.
pub(super) fn read(text: &Text) -> Option<Table> {
    let opens =
        |line: &str| line.starts_with(OPEN) && (line.len() == 1 || line.contains([' ', '"', ',']));
    let from_line = |(above, (number, line)): (usize, (usize, &str))| {
        // Source code gives its list a name first.
        let named = line.split_once(" = ").map(|sides| sides.1).filter(|list| opens(list));
        let start = named.or(Some(line).filter(|line| opens(line)))?;
        let offset = start.as_ptr().addr() - text.body().as_ptr().addr();
        let mut table = Table::default();
        text.lines().take(above).for_each(|(number, title)| table.push(number, [title]));
        let (mut first, mut count) = (Vec::new(), 0usize);
        let push = |table: &mut Table, list: &[(usize, &str)]| {
            table.push(list[0].0, list.iter().map(|value| value.1));
        };
        let (last, below) = each_list(&text.body()[offset..], number, |list| {
            count += 1;
            match count {
                1 => first = list,
                _ => [std::mem::take(&mut first), list]
                    .iter()
                    .filter(|list| !list.is_empty())
                    .for_each(|list| push(&mut table, list)),
            }
        })?;
        if count == 1 {
            table.start_list();
        }
        first.chunk_by(|a, b| a.0 == b.0).for_each(|line| push(&mut table, line));
        let footer = (last..).zip(below.lines()).filter(|line| !line.1.trim().is_empty());
        let footer = footer.take(MOST_ABOVE + 1).collect_vec();
        footer.iter().for_each(|(number, line)| table.push(*number, [line]));
        let is_footer = footer.len() <= MOST_ABOVE.min(count.checked_sub(1)?)
            && !footer.iter().any(|line| opens(line.1.trim()));
        is_footer.then_some(table)
    };
    text.lines().take(MOST_ABOVE).enumerate().find_map(from_line)
}

/// The values of a cell that holds a list in brackets.
pub(crate) fn list_in(cell: &str) -> Option<Vec<String>> {
    if !cell.starts_with(OPEN) {
        return None;
    } else if let Ok(values) = serde_json::from_str::<Vec<Value>>(cell) {
        return values.iter().map(scalar).collect();
    }
    let mut lists = Vec::new();
    each_list(cell, 0, |list| lists.push(list)).filter(|rest| rest.1.is_empty())?;
    Some(lists.into_iter().exactly_one().ok()?.iter().map(|value| value.1.to_owned()).collect())
}

/// Passes each innermost list to `take`. Returns the text below the last list, with the line number
/// at which it starts. None if words stand beside the brackets, or if the brackets are part of
/// names such as `(a)`.
fn each_list<'a>(
    mut rest: &'a str,
    mut line: usize,
    mut take: impl FnMut(PrintedList<'a>),
) -> Option<(usize, &'a str)> {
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
                take(values(&mut rest, &mut line).filter(|list| list.len() > 1 && outermost < 2)?);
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
fn values<'a>(rest: &mut &'a str, line: &mut usize) -> Option<PrintedList<'a>> {
    let gap = if rest[..rest.find(CLOSE)?].contains(',') { ',' } else { ' ' };
    let mut list = Vec::new();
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
        list.push((*line, value));
        *rest = after;
    }
}
