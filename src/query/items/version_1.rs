//! Respells a question from a workspace of version 1, where today's reading of its words differs.

use std::sync::Arc;

use itertools::Itertools;

use super::numbers::{CURRENCIES, parse_value};
use super::rule::{RuleKind, RuleSpec};
use super::set::ItemSet;
use super::sizes::Shape;
use super::spec::ItemsSpec;
use super::table::TableColumns;
use super::words::{at_commas, items_of, named_list, run};
use crate::query::resolver::Resolver;
use crate::query::typed::parse_range;

impl ItemsSpec {
    pub(crate) fn respell_version_1(&mut self, resolver: &Resolver) {
        respell_amounts(&mut self.rules);
        // With only their values named, the items were those values.
        self.columns.item = self.columns.item.take().or(self.columns.value.clone());
        match &self.items {
            ItemSet::Words(lists) if self.shape == Shape::Cross => {
                self.items =
                    ItemSet::Words(Arc::new(lists.iter().map(with_runs_spelled).collect()));
            }
            ItemSet::From(from)
                if self.shape != Shape::Cross
                    && from.how.sheet.is_none()
                    && self.columns.is_empty() =>
            {
                // Text with no named column gave its whole lines. A workbook has none to give.
                let lines = Self { columns: TableColumns::lines(), ..self.clone() };
                let read =
                    |spec: &Self| spec.read_items(resolver).ok().map(|items| items.to_typed());
                if read(&lines).is_some_and(|then| Some(then) != read(self)) {
                    *self = lines;
                }
            }
            _ => {}
        }
        // A value that several lists have was looked for in all of them.
        let has_lists = self.shape == Shape::Cross && !self.rules.is_empty();
        let Some(Ok(items)) = has_lists.then(|| self.read_items(resolver)) else { return };
        let subject = self.subject(&items);
        for RuleSpec { rule, .. } in
            self.rules.iter_mut().filter(|rule| rule.rule.kind == RuleKind::Has)
        {
            if let Ok(Some([_, in_any_list])) = subject.spelled_with_lists(&rule.values) {
                rule.values = in_any_list;
            }
        }
    }
}

/// A comma stood between two amounts, unless one of them had a point or a currency sign too.
pub(crate) fn respell_amounts(rules: &mut [RuleSpec]) {
    let rules = rules.iter_mut().map(|rule| &mut rule.rule);
    for rule in rules.filter(|rule| matches!(rule.kind, RuleKind::Sum | RuleKind::Gap)) {
        let ends = rule.values.split(['-', '–']).flat_map(|part| part.split(".."));
        let mut with_commas = ends.filter(|end| end.contains(','));
        let is_money = |end: &str| {
            parse_value(end).is_some() && (end.contains('.') || end.contains(CURRENCIES))
        };
        if !with_commas.any(is_money) {
            rule.values = rule.values.split(',').map(str::trim).join(", ");
        }
    }
}

/// Every value of a list that rose, such as `1-3`, was a run.
fn with_runs_spelled(list: &str) -> String {
    let text = named_list(list).map_or(list, |(_, values)| values);
    let Ok(values) = at_commas(text) else { return list.to_owned() };
    let numbers = |value: &&str| match parse_range(value)
        .filter(|(low, high)| low < high)
        .map(|_| run(value))
    {
        Some(Ok(numbers)) => numbers.collect(),
        _ => vec![(*value).to_owned()],
    };
    let spelled = values.iter().flat_map(numbers).collect_vec();
    match items_of(&values).is_ok_and(|items| items.len() == spelled.len()) {
        true => list.to_owned(),
        false => list[..list.len() - text.len()].to_owned() + &spelled.join(","),
    }
}
