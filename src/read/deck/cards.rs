//! Which rows and columns of a table of names are the cards.

use std::collections::HashSet;

use itertools::Itertools;

use super::MAX_ON_A_CARD;
use super::lines::{CARDS_COMPARED, validity};
use crate::io::format::is_digits;
use crate::read::words::Words;
use crate::read::{ColumnList, Frame, Row, SAMPLE, Table, commonest, is_remark, is_rule, list};

/// More lines than this at either end are cards, however odd they look.
const MOST_AROUND: usize = 5;
/// With fewer other cards than this, nothing shows that a line is unlike them.
const FEWEST_OTHERS: usize = 3;
/// A reading under which this share of the pairs is right is the one that was meant.
pub(super) const ALL_BUT_VALID: f64 = 0.8;
/// The words of a header over a card's symbols, and of one over the cards' numbers.
const PLACES: &str = "symbol picture image icon item word position pos column col slot \
    first second third fourth fifth sixth seventh eighth";
const NUMBERING: &str = "card id no nr number # index row karte carte";

fn is_symbol_column(name: &str) -> bool {
    ["symbol", "product"].iter().any(|known| numbered(name).0.eq_ignore_ascii_case(known))
}

/// `symbol1,symbol2,…` or `product`, as kombo writes them, perhaps beside a column or two more.
pub(super) fn own_header(table: &Table) -> Option<Row<'_>> {
    table.rows().take(MOST_AROUND * 2).find(|&row| {
        let named = row.filled().filter(|name| is_symbol_column(name)).count();
        let first = row.filled().any(|name| is_symbol_column(name) && numbered(name).1 == Some(1));
        let is_product = |name: &str| name.eq_ignore_ascii_case("product");
        let product =
            row.filled().any(is_product) && (row.filled().count() == 1 || row.is_marked_header());
        product
            || nested_columns(row).len() > 1
            || (first && named > 1 && named + 2 >= row.filled().count())
    })
}

pub(super) fn own_columns(header: Row) -> ColumnList {
    match nested_columns(header) {
        nested if nested.len() > 1 => ColumnList::each(nested),
        _ => ColumnList::each(header.cells().positions(is_symbol_column)),
    }
}

/// Where each symbol is a record of JSON, the columns such as `symbols.1.name` that name them.
fn nested_columns(header: Row) -> Vec<usize> {
    let keys = header.cells().map(|name| {
        let (path, key) = name.rsplit_once('.').filter(|_| header.is_marked_header())?;
        path.rsplit_once('.').is_some_and(|path| is_digits(path.1)).then_some(key)
    });
    let naming = list::naming(keys.clone().flatten());
    keys.positions(|key| key.is_some() && key == naming).collect()
}

/// Tells cards from the lines around them. A miscopied card must stay a card, so that it is
/// reported, and so a line is left out only for a positive reason.
pub(super) struct CardFinder<'a> {
    table: &'a Table,
    columns: Option<HashSet<usize>>,
    /// How many names most rows have.
    width: usize,
    /// The column in which most rows start.
    left: usize,
}

impl<'a> CardFinder<'a> {
    pub(super) fn new(table: &'a Table, columns: Option<&ColumnList>) -> Self {
        let columns = columns.map(|columns| columns.all().collect());
        let start = |row: Row| row.cells().position(|cell| !cell.is_empty());
        let left = commonest(table.rows().take(SAMPLE).filter_map(start)).unwrap_or(0);
        let finder = Self { table, columns, width: 0, left };
        let width = commonest(table.rows().take(SAMPLE).map(|row| finder.names(row).count()));
        Self { width: width.unwrap_or(0).max(1), ..finder }
    }

    fn names(&self, row: Row<'a>) -> impl Iterator<Item = &'a str> {
        let is_used = |cell: &(usize, &str)| {
            self.columns.as_ref().is_none_or(|columns| columns.contains(&cell.0))
        };
        row.cells().enumerate().filter(is_used).map(|cell| cell.1).filter(|name| !name.is_empty())
    }

    /// The other rows of the usual width.
    fn cards(&self, row: Row) -> impl Iterator<Item = Row<'a>> {
        let at = row.at;
        self.table.rows().filter(move |&other| {
            other.at != at && self.names(other).count() == self.width && !is_rule(other)
        })
    }

