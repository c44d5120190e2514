//! The commands that change the deck: its three numbers, its symbols and its pair of cards.

use super::view::DobbleView;
use super::{DobblePane, files};
use crate::dobble::notation::Notation;
use crate::dobble::plan::{self, Choice};
use crate::dobble::search::tree::Bookmark;
use crate::dobble::size::Size;
use crate::dobble::{BuiltDeck, DeckSpec, Search, SymbolSet};
use crate::error::{Result, bail, fault};
use crate::io::show::{counted, quoted};
use crate::random::Seed;
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Menu};
use crate::tui::pane::{Action, Answer, Ctx, Pane, asking_app, doing};

impl DobblePane<'_> {
    pub(super) fn symbols_menu(&self) -> Menu<Answer> {
        let current = self.shown_symbols();
        let about = [
            "Small pictures; numbers follow when they run out",
            "The names of the emoji",
            "1, 2, 3 and so on",
        ];
        let mut entries = Vec::new();
        for (set, about) in SymbolSet::BUILT_IN.into_iter().zip(about) {
            if self.has_emoji || set != SymbolSet::Emoji {
                let (name, is_current) = (set.name(), set == current);
                let take = doing(move |pane: &mut DobblePane, _| pane.set_symbols(set.clone()));
                entries.push(Entry::new(name, about, take).current_if(is_current));
            }
        }
        let is_own = !current.is_built_in();
        let (about, take) = match self.state.spare_symbols.clone() {
            _ if is_own => ("The symbols that you gave", doing(|_: &mut DobblePane, _| {})),
            Some(spare) => (
                "The symbols that you last gave",
                doing(move |_: &mut DobblePane, ctx| files::load_symbols(spare.clone(), ctx)),
            ),
            None => ("Type them", doing(|pane: &mut DobblePane, ctx| pane.ask_for_symbols(ctx))),
        };
        entries.push(Entry::new("your own", about, take).current_if(is_own));
        Menu::new("Symbols", entries)
    }

    /// A person's own symbols are kept while a built-in set is in use.
    pub(super) fn set_symbols(&mut self, symbols: SymbolSet) {
        let old = std::mem::replace(&mut self.state.deck.symbols, symbols);
        if !self.state.deck.symbols.is_built_in() {
            self.state.spare_symbols = None;
        } else if !old.is_built_in() {
            self.state.spare_symbols = Some(old);
        }
    }

    /// The cards are numbered anew, so this forgets the pinned card and the place in the search.
    pub(super) fn set_numbers(&mut self, size: Size, pool: Option<usize>, cards: Option<usize>) {
        let deck = &mut self.state.deck;
        (deck.size, deck.pool, deck.cards) = (size, pool, cards);
        (self.place.pinned, self.place.tree) = (None, Bookmark::default());
        self.walk = None;
    }

    /// The symbols to use, and the cards if their number is known yet.
    pub(super) fn numbers(&self) -> (usize, Option<usize>) {
        let spec = &self.state.deck;
        if let Some(rows) = self.list.ready_as::<Search>() {
            return (rows.goal.pool, Some(rows.goal.cards));
        }
        let cards = self.list.ready().ok().and(self.deck()).map(|rows| rows.deck.len());
        (spec.pool.unwrap_or(self.usual_pool()), spec.cards.or(cards))
    }

    fn usual_pool(&self) -> usize {
        self.deck()
            .and_then(|rows| rows.writer.symbols.count())
            .unwrap_or(self.state.deck.size.full())
    }

    /// Reads `6`, `6 30` or `6 30 21`.
    pub(super) fn type_numbers(&mut self, text: &str) -> Result<()> {
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let size: Size = words.next().unwrap_or_default().parse()?;
        let whole =
            |word: &str| word.parse().map_err(|_| fault!("{} is not a whole number", quoted(word)));
        let mut number = || words.next().map(whole).transpose();
        let (pool, cards) = (number()?, number()?);
        if number()?.is_some() {
            bail!("there are three numbers: symbols a card, symbols to use, and cards");
        }
        self.set_numbers(size, pool, cards);
        Ok(())
    }

    /// The decks that `dobble plan` lists for `pool` symbols.
    fn decks_menu(&self, pool: usize, choices: Vec<Choice>) -> Menu<Answer> {
        let entry = |choice: Choice| {
            let (Choice { size, cards, symbols, missing }, [_, outlook]) =
                (choice, choice.in_words());
            let take = doing(move |pane: &mut DobblePane, _| {
                // A built-in set would supply more symbols for a larger size, so limit it to
                // `pool`.
                let is_limited = pane.state.deck.symbols.is_built_in() && missing != Some(0);
                pane.set_numbers(size, pane.state.deck.pool.or(is_limited.then_some(pool)), None);
            });
            let name = format!("{} of {size}", counted(cards, "card"));
            Entry::new(name, format!("uses {symbols}; {outlook}"), take)
                .current_if(size == self.state.deck.size)
        };
        Menu::new("Decks", choices.into_iter().map(entry))
            .noting(format!("These are the decks that {} allow", counted(pool, "symbol")))
    }

    pub(super) fn offer_decks(&self, ctx: &mut Ctx) {
        let pool = self.numbers().0;
        let ask = move |pane: &mut DobblePane, choices, ctx: &mut Ctx| {
            ctx.ask(pane.decks_menu(pool, choices));
            Ok(())
        };
        ctx.start(JobSlot::Load, "planning", move |_| plan::plan(pool), ask)
    }

    pub(super) fn step_size(&mut self, by: isize) -> Result<()> {
        let DeckSpec { size, pool, .. } = self.state.deck;
        Size::new(size.get().saturating_add_signed(by))
            .map(|size| self.set_numbers(size, pool, None))
    }

    /// Back at its usual value, the pool follows the size again.
    pub(super) fn set_pool(&mut self, pool: Option<usize>) {
        let (DeckSpec { size, cards, .. }, is_search) = (&self.state.deck, self.state.search);
        let pool = pool.filter(|&pool| is_search || pool != self.usual_pool());
        self.set_numbers(*size, pool, cards.filter(|_| is_search));
    }

    pub(super) fn set_cards(&mut self, cards: Option<usize>) {
        self.set_numbers(self.state.deck.size, self.state.deck.pool, cards);
    }

    pub(super) fn shuffle(&mut self, seed: Option<Seed>) {
        self.state.deck.seed = seed;
        self.set_cards(self.state.deck.cards);
    }

    /// What `w` offers: cards to cut out, or the list.
    pub(super) fn write_menu(&self) -> Menu<Answer> {
        let print = doing(|pane: &mut DobblePane, ctx| pane.set_view(DobbleView::Print, ctx));
        let list = format!("Write {} as text, csv, json or Excel xlsx", self.list_name());
        let entries = [
            Entry::new("print", "Make a PDF or SVG of cards to cut out", print),
            Entry::new("list", list, asking_app(|| Action::WriteList)),
        ];
        Menu::new("Write", entries)
    }

    pub(super) fn edit(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        match command {
            Command::Larger | Command::Smaller => self.step_size(command.step())?,
            Command::Type => self.ask_for_symbols(ctx),
            Command::Back if self.state.check.is_some() => self.close_report(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn close_report(&mut self) {
        (self.state.check, self.state.panel) = (None, None);
        self.start_other_list();
    }

    pub(super) fn in_deck(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let Some(rows) = self.derived.list.rows_as::<BuiltDeck>() else { return Ok(false) };
        let ((first, second), cards, last) =
            (self.pair(rows), rows.deck.len(), rows.deck.symbols() - 1);
        let (place, by) = (&mut *self.place, command.step());
        let is_matrix = self.state.deck.notation == Notation::Matrix;
        match command {
            Command::Accept => place.pinned = place.pinned.xor(Some(first)),
            Command::Left if place.symbol == 0 => return Ok(false),
            Command::Left | Command::Right if is_matrix => {
                place.symbol = place.symbol.min(last).saturating_add_signed(by).min(last);
            }
            Command::Previous | Command::Next => place.pinned = Some(around(second, by, cards)),
            Command::Random => self.shuffle(Some(ctx.random.seed())),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
