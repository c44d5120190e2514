//! Packs silhouettes on a card. The symbols start small and swell like bubbles, pushing and turning
//! each other, while the pressure in them is let down until they only just touch. The unit of
//! length is the distance from the card's middle to its margin.

use std::f32::consts::{PI, TAU};

use itertools::Itertools;

use super::silhouette::{Point, Silhouette, between, length};
use crate::dobble::design::{CardShape, Design, HEXAGON, Ink};
use crate::dobble::symbols::FaceId;
use crate::error::{Result, fault};
use crate::progress::Progress;
use crate::random::Random;

/// The least white between two symbols on a card of eight. Words need more, or they read as one.
const GAP: f32 = 0.028;
const WORD_GAP: f32 = 0.055;
/// Level black words have neither colour nor slant to tell them apart.
const PLAIN_WORD_GAP: f32 = 0.11;
/// Between two words the gap grows with the smaller one's letters, to this many ems. That is well
/// over the 0.35 of a space, and over the gap between the lines of one name.
const WORD_GAP_EMS: f32 = 0.8;
/// A word of one or two letters is so large that the gap must stop growing.
const WIDEST_WORD_GAP: f32 = 0.2;
const STEPS: usize = 420;
/// The smallest symbol of a card is meant to be this share of the largest, across.
const SMALL: f32 = 0.48;

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) at: Point,
    /// In radians.
    pub(super) turn: f32,
    pub(super) radius: f32,
}

/// A pull on a symbol's x, y, turn, and the logarithm of its radius.
type Force = [f32; 4];

/// One card's order of sizes and its seed. They are fixed ahead, so that a card comes out the same
/// whether it is packed alone or with the whole deck.
pub(super) struct CardPlan {
    /// The largest first.
    pub(super) faces: Vec<FaceId>,
    pub(super) seed: u64,
}

pub(super) fn plan_deck(cards: &[Vec<FaceId>], seed: u64) -> Vec<CardPlan> {
    let mut random = Random::new(seed);
    let symbols = cards.iter().flatten().map(|face| face.symbol + 1).max().unwrap_or(0);
    // Each symbol has a number from 0 to 1 that decides its size. It advances by the golden ratio
    // from card to card, so that the symbol is soon seen both large and small.
    let mut places = (0..symbols).map(|_| unit(&mut random)).collect_vec();
    let plan = |card: &Vec<FaceId>| {
        card.iter().for_each(|face| places[face.symbol] = (places[face.symbol] + 0.618).fract());
        let faces =
            card.iter().copied().sorted_by(|a, b| places[a.symbol].total_cmp(&places[b.symbol]));
        CardPlan { faces: faces.collect(), seed: random.below(1 << 31) as u64 }
    };
    cards.iter().map(plan).collect()
}

/// Packs one card.
pub(super) struct Packer<'a> {
    /// In the order of the card's plan.
    pub(super) silhouettes: Vec<&'a Silhouette>,
    pub(super) design: &'a Design,
}

pub(super) fn turned([x, y]: Point, (sin, cos): (f32, f32)) -> Point {
    [x * cos - y * sin, x * sin + y * cos]
}

fn unit(random: &mut Random) -> f32 {
    random.below(1 << 20) as f32 / (1 << 20) as f32
}

/// Adds a push on the point `at` of a symbol.
fn push(force: &mut Force, symbol: &Placed, at: Point, [x, y]: Point) {
    let arm = [at[0] - symbol.at[0], at[1] - symbol.at[1]];
    *force = [
        force[0] + x,
        force[1] + y,
        force[2] + arm[0] * y - arm[1] * x,
        force[3] + arm[0] * x + arm[1] * y,
    ];
}

impl<'a> Packer<'a> {
    /// The share of the whole card that is inked.
    pub(super) fn coverage(&self, card: &[Placed]) -> f32 {
        let inks = card.iter().zip(&self.silhouettes);
        let ink: f32 = inks.map(|(placed, shape)| shape.ink * placed.radius.powi(2)).sum();
        ink * (self.design.reach() / self.design.inradius()).powi(2) / self.area()
    }

    fn area(&self) -> f32 {
        match self.design.shape {
            CardShape::Round => PI,
            CardShape::Square => 4.0,
            CardShape::Hexagon => 4.0 * HEXAGON,
        }
    }

