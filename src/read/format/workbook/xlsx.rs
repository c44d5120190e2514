//! Excel's workbooks.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::archive::{Archive, attribute, unpack};
use super::book::{Book, damaged};
use super::shown::{Format, shown};
use crate::error::Result;
use crate::progress::Progress;
use crate::read::sheet::refuse_many_sheets;
use crate::read::table::too_large;

/// How many cells are searched for a formula with no saved value. A program that saves no values
/// will have left such a formula early on.
const CELLS_FOR_FORMULAS: usize = 50_000;
/// The library holds all shared strings in memory. No more than this many can be in use in a
/// workbook within the limit on its size.
const MOST_STRINGS: usize = 6_000_000;

type Source<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(mut archive: Archive, book: &mut Book, progress: &Progress) -> Result<()> {
    let mut hidden = hidden_rows(&mut archive, progress)?;
    let mut xlsx = Xlsx::new(archive.into_inner()).map_err(|_| damaged())?;
    for sheet in xlsx.sheets_metadata().to_vec() {
        // A chart stays as an empty sheet, so that the others keep their numbers.
        if sheet.typ == SheetType::WorkSheet {
            book.hidden_rows = hidden.remove(&sheet.name).unwrap_or_default();
            let has_blanks = put_cells(&mut xlsx, &sheet.name, book, progress)?;
            book.unsaved = has_blanks.then(|| unsaved_formula(&mut xlsx, &sheet.name)).flatten();
        }
        book.end_sheet(sheet.name, sheet.visible != SheetVisible::Visible)?;
    }
    Ok(())
}

/// Cell by cell, so that one far corner does not take the memory of the whole rectangle. Returns
/// whether any is blank.
fn put_cells(xlsx: &mut Source, name: &str, book: &mut Book, progress: &Progress) -> Result<bool> {
    let mut reader = xlsx.worksheet_cells_reader(name).map_err(|_| damaged())?;
    let (styles, (bottom, right)) = (reader.styles().to_vec(), reader.dimensions().end);
    let (mut formats, mut has_blanks) = (rustc_hash::FxHashMap::default(), false);
    let cells = std::iter::from_fn(|| reader.next_cell_with_style_id().transpose());
    for cell in progress.over((bottom as usize + 1).saturating_mul(right as usize + 1), cells) {
        let (cell, style) = cell?.map_err(|_| damaged())?;
        let format = formats.entry(style.min(styles.len())).or_insert_with(|| {
            let format = styles.get(style).and_then(|style| style.number_format.as_ref());
            Format::of(&format?.format_code)
        });
        let ((row, column), shown) =
            (cell.get_position(), shown(cell.get_value(), format.as_ref()));
        has_blanks |= shown.text.is_empty();
        book.put(row as usize, column as usize, &shown)?;
    }
    Ok(has_blanks)
}

fn unsaved_formula(xlsx: &mut Source, name: &str) -> Option<(usize, usize)> {
    let mut reader = xlsx.worksheet_cells_reader(name).ok()?;
    let cells = std::iter::from_fn(|| reader.next_cell_with_formula().ok()?);
    let mut cells = cells.take(CELLS_FOR_FORMULAS);
    let cell = cells.find(|cell| cell.formula.is_some() && cell.value == DataRef::Empty)?;
    Some((cell.pos.0 as usize, cell.pos.1 as usize))
}

/// The hidden rows by the name of their sheet, which the library does not give. On the way, this
/// refuses what would take the library too much memory.
fn hidden_rows(
    archive: &mut Archive,
    progress: &Progress,
) -> Result<HashMap<String, HashSet<usize>>> {
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_lowercase();
    // A sheet's name leads to a link, the link to a file, and the file has the rows.
    let (mut links, mut files) = (Vec::new(), HashMap::new());
    let (mut hidden, mut row, mut held) = (HashMap::<_, HashSet<_>>::new(), 0, 0);
    unpack(archive, progress, |file, event| {
        let Event::Start(tag) = event else { return Ok(()) };
        let get = |name| attribute(&tag, name).unwrap_or_default().into_owned();
        match tag.local_name().as_ref() {
            "sheet" if file.ends_with("workbook.xml") => links.push((get("name"), get("id"))),
            "Relationship" if file.ends_with("workbook.xml.rels") => {
                files.insert(get("Id"), file_name(&get("Target")));
                held += 20;
            }
            "sheetData" => row = 0,
            "row" => {
                row = get("r").parse().unwrap_or(usize::saturating_add(row, 1));
                if attribute(&tag, "hidden").is_some_and(|it| it == "1" || it == "true") {
                    hidden.entry(file_name(file)).or_default().insert(row.saturating_sub(1));
                }
            }
            "si" => held += 1,
            // Each of these takes the memory of many strings.
            "xf" | "font" | "fill" | "border" | "numFmt" | "definedName" => held += 10,
            _ => {}
        }
        if held > MOST_STRINGS { Err(too_large()) } else { refuse_many_sheets(links.len()) }
    })?;
    let rows = |(name, link)| Some((name, hidden.remove(files.get(&link)?)?));
    Ok(links.into_iter().filter_map(rows).collect())
}
