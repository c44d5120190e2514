//! How users' text is written so that it stays text in CSV, JSON and spreadsheets.

use std::borrow::Cow;
use std::path::Path;

/// No spreadsheet has more columns than Excel allows.
pub(crate) const MOST_COLUMNS: usize = 16_384;

/// A file name's ending, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).unwrap_or_default()
}

pub(crate) fn is_picture(path: &Path) -> bool {
    ["png", "jpg", "jpeg", "jfif", "webp", "svg", "gif", "bmp"].contains(&extension(path).as_str())
        || is_heic(path)
}

pub(crate) fn is_heic(path: &Path) -> bool {
    matches!(extension(path).as_str(), "heic" | "heif")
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

/// `text` in quotes, with its own quotes doubled, as in CSV.
pub(crate) fn with_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A name among others with commas between: in quotes if a reader could take it for several.
pub(crate) fn quoted_if_needed(name: &str) -> Cow<'_, str> {
    if needs_quotes(name) { with_quotes(name).into() } else { name.into() }
}

pub(crate) fn needs_quotes(name: &str) -> bool {
    name.contains([',', ';', '|', '\t', '"'])
}

/// A typed separator, in which `\t`, `\n` and `\\` stand for a tab, a line end and a backslash.
pub(crate) fn unescaped(text: &str) -> String {
    let parts = text.split(r"\\").map(|part| part.replace(r"\t", "\t").replace(r"\n", "\n"));
    parts.collect::<Vec<_>>().join(r"\")
}

/// Undoes [`unescaped`].
pub(crate) fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('\t', r"\t").replace('\n', r"\n")
}

/// How many digits of a number a spreadsheet keeps.
pub(crate) const SPREADSHEET_DIGITS: usize = 15;

/// The number that `text` gives plainly, if a spreadsheet would keep every digit of it.
pub(crate) fn spreadsheet_value(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let fraction_used = fraction.trim_end_matches('0');
    let digits = match whole {
        "0" => fraction_used.trim_start_matches('0').len(),
        _ if whole.starts_with('0') => return None,
        _ => whole.len() + fraction_used.len(),
    };
    let is_plain = is_digits(whole) && is_digits(fraction) && digits <= SPREADSHEET_DIGITS;
    text.parse().ok().filter(|&value: &f64| is_plain && (value.is_normal() || digits == 0))
}

/// Whether a spreadsheet would take this CSV field for a number, and lose digits of it.
pub(crate) fn is_changed_by_a_spreadsheet(field: &str) -> bool {
    (field.len() > SPREADSHEET_DIGITS || (field.len() > 1 && field.starts_with('0')))
        && is_digits(field)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
