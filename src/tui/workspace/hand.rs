//! The value behind the Hand pane, and the lists that follow from it.

use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::cards::games::{GameId, GameRef};
use crate::cards::{Card, DECK, Hand};
use crate::error::{Result, bail};
use crate::query::cards::{CardsSpec, Question, SubsetOptions};
use crate::query::items::{ItemSet, ItemsSpec, RuleSpec};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

/// What is listed beside the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HandView {
    Subsets,
    Score,
    Keep,
    Odds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HandState {
    pub(crate) game: GameId,
    pub(crate) crib: bool,
    pub(crate) cards: Hand,
    /// The cards of a whole hand, of which some may still be to pick.
    pub(crate) size: usize,
    /// The size that was last asked for. A longer typed hand overrides it only for a while.
    pub(crate) usual_size: usize,
    /// None for the view that suits the game and the size.
    pub(crate) view: Option<HandView>,
    pub(crate) subsets: SubsetOptions,
    pub(crate) subset_rules: Vec<RuleSpec>,
    pub(crate) order: Order,
    pub(crate) place: HandPlace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandPlace {
    /// The card under the grid's cursor.
    pub(crate) pointed: Card,
    /// In the list beside the hand, and in the list of all hands.
    pub(crate) list: Place,
    pub(crate) hands: Place,
    /// The rule that the cursor is on, unless it is in the list.
    #[serde(default)]
    pub(crate) rule: Option<usize>,
}

/// Where subsets of every size count, most of them score nothing.
pub(crate) fn usual_subsets(game: GameId) -> SubsetOptions {
    let size = game.usual_rules().subset_size();
    SubsetOptions { size, sorted: false, only_scoring: size.is_none() }
}

impl Default for HandState {
    fn default() -> Self {
        let (game, cards) = (GameId::default(), Hand::parse("As Ks Qs 7h 7d").unwrap_or_default());
        Self {
            game,
            crib: false,
            size: cards.len(),
            usual_size: cards.len(),
            view: None,
            subsets: usual_subsets(game),
            subset_rules: Vec::new(),
            order: Order::default(),
            place: HandPlace {
                pointed: cards[0],
                list: Place::default(),
                hands: Place::default(),
                rule: None,
            },
            cards,
        }
    }
}

impl HandState {
    pub(super) fn of(spec: CardsSpec, order: Order, list: Place) -> Self {
        let CardsSpec { game, crib, hand: cards, question, rules: subset_rules } = spec;
        let (view, size, subsets) = match question {
            Question::Subsets(subsets) => (HandView::Subsets, cards.len().max(1), subsets),
            Question::Score => (HandView::Score, cards.len(), usual_subsets(game)),
            Question::Keep => (HandView::Keep, cards.len(), usual_subsets(game)),
            Question::Odds(size) => (HandView::Odds, size, usual_subsets(game)),
        };
        let place = HandPlace { list, ..Self::default().place };
        Self {
            game,
            crib,
            cards,
            size,
            usual_size: size,
            view: Some(view),
            subsets,
            subset_rules,
            order,
            place,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let sizes = self.cards.len().max(1)..=DECK;
        if !sizes.contains(&self.size) || !(1..=DECK).contains(&self.usual_size) {
            bail!("the hand's size must be from {} to {DECK}", sizes.start());
        }
        self.game.rules(self.crib).map(drop)
    }

    pub(crate) fn rules(&self) -> GameRef {
        self.game.rules(self.crib).unwrap_or(self.game.usual_rules())
    }

    pub(crate) fn view(&self) -> HandView {
        let advises = self.rules().advises_on(self.size);
        self.view.unwrap_or(if advises { HandView::Keep } else { HandView::Subsets })
    }

    pub(crate) fn to_pick(&self) -> usize {
        self.size - self.cards.len()
    }

    /// The options in force. Subsets are sorted, sifted or of every size only while they can all
    /// be scored.
    pub(crate) fn subsets(&self) -> SubsetOptions {
        let mut options = self.subsets;
        if options.scorable(self.cards.len()).is_none() {
            options.size.get_or_insert(3);
        }
        match options.scorable(self.cards.len()) {
            Some(_) => options,
            None => SubsetOptions { size: options.size, sorted: false, only_scoring: false },
        }
    }

    /// A rule about a card waits while that card is not in the hand.
    pub(crate) fn applies(&self, rule: &RuleSpec) -> bool {
        rule.on && self.subsets().check_rule(&self.cards, &rule.rule).is_ok()
    }

    /// The rows of a view, unless it has none for this hand. The odds of a whole hand are those
    /// of all hands, to compare it with.
    pub(crate) fn list(&self, view: HandView, order: Order) -> Option<ListSpec> {
        let question = match view {
            HandView::Subsets => Question::Subsets(self.subsets()),
            HandView::Score => Question::Score,
            HandView::Keep => Question::Keep,
            HandView::Odds => Question::Odds(self.size),
        };
        let is_held = view != HandView::Odds || self.to_pick() > 0;
        let hand = if is_held { self.cards.clone() } else { Hand::default() };
        let rules =
            self.subset_rules.iter().filter(|rule| view == HandView::Subsets && self.applies(rule));
        let spec = CardsSpec {
            game: self.game,
            crib: self.crib,
            hand,
            question,
            rules: rules.cloned().collect(),
        };
        spec.check().ok().map(|_| ListSpec { spec: Spec::Cards(spec), order })
    }

    /// Every hand of this size.
    pub(crate) fn all_hands(&self) -> ListSpec {
        ListSpec {
            spec: Spec::Items(ItemsSpec::choose(self.size, ItemSet::Deck)),
            order: Order::default(),
        }
    }
}
