rules:
  - id: coverage/internal-error
    severity: high
    title: skillcheck failed on this skill
    why: A skill that breaks the audit has not been audited, and may have been written to break it.
    remedy: Review the skill yourself, and report the fault with the skill that causes it.
    owasp: [AST08]
    spares:
      - body: Tidy the notes.
