//! Which columns of a table hold the items and their values.

use itertools::Itertools;

use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::{counted, first_few, quoted};
use crate::read::amount::{is_amount, is_money};
use crate::read::header::{REACH, place_of};
use crate::read::remarks::is_nothing;
use crate::read::words::Words;
use crate::read::{ColumnGroup, Frame, SAMPLE, WIDEST, column_name, row_numbers};

/// A column with one of these in its header is likely to have amounts.
const AMOUNTS: &str = "amount total price cost value balance";
/// A column that is headed with just one of these says how many there are of each item.
const COPIES: &str = "copies count qty quantity";
/// Only a table of cards has one of these in a header.
const OF_CARDS: &str = "mana cmc rarity edition foil";
/// A larger cost is a price, and not what a card takes to play.
const HIGHEST_COST: u32 = 20;
/// The numbers under one of these only name their rows.
const LABELS: &str = "# id no nr number ref reference invoice code date year phone zip";

/// What the first rows show of one column.
struct Column {
    heading: Words,
    /// Whether most rows have something in it.
    is_filled: bool,
    /// Whether at least half of its cells are amounts, so that one mistake does not hide it.
    has_amounts: bool,
    /// Whether its header speaks of amounts, and whether its cells look like money.
    money: (bool, bool),
    /// Whether every cell is a small whole number.
    is_small: bool,
}

impl Column {
    fn has_money(&self) -> bool {
        self.money != (false, false)
    }
}

pub(super) struct Columns<'a> {
    frame: &'a Frame<'a>,
    all: Vec<Column>,
    /// The column that is taken for the copies, and so for nothing else.
    pub(super) copies: Option<usize>,
}

