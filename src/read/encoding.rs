//! From bytes to characters.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Note, Result, Setting, bail, fault};
use crate::io::show::quoted;

/// How many bytes, from the first that is not UTF-8, decide a guess. More would only take longer.
const EVIDENCE: usize = 1 << 18;

/// An encoding, by any name that the web has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charset(&'static Encoding);

impl Charset {
    /// Those that a person can step through, the commonest first.
    pub(crate) fn common() -> impl Iterator<Item = Self> {
        let names = "utf-8 windows-1252 shift_jis gbk big5 euc-kr euc-jp windows-1250 windows-1251 \
            windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 \
            windows-874 koi8-r macintosh utf-16le";
        names.split_whitespace().filter_map(|name| name.parse().ok())
    }
}

impl FromStr for Charset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace('_', "-");
        // Windows and Python have names of their own for these.
        let name = match name.replace('-', "").as_str() {
            "cp932" => "shift-jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "cp874" => "windows-874",
            "macroman" => "macintosh",
            "latin1" => "latin1",
            _ => &name,
        };
        Encoding::for_label_no_replacement(name.as_bytes()).map(Self).ok_or_else(|| {
            fault!(
                "{} is not an encoding: name one such as utf-8, windows-1252, shift-jis or gbk",
                quoted(text)
            )
        })
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

/// Whether the bytes start as a workbook does: as a zip archive, or as an old Office file.
pub(crate) fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The characters in `bytes`, unchanged, and a note if the encoding had to be guessed.
pub(crate) fn decode(bytes: Vec<u8>, given: Option<Charset>) -> Result<(String, Option<Note>)> {
    if is_packed(&bytes) {
        bail!("this is a workbook or an archive, and text is needed here: save it as text");
    } else if bytes.starts_with(b"%PDF-") {
        bail!("this is a PDF: copy its text from a viewer, and paste that or save it");
    }
    let chosen = given.map_or_else(|| guess(&bytes), |charset| charset.0);
    let (body, used, has_errors) = chosen.decode(&bytes);
    let (name, is_guess) = (used.name(), given.is_none() && used == chosen && used != UTF_8);
    if has_errors {
        bail!(Encoding => "this is not wholly {name}: save it again as UTF-8, or name its encoding");
    }
    let text = format!("not UTF-8, so read as {name}: if letters look wrong, name the encoding");
    let note = is_guess.then(|| Note { setting: Some(Setting::Encoding), ..text.into() });
    Ok((body.into_owned(), note))
}

/// The detector is slow, so it gets only the part from the word in which UTF-8 ends, if it does.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let valid = Encoding::utf8_valid_up_to(bytes);
    let word =
        bytes[..valid].iter().rev().take(100).take_while(|byte| byte.is_ascii_graphic()).count();
    let part = &bytes[valid - word..bytes.len().min(valid + EVIDENCE)];
    let words = part.iter().rposition(u8::is_ascii_whitespace).map_or(0, |last| last + 1);
    // It is made for running text, and tells short words apart better if it also sees them run on.
    let run_on: Vec<u8> = part.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&part[..words], false);
    detector.feed(&run_on, bytes.len() <= valid + EVIDENCE);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_encoding_is_guessed_unless_it_is_named() {
        for (name, words) in [
            ("cp932", "犬 猫 魚 山 星 車 花 りんご 電車 学校"),
            ("cp932", "ねこ いぬ さかな やま ほし くるま りんご"),
            ("euc-jp", "ねこ いぬ さかな やま ほし"),
            ("gbk", "狗 猫 鱼 山 星星 汽车 苹果"),
            ("big5", "狗 貓 魚 山 星星 汽車 蘋果"),
            ("cp949", "고양이 강아지 물고기 산 별"),
            ("cp1251", "кот собака рыба гора"),
            ("cp1253", "γάτα σκύλος ψάρι βουνό"),
            ("cp1250", "żółw pies kość gęś"),
            ("cp1254", "köpek kuş ağaç yıldız"),
            ("latin-1", "crème café gâteau"),
            ("windows_1252", "niño árbol €5"),
        ] {
            let (charset, text) = (name.parse::<Charset>().unwrap(), words.replace(' ', "\n"));
            let bytes = charset.0.encode(&text).0.into_owned();
            assert_eq!(decode(bytes.clone(), Some(charset)).unwrap(), (text.clone(), None));
            let (guessed, note) = decode(bytes, None).unwrap();
            assert_eq!(guessed, text);
            assert!(note.unwrap().text.contains(charset.0.name()));
        }
    }

    #[test]
    fn a_byte_order_mark_wins_and_needs_no_note() {
        for given in [None, "gbk".parse().ok()] {
            assert_eq!(decode(b"\xff\xfe\xe9\0".to_vec(), given).unwrap(), ("é".into(), None));
        }
    }

    #[test]
    fn a_named_encoding_must_fit() {
        assert!(decode(b"caf\xe9".to_vec(), "utf-8".parse().ok()).is_err());
        assert!("klingon".parse::<Charset>().is_err());
    }
}
