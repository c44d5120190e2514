//! Every generator against itertools: forwards, backwards, and through seek and rank.

use itertools::Itertools;
use kombo::generate::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn agrees<G>(mut generator: G, expected: Vec<Vec<usize>>, stranger: &[usize])
where
    G: Generator + Clone + IntoIterator<Item = Vec<usize>>,
{
    assert_eq!(*generator.len(), BigUint::from(expected.len()));
    assert_eq!(generator.is_empty(), expected.is_empty());
    assert_eq!(generator.clone().into_iter().collect_vec(), expected);
    let stride = generator.clone().into_iter().step_by(3).collect_vec();
    assert_eq!(stride, expected.iter().step_by(3).cloned().collect_vec());
    assert_eq!(generator.current(), None);
    assert_eq!(generator.prev(), None);

    for row in &expected {
        assert_eq!(generator.next(), Some(&row[..]));
    }
    assert_eq!(generator.next(), None);
    assert_eq!(generator.seek(&expected.len().into()), None);
    assert_eq!(generator.current(), expected.last().map(Vec::as_slice));
    for row in expected.iter().rev().skip(1) {
        assert_eq!(generator.prev(), Some(&row[..]));
    }
    assert_eq!(generator.prev(), None);

    for (rank, row) in expected.iter().enumerate() {
        assert_eq!(generator.seek(&rank.into()), Some(&row[..]));
        assert_eq!(generator.rank(row), Some(rank.into()));
        assert_eq!(generator.next(), expected.get(rank + 1).map(Vec::as_slice));
    }
    let place = expected.iter().position(|row| row == stranger);
    assert_eq!(generator.rank(stranger), place.map(BigUint::from));
}

fn items(counts: &[usize]) -> Vec<usize> {
    counts.iter().enumerate().flat_map(|(kind, &count)| vec![kind; count]).collect()
}

fn any_row() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![9 => 0..6usize, 1 => Just(usize::MAX)], 0..4)
}

