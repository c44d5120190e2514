//! Words, files and rules are read as the person meant them, or refused with each way to write them.

use crate::run::{lines, run, run_with_stdin};

#[test]
fn a_number_before_words_is_the_size_of_an_arrangement() {
    for (line, rows) in [
        ("arrange 2 a b c", 6),
        ("arrange 2 1-9", 72),
        ("arrange 2 --range 1-4", 12),
        ("arrange 1-2 a b c", 9),
        ("arrange 3 a b --repeat", 8),
        ("arrange 1 2 3 4", 24),
        ("arrange 2 3 J Q", 24),
        ("arrange 1-3 7-8", 120),
        ("arrange -k 3 2 a b c", 24),
        (r#"arrange '"10"' J Q"#, 6),
    ] {
        let outcome = run(line);
        assert!(outcome.lines().len() == rows && outcome.err.is_empty(), "{line}: {outcome:?}");
    }
}

#[test]
fn words_are_read_as_the_pane_reads_a_line() {
    assert_eq!(lines("choose 2 1-9").len(), 36);
    for (words, items) in [
        ("1-5 8 9", "1|2|3|4|5|8|9"),
        ("2-1", "2-1"),
        ("0-1 1-2", "0-1|1-2"),
        ("2023-2024", "2023-2024"),
        (r#"'"1-9"' x"#, "1-9|x"),
        ("a,b,c", "a|b|c"),
        ("New York, Rome", "New York|Rome"),
        ("'New York'", "New York"),
        ("'Doe, Jane' x=1 a,b ,", "Doe, Jane|x=1|a,b|,"),
        ("12,50 3,75", "12,50|3,75"),
    ] {
        assert_eq!(lines(&format!("choose 1 {words}")).join("|"), items);
    }
    assert_eq!(lines("choose 1 Ann: 30, Bob: 25 --keep sum=25"), ["Bob"]);
    assert_eq!(lines("cross os=linux, mac score=0-1,1-2 --limit 2"), ["linux 0-1", "linux 1-2"]);
}

#[test]
fn a_word_with_two_likely_meanings_is_refused() {
    for (line, cure) in [
        ("arrange 10 J Q K A", "-k 10"),
        ("arrange 1 a 2 b", "-k 1"),
        ("arrange all is well", "-k all"),
        ("arrange STARE", "--chars STARE"),
        ("choose 2 a --range 1-4", "leave one of them out"),
        ("choose 2 a b -0", "--null"),
        ("choose 2 1..9", "1-9"),
        ("choose 2 1 2 3 sum=3", "--keep"),
        ("split 2 a b c d", "--size 2"),
        ("cross linux mac", "os=linux,mac"),
        ("wheel 6 12 --match 3", "1-12"),
        ("wheel 2 7 07 8 --match 2", "same number"),
    ] {
        run(line).refuses(cure);
    }
}

#[test]
fn a_file_is_read_as_a_table_or_a_list() {
    for (file, items) in [
        ("invoice,amount\n1001,10\n1002,20\n1003,30\nTotal,60", "1001|1002|1003"),
        ("Name\tTown\nAnn\tOslo\nBo\tRome", "Ann|Bo"),
        ("id,name,town\n1,Ann,Oslo\n2,Bo,Rome\n3,Cy,Bern", "Ann|Bo|Cy"),
        ("Fruit;Colour\napple;red\npear;green", "apple|pear"),
        ("who,when\nAnn,2031-05-01\nBo,2031-05-02", "Ann|Bo"),
        ("name,age\nAnn,30\nBo,\nCy,4", "Ann|Bo|Cy"),
        ("name,fee\nAnn,$5\nBo,€6", "Ann|Bo"),
        ("Doe, Jane\nRoe, Rick\nPoe, Ed", "Doe, Jane|Roe, Rick|Poe, Ed"),
        ("Name\nDoe, Jane\nRoe, Rick", "Doe, Jane|Roe, Rick"),
        ("\"Smith, Ann\"\n\"Lee, Bo\"", "Smith, Ann|Lee, Bo"),
        ("\"Hello\" world\n5\" nail", "\"Hello\" world|5\" nail"),
        ("first\nsecond\nthird", "first|second|third"),
        ("Player 1\nPlayer 2", "Player 1|Player 2"),
        ("Betrag\n12,50\n3,00", "12,50|3,00"),
        ("Class 4b\n\nName\nAnn\nBo", "Ann|Bo"),
        ("# Exported today\nName\nAnn\nBo", "Ann|Bo"),
        ("address\nname\nphone", "address|name|phone"),
        ("ice cream", "ice cream"),
        ("Ann, Bo, Cy", "Ann|Bo|Cy"),
    ] {
        assert_eq!(run_with_stdin("choose 1 --from -", file).lines().join("|"), items, "{file}");
    }
    let unclear = "fruit,colour\napple,red";
    run_with_stdin("choose 1 --from -", unclear).refuses("may be a header or an item");
    for (column, items) in
        [("fruit", "apple"), ("1", "fruit|apple"), ("lines", "fruit,colour|apple,red")]
    {
        let line = format!("choose 1 --from - --item {column}");
        assert_eq!(run_with_stdin(&line, unclear).lines().join("|"), items);
    }
    assert_eq!(
        run_with_stdin("choose 1 --from - --item 2", "First,Last\nAnn,Lee").lines(),
        ["Lee"]
    );
}

#[test]
fn a_column_that_kombo_wrote_reads_back() {
    let list = r#"choose 1 'Smith, Ann' Bo 'say "hi"' =milk"#;
    for format in ["csv", "tsv"] {
        let written = run(&format!("{list} --format {format}")).out;
        assert_eq!(run_with_stdin("choose 1 --from -", written).lines(), lines(list));
    }
}

#[test]
fn a_sum_is_of_the_column_of_amounts() {
    let line = "choose all --from - --item invoice --keep sum=30";
    for bills in [
        "invoice,amount\n10,25\n20,5\n30,7",
        "invoice,days,due\n10,1,25.00\n20,2,5.00\n30,27,7.00",
        "invoice,amount\n10,25 EUR\n20,5 EUR",
        "year,invoice,paid\n2030,10,25\n2030,20,5\n2031,30,7",
    ] {
        assert_eq!(run_with_stdin(line, bills).lines(), ["10 20"], "{bills}");
    }
    run_with_stdin(line, "invoice,net,gross\n10,25,30\n20,5,6").refuses(r#"2 "net", 3 "gross""#);
    for (bills, cause) in [
        ("invoice,amount\n10,25 each\n20,5 each", "is not a value"),
        ("invoice,customer\n10,Acme\n20,Birch", "serial numbers"),
        ("invoice,amount,currency\n10,25,USD\n20,5,EUR", "in USD and in EUR"),
    ] {
        run_with_stdin(line, bills).refuses(cause);
    }
    // The total is out of date, and the customer's name would not tell the invoices apart.
    let bills = "Customer,Invoice,Net,Gross\nAcme,A1,20,25\nAcme,A2,4,5\nAcme,A3,4,5\n,Total,25,30";
    let named = run_with_stdin("choose all --from - --value Gross --keep sum=30", bills);
    assert_eq!(named.lines(), ["A1 A2", "A1 A3"]);
    let own = run_with_stdin(
        "choose 2 --from - --item amount --keep sum=30",
        "no,amount\n10,25\n20,5\n7,7",
    );
    assert_eq!(own.lines(), ["25 5"]);
}

#[test]
fn currencies_are_never_added_together() {
    for line in [
        "choose 2 '$100' €50 --keep sum=150",
        "choose 2 a b --values '$100,€50'",
        "choose 2 a: '$100,' b: €50",
        "choose 1 '$100' '$50' --keep sum=€50",
        "choose 2 --from - --keep sum=150",
        "choose 2 --from - --item 1 --value 2",
    ] {
        run_with_stdin(line, "a,$100\nb,€50").refuses("in $ and in €");
    }
    assert_eq!(lines("choose 2 '$100' €50"), ["$100 €50"]);
}

#[test]
fn a_comma_in_a_sum_is_read_as_the_items_write_theirs() {
    for (items, sum, rows) in [
        ("1,000 1,500 2 500", "2,500", "1,000 1,500"),
        ("1,000 1,500 2 500", "2, 500", "2|500"),
        ("1,000 1,500 2 500", "2,400-2,500", "1,000 1,500"),
        ("12,50 72,90 85 40", "85,40", "12,50 72,90"),
        ("12,50 72,90 85 40", "85.40", "12,50 72,90"),
        ("1.250,00 1.250,50", "1.250", "1.250,00"),
        // No row adds up to 2, and none to 100,200.
        ("1000 1500 700", "2,500", "1000 1500"),
        ("100 200 700", "100,200", "100|200"),
        ("1 2 2000", "2,000", "2000"),
    ] {
        assert_eq!(
            lines(&format!("choose all {items} --keep 'sum={sum}'")).join("|"),
            rows,
            "{sum}"
        );
    }
    run("choose all 2 500 1000 1500 --keep sum=2,500").refuses(r#"2500 for the one, or "2, 500""#);
    run("choose all 12.50 72.90 --keep sum=85,40").refuses(r#"85.40 for the one, or "85, 40""#);
    run("choose all 12,50 72,90 --keep sum=12,50,72,90").refuses("a comma and a space");
}

#[test]
fn values_that_several_lists_have_are_named_with_their_lists() {
    let matrix = "cross tls=on,off cache=on,off";
    let refused = run(&format!("{matrix} --drop has=on,off"));
    for (rule, rows) in
        [("has=tls=on,cache=off", "on off"), ("has=any=on,any=off", "on off|off on")]
    {
        refused.refuses(rule);
        assert_eq!(lines(&format!("{matrix} --keep {rule}")).join("|"), rows);
    }
    assert_eq!(lines(&format!("{matrix} --drop has=on")), ["off off"]);
}
