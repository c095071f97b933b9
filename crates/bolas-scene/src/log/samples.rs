//! Picks the rows of a log that are measurements, and reads them.

use super::cells::{self, Row};
use super::columns::{Columns, Role};
use super::numerals::{Marks, is_numeral};
use crate::error::{Place, Result, Source};
use crate::hints::excerpt;
use std::collections::BTreeMap;

/// How many rows a log without a header is judged by.
const GUESS_ROWS: usize = 400;

/// One row of a log. An axis that the log lacks is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The step, if there is a column for it.
    pub step: Option<u64>,
    /// In seconds, if there is a column for it.
    pub time: Option<f64>,
    /// Where the body was.
    pub position: [f64; 3],
    /// Its velocity, if there are columns for it.
    pub velocity: Option<[f64; 3]>,
    /// The line of the file, from 1.
    pub line: usize,
    /// Whether it follows a header, in a log that has no steps or times to tell flights apart.
    pub(super) after_header: bool,
}

fn is_data(row: &Row<'_>) -> bool {
    let is_comment = row
        .cells
        .first()
        .is_some_and(|cell| cell.text.starts_with('#') || cell.text.starts_with("//"));
    !is_comment && row.numerals().nth(1).is_some()
}

fn header(row: &Row<'_>) -> Option<Columns> {
    let names = row.cells.iter().map(|cell| cell.text);
    row.numerals().nth(1).is_none().then(|| Columns::named(names))?
}

/// The samples, and the lines that look like samples but are none.
pub(super) fn read(source: &Source, dimension: usize) -> Result<(Vec<Sample>, Vec<usize>)> {
    let rows = cells::rows(&source.text);
    let marks = rows
        .clone()
        .filter(is_data)
        .fold(Marks::default(), |marks, row| row.numerals().fold(marks, Marks::learn));
    let reader = Reader { source, marks };
    let samples = match rows.clone().take(GUESS_ROWS).any(|row| header(&row).is_some()) {
        true => reader.under_headers(rows.clone())?,
        false => reader.without_header(rows.clone().filter(is_data), dimension)?,
    };
    if samples.is_empty() {
        let help = "a log has a row for each step, such as step,x,y,vx,vy";
        return Err(Place::Nowhere.fault("no rows of numbers were found").help(help));
    }
    let lines = rows.filter(is_data).map(|row| row.line);
    let skipped = lines
        .filter(|line| samples.binary_search_by_key(line, |sample| sample.line).is_err())
        .collect();
    Ok((samples, skipped))
}

struct Reader<'a> {
    source: &'a Source,
    marks: Marks,
}

