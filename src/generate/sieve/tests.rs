//! Random mixes of shapes and rules against brute force, with a full table, a part of one and none.

mod best;
mod draws;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::boards::{Board, BoardWalk};
use super::direct::DirectWalk;
use super::kinds::Kinds;
use super::table::{TableUse, TableWalk, Tables};
use super::*;
use crate::generate::{BigUint, Figure, Generator, Ranges};
use crate::random::Random;

type Holds = Box<dyn Fn(&[usize]) -> bool>;

struct Case {
    sieve: Sieve,
    values: Vec<i64>,
    /// Every row of the shape in order, with the number of draws that give it.
    shape: Vec<(Vec<usize>, usize)>,
    rules: Vec<(Holds, bool)>,
}

impl Case {
    fn kept(&self) -> Vec<&(Vec<usize>, usize)> {
        let passes = |row: &[usize]| self.rules.iter().all(|(holds, keep)| holds(row) == *keep);
        self.shape.iter().filter(|row| passes(&row.0)).collect()
    }
}

/// Every split of `items`, as its groups.
fn partitions(items: usize) -> Vec<Vec<Vec<usize>>> {
    (0..items).fold(vec![Vec::new()], |splits, item| {
        let grown = splits.into_iter().flat_map(|groups: Vec<Vec<usize>>| {
            (0..=groups.len()).map(move |at| {
                let mut groups = groups.clone();
                groups.resize(groups.len().max(at + 1), Vec::new());
                groups[at].push(item);
                groups
            })
        });
        grown.sorted().collect()
    })
}

/// Draws real copies, and groups the draws by the row that they give.
fn shape(random: &mut Random) -> (Sieve, Vec<(Vec<usize>, usize)>) {
    let items = 1 + random.below(6);
    let is_plain = random.below(2) == 0;
    let copies = (0..items)
        .map(|_| if is_plain { 1 } else { [0, 1, 1, 2, 3][random.below(5)].min(8 - items) });
    let copies = copies.collect_vec();
    let pool = (0..items).flat_map(|item| vec![item; copies[item]]).collect_vec();
    let least = random.below(5);
    let sizes = least..=(least + random.below(2) * random.below(4)).min(4);
    let rolls = |size: usize| vec![pool.clone(); size].into_iter().multi_cartesian_product();
    let sorted = |row: Vec<usize>| row.into_iter().sorted().collect_vec();
    let each = sizes.clone();
    let (sieve, draws) = match random.below(8) {
        0 | 1 => {
            let draws = each.flat_map(|size| pool.iter().copied().combinations(size));
            (Sieve::choose(&copies, sizes), draws.collect_vec())
        }
        2 => (Sieve::choose(&copies, sizes).repeat(), each.flat_map(rolls).map(sorted).collect()),
        3 | 4 => {
            let draws = each.flat_map(|size| pool.iter().copied().permutations(size));
            (Sieve::arrange(&copies, sizes), draws.collect())
        }
        5 => (Sieve::arrange(&copies, sizes).repeat(), each.flat_map(rolls).collect()),
        6 => {
            let lists = (0..items)
                .collect_vec()
                .chunks(1 + random.below(3))
                .map(<[_]>::to_vec)
                .collect_vec();
            let real = |list: &Vec<usize>| {
                pool.iter().copied().filter(|item| list.contains(item)).collect_vec()
            };
            let sieve =
                Sieve::cross_with_copies(&lists.iter().map(Vec::len).collect_vec(), &copies);
            (sieve, lists.iter().map(real).multi_cartesian_product().collect())
        }
        _ => {
            let copies = if is_plain { vec![1; items + 1] } else { vec![2, 1, 3 - items / 3] };
            let pool = (0..copies.len()).flat_map(|item| vec![item; copies[item]]).collect_vec();
            let named = |split: Vec<Vec<usize>>| {
                let group = |group: &Vec<usize>| group.iter().map(|&at| pool[at]).collect_vec();
                split.iter().map(group).sorted().collect_vec()
            };
            let all = partitions(pool.len()).into_iter().map(named).sorted().dedup().collect_vec();
            let sizes =
                |groups: &Vec<Vec<usize>>| groups.iter().map(Vec::len).sorted().collect_vec();
            let model = sizes(&all[random.below(all.len())]);
            let groups = [Groups::Any, Groups::Count(random.below(5)), Groups::Sizes(model)];
            let groups = groups[random.below(3)].clone();
            let fitting = all.iter().filter(|split| match &groups {
                Groups::Any => true,
                Groups::Count(count) => split.len() == *count,
                Groups::Sizes(wanted) => sizes(split) == *wanted,
            });
            let rows = fitting.map(|split| (split.join(&GROUP_BREAK), 1)).collect();
            return (Sieve::split_with_copies(&copies, groups), rows);
        }
    };
    let draws = draws.into_iter().sorted_by_key(|row| (row.len(), row.clone()));
    (sieve, draws.dedup_with_count().map(|(ways, row)| (row, ways)).collect())
}

