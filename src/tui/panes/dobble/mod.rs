//! The Dobble pane: the three numbers, the deck that they give, and which view of it is open.

mod deck;
mod files;
mod game;
mod tables;
mod tree;

use std::sync::Arc;

use itertools::Itertools;
use ratatui::layout::Rect;

use self::game::Game;
use self::tree::Search;
use crate::dobble::deck::Deck;
use crate::dobble::size::Size;
use crate::dobble::symbols::Symbols;
use crate::error::{Result, bail, fault};
use crate::generate::BigUint;
use crate::io::show::quoted;
use crate::query::Rows;
use crate::query::dobble::{DeckQuery, DeckRows, View};
use crate::tui::jobs::{Jobs, Slot};
use crate::tui::keys::{Action, Scope, around};
use crate::tui::pane::{Ctx, Pane, answer};
use crate::tui::prompt::Prompt;
use crate::tui::theme::Theme;
use crate::tui::widgets::Canvas;
use crate::tui::widgets::list::ListView;

#[derive(Clone)]
enum Mode {
    Deck,
    Search(Box<Search>),
    /// The report on a person's deck.
    Check(ListView),
    Game(Game),
}

#[derive(Clone)]
pub(super) struct Dobble {
    /// What is wanted. While `building`, `rows` still holds the deck before it.
    query: DeckQuery,
    building: bool,
    rows: Arc<DeckRows>,
    list: ListView,
    mode: Mode,
    /// The second card of the pair, unless that is the one after the cursor's.
    pinned: Option<usize>,
    /// The matrix's cursor.
    symbol: usize,
    /// The sets that `s` goes through.
    sets: Vec<Symbols>,
}

/// What a deck follows from.
fn numbers(query: &DeckQuery) -> String {
    format!("{} {} {:?} {:?}", query.size, query.pool(), query.cards, query.seed)
}

impl Dobble {
    pub(super) fn new(theme: Theme) -> Result<Self> {
        let sets = (!theme.ascii)
            .then_some(Symbols::Emoji)
            .into_iter()
            .chain([Symbols::Words, Symbols::Numbers])
            .collect_vec();
        let query = DeckQuery {
            size: Size::RETAIL,
            pool: None,
            cards: None,
            symbols: sets[0].clone(),
            seed: None,
            view: View::Symbols,
        };
        let rows = Arc::new(query.clone().deck()?);
        Ok(Self {
            query,
            building: false,
            list: ListView::new(rows.clone()),
            rows,
            mode: Mode::Deck,
            pinned: None,
            symbol: 0,
            sets,
        })
    }

    pub(super) fn of(mut query: DeckQuery, search: bool, theme: Theme) -> Result<Self> {
        let mut pane = Self::new(theme)?;
        match query.symbols {
            Symbols::Emoji => query.symbols = pane.sets[0].clone(),
            Symbols::Custom(_) => pane.sets.push(query.symbols.clone()),
            _ => {}
        }
        if search {
            pane.mode = Mode::Search(Box::new(Search::new(query.clone().search()?)));
            pane.query = query;
        } else {
            pane.take_deck(query.deck()?);
        }
        Ok(pane)
    }

    fn take_deck(&mut self, rows: DeckRows) {
        (self.query, self.building) = (rows.query.clone(), false);
        self.pinned = self.pinned.filter(|_| Arc::ptr_eq(&rows.deck, &self.rows.deck));
        self.symbol = self.symbol.min(rows.deck.symbols() - 1);
        self.rows = Arc::new(rows);
        self.list.replace(self.rows.clone());
    }

    /// Gives up on the deck that was being built.
    fn keep_deck(&mut self) {
        (self.query, self.building) = (self.rows.query.clone(), false);
    }

    /// Edits what is wanted. An edit that fails changes nothing.
    fn change(&mut self, edit: impl FnOnce(&mut DeckQuery)) -> Result<()> {
        let mut query = self.query.clone();
        edit(&mut query);
        query.check_pool()?;
        if let Mode::Search(search) = &mut self.mode {
            search.retarget(query.clone().search()?);
            self.query = query;
        } else if numbers(&query) == numbers(&self.rows.query) {
            self.take_deck(self.rows.respelled(query));
        } else if Deck::is_quick(query.size, query.pool(), query.cards) {
            self.take_deck(query.deck()?);
        } else {
            (self.query, self.building) = (query, true);
        }
        Ok(())
    }

    /// Leaves any other mode. A search may have wanted more cards than we can build.
    fn show_deck(&mut self, ctx: &mut Ctx) -> Result<()> {
        let was_search = matches!(std::mem::replace(&mut self.mode, Mode::Deck), Mode::Search(_));
        if was_search && let Err(error) = self.change(|query| query.view = View::Symbols) {
            self.change(|query| (query.cards, query.view) = (None, View::Symbols))?;
            ctx.say(format!("Back to the most cards: {error}"));
        }
        Ok(())
    }

