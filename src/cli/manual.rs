//! The manual page and the completion scripts, both made from the flags.

use std::io::Write;

use clap::CommandFactory;

use crate::error::Result;
use crate::flags::{Cli, EXAMPLES, ScreenFlags};

pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    // clap's generators list hidden commands and panic on a failed write. So they get a command
    // without the hidden ones, and write to a buffer.
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let bare = clap::Command::new("kombo").version(env!("CARGO_PKG_VERSION"));
    let mut command = <ScreenFlags as clap::Args>::augment_args(bare).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "kombo", &mut script);
    script
}

/// One page, with a section for each command.
pub(super) fn man_page() -> Result<Vec<u8>> {
    fn sections(parent: &clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
        for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
            if command.has_subcommands() {
                sections(command, page)?;
                continue;
            }
            let (man, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
            man.render_synopsis_section(&mut text)?;
            man.render_description_section(&mut text)?;
            man.render_options_section(&mut text)?;
            let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
            write!(
                page,
                ".SH \"{name}\"\n{}",
                String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ")
            )?;
        }
        Ok(())
    }
    let (mut command, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    command.build();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    write!(
        page,
        ".SH EXAMPLES\n.nf\n{}\n.fi\n",
        EXAMPLES.trim_start_matches("Examples:\n").replace('-', "\\-")
    )?;
    sections(&command, &mut page)?;
    Ok(page)
}
