//! A list's counts and its chance, in place of its rows.

use num_traits::Zero;

use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::io::ratio::{chance, one_in};
use crate::items::{ItemsSpec, SizeFigures};
use crate::query::column::Cell;
use crate::query::report::{Report, number_columns};
use crate::resolver::{Cost, Resolver};

impl ItemsSpec {
    /// The rows, the rows that are given, and the chance that a real draw of those gives one of the
    /// rows.
    pub(in crate::query) fn summary(&self, resolver: &Resolver) -> Result<Report> {
        let prepared = self.prepare(resolver)?;
        resolver.afford(Cost::Long)?;
        let sizes = SizeFigures::all(&prepared, resolver)?;
        let rows: BigUint = sizes.iter().map(|size| &size.rows).sum();
        let of = match prepared.spec.rules.is_empty() {
            true => Some(rows.clone()),
            false => prepared.count(prepared.given, resolver)?,
        };
        if of.is_none() {
            resolver.note(["the rows before rules are endless, or too many to count".to_owned()]);
        }
        if prepared.given > 0 && of.as_ref().is_some_and(Zero::is_zero) {
            bail!(
                "no draw passes what is given, so there is no chance to take: loosen a given rule"
            );
        }
        let mut lines = vec![format!("rows {rows}")];
        lines.extend(of.iter().map(|of| format!("of {of}")));
        if prepared.spec.has_several_sizes() && !prepared.spec.rules.is_empty() && !rows.is_zero() {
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
