//! Brings games, tickets and past draws into the pane. A file may decide the game, so a job reads it
//! before the spec names it.

use std::path::PathBuf;

use super::LottoPane;
use super::fitting::{draft_of, with_file};
use crate::error::Result;
use crate::io::format::extension;
use crate::lotto::{BuiltIn, GameSource, LottoSpec, LottoView};
use crate::named::Named;
use crate::read::input::Input;
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
use crate::tui::opening;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Tone, answer, asking, file_prompt};
use crate::tui::panes::history::ANY_TABLE;
use crate::tui::workspace::{PaneId, Place};

/// What a file is opened as. A history comes with the view that is to follow.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::tui) enum Kind {
    Game,
    Tickets,
    History(Option<LottoView>),
}

pub(super) fn prompt(kind: Kind) -> Prompt<Answer> {
    let (label, hint) = match kind {
        Kind::Game => ("Game", "a lotto game's file, in TOML"),
        Kind::Tickets => ("Tickets", ANY_TABLE),
        Kind::History(_) => ("History", ANY_TABLE),
    };
    file_prompt(label, hint, move |pane: &mut LottoPane, path, ctx| {
        pane.open_file(path, Some(kind), ctx)
    })
}

pub(super) fn menu() -> Menu<Answer> {
    let entry = |(name, about, kind)| Entry::new(name, about, asking(prompt(kind)));
    let files = [
        ("tickets", "Your lotto tickets, one on each line", Kind::Tickets),
        (
            "history",
            "Past draws of balls, to check the tickets against and to chart",
            Kind::History(None),
        ),
        ("game", "Your lotto's balls, price and prizes, in TOML", Kind::Game),
    ];
    Menu::new("Open", files.map(entry))
}

/// The games with balls, for a menu in either pane of the Lottery tab.
pub(in crate::tui::panes) fn game_entries(current: Option<&GameSource>) -> Vec<Entry<Answer>> {
    let in_lotto = |entry| Entry { pane: Some(PaneId::Lotto), ..entry };
    let choose = |pane: &mut LottoPane, text: &str, ctx: &mut Ctx| {
        let source: GameSource = text.parse()?;
        ctx.at_once(|resolver| source.read(resolver)).map(|game| pane.set_game(source, game, ctx))
    };
    let named = BuiltIn::all().map(|game| (game.name(), game.about()));
    let entry = |(name, about): (&'static str, &'static str)| {
        let entry =
            in_lotto(Entry::new(name, about, answer(move |pane, _, ctx| choose(pane, name, ctx))));
        entry.current_if(current == name.parse().ok().as_ref())
    };
    let other = Prompt::new(
        "Balls",
        "such as 6/49, 5/69+1/26 or 6/49+bonus; o opens a game with its prizes",
        answer(choose),
    );
    let other =
        in_lotto(Entry::new("other balls", "Any lotto, such as 6/45 or 5/50+2/12", asking(other)));
    named.chain([("6/49+bonus", "6 of 49, and a bonus ball")]).map(entry).chain([other]).collect()
}

impl LottoPane<'_> {
    pub(super) fn open_file(&mut self, path: PathBuf, kind: Option<Kind>, ctx: &mut Ctx) {
        ctx.reread_files();
        let kind = kind.or((extension(&path) == "toml").then_some(Kind::Game));
        self.take_file(Input::file(path), kind, ctx);
    }

    /// With no `kind`, a file that has dates is a history.
    pub(in crate::tui) fn take_file(&self, from: Input, kind: Option<Kind>, ctx: &mut Ctx) {
        if kind == Some(Kind::Game) {
            return self.load(
                |_, _| Ok((LottoSpec::of(GameSource::File(from)), String::new())),
                kind,
                ctx,
            );
        }
        let old = self.state.spec.clone();
        let draft = move |resolver: &Resolver| {
            let is_a_history = kind.map(|kind| kind != Kind::Tickets);
            draft_of(&old, from, is_a_history, resolver)
        };
        opening::start(ctx, draft, move |pane: &mut LottoPane, draft, ctx| {
            pane.load(move |old, resolver| with_file(old, &draft, resolver), kind, ctx);
            Ok(())
        });
    }

    /// Takes over the game and the file of the spec that `read` makes from the old one, in a job.
    fn load(
        &self,
        read: impl FnOnce(&LottoSpec, &Resolver) -> Result<(LottoSpec, String)> + Send + 'static,
        kind: Option<Kind>,
        ctx: &mut Ctx,
    ) {
        let old = self.state.spec.clone();
        let read = move |resolver: &Resolver| {
            // The old game is read too, so that it can be compared with the new one.
            _ = old.game.read(resolver);
            let (spec, said) = read(&old, resolver)?;
            Ok((spec.game.read(resolver)?, spec, said))
        };
        ctx.start(
            JobSlot::Load,
            "reading",
            read,
            move |pane: &mut LottoPane, (game, new, said), ctx| {
                ctx.add(Tone::Note, said);
                pane.set_game(new.game, game, ctx);
                if new.history.is_some() {
                    (pane.state.spec.history, pane.state.spec.window) =
                        (new.history, Default::default());
                    let usual =
                        if pane.has_tickets() { LottoView::Tickets } else { LottoView::Chart };
                    pane.state.spec.drawn.take();
                    pane.show(
                        if let Some(Kind::History(Some(view))) = kind { view } else { usual },
                        ctx,
                    );
                } else if new.tickets.is_some() {
                    (pane.state.spec.tickets, pane.place.list) = (new.tickets, Place::default());
                    pane.show(LottoView::Tickets, ctx);
                }
                Ok(())
            },
        );
    }
}
