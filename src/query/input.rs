//! Where a spec's text comes from: a file, or text that the spec itself holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Note, Result};
use crate::io::text::{Text, is_special, refuse_special};
use crate::named::stored_as_text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Input {
    File(PathBuf),
    Text(HeldText),
}

/// Text that was pasted or piped, and so cannot be read again.
#[derive(Clone, Debug)]
pub(crate) struct HeldText {
    text: Arc<Text>,
    /// The pipe that it came through, for messages.
    pipe: Option<PathBuf>,
}

impl HeldText {
    fn pasted(text: &str) -> Result<Self> {
        Ok(Self { text: Arc::new(Text::pasted(text)?), pipe: None })
    }

    pub(crate) fn body(&self) -> &str {
        self.text.body()
    }
}

impl PartialEq for HeldText {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

stored_as_text!(HeldText, HeldText::body, HeldText::pasted);

impl Input {
    /// A file named on the command line. Stdin and other pipes are read now.
    pub(crate) fn named(path: &Path) -> Result<Self> {
        if !is_special(path) {
            return Ok(Self::File(path.into()));
        }
        Ok(Self::Text(HeldText { text: Arc::new(Text::read(path)?), pipe: Some(path.into()) }))
    }

    pub(crate) fn pasted(text: &str) -> Result<Self> {
        HeldText::pasted(text).map(Self::Text)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }

    pub(crate) fn path_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }

    fn name(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(held) => held.pipe.as_deref(),
        }
    }

    /// Hands the text to `parse`. A fault names the file.
    pub(crate) fn read<T>(&self, parse: impl FnOnce(&Text) -> Result<T>) -> Result<T> {
        let outcome = match self {
            Self::File(path) => refuse_special(path).and_then(|()| parse(&Text::read(path)?)),
            Self::Text(held) => parse(&held.text),
        };
        outcome.map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, error: Error) -> Error {
        self.name().into_iter().fold(error, Error::in_file)
    }

    /// Notes that name the file.
    pub(crate) fn notes(&self, texts: &[String]) -> impl Iterator<Item = Note> {
        texts
            .iter()
            .map(|text| Note { file: self.name().map(Path::to_owned), ..text.clone().into() })
    }
}
