use itertools::Itertools;
use num_bigint::BigUint;

use super::Showdown::{AnyFive, TwoOfFour};
use super::*;
use crate::cards::{CardSet, Hand, Holding};
use crate::random::Random;

fn deal(rules: Showdown, players: &str, board: &str, dead: &str) -> Deal {
    let players = players.split(' ').map(|text| rules.read_player(text, false).unwrap()).collect();
    Deal { players, board: Hand::parse(board).unwrap(), dead: Hand::parse(dead).unwrap() }
}

fn exactly(rules: Showdown, deal: &Deal) -> Option<Equity> {
    of(rules, deal, Method { exact: true, seed: None }, &Progress::default()).ok()
}

/// The figures are from OMPEval for hold'em, and from phevaluator for Omaha.
#[test]
fn showdowns_match_other_programs() {
    let figures = [
        (AnyFive, "AsAh KsKh", "", 1712304, "1410336 292660", "9308 9308"),
        (AnyFive, "AsKs QdQc", "", 1712304, "787966 917606", "6732 6732"),
        (AnyFive, "AsAh KdKc QsQh", "", 1370754, "909810 256920 198576", "5448 5448 5448"),
        (AnyFive, "AsKs JhJc", "2s7sJd", 990, "253 737", "0 0"),
        (AnyFive, "AA KK", "", 61642944, "50371344 10986372", "285228 285228"),
        (AnyFive, "AsAh random", "", 2097572400, "1781508418 304661670", "11402312 11402312"),
        (
            AnyFive,
            "QQ+,AK 22+,A2s+,KTs+,ATo+,KQo",
            "",
            9441644256u64,
            "6133505592 2929441116",
            "378697548 378697548",
        ),
        (
            AnyFive,
            "AA,KK KK,QQ QQ,AA",
            "",
            888248592,
            "348272820 119882736 303253020",
            "115573392 42824736 79186104",
        ),
        (TwoOfFour, "AsAhKsKh JdTd9c8c", "", 1086008, "667649 418273", "86 86"),
        (TwoOfFour, "AsAhKsKh JdTd9c8c", "Ad9d7c", 820, "357 463", "0 0"),
    ];
    for (rules, players, board, showdowns, wins, ties) in figures {
        let deal = deal(rules, players, board, "");
        let equity = of(rules, &deal, Method::default(), &Progress::default()).unwrap();
        let each = |figure: fn(&Equity, usize) -> BigUint| {
            (0..deal.players.len()).map(|player| figure(&equity, player)).join(" ")
        };
        assert!(!equity.is_estimate, "{players}");
        assert_eq!(
            (equity.showdowns(), &*each(Equity::wins), &*each(Equity::ties)),
            (BigUint::from(showdowns), wins, ties)
        );
    }
}

#[test]
fn several_ranges_and_dead_cards_match_the_pokers_crate() {
    for (players, dead) in [("AsKs JJ 9h8h,7d7c", "2s3s"), ("AhAd KsQs 7c7d 5h4h JTs", "Kh")] {
        let ranges = pokers::HandRange::from_strings(players.split(' ').map(Into::into).collect());
        let mask = pokers::get_card_mask(dead);
        let theirs = pokers::exact_equity(&ranges, 0, mask, 1, Default::default(), |_| {}).unwrap();
        let ours = exactly(AnyFive, &deal(AnyFive, players, "", dead)).unwrap();
        for (player, equity) in theirs.equities.iter().enumerate() {
            assert!((ours.fraction(player) - equity).abs() < 1e-9, "{players}");
        }
    }
}

