//! Rows in the order that was asked for, and the part of them that is wanted.

use std::any::Any;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::order::{Drawn, Order, Sample};
use super::resolver::Resolver;
use super::rows::{RowSource, Rows, Visitor, not_listed};
use super::sink::Style;
use super::spec::Spec;
use crate::error::{Note, Result};
use crate::generate::BigUint;
use crate::progress::Progress;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ListSpec {
    pub(crate) spec: Spec,
    pub(crate) order: Order,
}

/// Everything that decides the text of a copy, a file or a command's output.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub(crate) list: ListSpec,
    pub(crate) stretch: Stretch,
    pub(crate) style: Style,
}

/// Some neighbouring rows of a list. By default it is the whole list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stretch {
    pub(crate) skip: BigUint,
    pub(crate) limit: Option<BigUint>,
}

impl Stretch {
    pub(crate) fn holds(&self, rank: &BigUint) -> bool {
        *rank >= self.skip && self.limit.as_ref().is_none_or(|size| rank - &self.skip < *size)
    }

    /// How many rows it takes from a list of `len`.
    pub(crate) fn size(&self, len: &BigUint) -> BigUint {
        let rest = len - (&self.skip).min(len);
        self.limit.iter().fold(rest, |rest, limit| rest.min(limit.clone()))
    }
}

pub(crate) struct List {
    pub(crate) spec: ListSpec,
    pub(crate) rows: Arc<dyn Rows>,
    /// The rows' own source, in the spec's order.
    pub(crate) source: RowSource,
    pub(crate) notes: Vec<Note>,
    drawn: Option<Drawn>,
}

impl ListSpec {
    pub(crate) fn resolve(&self, resolver: &Resolver) -> Result<List> {
        self.arrange(self.spec.resolve(resolver)?, resolver)
    }

    /// The second half of resolving, for a caller that has the spec's rows already.
    pub(crate) fn arrange(&self, rows: Arc<dyn Rows>, resolver: &Resolver) -> Result<List> {
        let (source, drawn) = self.order.apply(rows.source(), resolver)?;
        Ok(List { spec: self.clone(), rows, source, notes: resolver.take_notes(), drawn })
    }
}

impl List {
    /// The rows as their own type, if they are of that type.
    pub(crate) fn rows_as<R: Rows>(&self) -> Option<&R> {
        (&*self.rows as &dyn Any).downcast_ref()
    }

    /// The plainest spec that gives these very rows.
    pub(crate) fn spec_in_force(&self) -> ListSpec {
        let ListSpec { spec, order } = &self.spec;
        let sample = order.sample.zip(self.drawn.as_ref());
        let sample = sample.map(|(sample, drawn)| Sample { rows: drawn.len(), ..sample });
        ListSpec { spec: spec.in_force(), order: Order { sample, ..*order } }
    }

    /// Where in this order the row stands whose natural rank is `rank`. It was found for `text`.
    pub(crate) fn place_of(&self, mut rank: BigUint, text: &str) -> Result<BigUint> {
        if let Some(drawn) = &self.drawn {
            let place = drawn.iter().position(|drawn| *drawn == rank);
            rank = place.ok_or_else(|| not_listed(text, "the sample did not draw it"))?.into();
        }
        Ok(match self.source.known_len() {
            Some(len) if self.spec.order.reverse => len - 1u32 - rank,
            _ => rank,
        })
    }

    pub(crate) fn visit(
        &self,
        stretch: &Stretch,
        progress: &Progress,
        visitor: Visitor,
    ) -> Result<()> {
        let mut left = stretch.limit.as_ref().and_then(BigUint::to_u64).unwrap_or(u64::MAX);
        if left == 0 {
            return Ok(());
        }
        self.source.visit(&stretch.skip, progress, &mut |row| {
            left -= 1;
            Ok(if visitor(row)?.is_break() || left == 0 { Break(()) } else { Continue(()) })
        })
    }
}
