//! `cards` with a game file.

use itertools::Itertools;

use crate::run::{lines, run, run_in, run_with_stdin};

const COLOURS: &str = include_str!("../games/five-colours.toml");
const FIFTEENS: &str = include_str!("../games/fifteens.toml");

/// Both were counted by plain enumeration.
#[test]
fn odds_agree_with_the_table_beside_each_game() {
    let tables = [include_str!("../games/five-colours.tsv"), include_str!("../games/fifteens.tsv")];
    for (game, table) in [COLOURS, FIFTEENS].into_iter().zip(tables) {
        let rows = run_with_stdin("cards odds - --format tsv", game).lines();
        assert_eq!(rows[0], "result\thands\tshare");
        let counts = rows[1..].iter().map(|row| row.rsplit_once('\t').unwrap().0);
        assert_eq!(counts.collect_vec(), table.lines().collect_vec());
    }
}

#[test]
fn remarks_follow_the_table_or_go_to_stderr() {
    let fives = format!("{COLOURS}[[hands]]\nname = 'high'\ncards = 1\nwhen = 'sum=10..'");
    assert_eq!(
        run_with_stdin("cards odds -", &fives).lines()[7..],
        [
            "\"straight flush\" ranks above \"three of a kind\", which is rarer.",
            "\"run\" ranks above \"flush\", which is rarer.",
            "\"high\" can never be made: no deal passes its rule."
        ]
    );
    assert!(
        run_with_stdin("cards odds - --format json", FIFTEENS)
            .err
            .contains("mean is 5.394646 points")
    );
    // Four cards of a royal flush are known, so the next is one of 50.
    assert_eq!(lines("cards odds jokers As Ks Qs Js --limit 2")[1], "straight flush\t3\t6.00%");
}

#[test]
fn a_score_names_its_subsets_and_what_a_joker_stands_for() {
    assert_eq!(
        run_with_stdin("cards score - 7red 9red joker 7blue 1gold", COLOURS).lines(),
        ["straight flush", "7red 9red joker\tstraight flush", "joker\tas 8red"]
    );
    assert_eq!(
        run_with_stdin("cards score - 5c 5d 10h 1s 2s", FIFTEENS).lines(),
        ["7", "5c 5d\tpair 3", "5c 10h\tfifteen 2", "5d 10h\tfifteen 2"]
    );
    let subsets = "cards subsets - 7red 9red joker 7blue 1gold -k 3 --scoring --sort --format csv";
    assert_eq!(
        run_with_stdin(subsets, COLOURS).lines()[1..],
        [
            "7red 9red joker,straight flush",
            "7red joker 7blue,three of a kind",
            "9red joker 7blue,run"
        ]
    );
    let bulls = lines(
        "cards subsets niuniu-specials Kc Qd 5h 5s 9c -k 3 --scoring --keep has=Kc --format csv",
    );
    assert_eq!(bulls[1..], ["Kc 5h 5s,bull 9"]);
}

/// Video poker is counted by other code, one draw at a time.
#[test]
fn throws_by_points_agree_with_video_poker() {
    let hands = [
        ("royal", 5, "same=5:suit and run=5 and count=5:rank=T-A", 800),
        ("straight flush", 5, "same=5:suit and run=5", 50),
        ("four", 4, "same=4:rank", 25),
        ("full house", 5, "class=3+2:rank", 9),
        ("flush", 5, "same=5:suit", 6),
        ("straight", 5, "run=5", 4),
        ("three", 3, "same=3:rank", 3),
        ("two pair", 4, "class=2+2:rank", 2),
        ("jacks", 2, "same=2:rank and count=2:rank=J..", 1),
    ];
    let hand = |(name, cards, when, points)| {
        format!("[[hands]]\nname = '{name}'\ncards = {cards}\nwhen = '{when}'\npoints = {points}\n")
    };
    let deck = "version = 1\ndeal = 5\n[deck]\nranks = '2-9 T J Q K A'\nsuits = 'c d h s'\nalso-low = 'A'\n";
    let file = run_with_stdin(
        "cards keep - Ts Js Qs Th 2h --draw 5 --format csv",
        deck.to_owned() + &hands.map(hand).concat(),
    );
    let without_throw = |row: &String| row.split(',').step_by(2).join(",");
    let built_in = lines("cards keep video-poker Ts Js Qs Th 2h --format csv");
    assert_eq!(
        file.lines().iter().map(without_throw).sorted().collect_vec(),
        built_in.into_iter().sorted().collect_vec()
    );
}

