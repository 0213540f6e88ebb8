//! Writing strategies, and naming those of other games that lie beside them.

use anyhow::Result;
use wordlab::phrase::some_of;
use wordlab::report::strategy::{self, Label};
use wordlab::solver::Tree;

use super::console::Console;
use super::folder::{Folder, Staged, file_names};

pub fn stage(folder: &Folder, tree: &Tree, label: &Label) -> Result<[Staged; 3]> {
    let [json, text, games] = strategy::file_names(&tree.guess);
    Ok([
        folder.stage_bytes(&json, &[strategy::json(tree, label)])?,
        folder.stage_bytes(&text, &[strategy::text(tree, label)])?,
        folder.stage_bytes(&games, &[strategy::games(tree, label)])?,
    ])
}

pub fn name_others<'a>(folder: &Folder, fingerprint: impl Fn() -> &'a str, console: &Console) {
    let mut others = file_names(&folder.path);
    others.retain(|name| strategy::is_file_name(name) && !folder.mentions(name, fingerprint()));
    if !others.is_empty() {
        let games =
            others.iter().filter_map(|name| Some(format!("games-{}", name.strip_prefix("tree-")?)));
        let games = Vec::from_iter(games.filter(|name| folder.path.join(name).exists()));
        others.extend(games);
        let (path, names) = (folder.path.display(), some_of(&others, 10));
        console.note(&format!("{path} still has trees for other lists, rules or clues: {names}"));
    }
}

/// `80 in 2, 1225 in 3`
pub fn wins(tree: &Tree) -> String {
    let games = tree.distribution().into_iter().map(|(n, games)| format!("{games} in {n}"));
    Vec::from_iter(games).join(", ")
}
