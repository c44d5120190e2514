//! A card, a page or a symbol as pixels for the screen, laid out by the code that prints it.

use std::sync::Arc;

use image::RgbaImage;
use itertools::{Itertools, iproduct};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect,
    Stroke, Transform,
};

use super::art::{Art, EM};
use super::card::{Mark, PlacedFace};
use super::pixels;
use super::printing::Printing;
use super::sheets::Typesetter;
use super::silhouette::{Point, between, length};
use super::words::caption;
use crate::dobble::PictureOf;
use crate::dobble::symbols::FaceId;
use crate::error::{Result, fault};
use crate::progress::Progress;

/// The side of a picture's largest miniature.
const MINIATURE: u32 = 384;
const HALO: [u8; 4] = [255, 214, 0, 255];

/// It shows its paper as large as fits, on a clear ground.
pub(crate) struct Preview {
    pixmap: Pixmap,
    /// The pixel at the paper's origin, and the pixels in a millimetre.
    origin: Point,
    zoom: f32,
    /// The faces, if it is of a card.
    faces: Vec<PlacedFace>,
}

impl Preview {
    /// `size` is in pixels. A screen that `is_coarse` gets a card without its letters.
    pub(crate) fn new(
        printing: &Printing,
        of: &PictureOf,
        size: [u32; 2],
        is_coarse: bool,
        progress: &Progress,
    ) -> Result<Self> {
        let (typesetter, design) = (Typesetter::new(printing, progress)?, &printing.design);
        let [width, height] = printing.proportions(of);
        let edge = match of {
            PictureOf::Card { .. } => design.outline(0.0),
            _ => vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
        };
        let mut preview = Self::blank(size, &edge)?;
        match *of {
            PictureOf::Card { card, halo, ref keys, shows_keys } => {
                let faces = typesetter.card(card)?.faces;
                if let Some(face) = faces.iter().find(|face| Some(face.id.symbol) == halo) {
                    preview.glow(face, 0.022 * design.card_size);
                }
                let shown =
                    faces.iter().filter(|face| !is_coarse || face.drawn.art.miniatures.is_some());
                shown.for_each(|face| preview.draw(&face.mark([0.0; 2])));
                preview.faces = faces;
                for &(symbol, key) in keys.iter().filter(|_| shows_keys && !is_coarse) {
                    preview.draw_key(symbol, key, &typesetter)?;
                }
            }
            PictureOf::Page(page) => {
                for page in
                    typesetter.pages(printing.pages().get(page..=page).unwrap_or_default())?
                {
                    page.marks.iter().for_each(|mark| preview.draw(mark));
                }
            }
            PictureOf::Symbol(symbol) => {
                let faces = printing.deck.symbols.faces_of(symbol).collect_vec();
                for (at, drawn) in typesetter.draw(&faces)?.iter().enumerate() {
                    preview.draw(&Mark::within(drawn, [at as f32 + 0.5, 0.5], 0.48, 0.0));
                }
            }
        }
        Ok(preview)
    }

    pub(crate) fn picture(&self) -> RgbaImage {
        pixels::to_picture(self.pixmap.clone())
    }

