# In a sample, `../skillcheck.toml` is the policy in use.
rules:
  - id: network/denied-host
    severity: high
    title: A host that the policy denies
    why: Your policy lists this host under `hosts.deny`.
    remedy: Take the host out of the skill, or suppress the finding for this skill with a reason.
    owasp: [AST09]
    matches:
      - files:
          sync.sh: curl https://api.notes.test/v1
          ../skillcheck.toml: hosts.deny = ["notes.test"]
    spares:
      - files:
          sync.sh: curl https://api.footnotes.test/v1
          ../skillcheck.toml: hosts.deny = ["notes.test"]

  - id: network/unlisted-host
    severity: high
    title: A host that the policy does not allow
    why: >-
      Your policy lists the only hosts that skills may contact under `hosts.allow`. A host that is chosen at run
      time could be any.
    remedy: Use an allowed host, written out in the skill, or add this one to the policy.
    owasp: [AST09]
    matches:
      - files:
          sync.sh: curl https://api.notes.test.other.test/v1
          ../skillcheck.toml: hosts.allow = ["notes.test"]
    spares:
      - files:
          sync.sh: curl https://api.notes.test/v1
          ../skillcheck.toml: hosts.allow = ["notes.test"]

  - id: agent/denied-capability
    severity: high
    title: A capability that the policy denies
    why: Your policy lists this kind of capability under `capabilities.deny`.
    remedy: Make the skill do without it, or suppress the finding for this skill with a reason.
    cwe: [250]
    owasp: [AST03, AST09]
    matches:
      - files:
          sync.sh: curl https://api.notes.test/v1
          ../skillcheck.toml: capabilities.deny = ["network"]
    spares:
      - files:
          sync.sh: sort notes.md
          ../skillcheck.toml: capabilities.deny = ["network"]