impl Reader<'_> {
    fn under_headers<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Result<Vec<Sample>> {
        let (mut samples, mut names, mut columns) = (Vec::new(), None, None);
        let mut rows = rows.filter(|row| is_data(row) || header(row).is_some()).peekable();
        while let Some(row) = rows.next() {
            if let Some(header) = header(&row) {
                (names, columns) = (Some(header), None);
                continue;
            }
            // Whatever stands above the header is a title.
            let Some(names) = &names else { continue };
            let after_header = columns.is_none();
            let columns = columns.get_or_insert_with(|| names.spread_over(&row));
            let values: Vec<_> = row.values().collect();
            let is_clock = |role: &Role| matches!(role, Role::Step | Role::Time(_));
            let mut clocks =
                columns.0.iter().zip(&values).filter(|(role, _)| is_clock(role)).peekable();
            // A remark is a row such as a total, or a message that has numbers in it.
            let is_remark = clocks.peek().is_some()
                && clocks.all(|(_, value)| value.starts_with(char::is_alphabetic));
            let is_cut_short = rows.peek().is_none()
                && columns.0.iter().skip(values.len()).any(|&role| role != Role::Other);
            if is_remark || (is_cut_short && !samples.is_empty()) {
                continue;
            }
            if values.iter().skip(columns.0.len()).any(|value| is_numeral(value)) {
                let message =
                    format!("this row has {} values under {} names", values.len(), columns.0.len());
                return Err(self.source.line(row.line).fault(message).help(COMMAS));
            }
            let mut sample = self.sample(row.line, columns, &values)?;
            sample.after_header = after_header && !columns.0.iter().any(is_clock);
            self.check_axes(columns, samples.last().filter(|_| !after_header), &sample)?;
            samples.push(sample);
        }
        Ok(samples)
    }

    fn without_header<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>> + Clone,
        dimension: usize,
    ) -> Result<Vec<Sample>> {
        let mut widths = BTreeMap::new();
        for row in rows.clone().take(GUESS_ROWS) {
            *widths.entry(row.numerals().count()).or_insert(0) += 1;
        }
        let Some((&width, _)) = widths.iter().max_by_key(|&(_, &rows)| rows) else {
            return Ok(Vec::new());
        };
        let usual = rows.clone().filter(|row| row.numerals().count() == width);
        let numbers =
            |row: Row<'_>| row.numerals().filter_map(|value| self.marks.read(value)).collect();
        let table: Vec<Vec<f64>> = usual.clone().take(GUESS_ROWS).map(numbers).collect();

        let mut samples = Vec::new();
        let mut rows = rows.peekable();
        let mut columns = None;
        while let Some(mut row) = rows.next() {
            let has_words = row.values().any(|value| !value.is_empty() && !is_numeral(value));
            row.cells.retain(|cell| cell.values.iter().all(|value| is_numeral(value)));
            let values: Vec<_> = row.values().collect();
            if values.len() != width {
                let is_cut_short = values.len() < width && rows.peek().is_none();
                if (has_words && (samples.is_empty() || values.len() + 1 < width)) || is_cut_short {
                    continue;
                }
                let message =
                    format!("this row has {} numbers, and most have {width}", values.len());
                let fault = self.source.line(row.line).fault(message);
                return Err(if self.marks.has_none() { fault.help(COMMAS) } else { fault });
            }
            if columns.is_none() {
                let labelled = Columns::named(row.cells.iter().map(|cell| cell.label));
                columns = labelled
                    .map(|names| names.spread_over(&row))
                    .or_else(|| Columns::guessed(&table, dimension));
            }
            let Some(columns) = &columns else {
                let fault = self
                    .source
                    .line(row.line)
                    .fault(format_args!("cannot tell what these {width} columns are"));
                return Err(fault.help("add a header, such as step,x,y,vx,vy"));
            };
            let sample = self.sample(row.line, columns, &values)?;
            self.check_axes(columns, samples.last(), &sample)?;
            samples.push(sample);
        }
        Ok(samples)
    }

    /// Refuses motion along an axis that has a position but no velocity, or the reverse. The missing
    /// column would be read as 0, and the fit would blame the engine.
    fn check_axes(&self, columns: &Columns, before: Option<&Sample>, now: &Sample) -> Result<()> {
        // A flat game may log a third axis that holds only rounding.
        const NOISE: f64 = 1e-3;
        let (Some(before), Some(velocity)) = (before, now.velocity) else { return Ok(()) };
        let moved = [0, 1, 2].map(|axis| now.position[axis] - before.position[axis]);
        for (axis, letter) in ['x', 'y', 'z'].into_iter().enumerate() {
            let lacks = |role, [x, y, z]: [f64; 3]| {
                columns.find(role).is_none() && [x, y, z][axis].abs() > NOISE * x.hypot(y).hypot(z)
            };
            let (what, name) = if lacks(Role::Velocity(Some(axis)), moved) {
                ("velocity", format!("v{letter}"))
            } else if lacks(Role::Position(Some(axis)), velocity) {
                ("position", letter.to_string())
            } else {
                continue;
            };
            let message = format!(
                "the body moves along {letter}, but no column has its {what} along {letter}"
            );
            let help = format!("log that too, in a column named {name}");
            return Err(self.source.line(now.line).fault(message).help(help));
        }
        Ok(())
    }

    fn sample(&self, line: usize, columns: &Columns, values: &[&str]) -> Result<Sample> {
        let mut sample = Sample {
            line,
            step: None,
            time: None,
            position: [0.0; 3],
            velocity: None,
            after_header: false,
        };
        // The columns are read backwards, so that if two have the same role, the first one is kept.
        for (index, &role) in
            columns.0.iter().enumerate().rev().filter(|&(_, &role)| role != Role::Other)
        {
            let text = values.get(index).copied().unwrap_or("");
            let Some(number) = self.marks.read(text) else {
                let found = if text.is_empty() {
                    "is empty".into()
                } else {
                    format!("holds `{}`", excerpt(text))
                };
                let message = format!("column {} {found}, where a number belongs", index + 1);
                return Err(self.source.line(line).fault(message));
            };
            match role {
                Role::Step if number >= 0.0 && number.fract() == 0.0 => {
                    sample.step = Some(number as u64)
                }
                Role::Step => {
                    let message = format!("the step must be a whole number from 0, not {number}");
                    return Err(self.source.line(line).fault(message));
                }
                Role::Time(unit) => sample.time = Some(number * unit),
                Role::Position(Some(axis)) => sample.position[axis] = number,
                Role::Velocity(Some(axis)) => {
                    sample.velocity.get_or_insert([0.0; 3])[axis] = number
                }
                _ => {}
            }
        }
        Ok(sample)
    }
}

const COMMAS: &str = "if commas are decimal marks here, put semicolons or tabs between the columns";
