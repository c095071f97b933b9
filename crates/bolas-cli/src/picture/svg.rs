//! SVG text: short numbers, escaping, paths and animated attributes.

use super::clock::Clock;
use glam::DVec2;
use std::fmt::{self, Display, Write};

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(super) use put;

/// Pixels, to a tenth.
pub(super) struct Px(pub(super) f64);

/// Far off the page, but where browsers still draw accurately.
const FARTHEST: f64 = 1e6;

fn tenths(pixels: f64) -> i64 {
    (pixels.clamp(-FARTHEST, FARTHEST) * 10.0).round() as i64
}

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = tenths(self.0);
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(out, "{sign}{whole}"),
            (0, tenth) => write!(out, "{sign}.{tenth}"),
            (whole, tenth) => write!(out, "{sign}{whole}.{tenth}"),
        }
    }
}

/// A point as `x y`.
pub(super) struct Xy(pub(super) DVec2);

impl Display for Xy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Px(self.0.x), Px(self.0.y))
    }
}

/// The user's text, as text and never as markup.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => out.write_char(' '),
            c if c.is_control() => out.write_char(' '),
            c => out.write_char(c),
        })
    }
}

/// Path data for a line through `points`. Steps are relative, which is shorter, and are taken
/// between rounded points, so that errors do not add up.
pub(super) fn line(points: impl IntoIterator<Item = DVec2>) -> String {
    let mut data = String::new();
    let mut last = DVec2::ZERO;
    for (index, point) in points.into_iter().enumerate() {
        let point = point.map(|pixels| tenths(pixels) as f64 / 10.0);
        data.extend(["M", "l"].get(index).copied());
        for step in (point - last).to_array() {
            if tenths(step) >= 0 && !data.ends_with(['M', 'l']) {
                data.push(' ');
            }
            put!(data, "{}", Px(step));
        }
        last = point;
    }
    data
}

/// Path data that a round line cap draws as a dot on each point.
pub(super) fn dots(points: impl IntoIterator<Item = DVec2>) -> String {
    points.into_iter().map(|point| format!("M{}h.01", Xy(point))).collect()
}

/// Path data for an arrow.
pub(super) fn arrow(from: DVec2, to: DVec2) -> String {
    let back = (from - to).normalize_or_zero() * 6.0;
    let barb = back.perp() * 0.6;
    line([from, to]) + &line([to + back + barb, to, to + back - barb])
}

/// An attribute and its value at each of a clock's ticks.
pub(super) type Animated<'a> = (&'a str, Vec<String>);

/// Shows an element only at the ticks where `seen` holds.
pub(super) fn visibility(seen: &[bool]) -> Animated<'static> {
    ("opacity", seen.iter().map(|&seen| u8::from(seen).to_string()).collect())
}

/// Writes an element whose `animated` attributes follow the clock. Each also gets its value at the
/// still moment, for viewers that do not animate. `transform` values are translations.
pub(super) fn element(
    out: &mut String,
    clock: &Clock,
    (tag, fixed): (&str, &str),
    animated: &[Animated<'_>],
    content: &str,
) {
    put!(out, "<{tag} {fixed}");
    for (name, values) in animated {
        match (*name, &values[clock.still]) {
            ("transform", value) => put!(out, r#" transform="translate({value})""#),
            (name, value) => put!(out, r#" {name}="{value}""#),
        }
    }
    out.push('>');
    for (name, values) in animated {
        if values.iter().all(|value| *value == values[0]) {
            continue;
        }
        let opening = match *name {
            "transform" => r#"animateTransform type="translate""#,
            _ => "animate",
        };
        let (values, period) = (values.join(";"), clock.period);
        put!(out, r#"<{opening} attributeName="{name}" dur="{period:.3}s" "#);
        put!(out, r#"repeatCount="indefinite" values="{values}"/>"#);
    }
    put!(out, "{content}</{tag}>\n");
}

/// Writes `content`, drawn about the origin, at the place that `at` gives for each step.
pub(super) fn moving(out: &mut String, clock: &Clock, at: impl Fn(usize) -> DVec2, content: &str) {
    let places = clock.sample(|step| Xy(at(step)).to_string());
    element(out, clock, ("g", ""), &[("transform", places)], content);
}

/// Writes a line of text. `anchor` is `start`, `middle` or `end`.
pub(super) fn text(out: &mut String, at: DVec2, anchor: &str, style: &str, words: &str) {
    let (x, y, words) = (Px(at.x), Px(at.y), Escaped(words));
    put!(out, "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" {style}>{words}</text>\n");
}

/// The width of `words` at a font size, on the wide side, as the viewer picks the font.
pub(super) fn text_width(words: &str, size: f64) -> f64 {
    let width = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '-' | '(' | ')' | '·' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.0,
        'A'..='Z' => 0.75,
        _ => 0.64,
    };
    words.chars().map(width).sum::<f64>() * size
}

/// `words`, cut short if they are wider than `room`.
pub(super) fn shortened(words: &str, size: f64, room: f64) -> String {
    let mut kept = String::new();
    for c in words.chars() {
        if text_width(&kept, size) > room - size {
            return kept + "…";
        }
        kept.push(c);
    }
    kept
}
