//! Shapes and rules on the command line. `generate::sieve` has the random mixes.

use itertools::Itertools;
use serde_json::Value;

use crate::run::{lines, run, run_in, run_with_stdin};

#[track_caller]
fn count(line: &str) -> String {
    lines(&format!("{line} --count")).concat()
}

#[test]
fn known_counts() {
    let lotto = "choose 6 --range 1-49 --keep sum=115-185";
    for (line, rows) in [
        (lotto, "9972578"),
        (&format!("{lotto} --keep has=7 --keep odd=3 --keep gap=2.."), "189239"),
        ("choose 50 --range 1-100 --keep sum=2525", "276219415228877159323187426"),
        ("choose all --repeat --range 1-100 --keep sum=100", "190569292"),
        // The ways to make two pounds from British coins.
        ("choose all --repeat 1 2 5 10 20 50 100 200 --keep sum=200", "73682"),
        ("choose all --range 1-100", "1267650600228229401496703205376"),
        ("arrange --range 1-20 --keep fixed=0", "895014631192902121"),
        // A second rule that removes nothing takes this off the closed form.
        ("arrange --range 1-12 --keep fixed=0 --keep has=1", "176214841"),
        ("arrange --chars MISSISSIPPI --drop next=S,S", "7350"),
        ("arrange a b c d e f --drop next=a,b --keep before=c,d --keep at=1:a,e", "84"),
        // Five couples in a Secret Santa.
        (
            "arrange a b c d e f g h i j --keep fixed=0 --drop at=a,b:a,b --drop at=c,d:c,d --drop at=5-6:e,f --drop at=g,h:g,h --drop at=i,j:i,j",
            "440192",
        ),
        ("arrange a b c d --keep at=1,4:a", "12"),
        ("split --range 1-16 --size 4", "2627625"),
        // A Bell number, and a Stirling number of the second kind.
        ("split --range 1-26", "49631246523618756274"),
        ("split --range 1-10 --groups 3", "9330"),
        ("split --range 1-8 --sizes 3,3,2", "280"),
        // Five couples paired off, none with each other.
        (
            "split --range 1-10 --size 2 --drop together=1,2 --drop together=3,4 --drop together=5,6 --drop together=7,8 --drop together=9,10",
            "544",
        ),
        ("choose 500 a b c --copies 3000", "125751"),
        ("arrange -k 64 a b --copies 63,9000", "18446744073709551615"),
    ] {
        assert_eq!(count(line), rows, "{line}");
    }
    assert_eq!(lines(&format!("{lotto} --skip 4999999 --limit 1")), ["6 7 19 27 32 35"]);
    assert_eq!(lines(&format!("{lotto} --find '6 7 19 27 32 35'")), ["5000000"]);
}

/// Plain text reuses the endings of rows, which must hold from any row on and in every shape.
#[test]
fn printed_rows_match_itertools() {
    let sum = |row: &Vec<i32>| row.iter().sum::<i32>();
    let dice = |size| (0..size).map(|_| 1..=6).multi_cartesian_product();
    let lists: [(&str, Vec<Vec<i32>>); 6] = [
        (
            "choose 5 --range 1-20 --keep sum=40-60",
            (1..=20).combinations(5).filter(|row| (40..=60).contains(&sum(row))).collect(),
        ),
        (
            "choose all --range -3-8 --drop sum=-2..5",
            (-3..=8).powerset().filter(|row| !(-2..=5).contains(&sum(row))).collect(),
        ),
        ("choose ..3 --range 1-30", (0..=3).flat_map(|size| (1..=30).combinations(size)).collect()),
        (
            "arrange -k 2-5 --range 1-7 --drop has=1,2",
            (2..=5)
                .flat_map(|size| (1..=7).permutations(size))
                .filter(|row| !(row.contains(&1) && row.contains(&2)))
                .collect(),
        ),
        (
            "arrange -k all --repeat --range 1-6 --keep sum=7",
            (1..=7).flat_map(dice).filter(|row| sum(row) == 7).collect(),
        ),
        (
            "cross a=1-6 b=1-6 c=1-6 d=1-6 --keep odd=2",
            dice(4).filter(|row| row.iter().filter(|&die| die % 2 == 1).count() == 2).collect(),
        ),
    ];
    for (line, rows) in lists {
        let rows = rows.iter().map(|row| row.iter().join(" ")).collect_vec();
        assert_eq!(lines(line), rows, "{line}");
        assert_eq!(lines(&format!("{line} --reverse")), rows.iter().rev().cloned().collect_vec());
        for skip in [1, rows.len() / 3, rows.len() - 30] {
            let part = run(&format!("{line} --skip {skip} --limit 30 --null")).out;
            assert_eq!(part, rows[skip..skip + 30].join("\0") + "\0", "{line}");
        }
        let shards = (1..=7).map(|shard| lines(&format!("{line} --shard {shard}/7"))).collect_vec();
        assert!(shards.iter().all(|shard| shard.len().abs_diff(rows.len() / 7) <= 1));
        assert_eq!(shards.concat(), rows, "{line}");
    }
}

