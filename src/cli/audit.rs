//! `audit`

use anyhow::{Result, ensure};
use wordlab::phrase::{capitalised, counted, some_of};
use wordlab::report::strategy::Label;
use wordlab::solver::Audit;
use wordlab::{Game, Lab, Rules};

use super::options::{Common, Json, Out, RuleArgs};
use super::terminal::bold;
use super::trees;

const WORDS_SHOWN: usize = 20;
const FAMILIES_SHOWN: usize = 8;

/// Check that a list can always be won, or find what to drop
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wordlab audit --words my-game.txt --hard --require-winnable")]
pub struct Args {
    /// Fail unless the list is shown to be winnable
    #[arg(long)]
    require_winnable: bool,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(None, args.json.json)?;
    let lab = Lab::new(lists);
    let rules = args.rules.rules();
    let game = Game::new(&lab, rules, &[])?;
    // The tree's name is not known yet, so another stands in to check the folder.
    let folder = args.out.prepare(&["tree.txt"], &args.common, None)?;
    let audit = console.with_progress(None, |bar| lab.audit(rules, bar))?;

    let mut written = None;
    if let Some(tree) = &audit.tree {
        let label = Label::of_audit(&lab, &game, &audit, tree);
        written = Some(folder.commit(trees::stage(&folder, tree, &label)?.into())?);
        trees::name_others(&folder, || &label.fingerprint, &console);
    }
    let shown = console.show(&audit, || console.say(&describe(&audit, rules).join("\n")));
    written.iter().try_for_each(|sentence| console.aside(sentence))?;
    // The verdict outranks a closed pipe, which would count as success.
    if args.require_winnable {
        ensure!(audit.winnable.is_some(), "it is undecided whether the list is winnable");
        ensure!(audit.winnable == Some(true), "the list is not winnable");
    }
    Ok(shown?)
}

fn describe(audit: &Audit, Rules { mode, limit, .. }: Rules) -> Vec<String> {
    let rules = format!("within {limit} in {} mode", mode.name());
    let mut lines = vec![match audit.winnable {
        Some(true) => format!("{}: a strategy wins every answer {rules}.", bold("Winnable")),
        Some(false) => format!(
            "{}: it is proven that no strategy wins every answer {rules}.",
            bold("Not winnable")
        ),
        None => format!(
            "{}: the work ran out before a strategy {rules} was found or ruled out. `wordlab solve` goes on to a proof.",
            bold("Undecided")
        ),
    }];
    let families = audit.families.iter().take(FAMILIES_SHOWN);
    lines.extend(
        families
            .map(|family| format!("  {}.", capitalised(&family.describe(audit.opener.as_ref())))),
    );
    if audit.families.len() > FAMILIES_SHOWN {
        lines.push(format!("  --json has all {} families.", audit.families.len()));
    }
    let (Some(tree), Some(most)) = (&audit.tree, audit.hardest_guesses) else {
        lines.extend(
            audit.winnable.map(|_| "The work ran out before it found what to drop.".into()),
        );
        return lines;
    };
    if !audit.drop.is_empty() {
        let (count, words) =
            (counted(audit.drop.len(), "answer"), some_of(&audit.drop, 10 * WORDS_SHOWN));
        lines.push(format!("Drop {count} and it is winnable, though fewer may do: {words}."));
    }
    lines.push(format!(
        "The first strategy found opens with {} and wins {}.",
        bold(&tree.guess),
        trees::wins(tree)
    ));
    let (most, words) = (counted(most, "guess"), some_of(&audit.hardest, WORDS_SHOWN));
    lines.push(match audit.hardest.len() {
        1 => format!("Its hardest answer takes {most}: {words}."),
        ties => format!(
            "Its hardest answers are {} that tie at {most}: {words}.",
            counted(ties, "word")
        ),
    });
    lines
}
