//! A sample of real draws, for items that have copies. A row comes as often as it would if the
//! copies were shuffled and drawn, and each draw is independent of the others.

use num_traits::Zero;

use super::prepared::Prepared;
use super::sizes::Shape;
use crate::error::{Result, bail};
use crate::generate::{BigUint, Unit};
use crate::progress::Progress;
use crate::random::Random;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, Sample, held};

/// Drawing by trial gives up after so many failures in a row.
pub(super) const MOST_MISSES: usize = 200_000;

/// Each draw has its own random numbers, so that it can be made again when it is shown.
pub(crate) fn deal(prepared: &Prepared, sample: Sample, resolver: &Resolver) -> Result<Fetched> {
    Sample::refuse_huge(sample.rows, 64)?;
    if prepared.spec.rules.is_empty() {
        return by_trial(prepared, sample, resolver);
    }
    let table = |budget| prepared.problem.draws(budget, resolver.progress);
    Ok(match prepared.within_budget(resolver, table, Option::is_some)? {
        None => by_trial(prepared, sample, resolver)?,
        Some(draws) if draws.len.is_zero() => held(Vec::new()),
        Some(draws) => Fetched::new(sample.rows, move |at| {
            draws.row(Random::stream(sample.seed, at as u64).below_big(&draws.len))
        }),
    })
}

/// Draws without regard to the rules, and keeps the draws that pass them.
pub(super) fn by_trial(
    prepared: &Prepared,
    sample: Sample,
    resolver: &Resolver,
) -> Result<Fetched> {
    let Some(pile) = Pile::new(prepared, resolver)? else { return Ok(held(Vec::new())) };
    let draw = move |number| pile.draw(&mut Random::stream(sample.seed, number));
    if prepared.spec.rules.is_empty() {
        return Ok(Fetched::new(sample.rows, move |at| draw(at as u64)));
    }
    resolver.afford(Cost::Long)?;
    resolver.progress.start(sample.rows as u64);
    let mut checker = prepared.problem.search(0, &Progress::default())?;
    let (mut numbers, mut passed) = (0.., Vec::new());
    while passed.len() < sample.rows {
        let mut tries = numbers.by_ref().take(MOST_MISSES);
        let found =
            tries.find(|&number| resolver.progress.check().is_err() || checker.has(&draw(number)));
        resolver.progress.advance(1)?;
        let Some(found) = found else {
            bail!(
                "so few draws pass the rules that none was found: loosen them, or use fewer items"
            )
        };
        passed.push(found);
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
    fn new(prepared: &Prepared, resolver: &Resolver) -> Result<Option<Self>> {
        let Some(counts) = prepared.count_each_size(0, Unit::Draws, resolver)? else {
            bail!("the draws are too many to count: use fewer items, or shorter rows")
        };
        let (mut total, mut sizes) = (BigUint::ZERO, Vec::new());
        for (size, count) in prepared.problem.sizes.clone().zip(counts) {
            total += count;
            sizes.push((size, total.clone()));
        }
        Ok((!total.is_zero()).then(|| Self {
            copies: prepared.items.in_order().collect(),
            sizes,
            repeat: prepared.spec.repeat,
            is_ordered: prepared.spec.shape == Shape::Arrange,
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
