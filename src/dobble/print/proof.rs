//! A card, a page or a symbol as pixels for the screen, laid out by the code that prints it.

use std::sync::Arc;

use image::RgbaImage;
use itertools::{Itertools, iproduct};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect,
    Stroke, Transform,
};

use super::art::{Art, EM};
use super::card::{LaidCard, LaidFace, Mark};
use super::face_cache::FaceCache;
use super::pixels;
use super::printing::Printing;
use super::sheets::Typesetter;
use super::silhouette::{Point, length};
use super::words::caption;
use crate::dobble::symbols::FaceId;
use crate::error::{Result, fault};
use crate::progress::Progress;

/// The side of a picture's largest miniature.
const MINIATURE: u32 = 384;
const HALO: [u8; 4] = [255, 214, 0, 255];

/// What the screen adds to a card, or leaves off it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Markings {
    /// The symbol that glows.
    pub(crate) halo: Option<usize>,
    /// Symbols with the key that is shown on each.
    pub(crate) keys: Vec<(usize, char)>,
    /// For a screen that is too coarse for letters.
    pub(crate) only_pictures: bool,
}

pub(crate) struct Proof {
    pub(crate) picture: RgbaImage,
    spots: Vec<LaidFace>,
    view: Viewpoint,
}

impl Proof {
    /// The symbol of a card that is nearest to a pixel, within `slack` pixels.
    pub(crate) fn symbol_at(&self, pixel: Point, slack: f32) -> Option<usize> {
        let point = self.view.point_at(pixel);
        let distances = self.spots.iter().map(|spot| (spot.distance(point), spot.face.symbol));
        let near = distances.filter(|(distance, _)| distance * self.view.zoom <= slack);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1)
    }

    /// Each face of a card, with the pixel in its middle.
    pub(crate) fn middles(&self) -> impl Iterator<Item = (FaceId, Point)> {
        self.spots.iter().map(|spot| (spot.face, self.view.pixel_at(spot.at)))
    }
}

/// Converts between millimetres and pixels.
#[derive(Clone, Copy)]
struct Viewpoint {
    origin: Point,
    zoom: f32,
}

impl Viewpoint {
    fn point_at(self, pixel: Point) -> Point {
        [0, 1].map(|axis| (pixel[axis] - self.origin[axis]) / self.zoom)
    }

    fn pixel_at(self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + point[axis] * self.zoom)
    }

    fn transform(self) -> Transform {
        Transform::from_translate(self.origin[0], self.origin[1]).pre_scale(self.zoom, self.zoom)
    }
}

/// Makes proofs of one size in pixels. Each shows its paper as large as fits, on a clear ground.
pub(crate) struct Proofer<'a> {
    typesetter: Typesetter<'a>,
    size: [u32; 2],
}

impl<'a> Proofer<'a> {
    pub(crate) fn new(
        printing: &'a Printing,
        face_cache: &FaceCache,
        size: [u32; 2],
        progress: &'a Progress,
    ) -> Result<Self> {
        Ok(Self { typesetter: Typesetter::new(printing, face_cache, progress)?, size })
    }

    pub(crate) fn card(&self, card: usize, markings: &Markings) -> Result<Proof> {
        let design = &self.typesetter.printing.design;
        let LaidCard { spots, .. } = self.typesetter.card(card)?;
        let mut plate = Plate::new(self.size, &design.outline(0.0))?;
        let spot_of = |symbol: usize| spots.iter().find(|spot| spot.face.symbol == symbol);
        if let Some(spot) = markings.halo.and_then(spot_of) {
            plate.glow(spot, 0.022 * design.card_size);
        }
        let shown = spots
            .iter()
            .filter(|spot| !markings.only_pictures || spot.drawn.art.miniatures.is_some());
        shown.for_each(|spot| plate.draw(&spot.mark([0.0; 2])));
        let radius = (0.03 * design.card_size).max(8.0 / plate.view.zoom);
        let keys = markings.keys.iter().filter(|_| !markings.only_pictures);
        for (spot, key) in keys.filter_map(|&(symbol, key)| Some((spot_of(symbol)?, key))) {
            // A key sits on its own symbol's edge, as far as it can from the others and the rim.
            let room = |point: &Point| {
                let others = spots.iter().filter(|other| other.face != spot.face);
                others
                    .map(|other| other.distance(*point))
                    .fold(design.inradius() - length(*point), f32::min)
            };
            let at = spot.outline().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(spot.at);
            plate.sheet(PathBuilder::from_circle(at[0], at[1], radius));
            let letter = Arc::new(caption(&key.to_string(), &self.typesetter.font_faces.fonts)?);
            plate.draw(&Mark::centred(&letter, at, 1.5 * radius / EM));
        }
        Ok(plate.finish(spots))
    }

