//! Fits JSON to the format's types. Serde does the walking, and serde_path_to_error finds the path.
//!
//! This adds only what they lack: a number may be in quotes and a choice in any case, and what does
//! not fit is refused with its value and the remedy.

use crate::base::error::{Error, Result, excerpt, suggest};
use crate::base::parameter::{as_number, as_switch};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;

type Names = &'static [&'static str];
type Fit<T> = std::result::Result<T, Misfit>;

pub fn read<T: DeserializeOwned>(json: Value) -> Result<T> {
    serde_path_to_error::deserialize(Lenient(&json)).map_err(|error| {
        let Misfit { complaint, missing } = error.inner();
        let steps = error.path().iter().map(|step| match step {
            Segment::Seq { index } => format!("[{index}]"),
            named => format!(".{}", excerpt(named)),
        });
        let path: String = steps.chain(missing.map(|field| format!(".{field}"))).collect();
        match path.strip_prefix('.') {
            Some(path) => Error::at(path, complaint),
            None => Error::new(format!("the scenario {complaint}")),
        }
    })
}

#[derive(Debug, thiserror::Error)]
#[error("{complaint}")]
struct Misfit {
    complaint: String,
    missing: Option<&'static str>,
}

impl Misfit {
    fn new(complaint: String) -> Self {
        Self { complaint, missing: None }
    }
}

impl de::Error for Misfit {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(format!("is wrong: {}", excerpt(cause)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self { complaint: "is missing; add it".to_owned(), missing: Some(field) }
    }

    fn unknown_field(field: &str, known: Names) -> Self {
        Self::new(format!("is not a known field; {}", suggest(field, known.iter().copied())))
    }

    fn unknown_variant(given: &str, known: Names) -> Self {
        Self::new(format!("is \"{}\"; {}", excerpt(given), suggest(given, known.iter().copied())))
    }
}

/// It only borrows, which saves the page much code for dropping what has not been read.
struct Lenient<'a>(&'a Value);

impl Lenient<'_> {
    #[inline(never)]
    fn must_be(&self, what: &str) -> Misfit {
        Misfit::new(format!("is {}; it must be {what}", excerpt(self.0)))
    }

    fn whole(&self, most: u64) -> Fit<u64> {
        let exact = self.0.as_u64().or_else(|| self.0.as_str()?.trim().parse().ok());
        // Beyond this, a float may have lost digits.
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
        let whole = exact.or_else(|| Some(as_number(self.0).filter(is_whole)? as u64));
        let misfit = || self.must_be(&format!("a whole number from 0 to {most}"));
        whole.filter(|&whole| whole <= most).ok_or_else(misfit)
    }
}

impl<'de> IntoDeserializer<'de, Misfit> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for Lenient<'de> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_bool(as_switch(self.0).ok_or_else(|| self.must_be("true or false"))?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_u32(self.whole(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        visitor.visit_f64(as_number(self.0).ok_or_else(|| self.must_be("a number, such as 1.5"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        match self.0 {
            Value::String(text) => visitor.visit_str(text),
            Value::Number(_) | Value::Bool(_) => visitor.visit_str(&self.0.to_string()),
            _ => Err(self.must_be("text, in quotes")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        if self.0.is_null() { visitor.visit_unit() } else { Err(self.must_be("left out")) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        match self.0 {
            Value::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.iter().map(Self))),
            _ => Err(self.must_be("a list, in [ ]")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Fit<V::Value> {
        match self.0.as_array() {
            Some(items) if items.len() == count => self.deserialize_seq(visitor),
            _ => Err(self.must_be(&format!("a list of {count}"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Fit<V::Value> {
        let Value::Object(object) = self.0 else {
            return Err(self.must_be("an object, in { }"));
        };
        visitor.visit_map(MapDeserializer::new(
            object.iter().map(|(key, value)| (key.as_str(), Self(value))),
        ))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Fit<V::Value> {
        self.deserialize_map(visitor)
    }

    /// `"name"`, or `{"name": contents}`.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        options: Names,
        visitor: V,
    ) -> Fit<V::Value> {
        let only =
            self.0.as_object().filter(|one| one.len() == 1).and_then(|one| one.iter().next());
        let (name, contents) = match (self.0, only) {
            (Value::String(name), _) => (name, &Value::Null),
            (_, Some(entry)) => entry,
            _ if options.is_empty() => return Err(self.must_be("a name, or an object of one name")),
            _ => return Err(self.must_be(&format!("just one of {}", options.join(", ")))),
        };
        let choice = [(name.trim().to_ascii_lowercase(), Self(contents))];
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(choice.into_iter())))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}
