//! Reads a person's own symbols: one on each line, or those in a table's columns.

use std::path::Path;

use itertools::Itertools;

use super::columns::{face_columns, header_over_faces};
use super::own::{Face, OwnSymbol, is_picture};
use super::set::Symbols;
use crate::error::{Result, Setting, bail};
use crate::input::Input;
use crate::io::format::{is_digits, unguarded};
use crate::io::show::{first_few, quoted};
use crate::io::text::Text;
use crate::table::{
    ColumnList, FaceColumns, Frame, LeftOut, Markup, Reading, Row, SAMPLE, Sheet, column_name,
    data_lines, labels, list_in, named_header, row_numbers,
};

/// How a list of symbols is to be read.
#[derive(Clone, Copy)]
pub(crate) struct WordList<'a> {
    pub(crate) faces: Option<FaceColumns>,
    /// Where the pictures that it names are looked for.
    pub(crate) folder: &'a Path,
}

impl<'f> WordList<'f> {
    pub(crate) fn of(from: &'f Input) -> Self {
        Self { faces: from.how.faces, folder: from.folder() }
    }

    pub(crate) fn read(self, reading: &mut Reading) -> Result<Symbols> {
        let sheet = reading.sheet;
        let names_columns = reading.columns.is_some()
            || self.faces.is_some_and(|faces| faces != FaceColumns::WholeLines);
        let text = sheet.text().filter(|_| !names_columns && !sheet.is_one_list());
        // One symbol would make no deck, so a lone line with separators is a list of symbols.
        if let Some((number, line)) =
            sheet.plain().and(text).and_then(|text| text.lines().exactly_one().ok())
            && line.matches([',', ';', '\t']).count() > 1
        {
            let names = line.split([',', ';', '\t']).map(|name| (number, name.trim()));
            return self.on_lines(names.filter(|name| !name.1.is_empty()));
        }
        let Some(text) = text.filter(|_| self.faces.is_some() || !has_a_symbol_a_row(sheet)) else {
            return self.in_table(reading);
        };
        if sheet.markup == Markup::Plain && sheet.is_a_table() {
            reading.schema.show(&[], sheet.top().table().rows());
            if self.faces.is_none() {
                let advice = "each whole line is one symbol: to take one or two columns, name them";
                reading.advise(advice.into(), Setting::Faces);
            }
        }
        if self.faces.is_none() {
            reading.note(note_on_pairs(text));
        }
        self.without_labels(text, reading)
    }

    fn in_table(self, reading: &mut Reading) -> Result<Symbols> {
        let (sheet, columns) = (reading.sheet, reading.columns);
        let table = sheet.upright();
        let is_one_row = table.len() == 1;
        let filled_in = |frame: &Frame| {
            let mut filled = frame.filled_columns();
            if filled.len() > 1 && row_numbers(frame.body()) {
                filled.remove(0);
            }
            filled
        };
        let mut header = named_header(&table).filter(|_| !is_one_row);
        let is_guessed = columns.is_none() && self.faces.is_none() && !is_one_row;
        let named = self.faces.filter(|&faces| faces != FaceColumns::WholeLines);
        if named.is_some() || (!is_one_row && filled_in(&Frame::under(&table, header)).len() > 1) {
            header = header_over_faces(&table);
        }
        let frame = Frame::under(&table, header);
        reading.frame(&frame)?;
        let filled = filled_in(&frame);
        let faces = match face_columns(&frame, &filled)[..] {
            [first, second] if is_guessed => Some(FaceColumns::Two(first, second)),
            [only] if is_guessed && filled.len() > 1 => Some(FaceColumns::One(only)),
            _ => named,
        };
        (reading.schema.used, reading.schema.beside) = match (faces, columns) {
            (Some(FaceColumns::Two(first, second)), _) => (ColumnList::each([first]), vec![second]),
            (Some(FaceColumns::One(only)), _) => (ColumnList::each([only]), Vec::new()),
            (_, Some(given)) => (given.clone(), Vec::new()),
            _ if filled.len() <= 1 || is_one_row => (ColumnList::each(filled), Vec::new()),
            _ => {
                let names = filled.iter().map(|&at| column_name(at, frame.name(at)));
                let names = first_few(names, filled.len());
                let lines = if sheet.plain().is_some() { " or keep lines whole," } else { "" };
                bail!(Faces => "the symbols could be in any of the columns {names}: name one, or two for two faces,{lines}");
            }
        };
        let used = ColumnList::each(reading.schema.used.all().chain(reading.schema.beside.clone()));
        if let Err(error) = used.refuse_beyond(frame.body().chain(frame.header())) {
            bail!(Faces => "{error}");
        }
        reading.account_for(&frame, LeftOut::default());
        let first = frame.body().find(|row| used.all().any(|at| !row.get(at).is_empty()));
        if let (true, None, Some(first)) =
            (sheet.markup == Markup::Workbook || faces.is_some(), header, first)
        {
            let (line, start) = (first.line, quoted(&first.start()));
            reading
                .note([format!("line {line}, {start}, is read too: if it is a header, delete it")]);
        }
        if let Some(FaceColumns::Two(first, second)) = faces {
            if is_guessed && header.is_none() && sheet.plain().is_some() {
                let advice = "each line is one symbol with two faces: if that is not meant, keep lines whole";
                reading.advise(advice.into(), Setting::WholeLines);
            }
            return self.in_pairs(frame.body(), [first, second]);
        }
        let cells = frame.body().flat_map(|row| used.all().map(move |at| (row.line, row.get(at))));
        let names = cells.flat_map(|(line, cell)| {
            let list = list_in(cell).filter(|_| sheet.markup == Markup::Json);
            let names = list.unwrap_or_else(|| vec![unguarded(cell).to_owned()]);
            names.into_iter().map(move |name| (line, name))
        });
        self.without_labels(&Text::of_lines(names), reading)
    }

