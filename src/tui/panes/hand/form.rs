//! The Hand pane's lines: the game and its options, what is listed, and the cards.

use super::{HandLists, HandPane};
use crate::cards::{Card, DECK, Hand, Pays};
use crate::error::{Result, fault};
use crate::io::show::{counted, parse_count};
use crate::named::Named;
use crate::tui::commands::Command::{self, Accept, Remove, Switch};
use crate::tui::form::rules::{self, Effect};
use crate::tui::form::{Form, HasForm, Line, Room, Typing, general_lines};
use crate::tui::pane::{Action, Ctx};
use crate::tui::paths::short_name;
use crate::tui::workspace::{FormPlace, HandState, HandView, LineName};

/// The line for a row of a showdown.
pub(super) fn seat_line(seat: usize) -> LineName {
    LineName::Setting(format!("seat-{}", seat + 1).into())
}

/// A number of cards. Any beyond a deck's is refused alike.
fn count_in(text: &str) -> Result<isize> {
    Ok(parse_count(text)?.min(DECK + 2) as isize)
}

impl HasForm for HandPane<'_> {
    fn form(&self) -> Form<'_> {
        if self.is_designing() {
            return Form::new(
                self.design_lines(),
                &self.place.form,
                &["deal".into()],
                self.general,
            );
        }
        let mut lines = if self.state.own.is_on { self.own_lines() } else { self.game_lines() };
        lines.extend(self.list_lines());
        lines.extend(general_lines(self.state.order, self.general));
        lines.extend(self.card_lines());
        Form::new(lines, &self.place.form, &["deck".into()], self.general)
    }

    fn form_place(&mut self) -> &mut FormPlace {
        &mut self.place.form
    }
}

