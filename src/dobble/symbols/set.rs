//! What the symbols are: numbers, emoji, their names, or a person's own.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::emoji::{EMOJI, emoji_name};
use super::own::{Face, OwnSymbol};
use crate::error::{Result, bail};
use crate::io::show::{first_few, quoted};
use crate::read::symbols::identity;

pub(crate) const MAX_SYMBOLS: usize = 100_000;

#[derive(Clone, Debug)]
pub(crate) enum Symbols {
    Numbers,
    Emoji,
    Words,
    Custom(Arc<CustomSymbols>),
}

#[derive(Debug)]
pub(crate) struct CustomSymbols {
    all: Vec<OwnSymbol>,
    /// The name of each, ready for the rows that show it.
    pub(crate) names: Vec<String>,
    notes: Vec<String>,
}

/// One face of one symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FaceId {
    pub(crate) symbol: usize,
    pub(crate) is_second: bool,
}

/// A warning about names that players would take for one. Each name comes with its symbol.
pub(crate) fn lookalikes<'a>(names: impl Iterator<Item = (usize, &'a str)>) -> Option<String> {
    let mut seen = HashMap::new();
    let twins = names.filter_map(|(symbol, name)| {
        let (owner, first) = *seen.entry(identity(name).to_lowercase()).or_insert((symbol, name));
        (owner != symbol).then_some((first, name))
    });
    let twins = twins.unique().collect_vec();
    let pairs = twins.iter().map(|&(first, second)| match first == second {
        true => format!("{} twice", quoted(first)),
        false => format!("{} beside {}", quoted(first), quoted(second)),
    });
    let pairs = first_few(pairs, twins.len());
    (!twins.is_empty()).then(|| format!("warning: {pairs}: players may take them for one symbol"))
}

impl Symbols {
    /// Takes symbols, each with where it stands, and refuses a repeat.
    pub(super) fn placed(
        symbols: &mut dyn Iterator<Item = (String, OwnSymbol)>,
        mut notes: Vec<String>,
    ) -> Result<Self> {
        let (mut seen, mut all, mut names) = (HashMap::new(), Vec::new(), Vec::new());
        for (place, symbol) in symbols {
            let name = symbol.name();
            if let Some(first) = seen.get(&*identity(&name)) {
                let name = quoted(&name);
                bail!("{name} is there twice ({first} and {place}): every symbol must differ");
            } else if all.len() == MAX_SYMBOLS {
                bail!("there are more than the limit of 100,000 symbols: use fewer");
            }
            seen.insert(identity(&name).into_owned(), place);
            all.push(symbol);
            names.push(name);
        }
        if all.is_empty() {
            bail!("there are no symbols: write one a line");
        }
        let words = all.iter().enumerate().flat_map(|(at, symbol)| {
            let words = symbol.faces().filter(|face| face.picture.is_none());
            words.map(move |face| (at, face.name.as_str()))
        });
        notes.extend(lookalikes(words));
        Ok(Self::Custom(Arc::new(CustomSymbols { all, names, notes })))
    }

    pub(crate) fn listed(symbols: impl Iterator<Item = OwnSymbol>) -> Result<Self> {
        let places = (1..).map(|place| format!("number {place}"));
        Self::placed(&mut places.zip(symbols), Vec::new())
    }

    pub(crate) fn custom(&self) -> Option<&CustomSymbols> {
        match self {
            Self::Custom(custom) => Some(custom),
            _ => None,
        }
    }

    /// A person's own symbols. A built-in set has none.
    pub(crate) fn own(&self) -> &[OwnSymbol] {
        self.custom().map_or(&[], |custom| &custom.all)
    }

    /// How many there are. The built-in sets go on with numbers, and so never end.
    pub(crate) fn count(&self) -> Option<usize> {
        self.custom().map(|custom| custom.all.len())
    }

    pub(crate) fn has_pictures(&self) -> bool {
        self.own().iter().any(OwnSymbol::has_a_picture)
    }

    pub(crate) fn notes(&self) -> &[String] {
        self.custom().map_or(&[], |custom| &custom.notes)
    }

    pub(crate) fn name(&self, symbol: usize) -> Cow<'_, str> {
        match (self, EMOJI.get(symbol)) {
            (Self::Custom(custom), _) => custom.names[symbol].as_str().into(),
            (Self::Emoji, Some(&(name, _))) | (Self::Words, Some(&(_, name))) => name.into(),
            _ => (symbol + 1).to_string().into(),
        }
    }

    pub(crate) fn get(&self, symbol: usize) -> Cow<'_, OwnSymbol> {
        match self {
            Self::Custom(custom) => Cow::Borrowed(&custom.all[symbol]),
            _ => Cow::Owned(Face::word(&self.name(symbol)).into()),
        }
    }

    pub(crate) fn has_two_faces(&self, symbol: usize) -> bool {
        self.custom().is_some_and(|custom| custom.all[symbol].second.is_some())
    }

    #[cfg(feature = "print")]
    pub(crate) fn faces_of(&self, symbol: usize) -> impl Iterator<Item = FaceId> + use<> {
        let both = [false, true].map(|is_second| FaceId { symbol, is_second });
        both.into_iter().take(1 + usize::from(self.has_two_faces(symbol)))
    }

    pub(crate) fn face(&self, FaceId { symbol, is_second }: FaceId) -> Face {
        let symbol = self.get(symbol);
        symbol.second.as_ref().filter(|_| is_second).unwrap_or(&symbol.first).clone()
    }

    /// The word for an emoji.
    pub(crate) fn caption(&self, symbol: usize) -> Option<&'static str> {
        match self {
            Self::Emoji => EMOJI.get(symbol).map(|emoji| emoji.1),
            Self::Custom(custom) => emoji_name(&custom.names[symbol]),
            _ => None,
        }
    }
}
