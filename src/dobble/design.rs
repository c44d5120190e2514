//! The choices of paper and card, and where the cards go on a page. Lengths are in millimetres.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::named::named_enum;

/// The gap between cards, and the border of the page that printers cannot reach.
pub(super) const GUTTER: f32 = 3.0;
pub(super) const BORDER: f32 = 8.0;
/// No symbol is printed smaller than this across.
const SMALLEST: f32 = 4.0;
/// A hexagon's width from side to side, as a share of that from corner to corner.
pub(super) const HEXAGON: f32 = 0.866_025_4;

named_enum! {
    pub(crate) enum Paper as "paper size" {
        A4 = "a4": "210 by 297 mm",
        Letter = "letter": "8.5 by 11 inches",
    }
}

/// The countries in which printers hold Letter.
const LETTER_COUNTRIES: &str = "US CA MX BO BZ CL CO CR DO GT NI PA PH PR SV VE";

impl Paper {
    /// The paper of the country that the person's locale names.
    pub(crate) fn of_locale() -> Self {
        let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_PAPER", "LANG"].into_iter().find_map(set);
        // Windows keeps its locale out of the environment.
        #[cfg(windows)]
        let locale = locale.or_else(sys_locale::get_locale);
        Self::used_in(&locale.unwrap_or_default())
    }

    /// For a locale such as `en_US.UTF-8` or `zh-Hans-US`.
    fn used_in(locale: &str) -> Self {
        let mut parts = locale.split(['_', '-', '.', '@']).skip(1);
        match parts.any(|part| LETTER_COUNTRIES.split(' ').contains(&part)) {
            true => Self::Letter,
            false => Self::A4,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }
}

named_enum! {
    pub(crate) enum CardShape as "card shape" {
        Round = "round": "As in the shops",
        Square = "square": "Quicker to cut",
        Hexagon = "hexagon": "Tiled, so that neighbours share a cut",
    }
}

named_enum! {
    pub(crate) enum Ink as "ink" {
        Colour = "colour": "Each word has its own colour",
        Black = "black": "No colour gives a match away",
    }
}

/// Reads a length, with or without its unit.
pub(crate) fn millimetres(text: &str) -> Result<f32> {
    let number = text.trim().trim_end_matches("mm").trim_end().parse().ok();
    let number = number.filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| fault!("{} is not a number of millimetres, such as 85", quoted(text)))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    /// None until it is chosen. The form and the command then fill in the locale's.
    pub(crate) paper: Option<Paper>,
    pub(crate) card_size: f32,
    pub(crate) shape: CardShape,
    /// The empty rim of a card.
    pub(crate) margin: f32,
    /// Whether no symbol is turned.
    pub(crate) upright: bool,
    pub(crate) ink: Ink,
    pub(crate) no_cut_lines: bool,
    pub(crate) backs: bool,
    /// The picture on the backs, instead of kombo's own.
    pub(crate) back: Option<PathBuf>,
    pub(crate) legend: bool,
    /// Tried first for words.
    pub(crate) fonts: Vec<PathBuf>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            paper: None,
            card_size: 85.0,
            shape: CardShape::Round,
            margin: 3.0,
            upright: false,
            ink: Ink::Colour,
            no_cut_lines: false,
            backs: false,
            back: None,
            legend: false,
            fonts: Vec::new(),
        }
    }
}

impl Design {
    /// Refuses a card that does not fit on the paper, or a margin that does not fit on the card.
    pub(crate) fn check_lengths(&self) -> Result<()> {
        let (size, widest) = (self.card_size, (self.page()[0] - 2.0 * BORDER).floor());
        if !(20.0..=widest).contains(&size) {
            bail!("a card on this paper is 20 to {widest} mm wide, not {size}");
        } else if !(0.0..=size / 4.0).contains(&self.margin) {
            let (most, margin) = (size / 4.0, self.margin);
            bail!("the margin of a card of {size} mm is 0 to {most} mm, not {margin}");
        }
        Ok(())
    }

    /// Also refuses a card that cannot hold `per_card` symbols.
    pub(crate) fn check(&self, per_card: usize) -> Result<()> {
        self.check_lengths()?;
        if self.least(per_card) < SMALLEST {
            let size = self.card_size;
            bail!(
                CardSize => "{per_card} symbols on a card of {size} mm would be under {SMALLEST} mm across: use fewer, or enlarge the card"
            );
        }
        Ok(())
    }

    pub(crate) fn page(&self) -> [f32; 2] {
        match self.paper.unwrap_or_default() {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [215.9, 279.4],
        }
    }

