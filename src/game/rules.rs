//! A game with its deck made and its rules understood. Every fault in a design is found here.

use std::sync::Arc;

use itertools::Itertools;

use super::check::{Check, Facet};
use super::deck::Deck;
use super::design::{Design, Flaw, HandDesign, MOST_DEALT, Scoring, at};
use super::views::{View, kinds};
use crate::error::{Error, Result, Setting, bail, fault};
use crate::generate::Condition;
use crate::io::show::{counted, grouped, quoted};
use crate::items::ItemWord;
use crate::resolver::{Cost, Resolver};
use crate::rule::Formula;

const MOST_HANDS: usize = 200;
const MOST_POINTS: i64 = 1_000_000;
/// The result of a deal that makes no hand.
const NOTHING: &str = "nothing";
/// Rules with so many tests for each card are understood within a frame.
const QUICK_TESTS: usize = 5000;

/// What a deal comes to, where more is better. It is the total of its points, or else the place of
/// its hand counted from the last, with 0 for nothing.
pub(crate) type Outcome = i64;

/// A question about a deal: has it a subset that passes `when`, whose other cards pass `rest`?
pub(super) struct Probe {
    /// The sizes that the subset may have.
    pub(super) sizes: Vec<usize>,
    pub(super) when: Check,
    pub(super) rest: Option<Check>,
    /// The view that is enough to answer it, and its place among the probes of that view.
    pub(super) view: usize,
    pub(super) slot: usize,
}

/// One of the game's hands, as questions.
pub(super) struct Pattern {
    /// Parts of its rule that have coarser views. Most deals fail one, which is then remembered for
    /// all that look alike: a straight flush needs a flush, which is a question of suits alone.
    pub(super) gates: Vec<Probe>,
    pub(super) whole: Probe,
}

pub(crate) struct Game {
    pub(crate) design: Arc<Design>,
    pub(crate) deck: Deck,
    pub(super) patterns: Vec<Pattern>,
    /// Each view, with its number of probes.
    pub(super) views: Vec<(View, usize)>,
    /// All that its rules see in a card, and the deck as they see it together.
    pub(super) facets: Vec<Facet>,
    pub(super) whole: View,
}

impl Game {
    pub(crate) fn of(design: &Arc<Design>, resolver: &Resolver) -> Result<Arc<Self>> {
        let Design { deck, hands, .. } = &**design;
        let rules =
            hands.iter().flat_map(|it| it.when.iter().map(|it| &it.formula).chain(&it.rest));
        let tests: usize = rules.map(|formula| formula.tests().len()).sum();
        let is_small = tests * deck.ranks.len() * deck.suits.len().max(1) <= QUICK_TESTS;
        let cost = Cost::Short.moment_or(is_small && deck.file.is_none());
        let game = resolver.cached(design.clone(), cost, || {
            Self::new(design.clone(), resolver).map_err(|flaw| flaw.error)
        })?;
        resolver.note(game.deck.notes.clone());
        Ok(game)
    }

    pub(super) fn new(design: Arc<Design>, resolver: &Resolver) -> Result<Self, Flaw> {
        let (deal, hands) = (design.deal, &design.hands);
        if !(1..=MOST_DEALT).contains(&deal) {
            return Err(at("deal")(fault!("a deal has from 1 to {MOST_DEALT} cards, not {deal}")));
        } else if hands.is_empty() {
            return Err(at("hands")(fault!("a game needs at least one hand: add one")));
        } else if hands.len() > MOST_HANDS {
            let error = fault!("a game has a limit of {MOST_HANDS} hands: use fewer");
            return Err(Flaw { hand: Some(MOST_HANDS), key: "name", error });
        }
        let deck = Deck::new(&design, resolver)?;
        if deck.len() < deal {
            let cards = counted(deck.len(), "card");
            return Err(at("deal")(fault!(
                "the deck has only {cards}, and a deal {deal}: deal fewer"
            )));
        }
        let whole = View::new(&[], &deck.copies, deal);
        let (patterns, views, facets) = Default::default();
        let mut game = Self { design: design.clone(), deck, patterns, views, facets, whole };
        for (number, hand) in hands.iter().enumerate() {
            resolver.progress.check().map_err(at("hands"))?;
            let pattern =
                game.pattern(hand, &hands[..number]).map_err(|Flaw { key, error, .. }| Flaw {
                    hand: Some(number),
                    key,
                    error: fault!("in {}, {error}", quoted(&hand.name)),
                })?;
            game.patterns.push(pattern);
        }
        game.facets = std::mem::take(&mut game.facets).into_iter().unique().collect();
        game.whole = View::new(&game.facets, &game.deck.copies, deal);
        Ok(game)
    }

    fn check_name(&self, name: &str, above: &[HandDesign]) -> Result<()> {
        let names = above.iter().map(|hand| hand.name.as_str()).chain([NOTHING]);
        if name.trim().is_empty() {
            bail!("the name is empty: give the hand one");
        } else if !self.is_total() && { names }.any(|other| other.eq_ignore_ascii_case(name)) {
            bail!("another result has that name: rename it, or join the two rules with or");
        }
        Ok(())
    }

