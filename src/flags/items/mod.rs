//! `choose`, `arrange`, `cross` and `split`.

mod source;

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

pub(super) use self::source::{SourceFlags, unfilled};
use self::source::{TakingFlags, ValueFlags};
use super::cover::{ABOUT_EFFORT, Call, NOT_FOR_A_CHECK, Request, open_beside};
use super::files::FileFlags;
use super::line::CommandLine;
use super::list::{Browsable, ListCall, PICKING_ROWS};
use super::rules::{RuleFlags, with_rules};
use super::words;
use crate::cover::{Aim, HowMany, RoundsChoices, SuiteChoices};
use crate::error::{Result, bail};
use crate::items::{
    Grouping, ItemSet, ItemWord, ItemsSpec, Shape, Sizes, Sort, SortBy, join_values, split_values,
};
use crate::named::Named;
use crate::query::Spec;
use crate::resolver::Resolver;
use crate::rule::sentences::examples;

/// The flags that a suite or rounds have no use for.
const NOT_FOR_A_SEARCH: [&str; 4] = ["sort", "near", "ways", "given"];

#[derive(clap::Args)]
#[command(after_help = rules_help(Shape::Choose) + "

Examples:
  kombo choose 3 As Ks Qs 7h 7d
  kombo choose 3 --range 1-9 --keep sum=15
  kombo choose all --from invoices.csv --item invoice --value amount --keep sum=2230.50
  kombo choose 7 X other --copies 4,56 --keep count=2..:X --summary
  kombo choose 7 --from deck.csv --given count=2-4:type=land --keep 'has=A or has=B' --summary
  kombo choose all 1250.00 980.50 310.25 670.25 --near 2000 --limit 3
  kombo choose 5 --deck --keep class=3+2:rank --count")]
pub(super) struct ChooseFlags {
    /// Items in a row: a number, a range such as 2-4, or all
    k: Sizes,
    #[command(flatten)]
    taking: TakingFlags,
    #[command(flatten)]
    asking: AskingFlags,
}

#[derive(clap::Args)]
#[command(after_help = rules_help(Shape::Arrange) + "

Examples:
  kombo arrange --chars MISSISSIPPI --count
  kombo arrange 2 gold silver bronze
  kombo arrange 4 --repeat --chars 01
  kombo arrange Ann Bob Cy Di --keep fixed=0 --drop next=Ann,Bob
  kombo arrange Ann Bob Cy Di Eve --keep cycle=3.. --sample 1 --places")]
pub(super) struct ArrangeFlags {
    /// Items in a row: a number, a range such as 2-4, or all for every size. A number before
    /// words does the same [default: every item]
    #[arg(short)]
    k: Option<Sizes>,
    /// Show each item beside the one whose place it has, as in a Secret Santa
    #[arg(long)]
    places: bool,
    #[command(flatten)]
    taking: TakingFlags,
    #[command(flatten)]
    asking: AskingFlags,
}

#[derive(clap::Args)]
#[command(after_help = rules_help(Shape::Cross) + "
A list's name stands for its position, as in at=os:linux. A value that is in several lists is
named with its list, as in has=tls=on,cache=off, or as any=on.

Examples:
  kombo cross os=linux,mac db=pg,lite --drop has=mac,lite
  kombo cross --from matrix.csv --format json
  kombo cross os=linux,mac,win db=pg,lite tls=on,off --cover 2
  kombo cross --from matrix.csv --cover 2 --format tsv")]
pub(super) struct CrossFlags {
    /// The lists, each like os=linux,mac or size=1-3
    #[arg(required_unless_present = "from")]
    lists: Vec<String>,
    /// A table with a list in each column, or a PICT model; - for stdin
    #[arg(long, value_name = "TABLE", conflicts_with = "lists")]
    from: Option<PathBuf>,
    /// A value for each item of each list, such as 3,5,8
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    values: Option<String>,
    /// Print a test suite: a few rows that hold every pair of values for 2, every triple for 3, up to 6
    #[arg(long, value_name = "N", conflicts_with_all = NOT_FOR_A_SEARCH)]
    cover: Option<usize>,
    /// Start the suite with the tests in this file
    #[arg(long, value_name = "FILE", requires = "cover")]
    include: Option<PathBuf>,
    /// Say what the suite in this file misses instead; - for stdin
    #[arg(long, value_name = "FILE", requires = "cover", conflicts_with_all = ["include", "summary"], conflicts_with_all = NOT_FOR_A_CHECK, conflicts_with_all = PICKING_ROWS)]
    check: Option<PathBuf>,
    #[arg(long, value_name = "N", requires = "cover", help = ABOUT_EFFORT)]
    effort: Option<u32>,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    asking: AskingFlags,
}

#[derive(clap::Args)]
#[command(after_help = format!("\
With none of --size, --sizes, --teams and --groups, it lists every way. Rules: {}.
Every group must pass a rule, but for together and apart. With --drop, no group may.

