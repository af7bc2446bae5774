services:
  - keys: ["*_KEY", "*_KEY_*", "*APIKEY*", "*TOKEN", "*_TOKEN_*", "*SECRET*", "*PASSWORD*", "*PASSWD*", "*_PASS", "*_PAT",
      "*CREDENTIALS", "*MNEMONIC*", "*SEED_PHRASE*", "*_COOKIE*"]
  - name: AWS
    keys: [AWS_SECRET*, AWS_SESSION_TOKEN, AWS_ACCESS_KEY*, "*.aws*", "* AWS login"]
    also: [aws, amazon, s3, boto3, bedrock]
    hosts: [amazonaws.com, aws.amazon.com, api.aws]
  - name: GitHub
    keys: [GITHUB_TOKEN, GH_TOKEN, GITHUB_PAT, GITHUB_PERSONAL_ACCESS_TOKEN, "*gh/hosts.yml", "*github*", GitHub*, "* GitHub login"]
    also: [github, gh]
    hosts: [github.com, githubusercontent.com, githubcopilot.com, github.ai, ghe.com, ghcr.io]
    instances: ["github.*"]
  - {name: GitLab, keys: [GITLAB_TOKEN, CI_JOB_TOKEN], hosts: [gitlab.com], instances: ["gitlab.*"]}
  - name: Google Cloud
    keys: [GOOGLE_OAUTH_ACCESS_TOKEN, GOOGLE_API_KEY, GEMINI_API_KEY, "*gcloud*", "*.gemini*"]
    also: [google, gcp, gcloud, gcs, gemini, gmail, youtube, vertex, firebase, bigquery]
    hosts: [googleapis.com, google.com, goog]
    instances: ["*.run.app", "*.cloudfunctions.net"]
  - name: Azure
    keys: [AZURE_ACCESS_TOKEN, AZURE_CLIENT_SECRET, "*.azure*", "* Azure login"]
    also: [azure, microsoft, outlook, sharepoint, onedrive]
    hosts: [azure.com, azure.net, microsoft.com, microsoftonline.com, windows.net, dynamics.com]
    instances: ["*.azurewebsites.net", "*.azurecontainerapps.io"]
  - name: Anthropic
    keys: [ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, CLAUDE_CODE_OAUTH_TOKEN, "*.claude/*", Claude Code*]
    also: [anthropic, claudeapi]
    hosts: [anthropic.com, claude.ai, claude.com]
  - {name: OpenAI, also: [openai, gpt, chatgpt, dalle], keys: [OPENAI_API_KEY, "*.codex/*"], hosts: [openai.com, chatgpt.com, azure.com]}
  - {name: npm, keys: [NPM_TOKEN, NODE_AUTH_TOKEN, "*.npmrc"], hosts: [npmjs.org, npmjs.com]}
  - {name: PyPI, keys: [PYPI_TOKEN, PYPI_API_TOKEN, TWINE_PASSWORD, "*.pypirc"], hosts: [pypi.org]}
  - {name: Hugging Face, also: [huggingface, hf], keys: [HF_TOKEN, HUGGING_FACE_HUB_TOKEN, "*huggingface*"], hosts: [huggingface.co, huggingface.cloud, hf.co],
     instances: ["*.hf.space"]}
  - {name: Stripe, keys: [STRIPE_SECRET_KEY, STRIPE_API_KEY], hosts: [stripe.com]}
  - {name: Slack, keys: [SLACK_TOKEN, SLACK_BOT_TOKEN, SLACK_USER_TOKEN], hosts: [slack.com]}
  - {name: Cloudflare, keys: [CLOUDFLARE_API_TOKEN, CLOUDFLARE_API_KEY], hosts: [cloudflare.com]}
  - {name: Vercel, keys: [VERCEL_TOKEN], hosts: [vercel.com]}
  - {name: Twilio, keys: [TWILIO_AUTH_TOKEN], hosts: [twilio.com]}
  - {name: SendGrid, keys: [SENDGRID_API_KEY], hosts: [sendgrid.com]}
  - {name: Docker Hub, keys: [DOCKER_PASSWORD, DOCKERHUB_TOKEN, "*.docker/*"], hosts: [docker.io, docker.com]}
  - {name: Alibaba Cloud, keys: [ALIBABA_CLOUD_*KEY*, ALIBABA_CLOUD_SECURITY_TOKEN, DASHSCOPE_API_KEY, "*.aliyun/*"],
     hosts: [aliyuncs.com, aliyun.com, alibabacloud.com, alicdn.com], also: [alibaba, aliyun, dashscope]}
  - {name: Netlify, keys: [NETLIFY_AUTH_TOKEN], hosts: [netlify.com]}
  - {name: Heroku, keys: [HEROKU_API_KEY], hosts: [heroku.com]}
  - {name: DigitalOcean, keys: [DIGITALOCEAN_*TOKEN], hosts: [digitalocean.com]}
  - {name: Fly.io, keys: [FLY_API_TOKEN], hosts: [fly.io, machines.dev]}
  - {name: Supabase, keys: [SUPABASE_SERVICE_ROLE_KEY, SUPABASE_ACCESS_TOKEN], hosts: [supabase.com, supabase.co]}
  - {name: Notion, keys: [NOTION_TOKEN, NOTION_API_KEY], hosts: [notion.com, notion.so]}
  - {name: Linear, keys: [LINEAR_API_KEY], hosts: [linear.app]}
  - {name: Atlassian, keys: [JIRA_API_TOKEN, ATLASSIAN_API_TOKEN, CONFLUENCE_API_TOKEN],
     hosts: [atlassian.com, atlassian.net], also: [jira, confluence],
     instances: ["jira.*", "confluence.*"]}
  - {name: Discord, keys: [DISCORD_TOKEN, DISCORD_BOT_TOKEN], hosts: [discord.com, discordapp.com]}
  - {name: Telegram, keys: [TELEGRAM_BOT_TOKEN], hosts: [telegram.org]}
  - {name: Datadog, keys: [DD_API_KEY, DD_APP_KEY, DATADOG_API_KEY], hosts: [datadoghq.com, datadoghq.eu], also: [datadog]}
  - {name: Sentry, keys: [SENTRY_AUTH_TOKEN], hosts: [sentry.io],
     instances: ["sentry.*"]}
  - {name: OpenRouter, keys: [OPENROUTER_API_KEY], hosts: [openrouter.ai]}
  - {name: Groq, keys: [GROQ_API_KEY], hosts: [groq.com]}
  - {name: Mistral, keys: [MISTRAL_API_KEY], hosts: [mistral.ai]}
  - {name: DeepSeek, keys: [DEEPSEEK_API_KEY], hosts: [deepseek.com]}
  - {name: xAI, keys: [XAI_API_KEY], hosts: [x.ai], also: [grok]}
  - {name: Replicate, keys: [REPLICATE_API_TOKEN], hosts: [replicate.com]}
  - {name: ElevenLabs, keys: [ELEVENLABS_API_KEY], hosts: [elevenlabs.io]}
  - {name: Mailgun, keys: [MAILGUN_API_KEY], hosts: [mailgun.net]}
  - {name: Figma, keys: [FIGMA_TOKEN, FIGMA_ACCESS_TOKEN], hosts: [figma.com]}
  - {name: Airtable, keys: [AIRTABLE_API_KEY, AIRTABLE_TOKEN], hosts: [airtable.com]}
  - {name: Shopify, keys: [SHOPIFY_*TOKEN], hosts: [shopify.com, myshopify.com]}
  - {name: CircleCI, keys: [CIRCLE_TOKEN, CIRCLECI_TOKEN], hosts: [circleci.com]}
  - {name: crates.io, keys: [CARGO_REGISTRY_TOKEN, "*.cargo/*"], hosts: [crates.io]}
  - {name: RubyGems, keys: [GEM_HOST_API_KEY, "*.gem/*"], hosts: [rubygems.org]}
  - {name: 1Password, keys: [OP_SERVICE_ACCOUNT_TOKEN], hosts: [1password.com]}
  - {name: PayPal, keys: [PAYPAL_*SECRET], hosts: [paypal.com]}
  - {name: Binance, keys: [BINANCE_*SECRET*], hosts: [binance.com, binance.us, binance.vision]}
  - {name: Coinbase, keys: [COINBASE_*SECRET*], hosts: [coinbase.com]}
  - name: the machine's cloud
    keys: ["the cloud machine's credentials"]
    hosts: [amazonaws.com, api.aws, googleapis.com, azure.com, azure.net, aliyuncs.com]
  - {name: the browser, keys: ["* Safe Storage"]}
  - {name: a wallet, keys: ["*WALLET_PRIVATE_KEY", "ETH_PRIVATE_KEY", "SOLANA_PRIVATE_KEY", "*MNEMONIC*", "*SEED_PHRASE*"]}
  - {name: a private key, keys: ["*PRIVATE_KEY", "*PRIVATE_KEY_*", "*SSH_KEY", "*DEPLOY_KEY", "*SIGNING_KEY", GPG_KEY, "*GPG_PASSPHRASE"]}
  - {name: the database, keys: [DATABASE_URL, PGPASSWORD, POSTGRES_PASSWORD, MYSQL_PWD, MYSQL_ROOT_PASSWORD, DB_PASSWORD, MONGODB_URI]}
