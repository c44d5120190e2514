//! Draws the list beside the hand: its subsets, its score, what to keep, the odds or the next card.

use std::time::Instant;

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{HandPane, SLOT};
use crate::cards::Card;
use crate::generate::binomial;
use crate::io::ratio::big_percent;
use crate::io::show::{counted, fitted, grouped};
use crate::items::choose_formula;
use crate::query::Cell;
use crate::query::cards::{ChoiceRows, EquityRows, NextCards};
use crate::tui::commands::Command;
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, fan};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, Click, cut_bottom, cut_top, span, spread, waiting};
use crate::tui::workspace::HandView;

impl HandPane<'_> {
    /// The cards that the cursor's row is about, if any.
    pub(super) fn selected_cards(&self) -> Vec<Card> {
        let choice = self.list.rows_as::<ChoiceRows>().zip(self.list.current());
        match (choice, self.list.current_cells().into_iter().next()) {
            (Some((choices, row)), _) => choices.choice(row).kept.clone(),
            (_, Some(Cell::Cards(cards))) => cards,
            _ => Vec::new(),
        }
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        canvas.clickable(area, Click::Run(Command::SubsetsPane));
        let (view, list) = (self.state.view(), &self.list);
        let cards = self.state.own_deal().cards().len();
        let title = match (view, self.state.subsets().size) {
            (HandView::Subsets, Some(size)) if size > cards => {
                format!("Subsets · {} each", counted(size, "card"))
            }
            (HandView::Subsets, Some(size)) => format!("Subsets · {size} of {cards}"),
            (HandView::Return, _) => "Subsets · the machine's return".to_owned(),
            (HandView::Equity, _) => "Subsets · wins and ties".to_owned(),
            (HandView::NextCard, _) => "Subsets · the next card".to_owned(),
            (HandView::Subsets, None) => "Subsets · every size".to_owned(),
            (HandView::Score, _) => "Subsets · the score".to_owned(),
            (HandView::Keep, _) => format!(
                "Subsets · {}",
                self.game().advice().map_or("what to keep", |advice| advice.question)
            ),
            (HandView::Odds, _) => "Subsets · the odds".to_owned(),
        };
        let mut inner = canvas.panel(area, &title, !self.on_hand());
        let (rules, most) = (self.form(), inner.height / 3);
        let mut above = cut_top(&mut inner, most.min(rules.len() as u16));
        canvas.rule(cut_top(&mut inner, above.height.min(1)));
        rules.draw(canvas, &mut above, jobs, &[]);
        if list.current().is_none() {
            canvas.paragraph(inner, &self.why_empty(jobs), PLAIN);
            return;
        }
        canvas.caption(inner, &list.position("row", inner.width));
        self.notes(jobs, canvas.now)
            .iter()
            .rev()
            .for_each(|note| canvas.footnote(&mut inner, note, FAINT));

        let has_scores = matches!(view, HandView::Subsets | HandView::Score);
        if has_scores {
            self.name_in_full(canvas, &mut inner);
        } else if let Some(table) = self.game().pays().filter(|_| view == HandView::Return) {
            let mut below = inner;
            inner = cut_top(&mut below, 2);
            for result in (1..table.results()).rev() {
                let [name, pay] = [table.result_name(result).into(), table.pay(result).to_string()];
                canvas.line(
                    cut_top(&mut below, 1),
                    spread(span(name, PLAIN), span(pay, STRONG), below.width.min(32).into()),
                );
            }
        }
        // A short list leaves room to show its row as cards.
        let selected = self.selected_cards();
        if list.len() + 9u32 + u32::from(!has_scores) <= inner.height.into()
            && view != HandView::NextCard
            && !selected.is_empty()
        {
            let raised = |card| CardPlace { card: Some(card), raised: true, role: None };
            fan(canvas, cut_bottom(&mut inner, 8), &selected.into_iter().map(raised).collect_vec());
        }
        let focused = !self.on_hand() && self.pointed_rule().is_none();
        let (header, stars) = (
            !has_scores && !matches!(view, HandView::Odds | HandView::Return),
            has_scores || view == HandView::Keep,
        );
        let look = Look { focused, header, stars, ..Look::default() };
        table::draw(canvas, inner, list, &look);
    }

    /// If the column of scores is too narrow, shows the cursor's score in full on a line taken off
    /// the bottom of `area`.
    fn name_in_full(&self, canvas: &mut Canvas, area: &mut Rect) {
        let columns = self.list.rows().map(|rows| rows.columns()).unwrap_or_default();
        let wanted: usize = columns.iter().map(|column| column.width + 1).sum();
        if let [_, score] = &self.list.current_cells()[..]
            && columns[1].width > 0
            && wanted + usize::from(self.list.gutter()) > area.width.into()
        {
            canvas.line(cut_bottom(area, 1), span(table::in_full(score), PLAIN));
        }
    }

    fn notes(&self, jobs: &Jobs, now: Instant) -> Vec<String> {
        let (options, cards) = (self.state.subsets(), self.state.own_deal().cards().len());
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
                let counts =
                    self.counting.count.as_ref().zip(figures.and_then(|all| all.of.as_ref()));
                let passing = counts.map(|(kept, all)| {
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
                let returned =
                    self.chart.ready().ok().filter(|_| self.state.chart_view() == HandView::Return);
                let returned = returned.map(|list| {
                    format!("best play returns {}", table::in_full(&list.rows.cells(&[0])[1]))
                });
                let otherwise =
                    self.list.ready_as::<ChoiceRows>().and_then(|rows| rows.otherwise.clone());
                let meaning = self.game().advice().map(|advice| advice.meaning);
                [otherwise, meaning, returned].into_iter().flatten().collect()
            }
            HandView::Return => self
                .game()
                .pays()
                .iter()
                .map(|table| format!("with best play; {}", table.proviso()))
                .collect(),
            HandView::NextCard => self.list.rows_as().map(NextCards::summary).into_iter().collect(),
            HandView::Equity => {
                let basis =
                    self.list.rows_as::<EquityRows>().filter(|rows| rows.equity.is_estimate);
                let next = (self.state.deal.board.len() < 3)
                    .then(|| "Add a flop to see each next card".into());
                basis.map(EquityRows::basis).into_iter().chain(next).collect()
            }
            HandView::Odds | HandView::Score => {
                vec!["On tab 2, Y copies it all".to_owned()]
            }
        }
    }

    fn why_empty(&self, jobs: &Jobs) -> String {
        let (state, game) = (&self.state, self.state.rules());
        let (size, cards) = (state.subsets().size.unwrap_or(1), state.own_deal().cards().len());
        let fault = state.spec(state.view()).err().map(|error| error.to_string());
        let is_awaited = self.list.rows().is_none() && fault.is_none();
        let is_after_chart = is_awaited && self.list_needs_chart() && jobs.get(SLOT).is_none();
        match (state.view(), game.advice()) {
            _ if is_after_chart => {
                self.why_no_chart().unwrap_or_else(|| waiting(jobs, JobSlot::Odds).into())
            }
            _ if is_awaited => waiting(jobs, SLOT).to_owned(),
            (HandView::Return, _) => {
                format!("{} has no pay table: m changes the game, and R goes back.", game.name())
            }
            (HandView::Equity | HandView::NextCard, _) => fault.unwrap_or_default(),
            (HandView::Odds, _)
                if game.sizes().contains(&state.size) || state.showdown().is_some() =>
            {
                fault.unwrap_or_default()
            }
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
            (HandView::Subsets, _) if size > cards => format!(
                "No subset of {size} in {}: pick more cards, or press - here.",
                counted(cards, "card")
            ),
            (HandView::Subsets, _) if state.subset_rules.iter().any(|rule| state.applies(rule)) => {
                let scoring = if state.subsets().only_scoring {
                    " and scores: f shows those that do not score, and"
                } else {
                    ":"
                };
                format!("No subset passes the rules{scoring} Space on a rule turns it off.")
            }
            (HandView::Subsets, _) if game.result_of(&state.own_deal()).is_ok() => {
                "Nothing scores: f shows every subset.".to_owned()
            }
            _ => self.what_is_missing(),
        }
    }
}
