//! Version 1 has the fields of version 2, but some of their texts were read in another way.

use std::path::Path;

use itertools::Itertools;

use super::items::{keep_meaning, with_amounts_apart};
use crate::dobble::SymbolSet;
use crate::error::Setting;
use crate::io::format::is_digits;
use crate::lottery::LotterySpec;
use crate::progress::Progress;
use crate::read::FaceColumns;
use crate::read::input::{Contents, Origin};
use crate::read::numbers::has_words;
use crate::read::text::Text;
use crate::resolver::{Cache, Cost, Resolver};
use crate::tui::workspace::{DobbleState, Workspace};

/// The workspace's paths must be absolute by now, because its files are read.
pub(crate) fn from_version_1(workspace: &mut Workspace) {
    let (cache, progress) = (Cache::default(), Progress::default());
    let resolver = Resolver::new(&cache, Cost::Long, &progress);
    keep_meaning(&mut workspace.items.spec, &resolver);
    // Text with several columns that could be symbols gave its whole lines.
    let DobbleState { deck, spare_symbols, .. } = &mut *workspace.dobble;
    for symbols in [&mut deck.symbols].into_iter().chain(spare_symbols) {
        let is_in_doubt = matches!(symbols, SymbolSet::From(from) if !from.path().is_some_and(Path::is_dir))
            && symbols.read(&resolver).is_err_and(|error| error.setting() == Some(Setting::Faces));
        if let (SymbolSet::From(from), true) = (symbols, is_in_doubt) {
            from.how.faces = Some(FaceColumns::WholeLines);
        }
    }
    let LotterySpec { list, filters, .. } = &mut workspace.lottery.spec;
    let filters = filters.iter_mut().filter_map(|filter| filter.file.as_mut());
    for from in list.iter_mut().map(|list| &mut list.from).chain(filters) {
        if let Origin::Held(Contents::Text(text)) = &mut from.origin
            && let Ok(apart) = Text::pasted(&without_ranges(text.body()))
        {
            *text = apart.into();
        }
    }
    with_amounts_apart(&mut workspace.hand.subset_rules);
}

/// In a pasted list, `120-129` was two numbers.
fn without_ranges(text: &str) -> String {
    let is_joined = |word: &str| {
        word.trim_end_matches([' ', ',']).split('-').all(|part| part.len() > 2 && is_digits(part))
    };
    let apart = |line: &str| -> String {
        let words = line.split_inclusive([' ', ',']);
        words
            .map(|word| {
                if is_joined(word) && !has_words(line) {
                    word.replace('-', " ")
                } else {
                    word.into()
                }
            })
            .collect()
    };
    text.split('\n').map(apart).join("\n")
}
