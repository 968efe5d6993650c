//! The text of a hover. It is built from plain strings, so that a file's text cannot become markup.

use crate::base::prose;

#[derive(Clone, Debug, Default)]
pub(crate) struct Markup(Vec<Block>);

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Drawing(Vec<String>),
}

impl Markup {
    pub(super) fn titled(heading: impl ToString) -> Markup {
        Markup(vec![Block::Heading(heading.to_string())])
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.0.push(Block::Paragraph(text.into()));
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        self.0.extend((!items.is_empty()).then_some(Block::List(items)));
    }

    pub(super) fn draw(&mut self, lines: Vec<String>) {
        self.0.push(Block::Drawing(lines));
    }

    pub(crate) fn render(&self, as_markdown: bool) -> String {
        let plain = |text: &String| text.chars().map(prose::printable).collect::<String>();
        let inline = |text: &String| if as_markdown { escape(&plain(text)) } else { plain(text) };
        let block = |block: &Block| match block {
            Block::Heading(text) if as_markdown => format!("**{}**", inline(text)),
            Block::Heading(text) | Block::Paragraph(text) => inline(text),
            Block::List(items) => {
                prose::join(items.iter().map(|item| format!("- {}", inline(item))), "\n")
            }
            Block::Drawing(lines) => {
                let drawing = prose::join(lines.iter().map(plain), "\n");
                let fence = "`".repeat(
                    drawing.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1,
                );
                if as_markdown { format!("{fence}text\n{drawing}\n{fence}") } else { drawing }
            }
        };
        prose::join(self.0.iter().map(block), "\n\n")
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let starts_link =
            c == ':' && text[at..].starts_with("://") || c == '.' && text[..at].ends_with("www");
        if "\\`*_[]<>#|~&$@".contains(c) || starts_link || at == 0 && "+-=".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut markup = Markup::titled("[a](http://b) <i>");
        markup.draw(vec!["```".into()]);
        assert_eq!(markup.render(true), "**\\[a\\](http\\://b) \\<i\\>**\n\n````text\n```\n````");
        assert_eq!(markup.render(false), "[a](http://b) <i>\n\n```");
    }
}