Examples:
  kombo split Ann Bob Cy Di --size 2
  kombo split --from class.txt --teams 3 --keep apart=Ann,Bob --sample 1
  kombo split Ann Bob Cy Di --values 9,7,4,3 --teams 2 --sort spread --limit 1
  kombo split --from class.txt --size 4 --rounds 5 -o plan.csv",
    examples(|word: ItemWord| word.fits(Shape::Split))))]
pub(super) struct SplitFlags {
    #[command(flatten)]
    source: SourceFlags,
    /// Every group has N items
    #[arg(long, value_name = "N", group = "grouping", value_parser = group_size)]
    size: Option<usize>,
    /// One group of each of these sizes, such as 3,3,2
    #[arg(long, value_name = "LIST", value_delimiter = ',', group = "grouping")]
    sizes: Vec<usize>,
    /// N groups, whose sizes differ by one at most
    #[arg(long, value_name = "N", group = "grouping")]
    teams: Option<usize>,
    /// N groups, of any sizes
    #[arg(long, value_name = "N", group = "grouping")]
    groups: Option<usize>,
    /// Print a split for each of N rounds, with as few people meeting again as can be found; max for as many rounds as have no repeat
    #[arg(long, value_name = "N", conflicts_with = "groups", conflicts_with_all = NOT_FOR_A_SEARCH)]
    rounds: Option<HowMany>,
    /// Go on from the rounds in this file, which count among the N
    #[arg(long, value_name = "FILE", requires = "rounds")]
    include: Option<PathBuf>,
    #[arg(long, value_name = "N", requires = "rounds", help = ABOUT_EFFORT)]
    effort: Option<u32>,
    #[command(flatten)]
    values: ValueFlags,
    #[command(flatten)]
    asking: AskingFlags,
}

#[derive(clap::Args)]
struct AskingFlags {
    #[command(flatten)]
    rules: RuleFlags<true>,
    /// Best first: sum for the lowest sum, or in split spread for the fairest. A column may follow, as in
    /// sum:points. With --reverse, the highest first
    #[arg(long, value_name = "ORDER")]
    sort: Option<Sort>,
    /// The rows whose sum is nearest to this first
    #[arg(long, value_name = "SUM", allow_hyphen_values = true)]
    near: Option<String>,
    /// Add the columns ways and chance: how many real draws give that row
    #[arg(long)]
    ways: bool,
    /// Print figures instead of the list: its size and its chance, or how good a suite or rounds are
    #[arg(long, conflicts_with_all = PICKING_ROWS)]
    summary: bool,
    #[command(flatten)]
    list: Browsable,
}

fn rules_help(shape: Shape) -> String {
    let rules = examples(|word: ItemWord| word.fits(shape));
    let joins =
        "Join rules with and, or, not and brackets. COLUMN=VALUE, such as suit=h, names items.";
    format!("Rules: {rules}.\nNumbers in a rule: 3, 10-15, 1,4,7, 2.. or -5..5.\n{joins}")
}

fn group_size(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give one number, or for groups of several sizes use --sizes 3,3,4")
}

impl ChooseFlags {
    pub(super) fn call(self) -> Result<ListCall> {
        self.asking.call(self.taking.spec(Shape::Choose, self.k)?)
    }
}

impl ArrangeFlags {
    pub(super) fn call(self, resolver: &Resolver) -> Result<ListCall> {
        let mut taking = self.taking;
        let size = if self.k.is_some() { self.k } else { taking.take_leading_size()? };
        // Until the items are counted, any size above 1 stands for all of them.
        let mut spec = taking.spec(Shape::Arrange, size.unwrap_or(2.into()))?;
        if size.is_none() {
            spec.size = spec.read_items(resolver)?.len().into();
        }
        self.asking.call(ItemsSpec { places: self.places, ..spec })
    }
}

impl CrossFlags {
    pub(super) fn call(mut self) -> Result<Call> {
        let mut open = |path: &Option<PathBuf>| {
            open_beside(self.from.as_deref(), &mut self.files, path.as_deref())
        };
        let (include, check, effort) = (open(&self.include)?, open(&self.check)?, self.effort);
        let suite = self.cover.map(|strength| Request {
            aim: Aim::Suite(SuiteChoices { strength, include }),
            effort,
            check,
        });
        if self.from.is_none() {
            self.files.refuse_unused("--from FILE")?;
        }
        let items = match self.from {
            Some(path) => ItemSet::From(self.files.open(&path)?),
            None => ItemSet::Words(Arc::new(words::lists(&self.lists)?)),
        };
        let values = Arc::new(split_values(&self.values.unwrap_or_default()));
        self.asking
            .call_or_cover(ItemsSpec { items, values, ..unfilled(Shape::Cross, Sizes::ALL) }, suite)
    }
}

