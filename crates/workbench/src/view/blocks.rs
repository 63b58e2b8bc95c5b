//! A block program is a Python file, so it is saved, shared, run and graded like any other. Its last
//! line is a comment that holds the blocks, and a hash of the Python that they made:
//!
//! ```text
//! # blocks 1a2b3c4d {"blocks":...}
//! ```
//!
//! `static/blocks/program.js` writes it.

use botyard_core::base::text::fnv_hash;

const MARK: &str = "\n# blocks ";

pub const STARTER: &str = include_str!("blocks-starter.py");

/// The Python of a block program. `None` for any other text, and for one whose Python has been
/// changed by hand, since its blocks no longer say what it does.
pub fn python_of(source: &str) -> Option<&str> {
    let (python, comment) = source.rsplit_once(MARK)?;
    let (hash, blocks) = comment.split_once(' ')?;
    // An editor may change the spaces at the ends of lines.
    let lines = Vec::from_iter(python.trim().lines().map(str::trim_end));
    let is_last = !blocks.trim_end().contains('\n');
    (is_last && u32::from_str_radix(hash, 16) == Ok(fnv_hash(&lines.join("\n")))).then_some(python)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_block_program_until_its_python_is_changed() {
        let python = python_of(STARTER).unwrap();
        assert!(python.contains("robot.drive(0.3)") && python_of(python).is_none());
        assert!(
            python_of(&STARTER.replace('\n', " \n").replace(" \n# blocks", "\n# blocks")).is_some()
        );
        assert_eq!(python_of(&STARTER.replace("drive(0.3)", "drive(3)")), None);
        assert_eq!(python_of(&format!("{STARTER}robot.turn(1)\n")), None);
    }
}
