//! Draws the list beside the hand: its subsets, its score, what to keep, the odds or the next card.

use std::time::Instant;

use itertools::Itertools;
use num_traits::ToPrimitive;
use ratatui::layout::Rect;

use super::{HandPane, SLOT};
use crate::card::Face;
use crate::cards::advice::Choice;
use crate::generate::{BigUint, binomial};
use crate::io::ratio::big_percent;
use crate::io::show::{counted, fitted, grouped};
use crate::items::choose_formula;
use crate::query::cards::{ChoiceRows, EquityRows, NextCards};
use crate::query::{Cell, Report};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{FAINT, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, fan};
use crate::tui::widgets::table::{self, Look};
use crate::tui::widgets::{Canvas, cut_bottom, cut_top, span, spread, tiles, waiting};
use crate::tui::workspace::HandView;

pub(super) const NOTHING_SCORES: &str = "Nothing scores: the line Show lists every subset.";

/// `also` is what else a subset must do.
pub(super) fn none_passes(also: &str) -> String {
    format!("No subset passes the rules{also}. On a rule's line, x removes it.")
}

pub(super) fn pick_more(more: usize) -> String {
    format!("Pick {} in the Hand pane, or deal with r there.", counted(more, "more card"))
}

impl HandPane<'_> {
    /// The cards that the cursor's row is about, if any.
    pub(super) fn selected_cards(&self) -> Vec<Face> {
        match (self.selected_choice(), self.list.current_cells().into_iter().next()) {
            (Some(choice), _) => choice.kept.iter().copied().map_into().collect(),
            (_, Some(Cell::Cards(cards))) => cards,
            _ => Vec::new(),
        }
    }

    pub(super) fn selected_choice(&self) -> Option<&Choice> {
        Some(&self.list.rows_as::<ChoiceRows>()?.data.ranked[self.list.current()?[0]])
    }

    pub(super) fn draw_list(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let (view, list) = (self.state.view(), &self.list);
        let cards = self.faces().len();
        let title = match (view, self.state.subsets().size) {
            (HandView::Subsets, Some(size)) if size > cards => {
                &format!("{} each", counted(size, "card"))
            }
            (HandView::Subsets, Some(size)) => &format!("{size} of {cards}"),
            (HandView::Subsets, None) => &self.all_sizes(),
            (HandView::Return, _) => "the machine's return",
            (HandView::Equity, _) => "wins and ties",
            (HandView::NextCard, _) => "the next card",
            (HandView::Score, _) => "the score",
            (HandView::Keep, _) if self.state.own.is_on => "what to throw",
            (HandView::Keep, _) => self.game().advice().map_or("what to keep", |it| it.question),
            (HandView::Odds | HandView::Design, _) => "the odds",
        };
        let mut inner = canvas.side(area, &format!("Subsets · {title}"), false, !self.on_hand());
        if list.current().is_none() {
            canvas.paragraph(inner, &self.why_empty(jobs), PLAIN);
            return;
        }
        canvas.caption(inner, &list.position("row", inner.width));
        for note in self.notes(jobs, canvas.now).into_iter().flatten().rev() {
            canvas.footnote(&mut inner, &note, FAINT);
        }

        let has_scores = matches!(view, HandView::Subsets | HandView::Score);
        if has_scores {
            self.name_in_full(canvas, &mut inner);
        } else if let Some(table) = self.game().pays().filter(|_| view == HandView::Return) {
            let mut below = inner;
            inner = cut_top(&mut below, 2);
            for result in (1..table.results()).rev() {
                let name = span(table.result_name(result), PLAIN);
                let pay = span(table.pay(result).to_string(), STRONG);
                canvas.line(cut_top(&mut below, 1), spread(name, pay, below.width.min(32).into()));
            }
        }
        // A short list leaves room to show its row as cards, and a tall window many rows.
        let selected = self.selected_cards();
        let rows = list.len().to_u16().unwrap_or(u16::MAX);
        let spare = inner.height.saturating_sub(rows.saturating_add(1)).max(inner.height / 5 * 3);
        if has_scores && inner.height >= 30 {
            tiles::draw(canvas, cut_bottom(&mut inner, spare), list);
        } else if list.len() + 9u32 + u32::from(!has_scores) <= inner.height.into()
            && view != HandView::NextCard
            && !selected.is_empty()
        {
            let raised = |card| CardPlace::of(Some(card), true);
            fan(canvas, cut_bottom(&mut inner, 8), &selected.into_iter().map(raised).collect_vec());
        }
        let focused = !self.on_hand();
        let header = matches!(view, HandView::Keep | HandView::Equity | HandView::NextCard);
        let stars = has_scores || view == HandView::Keep;
        let look = Look { focused, header, stars, ..Look::default() };
        table::draw(canvas, inner, list, &look);
    }

    /// What is listed when the subsets have no one size.
    pub(super) fn all_sizes(&self) -> String {
        match self.state.own.design.subset_sizes().into_iter().minmax().into_option() {
            Some((least, most)) if self.state.own.is_on => format!("{least} to {most} cards"),
            _ => "every size".into(),
        }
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

    fn notes(&self, jobs: &Jobs, now: Instant) -> Vec<Option<String>> {
        let (list, game) = (&self.list, self.game());
        match self.state.view() {
            HandView::Subsets => vec![self.sorting_note(), Some(self.count_note(jobs, now))],
            _ if self.state.own.is_on => self.own_notes().into_iter().map(Some).collect(),
            HandView::Keep => {
                let returned =
                    self.chart.ready().ok().filter(|_| self.state.chart_view() == HandView::Return);
                let returned = returned.as_ref().map(|list| list.rows.cells(&[0]));
                vec![
                    list.ready_as::<ChoiceRows>().and_then(|rows| rows.data.if_switched.clone()),
                    game.advice().map(|advice| advice.meaning),
                    returned.map(|row| format!("best play returns {}", table::in_full(&row[1]))),
                ]
            }
            HandView::Return => {
                vec![game.pays().map(|table| format!("with best play; {}", table.proviso()))]
            }
            HandView::NextCard => {
                vec![list.rows_as::<Report<NextCards>>().map(|rows| rows.data.summary.clone())]
            }
            HandView::Equity => vec![
                list.rows_as::<EquityRows>().filter(|it| it.data.is_estimate).map(Report::basis),
                (self.state.deal.board.len() < 3)
                    .then(|| "Add a flop to see each next card".into()),
            ],
            HandView::Odds | HandView::Score | HandView::Design => Vec::new(),
        }
    }

    /// How the subsets are sorted or sifted, if they are.
    fn sorting_note(&self) -> Option<String> {
        let (options, cards) = (self.state.subsets(), self.faces().len());
        let scoring = self.list.rows().and_then(|rows| rows.source().known_len().map(grouped));
        let scoring = scoring.unwrap_or_default();
        Some(match (options.sorted, options.only_scoring) {
            _ if options.scorable(cards).is_none() => {
                "too long to score at once: sorting is off".into()
            }
            (true, true) => format!("the {scoring} that score, best first"),
            (false, true) => format!("only the {scoring} that score"),
            (true, false) => "best first".into(),
            (false, false) => return None,
        })
    }

    /// How many subsets pass the rules, or else how many there are.
    fn count_note(&self, jobs: &Jobs, now: Instant) -> String {
        let figures = self.counting.figures(jobs, now).filter(|all| !all.removed.is_empty());
        if let Some((kept, all)) =
            self.counting.count.as_ref().zip(figures.and_then(|all| all.of.as_ref()))
        {
            let share = big_percent(kept, all);
            return format!("{} of {} pass · {share}", fitted(kept, 9), fitted(all, 9));
        }
        let cards = self.faces().len();
        match self.state.subsets().size {
            Some(k) => format!("{} = {}", choose_formula(cards, k), grouped(binomial(cards, k))),
            None if self.state.own.is_on => {
                let sizes = self.state.own.design.subset_sizes().into_iter();
                format!(
                    "{} in all",
                    counted(sizes.map(|k| binomial(cards, k)).sum::<BigUint>(), "subset")
                )
            }
            None => format!("2^{cards}-1 = {}", grouped((1u64 << cards) - 1)),
        }
    }

    pub(super) fn why_chart_is_missing(&self, jobs: &Jobs) -> String {
        self.why_no_chart().unwrap_or_else(|| waiting(jobs, JobSlot::Odds).into())
    }

    pub(super) fn why_empty(&self, jobs: &Jobs) -> String {
        if self.state.own.is_on {
            return self.why_own_is_empty(jobs);
        }
        let (state, game) = (&self.state, self.state.rules());
        let name = game.name();
        let (size, cards) = (state.subsets().size.unwrap_or(1), state.own_deal().cards().len());
        let fault = state.spec(state.view()).err().map(|error| error.to_string());
        let is_awaited = self.list.rows().is_none() && fault.is_none();
        let is_after_chart = is_awaited && self.list_needs_chart() && jobs.get(SLOT).is_none();
        match (state.view(), game.advice()) {
            _ if is_after_chart => self.why_chart_is_missing(jobs),
            _ if is_awaited => waiting(jobs, SLOT).to_owned(),
            (HandView::Return, _) => {
                format!("{name} has no pay table: Esc goes back.")
            }
            (HandView::Equity | HandView::NextCard, _) => fault.unwrap_or_default(),
            (HandView::Odds, _)
                if game.sizes().contains(&state.size) || state.showdown().is_some() =>
            {
                fault.unwrap_or_default()
            }
            (HandView::Keep, None) => {
                format!("{name} has nothing to discard: Esc goes back.")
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
                none_passes(if state.subsets().only_scoring { " and scores" } else { "" })
            }
            (HandView::Subsets, _) if game.result_of(&state.own_deal()).is_ok() => {
                NOTHING_SCORES.into()
            }
            _ => self.what_is_missing(),
        }
    }
}
