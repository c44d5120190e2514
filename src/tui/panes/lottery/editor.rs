//! Draws the editor.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::LotteryPane;
use super::figures::FEWEST_LINES;
use crate::read::input::Input;
use crate::tui::form::HasForm;
use crate::tui::jobs::{Fault, Jobs};
use crate::tui::paths::file_name;
use crate::tui::theme::{ACCENT, FAINT};
use crate::tui::widgets::{Canvas, cut_bottom, cut_top, span};
use crate::tui::workspace::{LineName, PaneId};

/// A key to the signs in a pattern, which is shown where there is room.
const LANGUAGE: [(&str, &str); 6] = [
    ("7  x", "that digit; any digit"),
    ("E  O", "even; odd"),
    ("L  H", "low, 0-4; high, 5-9"),
    ("[137] [^0]", "one of these; any but"),
    ("ABBA", "one letter, one digit"),
    ("43x x33", "either pattern"),
];
const TICKETS: [(&str, &str); 6] = [
    ("Examples", ""),
    ("123", "the bet that t chooses"),
    ("123 box", "its own bet"),
    ("456 s/b $2", "straight-box, for $2"),
    ("12x", "a front pair"),
    ("789 fireball", "with a Fireball"),
];

impl LotteryPane<'_> {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let (spec, form, fault) = (&self.state.spec, self.form(), jobs.fault(PaneId::Lottery));
        let title = format!("Lottery · {} digits", spec.digits);
        let mut inner = canvas.panel(area, &title, self.place.form.has_focus);
        let lists = [("listed", &spec.list), ("tickets", &spec.tickets)];
        let lists = lists.map(|(line, list)| (line.into(), list.as_ref().map(|list| &list.from)));
        let filters = (0..).map(LineName::Rule).zip(spec.filters.iter().map(|it| it.file.as_ref()));
        let is_blamed =
            |from: &Input| fault.is_some_and(|fault| from.path() == fault.file.as_deref());
        let mut faulty = lists.into_iter().chain(filters).collect_vec();
        faulty.retain(|(line, from)| form.has(line) && from.is_some_and(is_blamed));
        let faulty = faulty.into_iter().map(|(line, _)| line).collect_vec();
        // The history, the prize table and the bet have no line until they are at fault.
        match fault.filter(|_| faulty.is_empty()) {
            Some(Fault { file: Some(file), .. }) => {
                canvas.faulty(&mut inner, &file_name(file), "o opens or closes")
            }
            Some(_) => canvas.faulty(&mut inner, &format!("Bet {}", spec.bet), "t chooses"),
            None => {}
        }

        // The figures make room for the filters, and only then does the form scroll.
        let spare = usize::from(inner.height).saturating_sub(form.len()).max(FEWEST_LINES);
        let figures =
            self.account().map(|account| self.figures(account, inner.width.into(), spare));
        let figures = figures.unwrap_or_default();
        for (row, line) in cut_bottom(&mut inner, figures.len() as u16).rows().zip(figures) {
            canvas.line(row, line);
        }
        let gap = u16::from(usize::from(inner.height) > form.len());
        cut_bottom(&mut inner, gap);

        form.draw(canvas, &mut inner, jobs, &faulty);
        let examples = if spec.tickets.is_some() { &TICKETS[..] } else { &LANGUAGE };
        if usize::from(inner.height) > examples.len() + 1 {
            cut_top(&mut inner, 1);
            for (row, (signs, meaning)) in inner.rows().zip(examples) {
                canvas.line(row, vec![span(format!("{signs:13}"), ACCENT), span(meaning, FAINT)]);
            }
        }
    }
}