    /// A row with one of its two cells filled is a symbol with one face.
    fn in_pairs<'a>(
        self,
        rows: impl Iterator<Item = Row<'a>>,
        columns: [usize; 2],
    ) -> Result<Symbols> {
        let mut symbols = rows.filter_map(|row| {
            let cells = columns.iter().map(|&at| row.get(at)).filter(|cell| !cell.is_empty());
            let mut faces = cells.map(|cell| Face::parse(unguarded(cell), self.folder));
            let symbol = OwnSymbol { first: faces.next()?, second: faces.next() };
            Some((format!("line {}", row.line), symbol))
        });
        Symbols::placed(&mut symbols, Vec::new())
    }

    /// In a numbered list, lines above the first number and below the last are not symbols.
    fn without_labels(self, text: &Text, reading: &mut Reading) -> Result<Symbols> {
        let unlabelled = labels::counting_up(text).filter(|found| {
            let within = text.lines().filter(|line| found.lines.contains(&line.0)).count();
            within * 2 >= text.lines().count()
        });
        let Some(found) = unlabelled else { return self.on_lines(text.lines()) };
        let (span, notes) = data_lines(&found.text, |line, _| found.lines.contains(&line));
        reading.note(["left out the label before each symbol".to_owned()].into_iter().chain(notes));
        self.on_lines(found.text.lines().filter(|line| span.contains(&line.0)))
    }

    fn on_lines<'a>(self, names: impl Iterator<Item = (usize, &'a str)>) -> Result<Symbols> {
        let symbol = |name| match self.faces {
            Some(FaceColumns::WholeLines) => Face::word(name).into(),
            _ => OwnSymbol::parse(name, self.folder),
        };
        let mut placed = names.map(|(line, name)| (format!("line {line}"), symbol(name)));
        Symbols::placed(&mut placed, Vec::new())
    }
}

/// A note on how to get two faces, if every line is a pair such as `dog - der Hund`. Such lines
/// stay whole, because that may be what was meant.
fn note_on_pairs(text: &Text) -> Option<String> {
    let lines = || text.lines().take(SAMPLE).map(|line| line.1);
    let is_pair = |line: &str, mark| {
        line.split_once(mark).is_some_and(|(first, second)| {
            !is_digits(first.trim()) && !is_picture(Path::new(second))
        })
    };
    let mark = [" - ", " – ", "=", "/"].into_iter().find(|&mark| {
        lines().count() > 2 && lines().all(|line| is_pair(line, mark) && !line.contains(" / "))
    })?;
    let mark = quoted(mark.trim());
    Some(format!(r#"each whole line is one symbol: for two faces, write " / " in place of {mark}"#))
}

/// Whether text is a table. Lines such as `(1, 2)` or `red, white, blue` need a header or row numbers
/// to be one.
fn has_a_symbol_a_row(sheet: &Sheet) -> bool {
    let Some(start) = sheet.start().filter(Sheet::is_a_table) else { return false };
    let table = start.table();
    let is_numbered = (0..3).any(|above| row_numbers(table.rows().skip(above)));
    let is_cut_in_brackets = |row: Row| {
        let count = |marks: [char; 3]| row.first().matches(marks).count();
        count(['(', '[', '{']) > count([')', ']', '}'])
    };
    let rows = || table.rows().take(SAMPLE);
    let is_prose =
        |(_, line): (usize, &str)| !line.replace(", ", "").contains([',', ';', '|', '\t']);
    let has_lists = rows().any(|row| row.filled().count() > 2)
        && start.plain().is_some_and(|text| text.lines().all(is_prose));
    is_numbered
        || header_over_faces(table).is_some()
        || !(has_lists || rows().any(is_cut_in_brackets))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::tests::read_text;

    fn read(text: &str, columns: Option<&str>, faces: Option<&str>) -> Result<Symbols> {
        let list =
            WordList { faces: faces.map(|faces| faces.parse().unwrap()), folder: Path::new("") };
        read_text(text, columns, |reading| list.read(reading)).map(|read| read.0)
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
        for header in
            ["", "English,German\n", "en,de\n", "word,translation\n", "Tier,Übersetzung\n"]
        {
            let text = format!("{header}{rows}");
            assert_eq!(
                faces(&text, None),
                "dog+der Hund|cat+die Katze|ox|bee+die Biene",
                "{header}"
            );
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
    fn a_first_row_of_vocabulary_is_no_header() {
        for first in ["one,eins", "name,der Name", "A,a", "France,Paris"] {
            let text = format!("{first}\nSpain,Madrid\nPeru,Lima\nChad,N'Djamena");
            assert!(faces(&text, None).starts_with(&first.replace(',', "+")), "{first}");
        }
    }

    #[test]
    fn lines_that_look_like_pairs_get_a_note() {
        let note = |text: &str| {
            note_on_pairs(&Text::of_lines(text.lines().map(str::to_owned).enumerate()))
        };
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
}
