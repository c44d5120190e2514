//! Keeps the pane's three lists in line with its cards.

use super::{HandPane, SLOT};
use crate::error::{Error, Result};
use crate::query::ListSpec;
use crate::query::order::Order;
use crate::tui::jobs::JobSlot;
use crate::tui::pane::Ctx;
use crate::tui::widgets::list::ListView;
use crate::tui::workspace::{HandView, Place};

impl HandPane<'_> {
    /// Returns false while the game's design or its pay table is still being read.
    pub(super) fn follow_lists(&mut self, ctx: &mut Ctx) -> Result<bool> {
        let is_own = self.state.own.is_on;
        let is_read = if is_own { self.follow_design(ctx)? } else { self.follow_game(ctx)? };
        if !is_read {
            // A job for any list reads the game, so ask for subsets, which take little more work.
            let reading = match is_own {
                true => Some(self.reading()),
                false => self.state.list(HandView::Subsets, Order::default()),
            };
            self.ask_for_chart(None, ctx)?;
            ctx.follow(SLOT, (&mut ListView::default(), &mut Place::default()), reading)?;
            return Ok(false);
        }
        self.follow_chart(ctx);
        self.follow_list(ctx)?;
        if is_own {
            self.note_odds(ctx);
        }
        Ok(true)
    }

    /// Brings a built-in game and its list of all hands into line. Returns false if that takes a job.
    fn follow_game(&mut self, ctx: &mut Ctx) -> Result<bool> {
        let state = &self.state;
        let all_hands = Some(state.all_hands()).filter(|_| state.showdown().is_none());
        ctx.follow(JobSlot::Hands, (&mut self.derived.hands, &mut self.place.hands), all_hands)?;
        if state.to_pick() == 0 {
            self.derived.hands.go_to_row(&state.cards.to_row(), &mut self.place.hands);
        }
        let game = state.game_for(state.topic());
        match ctx.at_once(|resolver| game.resolve(resolver)) {
            Err(Error::TooSlow) => {
                self.game = None;
                self.list.clear();
            }
            game => self.game = Some(game?),
        }
        Ok(self.game.is_some())
    }

    /// Why there is no chart, if that is not just a matter of time.
    pub(super) fn why_no_chart(&self) -> Option<String> {
        let refused = self.refused.as_ref().map(|refused| refused.1.clone());
        let unfit =
            || self.state.spec(self.state.chart_view()).err().filter(|_| !self.state.own.is_on);
        refused.or_else(|| Some(unfit()?.to_string()))
    }

    /// Whether the list is made from the same count as the chart.
    pub(super) fn list_needs_chart(&self) -> bool {
        [self.state.chart_view(), HandView::NextCard, HandView::Design].contains(&self.state.view())
    }

    fn ask_for_chart(&mut self, wanted: Option<ListSpec>, ctx: &mut Ctx) -> Result<()> {
        ctx.follow(JobSlot::Odds, (&mut self.derived.chart, &mut Place::default()), wanted)
    }

    fn follow_chart(&mut self, ctx: &mut Ctx) {
        let wanted = self.wanted(self.state.chart_view(), Order::default());
        self.refused.take_if(|refused| Some(&refused.0) != wanted.as_ref());
        let wanted = wanted.filter(|_| self.refused.is_none());
        if let Err(error) = self.ask_for_chart(wanted.clone(), ctx) {
            self.refused = wanted.map(|wanted| (wanted, error.to_string()));
            self.chart.clear();
        }
        // Cancelling an exact count turns `exact` off, so that an estimate takes its place.
        let is_cancelled = self.chart.ready().is_err() && ctx.jobs.get(JobSlot::Odds).is_none();
        if is_cancelled
            && self.why_no_chart().is_none()
            && std::mem::take(&mut self.state.method.exact)
        {
            self.follow_chart(ctx);
        }
    }

    fn follow_list(&mut self, ctx: &mut Ctx) -> Result<()> {
        let wanted = self.wanted(self.state.view(), self.state.order);
        let is_new =
            wanted.as_ref().map(|list| &list.spec) != self.listed.as_ref().map(|list| &list.spec);
        self.place.seeks_best |= is_new;
        self.listed.clone_from(&wanted);
        // A list that shares the chart's count waits for the chart, so that nothing is counted
        // twice.
        let is_due = !self.list_needs_chart() || self.chart.ready().is_ok();
        if !is_due && self.is_designing() && ctx.jobs.get(JobSlot::Odds).is_some() {
            // The old odds stay on the screen, for the new ones to be compared with.
            self.list.outdate();
            return Ok(());
        }
        let wanted = wanted.filter(|_| is_due);
        ctx.follow(SLOT, (&mut self.derived.list, &mut self.place.list), wanted)?;
        if let Ok(list) = self.list.ready()
            && std::mem::take(&mut self.place.seeks_best)
            && let Some(Ok(place)) =
                list.rows.first_best().map(|best| list.place_of(best.into(), ""))
        {
            self.place.list = Place::new(place, None);
            self.derived.list.confirm(&mut self.place.list);
        }
        Ok(())
    }
}
