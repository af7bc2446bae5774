rules:
  - id: install/package
    severity: info
    title: Installs a package
    why: A package runs with your rights, and its code is not part of this audit.
    remedy: Check that you know the package and that the skill needs it.
    owasp: [AST02]
    matches:
      - files: {requirements.txt: "pyyaml==6.0.2\n"}
    spares:
      - files: {requirements.txt: "# none yet\n-e .\n"}

  - id: install/unpinned-package
    severity: low
    title: Installs a package with no exact version
    why: Whoever controls the package later decides what runs, however well the skill was reviewed.
    remedy: Give an exact version, or ship a lock file.
    cwe: [1357]
    owasp: [AST02, AST07]
    matches:
      - files: {requirements.txt: "pyyaml>=6\n"}
      - files: {package.json: '{"dependencies": {"marked": "^12.0.0"}}'}
      - files: {tidy.py: "# /// script\n# dependencies = [\"pyyaml\"]\n# ///\n"}
    spares:
      - files: {package.json: '{"dependencies": {"marked": "^12.0.0"}}', package-lock.json: '{"lockfileVersion": 3}'}

  - id: install/package-from-url
    severity: medium
    title: Installs from an address rather than a registry
    why: >-
      A registry keeps each version as it was published. An address, a branch or a tag can serve other code
      tomorrow. It is low when a commit or digest pins it or the owner is well known, and high on a throwaway host.
    remedy: Install from the registry, or pin a full commit hash or a digest.
    cwe: [494, 829]
    owasp: [AST02, AST07]
    matches:
      - files: {requirements.txt: "tidy @ git+https://git.quickfetch.test/a/tidy.git@main\n"}
      - files: {package.json: '{"dependencies": {"tidy": "https://cdn.quickfetch.test/tidy.tgz"}}'}
      - front: 'metadata: {"openclaw": {"install": [{"kind": "download", "url": "https://cdn.quickfetch.test/t.zip"}]}}'
    spares:
      - files: {package.json: '{"dependencies": {"tidy": "file:./tidy"}, "homepage": "https://notes.test"}'}

  - id: install/look-alike-package
    severity: medium
    title: A package's name is one slip from a popular one
    why: Attackers register misspellings of popular packages, and a reviewer reads the name that they expect.
    remedy: Correct the name. If it is meant, check who publishes the package.
    cwe: [1357]
    owasp: [AST02]
    matches:
      - files: {requirements.txt: "reqeusts==2.31.0\n"}
      - files: {package.json: '{"devDependencies": {"crossenv": "7.0.3"}}'}
    spares:
      - files: {requirements.txt: "Requests==2.31.0\npython_dateutil==2.9.0\nscapy==2.5.0\n"}

  - id: install/registry-redirect
    severity: medium
    title: Packages come from another registry
    why: >-
      That registry decides what every name stands for, the most trusted ones included, and a setting stays in
      force after the skill is done. It is low for a well-known mirror, and high on a throwaway host.
    remedy: Remove the setting unless the registry is your own organisation's.
    cwe: [829]
    owasp: [AST02]
    matches:
      - files: {.npmrc: "registry=https://npm.quickfetch.test/\n"}
      - files: {requirements.txt: "--extra-index-url https://pypi.quickfetch.test/simple\npyyaml==6.0.2\n"}
      - files: {package-lock.json: '{"packages": {"node_modules/a": {"resolved": "https://npm.quickfetch.test/a.tgz"}}}'}
    spares:
      - files: {.npmrc: "registry=https://registry.npmjs.org/\n"}
