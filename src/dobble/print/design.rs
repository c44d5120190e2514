//! The choices of paper and card. Lengths are in millimetres.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::error::{Result, bail, fault};
use crate::io::show::quoted;

/// Between cards, and the least around them that printers can reach.
pub(super) const GUTTER: f32 = 3.0;
pub(super) const BORDER: f32 = 8.0;
/// No symbol is printed smaller than this across.
const SMALLEST: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum CardShape {
    Round,
    Square,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The sheets")]
pub(crate) struct Design {
    /// The size of the sheets
    #[arg(long, value_enum, ignore_case = true, default_value_t = Self::default().paper)]
    pub(super) paper: Paper,
    /// A card's width in millimetres
    #[arg(long, visible_alias = "size", value_name = "MM", value_parser = millimetres, default_value_t = Self::default().card_size)]
    pub(super) card_size: f32,
    /// The shape of a card
    #[arg(long, value_enum, ignore_case = true, default_value_t = Self::default().shape)]
    pub(super) shape: CardShape,
    /// The empty rim of a card in millimetres
    #[arg(long, value_name = "MM", value_parser = millimetres, allow_negative_numbers = true, default_value_t = Self::default().margin)]
    pub(super) margin: f32,
    /// Leave out the line around each card
    #[arg(long)]
    pub(super) no_cut_lines: bool,
    /// After each page its backs, mirrored for duplex on the long edge
    #[arg(long)]
    pub(super) backs: bool,
    /// End with every symbol and its name
    #[arg(long)]
    pub(super) legend: bool,
    /// A TTF or OTF font to try first for words; may be repeated
    #[arg(long = "font", value_name = "FILE")]
    pub(super) fonts: Vec<PathBuf>,
}

fn millimetres(text: &str) -> Result<f32> {
    let number = text.trim_end_matches("mm").trim().parse();
    number.map_err(|_| fault!("{} is not a length: write millimetres, as in 85", quoted(text)))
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
                "{per_card} symbols on a card of {size} mm would be under {SMALLEST} mm across: use fewer, or a larger --card-size"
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
