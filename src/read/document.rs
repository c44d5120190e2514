//! A file or a paste as its sheets, and the choice among them.

use std::sync::Arc;

use itertools::Itertools;

use super::format;
use super::reading::{HowToRead, Reading, Schema};
use super::sheet::Sheet;
use crate::error::{Error, Note, Result, Setting, bail, fault};
use crate::io::show::{first_few, quoted};
use crate::progress::Progress;
use crate::read::text::Text;

/// A workbook's sheets, a web page's tables or a JSON object's arrays. Other text is one sheet.
#[derive(Debug)]
pub(crate) struct Document {
    sheets: Vec<Sheet>,
    /// What was assumed or left out on the way to the sheets.
    notes: Vec<Note>,
}

/// What came of reading a document.
pub(crate) struct Attempt<T> {
    pub(crate) outcome: Result<T>,
    pub(crate) schema: Schema,
    pub(crate) notes: Vec<Note>,
    /// The place of the sheet that it is about.
    pub(crate) sheet: usize,
    is_doubtful: bool,
}

impl Document {
    pub(crate) fn of_text(text: Arc<Text>, progress: &Progress) -> Result<Self> {
        let mut notes = text.notes.clone();
        let sheets = format::sheets_in(text, &mut notes, progress)?;
        Ok(Self { sheets, notes })
    }

    pub(crate) fn of_workbook(bytes: &[u8], progress: &Progress) -> Result<Self> {
        Ok(Self { sheets: format::workbook(bytes, progress)?, notes: Vec::new() })
    }

    pub(crate) fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.sheets.iter().map(|sheet| sheet.name.as_str())
    }

    /// Reads the sheet that was named, or else the one sheet that can be read.
    pub(crate) fn read<T>(
        &self,
        how: &HowToRead,
        progress: &Progress,
        parse: &dyn Fn(&mut Reading) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let attempt = |at: usize| {
            let mut reading = Reading::new(&self.sheets[at], progress);
            (reading.columns, reading.decimal) = (how.columns.as_ref(), how.decimal);
            // A wrong guess at the encoding may be the cause, as where it makes `Ł` of `£`.
            let guess = self.notes.iter().find(|note| note.setting == Some(Setting::Encoding));
            let outcome = parse(&mut reading).map_err(|error| match (error, guess) {
                (Error::Input(cause), Some(guess)) if !cause.is_ascii() => {
                    fault!(Encoding => "{cause}; {}", guess.text)
                }
                (error, _) => error,
            });
            let Reading { mut schema, is_doubtful, mut notes, sheet, .. } = reading;
            if outcome.is_err() && schema.rows.is_empty() {
                schema.show(&[], sheet.top().table().rows());
            }
            notes.extend(sheet.notes.iter().cloned().map(Note::from).chain(self.notes.clone()));
            Attempt { outcome, schema, notes, sheet: at, is_doubtful }
        };
        let open = match &how.sheet {
            Some(name) => return self.place_of(name).map(attempt),
            None => self.open_sheets(),
        };
        let mut best = open.into_iter().map(attempt).max_set_by_key(Attempt::merit);
        let rivals = best.iter().map(|attempt| attempt.sheet).collect_vec();
        let mut first = best.swap_remove(0);
        let others = (0..self.sheets.len()).filter(|&at| at != first.sheet && self.is_filled(at));
        let (others, name) = (others.collect_vec(), self.named(&[first.sheet]));
        first.outcome = match first.outcome {
            outcome @ Err(Error::Cancelled) => outcome,
            outcome if others.is_empty() => outcome,
            Err(error) if error.setting().is_none() => {
                Err(fault!(Sheet => "in sheet {name}, {error}; or choose {}", self.named(&others)))
            }
            _ if rivals.len() > 1 => {
                Err(fault!(Sheet => "it has the sheets {}: choose one", self.named(&rivals)))
            }
            outcome => {
                let others = self.named(&others);
                let text = format!("read sheet {name}, and left out {others}: choose another");
                first.notes.insert(0, Note { setting: Some(Setting::Sheet), ..text.into() });
                outcome
            }
        };
        Ok(first)
    }

    fn is_filled(&self, at: usize) -> bool {
        self.sheets[at].top().table().len() > 0
    }

    /// The sheets that a person would see something on. There is always one.
    fn open_sheets(&self) -> Vec<usize> {
        let all = 0..self.sheets.len();
        if all.len() == 1 {
            return vec![0];
        }
        let best = all.max_set_by_key(|&at| (self.is_filled(at), !self.sheets[at].is_hidden));
        if self.is_filled(best[0]) { best } else { vec![0] }
    }

    fn named(&self, places: &[usize]) -> String {
        first_few(places.iter().map(|&at| quoted(&self.sheets[at].name)), places.len())
    }

    fn place_of(&self, wanted: &str) -> Result<usize> {
        let (wanted, all) = (wanted.trim(), 0..self.sheets.len());
        let by_name = self.names().position(|name| name == wanted);
        let in_any_case =
            || self.names().position(|name| name.trim().to_lowercase() == wanted.to_lowercase());
        let by_number =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|at| all.contains(at));
        match by_name.or_else(in_any_case).or_else(by_number) {
            Some(at) => Ok(at),
            None if self.names().all(str::is_empty) => {
                bail!("it holds one table and no sheets: leave out the sheet's name")
            }
            None => bail!(
                Sheet => "there is no sheet {}: choose {}, by name or by number from 1,",
                quoted(wanted),
                self.named(&all.collect_vec())
            ),
        }
    }
}

impl<T> Attempt<T> {
    /// Ranks the attempts on different sheets. One that failed only for lack of a setting is as
    /// good as one that succeeded.
    fn merit(&self) -> u8 {
        match (&self.outcome, self.is_doubtful) {
            (Err(Error::Cancelled), _) => 5,
            // A fault in columns that were found says more than that none was found.
            (Err(error), _) if error.setting().is_none() => (!self.schema.used.0.is_empty()).into(),
            (Err(_), true) => 2,
            (Ok(_), true) => 3,
            (_, false) => 4,
        }
    }
}
