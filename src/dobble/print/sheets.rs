//! Lays cards, backs and the legend out on pages. Lengths are in millimetres.

use std::f32::consts::TAU;

use itertools::Itertools;
use resvg::usvg::{Transform, Tree};

use super::art::{self, Art, EM};
use super::design::{BORDER, CardShape, Design, GUTTER};
use super::fonts::Fonts;
use super::pack::Placed;
use super::silhouette::{Point, Silhouette};
use super::words::caption;
use crate::dobble::symbols::Symbols;
use crate::error::Result;
use crate::io::show::{clip, visible};

const CREDIT: &str = "Emoji art: Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0";
/// The columns and rows of a page of the legend.
const LEGEND: [usize; 2] = [7, 9];
const CUT_LINE: f32 = 0.2;

/// A piece of art on a page.
pub(super) struct Mark {
    pub(super) art: usize,
    pub(super) transform: Transform,
    /// The card whose symbol it is, from 1.
    pub(super) card: Option<usize>,
}

pub(super) struct Sheets {
    pub(super) size: [f32; 2],
    /// The symbols come first.
    pub(super) arts: Vec<Art>,
    pub(super) pages: Vec<Vec<Mark>>,
}

pub(super) fn page_count(design: &Design, cards: usize, symbols: usize) -> usize {
    let fronts = cards.div_ceil(design.grid().iter().product());
    let legend = if design.legend { symbols.div_ceil(LEGEND.iter().product()) } else { 0 };
    fronts * (1 + usize::from(design.backs)) + legend
}

/// Puts the art's point `pivot` at `at`.
fn placing(pivot: Point, at: Point, zoom: f32, turn: f32) -> Transform {
    Transform::from_translate(at[0], at[1])
        .pre_rotate(turn.to_degrees())
        .pre_scale(zoom, zoom)
        .pre_translate(-pivot[0], -pivot[1])
}

impl Sheets {
    pub(super) fn new(
        design: &Design,
        arts: Vec<Art>,
        shapes: &[Silhouette],
        cards: &[Vec<Placed>],
        symbols: &Symbols,
        fonts: &Fonts,
    ) -> Result<Self> {
        let has_emoji = arts.iter().any(|art| art.has_emoji);
        let mut sheets = Self { size: design.page(), arts, pages: Vec::new() };
        let cut_line = if design.no_cut_lines { None } else { Some(sheets.add(cut_line(design)?)) };
        let back = if design.backs { Some(sheets.add(back(design)?)) } else { None };
        let credit = if has_emoji { Some(sheets.add(caption(CREDIT, fonts)?)) } else { None };

        let ([columns, rows], [width, height]) = (design.grid(), sheets.size);
        let along = |place: usize, count: usize, side: f32| {
            side / 2.0 + (place as f32 - (count - 1) as f32 / 2.0) * (design.card_size + GUTTER)
        };
        let middle = |place: usize| {
            [along(place % columns, columns, width), along(place / columns, rows, height)]
        };
        let footer = |sheets: &Self| {
            credit.map(|art| sheets.centred(art, [width / 2.0, height - BORDER + 2.0], 2.0 / EM))
        };
        for (page, cards) in cards.chunks(columns * rows).enumerate() {
            let mut marks = Vec::from_iter(footer(&sheets));
            for (place, card) in cards.iter().enumerate() {
                marks.extend(cut_line.map(|art| sheets.centred(art, middle(place), 1.0)));
                marks.extend(card.iter().map(|&Placed { symbol, at, turn, radius }| {
                    let at = [0, 1].map(|axis| middle(place)[axis] + at[axis] * design.reach());
                    let transform = placing(
                        shapes[symbol].centre,
                        at,
                        radius * design.reach() / shapes[symbol].radius,
                        turn,
                    );
                    Mark { art: symbol, transform, card: Some(page * columns * rows + place + 1) }
                }));
            }
            sheets.pages.push(marks);
            if let Some(art) = back {
                let mirrored = (0..cards.len())
                    .map(middle)
                    .map(|[x, y]| sheets.centred(art, [width - x, y], 1.0));
                sheets.pages.push(mirrored.collect());
            }
        }
        for chunk in &(0..shapes.len()).filter(|_| design.legend).chunks(LEGEND.iter().product()) {
            let mut marks = Vec::from_iter(footer(&sheets));
            for (place, symbol) in chunk.enumerate() {
                let name = symbols.caption(symbol).map_or_else(|| symbols.name(symbol), Into::into);
                // A file's name is only a label, and its number will do where no font has it.
                let label = caption(&clip(&visible(&name), 24), fonts)
                    .or_else(|_| caption(&(symbol + 1).to_string(), fonts))?;
                marks.extend(sheets.legend_entry(place, symbol, &shapes[symbol], label));
            }
            sheets.pages.push(marks);
        }
        Ok(sheets)
    }

