//! The names that a world gives to what it holds.

use crate::common::arena::Key;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// The id as a number, never 0, to store or to pass to another language.
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The id that [`to_bits`](Self::to_bits) came from. Any other number is a stale id.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key::from_bits(bits))
            }
        }
    )*};
}

ids! {
    /// Names a particle, on its own or in a rope or a cloth, through every cut, until it is removed or reeled in.
    ParticleId;
    /// Names a stick, a joint or a tie until it breaks or is removed.
    StickId;
    /// Names a rope until it is removed. After a cut it names the piece that holds its start.
    RopeId;
    /// Names a cloth, with all that is torn from it, until it is removed.
    ClothId;
    /// Names an anchor until it is removed.
    AnchorId;
    /// Names a rigid body until it is removed.
    BodyId;
    /// Names a character until it is removed.
    CharacterId;
    /// Names a bone chain until it or its character is removed.
    ChainId;
}
