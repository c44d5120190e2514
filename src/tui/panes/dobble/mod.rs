//! The Dobble pane. Three numbers give its deck: the symbols on a card, the symbols to use, and the
//! cards.

mod deck;
mod edit;
mod files;
mod form;
mod game;
mod pages;
mod picking;
mod print_form;
mod symbols;
mod tables;
mod tree;
mod tree_view;
mod view;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;

use self::game::SpottingGame;
use self::pages::PageCount;
use self::tree::TreeWalk;
use self::view::DobbleView;
use crate::dobble::check::Findings;
use crate::dobble::design::Paper;
use crate::dobble::search::tree::Move;
use crate::dobble::{BuiltDeck, CardSource, DeckSpec, PictureOf, PrintSpec, Search, SymbolSet};
use crate::error::{Error, Result, bail};
use crate::io::format::is_picture;
use crate::io::show::counted;
use crate::query::dobble::SymbolRows;
use crate::query::order::Order;
use crate::query::{List, Stretch};
use crate::tui::commands::{Command, Scope};
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::{Ctx, Derived, Menus, Pane, Tone, View, Writer, answer, step_list};
use crate::tui::paths::typed_path;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::{Canvas, Click};
use crate::tui::workspace::{DobblePlace, DobbleState, PaneId, Panel, Place};
use crate::tui::writing::is_for_cards;

const SLOT: JobSlot = JobSlot::List(PaneId::Dobble);

pub(in crate::tui) type DobblePane<'a> = View<'a, DobbleLists>;

#[derive(Default)]
pub(in crate::tui) struct DobbleLists {
    list: ListView,
    walk: Option<TreeWalk>,
    /// A game is not part of the workspace: it ends when that is restored.
    game: Option<SpottingGame>,
    /// Whether a game starts as soon as the deck is built.
    wants_a_game: bool,
    /// Whether the screen may show emoji. If not, their words stand in for them.
    pub(super) has_emoji: bool,
    usual_paper: Paper,
    /// The listed deck as it would be printed, if it can be, and whether it has photos.
    printable: Option<(Arc<PrintSpec>, bool)>,
    /// The pages of the print form, while that is open.
    page_count: Option<PageCount>,
}

impl Derived for DobbleLists {
    type State = DobbleState;
    type Place = DobblePlace;
}

/// The cards or the symbols in a stretch of their list, as their numbers in rising order.
fn numbers_in(list: &List, stretch: &Stretch) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    list.visit(stretch, &Default::default(), &mut |row| {
        numbers.push(row[0]);
        Ok(ControlFlow::Continue(()))
    })?;
    numbers.sort_unstable();
    Ok(numbers)
}

impl DobblePane<'_> {
    /// Whether the search is shown as a tree. A reversed or sampled search has been run to its end,
    /// and is shown as a list.
    fn shows_the_tree(&self) -> bool {
        self.state.search && self.state.check.is_none() && self.state.order.is_natural()
    }

    fn shown_symbols(&self) -> SymbolSet {
        match self.state.deck.symbols.clone() {
            SymbolSet::Emoji if !self.has_emoji => SymbolSet::Words,
            symbols => symbols,
        }
    }

    fn shown_deck(&self) -> DeckSpec {
        DeckSpec { symbols: self.shown_symbols(), ..self.state.deck.clone() }
    }

    fn is_in(&self, panel: Panel) -> bool {
        self.state.panel == Some(panel)
    }

    /// While a job builds the new deck, this is the old one.
    fn deck(&self) -> Option<&BuiltDeck> {
        self.list.rows_as().or_else(|| self.list.rows_as::<SymbolRows>().map(|rows| &rows.deck))
    }

    /// Pictures follow the rows, and so stay those of the old deck while a job builds the new one.
    fn sync_pictures(&mut self) {
        if self.list.ready().is_ok() {
            let (source, design) = (CardSource::Built(self.shown_deck()), self.design());
            let rows = self.deck().filter(|rows| design.check(rows.deck.size.get()).is_ok());
            let has_photos = rows.map(|rows| rows.writer.symbols.has_pictures());
            self.printable = has_photos
                .map(|has_photos| (Arc::new(PrintSpec { source, design, only: None }), has_photos));
        }
    }

    fn picture(&self, of: PictureOf) -> Option<Picture> {
        self.printable.clone().map(|(spec, has_photos)| Picture { spec, of, has_photos })
    }

    /// The two cards that are compared. They are the same card only in a deck of one.
    fn pair(&self, rows: &BuiltDeck) -> (usize, usize) {
        let first = self.list.current().map_or(0, |row| row[0]);
        let pinned =
            self.place.pinned.filter(|&pinned| pinned != first && pinned < rows.deck.len());
        (first, pinned.unwrap_or((first + 1) % rows.deck.len()))
    }

    fn is_on_list(&self) -> bool {
        !self.place.form.has_focus
    }

    fn right_side(&self, canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
        canvas.side(area, title, false, self.is_on_list())
    }

    fn end_game(&mut self, ctx: &mut Ctx) {
        self.game.take().into_iter().for_each(|game| ctx.say(game.summary()));
    }
}

