//! What the best rows of a list are best at, and how well the rest of a row can do.
//!
//! Sum rules are taken out of the tree and become **budgets**. The other rules make a graph, where
//! the cheapest path from a state is exact, or else they are run on each partial row. A budget is then
//! priced: if a point of salary is worth so many points, a line-up under the cap can score no more
//! than the best at that price, plus the price of the whole cap. Any price gives a true bound.

use std::sync::Arc;

use itertools::Itertools;

use super::best::{Costed, Ranking};
use super::cursor::Tree;
use super::direct::DirectWalk;
use super::problem::{Form, Problem, passing};
use super::reach::{Grid, NO_SUMS, Reach, Summed};
use super::table::{TableUse, TableWalk, Tables};
use super::teams::TeamWalk;
use crate::error::Result;
use crate::generate::Ranges;
use crate::generate::rule::{Condition, Values};
use crate::progress::Progress;

/// Bounds are taken at these multiples of the prices that are best for a whole row.
const PRICES: [f64; 5] = [1.0, 0.8, 1.25, 0.5, 2.0];

/// What puts a row before another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// A lower sum.
    Sum,
    /// A sum that is nearer to this.
    Near(i64),
    /// In a split, less between the largest sum of a group and the smallest.
    Spread,
}

struct Column<T: Summed> {
    values: Values,
    extremes: T::Extremes,
}

/// The sums of some values that a row may have.
struct Budget<T: Summed> {
    column: Column<T>,
    grid: Grid,
    wanted: Ranges,
}

/// The cost times `scale`, with each budget's values at some price, and the price of all the budgets.
struct Priced<T: Summed> {
    column: Column<T>,
    scale: i64,
    allowance: i128,
}

struct Bounds<T: Summed> {
    /// The values that are sorted by, turned round if the highest sum comes first.
    own: Budget<T>,
    others: Vec<Budget<T>>,
    priced: Vec<Priced<T>>,
    /// A sum to be near, and whether the farthest come first.
    target: Option<(i64, bool)>,
}

#[derive(Clone)]
struct Sorted<T: Summed> {
    tree: T,
    bounds: Arc<Bounds<T>>,
}

impl<T: Summed> Column<T> {
    fn new(tree: &T, values: Values, is_tabled: bool) -> Self {
        Self { extremes: tree.extremes(&values, is_tabled), values }
    }

    #[inline]
    fn sum(&self, tree: &T) -> i64 {
        tree.row().iter().map(|&item| self.values[item]).sum()
    }
}

impl<T: Summed> Budget<T> {
    #[inline]
    fn reach(&self, tree: &T) -> Reach<'_> {
        let ((left, from), ends) = (tree.left_and_from(), tree.ends(&self.column.extremes));
        Reach { grid: &self.grid, sum: self.column.sum(tree), ends, left, from }
    }
}

impl<T: Summed> Priced<T> {
    /// None if the numbers would be too large, or a price is on an end that a budget does not have.
    fn new(
        tree: &T,
        bounds: &Bounds<T>,
        prices: &[f64],
        (longest, is_tabled): (usize, bool),
    ) -> Option<Self> {
        let largest = |budget: &Budget<T>| {
            budget.column.values.iter().map(|it| it.unsigned_abs()).max().unwrap_or(0) as f64
        };
        let each = || bounds.others.iter().zip(prices);
        let size = largest(&bounds.own)
            + each().map(|(it, price)| largest(it) * (price.abs() + 1.0)).sum::<f64>();
        let scale = ((1u64 << 59) as f64 / (size * longest as f64).max(1.0)).min(1e9) as i64;
        let (mut values, mut allowance) =
            (bounds.own.column.values.iter().map(|it| it * scale).collect_vec(), 0);
        for (budget, price) in each().map(|(it, price)| (it, (price * scale as f64) as i64)) {
            let (low, high) = budget.wanted.ends()?;
            let end = Some(if price > 0 { high } else { low })
                .filter(|it| price == 0 || it.unsigned_abs() < 1 << 62)?;
            allowance += i128::from(price) * i128::from(end);
            values
                .iter_mut()
                .zip(&*budget.column.values)
                .for_each(|(value, own)| *value += price * own);
        }
        (scale > 0).then(|| Self {
            column: Column::new(tree, values.into(), is_tabled),
            scale,
            allowance,
        })
    }

