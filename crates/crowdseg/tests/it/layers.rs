//! The layering that docs/architecture.md claims.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Module, modules, root};

const CRATES: [&str; 8] = [
    "crates/core",
    "crates/formats",
    "crates/analysis",
    "crates/plots",
    "crates/crowdseg",
    "crates/learn",
    "crates/cli",
    ".",
];

fn dependencies(folder: &str) -> BTreeSet<String> {
    let manifest: toml::Table =
        std::fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap().parse().unwrap();
    manifest["dependencies"].as_table().unwrap().keys().cloned().collect()
}

#[test]
fn each_crate_rests_on_those_that_the_map_shows() {
    let expected = [
        "",
        "core",
        "core formats",
        "analysis core formats",
        "analysis core formats plots",
        "analysis core",
        "crowdseg",
        "analysis core formats learn plots",
    ];
    assert_eq!(root().join("crates").read_dir().unwrap().count(), CRATES.len() - 1);
    for (folder, expected) in CRATES.into_iter().zip(expected) {
        let all = dependencies(folder);
        let own =
            all.iter().filter(|name| name.starts_with("crowdseg")).map(|name| name.trim_start_matches("crowdseg-"));
        assert_eq!(Vec::from_iter(own).join(" "), expected, "{folder}");
        let knows_the_page = ["leptos", "web-sys", "js-sys", "wasm-bindgen"].iter().any(|name| all.contains(*name));
        assert_eq!(knows_the_page, folder == ".", "{folder}");
        assert_eq!(all.contains("plotters"), folder == "crates/plots", "{folder}");
    }
}

/// Fails if a module within `part` names a path that starts with any of `forbidden`.
#[track_caller]
fn assert_never_names(all: &[Module], part: &str, forbidden: &[&str]) {
    let within: Vec<_> =
        all.iter().filter(|module| part.is_empty() || module.path.first().is_some_and(|top| top == part)).collect();
    assert!(!within.is_empty(), "{part}");
    for module in within {
        for path in module.names.iter().map(|path| path.join("::") + "::") {
            let is_forbidden = forbidden.iter().any(|start| path.starts_with(&format!("{start}::")));
            assert!(!is_forbidden, "{} names {path}", module.path.join("::"));
        }
    }
}

#[test]
fn the_lower_crates_touch_no_file_clock_or_entropy() {
    let outside = ["std::fs", "std::net", "std::env", "std::process", "std::time", "std::thread", "rand::rng"];
    for folder in ["crates/core", "crates/formats", "crates/analysis", "crates/plots", "crates/learn"] {
        assert_never_names(&modules(folder), "", &outside);
    }
}

#[test]
fn the_apps_parts_keep_to_their_places() {
    let app = modules(".");
    let raw_browser = ["web_sys", "js_sys"];
    assert_never_names(&app, "state", &["leptos", "crate::browser", "crate::worker", "crate::session", "crate::views"]);
    assert_never_names(&app, "browser", &["crate::worker", "crate::session", "crate::views"]);
    assert_never_names(&app, "worker", &["crate::session", "crate::views"]);
    assert_never_names(&app, "session", &["crate::views"]);
    assert_never_names(&app, "views", &["crate::state::State"]);
    for part in ["state", "session", "views"] {
        assert_never_names(&app, part, &raw_browser);
    }
}

#[test]
fn no_modules_side_by_side_import_each_other() {
    for folder in CRATES {
        let all = modules(folder);
        let mut imports: BTreeMap<&[String], BTreeSet<Vec<String>>> = BTreeMap::new();
        for module in &all {
            for target in module.names.iter().filter_map(|name| source::defining_module(&all, name)) {
                // Where their paths part, both lie within siblings.
                if let Some(depth) = module.path.iter().zip(&target).position(|(ours, theirs)| ours != theirs) {
                    imports.entry(&module.path[..=depth]).or_default().insert(target[..=depth].to_vec());
                }
            }
        }
        assert!(!imports.is_empty(), "{folder}");
        // Peel off those that import none of the rest, or that none of the rest import. What remains is a cycle.
        while let Some(free) = imports.iter().find_map(|(&module, targets)| {
            let imports_any = targets.iter().any(|target| imports.contains_key(&target[..]));
            (!imports_any || !imports.values().any(|targets| targets.contains(module))).then_some(module)
        }) {
            imports.remove(free);
        }
        assert!(imports.is_empty(), "{folder}: {:?}", imports.keys());
    }
}
