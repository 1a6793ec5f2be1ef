//! Writes CSV. Text that a spreadsheet would take for a formula is made plain.

use std::fmt::{Display, Write};

const CANNOT_FAIL: &str = "lines of equal length are written to memory";

/// A CSV file being written, a field at a time.
pub(super) struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    field: String,
}

impl Sheet {
    pub(super) fn new(headings: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut writer = csv::Writer::from_writer(Vec::with_capacity(1 << 19));
        writer.write_record(headings).expect(CANNOT_FAIL);
        Self { writer, field: String::new() }
    }

    pub(super) fn text<'a>(&mut self, text: impl Into<Option<&'a str>>) -> &mut Self {
        let text = text.into().unwrap_or_default();
        if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
            return self.value(Some(format_args!("'{text}")));
        }
        self.writer.write_field(text).expect(CANNOT_FAIL);
        self
    }

    /// A number or a truth value.
    pub(super) fn value(&mut self, value: Option<impl Display>) -> &mut Self {
        self.field.clear();
        let _ = value.map(|value| write!(self.field, "{value}"));
        self.writer.write_field(&self.field).expect(CANNOT_FAIL);
        self
    }

    pub(super) fn blanks(&mut self, fields: usize) -> &mut Self {
        (0..fields).for_each(|_| self.writer.write_field([]).expect(CANNOT_FAIL));
        self
    }

    pub(super) fn end_line(&mut self) {
        self.writer.write_record(None::<&[u8]>).expect(CANNOT_FAIL);
    }

    pub(super) fn bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect(CANNOT_FAIL)
    }
}
