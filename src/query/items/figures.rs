//! What is said beside a list of items: its count, its chance, what each rule removed, its sums.

use num_integer::Integer;
use num_traits::ToPrimitive;
use rust_decimal::Decimal;

use super::outline::Outline;
use super::sizes::Shape;
use super::spec::ItemsSpec;
use super::wheel;
use crate::error::Result;
use crate::generate::{BigUint, TABLE_BYTES, Unit};
use crate::io::ratio::{chance, one_in};
use crate::query::column::Cell;
use crate::query::report::Report;
use crate::query::resolver::{Cost, Resolver};
use crate::wheel::{MatchLine, Wheel, match_table};

/// The memory that a chart of sums may use. It gets far less if the rows do not show their sums.
const CHART_BYTES: usize = 32 << 20;
const UNASKED_CHART_BYTES: usize = 1 << 20;
/// A chart keeps at most so many bars, which the screen merges further.
const MOST_BARS: i64 = 2048;

#[derive(Default)]
pub(crate) struct Figures {
    /// The number of rows before rules. Here and below, a count is None if it is infinite or would
    /// take a search.
    pub(crate) of: Option<BigUint>,
    /// How many real draws give one of the rows, and how many draws there are in all.
    pub(crate) chance: Option<(BigUint, BigUint)>,
    /// For each rule in force, the rows that it removed from what the earlier ones left.
    pub(crate) removed: Vec<Option<BigUint>>,
    pub(crate) chart: Option<SumChart>,
    /// For a wheel, how well its best ticket does.
    pub(crate) matches: Vec<MatchLine>,
}

/// How many rows have each sum, or how many draws if the list shows those.
pub(crate) struct SumChart {
    pub(crate) lowest: Decimal,
    pub(crate) highest: Decimal,
    /// A bar for each equal stretch of sums. The heights are in proportion to the counts.
    pub(crate) bars: Vec<u64>,
}

impl Figures {
    pub(super) fn new(outline: &Outline, rows: BigUint, resolver: &Resolver) -> Result<Self> {
        let rules = outline.spec.rules.len();
        let before = (0..rules).map(|rules| outline.count(rules, Unit::Rows, resolver));
        let counts = before.chain([Ok(Some(rows.clone()))]).collect::<Result<Vec<_>>>()?;
        let removed =
            counts.windows(2).map(|pair| Some(pair[0].as_ref()? - pair[1].as_ref()?)).collect();
        let of = counts[0].clone();
        let chance = match outline.sieve.has_weights() && rules > 0 {
            true => outline.count(rules, Unit::Draws, resolver)?.zip(outline.count(
                0,
                Unit::Draws,
                resolver,
            )?),
            false => Some(rows).zip(of.clone()),
        };
        let chance = chance.filter(|(_, all)| *all != BigUint::ZERO);
        let chart = SumChart::new(outline, resolver)?;
        Ok(Self { of, chance, removed, chart, matches: Vec::new() })
    }

    pub(super) fn of_wheel(wheel: &Wheel, resolver: &Resolver) -> Result<Self> {
        let goal = wheel.terms().guarantee();
        let matches = match_table(goal, wheel.tickets(), true, resolver.progress)?;
        Ok(Self { matches, ..Self::default() })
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
        let (unit, mut sums) =
            (if outline.spec.ways { Unit::Draws } else { Unit::Rows }, Vec::new());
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

impl ItemsSpec {
    /// The rows, the rows before rules, and the chance that a real draw gives one of the rows.
    /// For a wheel it is the table of its matches.
    pub(in crate::query) fn summary(&self, resolver: &Resolver) -> Result<Report> {
        let outline = self.outline(resolver)?;
        resolver.afford(Cost::Long)?;
        if let Some(terms) = outline.terms {
            let wheel = self.wheel.wheel(terms, resolver)?;
            resolver.note([wheel::describe(terms, wheel.tickets().len())]);
            return Ok(wheel::report(Figures::of_wheel(&wheel, resolver)?.matches));
        }
        let count = |unit| outline.sieve.count_in_full(unit, TABLE_BYTES, resolver.progress);
        let rows = count(Unit::Rows)?;
        let of = match outline.spec.rules.is_empty() {
            true => Some(rows.clone()),
            false => outline.count(0, Unit::Rows, resolver)?,
        };
        let share =
            match outline.count(0, Unit::Draws, resolver)?.filter(|all| *all != BigUint::ZERO) {
                Some(all) if outline.sieve.has_weights() => Some((count(Unit::Draws)?, all)),
                all => Some(rows.clone()).zip(all),
            };
        if of.is_none() {
            resolver.note(["the rows before rules are endless, or too many to count".to_owned()]);
        }
        let mut lines = vec![format!("rows {rows}")];
        lines.extend(of.iter().map(|of| format!("of {of}")));
        if let Some((kept, all)) = &share {
            lines.extend(
                [format!("chance {}", chance(kept, all, 6))].into_iter().chain(one_in(kept, all)),
            );
        }
        let figures = vec![
            ("rows", Cell::Huge(rows)),
            ("of", of.map_or(Cell::Empty, Cell::Huge)),
            ("chance", share.map_or(Cell::Empty, |(kept, all)| Cell::Chance(kept, all))),
        ];
        Ok(Report::of_figures(figures).worded(move |_| lines.clone()))
    }
}
