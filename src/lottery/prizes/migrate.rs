//! Gives a game in a prize table of an earlier version the form that it has today.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use crate::error::{Result, bail};
use crate::io::show::quoted;
use crate::io::versioned::line_at;

/// The keys of one game in a file, each with its place there.
pub(super) type GameKeys = BTreeMap<String, Spanned<Value>>;

/// Version 1 has two bets, which are written as they are today. An empty box is no bet.
pub(super) fn from_version_1(keys: &mut GameKeys, text: &str) -> Result<()> {
    if let Some((key, value)) = keys.iter().find(|key| !["straight", "box"].contains(&&**key.0)) {
        let (line, key) = (line_at(text, value.span().start), quoted(key));
        bail!("line {line}: {key} is not straight or box: for other bets, write version = 2");
    }
    keys.retain(|_, value| value.get_ref().as_table().is_none_or(|prizes| !prizes.is_empty()));
    Ok(())
}
