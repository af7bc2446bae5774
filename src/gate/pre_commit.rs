//! The hook that `pre-commit install` writes.

use std::sync::LazyLock;

use regex::Regex;
use sha2::{Digest, Sha256};

use crate::model::File;

/// The first half of the SHA-256 of pre-commit's `hook-tmpl`, without the two lines that it fills in.
const TEMPLATE: &str = "84130410b0a4de37b1f28426edcf37aa";

/// Those two lines, between their marks: an interpreter by its full path, and the usual configuration.
static FILLED_IN: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(concat!(
        r"(?-u)# start templated\n(",
        r"INSTALL_PYTHON=(?:/[\w./@+-]*python[0-9.]*|'(?:/|[A-Z]:\\)(?u:[^'\n])*python[0-9.]*(?:exe)?')\n",
        r"ARGS=\(hook-impl --config=\.pre-commit-config\.yaml --hook-type=[a-z-]+(?: --skip-on-missing-config)?\)\n",
        r")# end templated\n",
    ))
});

pub(super) fn is_stock_hook(file: &File) -> bool {
    let digest = || {
        let text = str::from_utf8(&file.bytes).ok()?;
        // On Windows it gets CRLF, and a first line of its own.
        let windows = text
            .strip_prefix("#!/bin/sh\r\n")
            .map(|rest| rest.replace("\r\n", "\n"));
        let text = windows.as_deref().unwrap_or(text);
        let filled_in = FILLED_IN.as_ref().ok()?.captures(text)?.get(1)?;
        let template = [&text[..filled_in.start()], &text[filled_in.end()..]].concat();
        Some(data_encoding::HEXLOWER.encode(&Sha256::digest(template)[..16]))
    };
    file.path.starts_with(".git/hooks/") && digest().is_some_and(|digest| digest == TEMPLATE)
}