    fn next_view(&mut self, ctx: &mut Ctx) -> Result<()> {
        match (&self.mode, self.query.view) {
            (Mode::Deck, View::Symbols) => self.change(|query| query.view = View::Matrix),
            (Mode::Deck, View::Matrix) => self.change(|query| query.view = View::Primes),
            (Mode::Deck, View::Primes) => {
                self.change(|query| query.view = View::Symbols)?;
                match self.query.clone().search() {
                    Ok(rows) => {
                        (self.mode, self.building) =
                            (Mode::Search(Box::new(Search::new(rows))), false)
                    }
                    Err(error) => ctx.say(format!("Passed over the search tree: {error}")),
                }
                Ok(())
            }
            _ => self.show_deck(ctx),
        }
    }

    /// Reads `6`, `6 30` or `6 30 21`.
    fn type_numbers(&mut self, text: &str) -> Result<()> {
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let size: Size = words.next().unwrap_or_default().parse()?;
        let mut number = || {
            words
                .next()
                .map(|word| {
                    word.parse().map_err(|_| fault!("{} is not a whole number", quoted(word)))
                })
                .transpose()
        };
        let (pool, cards) = (number()?, number()?);
        if number()?.is_some() {
            bail!("there are three numbers: symbols a card, symbols to use, and cards");
        }
        self.change(|query| (query.size, query.pool, query.cards) = (size, pool, cards))
    }

    fn cards(&self) -> usize {
        match &self.mode {
            Mode::Search(search) => search.rows.goal.cards,
            _ => self.query.cards.unwrap_or(self.rows.deck.len()),
        }
    }

    fn pool(&self) -> usize {
        match &self.mode {
            Mode::Search(search) => search.rows.goal.pool,
            _ => self.query.pool(),
        }
    }

