use super::*;
use crate::read::tests::read_text;

fn read(text: &str, named: [&str; 2], value_use: ValueUse) -> Result<(Listing, String)> {
    let [item, value] = named.map(|name| Some(name.to_owned()).filter(|name| !name.is_empty()));
    let columns = TableColumns { item, value, copies: None };
    read_text(text, None, |reading| columns.read(reading, value_use))
}

#[track_caller]
fn names(text: &str) -> String {
    read(text, ["", ""], ValueUse::Unused).expect(text).0.names.iter().join("|")
}

#[track_caller]
fn amounts(text: &str, named: [&str; 2]) -> String {
    let Listing { names, values, .. } = read(text, named, ValueUse::Summed).expect(text).0;
    names
        .iter()
        .zip(values.expect(text))
        .map(|(name, it)| format!("{name} {}", it.normalize()))
        .join("|")
}

#[test]
fn what_stands_around_a_list_is_no_item() {
    for text in [
        "Name\nAnn\nBob\nCy",
        "\"Ann\",\n\"Bob\",\n\"Cy\"",
        "'Ann',\n'Bob',\n'Cy',",
        "Students\n1) Ann\n2) Bob\n3) Cy",
        "• Ann\n• Bob\n• Cy",
        "Guests:\nAnn\nBob\nCy",
        "Guests\n------\nAnn\nBob\nCy",
        "Our list of party guests\n\nAnn\nBob\nCy\n\nTotal: 3 guests",
        "Class 5B\n\nAnn\nBob\nCy",
        "Girls:\nAnn\n\nBoys:\nBob\nCy",
        "Name,Town\nAnn,Oslo\nBob,Rome\nCy,Bern\n\nTeacher:,Mrs Fox",
        "Ann; Bob; Cy",
        "Ann,,\nBob,,\nCy,,",
        ",Ann\n,Bob\n,Cy",
        "Ann, Bob, Cy",
        "1,Ann\n2,Bob\n3,Cy",
        "Class 4b,,\n,,\nName,Age,Town\nAnn,9,Oslo\nBob,8,Rome\nCy,9,Bern\n,,\nPrinted 2031-01-02,,",
        "NAME;TEAM\nAnn;red\nBob;blue\nCy;red",
        "Name   Age\nAnn    30\nBob    25\nCy     41",
        "First name,Last name\nAnn,Lee\nBob,Ray\nCy,Fox",
        "Name,Weight\n,kg\nAnn,3\nBob,4\nName,Weight\nCy,5\nAverage,4",
        "Name,Age\nAnn,3\nBob,#N/A\nCy,5",
    ] {
        assert_eq!(names(text), "Ann|Bob|Cy", "{text}");
    }
    assert_eq!(names("Boys:\nBob\nCy\nEd\n\nGirls:\nAnn\nDi"), "Bob|Cy|Ed|Ann|Di");
    assert_eq!(names("1) Ann\n2) Bob\n3) Cy\n4 Di"), "Ann|Bob|Cy|4 Di");
    assert_eq!(names("Student ID,Last Name,First Name\n17,Lee,Ann\n42,Ray,Bo"), "Ann Lee|Bo Ray");
    assert_eq!(names("First name,Last name\nAnn,Lee\nAnn,Ray"), "Ann Lee|Ann Ray");
}

#[test]
fn other_lines_are_items_as_they_stand() {
    for text in [
        "Doe, Jane\nRoe, Bob\nFox, Cy",
        "first\nsecond\nthird",
        "Week 1: Sets\nWeek 2: Maps\nWeek 3: Logic",
        "Shell\nBP\nTotal",
        "Player 1\nPlayer 2\nPlayer 3",
        "C:\nD:\nE:",
        "x\n1\n2\n3",
        "#red\n#green\n#blue",
        "12,50\n3,75\n8,00",
        "+\n-\n*\n/",
        "Gone with the Wind\n\nDune\nEmma\n\nIt",
    ] {
        assert_eq!(names(text), text.lines().filter(|line| !line.is_empty()).join("|"));
    }
}

