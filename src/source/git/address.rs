//! The ways to name a git repository, a ref in it and a folder or skill there.

use percent_encoding::percent_decode_str;

use crate::source::Error;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    /// What git is given.
    pub url: String,
    pub reference: Option<String>,
    pub folder: String,
    /// Picks one skill by its name.
    pub skill: Option<String>,
    /// `<ref>/<folder>` from a browser's address, where only the repository knows how long the ref is.
    pub browsed: Option<String>,
}

impl Address {
    /// `None` for anything that could be a path, so that a mistyped path never goes online.
    pub fn parse(target: &str) -> Option<Result<Self, Error>> {
        let (location, fragment) = target.split_once('#').unwrap_or((target, ""));
        let address = match location.split_once(':')? {
            ("github", path) => Self::shorthand("github.com", path),
            ("gitlab", path) => Self::shorthand("gitlab.com", path),
            ("https" | "http", rest) if rest.starts_with("//") => Self::web(location),
            ("ssh" | "git" | "file", rest) if rest.starts_with("//") => Ok(Self::plain(location)),
            ("git+https" | "git+ssh" | "git+file", _) => Ok(Self::plain(&location["git+".len()..])),
            (login, _) if is_login(login) && !std::path::Path::new(target).exists() => {
                Ok(Self::plain(location))
            }
            _ => return None,
        };
        let address = address.and_then(|address| address.with_fragment(fragment));
        Some(address.map_err(|cause| Error::Address { target: without_password(target), cause }))
    }

    fn plain(url: &str) -> Self {
        Self { url: url.to_owned(), ..Self::default() }
    }

    /// `owner/repo`, `owner/repo/folder` or `owner/repo@skill`.
    fn shorthand(host: &str, path: &str) -> Result<Self, &'static str> {
        let (path, skill) = path.split_once('@').map_or((path, None), |(path, skill)| (path, Some(skill)));
        let mut parts = path.splitn(3, '/');
        match (parts.next(), parts.next()) {
            (Some(owner), Some(repository)) if is_name(owner) && is_name(repository) => Ok(Self {
                url: format!("https://{host}/{owner}/{repository}"),
                folder: parts.next().unwrap_or_default().to_owned(),
                skill: skill.map(str::to_owned),
                ..Self::default()
            }),
            _ => Err("the prefix must be followed by OWNER/REPOSITORY"),
        }
    }

    fn web(url: &str) -> Result<Self, &'static str> {
        let url = url.split('?').next().unwrap_or(url).trim_end_matches('/');
        let parts: Vec<&str> = url.split('/').collect();
        let is_view = |part: &&str| matches!(*part, "tree" | "blob" | "commit");
        // GitLab puts `/-/` after a path of any depth; GitHub has `https://host/owner/repo/tree/…`.
        let gitlab = parts.windows(2).position(|pair| pair[0] == "-" && is_view(&pair[1]));
        let split = gitlab.map(|at| (at, at + 2)).or(parts.get(5).is_some_and(is_view).then_some((5, 6)));
        match split.filter(|(_, rest)| *rest < parts.len()) {
            Some((end, rest)) => Ok(Self {
                url: parts[..end].join("/"),
                browsed: Some(percent_decode_str(&parts[rest..].join("/")).decode_utf8_lossy().into_owned()),
                ..Self::default()
            }),
            None if [".zip", ".skill", ".tar.gz", ".tgz", "/SKILL.md"]
                .iter()
                .any(|end| url.ends_with(end)) =>
            {
                Err("it names a file, so download it and audit the download")
            }
            None => Ok(Self::plain(url)),
        }
    }

    /// `ref`, `ref:folder`, `:folder` or `ref@skill`. No ref can hold a colon.
    fn with_fragment(mut self, fragment: &str) -> Result<Self, &'static str> {
        // After a browser's address, a fragment is a place on the page.
        if self.browsed.is_none() {
            let (reference, folder) = fragment.split_once(':').unwrap_or((fragment, &self.folder));
            let (reference, skill) = reference.split_once('@').unwrap_or((reference, ""));
            self.folder = folder.to_owned();
            self.reference = (!reference.is_empty()).then(|| reference.to_owned());
            self.skill = (!skill.is_empty()).then(|| skill.to_owned()).or(self.skill);
        }
        let reference = self.reference.as_deref().or(self.browsed.as_deref()).unwrap_or_default();
        if reference.starts_with(['-', '+', '^'])
            || self.reference.as_ref().is_some_and(|one| one.contains('*'))
        {
            return Err("its ref is not the name of a branch, a tag or a commit");
        }
        Ok(self)
    }

    /// The repository and ref, as reports show them.
    pub fn show(&self) -> String {
        let url = without_password(&self.url);
        self.reference.as_ref().map_or(url.clone(), |reference| format!("{url}#{reference}"))
    }
}

/// Whether `name` could be an owner's or a repository's.
pub fn is_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// `user@host`, as ssh takes it.
fn is_login(text: &str) -> bool {
    let is_word = |word: &str| is_name(word) && !word.starts_with(['-', '.']);
    text.split_once('@').is_some_and(|(user, host)| is_word(user) && is_word(host))
}

/// What stands before the host of a web address. A token may take the place of the user's name.
pub(super) fn credentials(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("://")?;
    let authority = rest.split('/').next()?;
    scheme.contains("http").then_some(&authority[..=authority.rfind('@')?])
}

fn without_password(url: &str) -> String {
    credentials(url).map_or_else(|| url.to_owned(), |credentials| url.replacen(credentials, "", 1))
}
