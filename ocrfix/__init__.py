"""OCR post-correction that changes a word only when every plausible model agrees."""
