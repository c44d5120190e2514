//! `choose`, `arrange`, and the flags that every list takes.

use itertools::Itertools;

use crate::run::{files_in, lines, run, run_in, run_with_stdin};

#[test]
fn known_lists() {
    let hand = ["As", "Ks", "Qs", "7h", "7d"];
    assert_eq!(
        lines("choose 3 As Ks Qs 7h 7d"),
        hand.iter().combinations(3).map(|row| row.iter().join(" ")).collect_vec()
    );
    assert_eq!(lines("choose 2 --chars XYZ"), ["XY", "XZ", "YZ"]);
    assert_eq!(lines("arrange --chars XYZ"), ["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]);
    assert_eq!(lines("choose 2 --chars aba"), ["aa", "ab"]);
    assert_eq!(lines("arrange --chars MISSISSIPPI --count"), ["34650"]);
    assert_eq!(lines("arrange -k 4 --chars MISSISSIPPI --count"), ["176"]);
    assert_eq!(lines("choose 28 --range 1-62 --count"), ["349615716557887465"]);
    assert_eq!(lines("choose 6 --range 1-49 --skip 6991908 --limit 1"), ["6 7 16 20 28 48"]);
    assert_eq!(lines("choose 2 --deck --limit 4"), ["2c 2d", "2c 2h", "2c 2s", "2c 3c"]);
    assert_eq!(run("choose 0 a b").out, "\n");
    assert_eq!(lines("choose 3 a b"), [""; 0]);
}

/// Plain text has a fast path with several shapes, and each must give what itertools does.
#[test]
fn every_shape_of_row_matches_itertools() {
    let long = "x".repeat(70);
    let sets = [
        (0..11).map(|item| item.to_string()).collect_vec(),
        "a é 日本 four sevenup 0123456789abcdef g".split(' ').map(str::to_owned).collect(),
        vec!["a".into(), "b".repeat(40), "c".into(), "d".into(), "e".into()],
        vec!["a".into(), long, "c".into(), "d".into()],
    ];
    for (items, k) in sets.iter().cartesian_product([1, 2, 4]) {
        let lists = [
            (format!("choose {k}"), items.iter().combinations(k).collect_vec()),
            (
                format!("choose {k} --repeat"),
                items.iter().combinations_with_replacement(k).collect(),
            ),
            (format!("arrange -k {k}"), items.iter().permutations(k).collect()),
            (
                format!("arrange -k {k} --repeat"),
                (0..k).map(|_| items).multi_cartesian_product().collect(),
            ),
        ];
        for (command, rows) in lists {
            let command = format!("{command} {}", items.join(" "));
            let text = |rows: &[Vec<&String>], sep: &str, join: &str| {
                rows.iter().map(|row| row.iter().join(sep)).join(join) + "\n"
            };
            assert_eq!(run(&command).out, text(&rows, " ", "\n"), "{command}");
            let (skip, limit) = (rows.len() / 3, rows.len().div_ceil(2));
            let part =
                run(&format!("{command} --skip {skip} --limit {limit} --sep '' --join ', '"));
            assert_eq!(part.out, text(&rows[skip..skip + limit], "", ", "), "{command}");
        }
    }
}

#[test]
fn rows_are_reversed_found_and_sampled() {
    assert_eq!(lines("choose 2 a b c d --reverse --skip 1 --limit 2"), ["b d", "b c"]);
    assert_eq!(lines("choose 6 --range 1-49 --find '6 7 16 20 28 48'"), ["6991909"]);
    assert_eq!(lines("choose 2 'ice cream' ice cream --find 'ice cream ice'"), ["1"]);
    assert_eq!(run("choose 2 a b c --find 'a z'").status, 1);
    let last = lines("choose 50 --range 1-100 --skip 100891344545564193334812497255");
    assert_eq!(last, [(51..=100).join(" ")]);

    let all = lines("choose 3 --range 1-6");
    let sample = lines("choose 3 --range 1-6 --sample 20 --seed 1");
    assert_eq!(sample.iter().sorted().collect_vec(), all.iter().collect_vec());
    assert_ne!(sample, lines("choose 3 --range 1-6 --sample 20 --seed 2"));
    run("choose 3 --range 1-6 --sample 21").refuses("at most");
}

/// Scripts keep their seeds, so these rows may never change.
#[test]
fn a_seed_gives_the_same_rows_for_good() {
    assert_eq!(lines("choose 5 --deck --sample 2 --seed 7"), ["2h 4h 7s 8h Jh", "2h 7d 8d 9h Ts"]);
}

#[test]
fn text_stays_text_in_csv_and_json() {
    let items = r#"'=1+1' 'a,"b"' -5"#;
    assert_eq!(
        lines(&format!("choose 3 {items} --format csv")),
        ["item1,item2,item3", r#"'=1+1,"a,""b""",-5"#]
    );
    let row: serde_json::Value =
        serde_json::from_str(&run(&format!("choose 3 {items} --format json")).out).unwrap();
    assert_eq!(row, serde_json::json!({"items": ["=1+1", "a,\"b\"", "-5"]}));
}

#[test]
fn items_come_from_any_text_file() {
    let utf16: Vec<u8> =
        "\u{feff}thé\r\n\r\n café\u{a0}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b"th\xe9\rcaf\xe9"[..], "thé\ncafé\n".as_bytes(), &utf16] {
        assert_eq!(run_with_stdin("choose 2 --from -", bytes).lines(), ["thé café"]);
    }
    run("choose 2 --from no-such-file").refuses("no-such-file");
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let (write, read) = (
        |line| run_in(folder.path(), line, b""),
        || std::fs::read_to_string(folder.path().join("out.csv")).unwrap(),
    );
    assert_eq!(write("choose 1 a b -o out.csv").lines(), [""; 0]);
    write("choose 1 c -o out.csv").refuses("--force");
    write("dobble deck 3 -o deck.pdf").refuses("dobble print");
    assert_eq!(read(), "item1\na\nb\n");
    write("choose 1 c -o out.csv --force").lines();
    write("choose 50 --range 1-100 -o out.csv --force")
        .refuses("100,891,344,545,564,193,334,812,497,256 rows");
    assert_eq!((read(), files_in(folder.path())), ("item1\nc\n".into(), vec!["out.csv".into()]));
}

#[test]
fn the_interface_needs_a_terminal() {
    run("").refuses("needs a terminal");
    run("choose 2 a b c -i").refuses("needs a terminal");
}

#[test]
fn completions_and_the_manual_name_every_command() {
    for line in ["completions bash", "completions zsh", "completions fish", "man", "--help"] {
        let text = lines(line).concat();
        assert!(
            ["choose", "arrange", "cross", "split", "cards", "lottery", "draws", "dobble"]
                .iter()
                .all(|name| text.contains(name)),
            "{line}"
        );
        assert!(!text.contains("hold-clipboard"), "{line}");
    }
}

#[test]
fn a_row_of_numbers_is_found_as_a_ticket_prints_it() {
    for row in ["01 09 14 26 31 37", "1-9-14-26-31-37", "37 - 01 - 09 - 14 - 26 - 31"] {
        assert_eq!(lines(&format!("choose 6 --range 1-49 --find '{row}'")), ["1000000"]);
    }
    assert_eq!(run("choose 2 --range 1-49 --find '01 50'").status, 1);
}
