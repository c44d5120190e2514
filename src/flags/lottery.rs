//! `lottery` and `draws`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::choice::{one_of, unless_default};
use super::files::FileFlags;
use super::filters::{FilterFlags, keep_or_drop};
use super::line::CommandLine;
use super::list::{Browsable, ListCall, ListFlags, PICKING_ROWS};
use crate::error::{Result, bail};
use crate::lottery::draws::{DateColumns, DateOrder, Hints};
use crate::lottery::filter::Filter;
use crate::lottery::money::{Bet, Stake};
use crate::lottery::number::{DigitSet, Digits};
use crate::lottery::pattern::{self, Pattern};
use crate::named::Named;
use crate::query::lottery::{Criterion, FilterSpec, HistorySpec, ListedSpec, LotterySpec};
use crate::query::{HowToRead, Input, Resolver, Spec};

#[derive(clap::Args)]
#[command(after_help = "\
Patterns: 7 that digit; x any; E, O, L, H even, odd, low, high; [137], [0-4], [^0] a set;
A to D a shape, as in ABBA.

Filters: class=single|double|double-double|triple|quad|3+2, sum=10-15, root=1,4,7, last=0,
odd=2, high=1-2, width=3, key=02, run=plain|wrap, pattern=12x, list=FILE.

Examples:
  kombo lottery 8174 --any-order
  kombo lottery --pool 02468 --keep class=single --box
  kombo lottery 43x --bet box --summary")]
pub(super) struct LotteryFlags {
    // This comes first, because the fields below take the files' names out of what clap found.
    #[command(flatten)]
    files: FileFlags,
    /// Numbers or patterns, such as 43x [default: every number]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
    /// Add the numbers and patterns in a file, or the draws in a history; - for stdin
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Add every order of each number's digits
    #[arg(long)]
    any_order: bool,
    /// Add the numbers with each digit within one; 9 is next to 0
    #[arg(long)]
    one_off: bool,
    /// Add each number with 5 added to every digit
    #[arg(long)]
    mirror: bool,
    /// Use these digits only, such as 02468 or 1-5
    #[arg(long, value_name = "DIGITS")]
    pool: Option<String>,
    #[command(flatten)]
    filters: FilterFlags,
    /// List boxes instead of straights
    #[arg(long = "box")]
    boxed: bool,
    /// Print counts, cost, chance and expected return instead of the list
    #[arg(long, conflicts_with_all = PICKING_ROWS)]
    summary: bool,
    /// The bet that --summary prices
    #[arg(long, value_parser = one_of::<Bet>(), default_value = Bet::default().name())]
    bet: Bet,
    /// The money on each ticket
    #[arg(long, value_name = "X", default_value_t)]
    stake: Stake,
    /// A prize table in TOML
    #[arg(long, value_name = "FILE")]
    prizes: Option<PathBuf>,
    /// Past draws: adds the columns hits and last, and what the list would have paid
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    reading: HistoryFlags,
    #[command(flatten)]
    list: Browsable,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kombo draws history.csv --digits 4 --dates mdy")]
pub(super) struct DrawsFlags {
    /// The history; - for stdin
    file: PathBuf,
    #[command(flatten)]
    reading: HistoryFlags,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    list: ListFlags,
}

#[derive(clap::Args)]
struct HistoryFlags {
    /// Digits in a number, 2 to 6; restores zeros that a file has lost
    #[arg(long, value_name = "N")]
    digits: Option<Digits>,
    /// Whether a history's dates have the day, the month or the year first
    #[arg(long, value_parser = one_of::<DateOrder>())]
    dates: Option<DateOrder>,
    /// Where a history's dates are: a column from 1, three as in 2+3+4, or none
    #[arg(long, value_name = "COLUMN")]
    date_column: Option<DateColumns>,
}

impl From<HistoryFlags> for Hints {
    fn from(HistoryFlags { digits, dates, date_column }: HistoryFlags) -> Self {
        Self { digits, dates, date_columns: date_column }
    }
}

impl DrawsFlags {
    pub(super) fn call(self) -> Result<ListCall> {
        Ok(self.list.call(Spec::Draws(self.files.open(&self.file)?, self.reading.into())))
    }
}

impl LotteryFlags {
    /// The game's length is the first of these that is there: the flag, the patterns', the
    /// list's, the history's, or three.
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        let hints = Hints::from(self.reading);
        if self.history.is_none() && (hints.dates.is_some() || hints.date_columns.is_some()) {
            bail!("--dates and --date-column describe a history: add --history FILE");
        } else if self.files.names_no_file() {
            self.files.refuse_unused("--history FILE or --from FILE")?;
        }
        let input = |flag, path: &Option<PathBuf>| {
            path.as_deref().map(|path| self.files.open_one_of(flag, 0, path)).transpose()
        };
        // `1 2 3` is one number, and `"1 2 3" "4 5 6"` two.
        let gap = if self.patterns.iter().any(|word| word.contains(' ')) { ", " } else { " " };
        let patterns = pattern::parse_line(&self.patterns.join(gap), hints.digits)?;
        let list = input("from", &self.from)?.map(|from| ListedSpec { from, digits: hints.digits });
        let digits = match (hints.digits.or(patterns.first().map(Pattern::digits)), &list) {
            (None, Some(list)) => Some(list.read(resolver)?.digits),
            (digits, _) => digits,
        };
        let history = input("history", &self.history)?
            .map(|from| HistorySpec::new(from, Hints { digits, ..hints }, resolver))
            .transpose()?;
        let digits = digits.or(history.as_ref().map(|file| file.digits)).unwrap_or(Digits::THREE);
        let mut lists = 0..;
        let mut open =
            |path: &Path| self.files.open_one_of("list", lists.next().unwrap_or(0), path);
        let filter = |(text, keep): &(String, bool)| {
            criterion(text, digits, &mut open).map(|test| FilterSpec {
                keep: *keep,
                on: true,
                test,
            })
        };
        let mut spec = LotterySpec {
            digits,
            patterns,
            list,
            any_order: self.any_order,
            one_off: self.one_off,
            mirror: self.mirror,
            filters: self.filters.0.iter().map(filter).try_collect()?,
            pool: self.pool.as_deref().map_or(Ok(DigitSet::ALL), DigitSet::parse)?,
            boxed: self.boxed,
            bet: self.bet,
            stake: self.stake,
            prizes: self
                .prizes
                .map(|path| Input::named(&path, HowToRead::default()))
                .transpose()?,
            history,
        };
        spec.start_somewhere();
        // The pane shows the summary beside the list.
        let is_summary = self.summary && !self.list.interactive;
        Ok(self.list.call(if is_summary { Spec::Summary(spec) } else { Spec::Lottery(spec) }))
    }
}