impl HandPane<'_> {
    pub(super) fn game_line(&self, title: &str) -> Line<'_> {
        let line = Line::new("game", "Game", "The card game that scores the hand");
        line.showing(title).menu(self, |pane| pane.game_menu())
    }

    fn game_lines(&self) -> Vec<Line<'_>> {
        let (state, game) = (&self.state, self.state.rules());
        let title = if game.pays().is_some() { "Video poker".into() } else { game.title() };
        // The longest pay tables need every other row for their bars.
        let has_room = game.pays().is_none() || self.game().results() <= 13;
        let mut lines = vec![self.game_line(&title).shown_if(has_room)];
        if state.settings(state.topic()).len() > 1 {
            let setting = state.setting(state.topic());
            let about = setting.map_or("Score it as a hand, or as the crib", |on| on.about);
            let line = Line::new("option", "As", about).titled("Dealer, pone or crib").showing(
                setting.map_or("hand", |on| on.name).replace("pone", "pone, the non-dealer"),
            );
            lines.push(line.on(Accept, "switch", |pane: &mut HandPane, _, _| {
                pane.change_option();
                Ok(())
            }));
        }
        if game.pays().is_some() {
            let name = match &state.pays {
                Some(Pays::From(file)) if self.game.is_none() || self.list.rows().is_none() => {
                    short_name(file)
                }
                _ => self.game().title().to_string(),
            };
            let line = Line::new("pays", "Pays", "The machine's pay table")
                .titled("Pay table")
                .showing(name);
            let line = line.resets(|state: &mut HandState| &mut state.pays);
            lines.push(line.menu(self, |pane| pane.pays_menu()));
        }
        if state.showdown().is_some() {
            lines.push(self.count_line());
            return lines;
        }
        let set = |pane: &mut HandPane, text: &str, ctx: &mut Ctx| {
            pane.resize_hand(count_in(text)? - pane.state.size as isize, ctx)
        };
        let size = Line::new("size", "Size", "The number of cards in the hand")
            .showing(counted(state.size, "card"))
            .typed((Typing::AtEnter, "from 1 to 52"), |pane| pane.state.size.to_string(), set)
            .stepping(|pane: &mut HandPane, by, ctx| pane.resize_hand(by, ctx));
        lines.push(size.shown_if(
            game.advice().is_some() && game.subset_size().is_none() && game.pays().is_none(),
        ));
        if let Some(shared) = game.info().shared.filter(|_| game.sizes().contains(&state.size)) {
            let set = |pane: &mut HandPane, text: &str, ctx: &mut Ctx| {
                let [card]: [Card; 1] = Hand::parse(text)?[..]
                    .try_into()
                    .map_err(|_| fault!("type one card, such as 5s"))?;
                pane.add_card(card, true, ctx);
                Ok(())
            };
            let label = shared.names[0][..1].to_uppercase() + &shared.names[0][1..];
            let line =
                Line::new("shared", &label, "The card that is cut, which counts for everyone");
            let old = |pane: &HandPane| pane.state.own_deal().board.to_string();
            lines.push(line.showing_or(Some(old(self)), "none").typed(
                (Typing::AtEnter, "a card, such as 5s"),
                old,
                set,
            ));
        }
        lines
    }

    pub(super) fn count_line(&self) -> Line<'_> {
        let about = "Count every deal, however long that takes, or allow an estimate";
        let exact = self.state.method.exact;
        let line = Line::new("count", "Count", about)
            .switch(exact, |state: &mut HandState| &mut state.method.exact);
        line.showing(if exact { "always exactly" } else { "estimate if slow" }).shown_if(exact)
    }

    fn list_lines(&self) -> Vec<Line<'_>> {
        let (view, options) = (self.state.view(), self.state.subsets());
        let line = Line::new("list", "List", "What is listed beside the hand");
        let line = line.showing(view.name()).menu(self, |pane| pane.view_menu());
        let mut lines = vec![line.shown_if(false).after_a_gap(true)];
        if view != HandView::Subsets {
            return lines;
        }
        let set = |pane: &mut HandPane, text: &str, _: &mut Ctx| {
            pane.resize_subsets(count_in(text)? - pane.subset_size() as isize)
        };
        let size = Line::new("subset-size", "Subset", "The number of cards in each subset")
            .showing(options.size.map_or(self.all_sizes(), |size| counted(size, "card")))
            .typed(
                (Typing::AtEnter, "the cards in each subset"),
                |pane| pane.subset_size().to_string(),
                set,
            )
            .stepping(|pane: &mut HandPane, by, _| pane.resize_subsets(by));
        let sorted =
            Line::new("sorted", "Order", "Put the best subsets first, or list them as dealt")
                .showing(if options.sorted { "best first" } else { "as dealt" })
                .on(Accept, "switch", |pane: &mut HandPane, _, _| {
                    pane.change_scored(|it| it.sorted ^= true)
                });
        let scoring = Line::new("scoring", "Show", "Show only the subsets that score, or all")
            .showing(if options.only_scoring { "only those that score" } else { "all" })
            .on(Accept, "switch", |pane: &mut HandPane, _, _| {
                pane.change_scored(|it| it.only_scoring ^= true)
            });
        lines.extend([
            size.shown_if(false),
            sorted.shown_if(false),
            scoring.shown_if(options.only_scoring),
        ]);

        let all = self.shown_rules();
        lines.extend(all.iter().enumerate().map(|(at, rule)| {
            let in_force = move || all[..at].iter().filter(|it| self.applies(it)).count();
            let effect = move |room: &Room| match self.applies(rule) {
                true if self.state.own.is_on => Effect::Unknown(""),
                true => self.counting.effect(in_force(), room),
                false => Effect::Idle("not this hand"),
            };
            rules::line::<HandLists>((at, rule), ("card", None), effect)
        }));
        let about = "Enter adds a rule that every subset must pass";
        let add = Line::button(LineName::AddRule, "+ add a rule", about).running(Command::AddRule);
        lines.push(add.shown_if(false));
        lines
    }

    /// The rows of a showdown and the grid, which the pane draws among its cards.
    fn card_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let seats = self.state.showdown().map_or(0, |_| self.state.deal_rows().len());
        let seat = |at| {
            let running = move |command: Option<Command>| {
                move |pane: &mut HandPane, _, ctx: &mut Ctx| {
                    pane.place.seat = at;
                    match command {
                        Some(command) => ctx.actions.push(Action::Run(command)),
                        None => pane.place.form.go_to("deck"),
                    }
                    Ok(())
                }
            };
            Line::new(seat_line(at), "", "Enter types this row, and Space fills it from the grid")
                .on(Accept, "type", running(Some(Command::Type)))
                .on(Switch, "pick", running(None))
                .on(Remove, "clear", running(Some(Remove)))
        };
        let pick = |pane: &mut HandPane, _, ctx: &mut Ctx| {
            pane.pick(ctx);
            Ok(())
        };
        let deck = Line::new("deck", "", "The deck")
            .on(Accept, "", pick)
            .on(Switch, "pick", pick)
            .asking_app(Remove, "", || Action::Run(Remove));
        (0..seats).map(seat).chain([deck.titled("Pick or put back cards")])
    }
}
