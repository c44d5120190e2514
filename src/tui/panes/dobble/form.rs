//! The Dobble pane's lines: the deck, and what its view needs besides.

use ratatui::layout::Rect;

use super::DobblePane;
use super::picking::{self, Target};
use super::view::DobbleView;
use crate::dobble::{DeckSpec, Search, SymbolSet};
use crate::error::{Result, fault};
use crate::io::show::{grouped, parse_count};
use crate::named::Named;
use crate::random::Seed;
use crate::source::Stream;
use crate::tui::commands::Command::{self, Accept, Remove};
use crate::tui::form::{Form, HasForm, Line, Typing, general_lines};
use crate::tui::jobs::Jobs;
use crate::tui::pane::{Action, Ctx};
use crate::tui::paths::short_name;
use crate::tui::widgets::{Canvas, cut_left, cut_top};
use crate::tui::workspace::{FormPlace, LineName, PaneId, Panel};

impl HasForm for DobblePane<'_> {
    fn form(&self) -> Form<'_> {
        let mut lines = Vec::new();
        if self.game.is_none() {
            lines = if self.is_in(Panel::Print) { self.print_lines() } else { self.lines() };
            let about = "Show cards as pictures where the terminal can, or as text";
            let pictures = Line::new("pictures", "Pictures", about)
                .yes_or_no(self.general.has_pictures)
                .asking_app(Accept, "switch", || Action::SwitchPictures);
            lines.push(pictures.shown_if(self.is_in(Panel::Print)));
        }
        let homes = ["per-card".into(), "checked".into(), "print".into()];
        Form::new(lines, &self.place.form, &homes, self.general)
    }

    fn form_place(&mut self) -> &mut FormPlace {
        &mut self.place.form
    }
}

/// A button whose work cannot fail.
fn button<'a>(
    [name, text, about]: [&'static str; 3],
    act: impl Fn(&mut DobblePane, &mut Ctx) + 'static,
) -> Line<'a> {
    Line::button(name, text, about).on(Accept, "go", move |pane: &mut DobblePane, _, ctx| {
        act(pane, ctx);
        Ok(())
    })
}

/// None for an empty text.
fn optional_count(text: &str) -> Result<Option<usize>> {
    (!text.trim().is_empty()).then(|| parse_count(text)).transpose()
}

/// A line for a number that has a usual value, which `set` is given as None.
fn number<'a>(
    [name, label, about]: [&'static str; 3],
    now: Option<usize>,
    set: fn(&mut DobblePane, Option<usize>),
) -> Line<'a> {
    let read = move |pane: &mut DobblePane, text: &str, _: &mut Ctx| {
        optional_count(text).map(|number| set(pane, number))
    };
    let step = move |pane: &mut DobblePane, by, _: &mut Ctx| {
        let now =
            now.ok_or_else(|| fault!("the deck is still being built: try again in a moment"))?;
        set(pane, Some(now.saturating_add_signed(by)));
        Ok(())
    };
    let old = move |_: &DobblePane| now.map(|now| now.to_string()).unwrap_or_default();
    Line::new(name, label, about)
        .showing(now.map_or("…".into(), grouped))
        .typed((Typing::AtEnter, "a number; an empty line gives the usual one"), old, read)
        .stepping(step)
        .on(Remove, "reset", move |pane, _, ctx| read(pane, "", ctx))
}