#[test]
fn a_statement_gives_its_amounts_and_no_totals() {
    for text in [
        "A;1.250,25\nB;-99",
        "Invoice,Amount\nA,1'250.25\nB,99.00-",
        "Invoice\tAmount\nA\tEUR 1,250.25 CR\nB\tEUR 99 DR",
        "Account,12345\nPeriod,May\n\nInvoice,Amount\nA,1250.25\nB,(99)\nTotal,1151.25\n\nPrinted by Ann",
        "A 1250.25\nB -99.00",
        "A 1 250,25\nB -99,-",
        "Open invoices March 2026\nA 1250.25\nB -99.00",
        "Open invoices\nA - 1250.25\nB - -99.00",
        "Name,Amount,Dr/Cr\nA,1250.25,CR\nB,99.00,DR",
        "Name;Betrag;S/H\nA;1250,25;H\nB;99,00;S",
        "A: 1250.25\nB: -99\nTotal (2 items): 1151.25",
    ] {
        assert_eq!(amounts(text, ["", ""]), "A 1250.25|B -99", "{text}");
    }
    assert_eq!(amounts("Room 101,25\nRoom 102,30", ["", ""]), "Room 101 25|Room 102 30");
    assert_eq!(amounts("Name,Score,Grade\nA,3,C\nB,2,D", ["", ""]), "A 3|B 2");
    let late =
        read("A: $1.50\nB: $2.50 (late)\nC: $3.50", ["", ""], ValueUse::Summed).err().unwrap();
    assert!(
        late.to_string().starts_with("\"B: $2.50 (late)\" does not end in an amount"),
        "{late}"
    );
    let sides = "Date,Text,Debit,Credit,Balance\n1/1/31,Opening balance,,,50\n2/1/31,A,12.5,-,37.5\n\
        3/1/31,Pay,-,10,47.5\n4/1/31,B,9,,38.5\n,Closing balance,,,38.5";
    assert_eq!(amounts(sides, ["Text", "Debit"]), "A 12.5|B 9");
    assert_eq!(amounts(sides, ["Text", "credit"]), "Pay 10");
    let zeros = "Text,,Summary\nTotal debits,,12.5\n\nDate,Text,Debit,Credit\n2/1/31,A,12.5,0.00\n3/1/31,Pay,0.00,10";
    assert_eq!(amounts(zeros, ["Text", "Debit"]), "A 12.5");
    assert_eq!(amounts("Name,Won,Lost\nA,3,0\nB,0,2", ["Name", "Won"]), "A 3|B 0");
}

#[test]
fn a_name_that_only_begins_like_a_total_is_an_item() {
    for name in ["Total Energies", "Total Wine & More", "Summit Ltd", "Balance Bikes"] {
        let text = format!("Shell,100\nBP,50\n{name},150");
        assert_eq!(amounts(&text, ["", ""]), format!("Shell 100|BP 50|{name} 150"));
    }
}

#[test]
fn a_failed_formula_in_a_column_that_is_used_is_named() {
    for (text, place) in [
        ("Name,Age\nAnn,3\n#N/A,4\nCy,5", "line 3, column 1 \"Name\", has the error #N/A"),
        ("Name,Age\nAnn,3\nBob,4\nCy,#DIV/0!", "line 4, column 2 \"Age\", has the error #DIV/0!"),
        ("Ann\n#REF!\nCy", "line 2, column 1, has the error #REF!"),
    ] {
        let error = read(text, ["", ""], ValueUse::Summed).err().expect(text).to_string();
        assert!(error.starts_with(place), "{error}");
    }
}

/// Each item with its copies, or with `-` if the items have none.
#[track_caller]
fn deck(text: &str) -> String {
    let Listing { names, copies, .. } = read(text, ["", ""], ValueUse::Shown).expect(text).0;
    let copies = |at: usize| copies.get(at).map_or("-".to_owned(), usize::to_string);
    names.iter().enumerate().map(|(at, name)| format!("{} {name}", copies(at))).join("|")
}

