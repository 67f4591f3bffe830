//! The rules of docs/architecture.md, checked against the source.

// Compiled here, outside the crate, the front ends can reach nothing but the public library.
#[path = "../../src/cli/mod.rs"]
#[expect(dead_code, reason = "it is enough that it compiles")]
mod cli;

mod sources;
#[path = "../../src/web/mod.rs"]
mod web;

use std::collections::{BTreeMap, BTreeSet};

use sources::{Module, Sources};

/// The folders of src/. Each may import those after it.
const LAYERS: [&str; 10] =
    ["cli", "web", "database", "ops", "kinds", "store", "formats", "draw", "model", "engine"];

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
    let sources = Sources::read();
    let depth = |module: &Module| {
        let depth = LAYERS.iter().position(|&layer| layer == module.layer());
        depth.unwrap_or_else(|| panic!("{} is in no layer", module.file))
    };
    let upward = sources.imports().filter(|(from, to)| depth(from) > depth(to));
    assert_none(upward.map(|(from, to)| format!("{} imports {}", from.file, to.file)));
    assert!(
        sources.imports().any(|(from, to)| {
            (&*from.file, &*to.file) == ("src/ops/solve.rs", "src/store/db.rs")
        })
    );
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let (sources, mut imports) = (Sources::read(), BTreeMap::<&str, BTreeSet<&str>>::new());
    for (from, to) in sources.imports() {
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
fn the_front_ends_use_nothing_that_is_hidden() {
    let sources = Sources::read();
    let hidden = sources.hidden();
    assert!(hidden.iter().any(|path| path.join("::") == "engine::sudoku::internal"));
    assert_none(
        sources.modules().filter(|module| ["cli", "web"].contains(&module.layer())).flat_map(
            |module| {
                let of_library = module.paths.iter().filter(|path| path[0] == "puzzledb");
                let reaching =
                    of_library.filter(|path| hidden.iter().any(|it| path[1..].starts_with(it)));
                reaching.map(|path| format!("{} uses {}", module.file, path.join("::")))
            },
        ),
    );
}

#[test]
fn rusqlite_and_clap_each_stay_in_their_layer() {
    let sources = Sources::read();
    for (name, layer) in [("rusqlite", "store"), ("clap", "cli")] {
        let users = sources.modules().filter(|it| it.paths.iter().any(|path| path[0] == name));
        assert_eq!(users.map(Module::layer).collect::<BTreeSet<_>>(), [layer].into(), "{name}");
    }
}

#[test]
fn generic_code_names_no_game() {
    let (sources, games) = (Sources::read(), games());
    let belongs_to_a_game = |module: &Module| games.iter().any(|game| module.file.contains(game));
    let generic = sources.modules().filter(|module| {
        !belongs_to_a_game(module)
            && !["cli", "web", "engine"].contains(&module.layer())
            && !["src/database/registry.rs", "src/kinds/fuzz.rs"].contains(&&*module.file)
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
    let sources = Sources::read();
    let speakers = sources.modules().filter(|it| it.strings.iter().any(|text| names_a_flag(&text)));
    assert_eq!(speakers.map(Module::layer).collect::<BTreeSet<_>>(), ["cli"].into());
}
