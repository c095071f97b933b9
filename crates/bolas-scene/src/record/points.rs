//! Vectors that know the scene's dimension, so that what reads a recording need not be generic.

use serde::{Serialize, Serializer};

/// A position or a direction. In 2D, z is 0 and is not written out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector {
    /// All three coordinates.
    pub xyz: [f64; 3],
    dimension: u8,
}

impl Vector {
    fn padded<T: Copy + Into<f64>>(numbers: &[T]) -> Self {
        let xyz = std::array::from_fn(|axis| numbers.get(axis).map_or(0.0, |&n| n.into()));
        Self { xyz, dimension: numbers.len() as u8 }
    }

    /// The two or three coordinates that the scene has.
    pub fn coordinates(&self) -> &[f64] {
        &self.xyz[..self.dimension.into()]
    }

    /// The Euclidean length.
    pub fn length(&self) -> f64 {
        self.xyz.iter().map(|n| n * n).sum::<f64>().sqrt()
    }
}

impl<const D: usize> From<[f64; D]> for Vector {
    fn from(numbers: [f64; D]) -> Self {
        Self::padded(&numbers)
    }
}

impl<const D: usize> From<[f32; D]> for Vector {
    fn from(numbers: [f32; D]) -> Self {
        Self::padded(&numbers)
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.coordinates().serialize(out)
    }
}

/// A list of vectors, packed in the precision in which they were computed.
#[derive(Clone, Debug, PartialEq)]
pub struct Points<T> {
    numbers: Vec<T>,
    dimension: usize,
}

impl<T: Copy + Into<f64>> Points<T> {
    /// How many vectors there are.
    pub fn len(&self) -> usize {
        self.numbers.len() / self.dimension
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Each vector's own two or three numbers.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.numbers.chunks_exact(self.dimension)
    }

    /// Each vector in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vector> + Clone {
        self.rows().map(Vector::padded)
    }

    pub(crate) fn replace_last<const D: usize>(&mut self, vector: [T; D]) {
        if let Some(last) = self.numbers.last_chunk_mut() {
            *last = vector;
        }
    }

    /// The vector at `index`, or the last if the list is shorter. The origin if it is empty.
    pub fn at_or_last(&self, index: usize) -> Vector {
        let row = self.rows().nth(index).or(self.rows().next_back());
        Vector::padded(row.unwrap_or(&[]))
    }
}

impl<T, const D: usize> FromIterator<[T; D]> for Points<T> {
    fn from_iter<I: IntoIterator<Item = [T; D]>>(vectors: I) -> Self {
        Self { numbers: Vec::from_iter(vectors).into_flattened(), dimension: D }
    }
}

impl<T: Copy + Into<f64> + Serialize> Serialize for Points<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.rows())
    }
}
