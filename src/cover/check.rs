//! Checks a wheel that was made elsewhere.

use itertools::Itertools;

use super::guarantee::Guarantee;
use super::matches::{Coverage, match_table};
use super::picks::{Picks, gather, members};
use super::sentences::{SAME_RETURN, describe, promise, sentence};
use super::spec::WheelSpec;
use crate::error::{Result, bail};
use crate::input::{Input, Noted};
use crate::io::format::unguarded;
use crate::io::show::{counted, grouped, percent, quoted};
use crate::items::{Finder, Prepared};
use crate::progress::Progress;
use crate::resolver::Resolver;
use crate::table::{ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, list_in};

pub(crate) struct WheelCheck {
    pub(crate) is_kept: bool,
    /// What was found, in a sentence or two.
    pub(crate) verdict: String,
    goal: Guarantee,
    tickets: Vec<Picks>,
}

impl WheelSpec {
    /// Tries the tickets in a file against this wheel's guarantee.
    pub(crate) fn check(&self, file: &Input, resolver: &Resolver) -> Result<WheelCheck> {
        let (prepared, terms) = self.prepare(resolver)?;
        let (goal, progress) = (terms.guarantee(), resolver.progress);
        let read = |reading: &mut Reading| read_tickets(&prepared, goal.size, reading, progress);
        let Noted { value: tickets, notes } = file.read(resolver, read)?;
        resolver.note(notes);
        let Coverage { covered, missed } = Coverage::of(goal, &tickets, progress)?;
        let count = tickets.len();
        let verdict = match missed {
            None => describe(terms, count),
            Some(draw) => format!(
                "{} {} not guarantee {}: {} of the {} draws are covered ({}), and no ticket holds {} of {}",
                counted(count, "ticket"),
                if count == 1 { "does" } else { "do" },
                promise(goal),
                grouped(covered),
                grouped(goal.draws()),
                percent(covered, goal.draws()),
                goal.matched,
                members(draw).map(|at| prepared.items.names.get(at)).join(prepared.items.gap())
            ),
        };
        Ok(WheelCheck { is_kept: missed.is_none(), verdict, goal, tickets })
    }
}

impl WheelCheck {
    /// The lines of a summary, in plain text.
    pub(crate) fn summary(&self, progress: &Progress) -> Result<Vec<String>> {
        let table = match_table(self.goal, &self.tickets, self.is_kept, progress)?;
        Ok(table.iter().map(sentence).chain([SAME_RETURN.to_owned()]).collect())
    }
}

/// The number in a label such as `3.`, `#3` or `Ticket 3:`, and the text after it.
fn after_label(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches(char::is_alphabetic).trim_start_matches([' ', '#']);
    let (label, rest) = text.split_once([' ', '\t'])?;
    Some((label.trim_end_matches(['.', ')', ':', ',']).parse().ok()?, rest))
}

/// Reads a ticket from each row, which may start with the row's number.
fn read_tickets(
    prepared: &Prepared,
    size: usize,
    reading: &mut Reading,
    progress: &Progress,
) -> Result<Vec<Picks>> {
    let (table, finder) = (reading.sheet.table(), Finder::new(prepared));
    let cell = |cell: &str| match list_in(cell).filter(|_| !finder.is_item(cell)) {
        Some(items) => items.join(" "),
        // Data libraries write whole numbers as 7.0.
        None => {
            let whole = cell.strip_suffix(".0").filter(|_| !finder.is_item(cell));
            unguarded(whole.unwrap_or(cell)).to_owned()
        }
    };
    let has_items = |text: &str| !text.is_empty() && finder.items_in(&cell(text)).is_ok();
    // A row with a typo must still count as a ticket, so that the typo is reported.
    let is_data = |row: Row| {
        let text = row.filled().map(cell).join(" ");
        let known = text.split([' ', ',', '-', '"']).filter(|word| finder.is_item(word)).count();
        let known = known.max(row.filled().filter(|cell| finder.is_item(cell)).count());
        let is_like_one =
            known * 2 >= size || has_items(after_label(&text).map_or(&text, |at| at.1));
        let is_comment = text.starts_with("# ") && known < size;
        (is_like_one || has_items(&text)) && !row.is_marked_header() && !is_comment
    };
    let frame = Frame::find(table, is_data);
    reading.frame(&frame)?;
    let mut used = frame.filled_columns();
    if frame.header().is_some() || reading.sheet.plain().is_none() {
        // Splitting plain text into cells may have cut a name in two, so a word of a name counts
        // too.
        let counts = |cell: &str| {
            has_items(cell)
                || finder.is_in_a_name(cell)
                || after_label(cell).is_some_and(|at| has_items(at.1))
        };
        used.retain(|&column| frame.body().take(SAMPLE).any(|row| counts(row.get(column))));
    }
    reading.schema.used = ColumnList::each(used.iter().copied());
    let has_commas = prepared.items.names.iter().any(|name| name.contains(", "));
    let text = |row: Row| {
        let cells = used.iter().take_while(|&&at| at < row.len()).map(|&at| row.get(at));
        let cells = cells.filter(|cell| !cell.is_empty()).map(cell).collect_vec();
        // A name such as `Doe, Jane` may have been cut at its own comma.
        let with_commas = has_commas.then(|| cells.join(", "));
        with_commas.filter(|text| finder.items_in(text).is_ok()).unwrap_or_else(|| cells.join(" "))
    };
    let ticket = |text: &str| {
        let readings = finder.items_in(text)?;
        let items = readings.iter().find(|items| items.len() == size).unwrap_or(&readings[0]);
        match items.iter().duplicates().next() {
            _ if items.len() != size => {
                bail!("it has {}, and a ticket has {size}", counted(items.len(), "item"))
            }
            Some(&twice) => bail!("it has {} twice", quoted(prepared.items.names.get(twice))),
            None => Ok(gather(items.iter().copied())),
        }
    };
    let is_whole = frame.body().take(3).any(|row| ticket(&text(row)).is_ok());
    let label = |row| after_label(&text(row)).filter(|_| !is_whole).map(|label| label.0);
    let labels = frame.body().map(label).collect::<Option<Vec<_>>>().unwrap_or_default();
    let is_numbered =
        labels.first().is_some_and(|&first| first <= 2) && labels.is_sorted_by(|a, b| a < b);
    let mut tickets = Vec::new();
    for row in frame.body() {
        progress.check()?;
        let text = text(row);
        let (label, items) = match after_label(&text).filter(|_| is_numbered) {
            Some((number, items)) => (format!("ticket {number} on "), items),
            None => (String::new(), &text[..]),
        };
        match ticket(items) {
            Ok(ticket) => tickets.push(ticket),
            Err(why) => bail!("{label}line {}, {}, is no ticket: {why}", row.line, quoted(items)),
        }
    }
    if tickets.is_empty() {
        bail!("there is no ticket of these items: write one a line");
    }
    if is_numbered {
        let jump = labels.iter().tuple_windows().find(|(a, b)| *b - *a > 1);
        let jump = jump.map(|(a, b)| format!(", which jump from {a} to {b}")).unwrap_or_default();
        reading.note([format!("took the first numbers for row numbers{jump}")]);
    }
    let repeats = tickets.len() - tickets.iter().unique().count();
    if repeats > 0 {
        reading.note([format!("the count includes {}", counted(repeats, "repeated ticket"))]);
    }
    reading.account_for(&frame, LeftOut::default());
    Ok(tickets)
}
