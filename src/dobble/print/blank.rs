//! The parts of a card that are not its symbols: the line to cut along, and the back. Lengths are
//! in millimetres.

use std::f32::consts::TAU;
use std::path::Path;

use image::DynamicImage;
use itertools::Itertools;
use resvg::tiny_skia::{Color, Pixmap, Rect};

use super::art::{self, Art};
use super::face_cache::{FaceDrawer, FaceKey};
use super::pixels;
use super::silhouette::Point;
use crate::dobble::design::{CardShape, Design, GUTTER};
use crate::error::{Result, fault};
use crate::progress::Progress;

const CUT_LINE: f32 = 0.2;
/// How far a back runs past the cut, as the two sides of a sheet never quite meet.
const BLEED: f32 = GUTTER / 2.0 - 0.2;

/// A card's outline, grown by `extra`.
fn outline(design: &Design, extra: f32, style: &str) -> String {
    match design.shape {
        CardShape::Round => format!(r#"<circle r="{}" {style}/>"#, design.inradius() + extra),
        _ => format!(
            r#"<polygon points="{}" {style}/>"#,
            design.outline(extra).iter().flatten().join(" ")
        ),
    }
}

/// Art that has room for a card and its bleed, with the origin of `body` in its middle.
fn around_middle(name: &str, design: &Design, body: &str) -> Result<Art> {
    let whole = design.card_size + GUTTER;
    let body = format!(r#"<g transform="translate({0} {0})">{body}</g>"#, whole / 2.0);
    Ok(Art::new(name, art::tree([whole; 2], &body)?))
}

/// The line to cut along. It lies just outside the card, so that a clean cut leaves none of it.
/// Neighbouring hexagons share one line.
pub(super) fn cut_line(design: &Design) -> Result<Art> {
    let extra = if design.shape == CardShape::Hexagon { 0.0 } else { CUT_LINE / 2.0 };
    let style = format!(r##"fill="none" stroke="#888" stroke-width="{CUT_LINE}""##);
    around_middle("cut line", design, &outline(design, extra, &style))
}

pub(super) fn back(design: &Design, drawer: &FaceDrawer, progress: &Progress) -> Result<Art> {
    let body = match &design.back {
        Some(path) => with_picture(path, design, drawer, progress)?,
        None => {
            let ground = outline(design, BLEED, r##"fill="#4527a0""##);
            format!(r#"{ground}<g transform="scale({})">{}</g>"#, design.inradius(), figure())
        }
    };
    around_middle("back", design, &body)
}

/// A photo fills the back, and a picture with a clear ground stands whole in its middle.
fn with_picture(
    path: &Path,
    design: &Design,
    drawer: &FaceDrawer,
    progress: &Progress,
) -> Result<String> {
    let whole = design.card_size + GUTTER;
    let side = (whole * 300.0 / 25.4) as u32;
    // A photo's shorter side is the one that must span the card.
    let key = FaceKey::Picture { name: "back".into(), path: path.into(), pixels: side * 3 / 2 };
    let drawn = drawer.draw(&key, progress)?;
    let (tree, shape) = (&drawn.art.tree, &drawn.silhouette);
    let is_opaque = |part: &Rect| {
        pixels::render(tree, *part, 32)
            .is_some_and(|small| small.pixels().iter().all(|pixel| pixel.alpha() > 200))
    };
    let (centre, span) = match pixels::drawn_part(tree).filter(is_opaque) {
        Some(part) => (
            [part.x() + part.width() / 2.0, part.y() + part.height() / 2.0],
            part.width().min(part.height()),
        ),
        None => (shape.centre, whole * shape.radius / (0.9 * design.reach())),
    };
    let mut pixmap =
        Pixmap::new(side, side).ok_or_else(|| fault!("the card is too small for a back"))?;
    pixmap.fill(Color::WHITE);
    pixels::draw_square(tree, centre.map(|at| at - span / 2.0), span, &mut pixmap);
    let picture = DynamicImage::from(pixels::to_picture(pixmap)).into_rgb8().into();
    // One hexagon's bleed would lie on its neighbour.
    let edge = outline(design, if design.shape == CardShape::Hexagon { 0.0 } else { BLEED }, "");
    Ok(format!(
        r#"<clipPath id="edge">{edge}</clipPath><g clip-path="url(#edge)"><g transform="translate({0} {0})">{1}</g></g>"#,
        -whole / 2.0,
        pixels::element(&picture, [whole; 2])?
    ))
}

/// The smallest full deck as a figure in a unit circle: seven symbols, and a line for each card.
fn figure() -> String {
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
    let colours = ["ff5252", "ffd740", "69f0ae", "ff80ab", "40c4ff", "ffab40", "fff"];
    figure.extend(points.iter().zip(colours).map(|(&at, colour)| dot(at, 0.085, colour)));
    figure.extend((0..36).map(|at| dot(point(0.82, at as f32 / 36.0), 0.028, "ffd740")));
    figure
}
