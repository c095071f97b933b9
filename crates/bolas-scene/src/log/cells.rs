//! Cuts the lines of a log into cells, whatever separates them.
//!
//! This is not CSV: a vector's brackets protect its commas, and consoles add their own text.

/// A line that is not blank.
pub(super) struct Row<'a> {
    /// Counted from 1.
    pub(super) line: usize,
    pub(super) cells: Vec<Cell<'a>>,
}

/// What stands between two separators.
pub(super) struct Cell<'a> {
    pub(super) text: &'a str,
    /// The `pos` of `pos=(1, 2)`, or nothing.
    pub(super) label: &'a str,
    /// A vector's parts, or else the cell's one value, which may be any text.
    pub(super) values: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub(super) fn values(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().flat_map(|cell| cell.values.iter().copied())
    }

    pub(super) fn numerals(&self) -> impl Iterator<Item = &'a str> {
        self.values().filter(|value| super::numerals::is_numeral(value))
    }
}

#[derive(Clone, Copy)]
enum Separator {
    Mark(char),
    /// A comma followed by a space, for logs in which commas are also decimal marks.
    CommaSpace,
    Spaces,
}

/// More cells than any log has. It bounds the memory that one line can take.
const MOST_CELLS: usize = 256;

pub(super) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> + Clone {
    let lines = (1..).zip(text.lines().map(bare)).filter(|(_, line)| !line.trim().is_empty());
    let separator = separator(lines.clone().map(|(_, line)| line));
    lines.map(move |(line, text)| {
        let mut cells: Vec<_> = split(text, separator).into_iter().map(cell).collect();
        cells.truncate(
            cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1),
        );
        Row { line, cells }
    })
}

/// A line without what Roblox Studio puts around it, or the quotes of a one-column sheet.
fn bare(line: &str) -> &str {
    let is_clock =
        |text: &str| text.matches(':').count() == 2 && !text.contains([',', ';', ' ', '\t']);
    let line = match line.trim_start().split_once("  ") {
        Some((clock, rest)) if is_clock(clock) => rest,
        _ => line,
    };
    // The script that printed it follows, whether or not the clock is shown.
    let line = match line.split_once("  -  ") {
        Some((text, source)) if source.starts_with(char::is_alphabetic) => text,
        _ => line,
    };
    let inner = line.trim().strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(line)
}

/// The separator that yields the most numbers. In a tie, the least ambiguous one wins.
fn separator<'a>(lines: impl Iterator<Item = &'a str>) -> Separator {
    use Separator::{CommaSpace, Mark, Spaces};
    let sample: Vec<_> =
        lines.filter(|line| line.matches(char::is_numeric).count() > 1).take(400).collect();
    let clean_rows = |separator: Separator| {
        let numbers = |line: &str| {
            let cells = split(line, separator).into_iter().map(cell);
            cells
                .filter(|cell| cell.values.iter().all(|value| super::numerals::is_numeral(value)))
                .count()
        };
        sample.iter().filter(|line| numbers(line) >= 2).count()
    };
    let candidates = [Mark('\t'), Mark(';'), Mark('|'), CommaSpace, Spaces, Mark(',')];
    let scores = candidates.map(clean_rows);
    let best = scores.into_iter().max().unwrap_or(0);
    // If most lines have several decimal points, their commas are not decimal marks, so they must
    // be separators.
    let has_points =
        sample.iter().filter(|line| line.matches('.').count() > 1).count() * 2 > sample.len();
    let commas_separate = has_points && scores[5] * 10 >= best * 8;
    let fits = |&(candidate, score): &(Separator, usize)| {
        score > 0
            && score * 10 >= best * 8
            && !(commas_separate && matches!(candidate, CommaSpace | Spaces))
    };
    candidates.into_iter().zip(scores).find(fits).map_or(Mark(','), |(separator, _)| separator)
}

