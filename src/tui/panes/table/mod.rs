//! The Hand and Subsets panes: their state and keys.

mod figures;
mod hand;
mod items;
mod subsets;

use std::sync::Arc;

use ratatui::layout::Rect;

use self::figures::Figures;
use self::items::OwnItems;
use crate::cards::games::{GAMES, GameRef};
use crate::cards::{Card, DECK, Hand};
use crate::error::{Result, bail, fault};
use crate::io::show::counted;
use crate::query::cards::{CardsQuery, MOST_SCORED, SubsetOptions, Subsets, Wanted};
use crate::query::items::{Items, ItemsQuery};
use crate::tui::jobs::Jobs;
use crate::tui::keys::{Action, Scope, around};
use crate::tui::pane::{Ctx, Pane, answer};
use crate::tui::prompt::Prompt;
use crate::tui::widgets::list::ListView;
use crate::tui::widgets::{Canvas, cut_left};

/// What the Subsets pane lists.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Subsets,
    Score,
    Keep,
    Odds,
}

#[derive(Clone)]
pub(super) struct Table {
    on_hand: bool,
    game: GameRef,
    hand: Hand,
    size: usize,
    /// The size set with `+` and `-`, to which a long typed hand gives way again.
    usual_size: usize,
    /// Every hand of this size, with the cursor on this one.
    hands: ListView,
    /// The card under the grid's cursor.
    pointed: Card,
    sifting: SubsetOptions,
    /// None for the view that suits the game and the size.
    asked: Option<View>,
    subsets: Arc<Subsets>,
    /// None while the view has nothing to list.
    list: Option<ListView>,
    figures: Figures,
    own: Option<OwnItems>,
}

fn all_hands(size: usize) -> Result<ListView> {
    Ok(ListView::new(Arc::new(ItemsQuery::new(Arc::new(Items::deck()), size, false, false)?)))
}

/// Where subsets of every size count, most score nothing.
fn usual_sifting(game: GameRef) -> SubsetOptions {
    SubsetOptions {
        size: game.subset_size(),
        sorted: false,
        only_scoring: game.subset_size().is_none(),
    }
}

impl Table {
    pub(super) fn new() -> Result<Self> {
        let (game, hand) = (GAMES[0], Hand::parse("As Ks Qs 7h 7d")?);
        let sifting = usual_sifting(game);
        let mut table = Self {
            on_hand: true,
            game,
            size: hand.len(),
            usual_size: hand.len(),
            hands: all_hands(hand.len())?,
            pointed: hand[0],
            sifting,
            asked: None,
            subsets: Arc::new(Subsets::new(game, Hand::default(), sifting)),
            list: None,
            figures: Figures::default(),
            own: None,
            hand,
        };
        table.refresh();
        Ok(table)
    }

    pub(super) fn of_items(query: ItemsQuery) -> Result<Self> {
        Ok(Self { own: Some(OwnItems::new(query)), ..Self::new()? })
    }

    pub(super) fn of_cards(CardsQuery { game, hand, wanted }: CardsQuery) -> Result<Self> {
        let (view, size, sifting) = match wanted {
            Wanted::Subsets(sifting) => (View::Subsets, hand.len().max(1), sifting),
            Wanted::Score => (View::Score, hand.len(), usual_sifting(game)),
            Wanted::Keep => (View::Keep, hand.len(), usual_sifting(game)),
            Wanted::Odds(size) => (View::Odds, size, usual_sifting(game)),
        };
        let mut table =
            Self { game, hand, sifting, asked: Some(view), usual_size: size, ..Self::new()? };
        table.resize(size)?;
        table.refresh();
        Ok(table)
    }

    fn view(&self) -> View {
        let advises = self.game.advises_on(self.size);
        self.asked.unwrap_or(if advises { View::Keep } else { View::Subsets })
    }

    fn to_pick(&self) -> usize {
        self.size - self.hand.len()
    }

    /// The sifting in force: subsets of every size are listed only while they can all be scored.
    fn sifting(&self) -> SubsetOptions {
        let too_many = self.hand.len() > MOST_SCORED.ilog2() as usize;
        SubsetOptions { size: self.sifting.size.or(too_many.then_some(3)), ..self.sifting }
    }

    /// Brings everything into line with the hand.
    fn refresh(&mut self) {
        if self.to_pick() == 0 {
            self.hands.go_to_row(&self.hand.to_row());
        }
        self.subsets = Arc::new(Subsets::new(self.game, self.hand.clone(), self.sifting()));
        self.relist();
    }

    fn relist(&mut self) {
        match (self.listed(), &mut self.list) {
            (Some(rows), Some(list)) => list.replace(rows),
            (rows, _) => self.list = rows.map(ListView::new),
        }
    }

    fn resize(&mut self, size: usize) -> Result<()> {
        if size != self.size {
            (self.size, self.hands) = (size, all_hands(size)?);
            self.hand.truncate(size);
        }
        Ok(())
    }

