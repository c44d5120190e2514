//! A list's counts and its chance, in place of its rows.

use itertools::izip;
use num_traits::Zero;

use crate::error::Result;
use crate::generate::{BigUint, TABLE_BYTES, Unit};
use crate::io::ratio::{chance, one_in};
use crate::items::{ItemsSpec, Outline};
use crate::query::column::Cell;
use crate::query::report::{Report, number_columns};
use crate::resolver::{Cost, Resolver};

/// Where no table counts the draws, those of up to so many rows are added one by one.
const MOST_WEIGHED: u32 = 100_000_000;

impl ItemsSpec {
    /// The rows, the rows before rules, and the chance that a real draw gives one of the rows.
    pub(in crate::query) fn summary(&self, resolver: &Resolver) -> Result<Report> {
        let outline = self.outline(resolver)?;
        resolver.afford(Cost::Long)?;
        let sizes = SizeFigures::all(&outline, resolver)?;
        let rows: BigUint = sizes.iter().map(|size| &size.rows).sum();
        let of = match outline.spec.rules.is_empty() {
            true => Some(rows.clone()),
            false => outline.count(0, Unit::Rows, resolver)?,
        };
        if of.is_none() {
            resolver.note(["the rows before rules are endless, or too many to count".to_owned()]);
        }
        let mut lines = vec![format!("rows {rows}")];
        lines.extend(of.iter().map(|of| format!("of {of}")));
        if outline.spec.has_several_sizes() && !outline.spec.rules.is_empty() && !rows.is_zero() {
            return Ok(by_size(lines, sizes));
        }
        // Here every size has the same chance, so the first will do.
        let share = match rows.is_zero() {
            true => Some(BigUint::ZERO).zip(of.clone().filter(|of| !of.is_zero())),
            false => sizes.into_iter().find_map(|size| size.share),
        };
        if let Some((kept, all)) = &share {
            lines.push(format!("chance {}", chance(kept, all, 6)));
            lines.extend(one_in(kept, all));
        }
        let figures = ["rows", "of", "chance"].into_iter().zip(cells(rows, of, share));
        Ok(Report::of_figures(figures.collect()).worded(move |_| lines.clone()))
    }
}

/// The figures for the rows of one size. Each is None if it would take a search of every row.
#[derive(Clone)]
struct SizeFigures {
    size: usize,
    rows: BigUint,
    of: Option<BigUint>,
    /// The draws that pass, and all draws.
    share: Option<(BigUint, BigUint)>,
}

impl SizeFigures {
    fn all(outline: &Outline, resolver: &Resolver) -> Result<Vec<Self>> {
        let (sieve, sizes) = (&outline.sieve, outline.sieve.sizes()?);
        let passing = |unit| sieve.count_in_full(unit, TABLE_BYTES, resolver.progress);
        let unruled = |unit| outline.count_each_size(0, unit, resolver).map(or_unknown);
        let rows = passing(Unit::Rows)?;
        let kept = match sieve.has_weights() {
            false => Some(rows.clone()),
            true if rows.iter().sum::<BigUint>() <= MOST_WEIGHED.into() => {
                Some(passing(Unit::Draws)?)
            }
            true => sieve.count_each_size(Unit::Draws, TABLE_BYTES, resolver.progress)?,
        };
        if kept.is_none() {
            resolver.note(["the draws are too many to count, so no chance is given".to_owned()]);
        }
        let each =
            izip!(sizes, rows, unruled(Unit::Rows)?, or_unknown(kept), unruled(Unit::Draws)?);
        let figures = each.map(|(size, rows, of, kept, all)| Self {
            size,
            rows,
            of,
            share: kept.zip(all.filter(|all| !all.is_zero())),
        });
        Ok(figures.collect())
    }
}

/// Each size's count, or None for every size.
fn or_unknown(counts: Option<Vec<BigUint>>) -> impl Iterator<Item = Option<BigUint>> {
    counts.into_iter().flatten().map(Some).chain(std::iter::repeat(None))
}

/// A row for each size that has rows. In plain text, `totals` come first.
fn by_size(totals: Vec<String>, mut sizes: Vec<SizeFigures>) -> Report {
    sizes.retain(|size| !size.rows.is_zero());
    let line = |SizeFigures { size, rows, share, .. }: &SizeFigures| {
        let Some((kept, all)) = share else { return format!("rows {rows} for size {size}") };
        let odds = one_in(kept, all).map(|odds| format!(", {odds}")).unwrap_or_default();
        format!("chance {} for size {size}{odds}", chance(kept, all, 6))
    };
    let lines: Vec<_> = sizes.iter().map(line).collect();
    let columns = number_columns(&["size", "rows", "of", "chance"]);
    let report = Report::new(columns, "\n", sizes.len(), move |at| {
        let SizeFigures { size, rows, of, share } = sizes[at].clone();
        [Cell::Huge(size.into())].into_iter().chain(cells(rows, of, share)).collect()
    });
    report
        .worded(move |at| totals.iter().filter(|_| at == 0).chain([&lines[at]]).cloned().collect())
}

fn cells(
    rows: BigUint,
    of: Option<BigUint>,
    share: Option<(BigUint, BigUint)>,
) -> [Cell<'static>; 3] {
    let share = share.map_or(Cell::Empty, |(kept, all)| Cell::Chance(kept, all));
    [Cell::Huge(rows), of.map_or(Cell::Empty, Cell::Huge), share]
}
