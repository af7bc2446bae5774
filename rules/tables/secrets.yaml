secrets: []