    /// No row from here that keeps to the budgets costs less than this many times 1 over `scale`.
    #[inline]
    fn scaled(&self, tree: &T) -> Option<i128> {
        let ends = Some(tree.ends(&self.column.extremes)).filter(|&ends| ends != NO_SUMS)?;
        Some(i128::from(self.column.sum(tree) + ends.0) - self.allowance)
    }
}

impl<T: Summed> Bounds<T> {
    /// The prices that give the highest bound for a whole row. That bound is concave in each price, so
    /// cutting its range in three finds the top.
    fn best_prices(&self, tree: &mut T, longest: usize, progress: &Progress) -> Result<Vec<f64>> {
        let span = |budget: &Budget<T>| {
            let ends = budget.column.values.iter().minmax().into_option().unwrap_or((&0, &0));
            (*ends.1 as f64 - *ends.0 as f64).max(1.0)
        };
        let mut prices = vec![0.0; self.others.len()];
        for (at, budget) in self.others.iter().enumerate().cycle().take(prices.len().min(4).pow(2))
        {
            let most = 8.0 * span(&self.own) / span(budget);
            let (low, high) = budget.wanted.ends().unwrap_or((0, 0));
            let [mut low, mut high] = [(low, -most), (high, most)]
                .map(|it| if it.0.unsigned_abs() < 1 << 62 { it.1 } else { 0.0 });
            for _ in 0..18 {
                progress.check()?;
                let thirds = [low + (high - low) / 3.0, high - (high - low) / 3.0];
                let [a, b] = thirds.map(|price| {
                    prices[at] = price;
                    let Some(priced) = Priced::new(tree, self, &prices, (longest, false)) else {
                        return f64::MIN;
                    };
                    let sizes = tree.choices();
                    let of_size = |size| {
                        let scaled = tree.enter(size).then(|| priced.scaled(tree))?;
                        tree.leave(size);
                        Some(scaled? as f64 / priced.scale as f64)
                    };
                    sizes.filter_map(of_size).fold(f64::MAX, f64::min)
                });
                if a < b { low = thirds[0] } else { high = thirds[1] }
            }
            prices[at] = (low + high) / 2.0;
        }
        Ok(prices)
    }
}

impl<T: Summed> Costed for Sorted<T> {
    fn tree(&mut self) -> &mut dyn Tree {
        &mut self.tree
    }

    fn least(&self, floor: i64) -> Option<i64> {
        let (tree, Bounds { own, others, priced, target }) = (&self.tree, &*self.bounds);
        if !others.iter().all(|budget| budget.reach(tree).meets(&budget.wanted)) {
            return None;
        }
        let (reach, wanted) = (own.reach(tree), &own.wanted);
        let above = |low: i64| reach.first(wanted, (low, i64::MAX), true);
        let below = |high: i64| reach.first(wanted, (i64::MIN, high), false);
        match *target {
            Some((target, false)) => {
                let least = floor.max(0);
                let over = above(target.saturating_add(least)).map(|sum| sum - target);
                over.into_iter()
                    .chain(below(target.saturating_sub(least)).map(|sum| target - sum))
                    .min()
            }
            Some((target, true)) => {
                let window = (target.saturating_add(floor), target.saturating_sub(floor));
                let ends = [true, false].map(|up| reach.first(wanted, window, up));
                ends.into_iter().flatten().map(|sum| -(sum - target).abs()).min()
            }
            None if tree.is_row() => above(floor),
            None => above(priced.iter().try_fold(floor, |least, priced| {
                let scaled = priced.scaled(tree)?.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
                Some(least.max(scaled / priced.scale + i64::from(scaled % priced.scale > 0)))
            })?),
        }
    }

