//! The command that asks for a request: the inverse of parsing one.

use super::line::CommandLine;
use super::{cards, dobble, draws, items, list, lottery};
use crate::error::{Result, bail};
use crate::named::Named;
use crate::query::items::WheelSpec;
use crate::query::{Request, Spec};
use crate::random::Seed;

/// Fails, and says why, where no command prints exactly these rows. The request should be the
/// one in force, because a command has no way to hold a choice that is switched off.
pub(crate) fn command_for(request: &Request) -> Result<String> {
    let for_sample = request.list.order.sample.map(|sample| sample.seed);
    let seed = request.list.spec.own_seed().unwrap_or(for_sample);
    if for_sample.is_some() && for_sample != seed {
        bail!("a command has one seed for the rows and for their sample, and here they differ");
    }
    let line = match &request.list.spec {
        Spec::Items(spec) => items::spell(spec),
        Spec::ItemsSummary(spec) => items::spell(spec).switch("--summary", true),
        Spec::Cards(spec) => cards::spell(spec),
        Spec::Lottery(spec) => lottery::spell(spec),
        Spec::Summary(spec) => lottery::spell(spec).switch("--summary", true),
        Spec::Draws(spec) => draws::spell(spec),
        Spec::Chart(spec) => draws::spell(&spec.draws).option("--chart", Some(spec.chart.name())),
        Spec::Deck(spec) => dobble::spell("deck", spec),
        Spec::Symbols(spec) => dobble::spell_symbols(spec),
        Spec::Search(spec) => dobble::spell("search", spec),
        Spec::Plan(pool) => CommandLine::new(&[&"dobble", &"plan", pool]),
        Spec::Check(spec) => {
            if !list::is_whole_and_plain(request) {
                bail!("dobble check prints only its whole report, in order, as plain text");
            }
            dobble::spell_check(spec)
        }
    };
    let is_implied = |seed: &Seed| {
        let is_items = matches!(request.list.spec, Spec::Items(_) | Spec::ItemsSummary(_));
        is_items && for_sample.is_none() && *seed == WheelSpec::default().seed
    };
    let seed = seed.filter(|seed| !is_implied(seed));
    list::spell(line, request, seed).finish()
}
