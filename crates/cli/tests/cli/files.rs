//! Awkward paths, and output that is cut off.

use super::*;
use std::os::unix::fs::{PermissionsExt, symlink};

const LONG_RUN: &str = "run wander --time 10000 --trace keep.csv";

impl Shell {
    /// In the script, `$0` is the program.
    fn script(&self, script: &str) -> Output {
        let mut command = Command::new("bash");
        command.args(["-c", script, env!("CARGO_BIN_EXE_botyard")]);
        command.current_dir(&self.0).output().unwrap()
    }

    fn with_a_file_to_keep() -> Self {
        let shell = Self::new();
        shell.write("keep.csv", "precious");
        shell
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.read("keep.csv"), b"precious");
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 2, "a draft is left");
    }
}

#[test]
fn accents_spaces_and_other_case_in_paths_are_no_obstacle() {
    let shell = Shell::new();
    fs::create_dir(shell.0.path().join("Étage 1")).unwrap();
    shell.write("Étage 1/SALLE À MANGER.PGM", "P2 2 1 255 254 0");
    shell.write(
        "Étage 1/Plan été.YML",
        "image: salle à manger.pgm\nresolution: 1\norigin: [0,0,0]\nnegate: 0\n\
         occupied_thresh: 0.6\nfree_thresh: 0.1",
    );
    let output = shell.script(r#""$0" map "Étage 1/Plan été.YML" --json"#);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["free"], 1);
}

#[test]
fn an_interrupted_run_leaves_the_former_file_and_no_draft() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let shell = Shell::with_a_file_to_keep();
        let output = shell.script(&format!(
            r#""$0" {LONG_RUN} &
               until [ -s .botyard-* ]; do sleep 0.01; done
               kill -{signal} $!; wait $!"#
        ));
        assert_eq!(output.status.code(), Some(code));
        shell.assert_untouched();
    }
}

#[test]
fn a_full_disk_leaves_the_former_file_and_no_draft() {
    let shell = Shell::with_a_file_to_keep();
    let output = shell.script(&format!(r#"trap "" XFSZ; ulimit -f 16; "$0" {LONG_RUN}"#));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write keep.csv"));
    assert_eq!(output.status.code(), Some(1));
    shell.assert_untouched();
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let script = r#"set -o pipefail; "$0" run wander --time 1000000 --trace /dev/stdout | head -1"#;
    let output = Shell::new().script(script);
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(output.stdout, b"t,id,x,y,heading\n");
}

#[test]
fn a_file_is_replaced_through_a_link_and_stays_private() {
    let shell = Shell::with_a_file_to_keep();
    let [file, link] = ["keep.csv", "link.csv"].map(|name| shell.0.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    shell.assert_refused("run wander --trace link.csv --picture no/folder.png", "cannot create");
    assert_eq!(shell.read("keep.csv"), b"precious");

    shell.text("run wander --time 0 --trace link.csv");
    assert!(link.is_symlink() && shell.read("keep.csv").starts_with(b"t,id"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_vast_file_is_refused_by_its_size() {
    let shell = Shell::new();
    fs::File::create(shell.0.path().join("vast.pgm")).unwrap().set_len(1 << 30).unwrap();
    shell.assert_refused("map vast.pgm", "over the limit of 400 MiB");
    shell.assert_refused("run vast.pgm", "over the limit of 32 MiB");
    shell.write("vast.rhai", &" ".repeat(1 << 18));
    shell.assert_refused("run wander --set robots.bots.behaviour=vast.rhai", "limit of 64 KiB");
}
