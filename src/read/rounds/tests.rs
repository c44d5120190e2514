//! Rounds as people keep them.

use super::reader::Groups;
use super::*;
use crate::read::tests::{FORMATS, read_text};

fn rounds(text: &str) -> Result<String> {
    let names = ["Ann", "Bob", "Cy", "Di"].iter().collect();
    let Played { rounds, .. } = read_text(text, None, |reading| read(reading, &names))?.0;
    let round =
        |round: &Groups| round.iter().map(|it| it.iter().sorted().join("")).sorted().join("|");
    Ok(rounds.iter().map(round).join(" "))
}

#[test]
fn rounds_read_the_same_however_they_are_laid_out() {
    let table = ["person round1 round2", "Ann 1 1", "Bob 1 2", "Cy 2 1", "Di 2 2"];
    let table = table.map(|line| line.split(' ').map(String::from).collect_vec());
    let typed = [
        "Ann Bob | Cy Di\nAnn Cy | Bob Di",
        "Our pairs\nWeek 1: ann, bob | CY, DI\n\nWeek 2: Cy Ann|Di Bob",
        "Round 1\nAnn Bob\nCy Di\n\nRound 2\nAnn Cy\nBob Di",
        "Table 1: Ann, Bob\nTable 2: Cy, Di\nTable 1: Ann, Cy\nTable 2: Bob, Di",
        "group1,group2\nAnn Bob,Cy Di\nAnn Cy,Bob Di",
        "Ann, Bob; Cy, Di\nAnn, Cy; Bob, Di",
        "Ann v Bob\nCy vs. Di\n\nAnn - Cy\nBob and Di\nAbsent: Ann, Di",
        "Round,Home,Away,Score\n1,Ann,Bob,2-0\n1,Cy,Di,1-1\n2,Ann,Cy,\n2,Bob,Di,",
        "Group 1,Group 2\nAnn,Cy\nBob,Di\n\nAnn,Bob\nCy,Di",
        "Week 1\nGroup 1\nAnn\nBob\nGroup 2\nCy\nDi\nWeek 2\nGroup 1\nAnn\nCy\nGroup 2\nBob\nDi",
        "Name,Gender,3 Sep,10 Sep,17 Sep\nAnn,f,1,1,sick\nBob,m,1,2,Sick\nCy,m,2,1,\nDi,f,2,2,",
        "Week 1,Week 2,Name\n1,1,Ann\n1,2,Bob\n2,1,Cy\n2,2,Di",
        "Ann,A,x\nBob,A,y\nCy,B,X\nDi,b,y",
        "Class 7\nNo;Name;Email;Week 1;Week 2;Week 3\n1;Ann;a;1;1;\n2;Bob;b;1.0;2;\n3;Cy;c;2;1;\n4;Di;d;2;2;",
        "{\"groups\":[[\"Ann\",\"Bob\"],[\"Cy\",\"Di\"]]}\n{\"groups\":[[\"Ann\",\"Cy\"],[\"Bob\",\"Di\"]]}",
    ];
    for text in FORMATS.iter().map(|format| format(&table)).chain(typed.map(String::from)) {
        assert_eq!(rounds(&text).expect(&text), "01|23 02|13", "{text}");
    }
    assert_eq!(rounds(r#"{"groups":[["Ann","Bob"],["Cy","Di"]]}"#).unwrap(), "01|23");
    assert_eq!(
        rounds("name,r1,r2\nAnn,bye,1\nBob,bye,absent\nEve,1,1\nCy,1,").unwrap(),
        "0|1|24 04"
    );
}

#[test]
fn a_layout_that_could_be_misread_is_refused() {
    for (text, cause) in [
        ("name,round1\nAnn,Bob\nBob,Ann", "names in their cells"),
        ("Red\tBlue\nAnn\tCy\nBob\tDi", "its rows or its columns"),
        ("name,round,group\nAnn,1,1\nBob,1,1\nAnn,2,1", "one line"),
    ] {
        assert!(rounds(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
