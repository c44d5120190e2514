//! Drawing. Everything goes through [`Canvas`], which clips, and [`span`], which makes text safe.

pub(super) mod cards;
pub(super) mod chart;
pub(super) mod deck;
pub(super) mod grid;
pub(super) mod list;
pub(super) mod paper;
pub(super) mod picture;
pub(super) mod round;
pub(super) mod table;
pub(super) mod tiles;
pub(super) mod values;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use textwrap::WordSplitter;
use unicode_width::UnicodeWidthStr;

use self::picture::{Picture, PlacedPicture};
use super::commands::Command;
use super::jobs::{JobSlot, Jobs};
use super::theme::{ACCENT, BAD, FAINT, KEY, PLAIN, STRONG};
use super::workspace::PaneId;
use crate::io::show::{clip, visible};
use crate::preview::TableSetting;

/// What the mouse does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Click {
    /// Does what the command's key does.
    Run(Command),
    /// Lights a pane's form, or else its other side.
    Side {
        is_form: bool,
    },
    /// A column and a row of a pane's grid.
    Cell(usize, usize),
    /// Moves so many rows down a list, as the wheel does too.
    Rows(isize),
    /// Moves so many places along a list that is set as a grid.
    Along(isize),
    /// A scroll bar, which can be dragged too.
    ScrollBar,
    /// The heading of a list's column, by its place among the columns.
    Heading(usize),
    /// A line of a form, a column in it, and the command to give it.
    Line(usize, usize, Option<Command>),
    /// A form that does not fit, so that the wheel moves through it.
    LongForm,
    /// A row and a column in the grid of a range.
    Square(u8, u8),
    /// The key that names a symbol in a game.
    Symbol(char),
    /// A place in the open menu, and the rest of an overlay.
    Entry(usize),
    Overlay,
    /// A column or a setting of the table that is being opened.
    Column(usize),
    TableSetting(TableSetting),
}

/// A place that does something when it is clicked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub(super) area: Rect,
    pub(super) click: Click,
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) now: Instant,
    pub(super) hits: Vec<Hit>,
    /// How many rows of a list were drawn.
    pub(super) page: Option<usize>,
    pub(super) pictures: Vec<PlacedPicture>,
}

/// Makes any text safe for the screen: control characters become visible, and U+FE0F, which would
/// shift the row in some terminals, is removed.
pub(super) fn span(text: impl AsRef<str>, style: Style) -> Span<'static> {
    let mut text = visible(text.as_ref()).into_owned();
    text.retain(|c| c != '\u{fe0f}');
    Span::styled(text, style)
}

pub(super) fn spans_width(spans: &[Span]) -> usize {
    spans.iter().map(Span::width).sum()
}

/// The first of these wordings that fits in `width`, or else the last.
pub(super) fn first_fitting(wordings: &[String], width: usize) -> Option<&str> {
    wordings.iter().find(|text| text.width() <= width).or(wordings.last()).map(String::as_str)
}

/// What stands in for the result of a job.
pub(super) fn waiting(jobs: &Jobs, slot: JobSlot) -> &str {
    let pane = if let JobSlot::List(pane) = slot { pane } else { PaneId::Hand };
    match (jobs.fault(pane), jobs.get(slot)) {
        (Some(fault), _) => &fault.text,
        (None, Some(_)) => "Working…",
        (None, None) => "Cancelled: any key here starts it again.",
    }
}

/// `format!` pads by characters, and an emoji takes two columns.
pub(super) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// `left` and `right` at the two ends of a line, with `left` cut if need be.
pub(super) fn spread(left: Span<'static>, right: Span<'static>, width: usize) -> Line<'static> {
    let room = width.saturating_sub(right.width() + 1);
    let left = span(clip(&left.content, room), left.style);
    let gap = " ".repeat(room.saturating_sub(left.width()) + 1);
    vec![left, span(gap, PLAIN), right].into()
}

/// Takes up to `height` rows off the top of `area`.
pub(super) fn cut_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

pub(super) fn cut_bottom(area: &mut Rect, height: u16) -> Rect {
    let rest = cut_top(area, area.height.saturating_sub(height));
    std::mem::replace(area, rest)
}

pub(super) fn cut_left(area: &mut Rect, width: u16) -> Rect {
    let left = Rect { width: width.min(area.width), ..*area };
    *area = Rect { x: left.right(), width: area.width - left.width, ..*area };
    left
}

/// One row of `area`; empty if there is no such row.
pub(super) fn row_of(mut area: Rect, row: usize) -> Rect {
    cut_top(&mut area, row.min(u16::MAX.into()) as u16);
    cut_top(&mut area, 1)
}

