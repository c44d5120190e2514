//! Reads a person's own symbols: one on each line, or those in a table's column.

use itertools::Itertools;

use super::symbols::Symbols;
use crate::error::{Result, Setting, bail};
use crate::io::format::unguarded;
use crate::io::show::{first_few, quoted};
use crate::io::text::Text;
use crate::table::{
    ColumnList, Frame, LeftOut, Markup, Reading, column_name, data_lines, labels, list_in,
    named_header, row_numbers,
};

pub(crate) fn read(reading: &mut Reading) -> Result<Symbols> {
    let (sheet, columns) = (reading.sheet, reading.columns);
    // Lines such as `(1, 2)` or `dog, der Hund` are symbols as they stand.
    let text = sheet.text().filter(|_| columns.is_none() && !sheet.is_one_list());
    // One symbol would make no deck.
    if let Some((number, line)) =
        sheet.plain().and(text).and_then(|text| text.lines().exactly_one().ok())
        && line.matches([',', ';', '\t']).count() > 1
    {
        let names = line.split([',', ';', '\t']).map(|name| (number, name.trim()));
        return Symbols::on_lines(names.filter(|name| !name.1.is_empty()));
    }
    let is_numbered = || {
        let start = sheet.start();
        start.is_some_and(|start| {
            start.is_a_table()
                && start.table().usual_width() == 2
                && (0..2).any(|above| row_numbers(start.table().rows().skip(above)))
        })
    };
    if let Some(text) = text.filter(|_| !is_numbered()) {
        if sheet.markup == Markup::Plain && sheet.is_a_table() {
            reading.schema.show(&[], sheet.start().as_ref().unwrap_or(sheet).table().rows());
            reading.advise(
                "each whole line is one symbol: to take only some columns, name them".into(),
                Setting::Columns,
            );
        }
        return on_lines(text, reading);
    }
    let table = sheet.upright();
    let is_one_row = table.len() == 1;
    let header = named_header(&table);
    let frame = Frame::under(&table, header.filter(|_| !is_one_row));
    reading.frame(&frame)?;
    let mut filled = frame.filled_columns();
    if filled.len() > 1 && row_numbers(frame.body()) {
        filled.remove(0);
    }
    let used = match columns {
        Some(given) => given.clone(),
        None if filled.len() <= 1 || is_one_row => ColumnList::each(filled),
        None => {
            let names =
                first_few(filled.iter().map(|&at| column_name(at, frame.name(at))), filled.len());
            bail!(Columns => "the symbols could be in any of the columns {names}: name one or more");
        }
    };
    reading.schema.used = used.clone();
    reading.account_for(&frame, LeftOut::default());
    let first = frame.body().find(|row| used.all().any(|at| !row.get(at).is_empty()));
    if let (Markup::Workbook, None, Some(first)) = (sheet.markup, header, first) {
        let (line, start) = (first.line, quoted(&first.start()));
        reading.note([format!("line {line}, {start}, is read too: if it is a header, delete it")]);
    }
    let cells = frame.body().flat_map(|row| used.all().map(move |at| (row.line, row.get(at))));
    let names = cells.flat_map(|(line, cell)| {
        let list = list_in(cell).filter(|_| sheet.markup == Markup::Json);
        list.unwrap_or_else(|| vec![unguarded(cell).to_owned()])
            .into_iter()
            .map(move |name| (line, name))
    });
    on_lines(&Text::of_lines(names), reading)
}

/// In a numbered list, lines above the first number and below the last are not symbols.
fn on_lines(text: &Text, reading: &mut Reading) -> Result<Symbols> {
    let unlabelled = labels::counting_up(text).filter(|found| {
        let within = text.lines().filter(|line| found.lines.contains(&line.0)).count();
        within * 2 >= text.lines().count()
    });
    let Some(found) = unlabelled else { return Symbols::on_lines(text.lines()) };
    let (span, notes) = data_lines(&found.text, |line, _| found.lines.contains(&line));
    reading.note(["left out the label before each symbol".to_owned()].into_iter().chain(notes));
    Symbols::on_lines(found.text.lines().filter(|line| span.contains(&line.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::tests::read_text;

    fn names(text: &str, columns: Option<&str>) -> Result<String> {
        read_text(text, columns, read).map(|read| read.0.custom().unwrap().names.join("|"))
    }

    #[test]
    fn labels_and_markup_are_never_symbols() {
        for text in [
            "1. dog\n2. polar bear\n3. ox",
            "Animals\n-------\n1) dog\n2) polar bear\n3) ox\nAll from Ann",
            "01: dog\n02: polar bear\n03: ox",
            "1.dog\n2.polar bear\n3.ox",
            "1 - dog\n2 - polar bear\n3 - ox",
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
            "a, b\nc, d\ne, f",
        ] {
            assert_eq!(names(text, None).unwrap(), text.replace('\n', "|"));
        }
    }

    #[test]
    fn of_several_columns_one_must_be_named() {
        let text = r#"[{"en": "dog", "de": "Hund"}, {"en": "ox", "de": "Ochse"}]"#;
        assert!(names(text, None).unwrap_err().to_string().contains(r#"1 "en", 2 "de""#));
        assert_eq!(names(text, Some("2")).unwrap(), "Hund|Ochse");
        let titled = "Unit 3,,\nNo.,English,German\n1,dog,Hund\n2,ox,Ochse\n3,bee,Biene";
        assert_eq!(names(titled, Some("2")).unwrap(), "dog|ox|bee");
    }
}
