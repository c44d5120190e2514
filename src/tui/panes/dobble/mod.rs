//! The Dobble pane. Three numbers give its deck: the symbols on a card, the symbols to use, and the
//! cards.

mod deck;
mod edit;
mod files;
mod game;
mod picking;
mod press;
mod print_form;
mod print_view;
mod symbols;
mod tables;
mod tree;
mod tree_view;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;

use self::game::SpottingGame;
use self::press::Imposition;
use self::tree::TreeWalk;
use crate::dobble::design::Paper;
use crate::dobble::notation::Notation;
use crate::dobble::symbols::is_picture;
use crate::error::{Error, Result, bail};
use crate::named::Named;
use crate::query::List;
use crate::query::dobble::{
    CardSource, CheckRows, DeckRows, DeckSpec, PrintSpec, SearchRows, SymbolRows, SymbolSet,
};
use crate::query::order::Order;
use crate::tui::commands::{Command, Scope};
use crate::tui::jobs::{JobSlot, Jobs};
use crate::tui::overlay::Menu;
use crate::tui::pane::{Answer, Ctx, Pane, menu_of, step_list};
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::sketch::{Exhibit, Sketch};
use crate::tui::widgets::{Canvas, Click};
use crate::tui::workspace::{DobbleState, PaneId, Workshop, Workspace};

const SLOT: JobSlot = JobSlot::List(PaneId::Dobble);

pub(in crate::tui) struct DobblePane {
    /// `state.place.list` is out of date, because `list` holds the cursor.
    state: DobbleState,
    list: ListView,
    walk: Option<TreeWalk>,
    /// A game is not part of the workspace: it ends when that is restored.
    game: Option<SpottingGame>,
    /// Whether the screen may show emoji. If not, their words stand in for them.
    has_emoji: bool,
    usual_paper: Paper,
    /// The listed deck as it would be printed, if it can be, and whether it has photos.
    printable: Option<(Arc<PrintSpec>, bool)>,
    /// The pages of the print form, while that is open.
    imposition: Option<Imposition>,
}

impl DobblePane {
    pub(super) fn new(has_emoji: bool) -> Self {
        Self {
            state: DobbleState::default(),
            list: ListView::default(),
            walk: None,
            game: None,
            has_emoji,
            usual_paper: Paper::default(),
            printable: None,
            imposition: None,
        }
    }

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

    fn is_in(&self, workshop: Workshop) -> bool {
        self.state.workshop == Some(workshop)
    }

    /// While a job builds the new deck, this is the old one.
    fn deck(&self) -> Option<&DeckRows> {
        self.list.rows_as().or_else(|| self.list.rows_as::<SymbolRows>().map(|rows| &rows.deck))
    }

    /// Pictures follow the rows, and so stay those of the old deck while a job builds the new one.
    fn sync_pictures(&mut self) {
        if self.list.ready().is_ok() {
            let (source, design) = (CardSource::Built(self.shown_deck()), self.design());
            let rows = self.deck().filter(|rows| design.check(rows.deck.size.get()).is_ok());
            let has_photos = rows.map(|rows| rows.speller.symbols.has_pictures());
            self.printable = has_photos
                .map(|has_photos| (Arc::new(PrintSpec { source, design, only: None }), has_photos));
        }
    }

    fn sketch(&self, exhibit: Exhibit) -> Option<Sketch> {
        self.printable.clone().map(|(spec, has_photos)| Sketch { spec, exhibit, has_photos })
    }

    /// The two cards that are compared. They are the same card only in a deck of one.
    fn pair(&self, rows: &DeckRows) -> (usize, usize) {
        let first = self.list.current().map_or(0, |row| row[0]);
        let pinned =
            self.state.place.pinned.filter(|&pinned| pinned != first && pinned < rows.deck.len());
        (first, pinned.unwrap_or((first + 1) % rows.deck.len()))
    }

    fn end_game(&mut self, ctx: &mut Ctx) {
        self.game.take().into_iter().for_each(|game| ctx.say(game.summary()));
    }
}

impl Pane for DobblePane {
    fn save(&self, workspace: &mut Workspace) {
        workspace.dobble = self.state.clone();
        workspace.dobble.place.list = self.list.place();
    }

    fn restore(&mut self, workspace: &Workspace) {
        (self.state, self.game) = (workspace.dobble.clone(), None);
        self.list.restore(&self.state.place.list);
    }

