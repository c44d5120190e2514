//! Rounds in a table that has a person in each cell, or a row for each person.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::reader::{ABSENT, MOST_GONE, MOST_ROUNDS, Reader, is_a_group, is_a_header, is_a_round};
use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::read::known::loosely;
use crate::read::words::Words;
use crate::read::{Row, SAMPLE, Table, WIDEST, is_remark, is_rule};

/// What stands for a person's group in a round in which they had nobody to meet.
pub(crate) const BYE: &str = "bye";
const NO_GROUP: [&str; 5] = ["", "-", "–", "—", "n/a"];
/// The headers of columns that have one of a group's people in each row.
const SEATS: &str =
    "player person name student pupil member partner home away white black host guest";

impl Reader<'_> {
    /// Whether the row is a header with one person under each of several of its cells.
    pub(super) fn heads_people(&self, table: &Table, row: Row) -> bool {
        let people = |row: Row| row.cells().positions(|it| self.knows(it)).collect_vec();
        let below = table.rows().nth(row.at + 1).filter(|it| self.knows_several(it.cells()));
        let is_of_a_round = |at: usize| is_a_round(row.get(at));
        people(row).is_empty()
            && table.rows().take(row.at).all(|above| people(above).is_empty())
            && below.is_some_and(|below| {
                people(below).into_iter().all(|at| !row.get(at).is_empty() && !is_of_a_round(at))
            })
    }

    /// Each cell has a person. The header says whether the rows or the columns are the groups.
    pub(super) fn by_cells(&mut self, table: &Table, header: Row) -> Result<()> {
        let body = || table.rows().skip(header.at + 1);
        let has_people = |&at: &usize| body().any(|row| self.knows(row.get(at)));
        let is_a_seat = |&at: &usize| Words::of(header.get(at)).has(SEATS);
        let is_a_team = |&at: &usize| Words::of(header.get(at)).has("group team table");
        let columns = (0..header.len().min(MOST_GONE)).filter(has_people).collect_vec();
        let line = |row: Row, names: String| match row.filled().exactly_one() {
            Ok(only) if is_a_round(only) => (row.line, only.to_owned()),
            _ => (row.line, names + ","),
        };
        if columns.iter().all(is_a_seat) {
            let names = |row: Row| columns.iter().map(|&at| row.get(at)).join(",");
            return self.by_groups(body().map(|row| line(row, names(row))));
        } else if !columns.iter().all(is_a_team) {
            bail!(
                "line {} does not say whether its rows or its columns are the groups: head the columns Group 1, Group 2, or Player 1, Player 2",
                header.line
            );
        }
        // A round ends at a heading, or where someone comes again.
        let (mut blocks, mut seen) = (vec![Vec::new()], HashSet::new());
        for row in body() {
            let people = row.cells().filter_map(|it| self.known.get(it)).collect_vec();
            let is_a_heading =
                people.is_empty() && row.cells().any(|it| is_a_round(it) || is_a_group(it));
            if is_a_heading || people.iter().any(|it| seen.contains(it)) {
                blocks.push(Vec::new());
                seen.clear();
            }
            seen.extend(people);
            blocks.last_mut().into_iter().for_each(|it| it.extend((!is_a_heading).then_some(row)));
        }
        blocks.iter().filter(|rows| !rows.is_empty()).try_for_each(|rows| {
            let group = |&at: &usize| rows.iter().map(|row| row.get(at)).join(",") + ",";
            let groups = columns.iter().map(group).collect_vec();
            self.add_round(rows[0].line, &groups.iter().map(String::as_str).collect_vec())
        })
    }

    /// Returns the headers of the columns that are no rounds.
    pub(super) fn by_people<'t>(&mut self, table: &'t Table) -> Result<Vec<&'t str>> {
        let known =
            |at: usize| table.rows().filter_map(|row| self.known.get(row.get(at))).unique().count();
        let names =
            (0..table.rows().take(SAMPLE).map(|row| row.len()).max().unwrap_or(0).min(WIDEST))
                .min_by_key(|&at| Reverse(known(at)))
                .unwrap_or(0);
        let Some(first) = table.rows().find(|row| self.knows(row.get(names))) else {
            return Ok(Vec::new());
        };
        let is_headed = |row: &Row| {
            row.is_marked_header()
                || is_a_header(row.cells())
                || row.cells().skip(names + 1).any(is_a_round)
        };
        let header = table
            .rows()
            .take(first.at)
            .filter(|row| row.filled().nth(1).is_some())
            .rfind(is_headed);
        let width = table.rows().map(|row| row.len()).max().unwrap_or(0);
        // If some columns are headed as rounds or dates, the others say something else of the people.
        let is_dated = |head: &str| head.contains(|c: char| c.is_ascii_digit());
        let has_rounds = header.is_some_and(|row| row.cells().any(is_a_round));
        let headed = header
            .iter()
            .flat_map(|row| {
                row.cells().positions(|it| if has_rounds { is_a_round(it) } else { is_dated(it) })
            })
            .filter(|&at| at != names)
            .collect_vec();
        let columns = if headed.is_empty() { (names + 1..width).collect() } else { headed };
        let (mut rounds, mut lines) =
            (vec![Vec::new(); columns.len().min(MOST_ROUNDS + 1)], HashMap::new());
        for row in table.rows().filter(|row| header.is_none_or(|header| header.at != row.at)) {
            let is_above = header.is_some_and(|header| row.at < header.at);
            let is_empty =
                row.get(names).is_empty() || columns.iter().all(|&at| row.get(at).is_empty());
            if is_above
                || (!self.knows(row.get(names)) && (is_empty || is_remark(row) || is_rule(row)))
            {
                self.others.add_with(row.line, || row.start());
                continue;
            }
            let person = self.number(row.get(names))?;
            if let Some(earlier) = lines.insert(person, row.line) {
                bail!(
                    "{} is on lines {earlier} and {}: give each person one line, and each round a column",
                    quoted(row.get(names)),
                    row.line
                );
            }
            for (round, &at) in rounds.iter_mut().zip(&columns) {
                let group = loosely(row.get(at));
                let alone = (group == BYE).then_some(person);
                let is_absent = NO_GROUP.contains(&&*group) || Words::of(&group).has(ABSENT);
                round.extend((!is_absent).then_some(((group, alone), person)));
            }
        }
        let groups =
            |round: Vec<_>| round.into_iter().into_group_map().into_values().sorted().collect_vec();
        self.played.rounds =
            rounds.into_iter().filter(|round| !round.is_empty()).map(groups).collect();
        let heads = header.into_iter().flat_map(|row| row.cells().enumerate().skip(names + 1));
        Ok(heads.filter(|it| !columns.contains(&it.0) && !it.1.is_empty()).map(|it| it.1).collect())
    }
}