/// Reads `sum=10-15`. A fault is shown where it stands in that text.
fn criterion(
    text: &str,
    digits: Digits,
    open: impl FnOnce(&Path) -> Result<Input>,
) -> Result<Criterion> {
    let filter: Filter = text.parse()?;
    if filter.kind.reads_a_file() && !filter.values.trim().is_empty() {
        return open(Path::new(&filter.values)).map(Criterion::List);
    }
    filter.test(digits).map_err(|error| error.within(text, text.len() - filter.values.len()))?;
    Ok(Criterion::Values(filter))
}

pub(super) fn spell(spec: &LotterySpec) -> CommandLine {
    let LotterySpec {
        digits: _,
        patterns,
        list,
        any_order,
        one_off,
        mirror,
        pool,
        filters,
        boxed,
        bet,
        stake,
        prizes,
        history,
    } = spec;
    let mut line = CommandLine::new(&[&"lottery"])
        .operands(patterns)
        .reading(Some("--from"), "", list.as_ref().map(|list| &list.from))
        .option("--digits", list.as_ref().and_then(|list| list.digits))
        .switch("--any-order", *any_order)
        .switch("--one-off", *one_off)
        .switch("--mirror", *mirror)
        .option("--pool", Some(pool).filter(|&&pool| pool != DigitSet::ALL));
    for FilterSpec { keep, on: _, test } in filters {
        let flag = keep_or_drop(*keep);
        line = match test {
            Criterion::Values(filter) => line.option(flag, Some(filter)),
            Criterion::List(from) => line.reading(Some(flag), "list=", Some(from)),
        };
    }
    if let Some(history) = history {
        let hints = Hints { digits: None, ..history.hints() };
        line = spell_hints(line.reading(Some("--history"), "", Some(&history.from)), &hints);
        let lists = filters.iter().filter_map(|filter| filter.test.list());
        let with_columns = list
            .iter()
            .map(|list| &list.from)
            .chain(lists)
            .filter(|from| from.how.columns.is_some());
        if history.from.how.columns.is_none() && with_columns.count() == 1 {
            line = line.refused(
                "a list's columns were chosen and the history's were not, which no command can say",
            );
        }
    }
    line.switch("--box", *boxed)
        .option("--bet", unless_default(*bet))
        .option("--stake", Some(stake).filter(|&&stake| stake != Stake::default()))
        .reading(Some("--prizes"), "", prizes.as_ref())
}

pub(super) fn spell_draws(from: &Input, hints: &Hints) -> CommandLine {
    spell_hints(CommandLine::new(&[&"draws"]).reading(None, "", Some(from)), hints)
}

fn spell_hints(line: CommandLine, Hints { digits, dates, date_columns }: &Hints) -> CommandLine {
    line.option("--digits", *digits)
        .option("--dates", dates.map(Named::name))
        .option("--date-column", date_columns.as_ref())
}
