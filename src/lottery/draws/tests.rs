use super::*;

fn read_with(text: &str, hints: &Hints) -> Result<String> {
    let read = Draws::parse(&Text::pasted(text)?, hints)?;
    Ok(read.draws.iter().map(|&(date, n)| format!("{date} {}", read.digits.spell(n))).join(", "))
}

/// The refusal, as the command line words it.
fn advice(text: &str, hints: &Hints) -> String {
    crate::flags::error_text(&read_with(text, hints).unwrap_err(), crate::flags::Reader::Shell)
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
    let columns = Hints { columns: "2+3+4,5+6+7".parse().ok(), ..Hints::default() };
    assert_eq!(read_with(bare, &columns).unwrap(), expected);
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
    let notes =
        Draws::parse(&Text::pasted(text).unwrap(), &Hints::default()).unwrap().notes.join("\n");
    for part in [
        "columns 2, dates from 1",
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
    let read = |text: &str| Draws::parse(&Text::pasted(text).unwrap(), &Hints::default()).unwrap();
    let numbers = |text| read(text).draws.iter().map(|draw| draw.1).collect_vec();
    assert_eq!(numbers("Date,1st Prize,Special\n2024-01-03,0556,5223"), [556, 5223]);
    assert_eq!(numbers("Date,1stPrizeNo,2ndPrizeNo\n2024-01-03,7568,1219"), [7568, 1219]);
    let money = "Date,Number,1st Prize\n2024-01-03,0556,5000";
    assert_eq!(numbers(money), [556]);
    assert!(read(money).passed_over.join("\n").contains("left out column 3"));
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
