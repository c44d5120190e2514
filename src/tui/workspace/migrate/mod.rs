//! Gives a workspace of an earlier version the fields and the meaning that it has today. Each
//! version has one function.

mod items;
mod version_1;
mod version_2;

pub(super) use self::version_1::from_version_1;
pub(super) use self::version_2::from_version_2;
