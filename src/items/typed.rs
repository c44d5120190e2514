//! Items as people type or paste them in the interface, and the line that gives them back.

use std::sync::Arc;

use itertools::Itertools;

use super::set::{ItemSet, Items};
use super::values::are_named;
use crate::error::Result;
use crate::io::format::with_quotes;
use crate::io::strings::Strings;
use crate::read::Listing;
use crate::read::amount::is_amount;
use crate::read::items::pasted;
use crate::read::text::Text;
use crate::read::typed::{
    are_numbers, as_typed, cut, in_quotes, is_run, items_of, named_amount, named_list, parse_range,
    parts, refuse_too_many, valued,
};

#[derive(Debug, PartialEq)]
pub(crate) struct TypedItems {
    pub(crate) items: ItemSet,
    /// Empty, or one for each item.
    pub(crate) values: Arc<Strings>,
    /// Empty, or one for each item.
    pub(crate) copies: Vec<usize>,
    /// Whether they are lists for `cross`.
    pub(crate) are_lists: bool,
    /// What was assumed.
    pub(crate) note: Option<String>,
}

impl From<ItemSet> for TypedItems {
    fn from(items: ItemSet) -> Self {
        Self { items, values: Arc::default(), copies: Vec::new(), are_lists: false, note: None }
    }
}

impl From<Listing> for TypedItems {
    fn from(Listing { names, values, amounts, copies, notes, notation, .. }: Listing) -> Self {
        // Amounts in several currencies keep their signs, so that their sum is refused.
        let plain = values.iter().flatten().map(ToString::to_string);
        let values = if notation.currencies.len() > 1 { amounts } else { plain.collect() };
        let mut note = notes.iter().map(|it| &it.text).join("; ");
        note.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let note = Some(note).filter(|note| !note.is_empty());
        Self { values: Arc::new(values), copies, note, ..Self::words(names) }
    }
}

impl TypedItems {
    /// None if there is no item in the text.
    pub(crate) fn read(text: &str) -> Result<Option<Self>> {
        if is_run(text.trim()) {
            return Ok(Some(ItemSet::Range(text.trim().to_owned()).into()));
        }
        refuse_too_many(text)?;
        let text = Text::pasted(text)?;
        let lines = text.lines().map(|line| line.1).collect_vec();
        let typed = match lines[..] {
            [] => return Ok(None),
            [line] => Self::on_one_line(line)?,
            _ if lines.iter().all(|line| starts_a_list(line)) => {
                Self::lists(lines.iter().collect())
            }
            _ => pasted(&text)?.into(),
        };
        Ok(Some(typed).filter(|typed| typed.items != ItemSet::Words(Arc::default())))
    }

    /// Reads the words of a command as it would a typed line. The shell has taken off their quotes,
    /// so a word that must have had some gets them back.
    pub(crate) fn of_arguments(words: &[String]) -> Result<Self> {
        let is_a_list = |word: &str| !word.contains(' ') || are_numbers(&[word]);
        let requoted = |word: &String| {
            let (name, comma) = match word.strip_suffix(',') {
                Some(name) if !name.is_empty() => (name, ","),
                _ => (word.as_str(), ""),
            };
            let bare = name.strip_suffix(':').filter(|bare| !bare.is_empty()).unwrap_or(name);
            let has_own_quotes = in_quotes(name).is_some_and(|inner| with_quotes(&inner) == name);
            let is_sure = has_own_quotes
                || parse_range(name).is_some()
                || as_typed(bare) == bare
                || (is_amount(name) && !name.contains(char::is_whitespace));
            if is_sure { word.clone() } else { with_quotes(name) + comma }
        };
        match words {
            [word] if is_run(word) => Ok(ItemSet::Range(word.clone()).into()),
            [word]
                if word.trim_matches(',').contains([',', ' '])
                    && is_a_list(word)
                    && !word.contains(['=', '"']) =>
            {
                Self::on_one_line(word.trim())
            }
            _ => Self::on_one_line(&words.iter().map(requoted).join(" ")),
        }
    }

    fn words(words: Strings) -> Self {
        ItemSet::Words(Arc::new(words)).into()
    }

    fn lists(lists: Strings) -> Self {
        Self { are_lists: true, ..Self::words(lists) }
    }

    fn on_one_line(line: &str) -> Result<Self> {
        let words = cut(line, |_, c| c.is_whitespace())?;
        if starts_a_list(line)
            && (line.contains(',') || words.iter().skip(1).any(|word| starts_a_list(word)))
        {
            let lists =
                words.chunk_by(|_, later| !starts_a_list(later)).map(|words| words.join(" "));
            return Ok(Self::lists(lists.collect()));
        }
        let parts = parts(line)?;
        let pairs: Option<Vec<_>> = parts.iter().map(|part| named_amount(part, ": ")).collect();
        if let Some(valued) = pairs.and_then(|pairs| valued(&pairs, None)) {
            return Ok(valued.into());
        }
        items_of(&parts).map(Self::words)
    }

