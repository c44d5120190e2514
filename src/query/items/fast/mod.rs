//! Text for long lists of items, at nearly the speed of copying memory.
//!
//! A row is a head and a tail of a few items. Many heads go on with the same tails: in `choose`,
//! those that end in the same item; in `arrange`, those that have used the same items; under rules,
//! those that leave the rules in the same state. Such tails are formatted once, and a row then
//! costs two copies of a fixed width.

mod chunk;
mod head;
#[cfg(test)]
mod tests;
mod ways;

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::chunk::{Chunk, Tail, WIDEST, tail_of};
use self::head::HeadText;
use self::ways::WaysTexts;
use crate::error::Result;
use crate::generate::Situation;
use crate::items::{Amounts, Engine, Grouping, Heads, ItemRows, Items, ItemsSpec, Shape, heads_of};
use crate::query::layout::{Layout, Pieces};
use crate::query::rows::Export;
use crate::query::sink::CHUNK;
use crate::source::RowSource;

/// Beyond this many bytes, the tails that have been formatted are forgotten.
const REMEMBERED_BYTES: usize = 32 << 20;
/// The most bytes in the text of a sum.
const WIDEST_SUM: usize = 32;

/// Returns false if these rows, or this format, are more than items and sums put together.
pub(super) fn write(rows: &ItemRows, export: &mut Export) -> Result<bool> {
    let (Items { names, lists, .. }, has_sums) = (rows.items(), rows.prepared.sums.is_some());
    let ItemsSpec { ways, places, sort, shape, groups, .. } = rows.spec();
    let within_groups = (*shape == Shape::Split).then(|| rows.prepared.separator());
    // All rows of a split must have as many groups, and a spreadsheet must be able to hold the ways.
    let is_even = !has_sums
        && !matches!(groups, Grouping::Any)
        && !matches!(rows.engine, Engine::Chosen { .. });
    let are_few = !rows.draws.is_empty() && rows.draws.iter().all(|draws| draws.bits() < 49);
    let is_plain = !places
        && sort.is_none()
        && (within_groups.is_none() || is_even)
        && (!ways || (are_few && rows.prepared.width > 0));
    let layout = is_plain.then(|| {
        (export.layout)(&Pieces { names, lists, has_sums, has_ways: *ways, within_groups })
    });
    let Some(layout) = &layout.flatten() else { return Ok(false) };
    let (writer, count) = (RowWriter::new(rows, layout), export.count);
    let walk = (!export.is_sample && !ways && writer.widest <= CHUNK / 2).then(|| {
        let RowSource::Walker(mut walker) = export.source.clone() else { return None };
        let first = walker.seek(export.skip)?.to_vec();
        let longest =
            (1..=writer.longest).take_while(|&tail| writer.tail_width(tail) < WIDEST).last()?;
        Some((heads_of(rows, &first, !export.is_reversed, longest, count)?, first))
    });
    let Some((heads, first)) = walk.flatten() else {
        return writer.one_by_one(export).map(|()| true);
    };
    let mut chunk = Chunk::new(writer.widest, export.progress, export.out);
    match writer.tail_width(heads.tail) {
        ..16 => writer.by_heads::<16>(heads, &first, count, &mut chunk)?,
        16..32 => writer.by_heads::<32>(heads, &first, count, &mut chunk)?,
        _ => writer.by_heads::<WIDEST>(heads, &first, count, &mut chunk)?,
    }
    chunk.finish(&layout.join, &layout.end).map(|()| true)
}

