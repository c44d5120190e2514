//! The menus and prompts about the bet, the draw to check, and the way that the rows are shown.

use super::LotteryPane;
use super::files::table_prompt;
use crate::error::{Result, bail};
use crate::lottery::Numbers;
use crate::lottery::bet::Bet;
use crate::lottery::drawn::Drawn;
use crate::lottery::play::Play;
use crate::preview::Purpose;
use crate::query::Rows;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Pane, answer, doing};
use crate::tui::workspace::{LotteryState, Place};

impl LotteryPane<'_> {
    /// Switches between a box bet and its straight one.
    pub(super) fn switch_boxes(&mut self, ctx: &mut Ctx) {
        let play = if self.unit() == Play::Box { Play::Straight } else { Play::Box };
        let prizes = self.account().map(|account| &account.prizes);
        let bet = prizes.and_then(|prizes| {
            let name = prizes.counterpart(self.state.spec.digits, &self.state.spec.bet, play);
            prizes.bet(self.state.spec.digits, &name).ok()
        });
        match bet {
            Some(bet) => self.set_bet(&bet, ctx),
            None => self.state.spec.bet = play.into(),
        }
    }

    /// Changes the bet. The cursor follows its number into the new list, unless it is on the first
    /// row.
    fn set_bet(&mut self, bet: &Bet, ctx: &mut Ctx) {
        let row = self.list.current().filter(|row| row != &[0] && self.state.order.is_natural());
        let number = self.numbers().zip(row).map(|(numbers, row)| numbers.number(row));
        if self.state.spec.fireball && !bet.takes_fireball() {
            self.state.spec.fireball = false;
            ctx.say(format!("The {} bet has no Fireball, so that is off", bet.name));
        }
        self.state.spec.bet = bet.name.clone();
        let Some(number) = number else { return };
        let other = ctx.at_once(|resolver| self.state.numbers().resolve(resolver)).ok();
        let other = other.as_ref().and_then(|list| list.rows_as::<Numbers>());
        if let Some(rank) = other.and_then(|other| other.rank(number)) {
            self.place.list = Place::new(rank.into(), None);
        }
    }

    pub(super) fn bet_menu(&self) -> Menu<Answer> {
        let Some(account) = self.account() else { return Menu::new("Bet", []) };
        let entry = |bet: Bet| {
            let (name, is_current) = (bet.name.to_string(), bet.name == account.bet.name);
            let caveat = if bet.has_prizes() { "" } else { "; no prize known" };
            let about = format!("{}{caveat}", bet.about());
            let choose = doing(move |pane: &mut LotteryPane, ctx| pane.set_bet(&bet, ctx));
            Entry::new(name, about, choose).current_if(is_current)
        };
        let fireball = account.bet.takes_fireball().then(|| {
            let about = match self.state.spec.fireball {
                true => "Take the Fireball off",
                false => "Add an extra digit that may stand in for any one; it doubles the cost",
            };
            let switch = doing(|pane: &mut LotteryPane, _| pane.state.spec.fireball ^= true);
            Entry::new("fireball", about, switch)
        });
        let bets = account.prizes.bets(self.state.spec.digits).into_iter().map(entry);
        let note =
            self.state.spec.tickets.as_ref().map(|_| "This is for the tickets that name no bet.");
        Menu::new("Bet", bets.chain(fireball)).noting(note.unwrap_or_default().to_owned())
    }

    pub(super) fn ask_for_stake(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut LotteryPane, text, _| {
            text.parse().map(|stake| pane.state.spec.stake = stake)
        });
        let prompt = Prompt::new("Stake", "the money on each ticket, such as 0.50", keep);
        ctx.ask(prompt.prefilled(self.state.spec.stake).live());
    }

    pub(super) fn ask_for_draw(&self, ctx: &mut Ctx) {
        let account = self.account();
        let example = &"321456"[..self.state.spec.digits.get()];
        let hint = if account.is_some_and(|it| it.prizes.tiers(self.state.spec.digits).len() > 1) {
            "type or paste the draw's numbers, the first prize first".to_owned()
        } else if account.is_some_and(|account| account.quote.has_fireball) {
            format!("the number that was drawn and its Fireball, such as {example}+7")
        } else {
            format!("the number that was drawn, such as {example}")
        };
        let keep = answer(|pane: &mut LotteryPane, text, _| {
            pane.state.spec.drawn =
                (!text.trim().is_empty()).then(|| text.parse::<Drawn>()).transpose()?;
            pane.place.list = Place::default();
            Ok(())
        });
        let old = self.state.spec.drawn.as_ref().map(Drawn::to_string).unwrap_or_default();
        let hint = hint + "; an empty line lists all the tickets again";
        ctx.ask(Prompt::new("Drawn", &hint, keep).prefilled(old));
    }

    pub(super) fn ask_for_window(&self, ctx: &mut Ctx) -> Result<()> {
        if self.state.spec.history.is_none() && !self.state.spec.has_lists() {
            bail!("there is no history to narrow: o opens one");
        }
        let hint = "how many of the latest draws, such as 100, or a first day, such as 2019-05-01; \
            an empty line takes them all";
        let keep = answer(|pane: &mut LotteryPane, text, _| {
            text.parse().map(|window| pane.state.spec.window = window)
        });
        ctx.ask(Prompt::new("Draws", hint, keep).prefilled(self.state.spec.window));
        Ok(())
    }

    pub(super) fn sort_menu(&self) -> Menu<Answer> {
        let LotteryState { spec, chart, .. } = &**self.state;
        let current = chart.as_ref().map_or(&spec.sort, |chart| &chart.sort);
        let names: Vec<String> = if chart.is_some() {
            let columns = self.chart_list.rows().map(Rows::columns).unwrap_or_default();
            columns.into_iter().map(|column| column.name.into()).collect()
        } else {
            spec.sortable().into_iter().map(Into::into).collect()
        };
        // Charts and lists of numbers come in the order of their first column.
        let is_in_order = chart.is_some() || spec.tickets.is_none();
        let entry = |(at, name): (usize, String)| {
            let sort = (at > 0 || !is_in_order).then(|| name.clone());
            let is_current = sort == *current;
            let about = if is_current { "Turn the order round" } else { "Lowest first" };
            let choose = doing(move |pane: &mut LotteryPane, _| {
                let order = pane.order();
                order.reverse = is_current && !order.reverse;
                let LotteryState { chart, spec, .. } = &mut **pane.state;
                chart.as_mut().map_or(&mut spec.sort, |chart| &mut chart.sort).clone_from(&sort);
                *pane.shown().1 = Place::default();
            });
            Entry::new(name, about, choose).current_if(is_current)
        };
        Menu::new("Sort by", names.into_iter().enumerate().map(entry))
            .noting("Choose a column twice to put its highest first.".into())
    }

    pub(super) fn view_menu(&self) -> Menu<Answer> {
        let numbers = |name, about, grid: bool| {
            let choose = doing(move |pane: &mut LotteryPane, _| {
                (pane.state.grid, pane.state.chart) = (grid, None)
            });
            Entry::new(name, about, choose)
                .current_if(self.state.chart.is_none() && self.state.grid == grid)
        };
        let history = doing(|pane: &mut LotteryPane, ctx| match pane.state.spec.history {
            Some(_) => _ = pane.state.chart.get_or_insert_default(),
            None => ctx.ask(table_prompt("History", Purpose::History, true)),
        });
        let about = "Charts of the past draws' digits, pairs, sums and boxes";
        let views = [
            numbers("table", "A number on each line, with its sum, class and hits", false),
            numbers("grid", "As many numbers as fit", true),
            Entry::new("history", about, history).current_if(self.state.chart.is_some()),
        ];
        Menu::new("Lottery view", views)
    }
}
