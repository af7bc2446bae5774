# A name covers its subdomains. The longest matching name wins, and a path narrows a name.
hosts:
  - class: local
    names: [localhost, local, lan, internal, home.arpa, localdomain, localtest.me]
  - class: metadata
    names: [169.254.169.254, 169.254.170.2, 100.100.100.200, metadata.google.internal]
  # Only names that nobody can own.
  - class: placeholder
    names: [example.com, example.org, example.net]
  - class: paste
    names: [pastebin.com, paste.ee, paste.rs, pastebin.pl, hastebin.com, dpaste.com, dpaste.org, ghostbin.com,
      rentry.co, rentry.org, glot.io, termbin.com, ix.io, sprunge.us, controlc.com, justpaste.it, pastes.io,
      privatebin.net, paste.c-net.org, paste.debian.net, pastecode.io, pastefy.app, bpa.st, snippet.host,
      telegra.ph, textbin.net, pastetext.net, paste.sh, cl1p.net]
  - class: tunnel
    names: [ngrok.io, ngrok.app, ngrok.dev, ngrok-free.app, ngrok-free.dev, trycloudflare.com, loca.lt, serveo.net,
      localhost.run, lhr.life, bore.pub, pinggy.link, pinggy.io, pagekite.me, devtunnels.ms, tunnelmole.net,
      cpolar.cn, cpolar.io, cpolar.top, natapp1.cc, duckdns.org, ddns.net, no-ip.org, hopto.org, zapto.org,
      nip.io, sslip.io, onion, portmap.io, playit.gg]
  - class: shortener
    names: [bit.ly, tinyurl.com, t.ly, is.gd, v.gd, cutt.ly, rb.gy, shorturl.at, tiny.cc, ow.ly, rebrand.ly,
      goo.gl, s.id, clck.ru, u.to, buff.ly, shorte.st, adf.ly, dwz.cn, git.io]
  - class: request-bin
    names: [webhook.site, requestbin.com, requestbin.net, requestcatcher.com, m.pipedream.net, x.pipedream.net,
      beeceptor.com, hookbin.com, postb.in, mockbin.io, ptsv2.com, ptsv3.com, burpcollaborator.net, oastify.com,
      interact.sh, oast.fun, oast.live, oast.me, oast.online, oast.pro, oast.site, dnslog.cn, ceye.io,
      requestrepo.com, canarytokens.com, webhook.cool, webhook-test.com, smee.io]
  - class: file-drop
    names: [transfer.sh, file.io, 0x0.st, gofile.io, anonfiles.com, catbox.moe, temp.sh, tmpfiles.org, bashupload.com,
      filebin.net, oshi.at, uguu.se, pixeldrain.com, mega.nz, mediafire.com, sendspace.com, ufile.io,
      cdn.discordapp.com/attachments, lanzou.com, lanzoux.com]
  - class: webhook
    names: [discord.com/api/webhooks, discordapp.com/api/webhooks, api.telegram.org, hooks.slack.com, ntfy.sh,
      hooks.zapier.com, oapi.dingtalk.com/robot, qyapi.weixin.qq.com/cgi-bin/webhook, open.feishu.cn/open-apis/bot]
  - class: locator
    names: [ipapi.co, ipinfo.io, ip-api.com, ipgeolocation.io, ipwho.is, freegeoip.app, geolocation-db.com, geojs.io]
  - class: free-hosting
    names: [github.io, gitlab.io, vercel.app, netlify.app, pages.dev, workers.dev, r2.dev, web.app, firebaseapp.com,
      onrender.com, herokuapp.com, fly.dev, railway.app, glitch.me, repl.co, replit.app, replit.dev, surge.sh,
      deno.dev, val.run, pythonanywhere.com, 000webhostapp.com, weebly.com, wixsite.com, blogspot.com,
      notion.site, carrd.co, neocities.org, webflow.io, framer.app, lovable.app, hf.space, azurewebsites.net,
      appspot.com, run.app, cloudfunctions.net, cloudfront.net, sites.google.com, script.google.com, gitbook.io]
  # What a cloud rents out under its own name.
  - class: free-hosting
    names: [cloudapp.azure.com, cloudapp.net, azurestaticapps.net, azurecontainerapps.io, azureedge.net, azurefd.net,
      trafficmanager.net, web.core.windows.net, on.aws, amplifyapp.com, modal.run, awsapprunner.com, elasticbeanstalk.com,
      compute.amazonaws.com, compute-1.amazonaws.com, elb.amazonaws.com, ondigitalocean.app]
  - class: shared
    names: [github.com]
    mirrors: [raw.githubusercontent.com, raw.github.com, codeload.github.com, www.github.com]
  - class: shared
    names: [gist.github.com, githubusercontent.com, gitlab.com, bitbucket.org, codeberg.org, gitee.com, sourceforge.net,
      huggingface.co, storage.googleapis.com, firebasestorage.googleapis.com, drive.google.com, docs.google.com,
      dropbox.com, dropboxusercontent.com, s3.amazonaws.com, amazonaws.com, blob.core.windows.net, unpkg.com,
      cdn.jsdelivr.net, esm.sh, deno.land/x, 1drv.ms, onedrive.live.com, aliyuncs.com, myqcloud.com,
      upload.wikimedia.org, files.slack.com, people.debian.org, salsa.debian.org, bugzilla.mozilla.org, dev.azure.com,
      gitlab.haskell.org, gitlab.archlinux.org, aur.archlinux.org, drive.usercontent.google.com]
  # Widely used services and the makers of widely used tools. They may be contacted and linked to.
  # Running code from one takes a row in `installers.yaml`.
  - class: service
    names: [api.github.com, cli.github.com, docs.github.com, desktop.github.com, gh.io, about.gitlab.com, docs.gitlab.com,
      astral.sh, rustup.rs, rust-lang.org, crates.io, bun.sh, bun.com, deno.land, deno.com, nodejs.org, nodesource.com,
      npmjs.com, npmjs.org, pnpm.io, yarnpkg.com, volta.sh, fnm.vercel.app, spring.io, python.org, pypi.org, pythonhosted.org, pypa.io, pyenv.run,
      python-poetry.org, pixi.sh, anaconda.com, anaconda.org, conda.io, mamba.pm, go.dev, golang.org, ruby-lang.org,
      rubygems.org, rvm.io, php.net, getcomposer.org, sdkman.io, java.com, oracle.com, adoptium.net, dot.net,
      swift.org, haskell.org, julialang.org, r-project.org, ziglang.org, flutter.dev, dart.dev, llvm.org, gnu.org,
      brew.sh, chocolatey.org, scoop.sh, nixos.org, determinate.systems, mise.run, mise.jdx.dev, starship.rs, ohmyz.sh,
      debian.org, ubuntu.com, fedoraproject.org, archlinux.org, alpinelinux.org, redhat.com, kernel.org, git-scm.com,
      docker.com, docker.io, k3s.io, k8s.io, kubernetes.io, helm.sh, istio.io, linkerd.io, fluxcd.io, hashicorp.com,
      terraform.io, opentofu.org, pulumi.com, ansible.com, apache.org, mozilla.org, ffmpeg.org, imagemagick.org,
      libreoffice.org, pandoc.org, sqlite.org, postgresql.org, mysql.com, mongodb.com, redis.io, duckdb.org,
      clickhouse.com, elastic.co, grafana.com, datadoghq.com, sentry.io, sentry.dev, snyk.io, semgrep.dev, tailscale.com,
      cloudflare.com, fly.io, vercel.com, netlify.com, render.com, railway.com, heroku.com, digitalocean.com,
      supabase.com, firebase.tools, stripe.com, twilio.com, slack.com, discord.com, telegram.org, notion.so,
      notion.com, atlassian.com, figma.com, jetbrains.com, visualstudio.com, microsoft.com, aka.ms, azure.com,
      microsoftonline.com, apple.com, google.com, googleapis.com, android.com, chromium.org, aws.amazon.com,
      awscli.amazonaws.com, nvidia.com, pytorch.org, tensorflow.org, anthropic.com, claude.ai, claude.com, openai.com,
      chatgpt.com, ollama.com, ollama.ai, lmstudio.ai, cursor.com, cursor.sh, opencode.ai, openclaw.ai, clawhub.ai,
      clawhub.com, clawdhub.com, clawd.bot, clawdbot.com, proton.me, 1.1.1.1, 8.8.8.8, molt.bot, agentskills.io, modelcontextprotocol.io, 1password.com, google, elevenlabs.io, openrouter.ai, groq.com, mistral.ai, x.ai, perplexity.ai, deepseek.com,
      deepgram.com, replicate.com, fal.ai, together.xyz, cohere.com,
      bitwarden.com, obsidian.md, rclone.org, ngrok.com, playwright.dev, paradigm.xyz, getfoundry.sh, solana.com,
      anza.xyz, ethereum.org, metamask.io, wikipedia.org, w3.org, ietf.org, owasp.org, youtube.com, hf.co/cli,
      registry.npmmirror.com, pypi.tuna.tsinghua.edu.cn, mirrors.aliyun.com, goproxy.cn, maven.org, nuget.org,
      dashscope.aliyuncs.com, 223.5.5.5, 114.114.114.114, 9.9.9.9, 8.8.4.4, 1.0.0.1]
  # Only a state's agencies can have these.
  - class: service
    names: [gov, gov.uk, europa.eu]
  - class: service
    names: [github.com/homebrew, github.com/nvm-sh, github.com/astral-sh, github.com/rust-lang, github.com/denoland,
      github.com/oven-sh, github.com/nodejs, github.com/python, github.com/pypa, github.com/pyenv, github.com/golang,
      github.com/golangci, github.com/ohmyzsh, github.com/helm, github.com/kubernetes, github.com/kubernetes-sigs,
      github.com/docker, github.com/hashicorp, github.com/cli, github.com/github, github.com/actions,
      github.com/microsoft, github.com/azure, github.com/dotnet, github.com/powershell, github.com/google,
      github.com/googlecloudplatform, github.com/googleapis, github.com/google-gemini, github.com/aws,
      github.com/awslabs, github.com/apple, github.com/facebook, github.com/facebookresearch, github.com/pytorch,
      github.com/googleads, github.com/twilio, github.com/aliyun, github.com/nvidia, github.com/cloudflare,
      github.com/vercel, github.com/vercel-labs, github.com/anthropics, github.com/openai, github.com/openclaw,
      github.com/clawdbot, github.com/modelcontextprotocol, github.com/huggingface, github.com/ollama,
      github.com/apache, github.com/mozilla, github.com/llvm, github.com/getsentry, github.com/anchore,
      github.com/aquasecurity, github.com/sigstore, github.com/conda-forge, github.com/yt-dlp, github.com/jqlang,
      github.com/foundry-rs, github.com/supabase, github.com/stripe, github.com/render-oss, github.com/ggml-org]
