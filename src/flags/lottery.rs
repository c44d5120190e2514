//! `lottery`.

use std::path::{Path, PathBuf};

use super::draws::{HistoryFlags, with_history};
use super::files::FileFlags;
use super::line::CommandLine;
use super::list::{Browsable, ListCall, PICKING_ROWS};
use super::rules::{RuleFlags, with_rules};
use crate::digits::pattern::{self, Pattern};
use crate::digits::{DigitSet, Digits};
use crate::error::{Result, Setting, bail};
use crate::lottery::amount::Stake;
use crate::lottery::bet::BetName;
use crate::lottery::drawn::Drawn;
use crate::lottery::filter::FilterWord;
use crate::lottery::play::Play;
use crate::lottery::prizes::Shipped;
use crate::lottery::{HistorySpec, ListedSpec, LotterySpec, PrizeSource};
use crate::named::Named;
use crate::query::Spec;
use crate::read::draws::Hints;
use crate::read::input::{HowToRead, Input};
use crate::resolver::Resolver;
use crate::rule::sentences::examples;
use crate::stdin::is_stdin;

/// The flags that make a list of numbers, which tickets take the place of.
const SELECTING: [&str; 8] =
    ["patterns", "from", "any_order", "one_off", "mirror", "pool", "keep", "drop"];

#[derive(clap::Args)]
#[command(after_help = format!("\
Patterns: 7 that digit; x any; E, O, L, H even, odd, low, high; [137], [0-4], [^0] a set;
A to D a shape, as in ABBA.

Filters: {}. With a history: {}. The classes are single, double, double-double, triple, quad, \
and sizes such as 3+2. A run is plain or wrap. An @ tests only some positions, as in sum@12=5-9.

In a summary, covered is how many numbers the boxes win on, and the expected return is the
average winnings of one draw.

Examples:
  kombo lottery 8174 --any-order
  kombo lottery --pool 02468 --keep class=single --box
  kombo lottery 43x --box --summary
  kombo lottery 123 456 --box --drawn 321
  kombo lottery 1xx --bet front-pair
  kombo lottery 123 --prizes texas --fireball --summary",
    examples(|word: FilterWord| !word.needs_a_history()), examples(FilterWord::needs_a_history)))]
pub(super) struct LotteryFlags {
    // This must be the first field. It looks up the files' names in clap's matches, and the fields
    // below remove them from there.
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
    filters: RuleFlags,
    /// List and bet on boxes, which win in any order; short for --bet box
    #[arg(long = "box")]
    boxed: bool,
    /// Print counts, cost, chance and expected return instead of the list
    #[arg(long, conflicts_with_all = PICKING_ROWS)]
    summary: bool,
    /// Tickets that each have their own bet and stake, as in 456 straight $2; - for stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = SELECTING)]
    tickets: Option<PathBuf>,
    /// List the tickets that win on this draw: 321, 321+7 with a Fireball, or a 4D draw's numbers
    #[arg(long, value_name = "NUMBER")]
    drawn: Option<Drawn>,
    /// straight, box, straight-box, front-pair, back-pair, or a bet that the prize table names
    /// [default: straight]
    #[arg(long)]
    bet: Option<BetName>,
    /// The money on each ticket
    #[arg(long, value_name = "X", default_value_t)]
    stake: Stake,
    /// Add the Fireball to each ticket, which doubles its cost
    #[arg(long)]
    fireball: bool,
    /// A prize table: texas, singapore-4d, or a file in TOML
    #[arg(long, value_name = "TABLE")]
    prizes: Option<PathBuf>,
    /// Past draws: adds the columns hits, last and skip, and what the list would have paid
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    reading: HistoryFlags,
    /// Sort by a column of the CSV, lowest first; --reverse puts the highest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,
    #[command(flatten)]
    list: Browsable,
}

impl LotteryFlags {
    /// Whether nothing adds to the numbers of `--from`, or takes from them.
    fn takes_the_list_whole(&self) -> bool {
        let widens = self.any_order || self.one_off || self.mirror;
        self.patterns.is_empty() && !widens && self.pool.is_none() && self.filters.0.is_empty()
    }

