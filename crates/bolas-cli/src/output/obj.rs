//! Wavefront OBJ: each path, and each rope as it ends the run, as a line.

use bolas_scene::internal::{Points, Recording};
use std::fmt::Display;
use std::io::{self, Write};

struct Lines<'a> {
    out: &'a mut dyn Write,
    vertices: usize,
}

impl Lines<'_> {
    fn add<T: Copy + Into<f64> + Display>(
        &mut self,
        id: &str,
        name: Option<&String>,
        points: &Points<T>,
    ) -> io::Result<()> {
        // A name ends at a space, and must not start a line of its own.
        let plain = |name: &String| name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        writeln!(
            self.out,
            "o {id}{}",
            name.map_or(String::new(), |name| format!("_{}", plain(name)))
        )?;
        for row in points.rows() {
            let z = row.get(2).map_or(&0 as &dyn Display, |z| z);
            writeln!(self.out, "v {} {} {z}", row[0], row[1])?;
        }
        // Pairs, since some importers read only two vertices of a longer line.
        for vertex in self.vertices + 1..self.vertices + points.len() {
            writeln!(self.out, "l {vertex} {}", vertex + 1)?;
        }
        self.vertices += points.len();
        Ok(())
    }
}

pub(super) fn write(out: &mut dyn Write, recording: &Recording) -> io::Result<()> {
    writeln!(out, "# bolas, after {} steps", recording.steps)?;
    let mut lines = Lines { out, vertices: 0 };
    for (index, shot) in recording.shots.iter().enumerate() {
        lines.add(&format!("shot{index}"), shot.name.as_ref(), &shot.path.positions)?;
    }
    for (index, aim) in recording.aims.iter().enumerate() {
        for (part, solution) in aim.solutions.iter().enumerate() {
            lines.add(
                &format!("aim{index}.{part}"),
                aim.name.as_ref(),
                &solution.path.positions,
            )?;
        }
    }
    for (index, rope) in recording.motion.ropes.iter().enumerate() {
        if let Some(frame) = rope.frames.last() {
            lines.add(&format!("rope{index}"), rope.name.as_ref(), &frame.positions)?;
        }
    }
    Ok(())
}
