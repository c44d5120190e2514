//! Draws the listed numbers, with their columns and the histogram of their sums.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::Lottery;
use crate::io::format::Cell;
use crate::query::Rows;
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::widgets::{Canvas, chart, cut_bottom, cut_left, cut_top, span};

/// Which columns get the room first.
const BY_NEED: [&str; 7] = ["hits", "last", "sum", "class", "box", "ways", "root"];

struct Column {
    /// Its place among a row's cells.
    cell: usize,
    name: &'static str,
    width: usize,
}

impl Lottery {
    pub(super) fn draw_results(&self, canvas: &mut Canvas, area: Rect) {
        let (boxed, digits) = (self.query().boxed, self.recipe().digits);
        let mut inner =
            canvas.panel(area, if boxed { "Boxes" } else { "Straights" }, !self.in_editor);
        canvas.caption(inner, &self.list.position("row", inner.width));
        let Some(row) = self.list.current() else {
            let why =
                "No number is left. Space turns off a filter, and x resets a line of the editor.";
            canvas.paragraph(inner, why, PLAIN);
            return;
        };
        let (names, cells) = (self.numbers.layout().columns, self.numbers.cells(row));
        if inner.height >= 14 {
            let height = (inner.height / 4).min(9);
            let mut place = cut_bottom(&mut inner, height + 1);
            canvas.line(
                cut_top(&mut place, 1),
                span(
                    format!("─ sums {}", "─".repeat(usize::from(inner.width).saturating_sub(7))),
                    FAINT,
                ),
            );
            let sums = self
                .numbers
                .selection
                .sums(boxed)
                .into_iter()
                .map(|count| count as u64)
                .collect_vec();
            chart::columns(canvas, place, &sums, cells[0].as_str().parse().ok());
        }

        let room = usize::from(inner.width.saturating_sub(self.list.gutter()))
            .saturating_sub(digits.get());
        let (columns, gap) = self.columns(&names, room);
        let hidden = names.iter().zip(&cells).enumerate().filter(|(at, (_, cell))| {
            **cell != Cell::Empty && columns.iter().all(|column| column.cell != *at)
        });
        let hidden = hidden.map(|(_, (name, cell))| format!("{name} {}", cell.as_str())).join(", ");
        if columns.len() < names.len() {
            canvas.footnote(&mut inner, &format!("this row: {hidden}"), PLAIN);
        }

        let line = |texts: &mut dyn Iterator<Item = &str>| {
            let spell = |(column, text): (&Column, &str)| match column.name {
                "class" if text.len() > column.width => {
                    format!("{:gap$}{:width$}", "", "2+2", width = column.width)
                }
                "class" | "last" | "box" => format!("{:gap$}{text:1$}", "", column.width),
                _ => format!("{text:>0$}", gap + column.width),
            };
            columns.iter().zip(texts).map(spell).join("")
        };
        let mut heading = cut_top(&mut inner, 1);
        cut_left(&mut heading, (self.list.gutter() + digits.get() as u16).saturating_sub(6));
        canvas.line(
            heading,
            span(format!("number{}", line(&mut columns.iter().map(|column| column.name))), FAINT),
        );
        self.list.draw(canvas, inner, !self.in_editor, |row, _| {
            let cells = self.numbers.cells(row);
            let rest = line(&mut columns.iter().map(|column| cells[column.cell].as_str()));
            vec![span(digits.spell(self.numbers.number(row)), STRONG), span(rest, PLAIN)]
        });
    }

    /// The columns that fit in `room`, and the gap before each.
    fn columns(&self, names: &[&'static str], mut room: usize) -> (Vec<Column>, usize) {
        let digits = self.recipe().digits.get();
        let width = |name: &str| match name {
            "class" if digits < 4 || (digits == 4 && room < 48) => "single".len(),
            "class" => "double-double".len(),
            "box" => digits.max(name.len()),
            "last" => "2019-04-01".len(),
            _ => name.len(),
        };
        let all = BY_NEED.into_iter().filter_map(|name| {
            Some(Column {
                cell: names.iter().position(|&listed| listed == name)?,
                name,
                width: width(name),
            })
        });
        let mut columns = all.collect_vec();
        columns
            .retain(|column| room.checked_sub(column.width + 1).map(|left| room = left).is_some());
        columns.sort_by_key(|column| column.cell);
        let gap = 1 + (room / columns.len().max(1)).min(4);
        (columns, gap)
    }
}
