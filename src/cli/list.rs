//! Prints a list, or readies it for the interface.

use std::io::Write;

use super::output;
use crate::error::{Error, Result, bail};
use crate::flags::ListCall;
use crate::generate::BigUint;
use crate::io::file;
use crate::progress::Progress;
use crate::query::sink::Format;
use crate::query::{Cache, Cost, List, Request, Resolver, export};
use crate::stdin::is_stdin;

/// Finds the faults in a request now, so that they give an exit status. Slow work that can find
/// none is left to the interface, which shows its progress.
pub(super) fn to_open(call: &ListCall, cache: &Cache) -> Result<Request> {
    let (mut request, progress) = (call.request.clone(), Progress::default());
    let allowed = if call.find.is_some() { Cost::Long } else { Cost::Short };
    let list = match request.list.resolve(&Resolver::new(cache, allowed, &progress)) {
        Err(Error::TooSlow) => return Ok(request),
        list => list?,
    };
    refuse_short_sample(&list)?;
    if let Some(text) = &call.find {
        request.stretch.skip = place_of(&list, text, &request, &progress)?;
    }
    Ok(request)
}

pub(super) fn print(mut call: ListCall, resolver: &Resolver) -> Result<()> {
    let rows = call.request.list.spec.resolve(resolver)?;
    output::say_notes(&resolver.take_notes());
    let path = call.output.clone().filter(|path| !is_stdin(path));
    let Request { list: wanted, stretch, style } = &mut call.request;
    if let Some(path) = path.as_ref().filter(|_| !call.names_a_format) {
        style.format = Format::for_file(path)?;
    }
    if *style != style.in_force() {
        bail!("--sep and --join are for plain text: drop them, or add --format plain");
    } else if let Some(path) = path.as_ref().filter(|_| !call.force) {
        file::refuse_taken(path)?;
    }

    // Reversing a stream takes a run to its end, which is wasted if no row will be printed.
    wanted.order.reverse &= !call.count && stretch.limit != Some(BigUint::ZERO);
    let needs_the_end = call.count || !wanted.order.is_natural();
    let _notice = (needs_the_end && rows.source().known_len().is_none()).then(|| {
        output::say_if_slow("still searching: a search has no short cut to its end, which may be years away; Ctrl-C stops it")
    });
    let list = wanted.arrange(rows, resolver)?;
    refuse_short_sample(&list)?;
    match path {
        Some(path) => output::with_progress(|progress| {
            let fills_up = path.is_file() || !path.exists();
            file::write(&path, call.force, |out| answer(&call, &list, fills_up, progress, out))
        }),
        None => answer(
            &call,
            &list,
            output::stdout_fills_up(),
            resolver.progress,
            &mut output::stdout(),
        ),
    }
}

fn refuse_short_sample(list: &List) -> Result<()> {
    list.spec
        .order
        .sample
        .zip(list.source.known_len())
        .map_or(Ok(()), |(sample, len)| sample.refuse_short(len))
}

fn place_of(list: &List, text: &str, request: &Request, progress: &Progress) -> Result<BigUint> {
    let rank = match request.style.sep.as_deref().filter(|sep| !sep.is_empty()) {
        Some(sep) => list.rows.find(&text.replace(sep, list.rows.separator()), progress),
        None => list.rows.find(text, progress),
    };
    list.place_of(rank?, text)
}

fn answer(
    call: &ListCall,
    list: &List,
    fills_up: bool,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<()> {
    let Request { stretch, style, .. } = &call.request;
    if let Some(text) = &call.find {
        writeln!(out, "{}", place_of(list, text, &call.request, progress)? + 1u32)?;
    } else if call.count {
        writeln!(out, "{}", stretch.size(&list.source.count(progress)?))?;
    } else {
        if fills_up && stretch.limit.is_none() {
            export::refuse_endless(list, stretch, "add --limit N, or pipe it")?;
        }
        export::write(list, stretch, style, progress, out)?;
    }
    Ok(out.flush()?)
}
