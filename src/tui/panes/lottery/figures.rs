//! The lines under the editor: what the list costs and returns, and what those words mean.

use itertools::Itertools;
use ratatui::style::Style;
use ratatui::text::Line;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::LotteryPane;
use crate::io::show::{counted, grouped, percent};
use crate::lottery::amount::{Stake, dollars};
use crate::lottery::money::Quote;
use crate::lottery::selection::Selection;
use crate::lottery::{Account, PrizeSource};
use crate::tui::theme::{FAINT, GOOD, MARK, PLAIN, STRONG};
use crate::tui::widgets::{span, wrapped};

/// Where room is short, earlier variants get it first. Lines of one priority are shown or hidden
/// together, so a word and its explanation stay together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Checked,
    ChosenBet,
    Winnings,
    Caveat,
    Counts,
    OtherBets,
}

type RankedLine = (Priority, Line<'static>);

impl LotteryPane<'_> {
    /// They take the `room` that the form leaves, or up to `most` rows for what matters most.
    pub(super) fn figures(
        &self,
        account: &Account,
        width: usize,
        [room, most]: [usize; 2],
    ) -> Vec<Line<'static>> {
        let spec = &self.state.spec;
        let mut lines = account.selection.iter().flat_map(|it| counts(it, width)).collect_vec();
        lines.extend(bets(account, spec.stake, width));
        let mut say = |priority, text: &str, style: Style| {
            for line in wrapped(text, width) {
                lines.push((priority, span(line.trim_end(), style).into()));
            }
        };
        say(Priority::ChosenBet, "returns: average winnings in a draw", FAINT);
        if let Some((drawn, winners)) = spec.drawn.as_ref().zip(account.winners.as_ref()) {
            let draw = if drawn.has_several() { "this draw".into() } else { drawn.to_string() };
            let winners = counted(winners.len(), "winner");
            let paid = account.paid().map_or("no known prize".to_owned(), dollars);
            say(Priority::Checked, &format!("on {draw}: {winners}, paid {paid}"), GOOD);
        }
        match (&account.past, &spec.history) {
            (Some(past), _) => {
                let (draws, cost) = (counted(past.history.draws(), "draw"), dollars(past.cost));
                let last = if spec.window.is_whole() { "" } else { "last " };
                let paid = match &past.paid {
                    Ok(paid) => format!("paid {}", dollars(*paid)),
                    Err(why) => format!("paid unknown: {why}"),
                };
                say(Priority::Winnings, &format!("{last}{draws}: cost {cost}, {paid}"), MARK);
                if past.is_hindsight {
                    say(Priority::Winnings, "picked in hindsight, so no forecast", FAINT);
                }
            }
            (None, Some(file)) if file.digits != spec.digits => {
                say(Priority::Winnings, &format!("the history has {} digits", file.digits), MARK)
            }
            (None, _) => {}
        }
        if let lone @ 1.. = account.quote.unboxable {
            say(Priority::Caveat, &format!("{lone} cannot be boxed: priced straight"), FAINT);
        }
        let caveat = match &spec.prizes {
            _ if account.quote.expected_return.is_none() => "no prize known: o opens a table",
            Some(PrizeSource::Shipped(_)) => "prizes change: ask your lottery",
            _ => "prizes differ by lottery",
        };
        say(Priority::Caveat, caveat, FAINT);

        // The form scrolls sooner than hide what the list won.
        let needed = lines.iter().filter(|line| line.0 <= Priority::Caveat).count();
        let mut room = room.max(needed.min(most));
        for priority in lines.iter().map(|line| line.0).sorted().dedup() {
            match room.checked_sub(lines.iter().filter(|line| line.0 == priority).count()) {
                Some(rest) => room = rest,
                None => lines.retain(|line| line.0 != priority),
            }
        }
        lines.into_iter().map(|line| line.1).collect()
    }
}

/// A heading, and a line for each bet. A person's own tickets have one line for them all.
fn bets(account: &Account, stake: Stake, width: usize) -> Vec<RankedLine> {
    let fireball = if account.quote.has_fireball { " +FB" } else { "" };
    let heading = ["costs", "wins", "returns"].map(str::to_owned);
    let mut rows = vec![(Priority::ChosenBet, FAINT, fireball.to_owned(), heading)];
    if account.selection.is_some() {
        rows[0].2 = format!("{} each{fireball}", dollars(stake.0));
    } else {
        let tickets = counted(account.tickets.len(), "ticket");
        rows.push((Priority::ChosenBet, STRONG, tickets, cells(&account.quote)));
    }
    rows.extend(account.compared.iter().map(|(name, quote)| match *name == account.bet.name {
        true => (Priority::ChosenBet, STRONG, format!("▸{name}"), cells(quote)),
        false => (Priority::OtherBets, PLAIN, format!(" {name}"), cells(quote)),
    }));
    let widths = [0, 1, 2].map(|at| rows.iter().map(|row| row.3[at].len()).max().unwrap_or(0) + 1);
    let spare = width.saturating_sub(widths.iter().sum());
    let (names, extra) = (spare.min(13), spare.saturating_sub(13) / 3);
    let line = |(priority, style, name, cells): (Priority, Style, String, [String; 3])| {
        let name = if names < 13 { name.replace("straight-", "s-") } else { name };
        let figures =
            cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>0$}", width + extra));
        (priority, span(format!("{name:names$.names$}{}", { figures }.join("")), style).into())
    };
    rows.into_iter().map(line).collect()
}

fn counts(selection: &Selection, width: usize) -> [RankedLine; 3] {
    let counts = [selection.len(), selection.boxes.len(), selection.covered()].map(grouped);
    let third = width / 3;
    let centred = |cells: [&str; 3]| cells.iter().map(|cell| format!("{cell:^third$}")).join("");
    [
        span(centred(counts.each_ref().map(String::as_str)), STRONG),
        span(centred(["straights", "boxes", "covered"]), FAINT),
        span("covered: numbers the boxes win on", FAINT),
    ]
    .map(|line| (Priority::Counts, line.into()))
}

fn cells(quote: &Quote) -> [String; 3] {
    const WHOLE: u64 = 1_000_000_000;
    let part = (quote.chance * Decimal::from(WHOLE)).to_u64().unwrap_or(0);
    let returns = quote.expected_return.map_or("-".to_owned(), dollars);
    [dollars(quote.cost), percent(part, WHOLE).replace(".00%", "%"), returns]
}
