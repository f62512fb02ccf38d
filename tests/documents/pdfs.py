"""Small PDFs with a text layer, made with PDFium."""

import ctypes
import io

import pypdfium2
from pypdfium2 import raw

_UPRIGHT = {0: (1, 0, 0, 1), 90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}


def pdf_of(pages, turn=0):
    """Each page is a list of lines in 12 points, and shows as 400 by 600 points.

    With a ``turn`` the page is stored on its side or head, and rotated for showing.
    """
    pdf = pypdfium2.PdfDocument.new()
    for lines in pages:
        width, height = (600, 400) if turn % 180 else (400, 600)
        page = pdf.new_page(width + 30, height + 20)
        page.set_cropbox(30, 20, width + 30, height + 20)
        page.set_rotation(turn)
        for number, line in enumerate(lines):
            if not (words := line.lstrip()):
                continue
            x, y = 40 + 6 * (len(line) - len(words)), 50 + 14 * number
            x, y = {0: (x, 600 - y), 90: (y, x), 180: (400 - x, y), 270: (600 - y, 400 - x)}[turn]
            text = raw.FPDFPageObj_NewTextObj(pdf, b"Times-Roman", 12)
            wide = ctypes.create_string_buffer(f"{words}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(text, ctypes.cast(wide, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(text, *_UPRIGHT[turn], x + 30, y + 20)
            raw.FPDFPage_InsertObject(page, text)
        page.gen_content()
        page.close()
    pdf.save(data := io.BytesIO())
    return data.getvalue()
