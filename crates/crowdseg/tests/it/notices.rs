//! NOTICES.txt, which goes out in the app and in the wheels.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

#[test]
fn every_shipped_crate_has_its_notice() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |name| std::fs::read_to_string(root.join(name)).unwrap();
    let about: toml::Table = read("scripts/about.toml").parse().unwrap();
    let targets = about["targets"].as_array().unwrap().iter().flat_map(|target| ["--target", target.as_str().unwrap()]);
    let tree = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--workspace", "--edges=normal", "--prefix=none"])
        .args(targets)
        .current_dir(&root)
        .output()
        .unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));

    let (tree, notices) = (String::from_utf8(tree.stdout).unwrap(), read("NOTICES.txt"));
    let listed = BTreeSet::from_iter(notices.lines().filter_map(|line| line.strip_prefix("* ")));
    let shipped = tree.lines().filter(|line| !line.is_empty() && !line.starts_with("crowdseg"));
    let shipped = shipped.map(|line| line.split(" (").next().unwrap());
    let missing = BTreeSet::from_iter(shipped.filter(|name| !listed.contains(name)));
    assert!(missing.is_empty(), "NOTICES.txt lacks {missing:?}. Run: node scripts/notices.js");
}
