//! Tells a history of draws from a list of numbers to play.

use super::columns::BETS;
use super::game::Game;
use super::lines::start;
use super::rows::headed;
use super::words::{Word, cut};
use crate::error::{Result, Setting};
use crate::io::format::is_digits;
use crate::read::draws::{Dates, Draws, OtherColumns};
use crate::read::words::Words;
use crate::read::{Reading, SAMPLE, WIDEST};

pub(crate) fn is_a_history(reading: &mut Reading, game: Game) -> bool {
    !matches!(draws(reading, game), Ok(None))
}

/// The draws, if the sheet is a history. A sheet that could as well be tickets, with dates among
/// them or in several columns, counts as a history only if reading it as one loses no number.
pub(super) fn draws(reading: &mut Reading, game: Game) -> Result<Option<Draws>> {
    let (sheet, columns, known) = (reading.sheet, reading.columns, game.digits);
    let (top, dates) = (sheet.top().table(), Dates::of(sheet));
    let mut cells = top.rows().take(SAMPLE).flat_map(|row| row.filled().take(WIDEST));
    let names = headed(top, game).map_or(Vec::new(), |frame| frame.names().to_vec());
    let is_a_pattern = |word: &Word| word.len() > 2 && word.text.contains(['x', 'X', '*', '?']);
    let any_game = Game { digits: None, ..game };
    let has_patterns = |words: &[Word], is_prose: bool| !is_prose && words.iter().any(is_a_pattern);
    // Kombo's own lists start with the column `number`.
    if names.iter().find(|it| !it.is_empty()).is_some_and(|it| it.eq_ignore_ascii_case("number"))
        || cells.clone().any(|cell| cut(start(cell), any_game, has_patterns))
    {
        return Ok(None);
    }
    let attempt = |sheet, digits| {
        let mut attempt = Reading { columns, ..Reading::new(sheet, reading.progress) };
        (Draws::numbers(&mut attempt, digits), attempt.schema, attempt.notes)
    };
    let is_undated = |digits| {
        // A title's year beside a column of tickets is no game.
        attempt(sheet.top(), digits).0.is_ok_and(|read| {
            let fills_the_rows = read.draws.len() * 2 > top.len();
            read.is_whole && !read.is_dated && read.others == OtherColumns::Unlike && fills_the_rows
        })
    };
    let is_history = dates.is_some()
        || (columns.is_none()
            && top.len() > 2
            && !names.iter().any(|name| Words::of(name).has_only(BETS))
            && !cells.any(|cell| game.apart(&cell.replace(' ', ""), 3).is_some())
            && (is_undated(None) || (!top.row(0).cells().any(is_digits) && is_undated(known))));
    if !is_history {
        return Ok(None);
    }
    let (draws, schema, notes) = attempt(sheet, known);
    let are_tickets = match &draws {
        Ok(read) => !read.is_whole && dates != Some(Dates::InAColumn),
        // Tickets in order look like the draws' own numbering. Lone digits are never tickets.
        Err(_) => {
            schema.used.0.is_empty()
                && schema.rows.iter().flatten().all(|cell| cell.len() != 1)
                && attempt(sheet, None).0.is_err_and(|it| it.setting() == Some(Setting::Columns))
        }
    };
    if are_tickets && columns.is_none() {
        return Ok(None);
    }
    reading.schema = schema;
    reading.schema.beside.clear();
    reading.notes.extend(notes);
    draws.map(Some)
}
