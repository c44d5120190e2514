//! Lotteries with balls, a wheel against a draw, and past Fireballs.

use itertools::{Itertools, iproduct};

use crate::run::{lines, run, run_in, run_with_stdin};

const CHECK: &str = "lotto powerball --tickets - --drawn '3 17 22 41 60 + 9'";
const POOL: &str =
    "Our pool\nA. 03 17 22 41 65  PB 09\nB. 01 02 04 05 06  PB 07\nC. 03 17 22 41 55 62  PB 02\n";

#[test]
fn tickets_are_those_of_itertools_in_every_order_and_format() {
    let all = iproduct!((1..=9).combinations(3), (1..=4).combinations(2));
    let all = all.filter(|it| it.0.iter().sum::<u32>() > 11).collect_vec();
    let plain = all
        .iter()
        .map(|it| format!("{} + {}", it.0.iter().join(" "), it.1.iter().join(" ")))
        .collect_vec();
    let list = "lotto 3/9+2/4 --keep sum=12..";
    assert_eq!(lines(list), plain);
    assert_eq!(lines(&format!("{list} --skip 8 --limit 11")), plain[8..19]);
    let backwards = plain.iter().rev().skip(4).take(9).cloned().collect_vec();
    assert_eq!(lines(&format!("{list} --reverse --skip 4 --limit 9")), backwards);
    let csv = all.iter().map(|it| it.0.iter().chain(&it.1).join(",")).collect_vec();
    assert_eq!(lines(&format!("{list} --format csv"))[1..], csv);
    assert_eq!(lines(&format!("{list} --format json")).len(), plain.len());
    assert!(lines(&format!("{list} --sample 20")).iter().all(|row| plain.contains(row)));
    assert_eq!(lines(&format!("{list} --find '{}'", plain[100])), ["101"]);
    assert_eq!(lines("lotto 3/9+2/4 1 2 + 1 2 3 --count"), [(7 * 3).to_string()]);
}

#[test]
fn a_separator_of_any_length_parts_the_balls() {
    for sep in [1, 300, 5000, 20_000].map(|len| "x".repeat(len)) {
        let all = iproduct!((1..=8).combinations(5), 1..=4);
        let wanted = all.map(|(main, extra)| format!("{} + {extra}", main.iter().join(&sep)));
        assert!(lines(&format!("lotto 5/8+1/4 --sep {sep}")) == wanted.collect_vec());
    }
}

#[test]
fn a_system_entry_stands_for_all_its_tickets() {
    let wins = run_with_stdin(CHECK, POOL).lines();
    assert_eq!((wins.len(), &*wins[0]), (7, "3* 17* 22* 41* 65 + 9*\t4+1\t$50,000"));
    let summary = run_with_stdin(&format!("{CHECK} --summary"), POOL).lines();
    assert_eq!(summary, ["tickets 8", "cost 16", "wins 7", "paid 50228"]);
}

