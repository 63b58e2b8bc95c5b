use crate::ball_hunt::convoy::message::{frame, unframe};
use crate::robot::sensors::{LINK, Packet, Payload, RADIO};
use crate::script::rhai::call::{Call, DONE, Function, Outcome, as_number, function, record};
use rhai::{Array, Dynamic, Map};

pub const INTRODUCTION: &str = "A robot sends at most one packet a tick, which is the last that it \
     asks for. The `radio` reaches robots of its own role on the next tick. The `link` goes \
     by way of the convoy's referee, and carries that task's messages.";

pub const FUNCTIONS: &[Function] = &[
    function(
        "send(numbers)",
        "Broadcasts a list of up to 5 numbers by radio, each good to about 7 digits.",
        send,
    ),
    function(
        "messages()",
        "What other scripts sent in the last tick, each a map of `from`, an id, and `numbers`.",
        messages,
    ),
    function("send_bytes(bytes)", "Sends a list of up to 23 bytes over the link.", send_bytes),
    function("mail()", "What has just come over the link, each a list of bytes.", mail),
];

/// With the count in place of the 0, it is no finite `f32`, and so no built-in behaviour's packet.
const HEADER: [u8; 4] = [0xFF, 0, 0xFF, 0xFF];
const MOST_NUMBERS: usize = size_of::<Payload>() / 4 - 1;

fn send(call: &mut Call) -> Outcome {
    let single = |item: &Dynamic| Some(as_number(item)? as f32).filter(|it| it.is_finite());
    let numbers = call.list_of(0, "numbers", single)?;
    if numbers.len() > MOST_NUMBERS {
        return Err(call.wrong(0, &format!("at most {MOST_NUMBERS} numbers")));
    }
    let mut payload = Payload::default();
    let words = [HEADER].into_iter().chain(numbers.iter().map(|number| number.to_le_bytes()));
    payload.as_chunks_mut().0.iter_mut().zip(words).for_each(|(slot, word)| *slot = word);
    payload[1] = numbers.len() as u8;
    call.fitted(&RADIO)?.state.command.transmit = Some(payload);
    DONE
}

fn messages(call: &mut Call) -> Outcome {
    let read = |Packet { sender, payload }| -> Option<Map> {
        let (&[0xFF, count, 0xFF, 0xFF], words) = payload.as_chunks().0.split_first()? else {
            return None;
        };
        let numbers =
            words.get(..count.into())?.iter().map(|&word| f64::from(f32::from_le_bytes(word)));
        let numbers: Array = numbers.map(Dynamic::from).collect();
        Some(record([("from", i64::from(sender).into()), ("numbers", numbers.into())]))
    };
    let packets = call.fitted(&RADIO)?.sensed.packets.clone();
    call.list(packets.into_iter().filter_map(read))
}

fn send_bytes(call: &mut Call) -> Outcome {
    let byte = |item: &Dynamic| u8::try_from(item.as_int().ok()?).ok();
    let bytes = call.list_of(0, "whole numbers from 0 to 255", byte)?;
    if bytes.len() >= size_of::<Payload>() {
        return Err(call.wrong(0, &format!("under {} bytes", size_of::<Payload>())));
    }
    call.fitted(&LINK)?.state.command.transmit = Some(frame(&bytes));
    DONE
}

fn mail(call: &mut Call) -> Outcome {
    let bytes =
        |payload| unframe(payload).iter().map(|&it| i64::from(it).into()).collect::<Array>();
    let mail = call.fitted(&LINK)?.sensed.mail.clone();
    call.list(mail.iter().map(bytes))
}