    fn in_settings(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match action {
            Action::Mode => self.next_view(ctx)?,
            Action::Size(by) => {
                let size = Size::new(self.query.size.get().saturating_add_signed(by))?;
                self.change(|query| (query.size, query.cards) = (size, None))?;
            }
            Action::Pool(by) => {
                let (pool, keeps_cards) =
                    (self.pool().saturating_add_signed(by), matches!(self.mode, Mode::Search(_)));
                self.change(|query| {
                    // Back at its usual value, it follows the size again.
                    let usual = query.symbols.count().unwrap_or(query.size.full());
                    query.pool = Some(pool).filter(|&pool| pool != usual || keeps_cards);
                    query.cards = query.cards.filter(|_| keeps_cards);
                })?;
            }
            Action::Cards(by) => {
                let cards = self.cards().saturating_add_signed(by);
                self.change(|query| query.cards = Some(cards))?;
            }
            Action::Edit => {
                let DeckQuery { size, pool, cards, .. } = self.query;
                let given = [Some(size.get()), pool.or(cards.map(|_| self.pool())), cards]
                    .into_iter()
                    .flatten()
                    .join(" ");
                let hint =
                    "symbols a card; then, if you like, the symbols to use and the cards: 6 30 21";
                ctx.prompt = Some(
                    Prompt::new(
                        "Deck",
                        hint,
                        answer(|pane: &mut Self, text, _| pane.type_numbers(text)),
                    )
                    .holding(given)
                    .live(),
                );
            }
            Action::SymbolSet => {
                let place =
                    self.sets.iter().position(|set| set.title() == self.query.symbols.title());
                let next =
                    self.sets[place.map_or(0, |place| (place + 1) % self.sets.len())].clone();
                if next.custom().is_some() {
                    files::load_symbols(|| Ok(next), ctx)
                } else {
                    self.change(|query| query.symbols = next)?
                }
            }
            Action::OwnSymbols => self.edit_symbols(ctx),
            Action::Open => ctx.menu = Some(files::menu()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn in_deck(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match action {
            Action::Accept => self.pinned = self.pinned.xor(Some(self.pair().0)),
            Action::Horizontal(by) if self.query.view == View::Matrix => {
                self.symbol =
                    self.symbol.saturating_add_signed(by).min(self.rows.deck.symbols() - 1);
            }
            Action::Horizontal(by) => {
                self.pinned = Some(around(self.pair().1, by, self.rows.deck.len()));
            }
            Action::Shuffle => {
                let seed = self.query.seed.xor(Some(ctx.random.below(10_000) as u64));
                self.change(|query| query.seed = seed)?;
                ctx.say(seed.map_or("Back in order".to_owned(), |seed| {
                    format!("Shuffled with seed {seed}")
                }));
            }
            Action::Game => self.mode = Mode::Game(Game::new(self.rows.clone(), ctx)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The two cards that are compared. They are one only in a deck of one.
    fn pair(&self) -> (usize, usize) {
        let first = self.list.current().map_or(0, |row| row[0]);
        (
            first,
            self.pinned
                .filter(|&pinned| pinned != first)
                .unwrap_or((first + 1) % self.rows.deck.len()),
        )
    }
}

impl Pane for Dobble {
    fn scopes(&self) -> Vec<Scope> {
        match self.mode {
            Mode::Deck => vec![Scope::Dobble, Scope::Deck, Scope::List, Scope::Everywhere],
            Mode::Search(_) => vec![Scope::Tree, Scope::Dobble, Scope::List, Scope::Everywhere],
            Mode::Check(_) => vec![Scope::Check, Scope::List, Scope::Everywhere],
            Mode::Game(_) => vec![Scope::Game],
        }
    }

    fn act(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match &mut self.mode {
            Mode::Deck => Ok(self.in_deck(action, ctx)? || self.in_settings(action, ctx)?),
            Mode::Search(search) => Ok(search.act(action, ctx)? || self.in_settings(action, ctx)?),
            Mode::Game(game) if action == Action::Back => {
                ctx.say(game.summary());
                self.show_deck(ctx).map(|()| true)
            }
            Mode::Game(game) => game.act(action, ctx).map(|()| true),
            Mode::Check(_) if action == Action::Back => self.show_deck(ctx).map(|()| true),
            Mode::Check(_) => self.in_settings(action, ctx),
        }
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        if let Mode::Game(_) = self.mode {
            bail!("a paste is not a guess: Esc ends the game");
        }
        files::paste(text, ctx);
        Ok(())
    }

    fn list(&mut self) -> Option<&mut ListView> {
        match &mut self.mode {
            Mode::Deck => Some(&mut self.list).filter(|_| !self.building),
            Mode::Check(report) => Some(report),
            Mode::Search(_) | Mode::Game(_) => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, jobs: &Jobs) {
        match &self.mode {
            Mode::Deck => self.draw_deck(canvas, area),
            Mode::Search(search) => {
                let (left, right) = self.draw_settings(canvas, area);
                search.draw(canvas, left, right, jobs);
            }
            Mode::Check(report) => tables::draw_report(canvas, area, report),
            Mode::Game(game) => game.draw(canvas, area),
        }
    }

    fn fork(&self) -> Box<dyn Pane> {
        Box::new(self.clone())
    }

    fn hint(&self) -> String {
        match self.mode {
            Mode::Deck => "w prints it as a PDF; u and o take your own symbols",
            _ => "",
        }
        .to_owned()
    }

    fn open_at(&mut self, rank: BigUint, ctx: &mut Ctx) -> Result<()> {
        match &mut self.mode {
            Mode::Search(search) => search.go_to_set(&(rank + 1u32), ctx)?,
            _ => self.list.go_to(rank, ctx.page),
        }
        Ok(())
    }

    fn sync(&mut self, ctx: &mut Ctx) {
        match &mut self.mode {
            Mode::Search(search) => search.sync(ctx),
            _ => ctx.jobs.stop(Slot::Tree),
        }
        if !self.building {
            ctx.jobs.stop(Slot::Deck);
        } else if ctx.jobs.is_new(Slot::Deck, numbers(&self.query)) {
            let query = self.query.clone();
            ctx.start(
                Slot::Deck,
                "building",
                |progress| progress.check().map(|()| query.deck()),
                |pane: &mut Self, built, _| {
                    let rows = built.inspect_err(|_| pane.keep_deck())?;
                    // The symbols or the view may have been changed meanwhile.
                    pane.take_deck(rows.respelled(pane.query.clone()));
                    Ok(())
                },
            );
        } else if ctx.jobs.get(Slot::Deck).is_none() {
            self.keep_deck();
        }
    }

    fn play(&mut self, steps: isize, ctx: &mut Ctx) -> Result<bool> {
        match &mut self.mode {
            Mode::Search(search) => search.play(steps, ctx),
            _ => Ok(self.list().is_some_and(|list| list.step(steps, ctx.page))),
        }
    }

    fn rows(&mut self) -> Option<Arc<dyn Rows>> {
        match &self.mode {
            Mode::Search(search) => Some(search.rows.clone()),
            _ => self.list().map(|list| list.rows().clone()),
        }
    }

    fn selection(&self) -> Option<(String, String)> {
        match &self.mode {
            Mode::Search(search) => Some(search.path_text()),
            _ => None,
        }
    }

    fn deck(&self) -> Option<Arc<DeckRows>> {
        matches!(self.mode, Mode::Deck).then(|| self.rows.clone())
    }

    fn shows_a_clock(&self) -> bool {
        matches!(self.mode, Mode::Game(_))
    }
}
