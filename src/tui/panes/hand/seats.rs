//! The commands that fill the rows of a showdown.

use super::edit::{ask_for_cards, dealt, replaced};
use super::form::seat_line;
use super::{HandPane, parse_hand};
use crate::cards::equity::{BOARD, MOST_PLAYERS, Showdown};
use crate::cards::range::{HandClass, Range};
use crate::cards::{Card, DECK, Deal, Hand, Holding};
use crate::error::{Result, bail};
use crate::ring::around;
use crate::tui::commands::Command;
use crate::tui::pane::Ctx;
use crate::tui::workspace::DealRow;

/// The most cards in a row.
pub(super) fn room_in(row: DealRow, rules: Showdown) -> usize {
    match row {
        DealRow::Player(_) => rules.hole(),
        DealRow::Board => BOARD,
        DealRow::Dead => DECK,
    }
}

impl HandPane<'_> {
    pub(super) fn seat(&self) -> DealRow {
        self.state.deal_rows().get(self.place.seat).copied().unwrap_or(DealRow::Dead)
    }

    pub(super) fn row_name(&self, row: DealRow) -> String {
        match row {
            DealRow::Player(0) => "You".into(),
            DealRow::Player(_) if self.state.deal.players.len() == 2 => "Them".into(),
            DealRow::Player(opponent) => format!("Them {opponent}"),
            DealRow::Board => "Board".into(),
            DealRow::Dead => "Dead".into(),
        }
    }

    pub(super) fn cards_in(&self, row: DealRow) -> &[Card] {
        match row {
            DealRow::Player(player) => self.state.deal.players[player].known(),
            DealRow::Board => &self.state.deal.board,
            DealRow::Dead => &self.state.deal.dead,
        }
    }

    pub(super) fn range_in(&self, row: DealRow) -> Option<&Range> {
        let DealRow::Player(player) = row else { return None };
        self.state.deal.players[player].range()
    }

    /// The square under the cursor in the grid of a range.
    pub(super) fn pointed_square(&self) -> HandClass {
        let (row, column) = self.place.square;
        HandClass::at(usize::from(row) % 13, usize::from(column) % 13)
    }

    fn put(&mut self, row: DealRow, cards: Hand) {
        match row {
            DealRow::Player(player) => self.state.deal.players[player] = Holding::Cards(cards),
            DealRow::Board => self.state.deal.board = cards,
            DealRow::Dead => self.state.deal.dead = cards,
        }
    }

    /// Goes down from a full row to the next that has room, as far as the board.
    pub(super) fn skip_full_rows(&mut self, rules: Showdown) {
        while let row @ DealRow::Player(_) = self.seat()
            && (self.cards_in(row).len() == rules.hole() || self.range_in(row).is_some())
        {
            self.place.seat += 1;
        }
    }

    pub(super) fn set_row(&mut self, rules: Showdown, text: &str) -> Result<()> {
        let before = self.state.deal.clone();
        match self.seat() {
            DealRow::Player(_) if text.len() > 50_000 => bail!("that is too long for a range"),
            DealRow::Player(player) => {
                self.state.deal.players[player] = rules.read_player(text, true)?
            }
            row => self.put(row, parse_hand(text)?),
        }
        rules.check_cards(&self.state.deal).inspect_err(|_| self.state.deal = before)
    }

    fn ask_for_row(&self, rules: Showdown, ctx: &mut Ctx) {
        let row = self.seat();
        let hint = match row {
            DealRow::Player(_) if rules.takes_ranges() => {
                "two cards such as As Kd, random, or a range: QQ+,A2s+,76s+,AKo:0.5"
            }
            DealRow::Player(_) => "four cards such as As Ah Ks Kh, or random",
            DealRow::Board => "up to five cards, such as Qh Jh 2c",
            DealRow::Dead => "cards that cannot come, such as folded ones",
        };
        let cards = || Hand::from_iter(self.cards_in(row).iter().copied()).to_string();
        let old = self.range_in(row).map_or_else(cards, Range::to_string);
        ask_for_cards(&self.row_name(row), hint, old, ctx);
    }

    pub(super) fn pick_for_row(&mut self, rules: Showdown, ctx: &mut Ctx) {
        let (row, card) = (self.seat(), self.place.pointed);
        if let (DealRow::Player(player), Some(range)) = (row, self.range_in(row)) {
            let toggled = range.toggled(self.pointed_square());
            self.state.deal.players[player] = toggled.into();
            return;
        }
        let rows = self.state.deal_rows();
        if let Some(seat) = rows.iter().position(|&row| self.cards_in(row).contains(&card)) {
            self.state.deal.remove(card);
            self.place.seat = seat;
            return;
        }
        let mut cards = self.cards_in(row).to_vec();
        let is_full = cards.len() == room_in(row, rules);
        if is_full {
            // On a full board replace the river, which is the card that people vary. Elsewhere
            // replace the oldest.
            let old = cards.remove(if row == DealRow::Board { cards.len() - 1 } else { 0 });
            ctx.say(replaced(old, card));
        }
        self.put(row, cards.into_iter().chain([card]).collect());
        if !is_full {
            self.skip_full_rows(rules);
        }
    }

    fn deal_row(&mut self, rules: Showdown, ctx: &mut Ctx) {
        let row = self.seat();
        let (kept, more) = match (row, self.cards_in(row).len()) {
            (DealRow::Player(_), _) => (0, rules.hole()),
            (DealRow::Board, BOARD) => (0, 3),
            (DealRow::Board, has @ ..3) => (has, 3 - has),
            (_, has) => (has, 1),
        };
        let kept: Hand = self.cards_in(row)[..kept].iter().copied().collect();
        self.put(row, kept.clone());
        let new = dealt(self.state.deal.seen().absent().collect(), more, ctx);
        self.put(row, kept.iter().copied().chain(new).collect());
    }

    pub(super) fn edit_deal(
        &mut self,
        rules: Showdown,
        command: Command,
        ctx: &mut Ctx,
    ) -> Result<bool> {
        use Command::*;
        let players = self.state.deal.players.len();
        // A command that is given on a row's own line is for that row.
        let pointed =
            (0..players + 2).find(|&at| self.place.form.focused() == Some(&seat_line(at)));
        if matches!(command, Type | Open | Random | Smaller | Previous | Next) {
            self.place.seat = pointed.unwrap_or(self.place.seat);
        }
        let (row, seat) = (self.seat(), self.place.seat.min(players + 1));
        match command {
            Previous | Next => {
                self.place.seat = around(seat, command.step(), players + 2);
                self.place.form.line = "deck".into();
            }
            Type => self.ask_for_row(rules, ctx),
            Open => self.ask_for_file(ctx),
            Random => self.deal_row(rules, ctx),
            Remove => self.put(row, Hand::default()),
            ClearDeal => {
                self.state.deal =
                    Deal { players: vec![Holding::default(); players], ..Deal::default() };
                self.place.seat = 0;
            }
            Larger if players < MOST_PLAYERS => {
                self.state.deal.players.push(Holding::default());
                (self.place.seat, self.place.form.line) = (players, "deck".into());
            }
            Smaller if players > 2 => {
                let gone =
                    if let DealRow::Player(opponent @ 1..) = row { opponent } else { players - 1 };
                ctx.say(format!("Removed {}: u undoes it", self.row_name(DealRow::Player(gone))));
                self.state.deal.players.remove(gone);
                self.place.seat = if seat >= gone { seat - 1 } else { seat };
            }
            Larger | Smaller => {
                bail!("a showdown has 2 to {MOST_PLAYERS} players")
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
