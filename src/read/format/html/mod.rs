//! The tables of a web page, as a browser shows them.

mod grid;
mod tree;

use ego_tree::iter::Edge;
use itertools::Itertools;
use scraper::ElementRef;

use self::grid::{Grid, words};
use self::tree::Tree;
use crate::error::{Note, Result, bail};
use crate::io::show::Skipped;
use crate::progress::Progress;
use crate::read::sheet::{Markup, Sheet, refuse_many_sheets};
use crate::read::table::Size;
use crate::read::text::Text;
use crate::read::words::Words;

/// These are styles within a word. Any other tag sets two words apart.
const INLINE: [&str; 14] = [
    "a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "mark", "abbr", "sup",
];
/// What stands in these is never shown.
const UNSEEN: [&str; 8] =
    ["script", "style", "template", "title", "desc", "noscript", "iframe", "noframes"];
/// The classes that lotteries give to a bonus ball.
const BONUS: &str = "bonus fireball fire wild super";
const ORDINAL_ENDINGS: [&str; 10] = ["st", "nd", "rd", "th", "er", "re", "e", "ème", "º", "ª"];

/// The first of these tags that the text has.
fn first_of<'a>(text: &Text, names: &[&'a str]) -> Option<&'a str> {
    text.body().split('<').skip(1).find_map(|rest| {
        let is_here =
            |name: &&str| rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
        names.iter().copied().find(is_here)
    })
}

pub(super) fn is_html(text: &Text) -> bool {
    // A list of tags, one on each line, is a list of words.
    text.body().trim_start().starts_with('<')
        && first_of(text, &["/table>", "/tr>", "/html>", "td>", "!doctype html"]).is_some()
}

/// A sheet for each table.
pub(super) fn read(text: &Text, notes: &mut Vec<Note>, progress: &Progress) -> Result<Vec<Sheet>> {
    // A copy from a page may begin within its table.
    let first = first_of(text, &["table", "script", "template", "tr", "td", "th"]);
    let start = if first.is_some_and(|name| name.len() == 2) { "<table>" } else { "" };
    let tree = Tree::parse(start, text.body(), progress)?;
    let (mut page, nodes) = (Page::default(), &tree.html.tree);
    let mut edges = progress.over(nodes.nodes().len() * 2, nodes.root().traverse());
    while let Some(edge) = edges.next().transpose()? {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        match (edge, ElementRef::wrap(node)) {
            (Edge::Open(_), None) => {
                node.value().as_text().into_iter().for_each(|it| page.write(it))
            }
            (Edge::Close(_), None) => {}
            (Edge::Close(_), Some(element)) => page.close(element)?,
            (Edge::Open(_), Some(element)) => {
                if !page.open(element, tree.line_of(node.id()))? {
                    edges
                        .find(|edge| matches!(edge, Ok(Edge::Close(end)) if end.id() == node.id()));
                }
            }
        }
    }
    if page.done.is_empty() {
        bail!(
            "it is a web page with no table in it: copy what you want from the browser, and paste it or save it as text"
        );
    }
    let prose = page.has_prose.then(|| "left out the page's text around its tables".to_owned());
    let hidden = page.hidden_rows.note("row", "that the page hides");
    let marks = page.marks.note("footnote mark", "in the page's tables");
    notes.extend([prose, hidden, marks].into_iter().flatten().map(Note::from));
    Ok(page.done.into_iter().map(|done| done.1).collect())
}

#[derive(Default)]
struct Page {
    /// The innermost is last.
    open: Vec<OpenTable>,
    /// Each with its header.
    done: Vec<(Option<String>, Sheet)>,
    /// How many elements, from the outermost hidden one inwards, are open in the innermost table.
    hidden: usize,
    /// Whether an element has just ended. The next one then begins a new word, because lottery
    /// balls are drawn as `<b>4</b><b>0</b>`.
    has_just_closed: bool,
    has_prose: bool,
    hidden_rows: Skipped,
    marks: Skipped,
    size: Size,
}

#[derive(Default)]
struct OpenTable {
    grid: Grid,
    caption: String,
    /// [`Page::hidden`] for the table itself. A hidden table, such as that behind another tab of
    /// the page, is kept as a hidden sheet.
    hidden: usize,
}

fn attribute<'a>(element: ElementRef<'a>, name: &str) -> Option<&'a str> {
    element.value().attrs().find(|attribute| attribute.0 == name).map(|attribute| attribute.1)
}

fn is_hidden(element: ElementRef) -> bool {
    let style =
        attribute(element, "style").map(|it| it.to_ascii_lowercase().split_whitespace().join(""));
    attribute(element, "hidden").is_some()
        || style.is_some_and(|style| style.split(';').any(|rule| rule.starts_with("display:none")))
}