    fn add(&mut self, art: Art) -> usize {
        self.arts.push(art);
        self.arts.len() - 1
    }

    fn centred(&self, art: usize, at: Point, zoom: f32) -> Mark {
        Mark {
            art,
            transform: placing(self.arts[art].size().map(|side| side / 2.0), at, zoom, 0.0),
            card: None,
        }
    }

    fn legend_entry(
        &mut self,
        place: usize,
        symbol: usize,
        shape: &Silhouette,
        label: Art,
    ) -> [Mark; 2] {
        let cell = [0, 1].map(|axis| (self.size[axis] - 2.5 * BORDER) / LEGEND[axis] as f32);
        let corner = [(place % LEGEND[0], 0), (place / LEGEND[0], 1)]
            .map(|(step, axis)| 1.25 * BORDER + step as f32 * cell[axis]);
        let (x, radius) = (corner[0] + cell[0] / 2.0, 0.4 * cell[0]);
        let zoom = (2.8 / EM).min(cell[0] / label.size()[0]);
        let label = self.add(label);
        let transform = placing(shape.centre, [x, corner[1] + radius], radius / shape.radius, 0.0);
        [
            Mark { art: symbol, transform, card: None },
            self.centred(label, [x, corner[1] + 2.0 * radius + 2.5], zoom),
        ]
    }
}

/// A card's outline, grown by `extra`, in art with the card in its middle.
fn card_art(design: &Design, extra: f32, style: &str, on_top: &str) -> Result<Tree> {
    let (whole, side) = (design.card_size + GUTTER, design.card_size + 2.0 * extra);
    let rounding = if design.shape == CardShape::Round { side / 2.0 } else { 0.0 };
    let outline = format!(
        r#"<rect x="{0}" y="{0}" width="{side}" height="{side}" rx="{rounding}" {style}/>"#,
        -side / 2.0
    );
    let scale = design.card_size / 2.0;
    art::tree(
        [whole; 2],
        &format!(
            r#"<g transform="translate({0} {0})">{outline}<g transform="scale({scale})">{on_top}</g></g>"#,
            whole / 2.0
        ),
    )
}

/// Just outside the card, so that a clean cut leaves none of it.
fn cut_line(design: &Design) -> Result<Art> {
    let style = format!(r##"fill="none" stroke="#888" stroke-width="{CUT_LINE}""##);
    Ok(Art::new("cut line", card_art(design, CUT_LINE / 2.0, &style, "")?))
}

/// The smallest full deck as a figure: seven symbols, and a line for each card. The colour runs
/// past the cut, as the two sides of a sheet never quite meet.
fn back(design: &Design) -> Result<Art> {
    let point =
        |radius: f32, share: f32| [radius * (share * TAU).sin(), -radius * (share * TAU).cos()];
    let dot = |[x, y]: Point, radius: f32, colour: &str| {
        format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{colour}"/>"##)
    };
    let points = (0..6)
        .map(|at| point(if at % 2 == 0 { 0.58 } else { 0.29 }, at as f32 / 6.0))
        .chain([[0.0; 2]])
        .collect_vec();
    let line = |(a, b): (usize, usize)| {
        format!("M{} L{}", points[a].iter().join(" "), points[b].iter().join(" "))
    };
    let lines = [(0, 2), (2, 4), (4, 0), (0, 3), (2, 5), (4, 1)].map(line).join(" ");
    let mut figure = format!(
        r##"<g fill="none" stroke="#fff" stroke-width=".025"><path d="{lines}"/><circle r=".29"/></g>"##
    );
    figure.extend(
        points
            .iter()
            .zip(["ff5252", "ffd740", "69f0ae", "ff80ab", "40c4ff", "ffab40", "fff"])
            .map(|(&at, colour)| dot(at, 0.085, colour)),
    );
    figure.extend((0..36).map(|at| dot(point(0.82, at as f32 / 36.0), 0.028, "ffd740")));
    Ok(Art::new("back", card_art(design, GUTTER / 2.0 - 0.2, r##"fill="#4527a0""##, &figure)?))
}
