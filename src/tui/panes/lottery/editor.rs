//! Draws the editor.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::LotteryPane;
use crate::lottery::PrizeSource;
use crate::read::input::Input;
use crate::tui::form::HasForm;
use crate::tui::jobs::Jobs;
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
    ("123", "the bet on the Bet line"),
    ("123 box", "its own bet"),
    ("456 s/b $2", "straight-box, for $2"),
    ("12x", "a front pair"),
    ("789 fireball", "with a Fireball"),
];

impl LotteryPane<'_> {
    pub(super) fn draw_editor(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let (spec, form, fault) = (&self.state.spec, self.form(), jobs.fault(PaneId::Lottery));
        let title = format!("Lottery · {} digits", spec.digits);
        let mut inner = canvas.side(area, &title, true, self.place.form.has_focus);
        form.draw_more(canvas, inner, 0);
        let lists = [
            ("listed", spec.list.as_ref().map(|list| &list.from)),
            ("tickets", spec.tickets.as_ref().map(|list| &list.from)),
            ("history", spec.history.as_ref().map(|history| &history.from)),
            ("prizes", spec.prizes.as_ref().and_then(PrizeSource::file)),
        ];
        let lists = lists.map(|(line, from)| (line.into(), from));
        let filters = (0..).map(LineName::Rule).zip(spec.filters.iter().map(|it| it.file.as_ref()));
        let is_blamed =
            |from: &Input| fault.is_some_and(|fault| from.path() == fault.file.as_deref());
        let mut faulty = lists.into_iter().chain(filters).collect_vec();
        faulty.retain(|(line, from)| form.has(line) && from.is_some_and(is_blamed));
        let mut faulty = faulty.into_iter().map(|(line, _)| line).collect_vec();
        if fault.is_some() && faulty.is_empty() {
            faulty.push("bet".into());
        }
        if self.state.chart.is_some() {
            return form.draw(canvas, &mut inner, jobs, &faulty);
        }

        // The figures make room for the filters, and only then does the form scroll.
        let spare = usize::from(inner.height).saturating_sub(form.len() + 1);
        let most = if self.place.form.shows_all { 0 } else { usize::from(inner.height) * 2 / 5 };
        let room = [spare, most];
        let figures = self.account().map(|account| self.figures(account, inner.width.into(), room));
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