impl Page {
    /// Returns whether to go on to what the element holds.
    fn open(&mut self, element: ElementRef, line: usize) -> Result<bool> {
        let name = element.value().name();
        if UNSEEN.contains(&name) {
            return Ok(false);
        }
        self.hidden += usize::from(self.hidden > 0 || is_hidden(element));
        if name != "sup" && (self.has_just_closed || !INLINE.contains(&name)) {
            self.write(" ");
        }
        if name == "table" {
            self.open.push(OpenTable {
                hidden: std::mem::take(&mut self.hidden),
                ..OpenTable::default()
            });
        }
        let Some(OpenTable { grid, .. }) = self.open.last_mut() else { return Ok(true) };
        let span = |name| attribute(element, name).and_then(|span| span.trim().parse().ok());
        match name {
            "tr" if self.hidden > 0 => {
                self.hidden_rows.add_with(line, || words(&element.text().take(20).join(" ")));
            }
            _ if self.hidden > 0 => {}
            "td" | "th" => {
                // A span of no rows reaches to the end of its group.
                let rows =
                    span("rowspan").map_or(1, |rows| if rows == 0 { usize::MAX } else { rows });
                grid.start_cell(span("colspan").unwrap_or(1).clamp(1, 1000), rows, line)?;
            }
            "tr" | "caption" => grid.text.clear(),
            "img" => grid.pictured.extend([" ", attribute(element, "alt").unwrap_or_default()]),
            "sup" => {
                let mark = words(&element.text().join(""));
                match raised(&mark, &grid.text) {
                    Some(text) => grid.text += text,
                    None => self.marks.add(line, &mark),
                }
                return Ok(false);
            }
            // Only its class marks a bonus ball, so it is written out as people type it: `407 + 9`.
            _ if attribute(element, "class").is_some_and(|class| Words::of(class).has(BONUS))
                && grid.text.trim_end().ends_with(|c: char| c.is_ascii_digit()) =>
            {
                grid.text += " + ";
            }
            _ => {}
        }
        Ok(true)
    }

    fn close(&mut self, element: ElementRef) -> Result<()> {
        let name = element.value().name();
        match (name, self.open.last_mut()) {
            _ if self.hidden > 0 => {}
            ("td" | "th", Some(table)) => table.grid.end_cell(name == "td"),
            ("tr", Some(table)) => table.grid.end_row(&mut self.size)?,
            ("thead" | "tbody" | "tfoot", Some(table)) => table.grid.end_group(),
            ("caption", Some(table)) => table.caption = words(&table.grid.text),
            ("table", _) => self.end_table()?,
            _ => {}
        }
        if !INLINE.contains(&name) {
            self.write(" ");
        }
        self.has_just_closed |= self.hidden == 0;
        self.hidden = self.hidden.saturating_sub(1);
        Ok(())
    }

    fn write(&mut self, text: &str) {
        match self.open.last_mut() {
            _ if self.hidden > 0 => return,
            // One space is as good as many.
            Some(table) if text.trim().is_empty() && table.grid.text.ends_with(' ') => {}
            Some(table) => table.grid.text += if text.trim().is_empty() { " " } else { text },
            None => self.has_prose |= !text.trim().is_empty(),
        }
        self.has_just_closed = false;
    }

    /// Tables with the same header are joined, as a page may have one for each month.
    fn end_table(&mut self) -> Result<()> {
        let Some(OpenTable { grid: Grid { table, .. }, caption, hidden }) = self.open.pop() else {
            return Ok(());
        };
        self.hidden = hidden;
        let is_hidden = hidden > 0 || self.open.iter().any(|outer| outer.hidden > 0);
        let header = table.rows().take(3).find(|row| row.is_marked_header());
        let header = header.map(|row| row.cells().join("\t"));
        let mut alike = self.done.iter_mut().filter(|old| old.1.is_hidden == is_hidden);
        match (table.len(), alike.find(|old| header.is_some() && old.0 == header)) {
            (0, _) => {}
            // One row within a cell only lays out that cell's digits.
            (1, _) if !self.open.is_empty() => self.write(&table.row(0).filled().join(" ")),
            (_, Some((_, old))) => old.extend(table.rows().filter(|row| !row.is_marked_header())),
            (_, None) => {
                let name = Some(caption).filter(|caption| !caption.is_empty());
                let name = name.unwrap_or_else(|| format!("table {}", self.done.len() + 1));
                let mut sheet = Sheet::marked(name, Markup::Html, table);
                sheet.is_hidden = is_hidden;
                sheet.notes.extend(is_hidden.then(|| "read a table that the page hides".into()));
                self.done.push((header, sheet));
            }
        }
        refuse_many_sheets(self.done.len())
    }
}

/// What raised text adds to the word before it, as in `1st` and `m²`. None for a footnote's mark.
fn raised<'a>(mark: &'a str, before: &str) -> Option<&'a str> {
    let is_number = before.ends_with(|c: char| c.is_ascii_digit());
    let letters = before.chars().rev().take(3).take_while(char::is_ascii_alphabetic).count();
    let is_unit = (1..3).contains(&letters);
    match mark {
        "2" if is_unit => Some("²"),
        "3" if is_unit => Some("³"),
        "" | "®" | "™" => Some(mark),
        _ => (is_number && ORDINAL_ENDINGS.contains(&mark.to_lowercase().as_str())).then_some(mark),
    }
}