    /// The names on those rows.
    fn other_names(&self, row: Row) -> impl Iterator<Item = &'a str> {
        self.cards(row).flat_map(|card| self.names(card))
    }

    pub(super) fn is_card(&self, row: Row<'a>) -> bool {
        let (above, below) = (row.at, self.table.len() - 1 - row.at);
        let names = self.names(row).take(MAX_ON_A_CARD).collect_vec();
        if names.is_empty() {
            return false;
        } else if above.min(below) >= MOST_AROUND
            || (above.max(below) < FEWEST_OTHERS && !row.is_marked_header())
        {
            return true;
        }
        let is_known = |name: &&&str| self.other_names(row).any(|it| it.eq_ignore_ascii_case(name));
        let is_exactly_known = |name: &&str| self.other_names(row).contains(name);
        if above < below
            && row.len() >= self.width
            && (self.counts_up(row) || is_the_alphabet(&names))
        {
            let stem = numbered(row.get(self.left + 1)).0;
            let has_the_stem = |name| numbered(name).0.eq_ignore_ascii_case(stem);
            let is_like_cards = match self.counts_up(row) {
                true => {
                    self.cards(row).take(CARDS_COMPARED).flat_map(Row::filled).any(has_the_stem)
                }
                false => names.iter().any(is_exactly_known),
            };
            let heads_an_index = row.get(self.left).is_empty()
                && !self.table.row(row.at + 1).get(self.left).is_empty();
            return !heads_an_index && is_like_cards && !self.is_full_without(row);
        } else if row.is_marked_header() {
            return names.iter().filter(|name| is_exactly_known(name)).count() * 2 > names.len();
        } else if above < below && self.gives_the_size(row, &names) {
            return false;
        }
        let words = names.iter().filter(|name| name.contains(char::is_alphabetic)).collect_vec();
        let known = words.iter().copied().filter(is_known).count();
        let is_foreign = known == 0 || (is_remark(row) && known * 2 < words.len());
        let has_the_wrong_width =
            names.iter().unique().count() != self.width && names.len() != self.width;
        // One word among a card's emoji or numbers is a slip.
        let is_a_typo = !has_the_wrong_width && words.len() * 2 <= names.len() && !is_remark(row);
        is_a_typo
            || !is_foreign
            || words.len() * 3 < names.len()
            || !(has_the_wrong_width || self.stands_apart(row, &names))
    }

    /// `Bild 1, Bild 2, Bild 3` or `0, 1, 2`, perhaps after a name for the card.
    fn counts_up(&self, row: Row) -> bool {
        let mut steps = row.cells().skip(self.left + 1).map(numbered).tuple_windows();
        row.len() > self.left + 2
            && steps.all(|(a, b)| a.0 == b.0 && a.1.is_some() && a.1.map(|n| n + 1) == b.1)
    }

    /// Whether a row of unknown words, as wide as a card, shows in some other way that it is not a
    /// card.
    fn stands_apart(&self, row: Row<'a>, names: &[&str]) -> bool {
        let cards = self.cards(row).take(CARDS_COMPARED).collect_vec();
        let has_letters =
            |card: &Row<'a>| self.names(*card).any(|name| name.contains(char::is_alphabetic));
        let inward =
            self.table.row(if row.at * 2 < self.table.len() { row.at + 1 } else { row.at - 1 });
        let are_close = cards.iter().tuple_windows().any(|(a, b)| a.line + 1 == b.line);
        is_remark(row)
            || names.iter().filter(|name| Words::of(name).has_only(PLACES)).count() * 2
                > names.len()
            || cards.iter().filter(|card| has_letters(card)).count() * 2 < cards.len()
            || is_rule(inward)
            || (are_close && inward.line.abs_diff(row.line) > 1)
    }

    /// Whether the other rows are a whole deck, of which this one is no copy.
    fn is_full_without(&self, row: Row<'a>) -> bool {
        let set = |row| self.names(row).collect::<HashSet<_>>();
        self.cards(row).count() + self.width == self.width * self.width + 1
            && validity(self.cards(row).map(|card| self.names(card))) == 1.0
            && !self.cards(row).any(|card| set(card) == set(row))
    }

    /// Whether a row gives the deck's size, as `57 8` does: the number of cards, and perhaps the
    /// number of symbols in all or on each card.
    fn gives_the_size(&self, row: Row<'a>, names: &[&str]) -> bool {
        let figures = names.iter().map(|name| name.parse()).collect::<Result<Vec<usize>, _>>();
        let Ok(figures) = figures else { return false };
        // The cards may each have their own number before them.
        let (count, size) = (self.cards(row).count(), self.width);
        let symbols = || self.other_names(row).unique().count();
        let is_a_size =
            |figure: &usize| [count, size, size - 1].contains(figure) || *figure == symbols();
        match figures.len() {
            1 => size > 2 && is_a_size(&figures[0]),
            2 | 3 if figures.iter().all(is_a_size) => {
                // A card that has lost a symbol may have such numbers by chance.
                let is_known = |name: &&str| self.other_names(row).contains(name);
                let is_no_card = figures.len() + 1 < size
                    || (figures.len() < size && !names.iter().any(is_known));
                figures.contains(&count) && (is_no_card || self.is_full_without(row))
            }
            _ => false,
        }
    }
}

