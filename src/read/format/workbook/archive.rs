//! The XML inside a packed workbook. A small archive can unpack to any size, so it is measured as
//! it is read.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::book::damaged;
use crate::error::Result;
use crate::progress::Progress;
use crate::read::table::{MOST_UNPACKED, too_large};

/// An XML parser keeps every open tag in memory. No spreadsheet nests them nearly so deeply.
const DEEPEST: usize = 1000;
/// About how many bytes a tag or a text takes, to report progress by.
const EVENT_BYTES: usize = 12;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Passes `take` each file's name with each of its tags and texts, as far as the file is XML.
pub(super) fn unpack(
    archive: &mut Archive,
    progress: &Progress,
    mut take: impl FnMut(&str, Event) -> Result<()>,
) -> Result<()> {
    let stated = archive.decompressed_size().unwrap_or(0);
    if stated > MOST_UNPACKED as u128 {
        return Err(too_large());
    }
    let mut steps = progress.over(stated as usize / EVENT_BYTES, std::iter::repeat(()));
    // The sizes that an archive states need not be true.
    let (mut room, mut buffer) = (MOST_UNPACKED as u64 + 1, Vec::new());
    for at in 0..archive.len() {
        let file = archive.by_index(at).map_err(|_| damaged())?;
        let name = String::from_utf8_lossy(file.name_raw()).to_lowercase();
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(file.take(room)));
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        let mut depth = 0usize;
        while name.ends_with(".xml") || name.ends_with(".rels") {
            steps.next().transpose()?;
            buffer.clear();
            let event = reader.read_event_into(&mut buffer).unwrap_or(Event::Eof);
            match event {
                Event::Eof => break,
                Event::Start(_) if depth == DEEPEST => return Err(damaged()),
                Event::Start(_) => depth += 1,
                Event::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
            take(&name, event)?;
        }
        let mut rest = reader.into_inner().into_inner();
        io::copy(&mut rest, &mut io::sink()).map_err(|_| damaged())?;
        room = Some(rest.limit()).filter(|&room| room > 0).ok_or_else(too_large)?;
    }
    Ok(())
}

/// Each attribute's name without its prefix, and its value.
pub(super) fn attributes<'a>(tag: &'a BytesStart) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
    let mut all = tag.attributes();
    all.with_checks(false);
    all.map_while(Result::ok).filter_map(|attribute| {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
        Some((attribute.key.local_name().into_inner(), value))
    })
}

pub(super) fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Option<Cow<'a, str>> {
    attributes(tag).find(|attribute| attribute.0 == name).map(|attribute| attribute.1)
}
