//! A picture that a pane would like in place of what it drew as text.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::dobble::{PictureOf, PrintSpec};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub(crate) spec: Arc<PrintSpec>,
    pub(crate) of: PictureOf,
    /// Only photos are worth drawing in half blocks.
    pub(crate) has_photos: bool,
}

/// A picture in its place on the screen.
pub(crate) struct PlacedPicture {
    pub(crate) area: Rect,
    pub(crate) picture: Picture,
    /// Whether an overlay touches it. It is then left out, because a terminal cannot put a menu
    /// over a part of a picture.
    pub(crate) is_covered: bool,
}
