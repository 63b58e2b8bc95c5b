//! LEGO's framing: consistent overhead byte stuffing, which here takes out the bytes 0, 1 and 2.
//!
//! Each run of other bytes follows a code that gives its length and the byte that ended it. All is
//! then XORed with 3, so that no Ctrl+C is sent, and a 2 ends the frame.

use crate::protocol::Cut;

const END: u8 = 2;
/// It begins a frame that may interrupt another.
const URGENT: u8 = 1;
const MASK: u8 = 3;
const LONGEST_RUN: usize = 84;
/// The code of a run that ends only because it is full, and the least of the others.
const FULL: u8 = 0xFF;
const LEAST_CODE: usize = 3;
const LONGEST_FRAME: usize = 2_048;

pub fn pack(mut message: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    loop {
        let run = message.iter().take(LONGEST_RUN).take_while(|&&byte| byte > END).count();
        let ending = message.get(run).filter(|_| run < LONGEST_RUN);
        let code = LEAST_CODE + run + LONGEST_RUN * ending.map_or(0, |&byte| byte.into());
        frame.push(if run == LONGEST_RUN { FULL } else { code as u8 });
        frame.extend(&message[..run]);
        if ending.is_none() && run < LONGEST_RUN {
            return frame.iter().map(|byte| byte ^ MASK).chain([END]).collect();
        }
        message = &message[run + usize::from(ending.is_some())..];
    }
}

/// A frame that makes no sense is `None`. So is the rest of one that was interrupted.
pub fn cut(bytes: &[u8]) -> Cut<Option<Vec<u8>>> {
    match bytes.iter().take(LONGEST_FRAME).position(|&byte| byte == END) {
        Some(end) => {
            let frame = bytes[..end].rsplit(|&byte| byte == URGENT).next();
            Cut::Message(frame.and_then(unpack), end + 1)
        }
        None if bytes.len() < LONGEST_FRAME => Cut::Incomplete,
        None => Cut::Message(None, LONGEST_FRAME),
    }
}

fn unpack(frame: &[u8]) -> Option<Vec<u8>> {
    let unmasked = Vec::from_iter(frame.iter().map(|byte| byte ^ MASK));
    let (mut rest, mut message) = (&unmasked[..], Vec::new());
    while let Some((&code, after)) = rest.split_first() {
        let number = usize::from(code).checked_sub(LEAST_CODE)?;
        let (run, ending) = match code {
            FULL => (LONGEST_RUN, None),
            _ => (number % LONGEST_RUN, Some((number / LONGEST_RUN) as u8)),
        };
        let own;
        (own, rest) = after.split_at_checked(run)?;
        message.extend(own);
        message.extend(ending.filter(|_| !rest.is_empty()));
    }
    Some(message)
}