/// Deals every showdown, scores it with the `poker` crate, and counts it by its hands' weights.
fn brute_force(rules: Showdown, deal: &Deal) -> Vec<BigUint> {
    let evaluator = ::poker::Evaluator::new();
    let theirs: Vec<::poker::Card> = Card::deck().map(|c| c.to_string().parse().unwrap()).collect();
    let score = |hole: CardSet, board: CardSet| {
        let from_hole = if rules == AnyFive { 0..=2 } else { 2..=2 };
        let fives = from_hole.flat_map(|own| {
            hole.cards().combinations(own).cartesian_product(board.cards().combinations(5 - own))
        });
        let rate = |(own, shared): (Vec<Card>, Vec<Card>)| {
            let five = own.iter().chain(&shared).map(|card| theirs[card.index()]).collect_vec();
            evaluator.evaluate_five(five).unwrap()
        };
        fives.map(rate).max().unwrap()
    };
    let seen = deal.seen();
    let completions = |known: &[Card], size: usize| {
        let stock = Card::deck().filter(|&card| !seen.contains(card));
        stock
            .combinations(size - known.len())
            .map(|more| known.iter().chain(&more).collect())
            .collect_vec()
    };
    let hands_of = |player: &Holding| match player {
        Holding::Cards(known) => {
            completions(known, rules.hole()).into_iter().map(|hand| (hand, 1)).collect()
        }
        Holding::Range(range) => range.in_units(seen),
    };
    let (hands, mut counts) = (
        deal.players.iter().map(hands_of).collect_vec(),
        vec![BigUint::ZERO; 1 << deal.players.len()],
    );
    for board in completions(&deal.board, 5) {
        let scored = |hands: &Vec<(CardSet, u64)>| {
            let open = hands.iter().filter(|hand| !hand.0.overlaps(board));
            open.map(|&(hand, weight)| (hand, score(hand, board), weight)).collect_vec()
        };
        for matchup in hands.iter().map(scored).multi_cartesian_product() {
            if matchup.iter().array_combinations().all(|[a, b]| !a.0.overlaps(b.0)) {
                let best = matchup.iter().map(|hand| hand.1).max().unwrap();
                let winners = matchup.iter().positions(|hand| hand.1.is_equal_to(best));
                counts[winners.map(|player| 1 << player).sum::<usize>()] +=
                    matchup.iter().map(|hand| hand.2).product::<BigUint>();
            }
        }
    }
    counts
}

#[test]
fn random_deals_match_brute_force() {
    let (mut random, mut possible) = (Random::new(3), 0);
    let ranges =
        ["AKs", "QQ", "JTs-98s,T9s:0.3", "AsKs:0.25,AhQh,9c9d", "KQo:0.123456789012345678,KsQh"];
    for round in 0..120 {
        let rules = if round % 3 == 0 { TwoOfFour } else { AnyFive };
        let players = 2 + random.below(if rules == AnyFive { 5 } else { 3 });
        let board = random.below(6);
        // The deck is cut down to a few spare cards, and often to high ranks or few suits.
        let mut deck = Card::deck().collect_vec();
        random.shuffle(&mut deck);
        let size = players * rules.hole() + 5 + random.below(3 + board);
        match round % 4 {
            0 => deck.sort_by_key(|card| card.suit() / 2),
            1 | 2 => deck.sort_by_key(|card| card.rank() < 7),
            _ => {}
        }
        let (live, dead) = deck.split_at(size);
        let mut live = live.iter().copied();
        let player = |seat| match random.below(3) {
            0 if rules == AnyFive && round % 4 == 1 => {
                rules.read_player(ranges[random.below(5)], false).unwrap()
            }
            1 if seat < 2 => Holding::Cards(live.by_ref().take(rules.hole() - 1).collect()),
            _ => Holding::Cards(live.by_ref().take(rules.hole()).collect()),
        };
        let players = (0..players).map(player).collect();
        let deal = Deal {
            players,
            board: live.take(board).collect(),
            dead: dead.iter().copied().collect(),
        };
        let expected = Some(brute_force(rules, &deal))
            .filter(|counts| counts.iter().any(|count| !count.is_zero()));
        possible += usize::from(expected.is_some());
        assert_eq!(exactly(rules, &deal).map(|equity| equity.by_winners), expected, "{deal:?}");
    }
    assert!(possible > 90, "{possible}");
}

