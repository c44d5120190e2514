//! Finds the people in lines of names, and gathers their groups into rounds.

use itertools::Itertools;

use crate::error::{Result, bail};
use crate::io::format::{is_digits, unguarded};
use crate::io::show::{Skipped, quoted};
use crate::io::strings::Strings;
use crate::read::known::Known;
use crate::read::text::Text;
use crate::read::words::Words;
use crate::read::{Row, SAMPLE, list_in};

pub(crate) const MOST_ROUNDS: usize = 1000;
pub(super) const ABSENT: &str = "absent away sick ill out off missing holiday none";
/// What people write between those who meet.
const JOINERS: [&str; 8] = [" v ", " v. ", " vs ", " vs. ", " - ", " – ", " and ", " & "];
pub(super) const MOST_GONE: usize = 2000;

pub(super) type Groups = Vec<Vec<usize>>;

#[derive(Default)]
pub(crate) struct Played {
    /// The groups of each round. Those who have gone are numbered after everyone who is there.
    pub(crate) rounds: Vec<Groups>,
    pub(crate) gone: Vec<String>,
}

pub(super) struct Reader<'a> {
    pub(super) names: &'a Strings,
    pub(super) known: Known<'a>,
    pub(super) has_spaces: bool,
    pub(super) played: Played,
    pub(super) others: Skipped,
}

pub(super) fn is_a_round(head: &str) -> bool {
    Words::of(head).has("round week day session r")
}

pub(super) fn is_a_group(head: &str) -> bool {
    Words::of(head).has_only("group team table")
}

pub(super) fn is_a_header<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    cells.any(|cell| Words::of(cell).has_only("person name player student round week group"))
}

impl Reader<'_> {
    pub(super) fn knows(&self, name: &str) -> bool {
        self.known.get(name).is_some()
    }

    pub(super) fn number(&mut self, name: &str) -> Result<usize> {
        let (name, gone) = (unguarded(name.trim()), &mut self.played.gone);
        if let Some(known) = self.known.get(name) {
            return Ok(known);
        }
        let at = gone.iter().position(|it| it.eq_ignore_ascii_case(name)).unwrap_or(gone.len());
        if at == MOST_GONE {
            bail!("it names more than 2,000 people who are not there now: is it the right file?");
        }
        gone.extend((at == gone.len()).then(|| name.to_owned()));
        Ok(self.names.len() + at)
    }

    /// The names in a group, between commas or else between spaces, after any label such as `Week 2:`.
    fn names_in(&self, text: &str) -> Vec<String> {
        let label = text
            .split_once(':')
            .filter(|it| !self.knows(text) && !self.knows(it.0) && !it.0.contains(','));
        let group = label.map_or(text, |it| it.1).trim();
        let names = match list_in(group) {
            _ if label.is_some_and(|it| Words::of(it.0).has_only(ABSENT)) => Vec::new(),
            Some(names) => return names,
            None if self.knows(group) => vec![group],
            None if self.has_spaces
                || group.contains([',', ';', '\t'])
                || JOINERS.iter().any(|it| group.contains(it)) =>
            {
                JOINERS.iter().fold(
                    group.split([',', ';', '\t']).collect(),
                    |names: Vec<_>, joiner| {
                        let parts = |name| {
                            str::splitn(name, if self.knows(name) { 1 } else { usize::MAX }, joiner)
                        };
                        names.into_iter().flat_map(parts).collect()
                    },
                )
            }
            None => group.split_whitespace().collect(),
        };
        names.into_iter().map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect()
    }

    /// The sign between the groups, if each line is a round.
    pub(super) fn bar_in(&self, text: &Text) -> Option<char> {
        let has_several = |group: &&str| {
            self.names_in(group).iter().filter_map(|it| self.known.get(it)).nth(1).is_some()
        };
        ['|', ';', '/'].into_iter().find(|&bar| {
            let mut lines = text.lines().take(SAMPLE).filter(|line| line.1.contains(bar));
            lines.clone().any(|it| bar == '|' || it.1.split(bar).filter(has_several).count() > 1)
                && !lines
                    .any(|line| is_a_header(line.1.split(bar).filter(|cell| !cell.contains(':'))))
        })
    }

    fn knows_one(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.knows(name))
    }

    /// Whether several are surely people. A number or a letter may as well be the label of a group.
    pub(super) fn knows_several(&self, names: impl Iterator<Item = impl AsRef<str>>) -> bool {
        let is_sure = |it: &str| !is_digits(it) && it.chars().nth(1).is_some() && self.knows(it);
        names.filter(|name| is_sure(name.as_ref())).nth(1).is_some()
    }

    pub(super) fn is_a_group_of_several(&self, row: Row) -> bool {
        self.knows_several(row.filled().flat_map(|cell| self.names_in(cell)))
    }

    /// A line with nobody who is there now is no round.
    pub(super) fn add_round(&mut self, line: usize, groups: &[&str]) -> Result<()> {
        let names = groups
            .iter()
            .map(|group| self.names_in(group))
            .filter(|it| !it.is_empty())
            .collect_vec();
        if !self.knows_one(&names.concat()) {
            self.others.add_with(line, || groups.join(" "));
            return Ok(());
        }
        let group = |names: &Vec<String>| names.iter().map(|name| self.number(name)).try_collect();
        let round: Groups = names.iter().map(group).try_collect()?;
        let all = names.iter().flatten().zip(round.iter().flatten());
        if let Some((twice, _)) = all.duplicates_by(|it| it.1).next() {
            bail!(
                "line {line} has {} twice, and a person is in one group of a round: remove one",
                quoted(twice)
            );
        }
        self.played.rounds.push(round);
        Ok(())
    }

    /// A round ends at a heading, or where someone comes again.
    pub(super) fn by_groups(&mut self, lines: impl Iterator<Item = (usize, String)>) -> Result<()> {
        let mut is_open = false;
        for (line, text) in lines {
            let (names, is_a_heading) =
                (self.names_in(&text), is_a_round(&text) && Words::of(&text).each().count() <= 3);
            if !self.knows_one(&names) || (is_a_heading && names.iter().any(|it| is_digits(it))) {
                self.others.add_with(line, || text.clone());
                is_open &= !is_a_heading;
                continue;
            }
            self.add_round(line, &[&text])?;
            if let [.., round, new] = &mut self.played.rounds[..]
                && is_open
                && !round.iter().flatten().any(|person| new[0].contains(person))
            {
                round.append(new);
                self.played.rounds.pop();
            }
            is_open = true;
        }
        Ok(())
    }
}
