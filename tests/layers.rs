//! One crate means that the compiler does not police the layers, so this does.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from rows further down.
const ROWS: [&[&str]; 13] = [
    &["ui", "cli"],
    &["app"],
    &["web"],
    &["runtime"],
    &["sources", "export"],
    &["view"],
    &["engine", "files", "camera"],
    &["formats"],
    &["overlay"],
    &["follow"],
    &["rules", "vision"],
    &["sighting", "picture"],
    &["geometry", "colour", "text", "threads"],
];

/// Each of these may be named only in the modules beside it.
const CONFINED: [(&str, &[&str]); 9] = [
    ("egui", &["ui"]),
    ("eframe", &["ui"]),
    ("rfd", &["ui"]),
    ("clap", &["cli"]),
    ("nokhwa", &["camera"]),
    ("v4l", &["camera"]),
    ("fs", &["files"]),
    ("zune_jpeg", &["picture"]),
    ("thread::spawn", &[]),
];

/// What a module must not know, though the rows would allow it.
const KEPT_FROM: [(&str, &[&str]); 3] = [
    ("engine", &["vision", "picture", "Instant", "SystemTime", "thread", "threads"]),
    ("rules", &["f32", "f64", "Instant", "SystemTime", "picture", "sighting"]),
    ("follow", &["vision", "picture", "Instant", "SystemTime"]),
];

#[test]
fn modules_keep_to_their_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut breaches = Vec::new();
    for path in files_under(&source) {
        let name = path.strip_prefix(&source).unwrap();
        let module = Path::new(name.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let is_test = name.iter().any(|part| part == "tests" || part == "tests.rs");
        if module != "lib" && module != "main" && !is_test {
            let found = breaches_in(module, &fs::read_to_string(&path).unwrap());
            breaches.extend(found.iter().map(|word| format!("{} names {word}", name.display())));
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn every_way_of_importing_is_seen() {
    assert_eq!(breaches_in("rules", "use crate::ui::Thing;"), ["ui"]);
    assert_eq!(breaches_in("rules", "use crate::{geometry::{Hex, Grid}, vision::Table};"), ["vision"]);
    assert_eq!(breaches_in("vision", "fn f() { super::super::app::run(); std::fs::read(p) }"), ["app", "fs"]);
    assert_eq!(breaches_in("app", "let p: egui::Pos2; // nokhwa\nlet s = \"eframe\";"), ["egui"]);
    assert_eq!(breaches_in("rules", "let speed: f64;"), ["f64"]);
    assert_eq!(breaches_in("web", "std::thread::spawn(work);"), ["thread::spawn"]);
    assert!(breaches_in("app", "use crate::{app::Intent, files};").is_empty());
}

fn breaches_in(module: &str, source: &str) -> Vec<String> {
    let row_of = |name: &str| ROWS.iter().position(|row| row.contains(&name));
    let row = row_of(module).unwrap_or_else(|| panic!("the module {module} has no row"));
    let code = code_of(source);
    let words: Vec<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let upward = imports(&code).into_iter().filter(|name| *name != module && row_of(name).is_some_and(|it| it <= row));
    let confined = CONFINED.iter().filter(|(_, homes)| !homes.contains(&module)).map(|(word, _)| *word);
    let kept = KEPT_FROM.iter().filter(|(name, _)| *name == module).flat_map(|(_, words)| words.iter().copied());
    let imported = |word: &&str| match row_of(word) {
        Some(_) => imports(&code).contains(word),
        None if word.contains("::") => code.contains(word),
        None => words.contains(word),
    };
    upward.chain(confined.chain(kept).filter(imported)).map(String::from).collect()
}

/// The source without its unit tests, comments and strings.
fn code_of(source: &str) -> String {
    let mut code = String::new();
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap().replace("'\"'", "");
    let mut chars = source.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '/' if chars.peek() == Some(&'/') => while chars.next_if(|c| *c != '\n').is_some() {},
            '"' if code.ends_with("r#") => {
                while chars.next().is_some_and(|c| c != '"' || chars.peek() != Some(&'#')) {}
            }
            '"' => {
                while let Some(c) = chars.next().filter(|c| *c != '"') {
                    chars.next_if(|_| c == '\\');
                }
            }
            _ => code.push(c),
        }
    }
    code
}

/// The first name of every path from the crate's root.
fn imports(code: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for (at, root) in code.match_indices("crate::").chain(code.match_indices("super::super::")) {
        let path = &code[at + root.len()..];
        names.push(first_word(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (c, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let each = |path: PathBuf| if path.is_dir() { files_under(&path) } else { vec![path] };
    let files = fs::read_dir(folder).unwrap().flat_map(|entry| each(entry.unwrap().path()));
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
