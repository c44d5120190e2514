//! The ways to write a card down.

use crate::named::named_enum;

named_enum! {
    pub(crate) enum Notation as "notation" {
        Symbols = "symbols": "Each card's symbols",
        Matrix = "matrix": "A 0 or 1 for each symbol",
        Primes = "primes": "The product of a prime for each symbol",
    }
}
