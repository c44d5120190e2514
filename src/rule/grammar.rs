//! A subject's words, and how a test of one is read and written.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::named::Named;

/// The words that start a subject's rules. Declare them with [`words`].
pub(crate) trait Word: Named {
    /// Whether the subject's rules may have an `@`.
    const HAS_POSITIONS: bool = false;

    /// Values that a person might give it. A comma and a space, or `or`, stand between several.
    fn example(self) -> &'static str;

    /// What a test of this word says, with the gaps that [`super::sentences`] fills.
    fn sentence(self) -> &'static str;

    /// The error for a rule whose `text` starts with a `name` that is no word.
    fn unknown(text: &str, name: &str) -> Error;

    /// Whether an `@` can limit this word to some positions.
    fn takes_positions(self) -> bool {
        false
    }

    /// Whether its value is a file.
    fn reads_a_file(self) -> bool {
        false
    }
}

/// Declares a subject's words, each with its name, an example of its values, what it asks,
/// and how a test of it reads.
macro_rules! words {
    ($visible:vis enum $type:ident as $noun:literal {
        $($variant:ident = $name:literal $example:literal: $about:literal => $sentence:literal,)+
    }) => {
        $crate::named::named_enum! {
            $visible enum $type as $noun { $($variant = $name: $about,)+ }
        }

        impl $type {
            const EXAMPLES: &[&str] = &[$($example),+];
            const SENTENCES: &[&str] = &[$($sentence),+];
        }
    };
}
pub(crate) use words;

/// What is asked of a row. Its parts are as the person wrote them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test<W> {
    pub(crate) word: W,
    pub(crate) positions: Option<String>,
    pub(crate) values: String,
}

impl<W: Word> Test<W> {
    /// Reads what is typed after a word: `5-9`, or `@12=5-9`.
    pub(crate) fn typed(word: W, text: &str) -> Self {
        // People often type the word again.
        let again = text.trim_start().strip_prefix(word.name()).and_then(|it| it.strip_prefix('='));
        let text = again.unwrap_or(text);
        let limited = text.trim_start().strip_prefix('@').filter(|_| W::HAS_POSITIONS);
        match limited.map(|rest| rest.split_once(['=', ' ']).unwrap_or((rest, ""))) {
            Some((at, values)) => Self { word, positions: Some(at.into()), values: values.into() },
            None => Self { word, positions: None, values: text.into() },
        }
    }

    /// The reverse of [`Self::typed`].
    pub(crate) fn as_typed(&self) -> String {
        self.positions.as_ref().map_or(String::new(), |at| format!("@{at}=")) + &self.values
    }

    /// Its word, with any positions.
    pub(crate) fn label(&self) -> String {
        let positions = self.positions.as_ref().map_or(String::new(), |at| format!("@{at}"));
        self.word.name().to_owned() + &positions
    }
}

impl<W: Word> FromStr for Test<W> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (label, values) = text.split_once('=').unwrap_or((text, ""));
        let (name, positions) = match label.split_once('@').filter(|_| W::HAS_POSITIONS) {
            Some((name, at)) => (name, Some(at.trim().to_owned())),
            None => (label, None),
        };
        let word = W::named(name.trim()).map_err(|_| W::unknown(text, name))?;
        Ok(Self { word, positions, values: values.into() })
    }
}

impl<W: Word> fmt::Display for Test<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.label(), self.values)
    }
}
