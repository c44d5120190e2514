//! The commands that change the hand, and those that change what is listed beside it.

use std::fmt::Display;

use super::{HandPane, parse_hand};
use crate::cards::{Card, DECK, Hand};
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::named::Named;
use crate::query::cards::SubsetOptions;
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::overlay::{Entry, Menu, Prompt};
use crate::tui::pane::{Answer, Ctx, Pane, answer, doing};
use crate::tui::paths::typed_path;
use crate::tui::workspace::{HandPlace, HandState, HandView, Place};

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

pub(super) fn replaced<T: Display>(old: T, new: T) -> String {
    format!("{new} takes the place of {old}: u undoes it")
}

/// So many cards of the `stock`, at random.
pub(super) fn dealt<T>(mut stock: Vec<T>, count: usize, ctx: &mut Ctx) -> Vec<T> {
    ctx.random.shuffle(&mut stock);
    stock.truncate(count);
    stock
}

/// Asks for the hand, or in a showdown for the row that is being filled.
pub(super) fn ask_for_cards(label: &str, hint: &str, old: impl ToString, ctx: &mut Ctx) {
    let keep = answer(|pane: &mut HandPane, text, _| pane.take_text(text));
    ctx.ask(Prompt::new(label, hint, keep).prefilled(old).live());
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

    /// Moves the cursor in the grid of the deck or of a range. Returns false if the cursor is not
    /// there, or leaves for the lines above.
    pub(super) fn move_in_grid(&mut self, command: Command) -> bool {
        let Some((across, down)) = arrow(command).filter(|_| self.is_in_grid()) else {
            return false;
        };
        let has_range = self.state.showdown().and(self.range_in(self.seat())).is_some();
        let HandPlace { pointed, square, .. } = self.place;
        // Spades, the last suit, are the top row.
        let (row, column, rows) = match has_range {
            true => (usize::from(square.0 % 13), square.1.into(), 13),
            false => (3 - pointed.suit(), pointed.rank(), 4),
        };
        let Some(row) = row.checked_add_signed(down) else { return false };
        let (row, column) = (row.min(rows - 1), around(column, across, 13));
        match has_range {
            true => *square = (row as u8, column as u8),
            false => *pointed = Card::new(column, 3 - row),
        }
        true
    }

    /// Picks what is under the grid's cursor, or puts it back.
    pub(super) fn pick(&mut self, ctx: &mut Ctx) {
        let pointed = self.place.pointed;
        match self.state.showdown() {
            _ if self.state.own.is_on => self.pick_own(ctx),
            Some(rules) => self.pick_for_row(rules, ctx),
            None if self.state.cards.contains(&pointed) => self.state.cards.remove(pointed),
            None => self.add_card(pointed, false, ctx),
        }
    }

    pub(super) fn resize_hand(&mut self, by: isize, ctx: &mut Ctx) -> Result<()> {
        let (size, state) = (self.state.size.saturating_add_signed(by), &mut self.state);
        if !(1..=DECK).contains(&size) {
            bail!("a hand has 1 to {DECK} cards");
        } else if size < state.cards.len() {
            ctx.say(format!("Put {} back: u undoes it", state.cards.split(size).1));
        }
        (state.size, state.usual_size) = (size, size);
        state.cards.truncate(size);
        Ok(())
    }

    /// Adds a card to the player's own, or with `is_shared` as the shared card. A full hand gives
    /// up its oldest card, or its shared card for a new shared one.
    pub(super) fn add_card(&mut self, card: Card, is_shared: bool, ctx: &mut Ctx) {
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
        let state = &mut self.state;
        match command {
            Command::Type => ask_for_cards("Hand", "cards such as As 10h K♦", &state.cards, ctx),
            // Finding it in the list of all hands would lose the cards' order, which says which one
            // is shared.
            Command::FindRow => {
                let find = answer(|pane: &mut HandPane, text, _| pane.find_hand(text));
                ctx.ask(Prompt::new("Find", "type a hand's cards", find));
            }
            Command::Open => self.ask_for_file(ctx),
            Command::Remove => state.cards.truncate(0),
            Command::Random => {
                state.cards = Hand::from_iter(dealt(Card::deck().collect(), state.size, ctx))
            }
            Command::Larger | Command::Smaller => self.resize_hand(command.step(), ctx)?,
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

    pub(super) fn ask_for_file(&self, ctx: &mut Ctx) {
        let hint = "a file of cards, or a game or a video-poker pay table that ends in .toml";
        let open = answer(|pane: &mut HandPane, text, ctx| pane.open(typed_path(text)?, ctx));
        ctx.ask(Prompt::new("Cards from", hint, open).for_a_file());
    }

    /// The view that suits the game and the size.
    fn usual_view(&self) -> HandView {
        HandState { view: None, ..HandState::clone(self.state) }.view()
    }

    pub(super) fn view_menu(&self) -> Menu<Answer> {
        let game = self.state.rules();
        let is_own = self.state.own.is_on;
        let fits = |view: &HandView| match view {
            HandView::Design => is_own,
            _ if is_own => ![HandView::Return, HandView::Equity, HandView::NextCard].contains(view),
            HandView::Keep => game.advice().is_some(),
            HandView::Return => game.pays().is_some(),
            HandView::Equity | HandView::NextCard => game.showdown().is_some(),
            _ => true,
        };
        let entry = |view: HandView| {
            let choose = doing(move |pane: &mut HandPane, ctx| {
                // Advice is for one size of hand.
                let advice =
                    pane.state.rules().advice().filter(|_| view == HandView::Keep && !is_own);
                let by = advice.map_or(0, |it| it.hand_size as isize - pane.state.size as isize);
                if by != 0 {
                    _ = pane.resize_hand(by, ctx);
                }
                pane.set_view(Some(view).filter(|&view| view != pane.usual_view()))
            });
            Entry::new(view.name(), view.about(), choose).current_if(view == self.state.view())
        };
        Menu::new("List", HandView::all().filter(fits).map(entry))
    }

    pub(super) fn edit_list(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        let shown = self.state.view();
        match command {
            Command::Previous | Command::Next => {
                let end = if command == Command::Next { "last" } else { "first" };
                if !self.derived.hands.step(command.step(), ctx.page, &mut self.place.hands)
                    && self.state.to_pick() == 0
                {
                    ctx.say(format!("This is the {end} hand"));
                }
                self.follow_hands();
            }
            Command::Back
                if shown != self.usual_view()
                    && !self.place.form.shows_all
                    && (shown != HandView::Subsets || self.state.showdown().is_some()) =>
            {
                self.set_view(None)
            }
            Command::Larger | Command::Smaller => self.resize_subsets(command.step())?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set_subsets(&mut self, options: SubsetOptions) {
        let is_shown = self.state.view() == HandView::Subsets;
        self.state.subsets = options;
        self.set_view(if is_shown { self.state.view } else { Some(HandView::Subsets) });
    }

    /// Changes an option that needs every subset to be scored.
    pub(super) fn change_scored(&mut self, change: impl Fn(&mut SubsetOptions)) -> Result<()> {
        if self.state.subsets().scorable(self.faces().len()).is_none() {
            bail!("sorting is off: the list is too long to score at once; - makes smaller subsets");
        }
        let mut options = self.state.subsets;
        change(&mut options);
        self.set_subsets(options);
        Ok(())
    }

    /// The cards that subsets are taken from.
    fn whole_size(&self) -> usize {
        match self.state.showdown() {
            _ if self.state.own.is_on => self.state.own.design.deal,
            Some(_) => self.faces().len(),
            None => self.state.size,
        }
    }

    /// One more than the whole hand stands for every size.
    pub(super) fn subset_size(&self) -> usize {
        let every = self.whole_size() + 1;
        self.state.subsets().size.map_or(every, |size| size.min(every))
    }

    pub(super) fn resize_subsets(&mut self, by: isize) -> Result<()> {
        let (whole, own) = (self.whole_size(), &self.state.own);
        let usual =
            if own.is_on { own.design.subset_size() } else { self.state.rules().subset_size() };
        let size = match self.subset_size().checked_add_signed(by) {
            Some(size) if size <= whole => Some(size),
            Some(_) if usual.is_none() => None,
            _ => bail!("a subset of this hand has 0 to {}", counted(whole, "card")),
        };
        if own.is_on {
            self.state.own.subset_size = size;
        }
        self.set_subsets(SubsetOptions { size, ..self.state.subsets });
        Ok(())
    }
}
