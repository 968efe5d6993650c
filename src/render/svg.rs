//! Writes a scene as SVG, with no style sheet and no script.
//!
//! Its ink is `currentColor`, and the classes `paper`, `paper-ink`, `error`, `solved`, `marks` and
//! `undecided` let a page choose other colours.

use std::io;

use base::prose;
use quick_xml::Writer;
use quick_xml::events::BytesText;
use sudoku::Colour;

use super::scene::{Element, Fill, Ink, Point, Scene, Shape, Style, Subject};

const UNITS_PER_CELL: f64 = 48.0;
/// How far the baseline lies below the middle of a digit, as a share of the font size.
const BASELINE_DROP: f64 = 0.35;

type Attributes = Vec<(&'static str, String)>;

/// Replaces the characters that XML forbids, or that would reorder a line.
pub(super) fn legal_text(text: &str) -> String {
    let legal = |c| match c {
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => prose::printable(c),
    };
    text.chars().map(legal).collect()
}

fn units(length: f64) -> String {
    ((length * UNITS_PER_CELL * 10.0).round() / 10.0).to_string()
}

impl Scene {
    pub fn svg(&self) -> String {
        let label = format!("A {} by {} grid", self.rows, self.columns);
        let (rows, columns, margin, size) = (self.rows, self.columns, self.margin, self.size());
        let view_box = [-margin, -margin, size.0, size.1].map(units).join(" ");
        let paper = Element {
            subject: Subject::Grid,
            shape: Shape::Rectangle { centre: (columns as f64 / 2.0, rows as f64 / 2.0), size },
            style: Style::filled(Fill::Paper),
        };
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 0);
        let root = writer.create_element("svg").with_attributes([
            ("xmlns", "http://www.w3.org/2000/svg"),
            ("preserveAspectRatio", "xMidYMin"),
            ("role", "img"),
            ("aria-label", &label),
            ("viewBox", &view_box),
            ("color", "#000"),
            ("fill", "none"),
            ("font-family", "sans-serif"),
            ("text-anchor", "middle"),
            ("stroke-linecap", "round"),
            ("stroke-linejoin", "round"),
        ]);
        root.write_inner_content(|writer| {
            write(writer, &paper)?;
            self.elements.chunk_by(fade_together).try_for_each(|group| write_group(writer, group))
        })
        .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&writer.into_inner()).into_owned() + "\n"
    }
}

/// Where two words cross, each must still be seen.
fn fade_together(a: &Element, b: &Element) -> bool {
    let is_word = matches!(a.subject, Subject::Word(_));
    a.style.opacity.is_some()
        && (a.style.opacity, a.style.ink) == (b.style.opacity, b.style.ink)
        && !is_word
}

fn write_group(writer: &mut Writer<Vec<u8>>, group: &[Element]) -> io::Result<()> {
    let write_all =
        |writer: &mut Writer<Vec<u8>>| group.iter().try_for_each(|it| write(writer, it));
    match group[0].style.opacity {
        Some(opacity) => {
            let group = writer
                .create_element("g")
                .with_attribute(("opacity", opacity.to_string().as_str()));
            group.write_inner_content(write_all).map(drop)
        }
        None => write_all(writer),
    }
}

fn write(writer: &mut Writer<Vec<u8>>, element: &Element) -> io::Result<()> {
    let (name, mut attributes) = geometry(&element.shape);
    attributes.extend(paint(element.style));
    if let Shape::Rectangle { centre, .. } | Shape::Pill { centre, .. } | Shape::Text { centre, .. } =
        element.shape
        && element.style.angle != 0.0
    {
        attributes.push((
            "transform",
            format!("rotate({} {} {})", element.style.angle, units(centre.0), units(centre.1)),
        ));
    }
    attributes.extend(identity(element));
    let tag = writer
        .create_element(name)
        .with_attributes(attributes.iter().map(|(key, value)| (*key, value.as_str())));
    match &element.shape {
        Shape::Text { text, .. } => {
            tag.write_text_content(BytesText::new(&legal_text(text))).map(drop)
        }
        _ => tag.write_empty().map(drop),
    }
}

