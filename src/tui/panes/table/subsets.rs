//! Draws the Subsets pane for a hand: its subsets, its score, what to keep, or the odds.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::hand::waiting;
use super::{Table, View};
use crate::cards::{Card, Hand};
use crate::generate::binomial;
use crate::io::show::{counted, grouped};
use crate::query::items::choose_formula;
use crate::tui::jobs::{Jobs, Slot};
use crate::tui::keys::Action;
use crate::tui::theme::{FAINT, GOOD, PLAIN};
use crate::tui::widgets::cards::{Place, fan, words};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_bottom, span};

fn parts_of(list: &ListView, row: &[usize]) -> Vec<String> {
    let mut parts = Vec::new();
    list.rows().items(row, &mut |part| parts.push(part.to_owned()));
    parts
}

impl Table {
    /// The cards that a row is about, if any.
    fn cards_of(&self, list: &ListView, row: &[usize]) -> Vec<Card> {
        match self.view() {
            View::Subsets => self.hand.pick(&self.subsets.places(row)),
            _ => Hand::parse(&parts_of(list, row)[0]).map_or(Vec::new(), |cards| cards.to_vec()),
        }
    }

    pub(super) fn selected_cards(&self) -> Vec<Card> {
        self.list
            .as_ref()
            .and_then(|list| Some(self.cards_of(list, list.current()?)))
            .unwrap_or_default()
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        canvas.clickable(area, Action::Focus(1));
        let title = match (self.view(), self.sifting().size) {
            (View::Subsets, Some(size)) => format!("Subsets · {size} of {}", self.hand.len()),
            (View::Subsets, None) => "Subsets · every size".to_owned(),
            (View::Score, _) => "Subsets · the score".to_owned(),
            (View::Keep, _) => "Subsets · what to keep".to_owned(),
            (View::Odds, _) => "Subsets · the odds".to_owned(),
        };
        let mut inner = canvas.panel(area, &title, !self.on_hand);
        let Some(list) = self.list.as_ref().filter(|list| list.current().is_some()) else {
            canvas.paragraph(inner, &self.why_empty(jobs), PLAIN);
            return;
        };
        canvas.caption(inner, &list.position("row", inner.width));
        self.notes(list).iter().rev().for_each(|note| canvas.footnote(&mut inner, note, FAINT));

        // A short list leaves room to show its row as cards.
        if list.len() + 9u32 <= inner.height.into() {
            let places = self.selected_cards().into_iter().map(|card| Place {
                card: Some(card),
                raised: true,
                starter: false,
            });
            fan(canvas, cut_bottom(&mut inner, 8), &places.collect_vec());
        }
        list.draw(canvas, inner, !self.on_hand, |row, width| self.spell(list, row, width));
    }

    fn spell(&self, list: &ListView, row: &[usize], width: usize) -> Vec<Span<'static>> {
        let (text, is_best, column) = match self.view() {
            View::Subsets => {
                let (text, is_best) = self.subsets.rating(row).unwrap_or_default();
                (text, is_best, self.sifting().size.unwrap_or(self.hand.len()))
            }
            View::Odds => {
                let parts = parts_of(list, row);
                let name = if width > 38 {
                    format!("{:16}{:>11}", parts[0], grouped(&parts[1]))
                } else {
                    format!("{:16}", parts[0])
                };
                return vec![span(format!("{name}{:>9}", parts[2]), PLAIN)];
            }
            View::Score if row == [0] => return vec![span(&parts_of(list, row)[0], GOOD)],
            View::Score => (
                parts_of(list, row).swap_remove(1),
                false,
                self.game.subset_size().unwrap_or(self.hand.len()),
            ),
            View::Keep => {
                let keeps = self.keeps().map_or(&[][..], |keeps| keeps);
                let is_best = keeps.get(row[0]).is_some_and(|keep| {
                    keep.total * keeps[0].outcomes == keeps[0].total * keep.outcomes
                });
                (format!("{:>6}", parts_of(list, row)[1]), is_best, 5)
            }
        };
        let cards = self.cards_of(list, row);
        let ending = span(
            format!("{}{text}", if is_best { "★" } else { " " }),
            if is_best { GOOD } else { PLAIN },
        );
        // The score matters more than spaces between the cards, or than the last of a long row.
        let room = width.saturating_sub(match self.view() {
            _ if text.is_empty() => 0,
            View::Keep => ending.width(),
            _ => (self.subsets.longest_result + 1).max(ending.width()).max(10),
        });
        let pitch = if column * 3 <= room { 3 } else { 2 };
        let most = (room / pitch).max(5);
        let mut spans = match cards.len() {
            0 => vec![span("none", FAINT)],
            count if count > most => {
                [words(&cards[..most - 1], pitch), vec![span("…", FAINT)]].concat()
            }
            _ => words(&cards, pitch),
        };
        let used: usize = spans.iter().map(Span::width).sum();
        spans.push(span(" ".repeat((column.min(most) * pitch).saturating_sub(used)), PLAIN));
        spans.extend((!text.is_empty()).then_some(ending));
        spans
    }

    fn notes(&self, list: &ListView) -> Vec<String> {
        let (sifting, cards) = (self.sifting(), self.hand.len());
        match self.view() {
            View::Subsets => {
                let state = match (sifting.sorted, sifting.only_scoring) {
                    _ if self.subsets.is_too_long() => {
                        Some("too long to score at once: sorting is off".to_owned())
                    }
                    (true, true) => {
                        Some(format!("the {} that score, best first", grouped(list.len())))
                    }
                    (false, true) => Some(format!("only the {} that score", grouped(list.len()))),
                    (true, false) => Some("best first".to_owned()),
                    (false, false) => None,
                };
                let formula = match sifting.size {
                    Some(size) => format!(
                        "{} = {}",
                        choose_formula(cards, size),
                        grouped(binomial(cards, size))
                    ),
                    None => format!("2^{cards}-1 = {}", grouped((1u64 << cards) - 1)),
                };
                state.into_iter().chain([formula]).collect()
            }
            View::Keep => {
                self.game.advice().iter().map(|advice| advice.meaning.to_owned()).collect()
            }
            View::Odds | View::Score => vec!["Y copies it all, and w writes it".to_owned()],
        }
    }

    fn why_empty(&self, jobs: &Jobs) -> String {
        let size = self.sifting().size.unwrap_or(1);
        match (self.view(), self.game.advice()) {
            (View::Odds, _) if self.game.sizes().contains(&self.size) => {
                waiting(jobs, Slot::Odds).to_owned()
            }
            (View::Keep, _) if self.can_advise() => waiting(jobs, Slot::Advice).to_owned(),
            (View::Keep, None) => format!(
                "{} has nothing to discard: m changes the game, and a goes back.",
                self.game.name()
            ),
            (View::Keep, Some(advice)) if advice.hand_size != self.size => {
                format!(
                    "Advice takes {}: change the size with + and - in the Hand pane.",
                    counted(advice.hand_size, "card")
                )
            }
            (View::Subsets, _) if size > self.hand.len() => {
                format!(
                    "No subset of {size} in {}: pick more cards, or press - here.",
                    counted(self.hand.len(), "card")
                )
            }
            (View::Subsets, _) if self.game.score_hand(&self.hand).is_ok() => {
                "Nothing scores: f shows every subset.".to_owned()
            }
            _ => self.what_is_missing(),
        }
    }
}
