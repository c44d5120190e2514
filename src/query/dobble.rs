//! A deck's cards, a search's sets and a plan's choices as rows.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::rows::first_where;
use super::typed::split_typed;
use super::{Command, ItemColumns, Layout, Report, Rows, Source};
use crate::dobble::deck::Deck;
use crate::dobble::plan::{self, Choice};
use crate::dobble::primes;
#[cfg(feature = "print")]
use crate::dobble::print::{Design, Printing};
use crate::dobble::search::Goal;
use crate::dobble::size::Size;
use crate::dobble::symbols::{Symbols, identity};
use crate::error::{Result, bail};
use crate::generate::{BigUint, Combinations};
use crate::io::format::{Cell, needs_quotes, quoted_if_needed};
use crate::io::show::{counted, grouped};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum View {
    /// Each card's symbols
    #[default]
    Symbols,
    /// A 0 or 1 for each symbol
    Matrix,
    /// The product of a prime for each symbol
    Primes,
}

#[derive(Clone, Debug)]
pub(crate) struct DeckQuery {
    pub(crate) size: Size,
    pub(crate) pool: Option<usize>,
    pub(crate) cards: Option<usize>,
    pub(crate) symbols: Symbols,
    pub(crate) seed: Option<u64>,
    pub(crate) view: View,
}

impl DeckQuery {
    /// The symbols available: as asked, or all of one's own, or those of a full deck.
    pub(crate) fn pool(&self) -> usize {
        self.pool.or(self.symbols.count()).unwrap_or(self.size.full())
    }

    pub(crate) fn check_pool(&self) -> Result<()> {
        match self.symbols.count() {
            Some(count) if count < self.pool() => {
                bail!(
                    "a pool of {} is more than your {}: lower it, or add symbols",
                    grouped(self.pool()),
                    counted(count, "symbol")
                )
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn deck(self) -> Result<DeckRows> {
        self.check_pool()?;
        let deck = Deck::build(self.size, self.pool(), self.cards, self.seed)?;
        Ok(DeckRows {
            speller: Speller::new(&self, deck.symbols()),
            deck: deck.into(),
            query: self,
        })
    }

    pub(crate) fn search(self) -> Result<SearchRows> {
        self.check_pool()?;
        let pool = self.pool.unwrap_or(self.pool().min(self.size.full()));
        let goal = Goal::new(self.size, Some(pool), self.cards)?;
        Ok(SearchRows { speller: Speller::new(&self, goal.pool), goal, query: self })
    }

    fn command(&self, what: &str) -> Command {
        let view = match self.view {
            View::Symbols => None,
            View::Matrix => Some("matrix"),
            View::Primes => Some("primes"),
        };
        let command = Command::new(&[&"dobble", &what, &self.size])
            .option("--pool", self.pool)
            .option("--cards", self.cards)
            .option("--view", view);
        match &self.symbols {
            Symbols::Numbers => command,
            Symbols::Custom(own) => match &own.path {
                Some(path) => command.option("--symbols", Some(path.display())),
                None => own
                    .names
                    .iter()
                    .fold(command, |command, name| command.option("--symbol", Some(name))),
            },
            set => command.option("--symbols", Some(set.title()).filter(|_| view.is_none())),
        }
    }
}

/// Spells a card in the chosen view.
pub(crate) struct Speller {
    symbols: Symbols,
    view: View,
    pub(crate) primes: Vec<u32>,
    sep: &'static str,
}

impl Speller {
    fn new(query: &DeckQuery, count: usize) -> Self {
        let is_awkward = |name: &String| name.contains(' ') || needs_quotes(name);
        let awkward = query.view == View::Symbols
            && query.symbols.custom().is_some_and(|own| own.names[..count].iter().any(is_awkward));
        Self {
            symbols: query.symbols.clone(),
            view: query.view,
            primes: primes::first(count),
            sep: if awkward { ", " } else { " " },
        }
    }

    pub(crate) fn product(&self, card: &[usize]) -> BigUint {
        primes::product(card, &self.primes)
    }

    fn parts(&self, card: &[usize], each: &mut dyn FnMut(&str)) {
        match self.view {
            View::Symbols => card.iter().for_each(|&symbol| each(&self.symbols.name(symbol))),
            View::Primes => each(&self.product(card).to_string()),
            View::Matrix => {
                let mut held = card.iter().peekable();
                (0..self.primes.len())
                    .for_each(|symbol| each(held.next_if_eq(&&symbol).map_or("0", |_| "1")));
            }
        }
    }

    fn push_line(&self, card: &[usize], sep: &str, out: &mut String) {
        let mut gap = "";
        self.parts(card, &mut |part| {
            let part = if sep == ", " { quoted_if_needed(part) } else { Cow::from(part) };
            out.extend([std::mem::replace(&mut gap, sep), &part]);
        });
    }
}

pub(crate) struct DeckRows {
    pub(crate) query: DeckQuery,
    pub(crate) deck: Arc<Deck>,
    pub(crate) speller: Speller,
}

impl DeckRows {
    /// The same deck in another view, or with other symbols of which there are as many.
    pub(crate) fn respelled(&self, query: DeckQuery) -> Self {
        Self { speller: Speller::new(&query, self.deck.symbols()), deck: self.deck.clone(), query }
    }

    /// How many of a person's own symbols the deck leaves out.
    pub(crate) fn unused(&self) -> Option<String> {
        let spare = self.query.symbols.count()? - self.deck.symbols();
        (spare > 0).then(|| format!("{} left unused", counted(spare, "symbol")))
    }

    #[cfg(feature = "print")]
    pub(crate) fn printing(&self, design: Design) -> Result<Printing> {
        Printing::new(self.deck.clone(), self.query.symbols.clone(), design, self.query.seed)
    }

    /// The first card with the symbols named in `text`; with `whole`, with no others.
    fn holding(&self, text: &str, whole: bool, progress: &Progress) -> Result<BigUint> {
        let symbols = &self.query.symbols;
        let typed = split_typed(text)?;
        let names: HashSet<Cow<str>> = typed.iter().map(identity).collect();
        let is_named = |&symbol: &usize| {
            names.contains(&identity(&symbols.name(symbol)))
                || symbols.caption(symbol).is_some_and(|word| names.contains(word))
        };
        let wanted = (0..self.deck.symbols()).filter(is_named).collect_vec();
        let named = wanted.len() == names.len()
            && (!whole
                || (wanted.len() == self.deck.size.get() && self.query.view == View::Symbols));
        let mut line = String::new();
        first_where(self, text, progress, |row| {
            let card = self.deck.card(row[0]);
            if named {
                return wanted.iter().all(|symbol| card.contains(symbol));
            }
            line.clear();
            self.speller.push_line(&card, self.speller.sep, &mut line);
            line == text.trim()
        })
    }
}

impl Rows for DeckRows {
    fn source(&self) -> Source {
        Source::numbered(self.deck.len())
    }

    fn layout(&self) -> Layout {
        let each = |count, numeric| ItemColumns::Each { name: "symbol", count, numeric };
        let items = match self.query.view {
            View::Symbols => each(self.deck.size.get(), false),
            View::Matrix => each(self.deck.symbols(), true),
            View::Primes => ItemColumns::Together("product"),
        };
        Layout { items, columns: Vec::new(), sep: self.speller.sep }
    }

    fn command(&self) -> Command {
        self.query.command("deck").option("--seed", self.query.seed)
    }

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        self.speller.parts(&self.deck.card(row[0]), each);
    }

    fn plain(&self, row: &[usize], sep: &str, out: &mut String) {
        self.speller.push_line(&self.deck.card(row[0]), sep, out);
    }

    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.holding(text, true, progress)
    }

    fn find_typed(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        self.holding(text, false, progress)
    }
}

/// A row is a set of cards: their symbols end to end.
pub(crate) struct SearchRows {
    pub(crate) query: DeckQuery,
    pub(crate) goal: Goal,
    speller: Speller,
}

impl SearchRows {
    pub(crate) fn line(&self, card: &[usize]) -> String {
        let mut line = String::new();
        self.speller.push_line(card, self.speller.sep, &mut line);
        line
    }
}

impl Rows for SearchRows {
    fn source(&self) -> Source {
        match self.goal.cards {
            // Every card is a set of one, so this list can seek.
            1 => Source::of(Combinations::new(self.goal.pool, self.goal.size.get())),
            _ => Source::Search(self.goal),
        }
    }

