//! What the pane of digits and the pane of balls both show of past draws.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::io::show::grouped;
use crate::lottery::charts::{Frequency, expected_text};
use crate::lottery::window::Window;
use crate::tui::form::{Line, Typing};
use crate::tui::pane::{Derived, View};
use crate::tui::theme::{CURSOR, FAINT, STRONG};
use crate::tui::widgets::list::{BARE_GUTTER, ListView};
use crate::tui::widgets::{Canvas, chart, cut_left, cut_top, span};

pub(super) const ANY_TABLE: &str = "a file's name: text, CSV, JSON, a web page or a workbook";
pub(super) const ABOUT_A_CHART: &str =
    "skip: draws since it last fell. Past draws do not change the next one's odds.";

/// The line that narrows a history to its latest draws.
pub(super) fn window_line<'a, D: Derived<State: Default>>(
    window: Window,
    field: fn(&mut D::State) -> &mut Window,
) -> Line<'a> {
    let hint = "how many of the latest draws, such as 100, or a first day, such as 2019-05-01; \
        an empty line takes them all";
    let set = move |pane: &mut View<D>, text: &str, _: &mut _| {
        text.parse().map(|window| *field(pane.state) = window)
    };
    Line::new("draws", "Draws", "Narrow the history to its latest draws")
        .showing_or(Some(window), "all")
        .resets(field)
        .typed((Typing::AtEnter, hint), move |_| window.to_string(), set)
}

/// Draws the `rows` of a chart under their `headings`, each with a bar of `cells` columns, and
/// returns the place of the headings. `line` is given a row with its count, its expected count and
/// its skip, and gives its label and what stands between that and its bar.
pub(super) fn draw_bars(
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
