//! How users' text is spelled so that it stays text in CSV and JSON.

use std::borrow::Cow;
use std::path::Path;

/// A file name's ending, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default()
}

pub(crate) fn push_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a string and a Vec cannot fail");
}

/// Whether a spreadsheet would run this cell. A signed number is only a number.
pub(crate) fn is_formula(cell: &str) -> bool {
    let signed_number = cell.strip_prefix(['-', '+']).is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && rest.bytes().all(|b| b.is_ascii_digit() || b == b'.')
    });
    let risky =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    risky && !signed_number
}

/// A CSV field's text, behind an apostrophe if it would be a formula.
pub(crate) fn guarded(cell: &str) -> Cow<'_, str> {
    if is_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// Undoes [`guarded`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// A name among others with commas between: in quotes if a reader could take it for several.
pub(crate) fn quoted_if_needed(name: &str) -> Cow<'_, str> {
    if needs_quotes(name) {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name.into()
    }
}

pub(crate) fn needs_quotes(name: &str) -> bool {
    name.contains([',', ';', '|', '\t', '"'])
}
