//! The value behind the Hand pane.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::own_game::{OwnGame, OwnPlace};
use super::place::{FormPlace, Place};
use crate::cards::equity::{Method, Showdown};
use crate::cards::games::{GameId, GameRef, Switch, Topic};
use crate::cards::{Card, DECK, Deal, GameSpec, Hand, Holding, Pays, Switches};
use crate::error::{Result, bail};
use crate::items::ItemRule;
use crate::named::named_enum;
use crate::query::cards::{CardsSpec, Question, SubsetOptions};
use crate::query::game::{DesignQuestion, DesignSpec};
use crate::query::order::Order;

named_enum! {
    /// What is listed beside the hand.
    pub(crate) enum HandView as "list" {
        Subsets = "subsets": "Every combination of some of the cards, with its score",
        Score = "score": "The result, and what earns it",
        Keep = "keep": "Advice on what to hold, throw or discard",
        Odds = "odds": "The chance or probability of each result, from only your cards and the board",
        Return = "return": "What a video-poker machine pays back",
        Equity = "equity": "How often each player wins and ties",
        NextCard = "next-card": "The outs: what each next card does for you",
        Design = "design": "Change the game's deck, deal and hands, beside its odds",
    }
}

/// The Hand pane's choices. A game's options are kept while another game is played, in case the
/// person goes back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HandState {
    pub(crate) game: GameId,
    pub(crate) switches: Switches,
    pub(crate) pays: Option<Pays>,
    /// The hand, in a game without a showdown.
    pub(crate) cards: Hand,
    /// The number of cards in a whole hand. Some may not have been picked yet.
    pub(crate) size: usize,
    /// The size that was last asked for. A longer typed hand overrides it only for a while.
    pub(crate) usual_size: usize,
    /// The cards, in a game with a showdown.
    pub(crate) deal: Deal,
    pub(crate) method: Method,
    /// None for the view that suits the game and the size.
    pub(crate) view: Option<HandView>,
    pub(crate) subsets: SubsetOptions,
    pub(crate) subset_rules: Vec<ItemRule>,
    pub(crate) order: Order,
    /// While this is on, it takes the place of `game` and its cards.
    pub(crate) own: OwnGame,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HandPlace {
    /// The card under the grid's cursor.
    pub(crate) pointed: Card,
    /// In the list beside the hand, and in the list of all hands.
    pub(crate) list: Place,
    pub(crate) hands: Place,
    pub(crate) form: FormPlace,
    /// In a showdown: the row that is being filled, and the cursor in the grid of a range.
    pub(crate) seat: usize,
    pub(crate) square: (u8, u8),
    /// Whether the list's cursor goes to the best row when the list comes.
    pub(crate) seeks_best: bool,
    pub(crate) own: OwnPlace,
}

/// A row of a showdown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DealRow {
    Player(usize),
    Board,
    Dead,
}

/// A game's default options for subsets. If it scores every size, most subsets score nothing, and
/// those are hidden.
pub(crate) fn usual_subsets(game: GameId) -> SubsetOptions {
    let size = game.usual_rules().subset_size();
    SubsetOptions { size, sorted: false, only_scoring: size.is_none() }
}

impl Default for HandState {
    fn default() -> Self {
        let (game, cards) = (GameId::default(), Hand::parse("As Ks Qs 7h 7d").unwrap_or_default());
        Self {
            game,
            switches: Switches::default(),
            pays: None,
            deal: Deal::default(),
            method: Method::default(),
            size: cards.len(),
            usual_size: cards.len(),
            view: None,
            subsets: usual_subsets(game),
            subset_rules: Vec::new(),
            order: Order::default(),
            own: OwnGame::default(),
            cards,
        }
    }
}

impl Default for HandPlace {
    fn default() -> Self {
        let (list, hands, seat, square, seeks_best, own) = Default::default();
        let form = FormPlace::on("deck");
        Self {
            pointed: HandState::default().cards[0],
            list,
            hands,
            form,
            seat,
            square,
            seeks_best,
            own,
        }
    }
}

impl HandState {
    pub(super) fn of(spec: CardsSpec, order: Order, list: Place) -> (Self, HandPlace) {
        let CardsSpec { game, mut deal, question, rules } = spec;
        let GameSpec { id: game, switches, pays } = game;
        let is_whole = list == Place::default() && order.is_natural();
        let cards = if question == Question::Return { Self::default().cards } else { deal.cards() };
        let (view, size) = match question {
            Question::Subsets(_) => (Some(HandView::Subsets), cards.len().max(1)),
            Question::Score => (Some(HandView::Score), cards.len()),
            Question::Keep => (Some(HandView::Keep), cards.len()),
            Question::Return => (Some(HandView::Return), cards.len()),
            Question::Odds(size) => (Some(HandView::Odds), size),
            // The bars already show the equity, so the list can be the default view for the board.
            Question::Equity(_) => {
                (Some(HandView::Equity).filter(|_| !is_whole), cards.len().max(1))
            }
            Question::NextCard(_) => (None, cards.len()),
        };
        let subsets =
            if let Question::Subsets(given) = question { given } else { usual_subsets(game) };
        let seat = deal.players.iter().position(|player| player.range().is_some()).unwrap_or(0);
        match game.usual_rules().showdown() {
            Some(_) => deal.players.resize(deal.players.len().max(2), Holding::default()),
            None => deal = Deal::default(),
        }
        let state = Self {
            game,
            switches,
            pays,
            cards,
            size,
            usual_size: size,
            deal,
            method: question.method().unwrap_or_default(),
            view,
            subsets,
            subset_rules: rules,
            order,
            own: OwnGame::default(),
        };
        (state, HandPlace { list, seat, seeks_best: is_whole, ..HandPlace::default() })
    }

