//! JSON for people: indented, but with a point or a small polygon kept on one line.

use serde_json::Value;

const WIDEST_INLINE_LIST: usize = 88;

pub fn pretty(value: &Value) -> String {
    indented(value, "")
}

fn indented(value: &Value, indent: &str) -> String {
    if let Some(line) = inline(value) {
        return line;
    }
    let inner = format!("{indent}  ");
    let (open, lines, close): (_, Vec<String>, _) = match value {
        Value::Object(fields) => {
            let field = |(key, value): (&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), indented(value, &inner))
            };
            ('{', fields.iter().map(field).collect(), '}')
        }
        other => {
            let items = other.as_array().into_iter().flatten();
            ('[', items.map(|item| indented(item, &inner)).collect(), ']')
        }
    };
    let lines = lines.join(&format!(",\n{inner}"));
    format!("{open}\n{inner}{lines}\n{indent}{close}")
}

fn inline(value: &Value) -> Option<String> {
    match value {
        Value::Object(fields) if !fields.is_empty() => None,
        // A map's rows read best one under another.
        Value::Array(items) if items.iter().any(Value::is_string) => None,
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(inline).collect::<Option<_>>()?;
            Some(format!("[{}]", items.join(", "))).filter(|line| line.len() <= WIDEST_INLINE_LIST)
        }
        scalar => Some(scalar.to_string()),
    }
}
