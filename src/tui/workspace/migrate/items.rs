//! Rewrites a question about items from version 1, where today's reading of its words differs.

use std::sync::Arc;

use itertools::Itertools;

use crate::items::{ItemRule, ItemSet, ItemWord, ItemsSpec, Shape};
use crate::read::amount::{is_currency, parse_value};
use crate::read::items::{NO_COPIES, TableColumns};
use crate::read::typed::parse_range;
use crate::read::typed::run;
use crate::read::typed::{at_commas, items_of, named_list};
use crate::resolver::Resolver;

pub(super) fn keep_meaning(spec: &mut ItemsSpec, resolver: &Resolver) {
    with_amounts_apart(&mut spec.rules);
    // With only their values named, the items were those values.
    spec.columns.item = spec.columns.item.take().or(spec.columns.value.clone());
    match &spec.items {
        ItemSet::Words(lists) if spec.shape == Shape::Cross => {
            spec.items =
                ItemSet::Words(Arc::new(lists.iter().map(with_runs_written_out).collect()));
        }
        ItemSet::From(from)
            if spec.shape != Shape::Cross
                && from.how.sheet.is_none()
                && spec.columns.is_empty() =>
        {
            // Text with no named column gave its whole lines. A workbook has none to give.
            let lines = ItemsSpec { columns: TableColumns::lines(), ..spec.clone() };
            let read = |of: &ItemsSpec| of.read_items(resolver).ok().map(|items| items.to_typed());
            if read(&lines).is_some_and(|then| Some(then) != read(spec)) {
                *spec = lines;
            }
        }
        _ => {}
    }
    // A table's row was one item, whatever a column said of its copies.
    let is_a_file = matches!(spec.items, ItemSet::From(_)) && spec.copies.is_empty();
    if is_a_file && spec.read_items(resolver).is_ok_and(|items| items.has_copies) {
        spec.columns.copies = Some(NO_COPIES.into());
    }
    // A value that several lists have was looked for in all of them.
    let has_lists = spec.shape == Shape::Cross && !spec.rules.is_empty();
    let Some(Ok(items)) = has_lists.then(|| spec.read_items(resolver)) else { return };
    let subject = spec.subject(&items);
    let tests = spec.rules.iter_mut().flat_map(|rule| rule.formula.tests_mut());
    for rule in tests.filter(|test| test.word == ItemWord::Has) {
        if let Ok(Some([_, in_any_list])) = subject.written_with_lists(&rule.values) {
            rule.values = in_any_list;
        }
    }
}

/// A comma stood between two amounts, unless one of them had a point or a currency sign too.
pub(super) fn with_amounts_apart(rules: &mut [ItemRule]) {
    let rules = rules.iter_mut().flat_map(|rule| rule.formula.tests_mut());
    for rule in rules.filter(|rule| matches!(rule.word, ItemWord::Sum | ItemWord::Gap)) {
        let ends = rule.values.split(['-', '–']).flat_map(|part| part.split(".."));
        let mut with_commas = ends.filter(|end| end.contains(','));
        let is_money = |end: &str| {
            parse_value(end).is_some() && (end.contains('.') || end.contains(is_currency))
        };
        if !with_commas.any(is_money) {
            rule.values = rule.values.split(',').map(str::trim).join(", ");
        }
    }
}

/// Every value of a list that rose, such as `1-3`, was a run.
fn with_runs_written_out(list: &str) -> String {
    let text = named_list(list).map_or(list, |(_, values)| values);
    let Ok(values) = at_commas(text) else { return list.to_owned() };
    let numbers = |value: &&str| match parse_range(value)
        .filter(|(low, high)| low < high)
        .map(|_| run(value))
    {
        Some(Ok(numbers)) => numbers.collect(),
        _ => vec![(*value).to_owned()],
    };
    let written = values.iter().flat_map(numbers).collect_vec();
    match items_of(&values).is_ok_and(|items| items.len() == written.len()) {
        true => list.to_owned(),
        false => list[..list.len() - text.len()].to_owned() + &written.join(","),
    }
}
