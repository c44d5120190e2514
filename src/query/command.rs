//! A command line, quoted so that a shell runs exactly it.

use std::fmt;

use itertools::Itertools;

use crate::io::show::is_control;

#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    words: Vec<String>,
    operands: Vec<String>,
    flags: Vec<String>,
    /// Lines that are piped into it.
    input: Vec<String>,
}

impl Command {
    /// `words` follow `kombo`.
    pub(crate) fn new(words: &[&dyn ToString]) -> Self {
        Self { words: words.iter().map(|word| word.to_string()).collect(), ..Self::default() }
    }

    pub(crate) fn operands(mut self, operands: impl IntoIterator<Item = impl ToString>) -> Self {
        self.operands.extend(operands.into_iter().map(|operand| operand.to_string()));
        self
    }

    pub(crate) fn fed(mut self, text: &str) -> Self {
        self.input.extend(text.replace("\r\n", "\n").split(['\r', '\n']).map(str::to_owned));
        self
    }

    pub(crate) fn switch(mut self, name: &str, on: bool) -> Self {
        self.flags.extend(on.then(|| name.to_owned()));
        self
    }

    pub(crate) fn option(mut self, name: &str, value: Option<impl ToString>) -> Self {
        match value.map(|value| value.to_string()) {
            Some(value) if value.starts_with('-') && value != "-" => {
                self.flags.push(format!("{name}={value}"))
            }
            Some(value) => self.flags.extend([name.to_owned(), value]),
            None => {}
        }
        self
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = ["--".to_owned()];
        let parts: [&[String]; 4] =
            if self.operands.iter().any(|operand| operand.starts_with('-') && operand != "-") {
                [&self.words, &self.flags, &end, &self.operands]
            } else {
                [&self.words, &self.operands, &self.flags, &[]]
            };
        if !self.input.is_empty() {
            write!(
                f,
                "printf '%s\\n' {} | ",
                self.input.iter().map(|line| quote(line)).format(" ")
            )?;
        }
        write!(f, "kombo {}", parts.into_iter().flatten().map(|word| quote(word)).format(" "))
    }
}

fn quote(word: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "=,+-_./".contains(c);
    if word.chars().all(is_bare) && !word.is_empty() && !word.starts_with('=') {
        return word.to_owned();
    }
    // A pasted control character acts on the shell's line editor even inside quotes.
    match shlex::try_quote(word) {
        Ok(quoted) if !word.contains(is_control) => quoted.into_owned(),
        _ => format!("$'{}'", word.bytes().map(|byte| format!("\\x{byte:02x}")).join("")),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_is_piped_back_in() {
        let line = Command::new(&[&"dobble"]).fed("a $b\r\n%s 'c'").to_string();
        let output = std::process::Command::new("bash")
            .args(["-c", &format!("kombo() {{ cat; }}; {line}")])
            .output();
        assert_eq!(output.unwrap().stdout, b"a $b\n%s 'c'\n");
    }

    #[test]
    fn a_shell_gives_back_every_word() {
        let words = [
            "a b",
            "$(id)",
            "it's",
            "`x`;",
            "*",
            "~",
            "",
            "!!",
            "é\x1b[2J\n",
            "-rf",
            "a=b,c",
            "[0-4]x",
        ];
        let line =
            Command::new(&[&"choose"]).operands(words).option("--sep", Some("-x")).to_string();
        assert!(!line.contains(is_control));
        let script = format!("kombo() {{ printf '%s\\0' \"$@\"; }}; {line}");
        let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
        let expected =
            ["choose", "--sep=-x", "--"].iter().chain(&words).map(|w| format!("{w}\0")).join("");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}
