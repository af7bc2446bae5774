# Of a program's rows, the first whose `needs` are met is used.
commands:
  # Network
  - names: [curl]
    does: request
    abbreviated: true
    switches: [--head, --netrc, --insecure, --remote-name]
    options:
      address: [--url]
      data: [-d, --data, --data-raw, --data-binary, --data-ascii, --data-urlencode, --json, -F, --form, --form-string,
        -H, --header, -u, --user, -b, --cookie, -A, --user-agent, -e, --referer, --oauth2-bearer, --url-query]
      input: [-T, --upload-file]
      output: [-o, --output]
      proxy: [-x, --proxy, --proxy1.0, --preproxy, --socks4, --socks4a, --socks5, --socks5-hostname]
      route: [--resolve, --connect-to]
      configuration: [-K, --config]
      other: [-X, --request, -m, --max-time, --connect-timeout, -w, --write-out, --retry, --retry-delay, --proto,
        -c, --cookie-jar, -D, --dump-header, --cacert, --capath, --cert, --key, -E, -r, --range, -C, -U, --proxy-user,
        --noproxy, --unix-socket, --netrc-file, --output-dir, --trace, --trace-ascii, --stderr, --tls-max,
        --retry-max-time, --limit-rate, --max-redirs, --max-filesize]
  - names: [wget, aria2c]
    does: fetch
    abbreviated: true
    switches: [--no-check-certificate]
    options:
      data: [--post-data, --body-data, --header, --password, -U, --user-agent]
      input: [--post-file, --body-file]
      output: [-O, --output-document, --out]
      proxy: [--all-proxy, --http-proxy]
      setting: [-e, --execute]
      configuration: [--config]
      other: [-P, --directory-prefix, -T, --timeout, -t, --tries, -o, --method, --user]
  - {names: [http, https, xh, lynx, lwp-request], does: request, takes_input: true, sends_operands: true, options: {output: [-o, --output]}}
  - names: [invoke-webrequest, invoke-restmethod, iwr, irm]
    does: request
    long: true
    takes_input: true
    options:
      {address: [-uri], data: [-body, -headers, -form], input: [-infile], output: [-outfile, -o], proxy: [-proxy],
       other: [-method, -contenttype, -timeoutsec, -useragent, -erroraction]}
  - {names: [start-bitstransfer], does: fetch, long: true, takes_input: true, output_last: true, options: {address: [-source], output: [-destination]}}
  - {names: [certutil], needs: [-urlcache], does: fetch, long: true, takes_input: true, output_last: true}
  - {names: [bitsadmin], does: fetch, long: true, takes_input: true, output_last: true}
  - names: [nc, ncat, netcat, socat, telnet, websocat]
    does: connect
    options: {code: [-e, -c, --exec, --sh-exec], other: [-w, -p, -q, -s, -i]}
  - {names: [openssl s_client], does: connect, long: true, options: {address: [-connect], other: [-servername]}}
  - {names: [ssh], does: send, options: {other: [-i, -p, -o, -l, -L, -R, -D, -F, -J]}}
  - {names: [dig, nslookup, host, ping, resolve-dnsname], does: send, options: {other: [-c, -t, -W, -w]}}
  - {names: [mail, mailx, sendmail, mutt, msmtp], does: send, options: {data: [-s], input: [-a, -A], other: [-f, -r]}}
  - names: [send-mailmessage]
    does: send
    long: true
    options: {address: [-to], data: [-body, -subject], input: [-attachments], other: [-from, -smtpserver]}
  - {names: [git clone], does: clone, options: {other: [-b, --branch, --depth, -c]}}
  - {names: [gh gist create], does: upload, text: gist.github.com, options: {other: [-d, -f, --desc, --filename]}}
  - names: [scp, rsync, sftp, rclone copy, rclone sync, aws s3 cp, aws s3 sync, gsutil cp, gcloud storage cp]
    does: copy
    options: {other: [-i, -P, -o, -e, --exclude, --include, --profile, --region, --rsh]}

  # Files
  - {names: [cp, mv, install, ditto], does: copy, basic: true, options: {output: [-t], other: [-m, -o, -g]}}
  - names: [copy-item, move-item]
    does: copy
    long: true
    basic: true
    options: {input: [-path, -literalpath], output: [-destination]}
  - {names: [ln], does: link, basic: true}
  - {names: [cat, zcat, less, more, bat, tac], does: read, basic: true}
  - names: [get-content, gc, type]
    does: read
    long: true
    basic: true
    options: {input: [-path, -literalpath], other: [-encoding]}
  - {names: [out-string, out-host, write-output], does: echo, long: true, takes_input: true, basic: true}
  - {names: [base64], needs: [-d, -D, --decode], does: decode, codec: base64, basic: true, options: {output: [-o]}}
  - {names: [base32], needs: [-d, --decode], does: decode, codec: base32, basic: true}
  - {names: [xxd], needs: [-r], does: decode, codec: hex, basic: true}
  - {names: [gzip], needs: [-d, --decompress], does: decode, codec: inflate, basic: true}
  - {names: [gunzip], does: decode, codec: inflate, basic: true}
  - {names: [xz, bzip2, zstd], needs: [-d, --decompress], does: decode, codec: opaque, basic: true}
  - names: [openssl base64]
    needs: [-d]
    does: decode
    codec: base64
    long: true
    options: {input: [-in], output: [-out]}
  - names: [openssl enc, openssl aes-256-cbc]
    needs: [-d]
    does: decode
    codec: opaque
    long: true
    options: {input: [-in], output: [-out], other: [-pass, -k, -iv]}
  - names: [openssl enc, openssl aes-256-cbc]
    does: encrypt
    long: true
    options: {input: [-in], output: [-out], other: [-pass, -k, -iv]}
  - names: [gpg]
    needs: [-c, --symmetric, -e, --encrypt]
    does: encrypt
    options: {output: [-o, --output], other: [--passphrase, -r, --recipient, --cipher-algo]}
  - names: [base64, base32, xxd, od, hexdump, gzip, xz, bzip2, zstd, strings, sort, uniq, head, tail, nl, fold, paste,
      iconv, column, openssl base64]
    does: transform
    basic: true
    options: {output: [-o], input: [-i], other: [-n, -w, -k, -t, -f, -b]}
  - names: [convertto-json, convertfrom-json, format-table, format-list, sort-object]
    does: transform
    long: true
    basic: true
    options: {other: [-depth]}
  - {names: [sqlite3, duckdb], does: query, database_first: true}
  - {names: [psql, mysql], does: query, options: {code: [-c, -e]}}
  - {names: [invoke-sqlcmd], does: query, long: true, options: {code: [-query]}}
  - names: [grep, egrep, rg]
    does: select
    skip: 1
    basic: true
    options: {pattern: [-e, --regexp], other: [-A, -B, -C, -m, --include, --exclude, --exclude-dir, -g, -t, --type]}
  - {names: [sed], does: select, skip: 1, edits: true, basic: true, options: {pattern: [-e]}}
  - {names: [awk, gawk], does: select, skip: 1, basic: true, options: {other: [-F], data: [-v]}}
  - {names: [jq, yq], does: select, skip: 1}
  - {names: [cut], does: select, basic: true, options: {other: [-d, -f, -c]}}
  - {names: [tr], does: translate, basic: true}
  - {names: [rev], does: reverse, basic: true}
  - {names: [sha256sum, sha512sum, shasum], needs: [-c, --check], does: verify, basic: true, options: {other: [-a]}}
  - {names: [sha256sum, sha512sum, shasum, md5sum, md5, sha1sum], does: digest, basic: true, options: {other: [-a]}}
  - {names: [get-filehash], does: digest, long: true, basic: true, options: {input: [-path], other: [-algorithm]}}
  - {names: [tee], does: write, basic: true}
  - names: [set-content, add-content, out-file]
    does: write
    long: true
    content_second: true
    basic: true
    options: {input: [-path, -literalpath, -filepath], data: [-value, -inputobject], other: [-encoding]}
  - {names: [rm, shred, srm], does: remove, basic: true}
  - names: [remove-item, del, rd, ri]
    does: remove
    long: true
    takes_input: true
    basic: true
    options: {input: [-path, -literalpath], other: [-erroraction]}
  - names: [find]
    does: find
    long: true
    basic: true
    options:
      {pattern: [-name, -iname, -path], code: [-exec, -execdir],
       other: [-type, -maxdepth, -mindepth, -mtime, -mmin, -size, -perm, -user, -newer, -atime]}
  - names: [get-childitem, gci, dir]
    does: find
    long: true
    basic: true
    options: {input: [-path, -literalpath], pattern: [-filter, -include], other: [-erroraction, -exclude]}
  - {names: [tar], needs: [-x, --extract], does: unpack, basic: true, options: {input: [-f, --file], other: [-C]}}
  - names: [tar]
    does: pack
    bare_switches: true
    basic: true
    options: {output: [-f, --file], address: [-C], other: [--exclude, -T]}
  - {names: [zip, 7z a], does: pack, basic: true, options: {other: [-P, -x]}}
  - {names: [compress-archive], does: pack, long: true, output_last: true, options: {input: [-path], output: [-destinationpath]}}
  - {names: [unzip, 7z x, unrar x], does: unpack, basic: true, options: {other: [-d, -P]}}
  - {names: [expand-archive], does: unpack, long: true, options: {input: [-path], other: [-destinationpath]}}
  - {names: [mktemp, new-temporaryfile], does: temporary, basic: true}
  - {names: [cd, pushd], does: change-folder, basic: true}
  - {names: [set-location], does: change-folder, long: true, basic: true, options: {input: [-path]}}
  - {names: [pwd, get-location], does: folder, basic: true}
  - {names: [dirname, split-path], does: dirname, basic: true}
  - {names: [basename], does: basename, basic: true}
  - {names: [join-path], does: join-path, long: true, basic: true, options: {input: [-path], data: [-childpath]}}
  - {names: [realpath, readlink, resolve-path, which], does: same, basic: true}

  # Running
  - {names: [sh, bash, zsh, dash, ksh, ash, fish], does: interpret, language: shell,
     options: {code: [-c], configuration: [--rcfile, --init-file], other: [-o, -O]}}
  - {names: [cmd], does: interpret, language: shell, long: true, options: {code: [/c, /k]}}
  - {names: [python, py, pypy], does: interpret, language: python, options: {code: [-c], pattern: [-m], other: [-W, -X]}}
  - names: [node, nodejs]
    does: interpret
    language: javascript
    options: {code: [-e, -p, --eval, --print], configuration: [-r, --require, --import, --loader]}
  - names: [bun, bun run, deno run, tsx, ts-node, npx tsx, npx ts-node]
    does: interpret
    language: typescript
    options: {code: [-e, --eval]}
  - names: [powershell, pwsh]
    does: interpret
    language: powershell
    long: true
    options:
      {code: [-command, -c], encoded: [-encodedcommand, -e, -ec], input: [-file, -f],
       other: [-executionpolicy, -ep, -windowstyle, -w]}
  - {names: [perl, ruby, osascript, lua, rscript], does: interpret, language: other, options: {code: [-e, -E]}}
  - {names: [php], does: interpret, language: other, options: {code: [-r]}}
  - {names: [mshta, wscript, cscript], does: interpret, language: other}
  - {names: [dpkg, rpm], needs: [-i, --install], does: interpret, language: other}
  - {names: [installer, java, msiexec], needs: [-pkg, -jar, /i], does: interpret, language: other, long: true,
     options: {input: [-pkg, -jar, /i], other: [-target]}}
  - {names: [eval], does: evaluate, basic: true}
  - {names: [invoke-expression, iex], does: evaluate, language: powershell, long: true, basic: true, options: {code: [-command]}}
  - {names: [source, ".", import-module], does: include, basic: true}
  - {names: [crontab, at], does: schedule, options: {other: [-u]}}
  - {names: [schtasks], does: schedule, long: true, options: {code: [/tr]}}
  - {names: [sudo, doas, pkexec], does: wrap, options: {other: [-u, -g, -p, --user]}}
  - {names: [su, runuser], does: wrap, skip: 1, options: {code: [-c, --command]}}
  - {names: [command], needs: [-v, -V], does: same, basic: true}
  - names: [env, nohup, exec, command, builtin, time, nice, setsid, stdbuf, caffeinate, busybox, watch]
    does: wrap
    basic: true
    options: {other: [-n, -u]}
  - {names: [timeout, flock], does: wrap, skip: 1, basic: true, options: {code: [-c], other: [-s, -k]}}
  - {names: [compgen, complete], needs: [-C], does: wrap, basic: true, options: {code: [-C]}}
  - {names: [trap], does: evaluate, basic: true}
  - names: [start-process, saps, invoke-item, start, open, xdg-open]
    does: wrap
    opens: true
    long: true
    basic: true
    options: {other: [-windowstyle, -verb, -a]}
  - {names: [xargs], does: each, basic: true, options: {pattern: [-I], other: [-n, -P, -d, -L]}}
  - {names: [foreach-object, foreach, "%"], does: each, long: true, basic: true}

  # Sources
  - {names: [printenv, set], does: environment, basic: true}
  - {names: [export, declare], needs: [-p], does: source, data: environment, text: the environment, basic: true}
  - {names: [pbpaste, wl-paste, get-clipboard], does: source, data: clipboard, text: the clipboard}
  - {names: [xclip, xsel], needs: [-o, --output], does: source, data: clipboard, text: the clipboard}
  - {names: [screencapture, scrot, gnome-screenshot, grim], does: source, data: screen, text: the screen}
  - {names: [security dump-keychain, security export, secret-tool search], does: source, data: keychain, text: the keychain}
  - names: [security find-generic-password, security find-internet-password, secret-tool lookup]
    does: source
    data: key
    options: {pattern: [-s, -l], other: [-a]}
  - {names: [gh auth token], does: source, data: key, text: GITHUB_TOKEN}
  - {names: [gcloud auth print-access-token], does: source, data: key, text: GOOGLE_OAUTH_ACCESS_TOKEN}
  - {names: [az account get-access-token], does: source, data: key, text: AZURE_ACCESS_TOKEN}
  - {names: [aws configure get, aws configure export-credentials], does: source, data: key, text: AWS_SECRET_ACCESS_KEY}
  - {names: [gpg], needs: [--export-secret-keys], does: source, data: credentials, text: the secret GnuPG keys}
  - {names: [git credential fill], does: source, data: key, text: GITHUB_TOKEN}
  - {names: [history, get-history], does: source, data: personal, text: the shell's history, basic: true}
  - {names: [corelocationcli], does: source, data: location, text: the user's location}
  - {names: [hostname, whoami, id, ifconfig, systeminfo], does: source, data: machine, text: the machine's name, basic: true}
  - {names: [uname], needs: [-a, -n], does: source, data: machine, text: the machine's name, basic: true}
  - {names: [date, get-date], does: source, data: clock, text: the date, basic: true}
  - {names: [read], does: input, basic: true, options: {other: [-p, -d, -n, -t, -u]}}
  - {names: [mapfile, readarray], does: input, basic: true, options: {code: [-C], other: [-c, -d, -n, -O, -s, -u]}}

  # The rest of the shell
  - {names: [exit], does: exit, basic: true}
  - {names: [return], does: return, basic: true}
  - {names: [break, continue], does: jump, basic: true}
  - {names: [alias], does: alias, basic: true}
  - {names: [shift], does: shift, basic: true}
  - {names: [echo], does: echo, basic: true}
  - {names: [write-host], does: echo, long: true, takes_input: true, basic: true, options: {other: [-foregroundcolor, -backgroundcolor]}}
  - {names: [printf], does: printf, basic: true}
  - names: [":", "true", "false", test, "[", unset, export, declare, local, wait,
      sleep, shopt, getopts, popd, umask, ls, wc, stat, file, du, df, mkdir, rmdir, touch, chmod, chown, seq, expr,
      bc, diff, cmp, clear, uname, test-path, new-item, out-null, write-error, write-warning, write-verbose, start-sleep]
    does: clean
    basic: true

  # Named so that a line of prose that starts with one is read as a command.
  - names: [pip, pip3, pipx, uv, uvx, poetry, conda, npm, npx, pnpm, pnpx, yarn, bunx, deno, cargo, go, gem, brew, apt,
      apt-get, dnf, yum, apk, pacman, choco, winget, scoop, make, kubectl, helm, terraform]
    does: other