    /// How large the symbols are, beside those on a card of eight.
    fn roominess(&self) -> f32 {
        (8.0 / self.silhouettes.len() as f32).sqrt()
    }

    /// The best of a few tries, with the symbols in the order of their silhouettes.
    pub(super) fn pack(&self, seed: u64, progress: &Progress) -> Result<Vec<Placed>> {
        let (mut random, count) = (Random::new(seed), self.silhouettes.len());
        let tries = if count <= 12 { 3 } else { 1 };
        let least = self.design.least(count) / self.design.reach() / 2.0;
        let has_words = self.silhouettes.iter().any(|shape| shape.em.is_some());
        let gap = match (has_words, self.design.upright && self.design.ink == Ink::Black) {
            (false, _) => GAP,
            (true, false) => WORD_GAP,
            (true, true) => PLAIN_WORD_GAP,
        } * self.roominess().min(1.0);
        let sound = (0..40)
            .take_while(|_| progress.check().is_ok())
            .filter_map(|_| self.part(self.swell(least, gap, &mut random), least, gap));
        let best = sound.take(tries).max_by(|a, b| self.coverage(a).total_cmp(&self.coverage(b)));
        progress.check()?;
        best.ok_or_else(|| {
            fault!(Seed => "the symbols do not fit on a card: use fewer on each, or lay them out anew")
        })
    }

    fn swell(&self, least: f32, gap: f32, random: &mut Random) -> Vec<Placed> {
        let (count, mut sizes, mut areas) = (self.silhouettes.len(), Vec::new(), Vec::new());
        for (at, shape) in self.silhouettes.iter().enumerate() {
            let share_of_largest = SMALL.powf(at as f32 / (count - 1).max(1) as f32);
            // A thin shape is made longer than a round one, so that it does not look lost.
            let size = share_of_largest * shape.area.max(0.3).powf(-0.4);
            sizes.push(size);
            areas.push(shape.area.max(0.3) * size * size);
        }
        let total: f32 = areas.iter().sum();
        let zoom = (0.6 * self.area() / total).sqrt();

        let mut seats = (0..count).collect_vec();
        random.shuffle(&mut seats);
        let start = unit(random) * TAU;
        let freedom = if self.design.upright { 0.0 } else { 1.0 };
        let seat = |(size, seat): (&f32, usize)| {
            // The symbols start on a sunflower spiral, which spreads them evenly.
            let out = 0.85 * ((seat as f32 + 0.4) / count as f32).sqrt();
            let at = turned([out, 0.0], (start + seat as f32 * 2.399_963).sin_cos());
            Placed { at, turn: freedom * unit(random) * TAU, radius: least.min(0.3 * zoom * size) }
        };
        let mut card = sizes.iter().zip(seats).map(seat).collect_vec();

        // Each step follows the recent mean of the forces, scaled by their recent size (Adam).
        let (mut means, mut squares) = (vec![[0.0f32; 4]; count], vec![[0.0f32; 4]; count]);
        for step in 0..STEPS {
            let late = step as f32 / STEPS as f32;
            let (pressure, stride) =
                (0.6 * 0.02f32.powf(late * late), 0.03 * 0.03f32.powf(late * late));
            let mut forces = self.forces(&card, gap * 1.25);
            for (at, placed) in card.iter_mut().enumerate() {
                let overgrown = (placed.radius / (zoom * sizes[at])).ln();
                forces[at][3] += pressure * zoom * areas[at] / total * (-4.0 * overgrown).exp();
                let moves: Force = std::array::from_fn(|axis| {
                    let (mean, square) = (&mut means[at][axis], &mut squares[at][axis]);
                    *mean += 0.2 * (forces[at][axis] - *mean);
                    *square += 0.04 * (forces[at][axis].powi(2) - *square);
                    stride * *mean / (square.sqrt() + 1e-9)
                });
                placed.at =
                    [placed.at[0] + moves[0] * zoom * 2.0, placed.at[1] + moves[1] * zoom * 2.0];
                placed.turn += freedom * 3.0 * moves[2];
                placed.radius =
                    (placed.radius * moves[3].exp()).max(least * 1.1 * (late * 3.0).min(1.0));
            }
        }
        card
    }

