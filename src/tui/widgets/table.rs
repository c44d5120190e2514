//! Draws any list as a table, from its typed columns.

use std::borrow::Cow;

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::list::ListView;
use super::{Canvas, Click, cards, cut_left, cut_top, first_fitting, span, spans_width, values};
use crate::io::show::{self, clip, grouped};
use crate::query::{Cell, Column, ColumnKind};
use crate::tui::theme::{FAINT, GOOD, PLAIN, STRONG};

/// A column's name is cut to this width, because a person's own names can be of any length.
const WIDEST_NAME: usize = 24;

/// Picks out one value of a row's first cell, and gives its style.
type Emphasis<'a> = &'a dyn Fn(&[usize]) -> Option<(usize, Style)>;

#[derive(Default)]
pub(crate) struct Look<'a> {
    pub(crate) focused: bool,
    /// Name the columns, and list under the table those that find no room.
    pub(crate) header: bool,
    /// Whether each heading gives to the item under it.
    pub(crate) arrows: bool,
    /// Put a star before the last column of the best rows.
    pub(crate) stars: bool,
    pub(crate) emphasis: Option<Emphasis<'a>>,
    /// The width of the widest row, if the list's columns do not know it.
    pub(crate) width: Option<usize>,
}

/// A column that has been given room.
struct Fitted {
    /// Its place among a row's cells.
    cell: usize,
    column: Column,
    width: usize,
}

/// Shares out `room`. Columns get their least width in order of priority, and then the rest that
/// they want in the same order. Also returns the gap between them.
fn fit(columns: &[Column], mut room: usize, look: &Look) -> (Vec<Fitted>, usize) {
    let by_need = columns.iter().enumerate().filter(|(at, column)| *at == 0 || column.width > 0);
    let mut fitted = Vec::new();
    for (cell, column) in by_need.sorted_by_key(|(_, column)| column.priority) {
        // The first column's name reaches back over the row numbers.
        let name = if look.header && cell > 0 { column.name.width().min(WIDEST_NAME) } else { 0 };
        let width = column.least_width.max(name);
        let gap = usize::from(!fitted.is_empty()) + star_room(cell, columns, look);
        if fitted.is_empty() || width + gap <= room {
            room = room.saturating_sub(width + gap);
            fitted.push(Fitted { cell, column: column.clone(), width });
        }
    }
    for Fitted { column, width, .. } in &mut fitted {
        let more = column.width.saturating_sub(*width).min(room);
        (*width, room) = (*width + more, room - more);
    }
    fitted.sort_by_key(|fitted| fitted.cell);
    let spare = room / fitted.len().saturating_sub(1).max(1);
    (fitted, 1 + if look.header { spare.min(4) } else { 0 })
}

/// The extra room before a column for a star, which only the last column has.
fn star_room(cell: usize, columns: &[Column], look: &Look) -> usize {
    usize::from(look.stars && cell + 1 == columns.len())
}

