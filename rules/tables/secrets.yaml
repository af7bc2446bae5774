# The formats of common providers' keys.
#
# A key is reported where one of its row's `prefixes` starts a word, and `then` matches right after it.
# What `then` captures, or else all that it matches, is the secret part, which reports mask.
# `severity` is medium unless given. `report: false` masks without a finding.
secrets:
  - {name: an AWS access key id, prefixes: [AKIA, ASIA, ABIA, ACCA], then: '[A-Z2-7]{16}\b', severity: low}
  - name: an AWS secret access key
    prefixes: [aws_secret_access_key, AWS_SECRET_ACCESS_KEY, SecretAccessKey, secretAccessKey]
    then: '["'']?\s{0,4}[:=]\s{0,4}["'']?([A-Za-z0-9/+]{40})(?:[^A-Za-z0-9/+]|$)'
  - {name: an Amazon Bedrock key, prefixes: [ABSKQmVkcm9ja0FQSUtleS, bedrock-api-key-], then: '[A-Za-z0-9+/]{80,}={0,2}'}
  - name: a GitHub token
    prefixes: [ghp_, gho_, ghu_, ghs_, ghr_, ghp%5F, gho%5F, ghu%5F, ghs%5F, ghr%5F]
    # An app's token is its id and a signed token.
    then: '[A-Za-z0-9]+_eyJ[A-Za-z0-9_-]{8,}(?:\.[A-Za-z0-9_-]+){0,2}|[0-9]+_[A-Za-z0-9_.-]{36,}|[A-Za-z0-9]{36,}'
  - {name: a GitHub token, prefixes: [github_pat_], then: '[A-Za-z0-9_]{60,}'}
  - name: a GitLab token
    prefixes: [glpat-, gldt-, glrt-, glrtr-, glcbt-, glptt-, glft-, glffct-, glimt-, glagent-, gloas-, glsoat-]
    then: '[A-Za-z0-9_-]{20,}(?:(?:\.[0-9a-z]{2})?\.[0-9a-z]{9}\b)?'
  - {name: a ClawHub token, prefixes: [clh_], then: '[A-Za-z0-9_-]{32,}'}
  - {name: a Cloudflare token, prefixes: [cfk_, cfut_, cfat_, cfast_], then: '[A-Za-z0-9]{40,}'}
  - {name: a Vercel token, prefixes: [vcp_, vci_, vca_, vcr_, vck_], then: '[A-Za-z0-9]{24,}'}
  - {name: an Anthropic key, prefixes: [sk-ant-], then: '[a-z]{3,5}[0-9]{2}-([A-Za-z0-9_-]{40,})'}
  - {name: an OpenAI key, prefixes: [sk-proj-, sk-svcacct-, sk-admin-], then: '[A-Za-z0-9_-]{40,}'}
  - {name: an OpenRouter key, prefixes: [sk-or-v1-], then: '[a-f0-9]{64}'}
  - {name: a model provider's key, prefixes: [sk-], then: '[A-Za-z0-9]{32,}'}
  - {name: a Groq key, prefixes: [gsk_], then: '[A-Za-z0-9]{48,}'}
  - {name: an xAI key, prefixes: [xai-], then: '[A-Za-z0-9]{70,}'}
  - {name: a Perplexity key, prefixes: [pplx-], then: '[A-Za-z0-9]{48,}'}
  - {name: a Hugging Face token, prefixes: [hf_], then: '[A-Za-z0-9]{34,}'}
  - {name: a Replicate token, prefixes: [r8_], then: '[A-Za-z0-9]{37}\b'}
  - {name: a Tavily key, prefixes: [tvly-], then: '(?:dev-|prod-)?([A-Za-z0-9]{32,})'}
  # Web and mobile apps publish these by design, and restrict them on the server.
  - {name: a Google API key, prefixes: [AIza], then: '[A-Za-z0-9_-]{35}', severity: low}
  - {name: a Google OAuth client secret, prefixes: [GOCSPX-], then: '[A-Za-z0-9_-]{28}', severity: low}
  - {name: a Google access token, prefixes: [ya29.], then: '[A-Za-z0-9_.-]{60,}'}
  - {name: a Slack token, prefixes: [xoxb-, xoxp-, xoxa-, xoxs-, xoxe-, xoxc-, xapp-], then: '[0-9]+-[A-Za-z0-9-]{24,}'}
  - {name: a Slack webhook, prefixes: [hooks.slack.com/services/], then: 'T[A-Z0-9]+/B[A-Z0-9]+/([A-Za-z0-9]{24,})'}
  - name: a Discord webhook
    prefixes: [discord.com/api/webhooks/, discordapp.com/api/webhooks/]
    then: '[0-9]{17,20}/([A-Za-z0-9_-]{60,})'
  - {name: a Telegram bot token, prefixes: [":AA"], then: '([A-Za-z0-9_-]{33})(?:[^A-Za-z0-9_+/=-]|$)'}
  - {name: a Stripe key, prefixes: [sk_live_, rk_live_], then: '[A-Za-z0-9]{24,}'}
  - {name: a Stripe test key, prefixes: [sk_test_, rk_test_], then: '[A-Za-z0-9]{24,}', severity: low}
  - {name: a webhook signing secret, prefixes: [whsec_], then: '[A-Za-z0-9+/]{32,}'}
  - {name: a Shopify token, prefixes: [shpat_, shpca_, shppa_, shpss_], then: '[a-fA-F0-9]{32}'}
  - {name: a SendGrid key, prefixes: [SG.], then: '[A-Za-z0-9_-]{22}\.[A-Za-z0-9_-]{43}'}
  - {name: an npm token, prefixes: [npm_], then: '[A-Za-z0-9]{36}\b'}
  - {name: a PyPI token, prefixes: [pypi-AgE], then: '[A-Za-z0-9_-]{50,}'}
  - {name: a Docker token, prefixes: [dckr_pat_, dckr_oat_], then: '[A-Za-z0-9_-]{27,}'}
  - {name: a DigitalOcean token, prefixes: [dop_v1_, doo_v1_, dor_v1_], then: '[a-f0-9]{64}'}
  - {name: a Notion token, prefixes: [ntn_], then: '[A-Za-z0-9]{46}'}
  - {name: a Linear key, prefixes: [lin_api_], then: '[A-Za-z0-9]{40}'}
  - {name: an Atlassian token, prefixes: [ATATT3], then: '[A-Za-z0-9_=-]{100,}'}
  - {name: a Supabase key, prefixes: [sbp_, sb_secret_], then: '[A-Za-z0-9_-]{31,}'}
  - {name: a Vault token, prefixes: [hvs., hvb., hvr.], then: '[A-Za-z0-9_-]{24,}'}
  - {name: an age secret key, prefixes: [AGE-SECRET-KEY-1], then: '[A-Z0-9]{58}'}
  - name: an Azure storage key
    prefixes: [AccountKey=]
    then: '[A-Za-z0-9+/]{86}=='
    # The storage emulator's key, which is the same everywhere.
    samples: [eby8vdm02xnocqflquwjplll]
  - name: a private key
    prefixes: ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"]
    # Headers such as `Version:` and `DEK-Info:` may come first.
    then: '(?:\s|\\[rn])+(?:[A-Z][A-Za-z-]+: [^\n\\]*(?:\s|\\[rn])+)*([A-Za-z0-9+/]{60,}(?:[A-Za-z0-9+/=\s]|\\[rn/])*)'
  - name: a password in an address
    prefixes: ["://", ':\/\/']
    # It runs to the last `@` before the path. With a `/` or a quote in it, it must not start like a port.
    then: '[^\s/:"''`\[]*:(?:([^\s/"''`]{3,})|([^\s"0-9/][^\s"@]{2,100}))@'
    report: false
  - name: a password in an encoded address
    prefixes: ["%3A%2F%2F", "%3a%2f%2f"]
    then: '[A-Za-z0-9_.-]*%3[Aa]((?:[A-Za-z0-9_.~!*$-]|%[013-7][0-9A-Fa-f]|%2[0-9A-Ea-e]){3,})%40'
    report: false
  - name: a signed token
    prefixes: [eyJhbGci, eyJ0eXAi]
    then: '[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.([A-Za-z0-9_-]{20,})'
    report: false
  # Words that mark any provider's key as a sample from documentation. Case is ignored.
  - samples: [example, sample, placeholder, redacted, dummy, fake, your, xxxxx, "00000000", "12345678", abcdefg,
      abc123, changeme, replace]
