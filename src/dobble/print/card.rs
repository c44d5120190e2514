//! A card with its symbols in their places. Lengths are in millimetres from its middle.

use std::sync::Arc;

use resvg::usvg::Transform;

use super::art::Art;
use super::face_cache::DrawnFace;
use super::pack::turned;
use super::silhouette::Point;
use crate::dobble::symbols::FaceId;

/// A piece of art on a page.
pub(super) struct Mark {
    pub(super) art: Arc<Art>,
    pub(super) transform: Transform,
    /// The card whose symbol it is, from 1.
    pub(super) card: Option<usize>,
}

impl Mark {
    /// Puts the art's point `pivot` at `at`.
    fn placing(art: &Arc<Art>, pivot: Point, at: Point, zoom: f32, turn: f32) -> Self {
        let transform = Transform::from_translate(at[0], at[1])
            .pre_rotate(turn.to_degrees())
            .pre_scale(zoom, zoom)
            .pre_translate(-pivot[0], -pivot[1]);
        Self { art: art.clone(), transform, card: None }
    }

    pub(super) fn centred(art: &Arc<Art>, at: Point, zoom: f32) -> Self {
        Self::placing(art, art.size().map(|side| side / 2.0), at, zoom, 0.0)
    }

    /// A face whose ink just fits in a circle.
    pub(super) fn within(face: &DrawnFace, at: Point, radius: f32, turn: f32) -> Self {
        Self::placing(&face.art, face.silhouette.centre, at, radius / face.silhouette.radius, turn)
    }
}

pub(super) struct PlacedFace {
    pub(super) id: FaceId,
    pub(super) drawn: Arc<DrawnFace>,
    pub(super) at: Point,
    pub(super) radius: f32,
    pub(super) turn: f32,
}

impl PlacedFace {
    /// How far a point of the card is from this symbol: negative inside it.
    pub(super) fn distance(&self, point: Point) -> f32 {
        let arm = [0, 1].map(|axis| (point[axis] - self.at[axis]) / self.radius);
        self.drawn.silhouette.distance(turned(arm, (-self.turn).sin_cos())).0 * self.radius
    }

    pub(super) fn outline(&self) -> impl Iterator<Item = Point> {
        let points =
            self.drawn.silhouette.coarse.iter().map(|&point| turned(point, self.turn.sin_cos()));
        points.map(|point| [0, 1].map(|axis| self.at[axis] + point[axis] * self.radius))
    }

    /// For a card whose middle is at `middle`.
    pub(super) fn mark(&self, middle: Point) -> Mark {
        let at = [0, 1].map(|axis| middle[axis] + self.at[axis]);
        Mark::within(&self.drawn, at, self.radius, self.turn)
    }
}

pub(super) struct PackedCard {
    pub(super) faces: Vec<PlacedFace>,
    /// The share of the card that is inked.
    pub(super) coverage: f32,
}
