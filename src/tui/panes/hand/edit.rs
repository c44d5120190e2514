//! The commands that change the hand, and those that change what is listed beside it.

use super::{HandPane, parse_hand};
use crate::cards::{Card, DECK, Hand};
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::query::cards::SubsetOptions;
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::overlay::Prompt;
use crate::tui::pane::{Ctx, answer};
use crate::tui::workspace::{HandState, HandView, Place};

/// The step across and down that an arrow key makes.
pub(super) fn arrow(command: Command) -> Option<(isize, isize)> {
    match command {
        Command::Up => Some((0, -1)),
        Command::Down => Some((0, 1)),
        Command::Left => Some((-1, 0)),
        Command::Right => Some((1, 0)),
        _ => None,
    }
}

pub(super) fn replaced(old: Card, new: Card) -> String {
    format!("{new} takes the place of {old}: u undoes it")
}

impl HandPane<'_> {
    /// Takes typed cards as the hand. They are a whole hand if the game accepts that many. But five
    /// or more count as the start of a larger size that was chosen earlier, as with five of seven
    /// cards in poker.
    pub(super) fn set_hand(&mut self, hand: Hand) {
        let (game, usual) = (self.state.rules(), self.state.usual_size);
        let is_a_start = (5..usual).contains(&hand.len()) && game.sizes().contains(&usual);
        let is_whole = game.accepts(hand.len()) && !is_a_start;
        self.state.size = if is_whole { hand.len() } else { usual.max(hand.len()) };
        self.state.cards = hand;
    }

    /// Changes the view, and puts the cursor at the top of its list.
    pub(super) fn set_view(&mut self, view: Option<HandView>) {
        self.state.view = view;
        self.list.clear();
        self.place.list = Place::default();
    }

    /// Takes the hand that the cursor is on in the list of all hands. A shared card stays shared if
    /// the new hand has it.
    pub(super) fn follow_hands(&mut self) {
        let board = self.state.own_deal().board;
        let cards = &mut self.state.cards;
        *cards = Hand::from_row(self.derived.hands.current().unwrap_or_default());
        for &card in board.iter() {
            if cards.contains(&card) {
                cards.push(card);
            }
        }
    }

    /// Moves the cursor in the grid of the deck.
    pub(super) fn point(&mut self, (across, down): (isize, isize)) {
        let pointed = &mut self.place.pointed;
        // Spades, the last suit, are the top row.
        *pointed = Card::new(around(pointed.rank(), across, 13), around(pointed.suit(), -down, 4));
    }

    /// Adds a card to the player's own, or with `is_shared` as the shared card. A full hand gives
    /// up its oldest card, or its shared card for a new shared one.
    fn add_card(&mut self, card: Card, is_shared: bool, ctx: &mut Ctx) {
        let state = &mut self.state;
        if state.to_pick() == 0 && !state.cards.contains(&card) {
            let board = state.own_deal().board;
            let old = board.first().copied().filter(|_| is_shared).unwrap_or(state.cards[0]);
            state.cards.remove(old);
            state.cards.push(card);
            board.iter().filter(|_| !is_shared).for_each(|&shared| state.cards.push(shared));
            ctx.say(replaced(old, card));
        } else {
            state.cards.push(card);
        }
    }

    pub(super) fn edit_hand(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if let Some(step) = arrow(command) {
            self.point(step);
            return Ok(true);
        }
        let state = &mut self.state;
        let pointed = self.place.pointed;
        match command {
            Command::TypeHand => {
                let keep = answer(|pane: &mut HandPane, text, _| {
                    parse_hand(text).map(|hand| pane.set_hand(hand))
                });
                let prompt = Prompt::new("Hand", "cards such as As 10h K♦", keep);
                ctx.ask(prompt.prefilled(&state.cards).live());
            }
            // Finding it in the list of all hands would lose the cards' order, which says which one
            // is shared.
            Command::FindRow => {
                let find = answer(|pane: &mut HandPane, text, _| pane.find_hand(text));
                ctx.ask(Prompt::new("Find", "type a hand's cards", find));
            }
            Command::PickCard if state.cards.contains(&pointed) => state.cards.remove(pointed),
            Command::ShareCard if state.rules().info().shared.is_none() => {
                bail!("{} has no shared card: m changes the game", state.rules().name())
            }
            Command::PickCard | Command::ShareCard => {
                self.add_card(pointed, command == Command::ShareCard, ctx)
            }
            Command::ClearHand => state.cards.truncate(0),
            Command::DealHand => {
                let mut deck: Vec<Card> = Card::deck().collect();
                ctx.random.shuffle(&mut deck);
                state.cards = deck.into_iter().take(state.size).collect();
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

    fn find_hand(&mut self, text: &str) -> Result<()> {
        let hand = parse_hand(text)?;
        if hand.len() != self.state.size {
            bail!("a hand here has {}, not {}", counted(self.state.size, "card"), hand.len());
        }
        self.state.cards = hand;
        Ok(())
    }

    pub(super) fn edit_list(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let shown = self.state.view();
        let usual = HandState { view: None, ..HandState::clone(self.state) }.view();
        let toggled = |view| match view {
            _ if shown != view => Some(view),
            _ => Some(HandView::Subsets).filter(|_| usual == view),
        };
        match command {
            Command::PreviousHand | Command::NextHand => {
                let (by, end) =
                    if command == Command::NextHand { (1, "last") } else { (-1, "first") };
                if !self.derived.hands.step(by, ctx.page, &mut self.place.hands)
                    && self.state.to_pick() == 0
                {
                    ctx.say(format!("This is the {end} hand"));
                }
                self.follow_hands();
            }
            Command::GameOption => self.change_option(ctx)?,
            Command::ShowReturn => self.set_view(toggled(HandView::Return)),
            Command::ShowScore => self.set_view(toggled(HandView::Score)),
            Command::ShowAdvice => self.set_view(toggled(HandView::Keep)),
            Command::ShowOdds => self.set_view(toggled(HandView::Odds)),
            Command::Back
                if shown != usual
                    && (shown != HandView::Subsets || self.state.showdown().is_some()) =>
            {
                self.set_view(None)
            }
            Command::LargerSubsets
            | Command::SmallerSubsets
            | Command::SortByScore
            | Command::OnlyScoring => {
                self.state.subsets = self.edited_subsets(command)?;
                let is_shown = shown == HandView::Subsets;
                self.set_view(if is_shown { self.state.view } else { Some(HandView::Subsets) });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn edited_subsets(&self, command: Command) -> Result<SubsetOptions> {
        let (state, in_force) = (&self.state, self.state.subsets());
        let (mut options, cards) = (state.subsets, state.own_deal().cards().len());
        let whole = if state.showdown().is_some() { cards } else { state.size };
        match command {
            Command::SortByScore | Command::OnlyScoring if in_force.scorable(cards).is_none() => {
                bail!(
                    "sorting is off: the list is too long to score at once; - makes smaller subsets"
                )
            }
            Command::SortByScore => options.sorted ^= true,
            Command::OnlyScoring => options.only_scoring ^= true,
            _ => {
                // Beyond the whole hand comes "every size", where the game scores that.
                let every = whole + 1;
                let now = in_force.size.map_or(every, |size| size.min(every));
                let by = if command == Command::LargerSubsets { 1 } else { -1 };
                options.size = match now.checked_add_signed(by) {
                    Some(size) if size < every => Some(size),
                    Some(_) if state.rules().subset_size().is_none() => None,
                    _ => bail!("a subset of this hand has 0 to {}", counted(whole, "card")),
                };
            }
        }
        Ok(options)
    }
}
