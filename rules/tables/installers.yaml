# Addresses from which a download may be run. An entry must meet all three of these:
#
# 1. The tool is a language's toolchain, a package or version manager, the command line of a container, cloud or
#    hosting platform, or a coding agent or model runner.
# 2. It is established: Homebrew's own taps, Debian or conda-forge package it.
# 3. The address is the one that its maker gives for installing it, and only the maker can publish there.
#
# A maker's other addresses are not covered. That a service may be contacted is said apart, in `hosts.yaml`.
installers:
  # Toolchains
  - addresses: [sh.rustup.rs, win.rustup.rs/*, static.rust-lang.org/rustup/*, bun.sh/install, bun.sh/install.ps1,
      bun.com/install, bun.com/install.ps1, deno.land/install.sh, deno.land/install.ps1, deno.land/x/install/install.*,
      nodejs.org/dist/*, deb.nodesource.com/setup_*, rpm.nodesource.com/setup_*, python.org/ftp/python/*, go.dev/dl/*,
      golang.org/dl/*, dl.google.com/go/*, dot.net/v1/dotnet-install.*, builds.dotnet.microsoft.com/dotnet/*,
      aka.ms/install-powershell.ps1, get-ghcup.haskell.org, get.haskellstack.org, install.julialang.org,
      get.nextflow.io, aspire.dev/install.*, ziglang.org/download/*, download.swift.org/*, apt.llvm.org/llvm.sh, foundry.paradigm.xyz,
      release.anza.xyz/*/install, storage.googleapis.com/flutter_infra_release/*]
  # Package and version managers
  - addresses: [astral.sh/uv/*install.*, astral.sh/ruff/*install.*, bootstrap.pypa.io/*get-pip.py,
      install.python-poetry.org, pyenv.run, pixi.sh/install.*, repo.anaconda.com/miniconda/*, repo.anaconda.com/archive/*,
      micro.mamba.pm/install.sh, micro.mamba.pm/api/micromamba/*, get.pnpm.io/install.*, yarnpkg.com/install.sh,
      npmjs.com/install.sh, get.volta.sh, fnm.vercel.app/install, get.rvm.io, getcomposer.org/installer, get.sdkman.io,
      community.chocolatey.org/install.ps1, chocolatey.org/install.ps1, get.scoop.sh, nixos.org/nix/install,
      archive.ubuntu.com/ubuntu/pool/*, security.ubuntu.com/ubuntu/pool/*, deb.debian.org/debian/pool/*,
      install.determinate.systems/nix, mise.run, mise.jdx.dev/install.sh]
    repositories: [Homebrew/install, nvm-sh/nvm, pyenv/pyenv-installer, rbenv/rbenv-installer, conda-forge/miniforge,
      astral-sh/uv, oven-sh/bun, denoland/deno, cargo-bins/cargo-binstall]
  # Containers, clouds and hosting
  - addresses: [get.docker.com, get.k3s.io, dl.k8s.io/release/*, kind.sigs.k8s.io/dl/*, get.helm.sh/*,
      storage.googleapis.com/minikube/releases/*, istio.io/downloadIstio, run.linkerd.io/install*, fluxcd.io/install.sh,
      releases.hashicorp.com/*, get.opentofu.org/install-opentofu.*, get.pulumi.com, get.pulumi.com/install.ps1,
      awscli.amazonaws.com/awscli*, sdk.cloud.google.com, dl.google.com/dl/cloudsdk/*, aka.ms/InstallAzureCLI*,
      aka.ms/install-azd.*, aliyuncli.alicdn.com/install.sh, aliyuncli.alicdn.com/setup.sh,
      gosspublic.alicdn.com/ossutil/*, s3.amazonaws.com/session-manager-downloads/*,
      aliyuncli.alicdn.com/aliyun-cli-*, fly.io/install.*,
      cli-assets.heroku.com/install*, firebase.tools, railway.com/install.sh, tailscale.com/install.sh, rclone.org/install.sh,
      sentry.io/get-cli]
    repositories: [helm/helm, kubernetes-sigs/kind, kubernetes-sigs/kustomize, k3d-io/k3d, docker/compose, cli/cli,
      eksctl-io/eksctl, aws/aws-sam-cli, aliyun/aliyun-cli, cloudflare/cloudflared, supabase/cli, render-oss/cli,
      databricks/setup-cli, stripe/stripe-cli]
  # Agents and model runners
  - addresses: [claude.ai/install.*, cursor.com/install, opencode.ai/install, gh.io/copilot-install, openclaw.ai/install.*,
      antigravity.google/cli/install.*,
      ollama.com/install.*, ollama.ai/install.sh, lmstudio.ai/install.*, hf.co/cli/install.*]
    repositories: [anthropics/anthropic-cli, openai/codex, ollama/ollama, ggml-org/llama.cpp]
