"""Tell a misreading from a spelling, by two explanations for each word form of a document.

A known word becomes what was printed by the printer's spelling, and that becomes what was read by
the engine's confusions. Both are rewrites, whose rates are fitted to the document by EM. The idea
is that of Reffle and Ringlstetter, "Unsupervised profiling of OCRed historical documents" (2013).
"""
