//! Lists to cross: one in each column of a table, or one on each line, as in a model for
//! Microsoft's PICT.

use itertools::Itertools;

use super::amount::is_amount;
use super::columns::row_numbers;
use super::header::{Layout, Wanted};
use super::items::table_of;
use super::listing::Listing;
use super::pict::{self, starts_a_constraint};
use super::text::Text;
use super::typed::{MAX_ITEMS, at_commas, items_of, too_many_items, unquoted};
use super::words::Words;
use super::{ColumnList, Frame, LeftOut, Markup, Reading, Row, SAMPLE, Table, is_remark, list_in};
use crate::error::{Result, bail};
use crate::io::format::{unguarded, with_quotes};
use crate::io::show::{Skipped, quoted};
use crate::io::strings::Strings;

pub(crate) const MOST_LISTS: usize = 1000;

pub(crate) fn read(reading: &mut Reading) -> Result<Listing> {
    let text = reading.sheet.text().filter(|_| reading.columns.is_none());
    let listing = match (text, text.and_then(in_blocks)) {
        (_, Some(lines)) => on_lines(&lines, reading)?,
        (Some(text), _) if has_a_list_a_line(text) => on_lines(text, reading)?,
        _ => in_columns(&*table_of(reading)?, reading)?,
    };
    if listing.lists.len() > MOST_LISTS {
        bail!("a row has a limit of 1,000 items: use fewer lists");
    }
    Ok(listing)
}

/// The name and the values of `OS: linux, mac` or `os=linux,mac`.
fn named_values(line: &str) -> Option<(&str, &str)> {
    let (name, values) = line.trim_start_matches(['-', '*', '•']).split_once([':', '='])?;
    let is_a_name = name.contains(char::is_alphabetic)
        && !name.trim().contains([',', ';', '\t', '['])
        && !name.starts_with('#');
    (is_a_name && !values.trim().is_empty()).then(|| (name.trim(), values.trim()))
}

/// A table's values may have colons too, as `debian:12` does, but its header then has none.
fn has_a_list_a_line(text: &Text) -> bool {
    let lines = text.lines().map(|line| line.1).filter(|line| !line.starts_with('#')).take(SAMPLE);
    let lines = lines.take_while(|line| !starts_a_constraint(line));
    let mut titles = lines.clone().take_while(|line| named_values(line).is_none());
    let lists = lines.clone().filter_map(named_values).collect_vec();
    let has_several = |list: &&(&str, &str)| list.1.trim_end_matches(',').contains([',', ';', '|']);
    let is_plain = titles.clone().next().is_none() && lists.len() == lines.count();
    !titles.any(|line| line.trim_end_matches([',', ';']).contains([',', ';', '\t']))
        && (lists.iter().filter(has_several).count() * 2 >= lists.len().max(1)
            || (is_plain && lists.len() > 1))
}

/// Whether a text is plainly lists, and not items that have amounts.
pub(super) fn is_a_model(text: &Text) -> bool {
    let lists = text
        .lines()
        .take(SAMPLE)
        .filter(|line| line.1.contains(':'))
        .filter_map(|line| named_values(line.1));
    has_a_list_a_line(text)
        && lists.filter(|list| list.1.contains(',') && !is_amount(list.1)).nth(1).is_some()
}

/// Lists with a value on each line, as a line each. A list starts at a name that ends in a colon, as
/// in YAML, or else after a blank line.
fn in_blocks(text: &Text) -> Option<Text> {
    let lines =
        text.lines().take(MAX_ITEMS * 2).filter(|line| !line.1.starts_with("# ")).collect_vec();
    let has_colons = lines.iter().filter(|line| line.1.ends_with(':')).count() > 1;
    let blocks =
        lines.chunk_by(|a, b| if has_colons { !b.1.ends_with(':') } else { a.0 + 1 == b.0 });
    let is_plain = !lines
        .iter()
        .any(|line| line.1.contains([',', ';', '\t', '|', '[']) || line.1.contains("  "));
    let line = |block: &[(usize, &str)]| {
        let values = block[1..]
            .iter()
            .map(|line| with_quotes(&unquoted(line.1.strip_prefix("- ").unwrap_or(line.1))));
        (
            block[0].0,
            format!("{}: {}", block[0].1.trim_end_matches(':'), values.map(|it| it + ",").join("")),
        )
    };
    let mut lists = blocks.clone().filter(|block| block.len() > 1);
    let are_named =
        lists.clone().nth(1).is_some() && lists.all(|block| named_values(&line(block).1).is_some());
    (is_plain && are_named && !has_a_list_a_line(text)).then(|| Text::of_lines(blocks.map(line)))
}

