//! The keys. Each stands for one command, wherever it is pressed.

use crossterm::event::KeyCode::{self, Char};
use crossterm::event::{KeyEvent, KeyModifiers};

use super::commands::Command::{self, *};
use super::commands::{Scope, bindings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Plain(KeyCode),
    Control(char),
}

const fn letter(letter: char) -> Key {
    Key::Plain(Char(letter))
}

/// A command's first key is the one that the screen names.
#[rustfmt::skip]
pub(super) const KEYS: &[(Key, Command)] = &[
    (letter('1'), HandPane), (letter('2'), SubsetsPane),
    (letter('3'), LotteryPane), (letter('4'), DobblePane),
    (Key::Plain(KeyCode::Tab), OtherSide),
    (Key::Plain(KeyCode::Left), Left), (Key::Plain(KeyCode::Right), Right),
    (Key::Plain(KeyCode::Up), Up), (Key::Plain(KeyCode::Down), Down),
    (Key::Plain(KeyCode::PageUp), PageUp), (Key::Plain(KeyCode::PageDown), PageDown),
    (Key::Plain(KeyCode::Home), FirstRow), (Key::Plain(KeyCode::End), LastRow),
    (Key::Plain(KeyCode::Enter), Accept), (letter(' '), Switch), (Key::Plain(KeyCode::Esc), Back),
    (letter('e'), Type), (letter('o'), Open), (letter('r'), Random), (letter('x'), Remove),
    (letter('m'), Choose), (letter('f'), AddRule), (letter('s'), Sort), (letter('a'), Settings),
    (letter('+'), Larger), (letter('-'), Smaller), (letter('['), Previous), (letter(']'), Next),
    (letter('y'), Copy), (letter('Y'), CopyAll), (letter('w'), Write),
    (letter('c'), CopyCommand), (letter('v'), MarkRange),
    (letter('/'), FindRow), (letter(':'), GoToRow), (letter('p'), Play),
    (letter('u'), Undo), (letter('U'), Redo), (letter('?'), Help), (letter('q'), Quit),
    (Key::Control('p'), Palette), (Key::Control('s'), SaveWorkspace),
    (Key::Control('l'), Redraw), (Key::Control('z'), Suspend), (Key::Control('c'), Quit),
];

impl Key {
    pub(super) fn of(event: KeyEvent) -> Option<Self> {
        // Shift is already in the character, and Windows sends AltGr as Ctrl with Alt.
        let (control, alt) = (
            event.modifiers.contains(KeyModifiers::CONTROL),
            event.modifiers.contains(KeyModifiers::ALT),
        );
        match event.code {
            Char(letter) if control && !alt => Some(Self::Control(letter)),
            Char(_) if alt && !control => None,
            // These two keys do the same with Shift and without.
            Char('=') => Some(letter('+')),
            KeyCode::BackTab => Some(Self::Plain(KeyCode::Tab)),
            code => Some(Self::Plain(code)),
        }
    }

    pub(super) fn command(self) -> Option<Command> {
        KEYS.iter().find(|key| key.0 == self).map(|key| key.1)
    }

    pub(super) fn name(self) -> String {
        let name = match self {
            Self::Control(letter) => return format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Plain(Char(' ')) => "Space",
            Self::Plain(KeyCode::Left) => "←",
            Self::Plain(KeyCode::Right) => "→",
            Self::Plain(KeyCode::Up) => "↑",
            Self::Plain(KeyCode::Down) => "↓",
            Self::Plain(KeyCode::PageUp) => "PgUp",
            Self::Plain(KeyCode::PageDown) => "PgDn",
            Self::Plain(KeyCode::Enter) => "Enter",
            Self::Plain(code) => return code.to_string(),
        };
        name.to_owned()
    }
}

impl Command {
    pub(super) fn key(self) -> Option<Key> {
        KEYS.iter().find(|key| key.1 == self).map(|key| key.0)
    }

    /// Empty if it has no key.
    pub(super) fn key_name(self) -> String {
        self.key().map(Key::name).unwrap_or_default()
    }
}

/// The command that a key gives in these scopes. Where text is typed, a character is only text.
pub(super) fn command_for(scopes: &[Scope], event: KeyEvent) -> Option<Command> {
    let takes_text = scopes.iter().any(|scope| matches!(scope, Scope::Typing | Scope::Menu));
    let key = Key::of(event).filter(|key| !(takes_text && matches!(key, Key::Plain(Char(_)))))?;
    key.command().filter(|&command| bindings(scopes).iter().any(|it| it.command == command))
}
