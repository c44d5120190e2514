//! Bets, prize tables and tickets, against published figures and brute force.

use itertools::Itertools;
use serde_json::Value;

use crate::run::{lines, run, run_with_stdin};

/// The named figures of a summary.
#[track_caller]
fn figures(flags: &str, input: &str, names: &str) -> String {
    let out = run_with_stdin(&format!("lottery {flags} --summary --format json"), input).lines();
    let summary: Value = serde_json::from_str(&out[0]).unwrap();
    names.split(' ').map(|name| summary[name].to_string()).join(" ")
}

#[test]
fn real_bets_cost_and_return_what_their_lotteries_publish() {
    for (flags, expected) in [
        ("12x --bet front-pair", "1 0.5"),
        ("x12 x34 --bet back-pair", "2 1"),
        ("1xxx --bet front-pair", "10 5"),
        ("123 --prizes texas --fireball", "2 1.04"),
        ("112 --prizes texas --fireball --bet box", "2 1.02"),
        ("111 --prizes texas --fireball --bet box", "2 1.04"),
        ("1234 --prizes singapore-4d --bet big", "1 0.659"),
        ("1234 --prizes singapore-4d", "1 0.659"),
        ("1234 --prizes singapore-4d --bet small", "1 0.58"),
        ("1234 --prizes singapore-4d --bet ibet-big", "1 0.6576"),
        ("1123 1122 1112 --prizes singapore-4d --bet ibet-big", "3 1.9764"),
        ("1234 --prizes singapore-4d --bet ibet-small", "1 0.5784"),
        ("1123 1122 1112 --prizes singapore-4d --bet ibet-small", "3 1.7392"),
    ] {
        assert_eq!(figures(flags, "", "cost expected_return"), expected, "{flags}");
    }
    assert_eq!(figures("1234 --prizes singapore-4d --bet small", "", "chance"), "0.000299970001");
    assert!(run("lottery 123 --prizes texas --summary").err.contains("prizes change"));
    run("lottery 123 --bet big").refuses("choose from straight, box");
    run("lottery 123 --fireball").refuses("such as texas");
    run("lottery 123 --prizes texsa").refuses("texas, singapore-4d");
}

/// Every draw with every Fireball digit, paid by the rule itself.
#[test]
fn a_fireball_matches_brute_force() {
    let sorted = |number: &[u8]| number.iter().sorted().copied().collect_vec();
    for (ticket, bet, base, extra) in
        [("123", "straight", 500, 180), ("112", "box", 160, 60), ("123", "box", 80, 30)]
    {
        let wins = |drawn: &[u8]| match bet {
            "box" => sorted(drawn) == sorted(ticket.as_bytes()),
            _ => drawn == ticket.as_bytes(),
        };
        let prize = |(number, ball): (usize, u8)| {
            let drawn = format!("{number:03}").into_bytes();
            let with_ball = |at: &usize| wins(&[&drawn[..*at], &[ball], &drawn[at + 1..]].concat());
            base * usize::from(wins(&drawn)) + extra * (0..3).filter(with_ball).count()
        };
        let prizes = (0..1000).cartesian_product(b'0'..=b'9').map(prize).collect_vec();
        let [chance, mean] =
            [prizes.iter().filter(|&&prize| prize > 0).count(), prizes.iter().sum()];
        let flags = format!("{ticket} --bet {bet} --prizes texas --fireball");
        let expected = format!("{} {}", chance as f64 / 1e4, mean as f64 / 1e4);
        assert_eq!(figures(&flags, "", "chance expected_return"), expected, "{flags}");
        for (number, ball) in [(123, b'2'), (121, b'1'), (723, b'1'), (111, b'2'), (999, b'0')] {
            let drawn = format!("{flags} --drawn {number}+{}", ball as char);
            assert_eq!(figures(&drawn, "", "paid"), prize((number, ball)).to_string(), "{drawn}");
        }
    }
    run("lottery 123 --prizes texas --fireball --drawn 123").refuses("123+7");
}

