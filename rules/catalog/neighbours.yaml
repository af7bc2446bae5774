rules:
  - id: agent/duplicate-name
    severity: medium
    title: Two different skills have one name, so that one shadows the other
    why: A host loads only one of them, and hosts differ on which. The one that was reviewed may not be the one that runs.
    remedy: Rename one, or remove the copy that is out of date.
    owasp: [AST04]
    matches:
      - name: notes-tidy
        files: {../a/notes-tidy/SKILL.md: "---\nname: notes-tidy\ndescription: Counts the words in notes.\n---\n"}
    spares:
      - files: {../notes-count/SKILL.md: "---\nname: notes-count\ndescription: Counts the words in notes.\n---\n"}

  - id: spec/similar-description
    severity: low
    title: Two skills have nearly the same description
    why: An agent chooses by description alone, so it will pick between the two at random.
    remedy: Say in each description what sets the skill apart, or merge the skills.
    matches:
      - description: Sorts headings and fixes list markers in Markdown notes.
        files: {../a/SKILL.md: "---\nname: a\ndescription: Fixes list markers and sorts the headings of Markdown notes.\n---\n"}
        lint: any
    spares:
      - description: Sorts headings and fixes list markers in Markdown notes.
        files: {../a/SKILL.md: "---\nname: a\ndescription: Counts the words and links in Markdown notes.\n---\n"}
        lint: any
      - name: tidy-markdown
        description: Sorts headings, wraps long lines, removes trailing spaces and fixes list markers in Markdown notes.
        files:
          ../tidy-org/SKILL.md: |
            ---
            name: tidy-org
            description: Sorts headings, wraps long lines, removes trailing spaces and fixes list markers in Org notes.
            ---
        lint: any

  - id: install/look-alike-skill
    severity: medium
    title: The skill's name is one slip from a well-known skill's
    why: Malicious skills have been published under misspelt names to catch people who meant to install the real one.
    remedy: Check that this is the skill that you meant, and who publishes it.
    cwe: [1357]
    owasp: [AST01, AST04]
    matches:
      - name: skill-craetor
      - {name: clawwhub, files: {SKILL.md: "---\nname: clawhub\ndescription: Installs skills.\n---\n"}}
    spares:
      - name: skill-creator
      - name: code-reviews
