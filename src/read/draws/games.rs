//! Keeps the rows of one game, where a column says which game each row is of.

use std::collections::HashMap;

use itertools::Itertools;

use super::candidate::Dated;
use super::cell::Value;
use super::columns::{ColumnFinder, sample};
use crate::digits::{Digits, named_length};
use crate::error::{Result, bail};
use crate::io::show::{Skipped, quoted};
use crate::read::{ColumnList, Frame, LeftOut, Row, SAMPLE, WIDEST};

/// A column with more different words than this does not name games.
const MOST_GAMES: usize = 8;
/// Lost zeros make only one draw in ten short, so this many draws that are all short are a shorter
/// game.
const FEWEST_SHORT: usize = 4;

/// The column that names the games, and the length of each one's draws.
struct Games<'a> {
    column: usize,
    lengths: HashMap<&'a str, usize>,
    /// The length to take if none is asked for, though there are several.
    usual: Option<usize>,
}

/// Drops the rows of other games. Returns the length that the rows' names or the title give.
pub(super) fn keep_one(
    rows: &mut Vec<Dated>,
    frame: &Frame,
    dates: &[usize],
    given: Option<&ColumnList>,
    digits: Option<Digits>,
    notes: &mut Vec<String>,
) -> Result<Option<usize>> {
    let finder = ColumnFinder { frame, dates, named: None };
    let Some(games) = by_name(rows).or_else(|| by_length(rows, &finder, given)) else {
        let titles = frame.titles().filter(|row| row.filled().count() == 1);
        return Ok(titles.flat_map(|row| row.cells()).find_map(named_length));
    };
    let lengths =
        games.lengths.values().copied().filter(|&length| length > 1).unique().collect_vec();
    let wanted = match (digits.map(Digits::get), &lengths[..], games.usual) {
        // A length that the person gave overrides the names.
        (Some(digits), ..) if !lengths.contains(&digits) => return Ok(None),
        (Some(length), ..) | (None, &[length], _) | (None, _, Some(length)) => length,
        (None, ..) => {
            let names = games.lengths.keys().sorted().take(6).map(|name| quoted(name)).join(", ");
            bail!(Digits => "it holds several games ({names}): choose one");
        }
    };
    let mut others = Skipped::default();
    rows.retain(|(row, _)| {
        let length = games.lengths[row.get(games.column)];
        let kept = length == wanted || length < 2;
        if !kept {
            others.add(row.line, row.get(games.column));
        }
        kept
    });
    notes.extend(others.note("row", "of other games"));
    Ok(Some(wanted))
}

/// For names such as `Pick 3`. A name that gives no length, such as `Numbers`, has that of its
/// longest number.
fn by_name<'a>(rows: &[Dated<'a>]) -> Option<Games<'a>> {
    let is_a_game = |cell: &str| {
        cell.len() > 2 && cell.contains(char::is_alphabetic) && named_length(cell).is_some()
    };
    let column =
        rows.iter().take(SAMPLE).find_map(|row| row.0.cells().take(WIDEST).position(is_a_game))?;
    let mut games: HashMap<&str, (Option<usize>, usize)> = HashMap::new();
    for (row, _) in rows {
        let name = row.get(column);
        if let (None, longest) = games.entry(name).or_insert_with(|| (named_length(name), 0)) {
            let lengths = row.cells().filter_map(|cell| Value::of(cell).written());
            *longest = lengths.map(|written| written.1).fold(*longest, usize::max);
        }
    }
    let lengths =
        games.into_iter().map(|(name, (named, longest))| (name, named.unwrap_or(longest)));
    Some(Games { column, lengths: lengths.collect(), usual: None })
}

/// For names such as `G3` and `G4`, which are known to be games only by the lengths of their draws.
fn by_length<'a>(
    rows: &[Dated<'a>],
    finder: &ColumnFinder,
    given: Option<&ColumnList>,
) -> Option<Games<'a>> {
    let first = rows.first()?.0;
    let is_words = |column: &usize| {
        first.get(*column).contains(char::is_alphabetic) && !finder.dates.contains(column)
    };
    let has_few = |&column: &usize| {
        let names = rows.iter().map(|row| row.0.get(column)).dedup().unique();
        (2..=MOST_GAMES).contains(&names.take(MOST_GAMES + 1).count())
    };
    let names = (0..first.len().min(WIDEST)).filter(is_words).filter(has_few).collect_vec();
    let draws = match given {
        _ if names.is_empty() => return None,
        Some(given) => {
            given.0.iter().exactly_one().ok().filter(|cells| cells.0.len() == 1)?.clone()
        }
        None => {
            let detected = finder.detect(&sample(rows), None, &mut LeftOut::default()).ok()?;
            detected.draws.into_iter().exactly_one().ok()?.cells
        }
    };
    // A longer game's last digits stand in columns that the shorter one leaves empty.
    let is_a_run = draws.0.len() > 1;
    let length_in = |row: Row| match Value::of(row.get(draws.first())) {
        _ if is_a_run => {
            Some((draws.first()..row.len()).take_while(|&at| row.get(at).len() == 1).count())
        }
        Value::Plain { length, .. } => Some(length.into()),
        _ => None,
    };
    // A slip such as `n/a` among the draws names no game.
    names.into_iter().filter(|column| !draws.0.contains(column)).find_map(|column| {
        // For each name: its rows, their longest draw, and whether one starts with a zero.
        let mut seen: HashMap<&str, (usize, usize, bool)> = HashMap::new();
        for (row, _) in rows {
            let game = seen.entry(row.get(column)).or_default();
            if let Some(length) = length_in(*row) {
                *game = (
                    game.0 + 1,
                    game.1.max(length),
                    game.2 || Value::of(row.get(draws.first())).keeps_a_zero(),
                );
            }
        }
        let (shortest, longest) =
            seen.values().map(|game| game.1).filter(|&length| length > 1).minmax().into_option()?;
        let is_a_game = |(name, &(count, length, has_zero)): (&&str, &(usize, usize, bool))| {
            // A bonus digit may be drawn only in the evening, so where each digit has a column, the
            // name must show the length.
            let is_shown = !is_a_run && (length == longest || count >= FEWEST_SHORT || has_zero);
            is_shown || length < 2 || name.contains(&length.to_string())
        };
        let of_length = |length| {
            seen.values().filter(|game| game.1 == length).map(|game| game.0).sum::<usize>()
        };
        let usual =
            [shortest, longest].into_iter().find(|&length| of_length(length) * 3 > rows.len() * 2);
        let lengths = seen.iter().map(|(name, game)| (*name, game.1)).collect();
        (shortest < longest && seen.iter().all(is_a_game)).then_some(Games {
            column,
            lengths,
            usual,
        })
    })
}
