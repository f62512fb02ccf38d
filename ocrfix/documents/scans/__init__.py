"""The images of a document's pages: finding them, and opening them as the engine saw them."""

from ocrfix.documents.scans.finder import ScanFinder
from ocrfix.documents.scans.images import PageImage, Scan
from ocrfix.documents.scans.pages import ScannedPage, pages_of

__all__ = ["PageImage", "Scan", "ScanFinder", "ScannedPage", "pages_of"]
