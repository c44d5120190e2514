//! The ways to give items, and the items that they give.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::columns::{self, Column, MOST_LISTED, NAME, folded};
use super::numbers::Amounts;
use super::words::ItemRule;
use crate::error::{Note, Result, bail};
use crate::io::format::spreadsheet_value;
use crate::io::show::{at_most, counted, grouped, quoted};
use crate::io::strings::Strings;
use crate::read::amount::Notation;
use crate::read::input::Input;
use crate::read::typed::{MAX_ITEMS, too_many_items, unquoted};
use crate::read::{ItemColumn, Listing};
use crate::rule::{Formula, Verb};

const MAX_ITEMS_WITH_EQUALS: usize = 10_000;
/// Up to this many items can be read within a frame.
pub(super) const FEW_ITEMS: usize = 5000;
/// The most screen columns of one item that are shown.
pub(crate) const WIDEST_ITEM: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemSet {
    /// For `cross`, each is a list such as `os=linux,mac`.
    Words(Arc<Strings>),
    /// Each character is an item.
    Chars(String),
    /// `1-49`, `-5-5`, or `01-49` to keep two digits.
    Range(String),
    Deck,
    /// An item a line, or a table.
    From(Input),
}

/// Two items are equal if they have the same name and the same value, are in the same list, and
/// agree in the columns that rules ask about.
#[derive(Debug)]
pub(crate) struct Items {
    /// The different items, in order of first appearance.
    pub(crate) names: Strings,
    /// How many there are of each, if any is there twice.
    pub(crate) counts: Option<Vec<usize>>,
    /// Every item as it was given, repeats included, if any is there twice.
    order: Option<Vec<usize>>,
    /// The values that were given to them, if any were.
    pub(crate) values: Option<Vec<Decimal>>,
    pub(super) columns: Vec<ItemColumn>,
    /// A game's ranks from the lowest to the highest, if the items are its deck.
    pub(super) ranks: Vec<String>,
    /// The columns in which some equal items differ, so that no rule may ask about them.
    pub(super) mixed: Vec<usize>,
    /// Whether they were given copies, as a deck's cards are.
    pub(crate) has_copies: bool,
    /// For `cross`: each list's name and its items.
    pub(crate) lists: Vec<(String, Range<usize>)>,
    /// The rules that came with the lists, such as a PICT model's constraints.
    pub(crate) rules: Vec<ItemRule>,
    /// The width of the widest item on the screen.
    pub(crate) widest: usize,
    has_spaces: bool,
    pub(super) notation: Notation,
    pub(super) notes: Vec<Note>,
}