    fn type_hand(&mut self, text: &str) -> Result<()> {
        let hand = Hand::parse(text)?;
        self.resize(self.usual_size.max(hand.len()))?;
        self.hand = hand;
        self.refresh();
        Ok(())
    }

    fn find_hand(&mut self, text: &str) -> Result<()> {
        let hand = Hand::parse(text)?;
        if hand.len() != self.size {
            bail!("a hand here has {}, not {}", counted(self.size, "card"), hand.len());
        }
        self.hand = hand;
        self.refresh();
        Ok(())
    }

    fn type_items(&mut self, text: &str) -> Result<()> {
        self.own = match text.trim() {
            "" => None,
            _ => Some(OwnItems::typed(text, self.own.as_ref(), self.sifting.size.unwrap_or(3))?),
        };
        Ok(())
    }

    fn pick(&mut self) -> Result<()> {
        if self.to_pick() == 0 && !self.hand.contains(&self.pointed) {
            bail!("the hand is full: unpick a card first, or press + for a larger hand");
        }
        self.hand.push(self.pointed);
        Ok(())
    }

    fn in_hand(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        let (rank, suit) = (self.pointed.rank(), self.pointed.suit());
        match action {
            // Spades, the last suit, are the top row.
            Action::Vertical(by) => self.pointed = Card::new(rank, around(suit, -by, 4)),
            Action::Horizontal(by) => self.pointed = Card::new(around(rank, by, 13), suit),
            Action::Edit => {
                let keep = answer(|table: &mut Self, text, _| table.type_hand(text));
                ctx.prompt = Some(
                    Prompt::new("Hand", "cards such as As 10h K♦; Ctrl-U clears", keep)
                        .holding(&self.hand)
                        .live(),
                );
            }
            // The list of hands would find it too, but forget its order, and with that the starter.
            Action::Find => {
                ctx.prompt = Some(Prompt::new(
                    "Find",
                    "type a hand's cards",
                    answer(|table: &mut Self, text, _| table.find_hand(text)),
                ))
            }
            _ => return self.change_hand(action, ctx),
        }
        Ok(true)
    }

    fn change_hand(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match action {
            Action::Cell(rank, suit) => {
                self.pointed = Card::new(rank, suit);
                return self.change_hand(Action::Toggle, ctx);
            }
            Action::Toggle if self.hand.contains(&self.pointed) => self.hand.remove(self.pointed),
            Action::Toggle => self.pick()?,
            Action::Starter if self.game.has_starter() => self.pick()?,
            Action::Starter => bail!("{} has no starter: m changes the game", self.game.name()),
            Action::Remove => self.hand.truncate(0),
            Action::Random => {
                let mut deck: Vec<Card> = Card::deck().collect();
                ctx.random.shuffle(&mut deck);
                self.hand.truncate(0);
                deck[..self.size].iter().for_each(|&card| self.hand.push(card));
            }
            Action::Size(by) => {
                let size =
                    self.size.checked_add_signed(by).filter(|size| (1..=DECK).contains(size));
                self.usual_size = size.ok_or_else(|| fault!("a hand has 1 to {DECK} cards"))?;
                if let Some(last) = self.hand.get(self.usual_size) {
                    ctx.say(format!("Put {last} back"));
                }
                self.resize(self.usual_size)?;
            }
            _ => return Ok(false),
        }
        self.refresh();
        Ok(true)
    }

    fn in_subsets(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match action {
            Action::Size(by) => {
                // Beyond the whole hand comes "every size", where the game scores that.
                let every = self.size + 1;
                self.sifting.size = match self
                    .sifting()
                    .size
                    .map_or(every, |size| size.min(every))
                    .checked_add_signed(by)
                {
                    Some(size) if size < every => Some(size),
                    Some(_) if self.game.subset_size().is_none() => None,
                    _ => bail!("a subset of this hand has 0 to {}", counted(self.size, "card")),
                };
            }
            Action::Sort | Action::Scoring if self.subsets.is_too_long() => {
                bail!(
                    "sorting is off: the list is too long to score at once; - makes smaller subsets"
                )
            }
            Action::Sort => self.sifting.sorted ^= true,
            Action::Scoring => self.sifting.only_scoring ^= true,
            Action::Edit => {
                self.edit_items(ctx);
                return Ok(true);
            }
            _ => return Ok(false),
        }
        if self.view() != View::Subsets {
            self.asked = Some(View::Subsets);
        }
        self.list = None;
        self.refresh();
        Ok(true)
    }

    fn edit_items(&self, ctx: &mut Ctx) {
        let hint =
            "items between spaces or commas, or a range such as 1-49; none returns to the hand";
        let prompt =
            Prompt::new("Items", hint, answer(|table: &mut Self, text, _| table.type_items(text)));
        ctx.prompt = Some(
            prompt.holding(self.own.as_ref().map(OwnItems::to_typed).unwrap_or_default()).live(),
        );
    }

