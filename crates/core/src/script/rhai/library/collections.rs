use crate::geometry::Vec2;
use crate::script::rhai::call::{Call, DONE, Function, Outcome, as_number, function, give, maybe};
use crate::script::rhai::text;
use rhai::{Array, Dynamic};
use std::ops::{Range, RangeInclusive};

pub const INTRODUCTION: &str = "A list is `[1, 2]` and a map is `#{ a: 1 }`. Both are copied when \
     they are assigned or passed. `list[-1]` is the last item, `+` joins two lists, and `item \
     in list` is `contains`.";

pub const FUNCTIONS: &[Function] = &[
    function(
        "len(value)",
        "The number of items in a list, fields in a map or letters in text.",
        len,
    ),
    function("is_empty(value)", "Whether there are none.", |call| {
        give(len(call)?.as_int() == Ok(0))
    }),
    function(
        "contains(within, item)",
        "Whether a list has an item, a map a field, text a part, or a range a number.",
        contains,
    ),
    function("list(count, item)", "A list of one item, repeated.", repeated),
    function("list.push(item)", "Adds an item at the end.", |call| {
        let item = call.arguments[1].take();
        change(call, |items| items.push(item)).and(DONE)
    }),
    function("list.pop()", "Takes the last item off, or gives `()`.", |call| {
        maybe(change(call, Array::pop)?)
    }),
    function("list.shift()", "Takes the first item off, or gives `()`.", |call| {
        maybe(change(call, |items| (!items.is_empty()).then(|| items.remove(0)))?)
    }),
    function(
        "list.insert(index, item)",
        "Puts an item in, before the one at this index.",
        |call| {
            let count = change(call, |items| items.len())?;
            let (index, item) = (call.whole(1, count)?, call.arguments[2].take());
            change(call, |items| items.insert(index, item)).and(DONE)
        },
    ),
    function("list.remove(index)", "Takes out the item at this index, or gives `()`.", |call| {
        let index = call.whole(1, u32::MAX as usize)?;
        maybe(change(call, |items| (index < items.len()).then(|| items.remove(index)))?)
    }),
    function("list.clear()", "Empties it.", |call| change(call, Array::clear).and(DONE)),
    function("list.reverse()", "Turns it round.", |call| {
        change(call, |items| items.reverse()).and(DONE)
    }),
    function("list.index_of(item)", "Where an item first stands, or -1.", |call| {
        give(position(call)?.map_or(-1, |index| index as i64))
    }),
    function("list.sort()", "Sorts numbers, least first.", |call| sort(call, "numbers", as_number)),
    function(
        "list.sort_by(field)",
        "Sorts maps by the number in one field. Equals keep their order.",
        |call| {
            let field = text::of(call.arguments[1]);
            sort(call, "maps with a number in that field", |item| {
                as_number(item.as_map_ref().ok()?.get(field.as_str())?)
            })
        },
    ),
    function("list.least()", "The least of some numbers, or `()`.", |call| {
        maybe(
            call.list_of(0, "numbers", as_number)?
                .into_iter()
                .reduce(|a, b| if b < a { b } else { a }),
        )
    }),
    function("list.greatest()", "The greatest, or `()`.", |call| {
        maybe(
            call.list_of(0, "numbers", as_number)?
                .into_iter()
                .reduce(|a, b| if b > a { b } else { a }),
        )
    }),
    function("list.sum()", "The sum of some numbers.", |call| {
        give(call.list_of(0, "numbers", as_number)?.into_iter().sum::<f64>() + 0.0)
    }),
    function("list.pick()", "An item at random, or `()`.", |call| {
        let drawn = call.robot()?.rng.unit();
        maybe(change(call, |items| items.get((drawn * items.len() as f64) as usize).cloned())?)
    }),
    function("map.keys()", "The names of its fields, in alphabetical order.", |call| {
        let names: Vec<String> =
            call.arguments[0].as_map_ref()?.keys().map(ToString::to_string).collect();
        call.list(names)
    }),
    function("map.values()", "Their values.", |call| {
        let values: Array = call.arguments[0].as_map_ref()?.values().cloned().collect();
        call.list(values)
    }),
    function("map.remove(field)", "Takes out a field, or gives `()`.", |call| {
        let field = text::of(call.arguments[1]);
        maybe(call.arguments[0].as_map_mut()?.remove(field.as_str()))
    }),
];

fn change<T>(call: &mut Call, work: impl FnOnce(&mut Array) -> T) -> Outcome<T> {
    Ok(work(&mut *call.arguments[0].as_array_mut()?))
}

fn len(call: &mut Call) -> Outcome {
    let value = &*call.arguments[0];
    let count = (value.as_array_ref().map(|items| items.len()))
        .or_else(|_| value.as_map_ref().map(|fields| fields.len()))
        .or_else(|_| value.as_immutable_string_ref().map(|text| text.chars().count()));
    give(count.map_err(|_| call.wrong(0, "a list, a map or text"))? as i64)
}

fn repeated(call: &mut Call) -> Outcome {
    let (count, item) = (call.whole(0, u32::MAX as usize)?, call.arguments[1].clone());
    let meter = call.host.meter;
    meter.has_room_for(count as u64 * meter.size_of(&item)?)?;
    call.list(vec![item; count])
}

fn position(call: &mut Call) -> Outcome<Option<usize>> {
    let count = change(call, |items| items.len())?;
    call.charge(count / 4)?;
    let wanted = &*call.arguments[1];
    let point = |value: &Dynamic| value.read_lock::<Vec2>().map(|point| *point);
    let words = |value: &Dynamic| value.as_immutable_string_ref().ok().map(|text| text.clone());
    let key =
        |value: &Dynamic| (as_number(value), value.as_bool().ok(), words(value), point(value));
    if key(wanted) == (None, None, None, None) {
        return Err(call.wrong(1, "a number, text, a point, true or false"));
    }
    let wanted = key(wanted);
    change(call, |items| items.iter().position(|item| key(item) == wanted))
}

fn contains(call: &mut Call) -> Outcome {
    if call.arguments[0].is_array() {
        return give(position(call)?.is_some());
    }
    let (within, item) = (&*call.arguments[0], &*call.arguments[1]);
    if let Ok(fields) = within.as_map_ref() {
        give(fields.contains_key(text::of(item).as_str()))
    } else if let Ok(words) = within.as_immutable_string_ref() {
        give(words.contains(&text::of(item)))
    } else if let Some(range) = within.read_lock::<Range<i64>>() {
        give((range.start as f64..range.end as f64).contains(&call.number(1)?))
    } else if let Some(range) = within.read_lock::<RangeInclusive<i64>>() {
        give((*range.start() as f64..=*range.end() as f64).contains(&call.number(1)?))
    } else {
        Err(call.wrong(0, "a list, a map, text or a range"))
    }
}

fn sort(call: &mut Call, wanted: &str, key: impl Fn(&Dynamic) -> Option<f64>) -> Outcome {
    let keys = call.list_of(0, wanted, key)?;
    call.charge(2 * keys.len())?;
    change(call, |items| {
        let mut keyed: Vec<(f64, Dynamic)> = keys.into_iter().zip(items.drain(..)).collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        items.extend(keyed.into_iter().map(|(_, item)| item));
    })
    .and(DONE)
}