/// Writes the first `len` items of each row of `heads` with each of `tails`, which come in the order
/// that they are written. Returns false if the rows are too wide for it.
pub(in crate::query) fn write_crossed(
    (heads, len): (RowSource, usize),
    tails: &[String],
    layout: &Layout,
    export: &mut Export,
) -> Result<bool> {
    const TAIL: usize = 16;
    let RowSource::Walker(mut heads) = heads else { return Ok(false) };
    let widest = len * layout.widest_item() + TAIL;
    if widest > CHUNK / 2 || tails.is_empty() || tails.iter().any(|tail| tail.len() >= TAIL) {
        return Ok(false);
    }
    let tails = tails.iter().map(|text| tail_of::<TAIL>(text.as_bytes())).collect::<Vec<_>>();
    let (passed, mut left) = (export.skip / tails.len(), export.count);
    let mut start = usize::try_from(export.skip % tails.len()).unwrap_or(0);
    let first = if export.is_reversed { heads.len() - 1u8 - passed } else { passed };
    let mut chunk = Chunk::new(widest, export.progress, export.out);
    let mut head = HeadText::new(layout, widest);
    heads.seek(&first);
    while let Some(row) = heads.current().filter(|_| left > 0) {
        head.set(layout, &row[..len]);
        let own = &tails[std::mem::take(&mut start)..];
        let own = &own[..left.min(own.len() as u64) as usize];
        chunk.rows(&head.bytes, head.len(), own)?;
        left -= own.len() as u64;
        if if export.is_reversed { heads.prev() } else { heads.next() }.is_none() {
            break;
        }
    }
    chunk.finish(&layout.join, &layout.end).map(|()| true)
}

/// Formats rows and their parts.
struct RowWriter<'a> {
    rows: &'a ItemRows,
    layout: &'a Layout,
    /// The values, if each row's sum is written.
    sums: Option<&'a Amounts>,
    /// The most items in a row, with the breaks between groups.
    longest: usize,
    /// The most bytes in an item with what stands before it, in a row's ending, and in a whole row.
    widest_item: usize,
    widest_ending: usize,
    widest: usize,
}

impl<'a> RowWriter<'a> {
    fn new(rows: &'a ItemRows, layout: &'a Layout) -> Self {
        let mut ending = Vec::new();
        layout.push_ending(rows.spec().size.least, &" ".repeat(WIDEST_SUM), "", &mut ending);
        let (breaks, between) = match rows.spec().shape {
            Shape::Split => (rows.prepared.width.saturating_sub(1), layout.between_groups.len()),
            _ => (0, 0),
        };
        let (longest, widest_item) =
            (rows.prepared.longest + breaks, between.max(layout.widest_item()));
        let widest = layout.open.len() + longest * widest_item + ending.len();
        let sums = rows.prepared.sums.as_ref().filter(|_| layout.before_sum.is_some());
        Self { rows, layout, sums, longest, widest_item, widest_ending: ending.len(), widest }
    }

    fn tail_width(&self, tail: usize) -> usize {
        tail * self.widest_item + self.widest_ending
    }

    /// Writes the last items of a row, and its ending. They follow `before` items that add up to
    /// `units`.
    fn push_tail(
        &self,
        (before, units): (usize, i64),
        tail: &[usize],
        ways: &str,
        out: &mut Vec<u8>,
    ) {
        // No head ends in a break, so any item can stand for its last.
        let mut last = (before > 0).then_some(0);
        for &item in tail {
            self.layout.pieces(last.replace(item), item).into_iter().for_each(|it| push(it, out));
        }
        let sum = self.sums.map(|sums| sums.value(units + sums.total(tail)).to_string());
        self.layout.push_ending(before + tail.len(), sum.as_deref().unwrap_or(""), ways, out);
    }

    /// Formats each row whole. This is for samples, wheels, very long rows, and any other list that
    /// cannot be walked by heads.
    fn one_by_one(
        &self,
        Export { source, skip, count, progress, out, .. }: &mut Export,
    ) -> Result<()> {
        let (mut bytes, mut rows) = (Vec::new(), 0);
        let mut ways = self.rows.spec().ways.then(|| WaysTexts::new(self.rows, self.layout));
        source.visit(skip, progress, &mut |row| {
            if bytes.len() >= CHUNK {
                out.write_all(&bytes)?;
                bytes.clear();
                progress.advance(std::mem::take(&mut rows))?;
            }
            push(&self.layout.open, &mut bytes);
            self.push_tail((0, 0), row, ways.as_mut().map_or("", |ways| ways.of(row)), &mut bytes);
            (rows, *count) = (rows + 1, *count - 1);
            progress.check().map(|()| if *count == 0 { Break(()) } else { Continue(()) })
        })?;
        bytes.truncate(bytes.len() - self.layout.join.len());
        push(&self.layout.end, &mut bytes);
        Ok(out.write_all(&bytes)?)
    }

