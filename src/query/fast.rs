//! Plain text for lists of items, at the speed of memory.
//!
//! A row is a head and a tail. The tails that follow one head are a stretch of the list of all
//! tails, so those are spelled once, and a row costs two fixed-width stores. Where earlier items
//! restrict later ones, as in permutations, every tail is one item and is looked up.
//!
//! Under rules the tails are not free. But two heads that leave the rules in the same state have
//! the same tails, so those are spelled once for each state.

use std::collections::HashMap;
use std::io::Write;

use num_traits::ToPrimitive;

use super::items::{Engine, ItemRows, Unruled};
use super::sink::CHUNK;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Heads};
use crate::io::strings::Strings;
use crate::progress::Progress;

/// Few enough tails to stay in the processor's cache.
const MOST_TAILS: u64 = 4096;
const WIDEST: usize = 64;
/// The most bytes of tails that are remembered for the states of rules.
const REMEMBERED_BYTES: usize = 32 << 20;

/// Up to `N - 1` bytes, with their number in the last.
type Tail<const N: usize> = [u8; N];

/// Writes `count` rows from rank `start`. Returns false, with nothing written, for a list that it
/// has no short cut for, or for rows or items that are too long.
pub(super) fn write(
    list: &ItemRows,
    start: &BigUint,
    count: u64,
    [sep, join, end]: [&str; 3],
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<bool> {
    let (names, size) = (&list.items().names, list.longest());
    let longest = names.iter().map(str::len).max().unwrap_or(0);
    let width = |tail: usize| tail * (longest + sep.len()) - sep.len() + join.len();
    if size == 0 || width(1) >= WIDEST || width(size) > CHUNK / 2 {
        return Ok(false);
    }
    let fits = |&tail: &usize| width(tail) < 16.max(width(1).next_power_of_two());
    let longer = (2..=size.min(15)).take_while(fits);
    let is_few = |tails: Option<u64>| tails.is_some_and(|tails| tails <= MOST_TAILS.min(count));
    let (tail, source) = match list.bare_engine() {
        Some(Engine::Plain(rows)) => {
            let longer = longer.take_while(|&tail| is_few(rows.walker_of(tail).len().to_u64()));
            (longer.last().filter(|_| rows.has_free_tails()).unwrap_or(1), TailSource::Free(rows))
        }
        Some(Engine::Ruled(rows)) => {
            let bound =
                |tail: usize| (names.len() as u64).checked_pow(tail as u32).map(|all| all / 3);
            let tail = longer.take_while(|&tail| is_few(bound(tail))).last().unwrap_or(1);
            let mut rows = rows.clone();
            let first = rows.seek(start).map(<[usize]>::to_vec);
            let Some((heads, first)) = rows.heads(tail).zip(first) else { return Ok(false) };
            (tail, TailSource::Ruled(heads, first))
        }
        _ => return Ok(false),
    };
    let plan = TailPlan { names, sep, join, tail, widest: width(size), start, count };
    let mut chunk = Chunk { bytes: Box::new([0; _]), at: 0, rows: 0, out, progress };
    match width(tail).max((width(size) - width(tail)).saturating_sub(1).min(WIDEST - 1)) {
        ..16 => plan.run::<16>(source, &mut chunk)?,
        16..32 => plan.run::<32>(source, &mut chunk)?,
        _ => plan.run::<WIDEST>(source, &mut chunk)?,
    }
    // The last row is still in the buffer, and ends the text instead of being joined.
    chunk.at -= join.len();
    chunk.bytes[chunk.at..][..end.len()].copy_from_slice(end.as_bytes());
    chunk.at += end.len();
    chunk.flush().map(|()| true)
}

enum TailSource<'a> {
    Free(&'a Unruled),
    /// With the first row to write.
    Ruled(Heads, Vec<usize>),
}

struct TailPlan<'a> {
    names: &'a Strings,
    sep: &'a str,
    join: &'a str,
    tail: usize,
    widest: usize,
    start: &'a BigUint,
    count: u64,
}

