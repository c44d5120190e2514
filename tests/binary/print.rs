//! `dobble print`, measured on the rendered pages.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;

use image::{ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use itertools::{Itertools, iproduct};
use resvg::{tiny_skia, usvg};

use crate::run::{Outcome, files_in, installed, lines, run_in};

const DPI: f32 = 150.0;
const MM: f32 = DPI / 25.4;

/// EXIF data with one tag: orientation 6.
pub(crate) const QUARTER_TURN: &[u8] =
    b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

pub(crate) fn print(folder: &Path, flags: &str) -> Outcome {
    run_in(folder, &format!("dobble print {flags}"), b"")
}

pub(crate) fn pages(folder: &Path, pdf: &str) -> Vec<RgbImage> {
    let out = tempfile::tempdir().unwrap();
    assert!(
        Command::new("pdftoppm")
            .args(["-png", "-r", &DPI.to_string()])
            .arg(folder.join(pdf))
            .arg(out.path().join("p"))
            .status()
            .unwrap()
            .success()
    );
    files_in(out.path())
        .iter()
        .map(|name| image::open(out.path().join(name)).unwrap().into_rgb8())
        .collect()
}

/// Each pixel of a default card on A4, with its place in millimetres from the card's middle.
fn card_pixels(place: usize) -> impl Iterator<Item = ([u32; 2], [f32; 2])> {
    let middle = [61.0 + 88.0 * (place % 2) as f32, 60.5 + 88.0 * (place / 2) as f32];
    let [xs, ys] = middle.map(|at| ((at - 42.5) * MM) as u32..((at + 42.5) * MM) as u32);
    iproduct!(xs, ys).map(move |(x, y)| {
        ([x, y], [(x as f32 + 0.5) / MM - middle[0], (y as f32 + 0.5) / MM - middle[1]])
    })
}

#[test]
fn the_default_deck_is_small_and_full_with_a_clear_margin() {
    if !installed(&["pdftoppm"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    print(folder.path(), "-o deck.pdf --no-cut-lines").lines();
    assert!(folder.path().join("deck.pdf").metadata().unwrap().len() < 1_000_000);
    let pages = pages(folder.path(), "deck.pdf");
    assert_eq!(pages.len(), 10);
    let (mut inked, mut all) = (0, 0);
    for card in 0..57 {
        for ([x, y], at) in card_pixels(card % 6).filter(|(_, at)| at[0].hypot(at[1]) <= 42.5) {
            let darkest = *pages[card / 6].get_pixel(x, y).0.iter().min().unwrap();
            assert!(
                darkest == 255 || at[0].hypot(at[1]) <= 39.5 + 1.0 / MM,
                "card {card} has ink at {at:?}"
            );
            (inked, all) = (inked + usize::from(darkest < 240), all + 1);
        }
    }
    assert!(inked * 100 > all * 45, "{inked} of {all}");
}

/// Renders each symbol of each SVG page alone.
#[test]
fn symbols_never_overlap_and_each_card_holds_its_own() {
    for (deck, design) in [("8 --symbols emoji", ""), ("5 --symbols words", "--shape square")] {
        let folder = tempfile::tempdir().unwrap();
        print(folder.path(), &format!("{deck} {design} --seed 4 -o deck.svg")).lines();
        let (mut cards, mut sizes) =
            (Vec::<BTreeSet<String>>::new(), HashMap::<String, Vec<usize>>::new());
        for name in files_in(folder.path()) {
            let text = std::fs::read_to_string(folder.path().join(name)).unwrap();
            let tree =
                usvg::Tree::from_str(&text, &usvg::Options { dpi: DPI, ..Default::default() })
                    .unwrap();
            let mut page = tree.root();
            while let [usvg::Node::Group(inner)] = page.children() {
                page = inner;
            }
            let mut taken = vec![false; 1241 * 1754];
            for (line, node) in
                text.lines().filter(|line| line.starts_with("<use")).zip_eq(page.children())
            {
                let Some((_, rest)) = line.split_once("data-card=\"") else { continue };
                let (card, name) =
                    rest.trim_end_matches("</title></use>").split_once("\"><title>").unwrap();
                let card = card.parse::<usize>().unwrap() - 1;
                cards.resize(cards.len().max(card + 1), BTreeSet::new());
                cards[card].insert(name.to_owned());

                let (mut alone, bounds) = (
                    tiny_skia::Pixmap::new(1241, 1754).unwrap(),
                    node.abs_layer_bounding_box().unwrap(),
                );
                resvg::render_node(
                    node,
                    page.abs_transform().pre_translate(bounds.x(), bounds.y()),
                    &mut alone.as_mut(),
                );
                let ink = alone.pixels().iter().positions(|pixel| pixel.alpha() > 0).collect_vec();
                assert!(
                    ink.iter().all(|&at| !std::mem::replace(&mut taken[at], true)),
                    "{name} overlaps on card {card}"
                );
                let inside = |at: [f32; 2]| if design.is_empty() { at[0].hypot(at[1]) } else { at[0].abs().max(at[1].abs()) } <= 39.5 + 1.0 / MM;
                let on_card = card_pixels(card % 6)
                    .filter(|&([x, y], at)| inside(at) && alone.pixel(x, y).unwrap().alpha() > 0)
                    .count();
                assert!(
                    on_card == ink.len() && on_card as f32 > 12.0 * MM * MM,
                    "{name} on card {card}: {on_card} of {}",
                    ink.len()
                );
                sizes.entry(name.to_owned()).or_default().push(on_card);
            }
        }
        let listed = lines(&format!("dobble deck {deck} --seed 4"));
        assert_eq!(
            cards,
            listed.iter().map(|card| card.split(' ').map(str::to_owned).collect()).collect_vec()
        );
        // Every symbol's area varies by a quarter at least, and most double.
        let spread =
            |areas: &Vec<usize>| areas.iter().max().unwrap() * 100 / areas.iter().min().unwrap();
        let spreads = sizes.values().map(spread).sorted().collect_vec();
        assert!(spreads[0] > 125 && spreads[spreads.len() / 2] > 200, "{spreads:?}");
    }
}

/// Measures between the outlines of the letters. A space in the font is 0.35 of its size.
#[test]
fn two_words_are_always_further_apart_than_two_spaces() {
    for flags in ["8", "5 --upright --shape square", "4 --ink black"] {
        let folder = tempfile::tempdir().unwrap();
        print(folder.path(), &format!("{flags} --cards 6 --symbols words -o a.svg")).lines();
        let text = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
        let options = usvg::Options { dpi: 25.4, ..Default::default() };
        let (tree, mut words) = (usvg::Tree::from_str(&text, &options).unwrap(), Vec::new());
        let mut groups = vec![tree.root()];
        while let Some(group) = groups.pop() {
            for node in group.children() {
                match node {
                    usvg::Node::Group(inner) => groups.push(inner),
                    usvg::Node::Path(path) if path.fill().is_some() => {
                        let at = path.abs_transform();
                        let placed = path.data().clone().transform(at).unwrap();
                        words.push((100.0 * at.sx.hypot(at.ky), placed.points().to_vec()));
                    }
                    _ => {}
                }
            }
        }
        assert!(words.len() >= 24, "{}", words.len());
        for [(size, one), (other_size, other)] in words.iter().array_combinations() {
            let gap = iproduct!(one, other).map(|(a, b)| a.distance(*b)).fold(f32::MAX, f32::min);
            let least = 0.7 * size.min(*other_size);
            assert!(gap > least, "{flags}: {gap} mm between words of {size} and {other_size} mm");
        }
    }
}

const COLOURS: [[u8; 3]; 7] =
    [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [255, 0, 255], [0, 255, 255], [0, 0, 0]];

/// Seven bars of shape 1:3, in every format, some on a clear square.
fn bars(folder: &Path) {
    std::fs::create_dir(folder).unwrap();
    for (at, [red, green, blue]) in COLOURS.into_iter().enumerate() {
        let clear = RgbaImage::from_fn(900, 900, |x, y| {
            Rgba([red, green, blue, if (200..400).contains(&x) && y < 600 { 255 } else { 0 }])
        });
        match at % 4 {
            0 => clear.save(folder.join(format!("{at}.png"))).unwrap(),
            1 => clear.save(folder.join(format!("{at}.webp"))).unwrap(),
            2 => RgbImage::from_pixel(500, 1500, Rgb([red, green, blue]))
                .save(folder.join(format!("{at}.jpg")))
                .unwrap(),
            _ => {
                let bar = format!(
                    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="6" height="2" fill="rgb({red},{green},{blue})"/></svg>"#
                );
                std::fs::write(folder.join(format!("{at}.svg")), bar).unwrap();
            }
        }
    }
    std::fs::write(folder.join(".hidden.png"), "not a picture").unwrap();
}

#[test]
fn pictures_keep_their_shape_on_their_own_cards() {
    if !installed(&["pdftoppm"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    bars(&folder.path().join("bars"));
    print(folder.path(), "--symbols bars -o deck.pdf --no-cut-lines").lines();
    let pages = pages(folder.path(), "deck.pdf");
    for (card, listed) in
        run_in(folder.path(), "dobble deck 3 --symbols bars", b"").lines().iter().enumerate()
    {
        let mut found = Vec::new();
        for (symbol, colour) in COLOURS.iter().enumerate() {
            let matches = |[x, y]: [u32; 2]| {
                pages[card / 6]
                    .get_pixel(x, y)
                    .0
                    .iter()
                    .zip(colour)
                    .all(|(a, b)| a.abs_diff(*b) < 30)
            };
            let points = card_pixels(card % 6)
                .filter(|pixel| matches(pixel.0))
                .map(|pixel| pixel.1.map(f64::from))
                .collect_vec();
            if points.is_empty() {
                continue;
            }
            // The ratio of a rectangle's sides is that of its spreads along its two axes.
            let mean = |of: &dyn Fn(&[f64; 2]) -> f64| {
                points.iter().map(of).sum::<f64>() / points.len() as f64
            };
            let spread = |a: usize, b: usize| {
                mean(&|point| point[a] * point[b])
                    - mean(&|point| point[a]) * mean(&|point| point[b])
            };
            let (sum, gap) = (
                spread(0, 0) + spread(1, 1),
                (spread(0, 0) - spread(1, 1)).hypot(2.0 * spread(0, 1)),
            );
            let ratio = ((sum + gap) / (sum - gap)).sqrt();
            assert!((ratio - 3.0).abs() < 0.1, "symbol {symbol} on card {card} is 1:{ratio}");
            found.push(symbol);
        }
        assert_eq!(&found.iter().join(" "), listed);
    }
}

#[test]
fn a_photo_is_turned_upright_and_scaled_down() {
    let folder = tempfile::tempdir().unwrap();
    bars(&folder.path().join("bars"));
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(
        std::fs::File::create(folder.path().join("bars/2.jpg")).unwrap(),
    );
    encoder.set_exif_metadata(QUARTER_TURN.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::from_pixel(3000, 1500, Rgb([9, 99, 199]))).unwrap();
    drop(encoder);
    print(folder.path(), "--symbols bars -o deck.svg").lines();
    let page = std::fs::read_to_string(folder.path().join("deck-1.svg")).unwrap();
    // 79 mm at 300 dpi.
    assert!(page.contains(r#"<svg width="467" height="933""#));
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = |seed: u32| {
        print(
            folder.path(),
            &format!("4 --symbols words --backs --legend -o deck.pdf --force --seed {seed}"),
        )
        .lines();
        std::fs::read(folder.path().join("deck.pdf")).unwrap()
    };
    assert!(bytes(1) == bytes(1) && bytes(1) != bytes(2));
}

#[test]
fn backs_are_mirrored_and_paper_is_as_asked() {
    if !installed(&["pdftoppm"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    print(folder.path(), "3 --symbols numbers -o deck.pdf --backs --legend --paper letter").lines();
    let pages = pages(folder.path(), "deck.pdf");
    assert_eq!((pages.len(), pages[0].dimensions()), (5, (1275, 1650)));
    // The seventh card is alone on its page.
    let inked_halves = |page: &RgbImage| {
        page.enumerate_pixels()
            .filter(|pixel| pixel.2.0 != [255; 3])
            .map(|pixel| pixel.0 * 2 / 1275)
            .unique()
            .collect_vec()
    };
    assert_eq!([inked_halves(&pages[2]), inked_halves(&pages[3])], [[0], [1]]);
}

#[cfg(unix)]
#[test]
fn the_paper_is_that_of_the_locale_unless_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (a4, letter) = (("A4", r#"width="210mm""#), ("Letter", r#"width="215.9mm""#));
    for (locale, flag, (name, width)) in [
        ("LANG=en_US.UTF-8", "", letter),
        ("LANG=es_MX.UTF-8", "", letter),
        ("LANG=en_GB.UTF-8", "", a4),
        ("", "", a4),
        ("LANG=en_US.UTF-8 LC_PAPER=de_DE.UTF-8", "", a4),
        ("LC_PAPER=de_DE.UTF-8 LC_ALL=fr_CA.UTF-8", "", letter),
        ("LANG=en_US.UTF-8", "--paper a4", a4),
    ] {
        let script =
            format!("unset LANG LC_PAPER; {locale} kombo dobble print 2 {flag} -o a.svg --force");
        let outcome = crate::run::shell(folder.path(), &script);
        assert!(outcome.err.contains(&format!("1 page of {name} to")), "{script}: {outcome:?}");
        assert!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap().contains(width));
    }
}

#[test]
fn a_pdf_asks_for_its_true_size_and_with_backs_for_the_long_edge() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, duplex) in [("", ""), ("--backs", "/Duplex/DuplexFlipLongEdge")] {
        print(folder.path(), &format!("2 {flag} -o a.pdf --force")).lines();
        let pdf = std::fs::read(folder.path().join("a.pdf")).unwrap();
        let text = String::from_utf8_lossy(&pdf);
        let catalog = format!("/Catalog/ViewerPreferences<</PrintScaling/None{duplex}>>");
        assert!(text.contains(&catalog), "{flag}");
        // Viewers mend wrong offsets in silence, so each is checked here.
        let table: usize = text.lines().nth_back(1).unwrap().parse().unwrap();
        let table = str::from_utf8(&pdf[table..]).unwrap().strip_prefix("xref\n").unwrap();
        let offsets = table.lines().skip(2).take_while(|line| *line != "trailer");
        for (number, line) in (1..).zip(offsets) {
            let object = &pdf[line[..10].parse().unwrap()..];
            assert!(object.starts_with(format!("{number} 0 obj").as_bytes()), "{line}");
        }
    }
}

#[test]
fn words_stay_text_and_spare_ones_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = run_in(
        folder.path(),
        "dobble print --symbols - --cards 3 -o deck.svg 2",
        "<script>&\nשלום\n❤\u{fe0f}\nspare".as_bytes(),
    );
    assert!(outcome.status == 0 && outcome.err.contains("1 symbol is unused"), "{outcome:?}");
    let page = std::fs::read_to_string(folder.path().join("deck.svg")).unwrap();
    assert!(
        page.contains("&lt;script&gt;&amp;")
            && page.contains("Twemoji")
            && usvg::Tree::from_str(&page, &Default::default()).is_ok()
    );
}

#[test]
fn a_fault_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (pictures, refuses) = (folder.path().join("bars"), |cause| {
        print(folder.path(), "--symbols bars -o deck.pdf").refuses(cause)
    });
    bars(&pictures);
    print(folder.path(), "4 --symbols bars -o deck.pdf").refuses("needs 13, and there are 7");
    let (photo, extra) =
        (std::fs::read(pictures.join("2.jpg")).unwrap(), pictures.join("extra.jpg"));
    std::fs::write(&extra, &photo).unwrap();
    refuses("2.jpg and bars/extra.jpg look identical");
    std::fs::write(&extra, &photo[..photo.len() / 2]).unwrap();
    refuses("extra.jpg: the picture is cut short");
    std::fs::write(&extra, "text").unwrap();
    refuses("extra.jpg: cannot read it");
    // The frame header holds the height and the width.
    let (mut huge, header) =
        (photo.clone(), photo.windows(2).position(|mark| mark == [0xff, 0xc0]).unwrap());
    huge[header + 5..header + 9]
        .copy_from_slice(&[10_001u16.to_be_bytes(), 10_000u16.to_be_bytes()].concat());
    std::fs::write(&extra, huge).unwrap();
    refuses("100 megapixels");
    run_in(folder.path(), "dobble print --symbols - -o deck.pdf", "a\nb\nc\u{10fffd}".as_bytes())
        .refuses("no font has");
    print(folder.path(), "-o deck.pdf --card-size 500").refuses("20 to 194 mm");
    assert_eq!(files_in(folder.path()), ["bars"]);
}

/// The names on each card of the SVG pages in `folder`, by the card's number.
fn printed_cards(folder: &Path) -> BTreeMap<usize, BTreeSet<String>> {
    let mut cards = BTreeMap::<_, BTreeSet<_>>::new();
    for name in files_in(folder).iter().filter(|name| name.ends_with(".svg")) {
        for line in std::fs::read_to_string(folder.join(name)).unwrap().lines() {
            let Some((_, rest)) = line.split_once("data-card=\"") else { continue };
            let (card, name) =
                rest.trim_end_matches("</title></use>").split_once("\"><title>").unwrap();
            cards.entry(card.parse().unwrap()).or_default().insert(name.to_owned());
        }
    }
    cards
}

#[test]
fn a_table_gives_two_faces_that_each_take_half_of_the_cards() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..13).map(|at| format!("dog{at},der Hund{at},week {at}")).join("\n");
    std::fs::write(folder.path().join("w.csv"), format!("English,German,Notes\n{rows}")).unwrap();
    let outcome = print(folder.path(), "--symbols w.csv -o deck.svg");
    assert!(
        outcome.err.contains("26 of the 78 pairs of cards will match on the same face"),
        "{outcome:?}"
    );
    let counts = printed_cards(folder.path()).into_values().flatten().counts();
    assert!(counts.len() == 26 && counts.values().all(|&count| count == 2), "{counts:?}");

    let deck = run_in(folder.path(), "dobble deck 4 --symbols w.csv", b"");
    assert!(deck.out.starts_with("dog0 / der Hund0, dog1 / der Hund1, "), "{deck:?}");
    let checked = run_in(folder.path(), "dobble check -", deck.out.as_bytes()).lines();
    assert_eq!(checked[0], "valid: 13 cards of 4, with 13 symbols");
}

#[test]
fn a_checked_deck_is_printed_whole_or_only_its_lost_cards() {
    let all = lines("dobble deck 4 --symbols words");
    let as_cards = |lines: &[String]| -> BTreeSet<BTreeSet<String>> {
        lines.iter().map(|line| line.split(' ').map(str::to_owned).collect()).collect()
    };
    for (flag, expected) in [("", &all[2..]), ("--missing", &all[..2])] {
        let folder = tempfile::tempdir().unwrap();
        run_in(
            folder.path(),
            &format!("dobble print --from - {flag} -o a.svg"),
            all[2..].join("\n").as_bytes(),
        )
        .lines();
        assert_eq!(
            BTreeSet::from_iter(printed_cards(folder.path()).into_values()),
            as_cards(expected)
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let outcome = run_in(
        folder.path(),
        "dobble print --from - -o a.pdf",
        all.join("\n").replacen("cat", "cta", 1).as_bytes(),
    );
    assert!(
        outcome.status == 1 && outcome.err.contains(r#""cta" is on no other card"#),
        "{outcome:?}"
    );
    assert!(files_in(folder.path()).is_empty());
}

#[test]
fn black_upright_words_have_no_colour_and_no_turn() {
    if !installed(&["pdftoppm"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let has_colour = |flags: &str| {
        print(
            folder.path(),
            &format!("3 --symbols words --shape hexagon {flags} -o a.pdf --force"),
        )
        .lines();
        let pages = pages(folder.path(), "a.pdf");
        assert_eq!(pages.len(), 1, "eight hexagons fit on a page");
        pages[0]
            .pixels()
            .any(|Rgb([red, green, blue])| red.abs_diff(*green).max(red.abs_diff(*blue)) > 30)
    };
    assert_eq!([has_colour(""), has_colour("--ink black")], [true, false]);
    let is_turned = |flags: &str| {
        print(folder.path(), &format!("3 --cards 6 --symbols words {flags} -o a.svg --force"))
            .lines();
        let page = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
        let mut matrices = page
            .lines()
            .filter(|line| line.contains("data-card"))
            .map(|line| line.split("matrix(").nth(1).unwrap());
        matrices
            .any(|matrix| matrix.split(' ').nth(1).unwrap().parse::<f32>().unwrap().abs() > 1e-6)
    };
    assert_eq!([is_turned(""), is_turned("--upright")], [true, false]);
}

#[test]
fn a_picture_fills_the_backs() {
    if !installed(&["pdftoppm"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    RgbImage::from_pixel(300, 200, Rgb([0, 0, 255])).save(folder.path().join("sea.png")).unwrap();
    print(folder.path(), "3 --symbols numbers --back sea.png -o a.pdf").lines();
    let backs = &pages(folder.path(), "a.pdf")[1];
    let mut inside = card_pixels(0).filter(|(_, at)| at[0].hypot(at[1]) <= 42.0);
    assert!(
        inside.all(|([x, y], _)| matches!(backs.get_pixel(x, y), Rgb([0..20, 0..20, 235..=255])))
    );
}

#[test]
fn svg_pages_are_written_all_or_none_and_older_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    print(folder.path(), "5 --symbols numbers -o a.svg").lines();
    let outcome = print(folder.path(), "3 --symbols numbers -o a.svg --force");
    assert!(outcome.status == 0 && outcome.err.ends_with("a-3.svg, a-4.svg\n"), "{outcome:?}");

    std::fs::create_dir(folder.path().join("b-2.svg")).unwrap();
    let before = files_in(folder.path());
    assert_eq!(print(folder.path(), "4 --symbols numbers -o b.svg --force").status, 2);
    assert_eq!(files_in(folder.path()), before);

    #[cfg(unix)]
    {
        let script =
            "ulimit -n 24; kombo dobble print 6 --symbols numbers --card-size 150 -o c.svg";
        assert!(crate::run::shell(folder.path(), script).err.contains("31 cards on 31 pages"));
    }
}
