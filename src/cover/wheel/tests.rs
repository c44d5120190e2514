//! Wheels against brute force with itertools, and against published sizes.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::guarantee::Guarantee;
use super::matches::{Coverage, match_table};
use super::numbering::Numbering;
use super::recipes::recipes;
use super::terms::WheelTerms;
use crate::cover::picks::{Picks, all_of, count_of, gather, members};
use crate::cover::search::Cover;
use crate::progress::Progress;
use crate::random::{Random, Seed};

fn goal([items, size, matched, drawn]: [usize; 4]) -> Guarantee {
    Guarantee { items, size, matched, drawn }
}

fn cover(numbers: [usize; 4], keys: &[usize], effort: u32) -> Cover {
    let terms = WheelTerms::new(goal(numbers), keys).unwrap();
    Cover::new(Arc::new(terms), Seed(0), effort, &Progress::default()).unwrap()
}

fn tickets(Cover { found, .. }: &Cover) -> Vec<Picks> {
    (0..found.len()).map(|at| gather(found.row(at))).collect()
}

fn sets(items: usize, size: usize) -> Vec<Picks> {
    (0..items).combinations(size).map(gather).collect()
}

fn best_match(tickets: &[Picks], draw: Picks) -> usize {
    tickets.iter().map(|ticket| count_of(ticket & draw)).max().unwrap_or(0)
}

fn misses(goal: Guarantee, tickets: &[Picks]) -> Vec<Picks> {
    let draws = sets(goal.items, goal.drawn).into_iter();
    draws.filter(|&draw| best_match(tickets, draw) < goal.matched).collect()
}

#[track_caller]
fn assert_keeps(goal: Guarantee, tickets: &[Picks]) {
    let is_whole = |ticket: &Picks| {
        count_of(*ticket) == goal.size && members(*ticket).all(|at| at < goal.items)
    };
    assert!(tickets.iter().all(is_whole), "{goal:?}");
    assert_eq!(misses(goal, tickets).first(), None, "{goal:?}");
}

fn small_goals(most: usize) -> impl Iterator<Item = [usize; 4]> {
    let all = iproduct!(1..=most, 1..=most, 1..=most, 1..=most).map(<[_; 4]>::from);
    all.filter(|&[items, size, matched, drawn]| {
        matched <= size.min(drawn) && size.max(drawn) <= items
    })
}

#[test]
fn sets_are_numbered_in_the_order_that_they_are_listed() {
    for (items, size) in [(0, 0), (5, 0), (9, 4), (17, 15), (64, 2), (64, 63), (64, 64)] {
        let (expected, numbering) =
            (sets(items, size).into_iter().sorted(), Numbering::new(items, size));
        assert!(all_of(items, size).eq(expected.clone()));
        for (number, set) in expected.enumerate() {
            assert_eq!((numbering.number(set), numbering.set(number)), (number, set));
        }
    }
}

#[test]
fn every_small_wheel_keeps_its_guarantee_with_any_keys() {
    let mut random = Random::new(1);
    for (numbers, keys) in iproduct!(small_goals(8), 0..=3) {
        let mut items = (0..numbers[0]).collect_vec();
        random.shuffle(&mut items);
        let (goal, keys) = (goal(numbers), &items[..keys.min(numbers[0])]);
        let has_keys = |ticket: &Picks| keys.iter().all(|key| ticket >> key & 1 == 1);
        let every_ticket = sets(goal.items, goal.size).into_iter().filter(has_keys).collect_vec();
        let is_possible = misses(goal, &every_ticket).is_empty();
        assert_eq!(WheelTerms::new(goal, keys).is_ok(), is_possible, "{goal:?} {keys:?}");
        if is_possible {
            let wheel = tickets(&cover(numbers, keys, 0));
            assert_keeps(goal, &wheel);
            let rows = wheel.iter().map(|&ticket| members(ticket).collect_vec());
            assert!(wheel.iter().all(has_keys) && rows.is_sorted_by(|a, b| a < b));
        }
    }
}

#[test]
fn no_wheel_is_smaller_than_the_lower_bound() {
    /// Whether so many more tickets can cover the draws.
    fn can_cover(goal: Guarantee, all: &[Picks], draws: &[Picks], tickets: usize) -> bool {
        let Some(first) = draws.first() else { return true };
        let covers = |ticket: &Picks, draw: &Picks| count_of(ticket & draw) >= goal.matched;
        let mut choices = all.iter().filter(|ticket| tickets > 0 && covers(ticket, first));
        choices.any(|ticket| {
            let left = draws.iter().copied().filter(|draw| !covers(ticket, draw)).collect_vec();
            can_cover(goal, all, &left, tickets - 1)
        })
    }
    for goal in small_goals(7).map(goal).filter(|goal| goal.lower_bound() <= 8) {
        let [all, draws] = [goal.size, goal.drawn].map(|size| sets(goal.items, size));
        assert!(!can_cover(goal, &all, &draws, goal.lower_bound() - 1), "{goal:?}");
    }
    // Steiner systems meet the bound.
    let steiner = [([22, 6, 3, 3], 77), ([24, 8, 5, 5], 759), ([48, 6, 5, 5], 285_384)];
    steiner.into_iter().for_each(|(numbers, size)| assert_eq!(goal(numbers).lower_bound(), size));
}

