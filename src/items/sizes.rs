//! The shape of a row, and its size.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result, bail};
use crate::generate::Groups;
use crate::io::show::{counted, grouped, quoted};
use crate::named::{named_enum, stored_as_text};
use crate::rule::numbers::ends;

named_enum! {
    pub(crate) enum Shape as "shape" {
        Choose = "choose": "Combinations: order does not matter",
        Arrange = "arrange": "Permutations: order matters",
        Cross = "cross": "One value from each of several lists",
        Split = "split": "Everyone in one of several groups, as in teams",
    }
}

impl Shape {
    /// Whether a row takes some of the items, so that it has a size and may repeat them.
    pub(crate) fn takes_some(self) -> bool {
        matches!(self, Self::Choose | Self::Arrange)
    }
}

/// How many items a row may have: `3`, `2-4`, `2..` or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub(crate) least: usize,
    /// None for as many as there can be.
    pub(crate) most: Option<usize>,
}

impl Sizes {
    pub(crate) const ALL: Self = Self { least: 0, most: None };

    pub(crate) fn single(self) -> Option<usize> {
        self.most.filter(|&most| most == self.least)
    }

    pub(super) fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most.unwrap_or(usize::MAX)
    }
}

impl From<usize> for Sizes {
    fn from(size: usize) -> Self {
        Self { least: size, most: Some(size) }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let [least, most] = match ends(text, |size| size.parse::<usize>().ok()) {
            _ if text.eq_ignore_ascii_case("all") => return Ok(Self::ALL),
            Some(ends) => ends,
            None => {
                bail!("{} is not a size: write a number, a range such as 2-4, or all", quoted(text))
            }
        };
        let least = least.unwrap_or(0);
        match most {
            Some(most) if most < least => bail!("{text} runs backwards: write {most}-{least}"),
            _ => Ok(Self { least, most }),
        }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.least, self.most) {
            (0, None) => write!(f, "all"),
            (least, None) => write!(f, "{least}.."),
            (least, Some(most)) if least == most => write!(f, "{least}"),
            (least, Some(most)) => write!(f, "{least}-{most}"),
        }
    }
}

/// One size is stored as a number, and any other as text.
impl Serialize for Sizes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.single().and_then(|size| i64::try_from(size).ok()) {
            Some(size) => out.serialize_i64(size),
            None => out.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Sizes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(input)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

/// The groups of a split.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grouping {
    #[default]
    Any,
    /// Every group has this size.
    Size(usize),
    Sizes(Vec<usize>),
    Count(usize),
    /// So many groups, whose sizes differ by one at most.
    Teams(usize),
}

impl Grouping {
    /// Groups of any size have a lower limit on items. Each group may end anywhere, which makes
    /// seeking slow.
    const MOST_IN_ANY_SIZES: usize = 300;

    fn even(items: usize, groups: usize) -> Self {
        Self::Sizes((0..groups).map(|group| (items + groups - 1 - group) / groups).collect())
    }

    /// The groups for so many items, and the most that a row has.
    pub(crate) fn of(&self, items: usize) -> Result<(Groups, usize)> {
        let all = counted(items, "item");
        Ok(match *self {
            Self::Size(0) | Self::Count(0) | Self::Teams(0) => {
                bail!("a split needs groups, of at least 1 item each")
            }
            Self::Sizes(ref sizes) if sizes.contains(&0) => bail!("a group has at least 1 item"),
            Self::Teams(teams) if teams > items => {
                bail!("{all} do not make {teams} teams: ask for fewer")
            }
            Self::Teams(teams) => Self::even(items, teams).of(items)?,
            Self::Size(size) if !items.is_multiple_of(size) => {
                let even = Self::even(items, items.div_ceil(size));
                bail!(GroupSizes => "{all} do not make groups of {size}: ask for {} teams, or give sizes such as {even}", items.div_ceil(size))
            }
            Self::Size(size) => (Groups::Sizes(vec![size; items / size]), items / size),
            Self::Sizes(ref sizes) => match sizes.iter().map(|&size| size as u128).sum::<u128>() {
                total if total == items as u128 => (Groups::Sizes(sizes.clone()), sizes.len()),
                total => bail!(
                    "the sizes add up to {}, but there are {all}: change a size",
                    grouped(total)
                ),
            },
            _ if items > Self::MOST_IN_ANY_SIZES => {
                bail!(GroupSizes => "groups of any size have a limit of 300 items, not {}: give their sizes", grouped(items))
            }
            Self::Count(count) => (Groups::Count(count), count.min(items)),
            Self::Any => (Groups::Any, items),
        })
    }
}

impl FromStr for Grouping {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let teams = lower.strip_suffix("teams").or(lower.strip_suffix("team"));
        if let Some(Ok(teams)) = teams.map(|teams| teams.trim().parse()) {
            return Ok(Self::Teams(teams));
        }
        let count = lower.strip_suffix("groups").or(lower.strip_suffix("group"));
        let words = count.unwrap_or(&lower).split([',', ' ']).filter(|word| !word.is_empty());
        match (words.map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref(), count) {
            _ if ["any", "all", ""].contains(&&*lower) => Ok(Self::Any),
            (Ok(&[count]), Some(_)) => Ok(Self::Count(count)),
            (Ok(&[size]), None) if !lower.contains(',') => Ok(Self::Size(size)),
            (Ok(sizes @ [_, ..]), None) => Ok(Self::Sizes(sizes.to_vec())),
            _ => bail!(
                "{} does not give groups: write 2 for pairs, 3,3,2, 4 teams, 3 groups, or any",
                quoted(text)
            ),
        }
    }
}

impl fmt::Display for Grouping {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => write!(f, "any"),
            Self::Size(size) => write!(f, "{size}"),
            Self::Sizes(sizes) if sizes.len() == 1 => write!(f, "{},", sizes[0]),
            Self::Sizes(sizes) => write!(f, "{}", sizes.iter().format(",")),
            Self::Count(count) => write!(f, "{count} groups"),
            Self::Teams(teams) => write!(f, "{teams} teams"),
        }
    }
}

stored_as_text!(Grouping);
