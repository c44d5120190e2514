//! Seeded random tables in every format, and seeded damage to them.

use std::sync::Arc;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::progress::Progress;
use crate::read::Document;
use crate::read::tests::FORMATS;
use crate::read::text::Text;

type Cells = Vec<Vec<String>>;

/// A header, and rows of words that hold every format's own marks.
fn grid() -> impl Strategy<Value = Cells> {
    let cell = "[a-z0-9é]([a-z ,;|<>&\"'\\[\\]{}:犬-]{0,4}[a-z0-9])?"
        .prop_map(|cell| cell.split_whitespace().join(" "));
    (2..5usize).prop_flat_map(move |width| {
        let header = (1..=width).map(|at| format!("column{at}")).collect_vec();
        vec(vec(cell.clone(), width), 3..7)
            .prop_map(move |rows| [header.clone()].into_iter().chain(rows).collect())
    })
}

fn cells(document: &Document) -> Cells {
    let table = document.sheets().iter().exactly_one().unwrap().table();
    table.rows().map(|row| row.cells().map(str::to_owned).collect()).collect()
}

fn workbook(rows: &Cells) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    book.save_to_buffer().unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn text_in_any_format_gives_back_its_cells(rows in grid()) {
        for write in FORMATS {
            let text = write(&rows);
            let document = Document::of_text(Arc::new(Text::pasted(&text).unwrap()), &Default::default());
            prop_assert_eq!(&cells(&document.expect(&text)), &rows, "{}", text);
        }
    }

    #[test]
    fn text_with_a_part_cut_out_is_read_or_refused(rows in grid(), ends: (Index, Index)) {
        for write in FORMATS {
            let mut text = write(&rows);
            let [a, b] = [ends.0, ends.1].map(|at| text.floor_char_boundary(at.index(text.len())));
            text.replace_range(a.min(b)..a.max(b), "");
            let lines = text.lines().count();
            for document in Document::of_text(Arc::new(Text::pasted(&text).unwrap()), &Default::default()).iter() {
                let mut found = document.sheets().iter().flat_map(|sheet| sheet.table().rows());
                prop_assert!(found.all(|row| (1..=lines).contains(&row.line)), "{}", text);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_workbook_gives_back_its_cells(rows in grid()) {
        let document = Document::of_workbook(&workbook(&rows), &Progress::default());
        prop_assert_eq!(cells(&document.unwrap()), rows);
    }

    #[test]
    fn a_damaged_workbook_is_read_or_refused_with_a_cure(
        book in select(vec![
            &include_bytes!("../../../tests/corpus/results.xls")[..],
            include_bytes!("../../../tests/corpus/results.xlsx"),
            include_bytes!("../../../tests/corpus/results.ods"),
        ]),
        damage in vec(any::<(Index, u8)>(), 20),
    ) {
        let mut bytes = book.to_vec();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
            if let Err(error) = Document::of_workbook(&bytes, &Progress::default()) {
                prop_assert!(error.to_string().contains("save"), "{}", error);
            }
        }
    }
}
