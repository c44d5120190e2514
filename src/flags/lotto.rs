//! `lotto`.

use std::path::PathBuf;

use super::draws::{WindowFlags, with_history};
use super::files::FileFlags;
use super::line::CommandLine;
use super::list::{Browsable, ListCall, PICKING_ROWS};
use super::rules::{RuleFlags, with_rules};
use crate::error::{Result, bail};
use crate::items::{ItemWord, Shape};
use crate::lotto::{GameSource, Jackpot, LottoHistory, LottoSpec, LottoView};
use crate::named::Named;
use crate::query::Spec;
use crate::rule::sentences::examples;

const NOT_FOR_ODDS: [&str; 7] =
    ["numbers", "keep", "drop", "tickets", "drawn", "history", "summary"];

#[derive(clap::Args)]
#[command(after_help = format!("\
Rules are about the main balls: {}.
Every ticket is as likely to win as any other, whatever the rules and the past draws.

Examples:
  kombo lotto powerball --sample 5 --drop run=3..
  kombo lotto powerball --odds --jackpot 500M
  kombo lotto 6/49+bonus --odds
  kombo lotto powerball 3 17 22 41 65 + 9 --drawn '3 17 22 41 60 + 9'
  kombo lotto 6/49 --tickets tickets.txt --drawn '1 2 3 4 20 30' --summary",
    examples(|word: ItemWord| word.fits(Shape::Choose))))]
pub(super) struct LottoFlags {
    // This must be the first field. It looks up the files' names in clap's matches, and the fields
    // below remove them from there.
    #[command(flatten)]
    files: FileFlags,
    /// powerball, mega-millions, euromillions, balls such as 6/49, 5/69+1/26 or 6/49+bonus, or a file in TOML
    game: PathBuf,
    /// Your numbers, with any extra balls after a +. Too few for a ticket are on every ticket, and too
    /// many are a system entry
    numbers: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print each prize with its ways and its chance instead
    #[arg(long, conflicts_with_all = NOT_FOR_ODDS)]
    odds: bool,
    /// Print the odds, and the expected return with this jackpot, such as 500M
    #[arg(long, value_name = "AMOUNT", conflicts_with_all = NOT_FOR_ODDS)]
    jackpot: Option<Jackpot>,
    /// Your tickets, one a line; - for stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["keep", "drop"])]
    tickets: Option<PathBuf>,
    /// List the tickets that win on this draw, such as "3 17 22 41 60 + 9"
    #[arg(long, value_name = "NUMBERS", conflicts_with = "history")]
    drawn: Option<String>,
    /// List the tickets that win on each of these past draws
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    #[command(flatten)]
    window: WindowFlags,
    /// Print the cost and what was won instead of the list
    #[arg(long, conflicts_with_all = PICKING_ROWS)]
    summary: bool,
    #[command(flatten)]
    list: Browsable,
}

impl LottoFlags {
    pub(super) fn call(self) -> Result<ListCall> {
        let (hints, window) = self.window.read(None);
        if self.history.is_none() && (!window.is_whole() || hints != Default::default()) {
            bail!(
                "--last, --since, --dates and --date-column are about past draws: add --history FILE"
            );
        } else if self.files.names_no_file() {
            self.files.refuse_unused("--history FILE or --tickets FILE")?;
        }
        let view = match () {
            () if self.odds || self.jackpot.is_some() => LottoView::Odds,
            // The pane shows the summary beside the list.
            () if self.summary && !self.list.interactive => LottoView::Summary,
            () => LottoView::Tickets,
        };
        let spec = LottoSpec {
            game: super::draws::game_source(&self.game)?,
            view,
            picks: self.numbers.join(" "),
            rules: self.rules.rules()?,
            tickets: self.files.open_given("tickets", &self.tickets)?,
            drawn: self.drawn,
            history: self
                .files
                .open_given("history", &self.history)?
                .map(|from| LottoHistory::new(from, hints)),
            window,
            jackpot: self.jackpot,
            sort: None,
        };
        Ok(self.list.call(Spec::Lotto(spec)))
    }
}

pub(super) fn command(spec: &LottoSpec) -> CommandLine {
    let LottoSpec { game, view, picks, rules, tickets, drawn, history, window, jackpot, sort } =
        spec;
    let (from, hints) = history.as_ref().map(|it| (&it.from, it.hints())).unzip();
    let is_of_draws = view.is_of_draws();
    let line = if is_of_draws {
        CommandLine::new(&[&"draws"]).reading(None, from)
    } else {
        CommandLine::new(&[&"lotto"])
    };
    let flag = is_of_draws.then_some("--game");
    let named = |line: CommandLine, name: String| match flag {
        Some(flag) => line.option(flag, Some(name)),
        None => line.operands([name]),
    };
    let line = match game {
        GameSource::BuiltIn(game) => named(line, game.name().into()),
        GameSource::Spelled(drums) => named(line, drums.to_string()),
        GameSource::File(from) => line.reading(flag, Some(from)),
    };
    let line = with_rules(line.operands(picks.split_whitespace()), rules)
        .reading(Some("--tickets"), tickets.as_ref())
        .option("--drawn", drawn.as_ref())
        .reading(Some("--history"), from.filter(|_| !is_of_draws));
    with_history(line, &hints.unwrap_or_default(), *window)
        .switch("--odds", *view == LottoView::Odds)
        .option("--jackpot", jackpot.map(|it| it.0))
        .switch("--summary", *view == LottoView::Summary)
        .option("--chart", (*view == LottoView::Chart).then_some(super::draws::BALLS))
        .option("--sort", sort.as_ref())
}
