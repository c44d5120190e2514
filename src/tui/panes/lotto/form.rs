//! The lines of the question, among them the play slip.

use itertools::Itertools;

use super::files::{Kind, prompt};
use super::{LottoLists, LottoPane};
use crate::error::{Result, bail};
use crate::items::{ItemRule, ItemWord};
use crate::lottery::amount::money;
use crate::lottery::window::Window;
use crate::lotto::LottoView;
use crate::named::Named;
use crate::read::lotto::{Balls, Pool, Written};
use crate::tui::commands::Command::{self, Accept, Remove, Switch};
use crate::tui::form::rules::{self, HasRules};
use crate::tui::form::{Form, HasForm, Line, Room, Typing, general_lines};
use crate::tui::overlay::Menu;
use crate::tui::pane::Ctx;
use crate::tui::panes::history::window_line;
use crate::tui::paths::short_name;
use crate::tui::theme::{FAINT, GOOD, KEY, PLAIN};
use crate::tui::widgets::span;
use crate::tui::workspace::{FormPlace, LineName, LottoState, Place};

/// The balls in a row of the slip.
const ACROSS: usize = 10;

impl HasRules for LottoLists {
    type Word = ItemWord;

    fn rules<'a>(pane: &'a mut LottoPane) -> (&'a mut Vec<ItemRule>, &'a mut FormPlace) {
        (&mut pane.state.spec.rules, &mut pane.place.form)
    }

    fn take_up(pane: &mut LottoPane, _: usize) -> Result<()> {
        if pane.state.spec.tickets.is_some() {
            bail!(
                "rules are about the slip, not your file of tickets: x on its line puts that away"
            );
        }
        pane.state.spec.view = LottoView::Tickets;
        Ok(())
    }
}

impl HasForm for LottoPane<'_> {
    fn form(&self) -> Form<'_> {
        let (spec, name) = (&self.state.spec, self.game.as_ref().map(|game| game.name.clone()));
        let mut lines = vec![
            Line::new("game", "Game", "A lottery with balls, or back to the digit games")
                .showing_or(name, "…")
                .menu(self, |pane| pane.game_menu()),
            Line::new("view", "Show", "The tickets, the odds, or the past draws")
                .showing(spec.view.name())
                .menu(self, |pane| Menu::new("Lotto", pane.view_entries())),
        ];
        if self.shows_the_slip() {
            lines.extend(self.slip_lines().into_iter().chain(self.rule_lines()));
        }
        lines.extend(match spec.view {
            LottoView::Odds => vec![self.jackpot_line()],
            LottoView::Tickets => {
                self.ticket_lines().into_iter().chain(self.history_lines()).collect()
            }
            _ => self.history_lines(),
        });
        lines.extend(general_lines(self.state.order, self.general));
        Form::new(lines, &self.place.form, &["view".into()], self.general)
    }

    fn form_place(&mut self) -> &mut FormPlace {
        &mut self.place.form
    }
}

