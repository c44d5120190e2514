//! Draws the listed numbers or tickets, and the histogram of the numbers' sums.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{LotteryPane, SLOT};
use crate::lottery::Numbers;
use crate::lottery::play::Play;
use crate::query::{Cell, Rows};
use crate::tui::jobs::Jobs;
use crate::tui::theme::{FAINT, PLAIN};
use crate::tui::widgets::table::{self, Look, in_full};
use crate::tui::widgets::{Canvas, chart, cut_bottom, cut_top, wrapped};

impl LotteryPane<'_> {
    fn title(&self) -> String {
        let spec = &self.state.spec;
        let rows = match (&spec.drawn, self.unit()) {
            (Some(drawn), _) => &format!("Winners on {drawn}"),
            _ if spec.tickets.is_some() => "Tickets",
            (_, Play::Straight) => "Straights",
            (_, Play::Box) => "Boxes",
            (_, Play::FrontPair) => "Front pairs",
            (_, Play::BackPair) => "Back pairs",
        };
        let way = if self.state.order.reverse { '↓' } else { '↑' };
        rows.to_owned() + &spec.sort.iter().map(|column| format!(" · by {column} {way}")).join("")
    }

    pub(super) fn draw_results(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let focused = !self.place.form.has_focus;
        let mut inner = canvas.side(area, &self.title(), false, focused);
        if self.list.rows().is_none() {
            canvas.waiting(inner, jobs, SLOT);
            return;
        }
        canvas.caption(inner, &self.list.position("row", inner.width));
        self.draw_notes(canvas, &mut inner);
        let Some(row) = self.list.current() else {
            let why = match self.state.spec.drawn {
                Some(_) => {
                    "No ticket wins. On the Drawn line, Enter checks another draw, and x lists them all again."
                }
                None => "No number is left. In the editor, x removes a filter or resets a line.",
            };
            canvas.paragraph(inner, why, PLAIN);
            return;
        };
        match self.numbers() {
            Some(numbers) if self.state.grid => return self.draw_grid(canvas, inner, numbers, row),
            Some(numbers) if inner.height >= 14 => {
                let height = chart::height_under(inner, self.list.len());
                let mut place = cut_bottom(&mut inner, height + 1);
                chart::heading(canvas, &mut place, "sums");
                chart::columns(canvas, place, &numbers.sums(), Some(numbers.form(row).sum()));
            }
            _ => {}
        }
        table::draw(canvas, inner, &self.list, &Look { focused, header: true, ..Look::default() });
    }

    /// Draws the notes under the rows. On the status line they would take room from the filters.
    fn draw_notes(&self, canvas: &mut Canvas, area: &mut Rect) {
        if !self.notes.is_empty() {
            let lines = wrapped(&self.notes, area.width.into()).len() as u16;
            let mut place = cut_bottom(area, (lines + 1).min(area.height.saturating_sub(4)));
            canvas.rule(cut_top(&mut place, 1));
            canvas.paragraph(place, &self.notes, PLAIN);
        }
    }

    fn draw_grid(&self, canvas: &mut Canvas, mut area: Rect, numbers: &Numbers, row: &[usize]) {
        let cells = numbers.columns().into_iter().zip(numbers.cells(row)).skip(1);
        let cells =
            cells.filter(|cell| cell.1 != Cell::Empty).sorted_by_key(|cell| cell.0.priority);
        let details = { cells }
            .map(|(column, cell)| format!("{} {}", column.name, in_full(&cell)))
            .join(", ");
        canvas.paragraph(cut_bottom(&mut area, 2), &details, FAINT);
        let look = (numbers.selection.digits.get(), !self.place.form.has_focus);
        self.layout.draw(canvas, area, &self.list, look, |row| numbers.to_text(row));
    }
}
