//! The best rows first, teams and Secret Santa.

use itertools::Itertools;

use crate::run::{lines, run, run_with_stdin};

const AMOUNTS: &str = "1250.00 980.50 310.25 670.25 415.80 2204.10 88.99 1543.75";
const COUPLES: &str = "name,family\na,A\nb,A\nc,B\nd,B\ne,C\nf,C\ng,D\nh,D";

#[test]
fn the_nearest_sums_come_first_with_their_differences() {
    let rows = lines(&format!("choose all {AMOUNTS} --near 3000 --format csv"));
    assert!(rows[0].ends_with(",sum,difference"));
    let cents = |text: &str| text.replace('.', "").parse::<i64>().unwrap();
    let sums = AMOUNTS.split(' ').map(cents).powerset().map(|set| set.iter().sum::<i64>());
    let expected = sums.sorted_by_key(|sum| (sum - 300_000).abs()).map(|sum| sum - 300_000);
    let differences = rows[1..].iter().map(|row| cents(row.rsplit(',').next().unwrap()));
    assert_eq!(differences.collect_vec(), expected.collect_vec());
    assert!(rows[1].ends_with(",2989.74,-10.26"));
}

#[test]
fn an_exact_sum_with_no_row_names_the_nearest() {
    let outcome = run(&format!("choose all {AMOUNTS} --keep sum=3000"));
    assert!(outcome.out.is_empty() && outcome.err.contains("the nearest is 2989.74"));
}

#[test]
fn the_flags_of_every_list_work_on_a_sorted_one() {
    let sorted = |flags| lines(&format!("choose 2 5 1 9 3 --sort sum {flags}"));
    assert_eq!(sorted("--skip 1 --limit 2"), ["5 1\t6", "5 3\t8"]);
    assert_eq!(sorted("--reverse --limit 1"), ["5 9\t14"]);
    assert_eq!(sorted("--count"), ["6"]);
    assert_eq!(sorted("--sample 6"), sorted(""));
}

#[test]
fn teams_are_even_and_the_fairest_come_first() {
    let teams = "split --range 1-12 --values 91,85,78,74,69,66,60,57,52,48,41,34 --teams 4";
    let rows = lines(&format!("{teams} --sort spread --limit 1"));
    assert!(rows[0].ends_with("\t189 | 188 | 190 | 188\t2"), "{rows:?}");
    // Seven people make a three and two pairs in 7! / (3! 2! 2! 2!) ways.
    assert_eq!(lines("split 1-7 --teams 3 --count"), ["105"]);
    assert_eq!(lines("split red red blue blue green gold --size 2 --count"), ["6"]);
    run("split 1-3 --teams 4").refuses("ask for fewer");
}

#[test]
fn a_rule_in_a_split_is_asked_of_every_group() {
    let squad = "name,position\na,GK\nb,GK\nc,DF\nd,DF";
    for rule in ["count=1..:position=GK", "apart=position=GK", "apart=a,b"] {
        let rows = run_with_stdin(&format!("split --from - --teams 2 --keep {rule}"), squad);
        assert_eq!(rows.lines(), ["a c | b d", "a d | b c"], "{rule}");
    }
}

/// The first count is in OEIS A000316.
#[test]
fn nobody_draws_their_own_family() {
    let santa = |flags| {
        run_with_stdin(&format!("arrange --from - --keep fixed=0:family {flags}"), COUPLES).lines()
    };
    assert_eq!(santa("--count"), ["4752"]);
    assert_eq!(santa("--keep cycle=3.. --count"), ["2652"]);
    assert_eq!(santa("--places --limit 1")[..3], ["a → c", "b → d", "c → a"]);
    assert_eq!(santa("--places --limit 1 --format csv"), ["a,b,c,d,e,f,g,h", "c,d,a,b,g,h,e,f"]);
}

#[test]
fn a_column_that_names_people_bars_them() {
    let people = "name,last\nAnn,Bob\nBob,Cy\nCy,ann\nDi,";
    let rows = |rules: &str| {
        run_with_stdin(&format!("arrange --from - --item name {rules}"), people).lines()
    };
    let by_hand = rows("--keep fixed=0 --drop at=Ann:Bob --drop at=Bob:Cy --drop at=Cy:Ann");
    assert_eq!((rows("--keep fixed=0:last"), by_hand.len()), (by_hand, 3));
    assert_eq!(rows("--keep fixed=0:last --places --sep , --limit 1")[0], "Ann,Cy");
    let misspelt = people.replace("Bob,Cy", "Bob,Sy");
    run_with_stdin("arrange --from - --item name --keep fixed=0:last", misspelt).refuses("\"Sy\"");
}

#[test]
fn a_family_is_the_same_however_it_is_typed() {
    let typed = COUPLES.replace("a,A", "a,Ａ").replace("c,B", "c,b.");
    assert_eq!(
        run_with_stdin("arrange --from - --keep fixed=0:family --count", typed).lines(),
        ["4752"]
    );
}

#[test]
fn two_people_of_one_name_are_not_given_places() {
    let people = "name,family\nSam,A\nSam,B\nAnn,C";
    run_with_stdin("arrange --from - --keep fixed=0:family --places", people).refuses("rename one");
}

#[test]
fn a_family_of_half_the_people_has_a_draw_and_a_larger_one_has_none() {
    let draw = |size: usize| {
        let rows = (0..24).map(|at| format!("P{at},F{}", if at < size { 0 } else { at / 3 }));
        let args = "arrange --from - --keep fixed=0:family --keep cycle=3..";
        let flags = if size == 12 { "--sample 1 --places" } else { "--count" };
        run_with_stdin(&format!("{args} {flags}"), format!("name,family\n{}", { rows }.join("\n")))
    };
    assert_eq!(draw(12).lines().len(), 24);
    assert_eq!(draw(13).lines(), ["0"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far_and_says_that_it_is_not_proved() {
    use crate::pty::{Terminal, command};

    // With values this long, no split of so many is even, and none can be proved the fairest.
    let values = (1..=60u64).map(|item| item.pow(7) * 7919 % 1_000_000_000_039).join(",");
    let args = format!("split 1-60 --values {values} --teams 5 --sort spread");
    let mut terminal = Terminal::start(command(env!("CARGO_BIN_EXE_kombo"), &args));
    terminal.resize(2000, 24).sees("the best so far has").send("\x03");
    assert_ne!(terminal.sees("best so far, not proved").status(), 0);
}
