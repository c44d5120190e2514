//! Paints one picture, in the way that the terminal takes.

use image::{DynamicImage, RgbaImage};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::Widget;
use ratatui_image::Image;
use ratatui_image::protocol::Protocol as Encoded;
use ratatui_image::protocol::iterm2::Iterm2;
use ratatui_image::protocol::kitty::Kitty;
use ratatui_image::protocol::sixel::Sixel;

use super::{Painting, PictureKey, blocks};
use crate::dobble::print::{Preview, Printing};
use crate::dobble::{PictureOf, PrintSpec};
use crate::error::{Result, fault};
use crate::resolver::{Cost, Resolver};
use crate::tui::graphics::{Graphics, Protocol};
use crate::tui::widgets::picture::Picture;
use crate::tui::widgets::{Click, Hit};

/// A picture with more pixels along a side takes too long to encode and to send.
const MOST_PIXELS: f32 = 720.0;

pub(super) fn paint(key: &PictureKey, resolver: &Resolver) -> Result<Painting> {
    let PictureKey { place, picture: Picture { spec, of, .. }, room, graphics, .. } = key;
    let printing =
        resolver.cached(PrintSpec::clone(spec), Cost::Short, || Printing::new(spec, resolver))?;
    let (size, pixels) = measure(*room, printing.proportions(of), *graphics);
    let is_coarse = graphics.protocol.is_none();
    let preview = Preview::new(&printing, of, pixels, is_coarse, resolver.progress)?;
    resolver.progress.check()?;
    let keys = if let PictureOf::Card { keys, .. } = of { &keys[..] } else { &[] };
    let area = Rect::from((Position::ORIGIN, size));
    let (mut cells, mut hits) = (Buffer::empty(area), clicks(&preview, pixels, area, keys));
    if let Some(protocol) = graphics.protocol {
        Image::new(&encode(preview.picture(), size, protocol, *place)?).render(area, &mut cells);
    } else {
        blocks::draw(&preview.picture(), &mut cells);
        for (symbol, area) in blocks::letter(&preview, &printing.deck.symbols, of, &mut cells) {
            hits.retain(|hit| !hit.area.intersects(area));
            hits.extend(click_on(symbol, keys).map(|click| Hit { area, click }));
        }
    }
    Ok(Painting { cells, hits })
}

/// The cells and the pixels of the largest picture of this shape that fits.
fn measure(room: Size, shape: [f32; 2], graphics: Graphics) -> (Size, [u32; 2]) {
    let cell = graphics.cell().map(f32::from);
    // A column stays free, between two cards.
    let room = [room.width - 1, room.height];
    let fitting =
        (f32::from(room[0]) * cell[0] / shape[0]).min(f32::from(room[1]) * cell[1] / shape[1]);
    let sharpest = fitting.min(MOST_PIXELS / shape[0].max(shape[1]));
    // Only kitty stretches a picture over its cells.
    let zoom =
        if matches!(graphics.protocol, Some(Protocol::Kitty { .. })) { fitting } else { sharpest };
    let cells =
        [0, 1].map(|axis| ((shape[axis] * zoom / cell[axis]).ceil() as u16).clamp(1, room[axis]));
    let mut pixels =
        [0, 1].map(|axis| (f32::from(cells[axis]) * cell[axis] * sharpest / zoom) as u32);
    if graphics.protocol == Some(Protocol::Sixel) {
        // Sixels come in bands of six rows, and a part of one would reach into the next line.
        pixels[1] -= pixels[1] % 6;
    }
    (Size::new(cells[0], cells[1]), pixels)
}

fn encode(picture: RgbaImage, size: Size, protocol: Protocol, place: usize) -> Result<Encoded> {
    let picture = DynamicImage::from(picture);
    let encoded = match protocol {
        Protocol::Kitty { compresses, is_in_tmux } => {
            // Each place has a fixed id, so a picture replaces the last one there. The process id
            // keeps it apart from other programs' pictures.
            let id = (std::process::id() % (1 << 20) + 1) * 8 + place as u32;
            Kitty::new(picture, size, id, is_in_tmux, compresses, false).map(Encoded::Kitty)
        }
        Protocol::Sixel => Sixel::new(picture, size, false).map(Encoded::Sixel),
        Protocol::Iterm2 => Iterm2::new(picture, size, false).map(Encoded::ITerm2),
    };
    encoded.map_err(|error| fault!("the terminal cannot be sent this picture: {error}"))
}

fn click_on(symbol: usize, keys: &[(usize, char)]) -> Option<Click> {
    keys.iter().find(|key| key.0 == symbol).map(|key| Click::Symbol(key.1))
}

/// A click on a cell counts for the symbol nearest to its middle.
fn clicks(
    preview: &Preview,
    [width, height]: [u32; 2],
    area: Rect,
    keys: &[(usize, char)],
) -> Vec<Hit> {
    let cell = [width as f32 / f32::from(area.width), height as f32 / f32::from(area.height)];
    let hit = |Position { x, y }| {
        let middle = [(f32::from(x) + 0.5) * cell[0], (f32::from(y) + 0.5) * cell[1]];
        let click = click_on(preview.symbol_at(middle, cell[1])?, keys)?;
        Some(Hit { area: Rect::new(x, y, 1, 1), click })
    };
    area.positions().filter(|_| !keys.is_empty()).filter_map(hit).collect()
}
