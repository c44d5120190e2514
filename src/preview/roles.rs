//! What a table is opened for, and what each of its columns can be.

use crate::named::named_enum;
use crate::read::Schema;

named_enum! {
    pub(crate) enum Purpose as "purpose" {
        History = "history": "Past draws",
        Numbers = "list": "Numbers to play",
        Tickets = "tickets": "Tickets with their own bets",
        BallTickets = "lotto tickets": "Tickets of a lottery with balls",
        BallDraws = "lotto history": "Past draws of balls",
        Items = "items": "Your own items",
        Lists = "lists": "Lists to cross",
        Symbols = "symbols": "Your own symbols",
        Deck = "deck": "A deck to check",
        Primes = "primes": "A deck of prime products",
    }
}

named_enum! {
    pub(crate) enum Role as "role" {
        LeftOut = "left out": "This column is not read",
        Draw = "draw": "Each cell is a whole draw, or lists several",
        Number = "number": "Each cell is a number to play",
        Ticket = "ticket": "Each cell is a ticket's number, its bet or its stake",
        Digit = "digit": "Each cell is one digit of a number",
        Ball = "ball": "Each cell has one ball, or several",
        Remark = "remark": "It is read only if it has names, quantities or multipliers",
        Date = "date": "Each cell is a date, or its day, its month or its year",
        Item = "item": "Each cell is an item, or a part of its name",
        Value = "value": "Each cell is the value of its row's item",
        Copies = "copies": "Each cell says how many there are of its row's item",
        ForRules = "for rules": "Rules can ask about this column",
        List = "list": "This column is a list, under its name",
        Symbol = "symbol": "Each cell is a symbol",
        SecondFace = "second face": "Each cell is another look of its row's symbol, for half of its cards",
        Card = "card": "This column is a part of the cards",
    }
}

impl Purpose {
    pub(super) fn has_dates(self) -> bool {
        matches!(self, Self::History | Self::BallDraws)
    }
}

impl Role {
    /// The roles that a column can have. The first is that of an unused one, and the second that
    /// of the data itself.
    pub(super) fn of(purpose: Purpose) -> &'static [Self] {
        match purpose {
            Purpose::History => &[Self::LeftOut, Self::Draw, Self::Digit, Self::Date],
            Purpose::Numbers => &[Self::LeftOut, Self::Number, Self::Digit],
            Purpose::Tickets => &[Self::LeftOut, Self::Ticket, Self::Digit],
            Purpose::BallTickets => &[Self::Remark, Self::Ball],
            Purpose::BallDraws => &[Self::LeftOut, Self::Ball, Self::Date],
            Purpose::Items => &[Self::ForRules, Self::Item, Self::Copies, Self::Value],
            Purpose::Lists => &[Self::LeftOut, Self::List],
            Purpose::Symbols => &[Self::LeftOut, Self::Symbol, Self::SecondFace],
            Purpose::Deck | Purpose::Primes => &[Self::LeftOut, Self::Card],
        }
    }

    /// The role that a reader gave each column.
    pub(super) fn all_of(schema: &Schema, purpose: Purpose) -> Vec<Self> {
        let roles = Self::of(purpose);
        let mut all = vec![roles[0]; schema.width()];
        let last =
            if purpose == Purpose::BallTickets { Self::Remark } else { roles[roles.len() - 1] };
        let beside = schema.beside.iter().map(|&column| (column, last));
        let used = schema.used.0.iter().flat_map(|group| {
            let role = if group.0.len() > 1 && roles.contains(&Self::Digit) {
                Self::Digit
            } else {
                roles[1]
            };
            group.0.iter().map(move |&column| (column, role))
        });
        for (column, role) in used.chain(beside).chain(schema.copies.map(|at| (at, Self::Copies))) {
            all.get_mut(column).into_iter().for_each(|place| *place = role);
        }
        all
    }
}