impl LottoPane<'_> {
    pub(super) fn shows_the_slip(&self) -> bool {
        self.state.spec.view == LottoView::Tickets && self.state.spec.tickets.is_none()
    }

    fn slip_lines(&self) -> Vec<Line<'_>> {
        let Some(game) = &self.game else { return Vec::new() };
        let (picks, drawn) =
            (self.picks(), self.state.spec.draw(game).ok().flatten().unwrap_or_default());
        let grid = |(pool, is_extra): (Pool, bool)| {
            let (picked, drawn) =
                if is_extra { (picks.extra, drawn.extra) } else { (picks.main, drawn.main) };
            let cell = move |ball: usize| match (picked.has(ball), drawn.has(ball)) {
                (true, is_drawn) => span(format!("[{ball:2}]"), if is_drawn { GOOD } else { KEY }),
                (_, true) => span(format!(" {ball:2}*"), GOOD),
                _ => span(
                    format!("{}{ball:2} ", if is_extra { "+" } else { " " }),
                    if is_extra { PLAIN } else { FAINT },
                ),
            };
            let line = move |first: usize| {
                let change = move |change: fn(Balls, usize) -> Balls| {
                    move |pane: &mut LottoPane, column: usize, _: &mut Ctx| {
                        let mut picks = picks;
                        *if is_extra { &mut picks.extra } else { &mut picks.main } =
                            change(picked, first + column);
                        pane.set_picks(picks, Written::times_in(&pane.state.spec.picks));
                        Ok(())
                    }
                };
                let flip = change(|balls, ball| Balls(balls.0 ^ 1 << ball));
                let (name, about) = match is_extra {
                    false => (
                        "balls",
                        "Space picks a ball. Too few are on every ticket, and more make a system entry",
                    ),
                    true => ("extras", "The extra balls: Space picks one, and x clears them"),
                };
                Line::new(
                    LineName::Setting(format!("{name}-{}", (first - pool.low) / ACROSS + 1).into()),
                    "",
                    about,
                )
                .cells((first..=pool.high).take(ACROSS).map(cell), 0, |form, _| {
                    (form / ACROSS as u16).clamp(4, 6)
                })
                .on(Switch, "pick", flip)
                .on(Accept, "", flip)
                .on(Remove, "clear", change(|_, _| Balls::default()))
                .after_a_gap(first == pool.low)
            };
            (pool.low..=pool.high).step_by(ACROSS).map(line)
        };
        [(game.drums.main, false)]
            .into_iter()
            .chain(game.drums.own_extras().map(|pool| (pool, true)))
            .flat_map(grid)
            .collect()
    }

    fn rule_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let (all, picked) = (&self.state.spec.rules, usize::from(self.picks().main.len() > 0));
        let line = move |(at, rule): (usize, _)| {
            let before = picked + all[..at].iter().filter(|rule| rule.on).count();
            rules::line::<LottoLists>((at, rule), ("ball", None), move |room: &Room| {
                self.counting.effect(before, room)
            })
        };
        let add = Line::button(
            LineName::AddRule,
            "+ add a rule",
            "Enter adds a rule about the main balls",
        )
        .running(Command::AddRule);
        let lines = all.iter().enumerate().map(line).chain([add]);
        lines.enumerate().map(|(at, line)| line.after_a_gap(at == 0))
    }

    fn ticket_lines(&self) -> [Line<'_>; 2] {
        let spec = &self.state.spec;
        let tickets = Line::new(
            "tickets",
            "Tickets",
            "A file of your tickets, in place of the slip: x puts it away",
        )
        .showing_or(spec.tickets.as_ref().map(short_name), "the slip")
        .resets(|state: &mut LottoState| &mut state.spec.tickets)
        .after_a_gap(true);
        let set = |pane: &mut LottoPane, text: &str, ctx: &mut Ctx| {
            let drums =
                pane.game.as_ref().map(|game| game.drums).filter(|_| !text.trim().is_empty());
            pane.state.spec.drawn =
                drums.map(|drums| Written::draw(text, drums)).transpose()?.map(|it| it.to_string());
            pane.place.list = Place::default();
            if pane.state.spec.drawn.is_some() && !pane.has_tickets() {
                ctx.say(
                    "To check the draw, pick a whole ticket with no rules, or open your tickets",
                );
            }
            Ok(())
        };
        let hint = "the numbers that were drawn, with any extra balls after a +";
        let drawn = Line::new("drawn", "Drawn", "Type a draw, to see which of your tickets win")
            .showing_or(spec.drawn.as_ref(), "none")
            .resets(|state: &mut LottoState| &mut state.spec.drawn)
            .typed(
                (Typing::AtEnter, hint),
                |pane: &LottoPane| pane.state.spec.drawn.clone().unwrap_or_default(),
                set,
            );
        [tickets.opening(prompt(Kind::Tickets)), drawn]
    }

    fn history_lines(&self) -> Vec<Line<'_>> {
        let spec = &self.state.spec;
        let history = Line::new(
            "history",
            "History",
            "A file of past draws, to check your tickets against and to chart",
        )
        .showing_or(spec.history.as_ref().map(|history| short_name(&history.from)), "none")
        .changing(Remove, "close", |LottoState { spec, .. }, _| {
            (spec.history, spec.window) = (None, Window::default())
        });
        let window = spec
            .history
            .as_ref()
            .map(|_| window_line::<LottoLists>(spec.window, |state| &mut state.spec.window));
        let window =
            window.map(|line| line.shown_if(!spec.window.is_whole() || !self.shows_the_slip()));
        [history.opening(prompt(Kind::History(None)))].into_iter().chain(window).collect_vec()
    }

    fn jackpot_line(&self) -> Line<'_> {
        let (jackpot, currency) =
            (self.state.spec.jackpot, self.game.as_ref().map_or("", |game| &game.currency));
        let set = |pane: &mut LottoPane, text: &str, _: &mut Ctx| {
            (!text.trim().is_empty())
                .then(|| text.parse())
                .transpose()
                .map(|amount| pane.state.spec.jackpot = amount)
        };
        Line::new("jackpot", "Jackpot", "Type the jackpot, to see what a ticket returns on average")
            .showing_or(jackpot.map(|it| money(currency, it.0)), "none")
            .resets(|state: &mut LottoState| &mut state.spec.jackpot)
            .typed(
                (Typing::AtEachKey, "an amount, such as 500M"),
                move |_| jackpot.map(|it| it.0.to_string()).unwrap_or_default(),
                set,
            )
    }
}
