//! The tickets of a file, checked against a game.

use itertools::Itertools;

use super::balls::{Balls, Drums, Slip};
use super::line::{Word, Written, words_in};
use super::rows::{Line, lines, refuse_many};
use crate::error::{Result, bail};
use crate::io::show::{Skipped, counted, first_few};
use crate::read::Reading;
use crate::read::words::Words;

/// People note the draw beside their tickets, where it would win the jackpot.
const RESULTS: &str =
    "winning drawn result gewinnzahlen gezogen gagnant ganadora resultado uitslag";
const DRAWS: &str = "draw ziehung tirage sorteo sorteio trekking estrazione";

/// A line of a file. With more numbers than a ticket has, it stands for every ticket of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) slip: Slip,
    pub(crate) times: Option<u32>,
    /// Whose it is, or nothing.
    pub(crate) name: String,
}

fn has_power_play(text: &str) -> bool {
    text.contains(['p', 'P'])
        && (Words::of(text).has("powerplay pp") || text.to_lowercase().contains("power play"))
}

/// The lines that hold tickets. A receipt may have a ticket's extra balls on the next line.
fn with_tickets(all: Vec<Line>, pick: usize, others: &mut Skipped) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    // Where every ticket's name speaks of a draw, that is the draw which it is for.
    let is_of_a_draw = |line: &Line| Words::of(&line.name).has(DRAWS);
    let has_others = all.iter().any(|it| it.written.main.len() >= pick && !is_of_a_draw(it));
    for line in all {
        let Written { main, has_words, .. } = &line.written;
        // A title may have a date or a year in it, but not a ticket's worth of numbers.
        let is_a_ticket =
            main.len() >= if *has_words { pick.saturating_sub(1).clamp(1, 4) } else { 1 };
        let is_a_result = Words::of(&line.name).has(RESULTS) || (has_others && is_of_a_draw(&line));
        match lines.last_mut() {
            _ if is_a_ticket && !is_a_result => lines.push(line),
            Some(Line { written: Written { extra: extra @ None, .. }, .. })
                if (1..=3).contains(&main.len())
                    && matches!(words_in(&line.text)[..], [Word::Plus, .., Word::Number(_)]) =>
            {
                *extra = Some(main.clone())
            }
            _ => others.add(line.number, line.text.trim_end_matches([' ', '+'])),
        }
    }
    lines
}

/// `usual` are the extra balls of a line that has none.
pub(crate) fn read_tickets(
    reading: &mut Reading,
    drums: Drums,
    usual: Balls,
) -> Result<Vec<Entry>> {
    let (pick, extras) = (drums.main.pick, drums.extras_on_a_ticket());
    let (all, mut others) = (lines(reading, drums)?, Skipped::default());
    let uncounted = "Power Play is not counted, in the cost or in the prizes";
    reading.note(all.iter().any(|line| has_power_play(&line.text)).then(|| uncounted.to_owned()));
    let lines = with_tickets(all, pick, &mut others);
    refuse_many(lines.iter().map(|line| line.copies).sum())?;
    if lines.is_empty() {
        bail!("it has no ticket: write one on each line, as in 3 17 22 41 60 + 9");
    }
    let least =
        |it: &Written| pick + if it.extra.is_none() && usual.len() == 0 { extras } else { 0 };
    let is_numbered = lines.len() > 1
        && (1..).zip(&lines).all(|(number, it)| {
            it.written.main[0] == number && it.written.main.len() > least(&it.written)
        });
    let mut remarks = Skipped::default();
    lines.iter().filter(|it| it.written.strays > 0).for_each(|it| remarks.add(it.number, &it.text));
    reading.note(others.note("line", "with no ticket"));
    reading.note(remarks.note("number", "beside a ticket"));
    reading.note(
        is_numbered
            .then(|| "took the numbers 1, 2 and so on that start the lines for labels".to_owned()),
    );
    let entry = |Line { number, text, name, mut written, copies }: Line| {
        written.main.drain(..usize::from(is_numbered));
        // A second ticket's first numbers would pass for extra balls of the first.
        let is_run_on = written.extra.as_ref().is_some_and(|it| it.len() > pick)
            && words_in(&text)
                .iter()
                .tuple_windows()
                .filter(|it| matches!(it, (Word::Number(_), Word::Plus)))
                .count()
                > 1;
        if written.strays >= pick.max(2) || is_run_on {
            bail!("it seems to have two tickets: give each a line");
        }
        let mut slip =
            Written::slip(written.split(pick, if usual.len() > 0 { 0 } else { extras }), drums)?;
        slip.extra = if slip.extra.len() == 0 { usual } else { slip.extra };
        if slip.main.len() < pick {
            bail!(
                "it has {}, and a ticket of {drums} has {pick}: add the rest",
                counted(slip.main.len(), "number")
            );
        } else if slip.extra.len() < extras {
            bail!(
                "a ticket of {drums} has {} after a +: add that, or head its column Extra, or if all tickets have the same, give your numbers as + 9",
                counted(extras, "extra ball")
            );
        }
        let times = written.times.filter(|_| !has_power_play(&text));
        Ok(vec![Entry { line: number, slip, times, name }; copies])
    };
    let on_its_line = |line: Line| {
        let number = line.number;
        entry(line).map_err(|error| error.on_line(number))
    };
    let entries: Vec<_> = lines.into_iter().map(on_its_line).flatten_ok().try_collect()?;
    // A stray number would pass for a system entry, so each is named.
    let systems = entries
        .iter()
        .filter(|it| it.slip.main.len() > pick || it.slip.extra.len() > extras)
        .collect_vec();
    let named = first_few(
        systems.iter().map(|it| format!("{} (line {})", it.slip, it.line)),
        systems.len(),
    );
    reading.note(
        (!systems.is_empty()).then(|| format!("read as every ticket of its numbers: {named}")),
    );
    Ok(entries)
}
