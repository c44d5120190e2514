//! The terminal's own colours, so that light themes work. Nothing is told by colour alone.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub(super) const ACCENT: Style = Style::new().fg(Color::Cyan);
pub(super) const KEY: Style = ACCENT.add_modifier(Modifier::BOLD).remove_modifier(Modifier::DIM);
pub(super) const GOOD: Style = STRONG.fg(Color::Green);
/// The darker red is hard to see on a dark theme.
pub(super) const BAD: Style = STRONG.fg(Color::LightRed).remove_modifier(Modifier::DIM);
pub(super) const MARK: Style = STRONG.fg(Color::LightMagenta);
/// Plain reverse video, the one highlight that is legible in every theme.
pub(super) const CURSOR: Style =
    Style::new().fg(Color::Reset).add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM);

/// A suit has the colour that its sign or its name says.
pub(super) fn suit_style(suit: &str) -> Style {
    match &*suit.to_lowercase() {
        "♥" | "♦" | "red" | "hearts" | "diamonds" => PLAIN.fg(Color::LightRed),
        "blue" => PLAIN.fg(Color::LightBlue),
        "green" => PLAIN.fg(Color::Green),
        "yellow" | "gold" => PLAIN.fg(Color::Yellow),
        "purple" | "pink" => PLAIN.fg(Color::Magenta),
        _ => PLAIN,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Theme {
    pub(super) ascii: bool,
    pub(super) colour: bool,
    pub(super) pictures: bool,
}

impl Theme {
    /// Whether pictures start switched on. None if they cannot be shown at all.
    pub(super) fn pictures(self) -> Option<bool> {
        (cfg!(feature = "print") && self.colour && !self.ascii).then_some(self.pictures)
    }

    /// Takes out of a finished frame what this terminal should not get.
    pub(super) fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            // Under NO_COLOR crossterm turns a change of colour into a reset, which would remove
            // the cursor's highlight.
            if !self.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if let Some(plain) =
                cell.symbol().chars().next().filter(|_| self.ascii).and_then(ascii_for)
            {
                cell.set_char(plain);
            }
        }
    }
}

/// The stand-in for one of our own signs.
fn ascii_for(sign: char) -> Option<char> {
    Some(match sign {
        '♠' => 's',
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        '─' | '−' | '╌' | '╴' => '-',
        '│' | '┃' | '┆' => '|',
        '\u{2500}'..='\u{257f}' | '▸' => '+',
        '▁' | '▂' => '_',
        '░' => '-',
        '▒' => '=',
        '▓' => '+',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '\u{2800}'..='\u{28ff}' | '·' | '○' => '.',
        '●' | '★' | '◆' => '*',
        '▶' | '→' | '›' => '>',
        '←' | '‹' => '<',
        '↑' | '▲' => '^',
        '↓' | '▾' => 'v',
        '…' => '~',
        '×' | '✗' => 'x',
        '✓' => '+',
        '␀'..='␦' => '?',
        _ => return None,
    })
}
