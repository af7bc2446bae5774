dialects: []
