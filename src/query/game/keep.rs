//! The list of the ways to throw some cards and draw again.

use itertools::Itertools;

use super::odds::{as_shown, marked};
use super::subsets::cards_column;
use crate::cards::equity::Method;
use crate::error::Result;
use crate::game::{Aim, Game, Odds, Throw, throws};
use crate::io::show::counted;
use crate::progress::Progress;
use crate::query::column::Cell;
use crate::query::column::ColumnKind::Number;
use crate::query::margin::{margin_cell, margin_column};
use crate::query::report::{Report, Row, fitted};

pub(crate) type ThrowRows = Report<Throws>;

pub(crate) struct Throws {
    /// The best comes first, and of equals the one that throws the fewest.
    pub(crate) ranked: Vec<Throw>,
    /// What they are ranked by.
    pub(crate) meaning: String,
}

pub(super) fn table(
    game: &Game,
    cards: &[usize],
    (draw, aim): (usize, Aim),
    method: Method,
    progress: &Progress,
) -> Result<ThrowRows> {
    let mut ranked = throws(game, cards, draw, method, progress)?;
    ranked.sort_by(|a, b| aim.compare(game, &b.odds, &a.odds));
    let sampled =
        ranked.iter().map(|throw| &throw.odds).find(|odds| odds.is_estimate).map(Odds::deals);
    let row = |Throw { start, odds }: &Throw| -> Row {
        let faces = |cards: &[usize]| match cards {
            [] => Cell::text("none"),
            cards => Cell::Cards(game.deck.faces(cards)),
        };
        let (worth, margin) = match aim {
            Aim::Points => {
                let (mean, sign) = (odds.mean(game), odds.sign());
                let [full, short] =
                    [6, 3].map(|places| format!("{:.1$}", mean.round_dp(places), places as usize));
                let margin = |margin: f64| {
                    Cell::Phrased(
                        format!("{:.6}", margin + 5e-7),
                        vec![format!("±{:.3}", margin + 5e-4)],
                    )
                };
                (
                    Cell::Phrased(full, vec![format!("{sign}{short}")]),
                    odds.margin_of_mean(game).map(margin),
                )
            }
            Aim::AtLeast(outcome) => {
                let ways = odds.at_least(outcome);
                let chance = Cell::Chance(ways.into(), odds.deals().into());
                (marked(chance, odds), odds.margin(ways).map(margin_cell))
            }
        };
        let margin = margin.or(sampled.map(|_| Cell::Phrased("0".into(), vec!["exact".into()])));
        [faces(&start.held), faces(&start.thrown), worth].into_iter().chain(margin).collect()
    };
    let (rows, first) = (ranked.iter().map(row).collect_vec(), &ranked[0].odds);
    let mut columns = vec![
        // The picture of the hand shows the kept cards, so their column goes before any is cut.
        cards_column(&rows, 0, "keep", usize::MAX).priority(2),
        cards_column(&rows, 1, "throw", 24),
        fitted(&rows, 2, if aim == Aim::Points { "expected" } else { "chance" }, Number),
    ];
    columns.extend(sampled.map(|_| margin_column()));
    let mut meaning = format!("ranked by {} after the draw", aim.meaning(game));
    if let Some(draws) = sampled.map(|draws| counted(draws, "random draw")) {
        meaning += &format!(
            "; a figure with ~ is an estimate from {draws}, with its margin at 95% confidence: for closer figures, draw fewer cards"
        );
    }
    let best = ranked.partition_point(|throw| aim.compare(game, &throw.odds, first).is_eq());
    Ok(Report { best, ..as_shown(columns, rows, Throws { ranked, meaning }) })
}