    fn row(&self) -> Vec<usize> {
        self.tree.row().to_vec()
    }

    fn fork(&self) -> Box<dyn Costed> {
        Box::new(self.clone())
    }
}

impl Problem {
    /// Its rows from the best to the worst, or with `is_reversed` from the worst. None if the values
    /// are too large to add up.
    pub(crate) fn ranking(
        &self,
        (goal, is_reversed): (Goal, bool),
        values: &[i64],
        graph_bytes: usize,
        progress: &Progress,
    ) -> Result<Option<Ranking>> {
        let is_too_far = matches!(goal, Goal::Near(target) if target.unsigned_abs() > 1 << 60);
        if is_too_far || self.overflows(&values.iter().map(|it| it.saturating_mul(4)).collect_vec())
        {
            return Ok(None);
        } else if let Form::Split(_) = self.form {
            return Ok(Some(Ranking::new(TeamWalk::by_spread(self, values, is_reversed))));
        }
        let (mut rest, mut budgets) = (self.clone(), vec![(Values::from(values), Ranges::all())]);
        for (rule, keep) in rest.rules.extract_if(.., |rule| matches!(rule.0, Condition::Sum(..))) {
            let Condition::Sum(totals, values) = rule else { continue };
            match budgets.iter_mut().find(|budget| budget.0 == values) {
                Some(budget) => budget.1 = passing(&totals, keep).and(&budget.1),
                None => budgets.push((values, passing(&totals, keep))),
            }
        }
        if is_reversed && goal == Goal::Sum {
            budgets[0] = (values.iter().map(|value| -value).collect(), budgets[0].1.negated());
        }
        // The graph must tell apart any two items that differ in some value.
        let of_item = |item: usize| budgets.iter().map(|budget| budget.0[item]).collect_vec();
        let kinds = (0..self.items()).map(of_item).sorted().dedup().collect_vec();
        rest.values = (0..self.items())
            .map(|it| kinds.partition_point(|kind| *kind < of_item(it)) as i64)
            .collect();
        let tables = (!rest.rules.is_empty())
            .then(|| Tables::new(&rest, TableUse::Bounding, graph_bytes, progress));
        let target = if let Goal::Near(target) = goal { Some((target, is_reversed)) } else { None };
        Ok(Some(Ranking::new(match tables.transpose()?.flatten() {
            Some(tables) => self.sorted(TableWalk::new(tables), budgets, target, progress)?,
            None => {
                let tree = DirectWalk::new(&Self { values: Values::default(), ..rest }, false);
                self.sorted(tree, budgets, target, progress)?
            }
        })))
    }

    fn sorted<T: Summed>(
        &self,
        mut tree: T,
        budgets: Vec<(Values, Ranges)>,
        target: Option<(i64, bool)>,
        progress: &Progress,
    ) -> Result<Box<dyn Costed>> {
        let budget = |(at, (values, wanted)): (usize, (Values, Ranges))| {
            // Between two ends, it matters which sums there are.
            let is_picky = (at == 0 && target.is_some()) || wanted.is_bounded_twice();
            let grid = Grid::new(self, &values, is_picky);
            Budget { column: Column::new(&tree, values, true), grid, wanted }
        };
        let mut others = budgets.into_iter().enumerate().map(budget).collect_vec();
        let mut bounds = Bounds { own: others.remove(0), others, priced: Vec::new(), target };
        if target.is_none() && !bounds.others.is_empty() {
            let longest = *self.sizes.end();
            let prices = bounds.best_prices(&mut tree, longest, progress)?;
            let priced = |times: &f64| {
                let prices = prices.iter().map(|price| price * times).collect_vec();
                Priced::new(&tree, &bounds, &prices, (longest, true))
            };
            bounds.priced = PRICES.iter().filter_map(priced).collect();
        }
        Ok(Box::new(Sorted { tree, bounds: Arc::new(bounds) }))
    }
}
