use super::*;
use crate::cards::Hand;
use crate::random::Random;

fn range(text: &str) -> Range {
    Range::parse(text).unwrap()
}

#[test]
fn each_form_means_what_players_take_it_to() {
    let forms = [
        ("AK", "AKs,AKo", 16),
        ("44+", "44,55,66,77,88,99,TT,JJ,QQ,KK,AA", 66),
        ("K9s+", "K9s,KTs,KJs,KQs", 16),
        ("T9o+", "T9o,JTo,QJo,KQo,AKo", 60),
        ("76s+", "76s,87s,98s,T9s,JTs,QJs,KQs,AKs", 32),
        ("KQ+", "KQ,AK", 32),
        ("AKs+", "AKs", 4),
        ("Ax", "A2+", 192),
        ("5Xs", "54s,53s,52s", 12),
        ("Kxo+", "K2o+,A2o+", 276),
        ("75s+", "75s,76s", 8),
        ("A2s+", "A2s,A3s,A4s,A5s,A6s,A7s,A8s,A9s,ATs,AJs,AQs,AKs", 48),
        ("[55], [77] [AsKs]", "55,77,AsKs", 13),
        ("33-55", "55,44,33", 18),
        ("JTs-87s", "JTs,T9s,98s,87s", 16),
        ("a2s-a4s", "A4s,A3s,A2s", 12),
        ("1010, KA, AsKs", "TT,AK", 22),
        ("AKs", "AsKs AhKh AdKd AcKc", 4),
        ("random", "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32", 1326),
    ];
    for (form, spelled_out, hands) in forms {
        assert_eq!(range(form).hands, range(spelled_out).hands, "{form}");
        assert_eq!(range(form).hands.len(), hands, "{form}");
    }
    for bad in
        ["AAs", "AKx", "A", "JTs-76o", "JTs-75s", "A2-AA", "AK++", "AsAs", "22-", "2x", "9s-6s"]
    {
        assert!(Range::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_toggled_range_reads_back() {
    assert_eq!(range("KK+").toggled(HandClass::at(2, 2)).to_string(), "QQ+");
    assert_eq!(range("JJ+,AsKs").toggled(HandClass::at(0, 0)).to_string(), "JJ-KK,AsKs");
    assert_eq!(range("AQ+,76s").toggled(HandClass::at(0, 0)).to_string(), "AA,AQ+,76s");
    assert_eq!(
        range("JJ+:0.5,AK:0.25").toggled(HandClass::at(0, 0)).to_string(),
        "AA,JJ-KK:0.5,AK:0.25"
    );
    let start = "AsKh,7c7d:0.1,T2+,Q2+:0.5,QsJs:0.75,22+:0.25,54s+:0.3";
    let (mut random, mut now) = (Random::new(1), range(start));
    for _ in 0..300 {
        now = now.toggled(HandClass::at(random.below(13), random.below(13)));
        assert_eq!(range(&now.text), now);
    }
}

#[test]
fn each_spelling_of_a_weight_reads_the_same() {
    let forms = [
        "AKs:0.5,QQ:0.5,88",
        "aks: .5, QQ : 0.500, 88:1",
        "AKs:50%,QQ:5e-1,88:100%",
        "[50]AKs,QQ[/50],88",
        "[50.0] AKs, QQ [/50], [100]88[/100]",
        "[50]AKs[/50][50]QQ[/50]88",
    ];
    for form in forms {
        assert_eq!(range(form).to_string(), forms[0], "{form}");
    }
    assert_eq!(range("[55] AKs [/55],[33.33]76s+[/33.33]").to_string(), "AKs:0.55,AKs-76s:0.3333");
}

#[test]
fn the_narrowest_term_gives_a_hand_its_weight() {
    for text in ["QQ+,AA:0.5,KK:0", "KK:0,AA:0.5,QQ+"] {
        assert_eq!(range(text).hands, range("QQ,AA:0.5").hands, "{text}");
    }
}

#[test]
fn a_wrong_weight_is_named() {
    let faults = [
        ("AKs:50", "from 0 to 1, as in AKs:0.5 or AKs:50%"),
        ("AKs:-0.5", "from 0 to 1"),
        ("AKs:,QQ", "from 0 to 1"),
        ("AKs:0.5:0.5", "from 0 to 1"),
        ("AKs:1e99", "from 0 to 1"),
        ("AKs:0.1234567890123456789", "at most 18 decimals"),
        ("AKs:1e-40", "at most 18 decimals"),
        (":0.5", "not a hand or a range"),
        ("AKs:0,QQ:0", "a weight of 0"),
        ("AA:0.5,AA", "two weights, 0.5 and 1"),
        ("[150]AKs[/150]", "from 0 to 100"),
        ("[50]AKs,QQ", "\"[50]\" is not closed"),
        ("[50] AKs", "\"[50]\" is not closed"),
        ("[55]AKs", "\"[55]\" is not closed"),
        ("[50]AKs[/25]", "\"[50]\" is not closed"),
        ("[50]AKs,[25]QQ[/25][/50]", "\"[50]\" is not closed"),
        ("AKs[/50]", "closes nothing"),
        ("[50]AKs:0.5[/50]", "second weight"),
    ];
    for (text, cause) in faults {
        let message = Range::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn the_size_leaves_out_the_cards_that_are_out() {
    let size = |text, out| range(text).size(Hand::parse(out).unwrap().set()).to_string();
    assert_eq!(size("22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", ""), "210 hands");
    assert_eq!(size("22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "Kh9h4c"), "189 hands");
    assert_eq!(size("QQ,AKs:0.5", "Kh"), "9 hands, 7.5 by weight");
}
