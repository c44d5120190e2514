//! From patterns, lists and filters to the numbers that they leave: union, widen, filter.

use std::any::Any;
use std::sync::Arc;

use super::boxes::{BoxForm, Boxes};
use super::files::{HistorySpec, ListedSpec};
use super::filter::{BoxTest, Condition, FilterWord};
use super::history::History;
use super::number_set::NumberSet;
use super::play::Play;
use super::spec::LotterySpec;
use crate::digits::Digits;
use crate::digits::pattern::Pattern;
use crate::error::{Result, fault};
use crate::read::numbers::NumberList;
use crate::resolver::{Cost, Resolver};
use crate::rule::{Formula, Test, Verb, Word};

/// A file of numbers, and what was read from it.
type List = (ListedSpec, Arc<NumberList>);

/// The straights that a spec leaves.
#[derive(Debug)]
pub(crate) struct Selection {
    pub(crate) digits: Digits,
    pub(super) straights: NumberSet,
    /// How many straights come before each ten numbers, and then their total. With these the rows
    /// never need listing.
    before: Vec<u32>,
    /// Each box that has a straight in the list, ascending, with how many it has.
    pub(crate) boxes: Vec<(BoxForm, usize)>,
    pub(crate) removed_by_pool: usize,
    /// How many straights each filter removed from what those before it left.
    pub(crate) removed: Vec<usize>,
}

impl Selection {
    /// Selects from a spec that has been checked, with the `lists` that [`read_lists`] gave for it.
    /// A past draw counts as a hit if a ticket that wins by `play` would have won on it.
    pub(super) fn of(
        spec: &LotterySpec,
        lists: &[List],
        play: Play,
        history: Option<&History>,
        resolver: &Resolver,
    ) -> Result<Self> {
        let (digits, typed) = (spec.digits, &spec.patterns);
        let mut lists = lists.iter().map(|(list, read)| {
            let key = (list.clone(), spec.window, spec.dates_of_lists());
            matching(key, digits, &read.patterns, resolver)
        });
        let mut straights = Arc::unwrap_or_clone(matching(typed.clone(), digits, typed, resolver)?);
        if let Some(listed) = spec.list.as_ref().and_then(|_| lists.next()) {
            straights.add(&*listed?);
        }
        widen(&mut straights, spec);
        let outside = spec.pool.complement();
        let pool = NumberSet::of_boxes(digits, &|form, _| form.count_in(outside) == 0);
        let removed_by_pool = straights.retain(&pool, true);
        let mut removed = vec![0; spec.filters.len()];
        for (filter, removed) in spec.filters.iter().zip(&mut removed).filter(|it| it.0.on) {
            let listed = filter.file.as_ref().and_then(|_| lists.next()).transpose()?;
            // Each test goes through every number.
            let work = filter.formula.tests().len() * digits.space();
            resolver.afford(Cost::Long.moment_or(work <= 2_000_000))?;
            let passed = joined(&filter.formula, digits, &|test| match &listed {
                Some(listed) if test.word.reads_a_file() => Ok(listed.clone()),
                _ => passing(test, spec, play, history, resolver),
            })?;
            *removed = straights.retain(&passed, filter.verb == Verb::Keep);
        }

        let mut before = vec![0];
        for (at, last) in straights.tens.iter().enumerate() {
            before.push(before[at] + last.len() as u32);
        }
        let boxes = Boxes::of(digits).forms.iter().copied().zip(straights.per_box());
        let boxes = boxes.filter(|&(_, listed)| listed > 0).collect();
        Ok(Self { digits, straights, before, boxes, removed_by_pool, removed })
    }

    /// How many straights there are.
    pub(crate) fn len(&self) -> usize {
        self.before[self.before.len() - 1] as usize
    }

    pub(super) fn nth(&self, rank: usize) -> usize {
        let at = self.before.partition_point(|&before| before as usize <= rank) - 1;
        let last = self.straights.tens[at].digits().nth(rank - self.before[at] as usize);
        at * 10 + last.expect("`before` counts the digits")
    }

    pub(super) fn rank(&self, number: usize) -> Option<usize> {
        let within = self.straights.tens[number / 10].digits().position(|last| last == number % 10);
        Some(self.before[number / 10] as usize + within?)
    }

    /// How many drawn numbers the boxes win on.
    pub(crate) fn covered(&self) -> usize {
        self.boxes.iter().map(|(form, _)| form.ways()).sum()
    }

    /// A number for each box or each pair that the list has, in their order, with how many tickets
    /// that win by `unit` it stands for. The straights of one box have the same prizes.
    pub(super) fn lots(&self, unit: Play) -> Vec<(usize, usize)> {
        if !unit.is_pair() {
            let count = |listed| if unit == Play::Box { 1 } else { listed };
            return self
                .boxes
                .iter()
                .map(|&(form, listed)| (form.number(), count(listed)))
                .collect();
        }
        let mut firsts = [None; 100];
        for number in self.straights.iter() {
            firsts[unit.key(self.digits, number)].get_or_insert((number, 1));
        }
        firsts.into_iter().flatten().collect()
    }
}

