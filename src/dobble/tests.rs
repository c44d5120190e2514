use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::check::{Findings, check};
use super::deck::{Deck, most_cards};
use super::search::tree::{Happened, Move, Tree};
use super::search::{Effort, Goal};
use super::size::Size;
use super::symbols::{EMOJI, Face, Symbols};
use crate::dobble::listed::ListedDeck;
use crate::progress::Progress;
use crate::read::tests::read_text;
use crate::source::Stream;

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn cards(deck: &Deck) -> Vec<Vec<usize>> {
    (0..deck.len()).map(|index| deck.card(index)).collect()
}

fn meet_once(a: &[usize], b: &[usize]) -> bool {
    a.iter().filter(|symbol| b.contains(symbol)).count() == 1
}

fn assert_good(deck: &Deck, pool: usize) {
    let cards = cards(deck);
    let counts = cards.iter().flatten().counts();
    let what = format!("{} cards of {} from {pool}", cards.len(), deck.size);
    assert!(cards.iter().all(|card| card.iter().unique().count() == deck.size.get()), "{what}");
    assert!(cards.iter().array_combinations().all(|[a, b]| meet_once(a, b)), "{what}");
    assert!(counts.keys().map(|symbol| **symbol).sorted().eq(0..deck.symbols()), "{what}");
    assert!(deck.symbols() <= pool, "{what}");
    assert!(cards.len() < 3 || counts.values().all(|&count| count < cards.len()), "{what}");
}

fn report(cards: &[Vec<usize>]) -> Findings {
    let text = cards.iter().map(|card| card.iter().map(|symbol| symbol + 1).join(" ")).join("\n");
    check(
        read_text(&text, None, |reading| ListedDeck::read(reading, false)).unwrap().0,
        &Progress::default(),
    )
    .unwrap()
}

#[test]
fn every_field_gives_a_full_deck() {
    for n in [2, 3, 4, 5, 6, 8, 9, 10, 12, 14, 17, 26, 28] {
        let deck = Deck::build(size(n), size(n).full(), None, Some(1)).unwrap();
        assert!(deck.is_full());
        assert_good(&deck, size(n).full());
    }
}

#[test]
fn without_a_plane_each_known_latin_square_adds_cards() {
    // s orthogonal Latin squares of order q give (s + 2)·q + 1 cards. Order 12 has five, and by
    // MacNeish any order has one fewer than its smallest prime power.
    for (n, squares) in [(13, 5), (16, 2), (21, 3), (22, 2), (23, 1), (29, 3), (31, 1)] {
        let full = size(n).full();
        assert!(most_cards(size(n), full) > (squares + 2) * (n - 1), "{n}");
        for pool in [full * 3 / 4, full - n, full - 1, full, full + n] {
            assert_good(&Deck::build(size(n), pool, None, None).unwrap(), pool);
        }
    }
}

#[test]
fn every_pool_and_length_gives_a_good_deck() {
    for n in 2..=9 {
        let mut before = 0;
        for pool in n..=size(n).full() + 22 {
            let deck = Deck::build(size(n), pool, None, None).unwrap();
            assert_good(&deck, pool);
            assert!(deck.len() >= before);
            before = deck.len();
            assert!(Deck::build(size(n), pool, Some(before + 1), None).is_err());
        }
        for count in 1..=before {
            let deck = Deck::build(size(n), 999, Some(count), None).unwrap();
            assert_eq!(deck.len(), count);
            assert_good(&deck, 999);
        }
    }
}

#[test]
fn small_decks_are_as_large_as_a_search_allows() {
    for (n, pool) in (3..=7).map(|pool| (3, pool)).chain((4..=11).map(|pool| (4, pool))) {
        let goal = Goal::new(size(n), Some(pool), Some(most_cards(size(n), pool) + 1)).unwrap();
        assert_eq!(goal.count(&Progress::default()).unwrap(), 0u8.into(), "{n} from {pool}");
    }
}

#[test]
fn missing_planes_match_the_published_orders() {
    // OEIS A046712: the orders that Bruck-Ryser excludes.
    let why = |size: Size| size.obstacle().unwrap_or_default();
    let excluded = Size::all().filter(|&size| why(size).contains("Bruck-Ryser"));
    let orders = excluded.map(|size| size.get() - 1).take(11).collect_vec();
    assert_eq!(orders, [6, 14, 21, 22, 30, 33, 38, 42, 46, 54, 57]);
    assert!(why(size(11)).contains("computer proof"));
    assert!(why(size(13)).contains("open problem"));
}