fn split(line: &str, separator: Separator) -> Vec<&str> {
    let (mut cells, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0_usize, false);
    for (at, c) in line.char_indices() {
        if !quoted && depth == 0 && cells.len() < MOST_CELLS && abuts(&line[start..at], &line[at..])
        {
            cells.push(&line[start..at]);
            start = at;
        }
        match c {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth = depth.saturating_sub(1),
            _ if quoted || depth > 0 || cells.len() == MOST_CELLS => {}
            _ => {
                let ends_cell = match separator {
                    Separator::Mark(mark) => c == mark,
                    Separator::CommaSpace => line[at..].starts_with(", "),
                    Separator::Spaces => c == ' ' || c == '\t',
                };
                let text = &line[start..at];
                // Among spaces, `x: 1` is one cell, and so are `x (m)` and `# step`.
                let goes_on = matches!(separator, Separator::Spaces)
                    && ends_cell
                    && (text.is_empty()
                        || starts_with_unit(&line[at + 1..])
                        || ends_with_label(text));
                if ends_cell && (!goes_on || text.is_empty()) {
                    cells.extend((!goes_on).then_some(text));
                    start = at + 1;
                }
            }
        }
    }
    cells.push(&line[start..]);
    cells
}

/// Whether a new cell starts with no separator, as in `0.5(1, 2)(3, 4)`. Godot's `print` writes that.
fn abuts(cell: &str, rest: &str) -> bool {
    let starts_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    match rest.strip_prefix('(') {
        Some(inside) => {
            let last_word = || cell.rsplit([' ', '=', ':']).next().unwrap_or(cell);
            starts_number(inside)
                && (cell.ends_with(')')
                    || cell.ends_with(|c: char| c.is_ascii_digit())
                        && super::numerals::is_numeral(last_word()))
        }
        None => cell.ends_with(')') && starts_number(rest),
    }
}

fn starts_with_unit(text: &str) -> bool {
    let mut letters = text.strip_prefix(['(', '[']).unwrap_or("").chars();
    letters.next().is_some_and(char::is_alphabetic) && !matches!(letters.next(), Some('=' | ':'))
}

fn ends_with_label(text: &str) -> bool {
    text == "#"
        || text.strip_suffix([':', '=']).is_some_and(|name| name.ends_with(char::is_alphabetic))
}

fn cell(text: &str) -> Cell<'_> {
    let text = text.trim().trim_matches(['"', '\'']).trim();
    let text = text.strip_prefix("=\"").unwrap_or(text);
    let whole = Cell { text, label: "", values: vec![text] };
    if super::numerals::is_numeral(text) {
        return whole;
    }
    let (label, body) =
        match text.strip_suffix([')', ']', '}']).and_then(|t| t.rsplit_once(['(', '[', '{'])) {
            Some((label, inside)) => (label.trim_end_matches([' ', '=', ':']), inside),
            None if text.matches('=').count() > 1 => ("", text.rsplit(": ").next().unwrap_or(text)),
            None => (text.rsplit_once(['=', ':']))
                .filter(|(label, _)| {
                    label.ends_with(|c: char| c.is_alphabetic() || c == ']' || c == ' ')
                })
                .unwrap_or(("", text.trim_end_matches(':'))),
        };
    let parts: Vec<_> = match body.trim() {
        body if body.contains(';') => body.split(';').take(5).collect(),
        body if body.contains(", ") => body.split(", ").take(5).collect(),
        body if body.contains(' ') => body.split_whitespace().take(5).collect(),
        body if text.ends_with([')', ']', '}']) || !super::numerals::is_numeral(body) => {
            body.split(',').take(5).collect()
        }
        body => vec![body],
    };
    let values: Vec<_> = parts.iter().map(|part| without_axis(part.trim())).collect();
    match values.len() <= 4 && values.iter().all(|value| super::numerals::is_numeral(value)) {
        true => Cell { text, label, values },
        false => whole,
    }
}

/// Removes the name of an axis, so that `X=1.5` becomes `1.5`.
fn without_axis(part: &str) -> &str {
    let value = part
        .strip_prefix(['x', 'y', 'z', 'X', 'Y', 'Z'])
        .and_then(|rest| rest.strip_prefix(['=', ':']));
    value.unwrap_or(part).trim()
}
