//! The constraints of a model for Microsoft's PICT, rewritten as rules. For example,
//! `IF [os] = "mac" THEN [ram] > 4;` becomes `not at=os:mac or at=ram:8,16`.

use std::cmp::Ordering;

use itertools::Itertools;

use super::listing::Listing;
use super::typed::as_typed;
use crate::error::{Result, bail, fault};
use crate::io::format::with_quotes;
use crate::io::show::{first_few, quoted};

/// These keep a rule within what the language of rules can read.
const DEEPEST: usize = 15;
const MOST_TERMS: usize = 1000;
const MOST_CONSTRAINTS: usize = 10_000;

/// Whether a line ends a model's parameters.
pub(super) fn starts_a_constraint(line: &str) -> bool {
    let before = line.split_once('[').filter(|(_, after)| after.contains(']'));
    let is_a_start = |word: &str| ["", "if", "not"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let has_no_values =
        |(_, after): (&str, &str)| !after.ends_with(']') || after.contains(['=', '<', '>']);
    line.starts_with('{')
        || line.eq_ignore_ascii_case("if")
        || (line.to_lowercase().starts_with("if ") && line.ends_with(';'))
        || before.is_some_and(|it| {
            it.0.split([' ', '\t', '(']).all(is_a_start) && (has_no_values(it) || !it.0.is_empty())
        })
}

/// The name of the feature that a value of a model uses, if kombo lacks it, and what to do instead.
pub(super) fn unsupported(value: &str) -> Option<(&'static str, &'static str)> {
    let weight = value.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match () {
        () if value.starts_with('"') => None,
        () if value.starts_with('~') => {
            Some(("a negative value", "test such values in a model of their own"))
        }
        () if value.contains('|') => Some(("an alias", "keep one of its names")),
        () if weight.is_some_and(|it| it.1.trim().parse::<u32>().is_ok()) => {
            Some(("a weight", "remove it"))
        }
        () => None,
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    /// What stood between square brackets.
    Name(String),
    Text(String),
    /// A keyword, a number or a sign.
    Bare(&'a str),
}

fn tokens<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<(usize, Token<'a>)>> {
    let mut tokens = Vec::new();
    for (line, mut rest) in lines {
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let (token, len) = match first {
                '[' | '"' => {
                    let close = if first == '[' { ']' } else { '"' };
                    let unclosed = || fault!("line {line}: a {first} is not closed: add a {close}");
                    let (inside, len) = until(close, &rest[1..]).ok_or_else(unclosed)?;
                    (if first == '[' { Token::Name(inside) } else { Token::Text(inside) }, len + 1)
                }
                _ => {
                    let is_a_sign = |c: char| c.is_whitespace() || "[]\"(){},;<>=#".contains(c);
                    let pair = ["<>", "<=", ">="].iter().any(|sign| rest.starts_with(sign));
                    let len =
                        if pair { 2 } else { rest.find(is_a_sign).unwrap_or(rest.len()).max(1) };
                    (Token::Bare(&rest[..len]), len)
                }
            };
            tokens.push((line, token));
            rest = rest[len..].trim_start();
        }
    }
    Ok(tokens)
}

/// The text before `close`, and the bytes up to and with it. A backslash may stand before `close`, or
/// before another backslash.
fn until(close: char, text: &str) -> Option<(String, usize)> {
    let (mut inside, mut chars) = (String::new(), text.char_indices().peekable());
    loop {
        match chars.next()? {
            (at, c) if c == close => return Some((inside, at + 1)),
            (_, '\\') => inside
                .push(chars.next_if(|it| [close, '\\'].contains(&it.1)).map_or('\\', |it| it.1)),
            (_, c) => inside.push(c),
        }
    }
}

/// A parameter is numeric if all its values are numbers. Text is compared in any case.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
enum Value {
    Number(f64),
    Text(String),
}

fn number(text: &str) -> Option<Value> {
    text.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Number)
}

struct Parameter<'a> {
    name: &'a str,
    names: Vec<&'a str>,
    values: Vec<Value>,
}

impl Parameter<'_> {
    /// The rule that it has one of the values that pass.
    fn among(&self, passes: impl Fn(&Value) -> bool) -> String {
        let written = |name: &str| match name.contains(['(', ')'])
            || name.parse::<u64>().is_ok() && name == self.name
        {
            true => with_quotes(name),
            false => as_typed(name).into_owned(),
        };
        let some = self
            .names
            .iter()
            .zip(&self.values)
            .filter(|it| passes(it.1))
            .map(|it| *it.0)
            .collect_vec();
        let (not, names) = if some.is_empty() { ("not ", &self.names) } else { ("", &some) };
        format!(
            "{not}at={}:{}",
            written(self.name),
            names.iter().unique().map(|it| written(it)).join(",")
        )
    }

    fn refuse_unlike(&self, other: &Value) -> Result<()> {
        match (&self.values[0], other) {
            (Value::Number(_), Value::Text(_)) => {
                bail!(
                    "{} has only numbers, so it cannot be compared with text: use a number, with no quotes",
                    quoted(self.name)
                )
            }
            (Value::Text(_), Value::Number(_)) => {
                bail!(
                    "{} has text, so it cannot be compared with a number: put quotes around the value",
                    quoted(self.name)
                )
            }
            _ => Ok(()),
        }
    }
}

