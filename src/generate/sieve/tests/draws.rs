//! Draws of givers and of teams, against brute force.

use super::*;

fn shortest_cycle(row: &[usize]) -> usize {
    let length = |start: usize| {
        std::iter::successors(Some(row[start]), |&at| (at != start).then(|| row[at])).count()
    };
    (0..row.len()).map(length).min().unwrap()
}

#[test]
fn families_barred_receivers_and_cycles_agree_with_brute_force() {
    let (random, progress, mut filled) = (&mut Random::new(1), &Progress::default(), 0);
    for _ in 0..200 {
        let items = 2 + random.below(5);
        let families = (0..items).map(|_| random.below(items) as i64).collect_vec();
        let bars = (0..random.below(5)).map(|_| (random.below(items), random.below(items)));
        let bars = bars.collect_vec();
        let (lengths, is_length) = numbers(random, 1, items as i64);
        let (has_cycles, has_families) = (random.below(3) > 0, random.below(3) > 0);
        let mut sieve = Sieve::arrange(&vec![1; items], items..=items);
        for &(at, item) in &bars {
            sieve = sieve.drop(Rule::at(at, [item]));
        }
        if has_cycles {
            sieve = sieve.keep(Rule::cycle(lengths));
        }
        if has_families {
            sieve = sieve.keep(Rule::fixed_by_group(0.into(), (0..items).collect(), &families));
        }
        let shape = (0..items).permutations(items).map(|row| (row, 1)).collect_vec();
        let passes = |row: &Vec<usize>| {
            bars.iter().all(|&(at, item)| row[at] != item)
                && (!has_cycles || is_length(shortest_cycle(row), 0))
                && (!has_families || (0..items).all(|at| families[row[at]] != families[at]))
        };
        let expected = shape.iter().map(|row| row.0.clone()).filter(passes).collect_vec();
        filled += usize::from(!expected.is_empty());
        let problem = sieve.checked().unwrap();
        let case = Case { sieve, values: Vec::new(), shape, rules: Vec::new() };
        assert_eq!(problem.count(TABLE_BYTES, progress).unwrap(), Some(expected.len().into()));
        let board = Board::new(&problem).filter(|board| board.cycles.is_none());
        let board = board.map(|board| Search::new(BoardWalk::new(&board, progress).unwrap()));
        let searches = [0, TABLE_BYTES].map(|budget| problem.search(budget, progress).unwrap());
        for search in searches.into_iter().chain(board) {
            assert_eq!(search.collect_vec(), expected, "{:?}", case.sieve);
        }
        agrees(case.sieve.generator().unwrap(), &case, &expected);
    }
    assert!(filled > 80, "{filled}");
}

#[test]
fn a_kept_rule_is_of_every_group_and_a_dropped_one_of_any() {
    let sieve = || Sieve::split(6, Groups::Count(3)).values(1..=6);
    let sums = |split: &Vec<Vec<usize>>| {
        split.iter().map(|group| group.iter().map(|item| item + 1).sum::<usize>()).collect_vec()
    };
    let of_three = || partitions(6).into_iter().filter(|split| split.len() == 3);
    let rows = |sieve: Sieve| sieve.generator().unwrap().into_iter().collect_vec();
    let kept = of_three().filter(|split| sums(split).iter().all(|&sum| sum >= 6));
    assert_eq!(
        rows(sieve().keep(Rule::sum(6..))),
        kept.map(|it| it.join(&GROUP_BREAK)).collect_vec()
    );
    let left = of_three().filter(|split| !sums(split).contains(&6));
    assert_eq!(
        rows(sieve().drop(Rule::sum(6))),
        left.map(|it| it.join(&GROUP_BREAK)).collect_vec()
    );
}

#[test]
fn teams_are_drawn_equally_often() {
    let (progress, mut tried) = (&Progress::default(), 0);
    for seed in 0..3000 {
        let case = case(seed);
        let (problem, kept) = (case.sieve.checked().unwrap(), case.kept());
        if !problem.is_for_teams() || !(2..=20).contains(&kept.len()) {
            continue;
        }
        let counts = problem.team_counts(TABLE_BYTES, progress).unwrap().unwrap();
        let random = &mut Random::new(seed);
        let draws = (0..200 * kept.len()).map(|_| counts.draw(&mut |end| random.below_big(end)));
        let times = draws.counts();
        assert_eq!(times.len(), kept.len(), "seed {seed}");
        assert!(kept.iter().all(|row| (135..270).contains(&times[&row.0])), "seed {seed}");
        tried += 1;
    }
    assert!(tried > 20, "{tried}");
}