#[test]
fn throws_are_ranked_by_a_named_hand_or_by_a_better_one() {
    // Nine spades and two jokers of 49 cards make the flush.
    let throws = lines("cards keep jokers 2s 5s 9s Js Jd --draw 1 --make Flush");
    assert_eq!((throws.len(), &*throws[0]), (6, "2s 5s 9s Js\tJd\t22.45%"));
    assert!(
        run("cards keep jokers 2s 5s 9s Js Jd").err.contains("chance of \"two pair\" or better")
    );
    run("cards keep jokers 2s 5s 9s Js Jd --make royal")
        .refuses("not a hand of this game: choose from");
    run("cards keep jokers 2s 5s 9s Js Jd --draw 6").refuses("at most 5 can be drawn");
    run("cards keep jokers 2s 5s").refuses("this game deals 5 cards, not 2");
    run("cards keep gin 2s --draw 1").refuses("--draw is for a game file");
    run("cards score jokers 2s --crib").refuses("--crib is not for a game file");
    run("cards odds pokr").refuses("\"pokr\" is not a game: choose from three-card");
}

#[test]
fn a_deck_may_be_a_table_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    write(
        "in/deck.csv",
        "name;copies;type;cost\nDeep Forest;4;land;0\nOx;3;beast;2\n=Elk;2;beast;3\n",
    );
    let hands = "[[hands]]\nname = 'herd'\ncards = 2\nwhen = 'count=2:type=beast and sum=5..:cost'\nrest = 'has=Deep Forest'";
    write("in/g.toml", &format!("version = 1\ndeal = 3\n[deck]\nfile = 'deck.csv'\n{hands}"));
    let kombo = |line: &str| run_in(folder.path(), line, b"");
    // Six pairs of an ox and an elk, and one of elks, each beside any of four lands.
    assert_eq!(
        kombo("cards odds in/g.toml").lines()[..2],
        ["herd\t28\t33.33%", "nothing\t56\t66.67%"]
    );
    assert_eq!(
        kombo("cards score in/g.toml =elk ox 'deep forest' --format csv").lines()[2],
        "'=Elk Ox,herd"
    );
    std::fs::remove_file(folder.path().join("in/deck.csv")).unwrap();
    kombo("cards odds in/g.toml").refuses("g.toml: line 4: in/deck.csv");
}

#[test]
fn an_estimate_is_marked_in_every_format() {
    let game = "version = 1\ndeal = 9\n[deck]\nranks = '1-99'\nsuits = 'a b c'\n[[hands]]\nname = 'run'\ncards = 2\nwhen = 'run=2 and same=2:suit'";
    let plain = run_with_stdin("cards odds -", game);
    assert!(plain.lines()[0].starts_with("run\t~") && plain.out.contains('±'), "{plain:?}");
    assert!(plain.err.contains("an estimate from") && plain.err.contains("--exact"));
    assert_eq!(run_with_stdin("cards odds - --format csv", game).lines()[0], "result,share,margin");
}

#[cfg(unix)]
#[test]
fn the_interface_follows_a_file_that_changes() {
    use crate::pty::{Terminal, command};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    std::fs::write(&path, COLOURS).unwrap();
    let mut terminal =
        Terminal::start(command(crate::run::KOMBO, &format!("cards odds {} -i", path.display())));
    terminal.sees("1,533,939 deals");
    std::fs::write(&path, COLOURS.replace("wild = 2", "")).unwrap();
    terminal.sees("1,221,759 deals");
}
