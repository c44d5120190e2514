//! Draws the list beside the hand: its subsets, its score, what to keep, or the odds.

use std::time::Instant;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{HandPane, SLOT};
use crate::cards::Card;
use crate::generate::binomial;
use crate::io::ratio::big_percent;
use crate::io::show::{counted, fitted, grouped};
use crate::query::Cell;
use crate::query::items::choose_formula;
use crate::tui::commands::Command;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::panes::rules;
use crate::tui::theme::{CURSOR, FAINT, PLAIN};
use crate::tui::widgets::cards::{CardPlace, fan};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_top, waiting};
use crate::tui::workspace::HandView;

impl HandPane {
    /// The cards that the cursor's row is about, if any.
    pub(super) fn selected_cards(&self) -> Vec<Card> {
        match self.list.current_cells().into_iter().next() {
            Some(Cell::Cards(cards)) => cards,
            _ => Vec::new(),
        }
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        canvas.clickable(area, Click::Run(Command::SubsetsPane));
        let (view, list) = (self.state.view(), &self.list);
        let title = match (view, self.state.subsets().size) {
            (HandView::Subsets, Some(size)) => {
                format!("Subsets · {size} of {}", self.state.cards.len())
            }
            (HandView::Subsets, None) => "Subsets · every size".to_owned(),
            (HandView::Score, _) => "Subsets · the score".to_owned(),
            (HandView::Keep, _) => "Subsets · what to keep".to_owned(),
            (HandView::Odds, _) => "Subsets · the odds".to_owned(),
        };
        let mut inner = canvas.panel(area, &title, !self.on_hand);
        self.draw_rules(canvas, &mut inner, jobs);
        if list.current().is_none() {
            canvas.paragraph(inner, &self.why_empty(jobs), PLAIN);
            return;
        }
        canvas.caption(inner, &list.position("row", inner.width));
        self.notes(jobs, canvas.now)
            .iter()
            .rev()
            .for_each(|note| canvas.footnote(&mut inner, note, FAINT));

        // A short list leaves room to show its row as cards.
        if list.len() + 9u32 <= inner.height.into() {
            let raised = |card| CardPlace { card: Some(card), raised: true, starter: false };
            fan(
                canvas,
                cut_bottom(&mut inner, 8),
                &self.selected_cards().into_iter().map(raised).collect_vec(),
            );
        }
        let focused = !self.on_hand && self.pointed_rule().is_none();
        let look = Look { focused, stars: view != HandView::Odds, ..Look::default() };
        table::draw(canvas, inner, list, &look);
    }

    /// Takes their lines off the top of `area`. Where they are many, those up to the cursor's.
    fn draw_rules(&self, canvas: &mut Canvas, area: &mut Rect, jobs: &Jobs) {
        let (all, figures) = (self.shown_rules(), self.counting.figures(jobs, canvas.now));
        let room = all.len().min(usize::from(area.height) / 3);
        let first = self.pointed_rule().map_or(0, |at| (at + 1).saturating_sub(room));
        let applying = all.iter().map(|rule| self.state.applies(rule)).collect_vec();
        for (at, rule) in all.iter().enumerate().skip(first).take(room) {
            let effect = match applying[at] {
                true => Ok(applying[..at].iter().filter(|&&applies| applies).count()),
                false => Err(if rule.on { "not this hand" } else { "off" }),
            };
            let row = cut_top(area, 1);
            canvas.line(row, rules::line(rule, effect, figures, row.width.into()));
            canvas.clickable(row, Click::Rule(at));
            if self.pointed_rule() == Some(at) {
                canvas.restyle(row, CURSOR);
            }
        }
        canvas.rule(cut_top(area, u16::from(room > 0)));
    }

    fn notes(&self, jobs: &Jobs, now: Instant) -> Vec<String> {
        let (options, cards) = (self.state.subsets(), self.state.cards.len());
        match self.state.view() {
            HandView::Subsets => {
                let scoring = self
                    .list
                    .rows()
                    .and_then(|rows| rows.source().known_len().map(grouped))
                    .unwrap_or_default();
                let state = match (options.sorted, options.only_scoring) {
                    _ if options.scorable(cards).is_none() => {
                        Some("too long to score at once: sorting is off".to_owned())
                    }
                    (true, true) => Some(format!("the {scoring} that score, best first")),
                    (false, true) => Some(format!("only the {scoring} that score")),
                    (true, false) => Some("best first".to_owned()),
                    (false, false) => None,
                };
                let formula = match options.size {
                    Some(size) => format!(
                        "{} = {}",
                        choose_formula(cards, size),
                        grouped(binomial(cards, size))
                    ),
                    None => format!("2^{cards}-1 = {}", grouped((1u64 << cards) - 1)),
                };
                let figures =
                    self.counting.figures(jobs, now).filter(|figures| !figures.removed.is_empty());
                let passing =
                    figures.and_then(|figures| figures.chance.as_ref()).map(|(kept, all)| {
                        format!(
                            "{} of {} pass · {}",
                            fitted(kept, 9),
                            fitted(all, 9),
                            big_percent(kept, all)
                        )
                    });
                state.into_iter().chain([passing.unwrap_or(formula)]).collect()
            }
            HandView::Keep => {
                self.state.rules().advice().iter().map(|advice| advice.meaning.to_owned()).collect()
            }
            HandView::Odds | HandView::Score => vec!["On tab 2, Y copies it all".to_owned()],
        }
    }

    fn why_empty(&self, jobs: &Jobs) -> String {
        let (state, game) = (&self.state, self.state.rules());
        let size = state.subsets().size.unwrap_or(1);
        let is_awaited =
            self.list.rows().is_none() && state.list(state.view(), state.order).is_some();
        match (state.view(), game.advice()) {
            (HandView::Odds, _) if is_awaited => waiting(jobs, JobSlot::Odds).to_owned(),
            _ if is_awaited => waiting(jobs, SLOT).to_owned(),
            (HandView::Keep, None) => {
                format!(
                    "{} has nothing to discard: m changes the game, and a goes back.",
                    game.name()
                )
            }
            (HandView::Keep, Some(advice)) if advice.hand_size != state.size => format!(
                "Advice takes {}: change the size with + and - in the Hand pane.",
                counted(advice.hand_size, "card")
            ),
            (HandView::Subsets, _) if size > state.cards.len() => format!(
                "No subset of {size} in {}: pick more cards, or press - here.",
                counted(state.cards.len(), "card")
            ),
            (HandView::Subsets, _) if state.subset_rules.iter().any(|rule| state.applies(rule)) => {
                let scoring = if state.subsets().only_scoring {
                    " and scores: f shows those that do not score, and"
                } else {
                    ":"
                };
                format!("No subset passes the rules{scoring} Space on a rule turns it off.")
            }
            (HandView::Subsets, _) if game.score_hand(&state.cards).is_ok() => {
                "Nothing scores: f shows every subset.".to_owned()
            }
            _ => self.what_is_missing(),
        }
    }
}
