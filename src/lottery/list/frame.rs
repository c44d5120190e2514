//! What stands beside a list's numbers: their numbering, and other columns.

use itertools::Itertools;

use crate::io::table::{Row, Table};
use crate::io::text::Text;

/// The lines among which a header is looked for.
const TOP: usize = 10;

/// The text without `1.`, `2)` or `3:`, if these mostly count up.
pub(super) fn without_numbering(text: &Text) -> Option<Text> {
    let labels = text.lines().flat_map(|line| words(line.1).filter_map(|word| word.1));
    let (rising, steps) = labels
        .tuple_windows()
        .fold((0, 0), |(rising, steps), (a, b)| (rising + usize::from(b == a + 1), steps + 1));
    let first = text.lines().find_map(|line| words(line.1).find_map(|word| word.1))?;
    if first > 99 || rising == 0 || rising * 2 < steps {
        return None;
    }
    let bare = |line| words(line).filter(|word| word.1.is_none()).map(|word| word.0).join("");
    Text::pasted(&text.body().lines().map(|line| bare(line.trim())).join("\n")).ok()
}

/// A line's words, each with its number if it is a label. Dots also set the numbers of
/// `617. 117. 177` apart, so one labels only a line that has no other.
fn words(line: &str) -> impl Iterator<Item = (&str, Option<u64>)> {
    let lone_dot = line.matches(". ").nth(1).is_none();
    line.split_inclusive([' ', '\t']).enumerate().map(move |(at, word)| {
        let marks: &[char] = if at == 0 && lone_dot { &['.', ')', ':'] } else { &[')'] };
        let label = word.strip_suffix([' ', '\t']).and_then(|word| word.strip_suffix(marks));
        let label = label.filter(|label| !label.starts_with('0'));
        (word, label.and_then(|label| label.parse::<u32>().ok()).map(u64::from))
    })
}

/// The numbers alone, from a table that has a column `number`, or that has row numbers before them
/// or digit sums after them.
pub(super) fn number_column(text: &Text) -> Option<Text> {
    let first = text.lines().next()?.1;
    let is_named = text.lines().take(TOP).any(|line| line.1.to_lowercase().contains("number"));
    let is_pair = first.split([',', ';', '\t']).count() == 2;
    let table = (is_named || is_pair).then(|| Table::split(text))?;
    let named = table.rows().take(TOP).enumerate().find_map(|(above, row)| {
        let column = row.cells().position(|name| name.eq_ignore_ascii_case("number"))?;
        (row.filled().count() > 1 || first.starts_with('{')).then_some((above + 1, column))
    });
    let all = |test: fn(usize, Row) -> bool| {
        let mut rows = table.rows().enumerate();
        table.rows().nth(2).is_some() && rows.all(|(at, row)| row.len() == 2 && test(at, row))
    };
    let (above, column) = match named {
        Some(found) => found,
        _ if all(|at, row| row.get(0).parse() == Ok(at + 1) && row.get(1).len() > 1) => (0, 1),
        _ if all(|_, row| {
            digit_sum(row.get(0)).is_some_and(|sum| row.get(1).parse() == Ok(sum))
        }) =>
        {
            (0, 0)
        }
        _ => return None,
    };
    // Each cell stays on its own line, so that messages name the right one.
    let (mut body, mut reached) = (String::new(), 1);
    for row in table.rows().skip(above) {
        body += &"\n".repeat(row.line.saturating_sub(std::mem::replace(&mut reached, row.line)));
        body += &row.get(column).replace('\n', " ");
    }
    Text::pasted(&body).ok()
}

fn digit_sum(cell: &str) -> Option<u32> {
    cell.chars().map(|digit| digit.to_digit(10)).sum()
}
