//! Reads a list of numbers as forums and spreadsheets give it.

mod frame;

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use super::number::{DigitSet, Digits};
use super::pattern::{Pattern, Slot, parse_slots, words};
use crate::error::{Result, bail};
use crate::io::show::{Skipped, counted, grouped, parse_whole, quoted};
use crate::io::text::{Text, plain_text};

#[derive(Debug)]
pub(crate) struct NumberList {
    pub(crate) digits: Digits,
    pub(crate) patterns: Arc<[Pattern]>,
    /// How many numbers were skipped for having more digits.
    pub(crate) too_long: usize,
    pub(crate) notes: Vec<String>,
}

/// One word of the list, which is a number or a pattern if it has slots.
struct Word<'a> {
    line: usize,
    text: &'a str,
    slots: Option<&'a [Slot]>,
    /// Whether its line also holds prose, as in the title `Pick 3`.
    in_prose: bool,
}

impl NumberList {
    /// Lost zeros are restored only if `known` gives the length.
    pub(crate) fn parse(text: &Text, known: Option<Digits>) -> Result<Self> {
        let mut notes = text.notes.clone();
        let column = frame::number_column(text);
        notes.extend(column.as_ref().map(|_| "read only the table's column of numbers".to_owned()));
        let text = column.as_ref().unwrap_or(text);
        let unnumbered = frame::without_numbering(text);
        notes.extend(unnumbered.as_ref().map(|_| "left out the numbering 1, 2, …".to_owned()));
        let text = unnumbered.as_ref().unwrap_or(text);
        notes.extend(like_a_range(text).map(|word| {
            format!(
                "read {} as two numbers: for a range write a pattern, such as 12x",
                quoted(word)
            )
        }));
        let digits = known.map_or_else(|| length_of(text), Ok)?;

        let (mut patterns, mut skipped, mut restored) = (Vec::new(), Skipped::default(), 0);
        let (mut bets, mut too_long, mut dates) = (0, 0, 0);
        each_word(text, Some(digits), |word| {
            bets += usize::from(without_bet(word.text).is_some());
            let plain = word.text.bytes().all(|b| b.is_ascii_digit() || b == b'.');
            let may_pad = known.is_some() && plain && !word.in_prose;
            match word.slots {
                Some(slots) if slots.len() == digits.get() => patterns.extend(Pattern::new(slots)),
                Some(slots) if slots.len() < digits.get() && may_pad => {
                    let zeros = vec![Slot::Set(DigitSet::only(0)); digits.get() - slots.len()];
                    patterns.extend(Pattern::new(&[&zeros, slots].concat()));
                    restored += 1;
                }
                slots => {
                    too_long += usize::from(
                        plain
                            && !word.in_prose
                            && slots.is_some_and(|slots| slots.len() > digits.get()),
                    );
                    dates += usize::from(
                        word.text.len() > 5 && word.text.matches(['/', '-']).count() == 2,
                    );
                    skipped.add(word.line, word.text)
                }
            }
        });
        let skipped = skipped.note("word", &format!("that cannot be a {digits}-digit number"));
        if let (true, Some(skipped)) = (patterns.is_empty(), &skipped) {
            bail!("no {digits}-digit number is in the list: {skipped}");
        }
        if restored > 0 {
            notes.push(format!("restored the leading zeros of {}", counted(restored, "number")));
        }
        if dates > 4 {
            notes.push("it holds dates: open past draws as a history, not as a list".to_owned());
        }
        if bets > 0 {
            notes.push(format!("left out the bet after {}", counted(bets, "number")));
        }
        notes.extend(skipped.or_else(|| patterns.is_empty().then(|| "the list is empty".into())));
        // A wildcard costs time for each number that it matches, so none is kept twice.
        Ok(Self { digits, patterns: patterns.into_iter().unique().collect(), too_long, notes })
    }
}

/// The one length that the numbers have. Those in prose count only if there are no others.
fn length_of(text: &Text) -> Result<Digits> {
    let mut seen: Vec<(bool, usize, String)> = Vec::new();
    each_word(text, None, |word| {
        if let Some(slots) = word.slots.filter(|slots| slots.len() <= Digits::MOST)
            && (slots.len() > 1 || !word.in_prose)
            && !seen.iter().any(|old| (old.0, old.1) == (word.in_prose, slots.len()))
        {
            seen.push((
                word.in_prose,
                slots.len(),
                format!("{} (line {})", quoted(word.text), word.line),
            ));
        }
    });
    match &seen.into_iter().min_set_by_key(|entry| entry.0)[..] {
        [] => bail!("no number is in the list: write them like 617, 1-2-3 or 43x"),
        [(_, 1, word)] => bail!(Digits => "{word} has one digit: give the length"),
        [(_, length, _)] => Digits::new(*length),
        [(_, _, first), (_, _, second), ..] => {
            bail!(Digits => "{first} and {second} differ in length: to restore lost zeros, give the length")
        }
    }
}

