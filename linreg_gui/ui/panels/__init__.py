"""The panels around the table. Each talks to the document, never to another panel."""
