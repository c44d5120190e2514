//! The commands that change the deck: its three numbers, its symbols and its pair of cards.

use itertools::Itertools;

use super::game::SpottingGame;
use super::view::DobbleView;
use super::{DobblePane, files};
use crate::dobble::notation::Notation;
use crate::dobble::plan::{self, Choice};
use crate::dobble::search::tree::Bookmark;
use crate::dobble::size::Size;
use crate::dobble::{BuiltDeck, DeckSpec, Search, SymbolSet};
use crate::error::{Result, bail, fault};
use crate::io::show::{counted, quoted};
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, doing};

impl DobblePane<'_> {
    pub(super) fn symbols_menu(&self) -> Menu<Answer> {
        let current = self.shown_symbols();
        let about = [
            "Pictures; numbers follow when they run out",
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
    fn type_numbers(&mut self, text: &str) -> Result<()> {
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

    pub(super) fn edit(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        use Command::*;
        let ((pool, cards), is_search) = (self.numbers(), self.state.search);
        let DeckSpec { size, pool: given_pool, cards: given_cards, .. } = self.state.deck;
        let by = if matches!(command, LargerCards | LargerPool | MoreCards) { 1 } else { -1 };
        match command {
            LargerCards | SmallerCards => {
                self.set_numbers(Size::new(size.get().saturating_add_signed(by))?, given_pool, None)
            }
            LargerPool | SmallerPool => {
                // Back at its usual value, the pool follows the size again.
                let pool = Some(pool.saturating_add_signed(by))
                    .filter(|&pool| is_search || pool != self.usual_pool());
                self.set_numbers(size, pool, given_cards.filter(|_| is_search));
            }
            MoreCards | FewerCards => {
                let cards = cards.ok_or_else(|| {
                    fault!("the deck is still being built: try again in a moment")
                })?;
                self.set_numbers(size, given_pool, Some(cards.saturating_add_signed(by)));
            }
            TypeDeck => {
                let given =
                    [Some(size.get()), given_pool.or(given_cards.and(Some(pool))), given_cards];
                let hint =
                    "symbols a card; then, if you like, the symbols to use and the cards: 6 30 21";
                let keep = answer(|pane: &mut super::DobblePane, text, _| pane.type_numbers(text));
                let given = given.into_iter().flatten().join(" ");
                ctx.ask(Prompt::new("Deck", hint, keep).prefilled(given).live());
            }
            TypeSymbols => self.ask_for_symbols(ctx),
            EditSymbols => self.set_view(DobbleView::Symbols, ctx),
            PrintCards => self.set_view(DobbleView::Print, ctx),
            ChooseDeck => ctx.start(
                JobSlot::Load,
                "planning",
                move |_| plan::plan(pool),
                move |pane: &mut super::DobblePane, choices, ctx| {
                    ctx.ask(pane.decks_menu(pool, choices));
                    Ok(())
                },
            ),
            CloseReport => {
                self.state.check = None;
                self.start_other_list();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn in_deck(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let Some(rows) = self.derived.list.rows_as::<BuiltDeck>() else { return Ok(false) };
        let ((first, second), cards, symbols) =
            (self.pair(rows), rows.deck.len(), rows.deck.symbols());
        let (place, by) = (&mut *self.place, if command == Command::Right { 1 } else { -1 });
        match command {
            Command::PinCard => place.pinned = place.pinned.xor(Some(first)),
            Command::Left | Command::Right if self.state.deck.notation == Notation::Matrix => {
                place.symbol =
                    place.symbol.min(symbols - 1).saturating_add_signed(by).min(symbols - 1);
            }
            Command::Left | Command::Right => place.pinned = Some(around(second, by, cards)),
            Command::ShuffleDeck => {
                let DeckSpec { size, pool, cards, seed, .. } = self.state.deck;
                let seed = seed.xor(Some(ctx.random.seed()));
                self.state.deck.seed = seed;
                self.set_numbers(size, pool, cards);
                ctx.say(seed.map_or("Back in order".to_owned(), |seed| {
                    format!("Shuffled with seed {}", seed.0)
                }));
            }
            Command::PlayDobble => {
                self.list.ready()?;
                self.game = Some(SpottingGame::new(rows.clone(), ctx)?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