#[test]
fn the_search_lists_what_brute_force_does() {
    for (n, pool, count) in [(2, 3, 3), (2, 5, 4), (3, 7, 3), (3, 6, 4), (3, 7, 7), (2, 70, 1)] {
        let goal = Goal::new(size(n), Some(pool), Some(count)).unwrap();
        let all = (0..pool).combinations(n).collect_vec();
        let mut expected: Vec<Vec<&Vec<usize>>> = vec![vec![]];
        for _ in 0..count {
            let fits = |set: &[&Vec<usize>], card: &Vec<usize>| {
                set.iter().all(|old| *old < card && meet_once(old, card))
            };
            let longer =
                expected.iter().cartesian_product(&all).filter(|(set, card)| fits(set, card));
            expected = longer.map(|(set, card)| [&set[..], &[card]].concat()).collect();
        }
        let expected = expected
            .iter()
            .map(|set| set.iter().copied().flatten().copied().collect_vec())
            .collect_vec();

        let (progress, mut found) = (Progress::default(), Vec::new());
        let mut keep = |set: &[usize]| {
            found.push(set.to_vec());
            Ok(ControlFlow::Continue(()))
        };
        goal.visit(&[], &progress, &mut keep).unwrap();
        assert_eq!(found, expected);
        assert_eq!(goal.count(&progress).unwrap(), expected.len().into());

        for action in [Move::Steps(1), Move::NextSet(1)] {
            let (mut tree, mut walked) = (Tree::at(goal, &Default::default(), 3), Vec::new());
            while tree.happened != Happened::Finished {
                tree = tree.after(action, 3, &mut Effort::unlimited(&progress)).unwrap();
                walked.extend(
                    Some(tree.path()).filter(|path| path.len() == count).map(|path| path.concat()),
                );
            }
            assert_eq!(walked, expected);
        }
    }
}

#[test]
fn walking_back_undoes_walking_on() {
    let progress = Progress::default();
    let go =
        |tree: &Tree, action| tree.after(action, 9, &mut Effort::unlimited(&progress)).unwrap();
    let mut tree = Tree::at(Goal::new(size(5), None, None).unwrap(), &Default::default(), 9);
    for _ in 0..6 {
        tree = go(&tree, Move::Open);
        assert_eq!(go(&tree, Move::Along(-1)).happened, Happened::Blocked);
        assert_eq!(go(&go(&tree, Move::Along(7)), Move::Along(-7)).path(), tree.path());
    }
}

#[test]
fn the_choices_left_are_the_later_cards_that_fit() {
    let progress = Progress::default();
    let mut tree = Tree::at(Goal::new(size(4), None, None).unwrap(), &Default::default(), 400);
    for _ in 0..40 {
        let path = tree.path();
        let fits = |card: &Vec<usize>| {
            path.iter()
                .all(|other| other < card && other.iter().filter(|s| card.contains(s)).count() == 1)
        };
        let expected = (0..13).combinations(4).filter(fits).collect_vec();
        assert!(tree.next.is_exact && tree.next.count == expected.len(), "{path:?}");
        assert_eq!(tree.next.first, expected);
        tree = tree.after(Move::Steps(1), 400, &mut Effort::unlimited(&progress)).unwrap();
    }
}

#[test]
fn lost_cards_are_found_again() {
    for (n, lost) in [(3, 1), (4, 2), (8, 2), (8, 7), (9, 12), (18, 30)] {
        let all = cards(&Deck::build(size(n), 999, None, Some(7)).unwrap());
        let found = report(&all[lost..]);
        assert!(found.is_valid() && found.outlook.contains("only this"), "{n}: {}", found.outlook);
        let expected =
            all[..lost].iter().map(|card| card.iter().map(|symbol| symbol + 1).join(" "));
        assert_eq!(HashSet::from_iter(found.missing_lines), expected.collect::<HashSet<_>>());
    }
}

#[test]
fn a_completion_may_be_one_of_many_or_none() {
    let two = report(&[vec![0, 1, 2], vec![0, 3, 4], vec![0, 5, 6]]);
    assert!(two.outlook.contains("not unique") && two.warnings()[0].contains("on every card"));
    let spread = report(&[vec![0, 1, 2], vec![0, 3, 4], vec![0, 5, 6], vec![0, 7, 8]]);
    assert!(spread.is_valid() && spread.missing.is_none());
    // Every card that holds one symbol is lost, so that symbol is new.
    let all = cards(&Deck::build(size(4), 13, None, None).unwrap());
    assert!(report(&all[4..]).outlook.contains("only this"));
}

#[test]
fn each_kind_of_fault_is_reported() {
    let lines =
        report(&[vec![0, 1, 2], vec![0, 1, 3], vec![4, 5], vec![0, 1, 2]]).lines(false).join("\n");
    for part in [
        "card 3 (line 3) has 2 symbols, not 3",
        "cards 1 and 4 are the same",
        "cards 1 and 3 share nothing",
        "cards 1 and 2 share \"1\", \"2\"",
    ] {
        assert!(lines.contains(part), "{part} in {lines}");
    }
}

#[test]
fn the_built_in_symbols_are_distinct_and_two_columns_wide() {
    assert!(EMOJI.len() >= 183);
    assert!(EMOJI.iter().flat_map(|(emoji, name)| [emoji, name]).all_unique());
    assert!(EMOJI.iter().all(|(emoji, _)| emoji.chars().count() == 1
        && unicode_width::UnicodeWidthStr::width(*emoji) == 2));
}

#[test]
fn symbols_that_only_look_different_are_refused() {
    for pair in [["é", " e\u{301}"], ["❤", "❤\u{fe0f}"]] {
        assert!(
            Symbols::listed(pair.into_iter().map(|name| Face::word(name).into()))
                .unwrap_err()
                .to_string()
                .contains("twice")
        );
    }
}
