//! Markdown's tables, and the boxed ones that database shells print.

use itertools::Itertools;

use crate::error::Result;
use crate::progress::Progress;
use crate::read::table::Table;
use crate::read::text::Text;

/// How many lines of prose may come before the table.
const MOST_ABOVE: usize = 100;
const BARS: [char; 3] = ['|', '│', '┃'];

/// None unless a line of dashes runs under a row of cells between bars.
pub(super) fn read(text: &Text, progress: &Progress) -> Result<Option<Table>> {
    let mut pairs = text.lines().take(MOST_ABOVE).tuple_windows();
    let is_header = |line: &str| line.contains(BARS) && !is_divider(line);
    let found = pairs.find(|(above, below)| is_header(above.1) && is_divider(below.1));
    let Some((header, _)) = found else { return Ok(None) };
    let mut table = Table::default();
    let lines = text.lines().filter(|line| !is_divider(line.1));
    for line in progress.over(text.line_count(), lines) {
        let (number, line) = line?;
        let inner = line.strip_prefix(BARS).unwrap_or(line);
        let inner = inner.strip_suffix(BARS).filter(|rest| !rest.ends_with('\\')).unwrap_or(inner);
        // Text never holds a NUL, so one can stand in for an escaped bar while the line is split.
        let inner = inner.replace("\\|", "\0");
        let before = table.len();
        table.push(number, inner.split(BARS).map(|cell| unstyled(cell).replace('\0', "|")));
        if number == header.0 && table.len() > before {
            table.mark_header();
        }
        table.refuse_huge()?;
    }
    Ok(Some(table))
}

/// `|---|:-:|`, `+---+---+` or `├───┼───┤`.
fn is_divider(line: &str) -> bool {
    let is_boxed = |c: char| ('─'..='╿').contains(&c);
    let is_joint = |c: char| "|+".contains(c) || (is_boxed(c) && c != '─');
    line.chars().all(|c| "|+-=: ".contains(c) || is_boxed(c))
        && ["--", ":-", "-:", "|-|", "| - |", "──", "━━"].iter().any(|dashes| line.contains(dashes))
        && line.contains(is_joint)
}

/// A cell without the marks for bold, italics or code around it.
fn unstyled(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = |mark: &str| {
        cell.strip_prefix(mark)?
            .strip_suffix(mark)
            .filter(|text| !text.trim_matches(['*', '_']).is_empty())
    };
    // Stars around digits, as in `*1*`, are a lottery pattern and not italics.
    let italic = || inside("*").filter(|text| text.contains(char::is_alphabetic));
    ["**", "__", "`"].into_iter().find_map(inside).or_else(italic).unwrap_or(cell)
}