    /// `page` counts from 0.
    pub(crate) fn page(&self, page: usize) -> Result<Proof> {
        let printing = self.typesetter.printing;
        let mut plate = Plate::new(self.size, &corners(printing.design.page()))?;
        let contents = printing.pages().into_iter().skip(page).take(1).collect_vec();
        self.typesetter
            .pages(&contents)?
            .iter()
            .flat_map(|page| &page.marks)
            .for_each(|mark| plate.draw(mark));
        Ok(plate.finish(Vec::new()))
    }

    /// A proof of one symbol, with its faces side by side.
    pub(crate) fn symbol(&self, symbol: usize) -> Result<Proof> {
        let faces = self.typesetter.printing.edition.symbols.faces_of(symbol).collect_vec();
        let mut plate = Plate::new(self.size, &corners([faces.len() as f32, 1.0]))?;
        for (at, drawn) in self.typesetter.draw(&faces)?.iter().enumerate() {
            plate.draw(&Mark::within(drawn, [at as f32 + 0.5, 0.5], 0.48, 0.0));
        }
        Ok(plate.finish(Vec::new()))
    }
}

fn corners([width, height]: [f32; 2]) -> [Point; 4] {
    [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
}

/// The pixels of a proof, while it is drawn.
struct Plate {
    pixmap: Pixmap,
    view: Viewpoint,
}

impl Plate {
    fn new([width, height]: [u32; 2], paper: &[Point]) -> Result<Self> {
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
        let mut plate = Self { pixmap, view: Viewpoint { origin, zoom } };
        plate.sheet(Some(path));
        Ok(plate)
    }

    /// White paper, with an edge that shows on a light screen.
    fn sheet(&mut self, path: Option<Path>) {
        let (mut paint, at) = (Paint::default(), self.view.transform());
        let Some(path) = path else { return };
        paint.set_color(Color::WHITE);
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, at, None);
        paint.set_color_rgba8(130, 130, 130, 255);
        let edge = Stroke { width: 1.0 / self.view.zoom, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &paint, &edge, at, None);
    }

    fn glow(&mut self, spot: &LaidFace, width: f32) {
        let (view, row) = (self.view, self.pixmap.width() as usize);
        let width = width.max(1.0 / view.zoom);
        for (at, pixel) in self.pixmap.data_mut().chunks_exact_mut(4).enumerate() {
            let point = view.point_at([(at % row) as f32 + 0.5, (at / row) as f32 + 0.5]);
            let is_near =
                length([point[0] - spot.at[0], point[1] - spot.at[1]]) < spot.radius + width;
            if is_near && pixel[3] == 255 && spot.distance(point) < width {
                pixel.copy_from_slice(&HALO);
            }
        }
    }

    fn draw(&mut self, Mark { art, transform, .. }: &Mark) {
        let at = self.view.transform().pre_concat(*transform);
        let Some((part, copies)) = miniatures(art) else {
            return resvg::render(&art.tree, at, &mut self.pixmap.as_mut());
        };
        let needed = part.width() * at.sx.hypot(at.ky);
        let Some(copy) =
            copies.iter().rfind(|copy| copy.width() as f32 >= needed).or(copies.first())
        else {
            return;
        };
        let (across, down) =
            (part.width() / copy.width() as f32, part.height() / copy.height() as f32);
        let at = at.pre_translate(part.x(), part.y()).pre_scale(across, down);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, copy.as_ref(), &paint, at, None);
    }

    fn finish(self, spots: Vec<LaidFace>) -> Proof {
        Proof { picture: pixels::to_picture(self.pixmap), spots, view: self.view }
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
