"""From a table and the choices made on it to terms, runs, notices, and the words for them."""
