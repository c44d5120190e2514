//! The flags that every list takes.

use std::io::Write;
use std::path::PathBuf;

use super::{Next, output, say};
use crate::error::{Result, bail};
use crate::generate::BigUint;
use crate::io::file;
use crate::io::format::Format;
use crate::io::show::parse_whole;
use crate::progress::Progress;
use crate::query::export::{self, Style};
use crate::query::scan::{self, Span};
use crate::query::{Query, Rows};
use crate::random::Random;
use crate::stdin::is_stdin;
use crate::tui::Start;

#[derive(clap::Args)]
#[command(next_help_heading = "The list")]
pub(super) struct ListFlags {
    /// Print the exact number of rows
    #[arg(long, conflicts_with = "find")]
    count: bool,
    /// Start after N rows, of any size
    #[arg(long, value_name = "N", value_parser = parse_whole)]
    skip: Option<BigUint>,
    /// Stop after N rows
    #[arg(long, value_name = "N", value_parser = parse_whole)]
    limit: Option<BigUint>,
    /// Last row first; --skip and --find count from that end
    #[arg(long)]
    reverse: bool,
    /// Print that row's number, counted from 1
    #[arg(long, value_name = "ROW", allow_hyphen_values = true, conflicts_with_all = ["skip", "limit", "sample"])]
    find: Option<String>,
    /// N different rows, uniformly at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Gives the same random rows, or the same shuffled deck, on every machine
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// How rows are written [default: plain, or by the ending of -o FILE]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// In plain: between a row's items
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    sep: Option<String>,
    /// In plain: between rows
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    join: Option<String>,
    /// Write a file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let -o replace a file
    #[arg(long, requires = "output")]
    force: bool,
}

// For a list that the interface can show. A doc comment here would replace each command's own.
#[derive(clap::Args)]
pub(super) struct Browsable {
    #[command(flatten)]
    pub(super) flags: ListFlags,
    /// Open the list in the interface, at the row that --skip or --find gives; --limit marks a range
    #[arg(short, long, conflicts_with_all = ["count", "reverse", "sample", "output"])]
    interactive: bool,
}

impl Browsable {
    /// Prints `rows`, or opens `query`, which gives the same.
    pub(super) fn deliver(self, rows: &dyn Rows, query: Query, notes: &[String]) -> Result<Next> {
        if !self.interactive {
            return self.flags.print(rows, notes);
        }
        let ListFlags { skip, limit, format, sep, join, .. } = &self.flags;
        let row = match &self.flags.find {
            Some(text) => Some(self.flags.rank_of(rows, text, &Progress::default())?),
            None => skip.clone(),
        };
        let style =
            Style { format: format.unwrap_or_default(), sep: sep.clone(), join: join.clone() };
        Ok(Next::Open(Box::new(Start {
            query: Some(query),
            row,
            marked: limit.clone(),
            style,
            notes: notes.to_vec(),
            seed: self.flags.seed,
        })))
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.interactive
    }
}

impl ListFlags {
    pub(super) fn print(self, rows: &dyn Rows, notes: &[String]) -> Result<Next> {
        notes.iter().for_each(|note| say(note));
        let path = self.output.as_deref().filter(|path| !is_stdin(path));
        let format =
            self.format.map(Ok).or(path.map(Format::for_file)).transpose()?.unwrap_or_default();
        if format != Format::Plain && (self.sep.is_some() || self.join.is_some()) {
            bail!("--sep and --join are for plain text: drop them, or add --format plain");
        }
        let style = Style { format, sep: self.sep.clone(), join: self.join.clone() };
        match path {
            Some(path) => output::with_progress(|progress| {
                file::write(path, self.force, |out| {
                    self.answer(rows, &style, path.is_file() || !path.exists(), progress, out)
                })
            })?,
            None => self.answer(
                rows,
                &style,
                output::stdout_fills_up(),
                &Progress::default(),
                &mut output::stdout(),
            )?,
        }
        Ok(Next::Done)
    }

    /// Whether nothing can be printed before the last row is known.
    pub(super) fn needs_the_end(&self) -> bool {
        self.count || self.reverse || self.sample.is_some()
    }

    fn rank_of(&self, rows: &dyn Rows, text: &str, progress: &Progress) -> Result<BigUint> {
        match self.sep.as_deref().filter(|sep| !sep.is_empty()) {
            Some(sep) => rows.find(&text.replace(sep, rows.layout().sep), progress),
            None => rows.find(text, progress),
        }
    }

    fn answer(
        &self,
        rows: &dyn Rows,
        style: &Style,
        fills_up: bool,
        progress: &Progress,
        out: &mut dyn Write,
    ) -> Result<()> {
        let len = || rows.source().count(progress);
        let mut span = Span {
            skip: self.skip.clone().unwrap_or_default(),
            limit: self.limit.clone(),
            reverse: self.reverse,
            sample: None,
        };
        if let Some(wanted) = self.sample {
            let mut random = Random::seeded_or_fresh(self.seed);
            span.sample = Some(scan::sample(&len()?, wanted, &mut random)?);
        }
        if let Some(text) = &self.find {
            let rank = self.rank_of(rows, text, progress)?;
            writeln!(out, "{}", if self.reverse { len()? - rank } else { rank + 1u32 })?;
        } else if self.count {
            writeln!(out, "{}", span.size(&len()?))?;
        } else {
            if fills_up && span.limit.is_none() {
                export::refuse_endless(rows, &span, "add --limit N, or pipe it")?;
            }
            export::write(rows, &span, style, progress, out)?;
        }
        Ok(out.flush()?)
    }
}
