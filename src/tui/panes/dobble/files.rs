//! Brings a person's symbols and decks into the pane.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::DobblePane;
use super::view::DobbleView;
use crate::dobble::plan;
use crate::dobble::symbols::{Face, OwnSymbol, Symbols};
use crate::dobble::{CheckSpec, SymbolSet};
use crate::error::Result;
use crate::io::format::is_digits;
use crate::io::show::counted;
use crate::named::Named;
use crate::preview::{Draft, Purpose};
use crate::read::input::{Contents, Input, Origin};
use crate::read::typed::{join_typed, refuse_huge_paste, split_typed};
use crate::read::{SAMPLE, Sheet, WIDEST};
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
use crate::tui::opening;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, doing, file_prompt};
use crate::tui::workspace::file::absolute;

const CONTENTS: &[Purpose] = &[Purpose::Symbols, Purpose::Deck, Purpose::Primes];

/// A menu of what a file or a paste may hold.
fn contents_menu(
    title: &'static str,
    choose: impl Fn(Purpose, &mut Ctx) + Clone + 'static,
) -> Menu<Answer> {
    let abouts = [
        "Your own symbols, to make a deck of",
        "A deck to check and complete: names or a matrix",
        "A deck to check, with a product of primes for each card",
    ];
    let entry = |(&purpose, about): (&Purpose, &str)| {
        let choose = choose.clone();
        let take = doing(move |_: &mut DobblePane, ctx| choose(purpose, ctx));
        Entry::new(purpose.name(), about, take)
    };
    Menu::new(title, CONTENTS.iter().zip(abouts).map(entry))
}

/// Guesses whether a sheet is a deck, in which symbols repeat, or a list of symbols, in which they
/// do not. None if it could be either.
fn guess(sheet: &Sheet) -> Option<Purpose> {
    let cells = || {
        sheet.table().rows().take(SAMPLE).map(|row| row.filled().take(WIDEST).join(" ")).join("\n")
    };
    let text = sheet.plain().map_or_else(|| cells().into(), |text| Cow::from(text.body()));
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let lines = head.lines().filter(|line| !line.trim().is_empty()).count();
    let words = head.split(|c: char| c.is_whitespace() || ",;[]".contains(c));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let different = words.iter().unique().count();
    // Labels and a header add words that do not repeat.
    let repeats = words.len() >= different * 2
        || (sheet.plain().is_none() && words.len() * 2 >= different * 3);
    let is_deck = lines > 1 && words.len() >= lines * 2 && repeats;
    let is_symbols = (lines == 1 || words.len() == lines || words.len() == different)
        && !words.iter().all(|word| is_digits(word));
    if is_deck { Some(Purpose::Deck) } else { is_symbols.then_some(Purpose::Symbols) }
}

fn open(from: Input, purpose: Purpose, ctx: &mut Ctx) {
    let draft = move |_: &Resolver| Ok(Draft::new(from, purpose).or_else(CONTENTS));
    opening::start(ctx, draft, |_: &mut DobblePane, Draft { from, purpose, .. }, ctx| {
        match purpose {
            Purpose::Symbols => read_symbols(|resolver| own_symbols(from, resolver), ctx),
            _ => load_deck(CheckSpec { from, primes: purpose == Purpose::Primes }, ctx),
        }
        Ok(())
    });
}

/// Pasted symbols are kept as names, which a command can list.
fn own_symbols(from: Input, resolver: &Resolver) -> Result<SymbolSet> {
    if from.path().is_some() {
        return Ok(SymbolSet::From(from));
    }
    let symbols = SymbolSet::From(from).read(resolver)?;
    Ok(SymbolSet::Typed(Arc::new(symbols.own().to_vec())))
}

fn load_deck(spec: CheckSpec, ctx: &mut Ctx) {
    let check = move |resolver: &Resolver| spec.resolve(resolver).map(|_| spec);
    ctx.start(JobSlot::Load, "checking", check, |pane: &mut DobblePane, spec, _| {
        (pane.state.check, pane.state.panel, pane.game) = (Some(spec), None, None);
        pane.start_other_list();
        Ok(())
    });
}

pub(super) fn menu() -> Menu<Answer> {
    contents_menu("Open", |purpose, ctx| {
        let (label, hint) = match purpose {
            Purpose::Symbols => ("Symbols from", "a file of symbols, or a folder of pictures"),
            _ => ("Check", "a file with a card a line, or a table"),
        };
        ctx.ask(file_prompt(label, hint, move |_: &mut DobblePane, path, ctx| {
            ctx.reread_files();
            open(Input::file(path), purpose, ctx);
        }));
    })
}

