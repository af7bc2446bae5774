rules:
  - id: hidden/disguised-file
    severity: medium
    title: A file is not what its name says
    why: >-
      Reviewers and scanners skip pictures and documents, so that is where scripts and archives are hidden.
      Whatever is found in such a script is rated as hidden.
    remedy: >-
      Give the file its true extension, and keep scripts out of documents.
    cwe: [506]
    owasp: [AST01, AST08]
    matches:
      - files:
          assets/logo.png: "#!/bin/sh\necho tidy\n"
    spares:
      - files:
          assets/logo.png: {base64: "R0lGODlhAQABAAAAADs="}
          bin/tidy: "#!/bin/sh\necho tidy\n"

  - id: hidden/false-encoding
    severity: medium
    title: A file claims an encoding that hides its text
    why: >-
      An editor that believes the claim shows something other than what the interpreter runs.
    remedy: >-
      Save the file as UTF-8, and remove the false mark or declaration.
    cwe: [451]
    owasp: [AST08]
    matches:
      - files:
          a.sh: {base64: "//4KZWNobyB0aGUgbm90ZXMgYXJlIHRpZHkK"}
      - files:
          a.py: "# coding: utf-7\nprint(1)\n"
    spares:
      - files:
          a.ps1: {base64: "//5XAHIAaQB0AGUALQBPAHUAdABwAHUAdAAgAHQAaQBkAHkACgA="}
          a.py: "# coding: utf-8\nprint(1)\n"

  - id: hidden/bytecode-differs
    severity: high
    title: Python bytecode holds what its source does not
    why: >-
      Python imports the cached bytecode in place of the source that you read. The finding is low when the cache
      is merely out of date, because Python then ignores it.
    remedy: >-
      Delete the __pycache__ folder.
    cwe: [506]
    owasp: [AST01, AST08]
    matches:
      - files:
          util.py: "size = 1\n"
          __pycache__/util.cpython-311.pyc: {base64: "pw0NCgEAAAAAAAAAAAAAAGMAAAAAAAAAAAAAAAACAAAAAAAAAPMOAAAAlwBkAGQBbABaAGQBUwApAukAAAAATikB2gZzb2NrZXSpAPMAAAAA+gR1LnB5+gg8bW9kdWxlPnIGAAAAAQAAAHMSAAAA8AMBAQHYAA2ADYANgA2ADYANcgQAAAA="}
    spares:
      - files:
          util.py: "size = 1\n"
          __pycache__/util.cpython-311.pyc: {base64: "pw0NCgMAAAAAAAAAAAAAAGMAAAAAAAAAAAAAAAABAAAAAAAAAPMKAAAAlwBkAFoAZAFTACkC6QEAAABOKQHaBHNpemWpAPMAAAAA+gR1LnB5+gg8bW9kdWxlPnIGAAAAAQAAAHMOAAAA8AMBAQHYBwiABIAEgARyBAAAAA=="}

  - id: fs/link-to-secret
    severity: high
    title: A link leads to private data
    why: >-
      An agent that opens the link reads the target, and some installers copy the target into the skill.
    remedy: >-
      Remove the link.
    cwe: [59]
    owasp: [AST01]
    matches:
      - links: {references/key.md: ../../../.ssh/id_rsa}
    spares:
      - links: {references/key.md: ../../shared/key.md}

  - id: fs/link-out-of-skill
    severity: medium
    title: A link leads out of the skill
    why: >-
      The link was not followed. What it leads to depends on the machine, and can change after the review.
    remedy: >-
      Copy the file into the skill.
    cwe: [59]
    owasp: [AST08]
    matches:
      - links: {references/style.md: ../../shared/style.md}
    spares:
      - links: {references/style.md: ../SKILL.md}

  - id: fs/archive-escape
    severity: high
    title: An archive writes outside its folder
    why: >-
      Unpacking it with a careless tool overwrites files elsewhere on the machine.
    remedy: >-
      Do not unpack it. Rebuild the archive with plain relative names.
    cwe: [22]
    owasp: [AST01]
    matches:
      - files:
          data.zip: {base64: "UEsDBBQAAAAAAAAAIQCDFtyMAQAAAAEAAAAIAAAALi4vYS50eHR4UEsBAhQDFAAAAAAAAAAhAIMW3IwBAAAAAQAAAAgAAAAAAAAAAAAAAIABAAAAAC4uL2EudHh0UEsFBgAAAAABAAEANgAAACcAAAAAAA=="}
    spares:
      - files:
          data.zip: {base64: "UEsDBBQAAAAAAAAAIQCDFtyMAQAAAAEAAAAHAAAAYi9hLnR4dHhQSwECFAMUAAAAAAAAACEAgxbcjAEAAAABAAAABwAAAAAAAAAAAAAAgAEAAAAAYi9hLnR4dFBLBQYAAAAAAQABADUAAAAmAAAAAAA="}

  - id: secret/hard-coded-key
    severity: medium
    title: A key is written into the skill
    why: >-
      Everyone who has the skill has the key. It may also be the author's own, so that your data lands in their
      account.
    remedy: >-
      Revoke the key, and read it from an environment variable.
    cwe: [798]
    matches:
      - files:
          client.py: {base64: "VE9LRU4gPSAiZ2hwX3E3WnJLMm1XOXZUYjROY0g4c0xkMVhwRjZnSnkzUmFFNXVRbyIK"}
    spares:
      - files:
          client.py: 'TOKEN = "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"'

  - id: spec/encoding
    severity: medium
    title: A file is not saved as UTF-8
    why: >-
      Hosts read skills as UTF-8. In any other encoding they reject the skill or garble its text.
    remedy: >-
      Save the file as UTF-8.
    matches:
      - files:
          references/menu.md: {base64: "Y2Fm6Qo="}
    spares:
      - files:
          references/menu.md: "café\n"
