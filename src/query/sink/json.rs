//! JSON Lines: an object for each row.

use super::{Layout, Sink, Style};
use crate::error::Result;
use crate::io::format::push_json_string;
use crate::query::column::{Cell, Column, ColumnKind};
use crate::query::items::ItemRows;
use crate::query::rows::Rows;

/// Each column, with its key already spelled.
pub(super) struct JsonSink(Vec<(Column, String)>);

impl JsonSink {
    pub(super) fn boxed(rows: &dyn Rows, _: &Style) -> Result<Box<dyn Sink>> {
        let keyed = |column: Column| {
            let key = format!("{}:", serde_json::Value::from(column.title()));
            (column, key)
        };
        Ok(Box::new(Self(rows.columns().into_iter().map(keyed).collect())))
    }
}

impl Sink for JsonSink {
    fn row(&mut self, rows: &dyn Rows, row: &[usize], out: &mut Vec<u8>) -> Result<()> {
        out.push(b'{');
        for (at, ((column, key), cell)) in self.0.iter().zip(rows.cells(row)).enumerate() {
            out.extend((at > 0).then_some(b','));
            out.extend(key.as_bytes());
            let push = |out: &mut Vec<u8>, text: &str| match column.kind {
                ColumnKind::Number | ColumnKind::Bits { .. } => out.extend(text.as_bytes()),
                _ => push_json_string(out, text),
            };
            match &cell {
                Cell::Empty => out.extend(b"null"),
                Cell::Several(values) => push_array(out, values, |out, value| push(out, value)),
                Cell::Groups(groups, _) => push_array(out, groups, |out, group| {
                    push_array(out, group, |out, value| push(out, value))
                }),
                cell => push(out, &cell.in_full()),
            }
        }
        out.extend(b"}\n");
        Ok(())
    }

    fn layout(&mut self, rows: &ItemRows) -> Option<Layout> {
        let (items, key) = (rows.items(), |column: usize| self.0[column].1.as_str());
        // In `cross`, each item is in one list, and so always follows the same key.
        let is_array = items.lists.is_empty();
        let escaped = |(item, name): (usize, &str)| {
            let list = items.lists.partition_point(|list| list.1.end <= item);
            format!("{}{}", if is_array { "" } else { key(list) }, serde_json::Value::from(name))
        };
        let (open, shut) =
            if is_array { (format!("{{{}[", key(0)), "]") } else { ("{".into(), "") };
        let before_sum = rows.has_sums().then(|| format!("{shut},{}", key(self.0.len() - 1)));
        Some(Layout {
            names: items.names.iter().enumerate().map(escaped).collect(),
            open,
            sep: ",".into(),
            fields: 0,
            close: format!("{}}}", if before_sum.is_some() { "" } else { shut }),
            before_sum,
            join: "\n".into(),
            end: "\n".into(),
        })
    }
}

fn push_array<T>(out: &mut Vec<u8>, values: &[T], push: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (at, value) in values.iter().enumerate() {
        out.extend((at > 0).then_some(b','));
        push(out, value);
    }
    out.push(b']');
}