/// The first word such as `120-129`.
fn like_a_range(text: &Text) -> Option<&str> {
    let is_whole = |part: &str| part.len() > 2 && part.bytes().all(|b| b.is_ascii_digit());
    let rises = |(low, high): (&str, &str)| {
        is_whole(low) && is_whole(high) && low.len() == high.len() && low < high
    };
    text.body().split([' ', ',', '\n']).find(|word| word.split_once('-').is_some_and(rises))
}

fn each_word(text: &Text, digits: Option<Digits>, mut visit: impl FnMut(Word)) {
    for (line, raw) in text.lines() {
        let plain = plain_line(raw, digits);
        let found = split(&plain, digits);
        let in_prose =
            found.iter().any(|(text, slots)| slots.is_none() && text.contains(char::is_alphabetic));
        for (text, slots) in &found {
            visit(Word { line, text, slots: slots.as_deref(), in_prose });
        }
    }
}

/// A line without wide digits, the brackets of `[012, 345]`, or the comma in a quoted `"1,234"`.
fn plain_line(raw: &str, digits: Option<Digits>) -> Cow<'_, str> {
    let inside = raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let line = inside.filter(|list| list.contains(',') && !list.contains(']')).unwrap_or(raw);
    if !line.contains('"') {
        return plain_text(line);
    }
    let is_thousands = |cell: &str| {
        let fits = digits.map_or(cell.len() < 7, |digits| cell.len() <= digits.get() + 1);
        fits && cell.parse::<u32>().is_err() && parse_whole(cell).is_ok_and(|n| grouped(n) == cell)
    };
    let cells = line.split('"').enumerate().map(|(at, cell)| {
        if at % 2 == 1 && is_thousands(cell) {
            cell.replace(',', "").into()
        } else {
            Cow::from(cell)
        }
    });
    plain_text(&cells.format("\"").to_string()).into_owned().into()
}

fn split(line: &str, digits: Option<Digits>) -> Vec<(&str, Option<Vec<Slot>>)> {
    if let Some(slots) = spaced_digits(line, digits) {
        return vec![(line, Some(slots))];
    }
    let mut found = Vec::new();
    let parts = words(line, |c| ",;|\t".contains(c)).into_iter().map(|span| line[span].trim());
    // Two spaces set `1 2 3  4 5 6` apart, unless they stand between one number's digits.
    let halves = |part| {
        if spaced_digits(part, digits).is_some() {
            vec![part]
        } else {
            str::split(part, "  ").map(str::trim).collect()
        }
    };
    for part in parts.flat_map(halves) {
        if let Some(slots) = spaced_digits(part, digits) {
            found.push((part, Some(slots)));
            continue;
        }
        for word in words(part, |c| " \"'=()•·".contains(c)).into_iter().map(|span| &part[span])
        {
            let word = word.trim_matches(['.', ':', '-', '–']);
            let word = word.strip_suffix(".0").or(word.strip_suffix(".00")).unwrap_or(word);
            // A star is a wildcard, except between the numbers of a word too long for one pattern.
            let starred =
                word.len() > Digits::MOST && word.bytes().all(|b| b.is_ascii_digit() || b == b'*');
            let marks: &[char] = if starred { &['*'] } else { &['.', '-', '/', '–'] };
            let pieces = word.split(marks).filter(|piece| !piece.is_empty());
            // `617.117` and `617-117` are two numbers; a date's pieces are uneven or short.
            let length = digits.map_or(3, |digits| digits.get().min(3));
            if pieces.clone().map(str::len).all_equal_value().is_ok_and(|each| each >= length) {
                found.extend(pieces.map(|piece| (piece, slots_of(piece))));
            } else if !word.is_empty() {
                found.push((word, slots_of(word)));
            }
        }
    }
    found
}

/// The number of `123box`, whose letters would otherwise make a pattern.
fn without_bet(word: &str) -> Option<&str> {
    let bet = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &word[..word.len() - bet.len()];
    let known = ["b", "bx", "box", "boxed", "s", "st", "str", "straight", "sb", "s/b"];
    (number.len() > 2 && known.iter().any(|name| name.eq_ignore_ascii_case(bet))).then_some(number)
}