pub(crate) fn draw(canvas: &mut Canvas, mut area: Rect, view: &ListView, look: &Look) {
    let Some(rows) = view.rows() else { return };
    let (columns, gutter) = (rows.columns(), view.gutter());
    let wanted = columns.iter().enumerate().map(|(cell, column)| {
        let name = if look.header { column.name.width().min(WIDEST_NAME) } else { 0 };
        column.width.max(name) + star_room(cell, &columns, look) + usize::from(cell > 0)
    });
    let body = Rect { height: area.height.saturating_sub(look.header.into()), ..area };
    let mut parts =
        view.columns(body, usize::from(gutter) + look.width.unwrap_or_else(|| wanted.sum()));
    let width = parts.iter().map(|part| part.width).min().unwrap_or(0);
    let (fitted, gap) = fit(&columns, width.saturating_sub(gutter).into(), look);
    if look.header {
        if let Some(row) = view.current().filter(|_| fitted.len() < columns.len()) {
            let cells = rows.cells(row);
            let hidden = columns.iter().zip(&cells).enumerate().filter(|(at, (_, cell))| {
                **cell != Cell::Empty && fitted.iter().all(|fitted| fitted.cell != *at)
            });
            let joint = if look.arrows { "→" } else { " " };
            let mut hidden =
                hidden.map(|(_, (column, cell))| [&*column.name, &in_full(cell)].join(joint));
            if let Some(hidden) = Some(hidden.join(", ")).filter(|hidden| !hidden.is_empty()) {
                canvas.footnote(&mut area, &format!("this row: {hidden}"), PLAIN);
            }
        }
        let row = cut_top(&mut area, 1);
        for part in &parts {
            let mut heading = Rect { x: part.x, width: part.width, ..row };
            let first = &fitted[0];
            let overhang =
                first.column.title().width().min(WIDEST_NAME).saturating_sub(first.width);
            cut_left(&mut heading, gutter.saturating_sub(overhang as u16));
            for fitted in &fitted {
                cut_left(&mut heading, star_room(fitted.cell, &columns, look) as u16);
                let name = padded(&clip(&fitted.column.title(), WIDEST_NAME), fitted);
                let place = cut_left(&mut heading, name.width().min(u16::MAX.into()) as u16);
                canvas.line(place, span(name, FAINT));
                canvas.clickable(place, Click::Heading(fitted.cell));
                cut_left(&mut heading, gap as u16);
            }
        }
    }
    parts.iter_mut().for_each(|part| (part.y, part.height) = (area.y, area.height));

    let mut above: Vec<usize> = Vec::new();
    view.draw_after(gutter, canvas, &parts, look.focused, |row, _| {
        let shared = above.iter().zip(row).take_while(|(a, b)| a == b).count();
        above = row.to_vec();
        let (cells, is_best) = (rows.cells(row), look.stars && rows.is_best(row));
        let emphasis = look.emphasis.and_then(|emphasis| emphasis(row));
        let (mut spans, mut column_end) = (Vec::new(), 0);
        for (at, fitted) in fitted.iter().enumerate() {
            let is_starred = is_best && fitted.cell + 1 == columns.len();
            if at > 0 {
                let gap = gap + star_room(fitted.cell, &columns, look);
                let before = (column_end + gap).saturating_sub(spans_width(&spans)).max(1);
                spans.push(span(format!("{:>before$}", if is_starred { "★" } else { "" }), GOOD));
                column_end += gap;
            }
            column_end += fitted.width;
            let style = match emphasis {
                Some((_, style)) if at == 0 => style,
                _ if is_starred => GOOD,
                _ if fitted.column.kind == ColumnKind::Label => STRONG,
                _ => PLAIN,
            };
            spans.extend(match (&cells[fitted.cell], fitted.column.kind) {
                (Cell::Cards(held), _) => cards::in_a_row(held, fitted.width),
                (Cell::Several(items), ColumnKind::Items { widest, gap, .. }) => {
                    values::items(items, shared, gap, widest, fitted.width)
                }
                (Cell::Several(symbols), _) => {
                    values::symbols(symbols, rows.separator(), emphasis, fitted.width)
                }
                (cell, _) => {
                    vec![span(padded(&text_of(cell, fitted.width), fitted).trim_end(), style)]
                }
            });
        }
        spans
    });
}

/// A cell as the screen would have it, given all the room that it wants.
pub(crate) fn in_full<'a>(cell: &'a Cell) -> Cow<'a, str> {
    match cell {
        Cell::Phrased(text, phrases) => phrases.first().unwrap_or(text).into(),
        Cell::Huge(number) => show::fitted(number, 30).into(),
        _ => cell.rounded(),
    }
}

fn text_of<'a>(cell: &'a Cell, width: usize) -> Cow<'a, str> {
    match cell {
        Cell::Phrased(text, phrases) => clip(first_fitting(phrases, width).unwrap_or(text), width),
        Cell::Huge(number) => show::fitted(number, width).into(),
        Cell::Groups(..) => clip(&cell.rounded(), width).into_owned().into(),
        Cell::Whole(number) => grouped(number).into(),
        // Text may run on past its column, but not without end.
        Cell::Text(text) => clip(text, width + 100),
        _ => cell.rounded(),
    }
}

/// Numbers stand on the right of their column, and all else on the left.
fn padded(text: &str, fitted: &Fitted) -> String {
    let pad = " ".repeat(fitted.width.saturating_sub(text.width()));
    if fitted.column.kind == ColumnKind::Number { pad + text } else { text.to_owned() + &pad }
}
