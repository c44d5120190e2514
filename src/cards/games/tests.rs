use itertools::Itertools;
use rust_decimal::Decimal;

use super::*;
use crate::cards::advice::Detail;
use crate::cards::range::Range;
use crate::cards::{Card, CardSet, Hand, Score};
use crate::progress::Progress;
use crate::random::Random;

/// A game, and after its name the switches that are on.
fn named(words: &str) -> GameRef {
    let game = GameId::named(words.split(' ').next().unwrap()).unwrap().usual_rules();
    let on = game.switches().iter().filter(|switch| words.split(' ').contains(&switch.name));
    game.with_options(&on.collect_vec(), None).unwrap_or(game.clone())
}

fn score_of(game: &GameRef, cards: impl IntoIterator<Item = Card>) -> Score {
    game.result_of(&game.deal(&cards.into_iter().collect())).unwrap()
}

fn deal(random: &mut Random, size: usize, from: usize) -> Hand {
    let mut deck = Card::deck().skip(52 - from).collect_vec();
    random.shuffle(&mut deck);
    Hand::parse(&deck[..size].iter().join(" ")).unwrap()
}

fn score(game: &str, cards: &str) -> Score {
    score_of(&named(game), Hand::parse(cards).unwrap().to_vec())
}

#[test]
fn poker_orders_every_five_card_hand_as_the_poker_crate_does() {
    let evaluator = ::poker::Evaluator::new();
    let theirs: Vec<::poker::Card> = Card::deck().map(|c| c.to_string().parse().unwrap()).collect();
    let mut seen = std::collections::BTreeMap::new();
    for row in (0..52).array_combinations::<5>() {
        let ours = crate::cards::poker::evaluate(row.map(Card::at).iter().collect());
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
        let game = named(name);
        // A short deck makes the rare hands common.
        for (size, from, _) in itertools::iproduct!(best_of..=7, [20, 52], 0..1500) {
            let hand = deal(&mut random, size, from);
            let subsets = hand.iter().copied().combinations(best_of);
            let best = subsets.map(|subset| score_of(&game, subset)).max();
            assert_eq!(Some(score_of(&game, hand.to_vec())), best, "{name} {hand}");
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
fn scores_are_named_in_full() {
    let names = [
        ("poker", "Ks Kd Qh Qc 9d 2c 2d", "two pair, kings and queens"),
        ("poker", "6s 6d 6h 2c 2d", "full house, sixes over twos"),
        ("poker", "As 2d 3h 4c 5d", "straight, five high"),
        ("poker", "9s 8s 7s 6s 5s", "straight flush, nine high"),
        ("poker", "7s 5s 4s 3s 2s", "flush, seven high"),
        ("poker", "Js 9d 7h 4c 2d", "high card, jack"),
        ("poker", "Ts Td Ah Kc Qd", "pair, tens"),
        ("poker", "3s 3d 3h Ac Kd", "three of a kind, threes"),
        ("poker", "8s 8d 8h 8c Ad", "four of a kind, eights"),
        ("three-card", "As 2d 3h", "straight, three high"),
        ("three-card", "Qs 6s 4s", "flush, queen high"),
        ("three-card", "4s 4d Ah", "pair, fours"),
        ("video-poker", "Qs Qd 2h 5c 9d", "pair, queens"),
        ("niuniu", "As 2d 4h 4c Ad", "bull 2, four high"),
    ];
    for (game, cards, name) in names {
        assert_eq!(named(game).phrases(score(game, cards))[0], name);
    }
}

#[test]
fn equal_bulls_compare_by_their_highest_card() {
    let rising =
        ["As Ad 2h 4c 9d", "As Ad 2h 4c Qd", "As Ad 2h 4c Kd", "2s 3d 5h 5c 6d", "Ts Jd Qh Tc Ad"];
    let scores = rising.map(|cards| score("niuniu", cards));
    assert_eq!(scores.map(Score::result), [0, 0, 0, 1, 1]);
    assert!(scores.is_sorted_by(|a, b| a < b));
    assert_eq!(scores[2], score("niuniu", "Ac Ah 2s 3c Ks"));
}

#[test]
fn cribbage_subsets_add_up_to_the_hand() {
    let mut random = Random::new(2);
    for (name, from, _) in itertools::iproduct!(["cribbage", "cribbage crib"], [20, 52], 0..2500) {
        let game = named(name);
        let deal = game.deal(&deal(&mut random, 5, from));
        let whole = game.result_of(&deal).unwrap();
        let parts: usize = game.earning(&deal, whole).iter().map(|part| part.1.result()).sum();
        assert_eq!(parts, whole.result(), "{deal:?}");
    }
}

#[test]
fn the_crib_matches_every_starter_and_opposing_throw() {
    let crib = named("cribbage crib");
    for dealt in ["5c 5d 5h Js 7c 8d", "Jc Qc Jh 2h 9c As"].map(|cards| Hand::parse(cards).unwrap())
    {
        for choice in named("cribbage pone").choices(&dealt) {
            let (thrown, mut total) = (dealt.set().without(choice.kept.iter().collect()), 0);
            for starter in dealt.set().others() {
                thrown.each_draw(&dealt.set().and(starter).others(), 2, &mut |four| {
                    total += crib.score(four, starter).result() as i64;
                });
            }
            let [_, _, (_, Detail::Mean(hand, _)), (_, Detail::Mean(ours, _)), _] =
                choice.details[..]
            else {
                panic!("{choice:?}")
            };
            assert_eq!((ours.total, ours.outcomes), (total, 45_540));
            assert_eq!(choice.worth.total, hand.total * 990 - total);
        }
    }
}

/// OpenSpiel and RLCard agree on these.
#[test]
fn gin_deadwood_matches_other_programs() {
    let hands = [
        ("5s 6s 4c 5c 6c 3d 5d 6d 3h 6h", "10"),
        ("As 2s 7s 5c Qc 2d 3d 6d Kd 6h", "52"),
        ("4s 7s 5c 7c 4d 8d 4h 5h 6h 7h", "21"),
        ("2s 2c Tc 2d 3d 6d 8d Td 8h 9h", "54"),
        ("4s 5s 6s 6c 7c 8c 4d 7d 8d 4h", "23"),
        ("8s Ks 9c 2d 7d 4h 7h 8h 9h Th", "40"),
        ("5s 8s 7c 9c 7d 8d 5h 6h 8h 9h", "48"),
        ("6s Qs Jc Ad 3d Td 4h 5h 6h Th", "50"),
        ("9s Qs 9c Jc Td Jd Kd 9h Th Jh", "40"),
        ("Js 2c Kc 7d Qd Ah 3h 7h Jh Kh", "70"),
        ("Ac 2c 3c 4c 5c 3d 4d 2h 3h 4h", "7"),
        ("As 9s Qc 7d 8d Td Kd 4h 8h Qh", "77"),
        ("Qs Ks As 2s 3s Qh Kh Ah 9c 9d", "59"),
    ];
    for (cards, deadwood) in hands {
        assert_eq!(named("gin").result_name(score("gin", cards).result()), deadwood, "{cards}");
    }
}

#[test]
fn gin_finds_melds_that_no_others_beat() {
    fn least(cards: &[Card], is_meld: &dyn Fn(&[Card]) -> bool) -> usize {
        // A longer run is two shorter ones.
        let melds = (3..=5).flat_map(|size| cards.iter().copied().combinations(size));
        let rest = |meld: Vec<Card>| {
            cards.iter().copied().filter(|card| !meld.contains(card)).collect_vec()
        };
        let with_one = melds.filter(|meld| is_meld(meld)).map(|meld| least(&rest(meld), is_meld));
        with_one.fold(cards.iter().map(|card| card.pips()).sum(), usize::min)
    }
    let is_meld = |cards: &[Card]| {
        let ranks =
            cards.iter().map(|card| "A23456789TJQK".find(card.rank_letter()).unwrap()).sorted();
        let is_run = ranks.clone().tuple_windows().all(|(a, b)| a + 1 == b);
        ranks.dedup().count() == 1 || (is_run && cards.iter().map(|card| card.suit()).all_equal())
    };
    let (game, mut random) = (named("gin"), Random::new(4));
    for (from, _) in itertools::iproduct!([16, 24, 52], 0..150) {
        let hand = deal(&mut random, 10, from);
        let (score, deal) = (score_of(&game, hand.to_vec()), game.deal(&hand));
        let melds = game.earning(&deal, score).into_iter().map(|meld| meld.0).collect_vec();
        assert!(melds.iter().all(|meld| is_meld(meld)) && melds.iter().flatten().all_unique());
        let loose = hand.iter().filter(|card| !melds.iter().flatten().contains(card));
        let deadwood = least(&hand, &is_meld);
        assert_eq!(game.result_name(score.result()), deadwood.to_string(), "{hand}");
        assert_eq!(loose.map(|card| card.pips()).sum::<usize>(), deadwood, "{hand}");
    }
}

#[test]
fn the_odds_of_a_partial_hand_match_brute_force() {
    for game in GAMES.iter() {
        let size = *game.sizes().end();
        let held = Hand::parse("5h Jh 6h 7h 5s Jd 2c 6s").unwrap().split(size - 2).0;
        let hand = game.unfinished(&game.deal(&held), size).unwrap();
        let odds = game.count(hand, &Progress::default()).unwrap().by_result();
        // Both orders of each draw, in case the last card is a shared one.
        let draws = Card::deck().filter(|card| !held.contains(card)).permutations(2);
        let counts = draws.counts_by(|draw| score_of(game, [&held[..], &draw].concat()).result());
        let orders = counts.values().sum::<usize>() as u64 / hand.endings();
        for (result, hands) in odds.into_iter().enumerate() {
            let expected = counts.get(&result).copied().unwrap_or(0) as u64;
            assert_eq!(hands * orders, expected, "{}", game.name());
        }
    }
}

#[test]
fn the_odds_of_a_range_match_brute_force() {
    let (game, range) = (named("holdem"), Range::parse("QQ+:0.3,AKs,AhKh:0.125,76s+:0.5").unwrap());
    for (board, size) in [("Kh9h4c", 7), ("Kh9h4c", 5), ("Qh8h9s9c", 7), ("Qh8h9hTh2c", 7)] {
        let (board, mut expected) = (Hand::parse(board).unwrap(), vec![Decimal::ZERO; 10]);
        for (hand, weight) in range.hands(board.set()) {
            let known = hand.and(board.set());
            for more in known.absent().combinations(size - known.len()) {
                let cards = known.cards().chain(more);
                expected[score_of(&named("poker"), cards).result()] += weight.get();
            }
        }
        let counted = game.count_range(&range, &board, size, &Progress::default());
        assert_eq!(counted.unwrap(), expected, "{board}");
    }
}

#[test]
fn counting_by_ranks_gives_every_score_as_counting_by_hands_does() {
    let (mut random, progress) = (Random::new(5), Progress::default());
    for game in ["poker", "three-card"].map(named) {
        for (size, draw) in
            game.sizes().cartesian_product(1..=5).filter(|(size, draw)| draw <= size)
        {
            let held = deal(&mut random, size - draw, [16, 52][size % 2]);
            let hand = game.unfinished(&game.deal(&held), size).unwrap();
            let slow =
                hand.one_by_one(game.results(), |own, _| game.score(own, CardSet::NONE), &progress);
            assert!(
                game.count(hand, &progress).unwrap() == slow.unwrap(),
                "{} {held} {size}",
                game.name()
            );
        }
    }
}
