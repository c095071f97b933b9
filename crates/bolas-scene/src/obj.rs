//! Reads the vertices, texture coordinates and faces of a Wavefront OBJ file.
//!
//! All objects and groups make one mesh. Normals, materials, lines and curves are passed over.

use crate::error::{Error, Source};
use crate::hints::excerpt;
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::DVec3;
use std::collections::BTreeMap;

/// The file's vertices in its order, then a copy of one for each further `vt` that it is used with.
#[derive(Debug, Default)]
pub(crate) struct Obj {
    pub(crate) positions: Vec<[f64; 3]>,
    /// One for each vertex, or none at all.
    pub(crate) uvs: Vec<[f32; 2]>,
    pub(crate) faces: Vec<Vec<u32>>,
}

/// A face's corner: its `v` and its `vt`, from 0.
type Corner = (usize, Option<usize>);

#[derive(Default)]
struct Lists {
    positions: Vec<[f64; 3]>,
    uvs: Vec<[f32; 2]>,
    /// The faces, each with the number of its line in the file.
    faces: Vec<(usize, Vec<Corner>)>,
}

impl Obj {
    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        let at_line =
            |line: usize, problem: String| source.explain(source.line(line).fault(problem));
        let (mut lists, mut statement) = (Lists::default(), String::new());
        let mut may_be_names = false;
        for (line, text) in (1..).zip(source.text.lines().chain([""])) {
            let text = without_comment(text).trim();
            let goes_on = text.strip_suffix('\\');
            statement.extend([goes_on.unwrap_or(text), " "]);
            // A name or a path may itself end in a backslash. So the line after one counts as
            // geometry if it reads as geometry, and otherwise as more names.
            if goes_on.is_none() || !statement.starts_with(['v', 'f', 'V', 'F']) {
                match lists.take(line, &statement) {
                    Err(problem) if !may_be_names || has_numbers(&statement) => {
                        return Err(at_line(line, problem));
                    }
                    _ => may_be_names = goes_on.is_some(),
                }
                statement.clear();
            }
        }
        if lists.faces.is_empty() {
            return Err(Error::new(format_args!(
                "{} has no faces; is it an OBJ file?",
                source.name
            )));
        }
        for (line, corners) in &lists.faces {
            let (vertices, uvs) = (lists.positions.len(), lists.uvs.len());
            if corners.iter().any(|&(vertex, uv)| {
                vertex >= vertices || uvs > 0 && uv.is_some_and(|uv| uv >= uvs)
            }) {
                let problem = format!(
                    "this face reaches past the file's {vertices} `v` and {uvs} `vt` lines"
                );
                return Err(at_line(*line, problem));
            }
        }
        Ok(lists.split_at_seams())
    }

    /// The faces, cut into triangles. A convex face becomes a fan, as it does in engines.
    pub(crate) fn triangles(&self) -> Vec<[u32; 3]> {
        let (mut triangles, mut earcut) = (Vec::new(), Earcut::new());
        for face in &self.faces {
            let places: Vec<[f64; 3]> =
                face.iter().map(|&at| self.positions[at as usize]).collect();
            let arm = |corner: usize| DVec3::from(places[corner]) - DVec3::from(places[0]);
            let areas = (2..face.len()).map(|last| arm(last - 1).cross(arm(last)));
            let normal: DVec3 = areas.clone().sum();
            let (mut flat, mut corners) = (Vec::new(), Vec::<usize>::new());
            if areas.clone().any(|area| area.dot(normal) < 0.0)
                && project3d_to_2d(&places, places.len(), &mut flat)
            {
                earcut.earcut(flat, &[], &mut corners);
            } else {
                corners.extend((2..face.len()).flat_map(|last| [0, last - 1, last]));
            }
            triangles.extend(corners.as_chunks::<3>().0.iter().map(|ear| ear.map(|at| face[at])));
        }
        triangles
    }
}