impl TailPlan<'_> {
    fn run<const N: usize>(&self, source: TailSource, chunk: &mut Chunk) -> Result<()> {
        let bytes = vec![0; self.widest + WIDEST];
        let head = &mut Head { plan: self, items: Vec::new(), ends: vec![0], bytes, len: 0 };
        match source {
            TailSource::Free(rows) => self.unruled::<N>(rows, head, chunk),
            TailSource::Ruled(heads, first) => self.ruled::<N>(heads, &first, head, chunk),
        }
    }

    fn ruled<const N: usize>(
        &self,
        mut heads: Heads,
        first: &[usize],
        head: &mut Head,
        chunk: &mut Chunk,
    ) -> Result<()> {
        let (mut tails, mut known) = (Vec::<Tail<N>>::new(), HashMap::new());
        let (mut left, mut awaited) = (self.count, Some(first));
        while left > 0 && heads.advance() {
            head.set(heads.head());
            let (kept, situation) = (tails.len(), heads.situation().filter(|_| awaited.is_none()));
            let stretch = situation.and_then(|situation| known.get(&situation).cloned());
            let stretch = stretch.unwrap_or_else(|| {
                heads.each_tail(&mut |tail| {
                    awaited.take_if(|row| row.ends_with(tail));
                    tails.extend(awaited.is_none().then(|| self.spelled(tail)));
                });
                kept..tails.len()
            });
            let wanted = left.min(stretch.len() as u64);
            chunk.rows(head, &tails[stretch.clone()][..wanted as usize], self.widest)?;
            left -= wanted;
            let has_room = tails.len() * N + known.len() * 64 <= REMEMBERED_BYTES;
            match situation.filter(|_| has_room && tails.len() > kept) {
                Some(situation) => _ = known.insert(situation, stretch),
                None => tails.truncate(kept),
            }
        }
        Ok(())
    }

    fn unruled<const N: usize>(
        &self,
        list: &Unruled,
        head: &mut Head,
        chunk: &mut Chunk,
    ) -> Result<()> {
        let (tails, firsts) = self.tails::<N>(list);
        let mut walker = list.walker_of(list.k);
        let Some(row) = walker.seek(self.start).map(<[usize]>::to_vec) else { return Ok(()) };
        let cut = row.len() - self.tail;
        let mut left = self.count;
        if !list.has_free_tails() {
            let mut next = walker.current();
            while let Some(row) = next.filter(|_| left > 0) {
                head.set(&row[..cut]);
                chunk.rows(head, &tails[row[cut]..=row[cut]], self.widest)?;
                left -= 1;
                next = walker.next();
            }
            return Ok(());
        }

        let mut heads = list.heads(cut, self.tail);
        heads.seek(&heads.rank(&row[..cut]).unwrap_or_default());
        let first_tail = list.walker_of(self.tail).rank(&row[cut..]);
        let mut resume = first_tail.and_then(|rank| rank.to_usize());
        let mut next = heads.current();
        while let Some(items) = next.filter(|_| left > 0) {
            head.set(items);
            let from = resume.take().unwrap_or_else(|| firsts[list.lowest_after(items)]);
            let stretch = &tails[from..];
            let stretch = &stretch[..left.min(stretch.len() as u64) as usize];
            chunk.rows(head, stretch, self.widest)?;
            left -= stretch.len() as u64;
            next = heads.next();
        }
        Ok(())
    }

    /// Every tail with its row's ending, and where those that start with each item begin.
    fn tails<const N: usize>(&self, list: &Unruled) -> (Vec<Tail<N>>, Vec<usize>) {
        let (mut pieces, mut firsts) = (Vec::new(), Vec::new());
        let mut walker = list.walker_of(self.tail);
        while let Some(row) = walker.next() {
            firsts.resize(row[0] + 1, pieces.len());
            pieces.push(self.spelled(row));
        }
        (pieces, firsts)
    }

    fn spelled<const N: usize>(&self, tail: &[usize]) -> Tail<N> {
        let (mut piece, mut len) = ([0; N], 0);
        let mut push = |part: &str| {
            for &byte in part.as_bytes() {
                piece[len] = byte;
                len += 1;
            }
        };
        for (place, &item) in tail.iter().enumerate() {
            push(if place == 0 { "" } else { self.sep });
            push(self.names.get(item));
        }
        push(self.join);
        piece[N - 1] = len as u8;
        piece
    }
}

/// The spelled start of a row. Only what changed is spelled again.
struct Head<'a> {
    plan: &'a TailPlan<'a>,
    items: Vec<usize>,
    /// Where the text ends after each number of items.
    ends: Vec<usize>,
    bytes: Vec<u8>,
    len: usize,
}

impl Head<'_> {
    #[inline]
    fn set(&mut self, items: &[usize]) {
        if self.items.len() != items.len() {
            (self.items, self.ends) = (vec![usize::MAX; items.len()], vec![0; items.len() + 1]);
            self.len = 0;
        }
        let Some(changed) = self.items.iter().zip(items).position(|(old, new)| old != new) else {
            return;
        };
        self.len = self.ends[changed];
        for (place, &item) in items.iter().enumerate().skip(changed) {
            for part in [self.plan.names.get(item), self.plan.sep] {
                // Items are mostly too short to be worth a call to memcpy.
                for &byte in part.as_bytes() {
                    self.bytes[self.len] = byte;
                    self.len += 1;
                }
            }
            (self.items[place], self.ends[place + 1]) = (item, self.len);
        }
    }
}

struct Chunk<'a> {
    /// Stores run past a row's end, into the room beyond a chunk.
    bytes: Box<[u8; CHUNK + 2 * WIDEST]>,
    at: usize,
    rows: u64,
    out: &'a mut dyn Write,
    progress: &'a Progress,
}

impl Chunk<'_> {
    fn flush(&mut self) -> Result<()> {
        self.out.write_all(&self.bytes[..std::mem::take(&mut self.at)])?;
        self.progress.advance(std::mem::take(&mut self.rows))
    }

    /// Writes `head` before each of `tails`. No row is longer than `widest`.
    #[inline]
    fn rows<const N: usize>(
        &mut self,
        head: &Head,
        mut tails: &[Tail<N>],
        widest: usize,
    ) -> Result<()> {
        while !tails.is_empty() {
            if self.at + widest >= CHUNK {
                self.flush()?;
            }
            let room = CHUNK - 1 - self.at;
            let fitting = if tails.len() * widest <= room { tails.len() } else { room / widest };
            let (now, later) = tails.split_at(fitting);
            self.at = match head.bytes.first_chunk::<N>().filter(|_| head.len <= N) {
                Some(&short) => copy(&mut self.bytes, self.at, &short, head.len, now),
                None => copy(&mut self.bytes, self.at, &head.bytes[..head.len], head.len, now),
            };
            self.rows += now.len() as u64;
            tails = later;
        }
        Ok(())
    }
}

/// The remainders change nothing, but let the compiler drop its bounds checks.
#[inline(always)]
fn copy<const N: usize>(
    bytes: &mut [u8; CHUNK + 2 * WIDEST],
    mut at: usize,
    head: &[u8],
    head_len: usize,
    tails: &[Tail<N>],
) -> usize {
    for tail in tails {
        bytes[at % CHUNK..][..head.len()].copy_from_slice(head);
        bytes[(at + head_len) % CHUNK..][..N].copy_from_slice(tail);
        at += head_len + usize::from(tail[N - 1]);
    }
    at
}
