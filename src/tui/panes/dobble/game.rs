//! A game to try a deck with: two cards, and one symbol to find.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::deck::{full_name, shared};
use crate::dobble::deck::Deck;
use crate::dobble::symbols::Symbols;
use crate::error::{Result, bail};
use crate::io::show::counted;
use crate::query::dobble::DeckRows;
use crate::tui::pane::{Ctx, Tone};
use crate::tui::theme::{FAINT, STRONG};
use crate::tui::widgets::round::{self, Symbol};
use crate::tui::widgets::{Canvas, cut_top, span};

/// A key for each symbol of the first card.
const KEYS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
/// What a click presses on a symbol that only the second card has.
const MISS: char = '\0';

pub(super) struct SpottingGame {
    deck: Arc<Deck>,
    symbols: Symbols,
    /// Each card's symbols in the order shown, and its turn.
    cards: [(Vec<usize>, usize); 2],
    dealt: Instant,
    found: u32,
    misses: u32,
    streak: u32,
    best_streak: u32,
    /// Over the pairs that were found.
    time: Duration,
}

impl SpottingGame {
    pub(super) fn new(rows: &DeckRows, ctx: &mut Ctx) -> Result<Self> {
        if rows.deck.len() < 2 {
            bail!("a game needs two cards: press }} for more");
        } else if rows.deck.size.get() > KEYS.len() {
            bail!("a game has keys for {} symbols a card: press - for fewer", KEYS.len());
        }
        let mut game = Self {
            deck: rows.deck.clone(),
            symbols: rows.speller.symbols.clone(),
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
        let (deck, random) = (&self.deck, &mut ctx.random);
        let first = random.below(deck.len());
        self.cards = [first, (first + 1 + random.below(deck.len() - 1)) % deck.len()].map(|card| {
            let mut symbols = deck.card(card);
            random.shuffle(&mut symbols);
            (symbols, random.below(1000))
        });
        self.dealt = ctx.now;
    }

    fn key_of(&self, symbol: usize) -> char {
        KEYS.chars()
            .zip(&self.cards[0].0)
            .find(|pair| *pair.1 == symbol)
            .map_or(MISS, |pair| pair.0)
    }

    /// The symbol that is on both cards. A valid deck always has one.
    fn answer(&self) -> usize {
        shared(&self.cards[0].0, &self.cards[1].0).unwrap_or_default()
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
        } else if key == MISS || KEYS[..self.cards[0].0.len()].contains(key) {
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

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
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
        let face = |(side, (card, turn)): (usize, &(Vec<usize>, usize))| {
            let symbol = |&symbol: &usize| Symbol {
                text: self.symbols.name(symbol).into_owned(),
                vital: answer == symbol,
                key: Some((self.key_of(symbol), side == 0)),
                ..Symbol::default()
            };
            (card.iter().map(symbol).collect_vec(), *turn)
        };
        let caption = match round::draw_all(
            canvas,
            inner,
            &self.cards.iter().enumerate().map(face).collect_vec(),
        ) {
            0 => "press its key, or click it".to_owned(),
            hidden => format!("no room here for {}", counted(hidden, "symbol")),
        };
        canvas.caption(inner, &caption);
    }
}