    /// One line that [`Self::read`] reads as the same items.
    pub(crate) fn to_line(&self) -> String {
        let words = match &self.items {
            ItemSet::Words(words) => words,
            ItemSet::Chars(text) | ItemSet::Range(text) => return text.clone(),
            ItemSet::Deck | ItemSet::From(_) => return String::new(),
        };
        if !self.copies.is_empty() {
            let copies =
                words.iter().zip(&self.copies).flat_map(|(name, &copies)| vec![name; copies]);
            return Self::words(copies.collect()).to_line();
        } else if self.values.len() > 0 && !are_named(&self.values) {
            let pairs = words.iter().zip(self.values.iter());
            return pairs.map(|(name, value)| format!("{}: {value}", as_typed(name))).join(", ");
        }
        let bare = words.iter().join(" ");
        let is_read_back = |typed: Option<Self>| {
            typed.is_some_and(|typed| typed.items == self.items && !typed.are_lists)
        };
        match self.are_lists {
            // Without a comma, one list of one value would be read as an item.
            true if words.len() == 1 && !bare.contains(',') => bare + ",",
            false if !Self::read(&bare).is_ok_and(is_read_back) => {
                words.iter().map(as_typed).join(" ")
            }
            _ => bare,
        }
    }
}

impl Items {
    /// The items as typed words, even if they came from a file or a range.
    pub(crate) fn to_typed(&self) -> TypedItems {
        let list = |(name, items): &(String, std::ops::Range<usize>)| {
            let values = self.in_order().filter(|item| items.contains(item));
            format!(
                "{}={}",
                as_typed(name),
                values.map(|item| as_typed(self.names.get(item))).format(",")
            )
        };
        if !self.lists.is_empty() {
            return TypedItems::lists(self.lists.iter().map(list).collect());
        }
        let values =
            self.values.iter().flat_map(|all| self.in_order().map(|item| all[item].to_string()));
        let names = self.in_order().map(|item| self.names.get(item)).collect();
        TypedItems { values: Arc::new(values.collect()), ..TypedItems::words(names) }
    }
}

/// Whether it starts like `os=linux`.
fn starts_a_list(text: &str) -> bool {
    named_list(text).is_some_and(|(name, _)| name.starts_with('"') || !name.contains(' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The items between bars, and then any values.
    fn read(text: &str) -> String {
        let typed = TypedItems::read(text).unwrap().unwrap();
        let again = TypedItems::read(&typed.to_line()).unwrap().unwrap();
        assert_eq!(TypedItems { note: typed.note.clone(), ..again }, typed, "{text}");
        let ItemSet::Words(words) = &typed.items else { panic!("{typed:?}") };
        let values = typed.values.iter().map(|value| format!(" {value}")).join("");
        format!(
            "{}{}{values}",
            words.iter().join("|"),
            if typed.are_lists { " crossed" } else { "" }
        )
    }

    #[test]
    fn a_line_is_read_as_its_writer_meant() {
        for (text, items) in [
            ("a b c", "a|b|c"),
            (r#""New York" "Los Angeles""#, "New York|Los Angeles"),
            ("New York, Los Angeles", "New York|Los Angeles"),
            ("New York,", "New York"),
            (r#""a, b", 5" nail, "say ""hi""""#, r#"a, b|5" nail|say "hi""#),
            ("1-5 8 9", "1|2|3|4|5|8|9"),
            ("1-3, 8 9", "1|2|3|8|9"),
            (r#""1-3" 2024-01"#, "1-3|2024-01"),
            ("1,250.00 980.50", "1,250.00|980.50"),
            ("1,250.00, $980.50", "1,250.00|$980.50"),
            ("1,250.00", "1,250.00"),
            ("100,200,300", "100|200|300"),
            ("Ann: 30, Bob Lee: 1,250.00", "Ann|Bob Lee 30 1250.00"),
            ("Ann: 30 Bob: -2", "Ann|Bob 30 -2"),
            ("12,50 3 7,25", "12,50|3|7,25"),
            ("2-1", "2-1"),
            ("0-1 1-2", "0-1|1-2"),
            ("0-3 2-1", "0-3|2-1"),
            ("2023-2024", "2023-2024"),
            ("0-1 2023-2025", "0|1|2023|2024|2025"),
            ("C: D: E:", "C:|D:|E:"),
            ("9:30 10:15", "9:30|10:15"),
            ("os=linux, mac db=pg,lite", "os=linux, mac|db=pg,lite crossed"),
        ] {
            assert_eq!(read(text), items);
        }
        assert!(TypedItems::read("\"New York").is_err());
        assert_eq!(TypedItems::read(" , ").unwrap(), None);
    }

    #[test]
    fn a_pasted_column_may_have_amounts() {
        for text in [
            "Acme Ltd\t1,250.00\nBeta\t980.50",
            "Acme Ltd 1,250.00\r\nBeta   980.50\r\n",
            "Invoice;Amount\nAcme Ltd;1,250.00\nBeta;980.50",
            "Acme Ltd\t1.250,00 €\nBeta\t980,50 €",
            "Acme Ltd 1250.00\nBeta 980.50\nTotal 2230.50",
            "Acme Ltd,\"1,250.00\"\nBeta,980.50",
        ] {
            assert_eq!(read(text), "Acme Ltd|Beta 1250.00 980.50");
        }
        assert_eq!(read("Inv 12,980.50\nInv 13,100.00"), "Inv 12|Inv 13 980.50 100.00");
        assert_eq!(read("1.250,00\n980,50"), "1.250,00|980,50");
        assert_eq!(read("Amount\n12.50\n3"), "12.50|3");
        assert_eq!(read("Guests:\n1. Ann\n2. Bob\n3. Cy"), "Ann|Bob|Cy");
        assert_eq!(read("Name\n\"Ann\"\n\"Bob\""), "Ann|Bob");
        assert_eq!(read("Room 101\nRoom 102"), "Room 101|Room 102");
        assert_eq!(read("1,250.00\n2,980.50"), "1,250.00|2,980.50");
        assert_eq!(read("os=linux,mac\ndb=pg"), "os=linux,mac|db=pg crossed");
    }
}
