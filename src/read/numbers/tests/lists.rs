use itertools::Itertools;

use crate::digits::Digits;
use crate::error::Result;
use crate::lottery::game;
use crate::read::numbers::*;
use crate::read::tests::read_text;

fn read(text: &str, digits: Option<usize>) -> Result<(String, String)> {
    let digits = digits.map(|digits| Digits::new(digits).unwrap());
    let (list, notes) = read_text(text, None, |reading| NumberList::read(reading, game(digits)))?;
    Ok((list.patterns.iter().join(" "), notes))
}

#[test]
fn forum_and_spreadsheet_forms_read_the_same() {
    for text in [
        "617. 117. 043",
        "617,\u{a0}117,043,",
        "6-1-7 1-1-7\r\n0 - 4 - 3",
        "6 1 7, 1 1 7, 0 4 3",
        "6;1;7\n1;1;7\n0;4;3",
        "617-117-043",
        "617*117*043",
        "617...117...043",
        "#1 617\n#2 117\n#3 043",
        "1. 617. 117\n2. 043. 617",
        "[\"617\",\"117\",\"043\"]",
        "617box 117b 043str",
        "1) 617 2) 117 3) 043",
        "Midday\n1. 617\n2. 117\nEvening\n1. 043",
        "11. 617\n12. 117\n14. 043",
        "1\t617\n2\t117\n3\t043",
        ",,1,617\n,,2,117\n,,3,043",
        "12/25/2026\n1,617,box\n2,117,box\n3,043,box",
        "Ticket,Stake\n617,1\n117,2\n043,10",
        "My tickets\nPick,Type,Cost\n617,box,1.00\n117,straight,0.50\n043,box,1.00",
        "617,1\n117,2\n043,10",
        "617,14\n117,9\n043,7",
        "\"617\"\t117.0\t=\"043\"",
        "６１７ 117 '043",
        "number,sum\n617,14\n117,9\n043,7",
        "My list\n\nnumber,box\n617,167\n117,117\n043,034",
        "{\"number\":\"617\",\"sum\":14}\n{\"number\":\"117\"}\n{\"number\":\"043\"}",
    ] {
        for digits in [None, Some(3)] {
            assert_eq!(read(text, digits).unwrap().0, "617 117 043", "{text}");
        }
    }
    assert_eq!(read("\"1,234\"\n987", Some(4)).unwrap().0, "1234 0987");
    assert_eq!(read("11. 12. 13\n12. 40. 41", Some(2)).unwrap().0, "11 12 13 40 41");
}

#[test]
fn numbers_are_not_taken_for_what_frames_them() {
    for (text, digits, expected) in [
        ("1) 123\n2) 456\nAlso (345, 678) 901", 3, "123 456 345 678 901"),
        ("1. 123\n2. 456\n617. 117\n618: mine", 3, "123 456 617 117 618"),
        ("12. 34\n13. 56", 2, "12 34 13 56"),
        ("15. 142\n17. 839", 3, "015 142 017 839"),
        ("Hot\nNumber,Number\n123,456", 3, "123 456"),
        ("123 456\nNumber,Hits\n678,3\n679,4", 3, "123 456 678 679"),
        ("12*-4*6 *78/9*9", 3, "12x 4x6 x78 9x9"),
    ] {
        assert_eq!(read(text, Some(digits)).unwrap().0, expected, "{text}");
    }
}

#[test]
fn a_title_is_named_and_never_padded() {
    let (numbers, notes) = read("Pick 3 bad 4/17/2026\n51 43x", Some(3)).unwrap();
    assert_eq!(numbers, "051 43x");
    assert!(notes.contains("zeros of 1 number"), "{notes}");
    assert!(notes.contains("line 1, \"Pick 3 bad 4/17/2026\""), "{notes}");
}

#[test]
fn lost_zeros_need_a_known_length() {
    let message =
        crate::flags::error_text(&read("150\n51", None).unwrap_err(), crate::flags::Reader::Shell);
    assert!(message.contains("\"51\" (line 2)") && message.contains("--digits"), "{message}");
}

#[test]
fn the_numbers_in_a_title_or_a_footer_are_not_tickets() {
    for (top, bottom) in [
        ("Pick 4, Dec 25, 2026", ""),
        ("25 December 2026", "Printed in 2026"),
        ("My numbers for 2026\n=====", "Total: 1250"),
        ("Draw 4711", "Page 1001"),
        ("2026 holiday picks", ""),
        ("Tickets that won 5000 dollars", ""),
    ] {
        for digits in [None, Some(4)] {
            let (numbers, notes) = read(&format!("{top}\n1234\n5678\n{bottom}"), digits).unwrap();
            assert_eq!(numbers, "1234 5678", "{top}");
            assert!(notes.contains("line 1"), "{notes}");
        }
    }
    assert_eq!(read("Pick 4, Dec 25, 2026\n1234", None).unwrap().0, "1234");
    assert_eq!(read("1234\nDec 26, 2026 evening\n5678 43xx", None).unwrap().0, "1234 5678 43xx");
    for text in [
        "Dec 25: 2026\n1234",
        "My best pick: 2026\n1234",
        "2026 box\n1234",
        "Ann 2026\nBob 1234",
        "2026\n1234",
    ] {
        assert_eq!(read(text, None).unwrap().0, "2026 1234", "{text}");
    }
}

