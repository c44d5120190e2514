//! A scrolling list that makes only the rows on the screen.

use std::sync::Arc;

use num_traits::ToPrimitive;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use super::{Canvas, Click, cut_left, span};
use crate::error::{Note, Result, bail};
use crate::generate::{BigUint, Product};
use crate::io::show::{fitted, grouped};
use crate::query::{Cell, List, ListSpec, Rows, Stretch};
use crate::source::Walker;
use crate::tui::theme::{ACCENT, CURSOR, FAINT, KEY, MARK};
use crate::tui::workspace::Place;

/// Row numbers longer than this show only their last digits.
const NUMBER_WIDTH: usize = 9;
pub(crate) const BARE_GUTTER: u16 = 2;
/// The least width of a list's column, and the room between two.
const NARROWEST: usize = 20;
const GAP: usize = 2;

/// The cursor itself is a [`Place`] in the workspace. This follows it, and moves it.
#[derive(Default)]
pub(crate) struct ListView {
    /// The list, and the cache's epoch when it was made.
    list: Option<(Arc<List>, u64)>,
    /// Whether it is the list that is wanted, and not one that a job is about to replace.
    is_current: bool,
    /// The list's notes that the one before it did not have.
    new_notes: Vec<Note>,
    /// The generator, on the cursor's row. It is empty if there is no list, and has only the first
    /// rows of a stream.
    walker: Box<dyn Walker>,
    /// The rank that the walker stands on, and the other end of the range that is drawn.
    cursor: BigUint,
    anchor: Option<BigUint>,
    /// The screen line that the cursor would like to be on.
    line: usize,
    /// Heavy lists that it has done with, for another thread to free.
    retired: Vec<Arc<List>>,
}

impl Default for Box<dyn Walker> {
    /// An empty list.
    fn default() -> Self {
        Box::new(Product::new(&[0]))
    }
}

impl ListView {
    fn place(&self) -> Place {
        Place::new(self.cursor.clone(), self.anchor.clone())
    }

    pub(crate) fn spec(&self) -> Option<&ListSpec> {
        self.list.as_ref().map(|list| &list.0.spec)
    }

    pub(crate) fn shows(&self, spec: &ListSpec, epoch: u64) -> bool {
        self.list.as_ref().is_some_and(|(list, made)| *made == epoch && list.spec == *spec)
    }

    /// Shows other rows, with the cursor as near as it can stay. A range of the old rows ends.
    pub(crate) fn show(&mut self, list: List, epoch: u64, place: &mut Place) {
        if *place == self.place() && self.spec() != Some(&list.spec) {
            place.anchor = None;
        }
        let old = self.list.as_ref().map_or(&[][..], |old| &old.0.notes);
        self.new_notes = list.notes.iter().filter(|note| !old.contains(note)).cloned().collect();
        self.walker = list.walker();
        self.retire();
        (self.list, self.is_current) = (Some((Arc::new(list), epoch)), true);
        self.go_to(place);
    }

    /// Shows all of a stream that has been run to its end.
    pub(crate) fn take_up_finished(&mut self, place: &mut Place) {
        if let Some((list, epoch)) = self.list.as_ref().filter(|_| self.is_current)
            && let Some(list) = list.finished()
        {
            self.show(list, *epoch, place);
        }
    }

