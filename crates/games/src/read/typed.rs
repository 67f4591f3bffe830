//! Values whose file says what they are, as Parquet, workbooks and JSON do.

use super::guard::guard_if_it_looks_guarded;

/// What a file says of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Nothing, as in CSV. Only such a value is guessed at.
    Unknown,
    Null,
    /// Its text is as in JSON, or `inf` or `-inf`.
    Number,
    /// A string; or a date, a truth value, a list or a structure, written out.
    Text,
    /// Its text is in hexadecimal.
    Bytes,
}

/// One value of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub text: &'a str,
    pub of: FieldType,
}

impl<'a> Field<'a> {
    pub const NULL: Self = Self { text: "", of: FieldType::Null };

    pub fn string(text: &'a str) -> Self {
        Self { text, of: FieldType::Text }
    }
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, of: FieldType::Unknown }
    }
}

/// A [`Field`] that owns its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedField {
    pub text: String,
    pub of: FieldType,
}

impl OwnedField {
    pub fn as_field(&self) -> Field<'_> {
        Field { text: &self.text, of: self.of }
    }
}

impl From<Field<'_>> for OwnedField {
    fn from(field: Field) -> Self {
        Self { text: field.text.to_owned(), of: field.of }
    }
}

/// Some rows of typed fields, in one buffer. A row may leave out the nulls at its end.
#[derive(Default)]
pub struct TypedRows {
    text: String,
    /// Where each field starts and ends in the text.
    fields: Vec<(usize, usize, FieldType)>,
    /// Where each row ends among the fields.
    ends: Vec<usize>,
}

impl TypedRows {
    pub fn push(&mut self, field: Field) {
        let start = self.text.len();
        self.text.push_str(field.text);
        self.fields.push((start, self.text.len(), field.of));
    }

    /// Adds the field whose text `write` appends.
    #[inline]
    pub fn push_with<E>(
        &mut self,
        write: impl FnOnce(&mut String) -> Result<FieldType, E>,
    ) -> Result<(), E> {
        let start = self.text.len();
        let of = write(&mut self.text)?;
        self.fields.push((start, self.text.len(), of));
        Ok(())
    }

    pub fn end_row(&mut self) {
        self.ends.push(self.fields.len());
    }

    /// Whether the rows are worth sending on.
    pub fn is_full(&self) -> bool {
        self.text.len() + 16 * (self.fields.len() + self.ends.len()) >= 1 << 17
    }

    /// Hands the rows over, and leaves room for about as many again.
    pub fn take(&mut self) -> Self {
        let room = Self {
            text: String::with_capacity(self.text.len().min(1 << 17) * 9 / 8),
            fields: Vec::with_capacity(self.fields.len()),
            ends: Vec::with_capacity(self.ends.len()),
        };
        std::mem::replace(self, room)
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn row(&self, index: usize) -> impl Iterator<Item = Field<'_>> {
        let first = index.checked_sub(1).map_or(0, |above| self.ends[above]);
        let fields = self.fields[first..self.ends[index]].iter();
        fields.map(|&(start, end, of)| Field { text: &self.text[start..end], of })
    }
}

/// Appends a row as one line, for messages and for the layouts of a bare grid. A field has quotes wherever it
/// could be taken for anything else: for several fields under any delimiter, for JSON, or for R's missing value.
pub(super) fn write_line<'a>(fields: impl Iterator<Item = Field<'a>>, line: &mut String) {
    for (at, Field { text, .. }) in fields.enumerate() {
        line.extend((at > 0).then_some(','));
        if text == "NA" || text.bytes().any(|byte| byte < b' ' || b"\"',;|[{".contains(&byte)) {
            line.extend(["\"", &guard_if_it_looks_guarded(text).replace('"', "\"\""), "\""]);
        } else {
            line.push_str(text);
        }
    }
}