impl SplitFlags {
    pub(super) fn call(mut self, resolver: &Resolver) -> Result<Call> {
        let include = self.source.open_beside(self.include.as_deref())?;
        let groups = match (self.size, self.groups) {
            (Some(size), _) => Grouping::Size(size),
            (_, Some(count)) => Grouping::Count(count),
            _ if let Some(teams) = self.teams => Grouping::Teams(teams),
            _ if self.sizes.is_empty() => Grouping::Any,
            _ => Grouping::Sizes(self.sizes),
        };
        let spec =
            self.source.spec(ItemsSpec { groups, ..self.values.spec(Shape::Split, Sizes::ALL) })?;
        if let Some(count) = self.rounds {
            let aim = Aim::Rounds(RoundsChoices { count, include });
            return self
                .asking
                .call_or_cover(spec, Some(Request { aim, effort: self.effort, check: None }));
        }
        let (items, is_sorted) = (spec.read_items(resolver)?.len(), self.asking.sort.is_some());
        let mut call = self.asking.call(spec)?;
        // Someone who draws teams at random usually wants them even, which --groups does not
        // ensure.
        if let Some(groups) = self.groups.filter(|&groups| (2..items).contains(&groups))
            && (call.request.list.order.sample.is_some() || is_sorted)
        {
            call.hints.push(format!(
                "the groups may have any sizes: for even ones, write --teams {groups}"
            ));
        }
        Ok(Call::List(call.into()))
    }
}

impl AskingFlags {
    fn call_or_cover(self, spec: ItemsSpec, cover: Option<Request>) -> Result<Call> {
        let Some(cover) = cover else { return Ok(Call::List(self.call(spec)?.into())) };
        Ok(cover.call(&ItemsSpec { rules: self.rules.rules()?, ..spec }, self.summary, self.list))
    }

    fn call(self, spec: ItemsSpec) -> Result<ListCall> {
        let near = self.near.as_deref().map(Sort::near);
        let mut sort = match (self.sort, near) {
            (Some(Sort { column: Some(column), by: SortBy::Sum, .. }), Some(near)) => {
                Some(Sort { column: Some(column), ..near })
            }
            (sort, near) => near.or(sort),
        };
        match (&sort, spec.shape) {
            (Some(sort), Shape::Split) if !sort.fits(spec.shape) => {
                bail!("every split has the same sum: for the fairest first, write --sort spread")
            }
            (Some(sort), shape) if !sort.fits(shape) => {
                bail!("only a split has a spread: write --sort sum")
            }
            _ => {}
        }
        let mut list = self.list;
        sort.iter_mut().for_each(|sort| sort.is_reversed = std::mem::take(&mut list.flags.reverse));
        let spec = ItemsSpec { rules: self.rules.rules()?, ways: self.ways, sort, ..spec };
        Ok(list.call_or_sum_up(spec, self.summary, [Spec::Items, Spec::ItemsSummary]))
    }
}

pub(super) fn command(spec: &ItemsSpec) -> CommandLine {
    let line = match spec.shape {
        Shape::Choose => CommandLine::new(&[&"choose", &spec.size]),
        Shape::Arrange => CommandLine::new(&[&"arrange", &"-k", &spec.size]),
        Shape::Cross | Shape::Split => CommandLine::new(&[&spec.shape.name()]),
    };
    with_items(line, spec, false)
}

/// Adds all but the shape and the size.
pub(super) fn with_items(line: CommandLine, spec: &ItemsSpec, is_wheel: bool) -> CommandLine {
    let ItemsSpec {
        items,
        shape: _,
        size: _,
        repeat,
        groups,
        columns,
        values,
        copies,
        ways,
        rules,
        sort,
        places,
    } = spec;
    let line = match items {
        ItemSet::Words(items) => line.operands(words::command(items, spec, is_wheel)),
        ItemSet::Chars(text) => line.option("--chars", Some(text)),
        ItemSet::Range(range) => line.option("--range", Some(range)),
        ItemSet::Deck => line.switch("--deck", true),
        ItemSet::From(from) => line.reading(Some("--from"), Some(from)),
    };
    let line = match groups {
        Grouping::Any => line,
        Grouping::Size(size) => line.option("--size", Some(size)),
        Grouping::Sizes(sizes) => line.option("--sizes", Some(sizes.iter().join(","))),
        Grouping::Count(count) => line.option("--groups", Some(count)),
        Grouping::Teams(teams) => line.option("--teams", Some(teams)),
    };
    let listed = |list: String| Some(list).filter(|list| !list.is_empty());
    let line = line
        .option("--item", columns.item.as_ref())
        .option("--value", columns.value.as_ref())
        .option("--values", listed(join_values(values.iter(), ",")))
        .option("--copies", listed(copies.iter().join(",")).or(columns.copies.clone()))
        .switch("--repeat", *repeat);
    let line = match sort {
        Some(near @ Sort { by: SortBy::Near(_), .. }) => line.option("--near", Some(near.values())),
        other => line.option("--sort", other.as_ref()),
    };
    let line = line.switch("--reverse", sort.as_ref().is_some_and(|sort| sort.is_reversed));
    with_rules(line, rules).switch("--ways", *ways).switch("--places", *places)
}
