//! Starting a game of one's own, and opening, following and writing its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::HandPane;
use crate::error::Result;
use crate::flags::{Reader, error_text};
use crate::game::{Design, Example, file, like_built_in};
use crate::io::file::{folder_of, write};
use crate::io::format::extension;
use crate::named::Named;
use crate::query::cards::SubsetOptions;
use crate::read::input::Input;
use crate::resolver::{Cache, Cost, Resolver};
use crate::stdin::name_of;
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::Entry;
use crate::tui::pane::{
    Answer, Apply, Ctx, Tone, Writer, answer, asking, doing, file_prompt, view_of,
};
use crate::tui::paths::{file_name, shown_path, typed_path};
use crate::tui::workspace::file::absolute;
use crate::tui::workspace::{HandView, OwnGame, OwnPlace};
use crate::tui::writing;

/// Two designs that write the same file are the same game.
fn text_of(design: &Design) -> String {
    file::text(design, Path::new(""))
}

impl HandPane<'_> {
    /// Where the game is stored, in a few words.
    pub(super) fn whereabouts(&self) -> String {
        match (&self.state.own.file, self.place.own.is_edited) {
            (Some(path), false) => file_name(path),
            (Some(path), true) => format!("{}, changed", file_name(path)),
            (None, _) if Example::of(self.design()).is_some() => "an example".into(),
            (None, _) => "in no file yet".into(),
        }
    }

    /// The entries that follow the built-in games in their menu.
    pub(in super::super) fn own_entries(&self) -> Vec<Entry<Answer>> {
        let own = &self.state.own;
        let shipped = Example::of(&own.design).filter(|_| own.file.is_none());
        let example = |example: Example| {
            let choose =
                doing(move |pane: &mut HandPane, ctx| pane.play_own(example.design(), None, ctx));
            Entry::new(example.name(), example.about(), choose)
                .current_if(own.is_on && shipped == Some(example))
        };
        let mut entries: Vec<_> = Example::all().map(example).collect();
        if shipped.is_none() && !own.design.hands.is_empty() {
            let choose = doing(|pane: &mut HandPane, _| pane.turn_to_own());
            let about = format!("Your own game, {}", self.whereabouts());
            entries.push(Entry::new(&own.design.name, about, choose).current_if(own.is_on));
        }
        for design in own.unwritten.iter().rev().cloned() {
            let name = design.name.clone();
            let choose =
                doing(move |pane: &mut HandPane, ctx| pane.play_own(design.clone(), None, ctx));
            entries.push(Entry::new(name, "An earlier game of yours, in no file yet", choose));
        }
        let new = doing(|pane: &mut HandPane, ctx| pane.start_game(ctx));
        let open =
            |pane: &mut HandPane, path, ctx: &mut Ctx| pane.open_game(Input::file(path), ctx);
        entries.extend([
            Entry::new("new game", "Design your own, starting from this one", new),
            Entry::new(
                "file",
                "Open a game file",
                asking(file_prompt("Game file", "a file's name", open)),
            ),
        ]);
        entries
    }

    fn turn_to_own(&mut self) {
        let view = self.state.view.filter(|_| self.is_designing());
        self.state.subsets =
            SubsetOptions { sorted: self.state.subsets.sorted, ..self.state.own.usual_subsets() };
        (self.state.own.is_on, self.place.form.line) = (true, "deck".into());
        self.set_view(view);
        self.chart.clear();
    }

    /// Takes a game, and keeps those of the hand's cards that its deck has.
    fn play_own(&mut self, design: Arc<Design>, file: Option<PathBuf>, ctx: &mut Ctx) {
        let old = &self.state.own;
        let is_stored = match old.file {
            Some(_) => !self.place.own.is_edited,
            None => old.design.hands.is_empty() || Example::of(&old.design).is_some(),
        };
        let mut unwritten = old.unwritten.clone();
        unwritten.retain(|kept| *kept != design && *kept != old.design);
        if !is_stored && (Design { name: design.name.clone(), ..(*old.design).clone() }) != *design
        {
            ctx.say(format!("{} is in no file, and stays in the menu of games", old.design.name));
            unwritten.push(old.design.clone());
        }
        let (is_on, cards) = (old.is_on, self.faces().iter().map(ToString::to_string).collect());
        let on_disk = file.clone().map(|path| (path, text_of(&design)));
        self.own = super::OwnLists { on_disk, ..Default::default() };
        self.state.own = OwnGame { design, file, cards, is_on, unwritten, ..OwnGame::default() };
        self.place.own = OwnPlace::default();
        self.turn_to_own();
    }

    fn start_game(&mut self, ctx: &mut Ctx) {
        let design = if self.state.own.is_on {
            Design { name: "My game".into(), ..self.design().clone() }
        } else {
            let (like, lacks) = like_built_in(self.state.game);
            ctx.say(format!("This is {}, without {lacks}", self.state.game.name()));
            let is_its_size = self.state.showdown().is_none()
                && self.state.rules().sizes().contains(&self.state.size);
            Design {
                deal: if is_its_size { self.state.size } else { like.deal },
                ..(*like).clone()
            }
        };
        self.play_own(design.into(), None, ctx);
        self.set_view(Some(HandView::Design));
        self.place.form.go_to("name");
    }

    /// Reads the file first, so that a fault in it changes nothing.
    pub(in super::super) fn open_game(&mut self, input: Input, ctx: &mut Ctx) {
        ctx.reread_files();
        let path = input.path().map(absolute);
        let read = move |resolver: &Resolver| file::read(&input, resolver);
        ctx.start(
            JobSlot::Load,
            "reading",
            read,
            |pane: &mut HandPane, mut design: Arc<Design>, ctx| {
                let table = &mut Arc::make_mut(&mut design).deck.file;
                *table = table.as_deref().map(absolute);
                pane.play_own(design, path, ctx);
                Ok(())
            },
        );
    }

    pub(super) fn compare_with_file(&mut self) {
        match (&self.own.on_disk, &self.state.own.file) {
            (Some((read, text)), Some(path)) if read == path => {
                self.place.own.is_edited = *text != text_of(self.design());
            }
            (_, None) => self.own.file_fault = None,
            _ => {}
        }
    }

    /// Reads the game's files again, as one of them may have changed.
    pub(in crate::tui) fn reload(&mut self, ctx: &mut Ctx) {
        if self.design().deck.file.is_some() {
            ctx.reread_files();
        }
        let path = self.state.own.file.clone();
        let read = move |resolver: &Resolver| {
            let cache = Cache::default();
            let afresh = Resolver::new(&cache, Cost::Long, resolver.progress);
            Ok(path.map(|path| (file::read(&Input::file(path.clone()), &afresh), path)))
        };
        ctx.start(JobSlot::Reload, "reading", read, |pane: &mut HandPane, read, ctx| {
            match read.filter(|read| Some(&read.1) == pane.state.own.file.as_ref()) {
                Some((Ok(design), path)) => pane.follow_file(design, path, ctx),
                Some((Err(error), path)) => {
                    let text = error_text(&error, Reader::Screen);
                    let name = name_of(&path).to_string();
                    ctx.say("");
                    pane.own.file_fault = Some(text.replacen(&name, &file_name(&path), 1));
                }
                None => {}
            }
            Ok(())
        });
    }

    fn follow_file(&mut self, design: Arc<Design>, path: PathBuf, ctx: &mut Ctx) {
        let (text, name) = (text_of(&design), file_name(&path));
        let known =
            self.own.on_disk.replace((path.clone(), text.clone())).filter(|old| old.0 == path);
        self.own.file_fault = None;
        match known {
            _ if text == text_of(self.design()) => {}
            Some((_, old)) if old == text => {}
            None if self.place.own.is_edited => {}
            _ => {
                let back =
                    if self.place.own.is_edited { "your changes" } else { "the game before" };
                ctx.say(format!("{name} has changed, and the pane follows: u brings back {back}"));
                self.state.own.design = design;
            }
        }
    }

    pub(in super::super) fn game_writer(&self) -> Writer {
        let words =
            self.design().name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.take(6).collect::<Vec<_>>().join("-").to_lowercase();
        let fresh = || format!("{}.toml", if stem.is_empty() { "game" } else { &stem });
        let proposal = self.state.own.file.as_deref().map_or_else(fresh, shown_path);
        let takes: fn(&Path) -> bool = match self.is_designing() {
            true => |path| ["toml", ""].contains(&&*extension(path)),
            false => |path| extension(path) == "toml",
        };
        Writer {
            takes,
            hint: ".toml writes the game",
            proposal: self.is_designing().then_some(proposal),
            write: answer(|pane: &mut HandPane, typed, ctx| {
                pane.write_game(typed_path(typed)?, ctx)
            }),
        }
    }

    fn write_game(&mut self, path: PathBuf, ctx: &mut Ctx) -> Result<()> {
        let path =
            absolute(&if path.extension().is_none() { path.with_extension("toml") } else { path });
        let (design, files) = (self.state.own.design.clone(), vec![path.clone()]);
        let work = move |replace, _: &Resolver| {
            let text = file::text(&design, folder_of(&path));
            write(&path, replace, |out| Ok(out.write_all(text.as_bytes())?))?;
            let (path, text) = (path.clone(), text_of(&design));
            Ok(Apply(Box::new(move |pane, ctx| {
                let mut pane: HandPane = view_of(pane);
                ctx.status = Some((Tone::Done, format!("Wrote the game to {}", shown_path(&path))));
                pane.state.own.file = Some(path.clone());
                (pane.own.on_disk, pane.own.file_fault) = (Some((path, text)), None);
                Ok(())
            })))
        };
        writing::start(files, ctx, Arc::new(work))
    }
}
