//! A scrolling list that makes only the rows on the screen.

use std::sync::Arc;

use num_traits::ToPrimitive;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Canvas, cut_left, span};
use crate::generate::{BigUint, Product};
use crate::io::show::{fitted, grouped};
use crate::query::scan;
use crate::query::{Rows, Source, Walker};
use crate::tui::keys::Action;
use crate::tui::theme::{ACCENT, CURSOR, FAINT, KEY, MARK};

/// Row numbers longer than this show only their last digits.
const NUMBER_WIDTH: usize = 9;

#[derive(Clone)]
pub(crate) struct ListView {
    rows: Arc<dyn Rows>,
    /// Stands on the cursor's row.
    walker: Box<dyn Walker>,
    cursor: BigUint,
    /// The screen line that the cursor would like to be on.
    line: usize,
    /// The other end of a range.
    anchor: Option<BigUint>,
}

impl ListView {
    pub(crate) fn new(rows: Arc<dyn Rows>) -> Self {
        let mut walker = match rows.source() {
            Source::Generator(walker) => walker,
            Source::Search(_) => Box::new(Product::new(&[0])),
        };
        walker.next();
        Self { rows, walker, cursor: BigUint::ZERO, line: 0, anchor: None }
    }

    /// Shows other rows, with the cursor as near as it can stay.
    pub(crate) fn replace(&mut self, rows: Arc<dyn Rows>) {
        let old = std::mem::replace(self, Self::new(rows));
        self.seek(old.cursor);
        self.line = old.line;
    }

    pub(crate) fn rows(&self) -> &Arc<dyn Rows> {
        &self.rows
    }

    pub(crate) fn len(&self) -> &BigUint {
        self.walker.len()
    }

    pub(crate) fn current(&self) -> Option<&[usize]> {
        self.walker.current()
    }

    /// Moves to `row`, if the list has it.
    pub(crate) fn go_to_row(&mut self, row: &[usize]) {
        if let Some(rank) = self.walker.rank(row) {
            self.seek(rank);
        }
    }

    fn seek(&mut self, rank: BigUint) {
        if !self.walker.is_empty() {
            self.cursor = rank.min(self.len() - 1u32);
            self.walker.seek(&self.cursor);
        }
    }

    /// Jumps to a rank, or to the last row if there are fewer.
    pub(crate) fn go_to(&mut self, rank: BigUint, page: usize) {
        self.seek(rank);
        self.line = page / 2;
    }

    /// Returns whether it moved.
    pub(crate) fn step(&mut self, by: isize, page: usize) -> bool {
        let line = self.line_on(page);
        let mut one = || if by > 0 { self.walker.next() } else { self.walker.prev() }.is_some();
        let moved = (0..by.unsigned_abs()).take_while(|_| one()).count();
        if by > 0 {
            self.cursor += moved;
            self.line = line + moved;
        } else {
            self.cursor -= moved;
            self.line = line.saturating_sub(moved);
        }
        moved > 0
    }

    /// The cursor's line on a page, which is kept full at both ends of the list.
    fn line_on(&self, page: usize) -> usize {
        let small = |count: &BigUint| count.to_usize().unwrap_or(usize::MAX);
        let least = page.saturating_sub(small(&(self.len() - &self.cursor)));
        self.line.max(least).min(page.saturating_sub(1)).min(small(&self.cursor))
    }

    /// Returns whether a range has begun.
    pub(crate) fn toggle_range(&mut self) -> bool {
        self.anchor = self.anchor.take().xor(Some(self.cursor.clone()));
        self.anchor.is_some()
    }

    /// Makes a range of up to `rows` rows from the cursor on.
    pub(crate) fn mark(&mut self, rows: BigUint) {
        let end = (&self.cursor + rows).min(self.len().clone());
        self.anchor = (end > self.cursor).then(|| end - 1u32);
    }

