triggers: []
