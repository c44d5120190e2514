//! Brings a person's symbols and decks into the pane, and prints a deck.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::DobblePane;
use super::view::DobbleView;
use crate::dobble::plan;
use crate::error::Result;
use crate::io::format::extension;
use crate::io::show::counted;
use crate::query::dobble::{CheckSpec, SymbolSet};
use crate::query::sink::Format;
use crate::query::typed::{join_typed, refuse_huge_paste, split_typed};
use crate::query::{Input, Resolver};
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, doing};
use crate::tui::paths::{split_flags, typed_path};
use crate::tui::writing;

/// What a file or a paste may hold.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Symbols,
    Deck,
    Primes,
}

impl Content {
    /// A menu of all three.
    fn menu(
        title: &'static str,
        choose: impl Fn(Self, &mut Ctx) + Clone + 'static,
    ) -> Menu<Answer> {
        let all = [
            (Self::Symbols, "symbols", "Your own symbols, to make a deck of"),
            (Self::Deck, "deck", "A deck to check and complete: names, a matrix, CSV or JSON"),
            (Self::Primes, "primes", "A deck to check, with a product of primes for each card"),
        ];
        Menu::new(
            title,
            all.map(|(content, name, about)| {
                let choose = choose.clone();
                Entry::new(name, about, doing(move |_: &mut DobblePane, ctx| choose(content, ctx)))
            }),
        )
    }

    /// In a deck the symbols repeat, and in a list of symbols they do not. None if it could be either.
    fn guess(text: &str) -> Option<Self> {
        let head = &text[..text.floor_char_boundary(1 << 16)];
        let lines = head.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).count();
        let words = head.split(|c: char| c.is_whitespace() || ",;".contains(c));
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        let different = words.iter().unique().count();
        let is_deck = lines > 1 && words.len() >= lines * 2 && words.len() >= different * 2;
        let is_symbols = (lines == 1 || words.len() == lines || words.len() == different)
            && !words.iter().all(|word| word.bytes().all(|b| b.is_ascii_digit()));
        if is_deck { Some(Self::Deck) } else { is_symbols.then_some(Self::Symbols) }
    }

    fn open(self, path: PathBuf, ctx: &mut Ctx) {
        ctx.reread_files();
        let from = Input::File(path);
        match self {
            Self::Symbols => load_symbols(SymbolSet::From(from), ctx),
            _ => self.load_deck(|| Ok(from), ctx),
        }
    }

    fn paste(self, text: Arc<String>, ctx: &mut Ctx) {
        match self {
            Self::Symbols => {
                read_symbols(move || Ok(SymbolSet::Typed(split_typed(&text)?.into())), ctx)
            }
            _ => self.load_deck(
                move || refuse_huge_paste(&text).and_then(|()| Input::pasted(&text)),
                ctx,
            ),
        }
    }

    fn load_deck(self, from: impl FnOnce() -> Result<Input> + Send + 'static, ctx: &mut Ctx) {
        let check = move |resolver: &Resolver| {
            let spec = CheckSpec { from: from()?, primes: self == Self::Primes };
            spec.resolve(resolver).map(|_| spec)
        };
        ctx.start(JobSlot::Load, "checking", check, |pane: &mut DobblePane, spec, _| {
            (pane.state.check, pane.game) = (Some(spec), None);
            pane.start_other_list();
            Ok(())
        });
    }
}

pub(super) fn menu() -> Menu<Answer> {
    Content::menu("Open", |content, ctx| {
        let (label, hint) = match content {
            Content::Symbols => {
                ("Symbols from", "a file with a symbol a line, or a folder of pictures")
            }
            _ => ("Check", "a file with a card a line"),
        };
        let open = answer(move |_: &mut DobblePane, text, ctx| {
            typed_path(text).map(|path| content.open(path, ctx))
        });
        ctx.ask(Prompt::new(label, hint, open).for_a_file());
    })
}

/// Takes a paste as symbols or as a deck, and asks when it could be either.
pub(super) fn paste(text: String, ctx: &mut Ctx) {
    let text = Arc::new(text);
    match Content::guess(&text) {
        Some(content) => content.paste(text, ctx),
        None => ctx.ask(Content::menu("What was pasted?", move |content, ctx| {
            content.paste(text.clone(), ctx)
        })),
    }
}

