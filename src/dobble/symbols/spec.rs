//! A person's choice of symbols.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::folder::pictures_in;
use super::own::{Face, OwnSymbol};
use super::set::Symbols;
use crate::error::Result;
use crate::read::input::{Input, Noted};
use crate::read::symbols::{self, Written};
use crate::read::{FaceColumns, Reading};
use crate::resolver::{Cost, Resolver};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymbolSet {
    Numbers,
    Emoji,
    Words,
    Typed(Arc<Vec<OwnSymbol>>),
    /// A symbol a line, or a folder of pictures.
    From(Input),
}

impl SymbolSet {
    pub(crate) const BUILT_IN: [Self; 3] = [Self::Emoji, Self::Words, Self::Numbers];

    pub(crate) fn is_built_in(&self) -> bool {
        Self::BUILT_IN.contains(self)
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Emoji => "emoji",
            Self::Words => "words",
            Self::Typed(_) | Self::From(_) => "your own",
        }
    }

    /// Symbols as a person types them. Pictures are named from the working folder.
    pub(crate) fn typed<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self::Typed(Arc::new(names.map(|name| OwnSymbol::parse(name, Path::new(""))).collect()))
    }

    pub(crate) fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::From(from) => from.path_mut().into_iter().collect(),
            // `make_mut` copies a shared list, so skip it when there is no picture's path to
            // change.
            Self::Typed(all) => match all.iter().any(OwnSymbol::has_a_picture) {
                true => Arc::make_mut(all).iter_mut().flat_map(OwnSymbol::paths_mut).collect(),
                false => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    pub(crate) fn read(&self, resolver: &Resolver) -> Result<Symbols> {
        let unnoted = |value| Noted { value, notes: Vec::new() };
        let read = match self {
            Self::Numbers => return Ok(Symbols::Numbers),
            Self::Emoji => return Ok(Symbols::Emoji),
            Self::Words => return Ok(Symbols::Words),
            Self::Typed(all) => {
                let listed = || Symbols::listed(all.iter().cloned()).map(unnoted);
                resolver.cached(self.clone(), Cost::Short.moment_or(all.len() <= 1000), listed)?
            }
            Self::From(from) => resolver.cached(self.clone(), Cost::Short, || {
                let Some(folder) = from.path().filter(|path| path.is_dir()) else {
                    return from.read(resolver, |reading| Symbols::read(reading, from));
                };
                pictures_in(folder).map(unnoted).map_err(|error| from.blame(error))
            })?,
        };
        resolver.note(read.notes.clone());
        resolver.note(read.value.notes().to_vec());
        Ok(read.value.clone())
    }
}

impl Symbols {
    /// The symbols of a list or a table. The pictures that it names are looked for beside it.
    pub(crate) fn read(reading: &mut Reading, from: &Input) -> Result<Self> {
        let face = |text: &str| Face::parse(text, from.folder());
        let symbol = |written| match written {
            Written::Line(line) if from.how.faces == Some(FaceColumns::WholeLines) => {
                Face::word(&line).into()
            }
            Written::Line(line) => OwnSymbol::parse(&line, from.folder()),
            Written::Faces(first, second) => {
                OwnSymbol { first: face(&first), second: second.as_deref().map(face) }
            }
        };
        let all = symbols::read(reading, from.how.faces)?.into_iter();
        Self::placed(
            &mut all.map(|(line, written)| (format!("line {line}"), symbol(written))),
            Vec::new(),
        )
    }
}
