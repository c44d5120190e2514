//! Lottery numbers as rows, their summary, and a history's draws.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rust_decimal::Decimal;

use super::{Command, ItemColumns, Layout, Report, Rows, Source, not_listed};
use crate::error::Result;
use crate::generate::BigUint;
use crate::io::format::Cell;
use crate::io::show::counted;
use crate::lottery::boxes::Boxes;
use crate::lottery::draws::{DateOrder, Draws, Hints};
use crate::lottery::history::History;
use crate::lottery::money::{Bet, Stake, Wager};
use crate::lottery::number::DigitSet;
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::prizes::Prizes;
use crate::lottery::selection::{Recipe, Selection};
use crate::progress::Progress;

#[derive(Clone, Debug)]
pub(crate) struct LotteryQuery {
    pub(crate) recipe: Recipe,
    /// The file behind the recipe's list, if it can be read again.
    pub(crate) from: Option<PathBuf>,
    pub(crate) boxed: bool,
    pub(crate) bet: Bet,
    pub(crate) stake: Stake,
    pub(crate) prizes: Arc<Prizes>,
    pub(crate) history: Option<Arc<HistoryFile>>,
}

#[derive(Debug)]
pub(crate) struct HistoryFile {
    pub(crate) history: History,
    pub(crate) notes: Vec<String>,
    pub(crate) path: PathBuf,
    hints: Hints,
}

impl HistoryFile {
    pub(crate) fn read(path: &Path, hints: Hints) -> Result<Self> {
        let draws = Draws::read(path, &hints)?;
        Ok(Self { history: History::of(&draws), notes: draws.notes, path: path.into(), hints })
    }
}

impl LotteryQuery {
    pub(crate) fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            from: None,
            boxed: false,
            bet: Bet::default(),
            stake: Stake::default(),
            prizes: Arc::default(),
            history: None,
        }
    }

    pub(crate) fn numbers(self) -> Numbers {
        Numbers { selection: Arc::new(self.recipe.select()), query: self }
    }
}

pub(crate) struct Numbers {
    pub(crate) query: LotteryQuery,
    pub(crate) selection: Arc<Selection>,
}

impl Numbers {
    /// The history, if it is of this game.
    pub(crate) fn history(&self) -> Option<&History> {
        self.query
            .history
            .as_ref()
            .map(|file| &file.history)
            .filter(|history| history.digits == self.selection.digits)
    }

    pub(crate) fn wager(&self, bet: Bet) -> Wager<'_> {
        Wager {
            selection: &self.selection,
            prizes: &self.query.prizes,
            bet,
            stake: self.query.stake,
        }
    }

    pub(crate) fn number(&self, row: &[usize]) -> usize {
        if self.query.boxed {
            self.selection.boxes[row[0]].0.number()
        } else {
            self.selection.straights.nth(row[0])
        }
    }

    pub(crate) fn summary(&self) -> Report {
        let wager = self.wager(self.query.bet);
        let known = |amount: Option<Decimal>| amount.map_or(Cell::Empty, Cell::number);
        let mut figures = vec![
            ("straights", Cell::number(self.selection.straights.len())),
            ("boxes", Cell::number(self.selection.boxes.len())),
            ("covered", Cell::number(self.selection.covered())),
            ("cost", Cell::number(wager.cost())),
            ("chance", Cell::number(wager.chance())),
            ("expected_return", known(wager.expected_return())),
        ];
        if let Some(history) = self.history() {
            figures.extend([
                ("draws", Cell::number(history.draws)),
                ("history_cost", Cell::number(wager.cost_over(history))),
                ("history_paid", known(wager.paid(history))),
            ]);
        }
        Report::of_figures(self.command().switch("--summary", true), figures)
    }

    /// What must be said beside the money.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let wager = self.wager(self.query.bet);
        let mut caveats = Vec::new();
        if wager.unboxable() > 0 {
            let numbers = counted(wager.unboxable(), "number");
            caveats
                .push(format!("{numbers} with one arrangement cannot be boxed: priced straight"));
        }
        if wager.expected_return().is_none() {
            caveats.push("the prize table has no prize for this bet, so there is no return: give one with --prizes".into());
        }
        if *self.query.prizes == Prizes::default() {
            caveats.push("prizes differ by lottery: --prizes FILE gives your own".into());
        }
        caveats
    }
}

