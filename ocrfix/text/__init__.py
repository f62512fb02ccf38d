"""SearchText as the correctors see it: characters, the token stream, words, and alignment."""
