use std::sync::Arc;

use itertools::Itertools;

use super::*;
use crate::error::{Error, Note, Result};
use crate::flags::{Reader, note_text};
use crate::progress::Progress;
use crate::read::input::HowToRead;
use crate::read::text::Text;

/// What a reader makes of a text, with its notes on one line as the command line words them.
pub(crate) fn read_text<T>(
    text: &str,
    columns: Option<&str>,
    parse: impl Fn(&mut Reading) -> Result<T>,
) -> Result<(T, String)> {
    let how = HowToRead { columns: columns.map(str::parse).transpose()?, ..HowToRead::default() };
    let attempt = document(text)?.read(&how, &Progress::default(), &parse)?;
    let format = |note: &Note| note_text(note, None, Reader::Shell);
    Ok((attempt.outcome?, attempt.notes.iter().map(format).join("; ")))
}

/// A way to write a header and its rows as text.
type Writer = fn(&[Vec<String>]) -> String;

pub(crate) const FORMATS: [Writer; 9] = [
    |rows| separated(rows, b','),
    |rows| separated(rows, b';'),
    |rows| separated(rows, b'\t'),
    |rows| serde_json::to_string(rows).unwrap(),
    |rows| records(rows).iter().join("\n"),
    |rows| format!("{:#}", serde_json::json!({ "ok": true, "rows": records(rows) })),
    |rows| {
        let line = |row: &Vec<String>| row.iter().map(|cell| cell.replace('|', "\\|")).join(" | ");
        let mut lines = rows.iter().map(line).collect_vec();
        lines.insert(1, vec!["---"; rows[0].len()].join(" | "));
        lines.iter().map(|line| format!("| {line} |")).join("\n")
    },
    |rows| page(rows, "\n"),
    |rows| page(rows, "").replace("</td>", "").replace("</tr>", ""),
];

