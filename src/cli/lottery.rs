//! `lottery` and `draws`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Next;
use super::list::{Browsable, ListFlags};
use crate::error::{Result, bail};
use crate::lottery::draws::{Draws, Hints};
use crate::lottery::filter::Filter;
use crate::lottery::list::NumberList;
use crate::lottery::money::{Bet, Stake};
use crate::lottery::number::{DigitSet, Digits};
use crate::lottery::pattern::{self, Pattern};
use crate::lottery::prizes::Prizes;
use crate::lottery::selection::Recipe;
use crate::query::Query;
use crate::query::lottery::{HistoryFile, LotteryQuery, draws_table};
use crate::stdin::is_stdin;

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
pub(super) struct Lottery {
    /// Numbers or patterns, such as 43x [default: every number]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
    /// Add the numbers and patterns in a file; - for stdin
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
    /// Keep what passes a filter, such as sum=10-15
    #[arg(long, value_name = "FILTER")]
    keep: Vec<String>,
    /// Drop what passes a filter
    #[arg(long, value_name = "FILTER")]
    drop: Vec<String>,
    /// List boxes instead of straights
    #[arg(long = "box")]
    boxed: bool,
    /// Print counts, cost, chance and expected return instead of the list
    #[arg(long, conflicts_with_all = ["count", "find", "skip", "limit", "sample", "reverse"])]
    summary: bool,
    /// The bet that --summary prices
    #[arg(long, value_enum, default_value_t)]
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
    reading: Hints,
    #[command(flatten)]
    list: Browsable,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kombo draws history.csv --digits 4 --dates mdy")]
pub(super) struct DrawFile {
    /// The history; - for stdin
    file: PathBuf,
    #[command(flatten)]
    reading: Hints,
    #[command(flatten)]
    list: ListFlags,
}

impl DrawFile {
    pub(super) fn run(self) -> Result<Next> {
        let mut read = Draws::read(&self.file, &self.reading)?;
        let notes = std::mem::take(&mut read.notes);
        self.list.print(&draws_table(read), &notes)
    }
}

impl Lottery {
    pub(super) fn run(self) -> Result<Next> {
        let mut notes = Vec::new();
        let numbers = self.query(&mut notes)?.numbers();
        let query = Query::Lottery(numbers.query.clone());
        if self.summary && !self.list.is_interactive() {
            notes.extend(numbers.caveats());
            return self.list.deliver(&numbers.summary(), query, &notes);
        }
        self.list.deliver(&numbers, query, &notes)
    }

    fn query(&self, notes: &mut Vec<String>) -> Result<LotteryQuery> {
        if self.history.is_none()
            && (self.reading.columns.is_some() || self.reading.dates.is_some())
        {
            bail!("--columns and --dates describe a history: add --history FILE");
        }
        // `1 2 3` is one number, and `"1 2 3" "4 5 6"` two.
        let gap = if self.patterns.iter().any(|word| word.contains(' ')) { ", " } else { " " };
        let mut patterns = pattern::parse_line(&self.patterns.join(gap), self.reading.digits)?;
        let mut digits = self.reading.digits.or(patterns.first().map(Pattern::digits));

        let listed = self
            .from
            .as_deref()
            .map(|path| NumberList::read(path, self.reading.digits))
            .transpose()?;
        if let Some(list) = &listed {
            let wanted = *digits.get_or_insert(list.digits);
            if wanted != list.digits {
                bail!(
                    "the patterns have {wanted} digits and the list {}: give --digits, which restores lost zeros",
                    list.digits
                );
            }
            notes.extend(list.notes.clone());
        }
        let history = self
            .history
            .as_deref()
            .map(|path| HistoryFile::read(path, Hints { digits, ..self.reading.clone() }))
            .transpose()?;
        notes.extend(history.iter().flat_map(|file| file.notes.clone()));
        let digits =
            digits.or(history.as_ref().map(|file| file.history.digits)).unwrap_or(Digits::THREE);
        if patterns.is_empty() && listed.is_none() {
            patterns.push(Pattern::any(digits));
        }

        let mut filters = Vec::new();
        for (texts, keep) in [(&self.keep, true), (&self.drop, false)] {
            for text in texts {
                let (filter, said) = Filter::parse(text, digits)?;
                filters.push(Filter { keep, ..filter });
                notes.extend(said);
            }
        }
        let recipe = Recipe {
            digits,
            patterns,
            listed: listed.map(|list| list.patterns),
            any_order: self.any_order,
            one_off: self.one_off,
            mirror: self.mirror,
            pool: self.pool.as_deref().map_or(Ok(DigitSet::ALL), DigitSet::parse)?,
            filters,
        };
        Ok(LotteryQuery {
            recipe,
            from: self.from.clone().filter(|path| !is_stdin(path) && path.is_file()),
            boxed: self.boxed,
            bet: self.bet,
            stake: self.stake,
            prizes: Arc::new(
                self.prizes.as_deref().map_or_else(|| Ok(Prizes::default()), Prizes::read)?,
            ),
            history: history.map(Arc::new),
        })
    }
}