/// Whether `text` fits a pattern in which `*` is any run of characters, and `?` is one.
fn is_like(text: &str, pattern: &str) -> bool {
    let text = text.chars().collect_vec();
    // For each start of the text, whether the pattern so far fits it.
    let mut fits = (0..=text.len()).map(|len| len == 0).collect_vec();
    for sign in pattern.chars() {
        let before = fits.clone();
        fits[0] &= sign == '*';
        for (at, &c) in text.iter().enumerate() {
            fits[at + 1] = if sign == '*' {
                fits[at] || before[at + 1]
            } else {
                before[at] && [c, '?'].contains(&sign)
            };
        }
    }
    fits[text.len()]
}

struct Parser<'a> {
    tokens: Vec<(usize, Token<'a>)>,
    at: usize,
    parameters: Vec<Parameter<'a>>,
    depth: usize,
    notes: Vec<String>,
}

impl<'a> Parser<'a> {
    fn line(&self) -> usize {
        self.tokens[self.at.min(self.tokens.len() - 1)].0
    }

    fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.at).map(|token| &token.1)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next =
            matches!(self.peek(), Some(Token::Bare(next)) if next.eq_ignore_ascii_case(word));
        self.at += usize::from(is_next);
        is_next
    }

    fn lacks<T>(&self, wanted: &str) -> Result<T> {
        let word: &str = match self.peek() {
            Some(Token::Bare(word))
                if word.to_lowercase().starts_with("is")
                    && self.tokens.get(self.at + 1).is_some_and(|it| it.1 == Token::Bare("(")) =>
            {
                bail!(
                    "the function {word} is for negative values, which kombo does not have: remove it"
                )
            }
            Some(Token::Bare(word)) => word,
            Some(Token::Name(word) | Token::Text(word)) => word,
            None => bail!("the last constraint is unfinished: it needs {wanted}"),
        };
        bail!("it has {} where it needs {wanted}", quoted(word))
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.take(word) { Ok(()) } else { self.lacks(&quoted(word)) }
    }

    fn constraint(&mut self) -> Result<String> {
        let rule = if self.peek() == Some(&Token::Bare("{")) {
            bail!(
                "this is a sub-model, which kombo does not have: remove it, and cover all the lists at its strength"
            );
        } else if self.take("IF") {
            let condition = self.any()?;
            self.expect("THEN")?;
            let then = format!("not ({condition}) or {}", self.any()?);
            if self.take("ELSE") {
                format!("({then}) and ({condition} or {})", self.any()?)
            } else {
                then
            }
        } else {
            self.any()?
        };
        if rule.matches("at=").count() > MOST_TERMS {
            bail!(
                "a constraint has a limit of 1,000 terms, where two parameters that are compared take two for each value: divide it"
            );
        }
        self.expect(";").map(|()| rule)
    }

    /// As in the language of rules, `NOT` binds tightest, and then `AND`.
    fn any(&mut self) -> Result<String> {
        let mut rule = self.one()?;
        while let Some(join) = ["and", "or"].into_iter().find(|join| self.take(join)) {
            rule += &format!(" {join} {}", self.one()?);
        }
        Ok(rule)
    }

    fn one(&mut self) -> Result<String> {
        if self.depth == DEEPEST {
            bail!(
                "a constraint has a limit of {DEEPEST} brackets and NOTs inside each other: divide it"
            );
        }
        self.depth += 1;
        let rule = match () {
            () if self.take("NOT") => format!("not {}", self.one()?),
            () if self.take("(") => {
                format!("({})", self.any().and_then(|it| self.expect(")").map(|()| it))?)
            }
            () => self.term()?,
        };
        self.depth -= 1;
        Ok(rule)
    }

    fn parameter(&mut self) -> Result<usize> {
        let Some(Token::Name(name)) = self.peek() else {
            return self.lacks("a parameter such as [OS]");
        };
        let (all, wanted) = (&self.parameters, name.trim().to_lowercase());
        let Some(found) = all.iter().position(|it| it.name.to_lowercase() == wanted) else {
            let known = first_few(all.iter().map(|it| quoted(it.name)), all.len());
            bail!("there is no parameter {}: they are {known}", quoted(name));
        };
        let Parameter { name, names, values } = &all[found];
        // As a version 3.10 comes after 3.9, but as a number it is 3.1.
        let decimals = || names.iter().filter_map(|it| Some(it.split_once('.')?.1));
        if matches!(values[0], Value::Number(_))
            && decimals().any(|it| it.len() == 1)
            && decimals().any(|it| it.len() == 2 && it.starts_with('1'))
        {
            self.notes.push(format!(
                "{} is compared as numbers, so that 3.10 is 3.1: if it has versions, write them like v3.10, and name them after IN",
                quoted(name)
            ));
        }
        self.at += 1;
        Ok(found)
    }

    /// A value to compare a parameter with. One that `must_exist` and does not is likely a slip.
    fn value(&mut self, of: usize, must_exist: bool) -> Result<Value> {
        let (value, written) = match self.peek() {
            Some(Token::Text(text)) => (Value::Text(text.to_lowercase()), text.as_str()),
            Some(Token::Bare(word)) if let Some(number) = number(word) => (number, *word),
            _ => return self.lacks("a number, or text in straight quotes"),
        };
        let parameter = &self.parameters[of];
        parameter.refuse_unlike(&value)?;
        if must_exist && !parameter.values.contains(&value) {
            let note = format!(
                "line {}: {} has no value {}",
                self.line(),
                quoted(parameter.name),
                quoted(written)
            );
            self.notes.push(note);
        }
        self.at += 1;
        Ok(value)
    }

    fn term(&mut self) -> Result<String> {
        let left = self.parameter()?;
        let wanted = !self.take("NOT");
        if self.take("IN") {
            self.expect("{")?;
            let mut values = vec![self.value(left, true)?];
            while self.take(",") {
                values.push(self.value(left, true)?);
            }
            self.expect("}")?;
            return Ok(self.parameters[left].among(|value| values.contains(value) == wanted));
        } else if self.take("LIKE") {
            let Value::Text(pattern) = self.value(left, false)? else {
                bail!("LIKE is for text: compare numbers with < or >")
            };
            let fits =
                |value: &Value| matches!(value, Value::Text(text) if is_like(text, &pattern));
            return Ok(self.parameters[left].among(|value| fits(value) == wanted));
        }
        let Some(sign) =
            ["=", "<>", "<", "<=", ">", ">="].into_iter().find(|sign| wanted && self.take(sign))
        else {
            return self.lacks("one of = <> < <= > >= IN LIKE");
        };
        let holds = |a: &Value, b: &Value| match a.partial_cmp(b) {
            Some(Ordering::Less) => sign.contains('<'),
            Some(Ordering::Greater) => sign.contains('>'),
            _ => sign.contains('='),
        };
        if !matches!(self.peek(), Some(Token::Name(_))) {
            let other = self.value(left, ["=", "<>"].contains(&sign))?;
            return Ok(self.parameters[left].among(|value| holds(value, &other)));
        }
        let right = self.parameter()?;
        let (left, right) = (&self.parameters[left], &self.parameters[right]);
        left.refuse_unlike(&right.values[0])?;
        let case = |a: &Value| {
            format!("{} and {}", left.among(|it| it == a), right.among(|b| holds(a, b)))
        };
        Ok(format!("({})", left.values.iter().take(MOST_TERMS).map(case).join(" or ")))
    }
}