    /// The middle of each card on a full page, row by row.
    pub(crate) fn middles(&self) -> Vec<[f32; 2]> {
        let (size, page) = (self.card_size, self.page());
        let room = page.map(|side| side - 2.0 * BORDER);
        let width = 2.0 * self.inradius();
        // Every second row of hexagons is shifted by half a card, to sit between those above.
        let (pitch, shift) = match self.shape {
            CardShape::Hexagon if room[0] >= 1.5 * width => ([width, 0.75 * size], width / 2.0),
            _ => ([width + GUTTER, size + GUTTER], 0.0),
        };
        let steps =
            |room: f32, pitch: f32| (0..=(room / pitch) as usize).map(move |at| at as f32 * pitch);
        let row = |(at, y): (usize, f32)| {
            let left = shift * (at % 2) as f32;
            steps(room[0] - width - left, pitch[0]).map(move |x| [left + x, y])
        };
        let middles = steps(room[1] - size, pitch[1]).enumerate().flat_map(row).collect_vec();
        let span = |axis: usize| middles.iter().map(|middle| middle[axis]).fold(0.0, f32::max);
        let start = [0, 1].map(|axis| (page[axis] - span(axis)) / 2.0);
        middles.iter().map(|[x, y]| [start[0] + x, start[1] + y]).collect()
    }

    /// Points on a card's edge, from its middle, with the card grown by `extra` on every side.
    pub(crate) fn outline(&self, extra: f32) -> Vec<[f32; 2]> {
        let (corners, first) = match self.shape {
            CardShape::Round => (180, 0.0),
            CardShape::Square => (4, 0.5),
            CardShape::Hexagon => (6, 0.0),
        };
        let step = std::f32::consts::TAU / corners as f32;
        let radius = (self.inradius() + extra) / (step / 2.0).cos();
        let corner = |at: usize| ((at as f32 + first) * step).sin_cos();
        (0..corners).map(corner).map(|(sin, cos)| [radius * sin, radius * cos]).collect()
    }

    /// From a card's middle to its nearest edge.
    pub(super) fn inradius(&self) -> f32 {
        self.card_size / 2.0 * if self.shape == CardShape::Hexagon { HEXAGON } else { 1.0 }
    }

    /// From a card's middle to its margin.
    pub(super) fn reach(&self) -> f32 {
        self.inradius() - self.margin
    }

    /// The least that a symbol measures across.
    pub(super) fn least(&self, per_card: usize) -> f32 {
        0.9 * self.reach() / (per_card as f32).sqrt()
    }

    /// How many pixels a picture needs along a side for 300 dpi, at about its largest printed size.
    pub(super) fn pixels(&self, per_card: usize) -> u32 {
        let largest = 2.0 * self.reach() * (1.8 / (per_card as f32).sqrt()).min(1.0);
        (largest * 300.0 / 25.4) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::named::Named;

    #[test]
    fn the_country_decides_the_paper_and_not_the_language() {
        for locale in ["en_US.UTF-8", "fr_CA", "es_MX.utf8", "fil_PH", "es_CL@x", "zh-Hans-US"] {
            assert_eq!(Paper::used_in(locale), Paper::Letter, "{locale}");
        }
        for locale in ["", "C", "C.UTF-8", "en_GB", "es_ES@euro", "es_AR", "ca_ES", "sv_SE"] {
            assert_eq!(Paper::used_in(locale), Paper::A4, "{locale}");
        }
    }

    #[test]
    fn cards_stay_on_the_page_and_apart_and_hexagons_touch() {
        for (paper, shape, size) in itertools::iproduct!(Paper::all(), CardShape::all(), 20..=194) {
            let design =
                Design { paper: Some(paper), shape, card_size: size as f32, ..Design::default() };
            let (middles, page, width) = (design.middles(), design.page(), 2.0 * design.inradius());
            for (middle, point, axis) in itertools::iproduct!(&middles, design.outline(0.0), 0..2) {
                let at = middle[axis] + point[axis];
                assert!(at > BORDER - 0.05 && at < page[axis] - BORDER + 0.05, "{design:?}");
            }
            let gaps = middles
                .iter()
                .array_combinations()
                .map(|[a, b]| (a[0] - b[0]).hypot(a[1] - b[1]) - width);
            let nearest = gaps.fold(f32::MAX, f32::min);
            let is_tiled = shape == CardShape::Hexagon && size < 145;
            assert!(if is_tiled { nearest.abs() < 0.01 } else { nearest > -0.01 }, "{design:?}");
        }
        let on_a4 = |shape| Design { shape, ..Design::default() }.middles().len();
        assert_eq!(CardShape::all().map(on_a4).collect_vec(), [6, 6, 8]);
    }
}