    /// What a rule means for subsets of at most so many cards.
    fn condition(&self, rule: &Formula<ItemWord>, least: usize, most: usize) -> Result<Condition> {
        let Deck { items, also_low, .. } = &self.deck;
        match items.meaning(rule, least..=most, also_low) {
            Ok(rule) => Ok(rule.0),
            Err(Error::Unsettled(text, Setting::Values)) => {
                let test = text.split_once(": ").map_or("", |text| text.0);
                match self.design.deck.file {
                    None => bail!(
                        "{test}: not every rank is a number: give the deck values, one for each rank, and name no column"
                    ),
                    Some(_) => bail!(
                        "{test}: the cards have no values: name a column of numbers, as in sum=15:cost"
                    ),
                }
            }
            Err(error) => Err(error),
        }
    }

    /// A rule about any subset of a deal.
    pub(super) fn check(&self, rule: &Formula<ItemWord>) -> Result<Check> {
        Check::new(self.condition(rule, 1, self.design.deal)?, self.deck.joker())
    }

    /// Says why a rule cannot apply to the subsets of a deal, if it cannot.
    pub(crate) fn check_rule(&self, rule: &Formula<ItemWord>) -> Result<()> {
        self.check(rule).map(drop)
    }

    fn pattern(&mut self, hand: &HandDesign, above: &[HandDesign]) -> Result<Pattern, Flaw> {
        self.check_name(&hand.name, above).map_err(at("name"))?;
        let fault = match hand.points {
            None if self.is_total() => {
                Some(fault!("there are no points, which a total needs: give some"))
            }
            Some(points) if !(-MOST_POINTS..=MOST_POINTS).contains(&points) => {
                Some(fault!("the points are over the limit of {}: use fewer", grouped(MOST_POINTS)))
            }
            _ => None,
        };
        fault.map_or(Ok(()), Err).map_err(at("points"))?;
        let sizes = hand.sizes(self.design.deal).map_err(at("cards"))?;
        let (least, most, cards) = (sizes[0], sizes[sizes.len() - 1], self.deck.joker());
        let part = |(part, wanted): (Condition, bool)| {
            Check::new(if wanted { part } else { Condition::Not(part.into()) }, cards)
        };
        let parts = |rule| {
            self.condition(&rule, least, most)?.demands(true).into_iter().map(part).collect()
        };
        let parts: Vec<Check> = hand.formula().map_or(Ok(Vec::new()), parts).map_err(at("when"))?;
        let rest =
            hand.rest.as_ref().map(|rule| self.check(rule)).transpose().map_err(at("rest"))?;

        let whole = self.probe(&sizes, Check::All(parts.clone()), rest);
        let seen = |part: Check| (kinds(part.facets().iter(), cards), part);
        let groups = parts.into_iter().map(seen).sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
        let mut gates = Vec::new();
        for group in groups.chunk_by(|a, b| a.0 == b.0) {
            if group[0].0 != self.views[whole.view].0.kinds {
                let parts = group.iter().map(|part| part.1.clone()).collect();
                gates.push(self.probe(&sizes, Check::All(parts), None));
            }
        }
        gates.sort_by_key(|gate| self.views[gate.view].0.firsts.len());
        Ok(Pattern { gates, whole })
    }

    fn probe(&mut self, sizes: &[usize], when: Check, rest: Option<Check>) -> Probe {
        let facets = [&when].into_iter().chain(&rest).flat_map(Check::facets).collect_vec();
        let seen = View::new(&facets, &self.deck.copies, self.design.deal);
        self.facets.extend(facets);
        let view = self.views.iter().position(|known| known.0 == seen).unwrap_or(self.views.len());
        self.views.extend((view == self.views.len()).then_some((seen, 0)));
        self.views[view].1 += 1;
        Probe { sizes: sizes.to_vec(), when, rest, view, slot: self.views[view].1 - 1 }
    }

    pub(crate) fn is_total(&self) -> bool {
        self.design.score == Scoring::Total
    }

    /// Whether every outcome is worth some number of points.
    pub(crate) fn has_points(&self) -> bool {
        self.design.hands.iter().any(|hand| hand.points.is_some())
    }

    /// The outcome of a deal whose best hand is the one at this place in the list.
    pub(crate) fn outcome_of(&self, hand: usize) -> Outcome {
        (self.patterns.len() - hand) as Outcome
    }

    fn hand_of(&self, outcome: Outcome) -> Option<&HandDesign> {
        self.design.hands.get(self.patterns.len() - outcome as usize)
    }

    pub(crate) fn name_of(&self, outcome: Outcome) -> String {
        match self.is_total() {
            true => outcome.to_string(),
            false => self.hand_of(outcome).map_or(NOTHING, |hand| &hand.name).to_owned(),
        }
    }

    pub(super) fn points_of(&self, outcome: Outcome) -> i64 {
        match self.is_total() {
            true => outcome,
            false => self.hand_of(outcome).and_then(|hand| hand.points).unwrap_or(0),
        }
    }

    /// Reads at most a deal's worth of cards.
    pub(crate) fn parse_cards(&self, text: &str) -> Result<Vec<usize>> {
        match self.deck.parse(text)? {
            cards if cards.len() <= self.design.deal => Ok(cards),
            cards => bail!("{}, not {}", self.takes(), cards.len()),
        }
    }

    /// `this game deals 5 cards`.
    pub(crate) fn takes(&self) -> String {
        format!("this game deals {}", counted(self.design.deal, "card"))
    }
}