    /// Writes `left` rows from the row `first`, on whose head the walk starts.
    fn by_heads<const N: usize>(
        &self,
        mut heads: Heads,
        first: &[usize],
        mut left: u64,
        chunk: &mut Chunk,
    ) -> Result<()> {
        let (mut head, mut tails) =
            (HeadText::new(self.layout, self.widest), TailTexts::<N>::new(self));
        let mut awaited = Some(first);
        while left > 0 && heads.walk.advance() {
            head.set(self.layout, heads.walk.head());
            let stretch = tails.of(&mut heads, awaited.take());
            let stretch = &stretch[..left.min(stretch.len() as u64) as usize];
            chunk.rows(&head.bytes, head.len(), stretch)?;
            left -= stretch.len() as u64;
        }
        Ok(())
    }
}

#[inline]
fn push(text: &str, out: &mut Vec<u8>) {
    // Most pieces are too short to be worth a call to memcpy.
    match *text.as_bytes() {
        [] => {}
        [a] => out.push(a),
        [a, b] => out.extend([a, b]),
        ref bytes => out.extend(bytes),
    }
}

struct TailTexts<'a, const N: usize> {
    writer: &'a RowWriter<'a>,
    all: Vec<Tail<N>>,
    /// Where the tails are for each situation, and for the head's used items, length and sum.
    known: FxHashMap<(Situation, u128, usize, i64), Range<usize>>,
    /// How many tails at the start of `all` belong to `known`. Any after them were for one head
    /// only.
    kept: usize,
    /// Each item as a tail by itself after some head, if every row has the same ending.
    singles: Vec<Tail<N>>,
    /// Room to write a tail in.
    text: Vec<u8>,
}

impl<'a, const N: usize> TailTexts<'a, N> {
    fn new(writer: &'a RowWriter) -> Self {
        let Layout { names, fields, before_sum, .. } = writer.layout;
        let is_even = before_sum.is_none() && *fields <= writer.rows.spec().size.least;
        let mut text = Vec::new();
        let single = |item| Self::to_text(writer, writer.longest, 0, &[item], &mut text);
        let singles = (0..names.len()).filter(|_| is_even).map(single).collect();
        Self { writer, all: Vec::new(), known: FxHashMap::default(), kept: 0, singles, text }
    }

    fn to_text(
        writer: &RowWriter,
        before: usize,
        units: i64,
        tail: &[usize],
        text: &mut Vec<u8>,
    ) -> Tail<N> {
        text.clear();
        writer.push_tail((before, units), tail, "", text);
        tail_of(text)
    }

    /// The tails of the walk's head, or only those from the row `first` on.
    #[inline]
    fn of(&mut self, heads: &mut Heads, mut first: Option<&[usize]>) -> &[Tail<N>] {
        if let Some(run) = heads.walk.run().filter(|_| first.is_none() && !self.singles.is_empty())
        {
            return &self.singles[run];
        }
        let (writer, head) = (self.writer, heads.walk.head());
        let (before, units) = (head.len(), writer.sums.map_or(0, |sums| sums.total(head)));
        let used = || heads.used.as_ref().map_or(Some(0), |used| used.of(head));
        let situation = heads.walk.situation().filter(|_| first.is_none());
        let key = situation.and_then(|situation| Some((situation, used()?, before, units)));
        if let Some(stretch) = key.and_then(|key| self.known.get(&key)) {
            return &self.all[stretch.clone()];
        } else if self.kept * N + self.known.len() * 128 > REMEMBERED_BYTES {
            self.known.clear();
            self.kept = 0;
        }
        let start = self.kept;
        self.all.truncate(start);
        heads.walk.each_tail(&mut |tail| {
            first.take_if(|row| row[before..] == *tail);
            match (first, tail) {
                (Some(_), _) => {}
                (None, &[item]) if before > 0 && !self.singles.is_empty() => {
                    self.all.push(self.singles[item])
                }
                (None, _) => {
                    self.all.push(Self::to_text(writer, before, units, tail, &mut self.text))
                }
            }
        });
        if let Some(key) = key {
            self.kept = self.all.len();
            self.known.insert(key, start..self.kept);
        }
        &self.all[start..]
    }
}