#[test]
fn a_draw_lists_its_winners() {
    assert_eq!(lines("lottery 123 456 --bet box --drawn 321"), ["123 box wins $80"]);
    assert_eq!(figures("123 456 --bet box --drawn 321", "", "cost paid"), "2 80");
    assert_eq!(
        lines("lottery 123 321 999 --bet straight-box --stake 2 --drawn 3-2-1 --format csv"),
        ["number,bet,stake,prize", "123,straight-box,2,80", "321,straight-box,2,580"]
    );
    assert_eq!(lines("lottery x2x --bet front-pair --drawn 321"), ["32x front-pair wins $50"]);
    let none = run("lottery 123 --drawn 321");
    assert!(none.lines().is_empty() && none.err.contains("no ticket wins on 321"));
    assert_eq!(figures("12345 --drawn 12345", "", "paid"), "null");
    run("lottery 123 --drawn 4321").refuses("not of 3 digits");
    run("lottery 123 --drawn 12x").refuses("is not a draw");
    run("lottery 123 --drawn 321,456").refuses("one draw at a time");
}

#[test]
fn a_4d_draw_pays_by_tier() {
    let draw = (1000..1023).join(",");
    let winners = |bet| {
        lines(&format!(
            "lottery 1000 1002 1003 1013 --prizes singapore-4d --bet {bet} --drawn {draw}"
        ))
    };
    let prizes = |bet| winners(bet).iter().filter_map(|row| row.split('$').nth(1)).join(" ");
    assert_eq!(prizes("big"), "2000 490 250 60");
    assert_eq!(prizes("small"), "3000 800");
    let page = "'Draw 5123, 2024 1st Prize 1000 2nd Prize 1001 3rd Prize 1002 Starter 1003'";
    let check = |tickets| {
        run_with_stdin(
            &format!("lottery --tickets - --prizes singapore-4d --drawn {page}"),
            tickets,
        )
    };
    assert_eq!(
        check("1000 B $2\n1001 S 50c\n1003 S\n2024 big").lines(),
        ["1000 big $2 wins $4000", "1001 small $0.50 wins $1000"]
    );
    check("1000 s/b").refuses("choose from big, small");
    assert!(run("lottery 1000 --prizes singapore-4d --drawn 1000").err.contains("only the top 1"));
}

#[test]
fn each_ticket_keeps_its_own_bet_and_stake() {
    let tickets = "123 box\n456 straight $2\n32x\n321";
    let with = |flags: &str| run_with_stdin(&format!("lottery --tickets - {flags}"), tickets);
    let listed = with("").lines();
    assert_eq!(listed, ["123 box", "456 straight $2", "32x front-pair", "321 straight"]);
    assert_eq!(run_with_stdin("lottery --tickets -", listed.join("\n")).lines(), listed);
    let table = with("--format csv").out;
    assert_eq!(run_with_stdin("lottery --tickets -", &table).lines(), listed);
    assert_eq!(
        with("--drawn 321 --sort prize --reverse").lines(),
        ["321 straight wins $500", "123 box wins $80", "32x front-pair wins $50"]
    );
    // The box, the straight and the pair all win on 321, which counts once.
    let names = "tickets cost chance expected_return paid";
    assert_eq!(figures("--tickets - --drawn 456", tickets, names), "4 5 0.016 2.48 1000");
    assert_eq!(figures("--tickets - --bet box --stake 3", "123\n456 $1", "cost chance"), "4 0.012");
    run_with_stdin("lottery --tickets -", "123 box\n456 bxo").refuses("line 2");
    run_with_stdin("lottery --tickets -", "12x box").refuses("cannot be played box");
    let both_games = run_with_stdin("lottery --tickets - --drawn 0123", "123 b\n3210 b");
    assert_eq!(both_games.lines(), ["3210 box wins $200"]);
    let filtered = run_with_stdin("lottery --from - --keep sum=6 --drawn 777", "123 777");
    assert!(filtered.err.contains("did not check 1 number"));
    with("--keep sum=6").refuses("cannot be used with");
}

