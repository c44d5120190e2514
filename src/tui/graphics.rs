//! How a terminal shows pictures, if it does.

#![cfg_attr(not(all(unix, feature = "print")), expect(dead_code, reason = "no terminal is asked"))]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Kitty { compresses: bool, is_in_tmux: bool },
    Sixel,
    Iterm2,
}

/// How this terminal shows pictures. With no protocol, they are drawn in half blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Graphics {
    pub(super) protocol: Option<Protocol>,
    /// A cell's width and height in pixels, if the terminal has said.
    pub(super) reported_cell: Option<[u16; 2]>,
}

impl Graphics {
    /// A cell's width and height in pixels. The window's size is tried first, because it follows a
    /// change of font. A remote shell may not know it, and then the terminal's answer is used.
    pub(super) fn cell(self) -> [u16; 2] {
        if self.protocol.is_none() {
            return [1, 2];
        }
        let window = crossterm::terminal::window_size().ok();
        let measured = window.and_then(|size| {
            Some([size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?])
        });
        let is_likely = |cell: &[u16; 2]| cell.iter().all(|side| (4..=200).contains(side));
        [measured, self.reported_cell].into_iter().flatten().find(is_likely).unwrap_or([8, 16])
    }
}