    /// The symbol of a card that is nearest to a pixel, within `slack` pixels.
    pub(crate) fn symbol_at(&self, pixel: Point, slack: f32) -> Option<usize> {
        let point = self.point_at(pixel);
        let distances = self.faces.iter().map(|face| (face.distance(point), face.id.symbol));
        let near = distances.filter(|(distance, _)| distance * self.zoom <= slack);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1)
    }

    /// Each face of a card, with the pixel in its middle.
    pub(crate) fn middles(&self) -> impl Iterator<Item = (FaceId, Point)> {
        let pixel_at =
            |point: Point| [0, 1].map(|axis| self.origin[axis] + point[axis] * self.zoom);
        self.faces.iter().map(move |face| (face.id, pixel_at(face.at)))
    }

    fn point_at(&self, pixel: Point) -> Point {
        [0, 1].map(|axis| (pixel[axis] - self.origin[axis]) / self.zoom)
    }

    fn transform(&self) -> Transform {
        Transform::from_translate(self.origin[0], self.origin[1]).pre_scale(self.zoom, self.zoom)
    }

    fn blank([width, height]: [u32; 2], paper: &[Point]) -> Result<Self> {
        let mut path = PathBuilder::new();
        path.move_to(paper[0][0], paper[0][1]);
        paper.iter().for_each(|&[x, y]| path.line_to(x, y));
        path.close();
        let (path, pixmap) = path
            .finish()
            .zip(Pixmap::new(width, height))
            .ok_or_else(|| fault!("there is no room for a picture"))?;
        let (bounds, [width, height]) = (path.bounds(), [width as f32, height as f32]);
        let zoom = ((width - 1.0) / bounds.width()).min((height - 1.0) / bounds.height());
        let origin = [
            (width - (bounds.left() + bounds.right()) * zoom) / 2.0,
            (height - (bounds.top() + bounds.bottom()) * zoom) / 2.0,
        ];
        let mut preview = Self { pixmap, origin, zoom, faces: Vec::new() };
        preview.draw_paper(Some(path));
        Ok(preview)
    }

    /// White paper, with an edge that shows on a light screen.
    fn draw_paper(&mut self, path: Option<Path>) {
        let (mut paint, at) = (Paint::default(), self.transform());
        let Some(path) = path else { return };
        paint.set_color(Color::WHITE);
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, at, None);
        paint.set_color_rgba8(130, 130, 130, 255);
        let edge = Stroke { width: 1.0 / self.zoom, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &paint, &edge, at, None);
    }

    /// A key sits on its own symbol's edge, as far as it can from the others and the rim.
    fn draw_key(&mut self, symbol: usize, key: char, typesetter: &Typesetter) -> Result<()> {
        let design = &typesetter.printing.design;
        let Some(face) = self.faces.iter().find(|face| face.id.symbol == symbol) else {
            return Ok(());
        };
        let room = |&point: &Point| {
            let others = self.faces.iter().filter(|other| other.id != face.id);
            let to_rim = design.inradius() - length(point);
            others.map(|other| other.distance(point)).fold(to_rim, f32::min)
        };
        let at = face.outline().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(face.at);
        let radius = (0.03 * design.card_size).max(8.0 / self.zoom);
        self.draw_paper(PathBuilder::from_circle(at[0], at[1], radius));
        let letter = Arc::new(caption(&key.to_string(), &typesetter.drawer.fonts)?);
        self.draw(&Mark::centred(&letter, at, 1.5 * radius / EM));
        Ok(())
    }

    fn glow(&mut self, face: &PlacedFace, width: f32) {
        let (width, row) = (width.max(1.0 / self.zoom), self.pixmap.width() as usize);
        for at in 0..self.pixmap.pixels().len() {
            let point = self.point_at([(at % row) as f32 + 0.5, (at / row) as f32 + 0.5]);
            let pixel = &mut self.pixmap.data_mut()[4 * at..][..4];
            let is_near = between(point, face.at) < face.radius + width;
            if is_near && pixel[3] == 255 && face.distance(point) < width {
                pixel.copy_from_slice(&HALO);
            }
        }
    }

    fn draw(&mut self, Mark { art, transform, .. }: &Mark) {
        let at = self.transform().pre_concat(*transform);
        let Some((part, copies)) = miniatures(art) else {
            return resvg::render(&art.tree, at, &mut self.pixmap.as_mut());
        };
        let needed = part.width() * at.sx.hypot(at.ky);
        let copy = copies.iter().rfind(|copy| copy.width() as f32 >= needed);
        let Some(copy) = copy.or(copies.first()) else { return };
        let (across, down) =
            (part.width() / copy.width() as f32, part.height() / copy.height() as f32);
        let at = at.pre_translate(part.x(), part.y()).pre_scale(across, down);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, copy.as_ref(), &paint, at, None);
    }
}

/// A photo that is drawn much smaller in one step looks grainy, so it is halved again and again.
fn miniatures(art: &Art) -> Option<(Rect, &[Pixmap])> {
    let (copies, part) = (art.miniatures.as_ref()?, pixels::drawn_part(&art.tree)?);
    let halved = |larger: &Pixmap| {
        let (row, size) =
            (larger.width() as usize, IntSize::from_wh(larger.width() / 2, larger.height() / 2)?);
        let mean = |(y, x, channel): (usize, usize, usize)| {
            let corner = 2 * (y * row + x);
            let four = [0, 1, row, row + 1]
                .map(|step| u16::from(larger.data()[4 * (corner + step) + channel]));
            (four.iter().sum::<u16>() / 4) as u8
        };
        let values = iproduct!(0..size.height() as usize, 0..size.width() as usize, 0..4).map(mean);
        Pixmap::from_vec(values.collect(), size)
    };
    let make =
        || std::iter::successors(pixels::render(&art.tree, part, MINIATURE), halved).collect();
    Some((part, copies.get_or_init(make)))
}
