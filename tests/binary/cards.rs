//! `cards`.

use itertools::Itertools;

use crate::run::{lines, run};

#[track_caller]
fn odds_are(game: &str, results: &str, hands: &[u64]) {
    let table = lines(&format!("cards odds {game} --format csv"));
    let expected =
        results.split(", ").zip_eq(hands).map(|(result, hands)| format!("{result},{hands}"));
    assert_eq!(table[0], "result,hands,share");
    assert_eq!(
        table[1..].iter().map(|row| row.rsplit_once(',').unwrap().0).collect_vec(),
        expected.collect_vec()
    );
}

#[test]
fn poker_odds_match_the_published_tables() {
    let results = "royal flush, straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card";
    odds_are("poker", results, &[4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]);
    odds_are(
        "poker --size 6",
        results,
        &[188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
    );
    odds_are(
        "poker --size 7",
        results,
        &[4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
    );
}

/// The table for three cards is published; that for five was counted by brute force.
#[test]
fn three_card_odds() {
    let results = "straight flush, three of a kind, straight, flush, pair, high card";
    odds_are("three-card", results, &[48, 52, 720, 1096, 3744, 16440]);
    odds_are("three-card --size 5", results, &[54332, 58848, 569268, 708688, 699624, 508200]);
}

/// The table for the hand is published; that for the crib was counted by brute force.
#[test]
fn cribbage_odds() {
    let results = (0..30).join(", ");
    odds_are(
        "cribbage",
        &results,
        &[
            1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224,
            388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0, 8068, 2496, 444, 356,
            3680, 0, 0, 0, 76, 4,
        ],
    );
    odds_are(
        "cribbage --crib",
        &results,
        &[
            1022208, 99792, 2839800, 508908, 2868960, 703496, 1787176, 755320, 1118336, 358368,
            378240, 43880, 310956, 16548, 88132, 9072, 57288, 11196, 2264, 0, 7828, 2472, 444, 356,
            3680, 0, 0, 0, 76, 4,
        ],
    );
}

/// Counted by brute force.
#[test]
fn niuniu_odds() {
    let results =
        format!("no bull, {}, bull bull", (1..10).map(|bull| format!("bull {bull}")).join(", "));
    odds_are(
        "niuniu",
        &results,
        &[872128, 171304, 168096, 171304, 168096, 177424, 168096, 171304, 168096, 171304, 191808],
    );
}

#[test]
fn hands_score() {
    let hands = [
        ("cribbage 5c 5d 5h Js 5s", "29"),
        ("cribbage 5c 5d 5h 5s Js", "28"),
        ("cribbage 2h 4h 6h 8h Ks", "4"),
        ("cribbage 2h 4h 6h 8h Ks --crib", "0"),
        ("cribbage 2h 4h 6h 8s Kh", "0"),
        ("poker Ah 2c 3d 4s 5h", "straight"),
        ("three-card Kh Ac 2d", "high card"),
        ("video-poker Jh Jc 3d 4s 5h", "jacks or better"),
        ("video-poker Th Tc 3d 4s 5h", "nothing"),
    ];
    for (hand, result) in hands {
        assert_eq!(lines(&format!("cards score {hand}"))[0], result, "{hand}");
    }
    assert_eq!(
        lines("cards score niuniu 3c 7d Kh 4s 5c"),
        ["bull 9", "3c 7d Kh\tbull 9", "Kh\tking high"]
    );
    assert_eq!(lines("cards score niuniu As Ad 2h 4c 9d"), ["no bull", "9d\tnine high"]);
}

#[test]
fn advice_is_best_first() {
    assert!(lines("cards keep video-poker 2c 4d 7h 9s Tc")[0].starts_with("none\t"));
    // Of 47 draws: a royal flush, a straight flush, 7 flushes, 6 straights and 9 high pairs.
    let holds = lines("cards keep video-poker Ts Js Qs Ks 2h --format csv");
    assert_eq!(
        (holds.len(), &holds[1]),
        (33, &format!("Ts Js Qs Ks,{:.6}", f64::from(800 + 50 + 7 * 6 + 6 * 4 + 9) / 47.0))
    );
}

#[test]
fn the_crib_is_added_or_subtracted() {
    let keep = |flags: &str| run(&format!("cards keep cribbage Ac 2d 3h 4s 5c 6d {flags}"));
    // By brute force the hands total 412 and 453 over 46, and the cribs 306,108 and 189,792.
    assert_eq!(
        keep("--dealer --format csv").lines()[..2],
        ["keep,throw,hand,crib,expected", "Ac 4s 5c 6d,2d 3h,8.956522,6.721739,15.678261"]
    );
    let pone = keep("--pone");
    assert_eq!(pone.lines()[0], "3h 4s 5c 6d\tAc 2d\t9.85\t4.17\t5.680");
    assert!(pone.err.contains("throw at random") && !pone.err.contains("--dealer"));
    for unsaid in [keep(""), keep("--crib")] {
        assert_eq!(
            unsaid.lines(),
            [
                "dealer\tAc 4s 5c 6d\t2d 3h\t8.96\t6.72\t15.678",
                "pone\t3h 4s 5c 6d\tAc 2d\t9.85\t4.17\t5.680"
            ]
        );
    }
    assert_eq!(keep("--format csv").lines()[0], "role,keep,throw,hand,crib,expected");
    keep("--dealer --pone").refuses("choose one");
}

#[test]
fn three_cards_are_played_from_queen_six_four() {
    assert_eq!(lines("cards keep three-card Qs 6h 4d"), ["play\t-0.993378", "fold\t-1.000000"]);
    assert_eq!(lines("cards keep three-card Qs 6h 3d"), ["fold\t-1.000000", "play\t-1.002551"]);
}

#[test]
fn gin_gives_deadwood_melds_and_discards() {
    let hand = "Ac 2c 3c 4c 5c 3d 4d 2h 3h 4h";
    assert_eq!(lines(&format!("cards score gin {hand}"))[0], "7");
    assert_eq!(
        lines(&format!("cards keep gin {hand} 2d --limit 1 --format csv"))[1],
        "2c 3c 4c 5c 3d 4d 2h 3h 4h 2d,Ac,0"
    );
    run("cards odds gin").refuses("15,820,024,220 such gin hands, too many to count");
}

#[test]
fn a_board_is_shared_and_omaha_uses_two_hole_cards() {
    assert_eq!(lines("cards score holdem AsKs --board QsJsTs")[0], "royal flush");
    assert_eq!(lines("cards score omaha AsKsQsJs --board Ts2d3h")[0], "high card");
    assert_eq!(lines("cards score omaha As2d3h9c --board KsQsJsTs4s")[0], "high card");
    assert_eq!(
        lines("cards equity holdem AsKs JhJc --board 2s7sJd --format csv"),
        [
            "player,wins,ties,showdowns,equity",
            "AsKs,253,0,990,0.255555555556",
            "JhJc,737,0,990,0.744444444444"
        ]
    );
}

#[test]
fn an_estimate_says_so_and_obeys_its_seed() {
    let estimate =
        |seed| run(&format!("cards equity holdem AsAh random random random --seed {seed}"));
    let first = estimate(1);
    assert!(first.err.contains("an estimate") && first.lines()[0].contains("% ±0.0"));
    assert!(first.lines() == estimate(1).lines() && first.lines() != estimate(2).lines());
}

#[test]
fn an_estimate_has_a_margin_column() {
    let table = lines("cards equity holdem AsAh random random random --format csv");
    assert_eq!(table[0], "player,wins,ties,showdowns,equity,margin");
    let figures = table[1].split(',').skip(3).map(|cell| cell.parse::<f64>().unwrap());
    let (deals, equity, margin) = figures.collect_tuple().unwrap();
    // Ties are rare, so the margin is nearly that of a coin.
    assert!((margin / (1.96 * (equity * (1.0 - equity) / deals).sqrt()) - 1.0).abs() < 0.01);

    let dead = "2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h";
    let deal = format!("holdem AhKh random random random random --board QhJh2c9d --dead {dead}");
    let next = lines(&format!("cards equity {deal} --next --limit 1 --format json"));
    let row: serde_json::Value = serde_json::from_str(&next[0]).unwrap();
    assert!(row["margin"].as_f64().unwrap() > 0.0, "{row}");
}

#[test]
fn connectors_climb_and_weights_count() {
    let shares = [
        ("9h9d 76s+ --board Kc8s3d", "60.96%"),
        ("JhJd QQ,AKs:0.5,99:0.25 --board Tc7s2d", "35.73%"),
        ("ThTd 88,[50]AKs,QQ[/50] --board 9c5s2h", "64.37%"),
    ];
    for (deal, share) in shares {
        assert_eq!(
            lines(&format!("cards equity holdem {deal}"))[0].split('\t').nth(1),
            Some(share)
        );
    }
    let deal = "AhKh QQ,JJ,22,AQs,KQs,QJs,T9s:0.25 --board QhJh2c --format csv";
    let table = lines(&format!("cards equity holdem {deal}"));
    let (showdowns, equity) = table[1].split(',').skip(3).collect_tuple().unwrap();
    // 18 whole hands and 4 quarters are left, and each has 990 boards.
    assert_eq!(
        (showdowns, format!("{:.6}", equity.parse::<f64>().unwrap())),
        ("18810", "0.440098".into())
    );
    assert_eq!(
        lines("cards equity holdem AhKh QsQd,9c9d:0.25 --board Kc8s3d2h2c --format csv")[1],
        "AhKh,1.25,0,1.25,1.000000000000"
    );
}

#[test]
fn a_range_has_odds_and_a_size() {
    let results = "royal flush, straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card";
    odds_are("holdem AA --board Kh9h4c", results, &[0, 0, 6, 162, 135, 0, 432, 2403, 3348, 0]);
    let halved = lines("cards odds holdem AA:0.5,KK:0 --board Kh9h4c");
    assert_eq!(halved[7], "two pair\t1201.5\t37.05%");
    assert_eq!(lines("cards odds holdem AsAd,KsKd --board Kh9h4c --size 5")[8], "pair\t1\t50.00%");
    for verb in ["odds holdem", "equity holdem random"] {
        let told = run(&format!("cards {verb} 22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo --board Kh9h4c")).err;
        assert!(told.contains("has 189 hands"), "{told}");
    }
    run("cards odds holdem AA --board AsAhAd").refuses("widen that range");
    run("cards score holdem AA --board Kh9h4c").refuses("is a range");
    run("cards odds omaha AA").refuses("only hold'em takes ranges");
    run("cards odds holdem As Ks Qs 7s 2d").refuses("after --board");
}

#[test]
fn a_wrong_deal_is_explained() {
    let faults = [
        ("holdem AsKs", "2 to 9 players"),
        ("holdem As Ks Qd Qc", "one word"),
        ("holdem AsKs QdQc --board As2c3c", "As is both"),
        ("holdem AsKs QdQc --board 2c3c4c5c6c7c", "at most 5"),
        ("holdem AsAh AdAc AA", "widen that range"),
        ("holdem AA AA AA random", "need the same cards"),
        ("holdem AsKs QQ --next", "3 or 4 cards"),
        ("omaha AsKs random", "a player has 4"),
        ("omaha QQ+ random", "only hold'em takes ranges"),
        ("poker AsKs QQ", "holdem, omaha"),
        ("holdem AsKs QQ+, AK", "loose comma"),
        ("holdem AsAhKsKh JdTd9c8c", "choose omaha"),
        ("holdem QQ AsKs:50", "AKs:0.5 or AKs:50%"),
        ("holdem QQ AKs:0", "a weight of 0"),
    ];
    for (deal, message) in faults {
        run(&format!("cards equity {deal}")).refuses(message);
    }
    run("cards score poker AsKsQsJsTs --pays jacks-8-5").refuses("is for video-poker");
    run("cards return --pays jacks").refuses("jacks-9-6");
}

#[test]
fn a_wrong_hand_is_explained() {
    run("cards score poker As Ks").refuses("5 to 7 cards");
    run("cards keep cribbage As Ks").refuses("6 cards");
    run("cards score poker As As 2c 3c 4c").refuses("As is there twice");
    run("cards score poker 1s").refuses("\"1s\" is not a card");
}