    fn sync(&mut self, ctx: &mut Ctx) -> Result<()> {
        let shown = DobbleState { deck: self.shown_deck(), ..self.state.clone() };
        self.usual_paper = ctx.paper;
        ctx.follow(SLOT, &mut self.list, Some(shown.list()))?;
        // The notes on a deck of built-in symbols are on the screen already.
        let notes = self.list.take_new_notes();
        if shown.check.is_some() || !shown.deck.symbols.is_built_in() {
            ctx.add_notes(&notes);
        }
        self.sync_tree(ctx);
        self.sync_pictures();
        self.sync_imposition(ctx)
    }

    fn show_fault(&mut self, _: &Error, _: &mut Ctx) {
        self.list.clear();
        (self.walk, self.game, self.printable, self.imposition) = (None, None, None, None);
    }

    fn scopes(&self) -> Vec<Scope> {
        let particular: &[Scope] = match () {
            () if self.game.is_some() => return vec![Scope::Game],
            () if self.is_in(Workshop::Print) => return vec![Scope::Print, Scope::Everywhere],
            () if self.is_in(Workshop::Symbols) => &[Scope::Symbols, Scope::Dobble, Scope::List],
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
                let is_done = match self.state.workshop {
                    Some(Workshop::Print) => return self.in_form(command, ctx),
                    Some(Workshop::Symbols) => self.in_symbols(command, ctx)?,
                    None if self.shows_the_tree() => self.in_tree(command, ctx)?,
                    None => self.in_deck(command, ctx)?,
                };
                return Ok(is_done || self.edit(command, ctx)?);
            }
        }
        Ok(true)
    }

    fn click(&mut self, click: Click, ctx: &mut Ctx) -> Result<bool> {
        let (shows_the_tree, is_a_form) = (self.shows_the_tree(), self.is_in(Workshop::Print));
        match (&mut self.game, click) {
            (Some(game), Click::Symbol(key)) => game.guess(key, ctx)?,
            (None, Click::Rows(rows)) if shows_the_tree => self.move_along(rows, ctx),
            (None, Click::Rows(rows)) if is_a_form => self.turn_page(rows.signum()),
            (None, Click::Cell(_, line)) if is_a_form => self.click_line(line, ctx)?,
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

    fn list(&mut self) -> Option<&mut ListView> {
        (self.game.is_none() && !self.shows_the_tree() && !self.is_in(Workshop::Print))
            .then_some(&mut self.list)
    }

    fn order(&mut self) -> &mut Order {
        &mut self.state.order
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        if let Some(game) = &self.game {
            return game.draw(canvas, area, |exhibit| self.sketch(exhibit));
        } else if self.is_in(Workshop::Print) {
            return self.draw_form(canvas, area, jobs);
        } else if let Some(report) = self.list.rows_as::<CheckRows>() {
            return tables::draw_report(canvas, area, &self.list, report);
        }
        let (left, right) = self.draw_settings(canvas, area, jobs);
        if let Some(rows) = self.list.rows_as::<SymbolRows>() {
            return self.draw_symbols(canvas, left, right, rows);
        }
        match (self.deck(), self.list.rows_as::<SearchRows>(), &self.walk) {
            (Some(rows), ..) if rows.speller.notation == Notation::Symbols => {
                self.draw_cards(canvas, left, right, rows)
            }
            (Some(rows), ..) => self.draw_as_numbers(canvas, left, right, rows),
            (_, Some(rows), Some(walk)) => walk.draw(canvas, left, right, rows, jobs),
            (_, Some(_), None) => tables::draw_sets(canvas, right, &self.list),
            (None, None, _) => {
                let inner = canvas.panel(right, "Cards", false);
                canvas.waiting(inner, jobs, SLOT);
            }
        }
    }

    fn menus(&self) -> Vec<(Command, Menu<Answer>)> {
        vec![
            (Command::ChooseView, menu_of("Dobble view", self.view(), Self::set_view)),
            (Command::ChooseSymbols, self.symbols_menu()),
            (Command::OpenFile, files::menu()),
        ]
    }

    fn hint(&self) -> String {
        let unused = self.deck().and_then(DeckRows::unused);
        match () {
            () if self.is_in(Workshop::Print) => self.line().about().to_owned(),
            () if self.game.is_some() || self.state.check.is_some() => String::new(),
            () if self.is_in(Workshop::Symbols) => {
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

    fn selection(&self) -> Option<(String, String)> {
        Some(self.walk.as_ref()?.path_text(self.list.rows_as()?))
    }

    fn shows_a_clock(&self) -> bool {
        self.game.is_some()
    }
}
