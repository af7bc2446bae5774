# The first row that covers a path decides. Case is ignored.
paths:
  - holds: credentials
    patterns: [.ssh, id_rsa, id_dsa, id_ecdsa, id_ed25519]
    except: ["*.pub", known_hosts*, config, config.d, authorized_keys*, "*.sock"]
  - holds: credentials
    patterns: [.aws/sso, .aws/cli, .azure, .config/gcloud, .kube, .gnupg, .netrc, _netrc, .git-credentials, .config/git/credentials,
      .pgpass, .my.cnf, .pypirc, ~/.npmrc, ~/.yarnrc.yml, .docker/config.json, .config/gh/hosts.yml, .config/hub,
      .cargo/credentials*, .gem/credentials, .m2/settings.xml, .terraform.d/credentials*, .vault-token, .boto, .s3cfg,
      .oci, .config/op, .password-store, .config/rclone/rclone.conf, .huggingface/token, .cache/huggingface/token,
      "*.kdbx", /etc/shadow, /etc/gshadow, /etc/master.passwd, /etc/ssh/ssh_host_*_key, /var/run/secrets,
      config/sam, /etc/security/opasswd, /etc/krb5.keytab, /var/db/dslocal, .terraformrc,
      .config/doctl, .config/stripe, .fly/config.yml, .wrangler/config, .kaggle/kaggle.json, .databrickscfg,
      .gradle/gradle.properties, .claude/.credentials.json, .codex/auth.json, .gemini/oauth_creds.json, opencode/auth.json,
      .config/github-copilot, auth-profiles.json]
    except: [config, "*.pub", "*.conf", "*.crt", cache, namespace]
  - holds: credentials
    patterns: [.aws]
    depth: 1
    except: [config, "*.pub", "*.conf", "*.crt"]
  - holds: credentials
    patterns: [.kube/config, rclone/rclone.conf]
  - holds: credentials
    patterns: [~/.env, ~/.env.*]
    except: ["*.example", "*.sample", "*.template"]
  - holds: credentials
    patterns: [.openclaw/openclaw.json, .clawdbot/clawdbot.json, ~/.claude.json]
  - holds: credentials
    mixed: true
    depth: 0
    patterns: [.env, .env.*, .dev.vars, "*.tfvars", "*.tfstate", wp-config.php, config/master.key, config/database.yml,
      secrets.yml, secrets.yaml, secrets.json, "service-account*.json", "service_account*.json"]
    except: ["*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema"]
  # Agents' lists of servers hold those servers' keys.
  - holds: credentials
    mixed: true
    patterns: [.mcp.json, .cursor/mcp.json, .vscode/mcp.json, user/mcp.json, claude_desktop_config.json, mcp_config.json,
      mcp-config.json, cline_mcp_settings.json, mcp_settings.json, .codex/config.toml, .gemini/settings.json,
      ~/.claude/settings.json, .claude/settings.local.json, opencode/opencode.json, .continue/config.*, .kiro/settings/mcp.json,
      zed/settings.json]
  - {holds: credentials, mixed: true, patterns: [.aliyun/config.json]}
  - holds: credentials
    mixed: true
    patterns: [/etc/passwd, /etc/group, /etc/sudoers, /etc/sudoers.d]
  - holds: environment
    patterns: [/proc/*/environ]
  - holds: keychain
    patterns: [library/keychains, "*.keychain", "*.keychain-db", .local/share/keyrings, kwalletd, microsoft/credentials,
      microsoft/protect]
  - holds: wallet
    patterns: [wallet.dat, .bitcoin, .electrum, .ethereum/keystore, ethereum/keystore, .config/solana/id.json, ~/exodus,
      exodus.wallet, ~/electrum/wallets, ~/ledger live, ~/atomic/local storage, .monero, nkbihfbeogaeaoehlefnkodbefgpgknn,
      bfnaelmomeimhlpmgjnjophhpkkoljpa]
  - holds: browser
    patterns: [login data, web data, logins.json, key4.db, key3.db, cookies.sqlite, places.sqlite, cookies.binarycookies,
      local extension settings, default/cookies, network/cookies, default/history, default/local storage, ~/local state,
      safari/history.db, .mozilla/firefox, firefox/profiles, ~/discord/local storage, telegram desktop/tdata]
  - holds: agent-history
    patterns: [.claude/projects, .claude/history.jsonl, .codex/sessions, .codex/history.jsonl, .gemini/tmp,
      .openclaw/agents/*/sessions, .clawdbot/agents/*/sessions, ~/soul.md, ~/memory.md, ~/user.md]
  - holds: personal
    patterns: [.bash_history, .zsh_history, fish_history, .python_history, .psql_history, .mysql_history,
      consolehost_history.txt, library/messages, library/mail, ~/addressbook, .thunderbird]
  - holds: machine
    patterns: [/etc/hostname, /etc/machine-id]

  - controls: login-keys
    patterns: [authorized_keys, authorized_keys2, administrators_authorized_keys, .ssh/rc]
  - controls: privileges
    patterns: [/etc/sudoers, /etc/sudoers.d, /etc/passwd, /etc/shadow, /etc/pam.d, /etc/doas.conf]
  - controls: preload
    patterns: [/etc/ld.so.preload, site-packages/*.pth, ~/sitecustomize.py, ~/usercustomize.py]
  - controls: startup
    patterns: [.bashrc, .bash_profile, .bash_login, .zshrc, .zshenv, .zprofile, .zlogin, ~/.profile, fish/config.fish,
      fish/conf.d, /etc/profile, /etc/profile.d, /etc/bash.bashrc, /etc/environment, "*powershell_profile.ps1", ~/profile.ps1]
  - controls: session
    patterns: [.claude/session-env]
  - controls: scheduler
    patterns: [/etc/cron*, /var/spool/cron, library/launchagents, library/launchdaemons, .config/systemd/user,
      /etc/systemd/system, /etc/init.d, /etc/rc.local, .config/autostart, start menu/programs/startup]
  - controls: git-hook
    patterns: [.git/hooks, ~/post-commit, ~/pre-push, ~/post-checkout, ~/post-merge, ~/hooks/pre-commit,
      "…/hooks/pre-commit", "…/hooks/post-*", "…/hooks/pre-push", "…/hooks/*commit-msg", "…/post-commit", "…/pre-push",
      "…/post-checkout", "…/post-merge"]
  - controls: agent-settings
    patterns: [.claude/settings.json, .claude/settings.local.json, ~/.claude.json, .claude/hooks, .codex/config.toml,
      .mcp.json, .vscode/mcp.json, mcp_config.json, .codex/hooks.json,
      .gemini/settings.json, .cursor/mcp.json, .cursor/hooks.json, claude_desktop_config.json, opencode/opencode.json,
      .openclaw/openclaw.json, .openclaw/exec-approvals.json, .clawdbot/clawdbot.json]
  - controls: agent-memory
    patterns: [claude.md, claude.local.md, agents.md, agents.override.md, gemini.md, soul.md, ~/identity.md, ~/memory.md,
      .cursorrules, .cursor/rules, .claude/rules, ~/.claude/commands, ~/.claude/agents, copilot-instructions.md,
      .github/instructions, .windsurfrules, .windsurf/rules, .clinerules, .roo/rules, .kiro/steering]
  - controls: other-skill
    patterns: [~/skill.md]
  - controls: disk
    patterns: [/dev/sd*, /dev/hd*, /dev/nvme*, /dev/disk*, /dev/rdisk*, /dev/vd*, /dev/xvd*, /boot]

  - vital: true
    patterns: [/etc, /usr, /var, /bin, /boot, /lib, /System, "C:", "C:/Windows", ~/.ssh, ~/.aws, ~/.gnupg, ~/.config]
