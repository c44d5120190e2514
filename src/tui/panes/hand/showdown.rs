//! Draws a showdown: a row for each player with their equity, the board, and a grid to pick from.

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use ratatui::text::Span;
use rust_decimal::Decimal;

use super::HandPane;
use super::form::seat_line;
use super::seats::room_in;
use crate::cards::DECK;
use crate::cards::equity::{BOARD, Showdown};
use crate::cards::range::{RANDOM, Range, RangeSize};
use crate::io::show::{clip, percent};
use crate::query::cards::EquityRows;
use crate::tui::commands::Command;
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{ACCENT, BAD, CURSOR, FAINT, GOOD, KEY, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, fan, in_a_row};
use crate::tui::widgets::{
    Canvas, Click, chart, cut_bottom, cut_left, cut_top, first_fitting, span, waiting,
};
use crate::tui::workspace::DealRow;

const RANGE_HEIGHT: u16 = 13;

impl HandPane<'_> {
    pub(super) fn draw_showdown(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        rules: Showdown,
        jobs: &Jobs,
    ) {
        let (rows, seat) = (self.state.deal_rows(), self.seat());
        let title = "Hand · chance to win, ties shared";
        let (edited, why_not) = (self.range_in(seat), self.why_no_chart());
        let basis = self.chart.ready_as::<EquityRows>().map(EquityRows::basis);
        let unready =
            || why_not.as_ref().map_or(waiting(jobs, JobSlot::Odds), |_| "no showdown").into();
        let mut inner =
            self.draw_lines(canvas, area, [title, &basis.unwrap_or_else(unready)], 8, jobs);

        // A range that is not being edited shows too, where the window has room.
        let grid =
            if edited.is_some() { RANGE_HEIGHT.min(inner.height.saturating_sub(4)) } else { 4 };
        let mut spare = inner.height.saturating_sub(grid + 1 + rows.len() as u16);
        let other = rows.iter().find_map(|&row| Some((row, self.range_in(row)?)));
        if let Some((row, range)) = other.filter(|_| edited.is_none() && spare > RANGE_HEIGHT + 2) {
            self.draw_range(canvas, cut_bottom(&mut inner, RANGE_HEIGHT), range, false);
            let name = format!("{}: {}", self.row_name(row), self.sizes_of(range)[0]);
            canvas.line(cut_bottom(&mut inner, 1), span(name, FAINT));
            cut_bottom(&mut inner, 1);
            spare -= RANGE_HEIGHT + 2;
        }
        if spare >= 6 {
            let board = &self.state.deal.board;
            let place = |at| CardPlace::of(board.get(at).copied(), false);
            let mut top = cut_top(&mut inner, (spare - 3).clamp(4, 8));
            spare -= top.height;
            // `fan` leaves a top row for raised cards. The board has none, so move it up a row.
            top.y -= 1;
            fan(canvas, top, &(0..BOARD).map(place).collect_vec());
        }
        let shown = inner.height.saturating_sub(grid + 1).min(rows.len() as u16);
        self.draw_seats(canvas, cut_top(&mut inner, shown), rules);
        cut_top(&mut inner, u16::from(spare > 1));
        let remark = cut_top(&mut inner, 1);
        cut_top(&mut inner, u16::from(spare > 0));
        match (why_not.is_some(), edited) {
            (true, _) => canvas.line(remark, span("No deal is possible", BAD)),
            (_, Some(range)) => canvas.line(remark, self.about_square(range, remark.width.into())),
            _ => canvas.line(remark, self.about_hand(remark.width.into())),
        }
        match edited {
            Some(range) => self.draw_range(canvas, cut_top(&mut inner, grid), range, true),
            None => {
                let area = cut_top(&mut inner, if spare > 6 { 7 } else { 4 });
                self.draw_deck(canvas, area, self.cards_in(seat), self.state.deal.seen())
            }
        }
    }

    /// What the player has with the board so far.
    fn about_hand(&self, width: usize) -> Vec<Span<'static>> {
        let Ok(score) = self.game().result_of(&self.state.own_deal()) else { return Vec::new() };
        let phrase = self.game().phrases(score).swap_remove(0);
        let lead =
            ["You have ", "You: "].into_iter().find(|lead| lead.len() + phrase.len() <= width);
        vec![span(lead.unwrap_or_default(), PLAIN), span(phrase, GOOD)]
    }

    /// How much of the square under the cursor is in the range, and the range's size. Neither
    /// counts a hand that needs a card that is out.
    fn about_square(&self, range: &Range, width: usize) -> Vec<Span<'static>> {
        let (square, out) = (self.pointed_square(), self.state.deal.seen());
        let (held, open) =
            (range.size_in(square, out), square.hands().filter(|hand| !hand.overlaps(out)));
        let mut about = format!("{square} {}/{}", held.hands, open.count());
        if held.is_weighted() {
            let mean = held.weight * Decimal::ONE_HUNDRED / Decimal::from(held.hands);
            about += &format!(" at {}%", mean.round_dp(2).normalize());
        }
        let sizes = self.sizes_of(range);
        let size = first_fitting(&sizes, width.saturating_sub(about.len() + 3)).unwrap_or_default();
        vec![span(about, STRONG), span(format!(" · {size}"), PLAIN)]
    }

    /// Ways to give a range's size and its share of the hands that are left, the fullest first.
    fn sizes_of(&self, range: &Range) -> Vec<String> {
        const MILLIONTHS: u64 = 1_000_000;
        let out = self.state.deal.seen();
        let (size, left) = (range.size(out), (DECK - out.len()) as u64);
        let part = (size.weight * Decimal::from(MILLIONTHS)).to_u64().unwrap_or(0);
        let share = percent(part, left * left.saturating_sub(1) / 2 * MILLIONTHS);
        if !size.is_weighted() {
            return vec![format!("{size} in range, {share}"), format!("{size}, {share}")];
        }
        let size = RangeSize { weight: size.weight.round_dp(2).normalize(), ..size };
        vec![format!("{size}, {share}"), size.to_string(), format!("{} by weight", size.weight)]
    }

    /// Draws the rows of the showdown. If they do not all fit, it draws those around the one that
    /// is being filled.
    fn draw_seats(&self, canvas: &mut Canvas, area: Rect, rules: Showdown) {
        const NAME: u16 = "> Them 1 ".len() as u16;
        const SHARE: usize = " ~100.00%".len();
        let rows = self.state.deal_rows();
        let seat = self.place.seat.min(rows.len() - 1);
        let free = usize::from(area.width.saturating_sub(NAME)).saturating_sub(SHARE);
        let ranges = rows.iter().filter_map(|&row| Some(self.range_in(row)?.to_string().len()));
        let holding =
            ranges.max().unwrap_or(0).min(free / 2).max(rules.hole() * 3 - 1).max(RANDOM.len()) + 1;
        // The last figures stay, faint, until the new ones come, so that the bars do not blink.
        let is_current = self.chart.ready().is_ok();
        let figures =
            self.chart.rows_as::<EquityRows>().filter(|old| old.data.players() + 2 == rows.len());
        let form = self.form();
        let pointed = (0..rows.len()).find(|&at| form.is_on(&seat_line(at)));
        let shown = chart::visible_rows(rows.len(), area.height.into(), pointed.or(Some(seat)));
        for (mut line, (at, sign)) in area.rows().zip(shown) {
            // A click on the row that is being filled types it.
            let command = if at == seat { Command::Accept } else { Command::Switch };
            let place = form.position(&seat_line(at)).unwrap_or_default();
            canvas.clickable(line, Click::Line(place, 0, Some(command)));
            let sign = if at == seat {
                '▶'
            } else if sign == '▶' {
                ' '
            } else {
                sign
            };
            let (row, style) = (
                rows[at],
                if pointed == Some(at) {
                    CURSOR
                } else if at == seat {
                    KEY
                } else {
                    PLAIN
                },
            );
            let name = span(format!("{sign} {}", self.row_name(row)), style);
            canvas.line(cut_left(&mut line, NAME), name);
            let DealRow::Player(player) = row else {
                canvas.line(line, self.holding(row, rules, line.width.into()));
                continue;
            };
            canvas.line(cut_left(&mut line, holding as u16), self.holding(row, rules, holding - 1));
            if let Some(figures) = figures {
                let bar = chart::gauge(figures.data.fraction(player), free.saturating_sub(holding));
                let share = format!("{:>SHARE$}", figures.percent(player));
                let (fill, text) = match player {
                    _ if !is_current => (FAINT, FAINT),
                    0 => (GOOD, STRONG),
                    _ => (ACCENT, STRONG),
                };
                canvas.line(line, vec![span(bar, fill), span(share, text)]);
            }
        }
    }

    fn holding(&self, row: DealRow, rules: Showdown, width: usize) -> Vec<Span<'static>> {
        let cards = self.cards_in(row);
        let blanks = match (row, self.range_in(row)) {
            (_, Some(range)) => return vec![span(clip(&range.to_string(), width), PLAIN)],
            (DealRow::Player(_), _) if cards.is_empty() => return vec![span(RANDOM, FAINT)],
            (DealRow::Dead, _) => return in_a_row(cards, width),
            _ => " __".repeat(room_in(row, rules) - cards.len()),
        };
        match cards {
            [] => vec![span(blanks.trim_start(), FAINT)],
            _ => [in_a_row(cards, width), vec![span(blanks, FAINT)]].concat(),
        }
    }
}
