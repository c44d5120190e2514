//! Ends a message with the flag that does what it advises.

use std::path::Path;

use crate::error::{Error, Note, Setting};
use crate::stdin::name_of;

fn with_flag(message: String, setting: Option<Setting>) -> String {
    let Some(setting) = setting else { return message };
    let flag = match setting {
        Setting::Digits => "--digits",
        Setting::Columns => "--columns",
        Setting::DigitsOrColumns => "--digits or --columns",
        Setting::DateOrder => "--dates dmy or --dates mdy",
        Setting::DayFirst => "--dates dmy",
        Setting::MonthFirst => "--dates mdy",
        Setting::NumberList => "--from",
        Setting::Prizes => "--prizes FILE",
        Setting::HandSize => "--size",
        Setting::Values => "--values",
        Setting::GroupSizes => "--sizes",
        Setting::Seed => "another --seed",
        Setting::CardSize => "--card-size",
        Setting::Font => "--font",
        Setting::Replace => "--force",
    };
    format!("{message} with {flag}")
}

pub(crate) fn error_text(error: &Error) -> String {
    with_flag(error.to_string(), error.setting())
}

/// A note after the name of its file, as the caller would have that shown.
pub(crate) fn note_text(note: &Note, file: Option<&Path>) -> String {
    let file = file.map(|path| format!("{}: ", name_of(path)));
    with_flag(file.unwrap_or_default() + &note.text, note.setting)
}
