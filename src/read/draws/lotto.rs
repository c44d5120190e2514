//! Reads the history of a game with balls. Its dates are found as those of a digit game are.

use std::collections::HashSet;

use itertools::Itertools;
use jiff::civil::Date;

use super::column::nearly_all;
use super::framing::framed;
use super::rows::Rows;
use super::{Hints, lines};
use crate::error::{Result, bail};
use crate::io::show::{Skipped, counted, first_few};
use crate::read::lotto::{Drums, EXTRAS, Extra, Slip, Word, numbers_in, words_in};
use crate::read::words::Words;
use crate::read::{ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, WIDEST};

const NOT_BALLS: &str = "multiplier megaplier play sum total winner prize jackpot sales sequence seq set \
    machine round id index week year month day double tirage gagnant";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LottoDraw {
    pub(crate) line: usize,
    pub(crate) date: Option<Date>,
    pub(crate) slip: Slip,
}

/// A row's numbers, before they are checked against the game.
struct Numbers {
    line: usize,
    date: Option<Date>,
    main: Vec<u32>,
    extra: Vec<u32>,
}

fn numbers_of(row: Row, columns: &[usize]) -> Vec<u32> {
    columns.iter().flat_map(|&at| numbers_in(row.get(at))).collect()
}

/// The columns of the main balls, and those of the extra balls if a header tells them apart.
fn columns(frame: &Frame, reading: &Reading, drums: Drums) -> [Vec<usize>; 2] {
    let dates = &reading.schema.beside;
    let (top, pick) = (frame.body().take(SAMPLE).collect_vec(), drums.main.pick);
    let cells =
        |at: usize| top.iter().map(move |&row| numbers_of(row, &[at])).filter(|it| !it.is_empty());
    let has_balls = |&at: &usize| {
        let (words, firsts) = (Words::of(frame.name(at)), cells(at).map(|it| it[0]).collect_vec());
        let has_several = cells(at).any(|it| it.len() >= pick.max(3));
        // A draw's own number rises or falls by ones, and a game's name may have a number in it.
        let steps = firsts.iter().tuple_windows().map(|(a, b)| a.abs_diff(*b));
        let is_steady = firsts.len() > 3
            && nearly_all(steps.filter(|&step| step <= 1).count(), firsts.len() - 1);
        let is_a_name = top.iter().all(|row| words_in(row.get(at)).contains(&Word::Other));
        let is_ruled_out = (words.has(NOT_BALLS) && (!has_several || words.has("double")))
            || (words.has("draw") && !has_several && !words.has_a_number());
        let small = cells(at).filter(|it| it.iter().all(|&ball| ball < 100)).count();
        !dates.contains(&at)
            && !is_ruled_out
            && small * 2 > top.len()
            && (has_several || !(is_steady || is_a_name))
    };
    let is_extra = |&at: &usize| {
        Words::of(frame.name(at)).has(EXTRAS)
            && cells(at).all(|it| it.len() <= 3)
            && !Words::of(frame.name(at)).has("white main")
    };
    if let Some(given) = reading.columns {
        let (extra, main) = given.all().partition(is_extra);
        return [main, extra];
    }
    let (extra, main): (Vec<_>, Vec<_>) = (0..WIDEST).filter(has_balls).partition(is_extra);
    let width = |at: &usize| crate::read::commonest(cells(*at).map(|it| it.len())).unwrap_or(0);
    let first = |columns: Vec<usize>, wanted: usize| {
        let starts = columns
            .iter()
            .scan(0, |before, at| Some(std::mem::replace(before, *before + width(at))));
        columns[..starts.take_while(|&start| start < wanted).count()].to_vec()
    };
    let extras = drums.extras_in_a_draw();
    // A German history has both a bonus ball and one from a drum of its own.
    let high = drums.drawn_extras().map_or(0, |pool| pool.high as u32);
    let fitting = extra
        .iter()
        .copied()
        .filter(|&at| cells(at).flatten().all(|ball| ball <= high))
        .collect_vec();
    let extra =
        if fitting.iter().map(width).sum::<usize>() >= extras.max(1) { fitting } else { extra };
    let wanted = if extra.is_empty() { pick + extras } else { pick };
    [first(main, wanted), first(extra, extras)]
}

