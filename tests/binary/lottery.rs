//! `lottery` and `draws`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::run::{lines, run, run_in, run_with_stdin};

#[track_caller]
fn count(flags: &str) -> usize {
    lines(&format!("lottery {flags}")).len()
}

fn summary(flags: &str) -> Value {
    serde_json::from_str(&run(&format!("lottery {flags} --summary --format json")).out).unwrap()
}

#[test]
fn known_lists() {
    assert_eq!(lines("lottery 6000 --any-order"), ["0006", "0060", "0600", "6000"]);
    assert_eq!(lines("lottery 123 --mirror"), ["123", "678"]);
    let evens = "02468".chars().combinations(3).map(String::from_iter).collect_vec();
    assert_eq!(lines("lottery --pool 02468 --keep class=single --box"), evens);
    let counts = [
        ("8174 --any-order", 24),
        ("43x x33 4x3", 28),
        ("ABBA", 90),
        ("345 --one-off", 27),
        ("AA7", 10),
        ("--keep key=7", 271),
        ("--keep key=02", 54),
        ("--keep key=22", 28),
        ("--keep run=plain", 48),
        ("--keep run=wrap", 60),
        ("--keep root=0", 1),
        ("--keep root=1", 111),
        ("--digits 4 --box", 715),
        ("--keep vtrac=123", 8),
        ("--keep sum@12=5-9", 400),
        ("--keep class=singles", 720),
    ];
    for (flags, rows) in counts {
        assert_eq!(count(flags), rows, "{flags}");
    }
}

#[test]
fn classes() {
    let sizes = |flags: &str, classes: &str| {
        classes
            .split(' ')
            .map(|class| count(&format!("{flags} --keep class={class}")))
            .collect_vec()
    };
    assert_eq!(sizes("", "single double triple"), [720, 270, 10]);
    assert_eq!(sizes("--box", "single double triple"), [120, 90, 10]);
    assert_eq!(
        sizes("--digits 4", "single double double-double triple quad"),
        [5040, 4320, 270, 360, 10]
    );
}

/// The straights are from published charts, and the boxes by brute force. Each is symmetric.
#[test]
fn sums() {
    let charts: [(&str, usize, &[usize]); 4] = [
        ("", 27, &[1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 63, 69, 73, 75]),
        ("--box", 27, &[1, 1, 2, 3, 4, 5, 7, 8, 10, 12, 13, 14, 15, 15]),
        (
            "--digits 4",
            36,
            &[1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 282, 348, 415, 480, 540, 592, 633, 660, 670],
        ),
        (
            "--digits 4 --box",
            36,
            &[1, 1, 2, 3, 5, 6, 9, 11, 15, 18, 22, 25, 30, 32, 36, 38, 41, 41, 43],
        ),
    ];
    for (flags, most, chart) in charts {
        for sum in 0..=most {
            assert_eq!(
                count(&format!("{flags} --keep sum={sum}")),
                chart[sum.min(most - sum)],
                "{flags} {sum}"
            );
        }
    }
}

#[test]
fn filters_match_brute_force() {
    type Test = fn(&[u32]) -> bool;
    let filters: [(&str, Test); 14] = [
        ("sum@12=5-9", |d| (5..=9).contains(&(d[0] + d[1]))),
        ("odd@135=..1", |d| d[0] % 2 + d[2] % 2 + d[4] % 2 <= 1),
        ("key@5=7..", |d| d[4] >= 7),
        ("class@2-4=triples", |d| d[1] == d[2] && d[2] == d[3]),
        ("'sum=10 12 14 - 16 40..'", |d| matches!(d.iter().sum(), 10 | 12 | 14..=16 | 40u32..)),
        ("vtrac=v12x45", |d| [0, 1, 3, 4].iter().all(|&at| d[at] % 5 == at as u32)),
        ("vtrac@24=11,53", |d| matches!((d[1] % 5, d[3] % 5), (0, 0) | (4, 2))),
        ("last=0,7", |d| [0, 7].contains(&(d.iter().sum::<u32>() % 10))),
        ("odd=1-2", |d| (1..=2).contains(&d.iter().filter(|&d| d % 2 == 1).count())),
        ("high=3", |d| d.iter().filter(|&&d| d > 4).count() == 3),
        ("width=4", |d| d.iter().max().unwrap() - d.iter().min().unwrap() == 4),
        ("key=1,22", |d| d.contains(&1) || d.iter().filter(|&&d| d == 2).count() > 1),
        ("class=3+2", |d| d.iter().counts().into_values().sorted().eq([2, 3])),
        ("pattern=AB[^0]EA", |d| d[0] == d[4] && d[0] != d[1] && d[2] != 0 && d[3] % 2 == 0),
    ];
    for (filter, test) in filters {
        let all = (0..5).map(|_| 0..10).multi_cartesian_product();
        let (kept, dropped): (Vec<_>, Vec<_>) = all.partition(|digits| test(digits));
        for (flag, expected) in [("keep", kept), ("drop", dropped)] {
            assert!(
                lines(&format!("lottery --digits 5 --{flag} {filter}"))
                    .into_iter()
                    .eq(expected.iter().map(|digits| digits.iter().join(""))),
                "{flag} {filter}"
            );
        }
    }
}

