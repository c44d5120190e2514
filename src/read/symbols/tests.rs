use itertools::Itertools;

use super::*;
use crate::dobble::symbols::Symbols;
use crate::read::input::Input;
use crate::read::tests::read_text;

fn read(text: &str, columns: Option<&str>, faces: Option<&str>) -> Result<Symbols> {
    let mut from = Input::file("".into());
    from.how.faces = faces.map(|faces| faces.parse().unwrap());
    read_text(text, columns, |reading| Symbols::read(reading, &from)).map(|read| read.0)
}

fn names(text: &str, columns: Option<&str>) -> Result<String> {
    read(text, columns, None).map(|symbols| symbols.custom().unwrap().names.join("|"))
}

/// Each symbol's faces with a plus between.
fn faces(text: &str, faces: Option<&str>) -> String {
    let symbols = read(text, None, faces).unwrap();
    let all = &symbols.own();
    all.iter().map(|symbol| symbol.faces().map(|face| &face.name).join("+")).join("|")
}

#[test]
fn labels_and_markup_are_never_symbols() {
    for text in [
        "1. dog\n2. polar bear\n3. ox",
        "Animals\n-------\n1) dog\n2) polar bear\n3) ox\nAll from Ann",
        "01: dog\n02: polar bear\n03: ox",
        "1.dog\n2.polar bear\n3.ox",
        "1 - dog\n2 - polar bear\n3 - ox",
        "Word\ndog\npolar bear\nox",
        "Animals:\n\"dog\",\n\"polar bear\",\n\"ox\"\n\nTotal: 3 words",
        "- dog\n- polar bear\n- ox",
        "no,animal\n1,dog\n2,polar bear\n3,ox",
        "1\tdog\n2\tpolar bear\n3\tox",
        "dog, polar bear, ox",
        ",1,dog\n,2,polar bear\n,3,ox",
        r#"["dog", "polar bear", "ox"]"#,
        "[\n  \"dog\",\n  \"polar bear\",\n  \"ox\",\n]",
        "words = ['dog', 'polar bear',\n  'ox']",
        r#"{"title": "Zoo", "words": ["dog", "polar bear", "ox"]}"#,
        r#"[{"name": "dog"}, {"name": "polar bear"}, {"name": "ox"}]"#,
        "| Animal |\n|---|\n| dog |\n| polar bear |\n| ox |",
    ] {
        assert_eq!(
            names(text, None).map_err(|error| error.to_string()),
            Ok("dog|polar bear|ox".into()),
            "{text}"
        );
    }
}

#[test]
fn other_lines_are_symbols_as_they_stand() {
    for text in [
        "1 - 1\n2 - 1\n3 - 2",
        "(1, 2)\n(3, 4)\n(5, 6)",
        "[\n]\n{\n}",
        "1.5\n2.5\n3.5",
        "name\nage\n---",
        "a, b, c\nd, e, f\ng, h, i",
    ] {
        assert_eq!(names(text, None).unwrap(), text.replace('\n', "|"));
    }
}

