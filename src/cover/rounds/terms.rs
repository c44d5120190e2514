//! What a person may ask of rounds.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::board::{BARRED, Board, FREE, Pairs, Round, Score, Seats};
use super::bounds::Bounds;
use crate::cover::search::Cost;
use crate::cover::worker::Worker;
use crate::error::{Error, Result, bail, fault};
use crate::generate::{Condition, Groups, Problem, row_of_groups};
use crate::io::show::{counted, grouped, quoted};
use crate::items::{Grouping, Items, Prepared};
use crate::named::stored_as_text;
use crate::read::input::{Input, Noted};
use crate::read::rounds::{self, MOST_ROUNDS, Played};
use crate::resolver::Resolver;

const MOST_PEOPLE: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HowMany {
    /// As many as can be found without a repeat.
    #[default]
    Max,
    Exactly(usize),
}

impl FromStr for HowMany {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse() {
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::Max),
            Ok(rounds @ 1..=MOST_ROUNDS) => Ok(Self::Exactly(rounds)),
            _ => bail!("give from 1 to 1,000 rounds, or max for as many as have no repeat"),
        }
    }
}

impl fmt::Display for HowMany {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Exactly(rounds) = self { write!(f, "{rounds}") } else { write!(f, "max") }
    }
}

stored_as_text!(HowMany);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RoundsChoices {
    /// Those that have been played count too.
    pub(crate) count: HowMany,
    /// Rounds that have been played.
    pub(crate) include: Option<Input>,
}

impl RoundsChoices {
    /// The groups of each round. Where people do not divide evenly, some groups are smaller.
    pub(crate) fn groups(items: &Items, groups: &Grouping) -> Result<Grouping> {
        if items.len() == 1 {
            bail!(
                "{} is the only person: name the others, or read them from a file",
                quoted(items.names.get(0))
            );
        } else if items.len() > MOST_PEOPLE {
            bail!(
                "rounds have a limit of {MOST_PEOPLE} people, not {}: divide them into {} sets, and plan each by itself",
                grouped(items.len()),
                items.len().div_ceil(MOST_PEOPLE)
            );
        } else if let Some(name) =
            items.in_order().map(|it| items.names.get(it)).duplicates().next()
        {
            bail!("{} is there twice, and rounds must tell people apart: rename one", quoted(name));
        }
        match *groups {
            Grouping::Any | Grouping::Count(_) => {
                bail!(EvenGroups => "rounds need groups of known sizes: give a size, or a number of teams,")
            }
            Grouping::Size(size @ 1..) => Ok(Grouping::Teams(items.len().div_ceil(size))),
            _ => Ok(groups.clone()),
        }
    }
}

pub(crate) struct RoundsTerms {
    pub(super) items: Arc<Items>,
    pub(super) problem: Problem,
    /// The largest group comes first.
    pub(super) seats: Seats,
    pub(super) pairs: Pairs,
    /// Whether a rule asks for more than that some people are together, or apart.
    pub(super) has_other_rules: bool,
    pub(super) played: Played,
    /// The rounds to add to those. None for as many as have no repeat.
    pub(super) wanted: Option<usize>,
    pub(super) bounds: Bounds,
}

impl RoundsTerms {
    pub(in crate::cover) fn new(
        choices: &RoundsChoices,
        list: &Prepared,
        resolver: &Resolver,
    ) -> Result<Noted<Self>> {
        let (items, problem) = (list.items.clone(), list.problem.clone());
        let people = items.len();
        let Groups::Sizes(mut sizes) = list.spec.groups.of(people)?.0 else {
            bail!("rounds need groups of known sizes");
        };
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        let read =
            |file: &Input| file.read(resolver, |reading| rounds::read(reading, &items.names));
        let noted = choices.include.as_ref().map(read).transpose()?;
        let (played, mut notes) = noted.map(|it| (it.value, it.notes)).unwrap_or_default();
        // Groups of another size may have been played, but as likely the file was misread.
        let largest = played.rounds.iter().filter_map(|round| round.iter().map(Vec::len).max());
        let odd = (1..).zip(largest).find(|it| it.1.abs_diff(sizes[0]) > 1);
        notes.extend(odd.map(|(round, size): (usize, _)| {
            format!("played round {round} was read as groups of up to {size}, not {}", sizes[0])
                .into()
        }));
        let too_few = || {
            let done = played.rounds.len();
            fault!(
                "{} have been played already, and they count too: ask for {done} to check them, or for more",
                counted(done, "round")
            )
        };
        let wanted = match choices.count {
            HowMany::Max => None,
            HowMany::Exactly(all) => {
                Some(all.checked_sub(played.rounds.len()).ok_or_else(too_few)?)
            }
        };
        let (pairs, has_other_rules) = pairs_of(people, &played, problem.demands());
        let bounds = Bounds::new(&sizes, &pairs);
        if bounds.meetings == 0 {
            bail!("in these groups nobody would meet anyone new: make the groups larger");
        }
        let seats = Seats::new(&sizes);
        Ok(Noted {
            value: Self { items, problem, seats, pairs, has_other_rules, played, wanted, bounds },
            notes,
        })
    }

