//! Which columns of a table have the tickets' balls.
//!
//! A pool's sheet also has shares, payments and telephone numbers. So the main balls are one *set*: a
//! column of whole tickets, or columns whose headers differ only in a number, such as `Ball 1` to `Ball 6`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::line::{EXTRAS, numbers_in};
use crate::error::{Result, bail};
use crate::read::remarks::is_an_error;
use crate::read::words::Words;
use crate::read::{ColumnList, Frame, SAMPLE, commonest};

const BALLS: &str = "ball number num no nr main pick white item n b z zahl boule numero numéro";
const PLACES: &str = "first second third fourth fifth sixth";
const OF_EXTRAS: &str = "power red gold yellow";

/// What the headers of a set have in common.
#[derive(Clone, PartialEq)]
enum Stem {
    Balls,
    Letter,
    Extras,
    Words(String),
    /// The column is a set by itself.
    Alone(usize),
}

struct Set {
    columns: Vec<usize>,
    numbers: usize,
    is_likely: bool,
}

/// How many numbers a column's cells mostly have.
fn numbers_under(frame: &Frame, at: usize) -> usize {
    let cells = frame.body().take(SAMPLE).map(|row| row.get(at)).filter(|it| !it.is_empty());
    let counts = cells.map(|cell| numbers_in(cell).count().max(is_an_error(cell).into()));
    commonest(counts.filter(|&count| count > 0)).unwrap_or(0)
}

/// A merged header stands only over its first column.
fn header<'a>(frame: &'a Frame, at: usize) -> &'a str {
    (0..=at).rev().map(|at| frame.name(at)).find(|name| !name.is_empty()).unwrap_or_default()
}

pub(super) fn has_extras(frame: &Frame, at: usize) -> bool {
    Words::of(header(frame, at)).has(&format!("{EXTRAS} power")) && numbers_under(frame, at) <= 3
}

fn stem(frame: &Frame, at: usize) -> Stem {
    let (name, words) = (header(frame, at), Words::of(header(frame, at)));
    let is_a_place = |word: &&str| Words::of(word).has_a_number() || Words::of(word).has(PLACES);
    if has_extras(frame, at) && words.has_only(&[EXTRAS, OF_EXTRAS, BALLS, PLACES].join(" ")) {
        Stem::Extras
    } else if numbers_under(frame, at) >= 3 {
        Stem::Alone(at)
    } else if name.len() == 1 && name.starts_with(char::is_alphabetic) {
        Stem::Letter
    } else if words.each().any(|it| is_a_place(&it)) {
        let rest = words.each().filter(|it| !is_a_place(it)).join(" ");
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
    let filled = frame.filled_columns().into_iter().filter(|&at| numbers_under(frame, at) > 0);
    let stems = filled.map(|at| (stem(frame, at), at)).collect_vec();
    let under = |stem: &Stem| stems.iter().filter(|it| it.0 == *stem).map(|it| it.1).collect_vec();
    let set = |(stem, at): &(Stem, usize)| {
        let columns = under(stem);
        let numbers = columns.iter().map(|&at| numbers_under(frame, at)).sum();
        let is_likely = matches!(stem, Stem::Balls | Stem::Letter | Stem::Alone(_))
            || Words::of(header(frame, *at)).has_only(BALLS);
        (columns[0] == *at && *stem != Stem::Extras).then_some(Set { columns, numbers, is_likely })
    };
    // A set that is too small still ranks, so that the error can say how many numbers a ticket lacks.
    let best = stems
        .iter()
        .filter_map(set)
        .min_set_by_key(|set| Reverse((set.numbers.min(pick), set.is_likely)));
    if let [first, second, ..] = &best[..]
        && first.numbers >= pick
    {
        let [first, second] = [first, second]
            .map(|set| ColumnList::each(set.columns.iter().copied().merge(under(&Stem::Extras))));
        bail!(Columns => "its tickets could be in columns {first}, or in {second}: name the columns to read");
    }
    let main = best.into_iter().next().map(|set| set.columns).unwrap_or_default();
    Ok(ColumnList::each(main.into_iter().merge(under(&Stem::Extras))))
}
