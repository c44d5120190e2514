//! The tables of a web page.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use itertools::Itertools;

use super::json::DEEPEST;
use crate::error::{Note, Result, bail};
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::Table;
use crate::read::text::{Text, tidy};
use crate::read::words::Words;

/// These have no end tag, or need none, so they do not count as nesting.
const UNCLOSED: &str = "area base br col embed hr img input link meta param source track wbr \
    p li dt dd option optgroup thead tbody tfoot colgroup tr td th";
/// These are styles within a word. Any other tag sets two words apart.
const INLINE: &str = "a b i u s em strong span font small big mark abbr";
/// What stands in these is not shown.
const UNSEEN: &str = "script style template title noscript";
/// The most columns or rows that a cell may span, as browsers have it.
const WIDEST_SPAN: usize = 1000;
/// The classes that lotteries give to a bonus ball.
const BONUS: &str = "bonus fireball fire wild super";

pub(super) fn is_html(text: &Text) -> bool {
    let has = |tag: &str| {
        let mut tags = text.body().split('<').skip(1);
        tags.any(|rest| rest.get(..tag.len()).is_some_and(|name| name.eq_ignore_ascii_case(tag)))
    };
    // A list of tags, one on each line, is a list of words.
    text.body().trim_start().starts_with('<')
        && ["/table>", "/tr>", "/html>", "td>", "!doctype html"].iter().any(|tag| has(tag))
}

/// A sheet for each table. Tables with the same header are joined, as a page may have one for each
/// month.
pub(super) fn read(text: &Text, notes: &mut Vec<Note>) -> Result<Vec<Sheet>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut page, mut reached) = (WebPage { line: 1, ..WebPage::default() }, 0);
    for Ok(token) in Tokenizer::new_with_emitter(text.body(), emitter) {
        match token {
            Token::StartTag(tag) => {
                let passed =
                    text.body().as_bytes().get(reached..tag.span.start).unwrap_or_default();
                page.line += passed.iter().filter(|&&byte| byte == b'\n').count();
                reached += passed.len();
                page.open(&tag)?;
            }
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name))?,
            Token::String(words) => page.write(&String::from_utf8_lossy(&words)),
            _ => {}
        }
    }
    while !page.open.is_empty() {
        page.end_table()?;
    }
    if page.done.is_empty() {
        bail!(
            "it is a web page with no table in it: copy what you want from the browser, and paste it or save it as text"
        );
    }
    notes.extend(
        page.has_prose.then(|| "left out the page's text around its tables".to_owned().into()),
    );
    let sheet = |(at, (caption, table)): (usize, (String, Table))| {
        let name = if caption.is_empty() { format!("table {}", at + 1) } else { caption };
        Sheet::marked(name, Markup::Html, table)
    };
    Ok(page.done.into_iter().enumerate().map(sheet).collect())
}

#[derive(Default)]
struct WebPage {
    line: usize,
    /// The elements that have not been closed.
    elements: Vec<String>,
    /// The tables among them, the innermost last.
    open: Vec<OpenTable>,
    /// Each with its caption.
    done: Vec<(String, Table)>,
    /// Whether the last token was an end tag. A start tag then begins a new word, because lottery
    /// balls are drawn as `<b>4</b><b>0</b>`.
    has_just_closed: bool,
    has_prose: bool,
    /// The cells and the bytes of the tables so far.
    size: (usize, usize),
}

#[derive(Default)]
struct OpenTable {
    table: Table,
    caption: String,
    /// How many elements were open once it began.
    depth: usize,
    line: usize,
    cells: Vec<String>,
    /// The column that text now goes to.
    current: Option<usize>,
    /// The next cell goes in this column or a later one.
    next: usize,
    /// What the pictures in the current cell stand for.
    pictured: String,
    has_data_cell: bool,
    /// For each column, how many more rows a cell from above fills, and with what.
    carried: Vec<(usize, String)>,
}

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

fn words(text: &str) -> String {
    tidy(text).split_whitespace().join(" ")
}

