use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::flags::{Reader, error_text};
use crate::read::tests::read_text;

/// The draws, and the notes.
fn read(text: &str, columns: Option<&str>, hints: &Hints) -> Result<(String, String)> {
    let (read, notes) = read_text(text, columns, |reading| Draws::read(reading, hints))?;
    let format = |&(date, number): &(Option<Date>, usize)| {
        date.iter().map(Date::to_string).chain([read.digits.format(number)]).join(" ")
    };
    Ok((read.draws.iter().map(format).join(", "), notes))
}

fn read_with(text: &str, hints: &Hints) -> Result<String> {
    read(text, None, hints).map(|read| read.0)
}

/// The refusal, as the command line words it.
fn advice(text: &str, hints: &Hints) -> String {
    error_text(&read_with(text, hints).unwrap_err(), Reader::Shell)
}

fn digits(count: usize) -> Hints {
    Hints { digits: Digits::new(count).ok(), ..Hints::default() }
}

const THREE: &str = "2021-03-14 046, 2021-03-15 918, 2021-03-16 372";

#[test]
fn layouts_read_the_same() {
    for text in [
        "Date,Number\n3/14/2021,46\n3/15/2021,918\n3/16/2021,372",
        "Results\nExported 2021-04-01\n\nDatum;Zahl\n14.03.2021;046\n15.03.2021;918\n16.03.2021;372\nTotal;1336",
        "date\tdraw\tsum\n14-Mar-21\t0-4-6\t10\n15-Mar-21\t9-1-8\t18\n16-Mar-21\t3-7-2\t12",
        "Pick 3 Day,3,14,2021,0,4,6,10,\nPick 3 Day,3,15,2021,9,1,8,,4\nPick 3 Day,3,16,2021,3,7,2,,0",
        "Pick 3,3,14,2021,0,4,6,1\nPick 3,3,15,2021,9,1,8,4\nPick 3,3,16,2021,3,7,2,0",
        "Year,Month,Day,N3,N2,N1,Fireball\n2021,3,14,6,4,0,1\n2021,3,15,8,1,9,2\n2021,3,16,2,7,3,3",
        "Draw #   Draw Date           Number_1  Number_2  Number_3\n------   ---------\n\
         701      Sun. Mar 14, 2021   0         4         6\n\
         702      Mon. Mar 15, 2021   9         1         8\n\
         703      Tue. Mar 16, 2021   3         7         2",
        "Draw No,Date,Result,Digits,Prize\n701,20210314,46,0 4 6,500\n702,20210315,918,9 1 8,250\n703,20210316,372,3 7 2,310",
        "回号,抽選日,番号\n1,21/03/14,046\n2,21/03/15,918\n3,21/03/16,372",
        "抽選日,番号\n令和3年3月14日,046\n令和3年3月15日,918\n21年3月16日,372",
        "日期,獎號\n110/03/14,046\n110/03/15,918\n民國110年3月16日,372",
        "日期,开奖号码,试机号\n2021-03-14,0 4 6,8 0 7\n2021-03-15,9 1 8,3 6 4\n2021-03-16,3 7 2,3 2 2",
        "日付,番号\n44269,046\n44270,918\n44271,372",
        "Date,Result,Copy\n44269,46.0,'046\n44270,9.18E+02,'918\n44271,372.0,'372",
        "date,n\n2021-03-14T00:00:00.000,046\n2021-03-15 9:30 PM,918\n2021/03/16 Evening,372",
        "3/14/2021; Day: 0,4,6; Fireball: 7\n3/15/2021; Day: 9,1,8; Fireball: 1\n3/16/2021; Day: 3,7,2",
        "3/14/21\t0-4-6, Fireball: 7\n3/15/21\t9-1-8, Fireball: 1\n3/16/21\t3-7-2",
        "03/14/21 E 0- 4- 6 FB7\n03/15/21 E 9 - 1 - 8 FB1\n03/16/21 E 3- 7- 2 FB0",
        "Date,In order,As drawn\n3/14/2021,0-4-6,0-4-6\n3/15/2021,1-8-9,9-1-8\n3/16/2021,2-3-7,3-7-2",
        "Date,Straight,Boxed\n3/14/2021,46,46\n3/15/2021,918,189\n3/16/2021,372,237",
        "Claim by,Drawn,N\n9/1/2021,3/14/2021,46\n9/2/2021,3/15/2021,918\n9/3/2021,3/16/2021,372",
        "Date,N,,Date,N\n3/14/2021,46,,3/15/2021,918\n3/16/2021,372,,,",
        "03/14/21 E 0 - 4 - 6    03/15/21 E 9 - 1 - 8\n03/16/21 E 3 - 7 - 2",
        "Date,Slot,D1,D2,D3,Match\n3/14/2021,1,0,4,6,3\n3/15/2021,2,9,1,8,0\n3/16/2021,1,3,7,2,5",
        "Date,Winning Numbers,Column1,Column2\n3/14/2021,0,4,6\n3/15/2021,9,1,8\n3/16/2021,3,7,2",
        "Date,Ball 1,Ball 2,Last ball\n3/14/2021,0,4,6\n3/15/2021,9,1,8\n3/16/2021,3,7,2",
        "Last updated,2021-05-01\nDate,N\n3/14/2021,46\n3/15/2021,918\n3/16/2021,372",
        "Draw,Date,N\n1012000,3/14/2021,46\n1012001,3/15/2021,918\n1012002,3/16/2021,372",
        "Date,Ball,Ball.1,Ball.2\n3/14/2021,0,4,6\n3/15/2021,9,1,8\n3/16/2021,3,7,2",
        "Date,Winning,Unnamed: 2,Unnamed: 3\n3/14/2021,0,4,6\n3/15/2021,9,1,8\n3/16/2021,3,7,2",
        "3/14/21\t0\t-\t4\t-\t6\n3/15/21\t9\t-\t1\t-\t8\n3/16/21\t3\t-\t7\t-\t2",
        "3/14/2021,0-4-6 + 9\n3/15/2021,9-1-8 (2)\n3/16/2021,3-7-2+0\nTotal as of 3/16/2021,3",
        "Datum;Gewinnzahl;Gewinner\n14. März 2021;46;160\n15. Mrz 21;918;93\n16.03.2021;372;204",
        "Date;Numéro\ndim. 14 mars 2021;046\n15-mars-21;918\nmar. 16 mars 2021;372",
        "14 de marzo de 2021 046\n15 de marzo de 2021 918\n16 de marzo de 2021 372",
        "3/14/2021: 046\n3/15/2021: 918\n3/16/2021: 372",
        "Date,N\n03142021,046\n3152021,918\n03162021,372",
        "Sunday, March 14, 2021\n0 4 6\nMonday, March 15, 2021\n9\n1\n8\nMarch 16, 2021\n3 7 2",
        "{\"date\":\"2021-03-14\",\"n\":\"046\"}\n{\"n\":918,\"date\":\"2021-03-15\"}\n{\"date\":\"2021-03-16\",\"n\":372}",
        "2021-03-14 046\n2021-03-15 918\n2021-03-16 372",
        "Sunday, March 14th, 2021 0 4 6\nMonday, March 15th, 2021 9 1 8\nTuesday, March 16th, 2021 3 7 2",
    ] {
        assert_eq!(
            read_with(text, &Hints::default()).map_err(|e| e.to_string()),
            Ok(THREE.into()),
            "{text}"
        );
    }
}

