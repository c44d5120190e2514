//! Measures a packed workbook before it is opened, because a small archive can unpack to any size.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::error::{Error, Result, fault};
use crate::progress::Progress;
use crate::read::table::{MOST_CELLS, MOST_UNPACKED, too_large};

/// What an OpenDocument workbook keeps its cells in.
pub(super) const ODS_CELLS: &str = "content.xml";

pub(super) fn damaged() -> Error {
    fault!(
        "it is a damaged workbook, or an archive of something else: open it in a spreadsheet, and save it again as .xlsx or CSV"
    )
}

/// Returns the names of the archive's files.
pub(super) fn check(bytes: &[u8], progress: &Progress) -> Result<Vec<String>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED as u128) {
        return Err(too_large());
    }
    // The sizes that an archive states need not be true.
    let (mut room, mut names) = (MOST_UNPACKED as u64 + 1, Vec::new());
    for at in 0..archive.len() {
        let file = archive.by_index(at).map_err(|_| damaged())?;
        names.push(String::from_utf8_lossy(file.name_raw()).into_owned());
        let mut file = file.take(room);
        let spread = match names[at] == ODS_CELLS {
            true => spread_size(&mut file),
            false => io::copy(&mut file, &mut io::sink()).map(|_| (0, 0)).ok(),
        };
        room = file.limit();
        match spread {
            _ if room == 0 => return Err(too_large()),
            Some((cells, text)) if cells > MOST_CELLS || text > MOST_UNPACKED => {
                return Err(too_large());
            }
            Some(_) => progress.check()?,
            None => return Err(damaged()),
        }
    }
    Ok(names)
}

/// OpenDocument writes a run of equal cells or rows once, and the library spreads them all out.
/// This gives the cells that its sheets would then have, and the bytes of their text.
fn spread_size(xml: impl Read) -> Option<(usize, usize)> {
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(xml)), Vec::new());
    let repeats = |tag: &BytesStart, name: &str| {
        let count = tag.try_get_attribute(name).ok().flatten();
        count
            .and_then(|count| str::from_utf8(count.value.as_bytes()).ok()?.parse().ok())
            .unwrap_or(1u32) as usize
    };
    let (mut cells, mut text) = (0usize, 0usize);
    // Each is a row and a column: the far corner of the current cell, the far corner of the sheet's
    // filled cells, and how often the current row and cell are repeated.
    let (mut here, mut filled, mut copies) = ((0usize, 0usize), (0usize, 0usize), (1usize, 1usize));
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => {
                    cells = cells.saturating_add(filled.0.saturating_mul(filled.1));
                    (here, filled) = ((0, 0), (0, 0));
                }
                "table-row" => {
                    copies.0 = repeats(&tag, "table:number-rows-repeated");
                    here = (here.0 + copies.0, 0);
                }
                "table-cell" | "covered-table-cell" => {
                    copies.1 = repeats(&tag, "table:number-columns-repeated");
                    here.1 += copies.1;
                    let is_value = |key: &str| key.starts_with("office:") || key == "table:formula";
                    if tag.attributes().flatten().any(|attribute| is_value(attribute.key.as_ref()))
                    {
                        filled = (here.0, filled.1.max(here.1));
                    }
                }
                _ => {}
            },
            Event::Text(words) => {
                text = text
                    .saturating_add(words.len().saturating_mul(copies.0.saturating_mul(copies.1)));
            }
            Event::End(tag) if tag.local_name().as_ref() == "table-cell" => copies.1 = 0,
            Event::Eof => {
                return Some((cells.saturating_add(filled.0.saturating_mul(filled.1)), text));
            }
            _ => {}
        }
    }
}
