//! How often digits, pairs, sums and boxes have fallen, beside what chance alone would give.

use std::sync::Arc;

use itertools::Itertools;

use super::boxes::Boxes;
use super::fairness::{ChiSquared, Fairness};
use super::history::History;
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Chart as "chart" {
        Digits = "digits": "How often each digit fell in each position",
        Pairs = "pairs": "How often each pair fell, such as the front two digits",
        Sums = "sums": "How often the digits added up to each sum",
        Boxes = "boxes": "How often each box fell, in any order",
    }
}

impl Chart {
    /// What a row stands for, and what its count is called.
    pub(crate) fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Digits => ["digit", "draws"],
            Self::Pairs => ["pair", "hits"],
            Self::Sums => ["sum", "hits"],
            Self::Boxes => ["box", "hits"],
        }
    }
}

/// One digit, pair, sum, box or ball.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frequency {
    pub(crate) label: String,
    /// For a digit or a pair, how often it fell in each place.
    pub(crate) in_place: Vec<usize>,
    /// For a digit, how many draws held it. For the others, how often it fell.
    pub(crate) count: usize,
    pub(crate) expected: f64,
    /// How many draws have passed since it last fell, if it ever has.
    pub(crate) skip: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Frequencies {
    pub(crate) chart: Chart,
    pub(crate) history: Arc<History>,
    /// The names of the places, if the chart has any.
    pub(crate) places: Vec<String>,
    pub(crate) expected_in_place: f64,
    pub(crate) rows: Vec<Frequency>,
    pub(crate) fairness: Fairness,
}

impl Frequencies {
    pub(crate) fn of(chart: Chart, history: Arc<History>) -> Self {
        let (digits, boxes) = (history.digits, Boxes::of(history.digits));
        let strides = digits.strides().collect_vec();
        let digit = |number: usize, position: usize| number / strides[position] % 10;
        // Each row's label, and how many numbers give it.
        let ways: Vec<(String, usize)> = match chart {
            Chart::Digits => {
                (0..10).map(|digit| (digit.to_string(), digits.space() / 10)).collect()
            }
            Chart::Pairs => (0..100).map(|at| (format!("{at:02}"), digits.space() / 100)).collect(),
            Chart::Sums => {
                let mut ways = vec![0; digits.get() * 9 + 1];
                boxes.forms.iter().for_each(|form| ways[form.sum()] += form.ways());
                (0..).map(|sum: usize| sum.to_string()).zip(ways).collect()
            }
            Chart::Boxes => {
                boxes.forms.iter().map(|form| (digits.format(form.number()), form.ways())).collect()
            }
        };
        let pairs = pair_places(digits.get());
        let sums = boxes.forms.iter().map(|form| form.sum()).collect_vec();
        let row_of = |number, place: usize| match chart {
            Chart::Digits => digit(number, place),
            Chart::Pairs => digit(number, pairs[place].1) * 10 + digit(number, pairs[place].2),
            Chart::Sums => sums[boxes.index(number)],
            Chart::Boxes => boxes.index(number),
        };
        let places = match chart {
            Chart::Digits => (1..=digits.get()).map(|at| format!("position{at}")).collect(),
            Chart::Pairs => pairs.iter().map(|pair| pair.0.to_owned()).collect(),
            Chart::Sums | Chart::Boxes => Vec::new(),
        };

        let looks = places.len().max(1);
        let mut rows =
            vec![Frequency { in_place: vec![0; looks], ..Frequency::default() }; ways.len()];
        let (mut numbers, mut holding) = (0, 0.0);
        for (skip, draw) in (0..history.draws()).rev().zip(history.each_draw()) {
            numbers += draw.len();
            holding += 1.0 - 0.9f64.powi((draw.len() * looks) as i32);
            for number in draw {
                for place in 0..looks {
                    let row = &mut rows[row_of(number, place)];
                    row.in_place[place] += 1;
                    row.count += usize::from(chart != Chart::Digits || row.skip != Some(skip));
                    row.skip = Some(skip);
                }
            }
        }
        let expected = |ways: usize| (numbers * ways) as f64 / digits.space() as f64;
        let test = |place: usize| {
            let counts = rows.iter().map(|row| row.in_place[place]);
            ChiSquared::of(counts.zip(ways.iter().map(|ways| expected(ways.1))))
        };
        let p_value = match chart {
            // Pairs overlap, so each place is tested alone. The lowest p-value is multiplied by the
            // number of tests (Bonferroni).
            Chart::Pairs => {
                (0..looks).map(|at| test(at).p_value() * looks as f64).fold(1.0, f64::min)
            }
            _ => (0..looks).map(test).fold(ChiSquared::default(), ChiSquared::and).p_value(),
        };
        let expected_in_place = expected(ways[0].1);
        for (row, (label, ways)) in rows.iter_mut().zip(ways) {
            row.in_place.truncate(places.len());
            row.expected = if chart == Chart::Digits { holding } else { expected(ways * looks) };
            row.label = label;
        }
        let fairness = Fairness { numbers, p_value };
        Self { chart, history, places, expected_in_place, rows, fairness }
    }

    /// `front 1, split 0, back 2 (expected 0.60 each)`, or the like for a digit.
    pub(crate) fn in_places(&self, row: &Frequency) -> String {
        let named = self.places.iter().zip(&row.in_place);
        let counts = match self.chart {
            Chart::Digits => format!("by position {}", row.in_place.iter().format(" ")),
            _ => named.map(|(name, count)| format!("{name} {count}")).join(", "),
        };
        format!("{counts} (expected {} each)", expected_text(self.expected_in_place))
    }
}

/// The name and the two positions of each pair that players follow.
fn pair_places(digits: usize) -> Vec<(&'static str, usize, usize)> {
    let (front, back) = (("front", 0, 1), ("back", digits - 2, digits - 1));
    match digits {
        2 => vec![front],
        3 => vec![front, ("split", 0, 2), back],
        4 => vec![front, ("middle", 1, 2), back],
        _ => vec![front, back],
    }
}

/// An expected count, with at least two significant digits.
pub(crate) fn expected_text(expected: f64) -> String {
    let decimals = (1..9).find(|&places| expected * 10f64.powi(places) >= 9.95).unwrap_or(9);
    format!("{expected:.*}", decimals as usize)
}