impl Pane for DobblePane<'_> {
    fn restored(&mut self) {
        (self.game, self.wants_a_game) = (None, false);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        let shown = DobbleState { deck: self.shown_deck(), ..DobbleState::clone(self.state) };
        self.usual_paper = ctx.paper;
        ctx.follow(SLOT, (&mut self.derived.list, &mut self.place.list), Some(shown.list()))?;
        // The notes on a deck of built-in symbols are on the screen already.
        let notes = self.list.take_new_notes();
        if shown.check.is_some() || !shown.deck.symbols.is_built_in() {
            ctx.add_notes(&notes);
        }
        self.keep_cursor_in_form();
        self.sync_tree(ctx);
        self.sync_pictures();
        if let Some(deck) = self.derived.list.ready_as::<BuiltDeck>()
            && std::mem::take(&mut self.derived.wants_a_game)
        {
            match SpottingGame::new(deck.clone(), ctx) {
                Ok(game) => self.game = Some(game),
                Err(error) => ctx.add(Tone::Fault, error.to_string()),
            }
        }
        self.sync_pages(ctx)
    }

    fn show_fault(&mut self, _: &Error, _: &mut Ctx) {
        self.list.clear();
        (self.walk, self.game, self.printable, self.page_count) = (None, None, None, None);
    }

    fn scopes(&self) -> Vec<Scope> {
        use Scope::*;
        let particular: &[Scope] = match () {
            () if self.game.is_some() => &[Game],
            () if self.is_in(Panel::Print) => &[Print],
            () if self.is_in(Panel::Symbols) => &[Symbols, Dobble, List, Sharing],
            () if self.state.check.is_some() => &[Check, List, Sharing],
            () if self.shows_the_tree() => &[Tree, Dobble, Sharing],
            () if self.state.search => &[Dobble, List, Sharing],
            () => &[Deck, Dobble, List, Sharing],
        };
        [particular, &[Everywhere]].concat()
    }

    fn scopes_within_reach(&self) -> Vec<Scope> {
        vec![Scope::Deck, Scope::Dobble, Scope::Symbols, Scope::Tree]
    }

    fn reach(&mut self, scope: Scope, ctx: &mut Ctx) {
        let view = match scope {
            _ if self.scopes().contains(&scope) => return,
            Scope::Symbols => DobbleView::Symbols,
            Scope::Tree => DobbleView::Search,
            _ => DobbleView::Cards,
        };
        self.set_view(view, ctx);
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        use Command::*;
        let (is_on_form, shows_all) = (self.form().has_focus(), self.place.form.shows_all);
        match (&mut self.game, command) {
            (Some(_), Back | OtherSide | Settings) => {
                self.end_game(ctx);
                return Ok(command == Back);
            }
            (Some(game), Next) => game.skip(ctx),
            (_, Left | Right | Up | Down) if is_on_form => return Ok(false),
            (_, Back) if shows_all => return Ok(false),
            _ => {
                let is_done = match self.state.panel {
                    Some(Panel::Print) => return self.in_print(command, ctx),
                    Some(Panel::Symbols) => self.in_symbols(command, ctx)?,
                    None if self.shows_the_tree() => self.in_tree(command, ctx)?,
                    None => self.in_deck(command, ctx)?,
                };
                return Ok(is_done || self.edit(command, ctx)?);
            }
        }
        Ok(true)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        let (shows_the_tree, prints) = (self.shows_the_tree(), self.is_in(Panel::Print));
        match (&mut self.game, click) {
            (Some(game), Click::Symbol(key)) => game.guess(key, ctx)?,
            (None, Click::Rows(rows)) if shows_the_tree => self.walk(Move::Along(rows), ctx),
            (None, Click::Rows(rows)) if prints => self.turn_page(rows.signum()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        if self.game.is_some() {
            bail!("a paste is not a guess: Esc ends the game");
        }
        files::paste(text, self, ctx);
        Ok(())
    }

    fn open(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        if is_picture(&path) {
            return self.take_pictures(vec![path], ctx);
        }
        files::open_any(path, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<(&mut ListView, &mut Place)> {
        (self.game.is_none() && !self.shows_the_tree() && !self.is_in(Panel::Print))
            .then_some((&mut self.derived.list, &mut self.place.list))
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn list_name(&self) -> &'static str {
        match () {
            () if self.state.check.is_some() => "the report",
            () if self.is_in(Panel::Symbols) => "the symbols",
            () if self.state.search => "the complete sets",
            () => "the cards",
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        if let Some(game) = &self.game {
            return game.draw(canvas, area, |of| self.picture(of));
        }
        let left = self.draw_form(canvas, &mut area, jobs);
        if self.is_in(Panel::Print) {
            return self.draw_pages(canvas, area, jobs);
        } else if let Some(report) = self.list.rows_as::<Findings>() {
            return self.draw_report(canvas, area, report);
        } else if let Some(rows) = self.list.rows_as::<SymbolRows>() {
            return self.draw_symbols(canvas, left, area, rows);
        }
        match (self.deck(), self.list.rows_as::<Search>(), &self.walk) {
            (Some(rows), ..) => self.draw_deck(canvas, left, area, rows),
            (_, Some(rows), Some(walk)) => {
                walk.draw(canvas, [left, area], self.is_on_list(), rows, jobs)
            }
            (_, Some(_), None) => self.draw_sets(canvas, area),
            (None, None, _) => {
                let inner = self.right_side(canvas, area, "Cards");
                canvas.waiting(inner, jobs, SLOT);
            }
        }
    }

    fn menus(&self) -> Menus {
        let mut menus = vec![(Command::Choose, self.view_menu()), (Command::Open, files::menu())];
        if self.state.panel.is_none() && (!self.state.search || self.state.check.is_some()) {
            menus.push((Command::Write, self.write_menu()));
        }
        menus
    }

    fn hint(&self) -> String {
        let unused = self.deck().and_then(BuiltDeck::unused);
        self.form().about().unwrap_or_else(|| match () {
            () if self.game.is_some() || self.state.check.is_some() => String::new(),
            () if self.is_in(Panel::Print) => "Tab goes back to the choices".into(),
            () if self.is_in(Panel::Symbols) => "Symbols are used from the top of this list".into(),
            () if self.shows_the_tree() => {
                "→ opens a card, ← goes back up, and : goes to a set".into()
            }
            () => {
                unused.unwrap_or("Tab goes to the settings, where each line can be changed".into())
            }
        })
    }

    fn play(&mut self, steps: isize, ctx: &mut Ctx) -> Result<bool> {
        Ok(if self.shows_the_tree() {
            self.play_tree(steps, ctx)
        } else {
            step_list(self, steps, ctx)
        })
    }

    fn shared(&mut self, _: &Ctx) -> Result<Arc<List>> {
        self.list.ready()
    }

    fn writer(&self) -> Option<Writer> {
        let write = answer(|pane: &mut DobblePane, typed, ctx| pane.print(typed_path(typed)?, ctx));
        let hint = ".pdf and .svg print the cards";
        let print = Writer { takes: is_for_cards, hint, proposal: None, write };
        (self.state.check.is_none() && self.state.panel.is_none()).then_some(print)
    }

    fn selection(&self) -> Option<(String, String)> {
        let (path, search) = (self.walk.as_ref()?.tree.path(), self.list.rows_as::<Search>()?);
        let text = path.iter().map(|card| search.writer.line(card)).join("\n");
        Some((text, format!("the path ({})", counted(path.len(), "row"))))
    }

    fn shows_a_clock(&self) -> bool {
        self.game.is_some()
    }
}
