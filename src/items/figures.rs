//! What is said beside a list of items: its count, its chance, what each rule removed, its sums.

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use rust_decimal::Decimal;

use super::prepared::Prepared;
use super::sizes::Shape;
use crate::error::Result;
use crate::generate::{BigUint, TABLE_BYTES, Unit, common_step};
use crate::resolver::Resolver;

/// The memory that a chart of sums may use. It gets far less if the rows do not show their sums.
const CHART_BYTES: usize = 32 << 20;
const UNASKED_CHART_BYTES: usize = 1 << 20;
/// A chart keeps at most so many bars, which the screen merges further.
const MOST_BARS: i64 = 2048;
/// Where no table counts the draws, those of up to so many rows are added one by one.
const MOST_WEIGHED: u32 = 100_000_000;

pub(crate) struct Figures {
    /// The number of rows that are given, which is all if no rule is. Here and below, a count is None
    /// if it is infinite or would take a search.
    pub(crate) of: Option<BigUint>,
    /// For each size that has rows: how many real draws give one of them, and how many draws of
    /// that size there are. No real draw mixes sizes, so there is no chance over them all.
    pub(crate) chances: Vec<(usize, (BigUint, BigUint))>,
    /// For each rule in force, the rows that it removed from what the earlier ones left.
    pub(crate) removed: Vec<Option<BigUint>>,
    pub(crate) chart: Option<SumChart>,
    /// If no row has an exact sum, a few words on the nearest.
    pub(crate) nearest: Option<String>,
}

/// How many draws have each sum.
pub(crate) struct SumChart {
    pub(crate) lowest: Decimal,
    pub(crate) highest: Decimal,
    /// A bar for each equal stretch of sums. The heights are in proportion to the counts.
    pub(crate) bars: Vec<u64>,
}

impl Figures {
    pub(crate) fn new(prepared: &Prepared, rows: BigUint, resolver: &Resolver) -> Result<Self> {
        let (rules, given) = (prepared.spec.rules.len(), prepared.given);
        let nearest = if rows.is_zero() { prepared.nearest(resolver)? } else { None };
        let before = (0..rules).map(|rules| prepared.count(rules, resolver));
        let counts = before.chain([Ok(Some(rows.clone()))]).collect::<Result<Vec<_>>>()?;
        let removed =
            counts.windows(2).map(|pair| Some(pair[0].as_ref()? - pair[1].as_ref()?)).collect();
        let (of, sizes) = (counts[given].clone(), prepared.problem.sizes.clone());
        let draws = |rules| prepared.count_each_size(rules, Unit::Draws, resolver);
        let shares: Vec<_> = match prepared.spec.has_several_sizes() {
            _ if rules == 0 => Vec::new(),
            false if !prepared.problem.has_weights() => Vec::from_iter(Some(rows).zip(of.clone())),
            _ => draws(rules)?
                .into_iter()
                .flatten()
                .zip(draws(given)?.into_iter().flatten())
                .collect(),
        };
        let chances = sizes.zip(shares).filter(|(_, (kept, _))| !kept.is_zero()).collect();
        let chart = SumChart::new(prepared, resolver)?;
        Ok(Self { of, chances, removed, chart, nearest })
    }
}

impl SumChart {
    /// None unless the rows have several different sums.
    fn new(prepared: &Prepared, resolver: &Resolver) -> Result<Option<Self>> {
        let is_small = prepared.items.names.len() * prepared.longest <= 1000;
        let own = (prepared.sums.is_none() && is_small)
            .then(|| prepared.items.amounts(None).ok())
            .flatten();
        let amounts = prepared.sums.as_ref().or(own.as_ref());
        let Some(amounts) = amounts.filter(|_| prepared.spec.shape != Shape::Split) else {
            return Ok(None);
        };
        let problem = &prepared.problem;
        // Where every row is one draw, the table of rows is the smaller.
        let unit = if problem.has_weights() { Unit::Draws } else { Unit::Rows };
        let budget = if prepared.sums.is_some() { CHART_BYTES } else { UNASKED_CHART_BYTES };
        let sums = problem.count_each_sum((&amounts.units, unit), budget, resolver.progress)?;
        let [(low, _), .., (high, _)] = sums[..] else { return Ok(None) };
        let step = common_step(sums.iter().map(|(sum, _)| sum - low));
        let stretch = step * ((high - low) / step / MOST_BARS + 1);
        let mut bars = vec![BigUint::ZERO; ((high - low) / stretch) as usize + 1];
        sums.into_iter().for_each(|(sum, count)| bars[((sum - low) / stretch) as usize] += count);
        let excess = bars.iter().map(BigUint::bits).max().unwrap_or(0).saturating_sub(32);
        let scaled = |bar: BigUint| bar.div_ceil(&(BigUint::ONE << excess)).to_u64().unwrap_or(0);
        let bars = bars.into_iter().map(scaled).collect();
        Ok(Some(Self { lowest: amounts.value(low), highest: amounts.value(high), bars }))
    }
}

/// The figures for the rows of one size. Each is None if it would take a search of every row.
#[derive(Clone)]
pub(crate) struct SizeFigures {
    pub(crate) size: usize,
    pub(crate) rows: BigUint,
    pub(crate) of: Option<BigUint>,
    /// The draws that pass, and all draws.
    pub(crate) share: Option<(BigUint, BigUint)>,
}

impl SizeFigures {
    pub(crate) fn all(prepared: &Prepared, resolver: &Resolver) -> Result<Vec<Self>> {
        let (problem, progress) = (&prepared.problem, resolver.progress);
        let passing = |unit| problem.count_in_full(unit, TABLE_BYTES, progress);
        let rows = passing(Unit::Rows)?;
        let is_few = rows.iter().sum::<BigUint>() <= MOST_WEIGHED.into();
        let kept = match problem.has_weights() {
            false => Some(rows.clone()),
            true if is_few => Some(passing(Unit::Draws)?),
            true => problem.count_each_size(Unit::Draws, TABLE_BYTES, progress)?,
        };
        if kept.is_none() {
            resolver.note(["the draws are too many to count, so no chance is given".to_owned()]);
        }
        let of = prepared.count_each_size(prepared.given, Unit::Rows, resolver)?;
        let all = prepared.count_each_size(prepared.given, Unit::Draws, resolver)?;
        let figures = problem.sizes.clone().zip(rows).enumerate().map(|(at, (size, rows))| {
            let [of, kept, all] = [&of, &kept, &all].map(|each| each.as_ref()?.get(at).cloned());
            Self { size, rows, of, share: kept.zip(all.filter(|all| !all.is_zero())) }
        });
        Ok(figures.collect())
    }
}