/// Some numbers from about `low` to `high`, both as a set and as a test.
fn numbers(
    random: &mut Random,
    low: i64,
    high: i64,
) -> (Ranges, impl Fn(usize, i64) -> bool + use<>) {
    let mut any = || low + random.below((high - low + 1) as usize) as i64;
    let (a, b, c) = (any(), any(), any());
    let spans =
        [vec![a..=a], vec![a.min(b)..=a.max(b)], vec![a..=i64::MAX], vec![i64::MIN..=a, b..=c]];
    let spans = spans[random.below(4)].clone();
    let test = spans.clone();
    (spans.into_iter().collect(), move |count, sum| {
        test.iter().any(|span| span.contains(&(count as i64 + sum)))
    })
}

/// A rule about a column of its own, in which some items may have no value.
fn column_rule(random: &mut Random, items: usize) -> (Rule, Holds) {
    let mut column =
        (0..items).map(|_| Some(random.below(6) as i64).filter(|&it| it != 4)).collect_vec();
    if random.below(2) == 0 {
        column.sort_unstable();
    }
    let (many, is_many) = numbers(random, 0, 3);
    let all = [vec![], vec![2], vec![3], vec![2, 2], vec![4]];
    let classes = all.into_iter().filter(|_| random.below(2) == 0).collect_vec();
    let (kind, amounts) = (random.below(4), column.iter().map(|it| it.unwrap_or(-3)).collect_vec());
    let rule = match kind {
        0 => Rule::grouped(Figure::Same(many), &column),
        1 => Rule::grouped(Figure::Run(many), &column),
        2 => Rule::grouped(Figure::Class(classes.clone()), &column),
        _ => Rule::sum(many).of_values(&amounts),
    };
    let holds = move |row: &[usize]| {
        let groups = row.iter().filter_map(|&item| column[item]).counts();
        let run = |&first: &i64| (first..).take_while(|value| groups.contains_key(value)).count();
        let sizes = groups.values().copied().sorted().rev();
        match kind {
            0 => is_many(sizes.max().unwrap_or(0), 0),
            1 => is_many(groups.keys().map(run).max().unwrap_or(0), 0),
            2 => classes.contains(&sizes.filter(|&size| size > 1).collect()),
            _ => is_many(0, row.iter().map(|&item| amounts[item]).sum()),
        }
    };
    (rule, Box::new(holds))
}

/// A rule that fits the sieve's shape, with joins up to `depth` deep.
fn joined_rule(random: &mut Random, sieve: &Sieve, depth: usize) -> (Rule, Holds) {
    let join = if depth == 0 { 3 } else { random.below(7) };
    if join < 3 {
        let parts = if join == 0 { 1 } else { 2 + random.below(2) };
        let (mut rules, holds): (Vec<_>, Vec<_>) =
            (0..parts).map(|_| joined_rule(random, sieve, depth - 1)).unzip();
        return match join {
            0 => (rules.remove(0).not(), Box::new(move |row| !holds[0](row))),
            1 => (Rule::all(rules), Box::new(move |row| holds.iter().all(|it| it(row)))),
            _ => (Rule::any(rules), Box::new(move |row| holds.iter().any(|it| it(row)))),
        };
    }
    loop {
        let (rule, holds) = match random.below(3) {
            0 => column_rule(random, sieve.0.items()),
            _ => rule(random, &sieve.0.values),
        };
        if sieve.clone().keep(rule.clone()).checked().err() == Some(SieveError::Misfit) {
            continue;
        }
        return match (&sieve.0.form, &rule.0) {
            (Form::Split(_), Condition::Together(_)) => (rule, holds),
            (Form::Split(_), _) => (
                Rule(Condition::Every(rule.0.into())),
                Box::new(move |row| row.split(|&item| item == GROUP_BREAK).all(&holds)),
            ),
            _ => (rule, holds),
        };
    }
}

