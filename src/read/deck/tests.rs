use super::*;
use crate::dobble::listed::ListedDeck;
use crate::read::tests::read_text;

const DECK: [[usize; 3]; 7] =
    [[0, 1, 2], [0, 3, 4], [0, 5, 6], [1, 3, 5], [1, 4, 6], [2, 3, 6], [2, 4, 5]];
const WORDS: [&str; 7] = ["ant", "bee", "cat", "dog", "elk", "fox", "gnu"];
const PHRASES: [&str; 7] = ["ice cream", "bee", "cat", "dog", "elk", "polar bear", "gnu"];
const NUMBERS: [&str; 7] = ["0", "1", "2", "3", "4", "5", "6"];

fn read(text: &str) -> Result<(ListedDeck, String)> {
    read_text(text, None, |reading| ListedDeck::read(reading, false))
}

fn cards(text: &str) -> Vec<Vec<String>> {
    let deck = read(text).unwrap().0;
    let names = |card: &[usize]| card.iter().map(|&at| deck.names[at].clone()).collect();
    deck.cards.iter().map(|card| names(&card.1)).collect()
}

/// In `line`, `#` is the card's number from 1, `@` that from 0, and `%` its names with `gap` between.
#[track_caller]
fn reads(names: [&str; 7], [top, line, gap, bottom]: [&str; 4]) {
    let expected = DECK.map(|card| card.map(|at| names[at]));
    let lines = expected.iter().enumerate().map(|(at, card)| {
        let line = line.replace('#', &(at + 1).to_string()).replace('@', &at.to_string());
        line.replace('%', &card.join(gap))
    });
    let text = format!("{top}{}{bottom}", lines.format("\n"));
    assert_eq!(cards(&text), expected, "{text}");
}