impl Items {
    /// `copies` is empty, or has one number for all the items, or one for each.
    pub(super) fn new(listing: Listing, copies: &[usize], telling: &[usize]) -> Result<Self> {
        let Listing { mut names, mut values, lists, notes, notation, mut columns, .. } = listing;
        let rules = listing.rules.iter().map(|rule| rule.parse::<Formula<_>>());
        let rules = rules.map_ok(|rule| ItemRule::new(Verb::Keep, rule)).try_collect()?;
        let (given, copies) =
            (names.len(), if copies.is_empty() { &listing.copies } else { copies });
        let has_copies = !copies.is_empty();
        if given > MAX_ITEMS {
            return Err(too_many_items());
        } else if copies.len() > 1 && copies.len() != given {
            let (numbers, items) = (copies.len(), counted(given, "item"));
            bail!(Copies => "{numbers} numbers of copies for {items}: give one for each, or one for all,");
        } else if let Some((name, _)) = lists.iter().find(|list| list.1 == 0) {
            bail!("the list {} has no values: give it some, or leave it out", quoted(name));
        } else if let Some(name) = lists.iter().map(|list| &list.0).duplicates().next() {
            bail!("two lists are named {}: rename one", quoted(name));
        }
        let list_of =
            lists.iter().enumerate().flat_map(|(at, list)| vec![at; list.1]).collect_vec();
        let cells = |at: usize| telling.iter().map(|&it| columns[it].cells.get(at)).collect_vec();
        let kinds =
            columns::numbered((0..given).map(|at| (!telling.is_empty()).then(|| cells(at))));
        let key = |at: usize| {
            (list_of.get(at), names.get(at), values.as_ref().map(|all| all[at]), kinds[at])
        };
        let mut mixed = Vec::new();
        let copies = |at: usize| copies.get(at).or(copies.first()).map_or(1, |&copies| copies);
        let total = (0..given).map(copies).fold(0, usize::saturating_add);
        // Sorting indices finds a repeat in a fraction of a hash table's memory.
        let sorted = (0..given as u32).sorted_unstable_by_key(|&at| key(at as usize));
        let repeat = sorted.map(|at| key(at as usize)).tuple_windows().find(|(a, b)| a == b);
        let (firsts, order) = match repeat {
            None if total == given => (None, None),
            _ if total > MAX_ITEMS_WITH_EQUALS && !listing.copies.is_empty() => bail!(
                Copies => "the copies add up to {}, over the limit of 10,000 items: to have each item once, give 1",
                grouped(total)
            ),
            _ if total > MAX_ITEMS_WITH_EQUALS => {
                let twice =
                    repeat.map(|(key, _)| format!("{} is there twice, and ", quoted(key.1)));
                bail!(
                    "{}when items are equal the limit is 10,000 items, not {}: use fewer repeats",
                    twice.unwrap_or_default(),
                    grouped(total)
                )
            }
            _ => {
                let firsts = (0..given).unique_by(|&at| key(at)).collect_vec();
                let kinds: HashMap<_, _> = firsts.iter().map(|&at| key(at)).zip(0..).collect();
                let first = (0..given).map(|at| firsts[kinds[&key(at)]]).collect_vec();
                let is_mixed =
                    |cells: &Strings| (0..given).any(|at| cells.get(at) != cells.get(first[at]));
                mixed.extend(columns.iter().positions(|column| is_mixed(&column.cells)));
                let order = (0..given).flat_map(|at| vec![kinds[&key(at)]; copies(at)]);
                (Some(firsts), Some(order.collect_vec()))
            }
        };
        let kinds_before =
            |at: usize| firsts.as_ref().map_or(at, |all| all.partition_point(|&first| first < at));
        let lists = lists.into_iter().scan(0, |end, (name, len)| {
            *end += len;
            Some((name, kinds_before(*end - len)..kinds_before(*end)))
        });
        let lists = lists.collect();
        if let Some(firsts) = &firsts {
            for cells in columns.iter_mut().map(|column| &mut column.cells).chain([&mut names]) {
                *cells = firsts.iter().map(|&at| cells.get(at)).collect();
            }
            values = values.map(|all| firsts.iter().map(|&at| all[at]).collect());
        }
        if columns.is_empty() {
            columns = columns::of_cards(&names).unwrap_or_default();
        }
        let counts = order
            .as_ref()
            .map(|order| order.iter().sorted().dedup_with_count().map(|run| run.0).collect());
        let widest = names.iter().map(shown_width).max().unwrap_or(0);
        let has_spaces = names.iter().any(|name| name.contains(char::is_whitespace));
        Ok(Self {
            columns,
            ranks: Vec::new(),
            mixed,
            has_copies,
            has_spaces,
            names,
            counts,
            order,
            values,
            lists,
            rules,
            widest,
            notes,
            notation,
        })
    }

    /// The number of items, repeats included.
    pub(crate) fn len(&self) -> usize {
        self.order.as_ref().map_or(self.names.len(), Vec::len)
    }

    /// How many there are of each of the different items.
    pub(crate) fn copies(&self) -> Vec<usize> {
        self.counts.clone().unwrap_or_else(|| vec![1; self.len()])
    }

    pub(crate) fn copies_of(&self, item: usize) -> usize {
        self.counts.as_ref().map_or(1, |counts| counts[item])
    }

    /// Fails if two items are equal. `shape` names what needs them to differ, such as `a wheel`.
    pub(crate) fn refuse_equals(&self, shape: &str) -> Result<()> {
        let Some(twice) = self.counts.iter().flatten().position(|&copies| copies > 1) else {
            return Ok(());
        };
        let name = quoted(self.names.get(twice));
        bail!(
            "{name} is there twice, and {shape} needs different items: rename one, or leave it out"
        )
    }

