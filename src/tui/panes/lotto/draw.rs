//! Draws the question with its totals, and the tickets, the odds or the chart of the balls.

use std::sync::Arc;

use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use rust_decimal::Decimal;

use super::{LottoPane, SLOT};
use crate::io::show::counted;
use crate::lottery::amount::money;
use crate::lottery::charts::Frequency;
use crate::lotto::{BallChart, Check, Game, LottoView, TicketList};
use crate::query::Report;
use crate::query::lotto::WinRows;
use crate::tui::form::HasForm;
use crate::tui::jobs::Jobs;
use crate::tui::panes::history::draw_bars;
use crate::tui::theme::{BAD, FAINT, PLAIN, STRONG};
use crate::tui::widgets::list::BARE_GUTTER;
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, cut_bottom, cut_top, span};

fn costing(tickets: String, cost: Option<Decimal>, game: &Game) -> String {
    cost.map_or(tickets.clone(), |cost| format!("{tickets} · {}", money(&game.currency, cost)))
}

impl LottoPane<'_> {
    fn check(&self) -> Option<&Check> {
        self.list.ready_as::<WinRows>().map(|rows| &*rows.0)
    }

    /// The tickets with their cost, and then what they won.
    fn totals(&self) -> Vec<String> {
        if let Some(TicketList { game, .. }) = self.list.ready_as() {
            let tickets = self.counting.count.as_ref().and_then(ToPrimitive::to_u64).unwrap_or(0);
            return vec![costing(counted(tickets, "ticket"), game.cost(tickets), game)];
        }
        let Some(check @ Check { game, .. }) = self.check() else { return Vec::new() };
        let draws = Some(check.draws.len())
            .filter(|&draws| draws > 1)
            .map(|draws| format!("on each of {}", counted(draws, "draw")));
        let paid = format!(
            " · {}{}",
            if check.unsure > 0 { "at least " } else { "" },
            money(&game.currency, check.paid)
        );
        let paid = if game.has_prizes() && (check.unsure == 0 || !check.paid.is_zero()) {
            paid
        } else {
            String::new()
        };
        let won = (!check.draws.is_empty()).then(|| counted(check.len(), "win") + &paid);
        [costing(counted(check.tickets, "ticket"), check.cost(), game)]
            .into_iter()
            .chain(draws)
            .chain(won)
            .collect()
    }

    pub(super) fn draw_question(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let title =
            self.game.as_ref().map_or("Lotto".to_owned(), |game| format!("Lotto · {}", game.drums));
        let (mut inner, form) =
            (canvas.side(area, &title, true, self.place.form.has_focus), self.form());
        form.draw_more(canvas, inner, 0);
        for text in self.totals().into_iter().rev() {
            canvas.line(cut_bottom(&mut inner, 1), span(text, STRONG));
        }
        form.draw(canvas, &mut inner, jobs, &[]);
        let Some(check) = self.check() else { return };
        cut_top(&mut inner, 1);
        for (row, (tier, wins)) in inner.rows().zip(check.wins_by_tier()) {
            canvas.line(row, span(format!("{tier:5} {}", counted(wins, "win")), FAINT));
        }
    }

    pub(super) fn draw_rows(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let has_draws = self.check().is_some_and(|check| !check.draws.is_empty());
        let (title, noun) = match self.state.spec.view {
            LottoView::Tickets if has_draws => ("Wins · * is right", "win"),
            LottoView::Tickets | LottoView::Summary => ("Tickets", "ticket"),
            LottoView::Odds => ("Odds", "row"),
            LottoView::Chart => ("History", "ball"),
            LottoView::Draws => ("Draws", "draw"),
        };
        let balls = self.list.rows_as::<Report<Arc<BallChart>>>().map(|rows| &*rows.data);
        let title =
            balls.map_or(title.to_owned(), |it| format!("{title} · {}", counted(it.draws, "draw")));
        let focused = !self.place.form.has_focus;
        let mut inner = canvas.side(area, &title, false, focused);
        let Some(rows) = self.list.rows() else {
            canvas.waiting(inner, jobs, SLOT);
            return;
        };
        canvas.caption(inner, &self.list.position(noun, inner.width));
        let style = if balls.is_some_and(|it| it.fairness.is_unusual()) { BAD } else { STRONG };
        canvas.footnote(&mut inner, &rows.remark().unwrap_or_default(), style);
        match balls {
            Some(balls) => self.draw_balls(canvas, inner, balls),
            None if self.list.current().is_some() => table::draw(
                canvas,
                inner,
                &self.list,
                &Look { focused, header: true, ..Look::default() },
            ),
            None => {
                let why = match has_draws {
                    true => {
                        "No ticket wins. x on the line Drawn or History lists the tickets again."
                    }
                    false => "No ticket passes the rules. On a rule's line, x removes it.",
                };
                canvas.paragraph(inner, why, PLAIN);
            }
        }
    }

    fn draw_balls(&self, canvas: &mut Canvas, area: Rect, balls: &BallChart) {
        let totals =
            |[draws, expected, skip]: [&str; 3]| format!("{draws:>6}{expected:>9}{skip:>6}");
        let line = |ball: &Frequency, figures: [&str; 3]| {
            (format!("{:>4}", ball.label), vec![span(totals(figures), PLAIN)])
        };
        let headings = format!("ball{}", totals(["draws", "expected", "skip"]));
        let room = usize::from(area.width.saturating_sub(BARE_GUTTER));
        let cells = room.saturating_sub(headings.len() + 3).min(60);
        draw_bars(canvas, area, (&self.list, &balls.rows), (&headings, cells), line);
    }
}