    /// Whether it shows only the first rows of a stream.
    pub(crate) fn is_partial(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.0.source.known_len().is_none())
    }

    /// Notes that the rows are the wanted ones, and catches up with the cursor.
    pub(crate) fn confirm(&mut self, place: &mut Place) {
        self.is_current = true;
        if *place != self.place() {
            self.go_to(place);
        }
    }

    fn go_to(&mut self, place: &mut Place) {
        let Place { cursor, anchor } = place.clone();
        // A row beyond a stream's first ones is still wanted when the rest have been counted.
        let is_awaited = self.is_partial() && cursor.0 >= *self.len() && !self.walker.is_empty();
        if cursor.0 != self.cursor {
            // Some rows above the cursor help to see where it is.
            self.line = 6;
        }
        self.seek(cursor.0.clone());
        let anchor = anchor.filter(|_| !self.walker.is_empty());
        self.anchor = anchor.map(|anchor| anchor.0.min(self.len() - 1u32));
        *place = if is_awaited { Place { cursor, anchor: None } } else { self.place() };
    }

    /// Notes that the workspace was replaced, so that any range in it is for the next rows.
    pub(crate) fn forget_range(&mut self) {
        self.anchor = None;
    }

    /// Notes that other rows are on their way.
    pub(crate) fn outdate(&mut self) {
        self.is_current = false;
    }

    pub(crate) fn clear(&mut self) {
        self.retire();
        *self = Self { retired: self.take_retired(), ..Self::default() };
    }

    fn retire(&mut self) {
        self.retired.extend(self.list.take().map(|old| old.0).filter(|old| old.rows.is_heavy()));
    }

    pub(crate) fn take_retired(&mut self) -> Vec<Arc<List>> {
        std::mem::take(&mut self.retired)
    }

    pub(crate) fn take_new_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.new_notes)
    }

    /// The list, for work that must not be done on rows that are out of date.
    pub(crate) fn ready(&self) -> Result<Arc<List>> {
        match &self.list {
            Some((list, _)) if self.is_current => Ok(list.clone()),
            Some(_) => bail!("the list is still being made: try again in a moment"),
            None => bail!("there is no list here yet"),
        }
    }

    pub(crate) fn rows(&self) -> Option<&dyn Rows> {
        self.list.as_ref().map(|list| &*list.0.rows)
    }

    pub(crate) fn rows_as<R: Rows>(&self) -> Option<&R> {
        self.list.as_ref()?.0.rows_as()
    }

    /// The rows as their own type, unless a job is about to replace them.
    pub(crate) fn ready_as<R: Rows>(&self) -> Option<&R> {
        self.rows_as().filter(|_| self.is_current)
    }

    pub(crate) fn current_cells(&self) -> Vec<Cell<'_>> {
        self.rows().zip(self.current()).map_or(Vec::new(), |(rows, row)| rows.cells(row))
    }

    pub(crate) fn len(&self) -> &BigUint {
        self.walker.len()
    }

    pub(crate) fn cursor(&self) -> &BigUint {
        &self.cursor
    }

    /// A copy of the generator, on the cursor's row.
    pub(super) fn walker(&self) -> Box<dyn Walker> {
        self.walker.clone()
    }

    pub(crate) fn current(&self) -> Option<&[usize]> {
        self.walker.current()
    }

    /// Every row, of a list that is known to be short.
    pub(crate) fn all_rows(&self) -> Vec<Vec<usize>> {
        let mut walker = self.walker.clone();
        let first = walker.seek(&BigUint::ZERO).map(<[_]>::to_vec);
        std::iter::successors(first, |_| walker.next().map(<[_]>::to_vec)).collect()
    }

    /// Moves to `row`, if the list has it.
    pub(crate) fn go_to_row(&mut self, row: &[usize], place: &mut Place) {
        if let Some(rank) = self.walker.rank(row) {
            self.seek(rank);
            *place = self.place();
        }
    }

    fn seek(&mut self, rank: BigUint) {
        self.cursor =
            if self.walker.is_empty() { BigUint::ZERO } else { rank.min(self.len() - 1u32) };
        self.walker.seek(&self.cursor);
    }

    /// Jumps to `rank`, on which `walker` stands.
    pub(crate) fn land(
        &mut self,
        rank: BigUint,
        walker: Box<dyn Walker>,
        page: usize,
        place: &mut Place,
    ) {
        (self.cursor, self.walker, self.line) = (rank, walker, page / 2);
        *place = self.place();
    }

    /// Returns whether it moved.
    pub(crate) fn step(&mut self, by: isize, page: usize, place: &mut Place) -> bool {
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
        if moved > 0 {
            *place = self.place();
        }
        moved > 0
    }

    /// The cursor's line on a page, which is kept full at both ends of the list.
    fn line_on(&self, page: usize) -> usize {
        let small = |count: &BigUint| count.to_usize().unwrap_or(usize::MAX);
        let least = page.saturating_sub(small(&(self.len() - &self.cursor)));
        self.line.max(least).min(page.saturating_sub(1)).min(small(&self.cursor))
    }

    pub(crate) fn range(&self) -> Option<Stretch> {
        let anchor = self.anchor.as_ref()?;
        let (first, last) = (anchor.min(&self.cursor), anchor.max(&self.cursor));
        Some(Stretch { skip: first.clone(), limit: Some(last - first + 1u32) })
    }

    /// The range, which this ends, or else the cursor's row.
    pub(crate) fn take_selection(&self, place: &mut Place) -> Stretch {
        place.anchor = None;
        self.range().unwrap_or(Stretch { skip: self.cursor.clone(), limit: Some(BigUint::ONE) })
    }

    /// `row 3 of 10`, within `width` columns where it can be.
    pub(crate) fn position(&self, noun: &str, width: u16) -> String {
        let Some((list, _)) = self.list.as_ref().filter(|_| self.is_current) else {
            return "working…".to_owned();
        };
        if self.walker.is_empty() {
            return format!("no {noun}s{}", if self.is_partial() { " yet" } else { "" });
        }
        let range = self.range().and_then(|range| range.limit);
        let range = range.map_or(String::new(), |size| format!(" · {} marked", fitted(size, 9)));
        let order = list.spec.order;
        let sampled = if order.sample.is_some() { " · sample" } else { "" };
        let range = format!("{range}{sampled}{}", if order.reverse { " · reversed" } else { "" });
        let of = if self.is_partial() { "of at least" } else { "of" };
        let room = usize::from(width).saturating_sub(noun.len() + of.len() + 3 + range.len());
        let row = fitted(&self.cursor + 1u32, room / 2);
        format!("{noun} {row} {of} {}{range}", fitted(self.len(), room.saturating_sub(row.len())))
    }

    /// The columns before a row's own text.
    pub(crate) fn gutter(&self) -> u16 {
        let digits =
            self.len().to_u32().map_or(NUMBER_WIDTH, |len| grouped(len).len().min(NUMBER_WIDTH));
        digits as u16 + if digits < 3 { 4 } else { 3 }
    }

    /// Draws the visible rows, each as `format` gives it for the width that it has.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        focused: bool,
        format: impl FnMut(&[usize], usize) -> Vec<Span<'static>>,
    ) {
        self.draw_after(self.gutter(), canvas, &[area], focused, format);
    }

    /// Like [`Self::draw`], with a gutter of the given width. [`BARE_GUTTER`] leaves out the row
    /// numbers, which would mislead beside a column of digits. The rows run down each of the
    /// `columns` in turn.
    pub(crate) fn draw_after(
        &self,
        gutter: u16,
        canvas: &mut Canvas,
        columns: &[Rect],
        focused: bool,
        mut format: impl FnMut(&[usize], usize) -> Vec<Span<'static>>,
    ) {
        let page = columns.iter().map(|column| usize::from(column.height)).sum();
        canvas.page = Some(page);
        let (line, range) = (self.line_on(page), self.range());
        let mut walker = self.walker.clone();
        (0..line).for_each(|_| _ = walker.prev());
        let mut rank = &self.cursor - line;
        let mut next = walker.current();
        for (at, whole) in columns.iter().flat_map(|column| column.rows()).enumerate() {
            let Some(row) = next else { break };
            let marked = range.as_ref().is_some_and(|range| range.holds(&rank));
            let sign = if at == line {
                span("▶", KEY)
            } else {
                span(if marked { "┃" } else { " " }, MARK)
            };
            rank += 1u32;
            let mut text = whole;
            let number = match gutter {
                BARE_GUTTER => String::new(),
                _ => format!("{:>1$}", short_number(&rank), usize::from(gutter) - 3),
            };
            let number = span(number, if marked { MARK } else { FAINT });
            canvas.line(cut_left(&mut text, gutter), vec![sign, number]);
            canvas.line(text, format(row, text.width.into()));
            if at == line && focused {
                canvas.restyle(
                    Rect { x: whole.x + 1, width: whole.width.saturating_sub(1), ..whole },
                    CURSOR,
                );
            }
            canvas.clickable(whole, Click::Rows(at as isize - line as isize));
            next = walker.next();
        }
        columns.last().into_iter().for_each(|&last| self.scrollbar(canvas, last, page));
    }

    /// Divides `area` into as many columns of at least `width` as the rows can fill.
    pub(crate) fn columns(&self, area: Rect, width: usize) -> Vec<Rect> {
        let filled =
            self.len().to_usize().unwrap_or(usize::MAX).div_ceil(area.height.max(1).into());
        let fitting = (usize::from(area.width) + GAP) / (width.max(NARROWEST) + GAP);
        let shares = vec![Constraint::Fill(1); fitting.min(filled).max(1)];
        Layout::horizontal(shares).spacing(GAP as u16).split(area).to_vec()
    }

    /// A thumb on the panel's right border. ratatui's own overflows on lists this long.
    pub(super) fn scrollbar(&self, canvas: &mut Canvas, area: Rect, page: usize) {
        if area.height > 0 && *self.len() > page.into() {
            canvas.clickable(Rect { x: area.right(), width: 2, ..area }, Click::ScrollBar);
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