#[test]
fn tickets_read_the_same_however_they_are_written() {
    for file in [
        "3 17 22 41 65 + 9\n1 2 4 5 6 + 7",
        "3,17,22,41,65,9\n1,2,4,5,6,7",
        "Powerball 2024-12-30\n\n1) 03-17-22-41-65 [09]\n2) 01-02-04-05-06 [07]",
        "1 65 41 22 17 3 9\n2 1 2 4 5 6 7",
        "Name;PB;Ball 1;Ball 2;Ball 3;Ball 4;Ball 5;Cost\nAnn;9;3;17;22;41;65;2\nBob;7;1;2;4;5;6;2",
        "Winning numbers: 3 17 22 41 60 + 9\n#3 3 17 22 41 65 + 9 # desk 12\nTicket 2 - 1 2 4 5 6 + 7 (2 shares) paid 2",
        "Printed 12/28/24 10:39:15\nA. 03 17 22 41 65 QP\nPB 09\nB. 01 02 04 05 06 QP PB 07 Power Play 2x\n1234-056789012-123456",
        "Name,Shares,Numbers,PB\nAnn,2,3 17 22 41 65,9\nBob,3,1 2 4 5 6,7\nTotal,5,4 19 26 46 7,16",
        "Name,Paid 2024,Numbers,PB,Bonus paid\nAnn,20,3 17 22 41 65,9,5\nBob,10,1 2 4 5 6,7,5",
        "N,B1,B2,B3,B4,B5,Power Ball,Q1,Q2\n20,3,17,22,41,65,9,10,12\n21,1,2,4,5,6,7,10,12",
        "Phone,Kugel 1,Kugel 2,Kugel 3,Kugel 4,Kugel 5,PB\n20 33 44,3,17,22,41,65,9\n21 33 45,1,2,4,5,6,7",
        "Numbers,PB,Week 1,Week 2,Week 3,Week 4,Week 5\n3 17 22 41 65,9,10,11,12,13,14\n1 2 4 5 6,7,10,11,12,13,14",
        "Name,Numbers,,,,,PB,Paid\nAnn,3,17,22,41,65,9,20\nBob,1,2,4,5,6,7,20",
        "Name,1,2,3,4,5,PB,Paid\nAnn,3,17,22,41,65,9,20\nBob,1,2,4,5,6,7,20",
        ",,White,,,,,\nName,Ext,1,2,3,4,5,Red\nAnn,21,3,17,22,41,65,9\nBob,22,1,2,4,5,6,7",
        "Who,Cell,#1,#2,#3,#4,#5,PB,Paid\nAnn,416-555-0101,3,17,22,41,65,9,20\nBob,416-555-0102,1,2,4,5,6,7,20",
        "Nom;Téléphone;N1;N2;N3;N4;N5;E1\nZoé;06 12 34 41 22;3;17;22;41;65;9\nLuc;06 03 17 22 41;1;2;4;5;6;7\nTirage;;3;17;22;41;60;9",
        "Name,Ticket 1,Ticket 2,Paid\nAnn,3-17-22-41-65 PB 9,,4\nBob,,1-2-4-5-6 PB 7,4",
        "Ann,1,2,3,4,5,6\nBob,3,17,22,41,65,9\nLast draw,3,17,22,41,60,9",
        "Saturday draw: 3 17 22 41 65 + 9\nSaturday draw: 1 2 4 5 6 + 7",
        "Ann: 3, 17, 22, 41, 65, Powerball 9\nBob: 1, 2, 4, 5, 6, Powerball 7",
    ] {
        let summary = run_with_stdin(&format!("{CHECK} --summary"), file).lines();
        assert_eq!(summary, ["tickets 2", "cost 4", "wins 1", "paid 50000"], "{file}");
    }
    assert_eq!(
        run_with_stdin(CHECK, run_with_stdin(CHECK, POOL).out).out,
        run_with_stdin(CHECK, POOL).out
    );
    for format in ["plain", "csv", "tsv", "json"] {
        let list = run(&format!("lotto powerball 3 17 22 41 + 9 --format {format}")).out;
        assert_eq!(
            run_with_stdin(&format!("{CHECK} --summary"), list).lines()[..3],
            ["tickets 65", "cost 130", "wins 65"]
        );
    }
}

#[test]
fn a_slip_in_a_ticket_or_a_draw_is_named() {
    for (line, cause) in [
        ("3 17 22 41 70 + 9", "line 2: there is no ball 70"),
        ("3 17 22 41 41 + 9", "line 2: the ball 41 is there twice"),
        ("3 17 22 41 60 + 27", "line 2: there is no extra ball 27"),
        ("3 17 22 41 6O + 9", "line 2: it has 4 numbers"),
        ("3 17 22 41 65 + 9; 1 2 4 5 6 + 7", "line 2: it seems to have two tickets"),
        ("3 17 22 41 + 9", "line 2: it has 4 numbers"),
        ("3 17 22 41 60", "line 2: a ticket of 5/69+1/26 has 1 extra ball"),
    ] {
        run_with_stdin(CHECK, format!("1 2 3 4 5 + 6\n{line}")).refuses(cause);
    }
    let two = "Mine,Yours,PB\n1 2 3 4 5,6 7 8 9 10,9";
    run_with_stdin(CHECK, two).refuses("could be in columns 1,3, or in 2,3");
    run("lotto powerball 1 2 3 4 5 + 6 --drawn '1 2 3 4 5'").refuses("1 more after a +");
    run("lotto 6/49+bonus 1 2 3 4 5 6 --drawn '1 2 3 4 5 6 + 6'").refuses("twice");
    run("lotto 49/6").refuses("49 is beyond that");
    run("lotto powerbal").refuses("is not a lotto game");
}

