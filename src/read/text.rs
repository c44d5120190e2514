//! The text of a file or a paste, made uniform.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::encoding::{Charset, decode};
use crate::error::{Note, Result, bail};
use crate::io::bytes::MAX_BYTES;

const FENCE: &str = "```";

/// Clean text: Unicode NFC, `\n` line ends, and no no-break or zero-width spaces.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Text {
    body: String,
    /// What the reader assumed or left out, to be told to the user.
    pub(crate) notes: Vec<Note>,
}

/// Equality ignores the notes, which only say how the text was read.
impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.body == other.body
    }
}

impl Text {
    /// With no `charset`, the encoding is detected from the bytes.
    pub(crate) fn decode(bytes: Vec<u8>, charset: Option<Charset>) -> Result<Self> {
        let (body, note) = decode(bytes, charset)?;
        let mut text = Self::clean(body)?;
        text.notes.extend(note);
        Ok(text)
    }

    pub(crate) fn pasted(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            bail!("the paste is over the limit of 64 MiB: paste a part of it");
        }
        Self::clean(text.to_owned())
    }

    /// Joins lines that are already clean. Each goes on the line number that comes with it, or on
    /// the next free line if that is taken.
    pub(crate) fn of_lines(lines: impl Iterator<Item = (usize, impl AsRef<str>)>) -> Self {
        let (mut body, mut reached) = (String::new(), 1);
        for (number, line) in lines {
            body.extend(std::iter::repeat_n('\n', number.saturating_sub(reached)));
            body.extend(line.as_ref().chars().map(|c| if c == '\n' { ' ' } else { c }));
            body.push('\n');
            reached = reached.max(number) + 1;
        }
        Self { body, notes: Vec::new() }
    }

    fn clean(mut body: String) -> Result<Self> {
        if body.contains('\r') {
            body = body.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !body.is_ascii() {
            body = tidy(&body).into_owned();
        }
        // DOS marks the end of a file with Ctrl-Z.
        body.truncate(body.trim_end_matches(['\x1a', '\n', ' ']).len());
        let mut notes = Vec::new();
        if body.trim_start().starts_with(FENCE)
            && let Some(inner) = body.strip_suffix("\n```")
            && let Some(start) = inner.find(FENCE).and_then(|at| Some(at + inner[at..].find('\n')?))
        {
            // The lines above stay as blank ones, so that line numbers hold.
            body = "\n".repeat(inner[..start].matches('\n').count()) + &inner[start..];
            notes.push("left out the code fence around the text".to_owned().into());
        }
        if let Some(at) = body.find('\0') {
            let line = body[..at].matches('\n').count() + 1;
            bail!(Encoding => "line {line} holds a NUL byte, so this is not text, or is UTF-16 with no byte order mark: save it as UTF-8, or name the encoding utf-16le");
        }
        Ok(Self { body, notes })
    }

    pub(crate) fn body(&self) -> &str {
        &self.body
    }

    pub(super) fn line_count(&self) -> usize {
        self.body.bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    /// The lines that are not blank, trimmed, each with its number from 1.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(self.body.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }
}

/// Text with plain spaces and joined accents, as it would be typed.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain: String = text.chars().filter_map(plain_char).collect();
    if is_nfc(&plain) { plain.into() } else { plain.nfc().collect::<String>().into() }
}

/// Full-width digits and the like as their plain forms.
pub(crate) fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

fn plain_char(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}' | '\u{2060}' => None,
        '\u{2028}' | '\u{2029}' | '\u{85}' => Some('\n'),
        c if c.is_whitespace() && !c.is_ascii() => Some(' '),
        c => Some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<(usize, String)> {
        let text = Text::decode(bytes.to_vec(), None).unwrap();
        text.lines().map(|(number, line)| (number, line.to_owned())).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let clean = "café au lait\n\nthé\n";
        let utf16 = |bom: &str, to: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}{clean}").encode_utf16().flat_map(to).collect()
        };
        let spellings = [
            "\u{feff}café au lait\r\n\r\nthé\r\n\x1a".into(),
            " cafe\u{301}\u{a0}au lait \r \rthé\u{200b}".into(),
            b"caf\xe9 au\xa0lait\n\nth\xe9".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
        ];
        for bytes in spellings {
            assert_eq!(lines(&bytes), [(1, "café au lait".into()), (3, "thé".into())]);
        }
    }

    #[test]
    fn a_code_fence_is_left_out_and_lines_keep_their_numbers() {
        assert_eq!(lines(b"```csv\na\n```\n"), [(2, "a".to_owned())]);
    }

    #[test]
    fn what_is_not_text_is_refused() {
        let error = Text::decode(b"one line\nanother\0".to_vec(), None).unwrap_err();
        assert!(error.to_string().starts_with("line 2 holds a NUL"));
        assert!(
            Text::decode(b"PK\x03\x04".to_vec(), None)
                .unwrap_err()
                .to_string()
                .contains("workbook")
        );
    }
}
