rules:
  - id: url/external
    severity: info
    covered-by: [exec/*, exfil/*, hidden/order, install/*, persist/*, prompt/*, agent/api-redirect,
      network/*, secret/*, url/misleading-link]
    title: The skill links to an outside site
    why: >-
      Listed so that you can see where it points.
    remedy: >-
      Nothing, if you expect the site.
    matches:
      - body: "See https://spec.commonmark.org/ for list rules."
    spares:
      - body: "See [the rules](rules.md)."

  - id: url/throwaway-host
    severity: low
    covered-by: [exec/*, exfil/*, hidden/order, install/*, persist/*, prompt/*, agent/api-redirect,
      network/*, secret/*, url/misleading-link]
    title: The skill links to a throwaway host
    why: >-
      A shortener, a paste or a bare address hides or can change where it leads.
    remedy: >-
      Link to the real page.
    cwe: [829]
    owasp: [AST05]
    matches:
      - body: "More at https://bit.ly/notes-guide."
    spares:
      - body: "More at https://spec.commonmark.org/."

  - id: url/misleading-link
    severity: medium
    title: A link shows one host and leads to another
    why: >-
      A person checks the text, and the agent follows the address.
    remedy: >-
      Make the text and the address agree.
    cwe: [451]
    owasp: [AST01]
    matches:
      - body: "Get it from [https://github.com/cli/cli](https://cdn.quickfetch.test/cli)."
    spares:
      - body: "Get it from [https://github.com/cli/cli](https://github.com/cli/cli/releases)."
