//! Conversions between Godot's vectors and the library's arrays.
//!
//! Code that serves both dimensions works in Godot's 3D types, and 2D is the plane z = 0.

use bolas::Placement;
use godot::prelude::*;

/// Godot's 2D physics is set up for a metre of about this many pixels.
const PIXELS_PER_METRE: f32 = 100.0;

/// The length of a metre, for margins that need only be of the right order.
pub(crate) const fn metre<const D: usize>() -> f32 {
    if D == 2 { PIXELS_PER_METRE } else { 1.0 }
}

/// One of Godot's types, which has a counterpart in 3D.
pub(crate) trait Lift<T> {
    fn lift(self) -> T;
    fn lower(value: T) -> Self;
}

impl<T> Lift<T> for T {
    fn lift(self) -> T {
        self
    }

    fn lower(value: T) -> T {
        value
    }
}

impl Lift<Vector3> for Vector2 {
    fn lift(self) -> Vector3 {
        Vector3::new(self.x, self.y, 0.0)
    }

    fn lower(value: Vector3) -> Self {
        Self::new(value.x, value.y)
    }
}

/// In 2D, a spin or a torque is a number, and stands for a vector along z.
impl Lift<Vector3> for f32 {
    fn lift(self) -> Vector3 {
        Vector3::new(0.0, 0.0, self)
    }

    fn lower(value: Vector3) -> Self {
        value.z
    }
}

impl Lift<Transform3D> for Transform2D {
    fn lift(self) -> Transform3D {
        Transform3D::from_cols(self.a.lift(), self.b.lift(), Vector3::BACK, self.origin.lift())
    }

    fn lower(value: Transform3D) -> Self {
        let [a, b, origin] = [value.basis.col_a(), value.basis.col_b(), value.origin];
        Self::from_cols(Lift::lower(a), Lift::lower(b), Lift::lower(origin))
    }
}

/// The vector or spin that a variant holds, in either dimension.
pub(crate) fn vector_in(value: &Variant) -> Vector3 {
    match value.get_type() {
        VariantType::VECTOR2 => value.to::<Vector2>().lift(),
        VariantType::FLOAT => value.to::<f32>().lift(),
        _ => value.try_to().unwrap_or_default(),
    }
}

/// The transform that a variant holds, in either dimension.
pub(crate) fn transform_in(value: &Variant) -> Transform3D {
    match value.get_type() {
        VariantType::TRANSFORM2D => value.to::<Transform2D>().lift(),
        _ => value.try_to().unwrap_or_default(),
    }
}

pub(crate) fn number_in(value: &Variant) -> f32 {
    value.try_to_relaxed().unwrap_or_default()
}

#[inline]
pub(crate) fn array<const D: usize>(vector: Vector3) -> [f32; D] {
    std::array::from_fn(|axis| vector.to_array()[axis])
}

#[inline]
pub(crate) fn vector<const D: usize>(array: [f32; D]) -> Vector3 {
    Vector3::from_array(std::array::from_fn(|axis| array.get(axis).copied().unwrap_or(0.0)))
}

/// The rotation in a basis that may also scale, shear or mirror. In 2D it is about z.
pub(crate) fn turn_of<const D: usize>(basis: Basis) -> Basis {
    let x = basis.col_a().try_normalized().unwrap_or(Vector3::RIGHT);
    let z = if D == 2 { Some(Vector3::BACK) } else { x.cross(basis.col_b()).try_normalized() };
    z.map_or(Basis::IDENTITY, |z| Basis::from_cols(x, z.cross(x), z))
}

/// A transform without its scale. A mirrored one in 3D is taken as Godot takes it: as a rotation,
/// with all three axes reversed.
#[inline]
pub(crate) fn placement<const D: usize>(transform: Transform3D) -> Placement<D> {
    let (at, basis) = (Placement::at(array(transform.origin)), transform.basis);
    if D == 2 {
        return at.angle(basis.rows[1].x.atan2(basis.rows[0].x));
    }
    let proper = if basis.determinant() < 0.0 { basis * -1.0 } else { basis };
    at.rotation(quaternion(turn_of::<D>(proper)))
}

/// The quaternion of a rotation, of any length. The largest part is found first, for precision.
#[inline]
fn quaternion(turn: Basis) -> [f32; 4] {
    let [a, b, c] = turn.rows;
    let [sin_x, sin_y, sin_z] = [c.y - b.z, a.z - c.x, b.x - a.y];
    let [xy, xz, yz] = [a.y + b.x, a.z + c.x, b.z + c.y];
    if a.x + b.y + c.z > 0.0 {
        [sin_x, sin_y, sin_z, 1.0 + a.x + b.y + c.z]
    } else if a.x >= b.y && a.x >= c.z {
        [1.0 + a.x - b.y - c.z, xy, xz, sin_x]
    } else if b.y >= c.z {
        [xy, 1.0 - a.x + b.y - c.z, yz, sin_y]
    } else {
        [xz, yz, 1.0 - a.x - b.y + c.z, sin_z]
    }
}

/// The inverse of a transform, unless it flattens space.
pub(crate) fn inverse(transform: Transform3D) -> Option<Transform3D> {
    let is_whole = transform.is_finite() && transform.basis.determinant().abs() > 1e-30;
    is_whole.then(|| transform.affine_inverse())
}

/// The box around some points.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vector3>) -> Option<Aabb> {
    // The bindings' vector arithmetic is never inlined, so this works on arrays.
    let mut points = points.into_iter().map(|at| [at.x, at.y, at.z]);
    let first = points.next()?;
    let (mut low, mut high) = (first, first);
    points.for_each(|at| {
        low = std::array::from_fn(|axis| if at[axis] < low[axis] { at[axis] } else { low[axis] });
        high =
            std::array::from_fn(|axis| if at[axis] > high[axis] { at[axis] } else { high[axis] });
    });
    let size = std::array::from_fn(|axis| high[axis] - low[axis]);
    Some(Aabb::new(Vector3::from_array(low), Vector3::from_array(size)))
}
