//! Keeps the rows of one game, where a column says which game each row is of.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cell::{Number, Value};
use super::column::{FEWEST_SHORT, Sample};
use super::guess::Guess;
use super::headers;
use super::rows::Rows;
use crate::digits::named_length;
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::read::{ColumnGroup, Frame, Reading, Row, SAMPLE, WIDEST};

/// A column with more different words than this does not name games.
const MOST_GAMES: usize = 8;

#[derive(Default)]
struct Game {
    draws: usize,
    length: usize,
    keeps_zeros: bool,
    /// Whether its name gives its length.
    is_named: bool,
}

/// The game of each name in a column.
type Games<'a> = FxHashMap<&'a str, Game>;

/// Drops the rows of other games. Returns the length that the rows' names or the title give.
pub(super) fn keep_one(
    rows: &mut Rows,
    frame: &Frame,
    wanted: Option<usize>,
    reading: &Reading,
) -> Result<Option<usize>> {
    // Beside names such as `Pick 3`, a name such as `Numbers` has the length of its longest number.
    let may_be_drawn = |at: &usize| {
        let is_aside = headers::rules_out(frame.name(*at)) || headers::is_a_serial(frame.name(*at));
        !is_aside && !reading.schema.beside.contains(at)
    };
    let open = (0..WIDEST).filter(may_be_drawn).collect_vec();
    let longest = |row: Row| {
        let cells = open.iter().take_while(|&&at| at < row.len()).map(|&at| row.get(at));
        cells.filter_map(|cell| Value::of(cell).number()).max_by_key(|it| it.length)
    };
    let is_a_game = |cell: &str| cell.len() > 2 && named_length(cell).is_some();
    let named =
        rows.iter().take(SAMPLE).find_map(|it| it.0.cells().take(WIDEST).position(is_a_game));
    let games = match named {
        Some(column) => Some((column, tally(rows, column, longest)?)),
        None => by_length(rows, frame, reading)?,
    };
    let Some((column, games)) = games else {
        let titles = frame.titles().filter(|row| row.filled().count() == 1);
        return Ok(titles.map(Row::first).find_map(named_length));
    };
    let lengths = games.values().map(|it| it.length).filter(|&it| it > 1).unique().collect_vec();
    let is_usual = |&length: &usize| {
        let draws = games.values().filter(|game| game.length == length).map(|game| game.draws);
        lengths.len() == 1 || (named.is_none() && draws.sum::<usize>() * 3 > rows.len() * 2)
    };
    let wanted = match wanted.or_else(|| lengths.iter().copied().find(is_usual)) {
        // A length that the person gave overrides the names.
        Some(length) if !lengths.contains(&length) => return Ok(None),
        Some(length) => length,
        None => {
            let names = games.keys().k_smallest(6).map(|name| quoted(name)).join(", ");
            bail!(Digits => "it holds several games ({names}): choose one");
        }
    };
    let is_another = |row: Row| {
        games.get(row.get(column)).is_some_and(|it| it.length > 1 && it.length != wanted)
    };
    rows.skip("of other games", |row| is_another(row).then(|| row.get(column).to_owned()))?;
    Ok(Some(wanted))
}

/// Sums up the draws under each name in a column.
fn tally<'a>(
    rows: &Rows<'a>,
    column: usize,
    draw_in: impl Fn(Row) -> Option<Number>,
) -> Result<Games<'a>> {
    let mut games = Games::default();
    for dated in rows.pass() {
        let row = dated?.0;
        let game = games.entry(row.get(column)).or_insert_with_key(|name| {
            let length = named_length(name);
            Game { length: length.unwrap_or(0), is_named: length.is_some(), ..Game::default() }
        });
        if !game.is_named
            && let Some(draw) = draw_in(row)
        {
            game.draws += 1;
            game.length = game.length.max(draw.length);
            game.keeps_zeros |= draw.keeps_a_zero();
        }
    }
    Ok(games)
}

/// For names such as `G3` and `G4`, which are known to be games only by the lengths of their draws.
fn by_length<'a>(
    rows: &Rows<'a>,
    frame: &Frame,
    reading: &Reading,
) -> Result<Option<(usize, Games<'a>)>> {
    let (Some((first, _)), dates) = (rows.iter().next(), &reading.schema.beside) else {
        return Ok(None);
    };
    let has_few = |&at: &usize| {
        let names = rows.iter().map(|row| row.0.get(at)).dedup().unique();
        !dates.contains(&at) && (2..=MOST_GAMES).contains(&names.take(MOST_GAMES + 1).count())
    };
    let words = first.cells().take(WIDEST).positions(|cell| cell.contains(char::is_alphabetic));
    let names = words.filter(has_few).collect_vec();
    let draws: Vec<ColumnGroup> = match reading.columns {
        _ if names.is_empty() => Vec::new(),
        Some(given) if given.all().count() == 1 => given.0.clone(),
        Some(_) => Vec::new(),
        None => {
            let sample = Sample { frame, rows: &rows.sample(false)?, wanted: None, named: None };
            let guess = Guess::of(sample, dates).unwrap_or_default();
            guess.draws.into_iter().map(|column| column.cells).collect()
        }
    };
    let [draws] = &draws[..] else { return Ok(None) };
    let is_a_run = draws.0.len() > 1;
    let draw_in = |row: Row| match is_a_run {
        // A longer game's last digits stand in columns that the shorter one leaves empty.
        true => {
            let length = row.cells().skip(draws.first()).take_while(|it| it.len() == 1).count();
            Some(Number { value: 0, length, is_apart: true })
        }
        false => Value::of(row.get(draws.first())).number().filter(|draw| !draw.is_apart),
    };
    // A slip such as `n/a` among the draws names no game.
    for column in names.into_iter().filter(|column| !draws.0.contains(column)) {
        let games = tally(rows, column, draw_in)?;
        let lengths = games.values().map(|game| game.length).filter(|&length| length > 1);
        let (shortest, longest) = lengths.minmax().into_option().unwrap_or_default();
        // A bonus digit may be drawn only in the evening, so where each digit has a column, the
        // name must show the length.
        let is_a_game = |(name, game): (&&str, &Game)| {
            let is_shown = game.length == longest || game.draws >= FEWEST_SHORT || game.keeps_zeros;
            (is_shown && !is_a_run) || game.length < 2 || name.contains(&game.length.to_string())
        };
        if shortest < longest && games.iter().all(is_a_game) {
            return Ok(Some((column, games)));
        }
    }
    Ok(None)
}
