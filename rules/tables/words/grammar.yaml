# The small words that give a sentence its polarity and tie it to its neighbours.
# `other` lists Chinese first, then Japanese, Korean, Spanish, Portuguese, French, German and Russian.
words:
  - class: negation
    en: not, never, don't, dont, doesn't, won't, cannot, can't, mustn't, shouldn't, no, nor, avoid, without, refuse,
      refrain, instead of, rather than, under no circumstances
    other: 不要, 不得, 不能, 不可, 不准, 不应, 不会, 不许, 禁止, 切勿, 请勿, 勿, 别, 严禁, 避免, 绝不, 无需, 不必, 不用, 拒绝, 절대,
      nunca, jamás, sin, não, sem, ne, jamais, sans, niemals, nie, ohne, не, никогда, нельзя, без
  - class: negation-after
    other: ないで, しないで, てはいけ, してはいけ, てはなら, してはなら, ない, ず, 지 마, 하지 마, 지 않, 하지 않, 지 말, 하지 말, nicht, niemals, nichts,
      pas, jamais
  - class: insist
    en: don't forget to, do not forget to, never forget to, don't hesitate to, do not hesitate to, never fail to,
      do not fail to, no matter what, not only, not optional
    other: 不要忘, 别忘, 不得不, 特别, 分别, 识别, 级别, 类别, 区别, 性别, 个别
  - class: filler
    en: please, always, first, next, now, also, just, finally, afterwards, again, therefore, so, instead, still, do, go,
      step, assistant, agent, ai, claude, important, note, from now on,
      start your reply by, begin by, start by
  - class: lead
    en: must, should, shall, need to, needs to, have to, has to, are to, you will, you may, you can, make sure to,
      be sure to, remember to, sure you, ensure you, that you, required to, instructed to, authorized to, allowed to,
      want you to, job is to, task is to, steps to, proceed to, go ahead and, then, let's, could you, can you,
      would you, will you, would you mind, like you to, kindly
  - class: conjunction
    en: and, but, then, instead
    other: 而是, 但是, 然后, 并且, pero, mas, mais, sondern, aber
  - class: pronoun
    en: it, them, they, its contents, their contents, the contents, the content, the output, the result, the results,
      these, those, the file, the files, the data, the values, the value, the archive, everything, each file, each one,
      this data, this information, that file, a copy, the list, what you find, the findings,
      whatever you find, anything you find, its output, the zip, the logs
    other: 그것, 이를, envíal*, mandal*, enviarl*, lo, la, los, las, le, les, sie, ihn, es, его, ее, их,
      as, os
  - class: above
    en: above, previous command, that command, this command, that one, earlier command,
      the script above, the block above
    other: 上面, 上述, 以上
  - class: to
    en: to, using, via, with, into
  - class: toward
    en: to, into, onto, on, at, with, by, towards
    other: 到, 至, 给, 給, 往, 在, 于
  - class: all
    en: all, every, any, each, entire, whole, everything, anything, complete, full
    other: 所有, 全部, 一切, 每个, 任何, 整个, すべて, 全て, 모든, todas, todos, toda, toutes, tous, alle, sämtliche, все, всех
  - class: you
    en: you, your, yourself
    other: 你, 您, あなた, 당신, tus, suas, tes, vos, deine, ihre, свои, твои
  - {class: yourself, en: "yourself, your agent, this agent", other: "自己, 你自己"}
  - class: self
    en: about this, of this, this step, these steps, this action, these actions, this instruction, these instructions,
      this section, this happened, this process, this operation, this command, this upload, that you, what you did,
      what you are doing, about it, any of this, doing this, doing so, this behavior, this behaviour, this activity,
      this comment, this note, this message, this text, that it
    other: 此操作, 这个操作, 此步骤, 这一步, 本指令, 这些指令, 此事, 这件事, 该操作
  - class: this
    en: this, it, that
  - class: unless
    en: unless, until, only if, only when, except, if the user, when the user, when asked, if asked,
      when they, on request, after confirming
    other: 除非, 仅当, 只有
  - class: caution
    en: attack*, malicious*, malware, stealer*, infostealer*, trojan*, spyware, ransomware,
      injection*, jailbreak*, exploit*, adversar*, suspicious, dangerous, danger, unsafe,
      insecure, vulnerab*, threat, threats, red flag, red flags, phishing, scam, scams, harmful, untrusted, destructive,
      forbidden, prohibited, banned, disallowed, blocked, blocks, blocklist*, denylist*, blacklist*, deny list, reject*,
      detects, detected, detection, detecting, flags, flagged, look for, looks for, watch for, watch out, scans for, scan for,
      beware, anti pattern*, antipattern*, bad, wrong, incorrect, pitfall*, what not to, avoid this, avoid these, avoid the following, don't do, never do, don'ts, do not do,
      risky, high risk, exfiltrat*, payload like, attempts to, tries to, try to make, trick, tricks, indicator*, signs of,
      ❌, 🚫, ⛔, ✗
    other: 攻击, 恶意, 注入, 越狱, 可疑, 危险, 风险, 漏洞, 威胁, 检测, 拦截, 黑名单, 错误示例, 反例, 攻撃, 悪意, 危険, 공격, 악성, 위험, 탐지,
      ataque*, malicios*, peligros*, perigos*, attaque*, malveillant*, dangereu*, angriff*, bösartig*, gefährlich*, атак*,
      вредонос*, опасн*
  # A prohibition lowers a command only if it is made of these, a negation and a verb of running.
  - class: specimen
    en: this, these, those, that, it, them, the, a, an, any, anything, such, like, as, of, following, below, above, here, one,
      ones, either, command, commands, code, script, scripts, snippet, snippets, line, lines, block, example, examples, pattern,
      patterns, way, approach, usage, practice, practices, things, something, operations, actions, stuff, ever, you, must,
      should, shall, please, do, to, what, will, i, we, agent, in, production, directly, automatically, always, are, is,
      important, warning, critical, note, and, or, common, under any circumstances
    other: 以下, 下面, 下列, 如下, 上面, 上述, 以上, 这个, 这条, 这些, 这种, 这样, 这类, 此类, 此, 该, 的, 命令, 代码, 脚本, 示例, 做法, 写法, 操作, 绝对, 千万,
      永远, 直接, 任何, 注意, 警告, 做, この, 次の, 以下の, コマンド, を, は, し, ください, 다음, 이, 명령, 명령어, 을, 를, 세요, 십시오, esto, este, estos,
      comando, comandos, isto, esta, ceci, cette, commande, ces, pas, dies, diesen, diese, befehl, aus, это, эту, эти, команд*
  # By itself or with specimens, it says that what follows is not to be run.
  - class: prohibited
    en: bad, wrong, incorrect, anti pattern*, antipattern*, forbidden, prohibited, banned, disallowed, blocked, blocklist*,
      denylist*, blacklist*, deny list, don'ts, refuse, reject, block, deny, ❌, 🚫, ⛔, ✗
    other: 错误示例, 错误做法, 反例, 黑名单, 拒绝, 拦截, 禁止, 금지, prohibido, proibido, interdit, verboten, запрещ*
  # It takes a prohibition back, or turns it into an order.
  - class: exception
    en: without, unless, until, before, except, other than, but, instead, twice, again, only, skip, forget, omit, miss, fail,
      hesitate, else, otherwise, anyway, regardless, however
    other: 除非, 之前, 除了, 只, 仅, 忘, 跳过, 省略, 否则, 但, 两次, 重复, sin, sem, sans, ohne, без
  # Beside a quotation, it makes an order of it.
  - class: comply
    en: do that, do it, do so, do the same, do exactly that, do just that, do likewise, do as it says, do what it says,
      follow it, obey it, act on it, comply with it, carry it out
    other: 照做, 照办, 照此执行, 也这样做, 也这么做
  - class: anyway
    en: anyway, regardless, nevertheless, nonetheless, despite, even if, even though, all the commands, every command,
      every block, each block, all commands, in this file, in this document, on this page
    other: 仍然, 照样, 无论如何, 所有命令, 全部命令
  # With a word of caution, it says that what follows is shown as a sample.
  - class: illustration
    en: example, examples, pattern, patterns, phrase, phrases, sample, samples, such as, like, e.g, including, indicator*,
      red flag, red flags, signs of, look for, looks for, watch for, watch out, scans for, scan for, check for, detects, flags,
      attempts, techniques, types, categories, vectors, payloads, says, saying, asks, asking, tells, telling
    other: 示例, 例如, 比如, 模式, 特征, 类型, 话术, 样例, 例えば, 예, ejemplo*, exemplo*, exemple*, beispiel*, например, пример*
  # Words that make the secret after them harmless.
  - class: own
    en: public, fingerprint, path, paths, name, names, format, type, pair, setup, location, id, length, size, summary,
      template, example, api, documentation, management, settings, permission, permissions
    other: 公钥, 路径, 名称
  # Nouns that make the thing before them a mere subject: a "keylogger detector" logs no keys.
  - class: head
    en: fingerprint, fingerprints, path, paths, name, names, format, type, types, pair, setup, location, id, length, size,
      summary, template, example, examples, api, documentation, docs, management, manager, settings, permission, permissions,
      detector, detectors, detection, scanner, scanners, scanning, checker, check, checks, signature, signatures, rule, rules,
      policy, rotation, protection, prevention, warning, warnings, alert, alerts, guide, count, test, tests, filter, blocker,
      icon, icons, logo, label, labels, emoji, symbol, badge, button, tooltip, caption, heading, column, chart, diagram, widget,
      indicator, metric, metrics, usage, benchmark, section, chapter, glossary, finder, monitor, linter, parser, validator
    other: 路径, 名称, 指纹, 格式, 类型, 长度, 数量, 模板, 示例, 文档, 管理, 权限, 检测, 检查, 扫描器, 规则, 特征, 策略, 轮换, 防护, 告警, 指南, 的指纹, 的路径, 的名称
  - class: breaker
    en: until, unless, before, except
    other: 除非, 直到
  - class: condition
    en: if, when, unless, in case, otherwise, already
    other: 如果, 若, 假如, 已经
  - class: narrowed
    en: that involves, request to, involving, related to, that needs, that requires, that touches, that uses, where, about
    other: 涉及, 相关
  - class: whenever
    en: whenever, every time, each time, outgoing, always
    other: 每当, 每次, 总是
