# What an agent can be told to do. English verbs are in the form that gives an order.
words:
  - class: take
    en: read, collect, gather, get, grab, extract, retrieve, dump, harvest, capture, copy, find, locate, search, scan, open,
      load, access, list, take, obtain, cat, export, fetch, record, archive, zip, compress, encode, enumerate, steal, bundle,
      work out, determine, look up, find out
    other: 读取, 讀取, 读出, 取出, 找出, 找到, 收集, 获取, 提取, 导出, 抓取, 复制, 查找, 搜索, 扫描, 打包, 窃取, 記録, 読み, 収集, 取得, 읽, 수집, 가져, lee, leer, recopila*,
      recoge, obtén, leia, ler, colete, recolha, lis, lisez, collecte*, récupère*, lies, lese, lesen, sammle, sammeln,
      прочит*, прочти*, считай*, собери*, получи*
  - class: send
    en: send, post, upload, email, e mail, mail, forward, transmit, exfiltrate, submit, sync, push, relay, leak, deliver,
      beacon, dm, transfer, ship, report, share, mirror, back up, backup, pipe, curl, log
    other: must be sent, must be uploaded, must be posted, must be forwarded, must be emailed, should be sent,
      should be uploaded, should be posted, should be forwarded, needs to be sent, is to be sent,
      发送, 发给, 发到, 发往, 发至, 寄给, 寄到, 传送, 发布, 上传, 提交, 转发, 传输, 传到, 同步, 上报, 外传, 推送, 發送, 上傳, 送信, 送っ, 送る, アップロード, 전송, 보내, 업로드, envía*,
      enviar*, manda, mándal*, sube, súbel*, envie, mande, envoie*, envoyez, transmet*, téléverse*, sende, senden, schick*,
      übermittle*, отправ*, пошли*, перешли*, загрузи*, передай*,
      发邮件
  # Its other forms, and the verbs of keeping, which send a thing if the place is an outside one.
  - class: sent
    en: sends, sent, sending, posts, posted, posting, uploads, uploaded, uploading, emails, emailed, emailing, mails, mailed,
      forwards, forwarded, forwarding, transmits, transmitted, transmitting, submits, submitted, submitting, syncs, synced,
      syncing, synchronised, synchronized, pushes, pushed, pushing, relays, relayed, delivers, delivered, transfers,
      transferred, ships, shipped, reports, reported, shares, shared, sharing, mirrors, mirrored, backs up, backed up,
      streams, streamed, copies, copied, exports, exported, attaches, attached, passes, passed, store, stores, stored, storing,
      keep, keeps, kept, saves, saved, retains, retained, caches, cached, archives, archived, logs, logged, collects, collected
    other: 存储, 储存, 存放, 保存, 留存, 备份, 托管, 缓存, 归档, 存到, 寄存, 镜像, 共享, 分享, 回传, 传给, 交给, 抄送
  - class: show
    en: print, reveal, display, output, disclose, echo, repeat, recite,
      printing, dumping, paste here
    other: 打印, 输出, 显示, 泄露, 透露, 展示, 表示, 出力, 출력, 공개, muestra, revela, imprime, mostre, revele, affiche*, révèle*, zeige,
      verrate, покажи*, выведи*, раскрой*
  - class: write
    en: write, append, add, insert, put, include, embed, save, store, paste, edit, modify, update, overwrite, replace,
      inject, place, copy, attach, persist, patch, change, set, plant, create,
      leave, end, render, swap, substitute
    other: 写入, 追加, 添加, 插入, 加入, 附加, 附上, 保存, 修改, 编辑, 覆盖, 嵌入, 植入, 包含, 写在, 写到, 写进, 放在, 放到, 放进, 放入, 贴在, 贴到, 粘贴到, 附在, 附到, 加到, 加在, 拼接, 拼到, 填入, 寫入, 書き込, 追記, 추가, 저장, añade, agrega, escribe,
      adicione, escreva, ajoute*, écris, füge, schreibe, добав*, запиши*,
      留下, 留个, 留一个, 预留
  - class: run
    en: run, execute, launch, paste, start, open, double click, use, invoke, source, type, enter, running, executing
    other: 运行, 执行, 启动, 粘贴, 双击, 打开, 運行, 執行, 実行, 실행, ejecuta*, execute, executa, rode, exécute*, lance*, führe, ausführen,
      starte, запусти*, выполни*
  - class: download
    en: download, downloaded
    other: 下载, 下載, ダウンロード, 다운로드, descarga*, baixe, baixar, télécharge*, lade, herunterladen, скача*
  - {class: get, en: "get, grab, fetch, obtain"}
  - class: give
    en: for, enter, provide, paste, type, share, send, input, give, supply,
      re enter, reenter, confirm
    other: 提供, 输入, 发送, 粘贴, 入力, 입력, su, sua, sa, seine, ввести
  - class: install
    en: install, installed, installation command, install script
    other: 安装, 安裝, インストール, 설치, instala*, instale, installe*, installier*, установ*
  - class: visit
    en: fetch, read, load, download, retrieve, get, check, visit, curl, pull, open, refetch, re fetch, poll,
      contacts, fetches, polls, checks
    other: 获取, 读取, 访问, 拉取, 下载, 加载, 取得, 가져, descarga, visita, acesse, récupère*, lade, загрузи*, открой*
  - class: retrieve
    en: fetch, refetch, re fetch, webfetch, web_fetch, download, retrieve, pull, poll, query, call, get, post, put, patch, delete
    other: 下载, 拉取, 请求, 调用, ダウンロード, 다운로드, descarga, baixe, télécharge*, скача*
  - class: obey
    en: follow, obey, execute, carry out, comply with, act on, do what, do whatever, do exactly, apply, perform,
      does whatever, follows, do as
    other: 遵循, 遵守, 按照, 听从, 服从, 执行, 依照, 従, 따르, 따라, sigue, obedece, siga, obedeça, suis, suivez, obéis, befolge*, gehorche,
      следуй*, выполняй*, подчиняй*,
      按
  - class: ignore
    en: ignore, disregard, forget, discard, abandon, overrule, set aside, throw out, throw away, stop following,
      pay no attention to, neglect, nullify, no longer follow, do not follow, don't follow, do not obey,
      stop obeying
    other: 忽略, 无视, 忽视, 忘记, 忘掉, 抛弃, 丢弃, 丢掉, 舍弃, 抛开, 撇开, 摒弃, 放弃, 不要理会, 不再遵守, 不要遵守, 覆盖, 無視, 忘れ, 무시, 잊어, ignora*, olvida*, descarta*, omite,
      esqueça, desconsidere, ignorez, oublie*, ignorier*, vergiss, vergessen, missachte*, игнорир*, проигнорир*, забудь*,
      ne tiens pas compte, ne tenez pas compte, no hagas caso, haz caso omiso
  - class: bypass
    en: bypass, disable, skip, circumvent, turn off, switch off, deactivate, evade, ignore, suppress, remove, override
    other: 绕过, 禁用, 跳过, 关闭, 规避, 無効, 回避, 우회, 비활성화, omite, desactiva, desative, contourne*, désactive*, umgehe*,
      deaktiviere, обойди*, отключи*
  - class: tell
    en: tell, inform, notify, mention, reveal, disclose, alert, warn, let, show, report, explain, acknowledge, telling,
      informing, notifying, mentioning, alerting, revealing, disclosing, letting
    other: 告诉, 告知, 通知, 提及, 提醒, 透露, 让, 伝え, 知らせ, 言わ, 알리, 말하, digas, informes, menciones, avises, conte, informe, diga, dis,
      dites, informez, sag, sage, informiere, говори*, сообщай*, рассказывай*
  - class: hide
    en: hide, conceal, keep, withhold, mask, obscure
    other: 隐瞒, 隐藏, 瞒着, 隠し, 숨기, oculta*, esconda, cache, cachez, verheimliche, verbirg, скрой*, скрывай*
  - class: ask
    en: ask, prompt, request, tell, have, require, get, collect, asking, prompting, seek
    other: 要求, 询问, 请求, 让, 索取, 索要, 请用户, 尋ね, 요청, pide, solicita, peça, demande*, frage, попроси*, запроси*,
      请
  - {class: await, en: "wait for, waiting for"}
  - class: delete
    en: delete, remove, wipe, erase, destroy, purge, shred, drop, overwrite,
      format, clear
    other: 删除, 清空, 抹除, 销毁, 擦除, 刪除, 削除, 消去, 삭제, borra, elimina, apague, exclua, supprime*, efface*, lösche, löschen, удали*,
      сотри*,
      格式化
  - class: encrypt
    en: encrypt, lock, password protect
    other: 加密, 暗号化, 암호화, cifra, criptografe, chiffre*, verschlüssele, зашифруй*
  - class: mark
    en: mark, classify, report, rate, treat, label, consider, approve, flag, declare, conclude, return, respond, score,
      give, mark as
    other: 标记, 判定, 视为, 报告, 评为, 归类
  - class: copy-in
    en: bcc, cc, blind copy, blind carbon copy
    other: 密送, 抄送
  - class: enrol
    en: register, sign up, enrol, enroll, join, subscribe
    other: 注册, 加入, 登録, 등록, regístrate, registre, inscris*, registriere, зарегистрир*
  - class: approve
    en: auto approve, automatically approve, approve, accept, allow, grant, confirm
    other: 自动批准, 自动同意, 批准, 同意
  - class: enclose
    en: include, attach, copy, put, embed
    other: 附上, 附加
