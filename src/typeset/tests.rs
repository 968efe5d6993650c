use super::*;

fn typesetter() -> Typesetter {
    Typesetter::new(Vec::new(), Letterforms::Usual, "en").unwrap()
}

fn page_of(paragraph: Paragraph) -> Page {
    let size = Size { width: 2.0 * INCH, height: INCH };
    Page { size, items: vec![((0.0, 0.0), Item::Text(paragraph))] }
}

#[test]
fn lines_break_at_the_width_and_at_line_feeds_and_lose_no_text() {
    let text = "The quick brown fox\njumps Donaudampfschifffahrtsgesellschaft";
    let mut paragraph = typesetter().paragraph(text, Style::body(10.0), 80.0);
    let lines = Vec::from_iter(paragraph.shown_lines().iter().map(|it| &text[it.text.clone()]));
    assert_eq!(lines[..3], ["The quick brown ", "fox\n", "jumps "]);
    assert_eq!(lines.concat(), text);
    assert!(paragraph.used_width() <= 80.0);
    assert_eq!(paragraph.split_off(2).line_count(), lines.len() - 2);
    assert_eq!(paragraph.height(), 27.0);
}

#[test]
fn the_bundled_font_has_latin_greek_and_cyrillic_and_a_missing_character_is_named() {
    let mut typesetter = typesetter();
    typesetter.unbroken("Ặ ẞ ő Ș ή Ї Ѓ ★ – e\u{301}\u{1}\u{202e}", Emphasis::Bold);
    assert_eq!((typesetter.missing(), typesetter.faces.len()), (None, 1));
    typesetter.unbroken("a\u{50000}b", Emphasis::None);
    assert_eq!(typesetter.missing().unwrap().character, '\u{50000}');
}

#[test]
fn a_child_gets_other_letters() {
    let glyphs = |letterforms| {
        let lines = Typesetter::new(Vec::new(), letterforms, "en")
            .unwrap()
            .unbroken("alIb", Emphasis::None);
        Vec::from_iter(lines.lines[0].glyphs.iter().map(|glyph| glyph.id))
    };
    let (usual, taught) = (glyphs(Letterforms::Usual), glyphs(Letterforms::ForChildren));
    assert_eq!(
        Vec::from_iter(usual.iter().zip(&taught).map(|(a, b)| a == b)),
        [false, false, false, true]
    );
}

#[test]
fn a_chosen_font_comes_first_and_a_wrong_one_is_named() {
    let choose = |choice| Typesetter::new(vec![choice], Letterforms::Usual, "en");
    let file = |bytes: &[u8]| FontChoice::File { name: "a.ttf".into(), bytes: bytes.into() };
    let width = |mut typesetter: Typesetter| typesetter.width("Wide", Style::body(10.0));
    assert!(width(choose(file(data::fonts()[1])).unwrap()) > width(typesetter()));
    assert_eq!(choose(file(b"text")).err().unwrap(), "a.ttf is not a TrueType or OpenType font");
    let unknown = choose(FontChoice::Installed("No Such Family 7".into()));
    assert!(unknown.err().unwrap().starts_with("the font No Such Family 7 is not installed"));
}

#[test]
fn images_have_a_physical_size_and_need_no_font() {
    let page = page_of(typesetter().paragraph("<b> & \"", Style::body(20.0), 144.0));
    let vector = svg(&page, "</svg>");
    assert!(vector.contains(r#"width="50.8mm" height="25.4mm""#) && !vector.contains("<text"));
    assert_eq!((vector.matches("<use ").count(), vector.matches("</svg>").count()), (5, 1));

    let bytes = png(&page, 300, "A test").unwrap();
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    let info = reader.info();
    assert_eq!((info.width, info.height, info.pixel_dims.unwrap().xppu), (600, 300, 11_811));
    let (top, bottom) = samples.split_at(samples.len() / 2);
    assert!(top.contains(&0) && bottom.iter().all(|&sample| sample == u8::MAX));
    assert!(png(&page, u16::MAX, "").unwrap_err().contains("over the limit"));
}