fn rule(random: &mut Random, values: &[i64]) -> (Rule, Holds) {
    let values = values.to_vec();
    let some = (0..1 + random.below(3)).map(|_| random.below(values.len())).collect_vec();
    let (a, b, at) = (some[0], random.below(values.len()), random.below(4));
    let (many, is_many) = numbers(random, 0, 3);
    match random.below(11) {
        0 | 1 => {
            let (totals, is_total) = numbers(random, -4, 14);
            (
                Rule::sum(totals),
                Box::new(move |row| is_total(0, row.iter().map(|&item| values[item]).sum())),
            )
        }
        2 => (
            Rule::gap(many),
            Box::new(move |row| {
                row.iter()
                    .map(|&item| values[item])
                    .sorted()
                    .tuple_windows()
                    .all(|(a, b)| is_many(0, b - a))
            }),
        ),
        3 => (
            Rule::has(some.clone()),
            Box::new(move |row| {
                some.iter()
                    .counts()
                    .iter()
                    .all(|(item, &times)| row.iter().filter(|held| held == item).count() >= times)
            }),
        ),
        4 => (
            Rule::count(many, some.clone()),
            Box::new(move |row| is_many(row.iter().filter(|item| some.contains(item)).count(), 0)),
        ),
        5 => {
            let positions = [at, b.min(at + 1)];
            (
                Rule::at_any(positions, some.clone()),
                Box::new(move |row| {
                    positions.iter().any(|&at| row.get(at).is_some_and(|item| some.contains(item)))
                }),
            )
        }
        6 => {
            let original = if at > 0 { (0..values.len()).collect() } else { some };
            (
                Rule::fixed(many, original.clone()),
                Box::new(move |row| {
                    is_many(row.iter().zip(&original).filter(|(a, b)| a == b).count(), 0)
                }),
            )
        }
        7 => (
            Rule::next(a, b),
            Box::new(move |row| row.windows(2).any(|pair| pair == [a, b] || pair == [b, a])),
        ),
        8 => (
            Rule::before(a, b),
            Box::new(move |row| {
                let first = |item| row.iter().position(|&held| held == item);
                first(a).zip(first(b)).is_some_and(|(a, b)| a < b)
            }),
        ),
        9 => {
            let groups = values.iter().map(|value| value.rem_euclid(3)).collect_vec();
            (
                Rule::fixed_by_group(many, (0..values.len()).collect(), &groups),
                Box::new(move |row| {
                    is_many(row.iter().zip(&groups).filter(|(a, b)| groups[**a] == **b).count(), 0)
                }),
            )
        }
        _ => {
            let some = [some, vec![b]].concat();
            (
                Rule::together(some.clone()),
                Box::new(move |row| {
                    row.split(|&item| item == GROUP_BREAK)
                        .any(|group| some.iter().all(|item| group.contains(item)))
                }),
            )
        }
    }
}

fn case(seed: u64) -> Case {
    let random = &mut Random::new(seed);
    let (sieve, shape) = shape(random);
    let mut values = (0..sieve.0.items()).map(|_| random.below(9) as i64 - 2).collect_vec();
    match random.below(3) {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by_key(|value| -value),
        _ => {}
    }
    let (mut sieve, mut rules) = (sieve.values(values.clone()), Vec::new());
    for _ in 0..random.below(4) {
        let depth = random.below(3);
        let ((rule, holds), keep) = (joined_rule(random, &sieve, depth), random.below(2) == 0);
        sieve = if keep { sieve.keep(rule) } else { sieve.drop(rule) };
        rules.push((holds, keep));
    }
    Case { sieve, values, shape, rules }
}

