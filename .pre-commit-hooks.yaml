# Both hooks take the changed files and check the skills that own them. The essential words stand in
# `entry`, because a user's `args` replace a hook's. A symbolic link is not of the type `file`.
- id: skillcheck
  name: skillcheck audit
  description: Audit the Agent Skills that a commit changes
  entry: skillcheck audit --trust-repo --changed
  language: rust
  types: []
  types_or: [file, symlink]
  require_serial: true

- id: skillcheck-lint
  name: skillcheck lint
  description: Check the Agent Skills that a commit changes against the specification
  entry: skillcheck lint --changed
  language: rust
  types: []
  types_or: [file, symlink]
  require_serial: true
