//! The editor's filters: what the lottery adds to the lines that every subject's rules have.

use std::path::PathBuf;

use itertools::Itertools;

use super::{LotteryLists, LotteryPane};
use crate::error::{Result, bail};
use crate::io::show::grouped;
use crate::lottery::filter::{Filter, FilterWord};
use crate::named::Named;
use crate::preview::{Draft, Purpose};
use crate::read::input::Input;
use crate::rule::Test;
use crate::tui::commands::Command::{self, Accept, Switch};
use crate::tui::form::rules::{self, Effect, HasRules};
use crate::tui::form::{Line, Room};
use crate::tui::opening;
use crate::tui::pane::Ctx;
use crate::tui::theme::{ACCENT, FAINT, MARK};
use crate::tui::widgets::{span, spread};
use crate::tui::workspace::{FormPlace, LineName};

impl HasRules for LotteryLists {
    type Word = FilterWord;

    fn rules<'a>(pane: &'a mut LotteryPane) -> (&'a mut Vec<Filter>, &'a mut FormPlace) {
        (&mut pane.state.spec.filters, &mut pane.place.form)
    }

    /// A filter with few values starts with them all on, as the digits of the grid do.
    fn add(pane: &mut LotteryPane, word: FilterWord, at: usize, ctx: &mut Ctx) -> Result<()> {
        pane.refuse_with_tickets()?;
        let digits = pane.state.spec.digits;
        if word.needs_a_history() && pane.state.spec.own_history().is_none() {
            bail!("{} needs past draws of {digits} digits: o opens a history", word.name());
        }
        let Some(choices) = word.choices(digits.get()) else {
            return rules::ask(pane, word, at, ctx);
        };
        rules::put(pane, Test::typed(word, &choices.join(",")), None, at)?;
        pane.place.form.go_to(LineName::RuleValues(at));
        Ok(())
    }

    fn open(pane: &mut LotteryPane, path: PathBuf, at: usize, ctx: &mut Ctx) {
        let mut draft = Draft::new(Input::file(path), Purpose::Numbers);
        draft.hints.digits = Some(pane.state.spec.digits);
        ctx.reread_files();
        let put = move |pane: &mut LotteryPane, draft: Draft, _: &mut Ctx| {
            rules::put(pane, Test::typed(FilterWord::List, ""), Some(draft.from), at)
        };
        opening::start(ctx, |_| Ok(draft), put);
    }
}

impl LotteryPane<'_> {
    pub(super) fn filter_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let selection = self.current_account().and_then(|account| account.selection.as_ref());
        let digits = self.state.spec.digits;
        let lines = self.state.spec.filters.iter().enumerate().flat_map(move |(at, filter)| {
            let toggles = filter.formula.single().and_then(|test| test.toggles(digits));
            let label = filter.formula.single().filter(|_| toggles.is_some()).map(Test::label);
            let effect = move |_: &Room| {
                selection
                    .map_or(Effect::Unknown("…"), |it| Effect::Removes(it.removed[at].into()))
            };
            let mut line = rules::line::<LotteryLists>((at, filter), ("digit", label), effect);
            if filter.check_values(digits, "").is_err() {
                line = line.on(Switch, "", move |_: &mut LotteryPane, _, _| {
                    bail!("this filter is not for {digits} digits: Enter edits it")
                });
            }
            [line].into_iter().chain(toggles.map(|toggles| toggle_line(at, filter.on, toggles)))
        });
        let about = "Enter adds a filter: sums, repeats, key digits and more";
        let mut add =
            Line::button(LineName::AddRule, "+ add a filter", about).running(Command::AddRule);
        if let Some(removed @ 1..) = selection.map(|selection| selection.removed_by_pool) {
            let effect = span(format!("pool −{}", grouped(removed)), MARK);
            add = add.drawn(move |room| {
                vec![spread(span("+ add a filter", ACCENT), effect.clone(), room.width).spans]
            });
        }
        lines.chain([add]).enumerate().map(|(at, line)| line.after_a_gap(at == 0))
    }
}

/// The line under a filter that has few values, with each value and whether it is on.
fn toggle_line<'a>(at: usize, is_on: bool, toggles: Vec<(String, bool)>) -> Line<'a> {
    let cell = |(name, on): &(String, bool)| {
        let text =
            format!("{}{}", if *on { "■" } else { "·" }, name.replace("double-double", "2+2"));
        span(text, if *on && is_on { ACCENT } else { FAINT })
    };
    // `stays` is told whether a value is on now, and whether the cursor is on it.
    let set = |stays: fn(bool, bool) -> bool| {
        let toggles = toggles.clone();
        move |pane: &mut LotteryPane, column, _: &mut Ctx| {
            let kept =
                toggles.iter().enumerate().filter(|(place, it)| stays(it.1, *place == column));
            let values = kept.map(|(_, toggle)| &toggle.0).join(",");
            if values.is_empty() {
                bail!(
                    "at least one value must stay on: turn another on first, or press x to remove the filter"
                );
            }
            pane.state.spec.filters[at].formula.tests_mut()[0].values = values;
            Ok(())
        }
    };
    let about = "Space turns a value on or off, Enter keeps it alone, x removes the filter";
    rules::line_of::<LotteryLists>(LineName::RuleValues(at), about, at)
        .cells(toggles.iter().map(cell), 1, |_, cell| cell + 1)
        .on(Switch, "on/off", set(|is_on, is_pointed| is_on != is_pointed))
        .on(Accept, "only this", set(|_, is_pointed| is_pointed))
}