#[test]
fn money() {
    assert_eq!(
        summary("43x"),
        json!({"straights": 10, "boxes": 10, "covered": 54, "cost": 10, "chance": 0.01, "expected_return": 5})
    );
    let figures = |flags| {
        ["cost", "chance", "expected_return"].map(|key| summary(flags)[key].to_string()).join(" ")
    };
    assert_eq!(figures("123 --bet box"), "1 0.006 0.48");
    assert_eq!(figures("123 321 --bet box --stake 0.10"), "0.1 0.006 0.048");
    assert_eq!(figures("112 --bet straight-box"), "1 0.003 0.49");
    assert_eq!(figures("777 --bet box"), "1 0.001 0.5");
    assert_eq!(figures("12345"), "1 0.00001 null");
    assert!(run("lottery 777 --bet box --summary").err.contains("priced straight"));
}

/// Users keep such files, so this one must always open.
#[test]
fn a_prize_table_of_version_1_replaces_the_default() {
    let table = "version = 1\n[digits.3]\nstraight = 600\nbox = { 3 = 200, 6 = 100.50 }\n";
    assert!(
        run_with_stdin("lottery 123 --bet box --summary --prizes -", table)
            .lines()
            .contains(&"expected return 0.603".into())
    );
    run_with_stdin("lottery --summary --prizes -", "version = 3").refuses("upgrade");
    for (table, cause) in [
        ("bets = 1\nversion = 3", "upgrade"),
        ("version = \"1\"", "write version = 2"),
        ("[digits.3]\npair = 50", "line 2: \"pair\" is not straight or box"),
        ("[digits.3]\nfront-pair = 50", "write version = 2"),
        ("[digits.3]\n\nstraight = -5", "line 3: a prize is an amount"),
        ("[digits.3]\nbox = { 4 = 100 }", "no 3-digit box has \"4\" ways"),
    ] {
        run_with_stdin("lottery --summary --prizes -", table).refuses(cause);
    }
}

#[test]
fn zeros_are_restored_only_for_a_known_length() {
    let restored = run_with_stdin("lottery --from - --digits 3 --box", "150 51 330");
    assert_eq!(restored.lines(), ["015", "033"]);
    assert!(restored.err.contains("restored"));
    run_with_stdin("lottery --from -", "150 51 330").refuses("--digits");
}

#[test]
fn what_only_looks_like_a_number_is_not_played() {
    for list in ["1. 123\n2. 456", "Mine:\n1) 123\n2) 456", "1 2 3  4 5 6"] {
        assert_eq!(
            run_with_stdin("lottery --from - --digits 3", list).lines(),
            ["123", "456"],
            "{list}"
        );
    }
    run_with_stdin("lottery --from -", "120-129").refuses("could be a range or two numbers");
    assert_eq!(run_with_stdin("lottery --from -", "120-129 617-117").lines().len(), 4);
}

#[test]
fn a_date_in_a_merged_cell_serves_its_whole_day() {
    let merged = run_with_stdin(
        "draws -",
        "Date,Draw,Number\n2020-01-01,Midday,137\n,Evening,959\n2020-01-02,Midday,420\n,Evening,618",
    );
    assert_eq!(
        merged.lines(),
        ["2020-01-01 137", "2020-01-01 959", "2020-01-02 420", "2020-01-02 618"]
    );
    assert!(merged.err.contains("the row above for 2 rows"));
    assert_eq!(run_with_stdin("draws -", "2020-01-01,137\n2020-01-02,420\n,557").lines().len(), 2);
}

#[test]
fn a_fault_is_pointed_at() {
    run("lottery 12x 1234").refuses("12x 1234\n      ^^^^");
    run("lottery [5-2]xx").refuses("[5-2]xx\n   ^^^");
    run("lottery --keep sum=abc").refuses("sum=abc\n      ^^^");
}

#[test]
fn a_history_gives_hits_and_winnings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("h.csv"),
        "Date,Midday,Evening\n1/30/2020,123,45\n1/31/2020,321,\n2/1/2020,123,999\n",
    )
    .unwrap();
    let lines = |line: &str| run_in(folder.path(), line, b"").lines();
    assert_eq!(
        lines("draws h.csv"),
        ["2020-01-30 123", "2020-01-30 045", "2020-01-31 321", "2020-02-01 123", "2020-02-01 999"]
    );
    assert_eq!(
        lines("lottery 123 --history h.csv --format csv"),
        ["number,sum,root,class,ways,box,hits,last,skip", "123,6,6,single,6,123,2,2020-02-01,1"]
    );
    assert_eq!(
        lines("lottery 123 --history h.csv --bet box --summary")[6..],
        ["draws 5", "history cost 5", "history paid 240"]
    );
    assert!(
        run_with_stdin("draws -", "Date,Midday,Evening\n1/30/2020,123,45")
            .err
            .contains("left out column 3")
    );
    run_with_stdin("draws -", "01/02/2020,123\n03/04/2020,456").refuses("--dates");
}

