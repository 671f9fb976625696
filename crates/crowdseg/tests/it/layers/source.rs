//! The paths that each source file names.

use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

pub struct Module {
    /// From the crate's root.
    pub path: Vec<String>,
    /// Those within the crate start with `crate`.
    pub names: Vec<Vec<String>>,
    /// What its `use` lines bring in.
    uses: Vec<Vec<String>>,
    children: Vec<String>,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A crate's modules, without its tests.
pub fn modules(folder: &str) -> Vec<Module> {
    let source = root().join(folder).join("src");
    let mut all = Vec::new();
    for file in crowdseg::reading::files_in(&source).unwrap() {
        let parts = file.strip_prefix(&source).unwrap().with_extension("");
        let mut path: Vec<String> = parts.iter().map(|part| part.to_string_lossy().into()).collect();
        path.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        if file.extension().is_some_and(|extension| extension == "rs") && !path.iter().any(|part| part == "tests") {
            let syntax = syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap();
            let child =
                |item: &syn::Item| if let syn::Item::Mod(child) = item { Some(child.ident.to_string()) } else { None };
            let children = syntax.items.iter().filter_map(child).collect();
            let mut module = Module { path, names: Vec::new(), uses: Vec::new(), children };
            module.visit_file(&syntax);
            all.push(module);
        }
    }
    all
}

/// The module that defines what a path names, through any re-exports.
pub fn defining_module(all: &[Module], name: &[String]) -> Option<Vec<String>> {
    let within = name.strip_prefix(&["crate".to_owned()])?;
    let module = all.iter().filter(|module| within.starts_with(&module.path)).max_by_key(|module| module.path.len())?;
    let rest = &within[module.path.len()..];
    match module.uses.iter().find(|used| used.last() == rest.first()) {
        Some(used) => defining_module(all, &[used, &rest[1..]].concat()),
        None => Some(module.path.clone()),
    }
}

impl Module {
    fn absolute(&self, mut path: Vec<String>) -> Vec<String> {
        path.pop_if(|last| last == "self");
        let Some(first) = path.first() else { return path };
        if !["self", "super"].contains(&first.as_str()) && !self.children.contains(first) {
            return path;
        }
        let ups = path.iter().take_while(|part| *part == "super").count();
        let rest = path.iter().skip(ups).filter(|part| *part != "self");
        ["crate".to_owned()].iter().chain(&self.path[..self.path.len() - ups]).chain(rest).cloned().collect()
    }

    fn add_use(&mut self, start: &[String], tree: &syn::UseTree) {
        let longer = |last: &syn::Ident| [start, &[last.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use(&longer(&path.ident), &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use(start, tree)),
            syn::UseTree::Glob(_) => self.names.push(self.absolute(start.to_vec())),
            syn::UseTree::Rename(rename) => self.names.push(self.absolute(longer(&rename.ident))),
            syn::UseTree::Name(name) => {
                let path = self.absolute(longer(&name.ident));
                self.uses.push(path.clone());
                self.names.push(path);
            }
        }
    }

    /// Views are written inside macros, where paths are only tokens.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut paths: Vec<Vec<String>> = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match (&token, paths.last_mut()) {
                (TokenTree::Ident(part), Some(path)) if colons == 2 => path.push(part.to_string()),
                (TokenTree::Ident(part), _) => paths.push(vec![part.to_string()]),
                (TokenTree::Group(group), _) => self.add_tokens(group.stream()),
                _ => {}
            }
            colons = if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') { colons + 1 } else { 0 };
        }
        for path in paths.into_iter().filter(|path| path.len() > 1) {
            self.names.push(self.absolute(path));
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, _unit_tests: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.names.push(self.absolute(path.segments.iter().map(|part| part.ident.to_string()).collect()));
        }
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add_tokens(tokens.clone());
    }
}