fn widen(numbers: &mut NumberSet, spec: &LotterySpec) {
    if spec.any_order {
        let counts = numbers.per_box();
        *numbers = NumberSet::of_boxes(spec.digits, &|_, at| counts[at] > 0);
    }
    // Spreading along one position at a time reaches every mix of steps up and down.
    for stride in spec.digits.strides().filter(|_| spec.one_off) {
        for near in [1, 9].map(|by| numbers.clone().shifted(stride, by)) {
            numbers.add(&near);
        }
    }
    if spec.mirror {
        numbers.add(&spec.digits.strides().fold(numbers.clone(), |all, at| all.shifted(at, 5)));
    }
}

/// The numbers that pass a formula, from those that pass each of its tests.
fn joined(
    formula: &Formula<FilterWord>,
    digits: Digits,
    passing: &dyn Fn(&Test<FilterWord>) -> Result<Arc<NumberSet>>,
) -> Result<Arc<NumberSet>> {
    let parts = match formula {
        Formula::Test(test) => return passing(test),
        Formula::Not(part) => std::slice::from_ref(&**part),
        Formula::All(parts) | Formula::Any(parts) => parts,
    };
    let is_any = matches!(formula, Formula::Any(_));
    let mut numbers = NumberSet::of_boxes(digits, &|_, _| !is_any);
    for part in parts {
        let passed = joined(part, digits, passing)?;
        match formula {
            Formula::Any(_) => numbers.add(&passed),
            _ => _ = numbers.retain(&passed, matches!(formula, Formula::All(_))),
        }
    }
    Ok(numbers.into())
}

/// The numbers that pass a test whose values were typed.
fn passing(
    test: &Test<FilterWord>,
    spec: &LotterySpec,
    play: Play,
    history: Option<&History>,
    resolver: &Resolver,
) -> Result<Arc<NumberSet>> {
    resolver.progress.check()?;
    let digits = spec.digits;
    let one_by_one = |passes: &dyn Fn(usize) -> bool| {
        let play = test.word.needs_a_history().then_some(play);
        let key = (test.clone(), digits, spec.history.clone(), spec.window, play);
        resolver.cached(key, Cost::Moment, || Ok(NumberSet::passing(digits, passes)))
    };
    let on_digits = |test: BoxTest, positions: Vec<usize>| match positions.len() == digits.get() {
        true => Ok(Arc::new(NumberSet::of_boxes(digits, &|form, _| test.passes(form)))),
        false => one_by_one(&test.at(&positions, digits)),
    };
    match (test.condition(digits)?, history) {
        (Condition::Patterns(patterns), _) => {
            matching(patterns.clone(), digits, &patterns, resolver)
        }
        (Condition::Digits(test, positions), _) => on_digits(test, positions),
        (_, None) => Err(fault!("there is no history")),
        (Condition::Repeat(wanted, positions), Some(history)) => {
            let latest = Boxes::of(digits).form(history.latest().unwrap_or(0));
            on_digits(BoxTest::Shared(latest, wanted), positions)
        }
        (Condition::Hits(wanted), Some(history)) => {
            one_by_one(&|number| wanted.contains(history.count(play, number) as i64))
        }
        // A number that never fell has a longer skip than any other.
        (Condition::Skip(wanted), Some(history)) => one_by_one(&|number| {
            wanted.contains(history.skip(play, number).map_or(i64::MAX, |skip| skip as i64))
        }),
    }
}

fn matching(
    key: impl Any + PartialEq + Send,
    digits: Digits,
    patterns: &[Pattern],
    resolver: &Resolver,
) -> Result<Arc<NumberSet>> {
    let cost = Cost::Long.moment_or(patterns.len() * digits.space() <= 2_000_000);
    resolver.cached((key, digits), cost, || NumberSet::of(digits, patterns, resolver.progress))
}

/// Reads the spec's own list, and then those of its filters that are on.
pub(super) fn read_lists(spec: &LotterySpec, resolver: &Resolver) -> Result<Vec<List>> {
    let (digits, mut lists) = (spec.digits, Vec::new());
    let files = spec.filters.iter().filter(|it| it.on).filter_map(|filter| filter.file.clone());
    let of_filters = files.map(|from| ListedSpec { from, digits: Some(digits) });
    for list in spec.list.clone().into_iter().chain(of_filters) {
        let mut read = list.read(resolver)?;
        if read.digits != digits {
            let found = read.digits;
            return Err(list.from.blame(fault!(
                Digits => "the patterns have {digits} digits and the list {found}: to restore lost zeros, give the length"
            )));
        } else if read.were_drawn && !spec.window.is_whole() {
            let (from, dates) = (list.from.clone(), spec.dates_of_lists());
            let history = HistorySpec { from, digits, dates, date_columns: None };
            let draws = history.draws(spec.window, true, resolver)?;
            let numbers = || Ok(NumberList::drawn_in(&draws));
            read = resolver.cached((history, spec.window), Cost::Short, numbers)?;
        }
        lists.push((list, read));
    }
    Ok(lists)
}