impl Lists {
    fn take(&mut self, line: usize, statement: &str) -> Result<(), String> {
        let mut words = statement.split_whitespace();
        match words.next().unwrap_or("") {
            "v" | "V" => self.positions.push(numbers(words, 3, "v")?),
            // Exporters write NaN for a face that was never unwrapped.
            "vt" | "VT" => {
                self.uvs.push(numbers(words, 1, "vt").unwrap_or_default().map(|part| part as f32));
            }
            "f" | "F" => {
                let corners: Vec<_> =
                    words.map(|word| self.corner(word)).collect::<Result<_, _>>()?;
                if corners.len() < 3 {
                    return Err("a face needs at least three corners".into());
                }
                self.faces.push((line, corners));
            }
            keyword
                if keyword.trim_start_matches('"').starts_with("v,")
                    || keyword.starts_with("v;") =>
            {
                return Err("an OBJ file separates its numbers with spaces".into());
            }
            _ => {}
        }
        Ok(())
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`. Each counts from 1, or back from -1 at the latest.
    fn corner(&self, word: &str) -> Result<Corner, String> {
        let index = |text: &str, count: usize| {
            let found = match text.parse::<isize>() {
                Ok(number @ 1..) => Some(number as usize - 1),
                Ok(number @ ..=-1) => count.checked_add_signed(number),
                _ => None,
            };
            found.ok_or_else(|| {
                format!("the corner `{}` names no vertex; they count from 1", excerpt(word))
            })
        };
        let mut parts = word.split('/');
        let vertex = index(parts.next().unwrap_or(""), self.positions.len())?;
        // Exporters write 0, or any number if the file has no `vt`, for a corner without one.
        let is_unused = |uv: &str| uv == "0" || uv.starts_with('-') && self.uvs.is_empty();
        let uv = parts.next().filter(|uv| !uv.is_empty() && !is_unused(uv));
        Ok((vertex, uv.map(|uv| index(uv, self.uvs.len())).transpose()?))
    }

    fn split_at_seams(self) -> Obj {
        let Self { mut positions, uvs, faces } = self;
        let (mut own_uvs, mut copies) = (vec![None; positions.len()], BTreeMap::new());
        // UVs are compared by value and not by index, since some tools write a `vt` for every
        // corner.
        let mut vertex_of = |(vertex, uv): Corner| {
            let Some(uv) = uv.and_then(|uv| uvs.get(uv).copied()) else { return vertex };
            if *own_uvs[vertex].get_or_insert(uv) == uv {
                return vertex;
            }
            *copies.entry((vertex, uv.map(f32::to_bits))).or_insert_with(|| {
                positions.push(positions[vertex]);
                own_uvs.push(Some(uv));
                positions.len() - 1
            })
        };
        let faces = faces.into_iter().map(|(_, corners)| {
            corners.into_iter().map(|corner| vertex_of(corner) as u32).collect()
        });
        let faces = faces.collect();
        let own_uvs =
            own_uvs.into_iter().filter(|_| !uvs.is_empty()).map(Option::unwrap_or_default);
        Obj { positions, uvs: own_uvs.collect(), faces }
    }
}

/// A line up to its comment. Microsoft's C library writes NaN as `-1.#IND00`, which starts none.
fn without_comment(line: &str) -> &str {
    let is_in_number =
        |at: usize| line[..at].ends_with("1.") && line[at + 1..].starts_with(char::is_uppercase);
    let comment = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_in_number(at));
    &line[..comment.unwrap_or(line.len())]
}

/// Whether a statement has enough numbers to be geometry, even if they are wrong.
fn has_numbers(statement: &str) -> bool {
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    statement.split_whitespace().filter(is_number).count() > 1
}

/// The first `N` numbers, of which `least` must be there. A weight or a colour may follow.
fn numbers<'a, const N: usize>(
    words: impl Iterator<Item = &'a str>,
    least: usize,
    keyword: &str,
) -> Result<[f64; N], String> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    for (number, word) in numbers.iter_mut().zip(words) {
        // Some exporters write the decimal comma of their locale.
        let parsed = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f64>());
        *number = (parsed.ok().filter(|number| number.abs() <= 1e30))
            .ok_or_else(|| format!("`{}` is not a finite number", excerpt(word)))?;
        count += 1;
    }
    if count < least {
        Err(format!("`{keyword}` needs {least} numbers, not {count}"))
    } else {
        Ok(numbers)
    }
}
