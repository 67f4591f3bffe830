//! A crate's files, and which of them each one takes its names from.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// The names in `a::b::c`.
type Names = Vec<String>;

/// One file, without its tests and comments.
#[derive(Default)]
pub struct Module {
    pub file: String,
    /// Where it stands in the crate.
    place: Names,
    /// Every path that it uses, as written. What it only re-exports is not among them.
    pub paths: Vec<Names>,
    pub strings: Vec<String>,
    /// Those of them whose braces are printed as they are.
    pub unformatted: Vec<String>,
    /// What each name that it imports or re-exports stands for.
    aliases: BTreeMap<String, Names>,
    /// The modules that it declares, each in a file of its own.
    children: Vec<String>,
    /// How many inline modules the visitor is inside.
    depth: usize,
}

impl Module {
    pub fn layer(&self) -> &str {
        &self.place[0]
    }

    /// A path as the file's own top level would write it.
    fn outermost(&self, mut path: Names) -> Names {
        let supers = path.iter().take(self.depth).take_while(|name| *name == "super").count();
        path.split_off(supers)
    }
}

fn is_marked(attributes: &[Attribute], name: &str, argument: &str) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident(name) && list.tokens.to_string() == argument)
}

/// Each name that a `use` brings in, with its whole path.
fn flatten(tree: &UseTree, before: &[String]) -> Vec<(String, Names)> {
    let with = |name: &syn::Ident| match name == "self" {
        true => before.to_vec(),
        false => [before, &[name.to_string()]].concat(),
    };
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &[before, &[path.ident.to_string()]].concat()),
        UseTree::Name(name) => vec![(with(&name.ident).pop().unwrap(), with(&name.ident))],
        UseTree::Rename(name) => vec![(name.rename.to_string(), with(&name.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), before.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|it| flatten(it, before)).collect(),
    }
}

fn strings_in(tokens: TokenStream, strings: &mut Vec<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => strings_in(group.stream(), strings),
            TokenTree::Literal(literal) => strings.push(literal.to_string()),
            _ => {}
        }
    }
}

/// Adds the strings in the arguments of the macro `name`, but for the one that it fills in, if any.
fn unformatted_in(tokens: TokenStream, name: &str, strings: &mut Vec<String>) {
    let mut is_template =
        ["format", "format_args", "write", "writeln", "fault", "bail"].contains(&name);
    let mut callee = String::new();
    for token in tokens {
        match token {
            TokenTree::Literal(_) if std::mem::take(&mut is_template) => {}
            TokenTree::Literal(literal) => strings.push(literal.to_string()),
            TokenTree::Group(group) => unformatted_in(group.stream(), &callee, strings),
            TokenTree::Ident(ident) => callee = ident.to_string(),
            TokenTree::Punct(_) => {}
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_marked(&module.attrs, "cfg", "test") => {}
            Item::Mod(module) => {
                let name = module.ident.to_string();
                self.children.extend(module.content.is_none().then_some(name));
                self.depth += 1;
                visit::visit_item_mod(self, module);
                self.depth -= 1;
            }
            Item::Use(import) => {
                for (name, path) in flatten(&import.tree, &[]) {
                    let path = self.outermost(path);
                    if matches!(import.vis, Visibility::Inherited) {
                        self.paths.push(path.clone());
                    }
                    self.aliases.insert(name, path);
                }
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_attribute(&mut self, _: &Attribute) {}

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names = self.outermost(path.segments.iter().map(|it| it.ident.to_string()).collect());
        // A lone name is a variable, or was imported.
        self.paths.extend((names.len() > 1).then_some(names));
        visit::visit_path(self, path);
    }

    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        self.strings.push(text.value());
        self.unformatted.push(text.value());
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        strings_in(call.tokens.clone(), &mut self.strings);
        let name = call.path.segments.last().map(|it| it.ident.to_string());
        unformatted_in(call.tokens.clone(), &name.unwrap_or_default(), &mut self.unformatted);
    }
}

/// Every file, by its place in the crate.
pub struct Sources(BTreeMap<Names, Module>);

impl Sources {
    pub fn read(folder: &str) -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add(folder, format!("{folder}/lib.rs"), Names::new());
        sources
    }

    fn add(&mut self, folder: &str, file: String, place: Names) {
        let syntax = syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let mut module = Module { file, place: place.clone(), ..Module::default() };
        module.visit_file(&syntax);
        for child in &module.children {
            let place = [&place[..], std::slice::from_ref(child)].concat();
            let files = [".rs", "/mod.rs"].map(|end| format!("{folder}/{}{end}", place.join("/")));
            self.add(
                folder,
                files.into_iter().find(|file| Path::new(file).exists()).unwrap(),
                place,
            );
        }
        self.0.insert(place, module);
    }

    /// All but lib.rs.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.0.values().filter(|module| !module.place.is_empty())
    }

    /// Each file with each other that defines something which it uses.
    pub fn imports(&self) -> impl Iterator<Item = (&Module, &Module)> {
        self.modules().flat_map(move |from| {
            let defining = from.paths.iter().filter_map(|path| self.resolve(from, path));
            defining
                .filter(|to| to.file != from.file && !to.place.is_empty())
                .map(move |to| (from, to))
        })
    }

    /// The file that defines what a path names, past any re-exports. A path to a module names nothing
    /// until something in that module is used.
    fn resolve<'a>(&'a self, at: &'a Module, path: &[String]) -> Option<&'a Module> {
        let (first, rest) = path.split_first()?;
        let child = [&at.place[..], std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" | "puzzledb" => self.resolve(&self.0[&Names::new()], rest),
            "self" => self.resolve(at, rest),
            "super" => self.resolve(&self.0[at.place.split_last()?.1], rest),
            _ if at.children.contains(first)
                && !(rest.is_empty() && at.aliases.contains_key(first)) =>
            {
                self.resolve(&self.0[&child], rest)
            }
            _ => match at.aliases.get(first) {
                Some(alias) if alias[0] != *first || at.children.contains(first) => {
                    self.resolve(at, &[alias, rest].concat())
                }
                _ => Some(at),
            },
        }
    }
}
