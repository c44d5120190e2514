//! Which row of a table of tickets is its header, and which columns have the balls.
//!
//! A pool's sheet also has shares, payments and telephone numbers. So the main balls are one *set*: a
//! column of whole tickets, or columns whose headers differ only in a number, such as `Ball 1` to `Ball 6`.

use itertools::Itertools;

use super::line::{EXTRAS, numbers_in};
use crate::error::{Result, bail};
use crate::io::format::is_digits;
use crate::read::remarks::is_an_error;
use crate::read::words::Words;
use crate::read::{ColumnList, Frame, Row, SAMPLE, commonest};

const BALLS: &str = "ball number num no nr main pick white item n b z zahl boule numero numéro";
const PLACES: &str = "first second third fourth fifth sixth";
const TICKETS: &str = "ticket line my lotto game";
/// These name an extra ball only in a header, and a colour only in one that has no number.
const STARS: &str = "e ster stella estrela";
const COLOURS: &str = "power red gold yellow blue";
const PHONES: &str = "phone telephone téléphone teléfono telefon telefono tel mobile cell handy";
const NAMES: &str = "name player owner member who nom nombre nome naam imię имя 姓名";

/// What the headers of a set have in common.
#[derive(PartialEq, Eq, Hash)]
enum Stem {
    Balls,
    Letter,
    Extras,
    /// Each column has whole tickets, as under `Line 1` and `Line 2`.
    Tickets,
    Words(String),
    /// The column is a set by itself.
    Alone(usize),
}

struct Set {
    columns: Vec<usize>,
    numbers: usize,
    is_likely: bool,
}

/// How many numbers a column's cells mostly have, but at least 1 if any has one.
fn numbers_under(frame: &Frame, at: usize) -> usize {
    let cells = frame.body().take(SAMPLE).map(|row| row.get(at)).filter(|it| !it.is_empty());
    let counts = cells.map(|cell| numbers_in(cell).count().max(is_an_error(cell).into()));
    let counts = counts.collect_vec();
    let has_any = counts.iter().any(|&count| count > 0);
    commonest(counts.into_iter()).unwrap_or(0).max(has_any.into())
}

/// A merged header stands only over its first column.
fn header<'a>(frame: &'a Frame, at: usize) -> &'a str {
    (0..=at).rev().map(|at| frame.name(at)).find(|name| !name.is_empty()).unwrap_or_default()
}

/// Whether a row numbers the balls, as `Name,1,2,3,4,5,6` does. People also play those very numbers, so
/// something else must show that the row is no ticket.
pub(super) fn numbers_the_balls(row: Row, next: Row, pick: usize) -> bool {
    let places = row.cells().filter_map(|cell| cell.parse::<usize>().ok()).collect_vec();
    let is_a_word = |cell: &str| cell.contains(char::is_alphabetic);
    let heads = |(head, cell): (&str, &str)| {
        let words = Words::of(head);
        (is_a_word(head) && is_digits(cell))
            || (words.has_only(&format!("{NAMES} {TICKETS}"))
                && !words.has_a_number()
                && head != cell)
    };
    places.len() >= pick
        && places.iter().zip(1..).take(pick).all(|(&place, wanted)| place == wanted)
        && places.iter().tuple_windows().all(|(&before, &place)| place == before + 1 || place == 1)
        && (row.cells().zip(next.cells()).any(heads)
            || (row.get(0).is_empty() && is_a_word(next.get(0))))
}

/// The column that says whose each ticket is.
pub(super) fn of_names(frame: &Frame) -> Option<usize> {
    let are_words =
        frame.body().take(SAMPLE).map(|row| row.get(0)).filter(|it| !it.is_empty()).map(|cell| {
            usize::from(cell.contains(char::is_alphabetic) && numbers_in(cell).next().is_none())
        });
    let headed =
        frame.filled_columns().into_iter().find(|&at| Words::of(frame.name(at)).has(NAMES));
    headed.or((commonest(are_words) == Some(1)).then_some(0))
}

pub(super) fn has_whole_tickets(frame: &Frame, at: usize, pick: usize) -> bool {
    numbers_under(frame, at) >= pick.max(3)
}

pub(super) fn has_extras(frame: &Frame, at: usize) -> bool {
    let (name, words) = (header(frame, at), Words::of(header(frame, at)));
    let is_named = words.has(EXTRAS)
        || (words.has(STARS) && name.len() > 1)
        || (words.has(COLOURS) && !words.has_a_number());
    is_named && numbers_under(frame, at) <= 3
}

fn stem(frame: &Frame, at: usize) -> Stem {
    let (name, words) = (header(frame, at), Words::of(header(frame, at)));
    let is_a_place = |word: &&str| Words::of(word).has_a_number() || Words::of(word).has(PLACES);
    if has_extras(frame, at) && words.has_only(&[EXTRAS, STARS, COLOURS, BALLS, PLACES].join(" ")) {
        Stem::Extras
    } else if numbers_under(frame, at) >= 3 {
        if words.has_only(TICKETS) && words.has_a_number() {
            Stem::Tickets
        } else {
            Stem::Alone(at)
        }
    } else if name.len() == 1 && name.starts_with(char::is_alphabetic) {
        Stem::Letter
    } else if words.each().any(|it| is_a_place(&it)) {
        let rest = words.each().filter(|it| !is_a_place(it) && *it != "#").join(" ");
        if rest.is_empty() || Words::of(&rest).has_only(BALLS) {
            Stem::Balls
        } else {
            Stem::Words(rest)
        }
    } else {
        Stem::Words(name.to_lowercase())
    }
}

/// The columns of the main balls, of which a ticket has `pick`, and those of the extra balls.
pub(super) fn of_balls(frame: &Frame, pick: usize) -> Result<ColumnList> {
    let filled = frame
        .filled_columns()
        .into_iter()
        .filter(|&at| numbers_under(frame, at) > 0 && !Words::of(header(frame, at)).has(PHONES));
    let mut by_stem = filled.into_group_map_by(|&at| stem(frame, at));
    let extras = by_stem.remove(&Stem::Extras).unwrap_or_default();
    let with_extras = |main: &[usize]| ColumnList::each(main.iter().merge(&extras).copied());
    let set = |(stem, columns): (Stem, Vec<usize>)| {
        let numbers = columns.iter().map(|&at| numbers_under(frame, at)).sum();
        let is_likely = matches!(stem, Stem::Balls | Stem::Letter)
            || Words::of(header(frame, columns[0])).has_only(&format!("{BALLS} {TICKETS}"));
        Set { columns, numbers, is_likely }
    };
    // A set that is too small still ranks, so that the error can say how many numbers a ticket lacks.
    let sets = by_stem.into_iter().map(set).sorted_by_key(|set| set.columns[0]);
    let best = sets.max_set_by_key(|set| (set.numbers.min(pick), set.is_likely));
    if let [first, second, ..] = &best[..]
        && first.numbers >= pick
    {
        let [first, second] = [first, second].map(|set| with_extras(&set.columns));
        bail!(Columns => "its tickets could be in columns {first}, or in {second}: name the columns to read");
    }
    Ok(with_extras(best.first().map_or(&[], |set| &set.columns)))
}
