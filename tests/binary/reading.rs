//! The files that people really have, and those that kombo writes itself.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use crate::run::{Outcome, files_in, run_in, run_with_stdin};

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus")
}

fn in_corpus(line: &str) -> Outcome {
    run_in(&corpus(), line, b"")
}

#[test]
fn every_file_of_the_corpus_reads_as_expected() {
    let expected = std::fs::read_to_string(corpus().join("expected.txt")).unwrap();
    for paragraph in expected.split("\n\n") {
        let lines = paragraph.lines().filter(|line| !line.starts_with('#'));
        let (commands, output): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('$'));
        for command in commands {
            assert_eq!(in_corpus(&command["$ kombo ".len()..]).lines(), output, "{command}");
        }
    }
    let unused = files_in(&corpus()).into_iter().filter(|name| !expected.contains(name));
    assert_eq!(unused.collect_vec(), ["expected.txt"]);
}

#[test]
fn what_is_left_out_is_named() {
    let said = in_corpus("draws results.xlsx").err;
    for part in ["\"About\"", "\"Sum\"", "results for 2031", "Total: 6 draws"] {
        assert!(said.contains(part), "{part} in {said}");
    }
    let said = in_corpus("draws many-in-a-cell.csv --columns 2,3").err;
    assert!(said.contains(r#"4 "Third", 5 "Special", 6 "Extra""#), "{said}");
    in_corpus("draws two-sheets.xlsx").refuses(r#""Midday", "Evening""#);
    let said = in_corpus("choose 1 --from unsaved-formulas.xlsx").err;
    assert!(said.contains("rounded 2 numbers") && said.contains("line 2, column 3"), "{said}");
    in_corpus("choose 1 --from unsaved-formulas.xlsx --value Gross").refuses("no saved value");
    let matrix = run_with_stdin("cross --from - --count", "#,os,db\n1,a,x\n2,b,y\n3,c,");
    assert!(matrix.lines() == ["6"] && matrix.err.contains("column 1"), "{matrix:?}");
}

#[test]
fn a_sheet_belongs_to_the_file_before_it() {
    let hits = |tickets, draws| {
        let files = format!("--from two-sheets.xlsx --sheet {tickets} --history two-sheets.xlsx");
        let rows = in_corpus(&format!("lottery {files} --sheet {draws} --format csv")).lines();
        let cells = rows[1..].iter().map(|row| row.split(',').collect_vec());
        cells.map(|cells| format!("{}:{}", cells[0], cells[6])).join(" ")
    };
    assert_eq!(hits("Midday", "Midday"), "052:1 407:1 918:1");
    assert_eq!(hits("Evening", "Midday"), "280:0 663:0 739:0");
}

#[test]
fn kombo_reads_back_what_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    let here = |line: &str| run_in(folder.path(), line, b"2031-03-14,007,120\n2031-03-15,950,003");
    let words = "'=a b' 007 é,ü @x 1e5 -2 \"c'd\"";
    here(&format!("choose 1 {words} -o words.txt")).lines();
    let deck = "dobble deck 3 --symbols words.txt";
    here("dobble deck 3 -o deck.csv").lines();
    for ending in ["xlsx", "tsv", "csv", "jsonl"] {
        for (write, read, same) in [
            ("lottery 00x 12x", "lottery --from {}", "lottery 00x 12x"),
            ("lottery 0x1x --box", "lottery --from {}", "lottery 0x1x --box"),
            ("draws -", "draws {}", "draws -"),
            (deck, "dobble check {}", "dobble check deck.csv"),
            ("dobble deck 3 --view matrix", "dobble check {}", "dobble check deck.csv"),
            ("dobble deck 3 --view primes", "dobble check {}", "dobble check deck.csv"),
        ] {
            here(&format!("{write} -o out.{ending} --force")).lines();
            let read = read.replace("{}", &format!("out.{ending}"));
            assert_eq!(here(&read).lines(), here(same).lines(), "{write}, then {read}");
        }
    }
    here(&format!("choose 1 {words} -o words.xlsx")).lines();
    assert_eq!(here("choose 2 --from words.xlsx").out, here("choose 2 --from words.txt").out);
    assert_eq!(here(&deck.replace(".txt", ".xlsx")).lines(), here(deck).lines());
    here("dobble deck 12 --view primes -o long.xlsx").lines();
    assert!(here("dobble check long.xlsx").lines()[0].starts_with("valid: 133 cards of 12"));
}

/// A workbook of the corpus, with one of its parts changed.
fn repacked(name: &str, part: &str, change: impl Fn(String, &mut dyn Write)) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(std::fs::File::open(corpus().join(name)).unwrap()).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..old.len() {
        let file = old.by_index(at).unwrap();
        if file.name_raw() == part.as_bytes() {
            new.start_file(part, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            change(std::io::read_to_string(file).unwrap(), &mut new);
        } else {
            new.raw_copy_file(file).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let mut stated = std::fs::read(corpus().join("results.xlsx")).unwrap();
    // An archive's directory gives each file's unpacked size 24 bytes into its entry.
    let entry = stated.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    stated[entry + 24..entry + 28].copy_from_slice(&(257u32 << 20).to_le_bytes());
    let repeated = repacked("results.ods", "content.xml", |xml, out| {
        let row = r#"<table:table-row table:number-rows-repeated="1000000"><table:table-cell
            table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>
            </table:table-row></table:table>"#;
        out.write_all(xml.replacen("</table:table>", row, 1).as_bytes()).unwrap();
    });
    for bytes in [stated, repeated] {
        run_with_stdin("draws -", bytes).refuses("256 MiB");
    }
}

#[test]
fn a_cell_in_the_far_corner_costs_nothing() {
    let book = repacked("results.xlsx", "xl/worksheets/sheet2.xml", |xml, out| {
        let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
        out.write_all(xml.replace("</sheetData>", corner).as_bytes()).unwrap();
    });
    assert_eq!(run_with_stdin("draws -", book).lines(), in_corpus("draws results.xlsx").lines());
}

#[test]
fn half_a_workbook_is_refused() {
    for name in ["results.xlsx", "results.xls", "results.ods"] {
        let bytes = std::fs::read(corpus().join(name)).unwrap();
        run_with_stdin("draws -", &bytes[..bytes.len() / 2]).refuses("damaged");
    }
}
