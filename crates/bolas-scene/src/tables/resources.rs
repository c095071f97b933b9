//! Loads meshes and models, and keeps a scene within the limits on particles and on their size.

use crate::error::{Result, Source};
use crate::hints::excerpt;
use crate::input::{Field, Table};
use crate::limits;
use crate::model;
use crate::obj::Obj;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Opening a pipe would wait for ever.
fn open_plain(path: &Path) -> io::Result<fs::File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    fs::File::open(path)
}

/// Where meshes are, and how much of the scene's limits is used up.
pub(crate) struct Resources<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) particles: usize,
    pub(crate) mesh_bytes: usize,
    pub(crate) model_bytes: usize,
}

impl Resources<'_> {
    /// Counts the vertices of a cloth against the limit on particles. An error points at `key`.
    pub(super) fn spend(&mut self, vertices: usize, table: Table<'_>, key: &str) -> Result<()> {
        self.particles =
            self.particles.saturating_add(vertices.saturating_mul(limits::PARTICLES_PER_VERTEX));
        if self.particles <= limits::PARTICLES {
            return Ok(());
        }
        let (most, each) = (limits::PARTICLES, limits::PARTICLES_PER_VERTEX);
        let problem = format!(
            "takes the scene past the limit of {most} particles, with {vertices} vertices that count {each} each"
        );
        Err(table.field(key).map_or_else(|| table.fault(&problem), |field| field.fault(&problem)))
    }

    /// The path that a field names, and the file there.
    fn find(&self, field: Field<'_>) -> Result<(PathBuf, fs::File)> {
        // A scene that was written on Windows works everywhere.
        let (name, path) = (field.text()?, self.folder.join(field.text()?.replace('\\', "/")));
        let file = open_plain(&path).map_err(|why| {
            let fault = field.fault(format_args!("cannot be read: {why}"));
            fault.help(format_args!("looked for {} beside the scene", excerpt(name)))
        })?;
        Ok((path, file))
    }

    /// Reads the glTF file that a field names, and counts it against the limit on models.
    pub(super) fn open_model(&mut self, field: Field<'_>) -> Result<model::File> {
        let (path, file) = self.find(field)?;
        let mut read = |file: fs::File| {
            let (mut bytes, left) = (Vec::new(), model::MOST_BYTES - self.model_bytes);
            file.take(left as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(|why| format!("cannot be read: {why}"))?;
            if bytes.len() > left {
                return Err(format!(
                    "takes the scene's models past the limit of {} MiB",
                    model::MOST_BYTES >> 20
                ));
            }
            self.model_bytes += bytes.len();
            Ok(bytes)
        };
        let model = read(file).and_then(|bytes| {
            model::File::read(&bytes, &mut |name| {
                let file = open_plain(&path.with_file_name(name));
                read(file.map_err(|why| {
                    format!("needs {}, which cannot be read: {why}", excerpt(name))
                })?)
            })
        });
        model.map_err(|problem| field.fault(format_args!("is refused: it {problem}")))
    }

    /// Reads the OBJ file that a field names, and counts it against the limit on meshes.
    pub(super) fn open(&mut self, field: Field<'_>) -> Result<Obj> {
        let (path, mut file) = self.find(field)?;
        let refused = |error| field.fault(format_args!("is refused: {error}"));
        let source = Source::read(&path.display().to_string(), &mut file).map_err(refused)?;
        self.mesh_bytes += source.text.len();
        if self.mesh_bytes > limits::MESH_BYTES {
            let most = limits::MESH_BYTES >> 20;
            return Err(
                field.fault(format_args!("takes the scene's meshes past the limit of {most} MiB"))
            );
        }
        Obj::read(&source).map_err(refused)
    }
}
