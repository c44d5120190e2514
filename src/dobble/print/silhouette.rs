//! The shape of a symbol's ink, in the two forms that packing needs: points on its outline, and
//! the distance to it from anywhere. Its own units put the ink within the unit circle.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::{Itertools, iproduct};
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::art::{Art, EM};
use super::pixels::draw_square;

/// Cells along a side. The ink keeps `BORDER` cells from the edge.
const GRID: usize = 128;
const BORDER: usize = 12;
/// Pixels along a cell's side. Any ink in any of them fills the cell.
const FINE: usize = 3;
/// How many points of the outline steer the packing. All of them are checked at its end.
const COARSE: usize = 56;
/// Ink that darkens the paper by no more than this, of 255, cannot be seen.
const FAINTEST: u8 = 10;

pub(super) type Point = [f32; 2];

pub(super) struct Silhouette {
    /// The silhouette's origin in the art's coordinates, and its unit of length in the art's units.
    pub(super) centre: Point,
    pub(super) radius: f32,
    pub(super) outline: Vec<Point>,
    /// Points spread evenly over the outline.
    pub(super) coarse: Vec<Point>,
    /// The area inside the outline, and that of the ink alone.
    pub(super) area: f32,
    pub(super) ink: f32,
    /// For a word: the size of its letters.
    pub(super) em: Option<f32>,
    /// Equal for two symbols that look the same.
    pub(super) fingerprint: u64,
    /// At each cell, the distance to the outline: negative inside.
    distances: Vec<f32>,
    /// Cells in a unit, and the origin's cell.
    scale: f32,
    origin: Point,
}

/// A square of the art: its top left corner and its side.
type Viewport = (Point, f32);

/// The frame in which ink from `low` to `high` reaches the border.
fn frame_around(low: Point, high: Point) -> Viewport {
    let side = (high[0] - low[0]).max(high[1] - low[1]) * GRID as f32 / (GRID - 2 * BORDER) as f32;
    ([0, 1].map(|axis| (low[axis] + high[axis] - side) / 2.0), side)
}

fn render(art: &Art, (corner, side): Viewport) -> Option<Pixmap> {
    let pixels = (GRID * FINE) as u32;
    let (mut pixmap, zoom) = (Pixmap::new(pixels, pixels)?, pixels as f32 / side);
    draw_square(&art.tree, corner, side, &mut pixmap);
    // What an SVG draws outside its own size is not printed.
    let inside = |at: usize, axis: usize| {
        (-1.0..=art.size()[axis] * zoom).contains(&(at as f32 + corner[axis] * zoom))
    };
    for (at, pixel) in pixmap.data_mut().chunks_mut(4).enumerate() {
        if !inside(at % pixels as usize, 0) || !inside(at / pixels as usize, 1) {
            pixel.fill(0);
        }
    }
    Some(pixmap)
}

fn inked_cells(pixmap: &Pixmap) -> Vec<bool> {
    let mut cells = vec![false; GRID * GRID];
    for at in pixmap.pixels().iter().positions(|pixel| pixel.alpha() > 0) {
        cells[at / (GRID * FINE) / FINE * GRID + at % (GRID * FINE) / FINE] = true;
    }
    cells
}

fn middle(cell: usize) -> Point {
    [(cell % GRID) as f32 + 0.5, (cell / GRID) as f32 + 0.5]
}

pub(super) fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

pub(super) fn between(a: Point, b: Point) -> f32 {
    length([a[0] - b[0], a[1] - b[1]])
}