#[test]
fn ranges_names_and_quantities_are_read() {
    assert_eq!(lines("lotto powerball 1-8 + 1-26 --count"), [(56 * 26).to_string()]);
    assert_eq!(
        run_with_stdin(&format!("{CHECK} --summary"), "1 2 3 4 5 + 1-26").lines()[0],
        "tickets 26"
    );
    let wins = run_with_stdin(CHECK, "Name,N1,N2,N3,N4,N5,PB,Qty\nAnn Lee,1,2,4,5,6,9,2").lines();
    assert_eq!(wins, ["1 2 4 5 6 + 9*\t0+1\t$4\tAnn Lee"; 2]);
    let wins = run_with_stdin(CHECK, "Flo (HR): 1 2 4 5 6 PB 9 (2 tickets)").lines();
    assert_eq!(wins, ["1 2 4 5 6 + 9*\t0+1\t$4\tFlo (HR)"; 2]);
    let pool = "Jméno,N1,N2,N3,N4,N5,PB\nJan,1,2,4,5,6,9";
    assert!(run_with_stdin(CHECK, pool).out.ends_with("\tJan\n"));
    let pool = "Name,1,2,3,4,5,6\nAnn,1,2,3,4,5,6\nBob,3,17,22,41,45,49";
    assert_eq!(run_with_stdin("lotto 6/49 --tickets - --count", pool).lines(), ["2"]);
    let wins = lines("lotto mega-millions 1 2 3 4 5 + 6 x3 --drawn '1 2 3 4 9 + 6'");
    assert!(wins[0].ends_with("\t$30,000"), "{wins:?}");
    assert!(run_with_stdin(CHECK, "Bob 1 2 4 5 6 + 9").out.ends_with("\tBob\n"));
}

#[test]
fn another_games_history_is_refused() {
    let draws = (1..=20).map(|day| format!("2024-01-{day:02},{day} 21 33 41 49 2")).join("\n");
    run_with_stdin("draws - --game powerball", &draws).refuses("is above 49");
    assert_eq!(
        run_with_stdin("draws - --game 5/49+1/10", format!("{draws}\n{draws}")).lines().len(),
        20
    );
}

#[test]
fn a_prize_that_is_not_fixed_is_never_guessed() {
    let summary = lines("lotto euromillions 1 2 3 4 5 + 1 2 --drawn '1 2 3 9 10 + 1 3' --summary");
    assert_eq!(summary[2..], ["wins 1", "paid at least 0", "wins of unknown amount 1"]);
    let times = run_with_stdin(
        "lotto mega-millions --tickets - --drawn '1 2 3 4 5 + 6'",
        "1 2 3 8 9 + 1 x5\n1 2 3 8 9 + 2",
    );
    assert_eq!(
        times.lines().iter().map(|it| it.rsplit('\t').next().unwrap()).collect_vec(),
        ["$50", "at least $20"]
    );
}

#[test]
fn histories_read_the_same_in_the_layouts_that_lotteries_publish() {
    let wanted = ["2024-12-28 11 12 26 36 64 + 6", "2024-12-30 3 17 22 41 60 + 9"];
    for file in [
        "Draw Date,Winning Numbers,Multiplier\n12/30/2024,03 17 22 41 60 09,5\n12/28/2024,11 12 26 36 64 06,2",
        "Powerball,12,28,2024,36,12,64,26,11,6,2\nPowerball,12,30,2024,60,3,22,17,41,9,5",
        "Draw;Date;N1;N2;N3;N4;N5;Powerball;Winners\n1701;28.12.2024;11;12;26;36;64;6;0\n1702;30.12.2024;3;17;22;41;60;9;1",
        "2024-12-28 11 12 26 36 64 + 6\n2024-12-30 3 17 22 41 60 + 9",
    ] {
        assert_eq!(run_with_stdin("draws - --game powerball", file).lines(), wanted, "{file}");
        let check = "lotto powerball 3 17 22 26 36 + 6 --history - --summary";
        assert_eq!(
            run_with_stdin(check, file).lines(),
            ["tickets 1", "draws 2", "cost 4", "wins 2", "paid 14"]
        );
        assert_eq!(
            run_with_stdin(&format!("{check} --since 2024-12-29"), file).lines()[1],
            "draws 1"
        );
    }
}

