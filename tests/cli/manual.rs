//! The README and the committed results are what the program gives today. `scripts/check_manual.py`
//! runs the manual's other commands, and `scripts/refresh_samples.py` brings these up to date.

use super::*;

fn project_file(name: &str) -> Option<String> {
    std::fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(name)).ok()
}

#[test]
fn the_readme_and_the_committed_results_are_current() {
    let folder = Folder::new();
    let summary = folder.ok("rank-openers --format csv --quiet");
    assert_has(&project_file("README.md").unwrap(), &[&summary]);
    for name in ["output/best-openers.csv", "output/worst-openers.csv"] {
        assert_eq!(project_file(name), Some(folder.read(name)), "{name}");
    }
}
