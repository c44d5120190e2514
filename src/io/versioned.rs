//! Reads TOML files that begin with the version of their format.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::error::{Error, Result, bail, fault};
use crate::io::show::clip;

/// The line `version = N`. Any other version fails to deserialize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "u8")]
pub(crate) struct Version<const N: u8>;

impl<const N: u8> TryFrom<Value> for Version<N> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        match value.as_integer() {
            Some(found) if found == i64::from(N) => Ok(Self),
            Some(found) if found > i64::from(N) => {
                bail!("it is of version {found}, and this kombo reads version {N}: upgrade kombo")
            }
            _ => bail!("the version is a bare number: write version = {N}"),
        }
    }
}

impl<const N: u8> From<Version<N>> for u8 {
    fn from(_: Version<N>) -> Self {
        N
    }
}

/// The line `version = N` of a format whose earlier versions have the same fields. It holds the
/// version that was found.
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
        match (1..N).find(|&older| value.as_integer() == Some(older.into())) {
            Some(older) => Ok(Self(older)),
            None => Version::<N>::try_from(value).map(|_| Self(N)),
        }
    }
}

/// Reads a file of version `N`. A newer file is named as newer, whatever else is strange in it.
pub(crate) fn parse<T: DeserializeOwned, const N: u8>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct OnlyVersion<const N: u8> {
        #[serde(rename = "version")]
        _version: Option<UpTo<N>>,
    }
    toml::from_str(text).map_err(|error| {
        let error = toml::from_str::<OnlyVersion<N>>(text).err().unwrap_or(error);
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
        fault!("line {}: {}", before.matches('\n').count() + 1, clip(error.message(), 200))
    })
}
