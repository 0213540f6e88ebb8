//! `suggest` on a real terminal.

use rexpect::process::WaitStatus;
use rexpect::session::PtySession;

use super::*;

fn start(folder: &Folder, args: &str, no_colour: &str) -> PtySession {
    let mut command = folder.command(args);
    command.env("TERM", "xterm").env("NO_COLOR", no_colour);
    rexpect::session::spawn_command(command, Some(60_000)).unwrap()
}

#[test]
fn a_conversation_has_undo_and_ends_on_ctrl_c_or_ctrl_d() {
    let folder = Folder::new();
    for key in ['c', 'd'] {
        let mut terminal = start(&folder, "suggest", "");
        for (prompt, line, reply) in [
            ("guess 1>", "crane bbggb", "16 listed answers"),
            ("guess 2>", "pian bbggg", "not counted"),
            ("guess 2>", "piano bbggg", "llano, guano"),
            ("guess 3>", "undo", "16 listed answers"),
        ] {
            terminal.exp_string(prompt).unwrap();
            terminal.send_line(line).unwrap();
            terminal.exp_string(reply).unwrap();
        }
        terminal.exp_string("guess 2>").unwrap();
        terminal.send_control(key).unwrap();
        terminal.exp_eof().unwrap();
        assert!(matches!(terminal.process().wait(), Ok(WaitStatus::Exited(_, 0))));
    }
}

#[test]
fn tiles_are_coloured_unless_no_color_is_set() {
    let folder = Folder::new();
    assert_has(&start(&folder, "suggest crane:bygbb", "").exp_eof().unwrap(), &["\x1b[42m[A]"]);
    let plain = start(&folder, "suggest crane:bygbb", "1").exp_eof().unwrap();
    assert!(plain.contains(" C (R)[A] N  E ") && !plain.contains('\x1b'));
}

#[test]
fn no_prompt_gets_into_json_on_a_dumb_terminal() {
    let folder = Folder::with("w.txt", SIX_WORDS);
    let mut command =
        assert_cmd::Command::from_std(folder.command("suggest -i --json --words w.txt"));
    let output = command.env("TERM", "dumb").write_stdin("cigar ggggg\n").output().unwrap();
    let results = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    assert_eq!(Vec::from_iter(results.map(|result| result.unwrap()["won"].clone())), [false, true]);
}
