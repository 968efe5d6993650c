//! Writes the messages in TypeScript and in Lua. `UPDATE_EXPECT=1 cargo test` renews both files.

use expect_test::expect_file;
use ide::{HintStage, Language, Operation};
use serde_json::{Value, json};

use super::{EDIT, FORMS, MESSAGES, PLACE_CURSOR, PREVIEW, PRINT, PreviewFormat, READ, SHOW_HINT};

const NOTICE: &str = "Made from src/lsp/protocol/mod.rs by `UPDATE_EXPECT=1 cargo test`.";

/// How a language spells what the two do not share.
struct Dialect {
    integer: &'static str,
    null: &'static str,
    own_prefix: &'static str,
}

impl Dialect {
    fn type_of(&self, rust: &str) -> String {
        let inside = |open, close| rust.strip_prefix(open)?.strip_suffix(close);
        if let Some(item) = inside("Vec<", '>') {
            return self.type_of(item) + "[]";
        } else if let Some(value) = inside("Option<", '>') {
            return format!("{} | {}", self.type_of(value), self.null);
        } else if let Some((first, second)) = inside("(", ')').and_then(|it| it.split_once(", ")) {
            return format!("[{}, {}]", self.type_of(first), self.type_of(second));
        }
        let either = |[first, second]: [Value; 2]| format!("{first} | {second}");
        match rust {
            "bool" => "boolean".into(),
            "String" => "string".into(),
            "i32" | "isize" | "usize" => self.integer.into(),
            "LanguageId" => {
                either([Language::Sudoku, Language::Wordgrid].map(|it| it.name().into()))
            }
            "PreviewFormat" => either([json!(PreviewFormat::Svg), json!(PreviewFormat::Text)]),
            "Position" | "Range" | "TextDocumentIdentifier" => format!("lsp.{rust}"),
            _ => format!("{}{rust}", self.own_prefix),
        }
    }

    fn field(&self, [_, optional, name, rust]: [&str; 4]) -> (String, String) {
        let mark = if optional.is_empty() { "" } else { "?" };
        // A field that is skipped is never null.
        let rust = if optional.starts_with("skip") {
            &rust["Option<".len()..rust.len() - 1]
        } else {
            rust
        };
        (camel_case(name) + mark, self.type_of(rust))
    }

    /// `ide` defines these, so their shapes are read from examples.
    fn operations(&self) -> [String; 6] {
        fn rust_type(value: &Value) -> String {
            match value {
                Value::Array(items) => format!("Vec<{}>", rust_type(&items[0])),
                Value::String(_) => "String".into(),
                _ => "usize".into(),
            }
        }
        let field = |(key, value): (&String, &Value)| match key.as_str() {
            "type" => format!("type: {value}"),
            _ => format!("{key}: {}", self.type_of(&rust_type(value))),
        };
        let examples = [
            Operation::Set { cells: vec![0], symbol: "1".into() },
            Operation::Add { name: "cage".into(), numbers: "1".into(), groups: vec![vec![0]] },
            Operation::Change { constraint: 0, numbers: "1".into(), groups: vec![vec![0]] },
            Operation::Treat { drawing: 0, line: "odd: r1c1".into() },
            Operation::Remove { constraint: 0 },
            Operation::Follow { band: "easy".into(), title: "Add 1 in r1c1".into() },
        ];
        examples
            .map(|it| Vec::from_iter(json!(it).as_object().unwrap().iter().map(field)).join(", "))
    }
}

fn hint_stages() -> String {
    HintStage::ALL.map(|stage| json!(stage).to_string()).join(" | ")
}

fn camel_case(name: &str) -> String {
    let words = name.split('_').map(String::from);
    words.reduce(|start, word| start + &word[..1].to_uppercase() + &word[1..]).unwrap()
}

#[test]
fn the_extension_and_the_page_have_these_types() {
    let dialect = Dialect { integer: "number", null: "null", own_prefix: "" };
    let mut text =
        format!("// {NOTICE}\n\nimport * as lsp from \"vscode-languageserver-protocol\";\n\n");
    for (name, method, types) in [
        ("PREVIEW", PREVIEW, "PreviewParams, PreviewResult"),
        ("EDIT", EDIT, "EditParams, lsp.TextEdit[]"),
        ("FORMS", FORMS, "FormsParams, FormsResult"),
        ("PRINT", PRINT, "PrintParams, PrintResult"),
        ("READ", READ, "ReadParams, ReadResult"),
    ] {
        text += &format!(
            "export const {name} = new lsp.RequestType<{types} | null, unknown>({method:?});\n"
        );
    }
    text += &format!("\nexport const SHOW_HINT = {SHOW_HINT:?};\n");
    text += &format!("export const PLACE_CURSOR = {PLACE_CURSOR:?};\n");
    text += &format!("\nexport type HintStage = {};\n", hint_stages());
    text += &format!(
        "\nexport type Operation =\n  | {{ {} }};\n",
        dialect.operations().join(" }\n  | { ")
    );
    for (name, fields) in MESSAGES {
        text += &format!("\nexport interface {name} {{\n");
        for &field @ [doc, ..] in *fields {
            let doc = if doc.is_empty() { String::new() } else { format!("  /**{doc} */\n") };
            let (name, kind) = dialect.field(field);
            text += &format!("{doc}  {name}: {kind};\n");
        }
        text += "}\n";
    }
    expect_file!["../../../editors/common/protocol.ts"].assert_eq(&text);
}

#[test]
fn the_neovim_plugin_has_these_types() {
    let dialect = Dialect { integer: "integer", null: "nil", own_prefix: "Puzzle" };
    let operations = dialect.operations().join(" }\n---| { ");
    let mut text =
        format!("---@meta\n-- {NOTICE}\n\n---@alias PuzzleOperation\n---| {{ {operations} }}\n");
    text += &format!("\n---@alias PuzzleHintStage {}\n", hint_stages());
    for (name, fields) in MESSAGES {
        text += &format!("\n---@class Puzzle{name}\n");
        for (name, kind) in fields.iter().map(|&field| dialect.field(field)) {
            text += &format!("---@field {name} {kind}\n");
        }
    }
    expect_file!["../../../editors/neovim/lua/puzzle-ls/protocol.lua"].assert_eq(&text);
}
