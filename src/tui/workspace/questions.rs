//! The lists that follow from the value behind the Hand pane.

use super::hand::{HandState, HandView};
use crate::cards::{Deal, Hand};
use crate::error::Result;
use crate::items::{ItemRule, ItemSet, ItemsSpec};
use crate::query::cards::{CardsSpec, Question, SubsetOptions};
use crate::query::order::Order;
use crate::query::{ListSpec, Spec};

impl HandState {
    /// The options in force. Sorting, hiding subsets that score nothing, and listing every size
    /// apply only while all the subsets can be scored.
    pub(crate) fn subsets(&self) -> SubsetOptions {
        if self.own.is_on {
            return SubsetOptions { size: self.own.subset_size(), ..self.subsets };
        }
        let (mut options, cards) = (self.subsets, self.own_deal().cards().len());
        if options.scorable(cards).is_none() {
            options.size.get_or_insert(3);
        }
        match options.scorable(cards) {
            Some(_) => options,
            None => SubsetOptions { size: options.size, sorted: false, only_scoring: false },
        }
    }

    /// Says why a rule cannot apply to the subsets, if it cannot.
    pub(crate) fn check_rule(&self, rule: &ItemRule) -> Result<()> {
        self.subsets().check_rule(&self.own_deal().cards(), &rule.formula)
    }

    /// Whether a rule is in force. A rule about a card is not while that card is out of the hand.
    pub(crate) fn applies(&self, rule: &ItemRule) -> bool {
        rule.on && self.check_rule(rule).is_ok()
    }

    /// What a view asks, or why it has no answer for these cards. The odds of a whole hand are
    /// those of all hands, to compare it with.
    pub(crate) fn spec(&self, view: HandView) -> Result<CardsSpec> {
        let (own, game) = (self.own_deal(), self.rules());
        let (question, deal) = match view {
            HandView::Subsets => (Question::Subsets(self.subsets()), own),
            HandView::Score => (Question::Score, own),
            HandView::Keep => (Question::Keep, own),
            HandView::Return => (Question::Return, Deal::default()),
            HandView::Equity => (Question::Equity(self.method), self.deal.clone()),
            HandView::NextCard => (Question::NextCard(self.method), self.deal.clone()),
            HandView::Odds | HandView::Design => {
                // In a showdown, `size` counts only if a command asked for the odds of that size.
                let is_given = game.sizes().contains(&self.size) && self.size > self.cards.len();
                let has_size = self.showdown().is_none() || is_given;
                let size = if has_size { self.size } else { game.usual_size() };
                let is_whole = own.cards().len() >= size;
                (Question::Odds(size), if is_whole { game.deal(&Hand::default()) } else { own })
            }
        };
        let rules =
            self.subset_rules.iter().filter(|rule| view == HandView::Subsets && self.applies(rule));
        let game = self.game_for(question.topic());
        let spec = CardsSpec { game, deal, question, rules: rules.cloned().collect() };
        spec.check().map(|()| spec)
    }

    /// The rows of a view, unless it has none for these cards.
    pub(crate) fn list(&self, view: HandView, order: Order) -> Option<ListSpec> {
        self.spec(view).ok().map(|spec| ListSpec { spec: Spec::Cards(spec), order })
    }

    /// Every hand of this size.
    pub(crate) fn all_hands(&self) -> ListSpec {
        let spec = Spec::Items(ItemsSpec::choose(self.size, ItemSet::Deck));
        ListSpec { spec, order: Order::default() }
    }
}