/// The products of these weights run from one machine word to many.
#[test]
fn weights_of_any_fineness_match_brute_force() {
    let deals = [
        ("AK:0.5,QQ JJ+:0.25,T9s", "QhJh2c3d"),
        ("AK:0.9999999,QQ JJ+:0.999999999,AKo", "QhJh2c3d"),
        ("AK:0.333333333333333333,QQ JJ+:0.7,T9s:0.000000000000000001 AQs,22:0.1", "QhJh2c3d"),
    ];
    let nine =
        "AKQJT9876".chars().map(|r| format!("{r}s{r}h:0.999999999999999999,{r}d{r}c")).join(" ");
    for (players, board) in deals.into_iter().chain([(&*nine, "2h3h4h5c2d")]) {
        let deal = deal(AnyFive, players, board, "");
        let equity = of(AnyFive, &deal, Method::default(), &Progress::default()).unwrap();
        assert_eq!(equity.by_winners, brute_force(AnyFive, &deal), "{players}");
    }
}

#[test]
fn more_matchups_than_are_held_at_once_match_brute_force() {
    let live = Hand::parse("As Ks 7s 7d 2h  Qs Js Ts 9s 3s Ah Kd Qc Jh 8d 7c 6h 5d 4c 2c").unwrap();
    let dead = Card::deck().filter(|card| !live.contains(card)).join("");
    let deal = deal(TwoOfFour, "random random", "AsKs7s7d2h", &dead);
    assert_eq!(exactly(TwoOfFour, &deal).unwrap().by_winners, brute_force(TwoOfFour, &deal));
}

#[test]
fn a_sample_follows_its_seed_and_its_margin_holds() {
    // These ranges clash so often that dealing them one after another would be far out.
    let deals = [
        (AnyFive, "AA,KK KK,QQ QQ,AA 9sXx"),
        (AnyFive, "AA:0.1,KK KK:0.9,QQ:0.05 QQ,AA:0.333333333333"),
        (TwoOfFour, "AsAhKsKh JdTd9cXx"),
    ];
    for (rules, players) in deals {
        let deal = deal(rules, players, "", "2c");
        let truth = exactly(rules, &deal).unwrap();
        let play =
            |seed| sample::play(rules, &deal, 2000, Seed(seed), &Progress::default()).unwrap();
        let misses = (0..100).map(play).filter(|estimate| {
            (estimate.fraction(0) - truth.fraction(0)).abs() > estimate.margin(0).unwrap()
        });
        assert!((1..=12).contains(&misses.count()), "{players}");
        assert!(play(1) == play(1) && play(1) != play(2));
    }
}

#[test]
fn the_next_cards_add_up_to_the_deal() {
    let deal = deal(AnyFive, "AhKh QQ+,AK:0.35,AsKs:0.001", "QhJh2c", "");
    let after = after_each_card(AnyFive, &deal, Method::default(), &Progress::default()).unwrap();
    // Either of the two cards to come may be the next.
    let wins: BigUint = after.iter().map(|card| card.1.wins(0)).sum();
    assert_eq!((after.len(), wins), (47, 2u32 * exactly(AnyFive, &deal).unwrap().wins(0)));
}

#[test]
fn a_player_is_read_and_written_back() {
    for (text, written) in [
        ("[As Kd]", "AsKd"),
        ("as xx", "AsXx"),
        ("XxXx", "random"),
        ("RANDOM", "random"),
        ("qq+, ka", "QQ+,AK"),
        ("AsKs,QdQc", "AsKs,QdQc"),
        ("As, Kd", "AsKd"),
        ("76s+", "AKs-76s"),
        ("AsKd:0.5", "AsKd"),
        ("[50]AsKd,QQ[/50]", "AsKd:0.5,QQ:0.5"),
    ] {
        assert_eq!(AnyFive.read_player(text, false).unwrap().to_text(2), written);
    }
    for bad in ["As", "", "AsKsQs", "AsKsXx", "AKXx", "As,Ks,Qs", "é"] {
        assert!(AnyFive.read_player(bad, false).is_err(), "{bad}");
    }
}
