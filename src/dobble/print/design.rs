//! The choices of paper and card. Lengths are in millimetres.

use std::path::PathBuf;

use crate::error::{Result, bail};
use crate::named::named_enum;

/// Between cards, and the least around them that printers can reach.
pub(super) const GUTTER: f32 = 3.0;
pub(super) const BORDER: f32 = 8.0;
/// No symbol is printed smaller than this across.
const SMALLEST: f32 = 4.0;

named_enum! {
    pub(crate) enum Paper as "paper size" {
        A4 = "a4": "210 by 297 mm",
        Letter = "letter": "8.5 by 11 inches",
    }
}

named_enum! {
    pub(crate) enum CardShape as "card shape" {
        Round = "round": "As in the shops",
        Square = "square": "Quicker to cut",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) paper: Paper,
    pub(crate) card_size: f32,
    pub(crate) shape: CardShape,
    /// The empty rim of a card.
    pub(crate) margin: f32,
    pub(crate) no_cut_lines: bool,
    pub(crate) backs: bool,
    pub(crate) legend: bool,
    /// Tried first for words.
    pub(crate) fonts: Vec<PathBuf>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            card_size: 85.0,
            shape: CardShape::Round,
            margin: 3.0,
            no_cut_lines: false,
            backs: false,
            legend: false,
            fonts: Vec::new(),
        }
    }
}

impl Design {
    /// Refuses a design that cannot hold `per_card` symbols.
    pub(super) fn check(&self, per_card: usize) -> Result<()> {
        let (size, widest) = (self.card_size, (self.page()[0] - 2.0 * BORDER).floor());
        if !(20.0..=widest).contains(&size) {
            bail!("a card on this paper is 20 to {widest} mm wide, not {size}");
        } else if !(0.0..=size / 4.0).contains(&self.margin) {
            bail!(
                "the margin of a card of {size} mm is 0 to {} mm, not {}",
                size / 4.0,
                self.margin
            );
        } else if self.least(per_card) < SMALLEST {
            bail!(
                CardSize => "{per_card} symbols on a card of {size} mm would be under {SMALLEST} mm across: use fewer, or enlarge the card"
            );
        }
        Ok(())
    }

    pub(super) fn page(&self) -> [f32; 2] {
        match self.paper {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [215.9, 279.4],
        }
    }

    /// The columns and rows of cards on a page.
    pub(super) fn grid(&self) -> [usize; 2] {
        self.page()
            .map(|side| ((side - 2.0 * BORDER + GUTTER) / (self.card_size + GUTTER)) as usize)
    }

    /// From a card's middle to its margin.
    pub(super) fn reach(&self) -> f32 {
        self.card_size / 2.0 - self.margin
    }

    /// The least that a symbol measures across.
    pub(super) fn least(&self, per_card: usize) -> f32 {
        0.9 * self.reach() / (per_card as f32).sqrt()
    }

    /// The pixels along a picture that give 300 dpi at about the largest that it is printed.
    pub(super) fn pixels(&self, per_card: usize) -> u32 {
        let largest = 2.0 * self.reach() * (1.8 / (per_card as f32).sqrt()).min(1.0);
        (largest * 300.0 / 25.4) as u32
    }
}
