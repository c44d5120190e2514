//! What the symbols are called: numbers, emoji, their names, or a person's own.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, bail, fault};
use crate::io::format::extension;
use crate::io::show::{first_few, quoted};
use crate::io::text::reason;

pub(crate) const MAX_SYMBOLS: usize = 100_000;

/// Each emoji with its name. All are one code point and two columns wide.
pub(crate) static EMOJI: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    include_str!("../../assets/symbols.txt")
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect()
});

#[derive(Clone, Debug)]
pub(crate) enum Symbols {
    Numbers,
    Emoji,
    Words,
    Custom(Arc<CustomSymbols>),
}

#[derive(Debug)]
pub(crate) struct CustomSymbols {
    pub(crate) names: Vec<String>,
    /// A file for each name, if they came from a folder.
    #[cfg_attr(not(feature = "print"), expect(dead_code))]
    pub(crate) pictures: Vec<PathBuf>,
    pub(crate) notes: Vec<String>,
}

/// What makes two spellings the same symbol.
pub(crate) fn identity(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.is_ascii() {
        name.into()
    } else {
        name.chars().filter(|&c| c != '\u{fe0f}').nfc().collect::<String>().into()
    }
}

impl Symbols {
    /// Names, each with its line.
    pub(super) fn on_lines<'a>(names: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let names = distinct(names.map(|(line, name)| (format!("line {line}"), name)))?;
        Ok(Self::of(names, Vec::new(), Vec::new()))
    }

    pub(crate) fn typed<'a>(names: impl Iterator<Item = &'a str>) -> Result<Self> {
        let names =
            distinct((1..).zip(names).map(|(place, name)| (format!("number {place}"), name)))?;
        Ok(Self::of(names, Vec::new(), Vec::new()))
    }

    fn of(names: Vec<String>, pictures: Vec<PathBuf>, notes: Vec<String>) -> Self {
        Self::Custom(Arc::new(CustomSymbols { names, pictures, notes }))
    }

    /// A symbol for each picture in a folder.
    pub(crate) fn pictures_in(folder: &Path) -> Result<Self> {
        let entries =
            folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
        let mut entries: Vec<PathBuf> =
            entries.map_err(|error| fault!("cannot read it: {}", reason(&error)))?;
        let name =
            |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        entries.retain(|path| !name(path).starts_with('.'));
        entries.sort();
        let is_picture = |path: &PathBuf| {
            ["png", "jpg", "jpeg", "jfif", "webp", "svg"].contains(&extension(path).as_str())
                && !path.is_dir()
        };
        let (pictures, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_picture);
        let passed = first_few(others.iter().map(|path| quoted(&name(path))), others.len());
        let notes = Vec::from_iter(
            (!others.is_empty())
                .then(|| format!("passed over what is not PNG, JPEG, WebP or SVG: {passed}")),
        );
        if pictures.is_empty() {
            bail!("it holds no PNG, JPEG, WebP or SVG picture: convert others to one of those");
        }
        // `cat.png` is `cat`, unless there is a `cat.jpg` too.
        let stem =
            |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let stems = pictures.iter().counts_by(stem);
        let names = pictures
            .iter()
            .map(|path| if stems[&stem(path)] > 1 { name(path) } else { stem(path) })
            .collect_vec();
        let names = distinct(pictures.iter().map(name).zip(names.iter().map(String::as_str)))?;
        Ok(Self::of(names, pictures, notes))
    }

    pub(crate) fn custom(&self) -> Option<&CustomSymbols> {
        match self {
            Self::Custom(custom) => Some(custom),
            _ => None,
        }
    }

    /// How many there are. The built-in sets go on with numbers, and so never end.
    pub(crate) fn count(&self) -> Option<usize> {
        self.custom().map(|custom| custom.names.len())
    }

    pub(crate) fn notes(&self) -> &[String] {
        self.custom().map_or(&[], |custom| &custom.notes)
    }

    pub(crate) fn name(&self, symbol: usize) -> Cow<'_, str> {
        match (self, EMOJI.get(symbol)) {
            (Self::Custom(custom), _) => custom.names[symbol].as_str().into(),
            (Self::Emoji, Some(&(name, _))) | (Self::Words, Some(&(_, name))) => name.into(),
            _ => (symbol + 1).to_string().into(),
        }
    }

    /// The word for an emoji.
    pub(crate) fn caption(&self, symbol: usize) -> Option<&'static str> {
        EMOJI.get(symbol).filter(|_| matches!(self, Self::Emoji)).map(|emoji| emoji.1)
    }
}

/// Takes names, each with where it stands, and refuses a repeat.
fn distinct<'a>(names: impl Iterator<Item = (String, &'a str)>) -> Result<Vec<String>> {
    let (mut seen, mut all) = (HashMap::new(), Vec::new());
    for (place, name) in names {
        if let Some(first) = seen.get(&identity(name)) {
            bail!(
                "{} is there twice ({first} and {place}): every symbol must differ",
                quoted(name)
            );
        } else if all.len() == MAX_SYMBOLS {
            bail!("there are more than the limit of 100,000 symbols: use fewer");
        }
        seen.insert(identity(name), place);
        all.push(name.trim().to_owned());
    }
    if all.is_empty() {
        bail!("there are no symbols: write one a line");
    }
    Ok(all)
}
