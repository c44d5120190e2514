//! Asks for an emoji, a word or a picture, and puts it among the symbols.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DobblePane, files};
use crate::dobble::SymbolSet;
use crate::dobble::symbols::{ALL_EMOJI, Face, OwnSymbol, identity, pictures_in};
use crate::error::{Result, bail, fault};
use crate::io::bytes::reason;
use crate::io::format::is_picture;
use crate::io::show::{counted, parse_count};
use crate::query::dobble::SymbolRows;
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Layout, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Tone, answer, asking, file_prompt};
use crate::tui::workspace::Panel;
use crate::tui::workspace::file::absolute;

/// What is done with the pick, and to which symbol.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Add,
    Replace(usize),
    SecondFace(usize),
}

pub(super) fn ask(target: Target, rows: &SymbolRows, ctx: &mut Ctx) {
    let (title, old) = match target {
        Target::Add => ("Add", None),
        Target::Replace(at) => ("Replace or move", Some(rows.symbols().get(at).first.clone())),
        Target::SecondFace(at) => ("Second face", rows.symbols().get(at).second.clone()),
    };
    let old_word = old.as_ref().filter(|face| face.picture.is_none()).map(|face| face.name.clone());
    let emoji = answer(move |pane: &mut DobblePane, _, ctx| {
        ctx.ask(emoji_menu(target, pane.symbol_rows()?));
        Ok(())
    });
    let keep = answer(move |pane: &mut DobblePane, text, ctx| pane.put_typed(target, text, ctx));
    let hint = "a word, a number or a phrase; dog / der Hund gives it two faces";
    let prompt = Prompt::new("Word", hint, keep).prefilled(old_word.unwrap_or_default());
    let word = answer(move |pane: &mut DobblePane, text, ctx| match text {
        "" => {
            ctx.ask(prompt.clone());
            Ok(())
        }
        _ => pane.put_typed(target, text, ctx),
    });
    let folder = if matches!(target, Target::Add) { ", or a folder of them" } else { "" };
    let open = move |_: &mut DobblePane, path, ctx: &mut Ctx| load(target, path, ctx);
    let picture = asking(file_prompt("Picture", &format!("a picture's file{folder}"), open));
    let mut entries = vec![
        Entry::new("emoji", "Find one by typing its name", emoji),
        Entry { takes: |_| true, ..Entry::new("word", "Type it here, and press Enter", word) },
        Entry::new("picture", "A photo or a drawing, from a file", picture),
    ];
    if let Target::Replace(at) = target {
        let then = |target| {
            answer(move |pane: &mut DobblePane, _, ctx| {
                pane.symbol_rows().map(|rows| ask(target, rows, ctx))
            })
        };
        let hint = "its new place in the list, from 1; symbols are used from the top";
        let go = answer(|pane: &mut DobblePane, text, ctx| {
            pane.move_symbols(Some(parse_count(text)?.saturating_sub(1)), ctx)
        });
        entries.extend([
            Entry::new(
                "second face",
                "Keep it, and give it another look on half its cards",
                then(Target::SecondFace(at)),
            ),
            Entry::new(
                "move",
                "Put it, or all that are marked, in another place",
                asking(Prompt::new("Move to", hint, go).prefilled(1)),
            ),
            Entry::new("add another", "Keep it, and add a symbol at the end", then(Target::Add)),
        ]);
    }
    if let (Target::SecondFace(at), Some(_)) = (target, old) {
        let remove = answer(move |pane: &mut DobblePane, _, ctx| {
            pane.change_symbols(ctx, |all| {
                symbol_at(all, at)?.second = None;
                Ok((at, String::new()))
            })
        });
        entries.push(Entry::new("none", "Every card shows the first face", remove));
    }
    ctx.ask(Menu::new(title, entries));
}

fn emoji_menu(target: Target, rows: &SymbolRows) -> Menu<Answer> {
    let used: HashSet<String> =
        (0..rows.len()).map(|at| identity(&rows.symbols().name(at)).into_owned()).collect();
    let entry = |&(emoji, name): &(&'static str, &str)| {
        let about = if used.contains(emoji) { "in the deck already" } else { "" };
        let take = answer(move |pane: &mut DobblePane, _, ctx| {
            pane.put(target, vec![Face::word(emoji).into()], ctx)
        });
        Entry::new(format!("{emoji} {name}"), about, take)
    };
    Menu::new("Emoji", ALL_EMOJI.iter().map(entry))
        .laid_out(Layout::Search, "No emoji has that name. The names are in English.")
        .noting("Type a name, such as fox or rocket".into())
}