/// The same for a dropped file. A folder holds pictures.
pub(super) fn open_any(path: PathBuf, ctx: &mut Ctx) {
    let guess = |_: &Resolver| match path.is_dir() {
        true => Ok((Some(Content::Symbols), path)),
        false => {
            Ok((Input::File(path.clone()).read(|text| Ok(Content::guess(text.body())))?, path))
        }
    };
    ctx.start(JobSlot::Load, "reading", guess, |_: &mut DobblePane, (content, path), ctx| {
        match content {
            Some(content) => content.open(path, ctx),
            None => ctx.ask(Content::menu("What does it hold?", move |content, ctx| {
                content.open(path.clone(), ctx)
            })),
        };
        Ok(())
    });
}

pub(super) fn load_symbols(set: SymbolSet, ctx: &mut Ctx) {
    read_symbols(|| Ok(set), ctx);
}

/// A person's own symbols decide the size of the cards: that of the largest deck that they allow.
fn read_symbols(set: impl FnOnce() -> Result<SymbolSet> + Send + 'static, ctx: &mut Ctx) {
    let read = |resolver: &Resolver| {
        let set = set()?;
        let count = set.read(resolver)?.count().unwrap_or(0);
        Ok((set, count, plan::largest(count)?))
    };
    ctx.start(JobSlot::Load, "reading", read, |pane: &mut DobblePane, (set, count, size), ctx| {
        pane.set_symbols(set);
        pane.renumber(|spec| (spec.size, spec.pool, spec.cards) = (size, None, None));
        pane.set_view(if pane.state.search { DobbleView::Cards } else { pane.view() }, ctx);
        ctx.say(format!(
            "Read {}. Cards of {size} make the largest deck from them",
            counted(count, "symbol")
        ));
        Ok(())
    });
}

impl DobblePane {
    pub(super) fn ask_for_symbols(&self, ctx: &mut Ctx) {
        let keep = answer(|_: &mut Self, text, ctx| {
            Content::Symbols.paste(Arc::new(text.to_owned()), ctx);
            Ok(())
        });
        let custom = self.deck().and_then(|rows| rows.speller.symbols.custom());
        let names = custom.map(|custom| join_typed(custom.names.iter().map(String::as_str)));
        let hint = "your own, between spaces or commas: 7, 13, 21, 31 or 57 make full decks";
        ctx.ask(Prompt::new("Symbols", hint, keep).prefilled(names.unwrap_or_default()));
    }
}

pub(super) fn ask_to_write(pane: &mut DobblePane, ctx: &mut Ctx) -> Result<()> {
    let write = answer(|pane: &mut DobblePane, typed, ctx| {
        let (name, flags) = split_flags(typed);
        let path = typed_path(name)?;
        match extension(&path).as_str() {
            "pdf" | "svg" => print(pane, path, flags, ctx),
            _ => writing::write_list(pane, typed, ctx),
        }
    });
    let hint =
        format!("for cards: deck.pdf --paper letter, or .svg; for a list: {}", Format::endings());
    writing::ask_where(pane, &hint, write, ctx)
}

/// Prints the cards that are listed, or those of the range.
#[cfg(feature = "print")]
fn print(pane: &mut DobblePane, path: PathBuf, flags: &str, ctx: &mut Ctx) -> Result<()> {
    use std::ops::ControlFlow;

    use crate::query::dobble::DeckRows;

    let (list, stretch) = crate::tui::sharing::list_and_range(pane, ctx)?;
    let Some(rows) = list.rows_as::<DeckRows>() else {
        crate::error::bail!(
            "only a deck can be printed: press Esc, and choose the cards view with m"
        );
    };
    let mut printing =
        rows.printing(crate::flags::typed::<crate::flags::SheetFlags>(flags)?.into())?;
    let mut is_wanted = vec![false; rows.deck.len()];
    list.visit(&stretch, &Default::default(), &mut |row| {
        is_wanted[row[0]] = true;
        Ok(ControlFlow::Continue(()))
    })?;
    printing.keep_only(|card| is_wanted[card]);
    let unused = rows.unused();
    writing::start(
        printing.files(&path)?,
        ctx,
        Arc::new(move |replace, progress| {
            let wrote = printing.write(&path, replace, progress)?;
            Ok(writing::done([wrote].iter().chain(&unused).join("; ")))
        }),
    )
}

#[cfg(not(feature = "print"))]
fn print(_: &mut DobblePane, _: PathBuf, _: &str, _: &mut Ctx) -> Result<()> {
    crate::error::bail!(
        "this kombo was built without the feature print: use {}",
        Format::endings()
    );
}
