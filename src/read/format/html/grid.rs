//! Places the cells of a web page's table, which may span columns and rows.

use itertools::Itertools;

use crate::error::Result;
use crate::read::table::{Size, Table, refuse_wide};
use crate::read::text::tidy;

#[derive(Default)]
pub(super) struct Grid {
    pub(super) table: Table,
    /// The text so far of the cell or the caption that is open.
    pub(super) text: String,
    /// What the pictures in the open cell stand for.
    pub(super) pictured: String,
    /// For each column, how many more rows its cell fills, and with what.
    columns: Vec<(usize, String)>,
    /// The open cell's column, and the first column after it.
    cell: (usize, usize),
    /// The line of the row's first cell.
    line: Option<usize>,
    has_data_cell: bool,
}

pub(super) fn words(text: &str) -> String {
    tidy(text).split_whitespace().join(" ")
}

impl Grid {
    pub(super) fn start_cell(&mut self, columns: usize, rows: usize, line: usize) -> Result<()> {
        let taken = self.columns.iter().skip(self.cell.1).take_while(|column| column.0 > 0);
        let at = self.cell.1 + taken.count();
        self.cell = (at, at + columns);
        refuse_wide(self.cell.1, line)?;
        self.columns.resize(self.columns.len().max(self.cell.1), Default::default());
        self.columns[at..self.cell.1].fill((rows, String::new()));
        self.line.get_or_insert(line);
        self.text.clear();
        self.pictured.clear();
        Ok(())
    }

    pub(super) fn end_cell(&mut self, is_data: bool) {
        let text = if self.text.trim().is_empty() { &self.pictured } else { &self.text };
        if let Some(column) = self.columns.get_mut(self.cell.0) {
            column.1 = words(text);
        }
        self.has_data_cell |= is_data;
    }

    /// Even a blank row adds to `size`, because its spans take time to lay out.
    pub(super) fn end_row(&mut self, size: &mut Size) -> Result<()> {
        let (cells, before) = (self.columns.iter().map(|column| &column.1), self.table.len());
        size.add(cells.len(), cells.clone().map(String::len).sum())?;
        // One heading across the table is its title.
        let is_header = !self.has_data_cell
            && (cells.len() == 1 || cells.clone().skip(1).any(|cell| !cell.is_empty()));
        if let Some(line) = self.line.take() {
            self.table.push(line, cells);
        }
        if is_header && self.table.len() > before && before < 3 {
            self.table.mark_header();
        }
        for (rows, text) in &mut self.columns {
            *rows = rows.saturating_sub(1);
            text.truncate(if *rows == 0 { 0 } else { text.len() });
        }
        while self.columns.pop_if(|column| column.0 == 0).is_some() {}
        (self.cell, self.has_data_cell) = ((0, 0), false);
        Ok(())
    }

    /// No cell spans past the end of a table's head, body or foot.
    pub(super) fn end_group(&mut self) {
        self.columns.clear();
    }
}