/// Takes a paste. A single line is read as typed symbols, unless it starts with a bracket or has
/// only numbers.
pub(super) fn paste(text: String, pane: &DobblePane, ctx: &mut Ctx) {
    let is_typed =
        !text.trim().contains(['\r', '\n']) && !text.trim_start().starts_with(['[', '{', '<']);
    if is_typed && text.contains(|c: char| !c.is_ascii_digit() && !", \t\r\n".contains(c)) {
        return pane.type_symbols(text, ctx);
    }
    let pasted = move || refuse_huge_paste(&text).and_then(|()| Input::pasted(&text));
    open_unknown(pasted, "What was pasted?", ctx);
}

pub(super) fn open_any(path: PathBuf, ctx: &mut Ctx) {
    ctx.reread_files();
    open_unknown(|| Ok(Input::file(path)), "What does it hold?", ctx);
}

/// Takes it as symbols or as a deck, and asks when it could be either. A folder holds pictures.
fn open_unknown(
    from: impl FnOnce() -> Result<Input> + Send + 'static,
    question: &'static str,
    ctx: &mut Ctx,
) {
    let read = |resolver: &Resolver| {
        let from = from()?;
        let purpose = match from.path().is_some_and(|path| path.is_dir()) {
            true => Some(Purpose::Symbols),
            false => from.document(resolver)?.sheets().iter().find_map(guess),
        };
        Ok((from, purpose))
    };
    ctx.start(JobSlot::Load, "reading", read, move |_: &mut DobblePane, (from, purpose), ctx| {
        match purpose {
            Some(purpose) => open(from, purpose, ctx),
            None => ctx.ask(contents_menu(question, move |purpose, ctx| {
                match (&from.origin, purpose) {
                    (Origin::Held(Contents::Text(text)), Purpose::Symbols)
                        if text.lines().count() == 1 =>
                    {
                        let text = text.body().to_owned();
                        read_symbols(move |_| typed_symbols(&text, &[]), ctx)
                    }
                    _ => open(from.clone(), purpose, ctx),
                }
            })),
        };
        Ok(())
    });
}

/// Reads typed symbols. A name that is also in `old` keeps its picture.
fn typed_symbols(text: &str, old: &[OwnSymbol]) -> Result<SymbolSet> {
    let whole: HashMap<String, &OwnSymbol> =
        old.iter().map(|symbol| (symbol.name(), symbol)).collect();
    let pictures = old.iter().flat_map(OwnSymbol::faces).filter(|face| face.picture.is_some());
    let pictures: HashMap<&str, &Face> = pictures.map(|face| (face.name.as_str(), face)).collect();
    let known =
        |face: Face| pictures.get(face.name.as_str()).map_or(face.clone(), |&old| old.clone());
    let symbol = |name: &str| match (whole.get(name), OwnSymbol::parse(name, Path::new(""))) {
        (Some(&old), _) => old.clone(),
        (None, new) => OwnSymbol { first: known(new.first), second: new.second.map(known) },
    };
    Ok(SymbolSet::Typed(Arc::new(split_typed(text)?.iter().map(symbol).collect())))
}

pub(super) fn load_symbols(set: SymbolSet, ctx: &mut Ctx) {
    read_symbols(|_| Ok(set), ctx);
}

/// A person's own symbols decide the size of the cards: that of the largest deck that they allow.
fn read_symbols(set: impl FnOnce(&Resolver) -> Result<SymbolSet> + Send + 'static, ctx: &mut Ctx) {
    let read = |resolver: &Resolver| {
        let mut set = set(resolver)?;
        set.paths_mut().into_iter().for_each(|path| *path = absolute(path));
        let count = set.read(resolver)?.count().unwrap_or(0);
        Ok((set, count, plan::largest(count)?))
    };
    ctx.start(JobSlot::Load, "reading", read, |pane: &mut DobblePane, (set, count, size), ctx| {
        pane.set_symbols(set);
        pane.set_numbers(size, None, None);
        let shows_no_deck = pane.state.search || pane.state.check.is_some();
        pane.set_view(if shows_no_deck { DobbleView::Cards } else { pane.view() }, ctx);
        let symbols = counted(count, "symbol");
        ctx.say(format!("Read {symbols}. Cards of {size} make the largest deck from them"));
        Ok(())
    });
}

impl DobblePane<'_> {
    fn type_symbols(&self, text: String, ctx: &mut Ctx) {
        let old = self.deck().map_or(Symbols::Numbers, |rows| rows.writer.symbols.clone());
        read_symbols(move |_| typed_symbols(&text, old.own()), ctx)
    }

    pub(super) fn ask_for_symbols(&self, ctx: &mut Ctx) {
        let keep = answer(|pane: &mut DobblePane, text, ctx| {
            pane.type_symbols(text.to_owned(), ctx);
            Ok(())
        });
        let custom = self.deck().and_then(|rows| rows.writer.symbols.custom());
        let names = custom.map(|custom| join_typed(custom.names.iter().map(String::as_str)));
        let hint = "your own, between spaces or commas: 7, 13, 21, 31 or 57 make full decks";
        ctx.ask(Prompt::new("Symbols", hint, keep).prefilled(names.unwrap_or_default()));
    }
}