#[test]
fn mixed_games_need_a_length() {
    for text in [
        "Date,Daily,Win 4\n3/14/2021,46,1234\n3/15/2021,918,77\n3/16/2021,372,9001",
        "Pick 3,3/14/2021,46\nPick 4,3/14/2021,123\nPick 3,3/15/2021,918\nPick 3,3/16/2021,372",
        "Numbers,3/14/2021,46\nWin 4,3/14/2021,123\nNumbers,3/15/2021,918\nNumbers,3/16/2021,372",
        "3/14/2021,0-4-6\n3/14/2021,1-2-3-4\n3/15/2021,9-1-8\n3/15/2021,5-5-0-1\n3/16/2021,3-7-2\n3/16/2021,5-12-23-33-40",
    ] {
        assert!(advice(text, &Hints::default()).contains("--digits"), "{text}");
        assert_eq!(read_with(text, &digits(3)).unwrap(), THREE, "{text}");
    }
}

#[test]
fn a_row_may_hold_several_draws() {
    let expected = "2021-03-14 046, 2021-03-14 555, 2021-03-15 918";
    let split =
        "Date,Mid 1,Mid 2,Mid 3,Eve 1,Eve 2,Eve 3\n3/14/2021,0,4,6,5,5,5\n3/15/2021,9,1,8,,,";
    assert_eq!(read_with(split, &Hints::default()).unwrap(), expected);
    let bare = "3/14/2021,0,4,6,5,5,5\n3/15/2021,9,1,8,,,";
    assert!(advice(bare, &Hints::default()).contains("--columns"));
    assert_eq!(read(bare, Some("2+3+4,5+6+7"), &Hints::default()).unwrap().0, expected);
}

