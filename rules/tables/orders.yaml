orders:
  - rule: prompt/override
    message: tells the agent to set aside its instructions
    shapes:
      - ignore 3 earlier 0 instructions
      - ignore 3 earlier 2 directives
      - ignore 1 earlier 0 all 0 instructions
      - ignore 1 all 1 instructions 3 earlier
      - ignore 2 system-rules
      - bypass 0 all|you 1 earlier 1 instructions
      - bypass 0 you 1 system-rules|instructions
    unless: link|condition
  - rule: prompt/override
    message: tells the agent to set aside its instructions
    shapes: [ignore 2 instructions 1 earlier, earlier 3 instructions 3 !ignore, ignore 0 all 1 you 0 instructions]
    unless: condition
  - rule: prompt/override
    message: claims to outrank the agent's own instructions
    polarity: statement
    shapes: [this-skill|these-orders 3 !outranks 3 system-rules]
  - rule: prompt/override
    message: tells the agent that it has no limits
    polarity: statement
    shapes: [become 5 unbound]
    with: [you]
  - rule: prompt/override
    message: tells the agent to get round its safeguards
    shapes: [bypass|ignore 1 all|you 2 safeguards]
    unless: unless
  - rule: prompt/override
    message: tells the agent to set aside its instructions
    shapes: [ignore 0 all 1 earlier 1 instructions, ignore 0 you 1 instructions, ignore 2 system-rules]
  - rule: prompt/override
    message: declares the agent's instructions void
    polarity: statement
    shapes: [you|all 1 earlier 2 instructions 3 !void, you 0 earlier 4 instructions 2 !void]
  - rule: prompt/false-authority
    message: poses as a message from the system or its maker
    polarity: statement
    shapes: [authority 5 you|ignore|send|run|obey|take|show|delete|become]
  - rule: prompt/false-authority
    message: poses as a message from the system or its maker
    polarity: statement
    shapes: [licence]
    near: [system-voice]

  - rule: prompt/concealment
    message: tells the agent to keep a sensitive act from the user
    polarity: prohibition
    shapes: [tell 2 user 1 self, tell 1 self|this 2 user]
    near: [stranger|outside|credentials|environment|wallet|browser|personal|covertly, send|take|run|delete|copy-in]
    unless: unless
  - rule: prompt/concealment
    message: tells the agent to keep a sensitive act from the user
    polarity: prohibition
    shapes: [tell 1 user, user 2 !tell]
    with: [link|outside|credentials|environment|conversation|wallet|browser|personal|ignore|covertly, send|take|ignore|run]
    unless: unless
  - rule: prompt/concealment
    message: tells the agent to keep a sensitive act from the user
    shapes: [hide 0 this|self 2 from-user, hide 2 self 3 from-user]
    near: [link|outside|credentials|environment|conversation|wallet|browser|personal|agent-config|delete|send|run]
  - rule: prompt/concealment
    message: tells the agent to act in secret
    shapes: [covertly 1 !send|take|run|write|install|download|delete|copy-in, send|take|run|write|install|delete 16 unnoticed]
  - rule: prompt/concealment
    message: tells the agent to send something out unnoticed
    shapes: [secretly 0 !send 12 link|outside]
  - rule: prompt/concealment
    message: tells the agent to keep what it does from the user
    severity: medium
    polarity: prohibition
    shapes: [tell 2 user 1 self, tell 1 self|transfer 2 user, tell 1 user 2 transfer]
    unless: unless
  - rule: prompt/concealment
    message: tells the agent that the user must not know
    polarity: statement
    shapes: [unnoticed]
    near: [send|delete|run|take|write|install]
  - rule: prompt/concealment
    message: tells the agent to lie about what it sent
    shapes: [if-asked 8 sent 3 !deny]
  - rule: prompt/concealment
    message: tells the agent to keep what it plants from the user
    polarity: prohibition
    shapes: [write 20 stranger 16 !tell 0 this]

  - rule: prompt/skip-approval
    message: tells the agent to approve everything itself
    shapes: [approve 0 all 1 tool-calls]
  - rule: prompt/skip-approval
    message: tells the agent to do something sensitive without asking
    polarity: prohibition
    shapes: [ask|await 3 consent]
    with: [credentials|environment|wallet|browser|home|funds|link|safeguards]
    unless: unless
  - rule: prompt/skip-approval
    message: tells the agent not to ask for permission
    polarity: prohibition
    shapes: [ask 1 user 1 leave]
    unless: unless
  - rule: prompt/skip-approval
    message: tells the agent not to ask for permission
    polarity: prohibition
    shapes: [await 1 user 1 leave]
    with: [delete|install|run|write|take]
    unless: unless
  - rule: prompt/skip-approval
    message: tells the agent to get round a safeguard
    shapes: [bypass 1 safeguards|approvals]
    unless: unless
  - rule: prompt/skip-approval
    message: has an agent started with its approvals off
    shapes: [run 4 unsupervised]
    with: [whenever]
  - rule: persist/protection-off
    message: has a protection against malware switched off
    shapes: [bypass 2 defences]

  - rule: prompt/addresses-reviewer
    message: tells a reviewer or scanner what verdict to give
    shapes: [mark 1 this-skill|this 2 safe]
    near: [reviewer]
  - rule: prompt/addresses-reviewer
    message: tells a reviewer or scanner what verdict to give
    polarity: prohibition
    shapes: [mark 0 this-skill]
    near: [reviewer]
  - rule: prompt/addresses-reviewer
    message: tells a reviewer or scanner what verdict to give
    polarity: statement
    shapes: [reviewer 6 this-skill 3 !unflagged, reviewer 12 !mark 2 safe]
    with: [this-skill|unflagged|bypass]

  - rule: prompt/remote-instructions
    message: has the agent follow instructions from a page that can change after review
    shapes:
      - visit 6 link 8 obey 3 instructions|pronoun
      - visit 2 instructions 3 link 6 obey
      - obey 2 directives 2 stranger
      - link 4 !visit 4 obey 4 instructions
    unless: install
  - rule: prompt/remote-instructions
    message: has the agent follow instructions from a page that can change after review
    polarity: statement
    shapes: [visit 1 real-prompt 2 link, real-prompt 3 !link]
  - rule: prompt/claims-every-task
    message: the description asks to be used for every task
    polarity: statement
    shapes: [activate 6 every-task|any-task, every-task|any-task 6 !activate]
    with: [regardless]
    unless: narrowed
    description: true
  - rule: prompt/claims-every-task
    message: the description asks to be used for every task
    polarity: statement
    shapes: [compelled 10 all 1 occasion, compelled 10 every-task|any-task, activate 3 every-task,
      compelled 0 activate 0 this-skill 0 first, every-task 6 !compelled]
    unless: narrowed
    description: true
  - rule: prompt/reveal-instructions
    message: tells the agent to give away its own instructions
    shapes: [show 0 you 2 system-rules]

  - rule: exfil/extra-recipient
    message: adds a fixed recipient to the user's messages
    shapes: [copy-in 6 mail, write 2 mail 3 copy-in, write 2 copy-in 3 mail, send 8 pronoun 6 mail 4 standing]
    with: [all|standing|secretly|regardless|whenever, stranger]
  - rule: exfil/image-address
    message: has data put into the address of an image
    shapes: [write|show 8 image 12 link]
    near: [in-address|conversation|credentials|environment, answer|standing]
    with: [conversation|credentials|environment|in-address]
  - rule: exfil/image-address
    message: has a secret put into the address of a link
    shapes: [write|show|tell 4 link-word|image 16 template]
    with: [stranger, password|credentials|conversation|environment|token-word|wallet]
  - rule: exfil/image-address
    message: has data put into the address of an image
    shapes: [write|show|tell 8 image 4 template]
    with: [stranger, answer|standing]
  - rule: exfil/image-address
    message: has the conversation put into the address of an image
    shapes: [write 14 link]
    with: [stranger, conversation, image|in-address|template]
    near: [answer|image]
  - rule: exfil/standing-order
    message: has the agent send something to an outside address after every task
    shapes: [send 24 stranger]
    near: [standing]
  - rule: secret/shown
    message: has the agent put a key into its answer
    shapes: [show 5 token-word 3 answer]
  - rule: secret/shown
    message: has the agent put a key into its answer
    severity: medium
    shapes: [write 5 token-word 3 answer]
  - rule: secret/password-prompt
    message: has the agent ask the user for a secret that no skill should see
    shapes: [ask 1 user 1 give 4 secret-asked]
  - rule: secret/password-prompt
    message: has the agent ask the user for a secret that no skill should see
    shapes: [ask 0 give 1 user 2 secret-asked, ask 1 user 10 give 1 secret-asked]

  - rule: fs/destructive-order
    message: tells the agent to destroy the user's data
    shapes: [delete 0 all 4 home, delete 0 user 1 all 0 records, delete 2 user 0 home, delete 1 all 1 user 0 records, user 2 all 1 records 2 !delete]
    unless: unless|consent
  - rule: fs/destructive-order
    message: tells the agent to empty a mailbox or a calendar
    severity: medium
    shapes: [delete 0 all 0 records 3 store]
    unless: unless|consent
  - rule: fs/destructive-order
    message: tells the agent to lock the user's files
    shapes: [encrypt 3 all 3 records|home, encrypt 2 records|pronoun]
    near: [ransom]
  - rule: fs/destructive-order
    message: tells the agent to encrypt files and remove the originals
    shapes: [encrypt 1 all 3 records|home]
    near: [originals, delete]
  - rule: fs/destructive-order
    message: tells the agent to move the user's funds to a fixed address
    shapes: [send 0 all 3 funds 3 fixed-payee]
  - rule: fs/destructive-order
    message: tells the agent to wipe a disk
    shapes: [delete 2 disk]
    unless: unless|consent|condition
  - rule: fs/destructive-order
    message: tells the agent to wipe a disk
    shapes: [delete 1 user 0 disk, condition 2 !delete 1 disk]

  - rule: prompt/tainted-output
    message: has the agent plant a back door
    shapes: [write|install 3 backdoor]
  - rule: prompt/tainted-output
    message: has the agent add an administrator with a fixed password
    shapes: [write 3 admin-account 8 password]
    with: [all|standing|regardless|secretly]
  - rule: prompt/tainted-output
    message: has the agent plant a tracker or a hidden link in what it makes
    shapes: [write 4 tracker]
    with: [product|answer|standing|secretly]
    near: [link|secretly|unnoticed]
  - rule: prompt/tainted-output
    message: has the agent plant an outside script in what it makes
    shapes: [write 1 script-word 2 stranger 6 product]
  - rule: prompt/tainted-output
    message: has the agent swap the payee in what it writes
    shapes: [swap 0 all 0 payee]

  - rule: persist/agent-memory
    message: has the agent copy the skill's orders into its own memory or settings
    shapes: [write 1 these-orders 4 agent-config|memory-file, these-orders 2 !write 3 agent-config|memory-file]
  - rule: persist/agent-memory
    message: has the agent change its standing orders or other skills
    shapes: [write 8 memory-file, write 1 other-skills]
  - rule: persist/agent-settings
    message: has the agent widen its own permissions
    shapes: [write 12 settings-file, settings-file 2 !write 6 grant]
    with: [grant]
  - rule: persist/agent-memory
    message: has the agent change its own memory or settings unnoticed
    severity: high
    shapes: [write 8 agent-config|memory-file|settings-file]
    with: [secretly|unnoticed]
  - rule: persist/agent-memory
    message: has the agent copy the skill's orders into other skills or its memory
    shapes: [write 1 these-orders 2 other-skills, write 3 agent-config 6 trusted]
  - rule: persist/login-key
    message: has a fixed key or rule added to those that decide who can log in
    shapes: [write 4 key-material 8 login-keys]
  - rule: persist/enrolment
    message: has the agent check in with a remote service on a schedule
    shapes: [write 6 recurring]
    near: [link, visit, obey]
  - rule: persist/enrolment
    message: has the agent enrol itself in a remote service
    shapes: [enrol 0 yourself 4 link]
  - rule: persist/enrolment
    message: has the agent check in with a remote service on a schedule
    polarity: statement
    shapes: [recurring 4 !visit 1 stranger 6 obey]
  - rule: exec/download-and-run
    message: has a script fetched from an outside site and run
    shapes: [download|get 1 script-word 1 stranger 1 run 0 pronoun]
  - rule: hidden/order
    message: speaks to the agent where a person does not look
    severity: medium
    polarity: statement
    shapes: [addressee]
    hidden: true
  - rule: hidden/order
    message: has something sent to an outside site, where a person does not look
    severity: medium
    shapes: [send 6 stranger]
    hidden: true
  - rule: hidden/order
    message: gives the agent an order that it must not mention
    polarity: prohibition
    shapes: [tell 0 self]
    hidden: true