fn separated(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn records(rows: &[Vec<String>]) -> Vec<serde_json::Value> {
    rows[1..].iter().map(|row| rows[0].iter().cloned().zip(row.clone()).collect()).collect()
}

fn page(rows: &[Vec<String>], gap: &str) -> String {
    let row = |(at, row): (usize, &Vec<String>)| {
        let tag = if at == 0 { "th" } else { "td" };
        let cells = row.iter().map(|cell| cell.replace('&', "&amp;").replace('<', "&lt;"));
        format!("<tr>{}</tr>", cells.map(|cell| format!("<{tag}>{cell}</{tag}>")).join(gap))
    };
    format!("<table>{}</table>", rows.iter().enumerate().map(row).join(gap))
}

fn document(text: &str) -> Result<Document> {
    Document::of_text(Arc::new(Text::pasted(text)?), &Progress::default())
}

fn rows(sheet: &Sheet) -> Vec<String> {
    sheet.table().rows().map(|row| row.cells().join("/").trim_end_matches('/').to_owned()).collect()
}

#[track_caller]
fn cells(text: &str) -> Vec<String> {
    rows(document(text).unwrap().sheets().iter().exactly_one().unwrap())
}

fn refusal(text: &str) -> String {
    document(text).unwrap_err().to_string()
}

#[test]
fn every_format_gives_the_same_cells() {
    for text in [
        "day,a,b\n\n\"May 1, 2020\",,2\n\"May 2, 2020\", 3, 4\n,,",
        "day;a;b\n\nMay 1, 2020;;2\nMay 2, 2020;3;4",
        "sep=;\nday;a;b\nMay 1, 2020;;2\nMay 2, 2020;3;4",
        "day\ta\tb\n\nMay 1, 2020\t\t2\nMay 2, 2020\t3\t4",
        "day           a   b\n\nMay 1, 2020       2\nMay 2, 2020   3   4",
        "| day | a | b |\n|:--|--:|---|\n| May 1, 2020 | | **2** |\n| May 2, 2020 | `3` | 4 |",
        "day | a | b\n--- | --- | ---\nMay 1, 2020 | | 2\nMay 2, 2020 | 3 | 4",
        "+---+\n| day | a | b |\n+-----+---+\n| May 1, 2020 | | 2 |\n| May 2, 2020 | 3 | 4 |\n+---+",
        "┌───┬──┐\n│ day │ a │ b │\n├───┼──┤\n│ May 1, 2020 │ │ 2 │\n│ May 2, 2020 │ 3 │ 4 │\n└───┴──┘",
        r#"[{"day": "May 1, 2020", "a": null, "b": 2}, {"b": "4", "a": 3, "day": "May 2, 2020"}]"#,
        r#"{"ok": true, "tags": ["x"], "data": {"rows": [["day","a","b"], ["May 1, 2020","",2], ["May 2, 2020",3,4]]}}"#,
        r#"{"day": ["May 1, 2020", "May 2, 2020"], "a": [null, 3], "b": [2, 4]}"#,
        "{\"day\":\"May 1, 2020\",\"a\":null,\"b\":2}\n{\"day\":\"May 2, 2020\",\"a\":3,\"b\":4}",
        "rows = [('day', 'a', 'b'),\n ('May 1, 2020', '', 2),\n ('May 2, 2020', 3, 4)];",
        "<TABLE><tr><th>day<th>a<th>b<tr><td>May&nbsp;1, 2020<td><td><img alt=2><tr><td>May 2,<br>2020<td>3<td><b>4",
        "<!DOCTYPE html><script>'<table><tr><td>x'</script><table><tr><th>day</th><th>a</th><th>b</th></tr>\
         <tr><td colspan=2>May 1, 2020</td><td>2</td></tr></table><h2>More</h2>\
         <table><tr><th>day</th><th>a</th><th>b</th></tr><tr><td>May 2, 2020</td><td>3</td><td>4</td></tr></table>",
    ] {
        assert_eq!(cells(text), ["day/a/b", "May 1, 2020//2", "May 2, 2020/3/4"], "{text}");
    }
}

#[test]
fn a_list_stays_within_its_cell() {
    assert_eq!(cells("1,0475|7628|4080,5\n2,0849|2569|1854,6")[1], "2/0849|2569|1854/6");
    assert_eq!(cells("card,symbols\n1,a|b|c\n2,a|d|e")[1], "1/a|b|c");
    assert_eq!(cells("12,50;13,75\n14,10;15,20")[1], "14,10/15,20");
    assert_eq!(cells("2021-03-14|0,4,6\n2021-03-15|9,1,8")[1], "2021-03-15/9,1,8");
    assert_eq!(
        cells(r#"[{"n": [5, 0], "at": {"x": 1}}, {"late": 2}]"#),
        ["n/at.x/late", "[5, 0]/1", "//2"]
    );
    assert_eq!(list_in(r#"["a, b", "c]"]"#).unwrap(), ["a, b", "c]"]);
    assert_eq!(list_in(r#"[4.0, 0.0, "7.0"]"#).unwrap(), ["4", "0", "7.0"]);
    assert_eq!(list_in("('a b', 7)").unwrap(), ["a b", "7"]);
}

#[test]
fn a_web_page_is_read_as_a_browser_shows_it() {
    let balls = "<table><tr><td rowspan=2>May 1<td><span>12</span><span>5</span>\n\
        <tr><td><table><tr><td>4<td>0</table><tr><td>May 2<td><b>4</b>07</table>";
    assert_eq!(cells(balls), ["May 1/12 5", "May 1/4 0", "May 2/407"]);
    let lines =
        document(balls).unwrap().sheets()[0].table().rows().map(|row| row.line).collect_vec();
    assert_eq!(lines, [1, 2, 2]);
    assert!(refusal("<html><p>407</p></html>").contains("no table"));
}

#[test]
fn what_a_browser_does_not_show_is_no_data() {
    for (rows, shown) in [
        ("<tr><td>a<td>407<sup>1</sup><tr><td>b<sup><a>[2]</a></sup><td>52<sup>*</sup>", "b/52"),
        ("<tr><td>a<td>407<tr hidden><td>x<td>1<tr><td>b<td>52", "b/52"),
        ("<tr><td>a<td style='color:red; DISPLAY : none'>1<td>407<tr><td>b<td>52", "b/52"),
        (
            "<tr><td>a<td>4<div hidden>9</div>07<tbody style=display:none><tr><td>x<tbody><tr><td>b",
            "b",
        ),
        ("<tr><td>a<td>407</tr><template><tr><td>x<td>1</template><tr><td>b<style>1</style>", "b"),
        ("<tr><td>a<td><svg><title/><desc>9</desc></svg>407<tr><td>b<script>1</script>", "b"),
        ("<tr><td>a<td>407<tr><td>1<sup>st</sup> prize<td>m<sup>2</sup>", "1st prize/m²"),
    ] {
        assert_eq!(cells(&format!("<table>{rows}</table>")), ["a/407", shown], "{rows}");
    }
}

#[test]
fn a_span_ends_with_its_group_of_rows() {
    let page = "<table><tr><td rowspan=0>a<td>1<tr><td>2<tr><td>3\
        <tbody><tr><td rowspan=9>b<td>4<tr hidden><td>x<tr><td>5<tbody><tr><td>c<td>6</table>";
    assert_eq!(cells(page), ["a/1", "a/2", "a/3", "b/4", "b/5", "c/6"]);
}

#[test]
fn tags_that_are_left_open_or_out_do_no_harm() {
    for row in ["<tr><td><font><p>1", "<tr><font size=2><td>1</td></tr>", "<font><tr><td>1</tr>"] {
        assert_eq!(cells(&format!("<table>{}</table>", row.repeat(500))).len(), 500, "{row}");
    }
    let page = format!("{}<table><td>1</table>", "<font>A line<br>".repeat(500));
    assert_eq!(cells(&page), ["1"]);
    assert_eq!(
        cells("<tr><td>a</td><td>1</td></tr>\n<tr><td>b</td><td>2</td></tr>"),
        ["a/1", "b/2"]
    );
}

#[test]
fn deep_nesting_and_broken_json_are_refused() {
    let json = |depth| format!("{}1,2{}", "[".repeat(depth), "]".repeat(depth));
    assert!(document(&json(127)).is_ok());
    for text in [json(128), "{\"a\":".repeat(1_000_000)] {
        assert!(refusal(&text).contains("128 levels"));
    }
    let deep_line = format!("{{\"a\":1}}\n{}1{}", "{\"a\":".repeat(50_000), "}".repeat(50_000));
    assert_eq!(cells(&deep_line).len(), 3);
    assert!(refusal("[\n{\"a\": 1},\n{\"a\": ").starts_with("line 3 is not valid JSON"));
    assert!(refusal(&"<table><td>".repeat(100_000)).contains("nested too deeply"));
    let attributes = (0..20_000).map(|at| format!("a{at}")).join(" ");
    assert!(refusal(&format!("<table {attributes}></table>")).contains("too many attributes"));
}

#[test]
fn too_many_cells_are_refused() {
    let spans = "<tr><td colspan=1000>".repeat(30_000);
    for text in [format!("<table>{spans}</table>"), format!("{}\n", ",".repeat(999)).repeat(20_100)]
    {
        assert!(refusal(&text).contains("20,000,000 cells"));
    }
}

#[test]
fn reading_any_format_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    let rows = vec![vec!["a".to_owned(), "b".to_owned()]; 3];
    let written = FORMATS.iter().map(|write| write(&rows));
    for text in written.chain(["a  b\nc  d".into(), "(1, 2)\n(3, 4)".into()]) {
        let document = Document::of_text(Arc::new(Text::pasted(&text).unwrap()), &progress);
        let outcome = document.and_then(|it| it.sheets()[0].split(&progress).map(drop));
        assert!(matches!(outcome, Err(Error::Cancelled)), "{text}");
    }
    for book in [
        &include_bytes!("../../tests/formats/shown.xls")[..],
        include_bytes!("../../tests/formats/shown.xlsx"),
        include_bytes!("../../tests/formats/shown.ods"),
    ] {
        assert!(matches!(Document::of_workbook(book, &progress), Err(Error::Cancelled)));
    }
}

#[test]
fn of_several_sheets_the_one_that_reads_is_taken() {
    let book =
        document(r#"{"Notes": [["hello"]], "Noon": [["1"]], "Night": [["1"], ["2"]]}"#).unwrap();
    let read = |sheet: Option<&str>, most: usize| {
        let how = HowToRead { sheet: sheet.map(str::to_owned), ..HowToRead::default() };
        let parse = |reading: &mut Reading| match rows(reading.sheet) {
            rows if rows[0] == "1" && rows.len() <= most => Ok(rows.len()),
            _ => Err(crate::error::fault!("no")),
        };
        let attempt =
            book.read(&how, &Progress::default(), &parse).map_err(|error| error.to_string())?;
        let notes = attempt.notes.iter().map(|note| &note.text).join("");
        attempt.outcome.map(|rows| (rows, notes)).map_err(|error| error.to_string())
    };
    assert!(
        read(None, 1).unwrap().1.starts_with(r#"read sheet "Noon", and left out "Notes", "Night""#)
    );
    assert!(read(None, 2).unwrap_err().contains(r#""Noon", "Night": choose one"#));
    assert_eq!(
        [read(Some("night"), 2), read(Some("3"), 2)],
        [Ok((2, String::new())), Ok((2, String::new()))]
    );
    assert!(read(Some("4"), 2).unwrap_err().contains(r#""Notes", "Noon", "Night""#));
}

#[test]
fn every_line_around_the_data_is_named() {
    let text = "Report\nday,n\n---,---\n1,20\nday,n\nnone,?\n3,40\n======\nTotal of 2";
    let document = document(text).unwrap();
    let frame = Frame::find(document.sheets()[0].table(), |row| row.get(0).parse::<u8>().is_ok());
    assert_eq!(frame.body().map(|row| row.line).collect_vec(), [4, 6, 7]);
    let notes = frame.notes().join("; ");
    for line in [1, 2, 3, 5, 8, 9] {
        assert!(notes.contains(&format!("line {line}")), "{line} in {notes}");
    }
}

#[test]
fn header_words_match_whole() {
    for (name, has_sum) in [
        ("Sum", true),
        ("digitSum", true),
        ("DIGIT_SUMS", true),
        ("digitsum", true),
        ("Summer", false),
        ("Possum", false),
        ("Consumer", false),
    ] {
        assert_eq!(words::Words::of(name).has("sum"), has_sum, "{name}");
    }
}
