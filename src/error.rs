//! The one error type. A message names the cause and the cure.

use std::ops::Range;
use std::path::Path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// Bad usage or input, or a failed write.
    #[error("{0}")]
    Input(String),
    /// A fault in the bytes `span` of one line of `text`.
    #[error("{message}")]
    At { message: String, text: String, span: Range<usize> },
    /// The question was fine, and the answer is no.
    #[error("{0}")]
    No(String),
    #[error("cancelled")]
    Cancelled,
    /// A write that failed, before anyone has said where to.
    #[error("{0}")]
    Write(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        Self::At { message: message.into(), text: text.to_owned(), span }
    }

    /// Says which file a message is about.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        match self {
            Self::Input(message) | Self::At { message, .. } => {
                Self::Input(format!("{}: {message}", crate::stdin::name_of(path)))
            }
            other => other,
        }
    }

    /// Points into `whole`, of which the text at fault was the part from `offset` on.
    pub(crate) fn within(self, whole: &str, offset: usize) -> Self {
        match self {
            Self::At { message, span, .. } => {
                Self::at(whole, span.start + offset..span.end + offset, message)
            }
            other => other,
        }
    }
}

/// An [`Error::Input`] from a format string.
macro_rules! fault {
    ($($format:tt)*) => { $crate::error::Error::Input(format!($($format)*)) };
}

/// Returns an [`Error::Input`].
macro_rules! bail {
    ($($format:tt)*) => { return Err($crate::error::fault!($($format)*)) };
}
pub(crate) use {bail, fault};
