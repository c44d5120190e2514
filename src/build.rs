//! The build script. It gathers Twemoji's drawings into one text, with an emoji and its SVG on each
//! line. Linked as it is, the crate's table of 12,000 pointers would slow every start of kombo.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    // Debug assertions cannot mark a development build, because they are off to save build time.
    println!("cargo::rustc-check-cfg=cfg(dev_profile)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=dev_profile");
    }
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
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
        std::fs::write(folder.join("emoji.txt"), all.filter_map(line).collect::<String>())
            .expect("OUT_DIR can be written");
    }
}