#[test]
fn draws_from_before_a_change_of_balls_are_named_and_left_out() {
    let file =
        "2015-10-03,6 26 33 44 46 34\n2015-10-07,18 30 40 48 52 9\n2015-10-10,12 27 29 43 68 1";
    let chart = run_with_stdin("draws - --game powerball --chart balls --format csv", file);
    assert!(chart.err.contains("left out 1 draw from before") && chart.err.contains("2015-10-03"));
    let count = |row: &String| row.split(',').nth(1).unwrap().parse::<usize>().unwrap();
    assert_eq!(chart.lines()[1..].iter().map(count).sum::<usize>(), 12);
    run_with_stdin("draws - --game powerball", file.replace("68", "78"))
        .refuses("line 3: there is no ball 78");
}

#[test]
fn a_game_file_of_version_1_gives_its_odds() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workspaces");
    let odds = run_in(stored.as_ref(), "lotto lotto-1.toml --odds --format csv", b"").lines();
    let odds = odds.iter().map(|row| row.split(',').take(3).join(" ")).collect_vec();
    assert_eq!(odds[1..], ["3 jackpot 1", "2+B depends on sales 3", "2 5 to 7.5 15", "any  19"]);
    run_with_stdin("lotto - --odds", "version = 2\nballs = '6/49'").refuses("upgrade kombo");
    run_with_stdin("lotto - --odds", "version = 1\nballs = '6/49'\n[prizes]\n7 = 1")
        .refuses("line 4");
}

#[test]
fn a_wheel_is_held_against_a_draw_and_its_file_is_tickets() {
    let wheel = "wheel 4 --range 1-9 --match 2 --effort 1";
    let marked = lines(&format!("{wheel} --drawn '02 5 9 44'"));
    let right = |ticket: &str| ticket.split(' ').filter(|it| ["2", "5", "9"].contains(it)).count();
    let tickets = lines(wheel);
    assert_eq!(marked, tickets.iter().map(|it| format!("{it}\t{} right", right(it))).collect_vec());
    let wins = format!("wins {}", tickets.iter().filter(|it| right(it) > 1).count());
    for flags in ["", "--format csv", "--format json", "--drawn 1 --format csv", "--drawn 1"] {
        let file = run(&format!("{wheel} {flags}")).out;
        let summary =
            run_with_stdin("lotto 4/49 --tickets - --drawn '2 5 9 44' --summary", file).lines();
        assert_eq!(summary, [format!("tickets {}", tickets.len()), wins.clone()], "{flags}");
    }
}

#[test]
fn a_fireball_bet_is_paid_on_past_draws_as_on_each_by_itself() {
    let draws = [("123", 7), ("173", 2), ("111", 1), ("321", 3), ("999", 0)];
    for bet in ["123", "123 --box", "111"] {
        let bet = format!("lottery {bet} --prizes texas --fireball --summary");
        let paid = |lines: Vec<String>| {
            lines.last().unwrap().rsplit(' ').next().unwrap().parse::<u32>().unwrap()
        };
        let each = draws
            .iter()
            .map(|(number, digit)| paid(lines(&format!("{bet} --drawn {number}+{digit}"))));
        let total: u32 = each.sum();
        let rows = |row: fn(usize, &str, u32) -> String| {
            (1..).zip(draws).map(|(day, it)| row(day, it.0, it.1)).join("\n")
        };
        for file in [
            format!(
                "Date,Numbers,Fireball\n{}",
                rows(|day, number, digit| format!("2020-01-0{day},{number},{digit}"))
            ),
            rows(|day, number, digit| format!("2020-01-0{day},{number}+{digit}")),
            rows(|day, number, digit| {
                format!("Pick 3 Night,1,2{day},2020,{},,{digit}", number.chars().join(","))
            }),
            rows(|day, number, digit| {
                format!("2020-01-0{day} {} FB {digit}", number.chars().join("-"))
            }),
        ] {
            let summary = run_with_stdin(&format!("{bet} --history -"), &file).lines();
            assert!(total > 0 && summary.contains(&"history cost 10".into()), "{file}");
            assert_eq!(paid(summary), total, "{bet}: {file}");
        }
    }
    let partly = "Date,Numbers,Fireball\n2020-01-01,123,\n2020-01-02,173,2";
    let summary =
        run_with_stdin("lottery 123 --prizes texas --fireball --summary --history -", partly)
            .lines();
    assert_eq!(summary[summary.len() - 2..], ["history cost 3", "history paid 680"]);
}