fn on_lines(text: &Text, reading: &mut Reading) -> Result<Listing> {
    let (mut listing, mut others) = (Listing::default(), Skipped::default());
    let mut lines = text.lines().filter(|line| !line.1.starts_with('#')).peekable();
    while let Some((number, line)) =
        lines.next_if(|line| listing.lists.is_empty() || !starts_a_constraint(line.1))
    {
        let Some((name, values)) = named_values(line) else {
            let mut alone = Table::default();
            alone.push(number, [line]);
            if !listing.lists.is_empty()
                && alone.rows().any(|row| !is_remark(row) && !super::is_rule(row))
            {
                bail!("line {number}, {}, is no list: write it like OS: linux, mac", quoted(line));
            }
            others.add(number, line);
            continue;
        };
        let values =
            values.split_once(" # ").filter(|it| !it.0.contains('"')).map_or(values, |it| it.0);
        let has_a_colon = line.matches([':', '=']).next() == Some(":");
        let values = match list_in(values) {
            Some(values) => Ok(values.iter().collect()),
            None if has_a_colon => of_a_parameter(name, values, &listing),
            None => words_in(values).and_then(|words| items_of(&words)),
        };
        let values = values.map_err(|error| error.on_line(number))?;
        listing.add_list(&unquoted(name), values.iter().filter(|value| !value.is_empty()))?;
        if listing.lists.len() > MOST_LISTS {
            return Ok(listing);
        }
    }
    let (rules, slips) = pict::rules(lines, &listing)?;
    reading.note(others.note("line", "with no list").into_iter().chain(slips));
    Ok(Listing { rules, ..listing })
}

fn words_in(values: &str) -> Result<Vec<&str>> {
    match values.contains(',') {
        true => at_commas(values),
        false => Ok(values.split([';', '|', '\t']).map(str::trim).collect()),
    }
}

/// The values after `OS:`. As in PICT, `<OS>` stands for those of an earlier list, and `0-17` beside
/// other values is one value.
fn of_a_parameter(name: &str, text: &str, earlier: &Listing) -> Result<Strings> {
    let list = |name: &str| {
        earlier.lists.iter().position(|it| it.0.to_lowercase() == name.trim().to_lowercase())
    };
    let words = words_in(text)?;
    if list(name).is_some() {
        bail!("two lists are named {}: rename one", quoted(name));
    } else if name.starts_with('$') {
        bail!("{} is a result parameter, which kombo does not have: remove it", quoted(name));
    } else if !text.contains('"')
        && text.trim_end_matches([',', ' ']).split(',').any(|it| it.trim().is_empty())
    {
        bail!(
            "{} has a blank value, which kombo does not have: name it, such as none",
            quoted(name)
        );
    }
    let mut values = Strings::default();
    for &word in &words {
        if let Some((feature, cure)) = pict::unsupported(word) {
            bail!(
                "{} is {feature} in PICT, which kombo does not have: {cure}, or if it is plain text put it in quotes",
                quoted(word)
            );
        }
        match word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).and_then(list) {
            Some(at) => {
                let before = earlier.lists[..at].iter().map(|list| list.1).sum();
                earlier
                    .names
                    .iter()
                    .skip(before)
                    .take(earlier.lists[at].1)
                    .for_each(|it| values.push(it));
            }
            None if words.len() == 1 => values = items_of(&words)?,
            None => values.push(&unquoted(word)),
        }
        if values.len() > MAX_ITEMS {
            return Err(too_many_items());
        }
    }
    Ok(values)
}