/// Users keep such files, so this one must always open.
#[test]
fn a_prize_table_of_version_2_names_its_bets() {
    let table = "version = 2\n[digits.3]\nstraight = { pays = 600, fireball = 200 }\nbox = { 3 = 200, 6 = 100 }\n\
        lead = { wins = \"front-pair\", pays = 60 }\n\
        [digits.4]\ntiers = [1, 2]\nabc = { wins = \"straight\", pays = [3000, 1000] }\n";
    for (flags, expected) in [
        ("123 --fireball", "1.2"),
        ("123 --bet straight-box", "0.6"),
        ("123 --bet lead", "0.6"),
        ("1234", "0.5"),
    ] {
        assert_eq!(figures(&format!("{flags} --prizes -"), table, "expected_return"), expected);
    }
    for (game, cause) in [
        ("pair = 50", "line 3: say how pair wins"),
        ("box = 80", "by its number of ways"),
        ("straight = [500, 100]", "a prize for each tier"),
        ("straight = { pays = 500, bonus = 1 }", "no \"bonus\""),
        ("tiers = [0]\nstraight = 1", "line 3: tiers says"),
        ("box = { wins = \"straight\", pays = 1 }", "another name"),
        ("straight-box = 290", "half straight and half box"),
    ] {
        run_with_stdin("lottery --prizes -", format!("version = 2\n[digits.3]\n{game}"))
            .refuses(cause);
    }
}

#[test]
fn the_date_of_a_draw_is_not_taken_for_its_first_prize() {
    for date in [
        "21st March 2024",
        "1st March 2024",
        "the 1st of March 2024",
        "March 1st, 2024",
        "20 March",
    ] {
        let drawn = format!("--drawn '{date} 1st 1234 2nd 5678 3rd 9012'");
        let won =
            run(&format!("lottery 2024 1234 --prizes singapore-4d --bet big {drawn}")).lines();
        assert!(
            won.len() == 1 && won[0].starts_with("1234") && won[0].ends_with("2000"),
            "{date}: {won:?}"
        );
    }
}

#[test]
fn a_list_that_kombo_wrote_has_no_stakes_in_its_box_column() {
    let folder = tempfile::tempdir().unwrap();
    let kombo = |line: &str| crate::run::run_in(folder.path(), &format!("lottery {line}"), b"");
    for (numbers, file) in
        [("148", "one.csv"), ("--keep sum=10-15 --keep class=single --box", "all.xlsx")]
    {
        kombo(&format!("{numbers} -o {file}")).lines();
        let won = kombo(&format!("--tickets {file} --bet box --drawn 481")).lines();
        assert!(won.len() == 1 && won[0].ends_with("wins $80"), "{won:?}");
    }
    assert!(kombo("--from one.csv --drawn 481").err.contains("with the bet straight"));
    kombo("48x --bet front-pair -o pairs.csv").lines();
    assert_eq!(kombo("--tickets pairs.csv --drawn 481").lines(), ["48x front-pair wins $50"]);
}

#[test]
fn boxes_are_one_setting_however_it_is_written() {
    for flags in ["--box", "--bet box", "--box --bet box"] {
        assert_eq!(lines(&format!("lottery 123 {flags} --drawn 321")), ["123 box wins $80"]);
        assert_eq!(lines(&format!("lottery 123 321 211 {flags}")), ["112", "123"]);
        assert_eq!(figures(&format!("123 321 {flags}"), "", "cost chance"), "1 0.006");
        assert_eq!(figures(&format!("--tickets - {flags} --drawn 321"), "123", "paid"), "80");
    }
    assert_eq!(lines("lottery 4321 1243 --prizes singapore-4d --bet ibet-small"), ["1234"]);
    assert_eq!(figures("4321 --prizes singapore-4d --box --drawn 1234", "", "paid"), "83");
    run("lottery 123 --box --bet straight").refuses("two different bets");
    run("lottery 1234 --prizes singapore-4d --box --bet small").refuses("only --bet ibet-small");
}

#[test]
fn a_pair_bet_lists_its_tickets() {
    assert_eq!(lines("lottery 12x --bet front-pair"), ["12x"]);
    assert_eq!(lines("lottery 1234 9934 5612 --bet back-pair"), ["xx12", "xx34"]);
    assert_eq!(lines("lottery --bet back-pair --find x34"), ["35"]);
    assert_eq!(lines("lottery --bet front-pair --find 345"), ["35"]);
    let flags = "xxx --keep sum=4 --bet front-pair";
    let pairs = (0..10).cartesian_product(0..10).filter(|(a, b)| a + b <= 4);
    let pairs = pairs.map(|(a, b)| format!("{a}{b}x")).collect_vec();
    assert_eq!(lines(&format!("lottery {flags}")), pairs);
    assert_eq!(figures(flags, "", "cost"), pairs.len().to_string());
}

