//! The commands that change the hand, and those that change what is listed beside it.

use super::{HandPane, parse_hand};
use crate::cards::games::GameId;
use crate::cards::{Card, DECK, Hand};
use crate::error::{Result, bail, fault};
use crate::io::show::counted;
use crate::query::cards::SubsetOptions;
use crate::tui::commands::Command;
use crate::tui::overlay::{Prompt, around};
use crate::tui::pane::{Ctx, answer};
use crate::tui::workspace::{HandView, Place, usual_subsets};

impl HandPane {
    pub(super) fn set_hand(&mut self, hand: Hand) {
        (self.state.size, self.state.cards) = (self.state.usual_size.max(hand.len()), hand);
    }

    pub(super) fn set_game(&mut self, game: GameId) {
        if game != self.state.game {
            let subsets =
                SubsetOptions { sorted: self.state.subsets.sorted, ..usual_subsets(game) };
            (self.state.game, self.state.crib, self.state.subsets) = (game, false, subsets);
            self.set_view(None);
        }
    }

    /// Other rows start from their top.
    pub(super) fn set_view(&mut self, view: Option<HandView>) {
        self.state.view = view;
        self.list.clear();
        self.list.restore(&Place::default());
    }

    /// Takes the hand under the cursor of all hands. A starter that is still there stays the starter.
    pub(super) fn follow_hands(&mut self) {
        let starter = self.state.cards.last().copied().filter(|_| self.state.rules().has_starter());
        let cards = &mut self.state.cards;
        *cards = Hand::from_row(self.hands.current().unwrap_or_default());
        if let Some(starter) = starter.filter(|card| cards.contains(card)) {
            cards.push(starter);
        }
    }

    pub(super) fn edit_hand(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let state = &mut self.state;
        let pointed = state.place.pointed;
        // Spades, the last suit, are the top row.
        let beside = |across, up| {
            Card::new(around(pointed.rank(), across, 13), around(pointed.suit(), up, 4))
        };
        match command {
            Command::Up => state.place.pointed = beside(0, 1),
            Command::Down => state.place.pointed = beside(0, -1),
            Command::Left => state.place.pointed = beside(-1, 0),
            Command::Right => state.place.pointed = beside(1, 0),
            Command::TypeHand => {
                let keep = answer(|pane: &mut Self, text, _| {
                    parse_hand(text).map(|hand| pane.set_hand(hand))
                });
                ctx.ask(
                    Prompt::new("Hand", "cards such as As 10h K♦", keep)
                        .prefilled(&state.cards)
                        .live(),
                );
            }
            // The list of hands would find it too, but forget its order, and with that the starter.
            Command::FindRow => {
                ctx.ask(Prompt::new("Find", "type a hand's cards", answer(Self::find_hand)))
            }
            Command::PickCard if state.cards.contains(&pointed) => state.cards.remove(pointed),
            Command::SetStarter if !state.rules().has_starter() => {
                bail!("{} has no starter: m changes the game", state.rules().name())
            }
            Command::PickCard | Command::SetStarter => {
                if state.to_pick() == 0 && !state.cards.contains(&pointed) {
                    bail!("the hand is full: unpick a card first, or press + for a larger hand");
                }
                state.cards.push(pointed);
            }
            Command::ClearHand => state.cards.truncate(0),
            Command::DealHand => {
                let mut deck: Vec<Card> = Card::deck().collect();
                ctx.random.shuffle(&mut deck);
                state.cards.truncate(0);
                deck[..state.size].iter().for_each(|&card| state.cards.push(card));
            }
            Command::LargerHand | Command::SmallerHand => {
                let size =
                    if command == Command::LargerHand { state.size + 1 } else { state.size - 1 };
                if !(1..=DECK).contains(&size) {
                    bail!("a hand has 1 to {DECK} cards");
                } else if let Some(last) = state.cards.get(size) {
                    ctx.say(format!("Put {last} back: u undoes it"));
                }
                (state.size, state.usual_size) = (size, size);
                state.cards.truncate(size);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn find_hand(&mut self, text: &str, _: &mut Ctx) -> Result<()> {
        let hand = parse_hand(text)?;
        if hand.len() != self.state.size {
            bail!("a hand here has {}, not {}", counted(self.state.size, "card"), hand.len());
        }
        self.state.cards = hand;
        Ok(())
    }

    pub(super) fn edit_list(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let shown = self.state.view();
        let toggled = |view| Some(if shown == view { HandView::Subsets } else { view });
        match command {
            Command::PreviousHand | Command::NextHand => {
                let (by, end) =
                    if command == Command::NextHand { (1, "last") } else { (-1, "first") };
                if !self.hands.step(by, ctx.page) && self.state.to_pick() == 0 {
                    ctx.say(format!("This is the {end} hand"));
                }
                self.follow_hands();
            }
            Command::ScoreAsCrib => {
                self.state
                    .game
                    .rules(true)
                    .map_err(|error| fault!("{error}: m changes the game"))?;
                self.state.crib ^= true;
            }
            Command::ShowScore => self.set_view(toggled(HandView::Score)),
            Command::ShowAdvice => self.set_view(toggled(HandView::Keep)),
            Command::ShowOdds => self.set_view(toggled(HandView::Odds)),
            Command::Back if shown != HandView::Subsets && self.state.view.is_some() => {
                self.set_view(None)
            }
            Command::LargerSubsets
            | Command::SmallerSubsets
            | Command::SortByScore
            | Command::OnlyScoring => {
                self.state.subsets = self.edited_subsets(command)?;
                self.set_view(if shown == HandView::Subsets {
                    self.state.view
                } else {
                    Some(HandView::Subsets)
                });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn edited_subsets(&self, command: Command) -> Result<SubsetOptions> {
        let (state, in_force) = (&self.state, self.state.subsets());
        let mut options = state.subsets;
        match command {
            Command::SortByScore | Command::OnlyScoring
                if in_force.scorable(state.cards.len()).is_none() =>
            {
                bail!(
                    "sorting is off: the list is too long to score at once; - makes smaller subsets"
                )
            }
            Command::SortByScore => options.sorted ^= true,
            Command::OnlyScoring => options.only_scoring ^= true,
            _ => {
                // Beyond the whole hand comes "every size", where the game scores that.
                let (every, by) =
                    (state.size + 1, if command == Command::LargerSubsets { 1 } else { -1 });
                options.size = match in_force
                    .size
                    .map_or(every, |size| size.min(every))
                    .checked_add_signed(by)
                {
                    Some(size) if size < every => Some(size),
                    Some(_) if state.rules().subset_size().is_none() => None,
                    _ => bail!("a subset of this hand has 0 to {}", counted(state.size, "card")),
                };
            }
        }
        Ok(options)
    }
}