    pub(super) fn of_design(spec: DesignSpec, order: Order, list: Place) -> (Self, HandPlace) {
        let DesignSpec { design, file, cards, question } = spec;
        let own = OwnGame { is_on: true, design, file, cards, ..OwnGame::default() };
        let method = question.method().unwrap_or_default();
        let mut state =
            Self { subsets: own.usual_subsets(), own, method, order, ..Self::default() };
        state.view = Some(match question {
            DesignQuestion::Subsets(options, rules) => {
                (state.own.subset_size, state.subsets, state.subset_rules) =
                    (options.size, options, rules);
                HandView::Subsets
            }
            DesignQuestion::Score => HandView::Score,
            DesignQuestion::Odds(_) if state.own.cards.is_empty() => HandView::Design,
            DesignQuestion::Odds(_) => HandView::Odds,
            DesignQuestion::Keep { draw, make, .. } => {
                (state.own.draw, state.own.make) = (draw, make);
                HandView::Keep
            }
        });
        let seeks_best = list == Place::default() && order.is_natural();
        (state, HandPlace { list, seeks_best, ..HandPlace::default() })
    }

    pub(super) fn check(&self) -> Result<()> {
        let sizes = self.cards.len().max(1)..=DECK;
        if !sizes.contains(&self.size) || !(1..=DECK).contains(&self.usual_size) {
            bail!("the hand's size must be from {} to {DECK}", sizes.start());
        }
        let switches = Switches(self.own_switches().collect());
        GameSpec { switches, ..self.game_for(Topic::Scores) }.check()?;
        self.own.check()?;
        self.rules().showdown().map_or(Ok(()), |rules| rules.check_cards(&self.deal))
    }

    /// The file of the pay table that is in use, and those of the person's own game.
    pub(super) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let has_pays = self.rules().pays().is_some();
        let pays = self.pays.as_mut().filter(|_| has_pays).and_then(Pays::path_mut);
        pays.into_iter().chain(self.own.paths_mut()).collect()
    }

    /// The game with its default options, which is enough for any question about sizes.
    pub(crate) fn rules(&self) -> &'static GameRef {
        self.game.usual_rules()
    }

    pub(crate) fn showdown(&self) -> Option<Showdown> {
        self.rules().showdown().filter(|_| !self.own.is_on)
    }

    fn own_switches(&self) -> impl Iterator<Item = &'static Switch> {
        self.switches.0.iter().copied().filter(|&on| self.rules().switches().contains(on))
    }

    /// The topic of the switches that matter at this size.
    pub(crate) fn topic(&self) -> Topic {
        if self.rules().advises_on(self.size) { Topic::Advice } else { Topic::Scores }
    }

    /// The settings that a topic can have, the usual one first. Advice without a switch leaves
    /// something out, so the pane does not offer that.
    pub(crate) fn settings(&self, topic: Topic) -> Vec<Option<&'static Switch>> {
        let switches = self.rules().switches().iter().filter(|switch| switch.topic == topic);
        let off = (topic == Topic::Scores || switches.clone().next().is_none()).then_some(None);
        off.into_iter().chain(switches.map(Some)).collect()
    }

    pub(crate) fn setting(&self, topic: Topic) -> Option<&'static Switch> {
        self.own_switches().find(|on| on.topic == topic).or(self.settings(topic)[0])
    }

    pub(crate) fn game_for(&self, topic: Topic) -> GameSpec {
        let pays = self.pays.clone().filter(|_| self.rules().pays().is_some());
        let switches = Switches(self.setting(topic).into_iter().collect());
        GameSpec { id: self.game, switches, pays }
    }

    /// The player's own cards or range and the board, without anybody else's.
    pub(crate) fn own_deal(&self) -> Deal {
        match self.showdown() {
            Some(_) => Deal {
                players: self.deal.players.iter().take(1).cloned().collect(),
                board: self.deal.board.clone(),
                dead: Hand::default(),
            },
            None => self.rules().deal(&self.cards),
        }
    }

    /// The rows of a showdown, from the top.
    pub(crate) fn deal_rows(&self) -> Vec<DealRow> {
        let players = (0..self.deal.players.len()).map(DealRow::Player);
        players.chain([DealRow::Board, DealRow::Dead]).collect()
    }

    fn has_view(&self, view: HandView) -> bool {
        match view {
            HandView::Design => self.own.is_on,
            HandView::Return | HandView::Equity | HandView::NextCard => !self.own.is_on,
            _ => true,
        }
    }

    pub(crate) fn view(&self) -> HandView {
        let game = self.rules();
        self.view.filter(|&view| self.has_view(view)).unwrap_or(match self.showdown() {
            _ if self.own.is_on => HandView::Subsets,
            Some(_) if (3..=4).contains(&self.deal.board.len()) => HandView::NextCard,
            Some(_) => HandView::Equity,
            None if game.advises_on(self.size) => HandView::Keep,
            None if game.subset_size().is_none() && game.sizes().contains(&self.size) => {
                HandView::Score
            }
            None => HandView::Subsets,
        })
    }

    /// The list that the chart or the bars are drawn from. Video-poker advice has a chart for each
    /// hold, so there this list gives the machine's return instead.
    pub(crate) fn chart_view(&self) -> HandView {
        let is_about_pays = self.view() == HandView::Keep && self.to_pick() == 0;
        match self.showdown() {
            _ if self.own.is_on => HandView::Odds,
            Some(_) => HandView::Equity,
            None if is_about_pays && self.rules().pays().is_some() => HandView::Return,
            None => HandView::Odds,
        }
    }

    pub(crate) fn to_pick(&self) -> usize {
        self.size - self.cards.len()
    }
}