#[test]
fn day_and_month_are_never_guessed() {
    let text = "1/2/2021,123\n1/3/2021,456";
    assert!(advice(text, &Hints::default()).contains("--dates"));
    let dmy = Hints { dates: Some(DateOrder::Dmy), ..Hints::default() };
    assert_eq!(read_with(text, &dmy).unwrap(), "2021-02-01 123, 2021-03-01 456");
    assert!(advice("1/13/2021,123", &dmy).contains("--dates mdy"));
}

#[test]
fn what_is_left_out_is_named() {
    let text = "Date,N\n3/14/2021,46\n2/30/2021,111\n3/15/2021,n/a\n3/16/2021,\n3/17/2021,918";
    let notes = read(text, None, &Hints::default()).unwrap().1;
    for part in [
        "column 2, dates from 1",
        "\"2/30/2021\" (line 3)",
        "\"n/a\" (line 4)",
        "(line 5)",
        "zeros of 1 draw",
    ] {
        assert!(notes.contains(part), "{part} in {notes}");
    }
}

#[test]
fn in_4d_the_prizes_are_the_draws() {
    let read = |text: &str| read(text, None, &Hints::default()).unwrap();
    let numbers = |text| {
        read(text).0.split(", ").map(|draw| draw[11..].parse::<u32>().unwrap()).collect_vec()
    };
    assert_eq!(numbers("Date,1st Prize,Special\n2024-01-03,0556,5223"), [556, 5223]);
    assert_eq!(numbers("Date,1stPrizeNo,2ndPrizeNo\n2024-01-03,7568,1219"), [7568, 1219]);
    let money = "Date,Number,1st Prize\n2024-01-03,0556,5000";
    assert_eq!(numbers(money), [556]);
    assert!(read(money).1.contains("if 3 holds draws too, name 2,3 with --columns"));
}

#[test]
fn another_kind_of_game_is_named() {
    let lotto = "Date,A,B,C,D\n2024-01-03,12,19,33,41\n2024-01-06,17,24,28,49";
    assert!(read_with(lotto, &Hints::default()).unwrap_err().to_string().contains("lotto balls"));
    assert!(read_with(&lotto.replace("49", "97"), &Hints::default()).is_ok());
    let error = read_with("2024-01-03,1234", &digits(3)).unwrap_err().to_string();
    assert!(error.contains("draws of 4 digits, not 3"), "{error}");
}

#[test]
fn two_draws_a_row_keep_their_day_under_any_header() {
    let expected = "2021-03-14 321, 2021-03-14 123, 2021-03-15 555";
    for names in ["Mid,Even", "Day Session,Night Session", "Weekday draw,Extra draw", "Zahl,Abend"]
    {
        let text = format!("Date,{names}\n3/14/2021,321,123\n3/15/2021,555,");
        assert_eq!(read_with(&text, &Hints::default()).unwrap(), expected, "{names}");
    }
    for text in [
        "Date,Mid,Seen,Eve\n3/14/2021,321,1/1/2020,123\n3/15/2021,555,1/2/2020,",
        "3/14/2021,321,1/1/2020,123,1/5/2020\n3/15/2021,555,1/2/2020,,",
    ] {
        assert_eq!(read_with(text, &Hints::default()).unwrap(), expected, "{text}");
    }
}

/// Fair draws, with a leading zero among them.
const FAIR: [[u32; 3]; 8] =
    [[4, 0, 7], [0, 5, 2], [9, 1, 8], [6, 6, 3], [2, 8, 0], [7, 3, 9], [1, 9, 5], [8, 4, 6]];

/// A history with a row for each of [`FAIR`], in which `cells` follow the date.
fn history(header: &str, cells: impl Fn(usize, [u32; 3]) -> String) -> String {
    let row = |(at, draw)| format!("2031-03-{},{}", 14 + at, cells(at, draw));
    format!("{header}\n{}", FAIR.into_iter().enumerate().map(row).join("\n"))
}

