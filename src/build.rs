//! The build script. It gathers the emoji's names and Twemoji's drawings into two texts, with an
//! emoji on each line. Linked as they are, the crates' tables would slow every start of kombo.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    // Debug assertions cannot mark a development build, because they are off to save build time.
    println!("cargo::rustc-check-cfg=cfg(dev_profile)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=dev_profile");
    }
    if packs_relocations() {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    #[cfg(feature = "program")]
    write_emoji();
}

#[cfg(feature = "program")]
fn write_emoji() {
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    // Terminals disagree on the width of joined emoji and of countries' flags, so those are not offered.
    let joins = |c| matches!(c, '\u{200d}' | '\u{1f1e6}'..='\u{1f1ff}' | '\u{e007f}');
    let offered = emojis::iter().filter(|emoji| !emoji.as_str().contains(joins));
    let names = offered
        .map(|emoji| format!("{} {}\n", emoji.as_str().replace('\u{fe0f}', ""), emoji.name()));
    std::fs::write(folder.join("emoji-names.txt"), names.collect::<String>())
        .expect("OUT_DIR can be written");
    #[cfg(feature = "print")]
    {
        use twemoji_assets::svg::SvgTwemojiAsset;

        let line = |emoji: &emojis::Emoji| {
            let bare = emoji.as_str().replace('\u{fe0f}', "");
            let asset = SvgTwemojiAsset::from_emoji(emoji.as_str())
                .or(SvgTwemojiAsset::from_emoji(&bare))?;
            Some(format!("{bare} {}\n", asset.replace(['\r', '\n'], " ")))
        };
        let all = emojis::iter()
            .flat_map(|emoji| emoji.skin_tones().into_iter().flatten().skip(1).chain([emoji]));
        std::fs::write(folder.join("emoji.txt"), all.filter_map(line).collect::<String>())
            .expect("OUT_DIR can be written");
    }
}

/// Whether the loader takes the packed form of the addresses that it fills in at every start. The
/// plain form is over a megabyte to read. glibc has taken the packed one since 2.36.
fn packs_relocations() -> bool {
    let [host, target] = ["HOST", "TARGET"].map(|name| std::env::var(name).unwrap_or_default());
    let minor_version = || {
        let said = std::process::Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?;
        let said = String::from_utf8(said.stdout).ok()?;
        said.trim().strip_prefix("glibc 2.")?.split('.').next()?.parse::<u32>().ok()
    };
    host == target && target == "x86_64-unknown-linux-gnu" && minor_version() >= Some(36)
}
