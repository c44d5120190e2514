//! Brings lists, draw histories and prize tables into the pane. The reading is done in jobs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Lottery;
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::io::text::Text;
use crate::lottery::draws::Hints;
use crate::lottery::list::NumberList;
use crate::lottery::number::Digits;
use crate::lottery::pattern::Pattern;
use crate::lottery::prizes::Prizes;
use crate::query::lottery::HistoryFile;
use crate::tui::jobs::Slot;
use crate::tui::pane::{Answer, Ctx, answer, asking};
use crate::tui::prompt::{Menu, path_and_flags, typed_path};

pub(super) fn menu() -> Menu<Answer> {
    let history_hint = "a file's name, and if asked for, --digits 4, --dates dmy or --columns 2,3";
    let close = answer(|pane: &mut Lottery, _, _| {
        pane.restate(|query| (query.history, query.prizes) = (None, Arc::default()));
        Ok(())
    });
    let entries = vec![
        (
            "list",
            "Numbers to play, as forums and spreadsheets give them",
            asking("List", "a file's name", Lottery::open_list),
        ),
        (
            "history",
            "Past draws: adds each row's hits and last date",
            asking("History", history_hint, Lottery::open_history),
        ),
        (
            "prizes",
            "Your lottery's prize table, in TOML",
            asking("Prizes", "a file's name", Lottery::open_prizes),
        ),
        ("close", "Put the history and the prize table away", close),
    ];
    Menu::new("Open", entries)
}

/// A list sets the game's length, unless its own is unclear. Then the game's restores lost zeros.
fn own_length_or(
    digits: Digits,
    read: impl Fn(Option<Digits>) -> Result<NumberList>,
) -> Result<NumberList> {
    let list = read(None).or_else(|_| read(Some(digits)))?;
    if list.too_long > list.patterns.len() {
        bail!(
            "nothing was taken: the numbers differ in length, and most have over {digits} digits; set the game's with +, then try again, which restores lost zeros"
        );
    }
    Ok(list)
}

/// Notes without the file's name before each, which the person has just typed.
fn unnamed(notes: Vec<String>, path: Option<&Path>) -> Vec<String> {
    let name = path.map_or(String::new(), |path| format!("{}: ", path.display()));
    notes.iter().map(|note| note.strip_prefix(&name).unwrap_or(note).to_owned()).collect()
}

impl Lottery {
    pub(super) fn paste_list(&self, text: String, ctx: &mut Ctx) {
        let digits = self.recipe().digits;
        let read = move |_: &_| {
            Text::pasted(&text)
                .and_then(|text| own_length_or(digits, |known| NumberList::parse(&text, known)))
        };
        ctx.start(Slot::Load, "reading", read, |pane: &mut Self, list, ctx| {
            pane.take_list(list, None, ctx)
        });
    }

    fn open_list(&mut self, text: &str, ctx: &mut Ctx) -> Result<()> {
        let (path, digits) = (typed_path(text)?, self.recipe().digits);
        let read =
            move |_: &_| Ok((own_length_or(digits, |known| NumberList::read(&path, known))?, path));
        ctx.start(Slot::Load, "reading", read, |pane: &mut Self, (list, path), ctx| {
            pane.take_list(list, Some(path), ctx)
        });
        Ok(())
    }

    fn take_list(&mut self, list: NumberList, from: Option<PathBuf>, ctx: &mut Ctx) -> Result<()> {
        let NumberList { digits, patterns, notes, .. } = list;
        let mut said = vec![format!("Read {}", counted(patterns.len(), "different number"))];
        said.extend(self.fate_of_patterns(digits));
        said.extend(self.recipe().listed.as_ref().map(|_| "in place of the last list".to_owned()));
        let (kept, notes) = (self.patterns_to_keep(digits), unnamed(notes, from.as_deref()));
        let changes = self.change_game(digits, |query| {
            (query.recipe.patterns, query.recipe.listed, query.from) = (kept, Some(patterns), from);
        });
        ctx.say([vec![said.join(", ")], notes, changes].concat().join("; "));
        Ok(())
    }

    fn open_history(&mut self, text: &str, ctx: &mut Ctx) -> Result<()> {
        let ((path, hints), digits) = (path_and_flags::<Hints>(text)?, self.recipe().digits);
        let read = move |_: &_| {
            let with = |digits| {
                HistoryFile::read(&path, Hints { digits: hints.digits.or(digits), ..hints.clone() })
            };
            with(None).or_else(|error| with(Some(digits)).map_err(|_| error))
        };
        ctx.start(Slot::Load, "reading", read, |pane: &mut Self, file, ctx| {
            let (digits, notes) =
                (file.history.digits, unnamed(file.notes.clone(), Some(&file.path)));
            let is_untouched = pane.recipe().listed.is_none()
                && pane.recipe().patterns == [Pattern::any(pane.recipe().digits)];
            pane.restate(|query| query.history = Some(Arc::new(file)));
            let changes = if is_untouched {
                pane.change_game(digits, |query| query.recipe.patterns = vec![Pattern::any(digits)])
            } else {
                Vec::new()
            };
            ctx.say([notes, changes].concat().join("; "));
            Ok(())
        });
        Ok(())
    }

    fn open_prizes(&mut self, text: &str, ctx: &mut Ctx) -> Result<()> {
        let path = typed_path(text)?;
        let said = format!("Prizes are now those of {}", path.display());
        ctx.start(
            Slot::Load,
            "reading",
            move |_| Prizes::read(&path),
            |pane: &mut Self, prizes, ctx| {
                pane.restate(|query| query.prizes = Arc::new(prizes));
                ctx.say(said);
                Ok(())
            },
        );
        Ok(())
    }
}
