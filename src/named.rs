//! Values that people choose by name, and values that are stored as text.

use itertools::Itertools;

use crate::error::{Error, Result, fault};
use crate::io::show::quoted;

/// One of a short, fixed set of choices. Flags, menus and saved files all use the same names.
pub(crate) trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// What one of them is called in a message, such as `bet`.
    const NOUN: &str;

    fn all() -> impl Iterator<Item = Self> + Clone;

    fn name(self) -> &'static str;

    /// A few words for a menu or for the help.
    fn about(self) -> &'static str;

    /// The next choice, or after the last the first.
    fn following(self) -> Self {
        Self::all().cycle().skip_while(|&choice| choice != self).nth(1).unwrap_or(self)
    }

    fn named(text: &str) -> Result<Self> {
        let found = Self::all().find(|choice| choice.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| Self::not_one(text))
    }

    fn not_one(text: &str) -> Error {
        let names = Self::all().map(Self::name).join(", ");
        fault!("{} is not a {}: choose from {names}", quoted(text), Self::NOUN)
    }
}

/// The place of the column that a person named to sort by.
pub(crate) fn column_named<T: AsRef<str>>(names: &[T], wanted: &str) -> Result<usize> {
    names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names = names.iter().map(AsRef::as_ref).join(", ");
        fault!("this list has no column {} to sort by: choose from {names}", quoted(wanted))
    })
}

/// Stores a type as a string, through a function each way. By default they are `Display` and
/// `FromStr`.
macro_rules! stored_as_text {
    ($type:ty) => {
        $crate::named::stored_as_text!($type, ToString::to_string, str::parse);
    };
    ($type:ty, $write:expr, $parse:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(&$write(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(input)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Stores a [`Named`] type as its name.
macro_rules! stored_by_name {
    ($type:ty) => {
        $crate::named::stored_as_text!(
            $type,
            |choice: &$type| $crate::named::Named::name(*choice),
            <$type as $crate::named::Named>::named
        );
    };
}

/// Declares an enum that is [`Named`] and is stored by name. Its first variant is its default.
macro_rules! named_enum {
    ($(#[$doc:meta])* $visible:vis enum $type:ident as $noun:literal {
        $first:ident = $first_name:literal: $first_about:literal,
        $($variant:ident = $name:literal: $about:literal,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        $visible enum $type {
            #[default]
            $first,
            $($variant,)+
        }

        impl $crate::named::Named for $type {
            const NOUN: &str = $noun;

            fn all() -> impl Iterator<Item = Self> + Clone {
                [Self::$first, $(Self::$variant),+].into_iter()
            }

            fn name(self) -> &'static str {
                match self { Self::$first => $first_name, $(Self::$variant => $name),+ }
            }

            fn about(self) -> &'static str {
                match self { Self::$first => $first_about, $(Self::$variant => $about),+ }
            }
        }

        $crate::named::stored_by_name!($type);
    };
}

pub(crate) use {named_enum, stored_as_text, stored_by_name};
