//! The lists about a showdown: each player's equity, and what each next card does to it.

use itertools::Itertools;

use super::tables::{range_sizes, result_cell};
use crate::cards::equity::{self, Equity, Method, Showdown};
use crate::cards::games::Game;
use crate::cards::{Card, Deal};
use crate::error::{Note, Result, Setting};
use crate::generate::BigUint;
use crate::io::ratio::big_percent;
use crate::io::show::{counted, grouped};
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::source::RowSource;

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

/// `±0.07%`, rounded up.
fn plus_or_minus(margin: f64) -> String {
    format!("±{:.2}%", (margin * 1e4).ceil() / 100.0)
}

/// `46.21%`, and for an estimate its margin.
fn share_text(equity: &Equity, player: usize) -> String {
    let share = share(equity, player).rounded().into_owned();
    [share].into_iter().chain(equity.margin(player).map(plus_or_minus)).join(" ")
}

/// Only an estimate has this column, so that no file of one can pass for exact.
fn margin_column() -> Column {
    Column::new("margin", ColumnKind::Number, "±0.07%".chars().count()).priority(5)
}

/// A margin as a share of 1, like the equity beside it, and rounded up.
fn margin_cell(margin: f64) -> Cell<'static> {
    Cell::Phrased(format!("{:.6}", (margin * 1e6).ceil() / 1e6), vec![plus_or_minus(margin)])
}

fn caveat(deals: BigUint, margin: f64) -> Note {
    let (deals, margin) = (counted(deals, "random deal"), plus_or_minus(margin));
    let text = format!(
        "an estimate from {deals}, with a margin of error of {margin} at 95% confidence; for exact figures, which take longer, count every deal"
    );
    Note { setting: Some(Setting::Exact), ..text.into() }
}

pub(crate) struct EquityRows {
    players: Vec<String>,
    range_sizes: Option<String>,
    pub(crate) equity: Equity,
}

impl EquityRows {
    pub(super) fn new(
        rules: Showdown,
        deal: &Deal,
        method: Method,
        progress: &Progress,
    ) -> Result<Self> {
        let players = deal.players.iter().map(|player| player.to_text(rules.hole())).collect();
        let equity = equity::of(rules, deal, method, progress)?;
        Ok(Self { players, range_sizes: range_sizes(deal), equity })
    }

    pub(crate) fn players(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn percent(&self, player: usize) -> String {
        marked_share(&self.equity, player)
    }

    fn margin(&self) -> Option<f64> {
        (0..self.players()).filter_map(|player| self.equity.margin(player)).reduce(f64::max)
    }

    pub(super) fn caveat(&self) -> Option<Note> {
        self.margin().map(|margin| caveat(self.equity.showdowns(), margin))
    }

    /// A few words on how the figures were reached.
    pub(crate) fn basis(&self) -> String {
        let showdowns = self.equity.showdowns();
        match self.margin() {
            Some(margin) => {
                format!("estimate {} · {} deals", plus_or_minus(margin), grouped(showdowns))
            }
            None if self.equity.is_weighted() => "exact · showdowns counted by weight".to_owned(),
            None => format!("exact · {}", counted(showdowns, "showdown")),
        }
    }

    fn of_all(&self, showdowns: BigUint) -> String {
        big_percent(&showdowns, &self.equity.showdowns())
    }

    /// The screen leaves out the fraction of a showdown that weights may add.
    fn showdowns_cell(&self) -> Cell<'static> {
        let exact = self.equity.format(&self.equity.showdowns());
        match exact.split_once('.') {
            Some((whole, _)) => Cell::Phrased(exact.clone(), vec![format!("~{}", grouped(whole))]),
            None => Cell::Huge(exact.parse().unwrap_or_default()),
        }
    }
}

impl Rows for EquityRows {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.players())
    }

    fn columns(&self) -> Vec<Column> {
        let longest = self.players.iter().map(String::len).max().unwrap_or(0);
        let widest =
            |at: usize| (0..self.players()).map(|player| self.cells(&[player])[at].widest()).max();
        let number = |name, at| Column::new(name, ColumnKind::Number, widest(at).unwrap_or(0));
        let showdowns = match self.showdowns_cell() {
            Cell::Huge(showdowns) => grouped(showdowns).len(),
            other => other.widest(),
        };
        let mut columns = vec![
            Column::new("player", ColumnKind::Text, longest).shrinking_to(6),
            number("wins", 1).priority(1),
            number("ties", 2).priority(2),
            Column::new("showdowns", ColumnKind::Number, showdowns).priority(4),
            number("equity", 4).priority(3),
        ];
        columns.extend(self.equity.is_estimate.then(margin_column));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (player, equity) = (row[0], &self.equity);
        let count =
            |showdowns| Cell::Phrased(equity.format(&showdowns), vec![self.of_all(showdowns)]);
        let mut cells = vec![
            Cell::Phrased(self.players[player].clone(), vec![self.players[player].clone()]),
            count(equity.wins(player)),
            count(equity.ties(player)),
            self.showdowns_cell(),
            share_cell(equity, player),
        ];
        cells.extend(equity.margin(player).map(margin_cell));
        cells
    }

    fn aside(&self) -> Option<String> {
        self.range_sizes.clone()
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let (player, equity) = (row[0], &self.equity);
        each(&self.players[player]);
        each(&share_text(equity, player));
        each(&format!("wins {}", self.of_all(equity.wins(player))));
        each(&format!("ties {}", self.of_all(equity.ties(player))));
    }
}

