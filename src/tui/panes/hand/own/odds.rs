//! The form that designs a game, beside its odds and how the last edit changed them.

use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::HandPane;
use crate::game::Outcome;
use crate::generate::BigUint;
use crate::io::ratio::big_percent;
use crate::io::show::counted;
use crate::query::game::{Counted, CountedRows};
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::Ctx;
use crate::tui::theme::{FAINT, MARK, PLAIN};
use crate::tui::widgets::chart::{Bar, Scale, bars};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_left, cut_top, span, wrapped};

impl Counted {
    pub(super) fn scale(&self, len: usize) -> Scale {
        let most = self.odds.ways.values().copied().max().unwrap_or(0);
        let commonest = self.odds.ways.values().rev().position(|&ways| ways == most);
        let focus = commonest.filter(|_| self.game.is_total()).unwrap_or(0);
        Scale { len, most, shows_ways: !self.odds.is_estimate, focus }
    }

    pub(super) fn bar(&self, (outcome, ways): (Outcome, u128)) -> Bar {
        let share = self.odds.percent(ways);
        Bar { name: self.game.name_of(outcome), ways, share, change: String::new() }
    }

    /// How the share of an outcome differs from what it was, in percentage points.
    fn change(&self, before: &Self, (outcome, ways): (Outcome, u128)) -> String {
        let name = self.game.name_of(outcome);
        let hands = &before.game.design.hands;
        let old = match hands.iter().position(|hand| hand.name == name) {
            _ if self.game.is_total() => outcome,
            _ if outcome == 0 => 0,
            Some(hand) => before.game.outcome_of(hand),
            None => return "new".into(),
        };
        let (all, old_all) = (BigUint::from(self.odds.deals()), before.odds.deals());
        let (now, then) =
            (BigUint::from(ways) * old_all, &all * before.odds.ways.get(&old).unwrap_or(&0));
        let (sign, step) = if now > then { ('+', now - then) } else { ('−', then - now) };
        let step = (step != BigUint::ZERO).then(|| big_percent(&step, &(all * old_all)));
        step.map_or(String::new(), |step| format!("{sign}{}", step.trim_end_matches('%')))
    }
}

impl HandPane<'_> {
    /// Keeps the odds of all deals once an edit is finished, for the next to be compared with.
    pub(in super::super) fn note_odds(&mut self, ctx: &mut Ctx) {
        let is_of_all = self.is_designing() || self.own_to_pick() == 0 || self.held().is_empty();
        let now = self.chart.ready_as::<CountedRows>().map(|rows| &rows.data);
        let is_new = |now: &&Counted| {
            self.own.latest.as_ref().is_none_or(|old| old.game.design != now.game.design)
        };
        if let Some(now) =
            now.filter(is_new).filter(|_| is_of_all && ctx.prompt().is_none()).cloned()
        {
            self.own.earlier = self.own.latest.replace(now);
        }
    }

    /// The odds before the edit that gave these, if they can be compared.
    fn odds_before(&self, now: &Counted) -> Option<&Counted> {
        let is_latest =
            self.own.latest.as_ref().is_some_and(|it| it.game.design == now.game.design);
        let before = if is_latest { &self.own.earlier } else { &self.own.latest };
        // A new name changes nothing, and must not make its hand look new.
        before
            .as_ref()
            .filter(|old| old.game.is_total() == now.game.is_total() && old.odds != now.odds)
    }

    pub(in super::super) fn draw_design(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let has_both = area.width >= 60;
        if has_both || self.on_hand() {
            let width = if has_both { area.width / 2 } else { area.width };
            let title = format!("Game · {}", self.whereabouts());
            let (mut inner, form) = (
                canvas.side(cut_left(&mut area, width), &title, true, self.on_hand()),
                self.form(),
            );
            let cards =
                self.own_game().map_or(String::new(), |game| counted(game.deck.len(), "card"));
            canvas.caption(inner, &cards);
            form.draw_more(canvas, inner, cards.len() + 1);
            form.draw(canvas, &mut inner, jobs, &[]);
        }
        if area.width > 0 {
            self.draw_odds(canvas, area, jobs);
        }
    }

    /// Says why the game's file cannot be read, if it cannot, and takes those rows off `area`.
    pub(super) fn draw_file_fault(&self, canvas: &mut Canvas, area: &mut Rect) {
        if let Some(fault) = &self.own.file_fault {
            let text = format!("{fault}. This is the game as it was.");
            let rows = wrapped(&format!("✗ {text}"), area.width.into()).len().min(6);
            canvas.error(cut_top(area, rows as u16), &text);
        }
    }

    fn draw_odds(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let mut inner = canvas.side(area, "Odds", false, !self.on_hand());
        self.draw_file_fault(canvas, &mut inner);
        let Some(CountedRows { data: now, .. }) = self.list.rows_as() else {
            return match self.why_no_chart() {
                Some(why) => canvas.error(inner, &why),
                None if self.own_game().is_none() => canvas.waiting(inner, jobs, super::SLOT),
                None => canvas.waiting(inner, jobs, JobSlot::Odds),
            };
        };
        // Odds that are out of date must not pass for those of the game on the left.
        let job = jobs.get(JobSlot::Odds).filter(|job| (canvas.now - job.started).as_millis() > 90);
        let caption =
            job.map_or(now.basis(), |job| format!("old odds · {}", job.state(canvas.now)));
        canvas.caption(inner, &caption);
        let (listed, rows, before) =
            (now.odds.listed(&now.game), self.list.all_rows(), self.odds_before(now));
        let mut remarks = now.remarks.clone();
        if let Some(before) = before.filter(|old| old.game.has_points() && now.game.has_points()) {
            let mean = before.odds.mean(&before.game).round_dp(3).normalize();
            remarks[0] += &format!(" It was {}{mean}.", before.odds.sign());
        }
        let lines = remarks.iter().flat_map(|remark| wrapped(remark, inner.width.into())).count();
        let spare = usize::from(inner.height)
            .saturating_sub(rows.len() + 2)
            .max(usize::from(inner.height) / 4);
        let mut below = cut_bottom(&mut inner, lines.min(spare) as u16);
        remarks.iter().for_each(|remark| canvas.flow(&mut below, remark, PLAIN));
        cut_bottom(&mut inner, u16::from(lines > 0));

        let bar = |at: usize| {
            let row = listed[rows[at][0]];
            Bar {
                change: before.map(|old| now.change(old, row)).unwrap_or_default(),
                ..now.bar(row)
            }
        };
        let headings =
            [span("chance", FAINT), span(if before.is_some() { " change" } else { "" }, MARK)];
        canvas.line(cut_top(&mut inner, 1), Line::from(headings.to_vec()).right_aligned());
        let cursor = self.list.cursor().to_usize().unwrap_or(0);
        let marked = match self.current_hand().filter(|_| !now.game.is_total()) {
            _ if !self.on_hand() => Some(cursor),
            Some(hand) => rows.iter().position(|row| row[0] == hand),
            None => None,
        };
        canvas.page = Some(inner.height.into());
        for (row, at) in bars(canvas, inner, now.scale(rows.len()), marked, bar) {
            canvas.clickable(row, Click::Rows(at as isize - cursor as isize));
        }
    }
}