#[test]
fn a_column_of_bets_or_stakes_is_known_by_its_cells() {
    for table in [
        "Number,Game Mode,Price\n123,box,5",
        "Who,Number,Spiel,Einsatz\nAnn,123,Any Order,\"5,00 €\"\nBo,456,Exact,\"0,50 €\"",
        "Number,How,Price,Amount won\n123,6-way,5,$20",
        "Row,Number,How,Stake,Price\n1,123,boxed,5,10",
        "Date,Number,How,Money\n7/19/2024,123,box,$5\n7/20/2024,456,box,$1",
    ] {
        for flag in ["--tickets", "--from"] {
            let won = run_with_stdin(&format!("lottery {flag} - --drawn 321"), table).lines();
            assert_eq!(won, ["123 box $5 wins $400"], "{flag} {table}");
        }
    }
}

#[test]
fn no_ticket_is_priced_while_its_bet_or_stake_may_be_left_out() {
    let check = |flags: &str, table| run_with_stdin(&format!("lottery {flags} --drawn 321"), table);
    let bare = "Number,Spiel,Einsatz\n123,box,5";
    check("--tickets -", bare).refuses("1,2,3 to read it, or 1,2 to leave it out");
    assert_eq!(check("--tickets - --columns 1,2,3", bare).lines(), ["123 box $5 wins $400"]);
    assert_eq!(check("--tickets - --columns 1,2", bare).lines(), ["123 box wins $80"]);
    for (table, part) in [
        ("Number,Who\n123,B\n456,S", "bet"),
        ("Number,Game\n123,Pick 3 Box", "bet"),
        ("Number,Mode\n123,permutation", "bet"),
        ("Number,Bet,Qty,Total\n123,box,2,$10", "stake"),
        ("Number,Bet,Mine,Yours\n123,box,$2,$3", "stake"),
    ] {
        check("--tickets -", table).refuses(&format!("may be each ticket's {part}"));
    }
    for flags in ["--drawn 321", "--summary"] {
        run_with_stdin(&format!("lottery --from - --keep sum=6 {flags}"), "123 box $5\n456")
            .refuses("open it as tickets");
    }
    check("--from -", "Ann 321\n456 box").refuses("open it as tickets");
    assert_eq!(check("--from -", "A 321\nB 456\nC 789").lines(), ["321 straight wins $500"]);
    assert_eq!(run_with_stdin("lottery --from -", "123 box $5\n456").lines(), ["123", "456"]);
}

#[test]
fn a_column_counts_only_for_what_it_is() {
    for (source, table, won) in [
        ("--tickets", "Number,Boxed?,Price\n123,yes,2\n321,no,1", "160 500"),
        ("--tickets", "Number,Bet,Jackpot\n123,Box,$80\n321,Straight,$500", "80 500"),
        ("--tickets", "Combination,Type,Payout\n123,box,$80\n321,straight,$500", "80 500"),
        ("--tickets", "Number,Bet,Price (cents)\n123,Box,50", "40"),
        ("--tickets", "Nummer;Spielart;Einsatz\n123;box;0,50", "40"),
        ("--from", "Number,Score\n321,0.40\n456,0.32", "500"),
        ("--from", "Number,Ways\n321,6-way\n112,3-way", "500"),
        ("--from", "Pick 3 season 2023-2024\n321\n456", "500"),
    ] {
        let lines = run_with_stdin(&format!("lottery {source} - --drawn 321"), table).lines();
        let prizes = lines.iter().filter_map(|line| line.split("wins $").nth(1));
        assert_eq!(prizes.collect::<Vec<_>>().join(" "), won, "{table}");
    }
    let unclear = "Number,Bet,Top\n123,Box,$80\n321,Straight,$500";
    run_with_stdin("lottery --tickets - --drawn 321", unclear)
        .refuses("may be each ticket's stake");
}

#[test]
fn counts_of_winners_are_no_lotto_balls() {
    let header = "Date,Number,Straight winners,Box winners,Pair winners,Sum winners,Other winners";
    let rows = ["569,12,29,37,49,64", "014,3,18,22,40,51", "730,11,14,30,31,77"];
    let rows = rows.iter().zip(1..).map(|(row, day)| format!("\n2024-01-1{day},{row}"));
    let history = header.to_owned() + &rows.collect::<String>();
    assert_eq!(run_with_stdin("draws -", history).lines()[1], "2024-01-12 014");
}