fn agrees(mut generator: Ruled, case: &Case, expected: &[Vec<usize>]) {
    assert_eq!(*generator.len(), expected.len().into());
    assert_eq!(generator.clone().into_iter().collect_vec(), expected);
    for (rank, row) in expected.iter().enumerate().rev() {
        assert_eq!(generator.seek(&rank.into()), Some(&row[..]));
    }
    assert_eq!(generator.prev(), None);
    generator.seek(&expected.len().saturating_sub(1).into());
    assert_eq!(generator.next(), None);
    for row in expected.iter().rev().skip(1) {
        assert_eq!(generator.prev(), Some(&row[..]));
    }
    let (mut before, longest) = (0, *case.sieve.checked().unwrap().sizes.end());
    for (row, _) in &case.shape {
        let is_listed = expected.get(before) == Some(row);
        assert_eq!(generator.rank(row), is_listed.then(|| before.into()));
        if row.len() <= longest || row.contains(&GROUP_BREAK) {
            assert_eq!(generator.place(row).0, before.into());
        }
        before += usize::from(is_listed);
    }
    for stranger in [&[usize::MAX][..], &[0, usize::MAX - 1], &[9, 9], &[1, 0], &[0; 9]] {
        let place = expected.iter().position(|row| row == stranger);
        assert_eq!(generator.rank(stranger), place.map(BigUint::from));
    }
}

#[test]
fn random_mixes_agree_with_brute_force() {
    let (progress, mut filled, mut searched, mut by_kinds) = (&Progress::default(), 0, 0, 0);
    for seed in 0..4000 {
        let case = case(seed);
        println!("seed {seed}: {:?}", case.sieve);
        let problem = case.sieve.checked().unwrap();
        let kept = case.kept();
        let expected = kept.iter().map(|row| row.0.clone()).collect_vec();
        let draws: usize = kept.iter().map(|row| row.1).sum();
        filled += usize::from(!expected.is_empty() && expected.len() < case.shape.len());

        for budget in [0, TABLE_BYTES] {
            let generator = match problem.sift(budget, progress).unwrap() {
                Sifted::Counted(generator) => generator,
                Sifted::Uncounted(search) => {
                    assert_eq!(search.clone().collect_vec(), expected);
                    searched += 1;
                    search.finish(progress).unwrap()
                }
            };
            agrees(generator, &case, &expected);
            for unit in [Unit::Rows, Unit::Draws] {
                let mut counts = vec![BigUint::ZERO; problem.sizes.clone().count()];
                for (row, ways) in &kept {
                    let size = row.iter().filter(|&&item| item != GROUP_BREAK).count();
                    counts[size - problem.sizes.start()] +=
                        if unit == Unit::Rows { 1 } else { *ways };
                }
                assert_eq!(problem.count_in_full(unit, budget, progress).unwrap(), counts);
            }
        }
        if let Some(kinds) = Kinds::new(&problem, Unit::Rows, false) {
            let generator = problem.by_kinds(kinds, TABLE_BYTES, progress).unwrap();
            agrees(generator.unwrap(), &case, &expected);
            by_kinds += 1;
        }
        case.shape.iter().for_each(|(row, ways)| assert_eq!(problem.ways(row), (*ways).into()));
        if !matches!(problem.form, Form::Split(_)) {
            let tables = Tables::new(&problem, TableUse::Listing, TABLE_BYTES, progress);
            let part = tables.unwrap().unwrap().cut_short(1 + seed as usize % 10);
            let search = Search::new(TableWalk::new(part));
            agrees(search.finish(progress).unwrap(), &case, &expected);

            let prepared = Search::new(DirectWalk::new(&problem, true));
            assert_eq!(prepared.collect_vec(), expected);

            let table = problem.draws(TABLE_BYTES, progress).unwrap().unwrap();
            let drawn = (0..draws).map(|number| table.row(number.into())).counts();
            assert_eq!(table.len, draws.into());
            assert_eq!(drawn, kept.iter().map(|&row| row.clone()).collect());

            let mut sums = BTreeMap::<i64, BigUint>::new();
            for (row, ways) in kept {
                *sums.entry(row.iter().map(|&item| case.values[item]).sum()).or_default() += *ways;
            }
            let found =
                problem.count_each_sum((&case.values, Unit::Draws), TABLE_BYTES, progress).unwrap();
            assert_eq!(found, sums.into_iter().collect_vec());
        }
    }
    assert!(filled > 600 && searched > 2000 && by_kinds > 600, "{filled} {searched} {by_kinds}");
}

