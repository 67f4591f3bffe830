//! The units of durations. Parquet has no such type, so pandas, polars and pyarrow store an integer, and say what
//! it counts in a copy of their Arrow schema.
//!
//! That is a FlatBuffers message in base 64. The Arrow crates would add minutes to the build for these few fields.

use base64::prelude::{BASE64_STANDARD, Engine};

/// The places of members in their tables, from Arrow's `Message.fbs` and `Schema.fbs`.
const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const FIELD_NAME: usize = 0;
const FIELD_TYPE_TAG: usize = 2;
const FIELD_TYPE: usize = 3;
const FIELD_CHILDREN: usize = 5;
const DURATION_UNIT: usize = 0;

const DURATION_TAG: u8 = 18;

/// Each column's name, and for each of its leaves that is a duration, the decimals of a second that it counts.
/// `None` if the schema is damaged.
pub(super) fn durations(encoded: &str) -> Option<Vec<(String, Vec<Option<u32>>)>> {
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    // A marker, which older writers leave out, and the length come first.
    let bytes = bytes.strip_prefix(&[0xFF; 4]).unwrap_or(&bytes).get(4..)?;
    let schema = Place { bytes, at: 0 }.follow()?.member(MESSAGE_HEADER)?.follow()?;
    // Fields could share their parts, and so stand for far more than the message has room for.
    let mut room = bytes.len();
    let column = |field: Option<Place>| {
        let name = field?.member(FIELD_NAME).and_then(Place::string).unwrap_or_default();
        room = room.checked_sub(name.len())?;
        let (mut waiting, mut units) = (vec![field?], Vec::new());
        while let Some(field) = waiting.pop() {
            let children = field.tables(FIELD_CHILDREN).collect::<Option<Vec<_>>>()?;
            room = room.checked_sub(1 + children.len())?;
            units.extend(children.is_empty().then(|| decimals(field)));
            waiting.extend(children.into_iter().rev());
        }
        Some((name.to_owned(), units))
    };
    schema.tables(SCHEMA_FIELDS).map(column).collect()
}

fn decimals(field: Place) -> Option<u32> {
    field.member(FIELD_TYPE_TAG)?.read().filter(|&tag| tag == [DURATION_TAG])?;
    // Seconds, milliseconds (the default), microseconds or nanoseconds.
    let unit = field.member(FIELD_TYPE)?.follow()?.member(DURATION_UNIT);
    let unit = unit.map_or(Some(1), |unit| unit.read().map(u16::from_le_bytes))?;
    (unit < 4).then_some(3 * u32::from(unit))
}

/// A place in a message.
#[derive(Clone, Copy)]
struct Place<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Place<'a> {
    fn read<const N: usize>(self) -> Option<[u8; N]> {
        self.bytes.get(self.at..)?.first_chunk().copied()
    }

    fn moved(self, by: i64) -> Option<Self> {
        Some(Self { at: self.at.checked_add_signed(by.try_into().ok()?)?, ..self })
    }

    /// Where the offset that is here points.
    fn follow(self) -> Option<Self> {
        self.moved(u32::from_le_bytes(self.read()?).into())
    }

    /// A member of the table that is here; `None` if it is left out.
    fn member(self, index: usize) -> Option<Self> {
        let offsets = self.moved(-i64::from(i32::from_le_bytes(self.read()?)))?;
        let (size, slot) = (u16::from_le_bytes(offsets.read()?), 4 + 2 * index as i64);
        let offset = u16::from_le_bytes(offsets.moved(slot)?.read()?);
        self.moved(offset.into()).filter(|_| slot < size.into() && offset > 0)
    }

    /// The start and the length of the vector that the offset here points to.
    fn vector(self) -> Option<(Self, u32)> {
        let vector = self.follow()?;
        Some((vector.moved(4)?, u32::from_le_bytes(vector.read()?)))
    }

    fn string(self) -> Option<&'a str> {
        let (start, length) = self.vector()?;
        str::from_utf8(self.bytes.get(start.at..)?.get(..length as usize)?).ok()
    }

    /// The tables in a member of the table that is here.
    fn tables(self, index: usize) -> impl Iterator<Item = Option<Self>> {
        let (start, length) = self.member(index).and_then(Self::vector).unwrap_or((self, 0));
        (0..length).map(move |at| start.moved(4 * i64::from(at))?.follow())
    }
}
