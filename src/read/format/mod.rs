//! The formats that a table may come in. Each is told by what it holds, never by a file's name.

mod brackets;
mod html;
mod json;
mod markdown;
#[cfg(test)]
mod tests;
mod workbook;

use std::sync::Arc;

pub(crate) use self::brackets::list_in;
pub(super) use self::workbook::read as workbook;
use super::plain;
use super::sheet::{Markup, Sheet};
use crate::error::{Note, Result};
use crate::progress::Progress;
use crate::read::text::Text;

/// At least one sheet.
pub(super) fn sheets_in(
    text: Arc<Text>,
    notes: &mut Vec<Note>,
    progress: &Progress,
) -> Result<Vec<Sheet>> {
    if html::is_html(&text) {
        return html::read(&text, notes, progress);
    }
    plain::refuse_huge(&text)?;
    let broken_json = match json::read(&text, notes, progress)? {
        json::Outcome::Sheets(sheets) => return Ok(sheets),
        json::Outcome::Broken(error) => Some(error),
        json::Outcome::NotJson => None,
    };
    let sheet = match (brackets::read(&text, progress)?, broken_json) {
        (None, Some(error)) => return Err(error),
        (None, None) if let Some(table) = markdown::read(&text, progress)? => {
            Sheet::marked(String::new(), Markup::Markdown, table)
        }
        (bracketed, _) => Sheet::of_text(text, bracketed),
    };
    Ok(vec![sheet])
}
