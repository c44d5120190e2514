//! A game to try a deck with: two cards, and one symbol to find.

use std::time::{Duration, Instant};

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::deck::full_name;
use crate::dobble::symbols::FaceId;
use crate::dobble::{BuiltDeck, PictureOf};
use crate::error::{Result, bail};
use crate::tui::pane::{Ctx, Tone};
use crate::tui::theme::{FAINT, STRONG};
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::round::{self, RoundCard, Symbol};
use crate::tui::widgets::{Canvas, cut_top, span};

/// What is typed to name each symbol of the first card. None of these is a command's key.
const KEYS: &str = "bdghjkntz567890ABCDEFGHJKLMNPQRSTV";
/// What a click presses on a symbol that only the second card has.
const MISS: char = '\0';

#[derive(Default)]
struct DealtCard {
    card: usize,
    /// In the order of their keys.
    faces: Vec<FaceId>,
    turn: usize,
}

#[derive(Default)]
struct Score {
    found: u32,
    misses: u32,
    streak: u32,
    best_streak: u32,
    /// The total time taken over the pairs that were found.
    time: Duration,
}

pub(super) struct SpottingGame {
    built: BuiltDeck,
    cards: [DealtCard; 2],
    dealt: Instant,
    score: Score,
}

impl SpottingGame {
    pub(super) fn new(built: BuiltDeck, ctx: &mut Ctx) -> Result<Self> {
        if built.deck.len() < 2 {
            bail!("a game needs two cards: ask for more on the Cards line");
        } else if built.deck.size.get() > KEYS.len() {
            bail!("a game has keys for {} symbols a card: ask for fewer", KEYS.len());
        }
        let mut game =
            Self { built, cards: Default::default(), dealt: ctx.now, score: Score::default() };
        game.deal(ctx);
        Ok(game)
    }

    fn deal(&mut self, ctx: &mut Ctx) {
        let (count, random) = (self.built.deck.len(), &mut ctx.random);
        let first = random.below(count);
        self.cards = [first, (first + 1 + random.below(count - 1)) % count].map(|card| {
            let mut faces = self.built.faces(card);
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
        self.built.deck.shared(self.cards[0].card, self.cards[1].card).unwrap_or_default()
    }

    pub(super) fn guess(&mut self, key: char, ctx: &mut Ctx) -> Result<()> {
        if key == self.key_of(self.answer()) {
            let (name, took) =
                (full_name(&self.built.writer.symbols, self.answer()), ctx.now - self.dealt);
            let Score { found, streak, best_streak, time, .. } = &mut self.score;
            (*found, *streak, *time) = (*found + 1, *streak + 1, *time + took);
            *best_streak = (*best_streak).max(*streak);
            ctx.status = Some((Tone::Done, format!("{name}, in {:.1} s", took.as_secs_f64())));
            self.deal(ctx);
        } else if key == MISS || KEYS[..self.cards[0].faces.len()].contains(key) {
            (self.score.misses, self.score.streak) = (self.score.misses + 1, 0);
            bail!("that one is not on both cards");
        } else {
            ctx.say("Press the key beside a symbol, or click it; Esc ends the game");
        }
        Ok(())
    }

    pub(super) fn skip(&mut self, ctx: &mut Ctx) {
        self.score.streak = 0;
        ctx.say(format!("It was {}", full_name(&self.built.writer.symbols, self.answer())));
        self.deal(ctx);
    }

    pub(super) fn summary(&self) -> String {
        let Score { found, misses, best_streak, time, .. } = self.score;
        let mean = time.checked_div(found).map(|mean| mean.as_secs_f64());
        let mean = mean.map(|mean| format!(" in {mean:.1} s each")).unwrap_or_default();
        format!("Found {found}{mean}; missed {misses}; best streak {best_streak}")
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
            ("streak", self.score.streak.to_string()),
            ("best", self.score.best_streak.to_string()),
            ("found", self.score.found.to_string()),
        ];
        let spans = figures
            .into_iter()
            .flat_map(|(name, value)| [span(format!("   {name} "), FAINT), span(value, STRONG)]);
        let heading = cut_top(&mut inner, 1);
        canvas.line(heading, Line::from(spans.collect_vec()).centered());

        let answer = self.answer();
        let round_card = |(side, DealtCard { card, faces, turn }): (usize, &DealtCard)| {
            let symbol = |&face: &FaceId| Symbol {
                text: self.built.writer.symbols.face(face).label().into_owned(),
                vital: answer == face.symbol,
                key: Some((self.key_of(face.symbol), side == 0)),
                ..Symbol::default()
            };
            let keys = faces.iter().map(|face| (face.symbol, self.key_of(face.symbol))).collect();
            let picture =
                picture(PictureOf::Card { card: *card, halo: None, keys, shows_keys: side == 0 });
            RoundCard { symbols: faces.iter().map(symbol).collect(), turn: *turn, picture }
        };
        let cards = self.cards.iter().enumerate().map(round_card).collect();
        let no_room = round::draw_all(canvas, inner, cards);
        canvas.caption(inner, no_room.as_deref().unwrap_or("press its key, or click it"));
    }
}
