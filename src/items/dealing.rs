//! A sample of real draws, for items that have copies. A row comes as often as it would if the
//! copies were shuffled and drawn, and each draw is independent of the others.

use num_traits::Zero;

use super::outline::Outline;
use super::sizes::Shape;
use crate::error::{Result, bail, fault};
use crate::generate::{BigUint, Unit};
use crate::random::Random;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, Sample, held};

/// Drawing by trial gives up after so many failures in a row.
pub(super) const MOST_MISSES: usize = 200_000;

/// Each draw has its own random numbers, so that it can be made again when it is shown.
pub(crate) fn deal(outline: &Outline, sample: Sample, resolver: &Resolver) -> Result<Fetched> {
    Sample::refuse_huge(sample.rows, 64)?;
    if outline.spec.rules.is_empty() {
        return by_trial(outline, sample, resolver);
    }
    let table = |budget| outline.sieve.draws(budget, resolver.progress);
    Ok(match outline.within_budget(resolver, table, Option::is_some)? {
        None => by_trial(outline, sample, resolver)?,
        Some(draws) if draws.len.is_zero() => held(Vec::new()),
        Some(draws) => Fetched::new(sample.rows, move |at| {
            draws.row(Random::stream(sample.seed, at as u64).below_big(&draws.len))
        }),
    })
}

/// Draws without regard to the rules, and keeps the draws that pass them.
pub(super) fn by_trial(outline: &Outline, sample: Sample, resolver: &Resolver) -> Result<Fetched> {
    let Some(pile) = Pile::new(outline, resolver)? else { return Ok(held(Vec::new())) };
    let draw = move |number| pile.draw(&mut Random::stream(sample.seed, number));
    if outline.spec.rules.is_empty() {
        return Ok(Fetched::new(sample.rows, move |at| draw(at as u64)));
    }
    resolver.afford(Cost::Long)?;
    resolver.progress.start(sample.rows as u64);
    let (mut checker, mut numbers, mut passed) = (outline.sieve.checker()?, 0.., Vec::new());
    while passed.len() < sample.rows {
        let mut tries = numbers.by_ref().take(MOST_MISSES);
        let found =
            tries.find(|&number| resolver.progress.check().is_err() || checker.has(&draw(number)));
        resolver.progress.advance(1)?;
        passed.push(found.ok_or_else(|| {
            fault!(
                "so few draws pass the rules that none was found: loosen them, or use fewer items"
            )
        })?);
    }
    Ok(Fetched::new(sample.rows, move |at| draw(passed[at])))
}

/// The things to draw from.
struct Pile {
    /// An item for every copy.
    copies: Vec<usize>,
    /// Each size, with the number of draws that have it or a smaller one.
    sizes: Vec<(usize, BigUint)>,
    repeat: bool,
    is_ordered: bool,
}

impl Pile {
    /// None if no draw can be made.
    fn new(outline: &Outline, resolver: &Resolver) -> Result<Option<Self>> {
        let Some(counts) = outline.count_each_size(0, Unit::Draws, resolver)? else {
            bail!("the draws are too many to count: use fewer items, or shorter rows")
        };
        let totals = counts.into_iter().scan(BigUint::ZERO, |total, count| {
            *total += count;
            Some(total.clone())
        });
        let sizes: Vec<_> = outline.sieve.sizes()?.zip(totals).collect();
        Ok(sizes.last().is_some_and(|last| !last.1.is_zero()).then(|| Self {
            copies: outline.items.in_order().collect(),
            sizes,
            repeat: outline.spec.repeat,
            is_ordered: outline.spec.shape == Shape::Arrange,
        }))
    }

    fn draw(&self, random: &mut Random) -> Vec<usize> {
        let number = random.below_big(&self.sizes[self.sizes.len() - 1].1);
        let size = self.sizes[self.sizes.partition_point(|size| size.1 <= number)].0;
        let mut left = self.copies.clone();
        let take = |_| match random.below_small(left.len()) {
            at if self.repeat => left[at],
            at => left.swap_remove(at),
        };
        let mut row: Vec<usize> = (0..size).map(take).collect();
        if !self.is_ordered {
            row.sort_unstable();
        }
        row
    }
}
