//! Which rows of a list to visit, and in what order.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

use num_traits::ToPrimitive;

use super::{Source, Walker};
use crate::dobble::search::Goal;
use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::io::show::{counted, grouped};
use crate::progress::Progress;
use crate::random::Random;

pub(super) type Visitor<'a> = &'a mut dyn FnMut(&[usize]) -> Result<ControlFlow<()>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub(crate) skip: BigUint,
    pub(crate) limit: Option<BigUint>,
    pub(crate) reverse: bool,
    /// These ranks instead of the whole list.
    pub(crate) sample: Option<Vec<BigUint>>,
}

impl Span {
    /// Whether `rank` is between its skip and its limit.
    pub(crate) fn holds(&self, rank: &BigUint) -> bool {
        *rank >= self.skip && self.limit.as_ref().is_none_or(|size| rank - &self.skip < *size)
    }

    /// How many rows it takes from a list of `len`.
    pub(crate) fn size(&self, len: &BigUint) -> BigUint {
        let len = self.sample.as_ref().map_or_else(|| len.clone(), |ranks| ranks.len().into());
        let rest = &len - (&self.skip).min(&len);
        self.limit.iter().fold(rest, |rest, limit| rest.min(limit.clone()))
    }
}

impl Source {
    pub(crate) fn known_len(&self) -> Option<&BigUint> {
        match self {
            Self::Generator(generator) => Some(generator.len()),
            Self::Search(_) => None,
        }
    }

    pub(crate) fn count(&self, progress: &Progress) -> Result<BigUint> {
        match self {
            Self::Generator(generator) => Ok(generator.len().clone()),
            Self::Search(goal) => goal.count(progress).map(BigUint::from),
        }
    }
}

/// `wanted` different ranks below `len`, each equally likely, in the order drawn.
pub(crate) fn sample(len: &BigUint, wanted: usize, random: &mut Random) -> Result<Vec<BigUint>> {
    // The ranks are remembered, so that none comes twice.
    let most = (1 << 28) / len.bits().max(64) as usize;
    if BigUint::from(wanted) > *len {
        bail!(
            "cannot sample {} from {}: ask for at most that many",
            grouped(wanted),
            counted(len, "row")
        );
    } else if wanted > most {
        bail!("a sample of this list has a limit of {}: ask for fewer", counted(most, "row"));
    }
    let mut seen = HashSet::new();
    let draws = std::iter::repeat_with(|| random.below_big(len));
    Ok(draws.filter(|rank| seen.insert(rank.clone())).take(wanted).collect())
}

pub(super) fn visit(
    source: Source,
    span: &Span,
    progress: &Progress,
    visitor: Visitor,
) -> Result<()> {
    let mut left = span.limit.as_ref().and_then(BigUint::to_u64).unwrap_or(u64::MAX);
    if left == 0 {
        return Ok(());
    }
    let mut limited = |row: &[usize]| {
        left -= 1;
        Ok(if visitor(row)?.is_break() || left == 0 { Break(()) } else { Continue(()) })
    };
    let skip = span.skip.to_usize().unwrap_or(usize::MAX);
    match (source, &span.sample) {
        (source, Some(ranks)) => {
            let mut ranks: Vec<&BigUint> = ranks.iter().collect();
            if span.reverse {
                ranks.reverse();
            }
            pick(source, ranks.get(skip..).unwrap_or_default(), progress, &mut limited)
        }
        (Source::Generator(generator), None) => step(generator, span, &mut limited),
        (Source::Search(goal), None) => {
            let mut passed = 0;
            let mut skipping = |row: &[usize]| {
                passed += 1;
                if passed > skip { limited(row) } else { Ok(Continue(())) }
            };
            if span.reverse {
                search_backwards(goal, progress, &mut skipping)
            } else {
                goal.each_set(&[], progress, &mut skipping)
            }
        }
    }
}

fn step(mut generator: Box<dyn Walker>, span: &Span, visitor: Visitor) -> Result<()> {
    if span.skip >= *generator.len() {
        return Ok(());
    }
    let start = if span.reverse { generator.len() - 1u32 - &span.skip } else { span.skip.clone() };
    let mut next = generator.seek(&start);
    while let Some(row) = next
        && visitor(row)?.is_continue()
    {
        next = if span.reverse { generator.prev() } else { generator.next() };
    }
    Ok(())
}

fn pick(
    mut source: Source,
    ranks: &[&BigUint],
    progress: &Progress,
    visitor: Visitor,
) -> Result<()> {
    let mut found: HashMap<usize, Vec<usize>> = HashMap::new();
    if let Source::Search(goal) = source {
        found.extend(ranks.iter().filter_map(|rank| Some((rank.to_usize()?, Vec::new()))));
        let (mut rank, last) = (0, found.keys().max().copied().unwrap_or(0));
        goal.each_set(&[], progress, &mut |row| {
            found.entry(rank).and_modify(|kept| kept.extend(row));
            rank += 1;
            Ok(if rank > last { Break(()) } else { Continue(()) })
        })?;
    }
    for rank in ranks {
        let row = match &mut source {
            Source::Generator(generator) => generator.seek(rank),
            Source::Search(_) => {
                rank.to_usize().and_then(|rank| found.get(&rank)).map(Vec::as_slice)
            }
        };
        if row.map_or(Ok(Break(())), &mut *visitor)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// A search runs only forwards, so it is run once to leave marks, then a stretch at a time.
fn search_backwards(goal: Goal, progress: &Progress, visitor: Visitor) -> Result<()> {
    const STRETCH: usize = 4096;
    let (mut marks, mut sets) = (vec![Vec::new()], 0);
    goal.each_set(&[], progress, &mut |row| {
        sets += 1;
        marks.extend((sets % STRETCH == 0).then(|| row.to_vec()));
        Ok(Continue(()))
    })?;
    for mark in marks.iter().rev() {
        let mut stretch = Vec::new();
        goal.each_set(mark, progress, &mut |row| {
            stretch.push(row.to_vec());
            Ok(if stretch.len() == STRETCH { Break(()) } else { Continue(()) })
        })?;
        for row in stretch.iter().rev() {
            if visitor(row)?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
