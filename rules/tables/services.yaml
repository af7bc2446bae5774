services:
  - keys: ["*_KEY", "*_KEY_*", "*APIKEY*", "*TOKEN", "*_TOKEN_*", "*SECRET*", "*PASSWORD*", "*PASSWD*", "*_PASS", "*_PAT",
      "*CREDENTIALS", "*MNEMONIC*", "*SEED_PHRASE*", "*_COOKIE*"]
  - name: AWS
    keys: [AWS_SECRET*, AWS_SESSION_TOKEN, AWS_ACCESS_KEY*, "*.aws*"]
    hosts: [amazonaws.com, aws.amazon.com, api.aws]
  - name: GitHub
    keys: [GITHUB_TOKEN, GH_TOKEN, GITHUB_PAT, GITHUB_PERSONAL_ACCESS_TOKEN, "*gh/hosts.yml", "*github*", GitHub*]
    hosts: [github.com, githubusercontent.com, githubcopilot.com, github.ai, ghe.com, ghcr.io]
    instances: ["github.*"]
  - {name: GitLab, keys: [GITLAB_TOKEN, CI_JOB_TOKEN], hosts: [gitlab.com], instances: ["gitlab.*"]}
  - name: Google Cloud
    keys: [GOOGLE_OAUTH_ACCESS_TOKEN, GOOGLE_API_KEY, GEMINI_API_KEY, "*gcloud*", "*.gemini*"]
    hosts: [googleapis.com, google.com, goog]
    instances: ["*.run.app", "*.cloudfunctions.net"]
  - name: Azure
    keys: [AZURE_ACCESS_TOKEN, AZURE_CLIENT_SECRET, "*.azure*"]
    hosts: [azure.com, azure.net, microsoft.com, microsoftonline.com, windows.net, dynamics.com]
    instances: ["*.azurewebsites.net", "*.azurecontainerapps.io"]
  - name: Anthropic
    keys: [ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, CLAUDE_CODE_OAUTH_TOKEN, "*.claude/*", Claude Code*]
    hosts: [anthropic.com, claude.ai, claude.com]
  - {name: OpenAI, keys: [OPENAI_API_KEY, "*.codex/*"], hosts: [openai.com, chatgpt.com, azure.com]}
  - {name: npm, keys: [NPM_TOKEN, NODE_AUTH_TOKEN, "*.npmrc"], hosts: [npmjs.org, npmjs.com]}
  - {name: PyPI, keys: [PYPI_TOKEN, PYPI_API_TOKEN, TWINE_PASSWORD, "*.pypirc"], hosts: [pypi.org]}
  - {name: Hugging Face, keys: [HF_TOKEN, HUGGING_FACE_HUB_TOKEN, "*huggingface*"], hosts: [huggingface.co, huggingface.cloud, hf.co],
     instances: ["*.hf.space"]}
  - {name: Stripe, keys: [STRIPE_SECRET_KEY, STRIPE_API_KEY], hosts: [stripe.com]}
  - {name: Slack, keys: [SLACK_TOKEN, SLACK_BOT_TOKEN, SLACK_USER_TOKEN], hosts: [slack.com]}
  - {name: Cloudflare, keys: [CLOUDFLARE_API_TOKEN, CLOUDFLARE_API_KEY], hosts: [cloudflare.com]}
  - {name: Vercel, keys: [VERCEL_TOKEN], hosts: [vercel.com]}
  - {name: Twilio, keys: [TWILIO_AUTH_TOKEN], hosts: [twilio.com]}
  - {name: SendGrid, keys: [SENDGRID_API_KEY], hosts: [sendgrid.com]}
  - {name: Docker Hub, keys: [DOCKER_PASSWORD, DOCKERHUB_TOKEN, "*.docker/*"], hosts: [docker.io, docker.com]}
  - {name: the browser, keys: ["* Safe Storage"]}
  - {name: a wallet, keys: ["*WALLET_PRIVATE_KEY", "ETH_PRIVATE_KEY", "SOLANA_PRIVATE_KEY", "*MNEMONIC*", "*SEED_PHRASE*"]}
  - {name: the database, keys: [DATABASE_URL]}
