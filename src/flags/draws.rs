//! `draws`, and the flags about a history that `lottery` shares with it.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::choice::one_of;
use super::files::FileFlags;
use super::game::is_a_file;
use super::line::CommandLine;
use super::list::{Browsable, ListCall};
use crate::digits::Digits;
use crate::error::{Result, bail};
use crate::lottery::charts::Chart;
use crate::lottery::window::{Since, Window, parse_last};
use crate::lottery::{ChartSpec, DrawsSpec, HistorySpec};
use crate::lotto::{GameSource, LottoHistory, LottoSpec, LottoView};
use crate::named::Named;
use crate::query::Spec;
use crate::read::draws::{DateColumns, DateOrder, Hints};
use crate::read::input::Input;
use crate::resolver::Resolver;

/// The one chart of a game with balls.
pub(super) const BALLS: &str = "balls";

fn charts() -> PossibleValuesParser {
    let names =
        Chart::all().map(|it| (it.name(), it.about())).chain([(BALLS, "With --game: each ball")]);
    PossibleValuesParser::new(names.map(|(name, about)| PossibleValue::new(name).help(about)))
}

/// A name and a spelling such as `6/49` come before a file.
pub(super) fn game_source(given: &Path) -> Result<GameSource> {
    let text = given.to_string_lossy();
    let is_spelled = text.starts_with(|c: char| c.is_ascii_digit()) && given.extension().is_none();
    match text.parse() {
        Err(_) if given.exists() || (is_a_file(given) && !is_spelled) => {
            Input::named(given, Default::default()).map(GameSource::File)
        }
        named => named,
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
A chart gives each count beside what chance alone would give. Past draws do not change the chances
of the next one.

Examples:
  kombo draws history.csv --digits 4 --dates mdy
  kombo draws history.csv --chart digits --last 100
  kombo draws powerball.csv --game powerball --chart balls")]
pub(super) struct DrawsFlags {
    /// The history; - for stdin
    file: PathBuf,
    /// Count how often each of these fell, instead of listing the draws
    #[arg(long, value_parser = charts())]
    chart: Option<String>,
    /// The draws are of this game with balls, as kombo lotto names it
    #[arg(long, conflicts_with = "digits")]
    game: Option<PathBuf>,
    /// Sort by a column of the CSV, lowest first; --reverse puts the highest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,
    #[command(flatten)]
    history: HistoryFlags,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    list: Browsable,
}

#[derive(clap::Args)]
pub(super) struct HistoryFlags {
    /// Digits in a number, 2 to 6; restores zeros that a file has lost
    #[arg(long, value_name = "N")]
    digits: Option<Digits>,
    #[command(flatten)]
    window: WindowFlags,
}

#[derive(clap::Args)]
pub(super) struct WindowFlags {
    /// Only the latest N draws of a history
    #[arg(long, value_name = "N", value_parser = parse_last)]
    last: Option<NonZeroU32>,
    /// Only a history's draws from this day on, such as 2019-05-01
    #[arg(long, value_name = "DATE")]
    since: Option<Since>,
    /// Whether a history's dates have the day, the month or the year first
    #[arg(long, value_parser = one_of::<DateOrder>())]
    dates: Option<DateOrder>,
    /// Where a history's dates are: a column from 1, three as in 2+3+4, or none
    #[arg(long, value_name = "COLUMN")]
    date_column: Option<DateColumns>,
}

impl HistoryFlags {
    pub(super) fn read(self) -> (Hints, Window) {
        self.window.read(self.digits)
    }
}

impl WindowFlags {
    pub(super) fn read(self, digits: Option<Digits>) -> (Hints, Window) {
        let Self { last, since, dates, date_column } = self;
        (Hints { digits, dates, date_columns: date_column }, Window { last, since })
    }
}

impl DrawsFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        let (hints, window) = self.history.read();
        let from = self.files.open(&self.file)?;
        if self.chart.as_ref().is_some_and(|chart| (chart == BALLS) != self.game.is_some()) {
            bail!("--chart balls and --game go together: the other charts are for digit games");
        } else if let Some(game) = &self.game {
            let is_a_chart = self.chart.is_some() || self.list.interactive;
            if self.sort.is_some() && !is_a_chart {
                bail!(
                    "draws of balls come in the order of their dates: add --chart balls, or leave out --sort"
                );
            }
            return Ok(self.list.call(Spec::Lotto(LottoSpec {
                view: if is_a_chart { LottoView::Chart } else { LottoView::Draws },
                history: Some(LottoHistory::new(from, hints)),
                window,
                sort: self.sort,
                ..LottoSpec::of(game_source(game)?)
            })));
        }
        let history = HistorySpec::new(from, hints, resolver)?;
        let chart = self.chart.as_deref().map(Chart::named).transpose()?;
        let draws = DrawsSpec { history, window, sort: self.sort };
        // The interface shows a history as its charts.
        let spec = match chart.or(self.list.interactive.then(Chart::default)) {
            Some(chart) => Spec::Chart(ChartSpec { draws, chart }),
            None => Spec::Draws(draws),
        };
        Ok(self.list.call(spec))
    }
}

pub(super) fn command(DrawsSpec { history, window, sort }: &DrawsSpec) -> CommandLine {
    let line = CommandLine::new(&[&"draws"]).reading(None, Some(&history.from));
    with_history(line, &history.hints(), *window).option("--sort", sort.as_ref())
}

pub(super) fn with_history(line: CommandLine, hints: &Hints, window: Window) -> CommandLine {
    let (Hints { digits, dates, date_columns }, Window { last, since }) = (hints, window);
    line.option("--digits", *digits)
        .option("--dates", dates.map(Named::name))
        .option("--date-column", date_columns.as_ref())
        .option("--last", last)
        .option("--since", since)
}