    fn in_either(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        let toggled = |view| Some(if self.view() == view { View::Subsets } else { view });
        match action {
            Action::Hands(by) => {
                if !self.hands.step(by, ctx.page) && self.to_pick() == 0 {
                    ctx.say(if by > 0 {
                        "This is the last hand"
                    } else {
                        "This is the first hand"
                    });
                }
                self.follow_hands();
                return Ok(true);
            }
            Action::Scroll(by) => {
                self.list.iter_mut().for_each(|list| _ = list.step(by, ctx.page));
                return Ok(true);
            }
            Action::Mode => {
                let place = GAMES.iter().position(|game| game.name() == self.game.name());
                self.game = GAMES[place.map_or(0, |place| (place + 1) % GAMES.len())];
                (self.sifting, self.asked) = (
                    SubsetOptions { sorted: self.sifting.sorted, ..usual_sifting(self.game) },
                    None,
                );
            }
            Action::Crib => {
                let other = self.game.with_crib(!self.game.in_crib());
                self.game = other.ok_or_else(|| {
                    fault!("{} has no crib: m changes the game", self.game.name())
                })?;
            }
            Action::Score => self.asked = toggled(View::Score),
            Action::Advice => self.asked = toggled(View::Keep),
            Action::Odds => self.asked = toggled(View::Odds),
            Action::Back if self.asked.is_some() => self.asked = None,
            _ => return Ok(false),
        }
        self.figures.retry = true;
        self.list = None;
        self.refresh();
        Ok(true)
    }

    fn follow_hands(&mut self) {
        let starter = self.hand.last().copied().filter(|_| self.game.has_starter());
        self.hand = Hand::from_row(self.hands.current().unwrap_or_default());
        if let Some(starter) = starter.filter(|card| self.hand.contains(card)) {
            self.hand.push(starter);
        }
        self.refresh();
    }

    fn shown_items(&self) -> Option<&OwnItems> {
        self.own.as_ref().filter(|_| !self.on_hand)
    }
}

impl Pane for Table {
    fn scopes(&self) -> Vec<Scope> {
        let own: &[Scope] = match self.shown_items() {
            Some(_) => &[Scope::Items],
            None if self.on_hand => &[Scope::Hand, Scope::Cards],
            None => &[Scope::Subsets, Scope::Cards],
        };
        [own, &[Scope::List, Scope::Everywhere]].concat()
    }

    fn act(&mut self, action: Action, ctx: &mut Ctx) -> Result<bool> {
        match &mut self.own {
            _ if self.on_hand => Ok(self.in_hand(action, ctx)? || self.in_either(action, ctx)?),
            Some(own) if action != Action::Edit => own.act(action),
            _ => Ok(self.in_subsets(action, ctx)? || self.in_either(action, ctx)?),
        }
    }

    fn paste(&mut self, text: String, ctx: &mut Ctx) -> Result<()> {
        if self.on_hand {
            return self.type_hand(&text);
        }
        if Hand::parse(&text).is_ok() {
            ctx.say("Listed as your own items: to score cards, press 1 and paste them there");
        }
        self.type_items(&text)
    }

    fn hint(&self) -> String {
        let advice = self.game.advice().filter(|_| self.view() != View::Keep);
        match advice.map(|advice| advice.hand_size) {
            _ if self.shown_items().is_some() => String::new(),
            Some(size) if size == self.size => "a shows what to keep".to_owned(),
            Some(size) => {
                format!("A hand of {size} shows what to keep: + and - set its size")
            }
            None => String::new(),
        }
    }

    fn list(&mut self) -> Option<&mut ListView> {
        match &mut self.own {
            _ if self.on_hand => Some(&mut self.hands),
            Some(own) => Some(&mut own.list),
            None => self.list.as_mut(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, jobs: &Jobs) {
        const HAND: u16 = 44;
        match self.shown_items() {
            Some(own) => own.draw(canvas, area),
            None if area.width >= HAND + 24 => {
                let width = (area.width / 20 * 11).max(HAND);
                self.draw_hand(canvas, cut_left(&mut area, width), jobs);
                self.draw_list(canvas, area, jobs);
            }
            None if self.on_hand => self.draw_hand(canvas, area, jobs),
            None => self.draw_list(canvas, area, jobs),
        }
    }

    fn fork(&self) -> Box<dyn Pane> {
        Box::new(self.clone())
    }

    fn focus(&mut self, half: usize) {
        self.on_hand = half == 0;
    }

    fn list_moved(&mut self) {
        if self.on_hand {
            self.follow_hands();
        }
    }

    fn sync(&mut self, ctx: &mut Ctx) {
        if self.shown_items().is_none() {
            self.start_figures(ctx);
        }
    }

    fn selection(&self) -> Option<(String, String)> {
        self.on_hand.then(|| {
            (self.hand.to_string(), format!("1 row ({})", counted(self.hand.len(), "card")))
        })
    }
}
