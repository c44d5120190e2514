//! What stands beside a list's numbers: their numbering, and other columns.

use itertools::Itertools;

use crate::io::table::{Row, Table};
use crate::io::text::Text;

/// The lines and the columns among which a header is looked for.
const TOP: usize = 10;
const WIDEST: usize = 100;

/// The text without `1.`, `2)` or `3:`, if such labels count up.
pub(super) fn without_numbering(text: &Text) -> Option<Text> {
    const MARKS: &[char] = &['.', ')', ':'];
    if !text.body().contains(MARKS) {
        return None;
    }
    let (mut last, mut rises, mut body) = (None, false, String::new());
    for line in text.body().lines() {
        let mut words = line.trim().split_inclusive([' ', '\t']).peekable();
        // Dots also set the numbers of `617. 117. 177` apart, so they label only a line.
        let mut marks = MARKS;
        while let Some(word) = words.next() {
            let label = word.strip_suffix([' ', '\t']).and_then(|word| word.strip_suffix(marks));
            let is_short = |label: &str| {
                label.len() < 3
                    && words
                        .peek()
                        .is_some_and(|next| next.trim_end_matches(['.', ',', ' ']).len() > 2)
            };
            let may_start = label.is_some_and(is_short);
            let number = label
                .filter(|label| !label.starts_with('0'))
                .and_then(|label| label.parse::<u32>().ok());
            match (last, number.map(u64::from)) {
                // A line or two may have been struck out.
                (Some(before), Some(number)) if (before + 1..before + 4).contains(&number) => {
                    (last, rises) = (Some(number), rises || number == before + 1)
                }
                (_, Some(number)) if number == 1 || (last.is_none() && may_start) => {
                    last = Some(number)
                }
                _ => body += word,
            }
            marks = &[')'];
        }
        body.push('\n');
    }
    rises.then(|| Text::pasted(&body).ok()).flatten()
}

/// The numbers alone, from a table that has a column `number`, or that has row numbers before them
/// or digit sums after them.
pub(super) fn number_column(text: &Text) -> Option<Text> {
    let first = text.lines().next()?.1;
    let is_named = text.lines().take(TOP).any(|line| line.1.to_lowercase().contains("number"));
    let is_pair = first.split([',', ';', '\t']).count() == 2;
    let table = (is_named || is_pair).then(|| Table::split(text))?;
    let header = table.rows().take(TOP).enumerate().find_map(|(above, row)| {
        let columns = row
            .cells()
            .take(WIDEST)
            .positions(|name| name.eq_ignore_ascii_case("number"))
            .collect_vec();
        let is_table = row.filled().count() > 1 || first.starts_with('{');
        (is_table && !columns.is_empty()).then_some((Some(above), columns))
    });
    let all = |test: fn(usize, Row) -> bool| {
        let mut rows = table.rows().enumerate();
        table.rows().nth(2).is_some() && rows.all(|(at, row)| row.len() == 2 && test(at, row))
    };
    let is_summed =
        |_, row: Row| digit_sum(row.get(0)).is_some_and(|sum| row.get(1).parse() == Ok(sum));
    let (header, columns) = match header {
        Some(found) => found,
        _ if all(|at, row| row.get(0).parse() == Ok(at + 1) && row.get(1).len() > 1) => {
            (None, vec![1])
        }
        _ if all(is_summed) => (None, vec![0]),
        _ => return None,
    };
    // Each row stays on its own line, so that messages name the right one.
    let (mut body, mut reached) = (String::new(), 1);
    for (at, row) in table.rows().enumerate().filter(|row| Some(row.0) != header) {
        let mut kept = (0..row.len())
            .filter(|column| Some(at) < header || columns.contains(column))
            .map(|column| row.get(column));
        body += &"\n".repeat(row.line.saturating_sub(std::mem::replace(&mut reached, row.line)));
        body += &kept.join(", ").replace('\n', " ");
    }
    Text::pasted(&body).ok()
}

fn digit_sum(cell: &str) -> Option<u32> {
    cell.chars().map(|digit| digit.to_digit(10)).sum()
}
