//! The editor's lines for the bet, the draws and the way that the rows are shown.

use super::files::{prizes_menu, table_prompt};
use super::{LotteryLists, LotteryPane};
use crate::lottery::PrizeSource;
use crate::lottery::amount::dollars;
use crate::lottery::window::Window;
use crate::named::Named;
use crate::preview::Purpose;
use crate::tui::commands::Command::{Accept, Remove};
use crate::tui::form::{Line, Typing};
use crate::tui::overlay::Menu;
use crate::tui::panes::history::window_line;
use crate::tui::paths::short_name;
use crate::tui::workspace::LotteryState;

impl LotteryPane<'_> {
    pub(super) fn bet_lines(&self) -> Vec<Line<'_>> {
        let spec = &self.state.spec;
        let bet = Line::new("bet", "Bet", "Straight wins in exact order, and box in any order")
            .showing(&spec.bet)
            .menu(self, |pane| pane.bet_menu())
            .resets(|state: &mut LotteryState| &mut state.spec.bet)
            .after_a_gap(true);
        let stake = Line::new("stake", "Stake", "The money on each ticket")
            .showing(dollars(spec.stake.0))
            .resets(|state: &mut LotteryState| &mut state.spec.stake)
            .typed(
                (Typing::AtEachKey, "the money on each ticket, such as 0.50"),
                |pane: &LotteryPane| pane.state.spec.stake.to_string(),
                |pane, text, _| text.parse().map(|stake| pane.state.spec.stake = stake),
            );
        let table = spec.prizes.as_ref().map(|prizes| match prizes {
            PrizeSource::Shipped(table) => table.name().to_owned(),
            PrizeSource::File(file) => short_name(file),
        });
        let prizes = Line::new("prizes", "Prizes", "Your lottery's prize table")
            .shown_if(table.is_some())
            .showing_or(table, "usual")
            .menu(self, prizes_menu)
            .on(Remove, "reset", |pane: &mut LotteryPane, _, _| {
                pane.set_prizes(None);
                Ok(())
            });
        let about = "An extra digit that may stand in for any one; it doubles the cost";
        let fireball = Line::new("fireball", "Fireball", about)
            .switch(spec.fireball, |state: &mut LotteryState| &mut state.spec.fireball);
        let has_fireball =
            spec.fireball || self.account().is_some_and(|it| it.bet.takes_fireball());
        let about = "Type the number that was drawn, to check which of these tickets win";
        let drawn = Line::new("drawn", "Drawn", about)
            .showing_or(spec.drawn.as_ref(), "none")
            .resets(|state: &mut LotteryState| &mut state.spec.drawn)
            .on(Accept, "type", |pane: &mut LotteryPane, _, ctx| pane.ask_for_draw(ctx));
        let fireball = has_fireball.then_some(fireball);
        [bet, stake, prizes].into_iter().chain(fireball).chain([drawn]).collect()
    }

    pub(super) fn history_lines(&self) -> Vec<Line<'_>> {
        let spec = &self.state.spec;
        let about = "A file of past draws: adds each row's hits, and m then shows charts";
        let history = Line::new("history", "History", about)
            .showing_or(spec.history.as_ref().map(|history| short_name(&history.from)), "none")
            .changing(Remove, "close", |LotteryState { spec, .. }, _| {
                (spec.history, spec.window) = (None, Window::default())
            });
        let window = window_line::<LotteryLists>(spec.window, |state| &mut state.spec.window);
        let window = window.shown_if(!spec.window.is_whole() || self.state.chart.is_some());
        let has_draws = spec.history.is_some() || spec.has_lists();
        [history.opening(table_prompt("History", Purpose::History, false))]
            .into_iter()
            .chain(has_draws.then_some(window))
            .collect()
    }

    pub(super) fn view_lines(&self) -> [Line<'_>; 2] {
        let has_chart = self.state.chart.is_some();
        let view = if has_chart {
            "history"
        } else if self.state.grid {
            "grid"
        } else {
            "table"
        };
        let view = Line::new("view", "View", "A table, a grid, or the history's charts")
            .showing(view)
            .menu(self, |pane| pane.view_menu());
        let sort = Line::new("sort", "Sort by", "The column that orders the rows")
            .showing_or(self.sort_columns().1, "as given")
            .menu(self, |pane| Menu::new("Sort", pane.sort_entries()));
        [view.after_a_gap(true), sort].map(|line| line.shown_if(has_chart))
    }
}
