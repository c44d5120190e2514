//! The tickets of a wheel that was made elsewhere.

use std::hash::Hash;

use itertools::Itertools;

use super::date::WrittenDate;
use super::words::Words;
use super::{ColumnList, Frame, LeftOut, Reading, Row, SAMPLE, labels, list_in};
use crate::error::{Result, bail, fault};
use crate::io::format::{is_digits, unguarded};
use crate::io::show::{Skipped, counted, quoted};

/// How many rows decide the way in which the tickets are written.
const ROWS_COMPARED: usize = 20;
/// No ticket's line is longer, even with several tickets on it.
const LONGEST_LINE: usize = 10_000;

const MOST_LINES: usize = 2_000_000;

/// What a ticket is made of.
pub(crate) struct Wheel<'a> {
    /// The items on a ticket.
    pub(crate) size: usize,
    pub(crate) names: Vec<&'a str>,
    /// Each way to read a text as items, of which there is at least one.
    pub(crate) items_in: &'a dyn Fn(&str) -> Result<Vec<Vec<usize>>>,
}

/// What may stand on a ticket's line. The plainest way that reads the most lines is taken.
#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    /// A number or a letter starts the line, with no mark after it.
    is_numbered: bool,
    /// Each item takes this many characters, with nothing between them.
    packed: Option<usize>,
    /// Several tickets follow each other, with only spaces between.
    is_repeated: bool,
}

/// The tickets on one line, and the words around them.
#[derive(Default)]
struct Line {
    tickets: Vec<Vec<usize>>,
    labels: Vec<u64>,
    asides: Vec<String>,
}

