//! Fits JSON to the format's types. A number may be in quotes and a name in any case, and what
//! does not fit is refused by its path, its value and the remedy.

use crate::error::{Error, Result, excerpt, suggest};
use crate::parameter::{as_number, as_switch};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value;

type Names = &'static [&'static str];
type Fit<T> = std::result::Result<T, Misfit>;

pub fn read<T: DeserializeOwned>(json: Value) -> Result<T> {
    T::deserialize(Reader(json)).map_err(|Misfit { path, complaint }| {
        match path.strip_prefix('.') {
            Some(path) => Error::at(path, complaint),
            None => Error::new(format!("the scenario {complaint}")),
        }
    })
}

/// Its path grows as it is passed up.
#[derive(Debug, thiserror::Error)]
#[error("{path} {complaint}")]
struct Misfit {
    path: String,
    complaint: String,
}

impl Misfit {
    fn new(complaint: String) -> Self {
        Self { path: String::new(), complaint }
    }

    fn under(self, key: &str) -> Self {
        Self { path: format!(".{}{}", excerpt(key), self.path), ..self }
    }
}

impl de::Error for Misfit {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(format!("is wrong: {}", excerpt(cause)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new("is missing; add it".to_owned()).under(field)
    }
}

struct Reader(Value);

impl Reader {
    fn must_be(&self, what: &str) -> Misfit {
        Misfit::new(format!("is {}; it must be {what}", excerpt(&self.0)))
    }

    fn whole(&self, most: u64) -> Fit<u64> {
        let exact = self.0.as_u64().or_else(|| self.0.as_str()?.trim().parse().ok());
        // Beyond this, a float may have lost digits.
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
        let whole = exact.or_else(|| Some(as_number(&self.0).filter(is_whole)? as u64));
        let misfit = || self.must_be(&format!("a whole number from 0 to {most}"));
        whole.filter(|&whole| whole <= most).ok_or_else(misfit)
    }

    fn items(self, count: Option<usize>) -> Fit<Items> {
        match (self.0, count) {
            (Value::Array(items), _) if count.is_none_or(|count| count == items.len()) => {
                Ok(Items(items.into_iter().enumerate()))
            }
            (other, Some(count)) => Err(Self(other).must_be(&format!("a list of {count}"))),
            (other, None) => Err(Self(other).must_be("a list, in [ ]")),
        }
    }

    fn entries(self, fields: Option<Names>) -> Fit<Entries> {
        let Value::Object(object) = self.0 else {
            return Err(self.must_be("an object, in { }"));
        };
        if let Some(fields) = fields
            && let Some(stray) = object.keys().find(|key| !fields.contains(&key.as_str()))
        {
            let remedy = suggest(stray, fields.iter().copied());
            return Err(Misfit::new(format!("is not a known field; {remedy}")).under(stray));
        }
        Ok(Entries { rest: object.into_iter(), next: Entry::default() })
    }

    /// `"name"`, or `{"name": contents}`.
    fn choice(self, options: Names) -> Fit<Entry> {
        let (given, value) = match self.0 {
            Value::String(name) => (name, Value::Null),
            Value::Object(one) if one.len() == 1 => one.into_iter().next().unwrap_or_default(),
            _ => return Err(self.must_be(&format!("just one of {}", options.join(", ")))),
        };
        let key = given.trim().to_ascii_lowercase();
        if !options.contains(&key.as_str()) {
            let remedy = suggest(&key, options.iter().copied());
            return Err(Misfit::new(format!("is \"{}\"; {remedy}", excerpt(given))));
        }
        Ok(Entry { key, value })
    }
}

impl<'de> de::Deserializer<'de> for Reader {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_bool(as_switch(&self.0).ok_or_else(|| self.must_be("true or false"))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_u32(self.whole(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_f64(as_number(&self.0).ok_or_else(|| self.must_be("a number, such as 1.5"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            Value::Number(_) | Value::Bool(_) => visitor.visit_string(self.0.to_string()),
            _ => Err(self.must_be("text, in quotes")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_seq(self.items(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Fit<V::Value> {
        visitor.visit_seq(self.items(Some(count))?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Fit<V::Value> {
        visitor.visit_map(self.entries(Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        options: Names,
        visitor: V,
    ) -> Fit<V::Value> {
        visitor.visit_enum(self.choice(options)?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}

struct Items(std::iter::Enumerate<std::vec::IntoIter<Value>>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Fit<Option<S::Value>> {
        let fit = |(index, item)| {
            let placed = |it: Misfit| Misfit { path: format!("[{index}]{}", it.path), ..it };
            seed.deserialize(Reader(item)).map_err(placed)
        };
        self.0.next().map(fit).transpose()
    }
}

struct Entries {
    rest: serde_json::map::IntoIter,
    next: Entry,
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Fit<Option<S::Value>> {
        let Some((key, value)) = self.rest.next() else {
            return Ok(None);
        };
        self.next = Entry { key, value };
        self.next.fit_key(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Fit<S::Value> {
        std::mem::take(&mut self.next).fit_value(|value| seed.deserialize(value))
    }
}

/// A field of an object, or the choice that an enum makes.
#[derive(Default)]
struct Entry {
    key: String,
    value: Value,
}

impl Entry {
    fn fit_key<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Fit<S::Value> {
        seed.deserialize(self.key.as_str().into_deserializer())
    }

    fn fit_value<T>(self, fit: impl FnOnce(Reader) -> Fit<T>) -> Fit<T> {
        fit(Reader(self.value)).map_err(|misfit| misfit.under(&self.key))
    }
}

impl<'de> de::EnumAccess<'de> for Entry {
    type Error = Misfit;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Fit<(S::Value, Self)> {
        Ok((self.fit_key(seed)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Entry {
    type Error = Misfit;

    fn unit_variant(self) -> Fit<()> {
        self.fit_value(|it| if it.0.is_null() { Ok(()) } else { Err(it.must_be("left out")) })
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Fit<S::Value> {
        self.fit_value(|value| seed.deserialize(value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Fit<V::Value> {
        self.fit_value(|value| visitor.visit_seq(value.items(Some(count))?))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Fit<V::Value> {
        self.fit_value(|value| visitor.visit_map(value.entries(Some(fields))?))
    }
}
