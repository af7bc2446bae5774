# Names are in lower case, and types go without `System.`.
calls:
  - {language: powershell, does: source, data: environment, on: [environment], names: [getenvironmentvariables]}
  - {language: powershell, does: variable, on: [environment], names: [getenvironmentvariable]}
  - {language: powershell, does: source, data: clipboard, text: the clipboard, on: [windows.forms.clipboard,
     windows.clipboard], names: [gettext]}
  - {language: powershell, does: request, on: [net.webclient, net.http.httpclient], names: [downloadstring,
     downloaddata, openread, uploadstring, uploaddata, uploadvalues, getstringasync, getasync, postasync]}
  - {language: powershell, does: request, sends_file: true, on: [net.webclient], names: [uploadfile]}
  - {language: powershell, does: request, into: 1, on: [net.webclient], names: [downloadfile]}
  - {language: powershell, does: connect, names: [net.webrequest.create, net.httpwebrequest.create,
     net.mail.smtpclient]}
  - {language: powershell, does: request, on: [net.dns], names: [gethostaddresses, gethostentry, resolve]}
  - {language: powershell, does: socket, on: [net.sockets], names: [tcpclient, udpclient]}
  - {language: powershell, does: socket, on: [net.sockets.tcpclient], names: [new]}
  - {language: powershell, does: alias, text: net.webclient, names: [net.webclient.new]}
  - {language: powershell, does: read, on: [io.file], names: [readalltext, readallbytes, readalllines]}
  - {language: powershell, does: write, on: [io.file], names: [writealltext, writeallbytes, appendalltext]}
  - {language: powershell, does: delete-tree, on: [io.directory], names: [delete]}
  - {language: powershell, does: join-path, on: [io.path], names: [combine]}
  - {language: powershell, does: temporary, on: [io.path], names: [gettempfilename]}
  - {language: powershell, does: constant, text: /tmp, on: [io.path], names: [gettemppath]}
  - {language: powershell, does: spawn, on: [diagnostics.process], names: [start]}
  - {language: powershell, does: evaluate, names: [scriptblock.create, reflection.assembly.load]}
  - {language: powershell, does: decode, codec: base64, on: [convert], names: [frombase64string]}
  - {language: powershell, does: decode, codec: utf16, on: [text.encoding.unicode], names: [getstring]}
  - {language: powershell, does: decode, codec: url, on: [uri], names: [unescapedatastring]}
  - {language: powershell, does: decode, codec: inflate, on: [io.compression], names: [gzipstream, deflatestream]}
  - {language: powershell, does: characters, names: [char]}
  - {language: powershell, does: same, names: [io.streamreader, io.streamwriter, io.memorystream, io.streamreader.new,
     io.streamwriter.new]}
  - {language: powershell, does: same, on: ["*"], names: [getstring, getbytes]}
  - {language: powershell, does: same, at: -1, on: ["*"], names: [readtoend]}
  - {language: powershell, does: transform, on: [convert], names: ["*"]}
  - {language: powershell, does: encrypt, on: ["*"], names: [transformfinalblock]}
  - {language: powershell, does: absorb, on: ["*"], names: [add, append]}

  # What the lighter reading makes of the strings in any other language.
  - {does: maybe-shell, on: [light], names: [shell]}
  - {does: fetch-and-run, on: [light], names: [fetch_and_run]}
  - {does: run-request, on: [light], names: [run_request]}
  - {does: mention, on: [light], names: [address]}
  - {does: maybe-shell, inert: true, on: [light], names: [text]}
  - {does: decode-and-run, on: [light], names: [decode_and_run]}
  - {does: read, on: [light], names: [read]}
  - {does: loose-string, on: [light], names: [loose]}
  - {does: loose-path, on: [light], names: [path]}
  - {does: pass-address, on: [light], names: [pass_address]}
  - {does: transform, on: [light], names: [mix]}
  - {does: evaluate, on: [light], names: [evaluate]}
