rules:
  - id: acme/owner
    severity: medium
    title: A skill names no team as its owner
    why: Somebody has to answer for each skill.
    remedy: Add `metadata.owner`, such as `team-docs`.
    matches:
      - {}
    spares:
      - front: "metadata: {owner: team-docs}"

  - id: acme/retired-model
    severity: medium
    title: A retired model is named
    why: Requests to it fail.
    remedy: Name a current model.
    matches:
      - body: Summarise the notes with gpt-3.5-turbo.
    spares:
      - files: {CHANGELOG.txt: Moved away from gpt-3.5-turbo.}

fields:
  - {rule: acme/owner, field: metadata.owner, matching: "team-[a-z]+"}

texts:
  - {rule: acme/retired-model, text: gpt-3.5-turbo, paths: ["*.md", scripts]}
