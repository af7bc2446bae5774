# src/rules/lists.rs says what each list is for.
lists:
  - list: document-endings
    words: [pdf, png, jpg, jpeg, gif, svg, html, md, json, csv, docx, xlsx, pptx, mp3, mp4, wav]
  - list: build-scripts
    words: [configure, gradlew, mvnw, autogen.sh, bootstrap]
  - list: module-endings
    words: [.js, .ts, .mjs, .cjs, .tsx, .jsx, .json, /index.js, /index.ts]
  - list: sql-verbs
    words: [select, insert, update, delete, drop, with]
  - list: sql-value-marks
    words: ["='", "= '", "=", "= ", "like '", "like '%", "('"]
  - list: address-fields
    words: [url, uri, base_url, baseURL, baseUrl, hostname, host]
  - list: content-fields
    words: [text, content, body, data, stdout, raw, buffer, rawcontent]
  - list: status-fields
    words: [length, size, ok, status, status_code, returncode]
  - list: secret-patterns
    words: [key, token, secret, password, pass, "."]
  - list: proxy-variables
    words: [http_proxy, all_proxy]
  - list: insecure-switches
    words: [-k, --insecure, --cacert, --capath, --no-check-certificate, -skipcertificatecheck]
  - list: recursive-switches
    words: [-r, -R, --recursive, -recurse, -rf, /s]
  - list: narrowing-switches
    words: [-mtime, -mmin, -empty, -newer, -size, -atime]