    /// Returns whether there was one.
    pub(crate) fn end_range(&mut self) -> bool {
        self.anchor.take().is_some()
    }

    pub(crate) fn range(&self) -> Option<scan::Span> {
        let anchor = self.anchor.as_ref()?;
        let (first, last) = (anchor.min(&self.cursor), anchor.max(&self.cursor));
        Some(scan::Span {
            skip: first.clone(),
            limit: Some(last - first + 1u32),
            ..Default::default()
        })
    }

    /// The range, which this ends, or else the cursor's row.
    pub(crate) fn take_selection(&mut self) -> scan::Span {
        self.anchor.get_or_insert_with(|| self.cursor.clone());
        let selection = self.range().unwrap_or_default();
        self.anchor = None;
        selection
    }

    /// `row 3 of 10`, within `width` columns where it can be.
    pub(crate) fn position(&self, noun: &str, width: u16) -> String {
        if self.walker.is_empty() {
            return format!("no {noun}s");
        }
        let range = self.range().and_then(|range| range.limit);
        let range = range.map_or(String::new(), |size| format!(" · {} marked", fitted(size, 9)));
        let room = usize::from(width).saturating_sub(noun.len() + 5 + range.len());
        let row = fitted(&self.cursor + 1u32, room / 2);
        format!("{noun} {row} of {}{range}", fitted(self.len(), room.saturating_sub(row.len())))
    }

    /// The columns before a row's own text.
    pub(crate) fn gutter(&self) -> u16 {
        let digits =
            self.len().to_u32().map_or(NUMBER_WIDTH, |len| grouped(len).len().min(NUMBER_WIDTH));
        digits as u16 + if digits < 3 { 4 } else { 3 }
    }

    /// Draws the visible rows, each as `spell` gives it for the width that it has.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        focused: bool,
        mut spell: impl FnMut(&[usize], usize) -> Vec<Span<'static>>,
    ) {
        let page = usize::from(area.height);
        canvas.page = Some(page);
        let (line, range) = (self.line_on(page), self.range());
        let mut walker = self.walker.clone();
        (0..line).for_each(|_| _ = walker.prev());
        let mut rank = &self.cursor - line;
        let mut next = walker.current();
        for (at, whole) in area.rows().enumerate() {
            let Some(row) = next else { break };
            let marked = range.as_ref().is_some_and(|range| range.holds(&rank));
            let sign = if at == line {
                span("▶", KEY)
            } else {
                span(if marked { "┃" } else { " " }, MARK)
            };
            rank += 1u32;
            let mut text = whole;
            let gutter = cut_left(&mut text, self.gutter());
            let number =
                format!("{:>width$}", short_number(&rank), width = usize::from(self.gutter()) - 3);
            canvas.line(gutter, vec![sign, span(number, if marked { MARK } else { FAINT })]);
            canvas.line(text, spell(row, text.width.into()));
            if at == line && focused {
                canvas.restyle(
                    Rect { x: whole.x + 1, width: whole.width.saturating_sub(1), ..whole },
                    CURSOR,
                );
            }
            canvas.clickable(whole, Action::Scroll(at as isize - line as isize));
            next = walker.next();
        }
        self.scrollbar(canvas, area);
    }

    /// A thumb on the panel's right border. ratatui's own overflows on lists this long.
    fn scrollbar(&self, canvas: &mut Canvas, area: Rect) {
        if area.height > 0 && *self.len() > area.height.into() {
            let row =
                (&self.cursor * (area.height - 1) / (self.len() - 1u32)).to_u16().unwrap_or(0);
            canvas
                .line(Rect::new(area.right() + 1, area.y + row, 1, 1), span("█", ACCENT.not_dim()));
        }
    }
}

fn short_number(number: &BigUint) -> String {
    match number.to_u32().filter(|&number| number < 10_000_000) {
        Some(number) => grouped(number),
        None => format!("…{}", &grouped(number % 1_000_000u32 + 1_000_000u32)[2..]),
    }
}
