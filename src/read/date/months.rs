//! The names of the months.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
const MONTHS: [&str; 12] = [
    "january janner janvier enero gennaio janeiro januari",
    "february fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
];

/// The month of `Jun`, `Sept` or `février`, from 1.
pub(crate) fn month_named(word: &str) -> Option<u32> {
    static STARTS: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
        let mut starts = HashMap::new();
        for (month, names) in (1..).zip(MONTHS) {
            for name in names.split(' ') {
                starts.extend((3..=name.len()).map(|end| (&name[..end], month)));
            }
        }
        // This is the start of both juin and juillet.
        starts.remove("jui");
        starts
    });
    if !(3..=12).contains(&word.len()) || !word.starts_with(char::is_alphabetic) {
        return None;
    }
    let bare: String = word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    STARTS.get(bare.to_lowercase().as_str()).copied()
}

/// A month's name as jiff knows it.
pub(super) fn in_english(word: &str) -> Option<&'static str> {
    month_named(word).map(|month| &MONTHS[month as usize - 1][..3])
}
