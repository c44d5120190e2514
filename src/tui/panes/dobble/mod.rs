//! The Dobble pane. Three numbers give its deck: the symbols on a card, the symbols to use, and the
//! cards.

mod deck;
mod edit;
mod files;
mod game;
mod pages;
mod picking;
mod print_form;
mod symbols;
mod tables;
mod tree;
mod tree_view;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;

use self::game::SpottingGame;
use self::pages::PageCount;
use self::tree::TreeWalk;
use crate::dobble::check::Findings;
use crate::dobble::design::Paper;
use crate::dobble::notation::Notation;
use crate::dobble::search::tree::Move;
use crate::dobble::{BuiltDeck, CardSource, DeckSpec, PictureOf, PrintSpec, Search, SymbolSet};
use crate::error::{Error, Result, bail};
use crate::io::format::is_picture;
use crate::io::show::counted;
use crate::query::List;
use crate::query::dobble::SymbolRows;
use crate::query::order::Order;
use crate::tui::commands::{Command, Scope};
use crate::tui::form::HasForm;
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::pane::{Answer, Ctx, Derived, Menus, Pane, View, answer, menu_of, step_list};
use crate::tui::paths::typed_path;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::{Canvas, Click};
use crate::tui::workspace::{DobblePlace, DobbleState, PaneId, Panel, Place};

const SLOT: JobSlot = JobSlot::List(PaneId::Dobble);

pub(in crate::tui) type DobblePane<'a> = View<'a, DobbleLists>;

#[derive(Default)]
pub(in crate::tui) struct DobbleLists {
    list: ListView,
    walk: Option<TreeWalk>,
    /// A game is not part of the workspace: it ends when that is restored.
    game: Option<SpottingGame>,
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

    fn end_game(&mut self, ctx: &mut Ctx) {
        self.game.take().into_iter().for_each(|game| ctx.say(game.summary()));
    }
}

impl Pane for DobblePane<'_> {
    fn restored(&mut self) {
        self.game = None;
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
        self.sync_tree(ctx);
        self.sync_pictures();
        self.sync_pages(ctx)
    }

    fn show_fault(&mut self, _: &Error, _: &mut Ctx) {
        self.list.clear();
        (self.walk, self.game, self.printable, self.page_count) = (None, None, None, None);
    }

    fn scopes(&self) -> Vec<Scope> {
        let particular: &[Scope] = match () {
            () if self.game.is_some() => return vec![Scope::Game],
            () if self.is_in(Panel::Print) => return vec![Scope::Print, Scope::Everywhere],
            () if self.is_in(Panel::Symbols) => &[Scope::Symbols, Scope::Dobble, Scope::List],
            () if self.state.check.is_some() => &[Scope::Check, Scope::List],
            () if self.shows_the_tree() => &[Scope::Tree, Scope::Dobble],
            () if self.state.search => &[Scope::Dobble, Scope::List],
            () => &[Scope::Dobble, Scope::Deck, Scope::List],
        };
        [particular, &[Scope::Playing, Scope::Sharing, Scope::Everywhere]].concat()
    }

    fn run(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match (&mut self.game, command) {
            (Some(_), Command::EndGame) => self.end_game(ctx),
            (Some(game), Command::SkipPair) => game.skip(ctx),
            _ => {
                let is_done = match self.state.panel {
                    Some(Panel::Print) => return self.in_form(command, ctx),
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
        let (shows_the_tree, is_a_form) = (self.shows_the_tree(), self.is_in(Panel::Print));
        match (&mut self.game, click) {
            (Some(game), Click::Symbol(key)) => game.guess(key, ctx)?,
            (None, Click::Rows(rows)) if shows_the_tree => self.walk(Move::Along(rows), ctx),
            (None, Click::Rows(rows)) if is_a_form => self.turn_page(rows.signum()),
            (None, Click::Line(line, _)) if is_a_form => return self.click_in_form(line, 0, ctx),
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

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        if let Some(game) = &self.game {
            return game.draw(canvas, area, |of| self.picture(of));
        } else if self.is_in(Panel::Print) {
            return self.draw_form(canvas, area, jobs);
        } else if let Some(report) = self.list.rows_as::<Findings>() {
            return self.draw_report(canvas, area, report);
        }
        let (left, right) = self.draw_settings(canvas, area, jobs);
        if let Some(rows) = self.list.rows_as::<SymbolRows>() {
            return self.draw_symbols(canvas, left, right, rows);
        }
        match (self.deck(), self.list.rows_as::<Search>(), &self.walk) {
            (Some(rows), ..) if rows.writer.notation == Notation::Symbols => {
                self.draw_cards(canvas, left, right, rows)
            }
            (Some(rows), ..) => self.draw_as_numbers(canvas, left, right, rows),
            (_, Some(rows), Some(walk)) => walk.draw(canvas, left, right, rows, jobs),
            (_, Some(_), None) => self.draw_sets(canvas, right),
            (None, None, _) => {
                let inner = canvas.panel(right, "Cards", false);
                canvas.waiting(inner, jobs, SLOT);
            }
        }
    }

    fn menus(&self) -> Menus {
        let set_view = |pane: &mut DobblePane, view, ctx: &mut Ctx| pane.set_view(view, ctx);
        vec![
            (Command::ChooseView, menu_of("Dobble view", self.view(), set_view)),
            (Command::ChooseSymbols, self.symbols_menu()),
            (Command::OpenFile, files::menu()),
        ]
    }

    fn hint(&self) -> String {
        let unused = self.deck().and_then(BuiltDeck::unused);
        match () {
            () if self.is_in(Panel::Print) => self.form().about().unwrap_or_default(),
            () if self.game.is_some() || self.state.check.is_some() => String::new(),
            () if self.is_in(Panel::Symbols) => {
                "f adds a second face; K, J and T reorder; Esc shows the cards".into()
            }
            () if self.shows_the_tree() => {
                "n finds the next complete set, and : goes to one by its number".into()
            }
            () if self.state.search => String::new(),
            () => unused.map_or(
                "P prints it as a PDF; S edits the symbols; o opens your own".into(),
                |unused| format!("{unused} · S lists them, P prints"),
            ),
        }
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

    fn printer(&self) -> Option<Answer> {
        let print = answer(|pane: &mut DobblePane, typed, ctx| pane.print(typed_path(typed)?, ctx));
        (self.state.check.is_none() && self.state.panel.is_none()).then_some(print)
    }

    fn selection(&self) -> Option<(String, String)> {
        let (path, search) = (self.walk.as_ref()?.tree.path(), self.list.rows_as::<Search>()?);
        let text = path.iter().map(|card| search.writer.line(card)).join("\n");
        Some((text, format!("the path, {}", counted(path.len(), "row"))))
    }

    fn shows_a_clock(&self) -> bool {
        self.game.is_some()
    }
}
