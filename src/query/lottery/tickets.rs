//! Tickets as rows: all of a person's own, or those that win on a draw.

use rust_decimal::Decimal;

use super::hits;
use crate::error::Result;
use crate::generate::BigUint;
use crate::lottery::amount::{Stake, exact_dollars};
use crate::lottery::money::Ticket;
use crate::lottery::{Account, LotterySpec};
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::{Rows, first_where};
use crate::query::sorting::sorted;
use crate::resolver::Resolver;
use crate::source::RowSource;

pub(super) struct TicketRows {
    pub(super) account: Account,
    bet_width: usize,
    source: RowSource,
}

fn bet_of(ticket: &Ticket) -> String {
    format!("{}{}", ticket.bet.name, if ticket.fireball { " fireball" } else { "" })
}

impl TicketRows {
    pub(super) fn new(spec: &LotterySpec, account: Account, resolver: &Resolver) -> Result<Self> {
        let len = account.winners.as_ref().map_or(account.tickets.len(), Vec::len);
        match &spec.drawn {
            Some(drawn) if len == 0 && spec.tickets.is_none() => {
                resolver.note([format!("no ticket wins on {drawn} with the bet {}", spec.bet)])
            }
            Some(drawn) if len == 0 => resolver.note([format!("no ticket wins on {drawn}")]),
            Some(_) => resolver.note(account.notes.clone()),
            None => {}
        }
        let rows = Self { account, bet_width: 0, source: RowSource::numbered(len) };
        let bet_width = (0..len).map(|row| bet_of(rows.ticket(row).0).len()).max().unwrap_or(0);
        let source = sorted(&rows, len, spec.sort.as_deref())?;
        Ok(Self { bet_width, source, ..rows })
    }

    /// A row's ticket and, for a winner, its prize, which may not be known.
    fn ticket(&self, row: usize) -> (&Ticket, Option<Option<Decimal>>) {
        match &self.account.winners {
            Some(winners) => (&winners[row].0, Some(winners[row].1)),
            None => (&self.account.tickets[row], None),
        }
    }
}

impl Rows for TicketRows {
    fn source(&self) -> RowSource {
        self.source.clone()
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![
            Column::new("number", ColumnKind::Label, self.account.bet.digits.get()),
            Column::new("bet", ColumnKind::Text, self.bet_width).priority(1),
            Column::new("stake", ColumnKind::Number, 5).priority(2),
        ];
        if self.account.winners.is_some() {
            columns.push(Column::new("prize", ColumnKind::Number, 6).shrinking_to(5));
        }
        columns.extend(hits::columns(self.account.history()));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let (ticket, prize) = self.ticket(row[0]);
        let mut cells = vec![
            Cell::text(ticket.to_text()),
            Cell::text(bet_of(ticket)),
            Cell::Exact(ticket.stake.0),
        ];
        cells.extend(prize.map(|prize| prize.map_or(Cell::Empty, Cell::Exact)));
        cells.extend(hits::cells(self.account.history(), ticket.bet.widest(), ticket.number));
        cells
    }

    /// As a ticket is typed, so that a copied list can be pasted back.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let (ticket, prize) = self.ticket(row[0]);
        each(&ticket.to_text());
        each(&bet_of(ticket));
        if ticket.stake != Stake::default() {
            each(&exact_dollars(ticket.stake.0));
        }
        match prize {
            Some(Some(prize)) => each(&format!("wins {}", exact_dollars(prize))),
            Some(None) => each("wins a prize that is not known"),
            None => {}
        }
    }

    /// A ticket is found by its number alone too.
    fn find(&self, text: &str, progress: &Progress) -> Result<BigUint> {
        first_where(self, text, progress, |row| {
            let mut plain = String::new();
            self.plain(row, " ", &mut plain);
            let typed = text.split_whitespace();
            plain.split_whitespace().take(typed.clone().count().max(1)).eq(typed)
        })
    }
}
