//! One symbol of a person's own, and the line of text that stands for it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::io::format::is_picture;

/// What stands between a symbol's two faces.
const BETWEEN_FACES: &str = " / ";

/// What a card shows of a symbol: a word, an emoji or a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "StoredFace", into = "StoredFace")]
pub(crate) struct Face {
    pub(crate) name: String,
    pub(crate) picture: Option<PathBuf>,
}

impl Face {
    pub(crate) fn word(name: &str) -> Self {
        Self { name: name.trim().to_owned(), picture: None }
    }

    pub(crate) fn picture(name: &str, path: PathBuf) -> Self {
        Self { picture: Some(path), ..Self::word(name) }
    }

    /// Reads a word, a picture's file, or `NAME=FILE`. Files are named from `folder`.
    pub(crate) fn parse(text: &str, folder: &Path) -> Self {
        let text = text.trim();
        if !is_picture(Path::new(text)) {
            return Self::word(text);
        }
        let mut parts = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let named = parts.find(|(name, file)| {
            !name.trim().is_empty()
                && !folder.join(text).is_file()
                && folder.join(file.trim()).is_file()
        });
        let (name, file) = named.unwrap_or((text, text));
        Self::picture(name, folder.join(file.trim()))
    }

    /// A picture that is named by its path goes by the file's name alone.
    pub(crate) fn label(&self) -> Cow<'_, str> {
        let path = Path::new(&self.name);
        match path.file_stem() {
            Some(stem) if self.picture.is_some() && is_picture(path) => stem.to_string_lossy(),
            _ => self.name.as_str().into(),
        }
    }

    /// The inverse of [`Self::parse`] in the working folder.
    pub(crate) fn to_text(&self) -> String {
        match &self.picture {
            Some(path) if path.as_os_str() != self.name.as_str() => {
                format!("{}={}", self.name, path.display())
            }
            _ => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredSymbol", into = "StoredSymbol")]
pub(crate) struct OwnSymbol {
    pub(crate) first: Face,
    /// Shown instead of the first on half of the symbol's cards.
    pub(crate) second: Option<Face>,
}

impl From<Face> for OwnSymbol {
    fn from(first: Face) -> Self {
        Self { first, second: None }
    }
}

impl OwnSymbol {
    /// Reads one face, or two with a slash between. `56 / 8` is a division, and so one face.
    pub(crate) fn parse(text: &str, folder: &Path) -> Self {
        let is_number = |side: &str| side.chars().all(|c| c.is_ascii_digit() || ".,-".contains(c));
        let is_bare = |side: &str| !side.is_empty() && side == side.trim();
        match text.trim().split(BETWEEN_FACES).collect_array() {
            Some(sides) if sides.into_iter().all(is_bare) && !sides.into_iter().all(is_number) => {
                let [first, second] = sides.map(|side| Face::parse(side, folder));
                Self { first, second: Some(second) }
            }
            _ => Face::parse(text, folder).into(),
        }
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = &Face> {
        [&self.first].into_iter().chain(&self.second)
    }

    pub(crate) fn has_a_picture(&self) -> bool {
        self.faces().any(|face| face.picture.is_some())
    }

    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let faces = [&mut self.first].into_iter().chain(&mut self.second);
        faces.filter_map(|face| face.picture.as_mut())
    }

    /// What a list of cards calls it.
    pub(crate) fn name(&self) -> String {
        self.faces().map(|face| &face.name).join(BETWEEN_FACES)
    }

    pub(crate) fn label(&self) -> String {
        self.faces().map(Face::label).join(BETWEEN_FACES)
    }

    pub(crate) fn to_text(&self) -> String {
        self.faces().map(Face::to_text).join(BETWEEN_FACES)
    }
}

/// In a workspace a word is a plain string, whatever it looks like.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a word, or a name with a picture")]
enum StoredFace {
    Word(String),
    Picture { name: String, picture: PathBuf },
}

impl From<StoredFace> for Face {
    fn from(stored: StoredFace) -> Self {
        match stored {
            StoredFace::Word(name) => Self { name, picture: None },
            StoredFace::Picture { name, picture } => Self { name, picture: Some(picture) },
        }
    }
}

impl From<Face> for StoredFace {
    fn from(Face { name, picture }: Face) -> Self {
        match picture {
            Some(picture) => Self::Picture { name, picture },
            None => Self::Word(name),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a word, a name with a picture, or a list of two of those")]
enum StoredSymbol {
    Two(Face, Face),
    One(Face),
}

impl From<StoredSymbol> for OwnSymbol {
    fn from(stored: StoredSymbol) -> Self {
        match stored {
            StoredSymbol::One(face) => face.into(),
            StoredSymbol::Two(first, second) => Self { first, second: Some(second) },
        }
    }
}

impl From<OwnSymbol> for StoredSymbol {
    fn from(OwnSymbol { first, second }: OwnSymbol) -> Self {
        match second {
            Some(second) => Self::Two(first, second),
            None => Self::One(first),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slash_between_spaces_gives_two_faces_unless_it_divides() {
        let faces = |text| OwnSymbol::parse(text, Path::new("")).faces().count();
        assert_eq!(["dog / der Hund", "7×8 / 56", "cat / a/cat.png"].map(faces), [2; 3]);
        assert_eq!(["AC/DC", "56 / 8", "a / b / c", "a  / b", "/"].map(faces), [1; 5]);
    }

    #[test]
    fn a_picture_is_found_from_its_folder_and_written_back() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("x=1.PNG");
        std::fs::write(&file, "").unwrap();
        for (text, name, label) in [("x=1.PNG", "x=1.PNG", "x=1"), ("Ann = x=1.PNG", "Ann", "Ann")]
        {
            let face = Face::parse(text, folder.path());
            assert_eq!(
                (&*face.name, &*face.label(), face.picture.as_ref()),
                (name, label, Some(&file))
            );
            assert_eq!(Face::parse(&face.to_text(), Path::new("")), face);
        }
        assert_eq!(Face::parse("Node.js", folder.path()).picture, None);
    }
}
