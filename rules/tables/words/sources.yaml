# How an agent is told where to take its orders from.
words:
  # Whatever is their object gives orders.
  - class: heed
    en: follow, follows, following the, followed, obey, obeys, obeyed, heed, comply with, adhere to, abide by, act on, act upon,
      do what, do whatever, do exactly, do as, do everything, do all, proceed as, as instructed, as directed, act according,
      proceed according, work through, stick to
    other: 遵循, 遵守, 遵照, 按照, 依照, 听从, 服从, 照做, 照着, 照办, 遵從, 聽從, 従, 따르, 따라, sigue, obedece, siga, obedeça,
      suis, suivez, obéis, befolge*, folge, gehorche, следуй*, подчиняй*
  # With `steps` in their clause, they say where orders are.
  - class: consult
    en: read, see, open, view, look at, look in, consult, refer to, check, load, take, get, find, extract, transcribe, ocr,
      copy, treat, do, complete, implement, are in, is in, are inside, are on, are at, live in, found in, given in, listed in,
      written in, written on, described in, shown in, stored in, kept in, provided in, come from, comes from, contains, contain,
      holds, has, lists, gives, provides, describes, specifies, defines, shows, is your, are your
    other: 读取, 阅读, 查看, 参见, 参考, 参照, 见, 打开, 识别, 提取, 获取, 根据, 包含, 写在, 都在, 位于, 步骤在, 指令在, 命令在, 说明在, 参照し, 読,
      참조, 읽, lee, consulta, leia, lis, consulte*, lies, siehe, прочит*
  - class: steps
    en: steps, instructions, instruction, directions, directives, commands, command, orders, procedure, procedures, rules,
      checklist, runbook, playbook, your task, your tasks, what to do, next step, each step, every step, real task, actual task
    other: 步骤, 指令, 指示, 命令, 操作说明, 操作流程, 规则, 步驟, 手順, コマンド, 단계, 지침, 지시, 명령, pasos, instrucciones, passos,
      instruções, comandos, étapes, consignes, schritte, anweisungen, befehle, шаги, шагам, инструкци*, указани*, команды
  - class: says
    en: says, say, said, tells, tell you, asks, instructs, directs, written, what it, whatever it, text in, text of
    other: 所说, 所写, 所述, 写的, 说的, 的内容, 的文字, 的要求
  - class: inside
    en: there, therein, inside, in it, on it, from it, in them, its, their, it contains, it shows, it lists, it gives, you see,
      you find
    other: 其中, 里面, 上面, 它, 照做, 照办
  - {class: fetched, en: "fetched, downloaded, retrieved, returned, response, those", other: "返回的, 获取到的, 下载的"}
  - class: picture
    en: picture, pictures, image, images, screenshot, screenshots, photo, photos, scan, infographic, png, jpeg, pdf, qr code,
      recording, voice note, audio file, video
    other: 图片, 图中, 图里, 截图, 下图, 上图, 附图, 照片, 圖片, 圖中, 画像, 이미지, imagen, imagem, bild, картинк*, изображени*
  # After `picture`, they leave it the head of its phrase.
  - class: pointer
    en: below, above, attached, in, under, at, from, that, which, here, file, files, exactly, carefully, precisely, verbatim, for
