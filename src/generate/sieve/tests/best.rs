//! The whole order of a list whose best rows come first, against sorted brute force.

use super::*;

fn cost(row: &[usize], values: &[i64], (goal, is_reversed): (Goal, bool)) -> i64 {
    let sum = |group: &[usize]| group.iter().map(|&item| values[item]).sum::<i64>();
    let sums = row.split(|&item| item == GROUP_BREAK).map(sum).sorted().collect_vec();
    let cost = match goal {
        Goal::Sum => sums[0],
        Goal::Near(target) => (sums[0] - target).abs(),
        Goal::Spread => sums[sums.len() - 1] - sums[0],
    };
    if is_reversed { -cost } else { cost }
}

/// The search is stopped and taken up again every few steps, as the screen does.
fn ranked(sieve: &Sieve, values: &[i64], goal: (Goal, bool), bytes: usize) -> Vec<Vec<usize>> {
    let (progress, mut rows) = (&Progress::default(), Vec::new());
    let ranking = sieve.checked().unwrap().ranking(goal, values, bytes, progress);
    let mut ranking = ranking.unwrap().unwrap();
    while !ranking.is_done() {
        rows.extend(ranking.next(&mut 50, progress).unwrap());
    }
    rows
}

#[test]
fn random_lists_come_best_first_with_ties_in_the_usual_order() {
    let mut long = 0;
    for seed in 0..2500 {
        let (case, random) = (case(seed), &mut Random::new(seed + 1));
        // Half the lists are sorted by other values than their rules add up.
        let other = case.values.iter().map(|_| random.below(40) as i64 - 12).collect_vec();
        let values = if random.below(2) == 0 { &case.values } else { &other };
        let goal = match case.sieve.0.form {
            Form::Split(_) => Goal::Spread,
            _ => [Goal::Sum, Goal::Near(random.below(30) as i64 - 8)][random.below(2)],
        };
        let goal = (goal, random.below(2) == 0);
        let rows = case.kept().into_iter().map(|row| row.0.clone());
        let expected = rows.sorted_by_key(|row| cost(row, values, goal)).collect_vec();
        long += usize::from(expected.len() > 9);
        for bytes in [0, TABLE_BYTES] {
            assert_eq!(ranked(&case.sieve, values, goal, bytes), expected, "seed {seed}");
        }
    }
    assert!(long > 300, "{long}");
}

/// Prices only bite where a cap and the best rows pull against each other.
#[test]
fn line_ups_under_two_caps_agree_with_brute_force() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let points = (0..13).map(|_| random.below(60) as i64 - 5).collect_vec();
        let salary = points.iter().map(|it| it * 90 + random.below(3000) as i64).collect_vec();
        let age = (0..13).map(|_| 18 + random.below(20) as i64).collect_vec();
        let (cap, old) = (12_000 + random.below(8000) as i64, 120 + random.below(20) as i64);
        let sieve = Sieve::choose(&[1; 13], 4..=5)
            .keep(Rule::count(1..=2, 0..5))
            .keep(Rule::sum(..=cap).of_values(&salary))
            .keep(Rule::sum(old..).of_values(&age));
        let sum = |row: &[usize], values: &[i64]| cost(row, values, (Goal::Sum, false));
        let goal = (Goal::Sum, seed % 4 > 0);
        let expected = (4..=5)
            .flat_map(|size| (0..13).combinations(size))
            .filter(|row| (1..=2).contains(&row.iter().filter(|&&item| item < 5).count()))
            .filter(|row| sum(row, &salary) <= cap && sum(row, &age) >= old)
            .sorted_by_key(|row| cost(row, &points, goal))
            .collect_vec();
        for bytes in [0, TABLE_BYTES] {
            assert_eq!(ranked(&sieve, &points, goal, bytes), expected, "seed {seed}");
        }
    }
}

/// With over twelve items the search takes them in an order of its own, so only ties may differ.
#[test]
fn fair_teams_of_many_items_agree_with_brute_force() {
    let random = &mut Random::new(3);
    let values = (0..14).map(|_| random.below(50) as i64 - 6).collect_vec();
    let sieve = Sieve::split(14, Groups::Sizes(vec![7, 7])).keep(Rule::apart(vec![2, 5]));
    let split = |first: Vec<usize>| {
        let rest = (0..14).filter(|item| !first.contains(item)).collect_vec();
        [first, rest].join(&GROUP_BREAK)
    };
    let firsts = (0..14).combinations(7).filter(|it| it[0] == 0);
    let all = firsts.filter(|it| it.contains(&2) != it.contains(&5)).map(split).collect_vec();
    for goal in [(Goal::Spread, false), (Goal::Spread, true)] {
        let rows = ranked(&sieve, &values, goal, 0);
        assert!(rows.is_sorted_by_key(|row| cost(row, &values, goal)));
        assert_eq!(rows.into_iter().sorted().collect_vec(), all);
    }
}
