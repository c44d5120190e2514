//! Which columns of a table are the faces of its symbols, and which row is its header.

use std::path::Path;

use super::own::is_picture;
use crate::io::format::is_digits;
use crate::table::header::Words;
use crate::table::{Frame, Row, SAMPLE, Table, named_header};

/// What people write over a column of faces.
const HEADINGS: &str = "name word words term symbol emoji picture pictures image photo file path \
    front back face side question answer problem sum result product definition meaning \
    translation source target language left right first second one two a b singular plural \
    country capital upper lower \
    english german french spanish italian dutch portuguese polish russian turkish swedish latin \
    greek chinese japanese korean arabic hindi welsh irish ukrainian \
    deutsch englisch französisch spanisch français anglais allemand español inglés italiano \
    wort bild frage antwort aufgabe ergebnis mot palabra imagen \
    en de fr es it nl pt pl ru tr sv zh ja ko";

/// What people write over a column of remarks.
const REMARKS: &str = "notes comment remark notizen anmerkung anmerkungen bemerkung bemerkungen \
    kommentar remarque commentaire notas comentario";
/// What they write over other columns that tell of a symbol. In a table of two, such a column may
/// well be the second face.
const DETAILS: &str = "note notiz nota example sentence hint description pronunciation gender \
    part of speech type category topic tag unit lesson chapter page level difficulty id no nr date \
    beispiel exemple ejemplo";

/// `cards` is in kombo's own table of symbols.
fn is_over_remarks(heading: &str) -> bool {
    Words::of(heading).has(REMARKS) || Words::of(heading).has_only("cards")
}

/// Those of the `filled` columns that can be faces, to judge by their headings.
pub(super) fn face_columns(frame: &Frame, filled: &[usize]) -> Vec<usize> {
    let mut columns = filled.to_vec();
    let mut leave_out = |is_aside: fn(&str) -> bool, from: usize| {
        let is_face = |&at: &usize| !is_aside(frame.name(at));
        if columns.len() >= from && columns.iter().any(is_face) {
            columns.retain(is_face);
        }
    };
    leave_out(is_over_remarks, 2);
    leave_out(|name| Words::of(name).has_only(DETAILS), 3);
    columns
}

/// The row that names the columns, if the top one is unlike those below it.
pub(super) fn header_over_faces(table: &Table) -> Option<Row<'_>> {
    let width = table.usual_width();
    let top = table.rows().take(SAMPLE).find(|row| row.filled().count() >= width)?;
    let below = || table.rows().skip(top.at + 1).take(SAMPLE);
    let stands_out = |column: usize, is_usual: fn(&str) -> bool| {
        let mut cells = below().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        top.get(column).contains(char::is_alphabetic)
            && !is_usual(top.get(column))
            && cells.clone().nth(2).is_some()
            && cells.all(is_usual)
    };
    let kinds: [fn(&str) -> bool; 3] = [
        |cell| is_picture(Path::new(cell)),
        |cell| is_digits(&cell.replace(['.', ',', '-'], "")),
        |cell| !cell.contains(char::is_alphabetic),
    ];
    let is_unlike = (0..top.len()).any(|at| kinds.iter().any(|&kind| stands_out(at, kind)));
    let count = |list| top.filled().filter(|cell| Words::of(cell).has_only(list)).count();
    let remarks = usize::from(top.filled().any(is_over_remarks));
    let known = match top.filled().count() {
        ..=2 => count(HEADINGS) + remarks,
        _ => count(HEADINGS) + count(DETAILS) + 2 * remarks,
    };
    // `one,eins` and `left,links` are vocabulary, and so one known word is not enough.
    let is_headed = known >= 2 && top.filled().any(|cell| cell.len() > 1);
    let is_capitalised = top.filled().all(|cell| cell.starts_with(char::is_uppercase))
        && (0..top.len()).any(|at| stands_out(at, |cell| cell.starts_with(char::is_lowercase)));
    // `name,der Name` and `first,erste` are vocabulary too.
    let is_a_word_pair = width == 2 && top.filled().any(|cell| cell.contains(' '));
    let named = named_header(table).filter(|row| row.is_marked_header() || !is_a_word_pair);
    named.or((is_unlike || is_headed || is_capitalised).then_some(top))
}