/// The rules that the lines after a model's parameters give, and notes on likely slips.
pub(super) fn rules<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    listing: &'a Listing,
) -> Result<(Vec<String>, Vec<String>)> {
    let mut all = listing.names.iter();
    let parameter = |(name, len): &'a (String, usize)| {
        let names = all.by_ref().take(*len).collect_vec();
        let texts = || names.iter().map(|it| Value::Text(it.to_lowercase())).collect();
        let values = names.iter().map(|it| number(it)).collect::<Option<_>>().unwrap_or_else(texts);
        (*len > 0).then_some(Parameter { name, names, values })
    };
    let parameters = listing.lists.iter().filter_map(parameter).collect();
    let unnamed =
        listing.names.iter().filter(|it| it.starts_with('<') && it.ends_with('>')).unique();
    let notes =
        unnamed.take(3).map(|it| format!("{} names no earlier list, so it is a value", quoted(it)));
    let mut parser =
        Parser { tokens: tokens(lines)?, at: 0, parameters, depth: 0, notes: notes.collect() };
    let mut rules = Vec::new();
    while parser.peek().is_some() {
        if rules.len() == MOST_CONSTRAINTS {
            bail!("a model has a limit of 10,000 constraints: join some");
        }
        rules.push(parser.constraint().map_err(|error| error.on_line(parser.line()))?);
    }
    Ok((rules, parser.notes.into_iter().unique().collect()))
}
