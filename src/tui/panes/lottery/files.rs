//! Brings lists, draw histories and prize tables into the pane. A file may decide the game's
//! length, so a job reads it before the spec names it.

use std::path::PathBuf;

use itertools::Itertools;

use super::LotteryPane;
use crate::error::Result;
use crate::io::format::extension;
use crate::io::show::counted;
use crate::lottery::list::is_a_history;
use crate::lottery::number::Digits;
use crate::lottery::pattern::Pattern;
use crate::query::lottery::{HistorySpec, ListedSpec};
use crate::query::preview::{Draft, Purpose};
use crate::query::typed::refuse_huge_paste;
use crate::query::{Input, Resolver};
use crate::tui::jobs::JobSlot;
use crate::tui::opening;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, answer, doing};
use crate::tui::paths::{shown_path, typed_path};

/// What a job found in a file or a paste.
enum Found {
    /// A list, the length of its numbers, and how many there are.
    List(ListedSpec, Digits, usize),
    History(HistorySpec),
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
    table_prompt("List", Purpose::Numbers)
}

fn history_prompt() -> Prompt<Answer> {
    table_prompt("History", Purpose::History)
}

fn table_prompt(label: &str, purpose: Purpose) -> Prompt<Answer> {
    let open = answer(move |pane: &mut LotteryPane, text, ctx| {
        let from = Input::file(typed_path(text)?);
        ctx.reread_files();
        pane.open_table(|| Ok(from), Some(purpose), ctx);
        Ok(())
    });
    Prompt::new(label, "a file's name: text, CSV, JSON, a web page or a workbook", open)
        .for_a_file()
}

fn prizes_prompt() -> Prompt<Answer> {
    let open = answer(|pane: &mut LotteryPane, text, ctx| {
        typed_path(text).map(|path| pane.open_prizes(path, ctx))
    });
    Prompt::new("Prizes", "a file's name", open).for_a_file()
}

fn find(Draft { from, purpose, hints, .. }: Draft, resolver: &Resolver) -> Result<Found> {
    if purpose == Purpose::History {
        let spec = HistorySpec::new(from, hints, resolver)?;
        return spec.read(resolver).map(|_| Found::History(spec));
    }
    let spec = ListedSpec { from, digits: hints.digits };
    spec.read(resolver).map(|list| Found::List(spec, list.digits, list.patterns.len()))
}

impl LotteryPane {
    /// With no `purpose`, what it holds tells whether it is a history or a list.
    fn open_table(
        &self,
        from: impl FnOnce() -> Result<Input> + Send + 'static,
        purpose: Option<Purpose>,
        ctx: &mut Ctx,
    ) {
        let game = self.spec.digits;
        let draft = move |resolver: &Resolver| {
            let from = from()?;
            let has_draws =
                || from.document(resolver).is_ok_and(|all| all.sheets().iter().any(is_a_history));
            let purpose = purpose
                .unwrap_or_else(|| if has_draws() { Purpose::History } else { Purpose::Numbers });
            Ok(Draft::new(from, purpose)
                .or_else(&[Purpose::History, Purpose::Numbers])
                .in_a_game_of(game))
        };
        opening::start(ctx, draft, |_: &mut Self, draft, ctx| {
            ctx.start(JobSlot::Load, "reading", |resolver| find(draft, resolver), Self::take);
            Ok(())
        });
    }

    pub(super) fn paste_table(&self, text: String, ctx: &mut Ctx) {
        self.open_table(
            move || refuse_huge_paste(&text).and_then(|()| Input::pasted(&text)),
            None,
            ctx,
        );
    }

    /// A dropped file is a prize table by its ending.
    pub(super) fn open_any(&mut self, path: PathBuf, ctx: &mut Ctx) {
        if extension(&path) == "toml" {
            return self.open_prizes(path, ctx);
        }
        ctx.reread_files();
        self.open_table(|| Ok(Input::file(path)), None, ctx);
    }

    fn open_prizes(&mut self, path: PathBuf, ctx: &mut Ctx) {
        ctx.say(format!("Prizes are now those of {}", shown_path(&path)));
        ctx.reread_files();
        self.spec.prizes = Some(Input::file(path));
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
        }
        Ok(())
    }
}
