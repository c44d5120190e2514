//! Checks a wheel that was made elsewhere.

use itertools::Itertools;

use super::find::Finder;
use super::outline::Outline;
use super::spec::ItemsSpec;
use super::wheel::{SAME_RETURN, describe, promise, sentence};
use crate::error::{Result, bail};
use crate::io::format::unguarded;
use crate::io::show::{counted, grouped, percent, quoted};
use crate::progress::Progress;
use crate::query::input::{Input, Noted};
use crate::query::resolver::Resolver;
use crate::table::{ColumnList, Frame, LeftOut, Reading, Row, WIDEST, list_in};
use crate::wheel::{Coverage, Picks, WheelTerms, gather, match_table, members};

pub(crate) struct WheelCheck {
    pub(crate) is_kept: bool,
    /// What was found, in a sentence or two.
    pub(crate) verdict: String,
    terms: WheelTerms,
    tickets: Vec<Picks>,
}

impl ItemsSpec {
    /// Tries the tickets in a file against this wheel's guarantee.
    pub(crate) fn check_wheel(&self, file: &Input, resolver: &Resolver) -> Result<WheelCheck> {
        let outline = self.outline(resolver)?;
        let terms = self.wheel.terms(&outline.items, self.size)?;
        let read =
            |reading: &mut Reading| read_tickets(&outline, terms, reading, resolver.progress);
        let Noted { value: tickets, notes } = file.read(resolver, read)?;
        resolver.note(notes);
        let Coverage { covered, missed } = Coverage::of(terms, &tickets, resolver.progress)?;
        let (goal, count) = (terms.guarantee(), tickets.len());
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
                members(draw).map(|at| outline.items.names.get(at)).join(outline.items.gap(" "))
            ),
        };
        Ok(WheelCheck { is_kept: missed.is_none(), verdict, terms, tickets })
    }
}

impl WheelCheck {
    /// The lines of a summary, in plain text.
    pub(crate) fn summary(&self, progress: &Progress) -> Result<Vec<String>> {
        let table = match_table(self.terms.guarantee(), &self.tickets, self.is_kept, progress)?;
        Ok(table.iter().map(sentence).chain([SAME_RETURN.to_owned()]).collect())
    }
}

/// A ticket on each row, perhaps after the row's number.
fn read_tickets(
    outline: &Outline,
    terms: WheelTerms,
    reading: &mut Reading,
    progress: &Progress,
) -> Result<Vec<Picks>> {
    let (table, size) = (reading.sheet.table(), terms.guarantee().size);
    let finder = Finder::new(outline, outline.spec.separator());
    let cell = |cell: &str| match list_in(cell).filter(|_| !finder.is_item(cell)) {
        Some(items) => items.join(" "),
        None => unguarded(cell).to_owned(),
    };
    let text = |row: Row| row.filled().map(cell).join(" ");
    // A row with a slip in it must still count as a ticket, so that the slip is reported.
    let is_data = |row: Row| {
        let text = text(row);
        let known = text.split([' ', ',', '-']).filter(|word| finder.is_item(word)).count();
        let is_like_one = known * 2 >= size || finder.items_in(&text).is_ok();
        is_like_one && !row.is_marked_header() && (!text.starts_with('#') || known == size)
    };
    let frame = Frame::find(table, is_data);
    reading.frame(&frame)?;
    reading.schema.used =
        ColumnList::each(0..frame.filled_columns().last().map_or(0, |at| at + 1).min(WIDEST));
    let ticket = |text: &str| {
        let readings = finder.items_in(text)?;
        let items = readings.iter().find(|items| items.len() == size).unwrap_or(&readings[0]);
        match items.iter().duplicates().next() {
            _ if items.len() != size => {
                bail!("it has {}, and a ticket has {size}", counted(items.len(), "item"))
            }
            Some(&twice) => bail!("it has {} twice", quoted(outline.items.names.get(twice))),
            None => Ok(gather(items.iter().copied())),
        }
    };
    let unnumbered = |text: &str, number: usize| {
        let (first, rest) = text.split_once([' ', '\t'])?;
        let is_its_number = first.trim_end_matches(['.', ')', ':', ',']).parse() == Ok(number);
        is_its_number.then(|| rest.to_owned())
    };
    let is_numbered = frame.body().next().is_some_and(|row| ticket(&text(row)).is_err())
        && frame.body().zip(1..).all(|(row, number)| unnumbered(&text(row), number).is_some());
    let mut tickets = Vec::new();
    for (row, number) in frame.body().zip(1..) {
        progress.check()?;
        let text = text(row);
        match ticket(unnumbered(&text, number).filter(|_| is_numbered).as_ref().unwrap_or(&text)) {
            Ok(ticket) => tickets.push(ticket),
            Err(why) => bail!("line {}, {}, is no ticket: {why}", row.line, quoted(&text)),
        }
    }
    if tickets.is_empty() {
        bail!("there is no ticket of these items: write one a line");
    }
    let repeats = tickets.len() - tickets.iter().unique().count();
    reading.note(is_numbered.then(|| "took each line's first number for its place".to_owned()));
    reading.note((repeats > 0).then(|| {
        format!(
            "{} an earlier one",
            counted(repeats, "ticket") + if repeats == 1 { " repeats" } else { " repeat" }
        )
    }));
    reading.account_for(&frame, LeftOut::default());
    Ok(tickets)
}
