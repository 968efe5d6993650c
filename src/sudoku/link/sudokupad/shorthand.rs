//! JSON, or the app's shorthand for it: bare keys, single quotes, and short words for what is common.

use serde_json::Value;

use crate::link::{self, DAMAGED};

const KEYS: [(&str, &str); 23] = [
    ("ce", "cells"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("v", "value"),
    ("ct", "center"),
    ("wp", "wayPoints"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("w", "width"),
    ("h", "height"),
    ("r", "rounded"),
    ("th", "thickness"),
    ("hl", "headLength"),
    ("fs", "fontSize"),
    ("te", "text"),
    ("t", "title"),
    ("cs", "cellSize"),
    ("d2", "d"),
];

pub(in crate::link) fn parse(text: &str) -> Result<Value, String> {
    link::parse(text).or_else(|_| link::parse(&expand(text).ok_or(DAMAGED)?))
}

/// Writes it as JSON, whose parser then judges its form and its depth.
fn expand(text: &str) -> Option<String> {
    let (mut json, mut rest, mut key) = (String::new(), text.trim(), "");
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => {
                let (string, length) = quoted(rest, first)?;
                json += &string;
                length
            }
            '{' | '}' | '[' | ']' | ':' | ',' => {
                // An empty place in a list is an empty object.
                let is_empty = json.ends_with(',') && ",]".contains(first)
                    || json.ends_with('[') && first == ',';
                json.extend(is_empty.then_some("{}"));
                json.push(first);
                1
            }
            _ => {
                let length = rest.find([',', ':', '}', ']']).unwrap_or(rest.len());
                let word = rest[..length].trim();
                if rest[length..].starts_with(':') {
                    key = KEYS
                        .iter()
                        .find(|(short, _)| *short == word)
                        .map_or(word, |(_, long)| long);
                    json += &Value::from(key).to_string();
                } else {
                    json += &value(word, json.ends_with(':').then_some(key));
                }
                length
            }
        };
        rest = &rest[length..];
    }
    Some(json)
}

/// Six digits are a colour only under a key that takes one.
fn value(word: &str, key: Option<&str>) -> String {
    let takes_colour = key.is_some_and(|it| {
        it.to_lowercase().contains("color")
            || it.ends_with('C')
            || ["fill", "stroke", "textStroke"].contains(&it)
    });
    let is_hex = word.len() == 6 && word.bytes().all(|it| it.is_ascii_hexdigit());
    match word {
        "t" => "true".into(),
        "f" => "false".into(),
        "#0" => "\"#000000\"".into(),
        "#F" => "\"#FFFFFF\"".into(),
        _ if is_hex && (takes_colour || word.parse::<u32>().is_err()) => format!("\"#{word}\""),
        // A long solution is written as a number, which must not be rounded.
        _ if word.len() > 15 && word.bytes().all(|it| it.is_ascii_digit()) => format!("\"{word}\""),
        _ => word.into(),
    }
}

/// The string at the start of `rest` as JSON, and its length there.
fn quoted(rest: &str, quote: char) -> Option<(String, usize)> {
    let (mut json, mut chars) = (String::from('"'), rest.char_indices().skip(1));
    loop {
        match chars.next()? {
            (at, c) if c == quote => return Some((json + "\"", at + 1)),
            (_, '\\') => match chars.next()?.1 {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            (_, '"') => json += "\\\"",
            (_, '\n') => json += "\\n",
            (_, c) => json.push(c),
        }
    }
}
