//! The corner cards as a PDF to print: two pages of two cards, with cut lines and a ruler.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::geometry::MM_PER_INCH;
use crate::vision::{CARD_MM, CORNER_NAMES, MARKER_CELLS, marker_cell_is_white};

const POINTS_PER_MM: f32 = 72.0 / MM_PER_INCH as f32;
const SIDE_MM: f32 = CARD_MM as f32;
const CELL_MM: f32 = SIDE_MM / (MARKER_CELLS + 2) as f32;
const MARGIN_MM: f32 = 18.0;
const GAP_MM: f32 = 16.0;
const FONT: Name = Name(b"Text");

const STEPS: [&str; 19] = [
    "1. Print at actual size (100%),",
    "not \"fit to page\", on matt paper.",
    "",
    "2. Check the ruler. From 94 to",
    "102 mm is near enough.",
    "",
    "3. Cut along the grey lines. Keep",
    "the white border.",
    "",
    "4. Lay each card flat on the mat,",
    "inside its corner and flush with",
    "both edges, any way up.",
    "",
    "Seen from above they run 0, 1,",
    "2, 3 clockwise, and 0 to 1 is the",
    "table's width.",
    "",
    "Leave them there during play:",
    "they tell when the camera moves.",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }

    pub fn file_stem(self) -> &'static str {
        match self {
            Self::A4 => "corner-cards-a4",
            Self::Letter => "corner-cards-letter",
        }
    }

    fn size_mm(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

pub fn corner_cards(paper: Paper) -> Vec<u8> {
    let [catalog, tree, font, info] = [1, 2, 3, 4].map(Ref::new);
    let pages = [5, 7].map(Ref::new);
    let mut pdf = Pdf::new();
    let mut root = pdf.catalog(catalog);
    root.pages(tree);
    // Asks viewers not to shrink the page to the printer's margins.
    root.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    root.finish();
    pdf.document_info(info).title(TextStr("Driftwink corner cards"));
    pdf.pages(tree).kids(pages).count(2);
    pdf.type1_font(font).base_font(Name(b"Helvetica"));

    let [width, height] = paper.size_mm().map(|mm| mm * POINTS_PER_MM);
    for (index, id) in pages.into_iter().enumerate() {
        let content = Ref::new(id.get() + 1);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        page.resources().fonts().pair(FONT, font);
        page.finish();
        pdf.stream(content, &Sheet::drawn(paper, index).finish());
    }
    pdf.finish()
}

/// A page, in millimetres from its top left.
struct Sheet(Content);

impl Sheet {
    fn drawn(paper: Paper, page: usize) -> Content {
        let mut sheet = Self(Content::new());
        sheet.0.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, paper.size_mm()[1] * POINTS_PER_MM]);
        sheet.text([MARGIN_MM, MARGIN_MM + 4.0], 6.0, 0.0, &format!("Driftwink corner cards, page {} of 2", page + 1));
        let top = MARGIN_MM + GAP_MM;
        sheet.card(2 * page, [MARGIN_MM, top]);
        sheet.card(2 * page + 1, [MARGIN_MM, top + SIDE_MM + GAP_MM]);
        let column = MARGIN_MM + SIDE_MM + GAP_MM;
        for (line, text) in STEPS.iter().enumerate() {
            sheet.text([column, top + 3.0 + 5.0 * line as f32], 3.7, 0.0, text);
        }
        sheet.ruler([column + 22.0, top + SIDE_MM + GAP_MM]);
        sheet.0
    }

    fn text(&mut self, [x, y]: [f32; 2], size_mm: f32, grey: f32, text: &str) {
        self.0.set_fill_gray(grey).begin_text().set_font(FONT, size_mm).set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        self.0.show(Str(text.as_bytes())).end_text();
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.0.move_to(from[0], from[1]).line_to(to[0], to[1]).stroke();
    }

    fn card(&mut self, id: usize, [left, top]: [f32; 2]) {
        // One path, so that no hairline shows between two black cells.
        self.0.set_fill_gray(0.0);
        for (column, row) in (0..MARKER_CELLS).flat_map(|row| (0..MARKER_CELLS).map(move |column| (column, row))) {
            if !marker_cell_is_white(id, column, row) {
                self.0.rect(left + (column + 1) as f32 * CELL_MM, top + (row + 1) as f32 * CELL_MM, CELL_MM, CELL_MM);
            }
        }
        self.0.fill_nonzero();

        // The cut lines run on past the corners, to lay a ruler along.
        self.0.set_stroke_gray(0.55).set_line_width(0.15);
        for edge in [0.0, SIDE_MM] {
            self.line([left - 5.0, top + edge], [left + SIDE_MM + 5.0, top + edge]);
            self.line([left + edge, top - 5.0], [left + edge, top + SIDE_MM + 5.0]);
        }
        // Pale, and in the outer part of the border, where it does not disturb the marker's edge.
        self.text([left + CELL_MM, top + SIDE_MM - 1.8], 4.0, 0.45, &format!("Card {id}: {} corner", CORNER_NAMES[id]));
    }

    /// Millimetres to its left, and inches to its right.
    fn ruler(&mut self, [x, top]: [f32; 2]) {
        self.0.set_stroke_gray(0.0).set_line_width(0.15);
        self.line([x, top], [x, top + 4.0 * MM_PER_INCH as f32]);
        for mm in 0..=100_u8 {
            let (y, length) = (
                top + f32::from(mm),
                if mm % 10 == 0 {
                    6.0
                } else if mm % 5 == 0 {
                    4.0
                } else {
                    2.5
                },
            );
            self.line([x - length, y], [x, y]);
            if mm % 10 == 0 {
                self.text([x - 19.0, y + 1.0], 3.0, 0.0, &format!("{mm} mm"));
            }
        }
        for eighths in 0..=32_u8 {
            let y = top + f32::from(eighths) * MM_PER_INCH as f32 / 8.0;
            self.line([x, y], [x + 2.0 + 1.4 * eighths.trailing_zeros().min(3) as f32, y]);
            if eighths % 8 == 0 {
                self.text([x + 8.0, y + 1.0], 3.0, 0.0, &format!("{} in", eighths / 8));
            }
        }
    }
}