impl WebPage {
    fn open(&mut self, tag: &StartTag<usize>) -> Result<()> {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if self.has_just_closed || !is_among(&name, INLINE) {
            self.write(" ");
        }
        // Only its class marks a bonus ball, so it is written out as people type it: `407 + 9`.
        if attribute(tag, "class").is_some_and(|class| Words::of(&class).has(BONUS))
            && self.open.last().is_some_and(OpenTable::has_digits)
            && !is_among(&name, "tr td th")
        {
            self.write(" + ");
        }
        // A copy from a page may begin within its table.
        if name == "table" || (self.open.is_empty() && is_among(&name, "tr td th")) {
            self.elements.push("table".into());
            self.open.push(OpenTable { depth: self.elements.len(), ..OpenTable::default() });
        } else if !is_among(&name, UNCLOSED) && !tag.self_closing {
            self.elements.push(name.clone());
        }
        if self.elements.len() > DEEPEST {
            bail!(
                "its tags are nested past the limit of 128 levels: copy its table from a browser, and paste that"
            );
        }
        let Some(table) = self.open.last_mut() else { return Ok(()) };
        let span = |name| attribute(tag, name).and_then(|span| span.trim().parse().ok());
        let span = |name| span(name).unwrap_or(1usize).clamp(1, WIDEST_SPAN);
        match name.as_str() {
            "tr" => table.end_row()?,
            "td" | "th" => {
                table.start_cell(span("colspan"), span("rowspan"), self.line)?;
                table.has_data_cell |= name == "td";
            }
            "img" => table.pictured += &format!(" {}", attribute(tag, "alt").unwrap_or_default()),
            _ => return Ok(()),
        }
        // A new cell closes whatever the last one left open.
        if name != "img" {
            self.elements.truncate(table.depth);
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<()> {
        let inside = self.open.last().map_or(0, |table| table.depth);
        if !is_among(name, INLINE) {
            self.write(" ");
        }
        match (name, self.open.last_mut()) {
            ("table", Some(_)) => self.end_table()?,
            ("tr", Some(table)) => table.end_row()?,
            ("td" | "th", Some(table)) => table.end_cell(),
            _ => {
                let at = self.elements[inside..].iter().rposition(|open| open == name);
                self.elements.truncate(at.map_or(usize::MAX, |at| inside + at));
            }
        }
        self.has_just_closed = true;
        Ok(())
    }

    fn write(&mut self, text: &str) {
        self.has_just_closed = false;
        let is_in = |names| self.elements.iter().any(|open| is_among(open, names));
        if is_in(UNSEEN) {
            return;
        }
        let is_caption = is_in("caption");
        match self.open.last_mut() {
            Some(OpenTable { cells, current: Some(at), .. }) => cells[*at] += text,
            Some(table) if is_caption => table.caption += text,
            _ => self.has_prose |= !text.trim().is_empty(),
        }
    }

    fn end_table(&mut self) -> Result<()> {
        let Some(mut ended) = self.open.pop() else { return Ok(()) };
        ended.end_row()?;
        self.elements.truncate(ended.depth - 1);
        let table = ended.table;
        self.size = table.added_to(self.size)?;
        let header = |table: &Table| {
            table
                .rows()
                .take(3)
                .find(|row| row.is_marked_header())
                .map(|row| row.cells().join("\t"))
        };
        let twin = self
            .done
            .iter_mut()
            .find(|old| header(&table).is_some() && header(&old.1) == header(&table));
        match (table.len(), twin) {
            (0, _) => {}
            // One row within a cell only lays out that cell's digits.
            (1, _) if !self.open.is_empty() => self.write(&table.row(0).filled().join(" ")),
            (_, Some((_, old))) => {
                let rows = table.rows().filter(|row| !row.is_marked_header());
                rows.for_each(|row| old.push(row.line, row.cells()));
            }
            (_, None) => self.done.push((words(&ended.caption), table)),
        }
        refuse_many_sheets(self.done.len())
    }
}

impl OpenTable {
    /// Whether the cell so far ends in a digit.
    fn has_digits(&self) -> bool {
        let cell = self.current.map_or("", |at| self.cells[at].trim_end());
        cell.ends_with(|c: char| c.is_ascii_digit())
    }

    fn start_cell(&mut self, columns: usize, rows: usize, line: usize) -> Result<()> {
        self.end_cell();
        if self.cells.is_empty() {
            self.line = line;
        }
        let is_free = |at: &usize| self.carried.get(*at).is_none_or(|carried| carried.0 == 0);
        let at = (self.next..).find(is_free).unwrap_or(self.next);
        (self.current, self.next) = (Some(at), at + columns);
        if self.next > WIDEST_SPAN * 100 {
            bail!(
                "line {line} has a row of more than the limit of 100,000 cells: use a part of it"
            );
        }
        self.cells.resize(self.next, String::new());
        if rows > 1 {
            self.carried.resize(self.carried.len().max(self.next), (0, String::new()));
            self.carried[at..self.next].fill((rows, String::new()));
        }
        Ok(())
    }

    fn end_cell(&mut self) {
        let pictured = std::mem::take(&mut self.pictured);
        let Some(at) = self.current.take() else { return };
        let text = Some(words(&self.cells[at])).filter(|text| !text.is_empty());
        self.cells[at] = text.unwrap_or_else(|| words(&pictured));
        if let Some((1.., text)) = self.carried.get_mut(at) {
            text.clone_from(&self.cells[at]);
        }
    }

    fn end_row(&mut self) -> Result<()> {
        self.end_cell();
        if self.cells.is_empty() {
            return Ok(());
        }
        let mut cells = std::mem::take(&mut self.cells);
        for (at, (rows, text)) in
            self.carried.iter_mut().enumerate().filter(|carried| carried.1.0 > 0)
        {
            cells.resize(cells.len().max(at + 1), String::new());
            cells[at].clone_from(text);
            *rows -= 1;
        }
        let before = self.table.len();
        self.table.push(self.line, &cells);
        // One heading across the table is its title.
        let is_header = !self.has_data_cell
            && (cells.len() == 1 || cells[1..].iter().any(|cell| !cell.is_empty()));
        if is_header && self.table.len() > before && before < 3 {
            self.table.mark_header();
        }
        (self.next, self.has_data_cell) = (0, false);
        self.table.refuse_huge()
    }
}
