//! Rules about columns, joined rules, given rules and deck lists.

use std::path::Path;

use itertools::Itertools;

use crate::run::{Outcome, lines, run, run_in, run_with_stdin};

fn among_decks(line: &str) -> Outcome {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/decks"), line, b"")
}

#[track_caller]
fn chance(outcome: Outcome) -> String {
    let lines = outcome.lines();
    lines.iter().find_map(|line| line.strip_prefix("chance ")).expect("a chance").to_owned()
}

#[test]
fn chances_agree_with_the_hypergeometric_ones() {
    for (line, wanted) in [
        ("choose 5 S A B other --copies 9,3,3,25 --keep 'has=S or has=A,B'", "0.782024"),
        ("choose 7 X land other --copies 4,24,32 --given count=2-4:land --keep has=X", "0.394712"),
        ("choose 7 X land other --copies 4,24,32 --keep has=X --given count=2-4:land", "0.394712"),
        (r#"choose 7 --from burn.txt --keep 'has="Ember Dart"'"#, "0.399500"),
        ("choose 7 --from burn.csv --keep 'count=2-4:type=land and count=1..:cost=1'", "0.632816"),
        ("choose 7 --from burn.csv --keep 'COUNT=2-4:Type=LAND AND has=Cost=1'", "0.632816"),
        // Five dice make a full house in 300 of 7,776 rolls, and five in a row in 240.
        ("choose 5 --repeat --range 1-6 --keep class=3+2", "0.038580"),
        ("choose 5 --repeat --range 1-6 --keep run=5", "0.030864"),
        // Among 23 people, two share a birthday.
        ("choose 23 --repeat --range 1-365 --keep same=2..", "0.507297"),
    ] {
        assert_eq!(chance(among_decks(&format!("{line} --summary"))), wanted, "{line}");
    }
}

#[test]
fn counts_agree_with_published_ones() {
    let bridge =
        "--values A=4,K=3,Q=2,J=1 --keep sum=15-17 --keep class=4+3+3+3,4+4+3+2,5+3+3+2:suit";
    for (line, wanted) in [
        ("choose 8 --deck --keep same=5..:suit", "52406640"),
        ("choose 5 --deck --keep class=3+2:rank", "3744"),
        ("choose 5 --deck --keep class=double:rank", "1098240"),
        ("choose 5 --deck --keep 'same=5:suit and run=5 and has=rank=ace'", "4"),
        ("choose 5 --deck --keep count=5:rank=10-K,a --keep count=5:suit=Hearts", "1"),
        (&format!("choose 13 --deck {bridge}"), "30897212184"),
        ("choose 6 --range 1-49 --drop run=2..", "7059052"),
        ("choose 6 --range 1-49 --drop run=3..", "13316842"),
        ("arrange -k 10 --range 1-13 --copies 4 --keep sum=70", "4562886300"),
        ("cross a=1-6 b=1-6 c=1-6 --keep 'same=3 or run=3'", "30"),
    ] {
        assert_eq!(lines(&format!("{line} --count")), [wanted], "{line}");
    }
}

#[test]
fn a_list_that_is_counted_by_kinds_seeks_ranks_and_samples() {
    let list = "arrange -k 10 --range 1-13 --copies 4 --keep sum=70";
    assert_eq!(lines(&format!("{list} --limit 1")), ["1 1 1 1 2 12 13 13 13 13"]);
    assert_eq!(lines(&format!("{list} --reverse --limit 1")), ["13 13 13 13 12 2 1 1 1 1"]);
    // Taking each number from 14 turns the list round, so the two middle rows mirror each other.
    let numbers = |row: &String| row.split(' ').map(|it| it.parse::<u32>().unwrap()).collect_vec();
    let middle = lines(&format!("{list} --skip 2281443149 --limit 2"));
    assert_eq!(numbers(&middle[0]).iter().map(|it| 14 - it).collect_vec(), numbers(&middle[1]));
    for list in [list, "arrange -k 6 --range 1-30 --keep sum=70"] {
        let sample = lines(&format!("{list} --sample 200 --seed 1"));
        assert!(
            sample.len() == 200 && sample.iter().all(|row| numbers(row).iter().sum::<u32>() == 70)
        );
    }
}

/// A name, its copies, a kind and a cost.
type Item = (&'static str, usize, &'static str, i64);
type Holds = fn(&[Item]) -> bool;
type Passes<'a> = &'a dyn Fn(&[Item]) -> bool;

const TABLE: [Item; 6] = [
    ("a", 2, "x", 1),
    ("b", 1, "y", 2),
    ("c", 3, "x", 3),
    ("d", 1, "z", 3),
    ("e", 2, "y", 5),
    ("f", 1, "x", 4),
];

fn largest(groups: impl Iterator<Item = String>) -> usize {
    groups.counts().into_values().max().unwrap_or(0)
}

const TESTS: [(&str, Holds); 9] = [
    ("has=a", |row| row.iter().any(|it| it.0 == "a")),
    ("has=Kind=Y,z", |row| ["y", "z"].iter().all(|kind| row.iter().any(|it| it.2 == *kind))),
    ("count=1-2:kind=x,z", |row| (1..=2).contains(&row.iter().filter(|it| it.2 != "y").count())),
    ("count=2..:cost=3..", |row| row.iter().filter(|it| it.3 >= 3).count() >= 2),
    ("sum=..8:cost", |row| row.iter().map(|it| it.3).sum::<i64>() <= 8),
    ("odd=2:cost", |row| row.iter().filter(|it| it.3 % 2 == 1).count() == 2),
    ("same=2:kind", |row| largest(row.iter().map(|it| it.2.into())) == 2),
    ("class=single:name", |row| row.iter().all_unique()),
    ("run=2..:cost", |row| row.iter().any(|a| row.iter().any(|b| a.3 + 1 == b.3))),
];

#[test]
fn joined_and_given_rules_about_columns_agree_with_brute_force() {
    let rows = TABLE.map(|(name, copies, kind, cost)| format!("{name},{copies},{kind},{cost}\n"));
    let table = format!("name,qty,kind,cost\n{}", rows.concat());
    let cards = TABLE.iter().flat_map(|&item| vec![item; item.1]).collect_vec();
    let mut numbers = std::iter::successors(Some(7u64), |last| Some(last * 48_271 % 2_147_483_647));
    for round in 0..40 {
        let [a, b, c, given] =
            [(); 4].map(|()| TESTS[numbers.next().unwrap() as usize / 7 % TESTS.len()]);
        let (rule, passes): (_, Passes) = match round % 3 {
            0 => (format!("{} or {} and not {}", a.0, b.0, c.0), &|it| {
                a.1(it) || (b.1(it) && !c.1(it))
            }),
            1 => {
                (format!("({} or {}) and {}", a.0, b.0, c.0), &|it| (a.1(it) || b.1(it)) && c.1(it))
            }
            _ => (format!("not ({} and {}) or {}", a.0, b.0, c.0), &|it| {
                !(a.1(it) && b.1(it)) || c.1(it)
            }),
        };
        let (shape, draws) = match round % 2 {
            0 => ("choose 4", cards.iter().copied().combinations(4).collect_vec()),
            _ => ("arrange 3", cards.iter().copied().permutations(3).collect_vec()),
        };
        let draws = draws.into_iter().filter(|draw| given.1(draw)).collect_vec();
        let kept = draws.iter().filter(|draw| passes(draw)).collect_vec();
        let rows = kept
            .iter()
            .map(|row| row.iter().map(|it| it.0).join(" "))
            .sorted()
            .dedup()
            .collect_vec();
        let line = format!("{shape} --from - --keep '{rule}' --given {}", given.0);
        let ask = |flags: &str| run_with_stdin(&format!("{line} {flags}"), &table);
        assert_eq!(ask("--count").out.trim(), rows.len().to_string(), "{line}");
        let Some(middle) = rows.get(rows.len() / 2) else { continue };
        assert_eq!(ask("").lines(), rows, "{line}");
        assert_eq!(
            ask(&format!("--skip {} --limit 1", rows.len() / 2)).lines(),
            [&**middle],
            "{line}"
        );
        assert_eq!(
            ask(&format!("--find '{middle}'")).lines(),
            [(rows.len() / 2 + 1).to_string()],
            "{line}"
        );
        let wanted = kept.len() as f64 / draws.len() as f64;
        assert!((chance(ask("--summary")).parse::<f64>().unwrap() - wanted).abs() < 6e-7, "{line}");
    }
}

#[test]
fn filters_and_splits_take_joins_too() {
    let digits = |number: usize| [number / 100, number / 10 % 10, number % 10];
    let passes = |number: &usize| {
        let digits = digits(*number);
        (digits.iter().sum::<usize>() == 5 || digits.contains(&7)) && !digits.iter().all_unique()
    };
    let wanted = (0..1000).filter(passes).map(|number| format!("{number:03}")).collect_vec();
    assert_eq!(lines("lottery --keep '(sum=5 or key=7) and not class=single'"), wanted);
    let listed = run_with_stdin("lottery --keep 'sum=27 or (list=- and not odd=3)'", "135\n124\n");
    assert_eq!(listed.lines(), ["124", "999"]);
    let pairs = lines("split a b c d --size 2 --keep 'together=a,c or together=a,d'");
    assert_eq!(pairs, ["a c | b d", "a d | b c"]);
    run("lottery --given sum=3").refuses("--given");
}

#[test]
fn a_name_may_hold_a_joining_word_or_brackets() {
    let items = "choose 1 'Salt and Pepper' 'Rock (live)' 'not so' z";
    assert_eq!(lines(&format!("{items} --keep 'has=Salt and Pepper'")), ["Salt and Pepper"]);
    let rule = "not (has=Salt and Pepper or has=Rock (live)) and not has=not so";
    assert_eq!(lines(&format!("{items} --keep '{rule}'")), ["z"]);
}

#[test]
fn items_with_one_name_differ_once_a_rule_asks_about_their_column() {
    let table = "name,team\nAnn,red\nAnn,blue\nBob,red\n";
    assert_eq!(run_with_stdin("choose 2 --from -", table).lines(), ["Ann Ann", "Ann Bob"]);
    let red = run_with_stdin("choose 2 --from - --keep count=2:team=red --summary", table);
    assert_eq!(chance(red), "0.333333");
}

#[test]
fn a_cell_may_hold_several_values_and_an_item_may_need_several() {
    let table = "name;type;colours;cost;town\n\
        a;Basic Land — Forest;N/A;0;York\n\
        b;Land;A;0;New York\n\
        c;Artifact Creature — Elf;R,W;1;York\n\
        d;non land;R/A;2;Rome\n\
        e;Instant;W;1;Rome\n";
    for (items, wanted) in [
        ("type=land", "a b"),
        ("type=basic land", "a"),
        ("type=creature,instant", "c e"),
        ("colours=A", "b d"),
        ("colours=w", "c e"),
        (r#"colours="R,W""#, "c"),
        ("town=york", "a c"),
        ("type!=land,instant", "c d"),
        ("type=creature,instant WITH town=rome", "e"),
        ("cost=..1 with type!=land with colours=r", "c"),
        ("a,b,c with cost=0", "a b"),
    ] {
        let line = format!("choose 1 --from - --keep 'count=1:{items}'");
        assert_eq!(run_with_stdin(&line, table).lines().join(" "), wanted, "{items}");
    }
    run_with_stdin("choose 2 --from - --keep 'count=2:type=land and cost=0'", table)
        .refuses("write type=land with cost=0");
    for (deck, rule) in [
        ("# 2x (0) Imp\n# 1x (5) Drake", "has=cost=5"),
        ("2x Imp (ab1) 1 [Burn]\n1x Drake (ab1) 2 [Burn,Ramp{top}]", "has=tags=ramp"),
    ] {
        let line = format!("choose 1 --from - --keep {rule}");
        assert_eq!(run_with_stdin(&line, deck).lines(), ["Drake"]);
    }
    among_decks("choose 7 --from burn.txt --keep has=Flare,Quench").refuses(r#""Flare, Unbound""#);
}

#[test]
fn values_are_given_by_name_or_rank_and_the_rest_are_worth_nothing() {
    let hands = lines("choose 1 --deck --values 'a=4, Ks=9, K=3, 10=1' --keep sum=1,9");
    assert_eq!(hands, ["Tc", "Td", "Th", "Ts", "Ks"]);
    let line =
        "choose 2 --from burn.txt --values 'Flare, Unbound=1,250,Ash Hound=2' --keep sum=1252";
    assert_eq!(among_decks(line).lines(), ["Flare, Unbound, Ash Hound"]);
    run("choose 1 --deck --values 'A=4, 3'").refuses("--values");
    run("choose 1 --deck --values Z=4").refuses(r#"it has "2", "3""#);
    run("choose 1 --deck --values A=4,A=5").refuses("two values");
}

#[test]
fn a_deck_list_names_what_it_leaves_out() {
    let outcome = among_decks("choose 60 --from burn.txt --count");
    assert_eq!(outcome.lines(), ["1"]);
    for named in ["60 cards", r#""Deck" (line 1)"#, "(AB1) 101", "15 cards", "Stone Ward"] {
        assert!(outcome.err.contains(named), "{named}: {}", outcome.err);
    }
    assert_eq!(among_decks("choose 1 --from burn.txt --item lines --count").lines(), ["18"]);
}

#[test]
fn a_bad_rule_is_refused_with_its_cure() {
    let deep = format!("{}has=As{}", "(".repeat(65), ")".repeat(65));
    for (rule, cause) in [
        ("has=colour=red", r#"the items have "rank", "suit", "name""#),
        ("has=suit=x", r#"it has "c", "d", "h", "s""#),
        ("has=hearts", "write suit=hearts"),
        ("same=5", "end the rule with :rank or :suit"),
        ("run=3:suit", "has no runs"),
        ("sum=5:rank", "--values"),
        ("class=4+2:rank", "a row has only 5"),
        ("has=As or Ks", "write each in full"),
        ("(has=As or has=Ks", "not closed"),
        ("(has=As))", "not opened"),
        ("has=rank<=5", "cost=..2"),
        (&format!("has=rank=A{}", " with suit=s".repeat(10_000)), "limit of 64"),
        (&deep, "limit of 64"),
        (&format!("{}has=As", "not ".repeat(20_000)), "limit of 64"),
        (&["has=As"; 1001].join(" or "), "limit of 1,000"),
    ] {
        run(&format!("choose 5 --deck --count --keep '{rule}'")).refuses(cause);
    }
    for rule in [&deep[1..deep.len() - 1], &["has=As"; 1000].join(" or ")] {
        assert_eq!(lines(&format!("choose 2 --deck --count --keep '{rule}'")), ["51"]);
    }
    run("choose 2 a b c --given has=a,b,c --keep has=a --summary").refuses("no draw passes");
}