    fn layout(&self) -> Layout {
        let items = ItemColumns::Each { name: "card", count: self.goal.cards, numeric: false };
        Layout {
            items,
            columns: Vec::new(),
            sep: if self.query.view == View::Primes { " " } else { " | " },
        }
    }

    fn command(&self) -> Command {
        self.query.command("search")
    }

    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let cards = row.chunks(self.goal.size.get());
        if self.query.view == View::Primes {
            return cards
                .map(|card| self.speller.product(card))
                .sorted()
                .for_each(|product| each(&product.to_string()));
        }
        cards.for_each(|card| each(&self.line(card)));
    }
}

pub(crate) fn plan_table(pool: usize) -> Result<Report> {
    let choices = plan::plan(pool)?;
    let columns = ["size", "cards", "symbols", "full_deck", "more_needed"];
    Ok(Report::new(
        Command::new(&[&"dobble", &"plan", &pool]),
        &columns,
        ": ",
        choices.len(),
        move |row| {
            let Choice { size, cards, symbols, missing } = choices[row];
            let outlook = match missing {
                Some(0) => "a full deck".to_owned(),
                Some(more) => format!(
                    "{} for the full {}",
                    counted(more, "more picture"),
                    grouped(size.full())
                ),
                None => size.obstacle().unwrap_or_default(),
            };
            let deck = format!(
                "{} of {size}, using {}",
                counted(cards, "card"),
                counted(symbols, "picture")
            );
            let cells = [size.get(), cards, symbols, size.full()].map(Cell::number).into_iter();
            (
                vec![deck, outlook],
                cells.chain([missing.map_or(Cell::Empty, Cell::number)]).collect(),
            )
        },
    ))
}

pub(crate) fn check_command(path: &Path, primes: bool) -> Command {
    Command::new(&[&"dobble", &"check"]).operands([path.display()]).switch("--primes", primes)
}

/// The lines of the report that `command` gives.
pub(crate) fn check_table(command: Command, lines: Vec<String>) -> Report {
    Report::new(command, &["report"], "", lines.len(), move |row| {
        (vec![lines[row].clone()], vec![Cell::text(&lines[row])])
    })
}
