//! Draws a picture in half blocks, two pixels to a cell. The half blocks of ratatui-image have no
//! transparency and no letters, and use colours that not every terminal has.

use image::{Rgba, RgbaImage};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use crate::dobble::PictureOf;
use crate::dobble::print::Preview;
use crate::dobble::symbols::Symbols;
use crate::io::show::clip;
use crate::tui::widgets::span;

pub(super) fn draw(picture: &RgbaImage, cells: &mut Buffer) {
    let has_all_colours =
        std::env::var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit");
    let colour = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| {
        (alpha >= 128).then(|| {
            if has_all_colours { Color::Rgb(red, green, blue) } else { indexed([red, green, blue]) }
        })
    };
    for Position { x, y } in cells.area.positions() {
        let half =
            |half| picture.get_pixel_checked(x.into(), 2 * u32::from(y) + half).and_then(colour);
        match (half(0), half(1)) {
            (Some(upper), lower) => {
                _ = cells[(x, y)].set_char('▀').set_fg(upper).set_bg(lower.unwrap_or_default())
            }
            (None, Some(lower)) => _ = cells[(x, y)].set_char('▄').set_fg(lower),
            (None, None) => {}
        }
    }
}

/// The nearest of xterm's 256 colours, leaving out the 16 that a theme changes.
fn indexed(colour: [u8; 3]) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let value = |index: u8| match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|step| LEVELS[usize::from((index - 16) / step % 6)]),
    };
    let distance = |&index: &u8| -> u32 {
        colour.iter().zip(value(index)).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    Color::Indexed((16..=255).min_by_key(distance).unwrap_or(16))
}

/// Writes a card's words, emoji and keys over it as text. Returns the cells that each symbol got.
pub(super) fn letter(
    preview: &Preview,
    symbols: &Symbols,
    of: &PictureOf,
    cells: &mut Buffer,
) -> Vec<(usize, Rect)> {
    let PictureOf::Card { halo, keys, shows_keys, .. } = of else { return Vec::new() };
    let (whole, mut taken) = (cells.area, Vec::<(usize, Rect)>::new());
    for (id, [x, y]) in preview.middles() {
        let face = symbols.face(id);
        let key = keys.iter().find(|key| *shows_keys && key.0 == id.symbol);
        let key = key.map(|key| key.1.to_string().into());
        let word = face.picture.is_none().then(|| clip(&face.name, usize::from(whole.width / 2)));
        let paper = Color::Indexed(if *halo == Some(id.symbol) { 220 } else { 231 });
        let text = itertools::join(key.into_iter().chain(word), " ");
        let text = span(text, Style::new().fg(Color::Indexed(16)).bg(paper).bold());
        let width = (text.width() as u16).min(whole.width);
        let left = (x as u16).saturating_sub(width / 2).min(whole.width - width);
        let rows = [0, 1, -1, 2, -2]
            .map(|by| Rect::new(left, (y as u16 / 2).saturating_add_signed(by), width, 1));
        let is_free = |row: &Rect| {
            row.y < whole.height && !taken.iter().any(|other| other.1.intersects(*row))
        };
        if let Some(row) = rows.into_iter().find(is_free).filter(|_| width > 0) {
            cells.set_span(row.x, row.y, &text, width);
            taken.push((id.symbol, row));
        }
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_have_their_numbers_in_xterms_table() {
        let table = [
            ([0, 0, 0], 16),
            ([250, 5, 5], 196),
            ([255, 215, 0], 220),
            ([255; 3], 231),
            ([128; 3], 244),
        ];
        for (colour, index) in table {
            assert_eq!(indexed(colour), Color::Indexed(index));
        }
    }
}