/// `A, B, C`, as a spreadsheet heads its columns, perhaps after a name for the card.
fn is_the_alphabet(names: &[&str]) -> bool {
    let is_letter = |(name, letter): (&&str, char)| name.to_lowercase() == letter.to_string();
    let runs_from_a = |names: &[&str]| names.len() > 2 && names.iter().zip('a'..).all(is_letter);
    runs_from_a(names) || (Words::of(names[0]).has_only(NUMBERING) && runs_from_a(&names[1..]))
}

/// The column that numbers the cards: one at either end under a header such as `Card`, or else a
/// first column that rises. The first symbol rises in some decks of numbers too, so such a column
/// counts only if it looks unlike the symbols, or if the deck is nearly valid only without it.
pub(super) fn card_numbers(frame: &Frame) -> Option<usize> {
    let (rows, columns) = (|| frame.body(), frame.filled_columns());
    let first = rows().next().filter(|_| columns.len() > 2 && rows().nth(2).is_some())?;
    let header = |at: usize| Words::of(frame.name(columns[at]));
    let is_named = |&at: &usize| {
        header(at).has_only(NUMBERING) && !header(if at == 0 { 1 } else { at - 1 }).has(NUMBERING)
    };
    if let Some(at) = [0, columns.len() - 1].into_iter().find(is_named) {
        return rows().map(|row| row.get(columns[at])).all_unique().then_some(columns[at]);
    }
    let mut steps = rows().map(|row| numbered(row.get(columns[0]))).tuple_windows();
    if !steps.all(|(a, b)| (a.0, a.2) == (b.0, b.2) && a.1.is_some() && a.1 < b.1) {
        return None;
    }
    let (stem, _, unit) = numbered(first.first());
    let mut symbols = rows().flat_map(|row| row.filled().skip(1)).map(numbered);
    let share = |skip| validity(rows().map(move |row| row.filled().skip(skip)));
    let is_unlike_symbols =
        symbols.all(|name| name.1.is_none() || (name.0, name.2) != (stem, unit));
    (is_unlike_symbols || (rows().nth(4).is_some() && share(1) > share(0).max(ALL_BUT_VALID)))
        .then_some(columns[0])
}

/// `Card 12` as `Card`, 12 and nothing, or `4K` as nothing, 4 and `K`.
fn numbered(name: &str) -> (&str, Option<u64>, &str) {
    let name = name.trim_end_matches([':', '.', ')']);
    let before_unit = name.trim_end_matches(char::is_alphabetic);
    let stem = before_unit.trim_end_matches(|c: char| c.is_ascii_digit());
    let Ok(number) = before_unit[stem.len()..].parse::<u32>() else { return (name, None, "") };
    (stem.trim_end_matches([' ', '_', '#']), Some(number.into()), &name[before_unit.len()..])
}