/// Long dead stretches lie between these rows, so stepping must go by the checkpoints.
#[test]
fn a_search_that_meets_the_table_in_the_middle_agrees_with_brute_force() {
    let (random, progress) = (&mut Random::new(1), &Progress::default());
    let values = (0..18).map(|_| random.below(5000) as i64).collect_vec();
    let total = values.iter().sum::<i64>() / 2;
    let sieve = Sieve::choose(&[1; 18], 0..=usize::MAX).values(values.clone());
    let sieve = sieve.keep(Rule::sum(total..=total + 3));
    let sum = |row: &Vec<usize>| row.iter().map(|&item| values[item]).sum::<i64>();
    let expected =
        (0..18).powerset().filter(|row| (total..=total + 3).contains(&sum(row))).collect_vec();
    let Sifted::Uncounted(search) = sieve.checked().unwrap().sift(60_000, progress).unwrap() else {
        panic!("it fits")
    };
    assert!(search.is_short && expected.len() > 20);
    let shape = expected.iter().map(|row| (row.clone(), 1)).collect();
    agrees(
        search.finish(progress).unwrap(),
        &Case { sieve, values, shape, rules: Vec::new() },
        &expected,
    );
}

#[test]
fn derangements_with_barred_positions_agree_with_brute_force() {
    let (random, progress) = (&mut Random::new(1), &Progress::default());
    for _ in 0..150 {
        let items = 2 + random.below(5);
        let sizes = items - random.below(2)..=items;
        let some = |random: &mut Random| {
            (0..1 + random.below(2)).map(|_| random.below(items)).collect_vec()
        };
        let bars = (0..1 + random.below(4)).map(|_| (some(random), some(random))).collect_vec();
        let sieve = Sieve::arrange(&vec![1; items], sizes.clone()).keep(Rule::fixed(0, 0..items));
        let sieve = bars
            .iter()
            .cloned()
            .fold(sieve, |sieve, (at, barred)| sieve.drop(Rule::at_any(at, barred)));
        let shape =
            sizes.flat_map(|size| (0..items).permutations(size)).map(|row| (row, 1)).collect_vec();
        let is_barred = |at, item| {
            at == item || bars.iter().any(|bar| bar.0.contains(&at) && bar.1.contains(&item))
        };
        let passing = shape
            .iter()
            .filter(|row| !row.0.iter().enumerate().any(|(at, &item)| is_barred(at, item)));
        let expected = passing.map(|row| row.0.clone()).collect_vec();
        // With no room for a table, only the formula can count them.
        let Sifted::Counted(generator) = sieve.checked().unwrap().sift(0, progress).unwrap() else {
            panic!("{bars:?}")
        };
        agrees(generator, &Case { sieve, values: Vec::new(), shape, rules: Vec::new() }, &expected);
    }
}

#[test]
fn what_cannot_be_listed_is_refused() {
    let error = |sieve: Sieve| sieve.generator().unwrap_err();
    let pair = || Sieve::choose(&[1, 1], 2..=2);
    assert_eq!(error(pair().keep(Rule::next(0, 1))), SieveError::Misfit);
    assert_eq!(error(pair().keep(Rule::has([2]))), SieveError::UnknownItem);
    assert_eq!(error(pair().keep(Rule::sum(1))), SieveError::NoValues);
    assert_eq!(error(pair().values([1, i64::MIN])), SieveError::Overflow);
    assert_eq!(error(Sieve::split(1001, Groups::Any)), SieveError::TooManyItems);
    let coins = || Sieve::choose(&[1; 3], 0..=usize::MAX).repeat();
    assert_eq!(error(coins().values([0, 1, 2]).keep(Rule::sum(5))), SieveError::Endless);
    assert_eq!(error(coins().values([-1, 1, 2]).keep(Rule::sum(5))), SieveError::Endless);
    let bounded = coins().values([0, 1, 2]).drop(Rule::sum(6..)).keep(Rule::count(..=1, [0]));
    assert_eq!(bounded.checked().unwrap().sizes, 0..=6);
}
