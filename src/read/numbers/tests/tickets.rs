use itertools::Itertools;

use crate::digits::Digits;
use crate::error::Result;
use crate::lottery::{TicketList, game};
use crate::read::Reading;
use crate::read::amount::DecimalMark;
use crate::read::numbers::*;
use crate::read::tests::read_text;

fn read(text: &str, digits: Option<usize>) -> Result<String> {
    let digits = digits.map(|digits| Digits::new(digits).unwrap());
    let list = read_text(text, None, |reading| TicketList::read(reading, game(digits)))?.0;
    Ok(list.tickets.iter().map(|ticket| ticket.to_text(list.digits)).join(", "))
}

#[test]
fn tickets_read_however_players_write_them() {
    for text in [
        "123 box\n056 straight $2",
        "123 box, 056 straight $2",
        "Pick 3 for 12/25\n1. 123 BX\n2. 056 - exact - $2.00\nGood luck",
        "1-2-3 any order\n0 5 6 $ 2 str",
        "123box\nEvening\n056st 2",
        "Box:\n123\nStraight:\n056 $2",
        "Box 123\n$2 056 straight",
        "7/19 123 6-way box midday\n2024-07-19 056 straight for $2 each",
        "123,box\n056,straight,2",
        "Who,Stake,Number,Type\nAnn,,123,Box\nBob,2,056,Straight",
        r#"[{"number":"123","bet":"box"},{"number":"056","bet":"straight","stake":2}]"#,
    ] {
        let read = read(text, None).map_err(|error| error.to_string());
        assert_eq!(read, Ok("123 box, 056 straight $2".into()), "{text}");
        assert!(
            read_text(text, None, |reading| Ok(Bets::of(reading, game(None), false).are_many))
                .unwrap()
                .0,
            "{text}"
        );
    }
    for (text, digits, expected) in [
        ("123 456 s/b 50c fb", None, "123 straight-box $0.5 fb, 456 straight-box $0.5 fb"),
        ("12 front pair\n34 bp\nx56\n789", None, "12x front-pair, x34 back-pair, x56, 789"),
        ("1234 iBet Big $1", None, "1234 ibet-big $1"),
        ("Number,Big,Small\n9285,2,1\n0523,5,0", None, "9285 big $2, 9285 small $1, 0523 big $5"),
        ("Number,Bet,Qty\n123,box,2", None, "123 box, 123 box"),
        ("112 combo 50 cents", None, "112 straight $0.5, 121 straight $0.5, 211 straight $0.5"),
        ("123 50/50 w/ fireball", None, "123 straight-box fb"),
        ("123 box\n456 box\n1234 box", Some(4), "1234 box"),
        (
            "Straight,Box\n123,789\n555,\n007,",
            None,
            "123 straight, 789 box, 555 straight, 007 straight",
        ),
        ("123,box,$1,250", None, "123 box $1250"),
        ("123,$1,456,$2", None, "123 $1, 456 $2"),
        ("123 box $1,000", None, "123 box $1000"),
        ("Number;Bet;Stake\n123.0;box;0,50 €", None, "123 box $0.5"),
        ("7 box\n123", Some(3), "007 box, 123"),
        ("007 box\n1234 box", Some(4), "1234 box"),
    ] {
        assert_eq!(read(text, digits).unwrap(), expected);
    }
}

#[test]
fn what_is_unclear_is_refused_by_its_line() {
    for (text, cause) in [
        ("123 box\n456 box 100", "line 2: 100 could be a stake or a ticket"),
        ("x56\n7890", "differ in length"),
        ("617 117 51", "51 could be a stake"),
        ("Ann 123 box", "take ann off the line"),
        ("box 123, straight 456 789", "two bets"),
        ("123 $1 $2", "two stakes"),
        ("1x3 box", "neither one number nor a pair"),
        ("123 box $0", "is not a stake"),
        ("Hello", "no 3-digit ticket"),
    ] {
        let error = read(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_plain_list_has_no_bets() {
    for text in ["123 456\n789", "123 Ann\n456 Bob", "number,sum\n123,6", "12x 4x6", "150 51"] {
        assert!(
            !read_text(text, None, |reading| Ok(Bets::of(reading, game(None), false).are_many))
                .unwrap()
                .0,
            "{text}"
        );
    }
}

#[test]
fn a_stake_is_any_amount_on_a_line_or_in_a_column() {
    for stake in ["$1.50", "$ 1.5", "1,50 €", "€1,50", "USD 1.50", "1.50 CHF", "1,50", "150c"] {
        for text in [
            format!("123 box {stake}\n056 straight"),
            format!("123;box;{stake}\n056;straight;"),
            format!("123,box,\"{stake}\"\n056,straight,"),
            format!("Number,Bet,Stake\n123,box,\"{stake}\"\n056,straight,"),
        ] {
            assert_eq!(read(&text, None).unwrap(), "123 box $1.5, 056 straight", "{text}");
        }
    }
    assert_eq!(read("7 USD 1\n123 box 2 €, 456", Some(3)).unwrap(), "007 $1, 123 box $2, 456");
    assert!(read("123,box,$1,2", None).unwrap_err().to_string().contains("two stakes"));
}

#[test]
fn the_decimal_mark_of_the_stakes_can_be_named() {
    let with = |text: &str, decimal| {
        let parse = |reading: &mut Reading| {
            reading.decimal = decimal;
            TicketList::read(reading, game(None))
        };
        let (list, notes) = read_text(text, None, parse).unwrap();
        (list.tickets[0].to_text(list.digits), notes)
    };
    let table = "Number;Stake\n123;1.250\n456;2.000";
    assert!(with(table, None).1.contains("making it 1250"));
    for text in [table, "123 1.250 €"] {
        assert_eq!(with(text, None).0, "123 $1.25");
        assert_eq!(with(text, Some(DecimalMark::Comma)).0, "123 $1250");
    }
    assert_eq!(with("Number;Stake\n123;0,5", Some(DecimalMark::Comma)).0, "123 $0.5");
}

#[test]
fn what_stands_around_tickets_is_left_out() {
    for text in [
        "2026 holiday picks\n\n123 box\n056 straight $2\n789\n3 tickets",
        "Pick 3, Dec 25, 2026\n123 box\n056 straight 2,00 €\n789\nTotal: $4",
        "1) \"123 box\"\n2) \"056 straight $2\"\n3) \"789\"",
        "#1 123 box\n#2 056 straight $2\n#3 789",
        "1,123,box,\n2,056,straight,2\n3,789,,",
        "Pool\n\nNumber,Bet,Stake\n123,box,\n056,straight,2\nSubtotal,,3\n789,,\nTotal,,4",
    ] {
        assert_eq!(read(text, None).unwrap(), "123 box, 056 straight $2, 789", "{text}");
    }
}

#[test]
fn a_failed_formula_is_no_bet_and_no_stake() {
    for (text, place) in [
        ("Number,Bet,Stake\n123,box,1\n456,box,#REF!", "line 3, column 3 \"Stake\","),
        ("123,box\n456,#N/A", "line 2, column 2,"),
    ] {
        let error = read(text, None).unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn copies_count_towards_the_limit() {
    let error = read(&("Number,Qty\n".to_owned() + &"123,100\n".repeat(1001)), None).unwrap_err();
    assert!(error.to_string().contains("100,000 tickets"));
}
