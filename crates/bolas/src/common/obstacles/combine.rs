//! The rules by which a game has its engine combine two materials.

/// How the restitution, or the friction, of a ball and a surface give that of their contact.
///
/// If both name a rule, the later one in this list wins, as in Rapier, Avian and PhysX.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Combine {
    /// The mean of the two.
    Average,
    /// The smaller.
    Min,
    /// Their product.
    Multiply,
    /// The larger.
    Max,
}

impl Combine {
    /// Every variant. A later version may add more at the end.
    pub const ALL: &[Self] = &[Self::Average, Self::Min, Self::Multiply, Self::Max];

    /// Its name in scene files and in JavaScript, such as `"max"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Average => "average",
            Self::Min => "min",
            Self::Multiply => "multiply",
            Self::Max => "max",
        }
    }
}
