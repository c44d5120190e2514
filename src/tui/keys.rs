//! From a key press to a command, and from a command to the names of its keys.

use crossterm::event::KeyCode::*;
use crossterm::event::{KeyEvent, KeyModifiers};
use itertools::Itertools;

use super::commands::{Binding, Key, Scope, TABLE};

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
            // The same key as `+`, without Shift.
            Char('=') => Some(Self::Plain(Char('+'))),
            code => Some(Self::Plain(code)),
        }
    }

    pub(super) fn name(self) -> String {
        let name = match self {
            Self::Control(letter) => return format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Plain(Char(' ')) => "Space",
            Self::Plain(Left) => "←",
            Self::Plain(Right) => "→",
            Self::Plain(Up) => "↑",
            Self::Plain(Down) => "↓",
            Self::Plain(BackTab) => "Shift-Tab",
            Self::Plain(PageUp) => "PgUp",
            Self::Plain(PageDown) => "PgDn",
            Self::Plain(Enter) => "Enter",
            Self::Plain(Delete) => "Del",
            Self::Plain(code) => return code.to_string(),
        };
        name.to_owned()
    }
}

impl Binding {
    /// The names of all its keys.
    pub(super) fn key_names(&self) -> String {
        match self.keys {
            [first, .., last] if self.keys.len() == 10 => {
                format!("{}-{}", first.name(), last.name())
            }
            keys => keys.iter().map(|key| key.name()).join(" "),
        }
    }
}

/// The bindings in force, the most particular first. One whose keys are all taken by earlier
/// ones does not apply.
pub(super) fn bindings(scopes: &[Scope]) -> Vec<&'static Binding> {
    let mut found: Vec<&Binding> = Vec::new();
    for binding in
        scopes.iter().flat_map(|&scope| TABLE.iter().filter(move |binding| binding.scope == scope))
    {
        let is_taken = |key: &Key| found.iter().any(|earlier| earlier.keys.contains(key));
        if binding.keys.is_empty() || !binding.keys.iter().all(is_taken) {
            found.push(binding);
        }
    }
    found
}

pub(super) fn binding_for(scopes: &[Scope], event: KeyEvent) -> Option<&'static Binding> {
    let key = Key::of(event)?;
    bindings(scopes).into_iter().find(|binding| binding.keys.contains(&key))
}
