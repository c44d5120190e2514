//! The lists about a showdown: each player's equity, and what each next card does to it.

use itertools::Itertools;

use super::hand::{range_sizes, result_cell};
use crate::cards::equity::{Equity, Showdown};
use crate::cards::games::Game;
use crate::cards::{Card, Deal};
use crate::error::Note;
use crate::generate::BigUint;
use crate::io::ratio::big_percent;
use crate::io::show::{counted, grouped};
use crate::query::column::ColumnKind::{Cards, Number, Text};
use crate::query::column::{Cell, Column};
use crate::query::margin::{caveat, margin_cell, margin_column, plus_or_minus};
use crate::query::report::{Report, fitted};

fn share(equity: &Equity, player: usize) -> Cell<'static> {
    let (part, whole) = equity.share(player);
    Cell::Chance(part, whole)
}

/// A player's share as the screen shows it: `33.84%`, or `~33.84%` for an estimate.
fn marked_share(equity: &Equity, player: usize) -> String {
    format!("{}{}", if equity.is_estimate { "~" } else { "" }, share(equity, player).rounded())
}

fn share_cell(equity: &Equity, player: usize) -> Cell<'static> {
    Cell::Phrased(share(equity, player).in_full().into(), vec![marked_share(equity, player)])
}

/// `46.21%`, and for an estimate its margin.
fn share_text(equity: &Equity, player: usize) -> String {
    let share = share(equity, player).rounded().into_owned();
    [share].into_iter().chain(equity.margin(player).map(plus_or_minus)).join(" ")
}

/// A row for each player.
pub(crate) type EquityRows = Report<Equity>;

pub(super) fn equity_table(rules: Showdown, deal: &Deal, equity: Equity) -> EquityRows {
    let all = equity.showdowns();
    let exact = equity.format(&all);
    // The screen leaves out the fraction of a showdown that weights may add.
    let (showdowns, width) = match exact.split_once('.') {
        Some((whole, _)) => {
            let shown = format!("~{}", grouped(whole));
            (Cell::Phrased(exact.clone(), vec![shown.clone()]), shown.len())
        }
        None => (Cell::Huge(exact.parse().unwrap_or_default()), grouped(&exact).len()),
    };
    let count = |won: &BigUint| Cell::Phrased(equity.format(won), vec![big_percent(won, &all)]);
    let (mut rows, mut plain) = (Vec::new(), Vec::new());
    for (player, holding) in deal.players.iter().enumerate() {
        let (wins, ties) = (equity.wins(player), equity.ties(player));
        let name = holding.to_text(rules.hole());
        let mut row = vec![
            Cell::Phrased(name.clone(), vec![name.clone()]),
            count(&wins),
            count(&ties),
            showdowns.clone(),
            share_cell(&equity, player),
        ];
        row.extend(equity.margin(player).map(margin_cell));
        rows.push(row);
        let [wins, ties] = [wins, ties].map(|won| big_percent(&won, &all));
        let share = share_text(&equity, player);
        plain.push(vec![name, share, format!("wins {wins}"), format!("ties {ties}")]);
    }
    let mut columns = vec![
        fitted(&rows, 0, "player", Text).shrinking_to(6),
        fitted(&rows, 1, "wins", Number).priority(1),
        fitted(&rows, 2, "ties", Number).priority(2),
        Column::new("showdowns", Number, width).priority(4),
        fitted(&rows, 4, "equity", Number).priority(3),
    ];
    columns.extend(equity.is_estimate.then(margin_column));
    let report = Report::of_rows(columns, rows, equity).worded_as(plain);
    Report { aside: range_sizes(deal), ..report }
}

impl EquityRows {
    pub(crate) fn percent(&self, player: usize) -> String {
        marked_share(&self.data, player)
    }

    fn margin(&self) -> Option<f64> {
        (0..self.data.players()).filter_map(|player| self.data.margin(player)).reduce(f64::max)
    }

    pub(super) fn caveat(&self) -> Option<Note> {
        self.margin().map(|margin| caveat(self.data.showdowns(), margin))
    }

    /// A few words on how the figures were reached.
    pub(crate) fn basis(&self) -> String {
        let showdowns = self.data.showdowns();
        match self.margin().map(plus_or_minus) {
            Some(margin) => format!("estimate {margin} · {} deals", grouped(showdowns)),
            None if self.data.is_weighted() => "exact · showdowns counted by weight".to_owned(),
            None => format!("exact · {}", counted(showdowns, "showdown")),
        }
    }
}

/// What is said about all the cards that can come next.
pub(crate) struct NextCards {
    /// How many cards help, and whether the figures are exact.
    pub(crate) summary: String,
    pub(super) caveat: Option<Note>,
}

/// A row for each card that can come next, the best for the first player first.
pub(super) fn next_card_table(
    game: &dyn Game,
    deal: &Deal,
    now: &Equity,
    after: &[(Card, Equity)],
) -> Report<NextCards> {
    let mut all = Vec::new();
    for (card, equity) in after {
        let mut deal = deal.clone();
        deal.board.push(*card);
        all.push((equity.fraction(0) - now.fraction(0), game.result_of(&deal).ok(), *card, equity));
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    all.reverse();
    let margins = all.iter().filter_map(|&(.., equity)| Some((equity, equity.margin(0)?)));
    let roughest = margins.max_by(|a, b| a.1.total_cmp(&b.1));

    let (mut rows, mut plain) = (Vec::new(), Vec::new());
    for &(change, score, card, equity) in &all {
        let result = score.map_or(Cell::Empty, |score| result_cell(game, score));
        let mut words = vec![card.to_string(), share_text(equity, 0), signed(change * 100.0, 2)];
        words.extend(score.map(|_| result.in_full().into()));
        // A JSON number may not start with a plus sign.
        let in_full = signed(change, 12).trim_start_matches('+').to_owned();
        let change = Cell::Phrased(in_full, vec![signed(change * 100.0, 2)]);
        let mut row = vec![Cell::cards([card]), result, share_cell(equity, 0), change];
        // One card may be counted exactly where the others are not.
        row.extend(roughest.map(|_| margin_cell(equity.margin(0).unwrap_or(0.0))));
        rows.push(row);
        plain.push(words);
    }
    let mut columns = vec![
        fitted(&rows, 0, "card", Cards),
        fitted(&rows, 1, "result", Text).shrinking_to(14).priority(1),
        fitted(&rows, 2, "equity", Number),
        Column::new("change", Number, "+66.16".len()).priority(2),
    ];
    columns.extend(roughest.map(|_| margin_column()));

    let helping = all.iter().filter(|(change, ..)| *change > 1e-9).count();
    let basis = roughest.map(|(_, margin)| format!("; estimates, {}", plus_or_minus(margin)));
    let data = NextCards {
        summary: format!(
            "{helping} of {} raise your share{}",
            all.len(),
            basis.unwrap_or_default()
        ),
        caveat: roughest.map(|(equity, margin)| caveat(equity.showdowns(), margin)),
    };
    Report::of_rows(columns, rows, data).worded_as(plain)
}

/// Formats a change with its sign, or without one if it rounds to zero.
fn signed(change: f64, places: usize) -> String {
    let text = format!("{change:+.places$}");
    if text.contains(|c| !"+-0.".contains(c)) { text } else { text[1..].to_owned() }
}