impl Wheel<'_> {
    /// Each ticket, as `pack` makes it from its items in order.
    pub(crate) fn read<T: Eq + Hash>(
        &self,
        reading: &mut Reading,
        pack: fn(Vec<usize>) -> T,
    ) -> Result<Vec<T>> {
        if reading.sheet.text().is_some_and(|text| text.lines().nth(MOST_LINES).is_some()) {
            bail!("it has more than the limit of 2,000,000 lines: check a smaller wheel");
        }
        let table = reading.table()?;
        let all = |row: Row| self.text(row.filled());
        let style = self.style(table.rows().take(ROWS_COMPARED * 2).map(all));
        // A lone number at the top says how many tickets or items there are.
        let counts =
            [table.len().saturating_sub(1), self.names.len()].map(|count| count.to_string());
        let is_count = |row: Row| row.at == 0 && self.size > 1 && counts.contains(&all(row));
        let frame = Frame::find(table, |row| {
            (SAMPLE..table.len().saturating_sub(SAMPLE)).contains(&row.at)
                || (!row.is_marked_header() && !is_count(row) && self.is_data(&all(row), style))
        });
        reading.frame(&frame)?;
        let used = reading.columns.cloned().unwrap_or_else(|| self.columns(&frame, reading, style));
        let text =
            |row: Row| self.text(used.all().take_while(|&at| at < row.len()).map(|at| row.get(at)));
        let style = self.style(frame.body().take(ROWS_COMPARED).map(text));
        reading.refuse_errors(&frame, &used.all().collect_vec())?;
        let (mut tickets, mut labels, mut asides) = (Vec::new(), Vec::new(), Skipped::default());
        for row in reading.progress.over(table.len(), frame.body()) {
            let (row, text) = row.map(|row| (row, text(row)))?;
            if row.filled().map(|cell| cell.len() + 1).sum::<usize>() > LONGEST_LINE {
                bail!(
                    "line {} is past the limit of 10,000 characters: write one ticket a line",
                    row.line
                );
            }
            match self.line(&text, style) {
                Ok(line) => {
                    line.asides.iter().for_each(|words| asides.add(row.line, words));
                    tickets.extend(line.tickets.into_iter().map(pack));
                    labels.extend(line.labels);
                }
                // A long wheel may have a heading over each of its parts.
                Err(_) if !self.is_data(&text, style) && text.contains(' ') => {
                    asides.add(row.line, &text)
                }
                Err(why) => bail!("line {}, {}, is no ticket: {why}", row.line, quoted(&text)),
            }
        }
        if tickets.is_empty() {
            bail!("there is no ticket of these items: write one a line");
        } else if style.is_numbered && !labels.is_sorted_by(|a, b| a < b) {
            bail!(
                "its lines have {}, and a ticket has {}",
                counted(self.size + 1, "item"),
                self.size
            );
        }
        if !labels.is_empty() {
            let jump = labels.iter().sorted().tuple_windows().find(|(a, b)| *b - *a > 1);
            let jump = jump.map(|(a, b)| format!(", which jump from {a} to {b}"));
            reading.note([format!("left out the tickets' labels{}", jump.unwrap_or_default())]);
        }
        let repeats = tickets.len() - tickets.iter().unique().count();
        reading.note(
            (repeats > 0)
                .then(|| format!("the count includes {}", counted(repeats, "repeated ticket"))),
        );
        reading.note(asides.note("remark", "beside the tickets"));
        reading.schema.used = used;
        reading.account_for(&frame, LeftOut::default())?;
        Ok(tickets)
    }

    fn is_items(&self, text: &str) -> bool {
        (self.items_in)(text).is_ok_and(|readings| !readings[0].is_empty())
    }

    /// Splitting plain text may have cut a name in two, so a word of a name counts too.
    fn is_known(&self, text: &str) -> bool {
        self.is_items(text) || self.names.iter().any(|name| name.split(' ').contains(&text))
    }

    /// Some cells as one line.
    fn text<'a>(&self, cells: impl Iterator<Item = &'a str>) -> String {
        let cell = |cell: &str| match &cell[..cell.floor_char_boundary(LONGEST_LINE)] {
            cell if self.names.contains(&cell) => cell.to_owned(),
            cell if cell.split('.').count() == self.size.max(3)
                && cell.split('.').all(is_digits) =>
            {
                cell.replace('.', " ")
            }
            // Data libraries write whole numbers as 7.0.
            cell => list_in(cell).map_or_else(
                || unguarded(cell.strip_suffix(".0").unwrap_or(cell)).to_owned(),
                |items| items.join(" "),
            ),
        };
        let cells =
            cells.filter(|cell| !cell.is_empty()).take(LONGEST_LINE / 2).map(cell).collect_vec();
        // A name such as `Doe, Jane` may have been cut at its own comma.
        let has_commas = self.names.iter().any(|name| name.contains(", "));
        has_commas
            .then(|| cells.join(", "))
            .filter(|text| self.is_items(text))
            .unwrap_or_else(|| cells.join(" "))
    }

    /// In a table, the columns that have items. Under a header, those of a ticket are named alike,
    /// and a column such as Sum or Bonus is none of them.
    fn columns(&self, frame: &Frame, reading: &Reading, style: Style) -> ColumnList {
        let mut used = frame.filled_columns();
        let is_a_table = frame.names().len() > 1 || reading.sheet.plain().is_none();
        let counts = |cell: &str| {
            let cell = self.text([cell].into_iter());
            self.is_known(&cell) || self.line(&cell, style).is_ok()
        };
        let has_items = |&at: &usize| frame.body().take(SAMPLE).any(|row| counts(row.get(at)));
        used.retain(|at| !is_a_table || has_items(at));
        let is_aside = |&at: &usize| {
            Words::of(frame.name(at)).has("sum total odd even bonus extra hits matches cost")
        };
        if used.len() > self.size {
            used.retain(|at| !is_aside(at));
        }
        ColumnList::each(used)
    }

    fn style(&self, lines: impl Iterator<Item = String>) -> Style {
        let lines = lines.collect_vec();
        let styles = itertools::iproduct!([false, true], [None, Some(2), Some(1)], [false, true]);
        let styles = styles.map(|(is_repeated, packed, is_numbered)| Style {
            is_numbered,
            packed,
            is_repeated,
        });
        let read = |&style: &Style| {
            let read = lines.iter().filter_map(|text| self.line(text, style).ok()).collect_vec();
            let labels = read.iter().flat_map(|line| &line.labels).collect_vec();
            let counts_up = labels.first().is_some_and(|&&first| first <= 2)
                && labels.is_sorted_by(|a, b| a < b);
            // With no item twice, a long line is more likely one ticket of another size.
            let repeats = read.iter().any(|line| !line.tickets.iter().flatten().all_unique());
            let is_likely = (counts_up || !style.is_numbered) && (repeats || !style.is_repeated);
            std::cmp::Reverse(if is_likely { read.len() } else { 0 })
        };
        styles.min_by_key(read).unwrap_or_default()
    }

    /// A mistyped ticket must still count as one, so that the mistake is reported. A title has
    /// several words that are no items, or starts with the wheel's own sizes.
    fn is_data(&self, text: &str, style: Style) -> bool {
        let words = text.split([' ', ',', '-', '"']).filter(|word| !word.is_empty()).collect_vec();
        let known = words.iter().filter(|word| self.is_known(word)).count();
        let is_prose = |word: &&&str| !self.is_known(word) && word.contains(char::is_alphabetic);
        let is_packed = style.packed.is_some() && words.iter().all(|word| is_digits(word));
        let sizes = [self.names.len(), self.size].map(|size| size.to_string());
        let is_title = text.starts_with("# ")
            || (words.iter().filter(is_prose).count() > 1 && words.len() != self.size)
            || text.contains(['(', '='])
            || (known == self.names.len()
                && known > self.size
                && words.first().is_some_and(|word| is_prose(&word)))
            || words.iter().take(2).eq(&sizes.each_ref().map(String::as_str));
        let is_comment = text.starts_with("# ") && known < self.size;
        let is_sentence = |line: &Line| line.asides.join(" ").split(' ').count() > self.size;
        self.line(text, style).is_ok_and(|line| !is_sentence(&line) && !is_comment)
            || is_packed
            || (!is_title && (known * 2 >= self.size || (known == words.len() && known > 0)))
    }

    fn line(&self, text: &str, style: Style) -> Result<Line> {
        let mut line = Line::default();
        if style == Style::default()
            && let Ok(ticket) = self.ticket(text)
        {
            return Ok(Line { tickets: vec![ticket], ..line });
        }
        let words = text
            .split([' ', '\t', ',', ';', '|', '[', ']', '{', '}', '"'])
            .filter(|it| !it.is_empty());
        // A forum quotes lines with `>`.
        let mut words = words
            .filter(|it| ![">", "&", "and"].contains(it) || self.names.contains(it))
            .collect_vec();
        // The word of `Ticket 3` goes with its number.
        if matches!(words[..], [word, _, ..] if word.chars().all(char::is_alphabetic) && word.len() > 1 && !self.is_items(word))
            && (style.is_numbered || labels::marked(words[1]).is_some())
        {
            words.remove(0);
        }
        if style.is_numbered {
            let label = words.first().and_then(|word| labels::place(word));
            line.labels.push(label.ok_or_else(|| fault!("it has no label, as the others do"))?);
            words.remove(0);
        }
        let label = |word: &str| labels::marked(word).filter(|_| !self.names.contains(&word));
        line.labels.extend(words.iter().filter_map(|word| label(word)));
        for part in words.split(|word| label(word).is_some()).filter(|part| !part.is_empty()) {
            self.add(part, style, &mut line)?;
        }
        if line.tickets.is_empty() {
            bail!("it has no items");
        }
        Ok(line)
    }

    /// Adds the tickets of these words, which have no label among them. A date may stand before
    /// them, and a remark after, unless that starts with a number.
    fn add(&self, words: &[&str], style: Style, line: &mut Line) -> Result<()> {
        let is_date = |word: &&&str| {
            !is_digits(word) && WrittenDate::parse(word).is_some() && !self.is_items(word)
        };
        let (dates, words) = words.split_at(words.iter().take_while(is_date).count());
        let unpacked = |word: &&str| match style.packed {
            // A spreadsheet drops the zero at the start.
            Some(width) if word.is_ascii() && word.len().div_ceil(width) == self.size => {
                let parts = word.as_bytes().rchunks(width).rev();
                parts.map(|part| String::from_utf8_lossy(part).into_owned()).collect()
            }
            _ => vec![(*word).to_owned()],
        };
        let words = words.iter().flat_map(unpacked).filter(|word| word != "-").collect_vec();
        let is_remark = |word: &String| {
            !is_digits(word) && (!self.is_items(word) || WrittenDate::parse(word).is_some())
        };
        let tickets = |words: &[String]| match style.is_repeated {
            true => words.chunks(self.size).map(|words| self.ticket(&words.join(" "))).collect(),
            false => self.ticket(&words.join(" ")).map(|ticket| vec![ticket]),
        };
        let remarks = words.iter().positions(is_remark).filter(|&at| at > 0).take(self.size + 1);
        let mut ends = [words.len()].into_iter().chain(remarks);
        let Some((end, found)) = ends.find_map(|end| Some((end, tickets(&words[..end]).ok()?)))
        else {
            return tickets(&words).map(drop);
        };
        line.tickets.extend(found);
        line.asides.extend(
            [dates.join(" "), words[end..].join(" ")].into_iter().filter(|it| !it.is_empty()),
        );
        Ok(())
    }

    fn ticket(&self, text: &str) -> Result<Vec<usize>> {
        let (readings, size) = ((self.items_in)(text)?, self.size);
        let items = readings.iter().find(|items| items.len() == size).unwrap_or(&readings[0]);
        match items.iter().duplicates().next() {
            _ if items.len() != size => {
                bail!("it has {}, and a ticket has {size}", counted(items.len(), "item"))
            }
            Some(&twice) => bail!("it has {} twice", quoted(self.names[twice])),
            None => Ok(items.iter().copied().sorted().collect()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::tests::read_text;

    const TICKETS: [[usize; 3]; 7] =
        [[1, 2, 3], [1, 4, 5], [1, 6, 7], [2, 4, 6], [2, 5, 7], [3, 4, 7], [3, 5, 6]];

    fn read(text: &str) -> Result<Vec<Vec<usize>>> {
        let item = |word: &str| word.parse::<usize>().ok().filter(|it| (1..=7).contains(it));
        let items_in = |text: &str| {
            let items = text.split([' ', ',', '-']).filter(|it| !it.is_empty()).map(item);
            Ok(vec![
                items
                    .map(|item| Some(item? - 1))
                    .collect::<Option<_>>()
                    .ok_or_else(|| fault!("no item"))?,
            ])
        };
        let wheel =
            Wheel { size: 3, names: "1 2 3 4 5 6 7".split(' ').collect(), items_in: &items_in };
        read_text(text, None, |reading| wheel.read(reading, |items| items)).map(|read| read.0)
    }

    /// In a line, `#` is the ticket's number, `@` its letter, and `%` its items.
    #[test]
    fn a_wheel_reads_the_same_however_it_is_printed() {
        for [top, line, gap, between, bottom] in [
            ["", "#. %", " ", "\n", ""],
            ["", "# %", " ", "\n", ""],
            ["", "@ %", " ", "\n", ""],
            ["", "@: %", "-", "\n", ""],
            ["", "%", "", "\n", ""],
            ["", "0%", "0", "\n", ""],
            ["", "0%", ".0", "\n", ""],
            ["", "\"%\"", " ", "\n", ""],
            ["C(7,3,2) = 7\n", "%", " ", "\n", ""],
            ["7 3 2 2 7\n", "%", " ", "\n", ""],
            ["Numbers: 1 2 3 4 5 6 7\n", "> %", " and ", "\n", ""],
            ["7\n", "%", " ", "\n", "\n7 tickets"],
            ["A wheel for 7 numbers\n\n", "% <- my own", " ", "\n", "\n\nGood luck to you"],
            ["", "#) %", " ", "   ", ""],
            ["", "%", " ", " | ", ""],
            ["", "Ticket #: %", ", ", "\n", ""],
            ["{", "{%}", ",", ",", "}"],
            ["N1,N2,N3,Sum\n", "%,6", ",", "\n", ""],
        ] {
            let lines = TICKETS.iter().zip('A'..).enumerate().map(|(at, (ticket, letter))| {
                let line =
                    line.replace('#', &(at + 1).to_string()).replace('@', &letter.to_string());
                line.replace('%', &ticket.iter().join(gap))
            });
            let text = format!("{top}{}{bottom}", lines.format(between));
            assert_eq!(
                read(&text).expect(&text),
                TICKETS.map(|it| it.map(|item| item - 1)),
                "{text}"
            );
        }
    }

    #[test]
    fn no_part_of_a_long_line_is_dropped() {
        assert_eq!(read(&"1 2 3; ".repeat(1500)).unwrap().len(), 1500);
        assert!(
            read(&"1 2 3; ".repeat(2000)).unwrap_err().to_string().contains("10,000 characters")
        );
    }

    #[test]
    fn a_mistyped_ticket_is_never_taken_for_a_remark() {
        for text in
            ["1 2 3\n1 4\n1 6 7", "1 2 3\n1 4 5\n1 6 x", "1 2 9\n1 4 5\n1 6 7", "1 2 3\n1 4 5\n6"]
        {
            assert!(read(text).unwrap_err().to_string().contains("is no ticket"), "{text}");
        }
    }
}
