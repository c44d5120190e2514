//! Brings a person's symbols and decks into the pane. The reading is done in jobs.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Dobble, Mode};
use crate::dobble::check::check;
use crate::dobble::plan;
use crate::dobble::read::ListedDeck;
use crate::dobble::size::Size;
use crate::dobble::symbols::Symbols;
use crate::error::Result;
use crate::io::show::counted;
use crate::io::text::Text;
use crate::progress::Progress;
use crate::query::Command;
use crate::query::dobble::{check_command, check_table};
use crate::query::typed::{join_typed, split_typed};
use crate::tui::jobs::Slot;
use crate::tui::pane::{Answer, Ctx, answer, asking};
use crate::tui::prompt::{Menu, Prompt, typed_path};
use crate::tui::widgets::list::ListView;

const SYMBOLS: (&str, &str) = ("symbols", "Your own symbols, to make a deck of");
const DECK: (&str, &str) = ("deck", "A deck to check and complete: names, a matrix, CSV or JSON");
const PRIMES: (&str, &str) = ("primes", "A deck to check, with a product of primes for each card");

pub(super) fn menu() -> Menu<Answer> {
    let symbols = asking(
        "Symbols",
        "a file with a symbol a line, or a folder of pictures",
        |_: &mut Dobble, text, ctx| {
            let path = typed_path(text)?;
            load_symbols(move || Symbols::open(&path), ctx);
            Ok(())
        },
    );
    let deck = |primes| {
        asking("Check", "a file with a card a line", move |_: &mut Dobble, text, ctx| {
            let path = typed_path(text)?;
            let command = check_command(&path, primes);
            load_deck(
                move || {
                    ListedDeck::parse(&Text::read(&path)?, primes)
                        .map_err(|error| error.in_file(&path))
                },
                command,
                ctx,
            );
            Ok(())
        })
    };
    Menu::new(
        "Open",
        vec![
            (SYMBOLS.0, SYMBOLS.1, symbols),
            (DECK.0, DECK.1, deck(false)),
            (PRIMES.0, PRIMES.1, deck(true)),
        ],
    )
}

/// Takes a paste as symbols or as a deck, and asks when it could be either.
pub(super) fn paste(text: String, ctx: &mut Ctx) {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let lines = head.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).count();
    let words = head
        .split(|c: char| c.is_whitespace() || ",;".contains(c))
        .filter(|word| !word.is_empty())
        .collect_vec();
    let different = words.iter().unique().count();
    let is_deck = lines > 1 && words.len() >= lines * 2 && words.len() >= different * 2;
    let is_symbols = (lines == 1 || words.len() == lines || words.len() == different)
        && !words.iter().all(|word| word.bytes().all(|b| b.is_ascii_digit()));

    let text: Arc<str> = text.into();
    // None takes it as symbols; else it is a deck, of primes or not.
    let take = move |primes: Option<bool>, ctx: &mut Ctx| {
        let text = text.clone();
        match primes {
            None => load_symbols(move || Symbols::typed(split_typed(&text)?.iter()), ctx),
            Some(primes) => {
                let command = check_command(Path::new("-"), primes).fed(&text);
                load_deck(move || ListedDeck::parse(&Text::pasted(&text)?, primes), command, ctx);
            }
        }
    };
    if is_deck || is_symbols {
        return take(is_deck.then_some(false), ctx);
    }
    let entry = |((name, note), primes)| {
        let take = take.clone();
        let chosen = answer(move |_: &mut Dobble, _, ctx| {
            take(primes, ctx);
            Ok(())
        });
        (name, note, chosen)
    };
    ctx.menu = Some(Menu::new(
        "What was pasted?",
        [(SYMBOLS, None), (DECK, Some(false)), (PRIMES, Some(true))].map(entry).into(),
    ));
}

pub(super) fn load_symbols(read: impl FnOnce() -> Result<Symbols> + Send + 'static, ctx: &mut Ctx) {
    let work = |_: &Progress| {
        let symbols = read()?;
        Ok((symbols.count().map(plan::largest).transpose()?, symbols))
    };
    ctx.start(Slot::Load, "reading", work, |pane: &mut Dobble, (size, symbols), ctx| {
        pane.take_symbols(symbols, size, ctx)
    });
}

fn load_deck(
    read: impl FnOnce() -> Result<ListedDeck> + Send + 'static,
    command: Command,
    ctx: &mut Ctx,
) {
    let work = move |progress: &Progress| {
        let deck = read()?;
        let report = check(&deck, progress)?;
        Ok(check_table(command, [report.all_lines(), report.warnings, deck.notes].concat()))
    };
    ctx.start(Slot::Load, "checking", work, |pane: &mut Dobble, report, ctx| {
        pane.show_deck(ctx)?;
        pane.mode = Mode::Check(ListView::new(Arc::new(report)));
        Ok(())
    });
}

impl Dobble {
    pub(super) fn edit_symbols(&self, ctx: &mut Ctx) {
        let keep = answer(|_: &mut Self, text, ctx| {
            let symbols = Symbols::typed(split_typed(text)?.iter())?;
            load_symbols(|| Ok(symbols), ctx);
            Ok(())
        });
        let names =
            self.query.symbols.custom().map(|own| join_typed(own.names.iter().map(String::as_str)));
        ctx.prompt = Some(
            Prompt::new(
                "Symbols",
                "your own, between spaces or commas: 7, 13, 21, 31 or 57 make full decks",
                keep,
            )
            .holding(names.unwrap_or_default()),
        );
    }

    /// `size` gives the largest deck that the symbols allow, where there is an end to them.
    fn take_symbols(&mut self, symbols: Symbols, size: Option<Size>, ctx: &mut Ctx) -> Result<()> {
        self.show_deck(ctx)?;
        self.change(|query| {
            (query.size, query.pool, query.cards, query.symbols) =
                (size.unwrap_or(query.size), None, None, symbols.clone())
        })?;
        if let Some(count) = symbols.count() {
            let read = format!(
                "Read {}, which make the most cards at {} a card",
                counted(count, "symbol"),
                self.query.size
            );
            ctx.say([&[read], symbols.notes()].concat().join("; "));
            self.sets.retain(|set| set.custom().is_none());
            self.sets.push(symbols);
        }
        Ok(())
    }
}