#[test]
fn every_recipe_makes_a_wheel() {
    let mut kinds = std::collections::BTreeSet::new();
    for whole in small_goals(9).map(goal).filter(|goal| !goal.is_trivial()) {
        let all = recipes(whole, |part| Some(part.lower_bound())).into_iter().enumerate();
        for (kind, parts) in all.filter(|recipe| !recipe.1.is_empty()) {
            let tickets = parts.iter().flat_map(|part| {
                let terms = Arc::new(WheelTerms::unchecked(part.goal));
                let wheel = Cover::new(terms, Seed(0), 0, &Progress::default()).unwrap();
                tickets(&wheel).into_iter().map(|at| part.ticket_of(whole, at))
            });
            assert_keeps(whole, &tickets.collect_vec());
            kinds.insert((kind, parts.len()));
        }
    }
    assert!([(0, 1), (0, 3), (1, 2), (2, 1)].iter().all(|kind| kinds.contains(kind)));
}

/// The sizes are records of the La Jolla Covering Repository and coveringrepository.com.
#[test]
fn the_search_equals_published_records() {
    let records = [
        ([12, 6, 4, 5], 14),
        ([12, 6, 4, 4], 41),
        ([12, 6, 5, 5], 132),
        ([18, 6, 4, 6], 42),
        ([22, 6, 3, 3], 77),
        ([22, 6, 3, 6], 15),
        ([57, 8, 2, 2], 57),
    ];
    for (numbers, record) in records {
        let (mut best, mut effort) = (cover(numbers, &[], 0), 0);
        while best.found.len() > record && effort < 100 {
            (best, effort) = best.improved(100, &Progress::default()).unwrap();
        }
        assert_eq!(best.found.len(), record, "{numbers:?}");
        assert_keeps(goal(numbers), &tickets(&best));
    }
}

/// People keep commands and workspaces that name a wheel only by its effort and its seed. Any
/// change to the search or to its step counts would change their tickets.
#[test]
fn the_tickets_for_an_effort_stay_as_they_are() {
    let digest = |numbers| {
        let wheel = tickets(&cover(numbers, &[], 3));
        let mix = |sum: u64, ticket: &Picks| sum.wrapping_mul(1_000_003).wrapping_add(*ticket);
        (wheel.len(), wheel.iter().fold(0, mix))
    };
    let digests = [[15, 5, 3, 4], [16, 6, 4, 4], [30, 6, 3, 6], [25, 10, 3, 3]].map(digest);
    assert_eq!(
        digests,
        [
            (26, 12230002676748591684),
            (152, 7330006041336430353),
            (44, 12725973851589928511),
            (33, 6445805408728690212)
        ]
    );
}

#[test]
fn coverage_and_the_match_table_agree_with_brute_force() {
    let (mut random, progress) = (Random::new(2), Progress::default());
    for goal in [[9, 4, 2, 3], [12, 6, 4, 5], [11, 3, 3, 7], [10, 8, 6, 6]].map(goal) {
        let mut tickets = sets(goal.items, goal.size);
        random.shuffle(&mut tickets);
        tickets.truncate(4);
        let missed = misses(goal, &tickets);
        let coverage = Coverage::of(goal, &tickets, &progress).unwrap();
        assert_eq!(coverage.covered, goal.draws() - missed.len() as u64);
        assert!(missed.contains(&coverage.missed.unwrap()));

        let table = match_table(goal, &tickets, false, &progress).unwrap();
        assert_eq!(table.len(), goal.size.max(goal.drawn));
        for line in table {
            let draws = sets(goal.items, line.drawn).into_iter();
            let bests = draws.map(|draw| best_match(&tickets, draw)).counts();
            assert_eq!(Some(&line.guaranteed), bests.keys().min());
            let found = line.draws.iter().enumerate().map(|(best, &draws)| (best, draws as usize));
            assert_eq!(bests, found.filter(|at| at.1 > 0).collect());
        }
    }
}

#[test]
fn too_many_draws_are_sampled_and_marked() {
    let progress = Progress::default();
    let table = match_table(goal([64, 6, 1, 1]), &[0b11_1111, 0b11_1111 << 32], false, &progress);
    let table = table.unwrap();
    assert_eq!(
        table.iter().map(|line| line.is_estimate).collect_vec(),
        [false, false, false, false, false, true]
    );
    // Six of the other 52 items miss both tickets.
    let (line, none) = (&table[5], 20_358_520.0 / 74_974_368.0);
    assert!((line.draws[0] as f64 / line.total() as f64 - none).abs() < 0.005);
}
