//! The odds and the advice, which are counted in jobs, and the lists made from them.

use std::sync::Arc;

use super::{Table, View};
use crate::cards::Hand;
use crate::cards::games::Keep;
use crate::cards::odds::Odds;
use crate::query::Rows;
use crate::query::cards::{keep_table, odds, odds_table, score_table};
use crate::tui::jobs::Slot;
use crate::tui::pane::Ctx;

/// Results, each with the question that it answers.
#[derive(Clone, Default)]
pub(super) struct Figures {
    /// For all hands, and for the endings of an unfinished one: a pick must not lose the first.
    odds: [Option<(String, Arc<Odds>)>; 2],
    keeps: Option<(String, Arc<[Keep]>)>,
    /// Whether a count that was cancelled should start again.
    pub(super) retry: bool,
}

fn answer_to<'a, T>(known: &'a Option<(String, T)>, question: &str) -> Option<&'a T> {
    known.as_ref().filter(|known| known.0 == question).map(|known| &known.1)
}

impl Table {
    /// The cards that the chart takes as given. A whole hand is compared with all others.
    fn held(&self) -> Hand {
        if self.to_pick() > 0 { self.hand.clone() } else { Hand::default() }
    }

    fn odds_question(&self) -> String {
        format!("{} {} {}", self.game.title(), self.size, self.held())
    }

    fn keep_question(&self) -> String {
        format!("{} {}", self.game.name(), self.hand)
    }

    pub(super) fn odds(&self) -> Option<&Arc<Odds>> {
        self.figures.odds.iter().find_map(|known| answer_to(known, &self.odds_question()))
    }

    pub(super) fn keeps(&self) -> Option<&Arc<[Keep]>> {
        answer_to(&self.figures.keeps, &self.keep_question())
    }

    pub(super) fn can_advise(&self) -> bool {
        self.game.advises_on(self.hand.len())
    }

    /// The rows of the view, if they are there.
    pub(super) fn listed(&self) -> Option<Arc<dyn Rows>> {
        Some(match self.view() {
            View::Subsets => self.subsets.clone(),
            View::Score => Arc::new(score_table(self.game, self.hand.clone()).ok()?),
            View::Keep => Arc::new(keep_table(self.game, &self.hand, self.keeps()?.clone())),
            View::Odds => {
                Arc::new(odds_table(self.game, &self.held(), self.size, self.odds()?.clone()))
            }
        })
    }

    /// A list that stands is left alone, with its range.
    fn take_figures(&mut self) {
        if self.list.is_none() {
            self.relist();
        }
    }

    pub(super) fn start_figures(&mut self, ctx: &mut Ctx) {
        let (game, size, retry) = (self.game, self.size, std::mem::take(&mut self.figures.retry));
        let is_due = |ctx: &mut Ctx, slot, wanted: bool, question: &String| {
            if !wanted || (retry && ctx.jobs.get(slot).is_none()) {
                ctx.jobs.stop(slot);
            }
            wanted && ctx.jobs.is_new(slot, question.clone())
        };

        let (question, held) = (self.odds_question(), self.held());
        if is_due(ctx, Slot::Odds, game.sizes().contains(&size) && self.odds().is_none(), &question)
        {
            let place = usize::from(!held.is_empty());
            ctx.start(
                Slot::Odds,
                "counting hands",
                move |progress| odds(game, &held, size, progress),
                move |table: &mut Self, odds, _| {
                    table.figures.odds[place] = Some((question, Arc::new(odds)));
                    table.take_figures();
                    Ok(())
                },
            );
        }

        let (question, hand) = (self.keep_question(), self.hand.clone());
        if is_due(
            ctx,
            Slot::Advice,
            self.view() == View::Keep && self.can_advise() && self.keeps().is_none(),
            &question,
        ) {
            ctx.start(
                Slot::Advice,
                "weighing",
                move |progress| progress.check().and_then(|()| game.keeps(&hand)),
                move |table: &mut Self, keeps, _| {
                    table.figures.keeps = Some((question, keeps.into()));
                    table.take_figures();
                    Ok(())
                },
            );
        }
    }
}
