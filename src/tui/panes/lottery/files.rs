//! Brings lists, tickets, draw histories and prize tables into the pane. A file may decide the
//! game's length, so a job reads it before the spec names it.

use std::path::PathBuf;

use super::LotteryPane;
use super::patterns::{fate_of_patterns, patterns_to_keep};
use crate::digits::Digits;
use crate::digits::pattern::Pattern;
use crate::error::Result;
use crate::io::show::counted;
use crate::lottery::prizes::{Prizes, Shipped};
use crate::lottery::window::Window;
use crate::lottery::{self, HistorySpec, ListedSpec, PrizeSource};
use crate::named::Named;
use crate::preview::{Draft, Purpose};
use crate::read::input::Input;
use crate::read::numbers::{Bets, is_a_history};
use crate::read::{Reading, balls};
use crate::resolver::Resolver;
use crate::tui::jobs::JobSlot;
use crate::tui::opening;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Action, Answer, Ctx, asking, doing, file_prompt};
use crate::tui::panes::history::ANY_TABLE;
use crate::tui::paths::shown_path;
use crate::tui::workspace::Place;

/// What a job found in a file or a paste. A list comes with its numbers' length and count.
enum Found {
    List(ListedSpec, Digits, usize),
    Tickets(ListedSpec, Digits, usize),
    History(HistorySpec),
}

pub(super) fn menu() -> Menu<Answer> {
    let table = |label, purpose: Purpose, about| {
        Entry::new(purpose.name(), about, asking(table_prompt(label, purpose, false)))
    };
    let files = [
        table("List", Purpose::Numbers, "Numbers to play, as forums and spreadsheets give them"),
        table("History", Purpose::History, "Past draws: adds each row's hits, last date and skip"),
        table("Tickets", Purpose::Tickets, "Tickets with their own bets, such as 456 straight $2"),
        Entry::new("prizes", "Your lottery's prize table, in TOML", ask_for_prizes()),
    ];
    Menu::new("Open", files)
}

fn ask_for_prizes() -> Answer {
    let open = |pane: &mut LotteryPane, path, ctx: &mut Ctx| pane.open_prizes(path, ctx);
    asking(file_prompt("Prizes", "a file's name", open))
}

pub(super) fn prizes_menu(pane: &LotteryPane) -> Menu<Answer> {
    let current = &pane.state.spec.prizes;
    let usual = doing(|pane: &mut LotteryPane, _| pane.set_prizes(None));
    let usual = Entry::new("usual", "What most lotteries in the US pay", usual);
    let shipped = Shipped::all().map(|table| {
        let open = doing(move |pane: &mut LotteryPane, ctx| pane.open_shipped(table, ctx));
        Entry::new(table.name(), format!("The prizes of {}", table.about()), open)
            .current_if(*current == Some(PrizeSource::Shipped(table)))
    });
    let own = Entry::new("file", "Open your lottery's prize table, in TOML", ask_for_prizes());
    let own = own.current_if(matches!(current, Some(PrizeSource::File(_))));
    Menu::new(
        "Prizes",
        [usual.current_if(current.is_none())].into_iter().chain(shipped).chain([own]),
    )
}

pub(super) fn table_prompt(label: &str, purpose: Purpose, to_chart: bool) -> Prompt<Answer> {
    file_prompt(label, ANY_TABLE, move |pane: &mut LotteryPane, path, ctx| {
        pane.open_file(path, Some(purpose), to_chart, ctx)
    })
}

fn find(Draft { from, purpose, hints, .. }: Draft, resolver: &Resolver) -> Result<Found> {
    if purpose == Purpose::History {
        let spec = HistorySpec::new(from, hints, resolver)?;
        return spec.read(Window::default(), resolver).map(|_| Found::History(spec));
    }
    let spec = ListedSpec { from, digits: hints.digits };
    if purpose == Purpose::Tickets {
        let list = spec.read_tickets(resolver)?;
        return Ok(Found::Tickets(spec, list.digits, list.tickets.len()));
    }
    spec.read(resolver).map(|list| Found::List(spec, list.digits, list.patterns.len()))
}

