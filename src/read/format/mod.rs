//! The formats that a table may come in. Each is told by what it holds, never by a file's name.

mod brackets;
mod html;
mod json;
mod markdown;
pub(super) mod plain;
mod shown;
#[cfg(test)]
mod tests;
mod unpacked;
mod workbook;

use std::sync::Arc;

pub(crate) use self::brackets::list_in;
pub(super) use self::workbook::read as workbook;
use super::sheet::{Markup, Sheet};
use crate::error::{Note, Result};
use crate::read::text::Text;

/// At least one sheet.
pub(super) fn sheets_in(text: Arc<Text>, notes: &mut Vec<Note>) -> Result<Vec<Sheet>> {
    if html::is_html(&text) {
        return html::read(&text, notes);
    }
    let broken_json = match json::read(&text, notes)? {
        json::Outcome::Sheets(sheets) => return Ok(sheets),
        json::Outcome::Broken(error) => Some(error),
        json::Outcome::NotJson => None,
    };
    let sheet = match (brackets::read(&text), broken_json, markdown::read(&text)) {
        (None, Some(error), _) => return Err(error),
        (None, _, Some(table)) => Sheet::marked(String::new(), Markup::Markdown, table),
        (bracketed, ..) => Sheet::of_text(text, bracketed),
    };
    Ok(vec![sheet])
}