    /// Their own columns, and then their names unless one of those is called so.
    pub(crate) fn columns(&self) -> impl Iterator<Item = Column<'_>> + Clone {
        let own = self.columns.iter().map(|column| (column.name.as_str(), &column.cells));
        let has_names = own.clone().any(|column| folded(column.0) == NAME);
        let all = own.chain((!has_names).then_some((NAME, &self.names)));
        let order = |name| if name == columns::RANK { &self.ranks[..] } else { &[] };
        all.map(move |(name, cells)| Column { name, cells, items: &self.names, order: order(name) })
    }

    pub(crate) fn column(&self, name: &str) -> Result<Column<'_>> {
        let name = unquoted(name.trim());
        let wanted = folded(&name);
        match self.columns().filter(|column| folded(column.name) == wanted).at_most_one() {
            Ok(Some(column)) => Ok(column),
            Ok(None) => {
                let all = self.columns().map(|column| quoted(column.name));
                let all = at_most(MOST_LISTED, all.clone(), all.count());
                let cure = match () {
                    () if name.ends_with(['<', '>']) => ". Write a range like cost=..2 or cost=3..",
                    () if self.columns.is_empty() => {
                        ". Name the items themselves, or give them in a table"
                    }
                    () => "",
                };
                bail!("there is no column {}: the items have {all}{cure}", quoted(&name))
            }
            Err(_) => bail!("two columns are headed {}: rename one", quoted(&name)),
        }
    }

    /// A value of a list, as in `os=mac`.
    pub(crate) fn with_list(&self, item: usize) -> String {
        let list = self.lists.get(self.lists.partition_point(|list| list.1.end <= item));
        format!("{}={}", list.map_or("", |list| &list.0), self.names.get(item))
    }

    /// What one of them is called in a sentence.
    pub(crate) fn noun(&self) -> &'static str {
        if self.has_copies || self.column(columns::RANK).is_ok() { "card" } else { "item" }
    }

    /// What stands between items so that they can be told apart.
    pub(crate) fn gap(&self) -> &'static str {
        if self.has_spaces { ", " } else { " " }
    }

    /// Whether these items are all numbers that a spreadsheet would show just as they are written.
    pub(crate) fn are_numbers(&self, items: Range<usize>) -> bool {
        let is_number = |name: &str| {
            spreadsheet_value(name).is_some() && !(name.contains('.') && name.ends_with('0'))
        };
        items.map(|item| self.names.get(item)).all(is_number)
    }

    /// Every item as it was given, repeats included.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).map(|at| self.order.as_ref().map_or(at, |order| order[at]))
    }

    /// An item that is a number is its own value, unless the items were given others.
    pub(super) fn all_values(&self) -> Result<Vec<Decimal>> {
        self.notation.refuse_mixed_with("")?;
        let own = |name| match self.notation.value(name) {
            Some(value) => Ok(value),
            None if let Some(column) = self.columns().find(|column| column.has_numbers()) => bail!(
                "{} is not a number: after a colon, name the column to go by, such as {}",
                quoted(name),
                quoted(column.name)
            ),
            None => bail!(Values => "{} is not a number: give the items values", quoted(name)),
        };
        self.values.clone().map_or_else(|| self.names.iter().map(own).collect(), Ok)
    }

    /// The amounts in a column, or else the items' values, and how they are written.
    pub(super) fn values_in(&self, column: Option<&str>) -> Result<(Vec<Decimal>, Notation)> {
        match column {
            Some(name) => self.column(name)?.amounts(),
            None => Ok((self.all_values()?, self.notation.clone())),
        }
    }

    pub(super) fn amounts(&self, column: Option<&str>) -> Result<Amounts> {
        Amounts::new(&self.values_in(column)?.0)
    }
}

/// The width of an item on the screen, up to [`WIDEST_ITEM`].
pub(crate) fn shown_width(name: &str) -> usize {
    let width = match &name[..name.floor_char_boundary(WIDEST_ITEM * 8)] {
        start if start.is_ascii() => start.len(),
        start => start.replace('\u{fe0f}', "").width(),
    };
    width.min(WIDEST_ITEM)
}