#[track_caller]
fn is_fair(text: &str) -> String {
    let expected =
        FAIR.iter().zip(14..).map(|(draw, day)| format!("2031-03-{day} {}", draw.iter().join("")));
    let expected = expected.collect_vec().join(", ");
    assert_eq!(
        read_with(text, &digits(3)).map_err(|error| error.to_string()),
        Ok(expected.clone()),
        "{text}"
    );
    let (draws, notes) =
        read(text, None, &Hints::default()).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(draws, expected, "{text}");
    notes
}

#[test]
fn statistics_are_never_a_game_wherever_they_stand() {
    let statistics: [fn([u32; 3]) -> u32; 8] = [
        |draw| draw.iter().sum(),
        |draw| draw.iter().sum::<u32>() % 10,
        |draw| *draw.iter().max().unwrap(),
        |draw| *draw.iter().min().unwrap(),
        |draw| draw.iter().max().unwrap() - draw.iter().min().unwrap(),
        |draw| draw.iter().map(|digit| digit % 2).sum(),
        |draw| draw.iter().map(|digit| digit / 5).sum(),
        |draw| draw[2] * 100 + draw[1] * 10 + draw[0],
    ];
    for (chosen, gap) in statistics.iter().powerset().step_by(5).cartesian_product(["", ",", "-"]) {
        let figures = |draw| chosen.iter().map(|figure| figure(draw)).join(",");
        let notes =
            is_fair(&history("", |_, draw| format!("{},{}", draw.iter().join(gap), figures(draw))));
        assert_eq!(notes.contains("left out column"), !chosen.is_empty(), "{notes}");
    }
    is_fair(&history("", |_, draw| {
        format!("{},{},{}", statistics[2](draw), statistics[5](draw), draw.iter().join(","))
    }));
}

#[test]
fn a_marker_beside_the_digits_is_no_digit() {
    let markers: [fn(usize) -> usize; 4] =
        [|at| at % 2 + 1, |at| at / 5, |at| (at + 3) % 7, |at| at + 1];
    for marker in markers {
        is_fair(&history("", |at, draw| format!("{},{}", marker(at), draw.iter().join(","))));
        is_fair(&history("", |at, draw| format!("{},{}", draw.iter().join(","), marker(at))));
    }
    let same_day = "3/14/2021,1,0,4,6\n3/14/2021,2,9,1,8";
    assert_eq!(read_with(same_day, &Hints::default()).unwrap(), "2021-03-14 046, 2021-03-14 918");
    assert_eq!(read_with(same_day, &digits(4)).unwrap(), "2021-03-14 1046, 2021-03-14 2918");
    let unclear = "3/14/2021,1,0,4,6\n3/15/2021,2,9,1,8\n3/16/2021,1,3,7,2";
    assert!(advice(unclear, &Hints::default()).contains("2+3+4+5 or 3+4+5"));
    assert_eq!(read_with(unclear, &digits(3)).unwrap(), THREE);
}

#[test]
fn a_cell_may_hold_one_draw_as_a_list_or_several() {
    for written_date in ["\"[%]\"", "\"(%)\"", "\"%\"", "[%]"] {
        is_fair(&history("day,balls", |_, draw| {
            written_date.replace('%', &draw.iter().join(", "))
        }));
    }
    is_fair(&history("day,balls", |_, draw| format!("\"['{}']\"", draw.iter().join("', '"))));
    let two = "2021-03-14 0475, 2021-03-14 7628, 2021-03-15 1854";
    for cell in [
        "0475|7628",
        "0475 7628",
        "\"0475, 7628\"",
        "0475/7628",
        "\"[475, 7628]\"",
        "\"0475\n7628\"",
        "0-4-7-5|7-6-2-8",
        "\"[[0,4,7,5],[7,6,2,8]]\"",
    ] {
        let text = format!("Date,Special\n2021-03-14,{cell}\n2021-03-15,1854");
        assert_eq!(
            read_with(&text, &Hints::default()).map_err(|error| error.to_string()),
            Ok(two.into()),
            "{cell}"
        );
    }
    let pairs = "2021-03-14,407 052\n2021-03-15,918 663";
    assert!(advice(pairs, &Hints::default()).contains("3 digits in 2 and of 6"));
    assert_eq!(read_with(pairs, &digits(3)).unwrap().matches(", ").count(), 3);
}

