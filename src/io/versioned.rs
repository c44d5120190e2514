//! Reads TOML files that begin with the version of their format.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::error::{Error, Result, bail, fault};
use crate::io::show::clip;

/// The line `version = V` of a format whose latest version is `N`. It holds the version that was
/// found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct UpTo<const N: u8>(pub(crate) u8);

impl<const N: u8> Default for UpTo<N> {
    fn default() -> Self {
        Self(N)
    }
}

impl<const N: u8> TryFrom<Value> for UpTo<N> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        match value.as_integer() {
            Some(found) if found > i64::from(N) => {
                bail!("it is of version {found}, and this kombo reads version {N}: upgrade kombo")
            }
            Some(found @ 1..) => Ok(Self(found as u8)),
            _ => bail!("the version is a bare number: write version = {N}"),
        }
    }
}

/// The version that a file names, if it is no newer than `N`.
pub(crate) fn version<const N: u8>(text: &str) -> Result<Option<u8>> {
    #[derive(Deserialize)]
    struct OnlyVersion<const N: u8> {
        version: Option<UpTo<N>>,
    }
    let found = toml::from_str::<OnlyVersion<N>>(text).map_err(|error| on_its_line(text, error))?;
    Ok(found.version.map(|version| version.0))
}

/// Reads a file of version `N`. A newer file is named as newer, whatever else is strange in it.
pub(crate) fn parse<T: DeserializeOwned, const N: u8>(text: &str) -> Result<T> {
    version::<N>(text)?;
    toml::from_str(text).map_err(|error| on_its_line(text, error))
}

pub(crate) fn on_its_line(text: &str, error: toml::de::Error) -> Error {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    fault!("line {line}: {}", clip(error.message(), 200))
}

/// The number of the line that has this byte.
pub(crate) fn line_at(text: &str, byte: usize) -> usize {
    text.get(..byte).unwrap_or_default().matches('\n').count() + 1
}
