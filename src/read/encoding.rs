//! From bytes to characters.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
    let given = given.map(|charset| (charset.0, 0));
    if let Some((encoding, bom)) =
        Encoding::for_bom(&bytes).or(given).or_else(|| unmarked_utf16(&bytes))
    {
        return match encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]) {
            Some(body) => Ok((body.into_owned(), None)),
            None if given.is_some() && bom == 0 => {
                bail!(Encoding => "this is not {}: name another encoding", encoding.name())
            }
            None => bail!("this is damaged {}: save it again as UTF-8", encoding.name()),
        };
    }
    let error = match String::from_utf8(bytes) {
        Ok(body) => return Ok((body, None)),
        Err(error) => error,
    };
    let bytes = error.as_bytes();
    let end = bytes.len().min(error.utf8_error().valid_up_to() + EVIDENCE);
    let Some(encoding) = declared(bytes).or_else(|| guess(&bytes[..end], end == bytes.len()))
    else {
        bail!(Encoding => "this is not UTF-8, and its encoding cannot be told: save it as UTF-8, or name the encoding");
    };
    let Some(body) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        bail!(Encoding => "this is not UTF-8, nor wholly {}: save it as UTF-8, or name its encoding", encoding.name());
    };
    let text = format!(
        "not UTF-8, so read as {}: if letters look wrong, name the encoding",
        encoding.name()
    );
    Ok((body.into_owned(), Some(Note { setting: Some(Setting::Encoding), ..text.into() })))
}

/// Guesses an encoding. chardetng is made for running text. On a short list of words it may find
/// nothing and fall back on Windows-1252, or be swayed by a letter or two, so its answer is checked
/// against how the bytes read in Windows-1252.
fn guess(bytes: &[u8], is_whole: bool) -> Option<&'static Encoding> {
    /// With fewer letters beyond ASCII, one alphabet fits about as well as another.
    const FEW: usize = 16;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    let in_region =
        |domain: Option<&str>| detector.guess(domain.map(str::as_bytes), Utf8Detection::Deny);
    let text = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let foreign = text.chars().filter(|c| !c.is_ascii()).count();
    // Western words have accents here and there, and never four in a row.
    let in_runs: usize = text
        .split(|c: char| c.is_ascii())
        .map(|run| run.chars().count())
        .filter(|&run| run > 3)
        .sum();
    let is_western = |word: &str| {
        let is_odd =
            |c: char| !c.is_ascii() && (!c.is_alphabetic() || "ðþýšžÐÞÝŠŽ".contains(c)) && c != '’';
        match word.contains(|c: char| c.is_ascii_alphabetic()) {
            true => !word.contains(is_odd),
            false => word.chars().filter(|c| !c.is_ascii()).count() < 2,
        }
    };
    match in_region(None) {
        found if found == WINDOWS_1252 && in_runs * 2 > foreign => ["jp", "cn", "kr", "tw"]
            .into_iter()
            .map(|domain| in_region(Some(domain)))
            .find(|found| !found.is_single_byte()),
        _ if foreign < FEW && text.split_whitespace().all(is_western) => Some(WINDOWS_1252),
        found => Some(found),
    }
}

/// The legacy encoding that a web page names near its start.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(2048)]).to_lowercase();
    let rest =
        head.split_once("<meta")?.1.split_once("charset=")?.1.trim_start_matches(['"', '\'']);
    let name = rest.split(['"', '\'', '>', ' ', ';']).next()?;
    Encoding::for_label(name.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// UTF-16 with no byte order mark shows as zero bytes on one side of each pair.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let head = &bytes[..bytes.len().min(4096)];
    let zeros = |side: usize| head.iter().skip(side).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let lopsided = even.max(odd) * 5 > head.len() && even.min(odd) * 10 < even.max(odd);
    lopsided.then_some((if odd > even { UTF_16LE } else { UTF_16BE }, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_word_lists_are_read_in_their_own_encoding() {
        for (name, words) in [
            ("shift-jis", "ねこ いぬ さかな やま ほし"),
            ("cp932", "犬 猫 魚 山 星 車 花"),
            ("euc-jp", "ねこ いぬ さかな やま ほし"),
            ("gbk", "狗 猫 鱼 山 星星 汽车 苹果"),
            ("big5", "狗 貓 魚 山 星星 汽車 蘋果"),
            ("cp949", "고양이 강아지 물고기 산 별"),
            ("cp1251", "кот собака рыба гора"),
            ("cp1253", "γάτα σκύλος ψάρι βουνό"),
            ("cp1250", "żółw pies kość gęś"),
            ("cp1254", "köpek kuş ağaç yıldız"),
            ("latin-1", "crème œuf île"),
            ("windows_1252", "€5 £3 ½"),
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
    fn a_named_encoding_must_fit() {
        assert!(decode(b"caf\xe9".to_vec(), "utf-8".parse().ok()).is_err());
        assert!("klingon".parse::<Charset>().is_err());
    }
}
