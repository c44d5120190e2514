//! Draws the hand of a person's own game: the cards, the deck's grid and the chart.

use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::HandPane;
use crate::game::{Game, Outcome};
use crate::io::show::{counted, fitted};
use crate::query::game::{Counted, CountedRows, ThrowRows};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::panes::hand::picker::draw_heading;
use crate::tui::theme::PLAIN;
use crate::tui::widgets::cards::fan;
use crate::tui::widgets::chart::{bars, columns_from};
use crate::tui::widgets::deck::{DeckGrid, Spot};
use crate::tui::widgets::{Canvas, cut_top};

/// Totals that are spread wider than this get bars, as most of their columns would be empty.
const MOST_COLUMNS: Outcome = 500;

impl HandPane<'_> {
    pub(in super::super) fn draw_own_hand(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let (held, more) = (self.held(), self.own_to_pick());
        let title = format!("Hand · {} of {}", held.len(), self.design().deal);
        let caption = if more > 0 {
            format!("{} to pick", counted(more, "card"))
        } else {
            self.whereabouts()
        };
        let mut inner = self.draw_lines(canvas, area, [&title, &caption], 6, jobs);
        self.draw_file_fault(canvas, &mut inner);
        let Some(game) = self.own_game() else { return canvas.waiting(inner, jobs, super::SLOT) };

        // The grid and the bars get their rows first, and the cards are as large as the rest allows.
        let grid = (game.deck.rows.len() as u16).min((inner.height * 2 / 5).max(3));
        let chart = if game.is_total() { 6 } else { game.design.hands.len() as u16 + 1 };
        let spare = inner.height.saturating_sub(grid + chart + 1);
        let cards = if spare > 6 { (spare - 2).min(8) } else { spare.max(1) };
        let gap = u16::from(spare >= cards + 2);
        fan(canvas, cut_top(&mut inner, cards), &self.places(game.design.deal));
        cut_top(&mut inner, gap);
        self.own_grid(game, &held).draw(canvas, cut_top(&mut inner, grid));
        cut_top(&mut inner, gap);
        self.draw_outlook(canvas, inner, jobs);
    }

    fn own_grid(&self, game: &Game, held: &[usize]) -> DeckGrid {
        let (deck, counts) = (&game.deck, held.iter().counts());
        let spot = |card: &usize| Spot {
            face: deck.face(*card).clone(),
            held: counts.get(card).copied().unwrap_or(0),
            is_taken: false,
        };
        DeckGrid {
            rows: deck.rows.iter().map(|row| row.iter().map(spot).collect()).collect(),
            most_held: deck.copies[..deck.joker()]
                .iter()
                .copied()
                .max()
                .unwrap_or(1)
                .min(game.design.deal),
            pointed: self.own_pointed(),
            is_lit: self.is_in_grid(),
        }
    }

    /// The odds that the chart shows, the outcome to mark, and its captions, the fullest first.
    fn own_outlook(&self) -> Option<(Counted, Option<Outcome>, Vec<String>)> {
        let game = self.own_game()?.clone();
        if let Some(rows) = self.list.ready_as::<ThrowRows>() {
            let odds = rows.data.ranked[self.list.current()?[0]].odds.clone();
            let draws = if odds.is_estimate { "random draw" } else { "draw" };
            let caption = format!("This throw's {}", counted(odds.deals(), draws));
            return Some((Counted { game, odds, remarks: Vec::new() }, None, vec![caption]));
        }
        let all = self.chart.ready_as::<CountedRows>()?.data.clone();
        let deals = all.odds.deals();
        let captions = match self.own.outcome {
            Some(outcome) => {
                let beats =
                    format!("beats {}", all.odds.percent(deals - all.odds.at_least(outcome)));
                vec![format!("{beats} of all deals"), beats]
            }
            None if all.odds.is_estimate => {
                vec![format!("How it can end · {}", all.basis()), all.basis()]
            }
            None => vec![format!("How it can end · {} ways", fitted(deals, 15))],
        };
        Some((all, self.own.outcome, captions))
    }

    fn draw_outlook(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        let phrase = |(game, outcome): (&Arc<Game>, Outcome)| match game.is_total() {
            true => format!("{outcome} {}", if outcome == 1 { "point" } else { "points" }),
            false => game.name_of(outcome),
        };
        let phrases = Vec::from_iter(self.own_game().zip(self.own.outcome).map(phrase));
        let outlook = self.own_outlook();
        draw_heading(
            canvas,
            cut_top(&mut area, 1),
            &phrases,
            outlook.as_ref().map_or(&[], |it| &it.2),
        );
        let Some((counted, outcome, _)) = outlook else {
            return match self.why_no_chart() {
                Some(why) => _ = canvas.paragraph(area, &format!("No chart: {why}."), PLAIN),
                None => canvas.waiting(area, jobs, JobSlot::Odds),
            };
        };
        let listed = counted.odds.listed(&counted.game);
        let (least, most) = (listed[listed.len() - 1].0.div_euclid(5) * 5, listed[0].0);
        if counted.game.is_total()
            && listed.len() > area.height.into()
            && most - least < MOST_COLUMNS
        {
            let deals = counted.odds.deals() as f64;
            let ways = |total| counted.odds.ways.get(&total).map_or(0.0, |&ways| ways as f64);
            let heights = (least..=most).map(|total| (ways(total) / deals * 1e9).ceil() as u64);
            let marked =
                outcome.filter(|it| (least..=most).contains(it)).map(|it| (it - least) as usize);
            return columns_from(least, canvas, area, &heights.collect_vec(), marked);
        }
        let marked = listed.iter().position(|row| Some(row.0) == outcome);
        bars(canvas, area, counted.scale(listed.len()), marked, |at| counted.bar(listed[at]));
    }
}
