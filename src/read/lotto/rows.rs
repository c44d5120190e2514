//! The lines of a file of lotto tickets, apart from their labels and remarks.

use itertools::Itertools;

use super::balls::Drums;
use super::columns::{has_extras, has_whole_tickets, numbers_the_balls, of_balls, of_names};
use super::line::{EXTRAS, MULTIPLIERS, Word, Written, numbers_in, with_ranges, words_in};
use crate::error::{Result, bail, fault};
use crate::io::format::is_digits;
use crate::io::show::quoted;
use crate::read::remarks::{is_an_error, is_summary};
use crate::read::words::Words;
use crate::read::{Frame, LeftOut, Reading, Row, SAMPLE};

const MOST_TICKETS: usize = 1_000_000;
const COPIES: &str = "qty quantity copies";

pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
    /// The words before its numbers.
    pub(super) name: String,
    pub(super) written: Written,
    pub(super) copies: usize,
}

/// A label such as `A.`, `12)`, `Ticket 2 -` or `Ann's 2nd:`, and what follows it.
fn labelled(text: &str) -> (&str, &str) {
    let is_dotted =
        |rest: &str| rest.split_whitespace().next().is_some_and(|next| next.ends_with('.'));
    let numbered = text.split_once(['.', ')']).filter(|it| {
        is_digits(it.0.trim_start_matches('#')) && it.1.starts_with(' ') && !is_dotted(it.1)
    });
    let named = text.split_once(": ").or(text.split_once(" - ").filter(|it| !it.1.contains(" - ")));
    let start = || text.find(|c: char| c.is_ascii_digit() || "+#$£€".contains(c)).unwrap_or(0);
    numbered
        .or(named.filter(|it| numbers_in(it.0).count() < 2))
        .unwrap_or_else(|| (&text[..start()], text))
}

fn plain(row: Row) -> Line {
    // kombo prints a winning ticket with stars, beside its tier and its prize.
    let starred = row.filled().find(|cell| cell.contains('*') && cell.contains(' '));
    let text = starred.map_or_else(|| row.filled().join(" "), String::from);
    let (label, rest) = labelled(&text);
    let name = label
        .trim_matches(|c: char| c.is_whitespace() || ",;:.-–*•[".contains(c))
        .trim_end_matches('(')
        .trim();
    let is_a_name = name.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
        && !Words::of(name).has_only(EXTRAS);
    let (name, written) =
        (if is_a_name { name.into() } else { String::new() }, Written::of(&with_ranges(rest)));
    let written = Written {
        has_words: written.has_words || !label.is_empty() && !is_digits(label),
        ..written
    };
    let counted = text
        .split([' ', '(', ')'])
        .tuple_windows()
        .find(|(_, noun)| noun.eq_ignore_ascii_case("tickets"));
    let copies = counted.and_then(|it| it.0.parse::<u16>().ok()).map_or(1, usize::from);
    Line { number: row.line, text, name, written, copies }
}

pub(super) fn lines(reading: &mut Reading, drums: Drums) -> Result<Vec<Line>> {
    let table = reading.table()?;
    refuse_many(table.len())?;
    let is_a_name = |cell: &str| {
        (cell.starts_with('#') || cell.contains(char::is_alphabetic))
            && numbers_in(cell).count() < 2
    };
    let pick = drums.main.pick;
    let has_numbers = |row: &Row| row.cells().flat_map(numbers_in).count() >= pick.min(3);
    let is_all_names = |row: &Row| row.filled().all(is_a_name) && row.filled().nth(1).is_some();
    let top = table.rows().take(SAMPLE).filter(|row| has_numbers(row) && !is_all_names(row));
    let numbering = { top }.next_tuple().filter(|&(row, next)| numbers_the_balls(row, next, pick));
    let is_a_header = |row: Row| {
        row.is_marked_header()
            || is_all_names(&row)
            || numbering.is_some_and(|it| it.0.at == row.at)
    };
    let frame = Frame::find(table, |row| {
        !is_summary(row) && (row.at >= SAMPLE || (!is_a_header(row) && has_numbers(&row)))
    });
    if !frame.header().is_some_and(is_a_header) && reading.columns.is_none() {
        if let Some(row) = table.rows().find(|row| row.cells().any(is_an_error)) {
            bail!("line {} has the error of a formula: mend it, or delete its row", row.line);
        }
        return reading.progress.over(table.len(), table.rows()).map_ok(plain).collect();
    }
    reading.frame(&frame)?;
    let has = |at: usize, words: &str| Words::of(frame.name(at)).has(words);
    let used = reading.columns.cloned().map_or_else(|| of_balls(&frame, pick), Ok)?;
    let (extra, main): (Vec<_>, Vec<_>) = used.all().partition(|&at| has_extras(&frame, at));
    let are_whole = main.len() > 1 && main.iter().all(|&at| has_whole_tickets(&frame, at, pick));
    if are_whole && !extra.is_empty() {
        bail!("a row has several tickets, and their extra balls apart: give each ticket a row");
    }
    let names = of_names(&frame);
    let [times, copies] = [MULTIPLIERS, COPIES]
        .map(|words| frame.filled_columns().into_iter().find(|&at| has(at, words)));
    (reading.schema.used, reading.schema.beside) =
        (used, [times, names, copies].into_iter().flatten().collect());
    reading.account_for(&frame, LeftOut::default())?;
    let line = |(row, main): (Row, &[usize])| {
        // A spreadsheet may write 17 as 1.7E+01.
        let ball = |cell: &str| cell.parse::<f64>().map_or(cell.to_owned(), |it| it.to_string());
        let part = |columns: &[usize]| columns.iter().map(|&at| ball(row.get(at))).join(" ");
        let cell = |at: Option<usize>| at.map(|at| row.get(at)).filter(|it| !it.is_empty());
        let times = cell(times).map(|it| format!("x{}", it.trim_matches(['x', 'X'])));
        let text = format!("{} + {} {}", part(main), part(&extra), times.unwrap_or_default());
        let count = |cell: &str| match words_in(cell)[..] {
            [Word::Number(count)] => Ok(count as usize),
            _ => Err(fault!(
                "line {}: {} is not a number of tickets: correct it",
                row.line,
                quoted(cell)
            )),
        };
        let (name, written) = (cell(names).unwrap_or_default().to_owned(), Written::of(&text));
        Ok(Line {
            number: row.line,
            text,
            name,
            written,
            copies: cell(copies).map_or(Ok(1), count)?,
        })
    };
    let sets = if are_whole { main.chunks(1).collect() } else { vec![&main[..]] };
    let tickets = reading.progress.over(table.len(), frame.body()).map_ok(|row| {
        let filled = sets.iter().filter(move |set| !are_whole || !row.get(set[0]).is_empty());
        filled.map(move |&set| (row, set))
    });
    tickets.flatten_ok().map(|ticket| line(ticket?)).collect()
}

pub(super) fn refuse_many(tickets: usize) -> Result<()> {
    if tickets > MOST_TICKETS {
        bail!("it has more than the limit of 1,000,000 tickets: check it in parts");
    }
    Ok(())
}
