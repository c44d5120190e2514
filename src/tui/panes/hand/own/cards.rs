//! Picking the cards of a person's own game, and the lines above them.

use super::HandPane;
use crate::error::{Result, bail, fault};
use crate::game::Aim;
use crate::io::show::{counted, parse_count};
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::form::{Line, Typing};
use crate::tui::overlay::{Entry, Menu};
use crate::tui::pane::{Answer, Ctx, doing};
use crate::tui::panes::hand::edit::{arrow, ask_for_cards, dealt, replaced};
use crate::tui::workspace::{HandState, HandView};

impl HandPane<'_> {
    pub(in super::super) fn run_own(&mut self, command: Command, ctx: &mut Ctx) -> Result<bool> {
        if self.is_designing() {
            return self.run_in_design(command, ctx);
        } else if let Some(step) = arrow(command).filter(|_| self.is_in_grid()) {
            return Ok(self.move_in_own_grid(step));
        }
        match command {
            _ if !self.on_hand() => return Ok(false),
            Command::Type => {
                let texts = self.own_game().map(|game| {
                    let some = game.deck.rows.iter().map(|row| row[0]).take(3).collect();
                    [some, self.held()].map(|cards| game.deck.names(&cards).join(game.deck.gap()))
                });
                let [some, old] = texts.unwrap_or_default();
                ask_for_cards("Hand", &format!("cards such as {some}"), old, ctx);
            }
            Command::Open => self.ask_for_file(ctx),
            Command::Remove => self.state.own.cards.clear(),
            Command::Random => {
                let stock = self.own_game().map_or(Vec::new(), |game| game.deck.without(&[]));
                self.hold(&dealt(stock, self.design().deal, ctx));
            }
            Command::Larger | Command::Smaller => self.resize_deal(command.step(), ctx),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn resize_deal(&mut self, by: isize, ctx: &mut Ctx) {
        let deal = self.design().deal.saturating_add_signed(by);
        self.design_mut().deal = deal;
        ctx.say(format!("The game now deals {}", counted(deal, "card")));
    }

    fn hold(&mut self, cards: &[usize]) {
        self.state.own.cards = self.own_game().map_or(Vec::new(), |game| game.deck.names(cards));
    }

    pub(in super::super) fn set_own_cards(&mut self, text: &str) -> Result<()> {
        let game = self.own_game().ok_or_else(|| fault!("the game is still being read"))?;
        game.parse_cards(text).map(|cards| self.hold(&cards))
    }

    /// The column and the row of the cursor, within the deck as it is now.
    pub(super) fn own_pointed(&self) -> (usize, usize) {
        let (column, row) = self.place.own.pointed;
        let Some(rows) = self.own_game().map(|game| &game.deck.rows) else { return (0, 0) };
        let row = row.min(rows.len() - 1);
        (column.min(rows[row].len() - 1), row)
    }

    /// Returns false if the cursor leaves for the lines above.
    fn move_in_own_grid(&mut self, (across, down): (isize, isize)) -> bool {
        let (column, row) = self.own_pointed();
        let Some((game, row)) = self.own_game().zip(row.checked_add_signed(down)) else {
            return false;
        };
        let row = row.min(game.deck.rows.len() - 1);
        // The column is kept while the cursor passes over a shorter row.
        let column = match across {
            0 => self.place.own.pointed.0,
            _ => around(column, across, game.deck.rows[row].len()),
        };
        self.place.own.pointed = (column, row);
        true
    }

    /// Takes one more of the card under the cursor, or if the hand can hold no more, puts them back.
    pub(in super::super) fn pick_own(&mut self, ctx: &mut Ctx) {
        let Some(game) = self.own_game() else { return };
        let ((column, row), mut held) = (self.own_pointed(), self.held());
        let (card, is_full) = (game.deck.rows[row][column], held.len() == game.design.deal);
        if game.deck.left(card, &held) == 0 || (is_full && held.contains(&card)) {
            held.retain(|&other| other != card);
        } else {
            if is_full {
                ctx.say(replaced(game.deck.face(held.remove(0)), game.deck.face(card)));
            }
            held.push(card);
        }
        self.hold(&held);
    }

    pub(in super::super) fn own_lines(&self) -> Vec<Line<'_>> {
        let about = "Change its deck, deal and hands, and see the odds follow";
        let change = Line::button("change-game", "▸ change the game", about);
        let change = change.on(Command::Accept, "open", |pane: &mut HandPane, _, _| {
            pane.set_view(Some(HandView::Design));
            Ok(())
        });
        let is_advising = self.state.view() == HandView::Keep;
        let mut lines = vec![self.game_line(&self.design().name), change, self.count_line()];
        lines.extend(is_advising.then(|| self.advice_lines()).into_iter().flatten());
        lines
    }

    fn advice_lines(&self) -> [Line<'_>; 2] {
        let draw =
            |pane: &HandPane| pane.state.own.draw.unwrap_or(usize::MAX).min(pane.design().deal);
        let set_draw = |pane: &mut HandPane, most: usize| {
            if most > pane.design().deal {
                bail!("at most the deal's {} can be thrown", counted(pane.design().deal, "card"));
            }
            pane.state.own.draw = Some(most);
            Ok(())
        };
        let most = Line::new("draw", "Draw", "The most cards that may be thrown and drawn again")
            .showing(format!("up to {}", counted(draw(self), "card")))
            .typed(
                (Typing::AtEnter, "the most cards to throw"),
                move |pane| draw(pane).to_string(),
                move |pane: &mut HandPane, text, _| set_draw(pane, parse_count(text)?),
            )
            .stepping(move |pane: &mut HandPane, by, _| {
                set_draw(pane, draw(pane).saturating_add_signed(by))
            });
        let is_total = self.own_game().is_some_and(|game| game.is_total());
        let make = self.make().map(|name| name + if is_total { " or more" } else { " or better" });
        let aim = Line::new("aim", "Aim", "What the throws are ranked by")
            .showing(make.unwrap_or(self.usual_aim().into()))
            .resets(|state: &mut HandState| &mut state.own.make);
        let set = |pane: &mut HandPane, text: &str, _: &mut Ctx| {
            let make = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
            pane.own_game()
                .zip(make.as_ref())
                .map(|(game, make)| Aim::named(game, make))
                .transpose()?;
            pane.state.own.make = make;
            Ok(())
        };
        let hint = "a total to reach, or nothing for the most points on average";
        let aim = match is_total {
            true => aim.typed((Typing::AtEnter, hint), |pane| pane.make().unwrap_or_default(), set),
            false => aim.menu(self, |pane| pane.aim_menu()),
        };
        [most, aim]
    }

    fn usual_aim(&self) -> &'static str {
        match self.own_game().is_some_and(|game| game.has_points()) {
            true => "the most points",
            false => "any better hand",
        }
    }

    fn aim_menu(&self) -> Menu<Answer> {
        let entry = |name: &str, about, make: Option<String>| {
            let is_current = make == self.make();
            let choose = doing(move |pane: &mut HandPane, _| pane.state.own.make.clone_from(&make));
            Entry::new(name, about, choose).current_if(is_current)
        };
        let hands = self.design().hands.iter();
        let hands =
            hands.map(|hand| entry(&hand.name, "This hand or better", Some(hand.name.clone())));
        Menu::new("Aim", [entry(self.usual_aim(), "The usual aim", None)].into_iter().chain(hands))
    }
}