impl Silhouette {
    /// None if the art would not show on white paper.
    pub(super) fn of(art: &Art) -> Option<Self> {
        // A first look finds the ink, and the second is close up.
        let (corner, side) = frame_around([0.0; 2], art.size());
        let cells = inked_cells(&render(art, (corner, side))?);
        let found = || cells.iter().positions(|&inked| inked).map(middle);
        let extreme = |pick: fn(f32, f32) -> f32, margin: f32| {
            let cell = found().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])?;
            Some([0, 1].map(|axis| corner[axis] + cell[axis] * side / GRID as f32 + margin))
        };
        let half = 0.5 * side / GRID as f32;
        let (corner, side) = frame_around(extreme(f32::min, -half)?, extreme(f32::max, half)?);
        let pixmap = render(art, (corner, side))?;

        let shows = |pixel: &PremultipliedColorU8| {
            pixel.alpha() - pixel.red().min(pixel.green()).min(pixel.blue()) > FAINTEST
        };
        pixmap.pixels().iter().find(|pixel| shows(pixel))?;

        let mut cells = inked_cells(&pixmap);
        if art.text.is_some() {
            close_gaps(&mut cells)
        } else {
            fill_holes(&mut cells)
        }
        let is_edge = |cell: &usize| cells[*cell] && neighbours(*cell).any(|other| !cells[other]);
        let edge = (0..GRID * GRID).filter(is_edge).map(middle).collect_vec();
        let origin = centre_of(&edge)?;
        let scale = edge.iter().map(|&point| between(point, origin)).fold(0.0, f32::max) + 1.0;
        let outline = edge
            .iter()
            .map(|point| [0, 1].map(|axis| (point[axis] - origin[axis]) / scale))
            .collect_vec();

        let (outside, inside) = (distances_to(&cells, true), distances_to(&cells, false));
        let signed = |(outside, inside): (f32, f32)| if inside > 0.0 { 0.5 - inside } else { outside - 0.5 } / scale;
        let mut hasher = DefaultHasher::new();
        // Words that differ only in their colour are the same.
        if art.text.is_some() && !art.has_emoji {
            pixmap.pixels().iter().for_each(|pixel| pixel.alpha().hash(&mut hasher))
        } else {
            pixmap.data().hash(&mut hasher)
        }
        let radius = scale * side / GRID as f32;
        let opaque = pixmap.pixels().iter().filter(|pixel| pixel.alpha() >= 128).count();
        Some(Self {
            centre: [0, 1].map(|axis| corner[axis] + origin[axis] * side / GRID as f32),
            radius,
            coarse: spread(&outline),
            outline,
            area: cells.iter().filter(|&&filled| filled).count() as f32 / scale.powi(2),
            ink: opaque as f32 / (scale * FINE as f32).powi(2),
            em: art.text.as_ref().map(|_| EM / radius),
            fingerprint: hasher.finish(),
            distances: outside.into_iter().zip(inside).map(signed).collect(),
            scale,
            origin,
        })
    }

    /// How far the true edge may lie from a point of the outline.
    pub(super) fn doubt(&self) -> f32 {
        0.75 / self.scale
    }

    /// The distance from `point` to the outline, and the way in which it grows.
    #[inline]
    pub(super) fn distance(&self, point: Point) -> (f32, Point) {
        let wanted = [0, 1].map(|axis| point[axis] * self.scale + self.origin[axis] - 0.5);
        let [x, y] = wanted.map(|at| at.clamp(0.0, GRID as f32 - 1.001));
        let (cell, across, down) =
            (y as usize * GRID + x as usize, x - (x as usize) as f32, y - (y as usize) as f32);
        let [a, b, c, d] = [0, 1, GRID, GRID + 1].map(|step| self.distances[cell + step]);
        let (top, bottom) = (a + (b - a) * across, c + (d - c) * across);
        let slope = [(b - a + (d - c - b + a) * down) * self.scale, (bottom - top) * self.scale];
        let within = top + (bottom - top) * down;
        // Beyond the grid this errs on the near side.
        let beyond = || length([within, between(wanted, [x, y]) / self.scale]);
        (if wanted == [x, y] { within } else { beyond() }, slope)
    }
}

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    [cell.wrapping_sub(1), cell + 1, cell.wrapping_sub(GRID), cell + GRID]
        .into_iter()
        .filter(|&other| other < GRID * GRID)
}

/// Fills enclosed holes, so that nothing is packed inside a ring.
fn fill_holes(cells: &mut [bool]) {
    let (mut solid, mut open) = (vec![true; cells.len()], vec![0]);
    while let Some(cell) = open.pop() {
        if !cells[cell] && std::mem::replace(&mut solid[cell], false) {
            open.extend(neighbours(cell));
        }
    }
    cells.copy_from_slice(&solid);
}

/// Fills each row and column between its ends, so that nothing is packed between a word's letters
/// or lines.
fn close_gaps(cells: &mut [bool]) {
    for ([along, across], line) in iproduct!([[1, GRID], [GRID, 1]], 0..GRID) {
        let places = (0..GRID).map(|step| line * across + step * along);
        if let Some((first, last)) = places.filter(|&cell| cells[cell]).minmax().into_option() {
            (first..=last).step_by(along).for_each(|cell| cells[cell] = true);
        }
    }
}

/// Roughly the middle of the smallest circle around the points. It is found by taking ever shorter
/// steps toward the farthest point.
fn centre_of(points: &[Point]) -> Option<Point> {
    (2..120).try_fold(*points.first()?, |centre, step| {
        let far =
            points.iter().max_by(|&&a, &&b| between(a, centre).total_cmp(&between(b, centre)))?;
        Some([0, 1].map(|axis| centre[axis] + (far[axis] - centre[axis]) / step as f32))
    })
}

/// Takes again and again the point farthest from those taken, which finds the tips first.
fn spread(points: &[Point]) -> Vec<Point> {
    let mut gaps = points.iter().map(|&point| 2.0 + length(point)).collect_vec();
    let next = || {
        let far = points[gaps.iter().position_max_by(|a, b| a.total_cmp(b))?];
        gaps.iter_mut().zip(points).for_each(|(gap, &point)| *gap = gap.min(between(point, far)));
        Some(far)
    };
    std::iter::from_fn(next).take(COARSE.min(points.len())).collect()
}

/// The exact distance from each cell to the nearest that is `wanted`. It is found down the columns
/// first, and then along the rows.
fn distances_to(cells: &[bool], wanted: bool) -> Vec<f32> {
    let mut upright =
        cells.iter().map(|&cell| if cell == wanted { 0.0 } else { GRID as f32 }).collect_vec();
    for cell in GRID..cells.len() {
        upright[cell] = upright[cell].min(upright[cell - GRID] + 1.0);
    }
    for cell in (GRID..cells.len()).rev() {
        upright[cell - GRID] = upright[cell - GRID].min(upright[cell] + 1.0);
    }
    let nearest = |row: &[f32], x: usize| {
        let (mut best, mut step) = (row[x].powi(2), 1);
        while ((step * step) as f32) < best && step < GRID {
            let sides =
                [x.wrapping_sub(step), x + step].into_iter().filter_map(|other| row.get(other));
            best = sides.fold(best, |best, up| best.min(up.powi(2) + (step * step) as f32));
            step += 1;
        }
        best.sqrt()
    };
    upright.chunks(GRID).flat_map(|row| (0..GRID).map(move |x| nearest(row, x))).collect()
}
