//! The rules of docs/architecture.md, checked against the source.

mod sources;

use std::collections::{BTreeMap, BTreeSet};

use sources::{Module, Sources};

/// The folders of src/. Each may import those after it.
const LAYERS: [&str; 5] = ["cli", "web", "jobs", "store", "files"];

const ROOT: &str = "src";
const GAMES: &str = "crates/games/src";

fn games() -> Vec<&'static str> {
    puzzledb::Kind::all().iter().map(|kind| kind.name()).collect()
}

#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: BTreeSet<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn imports_point_down_the_layers() {
    let sources = Sources::read(ROOT);
    let depth = |module: &Module| {
        let depth = LAYERS.iter().position(|&layer| layer == module.layer());
        depth.unwrap_or_else(|| panic!("{} is in no layer", module.file))
    };
    let upward = sources.imports().filter(|(from, to)| depth(from) > depth(to));
    assert_none(upward.map(|(from, to)| format!("{} imports {}", from.file, to.file)));
    assert!(sources.imports().any(|(from, to)| {
        (&*from.file, &*to.file) == ("src/jobs/solve/stored.rs", "src/store/connection/store.rs")
    }));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let (crates, mut imports) =
        ([ROOT, GAMES].map(Sources::read), BTreeMap::<&str, BTreeSet<&str>>::new());
    for (from, to) in crates.iter().flat_map(Sources::imports) {
        imports.entry(&from.file).or_default().insert(&to.file);
    }
    let leads_to = |start: &str, goal: &str| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
        while let Some(file) = next.pop() {
            next.extend(imports.get(file).into_iter().flatten().filter(|&&it| seen.insert(it)));
        }
        seen.contains(goal)
    };
    let edges = imports.iter().flat_map(|(&from, all)| all.iter().map(move |&to| (from, to)));
    let circular = edges.filter(|(from, to)| leads_to(to, from));
    assert_none(circular.map(|(from, to)| format!("{from} imports {to}")));
}

#[test]
fn rusqlite_and_clap_each_stay_in_their_layer() {
    let sources = Sources::read(ROOT);
    for (name, layer) in [("rusqlite", "store"), ("clap", "cli")] {
        let users = sources.modules().filter(|it| it.paths.iter().any(|path| path[0] == name));
        assert_eq!(users.map(Module::layer).collect::<BTreeSet<_>>(), [layer].into(), "{name}");
    }
}

#[test]
fn the_games_and_the_engines_need_no_sqlite() {
    for manifest in ["crates/games/Cargo.toml", "crates/engine/Cargo.toml"] {
        let text = std::fs::read_to_string(manifest).unwrap();
        assert!(text.contains("[dependencies]") && !text.contains("sqlite"), "{manifest}");
    }
}

#[test]
fn generic_code_names_no_game() {
    let (crates, games) = ([ROOT, GAMES].map(Sources::read), games());
    let belongs_to_a_game = |module: &Module| games.iter().any(|game| module.file.contains(game));
    let generic = crates.iter().flat_map(Sources::modules).filter(|module| {
        !belongs_to_a_game(module)
            && !["cli", "web"].contains(&module.layer())
            && !["src/store/games/all.rs", "crates/games/src/sql/all.rs"].contains(&&*module.file)
    });
    assert_none(generic.flat_map(|module| {
        let words = module.paths.iter().flatten().chain(&module.strings);
        let naming = words.filter(|word| games.iter().any(|it| word.to_lowercase().contains(it)));
        naming.map(|word| format!("{} has `{word}`", module.file))
    }));
}

#[test]
fn only_the_command_line_speaks_of_flags() {
    // Results store the first, and the second is a property in a style sheet.
    const NO_FLAGS: [&str; 2] = ["raise --width", "--share:"];
    let names_a_flag = |text: &&String| {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        text.split("--").skip(1).any(is_flag) && !NO_FLAGS.iter().any(|known| text.contains(known))
    };
    let crates = [ROOT, GAMES].map(Sources::read);
    let speakers = crates
        .iter()
        .flat_map(Sources::modules)
        .filter(|it| it.strings.iter().any(|text| names_a_flag(&text)));
    assert_eq!(speakers.map(Module::layer).collect::<BTreeSet<_>>(), ["cli"].into());
}

#[test]
fn the_mark_of_an_option_is_always_filled_in() {
    let crates = [ROOT, GAMES].map(Sources::read);
    let modules = || crates.iter().flat_map(Sources::modules);
    let has_mark = |text: &&String| text.contains("{OPTION}");
    assert!(modules().any(|module| module.strings.iter().any(|text| has_mark(&text))));
    assert_none(modules().flat_map(|module| {
        module.unformatted.iter().filter(has_mark).map(|text| format!("{}: {text}", module.file))
    }));
}