fn load(target: Target, path: PathBuf, ctx: &mut Ctx) {
    let read = move |_: &Resolver| pictures_at(&path, target).map_err(|error| error.in_file(&path));
    ctx.start(JobSlot::Load, "reading", read, move |pane: &mut DobblePane, (new, notes), ctx| {
        pane.put(target, new, ctx)?;
        notes.into_iter().for_each(|note| ctx.add(Tone::Note, note));
        Ok(())
    });
}

/// The pictures of a folder, with notes on its other files, or one picture.
fn pictures_at(path: &Path, target: Target) -> Result<(Vec<OwnSymbol>, Vec<String>)> {
    let is_folder =
        path.metadata().map_err(|error| fault!("cannot read it: {}", reason(&error)))?.is_dir();
    if is_folder && matches!(target, Target::Add) {
        let symbols = pictures_in(path)?;
        return Ok((symbols.own().to_vec(), symbols.notes().to_vec()));
    } else if is_folder || !is_picture(path) {
        bail!("it is not a picture: name a PNG, JPEG, WebP, GIF, BMP, HEIC or SVG file");
    }
    Ok((vec![pictured(path)], Vec::new()))
}

fn pictured(path: &Path) -> OwnSymbol {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Face::picture(&name, path.into()).into()
}

/// The symbol at `at`, which may have been removed while a file was being read.
fn symbol_at(all: &mut [OwnSymbol], at: usize) -> Result<&mut OwnSymbol> {
    all.get_mut(at).ok_or_else(|| fault!("that symbol has gone: choose another"))
}

impl DobblePane<'_> {
    /// Dropped pictures join the symbols while those are listed, and otherwise make a new deck.
    pub(in crate::tui) fn take_pictures(
        &mut self,
        paths: Vec<PathBuf>,
        ctx: &mut Ctx,
    ) -> Result<()> {
        let pictures = || paths.iter().map(|path| pictured(path)).collect();
        match &paths[..] {
            [only] if self.is_in(Panel::Symbols) => load(Target::Add, only.clone(), ctx),
            _ if self.is_in(Panel::Symbols) => self.put(Target::Add, pictures(), ctx)?,
            [_] => bail!(
                "one picture makes no deck: drop its folder, or drop it on the view symbols to add it"
            ),
            _ => files::load_symbols(SymbolSet::Typed(Arc::new(pictures())), ctx),
        }
        Ok(())
    }

    fn put_typed(&mut self, target: Target, text: &str, ctx: &mut Ctx) -> Result<()> {
        if text.trim().is_empty() {
            bail!("type a word, or press Esc");
        }
        let mut symbol = match target {
            Target::SecondFace(_) => Face::parse(text, Path::new("")).into(),
            _ => OwnSymbol::parse(text, Path::new("")),
        };
        symbol.paths_mut().for_each(|path| *path = absolute(path));
        self.put(target, vec![symbol], ctx)
    }

    fn put(&mut self, target: Target, mut new: Vec<OwnSymbol>, ctx: &mut Ctx) -> Result<()> {
        self.change_symbols(ctx, |all| match (target, new.first().cloned()) {
            (Target::Replace(at), Some(OwnSymbol { first, second })) => {
                let symbol = symbol_at(all, at)?;
                let message = format!("Replaced {} with {}", symbol.first.label(), first.label());
                (symbol.first, symbol.second) = (first, second.or(symbol.second.take()));
                Ok((at, message))
            }
            (Target::SecondFace(at), Some(picked)) => {
                symbol_at(all, at)?.second = Some(picked.first);
                Ok((at, String::new()))
            }
            _ => {
                // A folder may be added again, for the pictures that are new in it.
                let faces = all.iter().flat_map(OwnSymbol::faces);
                let files: HashSet<_> = faces.filter_map(|face| face.picture.as_ref()).collect();
                new.retain(|symbol| {
                    symbol.first.picture.as_ref().is_none_or(|file| !files.contains(file))
                });
                let what = match &new[..] {
                    [] => bail!("nothing was added: the deck has every picture there already"),
                    [only] => only.label(),
                    several => counted(several.len(), "picture"),
                };
                let first = all.len();
                all.append(&mut new);
                Ok((first, format!("Added {what}")))
            }
        })
    }
}
