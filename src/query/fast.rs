//! Plain text for lists of items, at the speed of memory.
//!
//! A row is a head and a tail. The tails that follow one head are a stretch of the list of all
//! tails, so those are spelled once, and a row costs two fixed-width stores. Where earlier items
//! restrict later ones, as in permutations, every tail is one item and is looked up.

use std::io::Write;

use num_traits::ToPrimitive;

use super::items::ItemRows;
use super::sink::CHUNK;
use crate::error::Result;
use crate::generate::BigUint;
use crate::progress::Progress;

/// Few enough tails to stay in the processor's cache.
const MOST_TAILS: u64 = 4096;
const WIDEST: usize = 64;

/// Up to `N - 1` bytes, with their number in the last.
type Tail<const N: usize> = [u8; N];

/// Writes `count` rows from rank `start`. Returns false, with nothing written, for rows or items
/// that are too long for it.
pub(super) fn write(
    list: &ItemRows,
    start: &BigUint,
    count: u64,
    [sep, join]: [&str; 2],
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<bool> {
    let longest = list.items.names.iter().map(str::len).max().unwrap_or(0);
    let width = |tail: usize| tail * (longest + sep.len()) - sep.len() + join.len();
    if list.k == 0 || width(1) >= WIDEST || width(list.k) > CHUNK / 2 {
        return Ok(false);
    }
    let worth_it = |&tail: &usize| {
        let tails = list.walker_of(tail).len().to_u64();
        width(tail) < 16.max(width(1).next_power_of_two())
            && tails.is_some_and(|tails| tails <= MOST_TAILS.min(count))
    };
    let longer = (2..=list.k.min(15)).take_while(worth_it).last().filter(|_| list.has_free_tails());
    let tail = longer.unwrap_or(1);
    let plan = TailPlan { list, sep, join, tail, widest: width(list.k), start, count };
    let mut chunk = Chunk { bytes: Box::new([0; _]), at: 0, rows: 0, out, progress };
    match width(tail).max((width(list.k) - width(tail)).saturating_sub(1).min(WIDEST - 1)) {
        ..16 => plan.run::<16>(&mut chunk)?,
        16..32 => plan.run::<32>(&mut chunk)?,
        _ => plan.run::<WIDEST>(&mut chunk)?,
    }
    // The last row is still in the buffer, and ends the line instead of being joined.
    chunk.at -= join.len();
    chunk.bytes[chunk.at] = b'\n';
    chunk.at += 1;
    chunk.flush().map(|()| true)
}

struct TailPlan<'a> {
    list: &'a ItemRows,
    sep: &'a str,
    join: &'a str,
    tail: usize,
    widest: usize,
    start: &'a BigUint,
    count: u64,
}

impl TailPlan<'_> {
    fn run<const N: usize>(&self, chunk: &mut Chunk) -> Result<()> {
        let (tails, firsts) = self.tails::<N>();
        let mut walker = self.list.walker_of(self.list.k);
        let Some(row) = walker.seek(self.start).map(<[usize]>::to_vec) else { return Ok(()) };
        let cut = row.len() - self.tail;
        let mut head = Head {
            plan: self,
            items: vec![usize::MAX; cut],
            ends: vec![0; cut + 1],
            bytes: vec![0; self.widest + WIDEST],
            len: 0,
        };
        let mut left = self.count;
        if !self.list.has_free_tails() {
            let mut next = walker.current();
            while let Some(row) = next.filter(|_| left > 0) {
                head.set(&row[..cut]);
                chunk.rows(&head, &tails[row[cut]..=row[cut]], self.widest)?;
                left -= 1;
                next = walker.next();
            }
            return Ok(());
        }

        let mut heads = self.list.heads(cut, self.tail);
        heads.seek(&heads.rank(&row[..cut]).unwrap_or_default());
        let first_tail = self.list.walker_of(self.tail).rank(&row[cut..]);
        let mut resume = first_tail.and_then(|rank| rank.to_usize());
        let mut next = heads.current();
        while let Some(items) = next.filter(|_| left > 0) {
            head.set(items);
            let from = resume.take().unwrap_or_else(|| firsts[self.list.lowest_after(items)]);
            let stretch = &tails[from..];
            let stretch = &stretch[..left.min(stretch.len() as u64) as usize];
            chunk.rows(&head, stretch, self.widest)?;
            left -= stretch.len() as u64;
            next = heads.next();
        }
        Ok(())
    }

    /// Every tail with its row's ending, and where those that start with each item begin.
    fn tails<const N: usize>(&self) -> (Vec<Tail<N>>, Vec<usize>) {
        let names = &self.list.items.names;
        let (mut pieces, mut firsts) = (Vec::new(), Vec::new());
        let mut walker = self.list.walker_of(self.tail);
        while let Some(row) = walker.next() {
            firsts.resize(row[0] + 1, pieces.len());
            let (mut piece, mut len) = ([0; N], 0);
            for (place, &item) in row.iter().enumerate() {
                for part in
                    [names.get(item), if place + 1 == row.len() { self.join } else { self.sep }]
                {
                    piece[len..len + part.len()].copy_from_slice(part.as_bytes());
                    len += part.len();
                }
            }
            piece[N - 1] = len as u8;
            pieces.push(piece);
        }
        (pieces, firsts)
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
        let Some(changed) = self.items.iter().zip(items).position(|(old, new)| old != new) else {
            return;
        };
        self.len = self.ends[changed];
        for (place, &item) in items.iter().enumerate().skip(changed) {
            for part in [self.plan.list.items.names.get(item), self.plan.sep] {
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