/// Without a digit it is taken for a word: `bad` and `here` would be patterns too.
fn slots_of(word: &str) -> Option<Vec<Slot>> {
    let word = without_bet(word).unwrap_or(word);
    word.contains(|c: char| c.is_ascii_digit()).then(|| parse_slots(word).ok()).flatten()
}

/// `1 2 3`, `1 - 2 - 3`, or a column for each digit.
fn spaced_digits(text: &str, digits: Option<Digits>) -> Option<Vec<Slot>> {
    // Beside a stronger mark spaces only pad it: `6-1-7 1-1-7` is two numbers.
    let gaps = ["-–", "\t,;|"]
        .into_iter()
        .find(|marks| text.contains(|c| marks.contains(c)))
        .unwrap_or(" ");
    let pieces = text
        .split(|c| gaps.contains(c))
        .map(|piece| piece.trim_matches([' ', '"']))
        .filter(|piece| !piece.is_empty());
    let lone: String =
        pieces.map(|piece| (piece.len() == 1).then_some(piece)).collect::<Option<_>>()?;
    let fits = digits.map_or(lone.len() > 1, |digits| lone.len() == digits.get());
    fits.then(|| slots_of(&lone)).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, digits: Option<usize>) -> Result<(String, String)> {
        let digits = digits.map(|digits| Digits::new(digits).unwrap());
        let list = NumberList::parse(&Text::pasted(text)?, digits)?;
        Ok((list.patterns.iter().join(" "), list.notes.join("; ")))
    }

    #[test]
    fn forum_and_spreadsheet_spellings_read_the_same() {
        for text in [
            "617. 117. 043",
            "617,\u{a0}117,043,",
            "6-1-7 1-1-7\r\n0 - 4 - 3",
            "6 1 7, 1 1 7, 0 4 3",
            "6;1;7\n1;1;7\n0;4;3",
            "617-117-043",
            "617*117*043",
            "617...117...043",
            "#1 617\n#2 117\n#3 043",
            "1. 617. 117\n2. 043. 617",
            "[\"617\",\"117\",\"043\"]",
            "617box 117b 043str",
            "1) 617 2) 117 3) 043",
            "Midday\n1. 617\n2. 117\nEvening\n1. 043",
            "11. 617\n12. 117\n14. 043",
            "1\t617\n2\t117\n3\t043",
            "617,14\n117,9\n043,7",
            "\"617\"\t117.0\t=\"043\"",
            "６１７ 117 '043",
            "number,sum\n617,14\n117,9\n043,7",
            "My list\n\nnumber,box\n617,167\n117,117\n043,034",
            "{\"number\":\"617\",\"sum\":14}\n{\"number\":\"117\"}\n{\"number\":\"043\"}",
        ] {
            for digits in [None, Some(3)] {
                assert_eq!(read(text, digits).unwrap().0, "617 117 043", "{text}");
            }
        }
        assert_eq!(read("\"1,234\"\n987", Some(4)).unwrap().0, "1234 0987");
        assert_eq!(read("11. 12. 13\n12. 40. 41", Some(2)).unwrap().0, "11 12 13 40 41");
    }

    #[test]
    fn numbers_are_not_taken_for_what_frames_them() {
        for (text, digits, expected) in [
            ("1) 123\n2) 456\nAlso (345, 678) 901", 3, "123 456 345 678 901"),
            ("1. 123\n2. 456\n617. 117\n618: mine", 3, "123 456 617 117 618"),
            ("12. 34\n13. 56", 2, "12 34 13 56"),
            ("15. 142\n17. 839", 3, "015 142 017 839"),
            ("Hot\nNumber,Number\n123,456", 3, "123 456"),
            ("123 456\nNumber,Hits\n678,3\n679,4", 3, "123 456 678 679"),
            ("12*-4*6 *78/9*9", 3, "12x 4x6 x78 9x9"),
        ] {
            assert_eq!(read(text, Some(digits)).unwrap().0, expected, "{text}");
        }
    }

    #[test]
    fn a_title_is_named_and_never_padded() {
        let (numbers, notes) = read("Pick 3 bad 4/17/2026\n51 43x", Some(3)).unwrap();
        assert_eq!(numbers, "051 43x");
        assert!(notes.contains("zeros of 1 number; skipped 4 words"), "{notes}");
        assert!(notes.contains("\"3\" (line 1), \"bad\" (line 1)"), "{notes}");
    }

    #[test]
    fn lost_zeros_need_a_known_length() {
        let message = crate::flags::error_text(
            &read("150\n51", None).unwrap_err(),
            crate::flags::Reader::Shell,
        );
        assert!(message.contains("\"51\" (line 2)") && message.contains("--digits"), "{message}");
    }
}
