//! Tells the draws from the sums, bonus digits, counters and prizes beside them.

use itertools::Itertools;

use super::cell::{Value, named_length};
use super::dates::WIDEST;
use super::field::{DrawCells, DrawColumns};
use super::headers;
use crate::error::{Result, bail};
use crate::io::table::Row;
use crate::lottery::number::Digits;

/// Rows spread over the whole file decide, as a game may start late.
const SAMPLE: usize = 4000;

/// The dated rows, with what stands above them.
pub(super) struct Sheet<'a> {
    rows: Vec<Row<'a>>,
    /// Each column's header, in lower case.
    names: &'a [String],
    /// The length that a title or the rows' game names give.
    hint: Option<usize>,
}

struct Candidate {
    field: DrawCells,
    values: Vec<Value>,
    /// Each length of game in it: more than one where games share the column.
    lengths: Vec<usize>,
    separated: bool,
    keeps_zeros: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        rows: impl ExactSizeIterator<Item = Row<'a>>,
        names: &'a [String],
        hint: Option<usize>,
    ) -> Self {
        // An odd step, so that two games that alternate are both seen.
        let step = (rows.len() / SAMPLE) | 1;
        Self { rows: rows.step_by(step).collect(), names, hint }
    }

    /// The fields that hold draws, and their length.
    pub(super) fn choose(
        &self,
        dates: &[usize],
        given: Option<&DrawColumns>,
        digits: Option<Digits>,
        notes: &mut Vec<String>,
    ) -> Result<(DrawColumns, Digits)> {
        let wanted = digits.map(Digits::get);
        let candidates = match given {
            Some(columns) => {
                columns.0.iter().map(|field| self.given(field)).collect::<Result<_>>()?
            }
            None => self.detect(dates, wanted, notes)?,
        };
        let lengths = candidates.iter().flat_map(|found| &found.lengths).copied().sorted().dedup();
        let digits = match (digits, &lengths.collect_vec()[..]) {
            (Some(digits), _) => digits,
            (None, &[length]) => Digits::new(length)?,
            (None, lengths) => {
                bail!(
                    Digits => "it holds games of {} digits: choose one",
                    lengths.iter().join(" and ")
                )
            }
        };
        Ok((DrawColumns(candidates.into_iter().map(|found| found.field).collect()), digits))
    }

    fn given(&self, field: &DrawCells) -> Result<Candidate> {
        match self.profile(field.clone()) {
            found if found.lengths.is_empty() => {
                bail!(Columns => "column {field} holds no draws: count from 1, and name another")
            }
            found => Ok(found),
        }
    }

    fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    fn header(&self, column: &Candidate) -> &str {
        self.name(column.field.0[0])
    }

    fn detect(
        &self,
        dates: &[usize],
        wanted: Option<usize>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Candidate>> {
        let width = self.rows.iter().map(Row::len).max().unwrap_or(0).min(WIDEST);
        let (open, aside) = self.by_header((0..width).filter(|column| !dates.contains(column)));
        let (digit_columns, others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(Candidate::holds_digits);

        let mut found = others.into_iter().filter(|other| !self.is_counter(other)).collect_vec();
        for run in digit_columns.chunk_by(|a, b| self.continues(a, b)) {
            found.extend(self.split_run(run, wanted)?.into_iter().map(|field| self.profile(field)));
        }
        let follows = |column: &Candidate| found.iter().any(|draw| column.follows_from(draw));
        let mut derived = found.iter().map(follows).collect_vec().into_iter();
        found.retain(|column| derived.next() == Some(false) && !column.lengths.is_empty());
        let held =
            found.iter().flat_map(|column| column.lengths.clone()).sorted().dedup().collect_vec();
        found.retain(|column| wanted.is_none_or(|wanted| column.lengths.contains(&wanted)));

        let unique = self.likeliest(found, aside, notes);
        let is_ball = |column: &Candidate| {
            let mut numbers = column.values.iter().filter_map(|value| value.number());
            !self.is_solid(column) && numbers.all(|number| (1..=90).contains(&number))
        };
        match wanted {
            Some(wanted) if unique.is_empty() && !held.is_empty() => bail!(
                Columns => "it holds draws of {} digits, not {wanted}: choose that length, or name others",
                held.iter().join(" and ")
            ),
            _ if unique.is_empty() => {
                bail!(Columns => "no column holds draws: name them, as in 2,3 or 5+6+7,")
            }
            None if unique.len() > 2 && unique.iter().all(is_ball) && self.hint != Some(2) => {
                bail!(
                    Digits => "its columns look like lotto balls, not digits: if they are 2-digit draws, give that length"
                )
            }
            _ => Ok(unique),
        }
    }

    /// Those of `found` that look most like draws, each once. The others are noted, as are those
    /// set `aside` that look the same.
    fn likeliest(
        &self,
        mut found: Vec<Candidate>,
        aside: Vec<Candidate>,
        notes: &mut Vec<String>,
    ) -> Vec<Candidate> {
        prefer(&mut found, |column| column.separated);
        let mut unnamed = prefer(&mut found, |column| headers::names_a_draw(self.header(column)));
        let short = prefer(&mut found, |column| self.is_solid(column));
        let is_like_a_draw = |column: &Candidate| {
            column.lengths != [2] && found.iter().any(|draw| draw.lengths == column.lengths)
        };
        unnamed.extend(aside.into_iter().filter(is_like_a_draw));
        for (columns, why) in
            [(unnamed, "whose header does not name a draw"), (short, "which has only two digits")]
        {
            let note = |column: &Candidate| format!("left out column {}, {why}", column.field);
            notes.extend(columns.iter().map(note));
        }
        let mut unique: Vec<Candidate> = Vec::new();
        for column in found {
            if !unique.iter().any(|earlier| earlier.repeats(&column)) {
                unique.push(column);
            }
        }
        unique
    }

    /// Two-digit columns are mostly ages, counts and sums.
    fn is_solid(&self, column: &Candidate) -> bool {
        column.lengths != [2] || column.separated || named_length(self.header(column)) == Some(2)
    }

    /// Splits off the columns whose header says that they hold something else. In 4D the draws are
    /// themselves called prizes, which shows in their leading zeros, or in there being no others.
    fn by_header(&self, columns: impl Iterator<Item = usize>) -> (Vec<Candidate>, Vec<Candidate>) {
        let (mut open, mut aside): (Vec<_>, Vec<_>) = columns
            .map(|column| self.profile(DrawCells(vec![column])))
            .partition(|column| !headers::rules_out(self.header(column)));
        let is_prize = |column: &Candidate| headers::ranks_a_prize(self.header(column));
        let is_draw = |column: &Candidate| {
            column.holds_digits() || !(column.lengths.is_empty() || self.is_counter(column))
        };
        if aside.iter().any(|column| is_prize(column) && column.keeps_zeros)
            || !open.iter().any(is_draw)
        {
            open.extend(aside.extract_if(.., |column| is_prize(column)));
            open.sort_by_key(|column| column.field.0[0]);
        }
        (open, aside)
    }

    /// Whether the column never changes, or counts up or down as draw numbers do.
    fn is_counter(&self, column: &Candidate) -> bool {
        let numbers = column.values.iter().filter_map(|value| value.number());
        let steps = numbers.tuple_windows().map(|(a, b)| i64::from(b) - i64::from(a)).collect_vec();
        let name = self.header(column);
        let suspect =
            name.starts_with("draw") && ["#", "no", "num"].iter().any(|word| name.contains(word));
        let most = |test: fn(i64) -> bool| {
            steps.iter().filter(|&&step| test(step)).count() * 10 >= steps.len() * 9
        };
        let close = most(|step| step.abs() <= 2);
        match steps.len() {
            0 => suspect && name.contains('#'),
            1..3 => suspect && close,
            3..12 => close,
            _ => close || most(|step| step >= 0) || most(|step| step <= 0),
        }
    }

    /// Whether `b` holds the digit after `a` of one draw.
    fn continues(&self, a: &Candidate, b: &Candidate) -> bool {
        let (left, right) = (a.field.0[0], b.field.0[0]);
        // `8 - 2 - 8` may be split at every space.
        let is_dash = |row: &Row| matches!(row.get(left + 1), "-" | "–" | "");
        let dashed = self.rows.iter().all(is_dash)
            && self.rows.iter().any(|row| !row.get(left + 1).is_empty());
        let pairs = a.values.iter().zip(&b.values);
        let uneven = pairs.filter(|(a, b)| (**a == Value::Blank) != (**b == Value::Blank)).count();
        let around =
            [left.wrapping_sub(2), left.wrapping_sub(1), left, right, right + 1, right + 2];
        let names = around.map(|column| self.name(column));
        // Under one name a column with gaps is the last digit of a longer game; else it is a bonus.
        right == left + 1 + usize::from(dashed)
            && headers::join(names).unwrap_or(uneven <= 1.max(self.rows.len() / 10))
    }

    /// The draws in a run of one-digit columns.
    fn split_run(&self, run: &[Candidate], wanted: Option<usize>) -> Result<Vec<DrawCells>> {
        let mut columns = run.iter().map(|column| column.field.0[0]).collect_vec();
        let place = |&column: &usize| self.name(column).chars().rfind(char::is_ascii_digit);
        let places: Option<Vec<char>> = columns.iter().map(place).collect();
        let named = places.is_some_and(|places| places.iter().all_unique());
        if named {
            columns.sort_by_key(place);
        }
        let length = wanted.or(self.hint).filter(|_| !named).unwrap_or(columns.len());
        let whole = DrawCells(columns.clone());
        if columns.len() < 2 {
            Ok(Vec::new())
        } else if columns.len() == length + 1 && self.hint == Some(length) {
            // The game's own name says that the last one is a bonus digit.
            Ok(vec![DrawCells(columns[..length].to_vec())])
        } else if columns.len() == 6 && !named && wanted.or(self.hint).is_none() {
            bail!(DigitsOrColumns => "columns {whole} could be one draw or two: say which");
        } else if columns.len().is_multiple_of(length) && length <= Digits::MOST {
            Ok(columns.chunks(length).map(|draw| DrawCells(draw.to_vec())).collect())
        } else if columns.len() < length {
            Ok(vec![whole])
        } else {
            bail!(
                Columns => "columns {whole} all hold digits: name the draw's own, as in 5+6+7,"
            );
        }
    }

    fn profile(&self, field: DrawCells) -> Candidate {
        let values = self.rows.iter().map(|&row| field.read(row)).collect_vec();
        let (mut plain, mut apart, mut keeps_zeros) = ([0; 10], [0; 10], false);
        for &value in &values {
            match value {
                Value::Plain { number, length } => {
                    plain[usize::from(length)] += 1;
                    keeps_zeros |= length > 1 && number < 10u32.pow(u32::from(length) - 1);
                }
                Value::Separated { length, .. } => apart[usize::from(length)] += 1,
                _ => {}
            }
        }
        let filled = values.iter().filter(|&&value| value != Value::Blank).count();
        let (plains, aparts): (usize, usize) = (plain.iter().sum(), apart.iter().sum());
        let separated = aparts > plains;
        // A stray cell or two is a typing slip, not a game.
        let common = |count: usize| count > 0 && (count * 50 > filled) && (count > 1 || filled < 5);
        let mut lengths = (2..10)
            .rev()
            .filter(|&length| common(if separated { apart } else { plain }[length]))
            .collect_vec();
        if !separated {
            // Lost zeros shorten a tenth of the draws. Many more than that are another game.
            let longest = lengths.first().copied();
            let is_game = |length: usize| {
                plain[length] * 3 > plains && (plains >= 40 || keeps_zeros && plain[length] > 1)
            };
            lengths.retain(|&length| Some(length) == longest || is_game(length));
        }
        if (plains + aparts) * 5 < filled
            || lengths.first().is_some_and(|&length| length > Digits::MOST)
        {
            lengths.clear();
        }
        Candidate { field, values, lengths, separated, keeps_zeros }
    }
}

impl Candidate {
    fn holds_digits(&self) -> bool {
        let filled = self.values.iter().filter(|&&value| value != Value::Blank);
        // `07` may be a padded digit, but `007` is a draw.
        let digits = filled
            .clone()
            .filter(|value| matches!(value, Value::Plain { number: ..10, length: ..3 }))
            .count();
        digits > 0 && digits * 5 >= filled.count() * 4
    }

    /// Whether `test` holds in nearly every row where both have a number, and in at least `least`.
    fn mostly(&self, other: &Self, least: usize, test: impl Fn(u32, u32) -> bool) -> bool {
        let number = |value: &Value| match *value {
            Value::Plain { number, .. } | Value::Separated { number, .. } => Some(number),
            _ => None,
        };
        let both =
            self.values.iter().zip(&other.values).filter_map(|(a, b)| number(a).zip(number(b)));
        let (agree, all) =
            both.fold((0, 0), |(agree, all), (a, b)| (agree + usize::from(test(a, b)), all + 1));
        agree >= least && agree * 10 >= all * 9
    }

    /// Whether it holds the sum of `draw`'s digits, or those digits in order.
    fn follows_from(&self, draw: &Self) -> bool {
        let digits = |number: u32| (0..9).map(move |place| number / 10u32.pow(place) % 10);
        let sorted = |number| digits(number).sorted().fold(0, |sorted, digit| sorted * 10 + digit);
        let sums = || self.mostly(draw, 1, |sum, number| sum == digits(number).sum::<u32>());
        let sorts = || self.mostly(draw, 3, |boxed, number| boxed == sorted(number));
        self.field != draw.field
            && ((self.lengths == [2] && sums()) || (sorts() && !self.repeats(draw)))
    }

    fn repeats(&self, other: &Self) -> bool {
        self.mostly(other, 1, |a, b| a == b)
    }
}

/// Keeps those that pass, unless none does, and returns the rest.
fn prefer(found: &mut Vec<Candidate>, test: impl Fn(&Candidate) -> bool) -> Vec<Candidate> {
    let any = found.iter().any(&test);
    found.extract_if(.., |column| any && !test(column)).collect()
}
