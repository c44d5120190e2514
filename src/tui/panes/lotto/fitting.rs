//! Finds the game that a file of tickets or of past draws is for.

use crate::error::Result;
use crate::io::show::counted;
use crate::lotto::{BuiltIn, GameSource, LottoHistory, LottoSpec};
use crate::named::Named;
use crate::preview::{Draft, Lotto, Purpose};
use crate::read::draws::Dates;
use crate::read::input::{Contents, Input};
use crate::resolver::Resolver;

/// How the file would be read, in the game that it fits or else in the likeliest.
pub(super) fn draft_of(
    old: &LottoSpec,
    from: Input,
    is_a_history: Option<bool>,
    resolver: &Resolver,
) -> Result<Draft> {
    let is_dated = || {
        from.document(resolver)
            .is_ok_and(|all| all.sheets().iter().any(|it| Dates::of(it).is_some()))
    };
    let purpose = if is_a_history.unwrap_or_else(is_dated) {
        Purpose::BallDraws
    } else {
        Purpose::BallTickets
    };
    let mut draft = Draft::new(from, purpose).or_else(&[Purpose::BallTickets, Purpose::BallDraws]);
    let spec = match with_file(old, &draft, resolver) {
        Ok((spec, _)) => spec,
        Err(_) => in_game(likeliest(old, &draft.from, resolver)?, old, &draft),
    };
    let game = spec.game.read(resolver)?;
    let (usual, since) = (spec.picked(&game)?.extra, game.since.map(|it| it.0));
    draft.lotto = Some(Lotto { drums: game.drums, usual, since });
    Ok(draft)
}

/// A built-in game that the file names, or else the one on the screen.
fn likeliest(old: &LottoSpec, from: &Input, resolver: &Resolver) -> Result<GameSource> {
    let name = from.path().and_then(|path| path.file_name()).unwrap_or_default();
    let mut words = name.to_string_lossy().into_owned();
    if let Contents::Text(text) = from.contents(resolver)? {
        words += &text.body()[..text.body().floor_char_boundary(2000)];
    }
    let named = GameSource::named_in(&words).filter(|_| matches!(old.game, GameSource::BuiltIn(_)));
    Ok(named.unwrap_or(old.game.clone()))
}

fn in_game(
    game: GameSource,
    old: &LottoSpec,
    Draft { from, purpose, hints, .. }: &Draft,
) -> LottoSpec {
    let mut spec = LottoSpec::of(game);
    if *purpose == Purpose::BallDraws {
        spec.history = Some(LottoHistory::new(from.clone(), hints.clone()));
    } else {
        // A wheel's tickets take their extra balls from the slip.
        let extra =
            old.picks.find('+').filter(|_| spec.game == old.game).map(|at| &old.picks[at..]);
        let extra = extra.and_then(|extra| extra.split(" x").next());
        (spec.tickets, spec.picks) = (Some(from.clone()), extra.unwrap_or_default().to_owned());
    }
    spec
}

/// The question with the file in it, and a line about what was read.
pub(super) fn with_file(
    old: &LottoSpec,
    draft: &Draft,
    resolver: &Resolver,
) -> Result<(LottoSpec, String)> {
    // A ticket with two stars would pass for a system entry of a game with one extra ball, so a game fits
    // exactly only if it needs no such entry.
    let attempt = |game: GameSource| {
        let (read, spec) = (game.read(resolver)?, in_game(game, old, draft));
        let (said, is_exact) = if spec.history.is_some() {
            (counted(spec.draws(&read, resolver)?.len(), "draw"), true)
        } else {
            let check = spec.check(resolver)?;
            (counted(check.tickets, "ticket"), !check.has_system_entries())
        };
        Ok(((spec, format!("Read {said} of {}", read.name)), is_exact))
    };
    let first: Result<_> = attempt(likeliest(old, &draft.from, resolver)?);
    // A mistyped ticket must be reported, and not taken for one of another game.
    let is_in_use = old.tickets.is_some()
        || old.history.is_some()
        || !old.picks.is_empty()
        || old.game != GameSource::default();
    if is_in_use || matches!(first, Ok((_, true))) {
        return first.map(|it| it.0);
    }
    let others = BuiltIn::all()
        .map(GameSource::BuiltIn)
        .chain(["6/49", "6/49+bonus"].iter().filter_map(|it| it.parse().ok()));
    let fitting = others.filter_map(|game| attempt(game).ok());
    let best = fitting.filter(|it| it.1 || first.is_err()).min_by_key(|it| !it.1);
    best.map_or(first, Ok).map(|it| it.0)
}
