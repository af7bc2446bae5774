# Only teams have rows here; see docs/own-rules.md.
fields: []
texts: []
