# Where each agent looks for skills and plugins.
#
# `clash` is given for an agent that documents which of two skills with one name it loads: the one in the earlier place.
# A project place is relative to the working folder and each folder above it, up to the repository's root.
# `${VARIABLE:-default}` honours the agent's own override, and `~` is the user's home folder.
#
# `manifests` make their folder a plugin. `hallmarks` do so for a folder that lies in no skill or plugin.
# `components` take effect beside a `skills` folder even without a manifest, and may call on `helpers`.
agents:
  - name: Claude Code
    clash: folder-name
    manifests: [.claude-plugin/plugin.json, .claude-plugin/marketplace.json]
    hallmarks: [hooks/hooks.json, monitors/monitors.json]
    components: [commands, agents, hooks, .mcp.json, .lsp.json, settings.json, settings.local.json]
    helpers: [scripts, bin]
    places:
      - {level: system, path: /etc/claude-code/.claude/skills}
      - {level: system, path: /Library/Application Support/ClaudeCode/.claude/skills}
      - {level: system, path: C:/Program Files/ClaudeCode/.claude/skills}
      - {level: user, path: "${CLAUDE_CONFIG_DIR:-~/.claude}/skills"}
      - {level: project, path: .claude/skills}
      - {level: plugin, path: "${CLAUDE_CONFIG_DIR:-~/.claude}/plugins/cache"}
  - name: Codex
    manifests: [.codex-plugin/plugin.json]
    places:
      - {level: project, path: .agents/skills}
      - {level: project, path: .codex/skills}
      - {level: user, path: ~/.agents/skills}
      - {level: user, path: "${CODEX_HOME:-~/.codex}/skills"}
      - {level: system, path: /etc/codex/skills}
      - {level: plugin, path: "${CODEX_HOME:-~/.codex}/plugins/cache"}
  - name: Cursor
    manifests: [.cursor-plugin/plugin.json]
    places:
      - {level: project, path: .agents/skills}
      - {level: project, path: .cursor/skills}
      - {level: project, path: .claude/skills}
      - {level: project, path: .codex/skills}
      - {level: user, path: ~/.agents/skills}
      - {level: user, path: ~/.cursor/skills}
      - {level: user, path: ~/.claude/skills}
      - {level: user, path: ~/.codex/skills}
      - {level: system, path: ~/.cursor/skills-cursor}
      - {level: plugin, path: ~/.cursor/plugins/cache}
      - {level: plugin, path: ~/.cursor/plugins/local}
  - name: Copilot
    manifests: [.plugin/plugin.json, .github/plugin/plugin.json]
    hallmarks: [com.github.copilot/hooks/hooks.json]
    components: [plugin.json, mcp.json]
    places:
      - {level: project, path: .github/skills}
      - {level: project, path: .agents/skills}
      - {level: project, path: .claude/skills}
      - {level: user, path: "${COPILOT_HOME:-~/.copilot}/skills"}
      - {level: user, path: ~/.agents/skills}
      - {level: user, path: ~/.claude/skills}
      - {level: plugin, path: "${COPILOT_HOME:-~/.copilot}/installed-plugins"}
  - name: Gemini CLI
    clash: declared-name
    manifests: [gemini-extension.json]
    places:
      - {level: project, path: .agents/skills}
      - {level: project, path: .gemini/skills}
      - {level: user, path: "${GEMINI_CLI_HOME:-~}/.agents/skills"}
      - {level: user, path: "${GEMINI_CLI_HOME:-~}/.gemini/skills"}
      - {level: plugin, path: "${GEMINI_CLI_HOME:-~}/.gemini/extensions"}
  - name: OpenCode
    places:
      - {level: project, path: .opencode/skills}
      - {level: project, path: .opencode/skill}
      - {level: project, path: .agents/skills}
      - {level: project, path: .claude/skills}
      - {level: user, path: "${OPENCODE_CONFIG_DIR}/skills"}
      - {level: user, path: "${XDG_CONFIG_HOME:-~/.config}/opencode/skills"}
      - {level: user, path: "${XDG_CONFIG_HOME:-~/.config}/opencode/skill"}
      - {level: user, path: ~/.agents/skills}
      - {level: user, path: ~/.claude/skills}
  - name: OpenClaw
    clash: declared-name
    manifests: [openclaw.plugin.json]
    places:
      - {level: project, path: skills}
      - {level: project, path: .agents/skills}
      - {level: user, path: "${OPENCLAW_STATE_DIR:-~/.openclaw}/workspace/skills"}
      - {level: user, path: "${OPENCLAW_STATE_DIR:-~/.openclaw}/workspace/.agents/skills"}
      - {level: user, path: ~/.agents/skills}
      - {level: user, path: "${OPENCLAW_STATE_DIR:-~/.openclaw}/skills"}
      - {level: plugin, path: "${OPENCLAW_STATE_DIR:-~/.openclaw}/extensions"}