#[test]
fn each_shape_has_its_columns() {
    assert_eq!(lines("choose all a b --format csv"), ["item1,item2", ",", "a,", "b,", "a,b"]);
    assert_eq!(
        lines("cross os=linux,mac =x=1 --format csv"),
        ["os,item2", "linux,'=x=1", "mac,'=x=1"]
    );
    assert_eq!(lines("cross @os=a --format csv"), ["'@os", "a"]);
    assert_eq!(
        lines("cross n=1 m=2.50 --keep sum=3.5 --format json"),
        [r#"{"n":"1","m":"2.50","sum":3.50}"#]
    );
    assert_eq!(lines("split a b c d --size 2"), ["a b | c d", "a c | b d", "a d | b c"]);
    assert_eq!(lines("split a b --format csv"), ["group1,group2", "a,b", "a b,"]);
    assert_eq!(
        lines("split a b --format json"),
        [r#"{"groups":[["a"],["b"]]}"#, r#"{"groups":[["a","b"]]}"#]
    );
    assert_eq!(
        lines("choose 2 a b --values -0.1,0.3 --format csv"),
        ["item1,item2,sum", "a,b,0.2"]
    );
    let table = run_with_stdin(
        "cross --from - --drop has=tls=on,cache=off",
        "tls;cache\non;on\noff;off\n;lru",
    );
    assert_eq!(table.lines(), ["on on", "on lru", "off on", "off off", "off lru"]);
}

#[test]
fn a_chance_counts_real_draws() {
    let opening_hand = lines("choose 7 X other --copies 4,56 --keep count=2..:X --summary");
    assert_eq!(opening_hand, ["rows 3", "of 5", "chance 0.063219", "1 in 15.82"]);
    let match_three = "choose 6 --range 1-49 --keep count=3:1-6 --summary";
    assert_eq!(lines(match_three), ["rows 246820", "of 13983816", "chance 0.017650", "1 in 56.66"]);
    assert_eq!(lines(&format!("{match_three} --format csv"))[1], "246820,13983816,0.017650403867");
    let dice = lines("choose 2 --repeat --range 1-6 --keep sum=4 --ways --format csv");
    assert_eq!(
        dice,
        ["item1,item2,sum,ways,chance", "1,3,4,2,0.055555555556", "2,2,4,1,0.027777777778"]
    );
    // Four of a kind, as the tables of poker hands have it.
    assert_eq!(
        lines("choose 5 --range 1-13 --copies 4 --ways --limit 1"),
        ["1 1 1 1 2\t4\t0.0000015391"]
    );
}

#[test]
fn each_size_has_its_own_chance() {
    // Each is 1 - C(56,k)/C(60,k).
    let hands = "choose 7-9 X other --copies 4,56 --keep has=X";
    assert_eq!(
        lines(&format!("{hands} --summary"))[2..],
        [
            "chance 0.399500 for size 7, 1 in 2.50",
            "chance 0.444820 for size 8, 1 in 2.25",
            "chance 0.487527 for size 9, 1 in 2.05"
        ]
    );
    assert_eq!(lines(&format!("{hands} --summary --format csv"))[2], "8,4,5,0.444820408707");
    // Two coins of 1 and 2 give 2+2 in one of 4 throws, and three give 1+1+2 in three of 8.
    let coins = "choose all --repeat 1 2 --keep sum=4";
    assert_eq!(
        lines(&format!("{coins} --ways")),
        ["2 2\t1\t0.250000", "1 1 2\t3\t0.375000", "1 1 1 1\t1\t0.062500"]
    );
    assert_eq!(
        lines(&format!("{coins} --summary --format csv"))[1..3],
        ["2,1,3,0.250000000000", "3,1,4,0.375000000000"]
    );
    assert_eq!(
        lines("choose 5 1-9 --keep sum=3 --summary"),
        ["rows 0", "of 126", "chance 0.000000"]
    );
}

#[test]
fn a_sample_of_items_with_copies_is_of_real_draws() {
    for question in [
        "choose 7 land spell --copies 24,36",
        "choose 7 land spell --copies 24,36 --keep count=2-4:land",
        "choose 1-2 a b c --copies 1,2,5 --repeat",
        "arrange -k 2 1 2 3 --copies 1,2,5 --drop sum=4",
    ] {
        let ways = lines(&format!("{question} --ways"));
        let ways = ways.iter().map(|line| line.split('\t').next_tuple().unwrap());
        let ways = ways.map(|(row, ways)| (row, ways.parse::<f64>().unwrap())).collect_vec();
        let all: f64 = ways.iter().map(|row| row.1).sum();
        let sample = lines(&format!("{question} --sample 5000 --seed 1"));
        let times = sample.iter().map(String::as_str).counts();
        assert!(
            sample.len() == 5000
                && times.keys().all(|row| ways.iter().any(|known| known.0 == *row))
        );
        for (row, ways) in ways {
            let (expected, found) = (5000.0 * ways / all, *times.get(row).unwrap_or(&0) as f64);
            assert!(
                (found - expected).abs() < 4.0 * expected.sqrt() + 1.0,
                "{question}: {row} {found}"
            );
        }
        assert_eq!(
            lines(&format!("{question} --sample 5000 --seed 1 --skip 4990")),
            sample[4990..]
        );
    }
    run("choose 2 a b --copies 1,5 --keep count=2:a --sample 1").refuses("no row to sample");
}

#[test]
fn a_json_file_is_one_array() {
    let folder = tempfile::tempdir().unwrap();
    // The lists have no row, a few, and enough for the fast writer.
    for (list, flags) in ["choose 3 a b", "split a b c", "choose 2 1-30 --keep sum=9.."]
        .into_iter()
        .cartesian_product(["", "--format json"])
    {
        let written = |name: &str| {
            run_in(folder.path(), &format!("{list} {flags} --force -o {name}"), b"").lines();
            std::fs::read_to_string(folder.path().join(name)).unwrap()
        };
        let rows = lines(&format!("{list} --format json"));
        assert_eq!(written("x.jsonl").lines().collect_vec(), rows);
        let rows: Vec<Value> = rows.iter().map(|row| serde_json::from_str(row).unwrap()).collect();
        assert_eq!(serde_json::from_str::<Vec<Value>>(&written("x.json")).unwrap(), rows);
    }
}

#[test]
fn separators_keep_items_apart() {
    assert_eq!(lines("choose 2 'New York' 'Los Angeles'"), ["New York, Los Angeles"]);
    assert_eq!(lines("split 'Ann Lee' Bo Cy --sizes 2,1 --limit 1"), ["Ann Lee | Bo, Cy"]);
    assert_eq!(lines("choose 2 'New York' Rome Oslo --find 'New York, Oslo'"), ["2"]);
    assert_eq!(
        run(r"choose 2 a b c --sep '\t' --join '\\n\n\x'").out,
        "a\tb\\n\n\\xa\tc\\n\n\\xb\tc\n"
    );
}

#[test]
fn a_table_gives_items_and_values() {
    let bills = "March bills\nInvoice,Due,Amount\nAcme,1,\"1,250.00\"\nBirch,2,980.5\nAcme,3,(0.50)\n,,2230.00";
    let line = "choose all --from - --item invoice --value 3 --keep sum=2230 --format json";
    let outcome = run_with_stdin(line, bills);
    assert_eq!(outcome.lines(), [r#"{"items":["Acme","Birch","Acme"],"sum":2230.00}"#]);
    assert!(outcome.err.contains("March bills") && outcome.err.contains("(line 6)"), "{outcome:?}");
    for table in ["who\tage\nAnn\t30\nBob\t25", "Ann\t30\nBob\t25"] {
        assert_eq!(
            run_with_stdin("choose 1 --from - --item 1 --value 2 --keep sum=26..", table).lines(),
            ["Ann"]
        );
    }
    for (table, note) in [
        ("Nr;Betrag\nA;1.250,00\nB;980,50", "comma for the decimal mark"),
        (
            "A,1250\nAcme total,1250\nB,980.5\nSubtotal,980.5\nGrand Total,2230.5",
            r#""Grand Total 2230.5" (line 5)"#,
        ),
        ("A,1.25E+03\nB,９８０.５\nTotal,2230.50", r#""Total 2230.50" (line 3)"#),
    ] {
        let outcome =
            run_with_stdin("choose all --from - --item 1 --value 2 --keep sum=2230.5", table);
        assert!(outcome.lines() == ["A B"] && outcome.err.contains(note), "{outcome:?}");
    }
    for (table, sum) in
        [("A;1.250\nB;980", "2230"), ("A;1.125\nB;2", "3.125"), ("A;1.250\nB;2.000", "3.25")]
    {
        let line = format!("choose 2 --from - --keep sum={sum}");
        assert_eq!(run_with_stdin(&line, table).lines(), ["A B"]);
    }
    run_with_stdin("choose 1 --from - --item 1 --value 2", "a,amt\nx,\ny,1").refuses("line 2");
    run_with_stdin("choose 1 --from - --item who", "a,b\n1,2").refuses(r#"one of "a", "b""#);
    run_with_stdin("choose 1 --from - --item a --value b", "a,b\nx,2\ny,n/a").refuses("line 3");
    run_with_stdin("choose 1 --from - --item a --value b", "a,b\nx,2\ny,1,250.00")
        .refuses("quotes");
}

#[test]
fn a_rule_that_cannot_apply_says_why() {
    for (line, cause) in [
        ("choose 2 a b c --keep next=a,b", "does not fit choose"),
        ("arrange 1 2 3 --keep gap=2", "does not fit arrange"),
        ("split 1 2 3 --keep at=1:3", "does not fit split"),
        ("choose 2 a b c --keep has=A", r#""A" is not an item: write "a""#),
        ("choose 2 --range 1-9 --keep count=1:5-12", "not every number"),
        ("choose 2 a b c --drop sum=3", "--values"),
        ("choose 2 1 2.5 --keep odd=1", "whole values"),
        ("choose 2 1 2 --keep sum=9-3", "backwards"),
        ("choose 2 1 2 --keep size=2", "not a rule"),
        ("arrange a b --keep at=3:a", "only 2 positions"),
        ("cross a=x b=y --keep at=a:y", "not in the list"),
        ("cross py=3.9,3.10 --drop has=3.1", "not an item"),
        ("cross os=a,b db=c --drop has=a,b", "at=os:"),
        ("choose 2 --range 1-9 --keep sum=9 has=1", "its own --keep"),
        ("choose 2 --range 1-9 --sum 9", "--keep sum="),
        ("choose 2 1 2 --keep sum=9 --sample 1", "no row to sample"),
        ("cross a=x a=y", "two lists"),
        ("choose all --repeat 0 1 --keep sum=3", "never end"),
        ("choose all --repeat 1 2 --keep sum=1001", "1,000 items"),
        ("choose 2 1 9999999999999999999 --keep sum=3", "too many digits"),
        ("choose 2 a b --values 1", "1 value for 2 items"),
        ("choose 2 a b --copies 5000,5001", "10,000 items"),
        ("split a b c d e --size 2", "2,2,1 with --sizes"),
        ("arrange a a b --keep cycle=3", "different items"),
        ("cards subsets poker As Ks --keep has=2c", "not an item"),
        ("choose 1 a --shard 3/2", "2/8"),
        ("choose 1 a --null --format csv", "plain text"),
        ("choose 1 a --sample 1 --shard 1/2", "--seed"),
    ] {
        run(line).refuses(cause);
    }
}

#[test]
fn a_rule_names_items_as_people_write_them() {
    assert_eq!(lines("choose 1 --range 01-09 --keep has=7"), ["07"]);
    assert_eq!(lines("choose 1 --deck --keep has=10H"), ["Th"]);
    assert_eq!(lines("choose 1 3 17 30 --keep count=1:1-24"), ["3", "17"]);
    assert_eq!(lines(r#"choose 2 a,b c d --keep 'has="a,b",d'"#), ["a,b d"]);
    assert_eq!(lines("choose 2 9 1 5 2 --keep gap=..3"), ["1 2", "5 2"]);
    assert_eq!(lines("arrange --chars aba --keep fixed=3"), ["aba"]);
    let fifteens = lines("cards subsets cribbage 5c 5d 5h Js 5s --keep sum=15 --drop has=Js");
    assert_eq!(fifteens, ["5c 5d 5h", "5c 5d 5s", "5c 5h 5s", "5d 5h 5s"]);
}

#[test]
fn every_row_is_found_as_it_is_printed() {
    let shapes = [
        "choose 2 --range=-2-2",
        "arrange -k 1-2 a a-b b-",
        "cross x=-1,1 y=1,-1",
        "split -1 2 -3",
    ];
    for (line, sep) in shapes.into_iter().cartesian_product(["-", "", "1"]) {
        let rows = lines(&format!("{line} --sep '{sep}'"));
        for row in &rows {
            let found: usize =
                lines(&format!("{line} --sep '{sep}' --find '{row}'"))[0].parse().unwrap();
            assert_eq!(&rows[found - 1], row, "{line} with {sep:?}");
        }
    }
    assert_eq!(lines("split a b c d --size 2 --find 'd a|c b'"), ["3"]);
    let removed = run("choose 2 1 2 3 --keep sum=3 --find '1 3'");
    assert!(removed.status == 1 && removed.err.contains("a rule removes it"), "{removed:?}");
}

#[test]
fn every_list_has_shards_and_null() {
    for line in
        ["lottery 12x", "dobble deck 3", "dobble search 3", "cards subsets poker As Ks Qs -k 2"]
    {
        let rows = lines(line);
        assert_eq!([1, 2].map(|shard| lines(&format!("{line} --shard {shard}/2"))).concat(), rows);
        assert_eq!(run(&format!("{line} --null")).out, rows.join("\0") + "\0");
    }
    assert_eq!(lines("choose 1 --range 1-10 --shard 2/2 --skip 3 --limit 9"), ["9", "10"]);
    assert_eq!(count("choose 1 --range 1-10 --shard 3/3"), "4");
}

#[test]
fn an_empty_list_says_why() {
    for (line, why) in [
        ("choose 2 1 2 --keep sum=9", "no row passes"),
        ("choose 2 a-e", "from 1 item"),
        ("lottery 1xxE --keep sum=40", "no number passes"),
    ] {
        let outcome = run(line);
        assert!(outcome.lines().is_empty() && outcome.err.contains(why), "{outcome:?}");
    }
}

#[test]
fn a_point_that_may_mark_thousands_is_named_and_can_be_settled() {
    let (line, bills) = ("choose 2 --from - --keep sum=3230", "A;1.250\nB;1.980\nC;2.000");
    run_with_stdin(line, bills)
        .refuses("making it 1250: say which is the decimal mark with --decimal");
    assert_eq!(run_with_stdin(&format!("{line} --decimal comma"), bills).lines(), ["A B"]);
    let small = run_with_stdin("choose 2 --from - --keep sum=3.23", bills);
    assert!(small.lines() == ["A B"] && small.err.contains("making it 1250"), "{small:?}");
}
