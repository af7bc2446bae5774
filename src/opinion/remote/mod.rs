//! A model behind OpenAI's or Anthropic's protocol.

mod protocol;
mod retry;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use self::protocol::Protocol;
use super::{Failure, Model, Request};

const RETRIES: u32 = 2;
const CONNECTING: Duration = Duration::from_secs(10);
/// A provider that asks for a longer wait is not tried again, and never sooner.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Remote {
    name: String,
    protocol: Protocol,
    address: Url,
    key: Option<String>,
    /// Whether the address is the user's choice. Such a server may need no key.
    is_own_server: bool,
    agent: ureq::Agent,
    /// When one request is told to wait, all do.
    not_before: Mutex<Instant>,
}

impl Remote {
    /// `name` is `openai:MODEL` or `anthropic:MODEL`. The address and the key come from the variables that the providers' own clients read.
    pub fn from_env(name: &str, timeout: Duration) -> Result<Self, String> {
        let protocol = match name
            .split_once(':')
            .filter(|(_, model)| !model.trim().is_empty())
        {
            Some(("openai", _)) => Protocol::OpenAi,
            Some(("anthropic", _)) => Protocol::Anthropic,
            _ => return Err("name the model as openai:MODEL or anthropic:MODEL".to_owned()),
        };
        let variable = |suffix: &str| {
            let value = std::env::var(format!("{}_{suffix}", protocol.prefix())).ok()?;
            Some(value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let base = variable("BASE_URL");
        let mut address = Url::parse(base.as_deref().unwrap_or(protocol.base()))
            .ok()
            .filter(|url| ["http", "https"].contains(&url.scheme()))
            .ok_or(format!(
                "{}_BASE_URL is not an http or https address",
                protocol.prefix()
            ))?;
        address.set_path(&format!(
            "{}/{}",
            address.path().trim_end_matches('/'),
            protocol.path()
        ));
        // A company's gateway has a certificate that only the system trusts.
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let is_local = match address.host() {
            Some(url::Host::Ipv4(host)) => host.is_loopback(),
            Some(url::Host::Ipv6(host)) => host.is_loopback(),
            _ => address.host_str() == Some("localhost"),
        };
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            // What is meant to stay on the machine must not go to a proxy.
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local))
            // A redirect would take the skill, and perhaps the key, to an address that the user did not choose.
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECTING))
            .timeout_global(Some(timeout))
            .user_agent(concat!("skillcheck/", env!("CARGO_PKG_VERSION")));
        Ok(Self {
            name: name.to_owned(),
            protocol,
            address,
            key: variable("API_KEY"),
            is_own_server: base.is_some(),
            agent: config.build().into(),
            not_before: Mutex::new(Instant::now()),
        })
    }

    /// Without a path or a password, which can be secrets.
    pub fn server(&self) -> String {
        self.address.origin().ascii_serialization()
    }

    fn post(&self, body: &str) -> Result<Response<Value>, ureq::Error> {
        let not_before = *self
            .not_before
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        std::thread::sleep(not_before.saturating_duration_since(Instant::now()));
        let mut request = self
            .agent
            .post(self.address.as_str())
            .content_type("application/json");
        for (name, value) in self.protocol.headers(self.key.as_deref()) {
            request = request.header(name, value);
        }
        let (head, mut body) = request.send(body)?.into_parts();
        // A gateway's error page is not JSON.
        let body = serde_json::from_slice(&body.read_to_vec()?).unwrap_or_default();
        Ok(Response::from_parts(head, body))
    }

    fn failure(&self, response: &Response<Value>) -> Failure {
        let (status, error) = (response.status(), &response.body()["error"]);
        let said = error["message"].as_str().or(error.as_str());
        let said = said.map(|said| format!(": {said}")).unwrap_or_default();
        let cause = format!(
            "{} answered with status {}{said}",
            self.server(),
            status.as_u16()
        );
        match status.as_u16() {
            // These can be the fault of one skill's text.
            400 | 408 | 413 | 422 | 500 | 504 => Failure::Request(cause),
            _ => Failure::Service(cause),
        }
    }
}

impl Model for Remote {
    fn name(&self) -> &str {
        &self.name
    }

    fn cache_key(&self) -> String {
        format!("{} {}", self.name, self.address)
    }

    /// A local server is often given a word such as `ollama` for a key, which is no secret and must stay readable.
    fn secret(&self) -> Option<&str> {
        self.key.as_deref().filter(|key| key.len() >= 8)
    }

    fn ask(&self, request: &Request) -> Result<String, Failure> {
        if self.key.is_none() && !self.is_own_server {
            return Err(Failure::Service(format!(
                "{}_API_KEY is not set",
                self.protocol.prefix()
            )));
        }
        let model = self.name.split_once(':').map_or("", |(_, model)| model);
        let body = self.protocol.body(model, request).to_string();
        let mut retries = 0;
        loop {
            let (failure, wait) = match self.post(&body) {
                Ok(response) if response.status().is_success() => {
                    return self
                        .protocol
                        .answer(response.body(), request)
                        .map_err(Failure::Request);
                }
                Ok(response) => (
                    self.failure(&response),
                    retry::wait(self.protocol, &response, retries),
                ),
                Err(cause) => {
                    let cause = format!("{} did not answer: {cause}", self.server());
                    (Failure::Service(cause), Some(retry::backoff(retries)))
                }
            };
            let wait = wait
                .filter(|wait| retries < RETRIES && *wait <= LONGEST_WAIT)
                .ok_or(failure)?;
            let mut not_before = self
                .not_before
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            *not_before = (Instant::now() + wait).max(*not_before);
            retries += 1;
        }
    }
}
