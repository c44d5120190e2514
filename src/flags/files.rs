//! The flags that say how to read a file: `--sheet`, `--encoding`, `--decimal` and `--columns`.
//!
//! `lottery` reads several files, so there each of these belongs to the file that is named before
//! it. The derived parser would lose that order.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use itertools::Itertools;

use super::choice::one_of;
use crate::error::{Result, bail};
use crate::io::format::extension;
use crate::lottery::filter::FilterWord;
use crate::read::ColumnList;
use crate::read::amount::DecimalMark;
use crate::read::encoding::Charset;
use crate::read::input::{HowToRead, Input};
use crate::rule::{Formula, Word};

/// A flag's values, each with its place on the command line.
type InOrder<T> = Vec<(usize, T)>;
type Suits = fn(&str) -> bool;

/// The flags for reading files. With `COLUMNS` false there is no `--columns`, for commands that
/// name columns with flags of their own.
#[derive(Default)]
pub(super) struct FileFlags<const COLUMNS: bool = true> {
    /// The flag that names each file, and the file's ending.
    files: InOrder<(&'static str, String)>,
    sheets: InOrder<String>,
    encodings: InOrder<Charset>,
    decimals: InOrder<DecimalMark>,
    columns: InOrder<ColumnList>,
}

impl<const COLUMNS: bool> FileFlags<COLUMNS> {
    /// The file of a command that reads only one.
    pub(super) fn open(&self, path: &Path) -> Result<Input> {
        self.open_with(path, &|_, _| true)
    }

    /// The file that `flag` names for the `nth` time, from 0. A `list=` filter counts as `list`.
    pub(super) fn open_one_of(&self, flag: &str, nth: usize, path: &Path) -> Result<Input> {
        let own = self.files.iter().filter(|file| file.1.0 == flag).nth(nth).map(|file| file.0);
        // A flag is about the last file before it, or else the first. Only files that suit it
        // count, unless none does.
        self.open_with(path, &|at, suits| {
            let files = self.files.iter().max_set_by_key(|(_, (_, ending))| suits(ending));
            files.iter().rfind(|file| file.0 < at).or(files.first()).map(|file| file.0) == own
        })
    }

    /// The file of a flag that names at most one.
    pub(super) fn open_given(&self, flag: &str, path: &Option<PathBuf>) -> Result<Option<Input>> {
        path.as_deref().map(|path| self.open_one_of(flag, 0, path)).transpose()
    }

    /// `is_own` is given a flag's place, and a test of which files' endings suit that flag.
    fn open_with(&self, path: &Path, is_own: &dyn Fn(usize, Suits) -> bool) -> Result<Input> {
        let has_sheets: Suits = |end| is_workbook(end) || ["html", "htm", "json"].contains(&end);
        let is_text: Suits = |ending| !is_workbook(ending);
        let how = HowToRead {
            sheet: only(&self.sheets, "--sheet", &|at| is_own(at, has_sheets))?,
            encoding: only(&self.encodings, "--encoding", &|at| is_own(at, is_text))?,
            decimal: only(&self.decimals, "--decimal", &|at| is_own(at, is_text))?,
            columns: only(&self.columns, "--columns", &|at| is_own(at, |_| true))?,
            faces: None,
        };
        Input::named(path, how)
    }

    /// Refuses these flags in a command that names no file. `cure` is the flag that would name one.
    pub(super) fn refuse_unused(&self, cure: &str) -> Result<()> {
        let given = [
            ("--sheet", self.sheets.len()),
            ("--encoding", self.encodings.len()),
            ("--decimal", self.decimals.len()),
            ("--columns", self.columns.len()),
        ];
        match given.iter().find(|flag| flag.1 > 0) {
            Some((flag, _)) => bail!("{flag} says how to read a file: add {cure}"),
            None => Ok(()),
        }
    }

    pub(super) fn names_no_file(&self) -> bool {
        self.files.is_empty()
    }
}

fn is_workbook(ending: &str) -> bool {
    ["xlsx", "xlsm", "xls", "ods"].contains(&ending)
}

fn only<T: Clone>(
    given: &InOrder<T>,
    flag: &str,
    is_own: &dyn Fn(usize) -> bool,
) -> Result<Option<T>> {
    match given.iter().filter(|value| is_own(value.0)).at_most_one() {
        Ok(value) => Ok(value.map(|value| value.1.clone())),
        Err(_) => bail!("{flag} is given twice for one file: give it once, after the file's name"),
    }
}

impl<const COLUMNS: bool> clap::Args for FileFlags<COLUMNS> {
    fn augment_args(command: clap::Command) -> clap::Command {
        let flag = |name, value, help| {
            Arg::new(name)
                .long(name)
                .value_name(value)
                .help(help)
                .action(ArgAction::Append)
                .help_heading("Reading a file")
        };
        let sheet =
            "A workbook's sheet, a web page's table or a JSON key: a name, or a number from 1";
        let encoding = "The text's encoding, such as shift-jis [default: UTF-8, or else a guess]";
        let decimal = "The decimal mark of its amounts, which makes 1.250 or 1,250 less than two";
        let columns = "The columns to read, from 1: 2,3 is two of them, and 5+6+7 one value spread over three cells";
        let columns = flag("columns", "LIST", columns).value_parser(value_parser!(ColumnList));
        command
            .arg(flag("sheet", "NAME", sheet))
            .arg(flag("encoding", "NAME", encoding).value_parser(value_parser!(Charset)))
            .arg(flag("decimal", "MARK", decimal).value_parser(one_of::<DecimalMark>()))
            .args(COLUMNS.then_some(columns))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const COLUMNS: bool> clap::FromArgMatches for FileFlags<COLUMNS> {
    fn from_arg_matches(found: &ArgMatches) -> Result<Self, clap::Error> {
        fn placed<T: Clone + Send + Sync + 'static>(found: &ArgMatches, name: &str) -> InOrder<T> {
            let Ok(Some(values)) = found.try_get_many::<T>(name) else { return Vec::new() };
            found.indices_of(name).into_iter().flatten().zip(values.cloned()).collect()
        }
        let mut files = Vec::new();
        for flag in ["from", "tickets", "history"] {
            for (at, path) in placed::<PathBuf>(found, flag) {
                files.push((at, (flag, extension(&path))));
            }
        }
        for (at, filter) in ["keep", "drop"].map(|flag| placed::<String>(found, flag)).concat() {
            let formula = filter.parse::<Formula<FilterWord>>();
            let mut tests = formula.iter().flat_map(Formula::tests);
            if let Some(test) = tests.find(|test| test.word.reads_a_file()) {
                files.push((at, ("list", extension(Path::new(&test.values)))));
            }
        }
        files.sort();
        Ok(Self {
            files,
            sheets: placed(found, "sheet"),
            encodings: placed(found, "encoding"),
            decimals: placed(found, "decimal"),
            columns: placed(found, "columns"),
        })
    }

    fn update_from_arg_matches(&mut self, found: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(found).map(|flags| *self = flags)
    }
}