#[test]
fn of_several_columns_one_or_two_must_be_named() {
    let text = r#"[{"en": "dog", "de": "Hund", "n": 4}, {"en": "ox", "de": "Ochse", "n": 9}]"#;
    assert!(names(text, None).unwrap_err().to_string().contains(r#"1 "en", 2 "de""#));
    assert_eq!(names(text, Some("2")).unwrap(), "Hund|Ochse");
    assert_eq!(faces(text, Some("2,1")), "Hund+dog|Ochse+ox");
    assert!(read(text, None, Some("1,4")).unwrap_err().to_string().contains("no column 4"));
    let titled = "Unit 3,,\nNo.,English,German\n1,dog,Hund\n2,ox,Ochse\n3,bee,Biene";
    assert_eq!(names(titled, Some("2")).unwrap(), "dog|ox|bee");
    assert_eq!(faces(titled, None), "dog+Hund|ox+Ochse|bee+Biene");
}

#[test]
fn two_columns_are_two_faces_under_any_header() {
    let rows = "dog,der Hund\ncat,die Katze\nox,\nbee,die Biene";
    for header in ["", "English,German\n", "en,de\n", "word,translation\n", "Tier,Übersetzung\n"] {
        let text = format!("{header}{rows}");
        assert_eq!(faces(&text, None), "dog+der Hund|cat+die Katze|ox|bee+die Biene", "{header}");
        assert_eq!(faces(&text, Some("2")), "der Hund|die Katze|die Biene", "{header}");
    }
    assert_eq!(faces("task;is\n7×8;56\n6×7;42\n3×3;9", None), "7×8+56|6×7+42|3×3+9");
    assert_eq!(
        faces("who\tlooks\nAnn\ta.png\nBo\tb.jpg\nCy\tc.gif", None),
        "Ann+a.png|Bo+b.jpg|Cy+c.gif"
    );
}

#[test]
fn columns_of_notes_are_left_out_of_a_wider_table() {
    for text in [
        "English,German,Notes\ndog,der Hund,a pet\ncat,die Katze,\"small, soft\"\nox,der Ochse,rare",
        "English,German,Notes\ndog,der Hund,\ncat,die Katze,\nox,der Ochse,rare",
        "English,German,Notes\ndog,der Hund,\ncat,die Katze,\nox,der Ochse,",
        "English,German,Notes\ndog,der Hund\ncat,die Katze\nox,der Ochse,rare",
        "English, German, Notes\ndog, der Hund, a\ncat, die Katze, b\nox, der Ochse, c",
        "Unit;Word;Example;Meaning\n4;dog;A dog.;der Hund\n4;cat;;die Katze\n5;ox;;der Ochse",
        "tier\tneu\tnotizen\ndog\tder Hund\ta\ncat\tdie Katze\tb\nox\tder Ochse\tc",
    ] {
        assert_eq!(faces(text, None), "dog+der Hund|cat+die Katze|ox+der Ochse", "{text}");
    }
    assert_eq!(faces("Word,My notes\ndog,week one\ncat,later\nox,rare", None), "dog|cat|ox");
    assert_eq!(faces("symbol,cards\ndog,2\ncat,2\nox,2", None), "dog|cat|ox");
    assert_eq!(
        faces("Word,Hint\ndog,barks\ncat,purrs\nox,pulls", None),
        "dog+barks|cat+purrs|ox+pulls"
    );
}

#[test]
fn a_table_with_three_likely_columns_is_never_read_as_lines() {
    let rows = "dog,Hund,chien\ncat,Katze,chat\nox,Ochse,bœuf";
    for text in [rows, &format!("English,German,French\n{rows}")] {
        let error = names(text, None).unwrap_err().to_string();
        assert!(error.contains("could be in any of the columns"), "{error}");
        assert_eq!(names(text, Some("2")).unwrap(), "Hund|Katze|Ochse");
        assert_eq!(faces(text, Some("lines")), text.replace('\n', "|"));
    }
}

#[test]
fn a_column_of_notes_is_not_offered_among_the_likely_ones() {
    let text =
        "English,Notes,German,French\ndog,a pet,Hund,chien\ncat,,Katze,chat\nox,rare,Ochse,bœuf";
    let error = names(text, None).unwrap_err().to_string();
    assert!(error.contains(r#"columns 1 "English", 3 "German", 4 "French":"#), "{error}");
    assert_eq!(names(text, Some("2")).unwrap(), "a pet|rare");
}

#[test]
fn a_first_row_of_vocabulary_is_no_header() {
    for first in ["one,eins", "name,der Name", "A,a", "France,Paris"] {
        let text = format!("{first}\nSpain,Madrid\nPeru,Lima\nChad,N'Djamena");
        assert!(faces(&text, None).starts_with(&first.replace(',', "+")), "{first}");
    }
}

#[test]
fn lines_that_look_like_pairs_get_a_note() {
    let note =
        |text: &str| note_on_pairs(&Text::of_lines(text.lines().map(str::to_owned).enumerate()));
    assert!(note("a - b\nc - d\ne - f").unwrap().ends_with(r#"in place of "-""#));
    assert!(note("7 x 1 = 7\n7 x 2 = 14\n7 x 3 = 21").unwrap().ends_with(r#""=""#));
    for text in ["1 - a\n2 - b\n3 - c", "a / b\nc / d\ne / f", "a=a.png\nb=b.png\nc=c.png"] {
        assert_eq!(note(text), None, "{text}");
    }
}

#[test]
fn lines_can_be_kept_whole() {
    let text = "Lee, Ann\nRoy, Bo\nand / or, x.png";
    assert_eq!(faces(text, Some("lines")), text.replace('\n', "|"));
}