    /// The game's number of digits comes from the first of these that gives one: `--digits`, the
    /// patterns, the list or the tickets, the draw, the history, a shipped prize table. The default
    /// is three.
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        // The pane shows the summary beside the list.
        let is_summary = self.summary && !self.list.interactive;
        let checks_a_file = (self.summary || self.drawn.is_some()) && self.takes_the_list_whole();
        let (hints, window) = self.reading.read();
        let describes_dates =
            hints.date_columns.is_some() || (hints.dates.is_some() && window.is_whole());
        if self.history.is_none() && describes_dates {
            bail!("--dates and --date-column describe a history: add --history FILE");
        } else if self.files.names_no_file() {
            self.files.refuse_unused("--history FILE or --from FILE")?;
        }
        // `1 2 3` is one number, and `"1 2 3" "4 5 6"` two.
        let gap = if self.patterns.iter().any(|word| word.contains(' ')) { ", " } else { " " };
        let patterns = pattern::parse_line(&self.patterns.join(gap), hints.digits)?;
        let listed = |from| ListedSpec { from, digits: hints.digits };
        let mut list = self.files.open_given("from", &self.from)?.map(listed);
        let mut tickets = self.files.open_given("tickets", &self.tickets)?.map(listed);
        // A list whose numbers have their own bets is priced as the tickets that they are.
        tickets = tickets.or(list.take_if(|list| checks_a_file && list.is_of_tickets(resolver)));
        // The draw says which game is meant, where the tickets do not.
        if let Some((tickets, drawn)) = tickets.as_mut().zip(self.drawn.as_ref())
            && tickets
                .read_tickets(resolver)
                .is_err_and(|error| error.setting() == Some(Setting::Digits))
        {
            tickets.digits = Some(drawn.digits);
        }
        let digits = match (hints.digits.or(patterns.first().map(Pattern::digits)), &list, &tickets)
        {
            (None, Some(list), _) => Some(list.read(resolver)?.digits),
            (None, _, Some(tickets)) => Some(tickets.read_tickets(resolver)?.digits),
            (digits, ..) => digits.or(self.drawn.as_ref().map(|drawn| drawn.digits)),
        };
        let list_dates = hints.dates.filter(|_| self.history.is_none());
        let history = self
            .files
            .open_given("history", &self.history)?
            .map(|from| HistorySpec::new(from, Hints { digits, ..hints }, resolver))
            .transpose()?;
        let prizes = self.prizes.as_deref().map(prize_source).transpose()?;
        let digits = match (digits.or(history.as_ref().map(|file| file.digits)), &prizes) {
            (None, shipped @ Some(PrizeSource::Shipped(_))) => {
                PrizeSource::read(shipped.as_ref(), resolver)?.only_game()
            }
            (digits, _) => digits,
        };
        let digits = digits.unwrap_or(Digits::THREE);
        let (mut filters, mut lists) = (self.filters.rules::<FilterWord>()?, 0..);
        for (filter, (text, _)) in filters.iter_mut().zip(&self.filters.0) {
            filter.open_file(|path| {
                self.files.open_one_of("list", lists.next().unwrap_or(0), path.as_ref())
            })?;
            filter.check_values(digits, text)?;
        }
        let mut spec = LotterySpec {
            digits,
            patterns,
            list,
            any_order: self.any_order,
            one_off: self.one_off,
            mirror: self.mirror,
            filters,
            pool: self.pool.as_deref().map_or(Ok(DigitSet::ALL), DigitSet::parse)?,
            tickets,
            bet: self.bet.unwrap_or(if self.boxed { Play::Box } else { Play::Straight }.into()),
            stake: self.stake,
            fireball: self.fireball,
            prizes,
            history,
            window,
            list_dates,
            drawn: self.drawn,
            sort: self.sort,
        };
        spec.start_somewhere();
        if self.boxed {
            refuse_unboxed_bet(&spec, resolver)?;
        }
        if !window.is_whole() && spec.history.is_none() && !spec.has_lists() {
            bail!("--last and --since narrow a history: add --history FILE");
        }
        if is_summary {
            spec.list.iter().try_for_each(|list| list.refuse_own_bets(resolver))?;
        }
        let spec = if is_summary { Spec::Summary(spec) } else { Spec::Lottery(spec) };
        Ok(self.list.call(spec))
    }
}

/// `--box` chooses a bet, so a `--bet` beside it must be a box too.
fn refuse_unboxed_bet(spec: &LotterySpec, resolver: &Resolver) -> Result<()> {
    let (prizes, bet) = (PrizeSource::read(spec.prizes.as_ref(), resolver)?, &spec.bet);
    if prizes.bet(spec.digits, bet)?.unit() != Play::Box {
        let boxed = prizes.counterpart(spec.digits, bet, Play::Box);
        bail!(
            "--box and --bet {bet} are two different bets: give only --bet {boxed}, or only --bet {bet}"
        );
    }
    Ok(())
}

/// Finds a prize table by name. If a file has the name of a shipped table, the file wins.
fn prize_source(name: &Path) -> Result<PrizeSource> {
    match Shipped::named(&name.to_string_lossy()) {
        Ok(table) if !name.is_file() => Ok(PrizeSource::Shipped(table)),
        Err(error) if name.extension().is_none() && !name.exists() && !is_stdin(name) => {
            bail!("{error}, or name a file")
        }
        _ => Input::named(name, HowToRead::default()).map(PrizeSource::File),
    }
}

pub(super) fn command(spec: &LotterySpec) -> CommandLine {
    let LotterySpec {
        digits: _,
        patterns,
        list,
        any_order,
        one_off,
        mirror,
        pool,
        filters,
        tickets,
        bet,
        stake,
        fireball,
        prizes,
        history,
        window,
        list_dates,
        drawn,
        sort,
    } = spec;
    let mut line = CommandLine::new(&[&"lottery"])
        .operands(patterns.iter().filter(|_| tickets.is_none()))
        .reading(Some("--tickets"), tickets.as_ref().map(|list| &list.from))
        .reading(Some("--from"), list.as_ref().map(|list| &list.from))
        .option("--digits", list.as_ref().or(tickets.as_ref()).and_then(|list| list.digits))
        .switch("--any-order", *any_order)
        .switch("--one-off", *one_off)
        .switch("--mirror", *mirror)
        .option("--pool", Some(pool).filter(|&&pool| pool != DigitSet::ALL));
    line = with_rules(line, filters);
    let hints = history.as_ref().map(HistorySpec::hints);
    let hints =
        Hints { digits: None, ..hints.unwrap_or(Hints { dates: *list_dates, ..Hints::default() }) };
    line = line.reading(Some("--history"), history.as_ref().map(|history| &history.from));
    line = with_history(line, &hints, *window);
    line = line
        .option("--bet", Some(bet).filter(|&bet| *bet != BetName::default()))
        .option("--stake", Some(stake).filter(|&&stake| stake != Stake::default()))
        .switch("--fireball", *fireball);
    line = match prizes {
        Some(PrizeSource::Shipped(table)) => line.option("--prizes", Some(table.name())),
        _ => line.reading(Some("--prizes"), prizes.as_ref().and_then(PrizeSource::file)),
    };
    line.option("--drawn", drawn.as_ref()).option("--sort", sort.as_ref())
}
