"""Which language sources and confusions fit a document, and their mixture."""
