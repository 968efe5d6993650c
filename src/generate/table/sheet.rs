//! The cells of a spreadsheet, from CSV, TSV or XLSX.

use std::collections::BTreeMap;

const MAX_CELLS: usize = 1_000_000;
/// Excel writes semicolons wherever the comma is the decimal mark. In a tie, the last wins.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// A line or two of titles may stand above the table.
const ROWS_TO_COMPARE: usize = 5;

#[derive(Default)]
pub(super) struct Sheet {
    pub(super) name: Option<String>,
    /// The cells that are not empty, by their row and column.
    cells: BTreeMap<(usize, usize), String>,
}

/// The cells of a row that are not empty, each with its column.
pub(super) struct Row<'a> {
    pub(super) number: usize,
    pub(super) cells: Vec<(usize, &'a str)>,
}

impl Sheet {
    pub(super) fn of_text(text: &str) -> Result<Sheet, String> {
        // This line tells Excel the delimiter.
        let text =
            text.strip_prefix("sep=").and_then(|it| Some(it.split_once('\n')?.1)).unwrap_or(text);
        let records = |delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(delimiter);
            builder.from_reader(text.as_bytes()).into_records().flatten()
        };
        // A clue may have commas, but only the true delimiter is in the header and every row.
        let split_rows =
            |&it: &u8| records(it).take(ROWS_TO_COMPARE).filter(|it| it.len() > 1).count();
        let delimiter = DELIMITERS.into_iter().max_by_key(split_rows).unwrap_or(b',');
        let mut sheet = Sheet::default();
        for (row, record) in records(delimiter).enumerate() {
            for (column, field) in record.iter().enumerate() {
                sheet.insert((row, column), field)?;
            }
        }
        let is_closed = text
            .trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .ends_with('"');
        match sheet.cells.last_key_value() {
            Some(((row, _), last)) if last.contains('\n') && !is_closed => {
                Err(format!("row {} opens a quote that is never closed", row + 1))
            }
            _ => Ok(sheet),
        }
    }

    /// The sheets that are neither hidden nor empty.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn of_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
        use std::io::Cursor;

        use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

        let unreadable = |_: XlsxError| "this is not a workbook that can be read; save it as XLSX or CSV, without a password";
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut sheets = Vec::new();
        for listed in workbook.sheets_metadata().to_vec() {
            if listed.visible != SheetVisible::Visible || listed.typ != SheetType::WorkSheet {
                continue;
            }
            let mut sheet = Sheet { name: Some(listed.name.clone()), ..Sheet::default() };
            let mut cells = workbook.worksheet_cells_reader(&listed.name).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                let text = match cell.get_value() {
                    DataRef::DateTime(_) | DataRef::Error(_) => Err(format!(
                        "row {} of {} has a date or an error in column {}; make that cell text",
                        row + 1,
                        listed.name,
                        column + 1
                    ))?,
                    value => calamine::Data::from(value.clone()).to_string(),
                };
                sheet.insert((row as usize, column as usize), &text)?;
            }
            sheets.extend((!sheet.cells.is_empty()).then_some(sheet));
        }
        Ok(sheets)
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn of_workbook(_: &[u8]) -> Result<Vec<Sheet>, String> {
        Err("only the installed program reads workbooks; save it as CSV".into())
    }

    fn insert(&mut self, place: (usize, usize), text: &str) -> Result<(), String> {
        if self.cells.len() == MAX_CELLS {
            return Err("a sheet can have at most 1,000,000 cells".into());
        }
        if !text.trim().is_empty() {
            self.cells.insert(place, text.trim().to_owned());
        }
        Ok(())
    }

    pub(super) fn transposed(self) -> Sheet {
        let cells = self.cells.into_iter().map(|((row, column), text)| ((column, row), text));
        Sheet { cells: cells.collect(), ..self }
    }

    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        for (&(row, column), text) in &self.cells {
            match rows.last_mut().filter(|last| last.number == row + 1) {
                Some(last) => last.cells.push((column, text)),
                None => rows.push(Row { number: row + 1, cells: vec![(column, text)] }),
            }
        }
        rows
    }
}