#[test]
fn a_deck_is_read_however_its_site_writes_it() {
    for text in [
        "4 Imp\n2 Flare, Unbound\n34 Red Peak",
        "4x Imp\n2X Flare, Unbound\n34 x Red Peak",
        "Imp x4\nFlare, Unbound x2\nRed Peak x34",
        "About\nName Burn\n\nDeck\n4 Imp (AB1) 7\n2 Flare, Unbound (AB1) 8a\n34 Red Peak (AB2) 171 *F*",
        "Commander\n1 Kiln Queen\n\nDeck\n4 Imp\n2 Flare, Unbound\n34 Red Peak\n\nSideboard\n3 Ward",
        "4x Imp (ab1) 7 [Creature]\n2x Flare, Unbound [AB1]\n34x Red Peak (ab2) 171",
        "My burn deck\n\nCreatures (4)\n4 Imp\n// Spells\n2 Flare, Unbound\n\nLands:\n34 Red Peak",
        "Pokémon: 4\n4 Imp SVI 86\n\nTrainer: 2\n2 Flare, Unbound PAL 185\n\nEnergy: 34\n34 Red Peak SVE 2\n\nTotal Cards: 40",
        "4 Creatures\n4 Imp\n2 Spells\n2 Flare, Unbound\n34 Lands\n34 Red Peak\n\n3 Sideboard\n3 Ward",
        "4 Imp\n2 Flare, Unbound\n34 Red Peak\nSB: 3 Ward",
        "4 Imp\r\n2 Flare, Unbound\r\n34 Red Peak\r\n\r\n3 Ward\r\n2 Bell\r\n",
        "4 Imp\n2 Flare, Unbound\n34 Red Peak\n\nSIDEBOARD:\nCreatures\n3 Ward",
        "Qty;Card;Cost\n4;Imp;1\n2;Flare, Unbound;2\n0;Ward;3\n34;Red Peak;0",
        "name;copies;cost;power\nImp;4.0;1.0;2.0\nFlare, Unbound;2.0;2.0;0.0\nRed Peak;34.0;0.0;0.0",
        "Count;Name;Edition;Price\n4;Imp;ab1;0.25\n2;Flare, Unbound;ab1;$3.10\n34;Red Peak;ab2;0.05",
        "# Deck\n4 Imp\n# 2 Ward\n2 Flare, Unbound\n34 Red Peak\n# Sideboard\n3 Ward",
        "### Burn\n# Class: Mage\n#\n# 4x (1) Imp\n# 2x (2) Flare, Unbound\n# 34x (0) Red Peak\n#\nAAEBAf0EAAAAAAAAAAAAAAAAAAAAAAAAAAAA=\n#",
        "1x Queen (ab1) 1 [Commander{top}]\n4x Imp (ab1) 7 [Tokens,Burn]\n2x Flare, Unbound (ab1) 8\n1x Ward (ab1) 9 [Maybeboard{noDeck},Draw]\n34x Red Peak (ab2) 171 [Land]",
        "Count;Name;Board\n4;Imp;main\n3;Ward;side\n2;Flare, Unbound;main\n34;Red Peak;Mainboard",
        "name\tCOUNT\nImp\t4\nFlare, Unbound\t2\nRed Peak\t34",
    ] {
        assert_eq!(deck(text), "4 Imp|2 Flare, Unbound|34 Red Peak", "{text}");
    }
    assert_eq!(deck("4 Combo\n24 Lands\n32 Other"), "4 Combo|24 Lands|32 Other");
    assert_eq!(deck("#by me\n#main\n101\n101\n202\n#extra\n303\n!side\n101"), "1 101|1 101|1 202");
    assert_eq!(deck("seats,qty,section\nA,4,Side\nB,2,Front"), "4 A|2 B");
    let unnumbered = read("4 Imp\n4 Hound\nRing\n20 Peak", ["", ""], ValueUse::Shown);
    assert!(unnumbered.is_err_and(|error| error.to_string().contains("line 3")));
}

#[test]
fn other_numbers_before_names_are_no_copies() {
    for text in [
        "1 Ann\n2 Bob\n3 Cy",
        "1 Ann\n2 Bob",
        "11 Ann\n12 Bob\n13 Cy\n14 Di",
        "5 kg\n10 kg\n10 lb\n20 kg",
        "7 of hearts\n7 of spades\n2 of clubs",
        "3 March\n17 April\n3 May",
        "12 Main Street\n4 Oak Road",
        "1984 Orwell\n2001 Clarke",
        "invoice,qty,amount\nA-1,4,120\nA-2,2,80",
        "item,count,price\nTea,4,1.20\nJam,2,3.00",
        "item,qty,cost\nDesk,4,120\nLamp,2,35",
    ] {
        assert!(deck(text).split('|').all(|item| item.starts_with('-')), "{text}");
    }
}
