"""How rules become machine code, and how that code is cached."""