/// A jump lands on a row that ranks back, and whose neighbours are one rank away.
fn seeks_exactly(mut generator: impl Generator, share: u32) {
    let rank = (generator.len() - 3u32) * share / u32::MAX + 1u32;
    let row = generator.seek(&rank).unwrap().to_vec();
    assert_eq!(generator.rank(&row), Some(rank.clone()));
    let next = generator.next().unwrap().to_vec();
    assert_eq!(generator.seek(&(&rank + 1u32)), Some(&next[..]));
    assert_eq!(generator.prev(), Some(&row[..]));
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn combinations(n in 0..11usize, k in 0..12usize, row in any_row()) {
        agrees(Combinations::new(n, k), (0..n).combinations(k).collect(), &row);
    }

    #[test]
    fn combinations_with_repetition(n in 0..7usize, k in 0..6usize, row in any_row()) {
        let expected = (0..n).combinations_with_replacement(k).collect();
        agrees(CombinationsWithRepetition::new(n, k), expected, &row);
    }

    #[test]
    fn permutations(n in 0..7usize, k in 0..8usize, row in any_row()) {
        agrees(Permutations::new(n, k), (0..n).permutations(k).collect(), &row);
    }

    #[test]
    fn products(sizes in prop::collection::vec(0..5usize, 0..5), row in any_row()) {
        let expected = sizes.iter().map(|&size| 0..size).multi_cartesian_product().collect();
        agrees(Product::new(&sizes), expected, &row);
    }

    #[test]
    fn multiset_combinations(
        counts in prop::collection::vec(0..4usize, 0..5), k in 0..8usize, row in any_row()
    ) {
        let expected = items(&counts).into_iter().combinations(k).sorted().dedup().collect();
        agrees(MultisetCombinations::new(&counts, k), expected, &row);
    }

    #[test]
    fn multiset_permutations(
        counts in prop::collection::vec(0..4usize, 0..5), k in 0..8usize, row in any_row()
    ) {
        prop_assume!(counts.iter().sum::<usize>() <= 7);
        let expected = items(&counts).into_iter().permutations(k).sorted().dedup().collect();
        agrees(MultisetPermutations::new(&counts, k), expected, &row);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn huge_lists_seek_exactly(share: u32) {
        for (n, k) in [(67, 33), (68, 34), (100, 50), (1000, 998), (100_000, 300), (1 << 31, 2)] {
            seeks_exactly(Combinations::new(n, k), share);
            seeks_exactly(CombinationsWithRepetition::new(n, k), share);
        }
        seeks_exactly(Permutations::new(500, 200), share);
        seeks_exactly(Product::power(36, 100), share);
        let counts = [9, 1, 14, 3, 3, 20, 7, 1, 2];
        for k in [25, 59, 60] {
            seeks_exactly(MultisetCombinations::new(&counts, k - 5), share);
            seeks_exactly(MultisetPermutations::new(&counts, k), share);
        }
    }
}

#[test]
fn lengths_match_published_values() {
    assert_eq!(Combinations::new(100, 50).len().to_string(), "100891344545564193334812497256");
    assert_eq!(Combinations::new(67, 33).len().to_string(), "14226520737620288370");
    assert_eq!(Permutations::new(25, 25).len().to_string(), "15511210043330985984000000");
    assert_eq!(MultisetPermutations::new(&[1, 4, 4, 2], 4).len().to_string(), "176");
}

#[test]
fn a_row_wider_than_memory_is_just_an_empty_list() {
    assert!(Combinations::new(3, usize::MAX).is_empty());
    assert!(Permutations::new(3, usize::MAX).is_empty());
    assert!(MultisetCombinations::new(&[2, 1], usize::MAX).is_empty());
    assert!(MultisetPermutations::new(&[2, 1], usize::MAX).is_empty());
}

#[test]
fn stepping_never_allocates() {
    let generators: [&mut dyn Generator; 6] = [
        &mut Combinations::new(9, 4),
        &mut CombinationsWithRepetition::new(6, 4),
        &mut Permutations::new(6, 4),
        &mut Product::new(&[3, 4, 5]),
        &mut MultisetCombinations::new(&[3, 1, 4, 2], 5),
        &mut MultisetPermutations::new(&[3, 1, 2], 4),
    ];
    for generator in generators {
        let mut steps = 0u32;
        let heap = allocation_counter::measure(|| {
            while generator.next().is_some() {
                steps += 1;
            }
            while generator.prev().is_some() {}
        });
        assert_eq!((heap.count_total, &BigUint::from(steps)), (0, generator.len()));
    }
}

/// Counts here need several machine words.
#[test]
fn long_lists_with_rules_seek_exactly() {
    let apart = |sieve: Sieve, item| sieve.drop(Rule::together([item, 39 - item]));
    let santa = Sieve::arrange(&[1; 40], 40..=40).keep(Rule::fixed(0, 0..40));
    let sieves = [
        Sieve::choose(&[1; 100], 50..=50).values(1..=100).keep(Rule::sum(2525)),
        Sieve::choose(&[3; 60], 0..=90).keep(Rule::count(5..=9, 0..20)),
        Sieve::arrange(&[1; 52], 52..=52).keep(Rule::before(9, 3)).drop(Rule::next(0, 51)),
        Sieve::arrange(&[1; 60], 40..=60).drop(Rule::fixed(2..=5, 0..60)),
        (0..20).fold(santa, |sieve, item| sieve.drop(Rule::at(item, [39 - item]))),
        Sieve::cross(&[7; 40]).values(-100..180).drop(Rule::sum(1500..=1600)),
        (0..4).fold(Sieve::split(40, Groups::Count(6)), apart).keep(Rule::together([0, 7, 8])),
    ];
    for (sieve, share) in sieves.iter().cartesian_product([0, 123_456_789, u32::MAX]) {
        seeks_exactly(sieve.generator().unwrap(), share);
    }
    let kakuro = Sieve::choose(&[1; 9], 3..=3).values(1..=9).keep(Rule::sum(15));
    let rows = (0..9).combinations(3).filter(|row| row.iter().sum::<usize>() == 12).collect_vec();
    assert_eq!(kakuro.search().unwrap().collect_vec(), rows);
    agrees(kakuro.generator().unwrap(), rows, &[0, 1, 2]);
}
