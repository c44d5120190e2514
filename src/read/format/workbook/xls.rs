//! Excel's old binary workbooks. The library gives no number formats for them.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetVisible, Xls, XlsError, XlsOptions, Xlsx, XlsxError};

use super::book::{Book, damaged, locked};
use super::shown::stored;
use crate::error::{Result, fault};
use crate::progress::Progress;

/// The library holds every cell twice, filled or not, so more would take a gigabyte.
const MOST_CELLS: usize = 10_000_000;

pub(super) fn read(bytes: &[u8], book: &mut Book, progress: &Progress) -> Result<()> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    let mut xls =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => {
                fault!(
                    "it spans more than the limit of 10,000,000 cells for .xls: save it as .xlsx"
                )
            }
            XlsError::Password => locked(),
            // A locked .xlsx is kept in the wrapping of an .xls.
            _ if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => locked(),
            _ => damaged(),
        })?;
    let mut hidden = hidden_rows(bytes).map_err(|_| damaged())?;
    for (at, sheet) in xls.sheets_metadata().to_vec().into_iter().enumerate() {
        book.hidden_rows = hidden.remove(&at).unwrap_or_default();
        let range = xls.worksheet_range(&sheet.name).map_err(|_| damaged())?;
        let (top, left) = range.start().unwrap_or_default();
        for cell in progress.over(range.height() * range.width(), range.used_cells()) {
            let (row, column, value) = cell?;
            let value = match value {
                Data::String(text) => DataRef::SharedString(text),
                Data::Float(number) => DataRef::Float(*number),
                Data::DateTime(moment) => DataRef::DateTime(*moment),
                other => DataRef::String(other.to_string()),
            };
            book.put(top as usize + row, left as usize + column, &stored(&value))?;
        }
        book.end_sheet(sheet.name, sheet.visible != SheetVisible::Visible)?;
    }
    Ok(())
}

/// The hidden rows by the place of their sheet, which the library does not give.
fn hidden_rows(bytes: &[u8]) -> io::Result<HashMap<usize, HashSet<usize>>> {
    const SHEET: u16 = 0x85;
    const ROW: u16 = 0x208;
    const IS_HIDDEN: u8 = 0x20;
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut stream)?;
    let (mut starts, mut hidden) = (HashMap::new(), HashMap::<_, HashSet<_>>::new());
    let (mut at, mut sheet) = (0, 0);
    // Each record has its kind and its length, and then its data.
    while let Some(&[a, b, c, d, ref rest @ ..]) = stream.get(at..) {
        let length = usize::from(u16::from_le_bytes([c, d]));
        sheet = starts.get(&at).copied().unwrap_or(sheet);
        match (u16::from_le_bytes([a, b]), rest.get(..length).unwrap_or_default()) {
            (SHEET, &[a, b, c, d, ..]) => {
                starts.insert(u32::from_le_bytes([a, b, c, d]) as usize, starts.len());
            }
            (ROW, &[a, b, .., flags, _, _, _]) if flags & IS_HIDDEN != 0 => {
                hidden.entry(sheet).or_default().insert(u16::from_le_bytes([a, b]).into());
            }
            _ => {}
        }
        at += 4 + length;
    }
    Ok(hidden)
}