impl DobblePane<'_> {
    fn lines(&self) -> Vec<Line<'_>> {
        let show = |view| move |pane: &mut DobblePane, ctx: &mut Ctx| pane.set_view(view, ctx);
        let about = "Choose the paper and more, and make a PDF";
        let print = button(["print-cards", "▸ print the cards", about], show(DobbleView::Print));
        let mut lines = match &self.state.check {
            Some(check) => vec![
                Line::new(
                    "checked",
                    "Deck",
                    "The deck that is checked: Enter opens another, and x closes it",
                )
                .showing(short_name(&check.from))
                .running(Command::Open)
                .on(Remove, "close", |pane: &mut DobblePane, _, _| {
                    pane.close_report();
                    Ok(())
                }),
            ],
            None => self.deck_lines(),
        };
        let has_no_end =
            || self.list.rows_as::<Search>().is_some_and(|rows| rows.goal.warning().is_some());
        match self.view() {
            _ if self.state.check.is_some() => lines.push(print),
            DobbleView::Search if has_no_end() => {
                let line = Line::button(
                    "small",
                    "▸ use a size that finishes",
                    "Go to cards so small that the search ends",
                );
                lines.push(
                    line.on(Accept, "go", |pane: &mut DobblePane, _, ctx| {
                        pane.use_a_small_size(ctx)
                    }),
                )
            }
            DobbleView::Search => {}
            DobbleView::Symbols => {
                let line = Line::button(
                    "add-symbol",
                    "+ add a symbol",
                    "Add an emoji, a word or pictures",
                );
                lines.push(line.on(Accept, "add", |pane: &mut DobblePane, _, ctx| {
                    pane.symbol_rows().map(|rows| picking::ask(Target::Add, rows, ctx))
                }))
            }
            _ => lines.extend([
                button(
                    [
                        "edit-symbols",
                        "▸ edit the symbols",
                        "List them, to add, replace or remove some",
                    ],
                    show(DobbleView::Symbols),
                )
                .after_a_gap(true),
                button(
                    ["play", "▸ play a game", "Find the symbol that two cards share"],
                    show(DobbleView::Game),
                ),
                print,
            ]),
        }
        if !self.shows_the_tree() {
            lines.extend(self.design_lines().into_iter().map(|line| line.shown_if(false)));
        }
        lines.extend(general_lines(self.state.order, self.general));
        lines
    }

    fn deck_lines(&self) -> Vec<Line<'_>> {
        let ((pool, cards), DeckSpec { size, seed, symbols, .. }) =
            (self.numbers(), &self.state.deck);
        let hint = "symbols on a card, such as 6; or with the symbols to use and cards: 6 30 21";
        let name = match symbols {
            SymbolSet::From(from) => short_name(from),
            _ => self.shown_symbols().name().into(),
        };
        let set_seed = |pane: &mut DobblePane, text: &str, _: &mut Ctx| {
            optional_count(text).map(|seed| pane.shuffle(seed.map(|seed| Seed(seed as u64))))
        };
        let seed_text = |pane: &DobblePane| {
            pane.state.deck.seed.map(|seed| seed.0.to_string()).unwrap_or_default()
        };
        let about = "Choose among the decks that these symbols allow";
        vec![
            Line::new("per-card", "Per card", "The number of symbols on each card")
                .titled("Symbols per card")
                .showing(size)
                .typed(
                    (Typing::AtEachKey, hint),
                    |pane: &DobblePane| pane.state.deck.size.to_string(),
                    |pane, text, _| pane.type_numbers(text),
                )
                .stepping(|pane: &mut DobblePane, by, _| pane.step_size(by)),
            Line::new("symbol-set", "Symbols", "Emoji, words, numbers or your own")
                .showing(name)
                .menu(self, |pane| pane.symbols_menu()),
            number(
                ["pool", "Use", "The number of different symbols to use"],
                Some(pool),
                |pane, pool| pane.set_pool(pool),
            )
            .titled("Symbols to use"),
            number(
                ["card-count", "Cards", "The number of cards in the deck"],
                cards,
                |pane, cards| pane.set_cards(cards),
            ),
            Line::new("seed", "Shuffle", "r shuffles at random; the same seed gives the same deck")
                .showing_or(seed.map(|seed| format!("seed {}", seed.0)), "no")
                .shown_if(seed.is_some())
                .typed(
                    (
                        Typing::AtEnter,
                        "any number, as the seed; an empty line puts the cards in order",
                    ),
                    seed_text,
                    set_seed,
                )
                .on(Remove, "in order", move |pane, _, ctx| set_seed(pane, "", ctx)),
            Line::new(
                "view",
                "View",
                "The cards, a matrix, primes, the search, the symbols or the print",
            )
            .showing(self.view().name())
            .menu(self, |pane| pane.view_menu()),
            button(["decks", "▸ other deck sizes", about], |pane, ctx| pane.offer_decks(ctx))
                .shown_if(!symbols.is_built_in()),
        ]
    }

    /// Takes the left side off `area`, and returns the room under its lines.
    pub(super) fn draw_form(&self, canvas: &mut Canvas, area: &mut Rect, jobs: &Jobs) -> Rect {
        let (form, prints) = (self.form(), self.is_in(Panel::Print));
        let least = if prints || self.place.form.shows_all { 36 } else { 30 };
        let width = (area.width * 3 / 10).clamp(least, 50);
        let title = if prints { "Dobble · print" } else { "Dobble" };
        let mut inner = canvas.side(cut_left(area, width), title, true, form.has_focus());
        form.draw_more(canvas, inner, 0);
        // Without a file at fault, it is the numbers that were set which the symbols no longer allow.
        let DeckSpec { pool, cards, .. } = self.state.deck;
        let blamed = match jobs.fault(PaneId::Dobble) {
            None => vec![],
            Some(fault) if fault.file.is_some() => vec![Some("symbol-set"), Some("checked")],
            Some(_) if pool.or(cards).is_none() => vec![Some("per-card")],
            Some(_) => vec![pool.and(Some("pool")), cards.and(Some("card-count"))],
        };
        let faulty: Vec<LineName> = blamed.into_iter().flatten().map(Into::into).collect();
        form.draw(canvas, &mut inner, jobs, &faulty);
        cut_top(&mut inner, 1);
        inner
    }
}
