//! Files for spreadsheets, and places to write that are not plain files.

use std::io::Read;
use std::path::Path;

use calamine::{Data, Reader, Xlsx};

use crate::run::{files_in, lines, run, run_in};

/// The cells of the workbook that a command writes, and the XML of its sheet.
fn workbook(line: &str) -> (Vec<Vec<Data>>, String) {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{line} -o out.xlsx"), b"2031-03-14,007").lines();
    let path = folder.path().join("out.xlsx");
    let range = calamine::open_workbook::<Xlsx<_>, _>(&path).unwrap().worksheet_range_at(0);
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut xml = String::new();
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    (range.unwrap().unwrap().rows().map(<[Data]>::to_vec).collect(), xml)
}

fn text(cell: &str) -> Data {
    Data::String(cell.into())
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_text_as_text() {
    let (rows, xml) = workbook("lottery 007");
    assert_eq!(rows[0], ["number", "sum", "root", "class", "ways", "box"].map(text));
    assert_eq!(rows[1][..3], [text("007"), Data::Float(7.0), Data::Float(7.0)]);
    assert!(xml.contains(r#"ySplit="1""#) && xml.contains(r#"state="frozen""#), "{xml}");

    assert_eq!(workbook("choose 2 --range 1-49 --limit 1").0[1], [1.0, 2.0].map(Data::Float));
    assert_eq!(workbook("choose 2 --range 01-49 --limit 1").0[1], ["01", "02"].map(text));
    assert_eq!(workbook("cross n=1.5 word=12,x").0[1], [Data::Float(1.5), text("12")]);
    let Data::DateTime(day) = &workbook("draws -").0[1][0] else { panic!("no date") };
    assert_eq!(day.to_ymd_hms_milli(), (2031, 3, 14, 0, 0, 0, 0));
}

#[test]
fn a_workbook_has_no_formula_and_loses_no_digit() {
    let words =
        ["=1+1", "@SUM(A1)", "+3", "1e5", "'a", "{=A1}", "http://a.example", "<r>b</r>", "\x1b"];
    let (rows, xml) = workbook(&format!("choose 9 {}", shlex::try_join(words).unwrap()));
    assert_eq!(rows[1], words.map(text));
    assert!(!xml.contains("<f") && !xml.contains("hyperlink"), "{xml}");

    let product = "dobble deck 12 --view primes --reverse --limit 1";
    assert_eq!(workbook(product).0[1], [text(&lines(product)[0])]);
    let summary = workbook("choose 50 --range 1-100 --summary").0;
    assert_eq!(summary[1][0], text("100891344545564193334812497256"));
}

#[test]
fn what_excel_cannot_hold_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("arrange -k 20 --repeat --chars 01", "1,048,576 rows"),
        ("choose 50 --range 1-100", "1,048,576 rows"),
        ("choose 1 a --count", "one number"),
        (&format!("choose 1 {}", "a".repeat(32_768)), "32,767"),
    ] {
        run_in(folder.path(), &format!("{line} -o out.xlsx"), b"").refuses(cause);
        run(&format!("{line} --format xlsx")).refuses(cause);
    }
    assert_eq!(files_in(folder.path()), [""; 0]);
}

#[test]
fn tsv_has_tabs_and_a_mark_is_added_on_request() {
    let tsv = "item1\titem2\titem3\na, b\t'=c\t\"d\te\"\n";
    let line = "choose 3 'a, b' =c 'd\te'";
    assert_eq!(run(&format!("{line} --format tsv")).out, tsv);
    let folder = tempfile::tempdir().unwrap();
    let written = |flags: &str, name: &str| {
        run_in(folder.path(), &format!("{flags} -o {name}"), b"").lines();
        std::fs::read_to_string(folder.path().join(Path::new(name))).unwrap()
    };
    assert_eq!(written(line, "a.tsv"), tsv);
    assert_eq!(written("choose 1 é --bom", "a.csv"), "\u{feff}item1\né\n");
    run("choose 1 é --bom").refuses("--format csv");
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_added_to_and_a_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let script = "set -e
        echo old > log
        kombo choose 1 a -o /dev/stdout --force >> log
        ln -s /dev/stdout out; kombo choose 1 b -o out >> log
        kombo choose 1 c -o /dev/fd/7 --force 7>> log
        kombo choose 1 d -o /dev/stderr 2>> log
        { echo e; kombo choose 1 f -o /dev/stdout; echo g; } > both
        mkdir sub; ln -s new sub/link; ln -s sub/link link; kombo choose 1 h -o link
        test -L link -a -L sub/link
        mkfifo pipe; kombo choose 1 i -o pipe & cat log both sub/new pipe";
    assert_eq!(crate::run::shell(folder.path(), script).lines().join(" "), "old a b c d e f g h i");
    let circle = crate::run::shell(folder.path(), "ln -s self self; kombo choose 1 a -o self");
    circle.refuses("circle");
}
