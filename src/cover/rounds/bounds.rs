//! What no rounds can better. docs/rounds.md gives the reason for each bound.

use itertools::Itertools;

use super::board::Pairs;

pub(super) struct Bounds {
    /// The pairs that meet in each round, apart from those who must.
    pub(super) meetings: usize,
    /// For each person, how many others they could still meet, and the fewest that a round brings.
    people: Vec<(usize, usize)>,
    /// The pairs that any two rounds have in common.
    shared: usize,
}

pub(super) fn pairs_in(people: usize) -> usize {
    people * people.saturating_sub(1) / 2
}

impl Bounds {
    pub(super) fn new(sizes: &[usize], Pairs { kinds, met, partners }: &Pairs) -> Self {
        let (people, smallest) = (partners.len(), sizes.iter().copied().min().unwrap_or(0));
        let person = |a: usize| {
            let is_new = |&b: &usize| a != b && met[kinds[a * people + b] as usize] == 0;
            ((0..people).filter(is_new).count(), smallest.saturating_sub(1 + partners[a].len()))
        };
        let forced = partners.iter().map(Vec::len).sum::<usize>() / 2;
        let all: usize = sizes.iter().map(|&size| pairs_in(size)).sum();
        // At best, a group's people come evenly from the groups of another round.
        let again =
            |size: usize| (0..sizes.len()).map(move |at| pairs_in((size + at) / sizes.len()));
        let shared =
            sizes.iter().flat_map(|&size| again(size)).sum::<usize>().saturating_sub(forced);
        Self {
            meetings: all.saturating_sub(forced),
            people: (0..people).map(person).collect_vec(),
            shared,
        }
    }

    /// The pairs that could still meet.
    pub(super) fn unmet(&self) -> usize {
        self.people.iter().map(|person| person.0).sum::<usize>() / 2
    }

    /// The fewest repeats that so many more rounds can bring.
    pub(super) fn repeats(&self, rounds: usize) -> usize {
        let own = self.people.iter().map(|&(unmet, least)| (rounds * least).saturating_sub(unmet));
        let by_pairs = (rounds * self.meetings).saturating_sub(self.unmet());
        by_pairs.max(own.sum::<usize>().div_ceil(2)).max(rounds.saturating_sub(1) * self.shared)
    }

    /// The most rounds that can be added without a repeat.
    pub(super) fn rounds(&self) -> usize {
        (1..).find(|&rounds| self.repeats(rounds) > 0).map_or(0, |rounds| rounds - 1)
    }
}
