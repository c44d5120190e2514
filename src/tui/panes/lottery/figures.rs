//! The lines under the editor: what the list costs and returns, and what those words mean.

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::Line;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::LotteryPane;
use crate::io::show::{counted, grouped, percent};
use crate::lottery::amount::dollars;
use crate::lottery::money::Quote;
use crate::lottery::selection::Selection;
use crate::lottery::{Account, PrizeSource};
use crate::tui::theme::{FAINT, GOOD, MARK, PLAIN, STRONG};
use crate::tui::widgets::{span, wrapped};

/// The priority of a line: where room is short, earlier variants get it first. Lines of one weight
/// are shown or hidden together, so a word and its explanation stay together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Checked,
    ChosenBet,
    Winnings,
    Counts,
    Caveat,
    OtherBets,
}

type WeightedLine = (Weight, Line<'static>);

/// The fewest lines that the figures get: a heading, the chosen bet, the meaning of its return, and
/// one more.
pub(super) const FEWEST_LINES: usize = 4;

impl LotteryPane<'_> {
    pub(super) fn figures(
        &self,
        account: &Account,
        width: usize,
        mut room: usize,
    ) -> Vec<Line<'static>> {
        let mut lines = account.selection.iter().flat_map(|it| counts(it, width)).collect_vec();
        lines.extend(self.bets(account, width));
        let mut say = |need, text: &str, style: Style| {
            lines.extend(
                wrapped(text, width).iter().map(|line| (need, span(line.trim_end(), style).into())),
            );
        };
        say(Weight::ChosenBet, "returns: average winnings in a draw", FAINT);
        if let Some((drawn, winners)) = self.state.spec.drawn.as_ref().zip(account.winners.as_ref())
        {
            let paid = account.paid().map_or("no known prize".to_owned(), dollars);
            let (draw, count) = (
                if drawn.has_several() { "this draw".into() } else { drawn.to_string() },
                winners.len(),
            );
            say(
                Weight::Checked,
                &format!("on {draw}: {}, paid {paid}", counted(count, "winner")),
                GOOD,
            );
        }
        match (&account.past, &self.state.spec.history) {
            (Some(past), _) => {
                let (draws, cost) = (counted(past.history.draws(), "draw"), dollars(past.cost));
                let last = if self.state.spec.window.is_whole() { "" } else { "last " };
                let paid = match &past.paid {
                    Ok(paid) => format!("paid {}", dollars(*paid)),
                    Err(unknown) => format!("paid unknown: {}", unknown.in_brief()),
                };
                say(Weight::Winnings, &format!("{last}{draws}: cost {cost}, {paid}"), MARK);
                if past.is_hindsight {
                    say(Weight::Winnings, "picked in hindsight, so no forecast", FAINT);
                }
            }
            (None, Some(file)) if file.digits != self.state.spec.digits => {
                say(Weight::Winnings, &format!("the history has {} digits", file.digits), MARK)
            }
            (None, _) => {}
        }
        if let lone @ 1.. = account.quote.unboxable {
            say(Weight::Caveat, &format!("{lone} cannot be boxed: priced straight"), FAINT);
        }
        let caveat = match &self.state.spec.prizes {
            _ if account.quote.expected_return.is_none() => "no prize known: o opens a table",
            Some(PrizeSource::Shipped(_)) => "prizes change: ask your lottery",
            _ => "prizes differ by lottery",
        };
        say(Weight::Caveat, caveat, FAINT);

        for weight in lines.iter().map(|line| line.0).sorted().dedup() {
            match room.checked_sub(lines.iter().filter(|line| line.0 == weight).count()) {
                Some(rest) => room = rest,
                None => lines.retain(|line| line.0 != weight),
            }
        }
        lines.into_iter().map(|line| line.1).collect()
    }

    /// A heading, and a line for each bet. A person's own tickets have one line for them all.
    fn bets(&self, account: &Account, width: usize) -> Vec<WeightedLine> {
        let fireball = if account.quote.has_fireball { " +FB" } else { "" };
        let mut rows = vec![(
            Weight::ChosenBet,
            FAINT,
            format!("{} each{fireball}", self.state.spec.stake.dollars()),
            ["costs", "wins", "returns"].map(str::to_owned),
        )];
        if account.selection.is_none() {
            rows[0].2 = fireball.to_owned();
            rows.push((
                Weight::ChosenBet,
                STRONG,
                counted(account.quote.tickets, "ticket"),
                cells(&account.quote),
            ));
        }
        rows.extend(account.compared.iter().map(|(name, quote)| match *name == account.bet.name {
            true => (Weight::ChosenBet, STRONG, format!("▸{name}"), cells(quote)),
            false => (Weight::OtherBets, PLAIN, format!(" {name}"), cells(quote)),
        }));
        let widths =
            [0, 1, 2].map(|at| rows.iter().map(|row| row.3[at].len()).max().unwrap_or(0) + 1);
        let spare = width.saturating_sub(widths.iter().sum());
        let (names, extra) = (spare.min(13), spare.saturating_sub(13) / 3);
        let line = |(need, style, name, cells): (Weight, Style, String, [String; 3])| {
            let name = if names < 13 { name.replace("straight-", "s-") } else { name };
            let figures =
                cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>0$}", width + extra));
            (need, span(format!("{name:names$.names$}{}", { figures }.join("")), style).into())
        };
        rows.into_iter().map(line).collect()
    }
}

fn counts(selection: &Selection, width: usize) -> [WeightedLine; 3] {
    let counts =
        [selection.straights.len(), selection.boxes.len(), selection.covered()].map(grouped);
    let third = width / 3;
    let centred = |cells: [&str; 3]| cells.iter().map(|cell| format!("{cell:^third$}")).join("");
    [
        span(centred(counts.each_ref().map(String::as_str)), STRONG),
        span(centred(["straights", "boxes", "covered"]), FAINT),
        span("covered: numbers the boxes win on", FAINT),
    ]
    .map(|line| (Weight::Counts, line.into()))
}

fn cells(quote: &Quote) -> [String; 3] {
    const WHOLE: u64 = 1_000_000_000;
    let part = (quote.chance * Decimal::from(WHOLE)).to_u64().unwrap_or(0);
    let returns = quote.expected_return.map_or("-".to_owned(), dollars);
    [dollars(quote.cost), percent(part, WHOLE).replace(".00%", "%"), returns]
}