/// The oldest first, or with no dates in the order of the file. Those before `since` are of other balls.
pub(crate) fn read_lotto(
    reading: &mut Reading,
    hints: &Hints,
    drums: Drums,
    since: Option<Date>,
) -> Result<Vec<LottoDraw>> {
    let table = lines::table(reading)?;
    let (frame, source) = framed(&table, reading, hints.date_columns.as_ref())?;
    let mut rows = Rows::new(&table, &frame, reading.progress)?;
    let order = source.map(|source| rows.date(source, hints.dates, true)).transpose()?.flatten();
    let [main, extra] = columns(&frame, reading, drums);
    let pick = drums.main.pick;
    let (mut all, mut blank, mut spare) = (Vec::new(), Skipped::default(), 0);
    let [mut doubles, mut again] = [(); 2].map(|()| Skipped::default());
    for dated in rows.pass() {
        let (row, date) = dated?;
        let (mut main, mut extra) = (numbers_of(row, &main), numbers_of(row, &extra));
        if row.cells().any(|cell| cell.len() > 10 && cell.to_lowercase().contains("double play")) {
            doubles.add_with(row.line, || row.start());
            continue;
        } else if main.is_empty() {
            blank.add_with(row.line, || row.start());
            continue;
        } else if extra.is_empty() && main.len() > pick {
            extra = main.split_off(pick);
        }
        // A game with no bonus ball may be played on the draws of one that has.
        spare +=
            usize::from(drums.extra == Extra::None && extra.len() == 1 && extra.pop().is_some());
        all.push(Numbers { line: row.line, date, main, extra });
    }
    if all.is_empty() {
        bail!(
            "no row holds a draw of {drums}: write one a line, as in 2024-12-30, 3 17 22 41 60 + 9"
        );
    }
    // A stable sort keeps the draws of one day in the order of time.
    if all[0].date > all[all.len() - 1].date {
        all.reverse();
    }
    all.sort_by_key(|draw| draw.date);
    let (mut draws, older) = current(all, drums, since)?;
    let mut seen = HashSet::new();
    draws.retain(|draw| {
        let is_new = draw.date.is_none() || seen.insert((draw.date, draw.slip));
        (!is_new).then(|| again.add(draw.line, &draw.slip.to_string()));
        is_new
    });
    refuse_another_game(&draws, drums)?;
    reading.note(
        doubles.note("row", "of Double Play").into_iter().chain(again.note("draw", "given twice")),
    );
    reading.schema.used = ColumnList::each(main.iter().chain(&extra).copied());
    let dates = source.map_or("with no dates".to_owned(), |it| it.describe(&[], order));
    let summary = format!(
        "{} of {drums} from {}, {dates}",
        counted(draws.len(), "draw"),
        reading.schema.used.named()
    );
    reading.note_roles([summary]);
    let twice = draws.iter().filter_map(|draw| draw.date).duplicates().collect_vec();
    let twice = (!twice.is_empty()).then(|| {
        format!("several draws are of one day, and all count: {}", first_few(&twice, twice.len()))
    });
    let spare = (spare > 0).then(|| {
        format!(
            "left out the last number of {}: if it is a bonus ball, add +bonus to the game",
            counted(spare, "draw")
        )
    });
    reading.note(rows.notes);
    reading.note([blank.note("row", "with no draw"), older, twice, spare].into_iter().flatten());
    reading.account_for(&frame, LeftOut::default())?;
    Ok(draws)
}

/// Another game's balls may all fit this one. It shows in that the highest never fall.
fn refuse_another_game(draws: &[LottoDraw], drums: Drums) -> Result<()> {
    let highest = draws.iter().filter_map(|draw| draw.slip.main.iter().last()).max().unwrap_or(0);
    let share = (highest + 1 - drums.main.low) as f64 / drums.main.all().len() as f64;
    if draws.len() >= 10 && share.powf((draws.len() * drums.main.pick) as f64) < 1e-9 {
        bail!(
            "no ball in its {} is above {highest}, so they are not of {drums}: choose their game",
            counted(draws.len(), "draw")
        );
    }
    Ok(())
}

/// The draws since the game last changed its balls, and a note on the others. If that day is not known,
/// a change shows as several early draws that do not fit. One alone is a slip.
fn current(
    all: Vec<Numbers>,
    drums: Drums,
    since: Option<Date>,
) -> Result<(Vec<LottoDraw>, Option<String>)> {
    let draw = |it: &Numbers| {
        let slip = drums.draw(&it.main, &it.extra).map_err(|error| error.on_line(it.line));
        slip.map(|slip| LottoDraw { line: it.line, date: it.date, slip })
    };
    let misfits = || all.iter().positions(|it| draw(it).is_err()).collect_vec();
    let start = match since.filter(|_| all[0].date.is_some()) {
        Some(day) => all.partition_point(|it| it.date < Some(day)),
        // The draws that follow must be enough to show that such balls have gone.
        None => match misfits()[..] {
            [_, .., last]
                if all[0].date.is_some()
                    && (all.len() - last) * misfits().len() >= 10 * (last + 1) =>
            {
                last + 1
            }
            _ => 0,
        },
    };
    let (older, rest) = all.split_at(start);
    let Some((first, last)) = older.first().zip(older.last()) else {
        return Ok((rest.iter().map(draw).try_collect()?, None));
    };
    let day = |it: &Numbers| it.date.map(|date| date.to_string()).unwrap_or_default();
    let which = format!(
        "{} from before the game had the balls {drums}, from {} (line {}) to {} (line {})",
        counted(start, "draw"),
        day(first),
        first.line,
        day(last),
        last.line
    );
    let doubt = if since.is_none() {
        "; a few more may be as old, so give the day to start from"
    } else {
        ""
    };
    if rest.is_empty() {
        bail!("it has only {which}: for the game as it was, give its balls, as in 5/70+1/25");
    }
    Ok((rest.iter().map(draw).try_collect()?, Some(format!("left out {which}{doubt}"))))
}
