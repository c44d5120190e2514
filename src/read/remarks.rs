//! What is data, and what is only said about it: rules, remarks, totals and units.

use itertools::Itertools;

use super::amount::is_amount;
use super::date::{WrittenDate, month_named};
use super::table::{Row, WIDEST};
use super::words::Words;
use crate::io::format::is_picture;

/// The words of a line that speaks about a table.
const REMARKS: &str = "total page printed exported generated updated created made copyright \
    source end by version card symbol deck";
const TOTALS: &str = "total subtotal grandtotal sum summe zwischensumme gesamtsumme gesamt totale \
    totaal totaux somme suma soma 合計 合计 小計 小计 итого";
const BALANCES: &str = "balance saldo solde kontostand anfangssaldo endsaldo beginsaldo eindsaldo \
    average mean count";
/// These may stand beside a word of [`TOTALS`] or [`BALANCES`], and leave it no name.
const BESIDE: &str = "grand sub sous net gross running overall general opening closing beginning \
    starting ending final initial previous new current available ledger brought carried forward \
    b f c due owed outstanding paid payable amount value cost price invoice item row line entry \
    entries transaction debit credit deposit withdrawal payment charge incl excl vat tax of for \
    all the as at on to date month year period alter neuer ancien nouveau inicial eur usd gbp $ €";
const UNITS: &str = "unit mm cm m km in ft mg g kg t lb oz ml l ms s sec min h hr day hz khz mhz \
    ghz kb mb gb tb byte bit px dpi v w kw c f k rpm pc pcs eur usd gbp chf $ € £ %";

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Word,
    /// Such as `A4`, an address or a picture's file.
    Code,
    /// It has no letter, as an emoji has none.
    Sign,
    Date,
    Amount,
}

impl Kind {
    /// None for a cell that says nothing.
    pub(super) fn of(cell: &str) -> Option<Self> {
        let cell = &cell[..cell.floor_char_boundary(200)];
        let has_digits = cell.contains(|c: char| c.is_ascii_digit());
        Some(match cell {
            _ if is_nothing(cell) => return None,
            "#" | "№" | "%" | "$" | "€" => Self::Word,
            _ if has_digits && is_amount(cell) => Self::Amount,
            _ if has_digits && WrittenDate::parse(cell).is_some() => Self::Date,
            _ if !cell.contains(char::is_alphabetic) => Self::Sign,
            _ if has_digits || cell.contains('@') || is_picture(cell.as_ref()) => Self::Code,
            _ => Self::Word,
        })
    }

    pub(super) fn is_figure(self) -> bool {
        self > Self::Code
    }
}

/// Whether a cell is empty, or has the dash that accountants put in its place.
pub(super) fn is_nothing(cell: &str) -> bool {
    matches!(cell.trim_matches(['$', '€', '£', ' ']), "" | "-" | "–" | "—" | "--")
        && !["$", "€", "£"].contains(&cell)
}

/// Whether a row is a ruled line, such as `-----` or `=== ===`. Fewer than three marks in a row may
/// be symbols.
pub(crate) fn is_rule(row: Row) -> bool {
    let is_stroke = |c: char| "-=_*~+|: ".contains(c) || ('─'..='╿').contains(&c);
    let is_long =
        |cell: &str| cell.chars().tuple_windows().any(|(a, b, c)| a == b && b == c && a != ' ');
    row.filled().all(|cell| cell.chars().all(is_stroke)) && row.filled().any(is_long)
}

/// Whether a row reads as a title or a footer does: `Total: 57 cards`, or `Our deck:`.
pub(crate) fn is_remark(row: Row) -> bool {
    let text = row.start();
    text.starts_with(['#', '©']) || text.ends_with(':') || Words::of(&text).has(REMARKS)
}

/// Whether a name has a word such as `Total` anywhere.
pub(super) fn mentions_a_total(name: &str) -> bool {
    Words::of(name).has(TOTALS)
}

/// Whether a name says only that its row sums up others, as `Grand total` and `Closing balance` do.
/// `Total Energies` says more.
pub(super) fn names_a_summary(name: &str) -> bool {
    let words = Words::of(name);
    let is_known = |word: &Words| [TOTALS, BALANCES, BESIDE].iter().any(|list| word.has_only(list));
    (words.has(TOTALS) || words.has(BALANCES))
        && words.each().all(|it| {
            let word = Words::of(it);
            is_known(&word) || word.has_a_number() || month_named(it).is_some()
        })
}

/// Whether a row is a total or a balance: its first words say so, and it has a figure.
pub(super) fn is_summary(row: Row) -> bool {
    let mut cells = row.filled().take(WIDEST);
    let name = cells.clone().find(|it| it.contains(char::is_alphabetic) && !is_amount(it));
    name.is_some_and(names_a_summary) && cells.any(|it| it.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a cell is a unit, such as `kg` or `(per day)`.
pub(super) fn is_unit(cell: &str) -> bool {
    let words = Words::of(cell);
    (cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && !words.has_a_number())
        || (words.has_only(UNITS) && !cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a cell is what a spreadsheet shows for a formula that failed.
pub(super) fn is_an_error(cell: &str) -> bool {
    const ERRORS: &str = "#N/A #REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! \
        #NV #BEZUG! #WERT! #ZAHL! #NOM? #VALEUR! #N/D #¡REF! #¡VALOR!";
    (cell.starts_with('#') && ERRORS.split(' ').contains(&cell))
        || cell.strip_prefix("Err:5").is_some_and(|code| code.len() == 2)
}
