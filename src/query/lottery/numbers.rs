//! Lottery numbers as rows.

use super::hits;
use crate::digits::pattern;
use crate::error::Result;
use crate::generate::BigUint;
use crate::lottery::Numbers;
use crate::progress::Progress;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::rows::Rows;
use crate::source::{RowSource, not_listed};

impl Rows for Numbers {
    fn source(&self) -> RowSource {
        RowSource::numbered(self.len())
    }

    fn columns(&self) -> Vec<Column> {
        use ColumnKind::{Label, Number, Text};
        let digits = self.fixed_digits().get();
        let class = if digits < 4 { "single" } else { "double-double" };
        let mut columns = vec![
            Column::new("number", Label, self.selection.digits.get()),
            Column::new("sum", Number, 2).priority(3),
            Column::new("root", Number, 1).priority(7),
            Column::new("class", Text, class.len()).shrinking_to("single".len()).priority(4),
            Column::new("ways", Number, 3).priority(6),
            Column::new("box", Text, digits).priority(5),
        ];
        columns.extend(hits::columns(self.account.history()));
        columns
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell<'_>> {
        let form = self.form(row);
        let class = match form.class().to_string() {
            name if name == "double-double" => {
                Cell::Phrased(name.clone(), vec![name, "2+2".into()])
            }
            name => Cell::Text(name.into()),
        };
        let mut cells = vec![
            Cell::Text(self.to_text(row).into()),
            Cell::count(form.sum()),
            Cell::count(form.root()),
            class,
            Cell::count(form.ways()),
            Cell::Text(self.fixed_digits().format(form.number()).into()),
        ];
        cells.extend(hits::cells(self.account.history(), self.play, self.number(row)));
        cells
    }

    fn separator(&self) -> &'static str {
        ""
    }

    /// A digit at a time, so that a dash as the separator gives `1-2-3`.
    fn parts(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let written = self.to_text(row);
        (0..written.len()).for_each(|place| each(&written[place..=place]));
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let digits = self.selection.digits;
        let number = match pattern::parse_line(text, Some(digits)).as_deref() {
            Ok([pattern]) => self.number_in(pattern),
            _ => None,
        };
        let Some(number) = number else {
            let example = self.play.format(digits, 123_456 / 10usize.pow(6 - digits.get() as u32));
            return Err(not_listed(text, &format!("a row is written like {example}")));
        };
        self.rank(number).map(BigUint::from).ok_or_else(|| not_listed(text, ""))
    }
}
