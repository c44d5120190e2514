//! The rows that a question about items gives, and the engine that makes them.

use std::any::Any;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::best::BestFirst;
use super::find::Finder;
use super::plain::Unruled;
use super::prepared::Prepared;
use super::search::{ItemSearch, different_rows};
use super::set::{Items, shown_width};
use super::sizes::Shape;
use super::spec::ItemsSpec;
use crate::error::Result;
use crate::generate::{BigUint, Generator, Ruled, Sifted, TABLE_BYTES, Unit};
use crate::io::show::BETWEEN_GROUPS;
use crate::progress::Progress;
use crate::resolver::{Cost, Resolver};
use crate::source::{Fetched, RowSource, Sample, held, none_holds};

/// A table of this many bytes takes some milliseconds.
const SMALL_BYTES: usize = 1 << 20;
/// A list with up to so many items in all its rows is sorted whole.
const MOST_SORTED: u32 = 100_000;

pub(crate) enum Engine {
    Plain(Unruled),
    Ruled(Ruled),
    Search(Arc<ItemSearch>),
    /// The best rows come first: all of a short list, or one by one.
    Sorted(Fetched),
    Best(Arc<BestFirst>),
    /// A few rows of a list that were chosen for some purpose, as a wheel's tickets are.
    Chosen {
        rows: Fetched,
        /// What they achieve, in a sentence.
        description: String,
        by: Arc<dyn Any + Send + Sync>,
        /// The items that were drawn, if each row is to say how many of them it has.
        drawn: Option<Vec<usize>>,
    },
}

pub(crate) struct ItemRows {
    pub(crate) prepared: Prepared,
    pub(crate) engine: Engine,
    /// If rows show their chance, the draws that are given for each size, from the smallest.
    pub(crate) draws: Vec<BigUint>,
}

impl ItemsSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<ItemRows> {
        self.prepare(resolver)?.rows(false, resolver)
    }
}

impl Prepared {
    pub(crate) fn rows(self, is_for_a_sample: bool, resolver: &Resolver) -> Result<ItemRows> {
        if self.fits_by_chance(resolver) {
            let note = "with so many amounts, very many sets fit almost any sum, so one match proves nothing";
            resolver.note([note.to_owned()]);
        }
        let engine = match self.goal {
            Some(_) => self.sorted(resolver)?,
            None => self.engine(is_for_a_sample, resolver)?,
        };
        let draws = self.spec.ways.then(|| self.count_each_size(self.given, Unit::Draws, resolver));
        let draws = draws.transpose()?.flatten().unwrap_or_default();
        Ok(ItemRows { prepared: self, engine, draws })
    }

    fn sorted(&self, resolver: &Resolver) -> Result<Engine> {
        resolver.afford(Cost::Long)?;
        let len = self.problem.count(SMALL_BYTES, resolver.progress)?;
        if len.as_ref().is_none_or(|len| len * self.longest.max(1) > MOST_SORTED.into()) {
            return Ok(Engine::Best(Arc::new(BestFirst::new(self, len, resolver.progress)?)));
        }
        let mut rows: Vec<_> = self.problem.search(SMALL_BYTES * 8, resolver.progress)?.collect();
        self.sort(&mut rows);
        Ok(Engine::Sorted(held(rows)))
    }

    fn engine(&self, is_for_a_sample: bool, resolver: &Resolver) -> Result<Engine> {
        let Self { spec, items, sieve, problem, .. } = self;
        let (ordered, repeat) = (spec.shape == Shape::Arrange, spec.repeat);
        let size = spec.size.single().filter(|_| spec.rules.is_empty());
        let unruled = size.map(|k| Unruled { items: items.clone(), k, ordered, repeat });
        if let Some(unruled) = unruled.filter(|list| list.is_practical(list.k)) {
            // Counting the rows of many equal items takes a table of long numbers.
            resolver.afford(Cost::Long.moment_or(items.counts.is_none() || items.len() <= 40))?;
            return Ok(Engine::Plain(unruled));
        }
        // A draw of teams or of a Secret Santa is found by trial long before its list is counted.
        let is_a_draw =
            spec.shape == Shape::Split || (ordered && !repeat && !problem.ignores_order());
        let is_hasty =
            is_for_a_sample && is_a_draw && !spec.rules.is_empty() && items.counts.is_none();
        let sift = |budget: usize| {
            problem.sift(if is_hasty { budget.min(SMALL_BYTES) } else { budget }, resolver.progress)
        };
        Ok(match self.within_budget(resolver, sift, |made| matches!(made, Sifted::Counted(_)))? {
            Sifted::Counted(ruled) => Engine::Ruled(ruled),
            Sifted::Uncounted(search) => {
                let note = "too large to count at once, so a search finds the rows";
                resolver.note((!is_hasty && search.len.is_none()).then(|| note.to_owned()));
                Engine::Search(Arc::new(ItemSearch::new(
                    sieve.clone(),
                    problem.clone(),
                    search,
                    is_hasty,
                )))
            }
        })
    }
}

impl ItemRows {
    /// What chose its rows, if that is of this type.
    pub(crate) fn chosen<C: Any>(&self) -> Option<&C> {
        if let Engine::Chosen { by, .. } = &self.engine { by.downcast_ref() } else { None }
    }

    /// How many of a row's items were drawn, if there is a draw.
    pub(crate) fn right(&self, row: &[usize]) -> Option<usize> {
        let Engine::Chosen { drawn: Some(drawn), .. } = &self.engine else { return None };
        Some(row.iter().filter(|item| drawn.contains(item)).count())
    }