    fn forces(&self, card: &[Placed], gap: f32) -> Vec<Force> {
        let mut forces = vec![[0.0; 4]; card.len()];
        self.contacts(card, gap, false, |one, other, at, depth, [x, y]| {
            push(&mut forces[one], &card[one], at, [x * depth, y * depth]);
            if let Some(other) = other {
                push(&mut forces[other], &card[other], at, [-x * depth, -y * depth]);
            }
        });
        forces
    }

    /// The white that keeps two words from reading as one. It is 0 unless both are words.
    fn word_gap(&self, card: &[Placed], one: usize, other: usize) -> f32 {
        let em = |at: usize| self.silhouettes[at].em.unwrap_or(0.0) * card[at].radius;
        (WORD_GAP_EMS * em(one).min(em(other))).min(WIDEST_WORD_GAP * self.roominess())
    }

    /// Visits each outline point that is nearer than `gap` to another symbol, or is in the margin:
    /// its symbol, the other if any, the place, the depth, and the way out.
    fn contacts(
        &self,
        card: &[Placed],
        gap: f32,
        exact: bool,
        mut visit: impl FnMut(usize, Option<usize>, Point, f32, Point),
    ) {
        let angles = card.iter().map(|placed| placed.turn.sin_cos()).collect_vec();
        let mut points = Vec::new();
        for (one, placed) in card.iter().enumerate() {
            let shape = self.silhouettes[one];
            let on_card = |&point: &Point| {
                let [x, y] = turned(point, angles[one]);
                [placed.at[0] + x * placed.radius, placed.at[1] + y * placed.radius]
            };
            points.clear();
            points.extend(if exact { &shape.outline } else { &shape.coarse }.iter().map(on_card));
            let doubt = shape.doubt() * placed.radius;
            let rim = 1.0 - doubt - if exact { 0.002 } else { 0.4 * gap };
            for &[x, y] in &points {
                let (out, way) = match self.design.shape {
                    CardShape::Round => (length([x, y]), [-x, -y]),
                    CardShape::Square if x.abs() > y.abs() => (x.abs(), [-x, 0.0]),
                    CardShape::Square => (y.abs(), [0.0, -y]),
                    CardShape::Hexagon => match 0.5 * x.abs() + HEXAGON * y.abs() {
                        out if out > x.abs() => {
                            (out, [-(0.5 * out).copysign(x), -(HEXAGON * out).copysign(y)])
                        }
                        _ => (x.abs(), [-x, 0.0]),
                    },
                };
                if out > rim {
                    visit(one, None, [x, y], (out - rim) * 2.0, way.map(|part| part / out));
                }
            }
            for (other, near) in card.iter().enumerate().filter(|&(other, _)| other != one) {
                let gap = gap.max(self.word_gap(card, one, other) * if exact { 1.0 } else { 1.1 });
                let (reach, (sin, cos)) = (near.radius + gap + doubt, angles[other]);
                if between(near.at, placed.at) > reach + placed.radius {
                    continue;
                }
                for &point in &points {
                    let arm = [point[0] - near.at[0], point[1] - near.at[1]];
                    if arm[0] * arm[0] + arm[1] * arm[1] < reach * reach {
                        let (distance, slope) = self.silhouettes[other]
                            .distance(turned(arm, (-sin / near.radius, cos / near.radius)));
                        let depth = gap + doubt - distance * near.radius;
                        if depth > 0.0 {
                            visit(one, Some(other), point, depth, turned(slope, (sin, cos)));
                        }
                    }
                }
            }
        }
    }

    /// Shrinks symbols until every point of every outline is clear. None if one gets too small.
    fn part(&self, mut card: Vec<Placed>, least: f32, gap: f32) -> Option<Vec<Placed>> {
        for _ in 0..60 {
            let mut touching = vec![false; card.len()];
            self.contacts(&card, gap, true, |one, other, _, _, _| {
                let larger = other.filter(|&other| card[other].radius > card[one].radius);
                touching[larger.unwrap_or(one)] = true;
            });
            if !touching.contains(&true) {
                return card.iter().all(|placed| placed.radius >= least).then_some(card);
            }
            for at in touching.into_iter().positions(|is_touching| is_touching) {
                card[at].radius *= 0.992;
            }
        }
        None
    }
}
