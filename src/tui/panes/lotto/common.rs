//! What the pane of digits and the pane of balls both have.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::io::show::grouped;
use crate::lottery::charts::{Frequency, expected_text};
use crate::tui::commands::Command::Accept;
use crate::tui::form::Line;
use crate::tui::overlay::Prompt;
use crate::tui::pane::Answer;
use crate::tui::theme::{CURSOR, FAINT, STRONG};
use crate::tui::widgets::list::{BARE_GUTTER, ListView};
use crate::tui::widgets::{Canvas, chart, cut_left, cut_top, span};

pub(in crate::tui::panes) const ANY_TABLE: &str =
    "a file's name: text, CSV, JSON, a web page or a workbook";
pub(in crate::tui::panes) const ABOUT_A_CHART: &str =
    "skip: draws since it last fell. Past draws do not change the next one's odds.";

/// Enter asks for a file to open.
pub(in crate::tui::panes) fn opening(line: Line, prompt: Prompt<Answer>) -> Line {
    line.acting(Accept, "open", move |_, _, ctx| {
        ctx.ask(prompt.clone());
        Ok(())
    })
}

/// Draws the `rows` of a chart under their `headings`, each with a bar of `cells` columns, and
/// returns the place of the headings. `line` is given a row with its count, its expected count and
/// its skip, and gives its label and what stands between that and its bar.
pub(in crate::tui::panes) fn draw_bars(
    canvas: &mut Canvas,
    mut area: Rect,
    (list, rows): (&ListView, &[Frequency]),
    (headings, cells): (&str, usize),
    line: impl Fn(&Frequency, [&str; 3]) -> (String, Vec<Span<'static>>),
) -> Rect {
    let mut top = cut_top(&mut area, 1);
    cut_left(&mut top, BARE_GUTTER);
    let key = if cells >= 10 { "  ┃ expected" } else { "" };
    canvas.line(top, span(format!("{headings}{key}"), FAINT));
    let most = rows.iter().map(|row| row.expected.max(row.count as f64)).fold(0.0, f64::max);
    list.draw_after(BARE_GUTTER, canvas, &[area], false, |row, _| {
        let item = &rows[row[0]];
        let skip = item.skip.map_or("none".to_owned(), grouped);
        let (label, mut spans) =
            line(item, [&grouped(item.count), &expected_text(item.expected), &skip]);
        spans.insert(0, span(label, if list.current() == Some(row) { CURSOR } else { STRONG }));
        spans.extend(chart::against_chance(item, most, cells).into_iter().filter(|_| cells >= 4));
        spans
    });
    top
}