    pub(crate) fn items(&self) -> &Items {
        &self.prepared.items
    }

    /// The spec, without the choices that have no effect.
    pub(crate) fn spec(&self) -> &ItemsSpec {
        &self.prepared.spec
    }

    /// The formula for the number of rows, without its value, if there is one.
    pub(crate) fn formula(&self) -> Option<String> {
        if let Engine::Plain(unruled) = &self.engine { Some(unruled.formula()) } else { None }
    }

    pub(crate) fn row_source(&self) -> RowSource {
        match &self.engine {
            Engine::Plain(unruled) => RowSource::Walker(unruled.walker_of(unruled.k)),
            Engine::Ruled(ruled) => RowSource::of(ruled.clone()),
            Engine::Search(search) => match search.finished.get() {
                Some(ruled) => RowSource::of(ruled.clone()),
                None => RowSource::Stream(search.clone()),
            },
            Engine::Best(best) => RowSource::Stream(best.clone()),
            Engine::Sorted(rows) | Engine::Chosen { rows, .. } => RowSource::of(rows.clone()),
        }
    }

    /// The rank of the first of some rows that is listed.
    fn rank_of_any(&self, rows: &[Vec<usize>], progress: &Progress) -> Result<Option<BigUint>> {
        let stream = match self.row_source().seeking(progress)? {
            RowSource::Walker(walker) => return Ok(rows.iter().find_map(|row| walker.rank(row))),
            RowSource::Stream(stream) => stream,
        };
        let (mut checker, mut rank) = (self.prepared.problem.search(0, progress)?, 0u64);
        let Some(wanted) = rows.iter().find(|row| checker.has(row)) else { return Ok(None) };
        stream.visit(&[], progress, &mut |row| {
            rank += 1;
            Ok(if row == wanted { Break(()) } else { Continue(()) })
        })?;
        Ok(Some((rank - 1).into()))
    }

    /// Whether a random row should be dealt, because some rows are drawn more often than others.
    pub(crate) fn has_likelier_rows(&self) -> bool {
        self.spec().shape.takes_some() && self.prepared.problem.has_weights()
    }

    /// A sample that is found by trial, if that is quicker than seeking each of its rows.
    pub(crate) fn sample_by_trial(
        &self,
        sample: Sample,
        resolver: &Resolver,
    ) -> Result<Option<Fetched>> {
        let Engine::Ruled(ruled) = &self.engine else { return Ok(None) };
        if !ruled.seeks_slowly() || *ruled.len() < BigUint::from(sample.rows) * 2u32 {
            return Ok(None);
        }
        resolver.afford(Cost::Long)?;
        let (Prepared { sieve, problem, .. }, progress) = (&self.prepared, resolver.progress);
        let Some(shape) = sieve.under_first_rules(0) else { return Ok(None) };
        Ok(different_rows(&shape, problem.search(0, progress)?, sample, progress)?.map(held))
    }

    /// How many draws give a row, and how many of its size are given.
    pub(crate) fn chance_of(&self, row: &[usize]) -> (BigUint, Option<&BigUint>) {
        let place =
            if self.spec().has_several_sizes() { row.len() - self.spec().size.least } else { 0 };
        (self.prepared.problem.ways(row), self.draws.get(place))
    }

    /// The rank of the row that is written as `text`, perhaps with `sep` between its items.
    pub(crate) fn rank(
        &self,
        text: &str,
        sep: Option<&str>,
        progress: &Progress,
    ) -> Result<BigUint> {
        Finder::new(&self.prepared).rank(text, sep, |rows| self.rank_of_any(rows, progress))
    }

    /// The rank of the next row after `from` that holds the items in `text`, if a table gives it.
    pub(crate) fn next_with(
        &self,
        text: &str,
        from: &[usize],
        forward: bool,
        resolver: &Resolver,
    ) -> Result<Option<BigUint>> {
        let part = Finder::new(&self.prepared).part(text);
        let part = part.filter(|_| {
            self.prepared.goal.is_none() && !matches!(self.engine, Engine::Chosen { .. })
        });
        let narrowed = part.map(|part| self.prepared.sieve.clone().keep(part.rule()).checked());
        let Some(Ok(narrowed)) = narrowed else { return Ok(None) };
        let Sifted::Counted(mut narrowed) = narrowed.sift(TABLE_BYTES, resolver.progress)? else {
            return Ok(None);
        };
        let (len, (before, is_one)) = (narrowed.len().clone(), narrowed.place(from));
        if narrowed.is_empty() {
            return Err(none_holds(text));
        }
        let next = if forward { before + u32::from(is_one) } else { before + &len - 1u32 };
        let row = narrowed.seek(&(next % len)).map(Vec::from);
        self.rank_of_any(row.as_slice(), resolver.progress)
    }

    /// The screen columns of the widest row's items.
    pub(crate) fn row_width(&self) -> usize {
        let (Prepared { items, width, .. }, gap) =
            (&self.prepared, self.prepared.separator().len());
        match self.spec().shape {
            Shape::Split => {
                let names: usize =
                    items.in_order().map(|it| shown_width(items.names.get(it)) + gap).sum();
                names + width.saturating_sub(1) * (BETWEEN_GROUPS.len() - gap)
                    - gap * items.len().min(1)
            }
            _ => {
                let empty = "(the empty row)".len() * usize::from(self.spec().size.least == 0);
                (width * (items.widest + gap)).saturating_sub(gap).max(empty)
            }
        }
    }
}