struct After {
    card: Card,
    /// What the first player then has, if their cards are known.
    result: Cell<'static>,
    equity: Equity,
    /// How much the card changes the first player's equity.
    change: f64,
}

/// The cards that can come next, the best for the first player first.
pub(crate) struct NextCards(Vec<After>);

impl NextCards {
    pub(super) fn new(
        game: &dyn Game,
        rules: Showdown,
        deal: &Deal,
        method: Method,
        now: &Equity,
        progress: &Progress,
    ) -> Result<Self> {
        let after = |(card, equity): (Card, Equity)| {
            let mut deal = deal.clone();
            deal.board.push(card);
            let score = game.result_of(&deal).ok();
            let result = score.map_or(Cell::Empty, |score| result_cell(game, score));
            (score, After { card, result, change: equity.fraction(0) - now.fraction(0), equity })
        };
        let all = equity::after_each_card(rules, deal, method, progress)?.into_iter().map(after);
        let all = all.sorted_by(|a, b| a.1.change.total_cmp(&b.1.change).then(a.0.cmp(&b.0)));
        Ok(Self(all.rev().map(|after| after.1).collect()))
    }

    fn has_estimates(&self) -> bool {
        self.0.iter().any(|after| after.equity.is_estimate)
    }

    pub(super) fn caveat(&self) -> Option<Note> {
        let margins = self
            .0
            .iter()
            .filter_map(|after| Some((after.equity.showdowns(), after.equity.margin(0)?)));
        let (deals, margin) = margins.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(caveat(deals, margin))
    }

    /// How many cards help, and whether the figures are exact.
    pub(crate) fn summary(&self) -> String {
        let helping = self.0.iter().filter(|after| after.change > 1e-9).count();
        let margin = self.0.iter().filter_map(|after| after.equity.margin(0)).reduce(f64::max);
        let basis = margin.map(|margin| format!("; estimates, {}", plus_or_minus(margin)));
        format!("{helping} of {} raise your share{}", self.0.len(), basis.unwrap_or_default())
    }
}

/// Formats a change with its sign, or without one if it rounds to zero.
fn signed(change: f64, places: usize) -> String {
    let text = format!("{change:+.places$}");
    if text.contains(|c| !"+-0.".contains(c)) { text } else { text[1..].to_owned() }
}

impl Rows for NextCards {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.0.len())
    }

    fn columns(&self) -> Vec<Column> {
        let shares = self.0.iter().map(|after| marked_share(&after.equity, 0).len());
        let longest = self.0.iter().map(|after| after.result.widest()).max().unwrap_or(0);
        let mut columns = vec![
            Column::new("card", ColumnKind::Cards, 2),
            Column::new("result", ColumnKind::Text, longest).shrinking_to(14).priority(1),
            Column::new("equity", ColumnKind::Number, shares.max().unwrap_or(0)),
            Column::new("change", ColumnKind::Number, "+66.16".len()).priority(2),
        ];
        columns.extend(self.has_estimates().then(margin_column));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let After { card, result, equity, change } = &self.0[row[0]];
        // A JSON number may not start with a plus sign.
        let in_full = signed(*change, 12).trim_start_matches('+').to_owned();
        let change = Cell::Phrased(in_full, vec![signed(change * 100.0, 2)]);
        let mut cells =
            vec![Cell::Cards(vec![*card]), result.clone(), share_cell(equity, 0), change];
        // One card may be counted exactly where the others are not.
        cells.extend(self.has_estimates().then(|| margin_cell(equity.margin(0).unwrap_or(0.0))));
        cells
    }

    fn separator(&self) -> &'static str {
        "\t"
    }

    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let After { card, result, equity, change } = &self.0[row[0]];
        each(&card.to_string());
        each(&share_text(equity, 0));
        each(&signed(change * 100.0, 2));
        Some(result.in_full()).filter(|result| !result.is_empty()).inspect(|result| each(result));
    }
}
