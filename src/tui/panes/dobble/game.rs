//! A game to try a deck with: two cards, and one symbol to find.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::deck::{full_name, shared};
use crate::dobble::symbols::{FaceId, Symbols};
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::query::List;
use crate::query::dobble::DeckRows;
use crate::tui::pane::{Ctx, Tone};
use crate::tui::theme::{FAINT, STRONG};
use crate::tui::widgets::picture::{Picture, PictureOf};
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, cut_top, span};

/// The keys for the symbols of the first card. `i` is left out, because it switches pictures.
const KEYS: &str = "123456789abcdefghjklmnopqrstuvwxyz";
/// What a click presses on a symbol that only the second card has.
const MISS: char = '\0';

#[derive(Default)]
struct DealtCard {
    card: usize,
    /// In the order of their keys.
    faces: Vec<FaceId>,
    turn: usize,
}

pub(super) struct SpottingGame {
    /// The deck, as a list whose rows are [`DeckRows`].
    list: Arc<List>,
    symbols: Symbols,
    cards: [DealtCard; 2],
    dealt: Instant,
    found: u32,
    misses: u32,
    streak: u32,
    best_streak: u32,
    /// The total time taken over the pairs that were found.
    time: Duration,
}

impl SpottingGame {
    pub(super) fn new(list: Arc<List>, ctx: &mut Ctx) -> Result<Self> {
        let Some(rows) = list.rows_as::<DeckRows>() else {
            bail!("a game needs a deck: choose the cards view with m")
        };
        if rows.deck.len() < 2 {
            bail!("a game needs two cards: press }} for more");
        } else if rows.deck.size.get() > KEYS.len() {
            bail!("a game has keys for {} symbols a card: press - for fewer", KEYS.len());
        }
        let mut game = Self {
            symbols: rows.writer.symbols.clone(),
            list,
            cards: Default::default(),
            dealt: ctx.now,
            found: 0,
            misses: 0,
            streak: 0,
            best_streak: 0,
            time: Duration::ZERO,
        };
        game.deal(ctx);
        Ok(game)
    }

    fn deal(&mut self, ctx: &mut Ctx) {
        let Some(rows) = self.list.rows_as::<DeckRows>() else { return };
        let (deck, random) = (&rows.deck, &mut ctx.random);
        let first = random.below(deck.len());
        self.cards = [first, (first + 1 + random.below(deck.len() - 1)) % deck.len()].map(|card| {
            let mut faces = rows.faces(card);
            random.shuffle(&mut faces);
            DealtCard { card, faces, turn: random.below(1000) }
        });
        self.dealt = ctx.now;
    }

    fn key_of(&self, symbol: usize) -> char {
        KEYS.chars()
            .zip(&self.cards[0].faces)
            .find(|pair| pair.1.symbol == symbol)
            .map_or(MISS, |pair| pair.0)
    }

    /// The symbol that is on both cards. A valid deck always has one.
    fn answer(&self) -> usize {
        let [first, second] = self
            .cards
            .each_ref()
            .map(|card| card.faces.iter().map(|face| face.symbol).collect_vec());
        shared(&first, &second).unwrap_or_default()
    }

    pub(super) fn guess(&mut self, key: char, ctx: &mut Ctx) -> Result<()> {
        let key = key.to_ascii_lowercase();
        if key == self.key_of(self.answer()) {
            let (name, took) = (full_name(&self.symbols, self.answer()), ctx.now - self.dealt);
            (self.found, self.streak, self.time) =
                (self.found + 1, self.streak + 1, self.time + took);
            self.best_streak = self.best_streak.max(self.streak);
            ctx.status = Some((Tone::Done, format!("{name}, in {:.1} s", took.as_secs_f64())));
            self.deal(ctx);
        } else if key == MISS || KEYS[..self.cards[0].faces.len()].contains(key) {
            (self.misses, self.streak) = (self.misses + 1, 0);
            bail!("that one is not on both cards");
        } else {
            ctx.say("Press the key beside a symbol, or click it; Esc ends the game");
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, ctx: &mut Ctx) {
        self.streak = 0;
        ctx.say(format!("It was {}", full_name(&self.symbols, self.answer())));
        self.deal(ctx);
    }

    pub(super) fn summary(&self) -> String {
        let mean = self
            .time
            .checked_div(self.found)
            .map(|mean| format!(" in {:.1} s each", mean.as_secs_f64()));
        format!(
            "Found {}{}; missed {}; best streak {}",
            self.found,
            mean.unwrap_or_default(),
            self.misses,
            self.best_streak
        )
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        picture: impl Fn(PictureOf) -> Option<Picture>,
    ) {
        let mut inner = canvas.panel(area, "Dobble · which symbol is on both?", true);
        let seconds =
            format!("{:.1} s", canvas.now.saturating_duration_since(self.dealt).as_secs_f64());
        let figures = [
            ("time", seconds),
            ("streak", self.streak.to_string()),
            ("best", self.best_streak.to_string()),
            ("found", self.found.to_string()),
        ];
        let spans = figures
            .into_iter()
            .flat_map(|(name, value)| [span(format!("   {name} "), FAINT), span(value, STRONG)]);
        let heading = cut_top(&mut inner, 1);
        canvas.line(heading, Line::from(spans.collect_vec()).centered());

        let answer = self.answer();
        let round_card = |(side, DealtCard { card, faces, turn }): (usize, &DealtCard)| {
            let symbol = |&face: &FaceId| Symbol {
                text: self.symbols.face(face).label().into_owned(),
                vital: answer == face.symbol,
                key: Some((self.key_of(face.symbol), side == 0)),
                ..Symbol::default()
            };
            let keys = faces.iter().map(|face| (face.symbol, self.key_of(face.symbol))).collect();
            let picture =
                picture(PictureOf::Card { card: *card, halo: None, keys, shows_keys: side == 0 });
            RoundCard { symbols: faces.iter().map(symbol).collect(), turn: *turn, picture }
        };
        let caption = match round::draw_all(
            canvas,
            inner,
            self.cards.iter().enumerate().map(round_card).collect(),
        ) {
            0 => "press its key, or click it".to_owned(),
            hidden => format!("no room here for {}", counted(hidden, "symbol")),
        };
        canvas.caption(inner, &caption);
    }
}
