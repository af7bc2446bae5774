const { execSync } = require("node:child_process");

console.log(execSync(`wc -l ${process.argv[2]}`).toString());