#[test]
fn a_history_gives_its_draws() {
    for text in [
        "Date,Midday,Evening,Sum\n1/2/2021,407,52,11\n1/3/2021,918,407,18",
        "round,a,b,c\n2031041,4,0,7\n2031042,0,5,2\n2031043,9,1,8",
        "701,4,0,7\n702,0,5,2\n703,9,1,8",
        "2031041,4,0,7\n2031042,0,5,2\n2031043,9,1,8",
        "Pick 3,4,1,2019,4,0,7,11\nPick 3,4,2,2019,0,5,2,7\nPick 3,4,3,2019,9,1,8,18",
        "Jun 8, 2019 4 0 7\nJun 9, 2019 0 5 2\nJun 10, 2019 9 1 8",
        r#"[{"day":"2031-03-14","balls":[4,0,7]},{"day":"2031-03-15","balls":[0,5,2]},{"day":"2031-03-16","balls":[9,1,8]}]"#,
    ] {
        for digits in [None, Some(3)] {
            assert_eq!(
                read(text, digits).map_err(|error| error.to_string()).map(|read| read.0),
                Ok("407 052 918".into()),
                "{text}"
            );
        }
        assert!(read(text, Some(4)).is_err(), "{text}");
    }
}

#[test]
fn a_grid_of_tickets_is_no_history() {
    for text in [
        "120,555\n121,817\n122,304\n123,999",
        "Hot,Cold\n120,555\n121,817\n122,304\n123,999",
        "| Hot | Cold |\n|---|---|\n| 120 | 555 |\n| 121 | 817 |\n| 122 | 304 |\n| 123 | 999 |",
        "[[120, 555], [121, 817], [122, 304], [123, 999]]",
        "12/25/2026 120 555 121\n12/26/2026 817 122 304 123 999",
    ] {
        assert_eq!(read(text, Some(3)).unwrap().0, "120 555 121 817 122 304 123 999", "{text}");
    }
    let with_bets = "1,732,977 box\n2,091,843 box\n3,555,120 box\n4,318,006 box";
    assert_eq!(read(with_bets, Some(3)).unwrap().0, "732 977 091 843 555 120 318 006");
    let mirrored = "123,321\n456,654\n789,987\n120,021";
    assert_eq!(read(mirrored, None).unwrap().0, "123 321 456 654 789 987 120 021");
}

#[test]
fn a_year_above_sorted_tickets_is_no_game() {
    let tickets = (0..40).map(|at| format!("{:03}", 80 + at * 12)).collect_vec();
    let text = format!("Dec 25, 2026\nAnn {}", tickets.join("\nAnn "));
    assert_eq!(read(&text, Some(3)).unwrap().0, tickets.join(" "));
}

#[test]
fn rounds_as_long_as_the_draws_are_no_tickets() {
    let draws = (0..12).map(|at| format!("{:03}", at * at * 7919 % 1000)).collect_vec();
    let text = draws.iter().enumerate().map(|(at, draw)| format!("{},{draw}", 430 - at)).join("\n");
    assert_eq!(read(&text, None).unwrap().0, draws.join(" "));
}

#[test]
fn a_column_of_lost_zeros_is_no_column_of_stakes() {
    let (numbers, _) = read("7,310,622\n52,407,739\n80,555,918", Some(3)).unwrap();
    assert_eq!(numbers, "007 310 622 052 407 739 080 555 918");
}

#[test]
fn a_list_leaves_out_what_stands_beside_its_numbers() {
    for text in [
        "Name,Ticket,Age\nAnn,617,45\nBob,117,31\nCy,43,52",
        "Pool\n\nNo;Pick;Prize\n1;617;500\n2;117;0\n3;43;80\nTotal;;580",
        "617 $ 1\n117 2,50 €\n043 $1,000",
        "#1 617 box midday\n117\n#3 043 box evening",
        "€1,617,no\n€2,117,\n€1,043,birthday",
        "617,$5,117\n043,$1",
        "“617”\n‘117’\n'0 4 3'",
        "617 box\n117 box\n043 box\nTotal 250",
        "Number,Owner\n617,#N/A\n117,Bob\n43,Cy",
    ] {
        assert_eq!(read(text, Some(3)).unwrap().0, "617 117 043", "{text}");
    }
    assert_eq!(read("Number,Who\n\"1,234\",Ann\n987,Bob", Some(4)).unwrap().0, "1234 0987");
    let ragged = read("Pick 3,Also,More\n123,456\n789\n012,345,678", None).unwrap().0;
    assert_eq!(ragged, "123 456 789 012 345 678");
}

#[test]
fn a_row_with_no_number_is_named() {
    let (numbers, notes) = read("Number,Who\n617,Ann\n,Bob\n043,Cy", None).unwrap();
    assert_eq!(numbers, "617 043");
    assert!(notes.contains("1 row with no number: \"Bob\" (line 3)"), "{notes}");
}

#[test]
fn a_failed_formula_among_the_numbers_is_refused_by_its_cell() {
    for (text, place) in [
        ("617\n#N/A\n043", "line 2, column 1,"),
        ("617\n043\n#N/A", "line 3, column 1,"),
        ("617,117\n043,#REF!", "line 2, column 2,"),
        ("Who,Number\nAnn,#N/A\nBob,617", "line 2, column 2 \"Number\","),
    ] {
        let error = read(text, None).unwrap_err().to_string();
        assert!(error.contains(place), "{error}");
    }
}

#[test]
fn a_long_line_loses_no_number() {
    let all = (0..20_000).map(|number| format!("{number:05}")).collect_vec();
    for gap in [" ", ", ", "\t"] {
        assert_eq!(read(&all.join(gap), None).unwrap().0, all.join(" "));
    }
}
