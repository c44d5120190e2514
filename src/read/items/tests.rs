use super::*;
use crate::read::tests::read_text;

fn read(text: &str, named: [&str; 2], value_use: ValueUse) -> Result<(Listing, String)> {
    let [item, value] = named.map(|name| Some(name.to_owned()).filter(|name| !name.is_empty()));
    let columns = TableColumns { item, value };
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
