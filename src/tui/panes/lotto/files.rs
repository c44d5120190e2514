//! Brings games, tickets and past draws into the pane. A file may decide the game, so a job reads it
//! before the spec names it.

use std::path::PathBuf;

use super::LottoPane;
use crate::error::Result;
use crate::io::format::extension;
use crate::io::show::counted;
use crate::lotto::{BuiltIn, GameSource, LottoHistory, LottoSpec, LottoView};
use crate::named::Named;
use crate::read::draws::Dates;
use crate::read::input::{Contents, Input};
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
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

/// The question with this file in it, in the first game that the file fits. A game that the file names
/// comes first, and then the one on the screen.
fn with_file(
    old: &LottoSpec,
    from: &Input,
    kind: Option<Kind>,
    resolver: &Resolver,
) -> Result<(LottoSpec, String)> {
    let is_dated = || {
        from.document(resolver)
            .is_ok_and(|all| all.sheets().iter().any(|it| Dates::of(it).is_some()))
    };
    let is_a_history = kind.map_or_else(is_dated, |kind| kind != Kind::Tickets);
    let mut words = from
        .path()
        .and_then(|path| path.file_name())
        .map(|name| name.to_string_lossy().into_owned())
        .unwrap_or_default();
    if let Contents::Text(text) = from.contents(resolver)? {
        words += &text.body()[..text.body().floor_char_boundary(2000)];
    }
    let named = GameSource::named_in(&words);
    let attempt = |game: GameSource| {
        let (read, mut spec) = (game.read(resolver)?, LottoSpec::of(game));
        let said = if is_a_history {
            spec.history = Some(LottoHistory::new(from.clone(), Default::default()));
            counted(spec.draws(&read, resolver)?.len(), "draw")
        } else {
            // A wheel's tickets take their extra balls from the slip.
            let extra =
                old.picks.find('+').filter(|_| spec.game == old.game).map(|at| &old.picks[at..]);
            (spec.tickets, spec.picks) = (Some(from.clone()), extra.unwrap_or_default().to_owned());
            counted(spec.check(resolver)?.tickets, "ticket")
        };
        Ok((spec, format!("Read {said} of {}", read.name)))
    };
    let is_own = !matches!(old.game, GameSource::BuiltIn(_));
    let likeliest = attempt(named.filter(|_| !is_own).unwrap_or(old.game.clone()));
    // A mistyped ticket must be reported, and not taken for one of another game.
    let mut others = BuiltIn::all()
        .map(GameSource::BuiltIn)
        .chain(["6/49", "6/49+bonus"].iter().filter_map(|it| it.parse().ok()));
    let is_in_use = old.tickets.is_some()
        || old.history.is_some()
        || !old.picks.is_empty()
        || old.game != GameSource::default();
    match likeliest {
        Err(error) if !is_in_use => others.find_map(|game| attempt(game).ok()).ok_or(error),
        read => read,
    }
}

impl LottoPane<'_> {
    pub(super) fn open_file(&mut self, path: PathBuf, kind: Option<Kind>, ctx: &mut Ctx) {
        ctx.reread_files();
        let kind = kind.or((extension(&path) == "toml").then_some(Kind::Game));
        self.take_file(Input::file(path), kind, ctx);
    }

    /// With no `kind`, a file that has dates is a history.
    pub(in crate::tui) fn take_file(&self, from: Input, kind: Option<Kind>, ctx: &mut Ctx) {
        let old = self.state.spec.clone();
        let read = move |resolver: &Resolver| {
            // The old game is read too, so that it can be compared with the new one.
            _ = old.game.read(resolver);
            let (spec, said) = match kind {
                Some(Kind::Game) => (LottoSpec::of(GameSource::File(from)), String::new()),
                _ => with_file(&old, &from, kind, resolver)?,
            };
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
