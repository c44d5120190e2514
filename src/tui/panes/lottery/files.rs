//! Brings lists, draw histories and prize tables into the pane. A file may decide the game's
//! length, so a job reads it before the spec names it.

use std::path::PathBuf;

use itertools::Itertools;

use super::LotteryPane;
use crate::error::{Error, Result, Setting, bail};
use crate::flags::{self, HistoryFlags};
use crate::io::format::extension;
use crate::io::show::counted;
use crate::lottery::draws::Hints;
use crate::lottery::number::Digits;
use crate::lottery::pattern::Pattern;
use crate::query::lottery::{HistorySpec, ListedSpec};
use crate::query::typed::refuse_huge_paste;
use crate::query::{Input, Resolver};
use crate::tui::jobs::JobSlot;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, doing};
use crate::tui::paths::{shown_path, split_flags, typed_path};

/// What a job found in a file or a paste.
enum Found {
    /// A list, the length of its numbers, and how many there are.
    List(ListedSpec, Digits, usize),
    History(HistorySpec),
    /// A history that can be read only with a flag.
    Unclear(PathBuf, Error),
}

pub(super) fn menu() -> Menu<Answer> {
    let asking =
        |prompt: fn() -> Prompt<Answer>| doing(move |_: &mut LotteryPane, ctx| ctx.ask(prompt()));
    let close =
        doing(|pane: &mut LotteryPane, _| (pane.spec.history, pane.spec.prizes) = (None, None));
    Menu::new(
        "Open",
        [
            Entry::new(
                "list",
                "Numbers to play, as forums and spreadsheets give them",
                asking(list_prompt),
            ),
            Entry::new(
                "history",
                "Past draws: adds each row's hits and last date",
                asking(history_prompt),
            ),
            Entry::new("prizes", "Your lottery's prize table, in TOML", asking(prizes_prompt)),
            Entry::new("close", "Put the history and the prize table away", close),
        ],
    )
}

fn list_prompt() -> Prompt<Answer> {
    let open = answer(|pane: &mut LotteryPane, text, ctx| {
        let (from, digits) = (Input::File(typed_path(text)?), pane.spec.digits);
        read_file(ctx, move |resolver| find_list(from, digits, resolver));
        Ok(())
    });
    Prompt::new("List", "a file's name", open).for_a_file()
}

fn history_prompt() -> Prompt<Answer> {
    let open = answer(|pane: &mut LotteryPane, text, ctx| {
        let ((name, flags), digits) = (split_flags(text), pane.spec.digits);
        let (path, hints) = (typed_path(name)?, flags::typed::<HistoryFlags>(flags)?.into());
        read_file(ctx, move |resolver| find_history(Input::File(path), hints, digits, resolver));
        Ok(())
    });
    let hint = "a file's name, and if asked for, --digits 4, --dates dmy or --columns 2,3";
    Prompt::new("History", hint, open).for_a_file()
}

fn prizes_prompt() -> Prompt<Answer> {
    let open = answer(|pane: &mut LotteryPane, text, ctx| {
        typed_path(text).map(|path| pane.open_prizes(path, ctx))
    });
    Prompt::new("Prizes", "a file's name", open).for_a_file()
}

fn read_file(ctx: &mut Ctx, find: impl FnOnce(&Resolver) -> Result<Found> + Send + 'static) {
    ctx.reread_files();
    ctx.start(JobSlot::Load, "reading", find, LotteryPane::take);
}

/// A list sets the game's length, unless its own is unclear. Then the game's restores lost zeros.
fn find_list(from: Input, game: Digits, resolver: &Resolver) -> Result<Found> {
    let read = |digits| {
        let spec = ListedSpec { from: from.clone(), digits };
        spec.read(resolver).map(|list| (spec, list))
    };
    let (spec, list) = read(None).or_else(|_| read(Some(game)))?;
    if list.too_long > list.patterns.len() {
        bail!(
            "nothing was taken: the numbers differ in length, and most have over {game} digits; set the game's with +, then try again, which restores lost zeros"
        );
    }
    Ok(Found::List(spec, list.digits, list.patterns.len()))
}

/// Of several games in one file, it takes the one that is on the screen.
fn find_history(from: Input, hints: Hints, game: Digits, resolver: &Resolver) -> Result<Found> {
    let read = |digits| {
        let spec = HistorySpec::new(
            from.clone(),
            Hints { digits: hints.digits.or(digits), ..hints.clone() },
            resolver,
        )?;
        spec.check(resolver).map(|()| Found::History(spec))
    };
    read(None).or_else(|error| read(Some(game)).map_err(|_| error))
}

impl LotteryPane {
    pub(super) fn paste_list(&self, text: String, ctx: &mut Ctx) {
        let digits = self.spec.digits;
        let find = move |resolver: &Resolver| {
            refuse_huge_paste(&text)?;
            find_list(Input::pasted(&text)?, digits, resolver)
        };
        ctx.start(JobSlot::Load, "reading", find, Self::take);
    }

    /// A dropped file is a prize table by its ending, a history if it has dates, or else a list.
    pub(super) fn open_any(&mut self, path: PathBuf, ctx: &mut Ctx) {
        if extension(&path) == "toml" {
            return self.open_prizes(path, ctx);
        }
        let (from, digits) = (Input::File(path.clone()), self.spec.digits);
        read_file(ctx, move |resolver| {
            find_history(from.clone(), Hints::default(), digits, resolver).or_else(|error| {
                match error.setting() {
                    None | Some(Setting::NumberList) => find_list(from, digits, resolver),
                    Some(_) => Ok(Found::Unclear(path, error)),
                }
            })
        });
    }

    fn open_prizes(&mut self, path: PathBuf, ctx: &mut Ctx) {
        ctx.say(format!("Prizes are now those of {}", shown_path(&path)));
        ctx.reread_files();
        self.spec.prizes = Some(Input::File(path));
    }

    fn take(&mut self, found: Found, ctx: &mut Ctx) -> Result<()> {
        match found {
            Found::List(list, digits, count) => {
                let mut said = vec![format!("Read {}", counted(count, "different number"))];
                said.extend(self.fate_of_patterns(digits));
                said.extend(
                    self.spec.list.replace(list).map(|_| "in place of the last list".to_owned()),
                );
                self.spec.patterns = self.patterns_to_keep(digits);
                ctx.say([said.join(", ")].into_iter().chain(self.set_digits(digits)).join("; "));
            }
            Found::History(history) => {
                let (digits, spec) = (history.digits, &mut self.spec);
                spec.history = Some(history);
                if spec.list.is_none() && spec.patterns == [Pattern::any(spec.digits)] {
                    self.set_patterns(vec![Pattern::any(digits)], None, ctx);
                } else if digits != spec.digits {
                    ctx.say(format!(
                        "That history has {digits} digits, so it counts only in a game of {digits}"
                    ));
                }
            }
            Found::Unclear(path, error) => {
                let mut prompt = history_prompt().prefilled(format!("{} ", shown_path(&path)));
                prompt.blame(&error);
                ctx.ask(prompt);
            }
        }
        Ok(())
    }
}
