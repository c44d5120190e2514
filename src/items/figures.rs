//! What is said beside a list of items: its count, its chance, what each rule removed, its sums.

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use rust_decimal::Decimal;

use super::outline::Outline;
use super::sizes::Shape;
use crate::error::Result;
use crate::generate::{BigUint, Unit};
use crate::resolver::Resolver;

/// The memory that a chart of sums may use. It gets far less if the rows do not show their sums.
const CHART_BYTES: usize = 32 << 20;
const UNASKED_CHART_BYTES: usize = 1 << 20;
/// A chart keeps at most so many bars, which the screen merges further.
const MOST_BARS: i64 = 2048;

pub(crate) struct Figures {
    /// The number of rows before rules. Here and below, a count is None if it is infinite or would
    /// take a search.
    pub(crate) of: Option<BigUint>,
    /// For each size that has rows: how many real draws give one of them, and how many draws of
    /// that size there are. No real draw mixes sizes, so there is no chance over them all.
    pub(crate) chances: Vec<(usize, (BigUint, BigUint))>,
    /// For each rule in force, the rows that it removed from what the earlier ones left.
    pub(crate) removed: Vec<Option<BigUint>>,
    pub(crate) chart: Option<SumChart>,
}

/// How many draws have each sum.
pub(crate) struct SumChart {
    pub(crate) lowest: Decimal,
    pub(crate) highest: Decimal,
    /// A bar for each equal stretch of sums. The heights are in proportion to the counts.
    pub(crate) bars: Vec<u64>,
}

impl Figures {
    pub(crate) fn new(outline: &Outline, rows: BigUint, resolver: &Resolver) -> Result<Self> {
        let rules = outline.spec.rules.len();
        let before = (0..rules).map(|rules| outline.count(rules, Unit::Rows, resolver));
        let counts = before.chain([Ok(Some(rows.clone()))]).collect::<Result<Vec<_>>>()?;
        let removed =
            counts.windows(2).map(|pair| Some(pair[0].as_ref()? - pair[1].as_ref()?)).collect();
        let of = counts[0].clone();
        let sizes = outline.sieve.sizes()?;
        let draws = |rules| outline.count_each_size(rules, Unit::Draws, resolver);
        let shares: Vec<_> = match outline.spec.has_several_sizes() {
            _ if rules == 0 => Vec::new(),
            false if !outline.sieve.has_weights() => {
                Some(rows).zip(of.clone()).into_iter().collect()
            }
            _ => draws(rules)?.into_iter().flatten().zip(draws(0)?.into_iter().flatten()).collect(),
        };
        let chances = sizes.zip(shares).filter(|(_, (kept, _))| !kept.is_zero()).collect();
        let chart = SumChart::new(outline, resolver)?;
        Ok(Self { of, chances, removed, chart })
    }
}

impl SumChart {
    /// None unless the rows have several different sums.
    fn new(outline: &Outline, resolver: &Resolver) -> Result<Option<Self>> {
        let is_wanted =
            outline.sums.is_some() || outline.items.names.len() * outline.longest <= 1000;
        let Some(Ok(amounts)) = is_wanted.then(|| outline.items.amounts()) else { return Ok(None) };
        let sieve = outline.sieve.clone().values(amounts.units.iter().copied());
        if outline.spec.shape == Shape::Split || sieve.longest().is_err() {
            return Ok(None);
        }
        // Where every row is one draw, the table of rows is the smaller.
        let (unit, mut sums) =
            (if sieve.has_weights() { Unit::Draws } else { Unit::Rows }, Vec::new());
        let budget = if outline.sums.is_some() { CHART_BYTES } else { UNASKED_CHART_BYTES };
        sieve
            .each_sum(unit, budget, resolver.progress, &mut |sum, count| sums.push((sum, count)))?;
        let [(low, _), .., (high, _)] = sums[..] else { return Ok(None) };
        let step = sums.iter().fold(0, |step: i64, (sum, _)| step.gcd(&(sum - low)));
        let stretch = step * ((high - low) / step / MOST_BARS + 1);
        let mut bars = vec![BigUint::ZERO; ((high - low) / stretch) as usize + 1];
        sums.into_iter().for_each(|(sum, count)| bars[((sum - low) / stretch) as usize] += count);
        let excess = bars.iter().map(BigUint::bits).max().unwrap_or(0).saturating_sub(32);
        let scaled = |bar: BigUint| bar.div_ceil(&(BigUint::ONE << excess)).to_u64().unwrap_or(0);
        let bars = bars.into_iter().map(scaled).collect();
        Ok(Some(Self { lowest: amounts.value(low), highest: amounts.value(high), bars }))
    }
}
