agents: []