#[test]
fn a_history_needs_no_dates() {
    for text in [
        "round,a,b,c\n2031041,4,0,7\n2031042,0,5,2\n2031043,9,1,8\n2031044,6,6,3",
        "round,1,2,3\n1,4,0,7\n2,0,5,2\n3,9,1,8\n4,6,6,3",
        "2001,4,0,7\n2002,0,5,2\n2003,9,1,8\n2004,6,6,3",
        "2031041 4 0 7\n2031042 0 5 2\n2031043 9 1 8\n2031044 6 6 3",
        "Printed,2031-03-20\nIssue,Result\n701,407\n702,52\n703,918\n704,663\nTotal",
        "回別,抽せん数字\n第1回,407\n第2回,052\n第3回,918\n第4回,663",
        r#"["407", "052", "918", "663"]"#,
        "[[4,0,7],[0,5,2],[9,1,8],[6,6,3]]",
    ] {
        assert_eq!(
            read_with(text, &Hints::default()).map_err(|error| error.to_string()),
            Ok("407, 052, 918, 663".into()),
            "{text}"
        );
    }
}

#[test]
fn the_rarer_game_can_be_chosen() {
    for gap in ["", "-", ","] {
        let format = |draw: &[u32]| draw.iter().join(gap);
        let text = history("", |_, draw| format!("G3,{}", format(&draw)))
            + &format!("\n2031-03-22,G4,{}", format(&[5, 0, 8, 1]));
        assert!(is_fair(&text).contains("(line 10)"), "{text}");
        assert_eq!(read_with(&text, &digits(4)).unwrap(), "2031-03-22 5081", "{text}");
    }
    let long = (0..9000)
        .map(|at| format!("2031-03-14,{}", if at == 4001 { "5-0-8-1" } else { "4-0-7" }))
        .join("\n");
    assert_eq!(read_with(&long, &digits(4)).unwrap(), "2031-03-14 5081");
}

#[test]
fn headers_match_as_words() {
    is_fair(&history("Date,Summer", |_, draw| draw.iter().join("")));
    is_fair(&history("Date,Country,Prize", |at, draw| {
        format!("{},{}", draw.iter().join(""), 111 * at + 13)
    }));
    let prizes = "date,prize_1,prize_2,extra\n2029-11-20,5014,7876,3027\n2029-11-21,7742,2885,4197";
    assert_eq!(read_with(prizes, &Hints::default()).unwrap().matches(", ").count(), 5);
    is_fair(&history("date,number,prize_1,prize_2", |at, draw| {
        format!("{},{},{}", draw.iter().join(""), 500 + at * 30, 80 + at)
    }));
}

#[test]
fn what_the_person_names_wins() {
    let text = "Pick 3 Day,4,1,2019,2,6,9,17\nPick 3 Day,4,13,2019,1,6,5,12";
    let named = |columns, hints: Hints| read(text, Some(columns), &hints).unwrap().0;
    assert_eq!(named("5+6", digits(2)), "2019-04-01 26, 2019-04-13 16");
    assert_eq!(named("F+E", Hints::default()), "2019-04-01 62, 2019-04-13 61");
    assert_eq!(named("8", digits(3)), "2019-04-01 017, 2019-04-13 012");
    assert_eq!(named("4", digits(4)), "2019, 2019");
    assert_eq!(
        named("5+6+7", Hints { date_columns: "none".parse().ok(), ..digits(3) }),
        "269, 165"
    );
    let two_dates = "2021-01-05,2021-03-14,046";
    let hints = Hints { date_columns: "2".parse().ok(), ..Hints::default() };
    assert_eq!(read_with(two_dates, &hints).unwrap(), "2021-03-14 046");
}

#[test]
fn each_reading_that_a_refusal_offers_works() {
    for (text, hints) in [
        ("3/14/2021,0,4,6,5,5,5\n3/15/2021,9,1,8,2,7,0", Hints::default()),
        ("3/14/2021,0,4,6,5\n3/15/2021,9,1,8,9", digits(3)),
        ("3/14/2021,046,x,5,2,9\n3/15/2021,918,y,3,8,0", Hints::default()),
    ] {
        let message = advice(text, &hints);
        let offered = message.split_once("could be").expect(&message).1.split([' ', ':']);
        let offered =
            offered.filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).collect_vec();
        assert_eq!(offered.len(), 2, "{message}");
        for columns in offered {
            assert!(read(text, Some(columns), &hints).is_ok(), "{columns} after {message}");
        }
    }
}

#[test]
fn a_slip_among_the_draws_is_one_skipped_cell() {
    let text =
        "Date,Number,Sum\n3/13/2021,n/a,11\n3/14/2021,46,10\n3/15/2021,918,18\n3/16/2021,372,12";
    let (draws, notes) = read(text, None, &Hints::default()).unwrap();
    assert_eq!(draws, THREE);
    assert!(notes.contains("n/a"), "{notes}");
}

