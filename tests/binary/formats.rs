//! Workbooks and web pages give what they show, and text is read in its own encoding.
//!
//! The workbooks in `tests/formats` are one sheet of cells, as LibreOffice saves it in each format.

use std::path::Path;

use crate::run::{Outcome, run_in, run_with_stdin};

fn items(ending: &str, flags: &str) -> Outcome {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    run_in(&folder, &format!("choose 1 --from shown.{ending} {flags}"), b"")
}

#[test]
fn a_cell_gives_what_it_shows() {
    let shown = ["0042", "0-4-0-7", "3", "17.5%", "$1152.09", "-€12.50", "4071", "2031-03-04"];
    let stored = ["42", "407", "2.5", "0.175", "1152.0875", "-12.5", "4071", "2031-03-04"];
    for (ending, cells, time) in
        [("xlsx", shown, "9:30"), ("ods", shown, "09:30"), ("xls", stored, "9:30")]
    {
        let found = items(ending, "--item Cell").lines();
        assert_eq!(found[..8], cells, "{ending}");
        assert_eq!([&found[8], &found[10]], [time, "a  & <b>"], "{ending}");
    }
}

#[test]
fn hidden_rows_are_left_out_and_named() {
    for ending in ["xlsx", "xls", "ods"] {
        let outcome = items(ending, "--item Name");
        assert!(outcome.lines().contains(&"words".into()), "{outcome:?}");
        assert!(
            !outcome.out.contains("filtered") && !outcome.out.contains("folded"),
            "{outcome:?}"
        );
        let note = r#"hides or filters out: "filtered 1" (line 12), "folded 2" (line 16)"#;
        assert!(outcome.err.contains(note), "{outcome:?}");
    }
}

#[test]
fn a_failed_formula_is_named() {
    for ending in ["xlsx", "xls", "ods"] {
        items(ending, "--sheet Errors --item A")
            .refuses(r#"line 3, column 2 "A", has the error #N/A"#);
        items(ending, "--sheet Errors --item B").refuses("#REF!");
    }
}

#[test]
fn a_web_page_invents_no_draws() {
    let header = "<tr><th>Date<th>Number<sup>1</sup>";
    let page = format!(
        "<!doctype html><svg><title/></svg><table>{header}
        <tr><td>2031-03-14<td>407<sup>2</sup>
        <tr style='display: none'><td>2031-03-15<td>000
        <tr><td>2031-03-16<td>052</tr>
        <template><tr><td>2031-03-17<td>111</template></table>
        <div hidden><table>{header}<tr><td>2031-03-14<td>918<tr><td>2031-03-16<td>663</table></div>"
    );
    let outcome = run_with_stdin("draws -", &page);
    assert_eq!(outcome.lines(), ["2031-03-14 407", "2031-03-16 052"]);
    for note in [r#"hides: "2031-03-15 000" (line 3)"#, r#""2" (line 2)"#, r#"left out "table 2""#]
    {
        assert!(outcome.err.contains(note), "{note} in {outcome:?}");
    }
    let behind_a_tab = run_with_stdin("draws - --sheet 2", &page);
    assert_eq!(behind_a_tab.lines(), ["2031-03-14 918", "2031-03-16 663"]);
}

#[test]
fn utf16_with_no_mark_needs_its_name() {
    let bytes: Vec<u8> = "thé\ncafé\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    run_with_stdin("choose 1 --from -", &bytes).refuses("--encoding");
    let named = run_with_stdin("choose 1 --from - --encoding utf-16le", &bytes);
    assert_eq!(named.lines(), ["thé", "café"]);
}
