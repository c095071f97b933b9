//! Lets a game keep ids in its own saved games, with serde.
//!
//! Games have stored these forms, so they are as fixed as a snapshot format.

use crate::common::arena::Key;
use crate::common::error::Result;
use crate::common::obstacles::ObstacleId;
use crate::soft::model::{
    AnchorId, BodyId, ChainId, CharacterId, ClothId, ParticleId, RopeId, StickId,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Key")]
struct StoredKey {
    slot: u32,
    generation: u32,
}

macro_rules! stored_as {
    ($($id:ident $name:literal: $stored:ty = $to_stored:expr, $from_stored:expr;)*) => {$(
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(rename = $name)]
            struct Stored($stored);

            impl Serialize for $id {
                fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    Stored($to_stored(self.to_bits())).serialize(out)
                }
            }

            impl<'de> Deserialize<'de> for $id {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    Ok(Self::from_bits($from_stored(Stored::deserialize(input)?.0)))
                }
            }
        };
    )*};
}

fn to_key(bits: u64) -> StoredKey {
    let Key { slot, generation } = Key::from_bits(bits);
    StoredKey { slot, generation }
}

fn from_key(StoredKey { slot, generation }: StoredKey) -> u64 {
    Key { slot, generation }.to_bits()
}

stored_as! {
    ParticleId "ParticleId": StoredKey = to_key, from_key;
    StickId "StickId": StoredKey = to_key, from_key;
    RopeId "RopeId": StoredKey = to_key, from_key;
    ClothId "ClothId": StoredKey = to_key, from_key;
    AnchorId "AnchorId": StoredKey = to_key, from_key;
    BodyId "BodyId": StoredKey = to_key, from_key;
    CharacterId "CharacterId": StoredKey = to_key, from_key;
    ChainId "ChainId": StoredKey = to_key, from_key;
    ObstacleId "ObstacleId": u64 = u64::from, u64::from;
}