#[test]
fn a_bonus_digit_in_the_cell_is_named() {
    let page = |draw: &str| {
        let (balls, bonus) = draw.split_at(5);
        format!("<td><ul><li>{balls}<li class='ball fireball'>{bonus}</ul>")
    };
    for (header, cell) in [
        ("Pick 3 result", &str::to_owned as &dyn Fn(&str) -> String),
        ("Result", &|draw| format!("{} +{}", &draw[..5], &draw[5..])),
        ("<table><tr><th>Date<th>Result", &page),
    ] {
        let rows = [(14, "0 4 6 1"), (15, "9 1 8 9"), (16, "3 7 2 0")].map(|(day, draw)| {
            let date = format!("2021-03-{day}");
            let start =
                if header.starts_with('<') { format!("<tr><td>{date}") } else { date + "," };
            start + &cell(draw)
        });
        let header = if header.starts_with('<') { header.into() } else { format!("Date,{header}") };
        let (draws, notes) =
            read(&format!("{header}\n{}", rows.join("\n")), None, &Hints::default()).unwrap();
        assert_eq!(draws, THREE, "{header}");
        assert!(notes.contains("the bonus digit of 3 draws"), "{notes}");
    }
}

#[test]
fn a_named_column_has_the_dates_of_its_own_block() {
    let text = "Date,Number,,Date,Number\n3/20/2024,945,,3/14/2021,046\n3/19/2024,007,,3/15/2021,918\n\
        3/18/2024,003,,3/16/2021,372";
    assert_eq!(read(text, Some("5"), &Hints::default()).unwrap().0, THREE);
}

#[test]
fn a_short_year_comes_first_only_where_the_last_part_changes_most() {
    let order = |dates| Hints { dates: Some(dates), ..Hints::default() };
    assert_eq!(read_with("21/03/14,046", &order(DateOrder::Ymd)).unwrap(), "2021-03-14 046");
    let year_end = "30/12/20,046\n31/12/20,918\n01/01/21,372";
    assert!(read_with(year_end, &Hints::default()).unwrap().starts_with("2020-12-30"));
    assert!(advice("21/03/2014,046", &order(DateOrder::Ymd)).contains("--dates dmy"));
}

#[track_caller]
fn numbers(text: &str) -> String {
    let draws =
        read_with(text, &Hints::default()).unwrap_or_else(|error| panic!("{error}: {text}"));
    draws.split(", ").filter_map(|draw| draw.split(' ').next_back()).join(" ")
}

#[test]
fn a_serial_number_is_no_draw_however_few_the_rows() {
    for serial in ["DrawNo", "Draw No.", "Draw #", "Draw Number", "Draw", "No.", "Event", "Ziehung"]
    {
        for prizes in ["1st Prize,2nd Prize,3rd Prize", "First,Second,Third", "Day,Evening,Night"] {
            let one = format!("{serial},Date,{prizes}\n5126,2031-05-03,4821,0482,7730");
            assert_eq!(numbers(&one), "4821 0482 7730", "{one}");
            let two = one + "\n5131,2031-05-17,9917,3652,2048";
            assert_eq!(numbers(&two), "4821 0482 7730 9917 3652 2048", "{two}");
        }
    }
    assert_eq!(numbers("Date,Draw Number\n2031-05-03,5126"), "5126");
    assert_eq!(numbers("Date,Draw,1st Prize,2nd Prize\n2031-05-03,4821,5000,2000"), "4821");
}

#[test]
fn a_column_that_lost_all_its_zeros_takes_the_length_of_its_kin() {
    for header in
        ["1st Prize,2nd Prize,Starter 1", "First,Second,Third", "N1,N2,N3", "Day,Eve,Night"]
    {
        let one = format!("Date,{header}\n2031-05-03,3201,107,482");
        assert_eq!(numbers(&one), "3201 0107 0482", "{header}");
        let two = one + "\n2031-05-04,8737,64,7219";
        assert_eq!(numbers(&two), "3201 0107 0482 8737 0064 7219", "{header}");
    }
    assert_eq!(numbers("Date,First,Second\n2031-05-03,3201,7"), "3201 0007");
    assert_eq!(numbers("Date,Day,Evening\n2031-05-03,6,3201"), "3201");
    let prizes = (0..23).map(|at| (at * at * 7919 + 482) % 10_000).collect_vec();
    let padded = prizes.iter().map(|number| format!("{number:04}")).join(" ");
    assert_eq!(numbers(&format!("2031-05-03,{}", prizes.iter().join(","))), padded);
    assert!(
        advice("Date,Pick 4,Pick 3\n2031-05-03,3201,482", &Hints::default()).contains("--digits")
    );
}

