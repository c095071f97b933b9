//! Templates with `{value}` holes and `<part>...</part>` sections.

/// `template` with each of the `sections` kept or dropped, and each hole filled.
pub(super) fn fill(template: &str, sections: &[(&str, bool)], values: &[(&str, String)]) -> String {
    // A checkout on Windows may have given the template other line endings.
    let text = template.replace('\r', "");
    let text = sections.iter().fold(text, |text, &(name, keep)| choose(&text, name, keep));
    values.iter().fold(text, |text, (name, value)| text.replace(&format!("{{{name}}}"), value))
}

fn choose(text: &str, name: &str, keep: bool) -> String {
    let (open, close) = (format!("<{name}>"), format!("</{name}>"));
    // A mark on a line of its own takes the line with it.
    let text = [&open, &close].iter().fold(text.to_owned(), |text, mark| {
        text.replace(&format!("\n{mark}\n"), &format!("\n{mark}"))
    });
    let pieces = text.split(&open).map(|piece| match piece.split_once(&close) {
        Some((inside, after)) if keep => [inside, after].concat(),
        Some((_, after)) => after.into(),
        None => piece.into(),
    });
    pieces.collect()
}