    pub(super) fn people(&self) -> usize {
        self.items.len()
    }

    /// The most rounds that can be added without a repeat.
    pub(super) fn most_rounds(&self) -> usize {
        self.bounds.rounds().min(MOST_ROUNDS - self.played.rounds.len())
    }

    pub(super) fn board(&self, rounds: Vec<Round>, worker: &mut Worker) -> Result<Board<'_>> {
        let mut board = Board::new(&self.seats, &self.pairs);
        worker.spend(self.pairs.met.len() as u64 + 1000)?;
        rounds.into_iter().try_for_each(|round| board.add(round, worker))?;
        Ok(board)
    }

    /// The cost of so many new rounds with this score.
    pub(super) fn cost(&self, rounds: usize, score: Score) -> Cost {
        match self.wanted {
            Some(_) => (score.repeats, score.cost),
            None => (-(rounds as i64), score.cost),
        }
    }

    /// A round as a row of the list of splits.
    pub(super) fn row(&self, round: &[usize]) -> Vec<usize> {
        row_of_groups(self.seats.groups.iter().map(|group| &round[group.clone()]))
    }

    /// The seats of these groups, if they have the right sizes.
    pub(super) fn seated(
        &self,
        groups: impl Iterator<Item = impl Into<Vec<usize>>>,
    ) -> Option<Round> {
        let groups = groups.map(Into::into).filter(|it| !it.is_empty());
        let groups = groups.sorted_by_key(|it| Reverse(it.len())).collect_vec();
        let fits = groups.iter().map(Vec::len).eq(self.seats.groups.iter().map(|it| it.len()));
        fits.then(|| groups.concat())
    }

    /// These groups with only those who are there now, unless that leaves nobody.
    pub(super) fn present(
        &self,
        groups: impl Iterator<Item = impl AsRef<[usize]>>,
    ) -> impl Iterator<Item = Vec<usize>> {
        let is_there = |person: &usize| *person < self.people();
        let groups =
            groups.map(move |it| it.as_ref().iter().copied().filter(is_there).collect_vec());
        groups.filter(|group| !group.is_empty())
    }

    /// The groups of each round that has been played, with only those who are still there.
    pub(super) fn played_rows(&self) -> impl Iterator<Item = Vec<usize>> {
        self.played.rounds.iter().map(|groups| row_of_groups(self.present(groups.iter())))
    }
}

/// The pairs as the rounds so far and the rules leave them, and whether there are other rules.
fn pairs_of(people: usize, played: &Played, demands: &[(Condition, bool)]) -> (Pairs, bool) {
    let kind = |a: usize, b: usize| a.min(b) * people + a.max(b);
    let kinds = (0..people).cartesian_product(0..people).map(|(a, b)| kind(a, b) as u32).collect();
    let (mut met, mut has_others) = (vec![0; people * people], false);
    for group in played.rounds.iter().flatten() {
        let here = group.iter().copied().filter(|&it| it < people);
        here.clone().array_combinations().for_each(|[a, b]| met[kind(a, b)] += 1);
        here.filter(|_| group.len() == 1).for_each(|alone| met[kind(alone, alone)] += 1);
    }
    // Each person has the number of their party, which is all who must share a group.
    let mut parties = (0..people).collect_vec();
    for demand in demands {
        let apart = match demand {
            (Condition::Together(all), true) => {
                let joined = all.iter().map(|&it| parties[it]).collect_vec();
                parties.iter_mut().filter(|it| joined.contains(it)).for_each(|it| *it = joined[0]);
                continue;
            }
            (Condition::Together(two), false) if two.len() == 2 => two,
            (Condition::Every(test), true)
                if let Condition::Count(all, many) = &**test
                    && many.verdict(2, people as i64) == Some(false) =>
            {
                has_others |= many.verdict(0, 1) != Some(true);
                all
            }
            _ => {
                has_others = true;
                continue;
            }
        };
        apart.iter().array_combinations().for_each(|[&a, &b]| met[kind(a, b)] = BARRED);
    }
    let partners_of =
        |a: usize| (0..people).filter(|&b| a != b && parties[a] == parties[b]).collect_vec();
    let partners = (0..people).map(partners_of).collect_vec();
    for (a, own) in partners.iter().enumerate() {
        own.iter().for_each(|&b| met[kind(a, b)] = FREE);
    }
    (Pairs { kinds, met, partners }, has_others)
}