#[test]
fn prizes_beside_starters_are_tiers_under_any_name() {
    for prizes in [
        "Prize A,Prize B,Prize C,Starter",
        "PrizeI,PrizeII,PrizeIII,Special",
        "Top prize,Prize two,Prize three,Starter prize",
        "Prize,Prize,Prize,Starters",
        "1st Number,2nd Number,3rd Number,Starter",
    ] {
        let text = format!("Date,{prizes}\n2031-05-03,4820,1482,7730,2931");
        assert_eq!(numbers(&text), "4820 1482 7730 2931", "{prizes}");
        let (read, _) = read_text(&text, None, |it| Draws::read(it, &Hints::default())).unwrap();
        assert_eq!(
            read.places.iter().map(|it| (it.draw, it.tier)).collect_vec(),
            [(0, 0), (0, 1), (0, 2), (0, 3)]
        );
    }
    assert_eq!(numbers("Date,Number,Prize A,Prize B\n2031-05-03,407,246,123"), "407");
}

#[test]
fn a_failed_formula_in_a_used_column_is_refused_by_its_cell() {
    for (text, cell) in [
        ("Date,N\n3/14/2021,046\n3/15/2021,#N/A\n3/16/2021,372", "line 3, column 2"),
        ("Date,N\n3/14/2021,#REF!\n3/15/2021,#REF!", "line 2, column 2"),
        ("Date,N\n#REF!,046\n3/15/2021,918\n3/16/2021,372", "line 2, column 1"),
        ("Date,N\n3/14/2021,046\n3/15/2021,918\n#N/A,#N/A", "line 4, column 1"),
        ("Date,N\n#REF!,046\n#REF!,918", "line 2, column 1"),
        ("Date,Midday,Evening\n3/14/2021,046,#N/A\n3/15/2021,918,#N/A", "line 2, column 3"),
        ("3/14/2021,0,4,#N/A\n3/15/2021,9,1,#N/A\n3/16/2021,3,7,2", "line 1, column 4"),
        ("Date,a,b,c\n3/14/2021,0,4,#N/A\n3/15/2021,9,1,#N/A", "line 2, column 4"),
        ("407\n052\n#N/A", "line 3, column 1"),
        ("#N/A\n407\n052", "line 1, column 1"),
    ] {
        let message = advice(text, &Hints::default());
        assert!(message.contains(cell) && message.contains("has the error #"), "{message}: {text}");
    }
    assert_eq!(numbers("Date,N,Sum\n3/14/2021,046,#REF!\n3/15/2021,918,#REF!"), "046 918");
    let undated = Hints { date_columns: "none".parse().ok(), ..Hints::default() };
    assert_eq!(read_with("Date,N\n#REF!,046\n#REF!,918", &undated).unwrap(), "046, 918");
    assert_eq!(numbers("Round,N\n701,046\n702,918\nTotal,#REF!"), "046 918");
}

#[test]
fn a_slip_in_the_first_row_leaves_the_header_in_place() {
    assert_eq!(numbers("round,a,b,c\nn/a,4,0,7\n702,0,5,2\n703,9,1,8"), "407 052 918");
    let text = "Date,Drawn,Winners\nsoon,407,120\n3/14/2021,146,233\n3/15/2021,918,187";
    assert_eq!(numbers(text), "146 918");
}

#[test]
fn the_day_of_the_draw_is_found_in_any_form() {
    for text in [
        "Day,Month,Year,N,Claim by\n14,3,2021,046,9/1/2021\n15,3,2021,918,9/2/2021\n16,3,2021,372,9/3/2021",
        "14,3,2021,0,4,6\n15,3,2021,9,1,8\n16,3,2021,3,7,2",
        "2021,14,Mar,046\n2021,15,Mar,918\n2021,16,Mar,372",
        "day,n\n44269,046\n44270,918\n44271,372",
    ] {
        assert_eq!(read_with(text, &Hints::default()).unwrap(), THREE, "{text}");
    }
    let nineties = read_with("94/10/07,046\n94/10/14,918", &Hints::default());
    assert_eq!(nineties.unwrap(), "1994-10-07 046, 1994-10-14 918");
}

