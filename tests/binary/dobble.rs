//! `dobble deck`, `plan`, `search` and `check`.

use std::collections::HashSet;

use itertools::Itertools;

use crate::run::{lines, run, run_with_stdin};

/// Checks a deck pair by pair, and gives its cards and symbols.
#[track_caller]
fn valid(size: usize, flags: &str) -> (usize, usize) {
    let lines = lines(&format!("dobble deck {size} {flags}"));
    let cards: Vec<HashSet<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
    assert!(cards.iter().all(|card| card.len() == size));
    assert!(cards.iter().array_combinations().all(|[a, b]| a.intersection(b).count() == 1));
    let uses = cards.iter().flatten().counts();
    assert!(uses.values().all(|&count| count < cards.len()), "a symbol is on every card");
    (cards.len(), uses.len())
}

#[test]
fn full_decks() {
    for size in [3, 4, 5, 6, 8, 9, 10, 12] {
        assert_eq!(valid(size, ""), (size * size - size + 1, size * size - size + 1));
    }
    assert_eq!(valid(8, "--symbols emoji --seed 5"), (57, 57));
    assert_ne!(lines("dobble deck 8 --seed 5"), lines("dobble deck 8 --seed 6"));
}

#[test]
fn short_decks() {
    for (size, pool, least) in
        [(7, 43, 25), (7, 62, 31), (11, 182, 91), (6, 30, 25), (8, 56, 49), (8, 54, 36)]
    {
        let (cards, symbols) = valid(size, &format!("--pool {pool}"));
        assert!(cards >= least && symbols <= pool, "{size} {pool}: {cards} cards on {symbols}");
    }
    assert_eq!(valid(8, "--cards 3").0, 3);
    for (size, why) in
        [(7, "Bruck-Ryser"), (11, "computer proof"), (13, "open"), (15, "Bruck-Ryser")]
    {
        assert!(run(&format!("dobble deck {size}")).err.contains(why), "{size}");
    }
    run("dobble deck 6 --pool 30 --cards 26").refuses("the most is 25; 31 symbols would");
}

#[test]
fn a_plan_for_30_pictures() {
    let plan = lines("dobble plan 30").join("\n");
    assert!(
        plan.contains("21 cards of 5")
            && plan.contains("25 cards of 6")
            && plan.contains("1 more picture for the full 31"),
        "{plan}"
    );
}

#[test]
fn searches() {
    assert_eq!(lines("dobble search 2 --view primes"), ["6 10 15"]);
    assert_eq!(lines("dobble search 2"), ["1 2 | 1 3 | 2 3"]);
    let counts = (1..=7)
        .flat_map(|cards| lines(&format!("dobble search 3 --cards {cards} --count")))
        .join(" ");
    assert_eq!(counts, "35 315 945 1050 630 210 30");
    assert_eq!(lines("dobble search 4 --count"), ["1108800"]);
    for size in [5, 6, 9] {
        let first = run(&format!("dobble search {size} --limit 1"));
        assert_eq!((first.out.split(" | ").count(), &*first.err), (size * size - size + 1, ""));
    }
    assert!(run("dobble search 8 --limit 0").err.contains("stuck"));
    assert_eq!(lines("dobble search 8 --cards 1 --skip 1652411474"), [(50..=57).join(" ")]);
    let all = lines("dobble search 3");
    assert!(lines("dobble search 3 --reverse").iter().eq(all.iter().rev()));
    assert_eq!(lines(&format!("dobble search 3 --find '{}'", all[17])), ["18"]);
}

#[test]
fn check_reads_back_whatever_deck_writes() {
    for (view, format) in
        ["symbols", "matrix", "primes"].into_iter().cartesian_product(["plain", "csv", "json"])
    {
        let deck =
            run(&format!("dobble deck 5 --symbols words --view {view} --format {format}")).out;
        let flag = if view == "primes" { "--primes" } else { "" };
        assert_eq!(
            run_with_stdin(&format!("dobble check - {flag}"), deck).lines()[0],
            "valid: 21 cards of 5, with 21 symbols",
            "{view} {format}"
        );
    }
}

#[test]
fn json_may_be_laid_out_in_any_way() {
    for deck in [
        "// mine\n[1,2]\n[1,3]\n[2,3]",
        "[\n  [1, 2],\n  [1,\n 3],\n  {\"symbols\": [2, 3]}\n]",
        "[a] [b]\n[a] [c]\n[b] [c]",
    ] {
        assert_eq!(
            run_with_stdin("dobble check -", deck).lines()[0],
            "valid: 3 cards of 2, with 3 symbols",
            "{deck}"
        );
    }
}

#[test]
fn a_lost_card_is_found() {
    let mut deck = lines("dobble deck 8 --symbols words --seed 2");
    let lost = deck.remove(20);
    let found = run_with_stdin("dobble check - --missing", deck.join("\n")).lines();
    assert_eq!(
        found.iter().map(|card| card.split(' ').sorted().collect_vec()).collect_vec(),
        [lost.split(' ').sorted().collect_vec()]
    );
}

#[test]
fn broken_decks_are_refused() {
    let primes = run_with_stdin("dobble check - --primes", "6 15 35");
    assert!(
        primes.status == 1
            && primes.out.contains("cards 1 and 3")
            && primes.out.contains("share nothing"),
        "{primes:?}"
    );

    let sloped = (0..4).cartesian_product(0..4).map(|(slope, start)| {
        format!(
            "slope{slope} {}",
            (0..4).map(|x| format!("p{x}{}", (slope * x + start) % 4)).join(" ")
        )
    });
    let mod_four = run_with_stdin("dobble check -", sloped.collect_vec().join("\n"));
    assert!(mod_four.status == 1 && mod_four.out.contains("cards 1 and 9"), "{mod_four:?}");
}

#[test]
fn own_symbols() {
    assert_eq!(
        run_with_stdin("dobble deck 2 --symbols -", "ice cream\ncat\ndog").lines(),
        ["ice cream, cat", "ice cream, dog", "cat, dog"]
    );
    run_with_stdin("dobble deck 2 --symbols -", "❤\ncat\n❤\u{fe0f} ").refuses("twice");
}