#[test]
fn what_programs_print_is_read() {
    for layout in [
        ["", "['%']", "', '", ""],
        ["", "(%)", ", ", ""],
        ["", "{%}", ",", ""],
        ["[", "[\"%\"],", "\",\"", "]"],
        ["[\n", "  ('%'),", "', '", "\n];"],
        ["", "Card #: ['%']", "', '", ""],
        ["", "@ ['%']", "', '", ""],
        ["", "Carta #;%", ";", ""],
        ["", "\"Card #\",\"%\"", ", ", ""],
        ["", r#"{"id": #, "symbols": [{"id": 9, "name": "%"}]}"#, r#""}, {"id": 8, "name": ""#, ""],
        ["", r#"[{"size": 9, "name": "%"}]"#, r#""}, {"size": 8, "name": ""#, ""],
        ["(my deck)\n", "{\"symbols\": [\"%\"]}", "\", \"", ""],
    ] {
        [PHRASES, NUMBERS].into_iter().for_each(|names| reads(names, layout));
    }
    assert_eq!(cards("{0: {0, 1}, 1: {0, 1}, 2: {3, 4}}"), [["0", "1"], ["0", "1"], ["3", "4"]]);
    assert_eq!(cards("{'x': ['a', 'b'],\n 'y': ['a', 'c'], 'z': ['b', 'c']}")[2], ["b", "c"]);
    reads(NUMBERS, ["[", " [ %]", "  ", "]"]);
    assert_eq!(cards("[['a','b'],['c','d']]"), [["a", "b"], ["c", "d"]]);
    assert_eq!(cards("#1 a b\n#2 a c\n#3 b c")[2], ["b", "c"]);
    let cut_off = read("[1, 2]\n[1, 3");
    assert!(cut_off.unwrap_err().to_string().contains("line 2"));
    assert_eq!(cards("{\"cards\": [[1, 2], [1, 3]]}"), [["1", "2"], ["1", "3"]]);
}

#[test]
fn card_numbers_are_not_symbols() {
    for (line, gap) in [
        ("Card #: %", ", "),
        ("Card # %", " "),
        ("Carte # : %", " - "),
        ("@: %", " "),
        ("#. %", " "),
        ("# - %", " "),
        ("- %", ", "),
        ("    #\t%", " "),
        ("#,%", ","),
        ("@\t%", "\t"),
        ("card#;%", ";"),
        ("Card #:, %", ", "),
    ] {
        [WORDS, NUMBERS].into_iter().for_each(|names| reads(names, ["", line, gap, ""]));
    }
}

#[test]
fn titles_and_headers_are_not_cards() {
    for layout in [
        ["Our deck\nmade in 2 days\n\n", "%", ", ", ""],
        ["Karte;Bild 1;Bild 2;Bild 3\n", "#;%", ";", ""],
        [",0,1,2\n", "@,%", ",", ""],
        ["\"\",\"V1\",\"V2\",\"V3\"\n", "\"#\",%", ",", ""],
        ["Deck\n", "%", "     ", ""],
        ["", "%", " / ", ""],
    ] {
        [PHRASES, NUMBERS].into_iter().for_each(|names| reads(names, layout));
    }
    reads(["🐜", "🐝", "🐈", "🐕", "🦌", "🦊", "🐃"], ["", "%", "", ""]);
}

#[test]
fn symbols_are_not_taken_for_what_frames_them() {
    let cyclic = (0..7).map(|at| [0, 1, 3].map(|step| (at + step) % 7 + 1).iter().join(" "));
    for deck in [
        cyclic.collect_vec().join("\n").as_str(),
        "a b\na d e\nb d f\nc e f",
        "x y z\na d e\nb d f\nc e f",
        "1 2 3\n4 5 6\n4 7 8\n5 7 9",
        "1 2\n4 5 6\n4 7 8\n5 7 9",
        "1 2 3\n2 3 4\n3 2 4",
        "p q r a\na d e\nb d f\nc e f",
        "A B\na d e\nb d f\nc e f",
        "1. a b\n1. c d\n2. a c",
        "(a) (b)\n(a) (c)\n(b) (c)",
    ] {
        assert_eq!(cards(deck).iter().map(|card| card.join(" ")).join("\n"), deck);
    }
    assert_eq!(cards("(a b), (c d)\n(a b), (e f)")[1], ["(a b)", "(e f)"]);
}

#[test]
fn a_matrix_has_many_spellings() {
    for ([off, on], gap) in
        [([".", "X"], ""), (["0.000e+00", "1.000e+00"], " "), (["0.", "1."], " ")]
    {
        let row = |card: &[usize; 3]| {
            (0..7).map(|at| if card.contains(&at) { on } else { off }).join(gap)
        };
        let expected = DECK.map(|card| card.map(|at| (at + 1).to_string()));
        assert_eq!(cards(&DECK.iter().map(row).join("\n")), expected, "{on}");
    }
}

#[test]
fn one_product_in_json_is_a_card() {
    assert_eq!(cards("{\"product\":\"30\"}"), [["2", "3", "5"]]);
}

#[test]
fn a_miscopied_deck_is_read_as_written() {
    let mut random = crate::random::Random::new(1);
    for round in 0..2000 {
        let mut deck = DECK[..1 + random.below(7)].iter().map(|card| card.to_vec()).collect_vec();
        let (card, place) = (random.below(deck.len()), random.below(3));
        match random.below(3) {
            0 => deck[card][place] = random.below(12),
            1 => _ = deck[card].remove(place),
            _ => deck[card].push(random.below(12)),
        }
        let name = |symbol| format!("{}{}", ["", "s"][round % 2], symbol + 2);
        let deck = deck.iter().map(|card| card.iter().map(name).collect_vec()).collect_vec();
        let text = deck.iter().map(|card| card.join([" ", ",", "\t"][round % 3])).join("\n");
        assert_eq!(cards(&text), deck, "{text}");
    }
}

#[test]
fn what_frames_a_printed_deck_is_left_out() {
    for layout in [
        ["7 3\n", "%", " ", ""],
        ["7 7 3\n", "%", " ", ""],
        ["7\n", "%", ",", ""],
        [" 7 cards in all:\n--------------\n", " %", "  ", ""],
        ["My own deck\n===========\n", "%", " ", ""],
        ["", "#K: %", ", ", ""],
        ["", "K#: %", " ", "\nTotal: 7 cards"],
        ["", "#K,%", ",", ""],
        ["", "%", " ", "\nTotal: 7 cards"],
        ["", "%", " ", "\nMade by Ann"],
        ["", "%", ", ", "\n-----\nThat is all, thank you"],
        ["", "[%]", ", ", "\n7 cards were generated"],
        ["A,B,C\n", "%", ",", ""],
        ["card,A,B,C\n", "#,%", ",", ""],
        ["first;second;third\n", "%", ";", ""],
        ["| left | middle | right |\n|---|---|---|\n", "| % |", " | ", ""],
        ["# Deck\n\n| Card | Symbols |\n|---|---|\n", "| # | % |", ", ", ""],
        ["card,symbols\n", "#,%", "|", ""],
        ["id,symbols\n", "#,\"[%]\"", ", ", ""],
        ["<table><tr><th>No<th>x<th>y<th>z", "<tr><td>#<td>%", "<td>", "</table>"],
        ["{\"deck\": [", "{\"id\": #, \"pictures\": [\"%\"]},", "\",\"", "{}]}"],
    ] {
        [WORDS, NUMBERS].into_iter().for_each(|names| reads(names, layout));
    }
    reads(["A", "B", "D", "C", "E", "F", "G"], ["A,B,C\n", "%", ",", ""]);
    reads(["A", "B", "C", "D", "E", "F", "G"], ["", "%", ",", ""]);
}

#[test]
fn a_sheet_may_have_a_card_in_each_column() {
    for names in [PHRASES, NUMBERS] {
        for (top, left) in [
            ("", ""),
            ("Deck\n1,2,3,4,5,6,7\n", ""),
            (",Card 1,Card 2,Card 3,Card 4,Card 5,Card 6,Card 7\n", "Symbol #,"),
        ] {
            let row = |place: usize| {
                left.replace('#', &(place + 1).to_string())
                    + &DECK.iter().map(|card| names[card[place]]).join(",")
            };
            let text = format!("{top}{}", (0..3).map(row).join("\n"));
            assert_eq!(cards(&text), DECK.map(|card| card.map(|at| names[at])), "{text}");
        }
    }
}

#[test]
fn a_card_may_be_a_bullet_or_a_paragraph() {
    for layout in [
        ["Deck\n\n", "- **Card #**: %", ", ", ""],
        ["", "* **Card #:** %", ", ", ""],
        ["", "%\n", "\n", ""],
        ["Our deck\n\n", "Card #\n%\n", "\n", ""],
        ["", "Card #:\n- %\n", "\n- ", ""],
    ] {
        [WORDS, PHRASES].into_iter().for_each(|names| reads(names, layout));
    }
}

#[test]
fn a_table_need_not_start_in_the_first_column() {
    for layout in [
        ["", ",,#,%", ",", ""],
        [",,Card,First,Second,Third\n", ",,#,%", ",", ""],
        ["My deck,,,,\n,Karte,Bild 1,Bild 2,Bild 3\n", ",#,%", ",", ""],
        [",,,0,1,2\n", ",,@,%", ",", ""],
        ["First,Second,Third,Card\n", "%,#", ",", ""],
    ] {
        [WORDS, PHRASES].into_iter().for_each(|names| reads(names, layout));
    }
}

#[test]
fn the_names_above_cards_in_columns_are_a_header() {
    let row = |place: usize| DECK.iter().map(|card| WORDS[card[place]]).join(",");
    let names = (1..=7).map(|card| format!("Card {card}")).join(",");
    let text = format!("{names}\n{}", (0..3).map(row).join("\n"));
    let (_, notes) = read(&text).unwrap();
    assert!(notes.contains("took line 1") && !notes.contains("left out"), "{notes}");
}

#[test]
fn a_wrong_card_at_either_end_stays_a_card() {
    let deck = DECK.map(|card| card.map(|at| WORDS[at]).join(" ")).join("\n");
    let numbers = DECK.map(|card| card.iter().map(|at| at + 1).join(" ")).join("\n");
    for (deck, odd) in [
        (&deck, "owl pig rat"),
        (&deck, "ant owl"),
        (&deck, "ant bee cat"),
        (&numbers, "1 2 3"),
        (&numbers, "8 9"),
        (&numbers, "1 2 owl"),
    ] {
        assert_eq!(cards(&format!("{odd}\n{deck}")).len(), 8, "{odd}");
        assert_eq!(cards(&format!("{deck}\n{odd}")).len(), 8, "{odd}");
    }
}