/// Breaks at spaces, and inside a word that is wider than a line.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&visible(text), options).into_iter().map(Into::into).collect()
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, now: Instant) -> Self {
        Self { buffer, now, hits: Vec::new(), page: None, pictures: Vec::new() }
    }

    fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// One line, ending in `…` if it is cut.
    pub(super) fn line(&mut self, area: Rect, line: impl Into<Line<'static>>) {
        let (mut line, mut room) = (line.into(), usize::from(area.width));
        let overflows = line.width() > room;
        line.spans.retain_mut(|span| {
            let (kept, width) = (room > 0, span.width());
            if overflows && width >= room {
                span.content = clip(&format!("{} ", span.content), room).into_owned().into();
            }
            room = room.saturating_sub(width);
            kept
        });
        self.render(line, area);
    }

    /// Wrapped text at the top of `area`. Returns the rows that it took.
    pub(super) fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let lines = wrapped(text, area.width.into());
        for (at, (row, line)) in area.rows().zip(&lines).enumerate() {
            let more =
                if at + 1 == usize::from(area.height) && at + 1 < lines.len() { "…" } else { "" };
            self.line(row, span(format!("{}{more}", line.trim_end()), style));
        }
        lines.len().min(area.height.into()) as u16
    }

    /// Says why the list of a job has not come.
    pub(super) fn waiting(&mut self, mut area: Rect, jobs: &Jobs, slot: JobSlot) {
        let text = waiting(jobs, slot);
        match text.strip_prefix("✗ ") {
            Some(error) => self.error(area, error),
            None => self.flow(&mut area, text, PLAIN),
        }
        if let Some(job) = jobs.get(slot).filter(|job| job.progress.stage().is_some()) {
            self.flow(&mut area, &job.state(self.now), PLAIN);
            let share = job.progress.percent().unwrap_or(0) as f64 / 100.0;
            self.line(area, span(chart::gauge(share, area.width.into()), ACCENT));
        }
    }

    /// An error is in the terminal's own colour, which is the one that every theme keeps legible.
    pub(super) fn error(&mut self, area: Rect, text: &str) {
        self.paragraph(area, &format!("✗ {text}"), STRONG);
        self.restyle(Rect { width: area.width.min(1), height: area.height.min(1), ..area }, BAD);
    }

    /// Marks a line that has been drawn as one at fault. The sign stands in its panel's margin.
    pub(super) fn mark_fault(&mut self, area: Rect) {
        self.restyle(area, BAD);
        self.line(Rect { x: area.right(), width: 1, ..area }, span("✗", BAD));
    }

    /// Like [`Self::paragraph`], taking its rows off `area`.
    pub(super) fn flow(&mut self, area: &mut Rect, text: &str, style: Style) {
        let rows = self.paragraph(*area, text, style);
        cut_top(area, rows);
    }

    /// Wrapped text at the bottom of `area`, taking its rows off it.
    pub(super) fn footnote(&mut self, area: &mut Rect, text: &str, style: Style) {
        let rows = wrapped(text, area.width.into()).len().min(usize::from(area.height) / 2);
        self.paragraph(cut_bottom(area, rows as u16), text, style);
    }

    /// A faint line across `area`.
    pub(super) fn rule(&mut self, area: Rect) {
        self.line(area, span("─".repeat(area.width.into()), FAINT));
    }

    pub(super) fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(super) fn clickable(&mut self, area: Rect, click: Click) {
        self.hits.push(Hit { area, click });
    }

    /// Asks for a picture in `area`, in place of what was drawn there.
    pub(super) fn picture(&mut self, area: Rect, picture: Option<Picture>) {
        let picture = picture.filter(|_| area.width >= 6 && area.height >= 3);
        self.pictures.extend(picture.map(|picture| PlacedPicture {
            area,
            picture,
            is_covered: false,
        }));
    }

    /// Empties `area`, for the mouse too.
    pub(super) fn clear(&mut self, area: Rect) {
        self.hits.retain(|hit| !hit.area.intersects(area));
        self.render(Clear, area);
    }

    /// Copies cells that were drawn elsewhere.
    pub(super) fn paste(&mut self, area: Rect, cells: &Buffer) {
        for (place, cell) in area.positions().zip(&cells.content) {
            self.buffer.cell_mut(place).into_iter().for_each(|old| old.clone_from(cell));
        }
    }

    /// A titled border. Returns the inside, less a column at each side.
    pub(super) fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        let (border, name) = if focused { (ACCENT, KEY) } else { (FAINT, STRONG.not_dim()) };
        let title =
            span(format!(" {} ", clip(title, usize::from(area.width).saturating_sub(4))), name);
        self.render(
            Block::bordered().border_type(BorderType::Rounded).border_style(border).title(title),
            area,
        );
        area.inner(Margin::new(2, 1))
    }

    /// The panel of a pane's form, or of its other side. The one that gets the keys is lit, and the
    /// other names the key that leads to it.
    pub(super) fn side(&mut self, area: Rect, title: &str, is_form: bool, is_lit: bool) -> Rect {
        self.clickable(area, Click::Side { is_form });
        let inner = self.panel(area, title, is_lit);
        if !is_lit && title.width() + 5 <= inner.width.into() {
            let place = Rect::new(inner.right() - 4, area.y, 5, 1);
            self.line(place, span(" Tab ", ACCENT.not_dim()));
        }
        inner
    }

    /// A key and its words at the right end of `area`, where a click does the same.
    pub(super) fn offer(&mut self, area: Rect, command: Command, words: &str) {
        let key = span(format!(" {}", command.key_name()), KEY);
        let spans = vec![key, span(format!(" {words} "), Style::reset())];
        let width = (spans_width(&spans) as u16).min(area.width);
        let place = Rect { x: area.right() - width, width, ..area };
        self.line(place, spans);
        self.clickable(place, Click::Run(command));
    }

    /// Text in the bottom border of the panel around `inner`.
    pub(super) fn caption(&mut self, inner: Rect, text: &str) {
        let area = Rect { x: inner.x - 1, y: inner.bottom(), width: inner.width + 2, height: 1 };
        self.line(area, span(format!(" {text} "), Style::reset()));
    }

    /// A panel that hides what is under it, from the mouse too.
    pub(super) fn overlay(&mut self, area: Rect, title: &str) -> Rect {
        self.hits = vec![Hit { area, click: Click::Overlay }];
        self.pictures
            .iter_mut()
            .for_each(|pictures| pictures.is_covered |= pictures.area.intersects(area));
        self.render(Clear, area);
        // A wide character just outside would reach over the border.
        for y in area.top()..area.bottom() {
            if let Some(cell) = self
                .buffer
                .cell_mut((area.x.wrapping_sub(1), y))
                .filter(|cell| cell.symbol().width() > 1)
            {
                cell.reset();
            }
        }
        self.panel(area, title, true)
    }
}
