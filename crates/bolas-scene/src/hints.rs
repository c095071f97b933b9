//! Helps an error message to repeat what the user wrote, and to suggest what they meant.

const MOST_LISTED: usize = 60;

/// The known name that `wrong` was most likely meant to be.
fn nearest<'a>(wrong: &str, known: &[&'a str]) -> Option<&'a str> {
    let wrong: String = wrong.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |name: &str| {
        let name = &name.to_lowercase();
        let shared = name.len().min(wrong.len()) >= 3
            && (name.contains(wrong.as_str()) || wrong.contains(name.as_str()));
        let spelling = strsim::normalized_damerau_levenshtein(&wrong, name);
        if shared { 0.5 + spelling / 2.0 } else { spelling }
    };
    // `max_by` returns the last of equals, so the list is reversed to make the first win.
    let best = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.5).then_some(best)
}

/// The help for an unknown name: the nearest known one, or else all of them.
pub(crate) fn suggest(wrong: &str, known: &[&str]) -> String {
    match nearest(wrong, known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.len() > MOST_LISTED => {
            format!("expected a name such as: {}", known[..MOST_LISTED].join(", "))
        }
        None => format!("expected one of: {}", known.join(", ")),
    }
}

/// The user's text, made short and printable enough to repeat in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let short: String = text.chars().take(40).map(printable).collect();
    if text.chars().nth(40).is_some() { short + "..." } else { short }
}
