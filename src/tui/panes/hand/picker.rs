//! Draws the hand: the cards, the deck grid and the chart.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::HandPane;
use crate::cards::Card;
use crate::io::show::{counted, grouped, percent};
use crate::query::cards::OddsRows;
use crate::tui::commands::Command;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{CURSOR, FAINT, GOOD, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, fan, ink};
use crate::tui::widgets::{Canvas, Click, chart, cut_left, cut_top, span, waiting};

/// More results than this stand as columns.
const MOST_BARS: usize = 12;

impl HandPane {
    pub(super) fn draw_hand(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        canvas.clickable(area, Click::Run(Command::HandPane));
        let title = format!(
            "Hand · {} of {} · {}",
            self.state.cards.len(),
            self.state.size,
            self.state.rules().title()
        );
        let mut inner = canvas.panel(area, &title, self.on_hand);
        canvas.caption(
            inner,
            &match self.state.to_pick() {
                0 => self.hands.position("hand", inner.width),
                more => format!("{} to pick", counted(more, "card")),
            },
        );

        let results = self.state.rules().results().len();
        let chart = if results > MOST_BARS || !self.state.rules().sizes().contains(&self.state.size)
        {
            6
        } else {
            results as u16
        };
        let spare = inner.height.saturating_sub(chart + 5);
        let cards = spare.saturating_sub(2).clamp(4, 8);
        let gaps = spare.saturating_sub(cards);
        fan(canvas, cut_top(&mut inner, cards), &self.places());
        cut_top(&mut inner, u16::from(gaps > 1));
        let is_roomy = gaps >= chart + 9;
        self.draw_grid(canvas, cut_top(&mut inner, if is_roomy { 7 } else { 4 }));
        cut_top(&mut inner, u16::from(gaps > 0));
        self.draw_chart(canvas, inner, jobs);
    }

    fn places(&self) -> Vec<CardPlace> {
        let raised = self.selected_cards();
        let has_starter = self.state.rules().has_starter()
            && self.state.rules().sizes().contains(&self.state.size);
        let place = |at: usize| {
            let card = self.state.cards.get(at).copied();
            CardPlace {
                card,
                raised: card.is_some_and(|card| raised.contains(&card)),
                starter: has_starter && at + 1 == self.state.size,
            }
        };
        (0..self.state.size).map(place).collect()
    }

    fn draw_grid(&self, canvas: &mut Canvas, mut area: Rect) {
        let pitch = (area.width.saturating_sub(2) / 13).clamp(3, 5);
        let margin = area.width.saturating_sub(pitch * 14 - 2) / 2;
        cut_left(&mut area, margin);
        for (mut row, suit) in
            area.rows().step_by(if area.height > 4 { 2 } else { 1 }).zip((0..4).rev())
        {
            let first = Card::new(0, suit);
            canvas.line(
                cut_left(&mut row, pitch - 2),
                span(first.suit_sign().to_string(), ink(first)),
            );
            for card in (0..13).map(|rank| Card::new(rank, suit)) {
                let (cell, letter) = (cut_left(&mut row, pitch), card.rank_letter());
                let (text, style) = if self.state.cards.contains(&card) {
                    (format!("[{letter}]"), STRONG)
                } else {
                    (format!(" {letter} "), PLAIN)
                };
                let cursor =
                    if self.on_hand && card == self.state.place.pointed { CURSOR } else { PLAIN };
                canvas.line(cell, span(text, ink(card).patch(style).patch(cursor)));
                canvas.clickable(cell, Click::Cell(card.rank(), suit));
            }
        }
    }

    fn draw_chart(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        if !self.state.rules().sizes().contains(&self.state.size) {
            return self.draw_wrong_size(canvas, area);
        }
        let score = self
            .state
            .rules()
            .score_hand(&self.state.cards)
            .ok()
            .filter(|_| self.state.to_pick() == 0);
        let result = score.map(|score| score.result());
        let is_numeric = self.state.rules().results().len() > MOST_BARS;
        let name = result.map(|result| {
            if is_numeric {
                counted(result, "point")
            } else {
                self.state.rules().results()[result].to_owned()
            }
        });
        let heading = cut_top(&mut area, 1);
        let Some(rows @ OddsRows { odds, .. }) = self.odds.ready_as::<OddsRows>() else {
            canvas.line(heading, span(name.unwrap_or_default(), GOOD));
            canvas.paragraph(area, waiting(jobs, JobSlot::Odds), FAINT);
            return;
        };
        canvas.line(
            heading,
            match score.zip(name) {
                Some((score, name)) => {
                    let total = if heading.width > 60 {
                        format!("{} ", grouped(odds.total()))
                    } else {
                        String::new()
                    };
                    vec![
                        span(name, GOOD),
                        span(
                            format!(
                                " · beats {} of {total}hands",
                                percent(odds.hands_below(score), odds.total())
                            ),
                            PLAIN,
                        ),
                    ]
                }
                None => vec![
                    span("How it can end", STRONG),
                    span(format!(" · {}", counted(odds.total(), "way")), PLAIN),
                ],
            },
        );
        let gap = u16::from(area.height > 14);
        cut_top(&mut area, gap);
        if is_numeric {
            let counts = (0..self.state.rules().results().len())
                .map(|result| odds.hands_with(result))
                .collect_vec();
            return chart::columns(canvas, area, &counts, result);
        }
        let order =
            (0..self.state.rules().results().len()).map(|row| rows.result(row)).collect_vec();
        let counts = order
            .iter()
            .map(|&result| (self.state.rules().results()[result], odds.hands_with(result)))
            .collect_vec();
        chart::bars(canvas, area, &counts, order.iter().position(|&listed| Some(listed) == result));
    }

    /// Six cribbage cards have no score yet, but each keep has one for every starter.
    fn draw_wrong_size(&self, canvas: &mut Canvas, mut area: Rect) {
        let kept = self.selected_cards();
        let starters = Card::deck().filter(|card| !self.state.cards.contains(card));
        let scores: Result<Vec<_>, _> = starters
            .map(|starter| self.state.rules().score_hand(&[&kept[..], &[starter]].concat()))
            .collect();
        match scores {
            Ok(scores) if self.state.rules().advises_on(self.state.cards.len()) => {
                canvas.flow(
                    &mut area,
                    &format!("This keep's points over {}", counted(scores.len(), "starter")),
                    STRONG,
                );
                let mut counts = vec![0; self.state.rules().results().len()];
                scores.iter().for_each(|score| counts[score.result()] += 1);
                chart::columns(canvas, area, &counts, None);
            }
            _ => _ = canvas.paragraph(area, &self.what_is_missing(), PLAIN),
        }
    }

    /// Why the hand has no score.
    pub(super) fn what_is_missing(&self) -> String {
        let (takes, sizes) = (self.state.rules().takes(), self.state.rules().sizes());
        let advises = self.state.rules().advises_on(self.state.size);
        match self.state.to_pick() {
            more @ 1.. if advises || sizes.contains(&self.state.size) => format!(
                "Pick {} in the Hand pane, or deal with r there.",
                counted(more, "more card")
            ),
            _ if self.state.size < *sizes.start() => format!(
                "{takes}: press + in the Hand pane and pick {} more.",
                sizes.start() - self.state.cards.len()
            ),
            _ => format!(
                "{takes}, not {}: press - in the Hand pane, or m for another game.",
                self.state.size
            ),
        }
    }
}