fn geometry(shape: &Shape) -> (&'static str, Attributes) {
    let lengths = |all: &[(&'static str, f64)]| {
        all.iter().map(|&(key, it)| (key, units(it))).collect::<Attributes>()
    };
    let rectangle = |(x, y): Point, (width, height): (f64, f64)| {
        lengths(&[
            ("x", x - width / 2.0),
            ("y", y - height / 2.0),
            ("width", width),
            ("height", height),
        ])
    };
    match *shape {
        Shape::Path(ref runs) => {
            let point = |&(x, y): &Point| format!("{} {}", units(x), units(y));
            let run =
                |points: &Vec<Point>| format!("M{}", prose::join(points.iter().map(point), "L"));
            ("path", vec![("d", runs.iter().map(run).collect())])
        }
        Shape::Circle { centre: (x, y), radius } => {
            ("circle", lengths(&[("cx", x), ("cy", y), ("r", radius)]))
        }
        Shape::Rectangle { centre, size } => ("rect", rectangle(centre, size)),
        Shape::Pill { centre, size } => (
            "rect",
            [rectangle(centre, size), lengths(&[("rx", size.0.min(size.1) / 2.0)])].concat(),
        ),
        Shape::Target(centre) => ("rect", rectangle(centre, (1.0, 1.0))),
        Shape::Text { centre: (x, y), size, is_bold, .. } => {
            let mut attributes =
                lengths(&[("x", x), ("y", y + BASELINE_DROP * size), ("font-size", size)]);
            attributes.extend(is_bold.then(|| ("font-weight", "bold".into())));
            ("text", attributes)
        }
    }
}

fn paint(style: Style) -> Attributes {
    let mut attributes = Attributes::new();
    let mut set = |key, value: &str| attributes.push((key, value.to_owned()));
    let role = match style.ink {
        Ink::Plain => None,
        Ink::Fixed(Colour([red, green, blue, alpha])) => {
            set("color", &Colour([red, green, blue, u8::MAX]).to_string());
            if alpha < u8::MAX {
                set("opacity", &format!("{:.2}", f64::from(alpha) / f64::from(u8::MAX)));
            }
            None
        }
        Ink::Paper => Some("paper-ink"),
        Ink::Error => Some("error"),
        Ink::Solved => Some("solved"),
        Ink::Candidate => Some("marks"),
        Ink::Undecided => Some("undecided"),
    };
    if let Some(class) = role {
        set("class", class);
        set("color", &style.ink.on_paper().to_string());
    }
    match style.fill {
        Fill::None => {}
        Fill::Paper => {
            set("class", "paper");
            set("fill", "#fff");
        }
        Fill::Ink(opacity) => {
            set("fill", "currentColor");
            if opacity < 1.0 {
                set("fill-opacity", &opacity.to_string());
            }
        }
    }
    if let Some(width) = style.stroke {
        set("stroke", "currentColor");
        set("stroke-width", &units(width));
    }
    if let Some((dash, gap)) = style.dashes {
        set("stroke-dasharray", &format!("{} {}", units(dash), units(gap)));
    }
    attributes
}

/// The attributes by which a page can tell what a shape stands for.
fn identity(element: &Element) -> Attributes {
    match (&element.subject, &element.shape) {
        (Subject::Cell(cell), Shape::Target(_)) => {
            vec![
                ("class", "cell".into()),
                ("data-cell", cell.to_string()),
                ("pointer-events", "all".into()),
            ]
        }
        (Subject::Constraint { index, cells }, _) => {
            vec![("data-constraint", index.to_string()), ("data-on", prose::join(cells, " "))]
        }
        (Subject::Word(cells), _) => vec![("data-on", prose::join(cells, " "))],
        (
            Subject::Grid
            | Subject::Found
            | Subject::Cell(_)
            | Subject::Candidate(..)
            | Subject::Drawing(_),
            _,
        ) => Vec::new(),
    }
}