impl LotteryPane<'_> {
    /// Opens a table. With no `purpose`, its contents decide what it is. With `to_chart`, the
    /// History view opens afterwards. A table of lotto balls goes to their own pane.
    pub(super) fn open_table(
        &self,
        from: impl FnOnce() -> Result<Input> + Send + 'static,
        purpose: Option<Purpose>,
        to_chart: bool,
        ctx: &mut Ctx,
    ) {
        let is_open = purpose.is_none() && self.state.spec.digits != Digits::TWO;
        let look = move |resolver: &Resolver| {
            let from = from()?;
            let has_balls = |sheet: &_| {
                balls::first_in(&Reading::new(sheet, resolver.progress))
                    .is_some_and(|it| it.2 || is_open)
            };
            Ok((from.document(resolver).is_ok_and(|all| all.sheets().iter().all(has_balls)), from))
        };
        ctx.start(
            JobSlot::Load,
            "reading",
            look,
            move |pane: &mut LotteryPane, (has_balls, from), ctx| {
                match has_balls {
                    true => ctx.actions.push(Action::Balls(from)),
                    false => pane.open_digits(from, purpose, to_chart, ctx),
                }
                Ok(())
            },
        );
    }

    fn open_digits(&self, from: Input, purpose: Option<Purpose>, to_chart: bool, ctx: &mut Ctx) {
        let game = self.state.spec.digits;
        let draft = move |resolver: &Resolver| {
            let any_sheet = |test: &dyn Fn(&mut Reading) -> bool| {
                let test = |sheet: &_| test(&mut Reading::new(sheet, resolver.progress));
                from.document(resolver).is_ok_and(|all| all.sheets().iter().any(test))
            };
            let any_game = lottery::game(None);
            let purpose = purpose.unwrap_or_else(|| match () {
                () if any_sheet(&|it| {
                    is_a_history(it, any_game) && !Bets::of(it, any_game, true).are_many
                }) =>
                {
                    Purpose::History
                }
                () if any_sheet(&|it| Bets::of(it, any_game, false).are_many) => Purpose::Tickets,
                () => Purpose::Numbers,
            });
            let purposes = &[Purpose::History, Purpose::Numbers, Purpose::Tickets];
            let mut draft = Draft::new(from, purpose).or_else(purposes);
            draft.game = Some(game);
            Ok(draft)
        };
        opening::start(ctx, draft, move |_: &mut LotteryPane, draft, ctx| {
            let take = move |pane: &mut LotteryPane, found, ctx: &mut Ctx| {
                pane.take(found, ctx);
                if to_chart {
                    pane.open_charts();
                }
                Ok(())
            };
            ctx.start(JobSlot::Load, "reading", |resolver| find(draft, resolver), take);
            Ok(())
        });
    }

    pub(super) fn open_file(
        &self,
        path: PathBuf,
        purpose: Option<Purpose>,
        to_chart: bool,
        ctx: &mut Ctx,
    ) {
        ctx.reread_files();
        self.open_table(|| Ok(Input::file(path)), purpose, to_chart, ctx);
    }

    pub(super) fn open_prizes(&mut self, path: PathBuf, ctx: &mut Ctx) {
        ctx.say(format!("Prizes are now those of {}", shown_path(&path)));
        ctx.reread_files();
        self.set_prizes(Some(PrizeSource::File(Input::file(path))));
    }

    fn open_shipped(&mut self, table: Shipped, ctx: &mut Ctx) {
        let prizes = Prizes::built_in(Some(table));
        self.set_prizes(Some(PrizeSource::Shipped(table)));
        let digits = prizes.only_game().unwrap_or(self.state.spec.digits);
        self.turn_to_game(digits, "That table", ctx);
        if let Ok(bet) = prizes.bet(self.state.spec.digits, &self.state.spec.bet) {
            self.state.spec.bet = bet.name;
        }
    }

    /// Changes the game to `digits` digits, unless the person has entered numbers of their own. In
    /// that case it says that `what` does not apply.
    fn turn_to_game(&mut self, digits: Digits, what: &str, ctx: &mut Ctx) {
        let spec = &self.state.spec;
        let has_files = spec.list.is_some() || spec.tickets.is_some();
        if !has_files && spec.patterns == [Pattern::any(spec.digits)] {
            self.set_patterns(vec![Pattern::any(digits)], None, ctx);
        } else if digits != spec.digits {
            ctx.say(format!("{what} has {digits} digits, so it counts only in a game of {digits}"));
        }
    }

    fn take(&mut self, found: Found, ctx: &mut Ctx) {
        let spec = &mut self.state.spec;
        let in_place_of_list = spec.list.as_ref().map(|_| "in place of the last list".to_owned());
        let (said, digits) = match found {
            Found::History(history) => {
                let digits = history.digits;
                (spec.history, spec.window) = (Some(history), Window::default());
                return self.turn_to_game(digits, "That history", ctx);
            }
            Found::Tickets(tickets, digits, count) => {
                let count = counted(count, "ticket");
                let mut said =
                    vec![format!("Read {count}: the Drawn line checks them against a draw")];
                if digits != spec.digits {
                    said.extend(fate_of_patterns(spec, digits).into_iter().chain(in_place_of_list));
                    (spec.patterns, spec.list) = (vec![Pattern::any(digits)], None);
                }
                (spec.tickets, self.place.list) = (Some(tickets), Place::default());
                (said.join("; "), digits)
            }
            Found::List(list, digits, count) => {
                let mut said = vec![format!("Read {}", counted(count, "different number"))];
                said.extend(fate_of_patterns(spec, digits).into_iter().chain(in_place_of_list));
                said.extend(spec.tickets.take().map(|_| "in place of your tickets".to_owned()));
                (spec.patterns, spec.list) = (patterns_to_keep(spec, digits), Some(list));
                (said.join(", "), digits)
            }
        };
        self.state.chart = None;
        self.set_digits(digits, Some(said), ctx);
    }
}
