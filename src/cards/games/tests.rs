use super::*;
use crate::random::Random;

fn named(name: &str) -> Result<GameRef> {
    GameId::named(name).map(GameId::usual_rules)
}

fn deal(random: &mut Random, size: usize, from: usize) -> Hand {
    let mut deck = Card::deck().skip(52 - from).collect_vec();
    random.shuffle(&mut deck);
    Hand::parse(&deck[..size].iter().join(" ")).unwrap()
}

fn score(game: &str, cards: &str) -> Score {
    named(game).unwrap().result_of(&Hand::parse(cards).unwrap()).unwrap()
}

#[test]
fn poker_orders_every_five_card_hand_as_the_poker_crate_does() {
    let evaluator = ::poker::Evaluator::new();
    let theirs: Vec<::poker::Card> = Card::deck().map(|c| c.to_string().parse().unwrap()).collect();
    let mut seen = std::collections::BTreeMap::new();
    for row in (0..52).array_combinations::<5>() {
        let ours = poker::evaluate(row.map(Card::at).iter().collect());
        let reference = evaluator.evaluate_five(row.map(|index| theirs[index])).unwrap();
        assert!(seen.entry(ours).or_insert(reference).is_equal_to(reference), "{row:?}");
    }
    assert_eq!(seen.len(), 7462);
    assert!(seen.values().tuple_windows().all(|(worse, better)| better.is_better_than(*worse)));
}

#[test]
fn a_larger_hand_scores_as_its_best_subset() {
    let mut random = Random::new(1);
    for (name, best_of) in [("poker", 5), ("three-card", 3)] {
        let game = named(name).unwrap();
        // A short deck makes the rare hands common.
        for (size, from, _) in itertools::iproduct!(best_of..=7, [20, 52], 0..1500) {
            let hand = deal(&mut random, size, from);
            let subsets = hand.iter().copied().combinations(best_of);
            let best = subsets.map(|subset| game.result_of(&subset).unwrap()).max();
            assert_eq!(game.result_of(&hand).ok(), best, "{name} {hand}");
        }
    }
}

#[test]
fn three_card_hands_rank_from_the_top() {
    let rising = [
        "Kc Qd 9h", "Kc Ad 2h", "2c 2d Ah", "3c 3d 2h", "3c 3d 4h", "2c 3c 5c", "Ac 2d 3h",
        "2c 3d 4h", "Qc Kd Ah", "2c 2d 2h", "Ac 2c 3c",
    ];
    assert!(rising.map(|cards| score("three-card", cards)).is_sorted_by(|a, b| a < b));
    assert_eq!(score("three-card", "Kc Qd 9h"), score("three-card", "Ks Qh 9d"));
}

#[test]
fn cribbage_subsets_add_up_to_the_hand() {
    let mut random = Random::new(2);
    for (crib, from, _) in itertools::iproduct!([false, true], [20, 52], 0..2500) {
        let game = GameId::named("cribbage").unwrap().rules(crib).unwrap();
        let hand = deal(&mut random, 5, from);
        let parts: usize = game.earning(&hand).unwrap().iter().map(|part| part.1.result()).sum();
        assert_eq!(parts, game.result_of(&hand).unwrap().result(), "{hand}");
    }
}

#[test]
fn the_odds_of_a_partial_hand_match_brute_force() {
    for game in GAMES {
        let held = Hand::parse("5h Jh 6h").unwrap();
        let odds = game.count(held.set(), 2, &Progress::default()).unwrap();
        // Both orders of each draw, so that either card is a starter.
        let draws = Card::deck().filter(|card| !held.contains(card)).permutations(2);
        let results = draws.map(|draw| game.result_of(&[&held[..], &draw].concat()).unwrap());
        let counts = results.counts_by(Score::result);
        let orders = if game.has_starter() { 1 } else { 2 };
        for result in 0..game.results().len() {
            let expected = counts.get(&result).copied().unwrap_or(0) as u64;
            assert_eq!(odds.hands_with(result) * orders, expected, "{}", game.name());
        }
    }
}
