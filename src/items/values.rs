//! Values that are given by name or by rank, such as `A=4,K=3`.

use rust_decimal::Decimal;

use super::columns::{NAME, RANK};
use super::names::Names;
use super::set::Items;
use crate::error::{Result, bail, fault};
use crate::io::show::quoted;
use crate::io::strings::Strings;
use crate::read::amount::Notation;
use crate::read::typed::unquoted;

pub(crate) fn are_named(values: &Strings) -> bool {
    values.iter().any(|value| value.contains('='))
}

impl Items {
    /// An item that is not named is worth 0. A name wins over a rank.
    pub(super) fn give_values(&mut self, given: &Strings) -> Result<()> {
        let pair = |text| match str::rsplit_once(text, '=') {
            Some((name, value)) => Ok((name.trim(), value.trim())),
            None => {
                bail!(Values => "{} has no name, as the other values do: write it like K=3,", quoted(text))
            }
        };
        let pairs = given.iter().map(pair).collect::<Result<Vec<_>>>()?;
        let (notation, names) =
            (Notation::of(pairs.iter().map(|pair| pair.1), None), Names::new(self));
        let mut values = vec![None::<(Decimal, bool)>; self.names.len()];
        for (name, value) in pairs {
            let by_rank = || self.column(RANK).or_else(|_| self.column(NAME))?.having(name);
            let (items, is_own) = match names.one(&unquoted(name)) {
                Some(items) => (items, true),
                None => {
                    (by_rank().map_err(|error| fault!(Values => "{error}. Mend that name"))?, false)
                }
            };
            let value = notation.read(value)?;
            for item in items {
                match values[item] {
                    Some((old, was_own)) if was_own == is_own && old != value => {
                        bail!(Values => "{} has two values: give it one", quoted(name))
                    }
                    Some((_, true)) => {}
                    _ => values[item] = Some((value, is_own)),
                }
            }
        }
        self.values = Some(values.into_iter().map(|it| it.unwrap_or_default().0).collect());
        self.notation = notation;
        Ok(())
    }
}