impl Rows for Numbers {
    fn source(&self) -> Source {
        Source::numbered(if self.query.boxed {
            self.selection.boxes.len()
        } else {
            self.selection.straights.len()
        })
    }

    fn layout(&self) -> Layout {
        let mut columns = vec!["sum", "root", "class", "ways", "box"];
        columns.extend(self.history().into_iter().flat_map(|_| ["hits", "last"]));
        Layout { items: ItemColumns::Together("number"), columns, sep: "" }
    }

    fn command(&self) -> Command {
        let LotteryQuery { recipe, from, .. } = &self.query;
        let inline =
            recipe.listed.iter().filter(|_| from.is_none()).flat_map(|listed| listed.iter());
        let patterns: Vec<&Pattern> = recipe.patterns.iter().chain(inline).collect();
        let nothing = (patterns.is_empty() && from.is_none())
            .then(|| format!("pattern={}", Pattern::any(recipe.digits)));
        let mut command = Command::new(&[&"lottery"])
            .operands(&patterns)
            .option(
                "--digits",
                Some(recipe.digits).filter(|_| from.is_some() || patterns.is_empty()),
            )
            .option("--from", from.as_ref().map(|path| path.display()))
            .switch("--any-order", recipe.any_order)
            .switch("--one-off", recipe.one_off)
            .switch("--mirror", recipe.mirror)
            .option("--pool", Some(recipe.pool).filter(|&pool| pool != DigitSet::ALL))
            .option("--drop", nothing);
        for filter in recipe.filters.iter().filter(|filter| filter.on) {
            let spelled = format!("{}={}", filter.kind.name, filter.values);
            command = command.option(if filter.keep { "--keep" } else { "--drop" }, Some(spelled));
        }
        if let Some(file) = self.history().and(self.query.history.as_ref()) {
            let dates =
                file.hints.dates.map(|order| if order == DateOrder::Dmy { "dmy" } else { "mdy" });
            command = command
                .option("--history", Some(file.path.display()))
                .option("--columns", file.hints.columns.as_ref())
                .option("--dates", dates);
        }
        command.switch("--box", self.query.boxed)
    }

    /// A digit at a time, so that `--sep -` gives `1-2-3`.
    fn items(&self, row: &[usize], each: &mut dyn FnMut(&str)) {
        let spelled = self.selection.digits.spell(self.number(row));
        (0..spelled.len()).for_each(|place| each(&spelled[place..=place]));
    }

    fn cells(&self, row: &[usize]) -> Vec<Cell> {
        let (number, digits) = (self.number(row), self.selection.digits);
        let form = Boxes::of(digits).form(number);
        let mut cells = vec![
            Cell::number(form.sum()),
            Cell::number(form.root()),
            Cell::text(form.class()),
            Cell::number(form.ways()),
            Cell::Text(digits.spell(form.number())),
        ];
        if let Some(hits) = self.history().map(|history| history.hits(number, self.query.boxed)) {
            cells.push(Cell::number(hits.map_or(0, |hits| hits.count)));
            cells.push(hits.map_or(Cell::Empty, |hits| Cell::text(hits.last)));
        }
        cells
    }

    fn find(&self, text: &str, _: &Progress) -> Result<BigUint> {
        let digits = self.selection.digits;
        let number = match pattern::parse_line(text, Some(digits)).as_deref() {
            Ok([pattern]) => pattern.to_string().parse::<usize>().ok(),
            _ => None,
        };
        let Some(number) = number else {
            return Err(not_listed(text, &format!("a row is a number of {digits} digits")));
        };
        let rank = if self.query.boxed {
            let wanted = Boxes::of(digits).form(number);
            self.selection.boxes.iter().position(|listed| listed.0 == wanted)
        } else {
            self.selection.straights.rank(number)
        };
        rank.map(BigUint::from).ok_or_else(|| not_listed(text, ""))
    }
}

/// The draws as read, in file order.
pub(crate) fn draws_table(read: Draws) -> Report {
    Report::new(Command::new(&[&"draws"]), &["date", "number"], " ", read.draws.len(), move |row| {
        let (date, number) = read.draws[row];
        let parts = vec![date.to_string(), read.digits.spell(number)];
        (parts.clone(), parts.into_iter().map(Cell::Text).collect())
    })
}
