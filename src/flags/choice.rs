//! Flags whose value is one of a few names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::named::Named;

pub(super) fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    one_where(|_| true)
}

pub(super) fn one_where<T: Named>(is_offered: fn(&T) -> bool) -> impl TypedValueParser<Value = T> {
    let offered = T::all().filter(is_offered);
    let names = offered.map(|choice| PossibleValue::new(choice.name()).help(choice.about()));
    PossibleValuesParser::new(names).try_map(|name| T::named(&name))
}

/// A choice's name, unless it is the default and so needs no flag.
pub(super) fn unless_default<T: Named + Default>(choice: T) -> Option<&'static str> {
    (choice != T::default()).then(|| choice.name())
}
