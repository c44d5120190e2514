//! Draws the hand: the cards, the deck grid and the chart.

use itertools::Itertools;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::HandPane;
use super::list::pick_more;
use crate::cards::advice::Chart;
use crate::cards::{CardSet, Score};
use crate::io::show::{counted, percent};
use crate::query::cards::{ChoiceRows, OddsRows};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::theme::{FAINT, GOOD, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, fan, names_only};
use crate::tui::widgets::{Canvas, chart, cut_left, cut_top, first_fitting, span, waiting};
use crate::tui::workspace::HandView;

impl HandPane<'_> {
    pub(super) fn draw_hand(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let state = &self.state;
        let (game, title) =
            (self.game(), format!("Hand · {} of {}", state.cards.len(), state.size));
        let caption = match state.to_pick() {
            0 => self.hands.position("hand", area.width - 4),
            more => format!("{} to pick", counted(more, "card")),
        };
        let mut inner = self.draw_lines(canvas, area, [&title, &caption], 6, jobs);

        // Every bar gets its row first. The heading and the cards share what is left.
        let has_bars = !game.info().counts_points && game.sizes().contains(&state.size);
        let chart = if has_bars { game.results() as u16 } else { 6 };
        let free = inner.height.saturating_sub(chart + 4);
        let heading = match free {
            0..=1 => 0,
            _ if free < 5 || inner.width >= 72 => 1,
            _ => 2,
        };
        let spare = free - heading;
        let cards = if spare > 6 { (spare - 1).min(8) } else { spare.max((chart < 13).into()) };
        let gaps = spare.saturating_sub(cards);
        let mut top = cut_top(&mut inner, cards);
        cut_top(&mut inner, u16::from(gaps > 1));
        let grid = cut_top(&mut inner, if gaps >= chart + 9 { 7 } else { 4 });
        self.draw_deck(canvas, grid, &state.cards, CardSet::NONE);
        cut_top(&mut inner, u16::from(gaps > 0));

        let score = game.result_of(&state.own_deal()).ok().filter(|_| state.to_pick() == 0);
        let outlook = self.outlook(score, jobs);
        if heading == 0 {
            names_only(
                canvas,
                cut_left(&mut top, 3 * state.size as u16 + 1),
                &self.places(state.size),
            );
        } else {
            fan(canvas, top, &self.places(state.size));
            let height = if outlook.is_ok() { heading } else { u16::from(score.is_some()) };
            top = cut_top(&mut inner, height);
        }
        // A hand that pays nothing before the draw is not yet lost.
        let is_to_draw = state.chart_view() == HandView::Return;
        let score = score.filter(|score| !is_to_draw || score.result() > 0);
        let phrases = score.map_or(Vec::new(), |score| game.phrases(score));
        draw_heading(canvas, top, &phrases, outlook.as_ref().map_or(&[], |chart| &chart.0));
        let gap = u16::from(inner.height > 14);
        cut_top(&mut inner, gap);
        match outlook {
            Ok((_, chart)) => chart::outcomes(canvas, inner, &chart),
            Err(text) => {
                let style = if text == waiting(jobs, JobSlot::Odds) { FAINT } else { PLAIN };
                canvas.paragraph(inner, &text, style);
            }
        }
    }

    /// The places of a hand of `size` cards, with those of the cursor's row raised.
    pub(super) fn places(&self, size: usize) -> Vec<CardPlace> {
        let (game, faces, mut raised) = (self.game(), self.faces(), self.selected_cards());
        let has_roles = !self.state.own.is_on && game.sizes().contains(&size);
        let shared = game.info().shared.filter(|_| has_roles);
        let place = |at: usize| {
            // Of two copies of a card, only as many are raised as the row has.
            let found = raised.iter().position(|other| Some(other) == faces.get(at));
            CardPlace {
                card: faces.get(at).cloned(),
                raised: found.map(|at| raised.swap_remove(at)).is_some(),
                role: shared.filter(|shared| at >= shared.after).map(|shared| shared.names),
            }
        };
        (0..size).map(place).collect()
    }

    /// A chart of where the selected choice leads, or else of how the hand compares or can end,
    /// with its captions, the fullest first. The error is what to say instead.
    fn outlook(&self, score: Option<Score>, jobs: &Jobs) -> Result<(Vec<String>, Chart), String> {
        if let Some(choice) =
            self.selected_choice().filter(|_| self.list.ready_as::<ChoiceRows>().is_some())
        {
            let (text, chart) = choice.outlook.clone();
            return chart.map(|chart| (vec![text.clone()], chart)).ok_or(text);
        } else if self.state.view() == HandView::Keep && self.state.spec(HandView::Keep).is_ok() {
            return Err(waiting(jobs, super::SLOT).into());
        } else if !self.game().sizes().contains(&self.state.size) {
            return Err(self.what_is_missing());
        }
        let Some(OddsRows { data: Some((odds, by_result)), .. }) = self.chart.ready_as() else {
            let why = self.why_no_chart().ok_or_else(|| waiting(jobs, JobSlot::Odds))?;
            // The advice after a message's colon is for the command line, so leave it out.
            return Err(format!("No chart: {}.", why.split(':').next().unwrap_or_default()));
        };
        let total: u64 = by_result.iter().sum();
        let captions = match score {
            Some(score) => {
                let beats = format!("beats {}", percent(odds.hands_below(score), total));
                vec![
                    format!("{beats} of all {}-card hands", self.state.size),
                    format!("{beats} of hands"),
                    beats,
                ]
            }
            None => vec![format!("How it can end · {}", counted(total, "way"))],
        };
        Ok((captions, self.game().chart(by_result, score.map(Score::result))))
    }

    /// Why the hand has no score.
    pub(super) fn what_is_missing(&self) -> String {
        let (state, takes, sizes) = (&self.state, self.game().takes(), self.game().sizes());
        match state.to_pick() {
            _ if state.own_deal().range().is_some() => {
                "A range has no one score: the view odds shows how it can end.".to_owned()
            }
            _ if state.showdown().is_some() => {
                format!("{takes}: fill those rows in the Hand pane.")
            }
            more @ 1.. if self.game().accepts(state.size) => pick_more(more),
            _ if state.size < *sizes.start() => format!(
                "{takes}: press + in the Hand pane and pick {} more.",
                sizes.start() - state.cards.len()
            ),
            _ => format!(
                "{takes}, not {}: press - in the Hand pane, or choose another game.",
                state.size
            ),
        }
    }
}

/// Draws the hand's result and the chart's caption on one or two lines, in the fullest wordings
/// that fit.
pub(super) fn draw_heading(
    canvas: &mut Canvas,
    mut area: Rect,
    phrases: &[String],
    captions: &[String],
) {
    let width = usize::from(area.width);
    let fitting = |texts| first_fitting(texts, width).unwrap_or_default().to_owned();
    let caption = |text: String| span(text, if phrases.is_empty() { STRONG } else { PLAIN });
    let mut both = phrases.iter().cartesian_product(captions);
    let both = both.find(|(phrase, caption)| phrase.width() + 3 + caption.len() <= width);
    match both {
        _ if area.height > 1 => {
            canvas.line(cut_top(&mut area, 1), span(fitting(phrases), GOOD));
            canvas.line(area, caption(fitting(captions)));
        }
        Some((phrase, text)) => {
            canvas.line(area, vec![span(phrase, GOOD), caption(format!(" · {text}"))])
        }
        None if captions.is_empty() => canvas.line(area, span(fitting(phrases), GOOD)),
        None => canvas.line(area, caption(fitting(captions))),
    }
}
