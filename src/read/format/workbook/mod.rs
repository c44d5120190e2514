//! Workbooks: .xlsx, .xls and .ods.

mod archive;
mod book;
mod ods;
mod shown;
mod xls;
mod xlsx;

use std::io::Cursor;

use self::archive::Archive;
use self::book::{Book, damaged};
use crate::error::{Result, bail};
use crate::io::contained::contained;
use crate::progress::Progress;
use crate::read::sheet::Sheet;

pub(in crate::read) fn read(bytes: &[u8], progress: &Progress) -> Result<Vec<Sheet>> {
    let mut book = Book::default();
    let fill = || {
        if !bytes.starts_with(b"PK") {
            return xls::read(bytes, &mut book, progress);
        }
        let archive = Archive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
        match archive.index_for_name(ods::MANIFEST) {
            Some(_) => ods::read(archive, &mut book, progress),
            None => xlsx::read(archive, &mut book, progress),
        }
    };
    contained(fill).ok_or_else(damaged)??;
    if book.sheets.is_empty() {
        bail!("the workbook has no sheet: save it again as .xlsx or CSV");
    }
    Ok(book.sheets)
}