fn in_columns(table: &Table, reading: &mut Reading) -> Result<Listing> {
    let frame = Frame::of(table, Wanted { layout: Layout::Lists, ..Wanted::default() });
    let Some(header) = frame.header() else {
        bail!("there are no lists: write each in a column, under its name");
    };
    // Under `Parameter` and `Values`, each row is a list.
    let is_by_rows = matches!(frame.names(), [_, values] if Words::of(values).has_only("values options levels choices possible"));
    if is_by_rows && reading.columns.is_none() && frame.body().any(|row| row.get(1).contains(',')) {
        reading.note(frame.notes());
        let line =
            |row: Row| (row.line, format!("{}: {}", row.get(0), row.filled().skip(1).join(",")));
        return on_lines(&Text::of_lines(frame.body().map(line)), reading);
    }
    reading.frame(&frame)?;
    let named = header.cells().positions(|name| !name.is_empty());
    let is_numbered = (header.get(0).is_empty()
        || Words::of(header.first()).has_only("# no nr id"))
        && row_numbers(frame.body());
    let filled = || named.merge(frame.filled_columns()).dedup().skip(is_numbered.into());
    reading.schema.used = reading.columns.cloned().unwrap_or_else(|| ColumnList::each(filled()));
    let mut listing = Listing::default();
    for at in reading.schema.used.all().take(MOST_LISTS + 1) {
        let rows = frame.body().filter(|row| !row.get(at).is_empty());
        if header.get(at).is_empty() {
            let line = rows.clone().next().unwrap_or(header).line;
            bail!(
                "line {line} has a value under no name: name every column in line {}",
                header.line
            );
        }
        let values = rows.flat_map(|row| {
            let list = list_in(row.get(at)).filter(|_| reading.sheet.markup == Markup::Json);
            list.unwrap_or_else(|| vec![unguarded(row.get(at)).to_owned()])
        });
        listing.add_list(unguarded(header.get(at)), values)?;
    }
    reading.account_for(&frame, LeftOut::default())?;
    Ok(listing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::tests::read_text;

    #[track_caller]
    fn lists(text: &str) -> String {
        let Listing { names, lists, .. } = read_text(text, None, read).expect(text).0;
        let mut names = names.iter();
        lists
            .iter()
            .map(|list| format!("{}={}", list.0, names.by_ref().take(list.1).join(",")))
            .join(" ")
    }

    #[test]
    fn lists_stand_in_columns_or_on_lines() {
        for text in [
            "os,ram\na,1\nb,2",
            "Test matrix,\n,\nos,ram\na,1\nb,2\n\nPrinted on 1 May",
            "os,ram\n,GB\na,1\nb,2\nTotal,3",
            "os,ram\na,1\nb,2\n---,---\n2,3",
            "os,,ram\n-,,-\na,,1\nb,,2",
            "os: a, b\nram: 1, 2",
            "Test matrix\n\n# a comment\nos:\t\"a\", \"b\"\nram:\t1-2",
            "os=a,b\nram=1,2",
            "os\na\nb\n\nram\n1\n2",
            "matrix:\n  os:\n    - a\n    - \"b\"\n  ram:\n    - 1\n    - 2",
            "| Parameter | Values |\n|---|---|\n| os | a, b |\n| ram | 1, 2 |",
            "- os: [a, b]\n- ram: [1, 2]",
            r#"{"os": ["a", "b"], "ram": [1, 2]}"#,
        ] {
            assert_eq!(lists(text), "os=a,b ram=1,2", "{text}");
        }
    }

    #[test]
    fn values_that_look_like_remarks_stay() {
        assert_eq!(lists("image,db\ndebian:12,x\nalpine:3,y"), "image=debian:12,alpine:3 db=x,y");
        assert_eq!(lists("page,db\nhome,x\nsource,y\ntotal,"), "page=home,source,total db=x,y");
        assert_eq!(lists("Place,,Size\nos,db,ram\na,x,1\nb,y,2"), "os=a,b db=x,y ram=1,2");
        assert_eq!(lists("w,h\n1,1\n2,2\n3,5"), "w=1,2,3 h=1,2,5");
    }
}