#[test]
fn a_key_may_be_a_range() {
    // All numbers but the 7³ that have none of the three.
    assert_eq!(lines("lottery --keep key=1-3 --count"), ["657"]);
    run("lottery --keep key=01-03").refuses("key takes");
}

#[test]
fn positions_and_vtracs_say_what_they_take() {
    run("lottery --keep sum@14=5").refuses("positions from 1 to 3");
    run("lottery --keep pattern@1=1xx").refuses("leave out the @");
    run("lottery --keep vtrac=126").refuses("3 digits from 1 to 5");
    run("lottery --keep hits=0").refuses("--history");
}

#[test]
fn lotto_balls_are_not_joined_into_numbers() {
    for balls in ["1 9 14 26 31 37", "1,9,14,26,31,37", "'1, 9, 14, 26, 31, 37'"] {
        run(&format!("lottery {balls}")).refuses("kombo choose 5 1 9 14 26 31 37");
    }
    assert_eq!(lines("choose 5 1 9 14 26 31 37").len(), 6);
    assert_eq!(lines("lottery 12 34 56"), ["12", "34", "56"]);
    assert_eq!(lines("lottery 1 2 3 456"), ["123", "456"]);
    assert_eq!(lines("lottery '1 2' 34"), ["12", "34"]);
}

#[test]
fn a_file_of_lotto_balls_is_refused_wherever_it_is_read() {
    for file in [
        "Work pool\nA. 04 19 23 42 61  PB 07\nB. 11 19 30 52 67  PB 19",
        "08-15-27-44-63 Mega Ball: 12",
        "01 02 03 04 05 PB 06",
        "Powerball\n04\n19\n23\n42\n61\n07",
        "2031-03-01 3 9 12 25 33\n2031-03-02 1 2 7 25 31\n2031-03-03 4 8 19 22 30",
        "Date,Winning Numbers,Multiplier\n3/1/2031,05 14 29 33 58 21,2\n3/4/2031,12 13 40 51 66 04,3\n\
         3/8/2031,01 22 37 45 69 22,2",
        "Powerball,3,1,2031,33,5,58,14,29,21,2\nPowerball,3,4,2031,66,13,40,12,51,4,3",
        "Draw,N1,N2,N3,N4,N5,N6,Winners\n4101,2,9,17,30,41,48,317\n4102,6,11,12,25,33,40,952\n\
         4103,13,21,22,36,44,49,604",
        r#"[{"day":"2031-03-01","balls":[5,14,29,33,58],"powerball":21}]"#,
    ] {
        for command in [
            "lottery --from -",
            "lottery --from - --digits 2",
            "lottery --from - --digits 3",
            "lottery --tickets - --drawn 19",
            "lottery --tickets - --drawn 321",
            "lottery 12 --history -",
            "lottery --drop list=-",
            "draws -",
        ] {
            run_with_stdin(command, file).refuses("holds lotto balls");
        }
    }
}

#[test]
fn two_digit_games_are_still_read() {
    let count = |flags: &str, file: &str| run_with_stdin(&format!("{flags} --count"), file).lines();
    run_with_stdin("lottery --from -", "12 34 56 78 90").refuses("--digits");
    assert_eq!(count("lottery --from - --digits 2", "12 34 56 78 90"), ["5"]);
    assert_eq!(count("lottery --from -", "Pick 2\n12 34 56 78 90"), ["5"]);
    assert_eq!(count("lottery --from -", "03\n17\n22\n41\n65"), ["5"]);
    assert_eq!(count("lottery --from -", &run("lottery [1-2]x --join ' '").out), ["20"]);
    assert_eq!(count("lottery --from - --digits 3", "7 12 25 33 48 123 456"), ["7"]);
    let both =
        "Date,Pick 3,Powerball\n2031-03-01,407,05 14 29 33 58 21\n2031-03-04,052,12 13 40 51 66 04";
    assert_eq!(run_with_stdin("draws -", both).lines(), ["2031-03-01 407", "2031-03-04 052"]);
}

#[test]
fn columns_belong_to_the_file_before_them() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.csv"), "123,456\n789,045").unwrap();
    std::fs::write(folder.path().join("h.csv"), "2020-01-30,123\n2020-01-31,045").unwrap();
    let line = "lottery --from mine.csv --columns 2 --history h.csv --keep hits=1";
    assert_eq!(run_in(folder.path(), line, b"").lines(), ["045"]);
}
