//! `wheel`.

use std::path::PathBuf;

use super::items::{SourceFlags, unfilled, with_items};
use super::line::CommandLine;
use super::list::{Browsable, ListCall, PICKING_ROWS};
use super::words::refuse_in_a_wheel;
use crate::cover::{USUAL_EFFORT, WheelChoices, WheelSpec};
use crate::error::{Result, bail};
use crate::items::Shape;
use crate::query::{Spec, Stretch};
use crate::random::Seed;
use crate::read::input::Input;
use crate::stdin::is_stdin;

/// The flags about making and writing a list, which a check does not do.
const NOT_FOR_A_CHECK: [&str; 10] =
    ["key", "effort", "seed", "format", "sep", "join", "null", "bom", "output", "interactive"];

#[derive(clap::Args)]
#[command(after_help = "\
The guarantee: whichever M of your items are drawn, some ticket holds at least T of them.
A wheel does not change the return on a ticket.

Examples:
  kombo wheel 6 3 7 11 14 19 23 28 31 35 40 44 49 --match 4 --if 5
  kombo wheel 6 --range 1-12 --match 4 --if 5 --summary
  kombo wheel 6 --range 1-12 --match 4 --if 5 --check tickets.txt
  kombo wheel 4 --from guests.txt --match 2")]
pub(super) struct WheelFlags {
    /// Items on a ticket
    k: usize,
    #[command(flatten)]
    source: SourceFlags,
    /// Some ticket holds at least T of the drawn items
    #[arg(long = "match", value_name = "T", value_parser = one_number)]
    matched: usize,
    /// So many of your items are drawn [default: T]
    #[arg(long = "if", value_name = "M")]
    drawn: Option<usize>,
    /// Put these items on every ticket, such as 7,23
    #[arg(long, value_name = "ITEMS", allow_hyphen_values = true)]
    key: Vec<String>,
    /// How hard to search. It counts work, not time: 100 takes about 3 seconds
    #[arg(long, value_name = "N", default_value_t = USUAL_EFFORT)]
    effort: u32,
    /// Check the tickets in this file instead, one a line; - for stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_FOR_A_CHECK, conflicts_with_all = PICKING_ROWS)]
    check: Option<PathBuf>,
    /// Print the match that is guaranteed and the chance of each better one, for each number drawn
    #[arg(long, conflicts_with_all = PICKING_ROWS)]
    summary: bool,
    #[command(flatten)]
    list: Browsable,
}

fn one_number(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give one number, and write 4 if 5 as --match 4 --if 5")
}

pub(crate) struct CheckCall {
    pub(crate) spec: WheelSpec,
    pub(crate) tickets: Input,
    pub(crate) summary: bool,
}

pub(super) enum WheelCall {
    Make(Box<ListCall>),
    Check(Box<CheckCall>),
}

impl WheelFlags {
    pub(super) fn call(mut self) -> Result<WheelCall> {
        if self.check.as_deref().is_some_and(is_stdin) && self.source.reads_stdin() {
            bail!("the items and the tickets cannot both come from stdin: put one in a file");
        }
        let tickets = self.check.map(|path| self.source.open_beside(&path)).transpose()?;
        refuse_in_a_wheel(&self.source.items)?;
        let choices = WheelChoices {
            matched: self.matched,
            drawn: self.drawn,
            keys: self.key.join(","),
            effort: self.effort,
            seed: self.list.flags.seed.map_or(WheelChoices::default().seed, Seed),
        };
        let spec =
            WheelSpec::new(&self.source.spec(unfilled(Shape::Choose, self.k.into()))?, choices);
        if let Some(tickets) = tickets {
            let check = CheckCall { spec, tickets, summary: self.summary };
            return Ok(WheelCall::Check(check.into()));
        }
        let mut call =
            self.list.call_or_sum_up(spec, self.summary, [Spec::Wheel, Spec::WheelSummary]);
        let is_part = call.request.stretch != Stretch::default()
            || call.request.list.order.sample.is_some()
            || call.shard.is_some();
        if is_part && !call.interactive {
            call.hints
                .push("this is a part of the wheel, and only the whole keeps the guarantee".into());
        }
        Ok(WheelCall::Make(call.into()))
    }
}

pub(super) fn command(WheelSpec { tickets, choices }: &WheelSpec) -> CommandLine {
    let WheelChoices { matched, drawn, keys, effort, seed: _ } = choices;
    with_items(CommandLine::new(&[&"wheel", &tickets.size]), tickets, true)
        .option("--match", Some(matched))
        .option("--if", *drawn)
        .option("--key", Some(keys.trim()).filter(|keys| !keys.is_empty()))
        .option("--effort", Some(effort).filter(|&&effort| effort != USUAL_EFFORT))
}