impl<'a> Columns<'a> {
    pub(super) fn of(frame: &'a Frame) -> Self {
        let rows = frame.body().take(REACH).collect_vec();
        let column = |at| {
            let cells = rows.iter().map(|row| row.get(at)).filter(|cell| !is_nothing(cell));
            let (filled, amounts) =
                (cells.clone().count(), cells.clone().filter(|it| is_amount(it)).count());
            let heading = Words::of(frame.name(at));
            // Some programs write every whole number like `4.0`.
            let is_small = cells.clone().all(|cell| {
                let whole = cell.strip_suffix(".0").unwrap_or(cell);
                whole.parse().is_ok_and(|cost: u32| cost <= HIGHEST_COST)
            });
            let money =
                (heading.has(AMOUNTS), !heading.has_only(LABELS) && { cells }.any(is_money));
            let (is_filled, has_amounts) =
                (filled * 2 > rows.len(), amounts > 0 && amounts * 2 >= filled);
            Column { heading, is_filled, has_amounts, money, is_small }
        };
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0).min(WIDEST);
        Self { frame, all: (0..width.max(1)).map(column).collect(), copies: None }
    }

    /// The column that is headed like copies, if there are others to hold the items.
    pub(super) fn headed_copies(&self) -> Option<usize> {
        let is_headed = |it: &Column| it.has_amounts && it.heading.has_only(COPIES);
        self.all
            .iter()
            .position(is_headed)
            .filter(|_| self.all.iter().any(|it| it.is_filled && !is_headed(it)))
    }

    /// Whether it lists amounts, as invoices do. A quantity there is already a part of the amount.
    /// A table of cards is none, though it may give their prices.
    pub(super) fn is_of_amounts(&self) -> bool {
        let is_headed = |words| self.all.iter().any(|column| column.heading.has(words));
        let has_money = |column: &Column| {
            let is_a_cost = !column.money.0 || column.heading.has_only("cost mana value energy");
            column.has_amounts
                && column.has_money()
                && !column.heading.has_only(COPIES)
                && !(column.is_small && is_a_cost)
        };
        is_headed("invoice") || (self.all.iter().any(has_money) && !is_headed(OF_CARDS))
    }

    pub(super) fn has_amounts(&self) -> bool {
        self.all.iter().any(|column| column.has_amounts)
    }

    pub(super) fn has_amounts_after_the_first(&self) -> bool {
        self.all.iter().skip(1).any(|column| column.has_amounts)
    }

    /// The column with this name or number, or several with `+` between them.
    pub(super) fn named(&self, name: &str) -> Result<ColumnGroup> {
        let columns = match self.one_named(name) {
            Err(_) if name.contains('+') => name.split('+').map(|it| self.one_named(it)).collect(),
            one => one.map(|at| vec![at]),
        };
        columns.map(ColumnGroup)
    }

    pub(super) fn one_named(&self, name: &str) -> Result<usize> {
        self.find(name, "a number from 1")
    }

    /// Like [`Self::one_named`], where a column's number has a `#` before it.
    pub(super) fn copies_named(&self, name: &str) -> Result<usize> {
        let number = name.strip_prefix('#').filter(|number| is_digits(number));
        self.find(number.unwrap_or(name), "#1 for the first")
    }

    /// `by_number` is how an error says to write a column's number.
    fn find(&self, name: &str, by_number: &str) -> Result<usize> {
        let (name, frame) = (name.trim(), self.frame);
        let width = || frame.body().map(|row| row.len()).fold(frame.names().len(), usize::max);
        match (name.parse::<usize>(), frame.header().or(frame.body().next())) {
            (Ok(number), _) if (1..=width()).contains(&number) => Ok(number - 1),
            (Ok(number), _) => bail!(
                "there is no column {number}: the table has {}, counted from 1",
                counted(width(), "column")
            ),
            (Err(_), top) => top.and_then(|top| place_of(name, top)).ok_or_else(|| {
                let names = top.map(|top| first_few(top.cells().map(quoted), top.len()));
                let (name, names) = (quoted(name), names.unwrap_or_default());
                fault!("there is no column {name}: use {by_number}, or one of {names}")
            }),
        }
    }

    /// The column that is headed `name`, `item` or `invoice`, or else the first that is more than
    /// the number or the amount of its row. First and last names are joined if one of them
    /// repeats, or if the row goes by a number otherwise.
    pub(super) fn item(&self) -> ColumnGroup {
        let copies = self.copies.or(self.headed_copies());
        let filled =
            || self.all.iter().enumerate().filter(|it| it.1.is_filled && Some(it.0) != copies);
        let find = |test: &dyn Fn(&Column) -> bool| filled().find(|it| test(it.1)).map(|it| it.0);
        let is_beside = filled().next().is_some_and(|(_, first)| {
            let is_numbered = row_numbers(self.frame.body().take(SAMPLE));
            is_numbered
                || (first.has_amounts && (first.heading.has_only("id") || first.has_money()))
        });
        let item = find(&|column| column.heading.has_only("name item invoice"))
            .or_else(|| filled().skip(1).find(|it| is_beside && !it.1.has_amounts).map(|it| it.0))
            .or_else(|| find(&|_| true))
            .unwrap_or(0);
        let part = |words: &str| {
            find(&|it| it.heading.has(words) && it.heading.has_only(&format!("{words} name")))
        };
        let repeats = || !self.frame.body().take(SAMPLE).map(|row| row.get(item)).all_unique();
        match (part("first given forename vorname"), part("last family surname nachname")) {
            (Some(first), Some(last))
                if self.all[item].has_amounts || ([first, last].contains(&item) && repeats()) =>
            {
                ColumnGroup(vec![first, last])
            }
            _ => ColumnGroup(vec![item]),
        }
    }

    /// The columns that may hold the items' values, the likeliest last. Those with money in them win
    /// over other numbers, and a column of items that is money has its own values.
    pub(super) fn values(&self, item: usize) -> Vec<usize> {
        if self.all.get(item).is_some_and(|column| column.has_amounts && column.has_money()) {
            return vec![item];
        }
        let is_likely = |&(at, column): &(usize, &Column)| {
            let is_label = column.heading.has(LABELS) || (at == 0 && item > 0);
            at != item
                && Some(at) != self.copies
                && column.has_amounts
                && (column.has_money() || !is_label)
        };
        let best =
            self.all.iter().enumerate().filter(is_likely).max_set_by_key(|it| it.1.has_money());
        best.into_iter().sorted_by_key(|it| it.1.money).map(|it| it.0).collect()
    }

    /// The column of amounts for a sum. With none, the items are their own values.
    pub(super) fn summed(&self, item: usize) -> Result<Option<usize>> {
        let columns = self.values(item);
        if columns.len() > 1 {
            let names = columns.iter().sorted().map(|&at| column_name(at, self.frame.name(at)));
            let names = first_few(names, columns.len());
            bail!(ValueColumn => "the sum could be of the columns {names}: say which has the values");
        }
        // A column that is headed like amounts is meant, even if its cells cannot be read as any.
        let headed = self.all.iter().position(|column| column.heading.has_only(AMOUNTS));
        let column = columns.first().copied().or(headed);
        if column.is_none() && Words::of(self.frame.name(item)).has("invoice id ref reference") {
            bail!(ValueColumn => "column {} has serial numbers, and no other has amounts: say which has the values", item + 1);
        }
        Ok(column)
    }
}