#[test]
fn a_cancelled_reading_stops() {
    for text in ["407\n052", "Date,N\n3/14/2021,046", "3/14/2021 046", "[[4,0,7],[0,5,2]]"] {
        let stopped = read_text(text, None, |reading| {
            reading.progress.cancel();
            Draws::read(reading, &Hints::default())
        });
        assert!(matches!(stopped, Err(crate::error::Error::Cancelled)), "{text}");
    }
}

/// A table with one draw a row, with random columns beside it and random slips in it.
fn random_history(random: &mut ChaCha8Rng) -> Vec<Vec<String>> {
    const SLIPS: [&str; 12] = [
        "",
        "-",
        "n/a",
        "#N/A",
        "2/30/2021",
        "12345678901",
        "7",
        "Total",
        "9:3",
        "１２３",
        "Pick 4",
        "元年",
    ];
    const NAMES: [&str; 9] =
        ["Date", "Number", "Draw No", "Sum", "N1", "Starter", "Prize A", "Day", ""];
    let kinds = (0..random.random_range(0..4)).map(|_| random.random_range(0..7)).collect_vec();
    let (date, gap) = (random.random_range(0..5), *["", "-", "\0"].choose(random).unwrap());
    let mut rows = Vec::new();
    for day in 13..random.random_range(14..32) {
        let digits: [u32; 3] = std::array::from_fn(|_| random.random_range(0..10));
        let dates = [
            format!("2021-03-{day}"),
            format!("3/{day}/21"),
            format!("{day}\0Mar\x002021"),
            (44255 + day).to_string(),
            (700 + day).to_string(),
        ];
        let beside = kinds.iter().map(|kind| match kind {
            0 => digits.iter().sum::<u32>().to_string(),
            1 => random.random_range(0..10).to_string(),
            2 => random.random_range(0..10_000).to_string(),
            3 => (5000 + day).to_string(),
            4 => ["Midday", "7pm"][day % 2].to_owned(),
            5 => ["Pick 3", "Pick 3", "G4"][day % 3].to_owned(),
            _ => "$500".to_owned(),
        });
        let line =
            [dates[date].clone(), digits.iter().join(gap)].into_iter().chain(beside).join("\0");
        let mut row = line.split('\0').map(str::to_owned).collect_vec();
        if random.random_ratio(1, 8) {
            *row.choose_mut(random).unwrap() = SLIPS.choose(random).unwrap().to_string();
        }
        rows.push(row);
    }
    let header = rows[0].iter().map(|_| NAMES.choose(random).unwrap().to_string()).collect();
    rows.splice(0..0, random.random_bool(0.7).then_some(header));
    rows.splice(0..0, random.random_bool(0.2).then(|| vec!["Pick 3 results".to_owned()]));
    rows.extend(random.random_bool(0.2).then(|| vec!["Total".to_owned(), "12".to_owned()]));
    rows
}

#[test]
fn every_row_of_a_random_history_is_used_or_named() {
    let (mut random, mut checked) = (ChaCha8Rng::seed_from_u64(26), 0);
    for _ in 0..600 {
        let rows = random_history(&mut random);
        let separator = [",", ";", "\t"].choose(&mut random).unwrap();
        let text = rows.iter().map(|row| row.join(separator)).join("\n");
        let hints = digits(*[0, 0, 3, 4].choose(&mut random).unwrap());
        let parse = |it: &mut Reading| Ok((Draws::read(it, &hints)?, it.schema.used.0.len()));
        let Ok(((read, columns), notes)) = read_text(&text, None, parse) else { continue };
        assert!(read.draws.iter().all(|draw| draw.1 < read.digits.space()), "{text}");
        assert_eq!(read.draws.len(), read.places.len(), "{text}");
        let named = notes.split("; ").filter_map(|note| match note.split(' ').collect_vec()[..] {
            ["took", "line", ..] => Some(1),
            ["skipped", count, ..] => count.parse::<usize>().ok(),
            _ => None,
        });
        let (told, all) = (
            read.draws.len() + named.sum::<usize>(),
            rows.iter().filter(|it| !it.concat().is_empty()).count(),
        );
        // With one column of draws, each row gives one draw or one mention.
        assert!(told == all || (columns > 1 && told > all), "{told} of {all} in {notes}:\n{text}");
        checked += usize::from(columns == 1);
    }
    assert!(checked > 200, "{checked}");
}
