//! A game's prizes, each with its chance.

use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::io::show::{decimal, grouped};
use crate::lottery::amount::money;
use crate::lotto::{Game, Jackpot, Prize, Worth};
use crate::query::column::{Cell, ColumnKind};
use crate::query::report::{Report, Row, fitted};

/// What a prize is, for another program and for a person.
pub(super) fn prize_cell(worth: Worth, game: &Game) -> Cell<'static> {
    let shown = |amount| money(&game.currency, amount);
    match worth {
        Worth::Exactly(amount) => {
            Cell::Phrased(amount.normalize().to_string(), vec![shown(amount)])
        }
        Worth::AtLeast(amount) => Cell::Phrased(
            format!("at least {amount}"),
            vec![format!("at least {}", shown(amount)), format!("≥{}", shown(amount))],
        ),
        Worth::Unsure(Prize::Jackpot) => Cell::text("jackpot"),
        Worth::Unsure(Prize::Varies) => Cell::Phrased(
            "depends on sales".into(),
            vec!["depends on sales".into(), "varies".into()],
        ),
        Worth::Unsure(_) => Cell::Empty,
    }
}

/// A prize in plain text.
pub(super) fn prize_text(cell: &Cell) -> Option<String> {
    match cell {
        Cell::Empty => None,
        Cell::Phrased(_, phrases) => phrases.first().cloned(),
        other => Some(other.rounded().into_owned()),
    }
}

pub(super) fn table(game: Arc<Game>, jackpot: Option<Jackpot>) -> Report {
    let (all, (least, most)) = (game.tickets(), game.multiplier_range());
    let prize = |prize: Prize| match (prize, game.worth(prize, None)) {
        (Prize::Fixed(amount), Worth::AtLeast(_)) => {
            let [low, high] =
                [least, most].map(|times| (amount * Decimal::from(times)).normalize());
            let [from, to] = [low, high].map(|it| money(&game.currency, it));
            Cell::Phrased(
                format!("{low} to {high}"),
                vec![format!("{from} to {to}"), format!("≥{from}")],
            )
        }
        (_, worth) => prize_cell(worth, &game),
    };
    let row = |name: &str, prize: Cell<'static>, ways: u64| -> Row {
        let odds = decimal(all, ways, 2);
        let shown = odds.split_once('.').map(|(whole, rest)| {
            vec![
                format!("{}.{rest}", grouped(whole)),
                grouped(decimal(all, ways, 0).trim_end_matches(".0")),
            ]
        });
        let odds =
            if ways == 0 { Cell::Empty } else { Cell::Phrased(odds, shown.unwrap_or_default()) };
        vec![
            Cell::text(name),
            prize,
            Cell::Whole(ways),
            odds,
            Cell::Chance(ways.into(), all.into()),
        ]
    };
    let mut rows =
        game.tiers.iter().map(|tier| row(&tier.name, prize(tier.prize), tier.ways)).collect_vec();
    rows.extend(
        game.has_prizes()
            .then(|| row("any", Cell::Empty, game.tiers.iter().map(|tier| tier.ways).sum())),
    );
    let columns = vec![
        fitted(&rows, 0, "match", ColumnKind::Text),
        fitted(&rows, 1, "prize", ColumnKind::Number).shrinking_to(11),
        fitted(&rows, 2, "ways", ColumnKind::Number).priority(2),
        fitted(&rows, 3, "one_in", ColumnKind::Number).shrinking_to(11).priority(1),
        fitted(&rows, 4, "chance", ColumnKind::Number).priority(3),
    ];
    let plain = |row: &Row| {
        let odds = prize_text(&row[3]).map(|odds| format!("1 in {odds}"));
        [row[0].in_full().into_owned(), row[2].in_full().into_owned()]
            .into_iter()
            .chain(odds)
            .chain(prize_text(&row[1]))
            .collect_vec()
    };
    let plain = rows.iter().map(plain).collect_vec();
    let multiplied = (least < most).then(|| {
        format!("Each ticket has a multiplier from {least} to {most}, which sets its prize.")
    });
    let remarks =
        multiplied.into_iter().chain(jackpot.map(|jackpot| expected(&game, jackpot))).join(" ");
    let table = Report::of_rows(columns, rows, ()).worded_as(plain);
    Report { remark: Some(remarks).filter(|it| !it.is_empty()), ..table }
}

fn expected(game: &Game, jackpot: Jackpot) -> String {
    let shown = |amount| money(&game.currency, amount);
    let is_whole =
        game.tiers.iter().all(|tier| matches!(tier.prize, Prize::Fixed(_) | Prize::Jackpot));
    let (at_least, left_out) = match (is_whole, game.has_prizes()) {
        (true, _) => ("", ""),
        (_, true) => ("at least ", " It leaves out the prizes that depend on sales."),
        (_, false) => ("at least ", " It leaves out the other prizes, which are not known."),
    };
    let price = game.price.map(|price| format!(" of {}", shown(price))).unwrap_or_default();
    let (jackpot, amount) = (shown(jackpot.0), game.expected_return(jackpot).round_dp(4));
    format!(
        "With a jackpot of {jackpot}, the expected return on a ticket{price} is {at_least}{}{amount}. That ignores tax, and sharing the jackpot with other winners.{left_out}",
        game.currency
    )
}
