//! Draws the hand: the cards, the deck grid and the chart.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::HandPane;
use crate::cards::advice::Spread;
use crate::cards::{CardSet, Score};
use crate::io::show::{counted, percent};
use crate::query::cards::{ChoiceRows, OddsRows};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::paths::file_name;
use crate::tui::theme::{FAINT, GOOD, PLAIN, STRONG};
use crate::tui::widgets::cards::{CardPlace, crowd, fan};
use crate::tui::widgets::{Canvas, chart, cut_left, cut_top, first_fitting, span, waiting};
use crate::tui::workspace::{HandView, PaneId};

/// What stands under the grid.
#[derive(Default)]
struct UnderGrid {
    /// Ways to say what the chart is, the fullest first.
    captions: Vec<String>,
    chart: Option<(Spread, Option<usize>)>,
    /// What is said where there is no chart.
    text: String,
}

impl HandPane<'_> {
    pub(super) fn draw_hand(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        let state = &self.state;
        // With its pay table at fault, the game's own title would name the usual table.
        let game = jobs
            .fault(PaneId::Hand)
            .map_or(self.game().title().into(), |_| self.game().name().to_owned());
        let title = format!("Hand · {} of {} · {game}", state.cards.len(), state.size);
        let mut inner = canvas.panel(area, &title, self.on_hand());
        canvas.caption(
            inner,
            &match state.to_pick() {
                0 => self.hands.position("hand", inner.width),
                more => format!("{} to pick", counted(more, "card")),
            },
        );

        if let Some(file) = jobs.fault(PaneId::Hand).and_then(|fault| fault.file.as_deref()) {
            canvas.faulty(&mut inner, &file_name(file), "b chooses");
        }

        // Every bar gets its row first. The heading and the cards share what is left.
        let has_bars = self.game().points(0).is_none() && self.game().sizes().contains(&state.size);
        let chart = if has_bars { self.game().results() as u16 } else { 6 };
        let free = inner.height.saturating_sub(chart + 4);
        let heading = match free {
            0..=1 => 0,
            _ if free < 5 || inner.width >= 72 => 1,
            _ => 2,
        };
        let spare = free - heading;
        let cards = if spare > 4 { (spare - 1).min(8) } else { spare.max(1) };
        let gaps = spare.saturating_sub(cards);
        let mut top = cut_top(&mut inner, cards);
        cut_top(&mut inner, u16::from(gaps > 1));
        let grid = cut_top(&mut inner, if gaps >= chart + 9 { 7 } else { 4 });
        self.draw_deck(canvas, grid, &state.cards, CardSet::NONE);
        cut_top(&mut inner, u16::from(gaps > 0));

        let score = self.game().result_of(&state.own_deal()).ok().filter(|_| state.to_pick() == 0);
        let UnderGrid { captions, chart, text } = self.outlook(score, jobs);
        if heading == 0 {
            crowd(canvas, cut_left(&mut top, 3 * state.size as u16 + 1), &self.places());
        } else {
            fan(canvas, top, &self.places());
            top = cut_top(
                &mut inner,
                if chart.is_some() { heading } else { u16::from(score.is_some()) },
            );
        }
        // A hand that pays nothing before the draw is not yet lost.
        let is_to_draw = state.chart_view() == HandView::Return;
        let score = score.filter(|score| !is_to_draw || score.result() > 0);
        let phrases = score.map_or(Vec::new(), |score| self.game().phrases(score));
        draw_heading(canvas, top, &phrases, &captions);
        let gap = u16::from(inner.height > 14);
        cut_top(&mut inner, gap);
        match chart {
            Some((spread, marked)) => chart::outcomes(canvas, inner, &spread, marked),
            None => {
                _ = canvas.paragraph(
                    inner,
                    &text,
                    if text == waiting(jobs, JobSlot::Odds) { FAINT } else { PLAIN },
                )
            }
        }
    }

    fn places(&self) -> Vec<CardPlace> {
        let raised = self.selected_cards();
        let shared =
            self.game().shared().filter(|_| self.game().sizes().contains(&self.state.size));
        let place = |at: usize| {
            let card = self.state.cards.get(at).copied();
            CardPlace {
                card,
                raised: card.is_some_and(|card| raised.contains(&card)),
                role: shared.filter(|shared| at >= shared.after).map(|shared| shared.names),
            }
        };
        (0..self.state.size).map(place).collect()
    }

    /// Where the selected choice leads, or else how the hand compares or can end.
    fn outlook(&self, score: Option<Score>, jobs: &Jobs) -> UnderGrid {
        let saying = |text: String| UnderGrid { text, ..UnderGrid::default() };
        let is_advised =
            self.state.view() == HandView::Keep && self.state.spec(HandView::Keep).is_ok();
        if let Some((choices, row)) = self.list.ready_as::<ChoiceRows>().zip(self.list.current()) {
            return match choices.choice(row).outlook.clone() {
                (text, None) => saying(text),
                (text, Some(spread)) => UnderGrid {
                    captions: vec![text],
                    chart: Some((spread, None)),
                    ..UnderGrid::default()
                },
            };
        } else if is_advised {
            return saying(waiting(jobs, super::SLOT).into());
        } else if !self.game().sizes().contains(&self.state.size) {
            return saying(self.what_is_missing());
        }
        let Some(OddsRows { counts: Some((odds, by_result)), .. }) = self.chart.ready_as() else {
            // The advice after a message's colon is for the command line, so leave it out.
            let why = self
                .why_no_chart()
                .map(|why| format!("No chart: {}.", why.split(':').next().unwrap_or_default()));
            return saying(why.unwrap_or_else(|| waiting(jobs, JobSlot::Odds).into()));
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
        let chart = Some(self.game().spread(by_result, score.map(Score::result)));
        UnderGrid { captions, chart, ..UnderGrid::default() }
    }

    /// Why the hand has no score.
    pub(super) fn what_is_missing(&self) -> String {
        let (state, takes, sizes) = (&self.state, self.game().takes(), self.game().sizes());
        match state.to_pick() {
            _ if state.own_deal().range().is_some() => {
                "A range has no one score: d shows how it can end.".to_owned()
            }
            _ if state.showdown().is_some() => {
                format!("{takes}: fill those rows in the Hand pane.")
            }
            more @ 1.. if self.game().accepts(state.size) => format!(
                "Pick {} in the Hand pane, or deal with r there.",
                counted(more, "more card")
            ),
            _ if state.size < *sizes.start() => format!(
                "{takes}: press + in the Hand pane and pick {} more.",
                sizes.start() - state.cards.len()
            ),
            _ => format!(
                "{takes}, not {}: press - in the Hand pane, or m for another game.",
                state.size
            ),
        }
    }
}

/// Draws the hand's result and the chart's caption on one or two lines, in the fullest wordings
/// that fit.
fn draw_heading(canvas: &mut Canvas, mut area: Rect, phrases: &[String], captions: &[String]) {
    let width = usize::from(area.width);
    let fitting = |texts| first_fitting(texts, width).unwrap_or_default().to_owned();
    let caption = |text: String| -> Span<'static> {
        span(text, if phrases.is_empty() { STRONG } else { PLAIN })
    };
    let mut both = phrases.iter().cartesian_product(captions);
    let both = both.find(|(phrase, caption)| phrase.len() + 3 + caption.len() <= width);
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
