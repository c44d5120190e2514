//! Gives a workspace of an earlier version the meaning that it had then.

use std::path::Path;

use super::{DobbleState, Workspace};
use crate::dobble::symbols::FaceColumns;
use crate::error::Setting;
use crate::io::text::Text;
use crate::io::versioned::UpTo;
use crate::lottery::list::without_ranges;
use crate::progress::Progress;
use crate::query::dobble::SymbolSet;
use crate::query::items::respell_amounts;
use crate::query::lottery::{Criterion, LotterySpec};
use crate::query::{Cache, Contents, Cost, Origin, Resolver};

/// The workspace's paths must be absolute by now, because its files are read.
pub(super) fn to_today(workspace: &mut Workspace) {
    if std::mem::take(&mut workspace.version) == UpTo(1) {
        from_version_1(workspace);
    }
}

/// Version 1 has the same fields, but some of their texts were read in another way.
fn from_version_1(workspace: &mut Workspace) {
    let (cache, progress) = (Cache::default(), Progress::default());
    let resolver = Resolver::new(&cache, Cost::Long, &progress);
    if let Some(spec) = &mut workspace.items.spec {
        spec.respell_version_1(&resolver);
    }
    // Text with several columns that could be symbols gave its whole lines.
    let DobbleState { deck, spare_symbols, .. } = &mut workspace.dobble;
    for symbols in [&mut deck.symbols].into_iter().chain(spare_symbols) {
        let is_in_doubt = matches!(symbols, SymbolSet::From(from) if !from.path().is_some_and(Path::is_dir))
            && symbols.read(&resolver).is_err_and(|error| error.setting() == Some(Setting::Faces));
        if let (SymbolSet::From(from), true) = (symbols, is_in_doubt) {
            from.how.faces = Some(FaceColumns::WholeLines);
        }
    }
    let LotterySpec { list, filters, .. } = &mut workspace.lottery.spec;
    let filters = filters.iter_mut().filter_map(|filter| match &mut filter.test {
        Criterion::List(from) => Some(from),
        Criterion::Values(_) => None,
    });
    for from in list.iter_mut().map(|list| &mut list.from).chain(filters) {
        if let Origin::Held(Contents::Text(text)) = &mut from.origin
            && let Ok(respelled) = Text::pasted(&without_ranges(text.body()))
        {
            *text = respelled.into();
        }
    }
    respell_amounts(&mut workspace.hand.subset_rules);
}
