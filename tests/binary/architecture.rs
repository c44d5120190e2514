//! The shape of the source: which way imports run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

/// A module may import only from later layers. Modules in one layer do not import each other.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["tui"],
    &["flags"],
    &["query", "preview"],
    &["cover", "game", "lotto"],
    &["items", "cards", "lottery", "dobble"],
    &["rule"],
    &["read", "source"],
    &["card", "digits", "field", "random", "resolver"],
    &["named", "ring"],
    &["io", "generate"],
    &["progress"],
    &["error", "lock"],
    &["stdin"],
];
const SUBJECTS: [&str; 7] = ["items", "cards", "lottery", "dobble", "cover", "game", "lotto"];

type Module = Vec<String>;

/// Each module's code, without its comments and its tests.
fn modules() -> BTreeMap<Module, String> {
    fn gather(path: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
        for path in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let inner = [&module[..], &[stem.to_owned()]].concat();
            if stem.ends_with("tests") || ["lib", "main", "build"].contains(&stem) {
            } else if path.is_dir() {
                gather(&path, inner, found);
            } else {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
                let code = lines.filter(|line| !line.trim_start().starts_with("//")).join("\n");
                found.insert(if stem == "mod" { module.clone() } else { inner }, code);
            }
        }
    }
    let mut found = BTreeMap::new();
    gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut found);
    assert!(found.len() > 100);
    found
}

/// The paths in a `use` tree at the start of `text`, and the text after it.
fn expand<'a>(mut text: &'a str, mut path: Module, found: &mut Vec<Module>) -> &'a str {
    loop {
        if let Some(mut rest) = text.strip_prefix('{') {
            while !rest.trim_start().starts_with('}') {
                rest = expand(rest.trim_start(), path.clone(), found);
                rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
            }
            return &rest.trim_start()[1..];
        }
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        match &text[..end] {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            name => path.push(name.to_owned()),
        }
        match text[end..].strip_prefix("::") {
            Some(rest) => text = rest,
            None => {
                found.push(path);
                return &text[end..];
            }
        }
    }
}

/// Every path into this crate that a module's code names.
fn paths(module: &Module, code: &str) -> Vec<Module> {
    let mut found = Vec::new();
    for start in ["crate::", "super::"] {
        for (at, _) in code.match_indices(start).filter(|(at, _)| !code[..*at].ends_with("::")) {
            expand(&code[at..], module.clone(), &mut found);
        }
    }
    found
}

/// Follows a name that a module only passes on from one of its children.
fn home(path: Module, modules: &BTreeMap<Module, String>) -> Module {
    let known = (0..=path.len()).rev().find(|&end| modules.contains_key(&path[..end])).unwrap_or(0);
    let (module, mut passed_on) = (path[..known].to_vec(), Vec::new());
    for tree in modules.get(&module).into_iter().flat_map(|code| code.split(") use ").skip(1)) {
        expand(tree, module.clone(), &mut passed_on);
    }
    let child =
        passed_on.into_iter().find(|item| item.len() > known + 1 && item.last() == path.get(known));
    child.map_or(module, |item| item[..=known].to_vec())
}

/// Who imports whom, among the modules that have the same parent.
fn imports() -> BTreeSet<(Module, Module)> {
    let (modules, mut imports) = (modules(), BTreeSet::new());
    for (module, code) in &modules {
        for target in paths(module, code).into_iter().map(|path| home(path, &modules)) {
            if let Some(fork) = module.iter().zip(&target).position(|(a, b)| a != b) {
                imports.insert((module[..=fork].to_vec(), target[..=fork].to_vec()));
            }
        }
    }
    imports
}

#[test]
fn imports_run_down_the_layers() {
    let layer = |name: &str| {
        LAYERS
            .iter()
            .position(|layer| layer.contains(&name))
            .unwrap_or_else(|| panic!("{name} is in no layer"))
    };
    let top = imports().into_iter().filter(|(from, _)| from.len() == 1).collect_vec();
    assert!(top.len() > 30);
    for (from, to) in top {
        assert!(layer(&from[0]) < layer(&to[0]), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut imports = imports();
    // An import cannot be in a circle unless something leads on from each of its ends.
    loop {
        let before = imports.clone();
        imports.retain(|(from, to)| {
            before.iter().any(|other| other.0 == *to) && before.iter().any(|other| other.1 == *from)
        });
        if imports == before {
            break;
        }
    }
    let circles =
        imports.iter().map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/")));
    assert_eq!(circles.collect_vec(), [""; 0]);
}

#[test]
fn domain_code_knows_nothing_of_flags() {
    for (module, code) in
        modules().iter().filter(|(module, _)| !LAYERS[..3].concat().contains(&&*module[0]))
    {
        let names_a_flag =
            code.split("--").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
        // A module that runs other programs must name their flags.
        let names_a_flag = names_a_flag && !code.contains("Command::new");
        assert!(!code.contains("clap") && !names_a_flag, "{module:?}");
    }
}

#[test]
fn the_shared_files_of_query_know_no_subject() {
    let is_subject = |name: &String| SUBJECTS.contains(&name.as_str());
    let (modules, mut checked) = (modules(), 0);
    for (module, code) in modules.iter().filter(|(module, _)| module[0] == "query") {
        // `spec` lists every question, so it is the one that joins them.
        if module.get(1).is_some_and(|name| name != "spec" && !is_subject(name)) {
            let known =
                paths(module, code).into_iter().filter(|path| path.iter().take(2).any(is_subject));
            assert_eq!(known.collect_vec(), [[""; 0]; 0], "{module:?}");
            checked += 1;
        }
    }
    assert!(checked > 10);
}
